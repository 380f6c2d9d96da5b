"""An open list together with its file: whether it has unsaved changes, and saving it without losing anything."""

import contextlib
import os
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

from listbuilder import limits
from listbuilder.catalog import finding
from listbuilder.editing.history import History
from listbuilder.files.decoding import decode
from listbuilder.files.reading import read_bytes, require_size
from listbuilder.files.writing import safe_stem, unused_name, write_atomically
from listbuilder.formats.toml_reader import read_toml
from listbuilder.formats.toml_writer import stamped, write_toml
from listbuilder.intake.check_settings import CheckSettings
from listbuilder.messages import Message, Plural, Wording
from listbuilder.problems import FileError
from listbuilder.roster import Roster
from listbuilder.storage.folders import files_in, lists_folder
from listbuilder.validator import Report, check


@dataclass
class ListFile:
    """Where a list came from, and where it is saved."""

    path: Path | None = None  # This is always a TOML file, or None until a new list is first saved.
    on_disk: bytes | None = None  # The file held this when the editor last read or wrote it.
    original: bytes | None = None  # This is the TOML as it was opened, whose comments and layout a save keeps.
    folder: Path | None = None  # A catalog's path in the list is relative to this.
    stem: str = ""  # This names a list that has no name and no path.

    def title(self, roster: Roster, language: str | None = None) -> str:
        stem = self.path.stem if self.path else self.stem
        return roster.name or stem or Message("New list").local(language or roster.language)


class Document:
    def __init__(self, roster: Roster, settings: CheckSettings, file: ListFile, is_saved: bool) -> None:
        """`is_saved` says that closing the list unedited would lose nothing."""
        self.settings = settings
        self.file = file
        self.history = History(roster, lambda edited: settings.check(edited, file.folder))
        self._own_rules = CheckSettings()  # It keeps the list's own catalog loaded between saves.
        self._saved = roster if is_saved else None

    @property
    def report(self) -> Report:
        return self.history.report

    @property
    def roster(self) -> Roster:
        return self.report.roster

    @property
    def title(self) -> str:
        return self.file.title(self.roster, self.report.language)

    @property
    def is_changed(self) -> bool:
        return self._saved is None or _without_prices(self.roster) != _without_prices(self._saved)

    def new_path(self) -> Path:
        """Returns an unused file name in the folder of the player's lists."""
        folder = lists_folder()
        return folder / unused_name(safe_stem(self.title), ".toml", files_in(folder))

    def would_overwrite(self, path: Path) -> bool:
        """Whether saving there would replace anything but what the editor last read or wrote."""
        if not os.path.isfile(path):
            return False
        with contextlib.suppress(FileError):
            return path != self.file.path or read_bytes(path, limits.LIST_BYTES) != self.file.on_disk
        return True

    def save(self, path: Path, write: Callable[[Path, bytes], object] = write_atomically) -> Wording | None:
        """Saves the list, and returns a note if its comments were affected. After a `FileError` nothing has changed."""
        roster = self._with_own_prices()
        content, note = self._content(replace(roster, catalog=self._catalog_reference(path.parent)))
        require_size(len(content), limits.LIST_BYTES, str(path))
        read_toml(content, str(path))  # What could not be opened again must not replace what can.
        write(path, content)
        self.file.path, self.file.on_disk, self._saved = path, content, roster
        self.history.amend(roster)
        return note

    def _content(self, roster: Roster) -> tuple[bytes, Wording | None]:
        """Returns the bytes to save, and a note if any comments of the original file moved or were dropped."""
        original = self.file.original
        if original is None:
            return write_toml(roster).encode(), None
        from listbuilder.formats.toml_updating import update_toml  # It is slow to import, and only saving needs it.

        text, dropped, has_moved = update_toml(decode(original, self.title), roster)
        note: Wording | None = None
        if has_moved:
            note = Message("The file's layout could not be kept, so its comments now stand at its end.")
        elif dropped:
            note = Plural(
                "{count} comment went with what you removed. Undo and save to get it back.",
                "{count} comments went with what you removed. Undo and save to get them back.",
                count=dropped,
            )
        return (text.replace("\n", "\r\n") if b"\r" in original else text).encode(), note

    def _with_own_prices(self) -> Roster:
        """Returns the list with today's prices recorded in it: those of its own catalog, never an event's."""
        catalog = self.report.catalog
        try:
            if self.settings.catalog and not catalog.has_opaque_rules:  # An event cannot reprice BattleScribe data.
                catalog = self._own_rules.catalog_for(self.roster)
        except FileError:
            return self.roster
        return stamped(check(self.roster, catalog))

    def _catalog_reference(self, folder: Path) -> str | None:
        """Returns how a file in `folder` must name the list's catalog."""
        named, home = self.roster.catalog, self.file.folder
        if not (named and finding.is_path(named) and home) or home == folder or Path(named).is_absolute():
            return named
        return finding.reference_to(folder, finding.path_from(home, named))


def _without_prices(roster: Roster) -> Roster:
    return replace(roster, catalog_version=None, saved_prices={})
