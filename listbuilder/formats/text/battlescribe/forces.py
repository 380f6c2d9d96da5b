"""Reads force headings, and finds the force and the faction of a text that has no heading for them."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from listbuilder.catalog.battlescribe.entries import DataEntry, OfferMenu
from listbuilder.catalog.battlescribe.game import FactionEntry, ForceKind
from listbuilder.catalog.model import THE_LIST
from listbuilder.formats.text.battlescribe.items import ItemReader, TypedItem
from listbuilder.formats.text.battlescribe.names import Found, NameIndex, Spellings, shown_names
from listbuilder.formats.text.scanning.lines import Line, UnclearError
from listbuilder.messages import Message, Wording, either
from listbuilder.problems import FileError, file_error
from listbuilder.roster import Roster, Selection
from listbuilder.validator import check

_INDENT = 2  # A single space is as likely a slip.
_PARTS = re.compile(r" [-–|] |, |: ")
_MOST_PARTS = 8
_MOST_LINES_TRIED = 500  # Each faction and each kind of force is tried on this many lines.


@dataclass(eq=False)
class ForceSection:
    """A force's heading, with the units that stand below it."""

    item: TypedItem  # It holds the heading's line, and the force's own name and notes.
    kind: ForceKind | None
    options: list[Selection]  # These are what the heading gives as its faction.
    faction: FactionEntry | None  # It may be that of the force around it.
    outer: "ForceSection | None" = None
    units: list[TypedItem] = field(default_factory=list)

    @property
    def id(self) -> str:
        return self.kind.id if self.kind else self.item.name


