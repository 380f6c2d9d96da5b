"""Writing a list as a new TOML file."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import tomli_w

from listbuilder.files.toml import FORMAT
from listbuilder.numbers import Number, exact
from listbuilder.roster import Roster, Selection
from listbuilder.validator import Report
from listbuilder.validator.claims import current_prices

PRICES_COMMENT = "# Prices when this list was saved. They never count; they only show what a catalog update changed.\n"


def stamped(report: Report) -> Roster:
    """The list with the catalog's version and today's prices. What the checker overrode stays as the list had it."""
    roster, catalog = report.roster, report.catalog
    if any(problem.code == "wrong-catalog" for problem in report.problems):
        return roster
    prices: dict[str, dict[str, Number]] = {}
    for resource, key, price, _ in current_prices(report.root.state):
        # A resource that only counts models has no prices to change.
        if not catalog.resources[resource].cost and (price or resource == catalog.resource.id):
            prices.setdefault(resource, {})[key] = price
    return replace(
        roster, catalog=roster.catalog or catalog.id, catalog_version=catalog.version or None, saved_prices=prices
    )


def write_toml(roster: Roster) -> str:
    data = roster_data(roster)
    units, prices = data.pop("units", []), data.pop("prices", None)
    parts = [tomli_w.dumps(data)]
    # tomli-w would give every option and stat a heading of its own, which is hard to read and to edit.
    parts += ["[[units]]\n" + "".join(_pair(key, value) for key, value in unit.items()) for unit in units]
    if prices:
        parts.append(PRICES_COMMENT + tomli_w.dumps({"prices": prices}))
    return "\n".join(parts)


def roster_data(roster: Roster) -> dict[str, Any]:
    """The list as TOML data, without the keys that would only repeat their defaults."""
    return _stated(
        {
            "format": FORMAT,
            "catalog": roster.catalog,
            "catalog-version": roster.catalog_version,
            "name": roster.name,
            "player": roster.player,
            "limit": _value(roster.limit),
            "friendly": roster.friendly or None,
            "language": roster.language,
            "notes": roster.notes,
            "total": _value(roster.claimed_total),
            "unread": list(roster.unread),
            "skipped": list(roster.skipped),
            "units": [selection_data(unit, "unit") for unit in roster.units],
            "prices": {resource: _values(prices) for resource, prices in roster.saved_prices.items()},
        }
    )


def selection_data(selection: Selection, key: str) -> dict[str, Any]:
    options = [selection_data(option, "option") for option in selection.options]
    return _stated(
        {
            key: selection.id,
            "name": selection.name,
            "count": None if selection.count == 1 else selection.count,
            "size": selection.size,
            "options": [option["option"] if len(option) == 1 else option for option in options],
            "stats": _values(selection.stats),
            "links": dict(selection.links),
            "notes": selection.notes,
            "cost": _value(selection.claimed_cost),
        }
    )


def _stated(table: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in table.items() if value not in (None, [], {})}


def _values(values: Mapping[str, Number | str]) -> dict[str, Any]:
    return {key: _value(value) for key, value in values.items()}


def _value(value: Number | str | None) -> int | float | str | None:
    if value is None or isinstance(value, int | str):
        return value
    return float(value) if exact(float(value)) == value else str(value)  # A third is written "1/3".


def _pair(key: str, value: Any) -> str:
    if isinstance(value, list) and any(isinstance(item, dict) for item in value):
        return f"{key} = [\n" + "".join(f"  {_inline(item)},\n" for item in value) + "]\n"
    return f"{key} = {_inline(value)}\n"


def _inline(value: Any) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(_inline, value))}]"
    if isinstance(value, dict):
        keys = (tomli_w.dumps({key: 0}).removesuffix(" = 0\n") for key in value)
        return f"{{ {', '.join(f'{key} = {_inline(item)}' for key, item in zip(keys, value.values(), strict=True))} }}"
    return tomli_w.dumps({"key": value}).removeprefix("key = ").removesuffix("\n")
