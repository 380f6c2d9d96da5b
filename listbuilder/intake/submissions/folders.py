"""Finds the submissions at the paths that an organiser gives: files, folders at any depth, and standard input.

Whatever is met becomes a submission or is recorded as skipped. Only the litter of operating systems goes unmentioned.
What a folder of plain lists does not need is imported when it is needed, so that such a check starts quickly.
"""

import os
import stat
import sys
from collections.abc import Iterator, Mapping
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from listbuilder import limits
from listbuilder.files.decoding import clean_text
from listbuilder.files.reading import cause, read_bytes, require_size
from listbuilder.intake.kinds import suffix_of
from listbuilder.intake.parsing import is_link_argument
from listbuilder.intake.submissions import non_lists
from listbuilder.intake.submissions.checker import SubmissionChecker
from listbuilder.intake.submissions.contents import ContentReader, most_bytes
from listbuilder.intake.submissions.submission import Origin, Submission
from listbuilder.messages import Message, Wording
from listbuilder.problems import FileError, file_error

if TYPE_CHECKING:
    from listbuilder.intake.submissions.manifest import Manifest

_STANDARD_INPUT = "<stdin>"


class PathReader:
    """Reads each file once, however often it is given. `rule_files` says what the files in use as rules are."""

    def __init__(self, checker: SubmissionChecker, rule_files: Mapping[str, Wording]) -> None:
        self._checker = checker
        self._rule_files = {os.path.realpath(path): kind for path, kind in rule_files.items()}
        self.files_read: set[str] = set()  # These are real paths.
        self._link_count = 0

    def read(self, path: str) -> Iterator[Submission]:
        """Yields the submissions in a file, a folder or a link, or on standard input if the path is `-`."""
        if path == "-":
            return self._standard_input()
        if is_link_argument(path):
            return self._link(path)
        if os.path.isdir(path):
            return self._folder(path, os.path.realpath(path), Origin(_printable(path)))
        origin = Origin("").inner(_printable(path), Path(path).name)
        return self._file(path, os.path.realpath(path), origin, is_named=True)

    def _standard_input(self) -> Iterator[Submission]:
        origin = Origin(_STANDARD_INPUT)
        content = sys.stdin.buffer.read(limits.CONTAINER_BYTES + 1) if sys.stdin else b""
        try:
            require_size(len(content), limits.CONTAINER_BYTES, origin.name)
        except FileError as error:
            yield self._checker.unreadable(origin, error)
        else:
            yield from ContentReader(self._checker).read(content, origin, is_named=True)

    def _link(self, link: str) -> Iterator[Submission]:
        from listbuilder.formats.link import LINK_NAME, read_link

        self._link_count += 1
        name = LINK_NAME if self._link_count == 1 else f"{LINK_NAME} {self._link_count}"
        origin = Origin(name).holding(os.fsencode(link))
        try:
            yield self._checker.check(read_link(link, name), origin)
        except FileError as error:
            yield self._checker.unreadable(origin, error)

    def _file(self, path: str, real_path: str, origin: Origin, is_named: bool = False) -> Iterator[Submission]:
        if real_path in self._rule_files:
            self._checker.skip(origin.name, self._rule_files[real_path])
        elif real_path not in self.files_read:
            self.files_read.add(real_path)
            file = Path(path)
            try:
                content = read_bytes(file, most_bytes(path))
            except FileError as error:
                yield self._checker.unreadable(origin, error)
            else:
                folder = file.parent if suffix_of(path) in ("toml", "pdf", "html") else None
                yield from ContentReader(self._checker).read(content, origin, folder, is_named)

    def _folder(
        self, path: str, real_path: str, origin: Origin, outer: "Manifest | None" = None
    ) -> Iterator[Submission]:
        """`outer` is the record of the papers in the folder above, which covers its folders of replies and rules."""
        try:
            entries = _entries(path, origin)
        except FileError as error:
            yield self._checker.unreadable(origin, error)
            return
        if not entries:
            self._checker.skip(origin.name, Message("an empty folder"))
        manifest = None
        if any(entry.name == non_lists.MANIFEST for entry in entries):
            from listbuilder.intake.submissions.manifest import Manifest

            manifest = Manifest(Path(path))
        for entry in entries:
            if non_lists.is_litter(entry.path):
                continue
            inner_path = entry.name if path == "." else entry.path
            inner = origin.inner(_printable(inner_path), entry.name)
            real = os.path.join(real_path, entry.name)  # noqa: PTH118 (a Path for each of 10,000 files is slow)
            is_folder = entry.is_dir(follow_symlinks=False)
            # A player's zip can hold links, and it may have been unpacked here. Windows has junctions too.
            if entry.is_symlink() or (is_folder and Path(os.path.realpath(real)) != Path(real)):
                from listbuilder.files.archives import link_refused

                yield self._checker.unreadable(inner, link_refused(inner.name))
            elif entry.name.startswith(".") and (is_folder or non_lists.is_hidden(entry.name)):
                self._checker.skip(inner.name, non_lists.HIDDEN)
            elif is_folder and real in self._rule_files:
                self._checker.skip(inner.name, self._rule_files[real])
            elif is_folder:
                yield from self._folder(inner_path, real, inner, manifest)
            elif (
                (manifest and manifest.is_paper(entry.name))
                or (outer and outer.is_paper(f"{Path(path).name}/{entry.name}"))
                or self._is_own_output(entry)
            ):
                self._checker.skip(inner.name, non_lists.PAPER)
            else:
                yield from self._file(inner_path, real, inner)

    def _is_own_output(self, entry: os.DirEntry[str]) -> bool:
        """Says whether standard output goes to this file, as `check . > results.txt` makes it before the check."""
        own = self._output_status
        try:
            return own is not None and entry.inode() == own.st_ino and os.path.samestat(Path(entry).stat(), own)
        except OSError:
            return False

    @cached_property
    def _output_status(self) -> os.stat_result | None:
        """Returns the status of the file that standard output goes to, or None if that is no file."""
        try:
            status = os.fstat(sys.stdout.fileno())
        except (OSError, ValueError, AttributeError):
            return None
        return status if stat.S_ISREG(status.st_mode) else None


def _entries(path: str, origin: Origin) -> list[os.DirEntry[str]]:
    """Returns what a folder holds, in the same order on every system."""
    if len(origin.stems) > limits.FOLDER_DEPTH:
        message = Message("folders nest deeper than the limit of {limit} levels", limit=limits.FOLDER_DEPTH)
        raise file_error("too-large", origin.name, message)
    try:
        with os.scandir(path) as entries:
            return sorted(entries, key=lambda entry: (entry.name.casefold(), entry.name))
    except OSError as error:
        message = Message("the folder cannot be read: {cause}", cause=cause(error))
        raise file_error("cannot-read", origin.name, message) from None


def _printable(path: str) -> str:
    """Returns a path on one line and without control codes, as a file's name may hold anything."""
    return clean_text(path).replace("\n", " ")
