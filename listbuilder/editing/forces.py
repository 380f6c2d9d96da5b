"""Edits to the frame of a list: its forces, what it and they choose, and which force each unit stands in.

A *place* is the list itself (`report.root`) or one of its forces. Each function returns a new roster.
"""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from listbuilder import limits
from listbuilder.catalog.model import Catalog, Entry
from listbuilder.catalog.sizes import in_band
from listbuilder.editing import edits, swapping
from listbuilder.editing.defaults import with_defaults, without_lost_settings
from listbuilder.editing.edits import fielded_at
from listbuilder.messages import local
from listbuilder.names import fold
from listbuilder.problems import Address
from listbuilder.roster import Roster, Selection, selection_at, with_selections
from listbuilder.validator import Fielded, Report


class Added(NamedTuple):
    roster: Roster
    address: Address  # This is where the new selection is in `roster`.


def is_place(node: Fielded) -> bool:
    """Tells whether the node is the list or a force."""
    return not node.address or (node.address[0] == "forces" and len(node.address) == 2)


def places_around(report: Report, node: Fielded) -> list[Fielded]:
    """Returns the places that a node stands in, from the nearest out to the list. A place is its own nearest."""
    places = [node] if node.address and is_place(node) else []
    while outer := (places[-1] if places else node).force:
        places.append(outer)
    return [*places, report.root]


def contents(force: Fielded) -> list[Fielded]:
    """Returns the units and forces that stand in a force, at any depth."""
    return [*force.units, *(node for inner in force.forces for node in (inner, *contents(inner)))]


def is_in_faction(holder: Fielded, entry: Entry) -> bool:
    """Tells whether the entry is open to all, or belongs to something that is chosen where the holder stands."""
    return not entry.factions or any(one.entry and one.entry.id in entry.factions for one in holder.chosen)


def holder_of(report: Report, node: Fielded) -> Fielded:
    """Returns the place that a unit or a force stands in, or the selection that took an option."""
    return (node.force if node.parent is report.root else node.parent) or report.root


def options_of(report: Report, holder: Fielded) -> Sequence[Fielded]:
    """Returns the options that a selection has taken. Those of the list are what it chose, and not its units."""
    return holder.options if holder.address else report.options


def offering_entry(report: Report, holder: Fielded) -> Entry | None:
    """Returns the entry whose `options` and `choices` the holder picks from."""
    return holder.entry if holder.address else report.catalog.list_options


def add(report: Report, holder: Fielded, entry: Entry) -> Added:
    """Adds a unit or a force to a place, or an option to anything."""
    if entry.is_force:
        return add_force(report, holder, entry)
    if entry.is_unit and is_place(holder):
        return add_unit(report, holder, entry)
    return choose(report, holder, entry)


def add_where_offered(report: Report, place: Fielded, entry: Entry, depth: int = 0) -> Added:
    """Adds a unit or a force to the nearest place that offers it. If none does, it first adds the force that would."""
    homes = (one for one in (*places_around(report, place), *report.forces) if one.offers(entry))
    if home := next(homes, None):
        return add(report, home, entry)
    kinds = [kind for id in entry.within if (kind := report.catalog.forces.get(id)) and is_in_faction(place, kind)]
    if not (kinds and is_in_faction(place, entry) and depth < limits.NESTING):
        return add(report, place, entry)
    roster, address = add_where_offered(report, place, next(filter(place.offers, kinds), kinds[0]), depth + 1)
    report = edits.recheck(report, roster)
    return add(report, fielded_at(report, address) if report.forces else report.root, entry)


def add_unit(report: Report, place: Fielded, entry: Entry) -> Added:
    """Adds a unit with its required options, in its smallest size unless that has a problem which its default lacks."""
    roster, within = name_for_within(report, place)
    address, size = ("units", len(roster.units)), entry.size
    usual = with_selections(roster, address, replace(_new_selection(place, entry), within=within))
    is_smallest = size.default and size.min and size.min.is_constant and size.min.constant == size.default.constant
    if is_smallest or report.catalog.has_opaque_rules or is_too_large(entry):
        return Added(with_defaults(report, usual, address), address)
    before = edits.recheck(report, usual)
    unit = fielded_at(before, address)
    smallest = edits.change(usual, address, size=unit.sizes[0][0] if unit.sizes else 1)
    if not size.default or (unit.sizes and not any(in_band(unit.size, band) for band in unit.sizes)):
        return Added(smallest, address)
    if not unit.sizes or unit.sizes[0][0] == unit.size:
        return Added(usual, address)
    is_worse = _own_problems(edits.recheck(report, smallest), address) - _own_problems(before, address)
    return Added(usual if is_worse else smallest, address)


