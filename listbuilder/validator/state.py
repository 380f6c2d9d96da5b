"""The state of one check: the tree of selections, the values worked out so far, and the problems found so far."""

import math
from collections.abc import Callable, Collection, Hashable, Mapping
from functools import wraps
from typing import Any, NamedTuple, TypeVar, TypeVarTuple

from listbuilder.catalog.budget import Budget, OverBudgetError
from listbuilder.catalog.formulas import Formula, FormulaError, Outcome, Read, Unknown, as_number
from listbuilder.catalog.formulas.tree import Aggregate, Attribute, Reader
from listbuilder.catalog.model import Catalog, Named, Resource
from listbuilder.catalog.sizes import Band
from listbuilder.messages import Message, Wording, local
from listbuilder.numbers import Number, exact
from listbuilder.problems import Address, Place, Problem
from listbuilder.roster import Roster
from listbuilder.validator.catalog_index import index_of
from listbuilder.validator.node import NO_SELECTION, Amount, Node

Arguments = TypeVarTuple("Arguments")
Result = TypeVar("Result")

_DENOMINATOR_BITS = 4_096  # This bounds the common denominator of all the fractions in one check.
_NOT_YET, _IN_PROGRESS = object(), object()


class CheckState:
    reader: Reader  # It answers the questions of formulas. `checking` sets it, as it needs this state in turn.

    def __init__(self, roster: Roster, catalog: Catalog, imposed_limit: Number | None, budget: Budget) -> None:
        self.roster = roster
        self.catalog = catalog
        self.index = index_of(catalog)
        self.imposed_limit = imposed_limit
        self.limit = exact(roster.limit) if imposed_limit is None and roster.limit is not None else imposed_limit
        self.budget = budget

        self.root = Node("list", None, catalog.root, NO_SELECTION, ())
        self.root.members = []
        self.forces: list[Node] = []
        self.nodes: list[Node] = []  # These are the nodes that the catalog knows, parents first.
        self.by_label: dict[str, list[Node]] = {}  # Each node is filed under every label that it may come to have.

        # These mistakes make unknown whatever is worked out from them.
        self.has_invalid_limit = False
        self.has_broken_link = False  # A link leads nowhere, so any unit may have been meant.
        self.refused_links: Collection[tuple[Node, str]] = ()  # These are the ends of forbidden and missing links.
        self.has_lost_force = False  # Some unit or force names a force that cannot be found.

        self.allowed_sizes: dict[Node, list[Band]] = {}
        self.values: dict[Hashable, Any] = {}  # `remembered` keeps its results here.
        self.answers: dict[Hashable, Any] = {}  # The reader keeps the results of queries here.
        self.guessed_costs: dict[tuple[Node, str], Number] = {}  # This much of a node's own cost rests on a mistake.
        self.unevenly_priced: set[Node] = set()  # The copies of each of these have different prices.
        self.problems: list[Problem] = []
        self.stat_problems: list[Problem] = []  # These are found first, but are listed after those of the sizes.
        self.unchecked: set[Named] = set()  # The list is warned that the rules of these need a limit.
        self.failed_formulas: dict[Formula, Problem] = {}
        self._denominator = 1

    def forget_values(self) -> None:
        """Drops all that was worked out, so that it is worked out anew now that more mistakes are known."""
        for remembered_values in (self.values, self.answers, self.guessed_costs, self.root.totals):
            remembered_values.clear()
        for node in self.root.walk():
            node.totals.clear()

    def value(self, formula: Formula, node: Node, reader: Reader | None = None) -> Outcome:
        """Works out a formula on a node. A formula that fails is reported, and its value is unknown."""
        self.budget.spend(formula.steps)
        try:
            return formula.tree.evaluate(reader or self.reader, node)
        except FormulaError as error:
            self.report_failure(formula, node, error)
            return Unknown(None)

    def number(
        self, formula: Formula, node: Node, missing: Number | None = None, reader: Reader | None = None
    ) -> Amount:
        """Works out a formula that must give a number. A missing value counts as `missing`, if that is given."""
        if type(formula.constant) is int:
            return formula.constant
        outcome = self.value(formula, node, reader)
        if type(outcome) is int:
            return outcome
        value = outcome.estimate if isinstance(outcome, Unknown) else outcome
        try:
            number = as_number(missing if value is None else value)
        except FormulaError as error:
            if not isinstance(outcome, Unknown):
                self.report_failure(formula, node, error)
            return Unknown(0)
        self.limit_denominator(number)
        return Unknown(number) if isinstance(outcome, Unknown) else number

    def bound(self, formula: Formula | None, node: Node) -> Number | None:
        """Returns a minimum or a maximum. It is None if there is none, if it is unknown, or if it lacks the limit."""
        if formula is None:
            return None
        if type(formula.constant) is int:
            return formula.constant
        if self.limit is None and self.lacks_limit(formula) and self.value(formula, node) is None:
            return None
        bound = self.number(formula, node, missing=0)
        return None if isinstance(bound, Unknown) else bound

    def holds(self, condition: Formula | None, node: Node, reader: Reader | None = None) -> bool | None:
        """Tells whether a condition holds, or returns None if that is unknown. Having no condition counts as True."""
        if condition is None:
            return True
        outcome = self.value(condition, node, reader)
        return None if isinstance(outcome, Unknown) else bool(outcome)

    def limit_denominator(self, number: Number) -> None:
        """Stops the check if its fractions could add up to a number too long to work with."""
        self._denominator = math.lcm(self._denominator, number.denominator)
        if self._denominator.bit_length() > _DENOMINATOR_BITS:
            raise OverBudgetError

    def limit_of(self, resource: Resource) -> Number | None:
        """Returns the list's limit in a resource."""
        if resource is self.catalog.resource and self.limit is not None:
            return self.limit
        stated = (
            limit for name, limit in self.roster.other_limits.items() if self.catalog.resources.find(name) is resource
        )
        return min(map(exact, stated), default=None)

    def lacks_limit(self, formula: Formula | None) -> bool:
        return self.limit is None and formula is not None and Read("limit") in formula.reads

    def advise_limit(self, formula: Formula | None) -> Message | None:
        return Message("give the list a limit, as this depends on it") if self.lacks_limit(formula) else None

    def report(self, code: str, wording: Wording, *places: Place | Address, **details: Any) -> Problem:
        """Adds a problem. The details are further fields of `Problem`."""
        self.budget.spend(10 + 3 * len(places) + len(local(wording, None)) // 50)
        located = tuple(place if isinstance(place, Place) else Place(place) for place in places)
        self.problems.append(problem := Problem(code, wording, places=located, source=self.roster.source, **details))
        return problem

    def report_failure(self, formula: Formula, node: Node, error: FormulaError) -> None:
        """Reports a formula that fails, but only for the first node that it fails on."""
        if formula not in self.failed_formulas:
            wording = Message(
                'the catalog\'s formula "{formula}" fails for {selection}: {cause}',
                formula=formula.text,
                selection=(node if node.entry else node.parent or self.root).title,
                cause=error.wording,
            )
            advice = error.advice or self.advise_limit(formula) or Message("tell the catalog's author")
            self.failed_formulas[formula] = self.report("formula-error", wording, node.address, advice=advice)


def remembered(work_out: Callable[[CheckState, *Arguments], Result]) -> Callable[[CheckState, *Arguments], Result]:
    """Makes a function work out its value on first use in a check, and return the same value after that.

    If the value is asked for while it is being worked out, it depends on itself, and the formula that asks fails.
    """

    @wraps(work_out)
    def look_up(state: CheckState, *arguments: *Arguments) -> Result:
        values, key = state.values, (work_out, arguments)
        value: Any = values.get(key, _NOT_YET)
        if value is _NOT_YET:
            values[key] = _IN_PROGRESS
            try:
                value = values[key] = work_out(state, *arguments)
            except FormulaError:
                del values[key]
                raise
        elif value is _IN_PROGRESS:
            raise FormulaError(Message("it is circular, as it needs its own result"))
        return value  # type: ignore[no-any-return]

    return look_up


class ReaderAtStep(NamedTuple):
    """Reads the list for one step in working out a node's stat or price, with the values that belong to that step."""

    reader: Reader
    node: Node
    stats_so_far: Mapping[str, Outcome] = {}
    copy: int = 1

    def limit(self) -> Outcome:
        return self.reader.limit()

    def copy_number(self) -> Outcome:
        return self.copy

    def attribute(self, asked: Attribute, subject: Node) -> Outcome:
        if asked.name == "stat" and asked.id in self.stats_so_far:
            holder = {"this": subject, "parent": subject.parent, "unit": subject.unit}.get(asked.scope.name)
            if holder is self.node:
                so_far = self.stats_so_far[asked.id]
                return Unknown(so_far) if holder.is_incomplete and not isinstance(so_far, Unknown) else so_far
        return self.reader.attribute(asked, subject)

    def aggregate(self, asked: Aggregate, subject: Node) -> Outcome:
        return self.reader.aggregate(asked, subject)
