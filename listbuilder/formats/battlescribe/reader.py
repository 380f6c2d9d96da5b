"""Reads a roster as a list. Only its structure is taken from the file: the data decides names, prices and rules."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial

from listbuilder import limits
from listbuilder.catalog.battlescribe import elements
from listbuilder.catalog.battlescribe.elements import DataElement
from listbuilder.catalog.battlescribe.entries import MISSING_MARK, OfferMenu
from listbuilder.catalog.battlescribe.game import ForceKind, Game
from listbuilder.catalog.battlescribe.rules import number_in
from listbuilder.catalog.loading import find_catalog, load_catalog_file
from listbuilder.catalog.model import Catalog
from listbuilder.files.decoding import clean_line, clean_text
from listbuilder.files.toml import too_deep
from listbuilder.formats.battlescribe.attachments import with_attachments
from listbuilder.formats.battlescribe.stored_values import stored_differences
from listbuilder.formats.toml_reader import require_list_size
from listbuilder.messages import Message, Wording
from listbuilder.names import fold
from listbuilder.numbers import Number
from listbuilder.problems import Address, FileError, Place, Problem, Source, Span, file_error
from listbuilder.roster import NEW_RECRUIT, Roster, Selection

_STORED = ("costs", "categories", "rules", "profiles", "publications")  # The data decides what these hold.
_MOST_COLUMNS = 100  # A problem shows no more than this of its line, as a whole roster may stand on one.


def read_roster(content: bytes, name: str, catalog: Catalog | None = None) -> Roster:
    """Reads a .ros, a .rosz or New Recruit's JSON. With no `catalog`, its game must be installed."""
    content = elements.unzipped(content, name, limits.TEXT_BYTES)
    kind, root = elements.parse(content, name, limits.XML_ELEMENTS)
    if kind in ("gameSystem", "catalogue"):
        advice = Message("give it with --catalog, or install it with: listbuilder catalog add PATH")
        raise file_error("unknown-format", name, Message("this is a game's data, not a list"), advice)
    if kind != "roster":
        advice = Message(
            "ask the player for the list as plain text, one unit a line, or as a file saved by listbuilder"
        )
        raise file_error("unknown-format", name, Message("this is another program's data"), advice)
    elements.require_version(root, name, Message("open it in BattleScribe 2.03 or New Recruit, and save it again"))
    reader = _RosterReader(root, name, _game_for(root, name, catalog), elements.is_json(content))
    roster = with_attachments(reader.read(), reader.game, reader.elements)
    ids = {address: element.get("id") for address, element in reader.elements.items()}
    source = Source(name, elements.decoded(content), partial(_spans, ids))
    differences = stored_differences(roster, reader.game, root, reader.elements)
    return replace(roster, remarks=(*roster.remarks, *differences), source=source)


def _game_for(root: DataElement, name: str, catalog: Catalog | None) -> Game:
    id = root.get("gameSystemId")
    title = clean_line(root.get("gameSystemName")) or id
    advice = Message(
        "download the BattleScribe or New Recruit data for {game}; then install it with "
        '"listbuilder catalog add PATH", or give it with --catalog',
        game=title,
    )
    if not catalog:
        try:
            path = find_catalog(id, None)
        except FileError:
            message = Message("this roster needs the data for {game}, which is not installed", game=title)
            raise file_error("unknown-catalog", name, message, advice) from None
        catalog = load_catalog_file(path)
    if not isinstance(catalog, Game) or catalog.id != id:
        message = Message('the list is for "{named}", not for {catalog}', named=title, catalog=catalog.name)
        raise file_error("wrong-catalog", name, message, advice)
    return catalog


