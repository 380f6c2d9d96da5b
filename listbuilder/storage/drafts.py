"""A copy of the unsaved list, kept on disk for after a crash. Its editor holds a lock on it for as long as it lives."""

import contextlib
import json
import os
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from listbuilder import limits
from listbuilder.catalog.finding import data_folder
from listbuilder.files.reading import cause, read_bytes
from listbuilder.files.writing import write_atomically
from listbuilder.formats.toml_reader import read_toml
from listbuilder.formats.toml_writer import write_toml
from listbuilder.intake.opening import CheckSettings
from listbuilder.problems import FileError, file_error
from listbuilder.roster import Roster, Selection
from listbuilder.storage.document import Document, Filing

if TYPE_CHECKING:
    from filelock import BaseFileLock

_PAUSE = 0.1  # Seconds before writing, which lets the screen repaint first and a burst of edits share one write.


class Draft(NamedTuple):
    """Its file is a plain list, below one comment line that holds its `Filing`."""

    file: Path
    roster: Roster
    filing: Filing
    time: datetime

    @property
    def title(self) -> str:
        return self.filing.title(self.roster)


class Drafts:
    def __init__(self, on_failure: Callable[[FileError], object]) -> None:
        """`on_failure` is called from another thread."""
        self._on_failure = on_failure
        self._folder = data_folder() / "drafts"
        self._file = self._folder / f"{os.urandom(6).hex()}.toml"
        self._lock: BaseFileLock | None = None
        self._latest: tuple[Roster, Filing] | None = None
        self._written: tuple[Roster, Filing] | None = None
        self._writer = ThreadPoolExecutor(1)
        self._is_closing = threading.Event()

    def keep(self, document: Document | None) -> None:
        """Writes the draft in the background, or removes it if there is nothing to lose."""
        self._latest = (document.roster, replace(document.filing)) if document and document.is_changed else None
        if not self._is_closing.is_set():
            self._writer.submit(self._write)

    def close(self) -> None:
        """Waits for the last write. What is still unsaved is then free for the next start to offer."""
        self._is_closing.set()
        self._writer.shutdown()
        if self._lock:
            _release(self._lock)
            self._lock = None

    def abandoned(self) -> list[Draft]:
        """Those whose editors are gone, the latest first."""
        drafts = []
        for file in self._folder.glob("*.toml"):
            with contextlib.suppress(FileError), _held(file):
                drafts.append(_read(file))
        return sorted(drafts, key=lambda draft: draft.time, reverse=True)

    def recover(self, draft: Draft, settings: CheckSettings) -> Document:
        """Makes the draft this editor's own. It goes from its old place only once it is safe in the new."""
        with _held(draft.file):
            _, roster, filing, _ = _read(draft.file)
            document = Document(roster, settings, filing, is_safe=False)
            self._latest = latest = roster, replace(filing)
            self._writer.submit(self._write).result()
            if self._written is latest:
                _remove(draft.file)
        return document

    def discard(self, draft: Draft) -> None:
        with _held(draft.file):
            _remove(draft.file)

    def _write(self) -> None:
        if self._latest is self._written:
            return
        if self._latest:
            self._is_closing.wait(_PAUSE)
        latest = self._latest
        try:
            if latest is None:
                _remove(self._file)
            else:
                self._lock = self._lock or _acquire(self._file)
                write_atomically(self._file, _text(*latest))
            self._written = latest
        except FileError as error:
            self._on_failure(error)


def _acquire(file: Path) -> "BaseFileLock":
    """The system lets go of the lock when a process dies, however it dies."""
    from filelock import FileLock, Timeout  # Most starts find no draft.

    lock = FileLock(file.with_suffix(".lock"), thread_local=False)
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        lock.acquire(blocking=False)
    except Timeout:
        raise file_error("cannot-read", str(file), "this unsaved list is open in another editor") from None
    except OSError as error:
        raise file_error("cannot-write", str(file), f"the file cannot be written: {cause(error)}") from None
    return lock


def _release(lock: "BaseFileLock") -> None:
    lock.release()
    if not os.path.exists(Path(lock.lock_file).with_suffix(".toml")):
        _remove(Path(lock.lock_file))


@contextlib.contextmanager
def _held(file: Path) -> Iterator[None]:
    lock = _acquire(file)
    try:
        yield
    finally:
        _release(lock)


def _remove(file: Path) -> None:
    with contextlib.suppress(OSError):
        file.unlink()


def _text(roster: Roster, filing: Filing) -> str:
    header = {
        "path": filing.path and str(filing.path),
        "folder": filing.folder and str(filing.folder),
        "stem": filing.stem,
        "on-disk": None if filing.on_disk is None else filing.on_disk.decode("latin-1"),
        "original": None if filing.original is None else filing.original.decode("latin-1"),
        "origins": _origins(roster.units),
    }
    return f"# {json.dumps(header)}\n{write_toml(roster)}"


def _read(file: Path) -> Draft:
    line, _, body = read_bytes(file, limits.CONTAINER_BYTES).partition(b"\n")
    roster = read_toml(body, str(file))
    try:
        header = json.loads(line.removeprefix(b"# "))
        path, folder = (header[key] and Path(header[key]) for key in ("path", "folder"))
        on_disk, original = (
            None if header[k] is None else header[k].encode("latin-1") for k in ("on-disk", "original")
        )
        roster = replace(roster, units=_placed(roster.units, header["origins"]), source=None)
        filing = Filing(path, on_disk, original, folder, header["stem"])
        return Draft(file, roster, filing, datetime.fromtimestamp(file.stat().st_mtime))
    except (OSError, ValueError, LookupError, TypeError, AttributeError):
        return Draft(file, roster, Filing(), datetime.now())  # The list matters more than where it came from.


def _origins(selections: Sequence[Selection]) -> list[Any]:
    return [[selection.origin, _origins(selection.options)] for selection in selections]


def _placed(selections: Sequence[Selection], origins: list[Any]) -> tuple[Selection, ...]:
    return tuple(
        replace(selection, origin=origin and tuple(origin), options=_placed(selection.options, inner))
        for selection, (origin, inner) in zip(selections, origins, strict=True)
    )
