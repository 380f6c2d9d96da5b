"""Reads an e-mail saved as .eml: its envelope, its text and its attachments."""

import email
import email.errors
import email.policy
import email.utils
import itertools
import mimetypes
from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import UTC
from email.message import EmailMessage
from functools import cache, partial
from typing import Any, NamedTuple

from listbuilder import limits
from listbuilder.files.archives import damaged, refusing_damage
from listbuilder.files.decoding import clean_line, decode
from listbuilder.files.reading import require_size
from listbuilder.intake.asides import PICTURE, unknown_part
from listbuilder.intake.document import SIGNATURE_LINE, RichLine, RichText, Run
from listbuilder.intake.envelope import Envelope
from listbuilder.intake.forwarding import find_forwarded
from listbuilder.intake.kinds import base_name, suffix_of
from listbuilder.messages import Message
from listbuilder.problems import file_error

_DIGITAL_SIGNATURES = (b"-----BEGIN PGP", b"\x30\x80", b"\x30\x82", b"\x88", b"\x89", b"\xc2")  # Each starts so.
_CARD_SUFFIXES = ("vcf", "ics")
_CUT_SHORT = (
    email.errors.CloseBoundaryNotFoundDefect,
    email.errors.StartBoundaryNotFoundDefect,
    email.errors.NoBoundaryInMultipartDefect,
)
# Python also takes the names of codecs that are no character sets, and some of those are very slow.
_CHARSETS = ("utf", "iso", "windows", "cp", "koi", "latin", "mac", "gb", "big", "shift", "euc", "ks")


class Attachment(NamedTuple):
    name: str  # This is the e-mail's name, a slash, and the attachment's own.
    content: bytes
    is_decoration: bool  # It is a picture within the text, a digital signature or a contact card, and so is no list.


class Mail(NamedTuple):
    envelope: Envelope
    headings: str  # These are the subject, and the headers of an e-mail that is forwarded in the text.
    forwarding_note: RichText  # Whoever forwarded it in their own text wrote this above it.
    body: RichText  # This is the HTML form of the text, if there is one. Decorations are among its asides.
    other_forms: str  # This is the text of the forms that a mail program would not show.
    attachments: list[Attachment]


class _Part(EmailMessage):
    """A part of an e-mail that stops the parser at the limits, as it reads each line once for every part around it."""

    def __init__(self, name: str, count: Iterator[int], policy: Any) -> None:
        super().__init__(policy)
        self.mail_name = name
        self.depth = 0
        if next(count) > limits.MAIL_PARTS:
            message = Message("it has more than the limit of {limit:,} parts", limit=limits.MAIL_PARTS)
            raise file_error("too-large", name, message)

    def attach(self, payload: Any) -> None:
        payload.depth = self.depth + 1
        if payload.depth > limits.MAIL_DEPTH:
            message = Message("it nests deeper than the limit of {limit} levels", limit=limits.MAIL_DEPTH)
            raise file_error("too-large", self.mail_name, message)
        super().attach(payload)

    def set_raw(self, name: str, value: str) -> None:
        """Cuts a header short, as the standard library takes quadratic time over some long ones."""
        super().set_raw(name, value[: limits.MAIL_HEADER_CHARACTERS])

    def get_content_maintype(self) -> str:
        """Has the parser keep a forwarded e-mail as bytes if it is encoded. It would otherwise parse the base64."""
        kind = super().get_content_maintype()
        is_encoded = str(self.get("content-transfer-encoding", "")).strip().lower() in ("base64", "quoted-printable")
        return "application" if kind == "message" and is_encoded else kind


