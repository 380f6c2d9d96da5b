"""The stages of the search for fuller lists. completing.py runs them, and says what they found."""

import math
import random
from collections.abc import Callable, Iterable
from fractions import Fraction
from typing import NamedTuple

from listbuilder.advice.army_builder import ArmyBuilder, ArmyStyle
from listbuilder.advice.diagnosis import is_excess
from listbuilder.advice.exhaustive import (
    MOST_LINES,
    CombinationSearch,
    LineVariants,
    VariantGroup,
    group_variants,
)
from listbuilder.advice.force_edits import ForceEditGenerator
from listbuilder.advice.holders import offered_for
from listbuilder.advice.plans import Edit, Plan, PlanLine, units_of
from listbuilder.advice.results import MOST_SUGGESTIONS
from listbuilder.advice.search_caps import SearchCaps
from listbuilder.advice.unit_edits import EditGenerator
from listbuilder.advice.usefulness import Usefulness
from listbuilder.numbers import Number, exact
from listbuilder.roster import Selection

_ATTEMPTS = 4  # An army is built this often in each style, unless one reaches the limit.
_LEAST_SHARE_OF_BEST = Fraction(9, 10)  # An emptier list is not worth suggesting beside the best.


class _Completion(NamedTuple):
    """A plan that gives a legal list."""

    total: Number
    plan: Plan
    weakest_harm: float  # This is what it does to the typical target that it can hurt least.


