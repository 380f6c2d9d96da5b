"""The ways in which a list comes to be open: from a file, from pasted text, or from nothing."""

import os
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from listbuilder.catalog import Catalog, finding
from listbuilder.catalog.loading import find_catalog, load_catalog_file, reference_for
from listbuilder.files.reading import read_bytes
from listbuilder.intake.kinds import size_limit
from listbuilder.intake.opening import CheckSettings, catalog_folder, parse_list
from listbuilder.problems import FileError
from listbuilder.roster import Roster
from listbuilder.storage.document import Document, Filing

_LARGE_CATALOG = 150_000  # Bytes. A smaller one loads before a player would notice.


class Unchecked(NamedTuple):
    """A list that has been read, but whose catalog may not be loaded yet."""

    roster: Roster
    filing: Filing

    def document(self, settings: CheckSettings) -> Document:
        catalog = settings.catalog_for(self.roster, self.filing.folder)
        return _document(self.roster, catalog, settings, self.filing, is_safe=True)

    def is_slow_to_check(self, settings: CheckSettings) -> bool:
        if settings.catalog or not self.roster.catalog:
            return False
        main = find_catalog(self.roster.catalog, self.filing.folder, self.roster.source)
        try:
            files = main.parent.glob("*.toml") if main.name == finding.MAIN_FILE else [main]
            return sum(file.stat().st_size for file in files) > _LARGE_CATALOG
        except OSError:
            return False


def open_document(path: Path, settings: CheckSettings) -> Document:
    return read_unchecked(path, settings).document(settings)


def read_unchecked(path: Path, settings: CheckSettings) -> Unchecked:
    """Only a TOML file of the player's own is saved in place. Anything else becomes a new list."""
    path = Path(os.path.abspath(path))
    content = read_bytes(path, size_limit(path.name))
    roster = parse_list(content, str(path), settings.catalog, settings.limit)
    filing = Filing(stem=path.stem)
    if catalog_folder(path, content):
        filing.original, filing.folder = content, path.parent
        if not is_example(path):
            filing.path, filing.on_disk = path, content
    return Unchecked(roster, filing)


def new_document(roster: Roster, catalog: Catalog, settings: CheckSettings, path: Path | None = None) -> Document:
    """`path` is where it will be saved; nothing is written yet."""
    path = path and Path(os.path.abspath(path))
    return _document(roster, catalog, settings, Filing(path), is_safe=not (roster.units or roster.unread))


def is_example(path: Path) -> bool:
    return path.resolve().is_relative_to(finding.BUNDLED_FOLDER.resolve())


def installed_games() -> tuple[list[Catalog], list[FileError]]:
    """The catalogs that load, and the errors of those that do not."""
    games, errors = [], []
    for path in finding.installed_files():
        try:
            games.append(load_catalog_file(path))
        except FileError as error:
            errors.append(error)
    return games, errors


def _document(roster: Roster, catalog: Catalog, settings: CheckSettings, filing: Filing, is_safe: bool) -> Document:
    if not roster.catalog:
        filing.folder = filing.folder or Path.cwd()
        roster = replace(roster, catalog=reference_for(catalog, filing.folder))
    return Document(roster, settings, filing, is_safe)
