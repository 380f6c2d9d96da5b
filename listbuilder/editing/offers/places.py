"""Sets up a list in which an entry can be priced: one that has chosen its faction and has a force to hold it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from listbuilder import limits
from listbuilder.catalog.model import THE_LIST, Catalog, Change, Entry
from listbuilder.editing import adding, forces
from listbuilder.editing.edits import fielded_at, recheck
from listbuilder.numbers import Number
from listbuilder.problems import Address
from listbuilder.roster import Roster
from listbuilder.validator import Fielded, Report, check

_MOST_TRIALS = 200  # The search for one place gives up after this many lists.


class TrialPlace(NamedTuple):
    """The part of a trial list that is to take an entry: the list itself, a force, or a selection."""

    report: Report
    address: Address = ()

    @property
    def node(self) -> Fielded:
        return fielded_at(self.report, self.address)


class PlaceFinder:
    """Finds places by adding forces and choices to an empty list, and remembers them for entries alike."""

    def __init__(self, start: TrialPlace, faction: Entry | None = None, *, is_fixed: bool = False) -> None:
        """Every place will have `faction` in effect. With `is_fixed`, the start is the only place."""
        self.start = start
        self._faction = faction
        self._is_fixed = is_fixed
        self._places: dict[object, TrialPlace | None] = {}
        self._barred: dict[object, dict[tuple[str, ...], bool]] = {}

    @classmethod
    def of(
        cls, catalog: Catalog, limit: Number | None = None, language: str | None = None, faction: Entry | None = None
    ) -> "PlaceFinder":
        """Starts from an empty list. With no `limit`, that has the largest that the catalog offers."""
        limit = limit or max(catalog.resource.limits, default=None)
        return cls(TrialPlace(check(Roster(), catalog, limit=limit, language=language)), faction)

    def place_for(self, *entries: Entry) -> TrialPlace | None:
        """Returns a list with no units that offers a unit, a force or an option of the list, or None if none does.

        With several entries, one place must offer them all.
        """
        key = tuple((tuple(entry.within), tuple(entry.factions), entry.is_unit) for entry in entries)
        if key not in self._places:
            frames = islice(self._frames(entries), _MOST_TRIALS)
            self._places[key] = next(filter(None, (self.with_factions(place, *entries) for place in frames)), None)
        return self._places[key]

    def barred(self, holder: TrialPlace, options: Sequence[Entry]) -> set[Entry]:
        """Returns the options for which `with_factions` finds no list. Holders that are alike share the answers."""
        roster = holder.report.roster
        needs = frozenset(tuple(node.entry.factions) for node in _selections(holder.report) if node.entry)
        known = self._barred.setdefault((repr((roster.options, roster.forces)), holder.address[:1], needs), {})
        for option in options:
            if tuple(option.factions) not in known:
                known[tuple(option.factions)] = self.with_factions(holder, option) is None
        return {option for option in options if known[tuple(option.factions)]}

    def with_choices_read_by(self, place: TrialPlace, entry: Entry) -> Iterator[TrialPlace]:
        """Yields the place after each choice of the list or a force that the entry's condition or cost asks about."""
        catalog = place.report.catalog
        formulas = filter(None, (entry.when, *entry.cost.values()))
        reads = {read.id for formula in formulas for read in formula.reads}
        read_ids = reads.union(*(catalog.choices[id].options for id in reads if id in catalog.choices))
        offering = (catalog.list_options, *catalog.forces.values())
        choosable = dict.fromkeys(option.id for holder in offering for option in holder.family()[1:])
        for id in choosable:
            if id in read_ids and (found := self.with_factions(place, entry, replace(entry, factions=[id]))):
                yield found

    def with_factions(self, place: TrialPlace, *entries: Entry) -> TrialPlace | None:
        """Returns the place after the choices that put the entries on offer there, and keep all else on offer."""
        if self._is_fixed:
            return place if all(map(place.node.offers, entries)) else None
        wanted = [*(entry.factions for entry in entries), [self._faction.id] if self._faction else []]
        holder = place.node.entry
        pending: list[tuple[Report, frozenset[tuple[Address, str]]]] = [(place.report, frozenset())]
        for report, tried in islice(pending, _MOST_TRIALS):  # The list grows, so the fewest choices are tried first.
            here = TrialPlace(report, place.address)
            if not _holds(here, holder):
                continue
            needs = [(here.node, factions) for factions in wanted]
            needs += [(forces.holder_of(report, one), one.entry.factions) for one in _selections(report) if one.entry]
            unmet = next(((node, ids) for node, ids in needs if not forces.is_in_effect(node, ids)), None)
            if not unmet:
                return here
            for chooser, route in _ways_to_choose(report, *unmet):
                if (step := (chooser.address, route[-1].id)) not in tried and len(pending) < _MOST_TRIALS:
                    pending.append((_chosen(report, chooser, route), tried | {step}))
        return None

    def _frames(self, entries: Sequence[Entry]) -> Iterator[TrialPlace]:
        """Yields an empty place for each chain of forces that may hold the entries, the shortest first."""
        if self._is_fixed:
            yield self.start
            return
        kinds = self.start.report.catalog.forces
        first = entries[0]
        innermost = first.within or ([THE_LIST, *kinds] if first.is_unit else [THE_LIST])
        chains: list[tuple[str, ...]] = [
            (id,) for id in innermost if all(id in entry.within for entry in entries if entry.within)
        ]
        for chain in chains:  # The list grows as chains are lengthened outwards.
            if chain[0] == THE_LIST:
                place = self.start
                for id in chain[1:]:
                    roster, address = adding.add_force(place.report, place.node, kinds[id])
                    place = TrialPlace(recheck(place.report, roster), address)
                yield place
            elif chain[0] in kinds and len(chain) <= limits.NESTING and len(chains) < _MOST_TRIALS + len(kinds):
                chains += [(outer, *chain) for outer in kinds[chain[0]].within or [THE_LIST] if outer not in chain]


