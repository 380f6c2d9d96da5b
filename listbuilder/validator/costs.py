"""What each selection costs, from the options upwards."""

from collections.abc import Mapping

from listbuilder.catalog.formulas import Formula
from listbuilder.catalog.model import Effect, Size
from listbuilder.catalog.sizes import in_band
from listbuilder.numbers import Number, exact
from listbuilder.validator.fielded import COST, OWN_COST, Fielded
from listbuilder.validator.state import CheckState


def settle_costs(state: CheckState) -> None:
    resources = state.catalog.resources
    defaults = {id: resource.cost for id, resource in resources.items() if resource.cost}
    free: dict[str, Number] = dict.fromkeys(resources, 0)
    effects: dict[Fielded, list[Effect]] = {}
    for effect in state.catalog.effects.values():
        for node in state.labelled(effect.each, len(effect.cost)) if effect.cost else ():
            effects.setdefault(node, []).append(effect)
    for node in reversed(state.selections):
        if not (entry := node.entry):
            continue
        prices = [entry.cost, _price_of_size(node, entry.size)] if entry.size.prices else [entry.cost]
        if defaults:
            prices.append({id: cost for id, cost in defaults.items() if not any(id in price for price in prices)})
        if node in effects:
            prices += [effect.cost for effect in effects[node] if state.applies(effect, node)]
        node.cost = free.copy()
        for price in prices:
            for resource, formula in price.items():
                node.cost[resource] += (amount := state.number(formula, node))
                if state.is_doubtful:
                    state.guess(resource, node, amount)
                    _mark_unknown(node)
        _add_up(node)
    state.root.cost = free
    for unit in state.root.options:
        unit.totals = unit.totals or free
    _add_up(state.root)


def _price_of_size(node: Fielded, size: Size) -> Mapping[str, Formula]:
    for band, price in size.prices.items():
        if in_band(node.size, band):
            return price
    _mark_unknown(node)
    return {}


def _mark_unknown(node: Fielded) -> None:
    node.unknown |= {OWN_COST}
    node.mark_unknown(COST)


def _add_up(node: Fielded) -> None:
    totals = node.totals = node.cost.copy()
    for option in node.options:
        for resource, amount in option.totals.items():
            totals[resource] += option.count * amount
    for resource, amount in totals.items():
        if type(amount) is not int:
            totals[resource] = exact(amount)
