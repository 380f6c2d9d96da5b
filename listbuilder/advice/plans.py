"""A list in the making: what has become of each of the player's lines, and then the new ones."""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import replace
from typing import Literal, NamedTuple

from listbuilder.catalog.model import Entry
from listbuilder.problems import Address
from listbuilder.roster import Selection

Kind = Literal["spell", "swap", "size", "unlink", "link", "remove", "add"]  # The gentlest first.


class Step(NamedTuple):
    """One edit to a unit or an option."""

    kind: Kind
    result: Selection | None
    before: str  # The words of its description on either side of the unit's title.
    after: str = ""
    path: tuple[int, ...] = ()  # The option that it changes, by its index at each depth.
    entry: Entry | None = None  # What it brings in.
    is_for_all: bool = False  # A slip of the pen is mended once for its line; any other edit changes one copy.
    target: tuple[int, str] | None = None  # The line that a new link leads to, and the name that it needs.


REMOVAL = Step("remove", None, "remove ")


class Line(NamedTuple):
    first: Selection  # As the player wrote it, or as it was added.
    units: tuple[Selection, ...]  # Several, once its copies differ.
    steps: tuple[Step, ...] = ()

    def after(self, part: int, step: Step) -> "Line":
        steps = self.steps
        if self.first.count == 1 and not step.path:  # Drop the edits that this one makes pointless.
            if step.kind == "size":
                steps = tuple(earlier for earlier in steps if earlier.path or earlier.kind != "size")
            elif step.kind == "remove":
                steps = ()
        return Line(self.first, applied(self.units, part, step), (*steps, step))


Plan = tuple[Line, ...]


def applied(siblings: Sequence[Selection], index: int, step: Step) -> tuple[Selection, ...]:
    old = siblings[index]
    changed = old.count if step.is_for_all else 1
    kept = [replace(old, count=old.count - changed, claimed_cost=None)] if old.count > changed else []
    others = (*siblings[:index], *kept, *siblings[index + 1 :])
    if step.result is None:
        return others
    new = replace(step.result, count=changed, claimed_cost=None, origin=None if kept else old.origin)
    return joined(others, new, index + 1) if kept else (*others[:index], new, *others[index:])


def joined(siblings: Sequence[Selection], new: Selection, index: int) -> tuple[Selection, ...]:
    """With `new` counted into its twin, or else put at `index`."""
    for position, twin in enumerate(siblings):
        if twin.id == new.id and key_of(twin) == key_of(new):
            both = replace(twin, count=twin.count + new.count, claimed_cost=None)
            return (*siblings[:position], both, *siblings[position + 1 :])
    return (*siblings[:index], new, *siblings[index:])


def key_of(selection: Selection) -> Hashable:
    """Equal for selections that differ only in count, and in the order and grouping of their options."""
    options = tally(selection.options) if selection.options else None
    given = (*selection.stats.items(), None, *selection.links.items()) if selection.stats or selection.links else None
    return selection.id, selection.size, options, given, selection.name, selection.notes


def tally(selections: Iterable[Selection]) -> Hashable:
    counts: dict[Hashable, int] = {}
    for selection in selections:
        key = key_of(selection)
        counts[key] = counts.get(key, 0) + selection.count
    return frozenset(counts.items())


def path_of(address: Address) -> tuple[int, ...]:
    """The index of the unit, and then those of its options."""
    return tuple(key for key in address if isinstance(key, int))


def with_line(plan: Plan, index: int, line: Line) -> Plan:
    """An index past the end appends."""
    return (*plan[:index], line, *plan[index + 1 :])


def link_names(plan: Plan) -> dict[int, str]:
    """The names that new links need their targets to have, by line."""
    return dict(step.target for line in plan for step in line.steps if step.target)


def units_of(plan: Plan) -> tuple[Selection, ...]:
    names = link_names(plan)
    return tuple(
        replace(unit, name=names[index]) if index in names else unit
        for index, line in enumerate(plan)
        for unit in line.units
    )


def edit_count(plan: Plan) -> int:
    return sum(len(line.steps) for line in plan)


def kinds_of_edit(plan: Plan) -> frozenset[tuple[str, ...]]:
    """Plans that do the same things to the same kinds of unit are one idea."""
    return frozenset(
        (step.before, step.after if step.kind == "swap" else "", line.first.id) for line in plan for step in line.steps
    )
