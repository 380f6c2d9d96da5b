"""Limits how much may be unpacked from one file, with all the zips, e-mails and documents within it."""

from collections.abc import Iterable

from listbuilder import limits
from listbuilder.files.archives import Archive, too_many_files
from listbuilder.limits import MEGABYTE
from listbuilder.messages import Message
from listbuilder.problems import file_error


class UnpackingBudget:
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
            raise too_many_files(name)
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


def require_unpacked_size(size: int, left: int, name: str) -> None:
    """Refuses a file that would unpack to more bytes than are `left` of the limit."""
    if size > left:
        most = limits.UNPACKED_BYTES // MEGABYTE
        message = Message("unpacked, it is larger than the limit of {limit} MB", limit=most)
        raise file_error("too-large", name, message, Message("unpack the lists, and check their folder"))
