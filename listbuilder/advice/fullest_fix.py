"""Looks for the fix that keeps the most of the army, even if it takes more edits than the shortest.

It only corrects and takes away, so it never spends points that the player did not. Whatever else a list needs, such
as a faction or a leader, it copies from a fix that is known already.
"""

from collections.abc import Iterator
from functools import partial
from operator import add

from listbuilder.advice.budget import WORK_PER_EDIT
from listbuilder.advice.diagnosis import distance_to_bound
from listbuilder.advice.evaluator import PlanEvaluator
from listbuilder.advice.exhaustive import CombinationSearch, LineVariants, VariantGroup, group_variants
from listbuilder.advice.holders import Holder
from listbuilder.advice.link_edits import LinkEditGenerator
from listbuilder.advice.plans import Edit, Fix, Plan, PlanLine, edit_count, units_of
from listbuilder.advice.search_caps import SearchCaps
from listbuilder.advice.unit_edits import EditGenerator
from listbuilder.advice.unit_swaps import UnitSwapGenerator
from listbuilder.numbers import Number
from listbuilder.roster import Selection

_MOST_FURTHER_EDITS = 8  # It tries plans of up to so many more edits than the known fix has.


class FullestFixSearch:
    """Improves on a known fix. `best` is the highest total so far, in the fewest edits."""

    def __init__(self, evaluator: PlanEvaluator, known: Fix) -> None:
        self._evaluator = evaluator
        self._known = known
        gaps = sorted(set(filter(None, map(distance_to_bound, evaluator.faults(evaluator.report)))))
        self._generator = EditGenerator(evaluator=evaluator).sampling(gaps[-3:])
        self._swaps = UnitSwapGenerator(self._generator)
        self._links = LinkEditGenerator(evaluator, evaluator.start)
        self.best = known

    def run(self) -> None:
        """Searches from the player's list and, if the known fix does more than take away, from that part of it."""
        start, budget = self._evaluator.start, self._evaluator.budget
        needed = tuple(
            start[index] if index < len(start) and _only_takes_away(line) else line
            for index, line in enumerate(self._known.plan)
        )
        if needed != start:
            with budget.stage(60):
                self._search_from(needed)
        with budget.stage():
            self._search_from(start)

    def _search_from(self, base: Plan) -> None:
        evaluator = self._evaluator
        evaluator.assume_choices_of(base)
        # Where units do not simply add up, as with the costs of forces, the difference is taken to stay as it is.
        real, estimated = evaluator.amounts_in(evaluator.check(base)), evaluator.estimate(units_of(base))
        caps = SearchCaps(evaluator)
        offset = [real[cap.position] - estimated[cap.position] for cap in evaluator.caps]
        offset += [0] * (len(caps.caps) - len(offset))
        variants = [LineVariants([line], partial(self._edits, index)) for index, line in enumerate(base)]
        levels: list[list[list[VariantGroup]]] = [[] for _ in base]

        def groups(index: int, depth: int) -> list[VariantGroup]:
            """Returns the variants of a line that take up to so many edits."""
            while len(levels[index]) <= depth:
                lines = variants[index].after(len(levels[index]))
                found = group_variants(evaluator, lines, caps.amounts, counts_edits=True)
                levels[index].append(
                    [one._replace(amounts=tuple(map(add, one.amounts, offset))) for one in found]
                    if index == 0
                    else found
                )
            return [group for level in levels[index][: depth + 1] for group in level]

        # A long list has too many variants to try all, so the first pass edits no unit twice.
        for is_shallow in (True, False):
            for edits in range(max(edit_count(base), 1), self._known.edit_count + _MOST_FURTHER_EDITS + 1):
                if self.best.total == evaluator.report.limit and edits >= self.best.edit_count:
                    break
                spare = edits - edit_count(base)
                line_groups = [
                    groups(index, min(spare, line.original.count) if is_shallow else spare)
                    for index, line in enumerate(base)
                ]
                is_wanted = partial(self._is_wanted, edits)
                search = CombinationSearch(evaluator, caps.caps, line_groups, lambda _: [], is_wanted, self._consider)
                search.run(edits)

    def _is_wanted(self, edits: int, total: Number) -> bool:
        return (-total, edits) < self.best.rank_by_total

    def _consider(self, plan: Plan, _: Number) -> None:
        evaluator = self._evaluator
        evaluator.budget.spend(WORK_PER_EDIT)
        if evaluator.may_suggest(plan) and (total := evaluator.legal_total(plan)) is not None:
            own_lines = plan[: len(evaluator.start)]
            has_needless_units = len(own_lines) < len(plan) and evaluator.legal_total(own_lines) is not None
            if self._is_wanted(edit_count(plan), total) and not has_needless_units:
                self.best = Fix(edit_count(plan), total, plan)

    def _edits(self, index: int, unit: Selection) -> Iterator[Edit]:
        """Yields the edits that add nothing. Only a unit that is wrong in itself may become dearer."""
        evaluator = self._evaluator
        if index >= len(evaluator.start):
            return
        yield from self._links.edits(index, unit, with_new_links=False) if unit.links else ()
        before = evaluator.check_alone(unit)
        for edit in (*self._generator.edits(unit), *self._swaps.likely_edits(index, unit)):
            if edit.kind == "correct":
                yield edit
            elif edit.kind != "add" and not isinstance(unit, Holder):
                cost = evaluator.check_alone(edit.result).amounts[0] if edit.result else 0
                if edit.kind == "remove" or before.errors or cost <= before.amounts[0]:
                    yield edit


def _only_takes_away(line: PlanLine) -> bool:
    """Tells whether the search can arrive at the line's edits by itself."""
    is_unit = not isinstance(line.original, Holder)
    return all(edit.kind not in ("add", "link", "move") and is_unit for edit in line.edits)
