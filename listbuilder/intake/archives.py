"""Reading a stranger's zip in memory, within limits. Word and Excel files are zips too."""

import io
import re
import stat
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from listbuilder import limits
from listbuilder.files.decoding import clean_line
from listbuilder.files.reading import require_size
from listbuilder.intake.kinds import link_refused
from listbuilder.limits import MEGABYTE
from listbuilder.messages import Message
from listbuilder.problems import FileError, file_error

_ZIP_FAULTS = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, OSError, OverflowError, ValueError)
_IS_ENCRYPTED, _HAS_UTF8_NAME = 0x1, 0x800
_DIRECTORY_ENTRY = b"PK\1\2"
_OFFICE_CONTAINER = b"\xd0\xcf\x11\xe0"


class Allowance:
    """What may still be unpacked from one file on disk, with all that is packed within it."""

    def __init__(self) -> None:
        self.members = limits.ZIP_MEMBERS
        self.size = limits.UNPACKED_BYTES
        self.rows = limits.ROWS
        self.text = limits.TEXT_BYTES

    def spend_text(self, size: int, name: str) -> None:
        """A list takes far longer to read than to unpack."""
        if size > self.text:
            most = limits.TEXT_BYTES / MEGABYTE
            message = f"with the lists packed before it, it is larger than the limit of {most:g} MB of text"
            raise file_error("too-large", name, message, "unpack the lists, and check their folder")
        self.text -= size

    def spend_document(self, content: bytes, name: str) -> None:
        """Counts a document or a spreadsheet of any kind that lies within a zip or an e-mail. Many are zips too."""
        if content.startswith(b"PK"):
            size = sum(member.file_size for member in Archive(content, name).members)
            self.spend([min(size, limits.TEXT_BYTES)], name)

    def spend_rows(self, rows: int, name: str) -> None:
        if rows > self.rows:
            raise file_error("too-large", name, f"its sheets have more than the limit of {limits.ROWS:,} rows")
        self.rows -= rows

    def spend(self, sizes: Iterable[int], name: str) -> None:
        wanted = list(sizes)
        if len(wanted) > self.members:
            raise _too_many(name)
        if sum(wanted) > self.size:
            message = f"unpacked, it is larger than the limit of {limits.UNPACKED_BYTES / MEGABYTE:g} MB"
            raise file_error("too-large", name, message, "unpack the lists that it holds, and check their folder")
        self.members -= len(wanted)
        self.size -= sum(wanted)


class Archive:
    def __init__(self, content: bytes, name: str) -> None:
        # Counted first, as zipfile would build an object for each of a million entries.
        if content.count(_DIRECTORY_ENTRY) > limits.ZIP_MEMBERS:
            raise _too_many(name)
        if content.startswith(_OFFICE_CONTAINER):
            advice = "ask the player to save it again, with no password, as .docx or .xlsx"
            raise file_error("damaged-file", name, "the file has a password, or is in an old Office format", advice)
        try:
            self._zip = zipfile.ZipFile(io.BytesIO(content))
        except _ZIP_FAULTS:
            raise damaged(name) from None
        self.members = [info for info in self._zip.infolist() if info.file_size or not info.filename.endswith("/")]

    def read(self, member: zipfile.ZipInfo, most: int, name: str) -> bytes:
        require_size(member.file_size, most, name)
        if stat.S_ISLNK(member.external_attr >> 16):
            raise link_refused(name)
        if member.flag_bits & _IS_ENCRYPTED:
            raise file_error("damaged-file", name, "the file has a password", "ask the player for a zip without one")
        # zipfile unpacks the other methods without any bound, whatever size the member claims.
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            message = "the file is packed by a method that is not read"
            raise file_error("unknown-format", name, message, "unpack the zip, or ask the player for an ordinary one")
        try:
            with self._zip.open(member) as file:
                return file.read(member.file_size + 1)
        except _ZIP_FAULTS:
            raise damaged(name) from None


def member_name(member: zipfile.ZipInfo) -> str:
    """macOS writes UTF-8 without saying so, and Windows its old console code page."""
    name = member.filename
    if not member.flag_bits & _HAS_UTF8_NAME and not name.isascii():
        raw = name.encode("cp437", "replace")
        try:
            name = raw.decode()
        except UnicodeDecodeError:
            is_russian = re.search("(?i)(?<![a-zа-яё])[а-яё]{2,}(?![a-zа-яё])", raw.decode("cp866"))
            is_hungarian = re.search("(?i)[őű]", raw.decode("cp852"))
            name = raw.decode("cp866" if is_russian else "cp852" if is_hungarian else "cp850")
    return clean_line(name.replace("\\", "/"))


def require_unpacked_size(size: int, left: int, name: str) -> None:
    if size > left:
        most = limits.UNPACKED_BYTES // MEGABYTE
        message = Message("unpacked, it is larger than the limit of {limit} MB", limit=most)
        raise file_error("too-large", name, message, Message("unpack the lists, and check their folder"))


def damaged(name: str) -> FileError:
    message = "the file is damaged, or is not what its name says"
    return file_error("damaged-file", name, message, "ask the player to send it again, or the list as plain text")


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
    return file_error("too-large", name, f"it holds more than the limit of {limits.ZIP_MEMBERS:,} files")
