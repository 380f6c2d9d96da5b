"""What each selection costs, from the options upwards."""

from collections.abc import Mapping

from listbuilder.catalog.fields import in_band
from listbuilder.catalog.formulas import Formula
from listbuilder.catalog.model import Effect, Size
from listbuilder.numbers import Number, exact
from listbuilder.validator.army import Army
from listbuilder.validator.fielded import COST, OWN_COST, Fielded


def settle_costs(army: Army) -> None:
    resources = army.catalog.resources
    defaults = {id: resource.cost for id, resource in resources.items() if resource.cost}
    free: dict[str, Number] = dict.fromkeys(resources, 0)
    effects: dict[Fielded, list[Effect]] = {}
    for effect in army.catalog.effects.values():
        for node in army.labelled(effect.each, len(effect.cost)) if effect.cost else ():
            effects.setdefault(node, []).append(effect)
    for node in reversed(army.selections):
        if not (entry := node.entry):
            continue
        prices = [entry.cost, _price_of_size(node, entry.size)] if entry.size.prices else [entry.cost]
        if defaults:
            prices.append({id: cost for id, cost in defaults.items() if not any(id in price for price in prices)})
        if node in effects:
            prices += [effect.cost for effect in effects[node] if army.applies(effect, node)]
        node.cost = free.copy()
        for price in prices:
            for resource, formula in price.items():
                node.cost[resource] += (amount := army.number(formula, node))
                if army.is_doubtful:
                    army.guess(resource, node, amount)
                    _mark_unknown(node)
        _add_up(node)
    army.root.cost = free
    for unit in army.root.options:
        unit.totals = unit.totals or free
    _add_up(army.root)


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
