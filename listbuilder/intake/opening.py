"""From a list's file, of any format, to its report. Every command opens lists through `CheckSettings`.

Each reader but that of TOML is imported when it is first needed, so that a plain check starts quickly.
"""

import os
from dataclasses import replace
from pathlib import Path

from listbuilder import limits
from listbuilder.catalog.finding import is_path
from listbuilder.catalog.loading import find_catalog, load_catalog_file
from listbuilder.catalog.model import Catalog
from listbuilder.files.decoding import decode
from listbuilder.files.reading import read_bytes, require_size
from listbuilder.formats.toml_reader import read_toml
from listbuilder.intake.kinds import ASK_FOR_TEXT, is_toml, kind_of, size_limit, suffix_of
from listbuilder.numbers import Number
from listbuilder.problems import FileError, Place, Problem, file_error
from listbuilder.roster import Roster
from listbuilder.validator import Report, check

_NOT_FRIENDLY = Problem(
    "invalid-limit",
    "in an event, a list cannot choose a friendly limit",
    advice="use a limit that the event offers",
    places=(Place(("friendly",)),),
)


def read_list(path: str | os.PathLike[str], catalog: Catalog | None = None) -> Roster:
    """The list in a file. `catalog` is needed only for a text list that does not name its game."""
    path = Path(path)
    return parse_list(read_bytes(path, size_limit(path.name)), str(path), catalog)


def parse_list(content: bytes, name: str, catalog: Catalog | None = None, limit: Number | None = None) -> Roster:
    rosters = parse_lists(content, name, catalog, limit)
    if len(rosters) != 1:
        message = f"this file holds {len(rosters)} lists, not one"
        raise file_error("several-lists", name, message, '"check" and "event report" read them all')
    return rosters[0]


def parse_lists(content: bytes, name: str, catalog: Catalog | None = None, limit: Number | None = None) -> list[Roster]:
    """Only a PDF or an e-mail can give more than one."""
    kind = kind_of(content, name)
    if kind == "toml":
        return [read_toml(content, name)]
    if kind == "text":
        require_size(len(content), limits.LIST_BYTES, name)
        return [parse_text(decode(content, name), name, catalog, limit)]
    if kind == "pdf":
        from listbuilder.intake.pdf import read_pdf

        return read_pdf(content, name)
    if kind == "docx":
        from listbuilder.intake.asides import with_asides
        from listbuilder.intake.docx import read_document

        document = read_document(content, name)
        return [with_asides(parse_text(document.text, name, catalog, limit), document.asides)]
    if kind == "mail":
        return _parse_mail(content, name, catalog, limit)
    what = "zip" if kind == "zip" else "spreadsheet"
    raise file_error("several-lists", name, f"this is a {what}, not one list", '"check" and "event report" read it')


def parse_text(text: str, name: str, catalog: Catalog | None = None, limit: Number | None = None) -> Roster:
    """A list as somebody typed or pasted it, which may also be TOML. A title may state the imposed `limit`."""
    content = text.encode(errors="replace")
    require_size(len(content), limits.LIST_BYTES, name)
    if not text.strip():
        raise file_error("empty-file", name, "there is no text here", ASK_FOR_TEXT)
    if is_toml(text):
        return read_toml(content, name)
    from listbuilder.formats.text import read_text

    return read_text(text, name, catalog, limit)


def list_in_body(body: str, name: str, catalog: Catalog | None, limit: Number | None) -> Roster | None:
    """The list in the text of an e-mail that also has attachments; None if that text is only a covering note."""
    try:
        roster = parse_text(body, name, catalog, limit)
    except FileError as error:
        if is_toml(body) or error.problems[0].code == "too-large":
            raise
        return None
    return roster if roster.units else None


def _parse_mail(content: bytes, name: str, catalog: Catalog | None, limit: Number | None) -> list[Roster]:
    from listbuilder.intake.mail import read_mail, with_covering_note

    mail = read_mail(content, name)
    attached: list[Roster] = []
    for file in mail.attachments:
        if not file.is_decoration:
            if kind_of(file.content, file.name) == "mail":
                raise file_error("several-lists", name, "this e-mail holds another", '"check" reads them both')
            attached += parse_lists(file.content, file.name, catalog, limit)
    if not attached:
        rosters = [parse_text(mail.body, name, catalog, limit)]
    elif written := list_in_body(mail.body, name, CheckSettings(catalog).catalog_for(attached[0]), limit):
        rosters = [written, *attached]
    else:
        rosters = [with_covering_note(roster, mail.body) for roster in attached]
    return [replace(roster, player=roster.player or mail.sender) for roster in rosters]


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
        self._catalogs: dict[tuple[str, Path | None], Catalog] = {}

    def open(self, path: Path) -> Report:
        """Raises `FileError` if the list or its catalog cannot be read."""
        content = read_bytes(path, size_limit(path.name))
        return self.check(parse_list(content, str(path), self.catalog, self.limit), catalog_folder(path, content))

    def parse(self, text: str, name: str) -> Roster:
        return parse_text(text, name, self.catalog, self.limit)

    def check(self, roster: Roster, folder: Path | None = None) -> Report:
        """`folder` is that of a TOML file on disk. Only from there may a list name its catalog by path."""
        catalog = self.catalog_for(roster, folder)
        if not self.allows_friendly:
            offered = catalog.resource.limits
            is_refused = roster.friendly and self.limit is None and offered and roster.limit not in (None, *offered)
            others = tuple(remark for remark in roster.remarks if remark != _NOT_FRIENDLY)
            roster = replace(roster, remarks=(*others, _NOT_FRIENDLY) if is_refused else others)
        return check(roster, catalog, limit=self.limit, language=self.language)

    def catalog_for(self, roster: Roster, folder: Path | None = None) -> Catalog:
        if self.catalog:
            return self.catalog
        if not roster.catalog:
            advice = 'add a line such as catalog = "…" at the top, or give --catalog; "catalog list" shows the games'
            raise FileError(
                Problem("unknown-catalog", "the list does not name its game", advice=advice, source=roster.source)
            )
        key = roster.catalog, folder if is_path(roster.catalog) else None
        if key not in self._catalogs:
            self._catalogs[key] = load_catalog_file(find_catalog(*key, roster.source))
        return self._catalogs[key]


def catalog_folder(path: Path, content: bytes) -> Path | None:
    """Where the catalog path of the list in this file starts from; None if it is not followed."""
    return path.parent if suffix_of(path.name) == "toml" == kind_of(content, path.name) else None
