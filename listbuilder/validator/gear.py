"""Each selection's final loadout: all the gear is added, and then what is replaced is taken away."""

from collections.abc import Mapping
from typing import NamedTuple

from listbuilder.catalog.formulas import Formula
from listbuilder.numbers import Number, exact
from listbuilder.validator.fielded import GEAR, SIZE, Fielded
from listbuilder.validator.state import CheckState


class Shortage(NamedTuple):
    holder: Fielded
    gear: str
    missing: Number
    replacers: list[tuple[Fielded, Number]]


def settle_gear(state: CheckState) -> list[Shortage]:
    shortages: list[Shortage] = []
    replaced: dict[Fielded, dict[str, Number]] = {}
    for node in reversed(state.selections):
        entry = node.entry
        if not entry or not (entry.gear or entry.replaces or node.options):
            continue
        own = _amounts(state, node, entry.gear)
        all_gear: dict[str, Number] = {}
        if entry.replaces:
            replaced[node] = _amounts(state, node, entry.replaces)
        for option in node.options:
            _add(all_gear if option.size else own, option.gear, option.count)
            if option in replaced:
                _add(own, replaced[option], -option.count)
        # An option with no models hands what it lacks on to the models that carry it.
        if node.size or node.parent is state.root:
            for gear, amount in own.items():
                if amount < 0:
                    spare = min(all_gear.get(gear, 0), -amount)
                    all_gear[gear], own[gear] = all_gear.get(gear, 0) - spare, 0
                    if amount + spare < 0 and GEAR not in node.unknown:
                        shortages.append(Shortage(node, gear, -amount - spare, _replacers(node, gear, replaced)))
        _add(own, all_gear, 1)
        node.gear = _held(own)
    for shortage in shortages:
        shortage.holder.mark_unknown(GEAR)
    total: dict[str, Number] = {}
    for unit in state.root.options:
        _add(total, unit.gear, unit.count)
    state.root.gear = total
    return shortages


def _amounts(state: CheckState, node: Fielded, amounts: Mapping[str, Formula | None]) -> dict[str, Number]:
    found: dict[str, Number] = {}
    for gear, formula in amounts.items():
        found[gear] = state.number(formula, node) if formula else node.size or 1
        if state.is_doubtful if formula else SIZE in node.unknown:
            node.mark_unknown(GEAR)
    return found


def _held(amounts: Mapping[str, Number]) -> dict[str, Number]:
    return {gear: amount if type(amount) is int else exact(amount) for gear, amount in amounts.items() if amount}


def _add(total: dict[str, Number], amounts: Mapping[str, Number], times: int) -> None:
    for gear, amount in amounts.items():
        total[gear] = total.get(gear, 0) + times * amount


def _replacers(holder: Fielded, gear: str, replaced: dict[Fielded, dict[str, Number]]) -> list[tuple[Fielded, Number]]:
    amounts = ((option, replaced.get(option, {}).get(gear)) for option in holder.walk())
    return [(option, option.copies // holder.copies * amount) for option, amount in amounts if amount]
