"""Keeps a record, in a folder, of the papers that listbuilder wrote there, such as replies and the blank list.

The record tells them from submissions, and from files that somebody has since changed. A name alone proves nothing,
as a player may call a list anything.
"""

import contextlib
import hashlib
from collections.abc import Iterable
from pathlib import Path

from listbuilder import limits
from listbuilder.files.reading import read_bytes
from listbuilder.files.writing import write_atomically
from listbuilder.intake.overwriting import require_no_input, require_replaceable
from listbuilder.intake.submissions.non_lists import MANIFEST
from listbuilder.messages import Message
from listbuilder.problems import FileError, file_error

REPLIES, RULES = "replies", "rules"


class Manifest:
    """The names and SHA-256 digests of the papers in one folder. `save` drops the digests that are out of date."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._is_saved = False
        self.digests: dict[str, list[str]] = {}  # The keys are paths within the folder, with forward slashes.
        if not (folder / MANIFEST).is_symlink():
            with contextlib.suppress(FileError):
                lines = read_bytes(folder / MANIFEST, limits.CATALOG_BYTES).decode(errors="replace").splitlines()
                for line in lines:
                    if _is_paper_name(line[66:]):
                        self.digests.setdefault(line[66:], []).append(line[:64])

    def is_intact(self, name: str) -> bool:
        """Says whether the file is still just as listbuilder wrote it."""
        return name in self.digests and _digest(self.folder / name) in self.digests[name]

    def is_paper(self, name: str) -> bool:
        """Says whether the file is a paper and no submission. A reply stays one when the organiser edits it."""
        return (name in self.digests and name.startswith(f"{REPLIES}/")) or self.is_intact(name)

    def require_replaceable(self, name: str, inputs: Iterable[Path], force: bool) -> None:
        """Raises `FileError` if writing this paper would replace somebody's work, or follow a link."""
        path = self.folder / name
        if path.is_symlink() or (path.parent != self.folder and path.parent.is_symlink()):
            message = Message("this is a link to another place, or stands in one, and is not followed")
            raise file_error("cannot-write", str(path), message, Message("remove the link, or choose another folder"))
        if not self.is_intact(name):
            require_replaceable(path, inputs, force)
        elif not force:
            require_no_input(path, inputs)

    def write(self, name: str, content: bytes | str) -> Path:
        """Records a paper and then writes it, so that the record knows the file wherever the program is killed."""
        content = content.encode() if isinstance(content, str) else content
        digest, earlier = hashlib.sha256(content).hexdigest(), self.digests.get(name, [])
        if digest not in earlier:
            self.digests[name] = [*earlier, digest]
            self._append(name, digest)
        write_atomically(self.folder / name, content)
        self.digests[name] = [digest]
        return self.folder / name

    def save(self) -> None:
        if (self.folder / MANIFEST).is_symlink():
            (self.folder / MANIFEST).unlink()
        lines = (f"{digest}  {name}\n" for name, digests in self.digests.items() for digest in digests)
        write_atomically(self.folder / MANIFEST, "".join(lines))
        self._is_saved = True

    def _append(self, name: str, digest: str) -> None:
        """Adds a line to the record. Saving all of it for each paper would be slow in an event of thousands."""
        if self._is_saved:
            with contextlib.suppress(OSError), (self.folder / MANIFEST).open("ab") as file:
                file.write(f"{digest}  {name}\n".encode())
                return
        self.save()


def _is_paper_name(name: str) -> bool:
    """Says whether a name stays within the folder or its own subfolders. A record may have come in a stranger's zip."""
    folder, _, within = name.partition("/")
    own = within if folder in (REPLIES, RULES) else name
    return bool(own.strip(". ")) and not any(sign in own for sign in "/\\:\0")


def _digest(path: Path) -> str | None:
    with contextlib.suppress(OSError):
        if path.is_file() and not path.is_symlink():
            with path.open("rb") as file:
                return hashlib.file_digest(file, "sha256").hexdigest()
    return None
