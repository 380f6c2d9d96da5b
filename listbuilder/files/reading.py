"""Reads a file from disk within a size limit, and says plainly why the system refused one."""

import errno
import stat
from pathlib import Path

from listbuilder.limits import MEGABYTE
from listbuilder.messages import Message
from listbuilder.problems import file_error

_NO_SPACE = Message("there is no space left on the disk")
_NO_PERMISSION = Message("permission is denied, or another program has the file open")
_CAUSES: dict[int | None, Message] = {
    errno.ENOENT: Message("there is no such file or folder"),
    errno.EACCES: _NO_PERMISSION,
    errno.EPERM: _NO_PERMISSION,
    errno.ENOSPC: _NO_SPACE,
    errno.EDQUOT: _NO_SPACE,
    errno.EFBIG: Message("the file is too large for the disk"),
    errno.EROFS: Message("the disk is read-only"),
    errno.EISDIR: Message("this is a folder or a device, not a file"),
    errno.ENOTDIR: Message("a part of the path is a file, not a folder"),
    errno.EEXIST: Message("a file of that name is in the way"),
    errno.ENAMETOOLONG: Message("the name is too long"),
    errno.EIO: Message("the disk is faulty or was unplugged"),
}


def read_bytes(path: Path, most: int) -> bytes:
    """Returns a file's content. Raises `FileError` if it cannot be read, or has more than `most` bytes."""
    try:
        # Opening a pipe or a device could wait for ever.
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            raise file_error("cannot-read", str(path), _CAUSES[errno.EISDIR])
        require_size(status.st_size, most, str(path))
        with path.open("rb") as file:
            # Asking for the most allowed would set that much memory aside for every small file.
            content = file.read(status.st_size + 1)
            if len(content) > status.st_size:
                content += file.read(most)
    except FileNotFoundError:
        advice = Message("check its name and folder")
        raise file_error("cannot-read", str(path), Message("there is no such file"), advice) from None
    except (OSError, ValueError) as error:
        message = Message("the file cannot be read: {cause}", cause=cause(error))
        raise file_error("cannot-read", str(path), message) from None
    require_size(len(content), most, str(path))
    return content


def require_size(size: int, most: int, name: str) -> None:
    """Raises `FileError` if the file called `name` has more than `most` bytes."""
    if size > most:
        message = Message("the file is larger than the limit of {limit} MB", limit=f"{most / MEGABYTE:g}")
        raise file_error("too-large", name, message)


def cause(error: OSError | ValueError) -> Message:
    """Says why the system refused a file. Its own words are in one language only, so a rare cause is given by code."""
    if isinstance(error, ValueError) or error.errno == errno.EINVAL:
        return Message("the name has a character that the system does not allow")
    code = errno.errorcode.get(error.errno or 0, type(error).__name__)
    return _CAUSES.get(error.errno) or Message("the system reports the error {code}", code=code)