class CompletionSearch:
    """Collects the fullest legal lists over the stages of a search."""

    def __init__(self, generator: EditGenerator, limit: Number) -> None:
        self._generator = generator
        self._evaluator = evaluator = generator.evaluator
        self.usefulness = Usefulness(evaluator)
        self._limit = limit
        self._resource = evaluator.catalog.resource.id
        self._has_no_refunds = evaluator.bounds.has_no_refunds(self._resource)
        self._fullest: dict[ArmyStyle | None, _Completion] = {}  # The exhaustive search keeps its best under None.
        self.best_total = evaluator.report.total if evaluator.report.verdict == "legal" else None
        self.most_to_spend = limit - sum(map(self._least_cost, evaluator.start))

    def build_armies(self, rng: random.Random) -> None:
        """Builds random armies in several styles, and keeps the fullest of each style."""
        builder = ArmyBuilder(self._generator, self.usefulness, self._limit, rng)
        styles = builder.styles()
        for _ in range(_ATTEMPTS):
            for style in styles:
                if style not in self._fullest or self._fullest[style].total < self._limit:
                    for plan, report, _ in builder.build(style):
                        if self._evaluator.accepts(report) and self._has_no_idle_leader(plan):
                            self._keep_if_fuller(style, report.total, plan)
            if not self._fullest and any(map(is_excess, self._evaluator.report.problems)):
                return  # The list has too much of something, and further attempts are unlikely to mend that.

    def search_exhaustively(self) -> bool:
        """Tries every addition that could beat the best so far. Tells whether that proved the best list to be best."""
        evaluator, generator = self._evaluator, self._generator
        if len(evaluator.start) > MOST_LINES or not (evaluator.is_additive or self._has_no_refunds):
            return False
        # Where a unit's cost depends on the other units, only its least cost is known before the list is checked.
        is_exact = evaluator.is_additive
        exact_caps = SearchCaps(evaluator)
        caps = exact_caps.caps if is_exact else evaluator.caps[:1]
        amounts_of = exact_caps.amounts if is_exact else lambda line: (self._least_cost(line),)

        def affordable_groups(
            lines: Iterable[PlanLine], edits_for: Callable[[Selection], list[Edit]], paid: Number
        ) -> list[VariantGroup]:
            variants = LineVariants(lines, edits_for, lambda line: self._least_cost(line) - paid <= self.most_to_spend)
            return group_variants(evaluator, variants, amounts_of, counts_edits=False)

        line_groups, new_groups = [], []
        for line in evaluator.start:
            line_groups.append(affordable_groups([line], generator.edits, self._least_cost(line)))
            if not line_groups[-1]:
                break  # No addition makes this line legal, so the rest need not be worked out.
        else:
            forces = ForceEditGenerator(generator, evaluator.report)
            new_lines = (line for entry in evaluator.catalog.units.values() for line in forces.new_units(entry))
            new_groups = affordable_groups(new_lines, generator.added_options, 0)
        priced_groups = [group for group in new_groups if group.amounts[0] > 0]  # Free units could be added for ever.
        costs = (group.amounts[0] for groups in (*line_groups, priced_groups) for group in groups)
        highest = _highest_reachable(self._limit, costs) if is_exact else self._limit

        def is_wanted(total: Number) -> bool:
            return self.best_total is None or (total if is_exact else highest) > self.best_total

        def consider(plan: Plan, _: Number) -> None:
            if self._has_no_idle_leader(plan):
                if (total := evaluator.legal_total(plan)) is not None:
                    self._keep_if_fuller(None, total, plan)
            else:
                pass_over(plan, 0)

        def pass_over(plan: Plan, _: Number) -> None:
            """Notes that a list which nobody would field is fuller, so that the best is not called the fullest."""
            if (
                not passed_over
                and (total := evaluator.legal_total(plan)) is not None
                and (self.best_total is None or total > self.best_total)
            ):
                passed_over.append(plan)

        def search(
            groups: list[VariantGroup], consider: Callable[[Plan, Number], None], is_done: Callable[[], bool]
        ) -> None:
            CombinationSearch(evaluator, caps, line_groups, lambda _: groups, is_wanted, consider, is_done).run(0)

        passed_over: list[Plan] = []
        if is_wanted(highest):
            armed = self._without_filler(priced_groups)
            search(armed, consider, lambda: not is_wanted(highest))
            if armed != priced_groups:
                search(priced_groups, pass_over, lambda: bool(passed_over) or not is_wanted(highest))
        if passed_over and is_wanted(highest):
            return False
        has_free_units = len(priced_groups) < len(new_groups)
        if evaluator.catalog.forces or evaluator.has_shared_names or evaluator.does_order_matter:
            return False  # It tried one new force of a kind, one meaning of each shared name and one order of units.
        return not (has_free_units or self._may_afford_untried_sizes() or evaluator.dependencies.do_links_matter)

    def worth_showing(self) -> list[Plan]:
        """Returns a few plans that come near to the best total, the fullest first, and then the best armed.

        Plans that add different kinds of unit are preferred to those that add other numbers of the same kinds.
        """
        if self.best_total is None:
            return []
        start, least_total = self._evaluator.start, min(self.best_total * _LEAST_SHARE_OF_BEST, self.best_total)
        by_added_ids: dict[tuple[str, ...], Plan] = {}
        for total, plan, _ in sorted(self._fullest.values(), key=lambda one: (-one.total, -one.weakest_harm)):
            if total >= least_total:
                by_added_ids.setdefault(tuple(sorted(line.original.id for line in plan[len(start) :])), plan)
        plans, kinds = list(by_added_ids.values()), list(map(set, by_added_ids))
        # The idea that adds no unit is the most different of all.
        novel_first = sorted(range(len(plans)), key=lambda n: (kinds[n] in kinds[:n], n > 0 and bool(kinds[n])))
        return [plans[index] for index in sorted(novel_first[:MOST_SUGGESTIONS])] or [start]

    def _keep_if_fuller(self, style: ArmyStyle | None, total: Number, plan: Plan) -> None:
        report = self._evaluator.report
        is_gain = report.verdict != "legal" or total > report.total
        if is_gain and (style not in self._fullest or total > self._fullest[style].total):
            self._fullest[style] = _Completion(total, plan, 0)
            self.best_total = total if self.best_total is None else max(self.best_total, total)
            # The list is stored before this, as the budget may run out here.
            self._fullest[style] = _Completion(total, plan, self.usefulness.weakest_harm(units_of(plan)))

    def _has_no_idle_leader(self, plan: Plan) -> bool:
        """A list that is illegal as it stands may take any leader until one legal list is known."""
        report = self._evaluator.report
        self._evaluator.budget.spend(len(plan))
        return not self.usefulness.adds_idle_leader(plan) or (bool(report.units) and self.best_total is None)

    def _without_filler(self, groups: list[VariantGroup]) -> list[VariantGroup]:
        """Leaves out the new units that can hurt nothing. `ArmyBuilder` adds those where nothing else fits."""
        kept = []
        for group in groups:
            lines = [line for line in group.lines if not self.usefulness.is_filler(line.units[0])]
            kept += [group._replace(lines=lines)] if lines else []
        return kept

    def _least_cost(self, line: PlanLine) -> Number:
        """Returns the least that the line can cost, whatever is added later. If the catalog has refunds, it is 0."""
        if not self._has_no_refunds:
            return 0
        least_cost = self._evaluator.bounds.least_cost_after_adding
        offered = offered_for(self._evaluator.catalog, line.original)
        units = (line.as_typed,) if line.as_typed else line.units
        return exact(sum(unit.count * least_cost(unit, offered, self._resource) for unit in units))

    def _may_afford_untried_sizes(self) -> bool:
        return self._generator.has_unknown_untried_sizes or not all(
            self._has_no_refunds and self._evaluator.bounds.least_own_cost(entry, self._resource, size) > self._limit
            for entry, size in self._generator.untried_sizes
        )


def _highest_reachable(limit: Number, costs: Iterable[Number]) -> Number:
    """Rounds the limit down to a multiple of the costs' greatest common divisor, as every sum of them is one."""
    fractions = list(map(Fraction, costs))
    scale = math.lcm(*(cost.denominator for cost in fractions))
    divisor = Fraction(math.gcd(*(int(cost * scale) for cost in fractions)), scale)
    return limit // divisor * divisor if divisor else 0