class _RosterReader:
    def __init__(self, root: DataElement, name: str, game: Game, is_json: bool) -> None:
        self.game = game
        self.elements: dict[Address, DataElement] = {}  # This gives the element that each selection was read from.
        self._root = root
        self._name = name
        self._is_new_recruit = is_json or "newrecruit" in fold(root.get("generatedBy"))
        self._forces: list[Selection] = []
        self._units: list[Selection] = []
        self._unread: list[str] = []
        self._remarks: list[Problem] = []

    def read(self) -> Roster:
        root, game = self._root, self.game
        self._compare_revision(str(game.name), root.get("gameSystemRevision"), game.version)
        for force in root.children("forces"):
            self._read_force(force, None, 0)
        self._refuse_unknown_parts(root, (*_STORED, "costLimits", "forces", "tags"))
        given = dict(sorted(self._limits(), reverse=True))  # Of two limits in one cost type, the lower holds.
        limit = given.pop(game.resource.id) if given.get(game.resource.id) else None
        return Roster(
            catalog=game.id,
            name=clean_line(root.get("customName") or root.get("name")) or None,
            notes=_notes(root),
            limit=limit,
            other_limits=given,
            builder=NEW_RECRUIT if self._is_new_recruit else None,
            forces=tuple(self._forces),
            units=tuple(self._units),
            unread=tuple(self._unread),
            remarks=tuple(dict.fromkeys(self._remarks)),
        )

    def _limits(self) -> Iterator[tuple[str, Number]]:
        """Yields the limit of each cost type that has one. A negative limit is none."""
        for stated in self._root.children("costLimits"):
            id, value = stated.get("typeId"), number_in(stated.get("value"))
            if value is None or (value >= 0 and id not in self.game.resources):
                line = f"{clean_line(stated.get('name')) or id} ≤ {clean_line(stated.get('value'))}"
                self._leave_unread(
                    line, "invalid-limit", Message('the limit "{line}" is not one that this game has', line=line)
                )
            elif value == 0 and self._is_new_recruit:  # New Recruit writes this where the player set no limit.
                wording = Message(
                    "the roster's limit of {limit} is taken to mean no limit", limit=self.game.resources[id].amount(0)
                )
                advice = Message("give the list the limit that you play to")
                self._remarks.append(Problem("unchecked-restriction", wording, "warning", advice))
            elif value >= 0:
                yield id, value

    def _read_force(self, element: DataElement, within: str | None, depth: int) -> None:
        game, address = self.game, ("forces", len(self._forces))
        self._record(address, element, depth)
        catalogue_id, target_id = element.get("catalogueId"), element.get("entryId").rpartition("::")[2]
        option = next((one for one in game.factions.values() if one.faction.id == catalogue_id), None)
        if not option:
            title = clean_line(element.get("catalogueName")) or catalogue_id
            message = Message('this roster needs the catalogue "{name}", which the data lacks', name=title)
            if catalogue_id in game.data.catalogues:
                message = Message('"{name}" is a library, which no force can have as its faction', name=title)
            raise file_error("missing-catalogue", self._name, message, game.advise_completing())
        self._compare_revision(option.faction.name, element.get("catalogueRevision"), option.faction.file.revision)
        kinds = (one for one in game.forces.values() if isinstance(one, ForceKind) and one.definition.id == target_id)
        kind = next(kinds, None)
        name = self._unused_name(
            clean_line(element.get("customName")) or (kind.name if kind else _stored_name(element))
        )
        self._forces.append(
            Selection(
                id=kind.id if kind else _unknown_id(element),
                name=None if kind and name == kind.name else name,
                notes=_notes(element),
                options=(Selection(id=option.id),),
                within=within,
            )
        )
        self._refuse_unknown_parts(element, (*_STORED, "selections", "forces"))
        for unit in element.children("selections"):
            if selection := self._selection(unit, game.menus.of(option.faction), 1, ("units", len(self._units)), 0):
                self._units.append(replace(selection, within=name))
        for inner in element.children("forces"):
            self._read_force(inner, name, depth + 1)

    def _selection(
        self, element: DataElement, menu: OfferMenu | None, holders: int, address: Address, depth: int, base: str = ""
    ) -> Selection | None:
        """`holders` is the parent's number, and `base` holds the links that were followed to reach the parent."""
        number = number_in(element.get("number") or "1")
        if number == 0 and not element.children("selections"):
            return None
        if not isinstance(number, int) or not 0 < number <= limits.COUNT * holders or number % holders:
            line = f"{clean_line(element.get('number'))} × {_stored_name(element)}"
            message = Message('"{line}" cannot be shared out evenly among {number}', line=line, number=holders)
            if holders == 1 or not isinstance(number, int) or number <= 0:
                message = Message(
                    'the number in "{line}" is not a whole number from 1 to {most:,}', line=line, most=limits.COUNT
                )
            self._leave_unread(line, "unread-line", message)
            return None
        self._record(address, element, depth)
        self._refuse_unknown_parts(element, (*_STORED, "selections", "associations", "incomingAssociations"))
        path = element.get("entryId")
        entry = menu.by_path.get(path.removeprefix(base)) if menu and path.startswith(base) else None
        inner_menu = self.game.menus.of(entry.definition) if entry and element.children("selections") else None
        inner_base = base + "".join(f"{id}::" for id in entry.prefix) if entry else ""
        options: list[Selection] = []
        for child in element.children("selections"):
            at = (*address, "options", len(options))
            options += filter(None, [self._selection(child, inner_menu, number, at, depth + 1, inner_base)])
        return Selection(
            links={one.name: "" for one in entry.definition.associations if one.least} if entry else {},
            id=entry.plain_id if entry else _unknown_id(element),
            count=number // holders,
            name=clean_line(element.get("customName")) or None,
            notes=_notes(element),
            options=tuple(options),
        )

    def _record(self, address: Address, element: DataElement, depth: int) -> None:
        """Keeps the element of a force or a selection. Raises `FileError` past the limits of a list."""
        if depth >= limits.NESTING:
            raise too_deep(self._name)
        self.elements[address] = element
        require_list_size(len(self._units) + len(self._forces), len(self.elements), self._name)

    def _unused_name(self, wanted: str) -> str:
        """Returns a name that no earlier force answers to, as units name the force that they stand in."""
        taken = {fold(force.name or self.game.forces[force.id].name) for force in self._forces}
        names = (f"{wanted} {number}" if number > 1 else wanted for number in range(1, len(taken) + 2))
        return next(name for name in names if fold(name) not in taken)

    def _refuse_unknown_parts(self, element: DataElement, known: tuple[str, ...]) -> None:
        for wrapper in element.wrappers():
            if wrapper not in known:
                line = f"{_stored_name(element)}: <{clean_line(wrapper)}>"
                message = Message("the roster has {feature}, which is not supported", feature=line)
                self._leave_unread(line, "unsupported-feature", message)

    def _leave_unread(self, line: str, code: str, wording: Wording) -> None:
        """Keeps what cannot be read in the list, so that it is still an error after saving."""
        advice = Message("check this list in the program that the data was written for")
        self._remarks.append(Problem(code, wording, advice=advice, places=(Place(("unread", len(self._unread))),)))
        self._unread.append(line)

    def _compare_revision(self, title: str, stored: str, installed: str) -> None:
        if stored and installed and number_in(stored) != number_in(installed):
            wording = Message(
                "the roster was made with revision {stored} of {name}, and is checked with revision {installed}",
                stored=clean_line(stored),
                name=title,
                installed=installed,
            )
            advice = Message("make sure that the data is the one that you play with")
            self._remarks.append(Problem("other-revision", wording, "warning", advice))


def _stored_name(element: DataElement) -> str:
    return clean_line(element.get("name")) or "?"


def _unknown_id(element: DataElement) -> str:
    """Gives an id that finds nothing, as a stored name must not stand in for an entry that the data lacks."""
    return _stored_name(element) + MISSING_MARK


def _notes(element: DataElement) -> str | None:
    return clean_text(element.text("customNotes") or element.get("customNotes")).strip() or None


def _spans(ids: Mapping[Address, str], text: str) -> dict[Address, Span]:
    """Finds each selection by the id of its instance."""
    found: dict[str, Span] = {}
    for number, line in enumerate(text.split("\n"), 1):
        for match in re.finditer(r'\bid"?\s*[=:]\s*"([^"]*)"', line):
            found.setdefault(match[1], Span(number, match.start(), min(match.end(), match.start() + _MOST_COLUMNS)))
    return {address: found[id] for address, id in ids.items() if id in found}
