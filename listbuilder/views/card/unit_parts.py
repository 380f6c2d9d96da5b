"""Lists what a checked unit consists of, in the catalog's order, so that the order of typing makes no difference."""

from collections.abc import Iterator

from listbuilder.catalog.model import Catalog, RuleUse
from listbuilder.numbers import Number
from listbuilder.validator import Fielded


def sorted_options(node: Fielded) -> list[Fielded]:
    """Returns the options of a unit or an option. Those that the catalog does not know come last."""
    if len(node.options) < 2 or not node.entry:
        return node.options
    places = {id: place for place, id in enumerate(node.entry.options)}
    return sorted(node.options, key=lambda option: places[option.entry.id] if option.entry else len(places))


def with_all_options(node: Fielded) -> Iterator[Fielded]:
    """Yields a unit or an option, and then its options at every depth."""
    yield node
    for option in sorted_options(node):
        yield from with_all_options(option)


def is_member(option: Fielded) -> bool:
    """Tells whether an option has models or stats of its own, as a gun team has, and so gets a row of its own."""
    return bool(option.entry and (option.models or option.stats or option.entry.asks or option.entry.blanks))


def members_of(unit: Fielded) -> list[Fielded]:
    """Returns the unit's options, at every depth, that have models or stats of their own."""
    return [node for node in with_all_options(unit) if node is not unit and is_member(node)]


def copies_in_unit(option: Fielded) -> int:
    """Returns how many of an option there are in one copy of its unit."""
    return option.copies // option.unit.copies


def gear_of(unit: Fielded) -> dict[str, Number]:
    """Returns how many of each piece of gear the unit ends up with, by id. Its own gear comes before its options'."""
    given = (id for node in with_all_options(unit) if node.entry for id in node.entry.gear)
    return {id: unit.gear[id] for id in (*given, *unit.gear) if id in unit.gear}


def rules_of(catalog: Catalog, unit: Fielded) -> list[RuleUse]:
    """Returns the special rules of the unit, its options and its gear, each once."""
    own = [use for node in with_all_options(unit) for use in node.rules]
    of_gear = [use for id in gear_of(unit) for use in catalog.gear[id].rules]
    return list(dict.fromkeys(own + of_gear))
