"""From a list's file, of any format, to its report. Every command opens lists through `Referee`."""

import os
from pathlib import Path

from listbuilder.catalog.loading import find_catalog, load_catalog_file
from listbuilder.catalog.model import Catalog
from listbuilder.files import limits
from listbuilder.files.reading import read_bytes
from listbuilder.formats.toml_reader import read_toml
from listbuilder.numbers import Number
from listbuilder.problems import FileError, Problem
from listbuilder.roster import Roster
from listbuilder.validator import Report, check


def read_list(path: str | os.PathLike[str], catalog: Catalog | None = None) -> Roster:
    """The list in a file. `catalog` is needed only for a text list that does not name its game."""
    path = Path(path)
    return parse_list(read_bytes(path, size_limit(path.name)), str(path), catalog)


def size_limit(name: str) -> int:
    return limits.LIST_BYTES


def parse_list(content: bytes, name: str, catalog: Catalog | None = None) -> Roster:
    return read_toml(content, name)


class Referee:
    """Checks lists under the rules that whoever runs the check has set. What is None, each list says for itself."""

    def __init__(
        self, catalog: Catalog | None = None, limit: Number | None = None, language: str | None = None
    ) -> None:
        self.catalog = catalog
        self.limit = limit
        self.language = language
        self._catalogs: dict[tuple[str, Path | None], Catalog] = {}

    def open(self, path: Path) -> Report:
        """Raises `FileError` if the list or its catalog cannot be read."""
        return self.check(read_list(path, self.catalog), path.parent if path.suffix.lower() == ".toml" else None)

    def check(self, roster: Roster, folder: Path | None = None) -> Report:
        """`folder` is that of a TOML file on disk. Only from there may a list name its catalog by path."""
        return check(roster, self.catalog_for(roster, folder), limit=self.limit, language=self.language)

    def catalog_for(self, roster: Roster, folder: Path | None = None) -> Catalog:
        if self.catalog:
            return self.catalog
        if not roster.catalog:
            advice = 'add a line such as catalog = "…" at the top, or give --catalog; "catalog list" shows the games'
            raise FileError(
                Problem("unknown-catalog", "the list does not name its game", help=advice, source=roster.source)
            )
        key = roster.catalog, folder
        if key not in self._catalogs:
            self._catalogs[key] = load_catalog_file(find_catalog(roster.catalog, folder, roster.source))
        return self._catalogs[key]