def read_mail(content: bytes, name: str) -> Mail:
    """Returns what an e-mail holds. `mail_lists` decides whether its text is a list."""
    if max(content.count(b"\n"), content.count(b"\r")) > limits.MAIL_LINES:
        message = Message("it has more than the limit of {limit:,} lines", limit=limits.MAIL_LINES)
        raise file_error("too-large", name, message)
    if content.startswith((b"\xff\xfe", b"\xfe\xff")):  # A text editor has saved it again as UTF-16.
        content = decode(content, name).encode()
    policy = email.policy.default.clone(
        message_factory=partial(_Part, name, itertools.count(1)),
        header_factory=_header_parser(name),
        refold_source="none",
    )
    with refusing_damage(name):
        whole = email.message_from_bytes(content.removeprefix(b"\xef\xbb\xbf").lstrip(), policy=policy)
        if any(isinstance(defect, _CUT_SHORT) for part in whole.walk() for defect in part.defects):
            raise damaged(name)
        parts = list(_leaves(whole, True))
        texts = [(part, is_shown) for part, is_shown in parts if _is_text(part)]
        require_size(sum(len(_bytes(part)) for part, is_shown in texts if is_shown), limits.LIST_BYTES, name)
        body = _document([part for part, is_shown in texts if is_shown], name)
        other_forms = b"\n".join(_as_utf8(part) for part, is_shown in texts if not is_shown)
        # A second e-mail in the same file, as in a mailbox, comes after the end of the first one's parts.
        body.asides += (unknown_part("epilogue", text) for text in _epilogues(whole))
        attachments = [_attachment(part, name, body) for part, _ in parts if not _is_text(part)]
        envelope = _envelope(whole, name)
    headings, note = envelope.subject, RichText()
    for _ in range(limits.CONTAINER_NESTING):
        if not (forwarded := find_forwarded(body, envelope)):
            break
        envelope, body, headings = forwarded.envelope, forwarded.body, f"{headings}\n{forwarded.headers}"
        note = RichText(note.blocks + forwarded.note.blocks, note.asides + forwarded.note.asides)
    return Mail(envelope, headings, note, body, other_forms[: limits.LIST_BYTES].decode(errors="replace"), attachments)


def _envelope(whole: Any, name: str) -> Envelope:
    sender = next(iter(getattr(whole["from"], "addresses", ())), None)
    address = _one_line(sender.addr_spec) if sender else ""
    return Envelope(
        name,
        _one_line(sender.display_name) or address if sender else None,
        address.casefold() if "@" in address else None,
        _one_line(whole.get("subject", "")),
        _time_of_sending(whole),
    )


def _time_of_sending(whole: Any) -> str:
    """Returns when the last server received the e-mail, in the sender's time zone, or else the date that it states.

    The server's time comes first, because the sender's own clock can be set to anything.
    """
    times = []
    for text in (str(whole.get("received", "")).rpartition(";")[2], str(whole.get("date", ""))):
        with suppress(ValueError, OverflowError):
            time = email.utils.parsedate_to_datetime(text)
            times.append(time if time.tzinfo else time.replace(tzinfo=UTC))
    with suppress(OverflowError):
        return times[0].astimezone(times[-1].tzinfo).isoformat(" ") if times else ""
    return ""


def _header_parser(name: str) -> Callable[[str, str], Any]:
    """Returns the standard parser of headers, which is slow, made to remember its results and to stop at a limit."""
    characters = 0

    @cache
    def parse(key: str, value: str) -> Any:
        nonlocal characters
        characters += len(value)
        if characters > limits.MAIL_PARSED_HEADER_CHARACTERS:
            most = limits.MAIL_PARSED_HEADER_CHARACTERS
            message = Message("its headers have more than the limit of {limit:,} characters", limit=most)
            raise file_error("too-large", name, message)
        return email.policy.default.header_factory(key, value)

    return parse


def _leaves(part: Any, is_shown: bool) -> Iterator[tuple[Any, bool]]:
    """Yields each part that holds no others, and whether it is shown.

    Of the alternative forms of a text, the HTML one is shown unless it is blank. The plain one loses struck-out text,
    and mail programs break its long lines.
    """
    if part.get_content_maintype() != "multipart":
        yield part, is_shown
        return
    forms = [list(_leaves(inner, is_shown)) for inner in part.iter_parts()]
    best = max(forms, key=_faithfulness, default=None) if part.get_content_subtype() == "alternative" else None
    for form in forms:
        yield from ((leaf, is_leaf_shown and (best is None or form is best)) for leaf, is_leaf_shown in form)


