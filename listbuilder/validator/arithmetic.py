"""Spelling out a problem's arithmetic, and the simplest way out of it."""

import math
from collections.abc import Sequence

from listbuilder.catalog.formulas import MODELS, Formula
from listbuilder.messages import Argument, Joined, Layout, Message, Plural, Wording, all_of
from listbuilder.numbers import Number, show_number
from listbuilder.problems import Address, Place
from listbuilder.validator.fielded import Fielded
from listbuilder.validator.state import CheckState

_MOST_TERMS = 10


class Tally:
    """The selections that a count or a total is made of."""

    def __init__(self, scope: Fielded, summing: str | None, matches: Sequence[Fielded]) -> None:
        self.state: CheckState = scope.state
        self.state.budget.spend(len(matches))
        self.scope = scope
        self.summing = summing
        self.matches = [match for match in matches if match.amount(summing)]

    def amount(self, number: Number) -> Wording:
        """Gives a number with the name of what is added up: `95 points`, `3 models`, or a bare count."""
        if self.summing == MODELS:
            return Plural("{count} model", "{count} models", count=number)
        return self.state.catalog.resources[self.summing].amount(number) if self.summing else show_number(number)

    def with_sum(self, number: Number) -> Wording:
        """Gives `130 points (80 + 2 × 25)`, or just the amount where there is nothing or too much to add up."""
        is_single = len(self.matches) == 1 and (self.summing is None or self._copies(self.matches[0]) == 1)
        if is_single or not 0 < len(self.matches) <= _MOST_TERMS:
            return self.amount(number)
        return Layout(
            "{amount} ({terms})", amount=self.amount(number), terms=Joined(" + ", map(self._term, self.matches))
        )

    def places(self) -> list[Place]:
        return [
            Place(place_of(match), self.amount(self._copies(match) * match.amount(self.summing)))
            for match in self.matches
        ]

    def advise_removal(self, excess: Number) -> Message:
        """Names the smallest single removal that saves enough, where there is one."""
        if self.summing is None:
            kinds = all_of(dict.fromkeys(match.kind for match in self.matches))
            return Message("remove {number} of these: {kinds}", number=math.ceil(excess), kinds=kinds)
        nodes = [node for match in self.matches for node in (match, *match.walk()) if not node.is_implied]
        self.state.budget.spend(len(nodes))
        savings = [(self._copies(node) // node.count * node.amount(self.summing), node) for node in nodes]
        for saving, node in sorted(savings, key=lambda pair: pair[0]):
            if saving >= excess and _is_loose(node):
                return _advise_removing(node, saving)
        return Message("remove at least {amount}", amount=self.amount(excess))

    def _copies(self, node: Fielded) -> int:
        return node.copies // self.scope.copies

    def _term(self, match: Fielded) -> Argument:
        copies, each = self._copies(match), match.amount(self.summing)
        if self.summing is None:
            return Layout("{copies} {kind}", copies=copies, kind=match.kind)
        return each if copies == 1 else f"{copies} × {show_number(each)}"


def _advise_removing(node: Fielded, saving: Number) -> Message:
    if node.parent is None or node.parent.parent is None:
        if node.count > 1:
            return Message("remove one {unit} (-{saving})", unit=node.title, saving=saving)
        return Message("remove {unit} (-{saving})", unit=node.title, saving=saving)
    values: dict[str, Argument] = {"option": node.title, "holder": node.parent.title, "saving": saving}
    if node.count > 1:
        return Message("remove one {option} from {holder} (-{saving})", **values)
    return Message("remove {option} from {holder} (-{saving})", **values)


def _is_loose(node: Fielded) -> bool:
    """Whether taking it away saves just its own price, and leaves no gap that must be filled."""
    entry, parent, catalog = node.entry, node.parent, node.state.catalog
    if not (entry and parent and parent.entry) or entry.min or node.linked:
        return False
    ids = {label for held in (node, *node.walk()) for label in held.labels}
    ids.update(node.stats, node.gear, node.links, [MODELS] if node.models else [])
    if parent is node.state.root:
        return ids.isdisjoint(catalog.price_dependencies.list_wide)
    choices = [choice for choice in parent.entry.choices if entry.id in choice.options]
    ids.update(entry.sets, entry.adds, entry.replaces, (choice.id for choice in choices))
    if entry.grants or any(choice.min or choice.default for choice in choices):
        return False
    return ids.isdisjoint(catalog.price_dependencies.anywhere)


def place_of(node: Fielded) -> Address:
    """The key that names it, which a table's `[[units]]` heading does not."""
    return (*node.address, "unit" if len(node.address) == 2 else "option") if node.address else ()


def worked_out(formula: Formula | None, node: Fielded) -> str:
    """` (300 / 2)`, or nothing for a plain number."""
    arithmetic = formula and formula.arithmetic(node)
    return f" ({arithmetic})" if arithmetic else ""
