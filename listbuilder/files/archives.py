"""Reads a stranger's zip in memory, within limits. Most documents and workbooks are zips too."""

import io
import stat
import struct
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager

from listbuilder import limits
from listbuilder.files.decoding import clean_line
from listbuilder.files.reading import require_size
from listbuilder.messages import Message
from listbuilder.problems import FileError, file_error

_IS_ENCRYPTED, _HAS_UTF8_NAME = 0x1, 0x800
_DIRECTORY_ENTRY = b"PK\1\2"
_UNICODE_PATH_FIELD = 0x7075
_NAME_ENCODINGS = ("utf-8", "cp850", "cp852", "cp866")


class Archive:
    """An open zip. `members` are its files, without its folders."""

    def __init__(self, content: bytes, name: str) -> None:
        # The entries are counted first, as zipfile would build an object for each of a million.
        if content.count(_DIRECTORY_ENTRY) > limits.ZIP_MEMBERS:
            raise too_many_files(name)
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


def link_refused(name: str) -> FileError:
    """Makes the error for a symbolic link in a folder or a zip."""
    message = Message("this is a link to another place, and is not followed")
    return file_error("cannot-read", name, message, Message("copy the list itself here, or ask the player for it"))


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


def too_many_files(name: str) -> FileError:
    message = Message("it holds more than the limit of {limit:,} files", limit=limits.ZIP_MEMBERS)
    return file_error("too-large", name, message)
