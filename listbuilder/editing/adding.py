"""Adds a unit, a force or an option to a list, with the options that it must have and in a size that is allowed.

A *place* is the list itself (`report.root`) or one of its forces.
"""

import math
from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from listbuilder import limits
from listbuilder.catalog.model import Entry
from listbuilder.catalog.sizes import in_band
from listbuilder.editing import edits, forces, swapping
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


def add(report: Report, holder: Fielded, entry: Entry) -> Added:
    """Adds a unit or a force to a place, or an option to anything."""
    if entry.is_force:
        return add_force(report, holder, entry)
    if entry.is_unit and forces.is_place(holder):
        return add_unit(report, holder, entry)
    return choose(report, holder, entry)


def add_where_offered(report: Report, place: Fielded, entry: Entry, depth: int = 0) -> Added:
    """Adds a unit or a force to the nearest place that offers it. If none does, it first adds the force that would."""
    homes = (one for one in (*forces.places_around(report, place), *report.forces) if one.offers(entry))
    if home := next(homes, None):
        return add(report, home, entry)
    kinds = [
        kind for id in entry.within if (kind := report.catalog.forces.get(id)) and forces.is_in_faction(place, kind)
    ]
    if not (kinds and forces.is_in_faction(place, entry) and depth < limits.NESTING):
        return add(report, place, entry)
    roster, address = add_where_offered(report, place, next(filter(place.offers, kinds), kinds[0]), depth + 1)
    report = edits.recheck(report, roster)
    return add(report, fielded_at(report, address) if report.forces else report.root, entry)


def add_unit(report: Report, place: Fielded, entry: Entry) -> Added:
    """Adds a unit with its required options, in its smallest size unless that has a problem which its default lacks."""
    roster, within = forces.name_for_within(report, place)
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
    roster, within = forces.name_for_within(report, place)
    roster = forces.with_forces_named_exactly(report, roster)
    is_second = any(force.entry is kind for force in report.forces)
    if name or is_second or not forces.names_in_use(roster, report.catalog).isdisjoint(map(fold, kind.spellings)):
        name = forces.unique_force_name(roster, report.catalog, name or local(kind.name, report.language))
    address = ("forces", len(roster.forces))
    force = replace(_new_selection(place, kind), name=name, within=within)
    return Added(with_defaults(report, with_selections(roster, address, force), address), address)


def choose(report: Report, holder: Fielded, entry: Entry) -> Added:
    """Adds an option to the list, a force, a unit or another option. In a choice of one, it replaces the other.

    What the holder took for the sake of a replaced option goes too, as a doctrine goes with its faction.
    """
    offering = forces.offering_entry(report, holder)
    entry = offering.options.get(entry.id, entry) if offering else entry
    if report.catalog.has_opaque_rules and holder.address:
        return _choose_in_battlescribe(report, holder, entry)
    choices = (choice for choice in (offering.choices if offering else ()) if entry.id in choice.options)
    rivals = {id for choice in choices if holder.allowance(choice)[1] == 1 for id in choice.options} - {entry.id}
    kept = _without(
        forces.options_of(report, holder), rivals, {entry.id, *(one.entry.id for one in holder.chosen if one.entry)}
    )
    options = (*kept, _new_selection(holder, entry))
    if holder.address:
        roster = edits.change(report.roster, holder.address, options=options)
    else:
        roster = replace(report.roster, options=options, claimed_total=None, source=None)
    address = (*holder.address, "options", len(kept))
    return Added(roster if entry.size.default else _in_allowed_size(report, roster, address), address)


def _choose_in_battlescribe(report: Report, holder: Fielded, entry: Entry) -> Added:
    """In BattleScribe data, a force's one option is its faction, which brings the units that set the army up."""
    if not forces.is_place(holder):
        roster, address = swapping.add_option(report, holder, entry)
        return Added(roster, address or holder.address)
    roster = edits.change(forces.name_for_within(report, holder)[0], holder.address, options=(Selection(id=entry.id),))
    roster = with_defaults(report, without_lost_settings(report, roster, holder), holder.address)
    return Added(roster, (*holder.address, "options", 0))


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
        required = (pair for pair in _required_options(one, depth) if forces.is_in_faction(holder, pair[0]))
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
