"""Works out what each node costs, by itself and with all that it holds."""

from fractions import Fraction
from itertools import accumulate
from typing import NamedTuple

from listbuilder.catalog.formulas import MODELS, Formula, Read, Unknown, estimate
from listbuilder.catalog.formulas.values import unknown_if
from listbuilder.catalog.sizes import in_band
from listbuilder.numbers import Number, exact
from listbuilder.validator.effects import applies
from listbuilder.validator.node import Node
from listbuilder.validator.sizes import size_of
from listbuilder.validator.state import Amount, CheckState, ReaderAtStep, remembered

_READS_COPY = Read("copy")


class _Price(NamedTuple):
    amount: Amount
    guessed: Number  # This much of the amount rests on a mistake.


def own_cost(state: CheckState, node: Node, resource: str) -> Amount:
    """Returns the cost of one copy of the node, without its options."""
    fixed = node.facts.fixed_costs.get(resource)
    return _price(state, node, resource).amount if fixed is None else fixed


def total_cost(state: CheckState, node: Node, resource: str) -> Amount:
    """Returns the cost of one copy of the node, with all that it holds."""
    return _add_up(state, node, resource) if node.children else own_cost(state, node, resource)


def guessed_part(state: CheckState, summing: str | None) -> Number:
    """Returns how much of the list's total of a resource, or of its models, rests on mistakes.

    That part stays in the totals, but it must not be what takes the list past a bound.
    """
    if summing == MODELS:
        return sum(
            node.copies * max(estimate(size_of(state, node)), 0) for node in state.nodes if node.has_invalid_size
        )
    if summing is None:
        return 0
    varying = (node for node in state.nodes if summing not in node.facts.fixed_costs)
    return sum(node.copies * _price(state, node, summing).guessed for node in varying)


@remembered
def _add_up(state: CheckState, node: Node, resource: str) -> Amount:
    own = own_cost(state, node, resource)
    is_unknown, total = isinstance(own, Unknown), estimate(own)
    for child in node.children:
        amount = total_cost(state, child, resource)
        if isinstance(amount, Unknown):
            is_unknown, amount = True, amount.estimate
        total += child.count * amount
    return unknown_if(is_unknown, total if type(total) is int else exact(total))


@remembered
def _price(state: CheckState, node: Node, resource: str) -> _Price:
    """Adds up the entry's cost, the price of its size, and the costs of the effects that apply to it."""
    entry = node.entry
    if not entry or node.role == "list":
        return _Price(0, 0)
    is_unknown, tables = False, [entry.cost]
    if entry.size.prices:
        size = estimate(size_of(state, node))
        tables += [price for band, price in entry.size.prices.items() if in_band(size, band)]
        is_unknown = len(tables) == 1
    formulas = [table[resource] for table in tables if resource in table]
    if not formulas and not entry.is_force and (default := state.catalog.resources[resource].cost):
        formulas = [default]
    for effect in node.facts.effects:
        if resource in effect.cost:
            if is_applied := applies(state, effect, node):
                formulas.append(effect.cost[resource])
            is_unknown = is_unknown or is_applied is None
    total: Number = 0
    guessed: Number = 0
    for formula in formulas:
        amount = (
            _mean_over_copies(state, node, formula) if _READS_COPY in formula.reads else state.number(formula, node)
        )
        if isinstance(amount, Unknown):
            is_unknown, amount = True, amount.estimate
            guessed += max(amount, 0)
        total += amount
    return _Price(unknown_if(is_unknown, exact(total)), guessed)


def _mean_over_copies(state: CheckState, node: Node, formula: Formula) -> Amount:
    """Prices each copy of the node by its own number. The mean, times the copies, is exactly their sum."""
    first = _first_copy_numbers(state, node.entry.id if node.entry else "")[node]
    readers = (ReaderAtStep(state.reader, node, copy=number) for number in range(first, first + node.copies))
    amounts = [state.number(formula, node, reader=reader) for reader in readers]
    mean = exact(Fraction(sum(estimate(amount) for amount in amounts), node.copies))
    state.limit_denominator(mean)
    return unknown_if(any(isinstance(amount, Unknown) for amount in amounts), mean)


@remembered
def _first_copy_numbers(state: CheckState, entry_id: str) -> dict[Node, int]:
    """Numbers the copies of an entry from 1 in the list's order, and returns the first number of each node."""
    nodes = state.by_label[entry_id]
    return dict(zip(nodes, accumulate((node.copies for node in nodes), initial=1), strict=False))
