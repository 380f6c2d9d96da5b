"""Reads a stranger's zip in memory, within limits. Most documents and workbooks are zips too."""

import io
import stat
import struct
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from listbuilder import limits
from listbuilder.files.decoding import clean_line
from listbuilder.files.reading import require_size
from listbuilder.intake.kinds import OLD_OFFICE_MARK, link_refused
from listbuilder.limits import MEGABYTE
from listbuilder.messages import Message
from listbuilder.problems import FileError, file_error

_IS_ENCRYPTED, _HAS_UTF8_NAME = 0x1, 0x800
_DIRECTORY_ENTRY = b"PK\1\2"
_UNICODE_PATH_FIELD = 0x7075
_NAME_ENCODINGS = ("utf-8", "cp850", "cp852", "cp866")


class Allowance:
    """Counts down what may still be unpacked from one file on disk. Each method raises `FileError` past its limit."""

    def __init__(self) -> None:
        self._members = limits.ZIP_MEMBERS
        self._size = limits.UNPACKED_BYTES
        self._rows = limits.ROWS
        self._text = limits.TEXT_BYTES

    def spend(self, sizes: Iterable[int], name: str) -> None:
        """Counts the files of a zip or an e-mail, which have these sizes."""
        wanted = list(sizes)
        if len(wanted) > self._members:
            raise _too_many(name)
        require_unpacked_size(sum(wanted), self._size, name)
        self._members -= len(wanted)
        self._size -= sum(wanted)

    def spend_text(self, size: int, name: str) -> None:
        """Counts a text or TOML list. These have a lower limit, as a list takes far longer to read than to unpack."""
        if size > self._text:
            message = Message(
                "with the lists packed before it, it is larger than the limit of {limit} MB of text",
                limit=limits.TEXT_BYTES // MEGABYTE,
            )
            raise file_error("too-large", name, message, Message("unpack the lists, and check their folder"))
        self._text -= size

    def spend_document(self, content: bytes, name: str) -> None:
        """Counts a document or a spreadsheet of any kind that lies within a zip or an e-mail. Many are zips too."""
        if content.startswith(b"PK"):
            size = sum(member.file_size for member in Archive(content, name).members)
            self.spend([min(size, limits.TEXT_BYTES)], name)

    def spend_rows(self, rows: int, name: str) -> None:
        """Counts the rows of a spreadsheet."""
        if rows > self._rows:
            message = Message("its sheets have more than the limit of {limit:,} rows", limit=limits.ROWS)
            raise file_error("too-large", name, message)
        self._rows -= rows


class Archive:
    """An open zip. `members` are its files, without its folders."""

    def __init__(self, content: bytes, name: str) -> None:
        # The entries are counted first, as zipfile would build an object for each of a million.
        if content.count(_DIRECTORY_ENTRY) > limits.ZIP_MEMBERS:
            raise _too_many(name)
        if content.startswith(OLD_OFFICE_MARK):
            message = Message("the file has a password, or is in an old Office format")
            advice = Message("ask the player to save it again, with no password, as .docx or .xlsx")
            raise file_error("damaged-file", name, message, advice)
        with refusing_damage(name):
            self._zip = zipfile.ZipFile(io.BytesIO(content))
        self.members = [info for info in self._zip.infolist() if info.file_size or not info.filename.endswith("/")]

    def read(self, member: zipfile.ZipInfo, most: int, name: str) -> bytes:
        """Unpacks a member that has at most `most` bytes. Errors call it `name`."""
        require_size(member.file_size, most, name)
        if stat.S_ISLNK(member.external_attr >> 16):
            raise link_refused(name)
        if member.flag_bits & _IS_ENCRYPTED:
            advice = Message("ask the player for a zip without one")
            raise file_error("damaged-file", name, Message("the file has a password"), advice)
        # zipfile unpacks the other methods without any bound, whatever size the member claims.
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            message = Message("the file is packed by a method that is not read")
            advice = Message("unpack the zip, or ask the player for an ordinary one")
            raise file_error("unknown-format", name, message, advice)
        with refusing_damage(name), self._zip.open(member) as file:
            return file.read(member.file_size + 1)


def member_name(member: zipfile.ZipInfo) -> str:
    """Returns a member's path. Where the zip does not state its encoding, as on macOS and Windows, chardet tells."""
    name = _unicode_path(member.extra) or member.filename
    if not (name.isascii() or member.flag_bits & _HAS_UTF8_NAME or _unicode_path(member.extra)):
        import chardet  # It loads slowly.

        raw = name.encode("cp437")  # zipfile has decoded the name so, which loses nothing.
        encoding = chardet.detect(raw, include_encodings=_NAME_ENCODINGS, no_match_encoding="cp850")["encoding"]
        name = raw.decode(encoding or "cp850", "replace")
    return clean_line(name.replace("\\", "/"))


def _unicode_path(fields: bytes) -> str:
    """Returns the name in a member's Unicode path field, if it has one. Before Python 3.12, zipfile ignores it."""
    while len(fields) >= 4:
        code, length = struct.unpack_from("<HH", fields)
        if code == _UNICODE_PATH_FIELD:
            return fields[9 : 4 + length].decode(errors="replace")  # A version and a checksum come first.
        fields = fields[4 + length :]
    return ""


def require_unpacked_size(size: int, left: int, name: str) -> None:
    """Refuses a file that would unpack to more bytes than are `left` of the limit."""
    if size > left:
        most = limits.UNPACKED_BYTES // MEGABYTE
        message = Message("unpacked, it is larger than the limit of {limit} MB", limit=most)
        raise file_error("too-large", name, message, Message("unpack the lists, and check their folder"))


def damaged(name: str) -> FileError:
    message = Message("the file is damaged, or is not what its name says")
    advice = Message("ask the player to send it again, or the list as plain text")
    return file_error("damaged-file", name, message, advice)


@contextmanager
def refusing_damage(name: str) -> Iterator[None]:
    """Reports any error of a library as a damaged file, as libraries raise errors of every kind on one."""
    try:
        yield
    except FileError:
        raise
    except Exception as error:
        raise damaged(name) from error


def _too_many(name: str) -> FileError:
    message = Message("it holds more than the limit of {limit:,} files", limit=limits.ZIP_MEMBERS)
    return file_error("too-large", name, message)
