"""What each selection costs, from the options upwards."""

from collections.abc import Iterator, Mapping

from listbuilder.catalog.fields import in_band
from listbuilder.catalog.formulas import Formula
from listbuilder.catalog.model import Effect, Entry
from listbuilder.numbers import exact
from listbuilder.validator.army import Army
from listbuilder.validator.fielded import COST, OWN_COST, Fielded


def settle_costs(army: Army) -> None:
    resources = army.catalog.resources
    defaults = {id: resource.cost for id, resource in resources.items() if resource.cost}
    effects: dict[Fielded, list[Effect]] = {}
    for effect in army.catalog.effects.values():
        for node in army.labelled(effect.each, len(effect.cost)) if effect.cost else ():
            effects.setdefault(node, []).append(effect)
    for node in reversed(army.selections):
        prices = list(_prices(node, node.entry)) if node.entry else []
        if defaults:
            prices.append({id: cost for id, cost in defaults.items() if not any(id in price for price in prices)})
        prices += [effect.cost for effect in effects.get(node, ()) if army.applies(effect, node)]
        node.cost = dict.fromkeys(resources, 0)
        for price in prices:
            for resource, formula in price.items():
                node.cost[resource] += army.number(formula, node)
                if army.is_doubtful:
                    _mark_unknown(node)
        _add_up(node)
    army.root.cost = dict.fromkeys(resources, 0)
    for unit in army.root.options:
        unit.totals = unit.totals or army.root.cost
    _add_up(army.root)


def _prices(node: Fielded, entry: Entry) -> Iterator[Mapping[str, Formula]]:
    yield entry.cost
    if entry.size.prices:
        price = next((price for band, price in entry.size.prices.items() if in_band(node.size, band)), None)
        if price is None:
            _mark_unknown(node)
        else:
            yield price


def _mark_unknown(node: Fielded) -> None:
    node.unknown |= {OWN_COST}
    node.mark_unknown(COST)


def _add_up(node: Fielded) -> None:
    totals = node.totals = dict(node.cost)
    for option in node.options:
        for resource, amount in option.totals.items():
            totals[resource] += option.count * amount
    for resource, amount in totals.items():
        if type(amount) is not int:
            totals[resource] = exact(amount)
