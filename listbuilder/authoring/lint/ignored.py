"""Finds keys that do nothing where they stand, and prices that are probably mistakes."""

from collections.abc import Iterator

from listbuilder.authoring.lint.findings import Finding, Inspection
from listbuilder.authoring.structure import own_labels
from listbuilder.catalog import Choice, Entry
from listbuilder.catalog.model import Change, Stat
from listbuilder.numbers import Number, show_number
from listbuilder.problems import Address

# Each of these keys changes an option's parent. Beside it is the key that does the same for a unit itself.
_FOR_A_PARENT = {"sets": "stats", "adds": "stats", "grants": "tags", "revokes": "without", "replaces": "without"}


def find_ignored_keys(inspection: Inspection) -> Iterator[Finding]:
    """Warns of each key of an entry, an effect, a choice or a stat that can have no effect."""
    catalog = inspection.catalog
    for entry in catalog.entries.values():
        holders = inspection.holders.get(entry.id, [])
        if entry.is_unit and not holders:
            for key, instead in _FOR_A_PARENT.items():
                if getattr(entry, key):
                    message = f'"{key}" changes the parent of an option, and the unit "{entry.id}" is never an option'
                    advice = f'for the unit itself, use "{instead}"'
                    yield Finding((*entry.address, key), "no-effect", message, advice)
        elif not entry.is_unit and holders == [catalog.list_options]:
            for key in _FOR_A_PARENT:
                if getattr(entry, key):
                    message = f'"{key}" changes the parent of an option, and only the list itself takes "{entry.id}"'
                    advice = f'to change the list\'s units, write an effect with factions = ["{entry.id}"]'
                    yield Finding((*entry.address, key), "no-effect", message, advice)
        if entry.links and not entry.is_unit:
            message = f'only units can link, and "{entry.id}" is an option'
            yield Finding((*entry.address, "links"), "no-effect", message, "give the link to its unit, with a when")
        yield from _additions_to_text(inspection, entry, entry.address, holders)
    for effect in catalog.effects.values():
        if not (effect.cost or effect.rules or effect.changed_tags or effect.sets or effect.adds):
            message = f'the effect "{effect.id}" changes nothing'
            yield Finding(("effects", effect.id), "no-effect", message, "give it a cost, rules, grants, sets or adds")
        if effect.adds:
            reached = [entry for entry in catalog.entries.values() if own_labels(entry).intersection(effect.each)]
            yield from _additions_to_text(inspection, effect, ("effects", effect.id), reached)
    changed = {variant.id for variant in catalog.variants}  # A holder may have raised the maximum of one of these.
    for choice in catalog.choices.values():
        if changed.isdisjoint(choice.options):
            yield from _unreachable_bounds(choice)
    for stat in catalog.stats.values():
        yield from _ignored_bounds(stat)


def find_doubtful_prices(inspection: Inspection) -> Iterator[Finding]:
    """Warns of a cost on top of prices by size, of one cost for every size, and of a unit with no price at all."""
    catalog = inspection.catalog
    for entry in catalog.entries.values():
        address, size = entry.address, entry.size
        flat = [id for id, cost in entry.cost.items() if cost.is_constant and cost.constant]
        by_size = {id for price in size.prices.values() for id in price}
        is_own = "cost" in inspection.data[str(address[0])][entry.id]
        if is_own and by_size.intersection(flat):
            message = f'the cost of "{entry.id}" is added to the price of its size; it does not replace it'
            yield Finding((*address, "cost"), "doubtful-price", message, 'give each size its whole price in "sizes"')
        elif flat[:1] == [catalog.resource.id] and _has_several_sizes(entry):
            price = entry.cost[flat[0]].text
            advice = f'for a price a model, write cost = "{price} * size"; if it is meant, sizes = {{ "1+" = {price} }}'
            yield Finding((*address, "cost"), "doubtful-price", f'"{entry.id}" costs {price} at any size', advice)
        elif entry.is_unit and _has_no_price(inspection, entry):
            advice = "give it a cost; cost = 0 says that it is meant to be free"
            yield Finding(address, "doubtful-price", f'the unit "{entry.id}" has no price', advice)


def _has_several_sizes(entry: Entry) -> bool:
    size = entry.size
    if size.prices:
        return len(size.prices) > 1 or any(least != most for least, most in size.prices)
    return size.max is None or size.min is None or size.max.text != size.min.text


def _has_no_price(inspection: Inspection, unit: Entry) -> bool:
    """Whether no cost is written for the unit or, if it must take options, for any of those."""
    catalog = inspection.catalog
    has_no_size = unit.size.max is not None and unit.size.max.constant == 0
    needs_options = has_no_size or unit.required_options or any(choice.min for choice in unit.choices)
    parts = unit.family() if needs_options else [unit]
    if any(resource.cost for resource in catalog.resources.values()):
        return False
    return not any(part.cost or any(part.size.prices.values()) for part in parts)


def _additions_to_text(
    inspection: Inspection, change: Change, address: Address, targets: list[Entry]
) -> Iterator[Finding]:
    """Warns where `adds` names a stat that is text in general, or on one of the `targets` that it changes."""
    for id in change.adds:
        stat = inspection.catalog.stats[id]
        values = [target.stats[id].constant for target in targets if id in target.stats]
        text = next((value for value in values if isinstance(value, str) and value not in stat.values), None)
        if text is not None or stat.type in ("text", "dice") or stat.forms:
            message = f'nothing can be added to "{text or id}", as it is not a number'
            advice = f'use "sets"; or write "{id}" as a number, and give [stats.{id}] a suffix'
            yield Finding((*address, "adds", id), "no-effect", message, advice)


def _unreachable_bounds(choice: Choice) -> Iterator[Finding]:
    """Warns of a choice that has no options, or whose `max` is more than its options allow together."""
    address, most = ("choices", choice.id), choice.max and choice.max.constant
    each = [option.max and option.max.constant for option in choice.options.values()]
    counts = [count for count in each if isinstance(count, Number)]
    if not each:
        yield Finding(address, "no-effect", f'the choice "{choice.id}" has no options', 'list them in "options"')
    elif isinstance(most, Number) and len(counts) == len(each) and most > sum(counts):
        message = (
            f'"{choice.id}" allows {show_number(most)}, but its options allow only {show_number(sum(counts))} in all'
        )
        advice = 'an option may be taken once unless it has a max of its own, such as max = "any"'
        yield Finding((*address, "max"), "no-effect", message, advice)


def _ignored_bounds(stat: Stat) -> Iterator[Finding]:
    """Warns of a stat's `min`, `max`, `above` or `dice` that its type does not use."""
    is_numeric = stat.type in ("any", "number", "whole") and not stat.forms
    keys = [key for key in ("min", "max", "above") if getattr(stat, key) is not None and not is_numeric]
    if stat.dice and stat.type != "dice":
        keys.append("dice")
    for key in keys:
        message = f'"{key}" is not checked for this type of stat'
        yield Finding(("stats", stat.id, key), "no-effect", message, "change its type, or remove the key")
