"""A plan is a list with edits made to it.

It has a line for each of the player's units, then for each force, then for the list's own choices if the game has any,
and then for whatever the search added. "Unit" in this package also covers those other lines (see holders.py).
"""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import replace
from typing import Literal, NamedTuple

from listbuilder.advice.holders import (
    Destination,
    Force,
    Holder,
    ListItself,
    NewForce,
    converted,
    force_name,
    offered_for,
)
from listbuilder.advice.shared_names import has_shared_name, with_ids_for_shared_names
from listbuilder.catalog.model import Entry
from listbuilder.numbers import Number
from listbuilder.problems import Address
from listbuilder.roster import Selection
from listbuilder.validator import Report

EditKind = Literal["correct", "swap", "resize", "unlink", "link", "move", "remove", "add"]
"""What an edit does. Between two edits that help equally, a search prefers the kind that comes first here."""


class Edit(NamedTuple):
    """One change to a unit, or to an option at any depth within it."""

    kind: EditKind
    result: Selection | None  # This is the whole unit after the edit, or None if the edit removes it.
    path: tuple[int, ...] = ()  # This leads to the option that is changed or added, by its index at each depth.
    entry: Entry | None = None  # The edit brings in this unit or option.
    for_all_copies: bool = False  # A typing mistake is mended for the whole line. Any other edit changes one copy.
    link_target: int | None = None  # A new link leads to this line, whose unit must then have `value` as its name.
    destination: Destination | None = None  # The unit is moved to this place, or added in it.

    # The other fields serve to describe the edit.
    options: tuple[Entry | str, ...] = ()  # These are the existing options on `path`, innermost first; text if unknown.
    key: tuple[Literal["stat", "link", "force"], str] | None = None  # The edit changes this one, named as it was typed.
    value: int | str | None = None  # This is the new size or spelling, or the name that a link leads to.
    dropped: tuple[Selection, ...] = ()  # These are lost along with what is removed or swapped.

    @property
    def swaps_unit(self) -> bool:
        return self.kind == "swap" and not self.path

    @property
    def signature(self) -> Hashable:
        """Returns a key that is equal for edits which do the same thing, whatever size or name they arrive at."""
        if self.kind == "move" and self.destination:
            return self.kind, self.destination.kind
        if self.swaps_unit:  # One swap is idea enough, of the many that a category may offer.
            return self.kind
        is_new_option = self.kind == "swap" or (self.kind == "add" and self.path)
        return self.kind, self.key, self.options, (self.entry, self.value) if is_new_option else None


REMOVE_UNIT = Edit("remove", None)


class PlanLine(NamedTuple):
    """One line of a list, with the edits made to it."""

    original: Selection  # This is the unit as the player wrote it, or as the search added it.
    units: tuple[Selection, ...]  # There are none once it is removed, and several once its copies differ.
    edits: tuple[Edit, ...] = ()
    # Until it is edited, a line with a name that several entries share is checked as typed, and so follows the faction.
    as_typed: Selection | None = None

    def with_edit(self, part: int, edit: Edit) -> "PlanLine":
        """Applies an edit to `units[part]`, and forgets the earlier edits that this one overrides."""
        edits = self.edits
        if self.original.count == 1 and not edit.path:
            if edit.kind == "resize":
                edits = tuple(earlier for earlier in edits if earlier.path or earlier.kind != "resize")
            elif edit.kind == "remove":
                edits = ()
        return PlanLine(self.original, apply_edit(self.units, part, edit), (*edits, edit))

    @property
    def has_correction(self) -> bool:
        return any(edit.kind == "correct" for edit in self.edits)


Plan = tuple[PlanLine, ...]


class Fix(NamedTuple):
    """A plan that gives a legal list."""

    edit_count: int
    total: Number
    plan: Plan

    @property
    def rank(self) -> tuple[int, Number]:
        """Returns a key that sorts the fewest edits first, and among those the highest total."""
        return self.edit_count, -self.total

    @property
    def rank_by_total(self) -> tuple[Number, int]:
        """Returns a key that sorts the highest total first, and among those the fewest edits."""
        return -self.total, self.edit_count


def unedited_plan(report: Report) -> Plan:
    """Returns the plan that leaves the player's list as it is."""
    catalog, roster, lines = report.catalog, report.roster, []
    for kind, nodes in ((Selection, report.units), (Force, report.forces)):
        for node in nodes:
            unit = typed = converted(node.selection, kind)
            offered = offered_for(catalog, typed)
            if is_shared := has_shared_name(typed, offered):
                unit = converted(with_ids_for_shared_names(node, offered), kind)
            lines.append(PlanLine(unit, (unit,), as_typed=typed if is_shared else None))
    if catalog.list_options.offers or roster.options:
        typed = ListItself(id=catalog.list_options.id, options=roster.options)
        stated = (node for node in report.options if not node.is_implied)
        unit = replace(typed, options=tuple(with_ids_for_shared_names(n, catalog.list_options.options) for n in stated))
        is_shared = has_shared_name(typed, offered_for(catalog, typed))
        lines.append(PlanLine(unit, (unit,), as_typed=typed if is_shared else None))
    return tuple(lines)


