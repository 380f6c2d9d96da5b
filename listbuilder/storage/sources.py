"""Opens a `Document` from a file or from a new list, and finds the games that a new list can be for."""

import os
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple, TypeVar

from listbuilder.catalog import Catalog, finding
from listbuilder.catalog.loading import find_catalog, load_catalog_file, read_header, reference_for
from listbuilder.catalog.model import Resource
from listbuilder.files.reading import read_bytes
from listbuilder.intake.check_settings import CheckSettings, catalog_folder
from listbuilder.intake.kinds import size_limit, suffix_of
from listbuilder.intake.opening import parse_list
from listbuilder.messages import Wording
from listbuilder.problems import FileError
from listbuilder.roster import Roster
from listbuilder.storage.document import Document, ListFile

_LARGE_CATALOG = 150_000  # A catalog of fewer bytes loads before a player would notice.

_Read = TypeVar("_Read")


class UncheckedList(NamedTuple):
    """A list that has been read, but whose catalog may not be loaded yet."""

    roster: Roster
    file: ListFile

    def document(self, settings: CheckSettings) -> Document:
        catalog = settings.catalog_for(self.roster, self.file.folder)
        return _document(self.roster, catalog, settings, self.file, is_saved=True)

    def is_slow_to_check(self, settings: CheckSettings) -> bool:
        """Whether its catalog is large enough that the list should be shown before the catalog has loaded."""
        if settings.catalog or not self.roster.catalog:
            return False
        main = find_catalog(self.roster.catalog, self.file.folder, self.roster.source)
        if not finding.is_toml_catalog(main):
            return True
        try:
            files = main.parent.glob("*.toml") if main.name == finding.MAIN_FILE else [main]
            return sum(path.stat().st_size for path in files) > _LARGE_CATALOG
        except OSError:
            return False


def open_document(path: Path, settings: CheckSettings) -> Document:
    return read_unchecked(path, settings).document(settings)


def read_unchecked(path: Path, settings: CheckSettings) -> UncheckedList:
    """Reads a list. Only the player's own TOML file will be saved in place; anything else becomes a new list."""
    path = Path(os.path.abspath(path))
    content = read_bytes(path, size_limit(path.name))
    roster = parse_list(content, str(path), settings.catalog, settings.limit)
    file = ListFile(stem=path.stem, folder=catalog_folder(path, content))
    if file.folder and suffix_of(path.name) == "toml":
        file.original = content
        if not _is_example(path):
            file.path, file.on_disk = path, content
    return UncheckedList(roster, file)


def new_document(roster: Roster, catalog: Catalog, settings: CheckSettings, path: Path | None = None) -> Document:
    """Opens a list that has no file yet. It will be saved at `path`, if one is given."""
    path = path and Path(os.path.abspath(path))
    is_empty = not (roster.units or roster.forces or roster.options or roster.unread)
    return _document(roster, catalog, settings, ListFile(path), is_saved=is_empty)


def _is_example(path: Path) -> bool:
    return path.resolve().is_relative_to(finding.BUNDLED_FOLDER.resolve())


class GameChoice(NamedTuple):
    """An installed game, as a menu shows it."""

    name: Wording
    resource: Resource | None  # It is None for BattleScribe data, which is too large to be read for a menu.
    load: Callable[[], Catalog]


def game_choices() -> tuple[list[GameChoice], list[FileError]]:
    """Returns the games that can be chosen, and the errors of those that cannot."""

    def choice(path: Path) -> GameChoice:
        if not finding.is_toml_catalog(path):
            return GameChoice(read_header(path).data["name"], None, partial(load_catalog_file, path))
        catalog = load_catalog_file(path)
        return GameChoice(catalog.name, catalog.resource, lambda: catalog)

    return _read_installed(choice)


def installed_games() -> tuple[list[Catalog], list[FileError]]:
    """Returns the catalogs that load, and the errors of those that do not."""
    return _read_installed(load_catalog_file)


def _read_installed(read: Callable[[Path], _Read]) -> tuple[list[_Read], list[FileError]]:
    games, errors = [], []
    for path in finding.installed_files():
        try:
            games.append(read(path))
        except FileError as error:
            errors.append(error)
    return games, errors


def _document(roster: Roster, catalog: Catalog, settings: CheckSettings, file: ListFile, is_saved: bool) -> Document:
    # A roster names its data by an id, which finds nothing unless that data is installed.
    is_roster = catalog.has_opaque_rules and roster.catalog == catalog.id and file.original is None
    if not roster.catalog or is_roster:
        file.folder = file.folder or Path.cwd()
        roster = replace(roster, catalog=reference_for(catalog, file.folder))
    return Document(roster, settings, file, is_saved)
