"""Turns a collection into caps on sums, so that the exhaustive search can skip lists of models that nobody owns."""

import math

from listbuilder.advice.evaluator import Amounts, Cap, CapQuery, PlanEvaluator
from listbuilder.advice.plans import PlanLine
from listbuilder.catalog.formulas import MODELS
from listbuilder.validator.stock import ModelKind

_MOST_CAPS = 12  # Each cap slows the search, and `check` finds whatever the caps miss.


class PileCaps:
    """Each cap is for a set of piles: the models that can come from no other pile must fit into those.

    There are none without a collection, or if `is_additive` is False, as a unit's tags may then depend on the list.
    """

    def __init__(self, evaluator: PlanEvaluator, is_additive: bool) -> None:
        self._evaluator = evaluator
        self._sets: list[frozenset[int]] = []
        self.caps: list[Cap] = []
        if is_additive and (stock := evaluator.report.stock):
            kinds = (ModelKind(entry.id, frozenset(entry.tags)) for entry in evaluator.catalog.entries.values())
            self._sets = list(filter(None, dict.fromkeys(frozenset(stock.piles_for(kind)) for kind in kinds)))[
                :_MOST_CAPS
            ]
            for piles in self._sets:
                most = sum(stock.piles[number].owned for number in piles) + evaluator.may_lack
                self.caps.append(evaluator.caps[0]._replace(least=-math.inf, most=most, query=CapQuery(MODELS)))

    def amounts(self, line: PlanLine) -> Amounts:
        """Returns what the line adds to each of the caps."""
        if not (stock := self._evaluator.report.stock):
            return ()
        needs = [
            (stock.piles_for(kind), unit.count * models)
            for unit in line.units
            for kind, models in self._evaluator.check_alone(unit).models.items()
        ]
        return tuple(sum(models for usable, models in needs if piles.issuperset(usable)) for piles in self._sets)
