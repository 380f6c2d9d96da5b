"""The ways in which a list comes to be open: from a file, from pasted text, or from nothing."""

import os
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from listbuilder.catalog import Catalog, finding
from listbuilder.catalog.loading import find_catalog, load_catalog_file, reference_for
from listbuilder.editing.document import Document, Filing
from listbuilder.files.reading import read_bytes
from listbuilder.formats.kinds import size_limit
from listbuilder.formats.opening import Referee, catalog_folder, parse_list
from listbuilder.problems import FileError
from listbuilder.roster import Roster

_LARGE_CATALOG = 150_000  # Bytes. A smaller one loads before a player would notice.


class Unchecked(NamedTuple):
    """A list that has been read, but whose catalog may not be loaded yet."""

    roster: Roster
    filing: Filing

    def document(self, referee: Referee) -> Document:
        catalog = referee.catalog_for(self.roster, self.filing.folder)
        return _document(self.roster, catalog, referee, self.filing, is_safe=True)

    def is_slow_to_check(self, referee: Referee) -> bool:
        if referee.catalog or not self.roster.catalog:
            return False
        main = find_catalog(self.roster.catalog, self.filing.folder, self.roster.source)
        try:
            files = main.parent.glob("*.toml") if main.name == finding.MAIN_FILE else [main]
            return sum(file.stat().st_size for file in files) > _LARGE_CATALOG
        except OSError:
            return False


def open_document(path: Path, referee: Referee) -> Document:
    return read_unchecked(path, referee).document(referee)


def read_unchecked(path: Path, referee: Referee) -> Unchecked:
    """Only a TOML file of the player's own is saved in place. Anything else becomes a new list."""
    path = Path(os.path.abspath(path))
    content = read_bytes(path, size_limit(path.name))
    roster = parse_list(content, str(path), referee.catalog, referee.limit)
    filing = Filing(stem=path.stem)
    if catalog_folder(path, content):
        filing.original, filing.folder = content, path.parent
        if not is_example(path):
            filing.path, filing.on_disk = path, content
    return Unchecked(roster, filing)


def new_document(roster: Roster, catalog: Catalog, referee: Referee, path: Path | None = None) -> Document:
    """`path` is where it will be saved; nothing is written yet."""
    path = path and Path(os.path.abspath(path))
    return _document(roster, catalog, referee, Filing(path), is_safe=not (roster.units or roster.unread))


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


def _document(roster: Roster, catalog: Catalog, referee: Referee, filing: Filing, is_safe: bool) -> Document:
    if not roster.catalog:
        filing.folder = filing.folder or Path.cwd()
        roster = replace(roster, catalog=reference_for(catalog, filing.folder))
    return Document(roster, referee, filing, is_safe)
