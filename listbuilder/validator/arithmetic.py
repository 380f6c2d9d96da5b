"""Spells out the arithmetic behind a problem, and the simplest way out of it."""

import math
from collections.abc import Sequence

from listbuilder.catalog.formulas import MODELS, Formula, Query, estimate
from listbuilder.messages import Argument, Joined, Layout, Message, Plural, Wording, all_of
from listbuilder.numbers import Number, show_number
from listbuilder.problems import Place
from listbuilder.validator.node import Node
from listbuilder.validator.reader import amount_of
from listbuilder.validator.state import CheckState
from listbuilder.validator.stats import varying_stats

_MOST_TERMS = 10


def describe_amount(state: CheckState, query: Query, number: Number) -> Wording:
    """Gives a number with the name of what the query adds up: `95 points`, `3 models`, or else the bare number."""
    if query.summing == MODELS:
        return Plural("{count} model", "{count} models", count=number)
    if query.summing and not query.sums_stat:
        return state.catalog.resources[query.summing].amount(number)
    return show_number(number)


class Tally:
    """The nodes that a count or a total is made of."""

    def __init__(self, state: CheckState, scope: Node, query: Query, matches: Sequence[Node]) -> None:
        state.budget.spend(len(matches))
        self.state = state
        self.scope = scope
        self.query = query
        self.matches = [match for match in matches if self._each(match)]

    def amount(self, number: Number) -> Wording:
        return describe_amount(self.state, self.query, number)

    def with_sum(self, number: Number) -> Wording:
        """Gives `130 points (80 + 2 × 25)`, or just the amount where there is nothing or too much to add up."""
        is_single = len(self.matches) == 1 and (self.query.summing is None or self._copies(self.matches[0]) == 1)
        if is_single or not 0 < len(self.matches) <= _MOST_TERMS:
            return self.amount(number)
        terms = Joined(" + ", map(self._term, self.matches))
        return Layout("{amount} ({terms})", amount=self.amount(number), terms=terms)

    def places(self) -> list[Place]:
        """Points at each match, labelled with its share."""
        return [Place(match.place, self.amount(self._copies(match) * self._each(match))) for match in self.matches]

    def advise_removal(self, excess: Number) -> Message:
        """Names the smallest single removal that saves enough, where there is one."""
        if self.query.summing is None:
            kinds = all_of(dict.fromkeys(match.kind for match in self.matches))
            return Message("remove {number} of these: {kinds}", number=math.ceil(excess), kinds=kinds)
        within = (node for match in self.matches for node in (match, *(() if self.query.sums_stat else match.walk())))
        nodes = [node for node in within if not node.is_implied]
        self.state.budget.spend(len(nodes))
        savings = [(self._copies(node) // node.count * self._each(node), node) for node in nodes]
        for saving, node in sorted(savings, key=lambda pair: pair[0]):
            if saving >= excess and _is_simply_removed(self.state, node):
                return _advise_removing(node, saving)
        return Message("remove at least {amount}", amount=self.amount(excess))

    def _each(self, node: Node) -> Number:
        return estimate(amount_of(self.state, node, self.query))

    def _copies(self, node: Node) -> int:
        return node.copies // self.scope.copies

    def _term(self, match: Node) -> Argument:
        copies, each = self._copies(match), self._each(match)
        if self.query.summing is None:
            return Layout("{copies} {kind}", copies=copies, kind=match.kind)
        # Copies with different prices have a mean price, which no player would recognise.
        is_mean = self.state.catalog.price_dependencies.reads_copy and not self.query.sums_stat
        return copies * each if copies == 1 or is_mean else f"{copies} × {show_number(each)}"


def with_working(state: CheckState, number: Number, formula: Formula | None, node: Node) -> str:
    """Gives `150 (300 / 2)` for a number that a formula worked out, or just the number for a plain one."""
    arithmetic = formula and formula.arithmetic(state.reader, node)
    return f"{show_number(number)} ({arithmetic})" if arithmetic else show_number(number)


def _advise_removing(node: Node, saving: Number) -> Message:
    if node.role == "unit" or not node.parent:
        if node.count > 1:
            return Message("remove one {unit} (-{saving})", unit=node.title, saving=saving)
        return Message("remove {unit} (-{saving})", unit=node.title, saving=saving)
    values: dict[str, Argument] = {"option": node.title, "holder": node.parent.title, "saving": saving}
    if node.count > 1:
        return Message("remove one {option} from {holder} (-{saving})", **values)
    return Message("remove {option} from {holder} (-{saving})", **values)


def _is_simply_removed(state: CheckState, node: Node) -> bool:
    """Tells whether taking the node away saves just its own price, and leaves no gap that must be filled."""
    entry, parent, read_by_prices = node.entry, node.parent, state.catalog.price_dependencies
    if not (entry and parent and parent.entry) or entry.min or node.linked or read_by_prices.reads_copy:
        return False
    if node.role == "force" or (node.role == "option" and node.unit.role != "unit"):
        return False
    ids = {label for held in (node, *node.walk()) for label in held.facts.possible_labels}
    ids.update(entry.stats, node.given_stats, varying_stats(node), node.gear_ids, node.links)
    if estimate(amount_of(state, node, Query("", MODELS, None))):
        ids.add(MODELS)
    if node.role == "unit":
        return ids.isdisjoint(read_by_prices.list_wide)
    choices = [choice for choice in parent.entry.choices if entry.id in choice.options]
    ids.update(entry.sets, entry.adds, (choice.id for choice in choices))
    if entry.grants or entry.revokes or any(choice.min or choice.default for choice in choices):
        return False
    return ids.isdisjoint(read_by_prices.anywhere)