def add_force(report: Report, place: Fielded, kind: Entry, name: str | None = None) -> Added:
    """Adds a force with its required options. Unless it is given a name, only a second of its kind gets one."""
    roster, within = name_for_within(report, place)
    roster = with_forces_named_exactly(report, roster)
    is_alone = not any(force.entry is kind for force in report.forces)
    if name or not (is_alone and _names_in_use(roster, report.catalog).isdisjoint(map(fold, kind.spellings))):
        name = unique_force_name(roster, report.catalog, name or local(kind.name, report.language))
    address = ("forces", len(roster.forces))
    force = replace(_new_selection(place, kind), name=name, within=within)
    return Added(with_defaults(report, with_selections(roster, address, force), address), address)


def choose(report: Report, holder: Fielded, entry: Entry) -> Added:
    """Adds an option to the list, a force, a unit or another option. In a choice of one, it replaces the other.

    What the holder took for the sake of a replaced option goes too, as a doctrine goes with its faction.
    """
    offering = offering_entry(report, holder)
    entry = offering.options.get(entry.id, entry) if offering else entry
    if report.catalog.has_opaque_rules and holder.address:
        return _choose_in_data(report, holder, entry)
    choices = (choice for choice in (offering.choices if offering else ()) if entry.id in choice.options)
    rivals = {id for choice in choices if holder.allowance(choice)[1] == 1 for id in choice.options} - {entry.id}
    kept = _without(
        options_of(report, holder), rivals, {entry.id, *(one.entry.id for one in holder.chosen if one.entry)}
    )
    options = (*kept, _new_selection(holder, entry))
    if holder.address:
        roster = edits.change(report.roster, holder.address, options=options)
    else:
        roster = replace(report.roster, options=options, claimed_total=None, source=None)
    address = (*holder.address, "options", len(kept))
    return Added(roster if entry.size.default else _in_allowed_size(report, roster, address), address)


def _choose_in_data(report: Report, holder: Fielded, entry: Entry) -> Added:
    """In BattleScribe data, a force's one option is its faction, which brings the units that set the army up."""
    if not is_place(holder):
        roster, address = swapping.add_option(report, holder, entry)
        return Added(roster, address or holder.address)
    roster = edits.change(name_for_within(report, holder)[0], holder.address, options=(Selection(id=entry.id),))
    roster = with_defaults(report, without_lost_settings(report, roster, holder), holder.address)
    return Added(roster, (*holder.address, "options", 0))


def move(report: Report, node: Fielded, place: Fielded) -> Roster:
    """Moves a unit or a force into a place. Raises `ValueError` if a force would come to stand within itself."""
    if place is node or place in contents(node):
        raise ValueError("a force cannot stand within itself")
    roster, within = name_for_within(report, place)
    return _with_within(roster, report.catalog, [node], within)


def rename_force(report: Report, force: Fielded, name: str | None) -> Roster:
    """Renames a force, and what stands in it follows. A name that another force answers to gets a number."""
    others = with_selections(report.roster, force.address)
    if name or _shares_kind_name(report, force):
        name = unique_force_name(others, report.catalog, name or local(force.kind, report.language))
    roster = edits.change(with_forces_named_exactly(report, report.roster), force.address, name=name)
    for member in (*force.units, *force.forces):
        roster = edits.change(roster, member.address, within=name or force.selection.id)
    return roster


def set_kind(report: Report, force: Fielded, id: str) -> Roster:
    """Turns a force into another kind. One without a name gets one, because what stands in it may name its old kind."""
    kind = report.catalog.forces[id]
    roster = rename_force(report, force, force.selection.name or local(kind.name, report.language))
    return edits.change(roster, force.address, id=id)


def remove_force(report: Report, force: Fielded, *, with_contents: bool = False) -> Roster:
    """Removes a force. What stood in it moves to the place around it, unless that is to go too."""
    if with_contents:
        roster, gone = report.roster, [force, *contents(force)]
    else:
        roster, within = name_for_within(report, holder_of(report, force))
        roster, gone = _with_within(roster, report.catalog, [*force.units, *force.forces], within), [force]
    for address in sorted((node.address for node in gone), reverse=True):
        roster = with_selections(roster, address)
    return roster


def is_too_large(entry: Entry) -> bool:
    """Tells whether the entry's required options, which may share their own, multiply past what a list may hold."""
    counts: dict[Entry, int] = {}

    def count(one: Entry, depth: int) -> int:
        if one not in counts:
            counts[one] = 1 + sum(count(option, depth + 1) for option, _ in _required_options(one, depth))
        return counts[one]

    return count(entry, 0) > limits.SELECTIONS


def _new_selection(holder: Fielded, entry: Entry) -> Selection:
    """Returns the entry with the options that it must have in the holder's faction, or alone if they are too many."""

    def filled(one: Entry, count: int, depth: int) -> Selection:
        required = (pair for pair in _required_options(one, depth) if is_in_faction(holder, pair[0]))
        return Selection(id=one.plain_id, count=count, options=tuple(filled(*pair, depth + 1) for pair in required))

    return Selection(id=entry.plain_id) if is_too_large(entry) else filled(entry, 1, 0)


