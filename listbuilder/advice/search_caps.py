"""The caps by which an exhaustive search skips combinations: the catalog's, and those that a collection sets."""

import math

from listbuilder.advice.evaluator import CapQuery, CapSums, PlanEvaluator
from listbuilder.advice.plans import PlanLine
from listbuilder.catalog.formulas import MODELS
from listbuilder.validator.stock import ModelKind

_MOST_PILE_CAPS = 12  # Each cap slows the search, and `check` finds whatever the caps miss.


class SearchCaps:
    """Holds the evaluator's caps, and then one for each set of piles that a kind of model may be drawn from.

    The models that can come from no other pile must fit into those. All this is exact only if the list is additive.
    """

    def __init__(self, evaluator: PlanEvaluator) -> None:
        self._evaluator = evaluator
        self._pile_sets: list[frozenset[int]] = []
        self.caps = list(evaluator.caps)
        if stock := evaluator.report.stock:
            kinds = (ModelKind(entry.id, frozenset(entry.tags)) for entry in evaluator.catalog.entries.values())
            pile_sets = dict.fromkeys(frozenset(stock.piles_for(kind)) for kind in kinds)
            self._pile_sets = list(filter(None, pile_sets))[:_MOST_PILE_CAPS]
            for piles in self._pile_sets:
                most = sum(stock.piles[number].owned for number in piles) + evaluator.may_lack
                self.caps.append(evaluator.caps[0]._replace(least=-math.inf, most=most, query=CapQuery(MODELS)))

    def amounts(self, line: PlanLine) -> CapSums:
        """Returns what the line adds to each of the caps."""
        evaluator, stock = self._evaluator, self._evaluator.report.stock
        estimate = evaluator.estimate(line.units)
        needs = [
            (stock.piles_for(kind), unit.count * models)
            for unit in line.units
            if stock
            for kind, models in evaluator.check_alone(unit).models.items()
        ]
        drawn = (sum(models for usable, models in needs if piles.issuperset(usable)) for piles in self._pile_sets)
        return *(estimate[cap.position] for cap in evaluator.caps), *drawn