def _epilogues(whole: Any) -> Iterator[str]:
    return (_one_line(part.epilogue) for part in whole.walk() if (part.epilogue or "").strip())


def _faithfulness(form: list[tuple[Any, bool]]) -> int:
    """Ranks a form of the text: 2 for HTML, 1 for plain text and 0 for a blank."""
    texts = (leaf for leaf, _ in form if _is_text(leaf) and _bytes(leaf).strip())
    return max((2 if leaf.get_content_subtype() == "html" else 1 for leaf in texts), default=0)


def _is_text(part: Any) -> bool:
    """Says whether a part belongs to the e-mail's own text, and is not an attachment."""
    return part.get_content_type() in ("text/plain", "text/html") and not (part.is_attachment() or part.get_filename())


def _bytes(part: Any) -> bytes:
    if part.is_multipart():  # This is a forwarded e-mail.
        return b"".join(inner.as_bytes() for inner in part.get_payload())
    return part.get_payload(decode=True) or b""


def _as_utf8(part: Any) -> bytes:
    """Returns a text part in UTF-8. If its character set is missing or wrong, its bytes are left for `decode`."""
    content, charset = _bytes(part), part.get_content_charset("")
    try:
        return content.decode(charset if charset.startswith(_CHARSETS) else "ascii").encode()
    except (LookupError, ValueError):
        return content


def _document(parts: list[Any], name: str) -> RichText:
    """Joins the parts of the text. Some programs cut it in two where an attachment stands."""
    document = RichText()
    for part in parts:
        text = decode(_as_utf8(part), name)
        if part.get_content_subtype() == "html":
            from listbuilder.intake.readers.html import read_html  # Its libraries load slowly.

            page = read_html(text, name)
            document.blocks += page.blocks
            document.asides += page.asides
            continue
        if str(part.get_param("format")).lower() == "flowed":
            text = _unwrapped(text, str(part.get_param("delsp")).lower() == "yes")
        document.blocks += map(_plain_line, text.split("\n"))
    return document


def _plain_line(line: str) -> RichLine:
    is_quoted = line.startswith(">")
    return RichLine([Run(line[1:].removeprefix(" ") if is_quoted else line)], is_quoted=is_quoted)


def _unwrapped(text: str, drops_space: bool) -> str:
    """Joins the lines of flowed text, in which a line that ends in a space goes on in the next one quoted as deeply."""
    pieces: list[str] = []
    open_quotes = None
    for line in text.split("\n"):
        words = line.lstrip(">")
        quotes, words = line.removesuffix(words), words.removeprefix(" ")
        if quotes != open_quotes:
            pieces.append(f"\n{quotes} " if quotes else "\n")
        open_quotes = quotes if words.endswith(" ") and words != SIGNATURE_LINE else None
        pieces.append(words[:-1] if drops_space and open_quotes is not None else words)
    return "".join(pieces)[1:]


def _attachment(part: Any, mail_name: str, body: RichText) -> Attachment:
    """Returns an attached file. If it is a decoration that shows something, an aside is added to `body`."""
    kind = part.get_content_type()
    own_name = base_name(_one_line(part.get_filename("")))
    if kind == "message/rfc822" and suffix_of(own_name) != "eml":
        own_name = f"{own_name or 'forwarded'}.eml"
    own_name = own_name or f"attachment{mimetypes.guess_extension(kind) or ''}"
    content = _as_utf8(part) if kind.startswith("text/") else _bytes(part)
    is_picture = kind.startswith("image/") and not part.is_attachment()
    is_card = suffix_of(own_name) in _CARD_SUFFIXES
    is_signature = suffix_of(own_name) in ("p7s", "asc", "sig") and content.lstrip().startswith(_DIGITAL_SIGNATURES)
    if is_picture or is_card:
        body.asides.append(PICTURE if is_picture else unknown_part(own_name))
    return Attachment(f"{mail_name}/{own_name}", content, is_picture or is_card or is_signature)


def _one_line(value: str) -> str:
    """Returns a header or the like on one line. The parser keeps raw UTF-8 as escaped bytes, which are decoded here."""
    return clean_line(value.encode(errors="surrogateescape").decode(errors="replace"))
