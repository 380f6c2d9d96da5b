"""Bytes to text, as editors and spreadsheets save them."""

import codecs
import re
import unicodedata

from listbuilder.problems import file_error

# UTF-32 comes first, as its mark begins with that of UTF-16.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
# General detectors need more text than a list has, so each code page is scored by the letters that its users write.
_CODE_PAGES = {
    "cp1250": re.compile("[áéíóöőúüűä]", re.IGNORECASE),
    "cp1252": re.compile("[áéíóöúüäåàèêçñøæßšž]", re.IGNORECASE),
    "cp1251": re.compile("(?<![a-zа-яё])[а-яё]{2,}(?![a-zа-яё])", re.IGNORECASE),
}
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufeff]")
_BINARY = re.compile("[\x00-\x06]")


def decode(content: bytes, name: str) -> str:
    """The text, with every line end made `\\n`."""
    try:
        text = content.decode(_encoding(content))
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        message = f"the file has a damaged character on line {line}"
        raise file_error("bad-encoding", name, message, "open it in a text editor and save it as UTF-8") from None
    if _BINARY.search(text):
        raise file_error("bad-encoding", name, "this is not a text file", "save it as plain text, in UTF-8")
    return text.lstrip("\ufeff").removesuffix("\x1a").replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


def clean_text(text: str) -> str:
    """The text without the characters that steer a terminal or reorder a line. Line ends and tabs stay."""
    return text if text.isascii() and text.isprintable() else unicodedata.normalize("NFC", _CONTROLS.sub("", text))


def clean_line(text: str) -> str:
    """As `clean_text`, on one line and with single spaces."""
    return " ".join(clean_text(text).split())


def _encoding(content: bytes) -> str:
    for mark, encoding in _MARKS:
        if content.startswith(mark):
            return encoding
    if b"\0" in content:
        return "utf-16-le" if content[1::2].count(0) > content[::2].count(0) else "utf-16-be"
    lenient = content.decode("utf-8", "replace")
    damaged = lenient.count("\ufffd")
    # Mostly sound UTF-8 is damaged UTF-8: a code page would garble the sound letters in silence.
    if not damaged or sum(not letter.isascii() for letter in lenient) >= 2 * damaged:
        return "utf-8"
    return max(_CODE_PAGES, key=lambda page: _score(content.decode(page, "replace"), _CODE_PAGES[page]))


def _score(text: str, letters: re.Pattern[str]) -> int:
    # A run of letters outscores the same bytes taken singly: accents seldom stand side by side.
    return sum(2 * len(run) - 1 for run in letters.findall(text)) - 10 * text.count("\ufffd")
