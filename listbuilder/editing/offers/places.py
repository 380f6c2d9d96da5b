"""Sets up a list in which an entry can be priced: one that has chosen its faction and has a force to hold it."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from listbuilder import limits
from listbuilder.catalog.model import THE_LIST, Catalog, Entry
from listbuilder.editing import forces
from listbuilder.editing.edits import recheck
from listbuilder.problems import Address
from listbuilder.validator import Fielded, Report

_MOST_TRIALS = 200  # The search for one place gives up after this many lists.


class Place(NamedTuple):
    """The list itself, a force, or a selection that is to take an option."""

    report: Report
    address: Address = ()

    @property
    def node(self) -> Fielded:
        return forces.node_at(self.report, self.address)


class PlaceFinder:
    """Finds places by adding forces and choices to an empty list, and remembers them for entries alike."""

    def __init__(self, start: Place, faction: Entry | None = None, *, is_fixed: bool = False) -> None:
        """Every place will have `faction` in effect. With `is_fixed`, the start is the only place."""
        self.start = start
        self._faction = faction
        self._is_fixed = is_fixed
        self._places: dict[object, Place | None] = {}
        self._allowed: dict[object, bool] = {}

    def place_for(self, entry: Entry) -> Place | None:
        """Returns a list with no units that offers a unit, a force or an option of the list, or None if none does."""
        key = tuple(entry.within), tuple(entry.factions), entry.is_unit
        if key not in self._places:
            found = (self.with_factions(place, entry) for place in islice(self._frames(entry), _MOST_TRIALS))
            self._places[key] = next(filter(None, found), None)
        return self._places[key]

    def allows(self, holder: Place, option: Entry) -> bool:
        """Tells whether `with_factions` finds a list. Holders of the same factions and forces share the answer."""
        report = holder.report
        needs = frozenset(tuple(node.entry.factions) for node in _selections(report) if node.entry)
        frame = report.roster.options, report.roster.forces
        key = repr(frame), holder.address[:1], needs, tuple(option.factions)
        if key not in self._allowed:
            self._allowed[key] = self.with_factions(holder, option) is not None
        return self._allowed[key]

    def with_factions(self, place: Place, entry: Entry) -> Place | None:
        """Returns the place after the choices that put the entry on offer there, and keep all else on offer."""
        if self._is_fixed:
            return place if place.node.offers(entry) else None
        wanted = [entry.factions, [self._faction.id] if self._faction else []]
        holder = place.node.entry
        pending: list[tuple[Report, frozenset[tuple[Address, str]]]] = [(place.report, frozenset())]
        for report, tried in islice(pending, _MOST_TRIALS):  # The list grows, so the fewest choices are tried first.
            here = Place(report, place.address)
            if not _holds(here, holder):
                continue
            needs = [(here.node, factions) for factions in wanted]
            needs += [(forces.holder_of(report, one), one.entry.factions) for one in _selections(report) if one.entry]
            unmet = next(((node, ids) for node, ids in needs if not _is_in_effect(node, ids)), None)
            if not unmet:
                return here
            for chooser, route in _ways_to_choose(report, *unmet):
                if (step := (chooser.address, route[-1].id)) not in tried and len(pending) < _MOST_TRIALS:
                    pending.append((_chosen(report, chooser, route), tried | {step}))
        return None

    def _frames(self, entry: Entry) -> Iterator[Place]:
        """Yields an empty place for each chain of forces that may hold the entry, the shortest first."""
        if self._is_fixed:
            yield self.start
            return
        kinds = self.start.report.catalog.forces
        anywhere = [THE_LIST, *kinds] if entry.is_unit else [THE_LIST]
        chains: list[tuple[str, ...]] = [(id,) for id in entry.within or anywhere]
        for chain in chains:  # The list grows as chains are lengthened outwards.
            if chain[0] == THE_LIST:
                place = self.start
                for id in chain[1:]:
                    roster, address = forces.add_force(place.report, place.node, kinds[id])
                    place = Place(recheck(place.report, roster), address)
                yield place
            elif len(chain) <= limits.NESTING and len(chains) < _MOST_TRIALS + len(kinds):
                chains += [(outer, *chain) for outer in kinds[chain[0]].within or [THE_LIST] if outer not in chain]


def factions_of(catalog: Catalog) -> list[Entry]:
    """Returns the options that divide the units among them, with their rivals, in the catalog's order.

    An option that belongs to a faction itself, such as a doctrine, is left out.
    """
    holders = (catalog.list_options, *catalog.forces.values())
    named = {id for unit in catalog.units.values() for id in unit.factions}
    for _ in range(limits.NESTING):  # A unit that needs a doctrine also needs that doctrine's faction.
        named |= {id for one in named for id in catalog.entries[one].factions}
    found = {}
    for holder in holders:
        used = {id for id, option in holder.options.items() if any(one.id in named for one in option.family())}
        rivals = {id for choice in holder.choices if not used.isdisjoint(choice.options) for id in choice.options}
        found |= {id: catalog.entries[id] for id in holder.options if id in used or id in rivals}
    return [option for option in found.values() if not option.factions]


def _selections(report: Report) -> Iterator[Fielded]:
    """Yields all that the list spells out."""
    for top in (*report.options, *report.forces, *report.units):
        yield from (node for node in (top, *top.walk()) if not node.is_implied)


def _holds(place: Place, entry: Entry | None) -> bool:
    """Tells whether the entry is still at the address, as a new choice may have replaced it."""
    try:
        return place.node.entry is entry
    except LookupError:
        return False


def _is_in_effect(node: Fielded, factions: Sequence[str]) -> bool:
    """Tells whether one of the factions is chosen where the node stands. With no factions, any will do."""
    return not factions or any(option.entry and option.entry.id in factions for option in node.chosen)


def _ways_to_choose(report: Report, node: Fielded, factions: Sequence[str]) -> Iterator[tuple[Fielded, list[Entry]]]:
    """Yields each place around the node that can choose one of the factions, with the options that lead to it."""
    places = [node] if node.address and forces.is_place(node) else []
    while outer := (places[0] if places else node).force:
        places.insert(0, outer)
    for place in (report.root, *places):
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
            roster, address = forces.choose(report, holder, entry)
            report = recheck(report, roster)
            if not _holds(Place(report, address), entry):
                break
            node = forces.node_at(report, address)
        holder = node
    return report
