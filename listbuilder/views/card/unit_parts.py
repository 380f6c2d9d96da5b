"""Lists what a checked unit consists of, in the catalog's order, so that the order of typing makes no difference."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from listbuilder.catalog.formulas import Formula, FormulaError
from listbuilder.catalog.model import Catalog, RuleUse
from listbuilder.numbers import Number
from listbuilder.validator import Fielded
from listbuilder.views.card.prose import prose_rules


class Loadouts(NamedTuple):
    """Who in a unit carries which gear. Each amount is by the gear's id, and for one copy of the unit."""

    shared: dict[str, Number]  # This belongs to the unit as a whole. In a unit of one kind of model, all gear does.
    by_carrier: dict[Fielded, dict[str, Number]]  # The unit itself stands here for its own models.


def sorted_options(node: Fielded) -> list[Fielded]:
    """Returns the options of a unit or an option. Those that the catalog does not know come last."""
    if len(node.options) < 2 or not node.entry:
        return node.options
    places = {id: place for place, id in enumerate(node.entry.options)}
    return sorted(node.options, key=lambda option: places.get(option.entry.id if option.entry else "", len(places)))


def with_all_options(node: Fielded) -> Iterator[Fielded]:
    """Yields a unit or an option, and then its options at every depth."""
    yield node
    for option in sorted_options(node):
        yield from with_all_options(option)


def is_member(catalog: Catalog, option: Fielded) -> bool:
    """Tells whether an option has models, or stats to show, as a gun team has, and so gets a row of its own."""
    entry = option.entry
    has_stats = any(catalog.stats[id].placement != "hidden" for id in option.stats)
    return bool(entry and (option.models or has_stats or entry.asks or entry.blanks or entry.profiles))


def members_of(catalog: Catalog, unit: Fielded) -> list[Fielded]:
    """Returns the unit's options, at every depth, that have models or stats of their own."""
    return [node for node in with_all_options(unit) if node is not unit and is_member(catalog, node)]


def copies_in_unit(option: Fielded) -> int:
    """Returns how many of an option there are in one copy of its unit."""
    return option.copies // option.unit.copies


def gear_of(unit: Fielded) -> dict[str, Number]:
    """Returns how many of each piece of gear the unit ends up with, by id. Its own gear comes before its options'."""
    amounts = unit.gear
    given = (id for node in with_all_options(unit) if node.entry for id in node.entry.gear)
    return {id: amounts[id] for id in (*given, *amounts) if id in amounts}


def main_first(catalog: Catalog, gear_ids: Iterable[str]) -> list[str]:
    """Sorts gear so that weapons come before gear that has no numbers, and last resorts at the end."""
    gear = (catalog.gear[id] for id in gear_ids)
    return [one.id for one in sorted(gear, key=lambda one: (one.is_backup, not (one.stats or one.profiles)))]


def holds(condition: Formula | None, node: Fielded) -> bool:
    """Reads a condition for showing something. One that is not given, or that fails on this unit, hides nothing."""
    try:
        return condition is None or bool(node.read(condition.tree))
    except FormulaError:
        return True


def loadouts_of(unit: Fielded) -> Loadouts:
    """Divides the unit's gear among its own models and each option that has models of its own."""
    whole = gear_of(unit)
    carriers = [node for node in with_all_options(unit) if node is not unit and node.size]
    if not any(carrier.gear for carrier in carriers) and not (carriers and unit.size):
        return Loadouts(whole, {})
    held = {node: {id: n * copies_in_unit(node) for id, n in gear_of(node).items()} for node in (unit, *carriers)}
    for carrier in carriers:
        assert carrier.parent
        around = held[carrier_of(carrier.parent)]
        for id, amount in carrier.gear.items():
            around[id] = around.get(id, 0) - amount * copies_in_unit(carrier)
    # If an option of the whole unit takes gear away from its members, the list does not say who gave it up,
    # nor who has the gear that came in its place.
    unclear = {id for gear in held.values() for id, amount in gear.items() if amount < 0}
    shared = {id: amount for id, amount in whole.items() if id in unclear}
    for id, amount in held[unit].items():
        is_added = bool(unit.entry and id not in unit.entry.gear)
        is_for_all = not unit.size or amount == unit.models != unit.size
        if id not in unclear and amount and (is_for_all or (unclear and is_added)):
            shared[id], held[unit][id] = amount, 0
    kept = {node: {id: n for id, n in gear.items() if n and id not in unclear} for node, gear in held.items()}
    return Loadouts(shared, {node: gear for node, gear in kept.items() if gear})


def carrier_of(node: Fielded) -> Fielded:
    """Returns the nearest of a selection and its holders that has models of its own, or else its unit."""
    while node.parent and node is not node.unit and not node.size:
        node = node.parent
    return node


def rules_of(catalog: Catalog, unit: Fielded) -> list[RuleUse]:
    """Returns the special rules of the unit, its options and its gear, with those of their profiles, each once."""
    return rules_among(catalog, with_all_options(unit), gear_of(unit))


def rules_among(catalog: Catalog, nodes: Iterable[Fielded], gear_ids: Iterable[str]) -> list[RuleUse]:
    """Returns the special rules of just these selections and this gear, with those of their profiles, each once."""
    uses: list[RuleUse] = []
    for node in nodes:
        uses += prose_rules(catalog, node) if catalog.has_opaque_rules else node.rules
        uses += (use for profile in (node.entry.profiles if node.entry else ()) for use in profile.rules)
    for gear in (catalog.gear[id] for id in gear_ids):
        uses += gear.rules
        uses += (use for profile in gear.profiles for use in profile.rules)
    return list(dict.fromkeys(uses))


def forces_around(node: Fielded) -> list[Fielded]:
    """Returns the forces that a unit or a force stands in, the outermost first."""
    return [*forces_around(node.force), node.force] if node.force else []
