"""Drafts: copies of unsaved lists, kept on disk in case of a crash. A running editor holds a lock on its draft."""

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
from listbuilder.intake.check_settings import CheckSettings
from listbuilder.messages import Message
from listbuilder.problems import FileError, file_error
from listbuilder.roster import Roster, Selection
from listbuilder.storage.document import Document, ListFile

if TYPE_CHECKING:
    from filelock import BaseFileLock

_PAUSE = 0.1  # Seconds before writing, which lets the screen repaint first and a burst of edits share one write.
_ORIGIN_KEYS = {"units": "origins", "forces": "force-origins", "options": "option-origins"}  # These are in the header.


class Draft(NamedTuple):
    """An unsaved list. Its file is an ordinary list, below a comment line that holds its `ListFile` as JSON."""

    file: Path
    roster: Roster
    list_file: ListFile
    time: datetime


class Drafts:
    """Writes the draft of one running editor, and finds the drafts that other editors have left behind."""

    def __init__(self, on_failure: Callable[[FileError], object]) -> None:
        """`on_failure` is called from another thread."""
        self._on_failure = on_failure
        self._folder = data_folder() / "drafts"
        self._file = self._folder / f"{os.urandom(6).hex()}.toml"
        self._lock: BaseFileLock | None = None
        self._latest: tuple[Roster, ListFile] | None = None
        self._written: tuple[Roster, ListFile] | None = None
        self._writer = ThreadPoolExecutor(1)
        self._is_closing = threading.Event()

    def keep(self, document: Document | None) -> None:
        """Writes the draft in the background, or removes it if there is nothing to lose."""
        self._latest = (document.roster, replace(document.file)) if document and document.is_changed else None
        if not self._is_closing.is_set():
            self._writer.submit(self._write)

    def close(self) -> None:
        """Waits for the last write. The next start can then offer whatever is still unsaved."""
        self._is_closing.set()
        self._writer.shutdown()
        if self._lock:
            _release(self._lock)
            self._lock = None

    def abandoned(self) -> list[Draft]:
        """Returns the drafts whose editors are no longer running, the latest first."""
        drafts = []
        for file in self._folder.glob("*.toml"):
            with contextlib.suppress(FileError), _locked(file):
                drafts.append(_read(file))
        return sorted(drafts, key=lambda draft: draft.time, reverse=True)

    def recover(self, draft: Draft, settings: CheckSettings) -> Document:
        """Makes the draft this editor's own. The old draft is deleted only once the new one is written."""
        with _locked(draft.file):
            _, roster, list_file, _ = _read(draft.file)
            document = Document(roster, settings, list_file, is_saved=False)
            self._latest = latest = roster, replace(list_file)
            self._writer.submit(self._write).result()
            if self._written is latest:
                _remove(draft.file)
        return document

    def discard(self, draft: Draft) -> None:
        with _locked(draft.file):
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
                write_atomically(self._file, _draft_text(*latest))
            self._written = latest
        except FileError as error:
            self._on_failure(error)


def _acquire(file: Path) -> "BaseFileLock":
    """Locks a draft. The system releases the lock when the process ends, however it ends."""
    from filelock import FileLock, Timeout  # Most starts find no draft.

    lock = FileLock(file.with_suffix(".lock"), thread_local=False)
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        lock.acquire(blocking=False)
    except Timeout:
        raise file_error("cannot-read", str(file), Message("this unsaved list is open in another editor")) from None
    except OSError as error:
        wording = Message("the file cannot be written: {cause}", cause=cause(error))
        raise file_error("cannot-write", str(file), wording) from None
    return lock


def _release(lock: "BaseFileLock") -> None:
    lock.release()
    if not os.path.exists(Path(lock.lock_file).with_suffix(".toml")):
        _remove(Path(lock.lock_file))


@contextlib.contextmanager
def _locked(file: Path) -> Iterator[None]:
    lock = _acquire(file)
    try:
        yield
    finally:
        _release(lock)


def _remove(file: Path) -> None:
    with contextlib.suppress(OSError):
        file.unlink()


def _draft_text(roster: Roster, list_file: ListFile) -> str:
    header = {
        "path": list_file.path and str(list_file.path),
        "folder": list_file.folder and str(list_file.folder),
        "stem": list_file.stem,
        "on-disk": None if list_file.on_disk is None else list_file.on_disk.decode("latin-1"),
        "original": None if list_file.original is None else list_file.original.decode("latin-1"),
        **{key: _origins(getattr(roster, part)) for part, key in _ORIGIN_KEYS.items()},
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
        parts: dict[str, Any] = {
            part: _with_origins(getattr(roster, part), header[key])
            for part, key in _ORIGIN_KEYS.items()
            if key in header
        }
        roster = replace(roster, **parts, source=None)
        list_file = ListFile(path, on_disk, original, folder, header["stem"])
        return Draft(file, roster, list_file, datetime.fromtimestamp(file.stat().st_mtime))
    except (OSError, ValueError, LookupError, TypeError, AttributeError):
        return Draft(file, roster, ListFile(), datetime.now())  # The list matters more than where it came from.


def _origins(selections: Sequence[Selection]) -> list[Any]:
    """Returns where each selection stood in the original file, which saving needs in order to keep its comments."""
    return [[selection.origin, _origins(selection.options)] for selection in selections]


def _with_origins(selections: Sequence[Selection], origins: list[Any]) -> tuple[Selection, ...]:
    return tuple(
        replace(selection, origin=origin and tuple(origin), options=_with_origins(selection.options, inner))
        for selection, (origin, inner) in zip(selections, origins, strict=True)
    )
