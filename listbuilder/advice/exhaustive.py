"""Tries every combination of edits that the caps allow. This is what proves a suggestion the best."""

import math
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from itertools import product
from operator import add, le
from typing import NamedTuple

from listbuilder.advice.budget import OutOfWork
from listbuilder.advice.evaluator import Cap, CapSums, PlanEvaluator
from listbuilder.advice.intervals import Bound
from listbuilder.advice.plans import Edit, Plan, PlanLine, army_key, with_new_forces
from listbuilder.numbers import Number
from listbuilder.roster import Selection

MOST_LINES = 200  # Each line is a level of recursion, so a longer list is not searched exhaustively.


class LineVariants:
    """Lists all that edits can make of some lines, breadth first, and only as deep as it is asked to.

    `edits_for` gives the edits to one unit. A variant that `may_keep` refuses is dropped, and not edited further.
    """

    def __init__(
        self,
        lines: Iterable[PlanLine],
        edits_for: Callable[[Selection], Iterable[Edit]],
        may_keep: Callable[[PlanLine], bool] = lambda _: True,
    ) -> None:
        self._edits_for = edits_for
        self._may_keep = may_keep
        self._levels = [list(filter(may_keep, lines))]
        self._seen = {army_key(line.units) for line in self._levels[0]}

    def after(self, edit_count: int) -> list[PlanLine]:
        """Returns the variants that take exactly so many edits to reach."""
        while len(self._levels) <= edit_count:
            level = []
            for line in self._levels[-1]:
                for part, unit in enumerate(line.units):
                    for edit in self._edits_for(unit):
                        variant = line.with_edit(part, edit)
                        if (key := army_key(variant.units)) not in self._seen and self._may_keep(variant):
                            self._seen.add(key)
                            level.append(variant)
            self._levels.append(level)
        return self._levels[edit_count]

    def __iter__(self) -> Iterator[PlanLine]:
        edit_count = 0
        while level := self.after(edit_count):
            yield from level
            edit_count += 1


class VariantGroup(NamedTuple):
    """Variants that take as many edits and add the same to each cap, so that the search can treat them as one."""

    edit_count: int
    amounts: CapSums  # There is one for each cap of the search.
    lines: list[PlanLine]


def group_variants(
    evaluator: PlanEvaluator, lines: Iterable[PlanLine], amounts_of: Callable[[PlanLine], CapSums], counts_edits: bool
) -> list[VariantGroup]:
    """Groups the variants that a legal list might hold, and returns the dearest group first."""
    by_key: dict[tuple[int, CapSums], list[PlanLine]] = {}
    for line in lines:
        if evaluator.has_shared_names or not any(evaluator.check_alone(unit).is_never_legal for unit in line.units):
            by_key.setdefault((len(line.edits) if counts_edits else 0, amounts_of(line)), []).append(line)
    groups = (VariantGroup(*key, lines) for key, lines in by_key.items())
    return sorted(groups, key=lambda group: group.amounts, reverse=True)


class CombinationSearch:
    """A depth-first search that takes one variant of each of the player's lines, and then any number of new units.

    `line_groups` holds the variants of each line. `new_groups` returns the new units that a number of edits can build.
    Each plan that keeps to the caps, and whose total `is_wanted`, is passed to `consider` with that total. `is_wanted`
    may grow stricter as plans are found but never laxer, because dead ends are remembered. `is_done` ends the search.
    """

    def __init__(
        self,
        evaluator: PlanEvaluator,
        caps: Sequence[Cap],
        line_groups: Sequence[Sequence[VariantGroup]],
        new_groups: Callable[[int], Sequence[VariantGroup]],
        is_wanted: Callable[[Number], bool],
        consider: Callable[[Plan, Number], None],
        is_done: Callable[[], bool] = lambda: False,
    ) -> None:
        self._spend = evaluator.budget.spend
        self._line_groups = line_groups
        self._new_groups = new_groups
        self._is_wanted = is_wanted
        self._consider = consider
        self._is_done = is_done
        self._least = [cap.least for cap in caps]
        self._most = [cap.most for cap in caps]
        # A partial list that is over a cap can be abandoned only if no further unit could bring it back under.
        self._abandon_above = [cap.most if evaluator.only_rises(cap) else math.inf for cap in caps]
        self._dead_ends: set[Hashable] = set()
        self._chosen: list[VariantGroup] = []
        self._least_to_come: list[list[tuple[Bound, ...] | None]] = []

    def run(self, edit_count: int) -> None:
        """Tries the plans of exactly so many edits. If the groups count no edits, `run(0)` tries all plans."""
        # `_least_to_come[line][edits]` is the least that the lines from `line` on add to each cap, given at most that
        # many edits. It is None if they need more edits.
        zeros = (0,) * len(self._most)
        self._least_to_come = [[zeros] * (edit_count + 1)]
        for groups in reversed(self._line_groups):
            self._spend(len(groups) * (edit_count + 1))
            later = self._least_to_come[0]
            row: list[tuple[Bound, ...] | None] = []
            for edits in range(edit_count + 1):
                rests = ((group, later[edits - group.edit_count]) for group in groups if group.edit_count <= edits)
                sums = [tuple(map(add, group.amounts, rest)) for group, rest in rests if rest is not None]
                row.append(tuple(map(min, zip(*sums, strict=True))) if sums else None)
            self._least_to_come.insert(0, row)
        self._visit(0, edit_count, zeros)

    def _visit(self, position: int, edits_left: int, amounts: CapSums) -> bool:
        """Extends the groups chosen so far, and tells whether that led to any plan worth considering.

        `position` is the next line to choose for. Past the lines it goes on through the new units, which are taken in
        their order so that no set of them is tried twice.
        """
        self._spend(1)
        line_count = len(self._line_groups)
        to_come = self._least_to_come[min(position, line_count)][edits_left]
        if to_come is None or not all(map(le, map(add, amounts, to_come), self._abandon_above)):
            return False
        if (state := (position, edits_left, amounts)) in self._dead_ends or self._is_done():
            return False
        if len(self._chosen) > MOST_LINES:
            raise OutOfWork
        has_plans = position >= line_count and not edits_left and self._consider_chosen(amounts)
        if position < line_count:
            choices = [(position + 1, group) for group in self._line_groups[position]]
        else:
            choices = list(enumerate(self._new_groups(edits_left), line_count))[position - line_count :]
        for next_position, group in choices:
            if group.edit_count <= edits_left:
                self._chosen.append(group)
                sums = tuple(map(add, amounts, group.amounts))
                has_plans |= self._visit(next_position, edits_left - group.edit_count, sums)
                self._chosen.pop()
        if not has_plans:
            self._dead_ends.add(state)
        return has_plans

    def _consider_chosen(self, amounts: CapSums) -> bool:
        """Passes on the plans that the chosen groups give. Returns False if they break a cap or are not wanted."""
        total = amounts[0] if amounts else 0
        if not (all(map(le, self._least, amounts)) and all(map(le, amounts, self._most)) and self._is_wanted(total)):
            return False
        for plan in product(*(group.lines for group in self._chosen)):
            self._consider(with_new_forces(plan), total)
            if not self._is_wanted(total):
                break
        return True
