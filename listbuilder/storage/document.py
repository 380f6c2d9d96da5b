"""A list that is open: its report, its history and its file."""

import contextlib
import os
from collections import deque
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from listbuilder import limits
from listbuilder.catalog import finding
from listbuilder.files.decoding import decode
from listbuilder.files.reading import read_bytes, require_size
from listbuilder.files.writing import safe_stem, unused_name, write_atomically
from listbuilder.formats.toml_reader import read_toml, require_list_size
from listbuilder.formats.toml_writer import stamped, write_toml
from listbuilder.intake.opening import CheckSettings
from listbuilder.problems import FileError
from listbuilder.roster import Roster
from listbuilder.storage.folders import files_in, lists_folder
from listbuilder.validator import Fielded, Report, check

_KEPT_REPORTS = 16  # Undoing that far needs no new check.


@dataclass
class Filing:
    """Where a list came from, and where it is saved."""

    path: Path | None = None  # Always a TOML file. None until a new list is first saved.
    on_disk: bytes | None = None  # What that file held when we last read or wrote it.
    original: bytes | None = None  # The TOML as it was opened, which the selections' `origin`s point into.
    folder: Path | None = None  # What a catalog path in the list is relative to.
    stem: str = ""  # For the file of a list that has no name.

    def title(self, roster: Roster) -> str:
        return roster.name or (self.path.stem if self.path else self.stem) or "New list"


class _State(NamedTuple):
    roster: Roster
    selected: int


class Document:
    def __init__(self, roster: Roster, settings: CheckSettings, filing: Filing, is_safe: bool) -> None:
        """`is_safe` says that closing the list unedited would lose nothing."""
        self.settings = settings
        self.filing = filing
        self._latest: deque[Report] = deque(maxlen=_KEPT_REPORTS)
        self.report = self._check(roster)
        self.catalog = self.report.catalog
        self.selected = 0
        self._safe = roster if is_safe else None
        self._past: list[_State] = []
        self._future: list[_State] = []

    @property
    def roster(self) -> Roster:
        return self.report.roster

    @property
    def unit(self) -> Fielded | None:
        """The selected one."""
        return self.report.units[self.selected] if self.report.units else None

    @property
    def title(self) -> str:
        return self.filing.title(self.roster)

    @property
    def is_changed(self) -> bool:
        return self._safe is None or _unstamped(self.roster) != _unstamped(self._safe)

    @property
    def can_undo(self) -> bool:
        return bool(self._past)

    @property
    def can_redo(self) -> bool:
        return bool(self._future)

    def apply(self, roster: Roster, selected: int | None = None) -> None:
        """One step of the history. Raises `FileError` for a list too large to be read back."""
        if roster == self.roster:
            return
        # Other remarks of a reader point at units, which edits move.
        remarks = tuple(r for r in roster.remarks if r.places and r.places[0].address[0] in ("unread", "skipped"))
        report = self._check(replace(roster, remarks=remarks))
        require_list_size(len(report.units), sum(1 for _ in report.root.walk()), self.title)
        self._past.append(_State(self.roster, self.selected))
        self._future.clear()
        self._show(report, self.selected if selected is None else selected)

    def undo(self) -> None:
        self._travel(self._past, self._future)

    def redo(self) -> None:
        self._travel(self._future, self._past)

    def new_path(self) -> Path:
        """A free name in the player's own folder."""
        folder = lists_folder()
        return folder / unused_name(safe_stem(self.title), ".toml", files_in(folder))

    def would_overwrite(self, path: Path) -> bool:
        """Whether saving there would replace anything but what we last read or wrote."""
        if not os.path.isfile(path):
            return False
        with contextlib.suppress(FileError):
            return path != self.filing.path or read_bytes(path, limits.LIST_BYTES) != self.filing.on_disk
        return True

    def save(self, path: Path) -> str | None:
        """Returns what the player should know about the comments. After a `FileError` nothing has changed."""
        roster = self._stamped()
        content, note = self._content(replace(roster, catalog=self._reference_from(path.parent)))
        require_size(len(content), limits.LIST_BYTES, str(path))
        read_toml(content, str(path))  # What could not be opened again must not replace what can.
        write_atomically(path, content)
        self.filing.path, self.filing.on_disk, self._safe = path, content, roster
        self.report = self._check(roster)
        return note

    def _content(self, roster: Roster) -> tuple[bytes, str | None]:
        original = self.filing.original
        if original is None:
            return write_toml(roster).encode(), None
        from listbuilder.formats.toml_updating import update_toml  # The first screen need not wait for tomlrt.

        text, dropped, has_moved = update_toml(decode(original, self.title), roster)
        note = None
        if has_moved:
            note = "The file's layout could not be kept, so its comments now stand at its end."
        elif dropped:
            note = f"{dropped} comment{'s' * (dropped > 1)} went with what you removed. Undo and save to get all back."
        return (text.replace("\n", "\r\n") if b"\r" in original else text).encode(), note

    def _stamped(self) -> Roster:
        """With the prices under the list's own rules, as those of an event or a flag are no part of it."""
        try:
            catalog = CheckSettings().catalog_for(self.roster) if self.settings.catalog else self.catalog
        except FileError:
            return self.roster
        return stamped(check(self.roster, catalog))

    def _reference_from(self, folder: Path) -> str | None:
        named, home = self.roster.catalog, self.filing.folder
        if not (named and finding.is_path(named) and home) or home == folder or Path(named).is_absolute():
            return named
        return finding.reference_to(folder, finding.path_from(home, named))

    def _check(self, roster: Roster) -> Report:
        report = next((report for report in self._latest if report.roster is roster), None)
        if report is None:
            self._latest.append(report := self.settings.check(roster, self.filing.folder))
        return report

    def _travel(self, source: list[_State], sink: list[_State]) -> None:
        if source:
            sink.append(_State(self.roster, self.selected))
            roster, selected = source.pop()
            self._show(self._check(roster), selected)

    def _show(self, report: Report, selected: int) -> None:
        self.report, self.selected = report, max(0, min(selected, len(report.units) - 1))


def _unstamped(roster: Roster) -> Roster:
    return replace(roster, catalog_version=None, saved_prices={})