def new_line(unit: Selection, entry: Entry, destination: Destination | None) -> PlanLine:
    """Returns the line that adds a unit or a force."""
    if destination and destination.within:
        unit = replace(unit, within=destination.within)
    return PlanLine(unit, (unit,), (Edit("add", unit, entry=entry, value=unit.size, destination=destination),))


def apply_edit(siblings: Sequence[Selection], index: int, edit: Edit) -> tuple[Selection, ...]:
    """Puts the edit's result in place of `siblings[index]`. An edit to one of several copies splits it off."""
    old = siblings[index]
    changed = old.count if edit.for_all_copies else 1
    kept = [replace(old, count=old.count - changed, claimed_cost=None)] if old.count > changed else []
    others = (*siblings[:index], *kept, *siblings[index + 1 :])
    if edit.result is None:
        return others
    new = replace(edit.result, count=changed, claimed_cost=None, origin=None if kept else old.origin)
    return merge_or_insert(others, new, index + 1) if kept else (*others[:index], new, *others[index:])


def merge_or_insert(siblings: Sequence[Selection], new: Selection, index: int) -> tuple[Selection, ...]:
    """Adds the count of `new` to an identical sibling. If there is none, inserts `new` at `index`."""
    for position, sibling in enumerate(siblings):
        if sibling.id == new.id and selection_key(sibling) == selection_key(new):
            both = replace(sibling, count=sibling.count + new.count, claimed_cost=None)
            return (*siblings[:position], both, *siblings[position + 1 :])
    return (*siblings[:index], new, *siblings[index:])


def selection_key(selection: Selection) -> Hashable:
    """Returns a key that is equal for selections which differ only in count, or in how their options are ordered."""
    options = army_key(selection.options) if selection.options else None
    given = (*selection.stats.items(), None, *selection.links.items()) if selection.stats or selection.links else None
    described = selection.name, selection.notes
    return type(selection).__name__, selection.id, selection.size, options, given, selection.within, described


def army_key(selections: Iterable[Selection]) -> Hashable:
    """Returns a key that is equal for the same selections in any order, and however their copies are grouped."""
    counts: dict[Hashable, int] = {}
    for selection in selections:
        key = selection_key(selection)
        counts[key] = counts.get(key, 0) + selection.count
    return frozenset(counts.items())


def plan_key(plan: Plan, in_order: bool = False) -> Hashable:
    """Returns a key that is equal for plans which give the same list, in any order unless `in_order`."""
    units = units_of(plan)
    contents = tuple((selection_key(unit), unit.count) for unit in units) if in_order else army_key(units)
    return contents, tuple(index for index, line in enumerate(plan) if line.as_typed)


def path_of(address: Address) -> tuple[int, ...]:
    """Keeps only the indexes of an address: that of the unit, and then those of its options."""
    return tuple(key for key in address if isinstance(key, int))


def with_line(plan: Plan, index: int, line: PlanLine) -> Plan:
    """Replaces the line at `index`. An index past the end appends the line."""
    return with_new_forces((*plan[:index], line, *plan[index + 1 :]))


def with_new_forces(plan: Plan) -> Plan:
    """Starts the forces that edits put something into, and drops those that are unused again. Neither is an edit."""
    destinations = (edit.destination for line in plan for edit in line.edits if edit.destination)
    offered = {force_name(force): force for destination in destinations for force in destination.new_forces}
    started = {force_name(u): i for i, line in enumerate(plan) for u in line.units if isinstance(u, NewForce)}
    if not (offered or started):
        return plan
    used = {unit.within for line in plan for unit in line.units}
    missing = [PlanLine(force, (force,)) for name, force in offered.items() if name in used and name not in started]
    unused = {index for name, index in started.items() if name not in used and not plan[index].edits}
    if not (missing or unused):
        return plan
    kept = (line._replace(units=()) if index in unused else line for index, line in enumerate(plan))
    return with_new_forces((*kept, *missing))


def unit_positions(plan: Plan) -> list[tuple[int, int]]:
    """Returns, for each of the edited list's `Report.units`, the index of its line and its index within that line."""
    lines = ((index, line) for index, line in enumerate(plan) if not isinstance(line.original, Holder))
    return [(index, part) for index, line in lines for part in range(len(line.units))]


def link_target_names(plan: Plan) -> dict[int, str]:
    """Returns the names that the plan's new links lead to, by the index of the line that must bear each."""
    return {edit.link_target: str(edit.value) for line in plan for edit in line.edits if edit.link_target is not None}


def units_of(plan: Plan) -> tuple[Selection, ...]:
    """Returns the units of the edited list, and its forces and its own choices."""
    names = link_target_names(plan)
    return tuple(
        replace(unit, name=names[index]) if index in names else unit
        for index, line in enumerate(plan)
        for unit in ((line.as_typed,) if line.as_typed else line.units)
    )


def edit_count(plan: Plan) -> int:
    return sum(len(line.edits) for line in plan)


def approach_of(plan: Plan) -> frozenset[Hashable]:
    """Returns what the plan does to which kinds of unit. A player would see plans of one approach as the same idea."""
    return frozenset((edit.signature, line.original.id) for line in plan for edit in line.edits)
