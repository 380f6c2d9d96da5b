"""Works out what each node costs, by itself and with all that it holds."""

from fractions import Fraction
from itertools import accumulate

from listbuilder.catalog.formulas import MODELS, Formula, Unknown, estimate
from listbuilder.catalog.formulas.values import unknown_if
from listbuilder.catalog.sizes import in_band
from listbuilder.numbers import Number, exact
from listbuilder.validator.effects import applies
from listbuilder.validator.node import Amount, Node
from listbuilder.validator.sizes import size_of
from listbuilder.validator.state import CheckState, ReaderAtStep, remembered


def own_cost(state: CheckState, node: Node, resource: str) -> Amount:
    """Returns the cost of one copy of the node, without its options."""
    fixed = node.facts.fixed_costs.get(resource)
    return _varying_cost(state, node, resource) if fixed is None else fixed


def total_cost(state: CheckState, node: Node, resource: str) -> Amount:
    """Returns the cost of one copy of the node, with all that it holds."""
    total: Amount | None = node.totals.get(resource)
    if total is None:
        total = node.totals[resource] = _add_up(state, node, resource)
    return total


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
    return sum(node.copies * state.guessed_costs.get((node, summing), 0) for node in state.nodes)


def _add_up(state: CheckState, node: Node, resource: str) -> Amount:
    total = own_cost(state, node, resource)
    is_unknown = False
    if isinstance(total, Unknown):
        is_unknown, total = True, total.estimate
    for child in node.children:
        amount = None if child.children else child.facts.fixed_costs.get(resource)
        if amount is None:
            each = total_cost(state, child, resource)
            is_unknown, amount = (True, each.estimate) if isinstance(each, Unknown) else (is_unknown, each)
        total += child.count * amount
    return total if type(total) is int and not is_unknown else unknown_if(is_unknown, exact(total))


@remembered
def _varying_cost(state: CheckState, node: Node, resource: str) -> Amount:
    """Adds up the entry's cost, the price of its size, and the costs of the effects that apply to it."""
    entry = node.entry
    if not entry or node.role == "list":
        return 0
    is_unknown, formulas = False, [entry.cost[resource]] if resource in entry.cost else []
    if entry.size.prices:
        size = estimate(size_of(state, node))
        prices = [price for band, price in entry.size.prices.items() if in_band(size, band)]
        is_unknown = not prices
        formulas += [price[resource] for price in prices if resource in price]
    if not formulas and not entry.is_force and (default := state.catalog.resources[resource].cost):
        formulas = [default]
    for effect in node.facts.effects:
        if resource in effect.cost:
            if is_applied := applies(state, effect, node):
                formulas.append(effect.cost[resource])
            is_unknown = is_unknown or is_applied is None
    total: Number = 0
    for formula in formulas:
        amount = _mean_over_copies(state, node, formula) if formula.reads_copy else state.number(formula, node)
        if isinstance(amount, Unknown):
            is_unknown, amount = True, amount.estimate
            state.guessed_costs[node, resource] = state.guessed_costs.get((node, resource), 0) + max(amount, 0)
        total += amount
    return total if type(total) is int and not is_unknown else unknown_if(is_unknown, exact(total))


def _mean_over_copies(state: CheckState, node: Node, formula: Formula) -> Amount:
    """Prices each copy of the node by its own number. The mean, times the copies, is exactly their sum."""
    first = _first_copy_numbers(state, node.entry.id if node.entry else "")[node]
    readers = (ReaderAtStep(state.reader, node, copy=number) for number in range(first, first + node.copies))
    amounts = [state.number(formula, node, reader=reader) for reader in readers]
    mean = exact(Fraction(sum(estimate(amount) for amount in amounts), node.copies))
    state.limit_denominator(mean)
    if any(estimate(amount) != mean for amount in amounts):
        state.unevenly_priced.add(node)
    return unknown_if(any(isinstance(amount, Unknown) for amount in amounts), mean)


@remembered
def _first_copy_numbers(state: CheckState, entry_id: str) -> dict[Node, int]:
    """Numbers the copies of an entry from 1 in the list's order, and returns the first number of each node."""
    nodes = state.by_label[entry_id]
    return dict(zip(nodes, accumulate((node.copies for node in nodes), initial=1), strict=False))
