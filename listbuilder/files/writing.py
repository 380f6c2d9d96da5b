"""Writing a file whole or not at all, under a name that every system takes."""

import contextlib
import os
import re
import shutil
from collections.abc import Iterable
from pathlib import Path

from listbuilder.files.decoding import clean_line
from listbuilder.files.reading import cause
from listbuilder.problems import file_error

_UNSAFE = re.compile(r'[<>:"/\\|?*]+')
_WINDOWS_DEVICES = re.compile(r"(con|prn|aux|nul|conin\$|conout\$|com[0-9¹²³]|lpt[0-9¹²³]) *(\..*)?", re.IGNORECASE)
_STEM_BYTES = 120


def write_atomically(path: Path, content: bytes | str) -> None:
    """After any failure, even a kill, `path` holds its old content or the new, never a part."""
    target = Path(os.path.realpath(path))  # A symbolic link stays one.
    temporary = target.parent / f".listbuilder-{os.urandom(6).hex()}.tmp"
    try:
        if target.exists() and not target.is_file():
            raise OSError("it is a folder or a device")
        if target.exists() and not os.access(target, os.W_OK):
            raise PermissionError("it is read-only")
        target.parent.mkdir(parents=True, exist_ok=True)
        with temporary.open("xb") as file:
            file.write(content.encode() if isinstance(content, str) else content)
            file.flush()
            os.fsync(file.fileno())
        with contextlib.suppress(OSError):  # The file may be new, or on a drive that has no modes.
            shutil.copymode(target, temporary)
        temporary.replace(target)
    except OSError as error:
        advice = "choose another folder, free some space, or close the program that has the file open"
        raise file_error("cannot-write", str(path), f"the file cannot be written: {cause(error)}", advice) from None
    finally:
        with contextlib.suppress(OSError):
            temporary.unlink()


def safe_stem(text: str, fallback: str = "list") -> str:
    """A file name, without its suffix, made from anybody's text."""
    stem = _UNSAFE.sub("-", clean_line(text)).encode()[:_STEM_BYTES].decode(errors="ignore").strip(" .-")
    return f"_{stem}" if _WINDOWS_DEVICES.fullmatch(stem) else stem or fallback


def unused_name(stem: str, suffix: str, taken: Iterable[str]) -> str:
    """`stem.suffix`, or `stem-2.suffix` and so on. Letter case is ignored, as Windows and macOS ignore it."""
    used = {name.casefold() for name in taken}
    name, number = stem + suffix, 1
    while name.casefold() in used:
        number += 1
        name = f"{stem}-{number}{suffix}"
    return name
