"""Walking a folder of submissions, and the folders within it."""

import os
import stat
import sys
from collections.abc import Iterator
from pathlib import Path

from listbuilder import limits
from listbuilder.events import sorting
from listbuilder.events.intake import Intake, shown
from listbuilder.events.manifest import MANIFEST, REPLIES, Manifest
from listbuilder.events.submission import Origin, Submission
from listbuilder.files.reading import cause
from listbuilder.intake.kinds import link_refused
from listbuilder.problems import FileError, file_error


def read_folder(intake: Intake, folder: str) -> Iterator[Submission]:
    return _Walk(intake).folder(folder, os.path.realpath(folder), Origin(shown(folder)), None)


class _Walk:
    def __init__(self, intake: Intake) -> None:
        self.intake = intake
        self.own_output = _own_output()

    def folder(self, path: str, real_path: str, origin: Origin, outer: Manifest | None) -> Iterator[Submission]:
        """`outer` is the manifest of the folder above, if this one holds its replies."""
        try:
            entries = _entries(path, origin)
        except FileError as error:
            yield self.intake.unreadable(origin, error.problems)
            return
        if not entries:
            self.intake.skip(origin.name, "an empty folder")
        manifest = Manifest(Path(path)) if any(entry.name == MANIFEST for entry in entries) else None
        for entry in entries:
            if sorting.is_litter(entry.path):
                continue
            inner_path = entry.name if path == "." else entry.path
            inner = origin.inner(shown(inner_path), entry.name)
            real = os.path.join(real_path, entry.name)  # noqa: PTH118 (a Path for each of 10,000 files is slow)
            is_folder = entry.is_dir(follow_symlinks=False)
            # A zip that a player sent can hold links, and it may have been unpacked here. Windows has junctions too.
            if entry.is_symlink() or (is_folder and Path(os.path.realpath(real)) != Path(real)):
                yield self.intake.unreadable(inner, link_refused(inner.name).problems)
            elif entry.name.startswith(".") and sorting.is_hidden(entry.name + "/" * is_folder):
                self.intake.skip(inner.name, sorting.HIDDEN)
            elif is_folder:
                yield from self.folder(inner_path, real, inner, manifest if entry.name == REPLIES else None)
            elif (
                (manifest and manifest.is_paper(entry.name))
                or (outer and outer.is_paper(f"{REPLIES}/{entry.name}"))
                or self._is_own_output(entry)
            ):
                self.intake.skip(inner.name, sorting.PAPER)
            else:
                yield from self.intake.read_file(inner_path, real, inner)

    def _is_own_output(self, entry: os.DirEntry[str]) -> bool:
        """`check . > results.txt` makes the file before the check starts."""
        try:
            own = self.own_output
            return own is not None and entry.inode() == own.st_ino and os.path.samestat(Path(entry).stat(), own)
        except OSError:
            return False


def _entries(path: str, origin: Origin) -> list[os.DirEntry[str]]:
    if len(origin.stems) > limits.FOLDER_DEPTH:
        message = f"folders nest deeper than the limit of {limits.FOLDER_DEPTH} levels"
        raise file_error("too-large", origin.name, message)
    try:
        with os.scandir(path) as entries:
            return sorted(entries, key=lambda entry: (entry.name.casefold(), entry.name))
    except OSError as error:
        raise file_error("cannot-read", origin.name, f"the folder cannot be read: {cause(error)}") from None


def _own_output() -> os.stat_result | None:
    try:
        output = os.fstat(sys.stdout.fileno())
    except (OSError, ValueError, AttributeError):
        return None
    return output if stat.S_ISREG(output.st_mode) else None