def factions_of(catalog: Catalog) -> list[Entry]:
    """Returns the options that divide the game into armies, with their rivals, in the catalog's order.

    They are those that units belong to, and those of a choice that must be made if anything else belongs to them.
    An option that belongs to a faction itself, such as a doctrine, is left out.
    """

    def named_by(*groups: Iterable[Change]) -> set[str]:
        named = {id for group in groups for user in group for id in user.factions}
        for _ in range(limits.NESTING):  # What needs a doctrine also needs that doctrine's faction.
            named |= {id for one in named & catalog.entries.keys() for id in catalog.entries[one].factions}
        return named

    def is_among(option: Entry, ids: set[str]) -> bool:
        return any(one.id in ids for one in option.family())

    by_units = named_by(catalog.units.values())
    by_any = named_by(catalog.entries.values(), catalog.forces.values(), catalog.effects.values())
    found: dict[str, Entry] = {}
    for holder in (catalog.list_options, *catalog.forces.values()):
        ids = {id for id, option in holder.options.items() if is_among(option, by_units)}
        for choice in holder.choices:
            if any(is_among(option, by_any if choice.min else by_units) for option in choice.options.values()):
                ids |= choice.options.keys()
        found |= {id: catalog.entries[id] for id in holder.options if id in ids}
    return [option for option in found.values() if not option.factions]


def _selections(report: Report) -> Iterator[Fielded]:
    """Yields all that the list spells out."""
    for top in (*report.options, *report.forces, *report.units):
        yield from (node for node in (top, *top.walk()) if not node.is_implied)


def _holds(place: TrialPlace, entry: Entry | None) -> bool:
    """Tells whether the entry is still at the address, as a new choice may have replaced it."""
    try:
        return place.node.entry is entry
    except LookupError:
        return False


def _ways_to_choose(report: Report, node: Fielded, factions: Sequence[str]) -> Iterator[tuple[Fielded, list[Entry]]]:
    """Yields each place around the node that can choose one of the factions, with the options that lead to it."""
    for place in reversed(forces.places_around(report, node)):
        if offering := forces.offering_entry(report, place):
            routes: dict[str, list[Entry]] = {offering.id: []}
            for holder in offering.family():
                for id, option in holder.options.items():
                    routes.setdefault(id, [*routes[holder.id], option])
            yield from ((place, routes[id]) for id in factions if routes.get(id))


def _chosen(report: Report, holder: Fielded, route: Sequence[Entry]) -> Report:
    """Returns the report after the holder takes the first option of the route, that one takes the next, and so on."""
    for entry in route:
        taken = (one for one in forces.options_of(report, holder) if one.entry is entry and not one.is_implied)
        if not (node := next(taken, None)):
            roster, address = adding.choose(report, holder, entry)
            report = recheck(report, roster)
            if not _holds(TrialPlace(report, address), entry):
                break
            node = fielded_at(report, address)
        holder = node
    return report
