"""The state of one check: the selections, the problems so far, and formulas read on them."""

import math
from collections.abc import Collection, Sequence
from operator import attrgetter
from typing import Any

from listbuilder.catalog.formulas import Formula, FormulaError, Read, Value, as_number
from listbuilder.catalog.formulas.formula import Budget, OverBudgetError
from listbuilder.catalog.model import Catalog, Effect
from listbuilder.limits import CHECKING_STEPS
from listbuilder.messages import Message, Wording, local
from listbuilder.numbers import Number, exact
from listbuilder.problems import Address, Place, Problem
from listbuilder.roster import Roster
from listbuilder.validator.fielded import COST, MEMBERS, NOTHING, OWN_COST, Answer, Fielded

_DENOMINATOR_BITS = 4_096  # Of all the fractions in one check together.
_ORDER = attrgetter("order")


class CheckState:
    """One mistake should give one problem, so whatever is worked out from a mistake is *doubtful*, and the checks
    that would rest on it keep silent. Doubt arises only beside an error, so it never makes a list legal."""

    def __init__(self, roster: Roster, catalog: Catalog, limit: Number | None, language: str | None) -> None:
        self.roster = roster
        self.catalog = catalog
        self.imposed_limit = limit
        self.limit = exact(roster.limit) if limit is None and roster.limit is not None else limit
        self.language = language
        self.budget = Budget(CHECKING_STEPS)
        self.denominator = 1  # Common to every fraction so far, and so to every sum of them.
        self.doubts_limit = False
        self.has_broken_link = False  # One that leads nowhere, so that any unit may have been meant.
        self.refused_links: Collection[tuple[Fielded, str]] = ()  # Each end of those that are forbidden or missing.
        self.guessed: dict[str, Number] = {}  # How much of each total, and of the models, rests on a mistake.
        self.is_doubtful = False  # Of the formula last read.
        self.problems: list[Problem] = []
        self.selections: list[Fielded] = []  # Those that the catalog knows, parents first.
        self.by_label: dict[str, list[Fielded]] = {}
        self.answers: dict[tuple[str, Fielded], Answer] = {}
        self.groups: dict[object, Fielded] = {}
        self.effects: dict[tuple[Effect, Fielded], bool] = {}
        self.failed_formulas: set[Formula] = set()
        self.root = Fielded(self, None, catalog.root, NOTHING, ())

    def labelled(self, labels: Collection[str], steps_each: int = 1) -> list[Fielded]:
        """In the list's order."""
        found = [node for label in labels for node in self.by_label.get(label, ())]
        self.budget.spend(len(labels) + steps_each * len(found))
        return sorted(set(found), key=_ORDER)

    def group(self, key: object, members: Sequence[Fielded]) -> Fielded:
        if key not in self.groups:
            group = self.groups[key] = Fielded(self, None, None, NOTHING, ())
            group.is_group, group.options = True, list(members)
            group.unknown = self.root.unknown & {MEMBERS}
        return self.groups[key]

    def offer_in(self, parent: Fielded) -> Fielded:
        """Where the bounds of `parent`'s options are read: on an option that is not there."""
        return Fielded(self, parent, None, NOTHING, parent.address)

    def value(self, formula: Formula, node: Fielded) -> Value:
        self.is_doubtful = False
        self.budget.spend(formula.steps)
        try:
            return formula.evaluate(node)
        except FormulaError as error:
            self.fail(formula, node, error)
            return None

    def number(self, formula: Formula, node: Fielded, absent: Number | None = None) -> Number:
        """0, and doubtful, if the formula gives no number."""
        if type(formula.constant) is int:
            self.is_doubtful = False
            return formula.constant
        value = self.value(formula, node)
        if type(value) is int:
            return value
        try:
            number = as_number(absent if value is None else value)
        except FormulaError as error:
            self.fail(formula, node, error)
            return 0
        self.denominator = math.lcm(self.denominator, number.denominator)
        if self.denominator.bit_length() > _DENOMINATOR_BITS:
            raise OverBudgetError
        return number

    def bound(self, formula: Formula | None, node: Fielded) -> Number | None:
        """None where there is nothing to hold to: no bound, a doubtful one, or a share of a limit that is not set."""
        if formula is None:
            return None
        if type(formula.constant) is int:
            return formula.constant
        if self.misses_limit(formula) and self.value(formula, node) is None:
            return None
        bound = self.number(formula, node, absent=0)
        return None if self.is_doubtful else bound

    def holds(self, condition: Formula | None, node: Fielded) -> bool | None:
        """None if that is in doubt. No condition always holds."""
        if condition is None:
            return True
        value = self.value(condition, node)
        return None if self.is_doubtful else bool(value)

    def guess(self, summing: str, node: Fielded, amount: Number) -> None:
        """A doubtful amount stays in the totals, but cannot be what takes the list past a bound."""
        self.guessed[summing] = self.guessed.get(summing, 0) + node.copies * max(amount, 0)

    def applies(self, effect: Effect, node: Fielded) -> bool:
        """Decided once, when the effect first matters, so that it applies in whole or not at all."""
        if (effect, node) not in self.effects:
            holds = self.holds(effect.when, node)
            if holds is None:
                node.unknown |= {OWN_COST}
                node.mark_unknown(MEMBERS, COST)
            self.effects[effect, node] = bool(holds)
        return self.effects[effect, node]

    def reached_by(self, effect: Effect) -> list[Fielded]:
        steps = 1 + len(effect.grants) + len(effect.rules)
        return [node for node in self.labelled(effect.each, steps) if self.applies(effect, node)]

    def misses_limit(self, formula: Formula | None) -> bool:
        return self.limit is None and formula is not None and Read("limit") in formula.reads

    def advise_limit(self, formula: Formula | None) -> Message | None:
        return Message("give the list a limit, as this depends on it") if self.misses_limit(formula) else None

    def report(self, code: str, wording: Wording, *places: Place | Address, **details: Any) -> None:
        self.budget.spend(10 + 3 * len(places) + len(local(wording, None)) // 50)
        located = tuple(place if isinstance(place, Place) else Place(place) for place in places)
        self.problems.append(Problem(code, wording, places=located, source=self.roster.source, **details))

    def fail(self, formula: Formula, node: Fielded, error: FormulaError) -> None:
        if not self.is_doubtful and formula not in self.failed_formulas:
            self.failed_formulas.add(formula)
            wording = Message(
                'the catalog\'s formula "{formula}" fails for {selection}: {cause}',
                formula=formula.text,
                selection=(node if node.entry else node.parent or self.root).title,
                cause=error.wording,
            )
            advice = self.advise_limit(formula) or Message("tell the catalog's author")
            self.report("formula-error", wording, node.address, advice=advice)
        self.is_doubtful = True
