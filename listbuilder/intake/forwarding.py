"""Finds the e-mail that another one forwards in its own text, below a few lines such as `From: …` and `Date: …`."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from listbuilder.files.decoding import clean_line
from listbuilder.intake.document import CellTable, LineOrTable, RichLine, RichText, Run
from listbuilder.intake.envelope import Envelope

_FORWARDING_SUBJECT = re.compile(r"(?i)\s*(fwd?|vl|edelleen|továbbít\w*|tov|пересл\w*)\s*:")
_BANNER = re.compile(
    r"(?i)[-_\s]*((begin )?forwarded message|továbbított (üzenet|levél)( kezdete)?|"
    r"(edelleen|välitetty)\w*( \w+)? viesti( alkaa)?|"
    r"(начало )?пере(сылаем|сланн|адресованн)\w+ (сообщени\w|письм\w))[-_:\s]*|_{10,}"
)
_HEADER = re.compile(
    r"(?i)\s*\*?(?:(?P<sender>from|feladó|lähettäjä|от(?: кого)?)"
    r"|(?P<sent>date|sent|dátum|elküldve|lähetetty|päivä\w*|дата|отправлено)"
    r"|(?P<subject>subject|tárgy|aihe|тема)"
    r"|to|cc|reply-to|címzett|másolat\w*(?: kap)?|vastaanottaja|kopio|кому|копия):\*?(?P<value>.*)"
)
_ADDRESS = re.compile(r"[^\s<>\[\]:,;\"'()@]{1,100}@[\w.-]{1,100}\w")
_HEADER_CHARACTERS = 500


class Forwarded(NamedTuple):
    envelope: Envelope
    body: RichText
    note: RichText  # The forwarder wrote this above it.
    headers: str  # This is the text of all its headers.


def find_forwarded(body: RichText, outer: Envelope) -> Forwarded | None:
    """Returns the forwarded e-mail, if there is one. A reply may quote such headers too, so it must be announced."""
    blocks = body.blocks
    for start, block in enumerate(blocks):
        if not _HEADER.match(_first_line(block)):
            continue
        headers, end = _headers_from(blocks, start)
        values = {key: clean_line(header["value"]) for header in headers for key in _keys_of(header)}
        above = max((index for index in range(start) if blocks[index].text.strip("> ")), default=0)
        banner = _first_line(blocks[above]) if above < start else ""
        has_banner = bool(_BANNER.fullmatch(banner))
        is_announced = _FORWARDING_SUBJECT.match(outer.subject) or (has_banner and banner.strip("_ "))
        if not (is_announced and values.get("sender") and len(values) > 1):
            return None
        address = _ADDRESS.search(values["sender"])
        name = re.split(r"[<\[]", values["sender"])[0].strip("\"'* ")
        envelope = Envelope(
            outer.mail,
            name or (address[0] if address else None),
            address[0].casefold() if address else None,
            values.get("subject", ""),
            values.get("sent", ""),
        )
        # Some programs quote all that they forward.
        is_quoted = block.text.startswith(">")
        inner = [_unquoted(each) if is_quoted else each for each in blocks[end:]]
        marked = [aside for each in blocks[above if has_banner else start : end] for aside in each.all_asides()]
        # A number in a header that names people may be a count of units, so that header is kept as a note.
        people = (header for header in headers if not (header["sent"] or header["subject"]))
        with_numbers = [
            RichLine([Run(header[0])]) for header in people if re.search(r"\d", _ADDRESS.sub("", header[0]))
        ]
        return Forwarded(
            envelope.forwarded_in(outer),
            RichText(inner, body.asides),
            RichText([*blocks[: above if has_banner else start], *with_numbers], marked),
            "\n".join(header["value"] for header in headers),
        )
    return None


def _keys_of(header: re.Match[str]) -> list[str]:
    return [key for key in ("sender", "sent", "subject") if header[key]]


def _headers_from(blocks: Sequence[LineOrTable], start: int) -> tuple[list[re.Match[str]], int]:
    """Returns the headers that start at a block, and the index of the first block after them."""
    headers: list[re.Match[str]] = []
    for index in range(start, len(blocks)):
        lines = _lines(blocks[index])
        found = [header for line in lines if len(line) <= _HEADER_CHARACTERS and (header := _HEADER.fullmatch(line))]
        if not found or len(found) < len(lines):
            return headers, index
        headers += found
    return headers, len(blocks)


def _lines(block: LineOrTable) -> list[str]:
    """Returns the text of each line of a block. It may be a table, as Thunderbird sets the headers so."""
    return [line.words for line in block.as_lines()] if isinstance(block, CellTable) else [block.words]


def _first_line(block: LineOrTable) -> str:
    return next(iter(_lines(block)), "")[:_HEADER_CHARACTERS]


def _unquoted(block: LineOrTable) -> LineOrTable:
    return block._replace(is_quoted=False) if isinstance(block, RichLine) else block
