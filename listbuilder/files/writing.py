"""Writes a file whole or not at all, under a name that every system takes."""

import contextlib
import os
import re
import shutil
from collections.abc import Iterable
from pathlib import Path

from listbuilder.files.decoding import clean_line
from listbuilder.files.reading import cause
from listbuilder.messages import Message
from listbuilder.problems import FileError, file_error

_UNSAFE = re.compile(r'[<>:"/\\|?*]+')
_WINDOWS_DEVICES = re.compile(r"(con|prn|aux|nul|conin\$|conout\$|com[0-9¹²³]|lpt[0-9¹²³]) *(\..*)?", re.IGNORECASE)
_STEM_BYTES = 120


def write_atomically(path: Path, content: bytes | str) -> None:
    """Writes a file, or raises `FileError`. Even after a crash it holds all the old content or all the new."""
    target = Path(os.path.realpath(path))  # A symbolic link stays one.
    temporary = target.parent / f".listbuilder-{os.urandom(6).hex()}.tmp"
    try:
        if target.exists() and not target.is_file():
            raise _write_error(path, Message("this is a folder or a device, not a file"))
        if target.exists() and not os.access(target, os.W_OK):
            raise _write_error(path, Message("it is read-only"))
        target.parent.mkdir(parents=True, exist_ok=True)
        with temporary.open("xb") as file:
            file.write(content.encode() if isinstance(content, str) else content)
            file.flush()
            os.fsync(file.fileno())
        with contextlib.suppress(OSError):  # The file may be new, or on a drive that has no modes.
            shutil.copymode(target, temporary)
        temporary.replace(target)
    except OSError as error:
        raise _write_error(path, cause(error)) from None
    finally:
        with contextlib.suppress(OSError):
            temporary.unlink()


def _write_error(path: Path, why: Message) -> FileError:
    advice = Message("choose another folder, free some space, or close the program that has the file open")
    return file_error("cannot-write", str(path), Message("the file cannot be written: {cause}", cause=why), advice)


def safe_stem(text: str, fallback: str = "list") -> str:
    """Turns any text into a file name, without a suffix, that is valid on every system."""
    stem = _UNSAFE.sub("-", clean_line(text)).encode()[:_STEM_BYTES].decode(errors="ignore").strip(" .-")
    return f"_{stem}" if _WINDOWS_DEVICES.fullmatch(stem) else stem or fallback


def unused_name(stem: str, suffix: str, taken: Iterable[str]) -> str:
    """Returns the first of `stem.suffix`, `stem-2.suffix` and so on that is not taken in any letter case."""
    used = {name.casefold() for name in taken}
    name, number = stem + suffix, 1
    while name.casefold() in used:
        number += 1
        name = f"{stem}-{number}{suffix}"
    return name
