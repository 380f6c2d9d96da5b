"""Gives what is added to a list of BattleScribe data its defaults. A check never implies those, so the list holds them.

Which defaults are due depends on the rest of the list, so they are found in rounds, each with one check.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from listbuilder import limits
from listbuilder.catalog.model import Entry
from listbuilder.editing import edits
from listbuilder.problems import Address
from listbuilder.roster import Roster, Selection, selection_at, with_selections
from listbuilder.validator import Fielded, Report

_ROUNDS = 16
_MOST_TOP_UPS = 2  # An entry is given for its own minimum and for its group's. If it still lacks, more would not help.


def with_defaults(report: Report, roster: Roster, address: Address) -> Roster:
    """Returns the edited list with all defaults of the selection at `address`, at any depth.

    Those of a force are its faction if it has no choice, and the units that it must have.
    """
    if not report.catalog.has_opaque_rules:
        return roster
    first_new_unit, given = len(roster.units), Counter[tuple[Address, Entry]]()
    for _ in range(_ROUNDS):
        report = edits.recheck(report, roster)
        if not report.forces:  # The list cannot be checked.
            break
        tops = [edits.fielded_at(report, address), *report.units[first_new_unit:]]
        holders = [node for top in tops for node in (top, *top.walk()) if len(node.address) // 2 < limits.NESTING]
        due = [
            (holder, entry, count)
            for holder in holders
            for entry, count in holder.missing_defaults()
            if given[holder.address, entry] < _MOST_TOP_UPS
        ]
        if not due or report.selection_count + len(due) > limits.SELECTIONS:
            break
        for holder, entry, count in due:
            given[holder.address, entry] += 1
            roster = _with_more(roster, holder, entry, min(count, limits.COUNT))
    return roster


def settings_of(force: Fielded) -> list[Fielded]:
    """Returns the units that only set the army up, such as its choice of detachment. They have no cost or models."""
    return [unit for unit in force.units if unit.is_priced and not (unit.line_total or unit.models)]


def without_lost_settings(report: Report, roster: Roster, force: Fielded) -> Roster:
    """Removes from a force that has a new faction the settings which that faction does not know in full."""
    if not (settings := settings_of(force)):
        return roster
    after = edits.recheck(report, roster)
    for unit in reversed(settings):
        now = edits.fielded_at(after, unit.address)
        if not all(node.entry for node in (now, *now.walk())):
            roster = edits.remove(roster, unit.address)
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
