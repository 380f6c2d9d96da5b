"""Finds the catalog of a list, and checks the list. Every command checks lists through `CheckSettings`."""

from dataclasses import replace
from pathlib import Path

from listbuilder.catalog.finding import is_path
from listbuilder.catalog.model import Catalog
from listbuilder.files.reading import read_bytes
from listbuilder.intake.kinds import kind_of, size_limit, suffix_of
from listbuilder.intake.opening import parse_list
from listbuilder.intake.parsing import catalog_named_by, parse_text
from listbuilder.messages import Message
from listbuilder.numbers import Number
from listbuilder.problems import Place, Problem
from listbuilder.roster import Roster
from listbuilder.roster.collection import ModelCollection
from listbuilder.validator import Report, check
from listbuilder.validator.collection import is_for, require_fit

_NOT_FRIENDLY = Problem(
    "invalid-limit",
    Message("in an event, a list cannot choose a friendly limit"),
    advice=Message("use a limit that the event offers"),
    places=(Place(("friendly",)),),
)


class CheckSettings:
    """Checks lists under the rules that whoever runs the check has set. What is None, each list says for itself."""

    def __init__(
        self,
        catalog: Catalog | None = None,
        limit: Number | None = None,
        language: str | None = None,
        allows_friendly: bool = True,
    ) -> None:
        self.catalog = catalog
        self.limit = limit
        self.language = language
        self.allows_friendly = allows_friendly
        self.collection: ModelCollection | None = None  # The player owns these models.
        self.is_collection_editable = False  # Then a wrong name in it is no error, and another game goes without it.
        self._catalogs: dict[tuple[str | None, Path | None], Catalog] = {}

    def open(self, path: Path) -> Report:
        """Reads and checks the list in a file. It raises `FileError` if the list or its catalog cannot be read."""
        content = read_bytes(path, size_limit(path.name))
        return self.check(parse_list(content, str(path), self.catalog, self.limit), catalog_folder(path, content))

    def parse(self, text: str, name: str) -> Roster:
        return parse_text(text, name, self.catalog, self.limit)

    def check(self, roster: Roster, folder: Path | None = None) -> Report:
        """Checks a list. Give the `folder` only of a TOML file or a printout on disk, which alone may name a path."""
        catalog = self.catalog_for(roster, folder)
        if not self.allows_friendly:
            offered = catalog.resource.limits
            is_refused = roster.friendly and self.limit is None and offered and roster.limit not in (None, *offered)
            others = tuple(remark for remark in roster.remarks if remark != _NOT_FRIENDLY)
            roster = replace(roster, remarks=(*others, _NOT_FRIENDLY) if is_refused else others)
        if self.collection and not self.is_collection_editable:
            require_fit(self.collection, catalog)
        collection = self.collection if self.collection and is_for(self.collection, catalog) else None
        return check(roster, catalog, limit=self.limit, language=self.language, collection=collection)

    def catalog_for(self, roster: Roster, folder: Path | None = None) -> Catalog:
        """Returns the catalog that was set, or else the one that the list names. Each is loaded only once."""
        if self.catalog:
            return self.catalog
        key = roster.catalog, folder if is_path(roster.catalog or "") else None
        if key not in self._catalogs:
            self._catalogs[key] = catalog_named_by(roster, key[1])
        return self._catalogs[key]


def catalog_folder(path: Path, content: bytes) -> Path | None:
    """Returns the folder that this list's catalog path starts from, or None if such a path is not followed."""
    suffix = suffix_of(path.name)
    return path.parent if suffix in ("toml", "pdf", "html") and suffix == kind_of(content, path.name) else None