def _required_options(entry: Entry, depth: int) -> list[tuple[Entry, int]]:
    """Returns each option that has a fixed minimum, with that minimum."""
    options = entry.required_options if depth < limits.NESTING else ()
    pairs = ((option, option.min.constant) for option in options if option.min)
    return [(option, math.ceil(least)) for option, least in pairs if least and not isinstance(least, str)]


def _in_allowed_size(report: Report, roster: Roster, address: Address) -> Roster:
    """Gives a new selection its smallest size, unless it has one that is allowed where it stands."""
    try:
        node = fielded_at(edits.recheck(report, roster), address)
    except LookupError:  # The list is too much work to check.
        return roster
    has_size = selection_at(roster, address).size is not None or (node.entry and node.entry.size.default)
    if has_size and any(in_band(node.size, band) for band in node.sizes):
        return roster
    return edits.change(roster, address, size=node.sizes[0][0] if node.sizes else 1)


def _without(options: Iterable[Fielded], rivals: set[str], in_effect: set[str]) -> list[Selection]:
    """Returns the options that stay once the `rivals` are gone, with all that was on offer only thanks to those."""
    kept = [option for option in options if not option.is_implied]
    gone = rivals & (in_effect | {option.entry.id for option in kept if option.entry})
    while True:
        kept = [option for option in kept if not (option.entry and option.entry.id in gone)]
        entries = (option.entry for option in kept if option.entry)
        stranded = {
            entry.id for entry in entries if {*entry.factions} & in_effect and {*entry.factions} & in_effect <= gone
        }
        if not stranded:
            return [option.selection for option in kept]
        gone |= stranded


def _own_problems(report: Report, address: Address) -> set[tuple[str, str | None]]:
    """Returns the code and subject of each problem of a unit, without those of the list as a whole."""
    whole = {gauge.id for gauge in report.gauges}
    return {
        (problem.code, problem.subject)
        for problem in report.problems
        if problem.subject not in whole and any(place.address[:2] == address for place in problem.places)
    }


def _with_within(roster: Roster, catalog: Catalog, nodes: Iterable[Fielded], within: str | None) -> Roster:
    """Puts units and forces in another place."""
    for node in nodes:
        roster = edits.change(roster, node.address, id=unambiguous_id(catalog, node), within=within)
    return roster


def unambiguous_id(catalog: Catalog, node: Fielded) -> str:
    """Returns what a unit or a force is called in the list, or its id if that name could mean another elsewhere."""
    typed = node.selection.id
    if catalog.has_opaque_rules:  # There a name means the unit of whatever faction it stands in.
        return typed
    return node.entry.id if node.entry and node.entry.is_unit and catalog.units.find(typed) is not node.entry else typed


def name_for_within(report: Report, place: Fielded) -> tuple[Roster, str | None]:
    """Returns what `within` must say to mean the place. A force that nothing means by itself is given a name first."""
    if not place.address:
        return report.roster, None
    name = place.selection.name or place.selection.id
    if fold(name) not in _names_in_use(with_selections(report.roster, place.address), report.catalog):
        return report.roster, name
    roster = rename_force(report, place, place.selection.name or local(place.kind, report.language))
    return roster, selection_at(roster, place.address).name


def with_forces_named_exactly(report: Report, roster: Roster) -> Roster:
    """Makes each `within` that calls a named force by its kind give its name, so that no new force can take it over."""
    for force in report.forces:
        name = selection_at(roster, force.address).name
        for member in (*force.units, *force.forces) if name else ():
            if fold(selection_at(roster, member.address).within or "") != fold(name or ""):
                roster = edits.change(roster, member.address, within=name)
    return roster


def _shares_kind_name(report: Report, force: Fielded) -> bool:
    """Tells whether another force is called by a name that this one would answer to if it had none of its own."""
    in_use = _names_in_use(with_selections(report.roster, force.address), report.catalog)
    return not in_use.isdisjoint(map(fold, force.entry.spellings if force.entry else [force.selection.id]))


def _names_in_use(roster: Roster, catalog: Catalog) -> set[str]:
    """Returns the folded names that the forces answer to. One without a name answers to those of its kind."""
    names = []
    for force in roster.forces:
        kind = catalog.forces.find(force.id)
        names += [force.name] if force.name else kind.spellings if kind else [force.id]
    return set(map(fold, names))


def unique_force_name(roster: Roster, catalog: Catalog, wanted: str) -> str:
    """Returns the wanted name, with a number after it if a force of the roster answers to it."""
    in_use, name, number = _names_in_use(roster, catalog), wanted, 1
    while fold(name) in in_use:
        number += 1
        name = f"{wanted} {number}"
    return name
