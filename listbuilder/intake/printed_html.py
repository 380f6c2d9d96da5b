"""Attaches lists to our own HTML printouts, in a comment at the end of the page, and reads them back."""

import base64
import binascii
import hashlib
import re
from collections.abc import Sequence

from listbuilder import limits
from listbuilder.files.reading import require_size
from listbuilder.formats.toml_writer import write_toml
from listbuilder.intake.asides import Aside
from listbuilder.intake.attached_lists import PRINT_IT_AGAIN, read_attached
from listbuilder.intake.kinds import ASK_FOR_TEXT
from listbuilder.messages import Message
from listbuilder.problems import file_error
from listbuilder.roster import Roster

# The comment holds a checksum and then each list's TOML in Base64, so that no name in a list can end it.
_ATTACHMENT = re.compile(rb"<!-- army-lists ([0-9a-f]{64})( [A-Za-z0-9+/= ]+)-->")
_CHANGED = Aside(Message("the page was changed after printing"), advice=PRINT_IT_AGAIN)


def attach_to_page(page: str, rosters: Sequence[Roster]) -> str:
    """Returns a finished page with the lists attached. A page of no list, such as a deck, stays as it is."""
    lists = "".join(f" {base64.b64encode(write_toml(roster).encode()).decode()}" for roster in rosters) + " "
    return f"{page}<!-- army-lists {_checksum(page.encode(), lists.encode())}{lists}-->\n" if rosters else page


def read_printed_html(content: bytes, name: str) -> list[Roster]:
    """Returns the attached lists. They need a look if the page is no longer the one that was printed with them."""
    if not (match := _ATTACHMENT.search(content)):
        raise file_error("unknown-format", name, Message("this is a web page printed by listbuilder"), ASK_FOR_TEXT)
    try:
        texts = [base64.b64decode(text, validate=True) for text in match[2].split()]
    except binascii.Error:
        raise file_error("cannot-read", name, Message("the list in this page is damaged"), ASK_FOR_TEXT) from None
    for text in texts:
        require_size(len(text), limits.LIST_BYTES, name)
    is_as_printed = match[1].decode() == _checksum(content[: match.start()] + content[match.end() :], match[2])
    return read_attached(texts, name, [] if is_as_printed else [_CHANGED])


def _checksum(page: bytes, lists: bytes) -> str:
    """Shows edits, but not a deliberate forgery. It ignores line endings and a byte order mark."""
    lines = page.removeprefix(b"\xef\xbb\xbf").rstrip().splitlines()
    return hashlib.sha256(b"\n".join([*lines, lists])).hexdigest()
