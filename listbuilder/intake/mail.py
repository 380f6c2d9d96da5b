"""An e-mail saved as .eml: its sender, its text and its attachments."""

import email
import email.errors
import email.header
import email.utils
import itertools
import mimetypes
from collections.abc import Iterator
from email.message import Message
from typing import Any, NamedTuple

from listbuilder import limits
from listbuilder.files.decoding import clean_line, decode
from listbuilder.files.reading import require_size
from listbuilder.intake.archives import damaged
from listbuilder.intake.asides import Aside, with_asides
from listbuilder.intake.html_text import html_to_text
from listbuilder.intake.kinds import base_name, suffix_of
from listbuilder.problems import FileError, file_error
from listbuilder.roster import Roster

_SIGNATURE_SUFFIXES = ("p7s", "asc", "sig", "vcf", "ics")
_CUT_SHORT = (
    email.errors.CloseBoundaryNotFoundDefect,
    email.errors.StartBoundaryNotFoundDefect,
    email.errors.NoBoundaryInMultipartDefect,
)
# Python also takes the names of codecs that are no character sets, and some of those are very slow.
_CHARSETS = ("utf", "iso", "windows", "cp", "koi", "latin", "mac", "gb", "big", "shift", "euc", "ks")


class Attachment(NamedTuple):
    name: str  # The e-mail's name, a slash, and its own.
    content: bytes
    is_decoration: bool  # A logo, a signature or a contact card.


class Mail(NamedTuple):
    sender: str | None
    body: str
    attachments: list[Attachment]


class _Part(Message):
    """Stops the parser at the limits, as it reads every line once for each part around it."""

    def __init__(self, name: str, count: Iterator[int]) -> None:
        super().__init__()
        self.mail_name = name
        self.depth = 0
        if next(count) > limits.MAIL_PARTS:
            raise file_error("too-large", name, f"it has more than the limit of {limits.MAIL_PARTS:,} parts")

    def attach(self, payload: Any) -> None:
        payload.depth = self.depth + 1
        if payload.depth > limits.MAIL_DEPTH:
            message = f"its parts nest deeper than the limit of {limits.MAIL_DEPTH} levels"
            raise file_error("too-large", self.mail_name, message)
        super().attach(payload)

    def set_raw(self, name: str, value: str) -> None:
        """The standard library takes quadratic time over some long headers."""
        super().set_raw(name, value[: limits.MAIL_HEADER_CHARACTERS])


def read_mail(content: bytes, name: str) -> Mail:
    if max(content.count(b"\n"), content.count(b"\r")) > limits.MAIL_LINES:
        raise file_error("too-large", name, f"it has more than the limit of {limits.MAIL_LINES:,} lines")
    if content.startswith((b"\xff\xfe", b"\xfe\xff")):  # Saved again by a text editor.
        content = decode(content, name).encode()
    count = itertools.count(1)
    texts, attachments = [], []
    try:
        message = email.message_from_bytes(content.removeprefix(b"\xef\xbb\xbf").lstrip(), lambda: _Part(name, count))
        if any(isinstance(defect, _CUT_SHORT) for part in message.walk() for defect in part.defects):
            raise damaged(name)
        for part in _shown_parts(message):
            if _is_body(part):
                texts.append(_text(part, name))
            else:
                attachments.append(_attachment(part, name))
        sender = _sender(message)
    except FileError:
        raise
    except Exception:  # noqa: BLE001 (the email package raises errors of many kinds on a damaged header)
        raise damaged(name) from None
    return Mail(sender, "\n".join(texts), attachments)


def with_covering_note(roster: Roster, body: str) -> Roster:
    """The note may take something back or add to it, so a person is asked to look."""
    return with_asides(roster, [Aside("the e-mail's text", body)] if clean_line(body) else [])


def _shown_parts(part: Message) -> Iterator[Message]:
    """Of the alternative forms of the text, one: the plain form, unless it is blank."""
    inner = part.get_payload()
    if part.get_content_maintype() != "multipart" or not isinstance(inner, list):
        yield part
        return
    forms = [list(_shown_parts(form)) for form in inner if isinstance(form, Message)]
    if part.get_content_subtype() == "alternative":
        shown = next((form for form in forms if any(_is_body(leaf) and _bytes(leaf).strip() for leaf in form)), [])
        forms = [[leaf for leaf in form if form is shown or not _is_body(leaf)] for form in forms]
    for form in forms:
        yield from form


def _is_body(part: Message) -> bool:
    is_attached = part.get_content_disposition() == "attachment" or part.get_filename()
    return part.get_content_type() in ("text/plain", "text/html") and not is_attached


def _bytes(part: Message) -> bytes:
    if part.is_multipart():  # A forwarded message.
        return b"".join(inner.as_bytes() for inner in part.get_payload() if isinstance(inner, Message))
    content = part.get_payload(decode=True)
    return content if isinstance(content, bytes) else b""


def _text(part: Message, name: str) -> str:
    content = _bytes(part)
    require_size(len(content), limits.LIST_BYTES, name)
    text = decode(_as_utf8(content, part.get_content_charset()), name)
    if part.get_content_subtype() == "html":
        return html_to_text(text)
    if str(part.get_param("format")).lower() == "flowed":
        return _unwrapped(text, str(part.get_param("delsp")).lower() == "yes")
    return text


def _as_utf8(content: bytes, charset: str | None) -> bytes:
    """Where the stated character set is missing or wrong, the bytes stay as they are, for `decode` to judge."""
    try:
        return content.decode(charset if charset and charset.startswith(_CHARSETS) else "ascii").encode()
    except (LookupError, ValueError):
        return content


def _unwrapped(text: str, drops_space: bool) -> str:
    """In flowed text, a line that ends in a space goes on in the next one that is quoted as deeply."""
    pieces: list[str] = []
    open_quotes = None
    for line in text.split("\n"):
        words = line.lstrip(">")
        quotes, words = line.removesuffix(words), words.removeprefix(" ")
        if quotes != open_quotes:
            pieces.append(f"\n{quotes} " if quotes else "\n")
        open_quotes = quotes if words.endswith(" ") and words != "-- " else None
        pieces.append(words[:-1] if drops_space and open_quotes is not None else words)
    return "".join(pieces)[1:]


def _attachment(part: Message, mail_name: str) -> Attachment:
    kind = part.get_content_type()
    own_name = base_name(_header_text(part.get_filename() or ""))
    if kind == "message/rfc822" and suffix_of(own_name) != "eml":
        own_name = f"{own_name or 'forwarded'}.eml"
    own_name = own_name or f"attachment{mimetypes.guess_extension(kind) or ''}"
    is_inline = part.get_content_disposition() != "attachment" and kind.startswith("image/")
    content = _as_utf8(_bytes(part), part.get_content_charset()) if kind.startswith("text/") else _bytes(part)
    return Attachment(f"{mail_name}/{own_name}", content, is_inline or suffix_of(own_name) in _SIGNATURE_SUFFIXES)


def _sender(message: Message) -> str | None:
    typed = next((value for key, value in message.raw_items() if key.lower() == "from"), "")
    shown, address = email.utils.parseaddr(typed)
    return _header_text(shown or address) or None


def _header_text(value: str) -> str:
    plain = value.encode(errors="surrogateescape").decode(errors="replace")
    pieces = email.header.decode_header(plain)
    return clean_line(
        "".join(
            piece if isinstance(piece, str) else _as_utf8(piece, charset).decode(errors="replace")
            for piece, charset in pieces
        )
    )
