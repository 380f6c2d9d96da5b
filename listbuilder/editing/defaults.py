"""Gives what is added to a list of BattleScribe data its defaults. A check never implies those, so the list holds them.

Which defaults are due depends on the rest of the list, so they are found in rounds, each with one survey of it.
"""

from collections import Counter
from collections.abc import Container, Iterable, Sequence
from dataclasses import replace

from listbuilder import limits
from listbuilder.catalog.model import Entry
from listbuilder.editing import edits
from listbuilder.problems import Address
from listbuilder.roster import Roster, Selection, selection_at, with_selections
from listbuilder.validator import Fielded, Report
from listbuilder.validator.checking import survey

_ROUNDS = 16
_MOST_TOP_UPS = 2  # An entry is given for its own minimum and for its group's. If it still lacks, more would not help.


def with_defaults(report: Report, roster: Roster, address: Address) -> Roster:
    """Returns the edited list with all defaults of the selection at `address`, at any depth.

    Those of a force are its faction, if it has no choice or stands in another, and the units that it must have.
    """
    if not report.catalog.has_opaque_rules:
        return roster
    first_new_unit, given = len(roster.units), Counter[tuple[Address, Entry]]()
    for _ in range(_ROUNDS):
        nodes = _nodes(report, roster)
        new = [one for at, one in nodes.items() if _is_within(at, address) or _unit_index(at) >= first_new_unit]
        # One default may hide another. They go one at a time, as that may put the rest on offer again.
        if lost := [one for one in new if one.address != address and _is_hidden(one)]:
            roster = edits.remove(roster, lost[-1].address)
            continue
        before, roster = roster, _topped_up(roster, new, given, limits.SELECTIONS - len(nodes))
        if roster is before:
            break
    return roster


def with_consequences(
    report: Report, roster: Roster, unit: Fielded, declined: Iterable[Entry], focus: Address
) -> tuple[Roster, Address]:
    """Follows up an edit of a unit's options: what it has hidden goes, and the defaults that it has made due come.

    What was hidden or missing before stays so, as does what the player has just `declined`. The option at `focus`
    stays in any case, and its new address is returned too.
    """
    was_hidden = {one.entry for one in unit.walk() if _is_hidden(one)}
    unwanted = {*declined, *(entry for one in (unit, *unit.walk()) for entry, _ in one.missing_defaults())}
    given = Counter[tuple[Address, Entry]]()
    for _ in range(_ROUNDS):
        nodes, before = _nodes(report, roster), roster
        own = [one for at, one in nodes.items() if _is_within(at, unit.address)]
        lost = [one for one in own if one is not one.unit and _is_hidden(one) and one.entry not in was_hidden]
        for address in sorted((one.address for one in lost if not _is_within(focus, one.address)), reverse=True):
            roster, focus = edits.remove(roster, address), _after_removing(focus, address)
        if roster is before:
            roster = _topped_up(roster, own, given, limits.SELECTIONS - len(nodes), unwanted)
        if roster is before:
            break
    return roster, focus


def settings_of(force: Fielded) -> list[Fielded]:
    """Returns the units that only set the army up, such as its choice of detachment. They have no cost or models."""
    return [unit for unit in force.units if unit.is_priced and not (unit.line_total or unit.models)]


def without_lost_settings(report: Report, roster: Roster, force: Fielded) -> Roster:
    """Removes from a force that has a new faction the settings which that faction does not know in full."""
    settings = settings_of(force)
    nodes = _nodes(report, roster) if settings else {}
    for now in filter(None, (nodes.get(unit.address) for unit in reversed(settings))):
        if not all(node.entry for node in (now, *now.walk())):
            roster = edits.remove(roster, now.address)
    return roster


def _nodes(report: Report, roster: Roster) -> dict[Address, Fielded]:
    """Returns all that an edited list holds, or nothing if it cannot be checked."""
    tops = survey(roster, report.catalog, limit=report.imposed_limit)
    return {node.address: node for top in tops for node in (top, *top.walk())}


def _topped_up(
    roster: Roster,
    holders: Iterable[Fielded],
    given: Counter[tuple[Address, Entry]],
    room: int,
    unwanted: Container[Entry] = (),
) -> Roster:
    """Gives the holders one round of defaults and counts those in `given`, if the list has `room` for them all."""
    due = [
        (holder, entry, count)
        for holder in holders
        if len(holder.address) // 2 < limits.NESTING
        for entry, count in holder.missing_defaults()
        if entry not in unwanted and given[holder.address, entry] < _MOST_TOP_UPS
    ]
    for holder, entry, count in due if len(due) <= room else ():
        given[holder.address, entry] += 1
        roster = _with_more(roster, holder, entry, min(count, limits.COUNT))
    return roster


def _with_more(roster: Roster, holder: Fielded, entry: Entry, count: int) -> Roster:
    """Adds copies of an option or a unit to those that the holder has."""
    taken: Sequence[Fielded] = holder.units if entry.is_unit else holder.options
    if line := next((one for one in taken if one.entry is entry), None):
        total = selection_at(roster, line.address).count + count
        return edits.change(roster, line.address, count=min(total, limits.COUNT))
    new, own = Selection(id=entry.plain_id, count=count), selection_at(roster, holder.address)
    if entry.is_unit:
        return with_selections(roster, ("units", len(roster.units)), replace(new, within=own.name or own.id))
    return edits.change(roster, holder.address, options=(*own.options, new))


def _is_hidden(node: Fielded) -> bool:
    holder = node.force if node is node.unit else node.parent
    return bool(node.entry and holder and not holder.offers(node.entry))


def _is_within(address: Address, outer: Address) -> bool:
    return address[: len(outer)] == outer


def _unit_index(address: Address) -> int:
    return int(address[1]) if address[0] == "units" else -1


def _after_removing(address: Address, removed: Address) -> Address:
    """Returns what an address becomes when an option that it is not within is removed."""
    level = len(removed) - 1
    if _is_within(address, removed[:level]) and int(address[level]) > int(removed[level]):
        return (*address[:level], int(address[level]) - 1, *address[level + 1 :])
    return address
