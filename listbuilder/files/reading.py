"""Reading a file from disk, within a size limit."""

import stat
from pathlib import Path

from listbuilder.limits import MEGABYTE
from listbuilder.problems import file_error


def read_bytes(path: Path, most: int) -> bytes:
    try:
        # Opening a pipe or a device could wait for ever.
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            raise file_error("cannot-read", str(path), "this is a folder or a device, not a file")
        require_size(status.st_size, most, str(path))
        with path.open("rb") as file:
            # Asking for the most allowed would set that much memory aside for every small file.
            content = file.read(status.st_size + 1)
            if len(content) > status.st_size:
                content += file.read(most)
    except FileNotFoundError:
        raise file_error("cannot-read", str(path), "there is no such file", "check its name and folder") from None
    except (OSError, ValueError) as error:
        raise file_error("cannot-read", str(path), f"the file cannot be read: {cause(error)}") from None
    require_size(len(content), most, str(path))
    return content


def require_size(size: int, most: int, name: str) -> None:
    if size > most:
        raise file_error("too-large", name, f"the file is larger than the limit of {most / MEGABYTE:g} MB")


def cause(error: Exception) -> str:
    """The system's own words, without the error number and the path."""
    return str(getattr(error, "strerror", None) or error).lower()
