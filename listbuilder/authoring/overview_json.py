"""The JSON of `catalog show`, and the summary of a catalog that the other `catalog` commands give."""

from collections.abc import Sequence
from typing import Any

from listbuilder.authoring.overview import Overview, OverviewItem, conditional_prices, rulings_of
from listbuilder.catalog import Catalog, Choice, Entry
from listbuilder.catalog.formulas import Formula
from listbuilder.catalog.model import Profile, Size
from listbuilder.numbers import Number, plain_number


def overview_json(overview: Overview, has_rulings: bool) -> dict[str, Any]:
    catalog, language = overview.catalog, overview.language

    def listed(items: Sequence[OverviewItem]) -> list[dict[str, Any]]:
        return [_item_json(item, language) for item in items]

    rulings = [{"subject": named.id, "text": text.local(language)} for named, text in rulings_of(catalog)]
    return {
        **summary_json(catalog, language),
        "limit": None if overview.limit is None else plain_number(overview.limit),
        "units": listed(overview.units),
        "options": {table.key: listed(table.items) for table in overview.options},
        **_unless_empty(
            list_options=listed(overview.list_options),
            forces=listed(overview.forces),
            factions={faction.id: listed(items) for faction, items in overview.factions.items()},
        ),
        "choices": [
            {"id": choice.id, "name": choice.name.local(language), **_bounds_json(choice)}
            | {"default": choice.default and choice.default.id}
            | _unless_empty(choices=[inner.id for inner in choice.offers if isinstance(inner, Choice)])
            for choice in catalog.choices.values()
        ],
        "conditional_prices": [
            {"id": effect.id, "each": list(effect.each), "when": _formula_json(effect.when)}
            | {"cost": {id: _formula_json(cost) for id, cost in effect.cost.items()}}
            | _unless_empty(factions=list(effect.factions))
            for effect in conditional_prices(catalog)
        ],
        "restrictions": [
            {"id": rule.id, "name": rule.name.local(language), "severity": rule.severity}
            | {"reason": rule.reason.local(language) or None}
            | _unless_empty(factions=list(rule.factions))
            for rule in catalog.restrictions.values()
        ],
        **({"rulings": rulings} if has_rulings else {}),
    }


def _item_json(item: OverviewItem, language: str | None) -> dict[str, Any]:
    entry, choice = item.listing.entry, item.listing.choice
    return {
        "id": entry.id,
        "name": entry.name.local(language),
        "tags": list(entry.tags),
        "choice": choice and choice.id,
        **_bounds_json(entry),
        "size": _bounds_json(entry.size),
        "sizes": [
            {"min": least, "max": most, "prices": {id: price.to_json() for id, price in prices.items()}}
            for (least, most), prices in item.prices.items()
        ],
        "never_legal": item.obstacle and item.obstacle.message,
        **_unless_empty(
            outer_choices=[outer.id for outer in item.listing.choices[:-1]],
            factions=list(entry.factions),
            within=list(entry.within),
            profiles=[_profile_json(profile, item.listing.catalog, language) for profile in entry.profiles],
        ),
    }


def _profile_json(profile: Profile, catalog: Catalog, language: str | None) -> dict[str, Any]:
    stats = {id: catalog.stats[id].show(value, language) for id, value in profile.stats.items()}
    return {"id": profile.id, "name": profile.name.local(language), "stats": stats}


def summary_json(catalog: Catalog, language: str | None) -> dict[str, Any]:
    """Returns the keys that describe a catalog in the JSON of every `catalog` command."""
    return {
        "id": catalog.id,
        "name": catalog.name.local(language),
        "version": catalog.version or None,
        "languages": list(catalog.languages),
        "resources": list(catalog.resources),
        "limits": [plain_number(limit) for limit in catalog.resource.limits],
        "file": str(catalog.path),
    }


def _unless_empty(**values: Any) -> dict[str, Any]:
    """Returns the keys that have something in them, so that a small game's JSON lacks those of large games."""
    return {key: value for key, value in values.items() if value}


def _bounds_json(offer: Entry | Choice | Size) -> dict[str, Any]:
    return {"min": _formula_json(offer.min), "max": _formula_json(offer.max)}


def _formula_json(formula: Formula | None) -> int | float | str | None:
    """Gives a plain number as a number, and any other formula as its text."""
    if formula is None:
        return None
    return plain_number(formula.constant) if isinstance(formula.constant, Number) else formula.text
