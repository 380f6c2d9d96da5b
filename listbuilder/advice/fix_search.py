"""The stages of the search for fixes. fixing.py runs them, and says what they found."""

import random
from collections.abc import Hashable, Iterable
from functools import cache, partial
from itertools import chain, count, islice

from listbuilder.advice.budget import WORK_PER_EDIT
from listbuilder.advice.bulk_removal import remove_most_of_excess
from listbuilder.advice.diagnosis import errors_of, may_need_more_models
from listbuilder.advice.evaluator import PlanEvaluator
from listbuilder.advice.exhaustive import (
    MOST_LINES,
    CombinationSearch,
    LineVariants,
    VariantGroup,
    group_variants,
)
from listbuilder.advice.force_edits import ForceEditGenerator
from listbuilder.advice.fullest_fix import FullestFixSearch
from listbuilder.advice.greedy import CheckedPlan, GreedySearch
from listbuilder.advice.holders import Holder, meanings_of
from listbuilder.advice.link_edits import LinkEditGenerator
from listbuilder.advice.plans import Edit, Fix, Plan, PlanLine, approach_of, edit_count, plan_key, with_line
from listbuilder.advice.results import MOST_SUGGESTIONS
from listbuilder.advice.search_caps import SearchCaps
from listbuilder.advice.unit_edits import EditGenerator
from listbuilder.advice.unit_swaps import UnitSwapGenerator
from listbuilder.catalog.model import Catalog
from listbuilder.numbers import Number
from listbuilder.roster import Selection

_FIRST_EDITS = 12  # The greedy search compares this many first edits, to arrive at different fixes.
_MOST_LINES_RESTORED = 12


