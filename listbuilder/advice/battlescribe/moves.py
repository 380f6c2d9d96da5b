"""The edits that a search may make to a list of BattleScribe data. Each does what the editor would."""

import math
from dataclasses import replace
from typing import Literal, NamedTuple

from listbuilder import limits
from listbuilder.catalog.model import Choice, Entry
from listbuilder.editing import adding, edits, forces, swapping
from listbuilder.editing.defaults import with_defaults
from listbuilder.roster import Roster, Selection
from listbuilder.validator import Fielded, Report


class SearchMove(NamedTuple):
    kind: Literal["add", "remove", "swap", "correct", "move", "unlink"]
    node: Fielded  # The move changes this, or adds to it.
    entry: Entry | None = None  # The move brings this in.
    number: int = 1  # So many copies are added, removed or swapped.
    place: Fielded | None = None  # The unit moves into this force.

    @property
    def idea(self) -> tuple[object, ...]:
        """Returns a key that is equal for moves which a player would see as the same."""
        return self.kind, self.node.unit.entry, self.node.entry, self.entry

    @property
    def removes_unit(self) -> bool:
        """It is also True of a force, whose units go with it."""
        return self.kind == "remove" and len(self.node.address) == 2

    @property
    def checks(self) -> int:
        """Returns about how many checks it takes to make the move and to judge it."""
        return 1 if self.removes_unit else 3 if self.entry and self.entry.offers else 2


def apply_move(report: Report, move: SearchMove) -> Roster:
    """Returns the list after the move."""
    kind, node, entry, number, place = move
    if kind == "add" and entry:
        return _add(report, node, entry, number)
    if kind == "swap" and entry:
        return _swap(report, node, entry, number)
    if kind == "correct" and entry:
        return edits.change(report.roster, node.address, id=entry.plain_id)
    if kind == "move" and place:
        return forces.move(report, node, place)
    if kind == "unlink":
        return edits.change(report.roster, node.address, links={})
    if forces.is_place(node):
        return forces.remove_force(report, node, with_contents=True)
    if node.entry and node.parent and node.address[0] == "units" and not move.removes_unit:
        return swapping.set_count(report, node.parent, node, node.count - number).roster
    if number < node.count:
        return edits.change(report.roster, node.address, count=node.count - number)
    return edits.remove(report.roster, node.address)


def groups_around(holder: Fielded, entry: Entry) -> list[Choice]:
    """Returns the groups around one of the holder's options, from the inside out."""
    return [choice for choice in (holder.entry.choices if holder.entry else ()) if entry.id in choice.options]


def bounds_of(holder: Fielded, entry: Entry) -> list[Entry | Choice]:
    """Returns all that bounds an entry: itself, and its groups."""
    return [entry, *groups_around(holder, entry)]


def count_of(holder: Fielded, offer: Entry | Choice) -> int:
    ids = offer.options if isinstance(offer, Choice) else (offer.id,)
    return sum(one.count for one in (*holder.options, *holder.units) if one.entry and one.entry.id in ids)


def room_for(holder: Fielded, offer: Entry | Choice) -> float:
    """Returns how many more of an entry or a group the holder may take."""
    most = holder.allowance(offer)[1]
    return math.inf if most is None else float(most - count_of(holder, offer))


def _add(report: Report, holder: Fielded, entry: Entry, number: int) -> Roster:
    if forces.is_place(holder):
        return adding.add(report, holder, entry).roster
    if line := next((one for one in holder.options if one.entry is entry), None):
        return swapping.set_count(report, holder, line, min(line.count + number, limits.COUNT)).roster
    return swapping.add_option(report, holder, entry).roster


def _swap(report: Report, option: Fielded, entry: Entry, number: int) -> Roster:
    """Puts another option of the same holder in place of some copies of this one."""
    assert option.parent
    holder, lines = option.parent, []
    same = next((one for one in holder.options if one.entry is entry), None)
    for one in holder.options:
        if count := one.count + number * ((one is same) - (one is option)):
            lines.append(
                one.selection if count == one.count else replace(one.selection, count=count, claimed_cost=None)
            )
    added = [] if same else [Selection(id=entry.plain_id, count=number)]
    roster = edits.change(report.roster, holder.address, options=(*lines, *added))
    return with_defaults(report, roster, (*holder.address, "options", len(lines))) if added and entry.offers else roster
