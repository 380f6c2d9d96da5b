"""Turns the bytes of a file into text, and takes control codes out of text."""

import re
import unicodedata

from listbuilder.messages import Message
from listbuilder.problems import FileError, file_error

_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be")
_CODE_PAGES = ("cp1250", "cp1251", "cp1252")

_PLAIN_LINES = re.compile(rb"^[\t\r -~]*+(?:\n|\Z)", re.MULTILINE)
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufeff]")
_BINARY = re.compile("[\x00-\x06]")


def decode(content: bytes, name: str) -> str:
    """Returns the text of the file called `name`, with `\\n` for every line end. Raises `FileError` if it has none."""
    import chardet  # It loads slowly, and a start that reads no file of the user's need not wait for it.

    # Plain lines say nothing about the encoding, and their English would outweigh a single foreign name.
    sample = _PLAIN_LINES.sub(b"", content)
    detected = chardet.detect(
        sample, max_bytes=len(sample) + 1, include_encodings=_UNICODE + _CODE_PAGES, compat_names=False
    )["encoding"]
    try:
        # chardet names no encoding for a short text with a control code in it, or for one that starts "BM".
        text = content.decode(detected or "utf-8")
        if detected in _CODE_PAGES:
            _refuse_damaged_utf8(content)
    except UnicodeDecodeError as error:
        if detected is None:
            raise _not_text(name) from None
        line = error.object[: error.start].decode(detected, "replace").count("\n") + 1
        message = Message("the file has a damaged character on line {line}", line=line)
        advice = Message("open it in a text editor and save it as UTF-8")
        raise file_error("bad-encoding", name, message, advice) from None
    if _BINARY.search(text):
        raise _not_text(name)
    return text.lstrip("\ufeff").removesuffix("\x1a").replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


def clean_text(text: str) -> str:
    """Removes the characters that steer a terminal or reorder a line. Line ends and tabs stay."""
    return text if text.isascii() and text.isprintable() else unicodedata.normalize("NFC", _CONTROLS.sub("", text))


def clean_line(text: str) -> str:
    """Does what `clean_text` does, and puts the text on one line with single spaces."""
    return " ".join(clean_text(text).split())


def _refuse_damaged_utf8(content: bytes) -> None:
    """Raises `UnicodeDecodeError` for UTF-8 with a few bad bytes, as a code page would garble all its sound letters."""
    letters = [letter for letter in content.decode("utf-8", "replace") if not letter.isascii()]
    if 2 * letters.count("\ufffd") <= len(letters):
        content.decode("utf-8")


def _not_text(name: str) -> FileError:
    advice = Message("save it as plain text, in UTF-8")
    return file_error("bad-encoding", name, Message("this is not a text file"), advice)
