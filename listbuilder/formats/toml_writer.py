"""Writes a list as a new TOML file."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import tomli_w

from listbuilder.files.toml import FORMAT
from listbuilder.numbers import Number, exact
from listbuilder.roster import Roster, Selection
from listbuilder.validator import Report

PRICES_COMMENT = "# Prices when this list was saved. They never count; they only show what a catalog update changed.\n"


def stamped(report: Report) -> Roster:
    """Returns the list to save, with the catalog's version and today's prices. It keeps its own catalog and limit."""
    roster, catalog = report.roster, report.catalog
    if any(problem.code == "wrong-catalog" for problem in report.problems):
        return roster
    prices: dict[str, dict[str, Number]] = {}
    for resource, key, price in report.prices():
        # A resource that only counts models has no prices to change.
        # In BattleScribe data most selections are free, and their zeros would be most of the file.
        is_kept = price or (resource == catalog.resource.id and not catalog.has_opaque_rules)
        if is_kept and not catalog.resources[resource].cost:
            prices.setdefault(resource, {})[key] = price
    return replace(
        roster, catalog=roster.catalog or catalog.id, catalog_version=catalog.version or None, saved_prices=prices
    )


def write_toml(roster: Roster) -> str:
    """Returns the text of a new list file."""
    data = roster_data(roster)
    tables = [(key, table) for key in ("forces", "units") for table in data.pop(key, [])]
    inline, prices = (
        {key: data.pop(key) for key in ("other-limits", "options") if key in data},
        data.pop("prices", None),
    )
    # tomli-w would give every option and stat a heading of its own, which is hard to read and to edit.
    parts = [tomli_w.dumps(data) + "".join(_key_line(*pair) for pair in inline.items())]
    parts += [f"[[{heading}]]\n" + "".join(_key_line(*pair) for pair in table.items()) for heading, table in tables]
    if prices:
        parts.append(PRICES_COMMENT + tomli_w.dumps({"prices": prices}))
    return "\n".join(parts)


def roster_data(roster: Roster) -> dict[str, Any]:
    """Returns the list as TOML data, without the keys that would only repeat their defaults."""
    return _without_empty_values(
        {
            "format": FORMAT,
            "catalog": roster.catalog,
            "catalog-version": roster.catalog_version,
            "name": roster.name,
            "player": roster.player,
            "limit": _toml_value(roster.limit),
            "builder": roster.builder,
            "friendly": roster.friendly or None,
            "language": roster.language,
            "colour": roster.colour,
            "notes": roster.notes,
            "total": _toml_value(roster.claimed_total),
            "unread": list(roster.unread),
            "skipped": list(roster.skipped),
            "other-limits": _toml_values(roster.other_limits),
            "options": _options_data(roster.options),
            "forces": [selection_data(force, "force") for force in roster.forces],
            "units": [selection_data(unit, "unit") for unit in roster.units],
            "prices": {resource: _toml_values(prices) for resource, prices in roster.saved_prices.items()},
        }
    )


def selection_data(selection: Selection, key: str) -> dict[str, Any]:
    """Returns a unit, an option or a force as TOML data, with its id under `key`."""
    return _without_empty_values(
        {
            key: selection.id,
            "name": selection.name,
            "within": selection.within,
            "count": None if selection.count == 1 else selection.count,
            "size": selection.size,
            "options": _options_data(selection.options),
            "stats": _toml_values(selection.stats),
            "links": dict(selection.links),
            "notes": selection.notes,
            "cost": _toml_value(selection.claimed_cost),
        }
    )


def _options_data(options: Sequence[Selection]) -> list[Any]:
    """Returns each option as a table, or as its id alone if there is nothing more to state."""
    tables = (selection_data(option, "option") for option in options)
    return [table["option"] if len(table) == 1 else table for table in tables]


def _without_empty_values(table: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in table.items() if value not in (None, [], {})}


def _toml_values(values: Mapping[str, Number | str]) -> dict[str, Any]:
    return {key: _toml_value(value) for key, value in values.items()}


def _toml_value(value: Number | str | None) -> int | float | str | None:
    if value is None or isinstance(value, int | str):
        return value
    return float(value) if exact(float(value)) == value else str(value)  # A third is written "1/3".


def _key_line(key: str, value: Any) -> str:
    """Writes `key = value`. An array that holds tables gets a line for each item."""
    if isinstance(value, list) and any(isinstance(item, dict) for item in value):
        return f"{key} = [\n" + "".join(f"  {_inline(item)},\n" for item in value) + "]\n"
    return f"{key} = {_inline(value)}\n"


def _inline(value: Any) -> str:
    """Writes a value on one line. tomli-w does the quoting of each key and each plain value."""
    if isinstance(value, list):
        return f"[{', '.join(map(_inline, value))}]"
    if isinstance(value, dict):
        keys = (tomli_w.dumps({key: 0}).removesuffix(" = 0\n") for key in value)
        return f"{{ {', '.join(f'{key} = {_inline(item)}' for key, item in zip(keys, value.values(), strict=True))} }}"
    return tomli_w.dumps({"key": value}).removeprefix("key = ").removesuffix("\n")