class SectionReader:
    """Follows the headings of a text. A force holds the units from its heading down to the next one."""

    def __init__(self, names: NameIndex, file_name: str) -> None:
        self.forces: list[ForceSection] = []
        self._names, self._game, self._file_name = names, names.game, file_name
        self._kinds, self._factions = Spellings[ForceKind](), Spellings[FactionEntry]()
        for kind in self._game.forces.values():
            assert isinstance(kind, ForceKind)
            self._kinds.add(kind, [kind.id, *shown_names(kind.definition)])
        for faction in self._game.factions.values():
            self._factions.add(faction, faction.spellings)

    def menu(self, faction: FactionEntry) -> OfferMenu:
        return self._game.menus.of(faction.faction)

    def is_kind(self, typed: str) -> bool:
        return bool(self._kinds.find(typed))

    def factions_named(self, typed: str) -> list[FactionEntry]:
        return self._factions.find(typed)

    def factions_in(self, text: str) -> list[FactionEntry]:
        """Returns the factions that a line of a header names, alone or set apart by dashes, bars or commas."""
        cuts = list(_PARTS.finditer(text))[:_MOST_PARTS]
        starts, ends = [0, *(cut.end() for cut in cuts)], [*(cut.start() for cut in cuts), len(text)]
        return list(dict.fromkeys(one for at in starts for end in ends for one in self._factions.find(text[at:end])))

    def read_heading(self, line: Line, text: str) -> ForceSection:
        """Reads `Kind (Faction) "Name" [price]`. The force is not opened yet."""
        reader = ItemReader(line, text, self._game)
        item = reader.read_head(self.is_kind)
        reader.read_contents(item, lambda typed: bool(self.factions_named(typed)))
        reader.require_end()
        has_figures = item.count is not None or item.size is not None
        if has_figures or not item.name.strip() or any(one.items for one in item.items):
            wording = Message('this heading was not understood: "{line}"', line=line.text)
            raise UnclearError(wording, Message("write each force as in: ++ Force (Faction) ++"))
        found = [self._game.factions.get(one.name) or _only(self._factions.find(one.name)) for one in item.items]
        options = [
            Selection(id=faction.id if faction else one.name, count=one.count or 1)
            for faction, one in zip(found, item.items, strict=True)
        ]
        faction = found[0] if found else None
        kinds = [kind for kind in self._kinds.find(item.name) if kind.id == item.name] or self._kinds.find(item.name)
        if len(kinds) > 1:
            kinds = self._kinds_that_fit(kinds, faction)
        return ForceSection(item, _only(kinds), options, faction)

    def is_outermost(self, force: ForceSection) -> bool:
        return not force.kind or THE_LIST in force.kind.within

    def open(self, force: ForceSection) -> None:
        """Starts a force. It stands in the one that it is indented under, or else in the last that its kind needs."""
        around = self._open_forces()
        force.outer = next((one for one in around if force.item.line.indent >= one.item.line.indent + _INDENT), None)
        if not force.outer and force.kind and not self.is_outermost(force):
            force.outer = next((one for one in around if one.id in force.kind.within), None)
        if not force.options:
            force.faction = force.outer.faction if force.outer else _only(list(self._game.factions.values()))
        self.forces.append(force)

    def choose_faction(self, named: Sequence[FactionEntry], lines: Sequence[tuple[Line, str]]) -> FactionEntry | None:
        """Returns the faction that the header names, or else the one that has the most of the units on these lines.

        It returns None if no line names a unit, and raises `FileError` if several factions fit.
        """
        if len(candidates := named or list(self._game.factions.values())) == 1:
            return candidates[0]
        known = {faction: len(self._units_on(lines, faction)) for faction in candidates}
        best = [faction for faction in candidates if known[faction] == max(known.values())]
        if named:  # An app names a family before its branch, and the branch's catalogue links to the family's.
            best = [one for one in best if all(other.faction.file in one.faction.files for other in best)] or best
        if len(best) > 1 and known[best[0]]:
            wording = Message(
                "the text does not say its faction, which could be {names}", names=either(one.id for one in best)
            )
            advice = Message('write it above the units, as in "Faction: {name}"', name=best[0].id)
            raise file_error("unread-line", self._file_name, wording, advice)
        return _only(best)

    def open_implied(
        self,
        line: Line,
        faction: FactionEntry,
        usual: str,
        inner: ForceSection | None,
        lines: Sequence[tuple[Line, str]],
    ) -> None:
        """Opens the one force that can hold the units, or the `inner` force. `usual` is the one that a layout means."""
        ids = {one.id for one in faction.faction.forces}
        kinds = [kind for kind in self._game.forces.values() if isinstance(kind, ForceKind)]
        kinds = [kind for kind in kinds if kind.definition.id in ids and THE_LIST in kind.within]
        if inner and inner.kind:
            kinds = [kind for kind in kinds if kind.id in inner.kind.within] or kinds
        kinds = [kind for kind in kinds if kind in self._kinds.find(usual)] or kinds
        kinds = [kind for kind in kinds if not kind.definition.is_hidden] or kinds
        if len(kinds) > 1 and not inner:
            kinds = self._kinds_that_hold(kinds, faction, lines)
        if len(kinds) != 1:
            names: Wording = either(kind.id for kind in kinds or self._game.forces.values())
            wording = Message("the text does not say its force, which could be {names}", names=names)
            heading = f"++ {next(iter(kinds or self._game.forces.values())).id} ({faction.id}) ++"
            advice = Message('write it above the units, as in "{heading}"', heading=heading)
            raise file_error("unread-line", self._file_name, wording, advice)
        self.forces.append(ForceSection(TypedItem(line, kinds[0].id), kinds[0], [Selection(id=faction.id)], faction))

    def _open_forces(self) -> list[ForceSection]:
        """Returns the last force and those around it, the innermost first."""
        around = self.forces[-1:]
        while around and around[-1].outer:
            around.append(around[-1].outer)
        return around

    def _kinds_that_fit(self, kinds: list[ForceKind], faction: FactionEntry | None) -> list[ForceKind]:
        """Of namesakes, keeps those that an open force can hold, or else those that the faction has."""
        inner = [kind for kind in kinds if any(one.id in kind.within for one in self._open_forces())]
        ids = {one.id for one in faction.faction.forces} if faction else set()
        return inner or [kind for kind in kinds if kind.definition.id in ids] or kinds

    def _kinds_that_hold(
        self, kinds: list[ForceKind], faction: FactionEntry, lines: Sequence[tuple[Line, str]]
    ) -> list[ForceKind]:
        """Keeps the kinds that offer the most of the units. How many they allow is never weighed."""
        units, offered = self._units_on(lines, faction), {}
        for kind in kinds:
            force = Selection(id=kind.id, options=(Selection(id=faction.id),))
            fielded = check(Roster(forces=(force,)), self._game).forces
            offered[kind] = sum(any(map(one.offers, entries)) for entries in units for one in fielded)
        return [kind for kind in kinds if offered[kind] == max(offered.values())]

    def _units_on(self, lines: Sequence[tuple[Line, str]], faction: FactionEntry) -> list[list[DataEntry]]:
        """Returns what each line that starts with a unit of the faction can mean."""
        try:
            menu = self.menu(faction)
        except FileError:  # A list that names this faction is told the cause.
            return []
        found = []
        for line, text in lines[:_MOST_LINES_TRIED]:
            with suppress(UnclearError):
                head = ItemReader(line, text, self._game).read_head(lambda name: bool(self._names.entries(menu, name)))
                found.append(self._names.entries(menu, head.name, head.is_id))
        return list(filter(None, found))


def _only(found: Sequence[Found]) -> Found | None:
    return found[0] if len(found) == 1 else None