class FixSearch:
    """Collects the best few fixes over the stages of a search."""

    def __init__(self, evaluator: PlanEvaluator) -> None:
        self._evaluator = evaluator
        self._generator = EditGenerator(evaluator=evaluator)
        self._fixes: list[Fix] = []  # The best comes first, and each is another list and another approach.
        self._fullest: Fix | None = None  # This one has the highest total, however many edits that takes.

    def search_greedily(self) -> None:
        """Tries a few different first edits, and continues from each to a legal list."""
        greedy = GreedySearch(self._generator, random.Random(0))
        start = greedy.check(self._evaluator.start)
        head_start = remove_most_of_excess(self._evaluator, start.report)
        if edit_count(head_start) > 1 and (solved := greedy.solve(greedy.check(head_start))):
            self._consider(solved.plan)
        by_approach: dict[Hashable, CheckedPlan] = {}
        for first in islice(greedy.successors(start, {plan_key(start.plan)}), _FIRST_EDITS):
            self._consider(first.plan)
            by_approach.setdefault(approach_of(first.plan), first)
        for first in sorted(by_approach.values(), key=lambda first: first.penalty)[: MOST_SUGGESTIONS + 1]:
            # A corrected name may reveal more problems than it clears, and is still progress.
            is_progress = first.penalty < start.penalty or any(line.has_correction for line in first.plan)
            is_worthwhile = (is_progress and bool(first.report.units)) or not self._fixes
            if first.penalty and is_worthwhile and (solved := greedy.solve(first)):
                self._consider(solved.plan)
                self._consider(self._without_needless_edits(solved.plan))

    def search_keeping_units(self) -> None:
        """Looks for a fix that removes no unit. Removing one is often the shortest fix, and seldom the wanted one."""
        if self._fixes and all(line.units or isinstance(line.original, Holder) for line in self._fixes[0].plan):
            return
        greedy = GreedySearch(EditGenerator(evaluator=self._evaluator, keeps_units=True), random.Random(0))
        if solved := greedy.solve(greedy.check(self._evaluator.start)):
            self._consider(solved.plan)
            self._fullest = Fix(edit_count(solved.plan), solved.report.total, solved.plan)

    def search_for_fullest(self) -> None:
        """Tries to keep more than any fix so far."""
        known = [*self._fixes, *filter(None, [self._fullest])]
        self._fullest = min(known, key=lambda found: found.rank_by_total, default=None)
        if self._fullest and len(self._fullest.plan) <= MOST_LINES:
            if self._fixes[0].total == self._evaluator.report.limit:
                return
            search = FullestFixSearch(self._evaluator, self._fullest)
            search.run()
            self._fullest = search.best

    def search_exhaustively(self) -> bool:
        """Tries all plans of one edit, then of two, and so on. Tells whether that proved the best fix to be best."""
        evaluator, generator = self._evaluator, self._generator
        if len(evaluator.start) > MOST_LINES:
            return False
        exact_caps = SearchCaps(evaluator)
        caps = exact_caps.caps if evaluator.is_additive else []  # Otherwise sums predict nothing, totals included.
        links = LinkEditGenerator(evaluator, evaluator.start)
        forces, swaps = ForceEditGenerator(generator, evaluator.report), UnitSwapGenerator(generator)
        do_links_matter = evaluator.dependencies.do_links_matter or links.has_ambiguous_link

        def edits_for(index: int, unit: Selection) -> Iterable[Edit]:
            return (
                *links.edits(index, unit, with_new_links=do_links_matter),
                *forces.moves(unit),
                *generator.edits(unit),
                *swaps.edits(index, unit),
            )

        def groups_of(lines: Iterable[PlanLine]) -> list[VariantGroup]:
            linked = (line for line in lines if not any(map(links.has_dangling_link, line.units)))
            return group_variants(evaluator, linked, exact_caps.amounts if caps else lambda _: (), counts_edits=True)

        @cache
        def new_units() -> LineVariants:
            # A new unit only gains options and links. Any other edit to it gives what fewer edits would.
            lines = chain(*map(forces.new_units, evaluator.catalog.units.values()), forces.new_forces())
            return LineVariants(lines, lambda unit: [e for e in edits_for(-1, unit) if e.kind in ("add", "link")])

        @cache
        def new_groups(most_edits: int) -> list[VariantGroup]:
            return [*new_groups(most_edits - 1), *groups_of(new_units().after(most_edits - 1))] if most_edits else []

        def is_wanted(total: Number) -> bool:
            return not caps or len(self._fixes) < MOST_SUGGESTIONS or (edits, -total) < self._fixes[-1].rank

        def consider(plan: Plan, total: Number) -> None:
            evaluator.budget.spend(WORK_PER_EDIT)
            if edits == 1 and any(_is_in_wrong_faction(evaluator.catalog, line) for line in plan):
                return
            as_good = [found for found in self._fixes if caps and found.rank <= (edits, -total)]
            if not _repeats_approach(plan, as_good):
                self._consider(plan)

        variants = [LineVariants([line], partial(edits_for, index)) for index, line in enumerate(evaluator.start)]
        line_groups = [groups_of(variant.after(0)) for variant in variants]
        needs_edit = [not groups for groups in line_groups]
        required_edits, depths = sum(needs_edit), [0] * len(variants)
        fewest_edits = max(required_edits, 1)
        for edits in count(fewest_edits):
            for index, variant in enumerate(variants):
                # A line can have all the edits but one for each other line that needs one.
                while depths[index] < edits - required_edits + needs_edit[index]:
                    depths[index] += 1
                    line_groups[index] += groups_of(variant.after(depths[index]))
            CombinationSearch(evaluator, caps, line_groups, new_groups, is_wanted, consider).run(edits)
            if self._fixes and self._fixes[0].edit_count <= edits:
                break
            evaluator.budget.spend(edits)
        # Links to new units were not tried. They could only help if an edit was free for adding the unit.
        has_spare_edit = edits > fewest_edits
        # Nor were links to units within units.
        holds_units = any(node.entry and node.entry.is_unit for unit in evaluator.report.units for node in unit.walk())
        if do_links_matter and (has_spare_edit or holds_units):
            return False
        # Each edit was worked out for the faction, the forces and the order that the list had at first.
        has_unknown_force = any(force.entry is None for force in evaluator.report.forces)
        if edits > 1 and (evaluator.has_shared_names or has_unknown_force or evaluator.does_order_matter):
            return False
        if forces.has_untried_forces or (evaluator.catalog.forces and edits > required_edits + 1):
            return False
        return not self._may_untried_sizes_help(has_spare_edit)

    def worth_showing(self) -> list[Fix]:
        """Returns the best fix, and the others that keep at least half as much or, failing those, the second best.

        The fix that keeps the most is always among them. The fewest edits come first.
        """
        others = [found for found in self._fixes[1:] if 2 * found.total >= self._fixes[0].total]
        shown = self._fixes[:1] + (others or self._fixes[1:2])
        if self._fullest and all(self._fullest.rank_by_total < found.rank_by_total for found in shown):
            return sorted([*shown[: MOST_SUGGESTIONS - 1], self._fullest], key=lambda found: found.rank)
        return shown

    def _consider(self, plan: Plan) -> None:
        """Keeps the plan if it gives a legal list and is among the best few approaches."""
        if not self._evaluator.may_suggest(plan) or (total := self._evaluator.legal_total(plan)) is None:
            return
        ranked = sorted([*self._fixes, Fix(edit_count(plan), total, plan)], key=lambda found: found.rank)
        self._fixes = []
        for found in ranked:
            is_same_list = any(plan_key(found.plan) == plan_key(better.plan) for better in self._fixes)
            if len(self._fixes) < MOST_SUGGESTIONS and not (is_same_list or _repeats_approach(found.plan, self._fixes)):
                self._fixes.append(found)

    def _without_needless_edits(self, plan: Plan) -> Plan:
        """Puts back each of the player's lines that can be as it was, now that later edits are made."""
        start = self._evaluator.start
        edited = [index for index, line in enumerate(plan[: len(start)]) if line.edits]
        for index in edited[:_MOST_LINES_RESTORED]:
            restored = with_line(plan, index, start[index])
            if self._evaluator.legal_total(restored) is not None:
                plan = restored
        return plan

    def _may_untried_sizes_help(self, has_spare_edit: bool) -> bool:
        """Tells whether a better fix might raise a size that has no upper bound, which the search did not try."""
        evaluator, untried = self._evaluator, self._generator.untried_sizes
        if self._generator.has_unknown_untried_sizes:
            return True
        resources = {cap.query.summing for cap in evaluator.caps if cap.query.summing}
        return bool(untried) and (
            has_spare_edit
            or not evaluator.is_additive
            or any(may_need_more_models(evaluator.dependencies, error) for error in errors_of(evaluator.report))
            or not all(
                evaluator.bounds.is_no_cheaper_from(entry, resource, size)
                for entry, size in untried
                for resource in resources
            )
        )


def _is_in_wrong_faction(catalog: Catalog, line: PlanLine) -> bool:
    """Tells whether an edit puts the line's unit where it is not offered, unless another edit changes the faction."""
    places = (
        edit.destination
        for edit in line.edits
        if edit.destination and (edit.destination.within or edit.destination.chosen)
    )
    return any(not any(map(place.offers, meanings_of(catalog, line.original))) for place in places)


def _repeats_approach(plan: Plan, fixes: Iterable[Fix]) -> bool:
    """Tells whether the plan does all that one of the fixes does, so that it would be no new idea to the player."""
    approach = approach_of(plan)
    return any(approach_of(found.plan) <= approach for found in fixes)
