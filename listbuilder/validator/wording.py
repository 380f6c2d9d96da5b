"""Spelling out a problem's arithmetic, and the simplest way out of it."""

import math
from collections.abc import Sequence

from listbuilder.catalog.formulas import MODELS, Formula
from listbuilder.names import join_words
from listbuilder.numbers import Number, show_number
from listbuilder.problems import Address, Place
from listbuilder.validator.army import Army
from listbuilder.validator.fielded import Fielded

_MOST_TERMS = 10


class Tally:
    """The selections that a count or a total is made of."""

    def __init__(self, scope: Fielded, summing: str | None, matches: Sequence[Fielded]) -> None:
        self.army: Army = scope.army
        self.army.budget.spend(len(matches))
        self.scope = scope
        self.summing = summing
        self.matches = [match for match in matches if match.amount(summing)]

    def show(self, amount: Number) -> str:
        if self.summing and self.summing in self.army.catalog.resources:
            return self.army.catalog.resources[self.summing].show(amount, self.army.language)
        return show_number(amount) + (f" model{'s' * (amount != 1)}" if self.summing == MODELS else "")

    def sum(self) -> str:
        """` (80 + 2 × 25)`, or nothing where there is nothing to add up."""
        terms = [self._term(match) for match in self.matches]
        is_plain = len(terms) == 1 and (self.summing is None or "×" not in terms[0])
        return "" if not terms or is_plain or len(terms) > _MOST_TERMS else f" ({' + '.join(terms)})"

    def places(self) -> list[Place]:
        return [
            Place(place_of(match), self.show(self._copies(match) * match.amount(self.summing)))
            for match in self.matches
        ]

    def advise_removal(self, excess: Number) -> str:
        """The one smallest removal that is enough, where there is one."""
        if self.summing is None:
            kinds = dict.fromkeys(match.kind_name(self.army.language) for match in self.matches)
            return f"remove {show_number(math.ceil(excess))} of these: {join_words(kinds, 'and')}"
        nodes = [node for match in self.matches for node in (match, *match.walk()) if not node.is_implied]
        self.army.budget.spend(len(nodes))
        savings = [(self._copies(node) // node.count * node.amount(self.summing), node) for node in nodes]
        for saving, node in sorted(savings, key=lambda pair: pair[0]):
            if saving >= excess and _is_loose(node):
                holder = f" from {node.parent.title}" if node.parent and node.parent is not self.army.root else ""
                return f"remove {'one ' * (node.count > 1)}{node.title}{holder} (-{show_number(saving)})"
        return f"remove at least {self.show(excess)}"

    def _copies(self, node: Fielded) -> int:
        return node.copies // self.scope.copies

    def _term(self, match: Fielded) -> str:
        copies, each = self._copies(match), show_number(match.amount(self.summing))
        if self.summing is None:
            return f"{copies} {match.kind_name(self.army.language)}"
        return each if copies == 1 else f"{copies} × {each}"


def _is_loose(node: Fielded) -> bool:
    """Whether taking it away saves just its own price, and leaves no gap that must be filled."""
    entry, parent, catalog = node.entry, node.parent, node.army.catalog
    if not (entry and parent and parent.entry) or entry.min or node.linked:
        return False
    ids = {label for held in (node, *node.walk()) for label in held.labels}
    ids.update(node.stats, node.gear, node.links, [MODELS] if node.models else [])
    if parent is node.army.root:
        return ids.isdisjoint(catalog.steering.list_wide)
    choices = [choice for choice in parent.entry.choices if entry.id in choice.options]
    ids.update(entry.sets, entry.adds, entry.replaces, (choice.id for choice in choices))
    if entry.grants or any(choice.min or choice.default for choice in choices):
        return False
    return ids.isdisjoint(catalog.steering.anywhere)


def place_of(node: Fielded) -> Address:
    """The key that names it, which a table's `[[units]]` heading does not."""
    return (*node.address, "unit" if len(node.address) == 2 else "option") if node.address else ()


def worked_out(formula: Formula | None, node: Fielded) -> str:
    """` (300 / 2)`, or nothing for a plain number."""
    arithmetic = formula and formula.arithmetic(node)
    return f" ({arithmetic})" if arithmetic else ""
