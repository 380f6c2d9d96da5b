"""Writes a list as a link, and reads it back. The list is in the fragment, which a browser sends to no server.

The fragment of version 1 is `list1.` and then the list's TOML in UTF-8, packed by zlib, in base64url without padding.
A zero byte follows the packed data, so that no link ends in a sign that a chat program would take for punctuation.
"""

import base64
import re
import zlib
from dataclasses import replace
from urllib.parse import unquote

from listbuilder import limits
from listbuilder.formats.toml_reader import read_toml
from listbuilder.formats.toml_writer import stamped, write_toml
from listbuilder.messages import Message
from listbuilder.problems import FileError, file_error
from listbuilder.roster import Roster
from listbuilder.validator import Report

LINK_NAME = "<link>"  # This stands for the file's name in problems.

_VERSION = "1"
_OPENING = re.compile(r"\s*[^\s#]{0,2000}#list([0-9]{1,9})\.")
_PUNCTUATION = ".,;:!?)]>\"'”»"  # A sentence may put these right after a link.
_SEND_A_FILE = Message("send the list as a file")


def shared_roster(report: Report) -> Roster:
    """Returns the list as a link holds it. It names its catalog by id, as a path would mean nothing elsewhere."""
    roster = replace(stamped(report), saved_prices={})
    is_for_another_game = any(problem.code == "wrong-catalog" for problem in report.problems)
    return roster if is_for_another_game else replace(roster, catalog=report.catalog.id)


def write_link(roster: Roster, site_url: str) -> str:
    """Returns the link that opens the list on a site. Raises `FileError` if it could not be read again."""
    content = write_toml(roster).encode()
    packed = base64.urlsafe_b64encode(zlib.compress(content, 9) + b"\0").decode().rstrip("=")
    link = f"{site_url.partition('#')[0]}#list{_VERSION}.{packed}"
    _require_length(link, LINK_NAME)
    _require_size(content, LINK_NAME)
    return link


def is_link(text: str) -> bool:
    """Tells whether a text starts as a link to a list does, with or without the site's address."""
    return bool(_OPENING.match(text))


def read_link(text: str, name: str = LINK_NAME) -> Roster:
    """Returns the list in a link, which a mail program may have broken into lines. Raises `FileError`."""
    if not (opening := _OPENING.match(text)):
        advice = Message('copy the whole link, with the long part after "#"')
        raise file_error("no-list", name, Message("this link holds no list"), advice)
    if opening[1] != _VERSION:
        message = Message("this link was made by a later version of listbuilder")
        raise file_error("unknown-format", name, message, Message("update listbuilder, or ask for the list as text"))
    link = "".join(text.split())
    _require_length(link, name)
    packed = unquote(link.partition("#")[2].partition(".")[2]).rstrip(_PUNCTUATION).rstrip("=")
    return read_toml(_unpack(packed, name), name)


def _unpack(packed: str, name: str) -> bytes:
    unpacker = zlib.decompressobj()
    try:
        data = base64.b64decode(packed + "=" * (-len(packed) % 4), altchars="-_", validate=True)
        content = unpacker.decompress(data, limits.LIST_BYTES + 1)
    except (ValueError, zlib.error):
        raise _damaged(name) from None
    _require_size(content, name)
    if not unpacker.eof or unpacker.unused_data.strip(b"\0"):  # zlib tests its checksum only at the end.
        raise _damaged(name)
    return content


def _damaged(name: str) -> FileError:
    message = Message("this link is cut short or damaged")
    return file_error("cannot-read", name, message, Message("copy all of it and nothing else, or ask for it again"))


def _require_length(link: str, name: str) -> None:
    if len(link) > limits.LINK_CHARACTERS:
        message = Message("the link is longer than the limit of {limit:,} characters", limit=limits.LINK_CHARACTERS)
        raise file_error("too-large", name, message, _SEND_A_FILE)


def _require_size(content: bytes, name: str) -> None:
    if len(content) > limits.LIST_BYTES:
        most = limits.LIST_BYTES // limits.MEGABYTE
        message = Message("the list in the link is larger than the limit of {limit} MB", limit=most)
        raise file_error("too-large", name, message)
