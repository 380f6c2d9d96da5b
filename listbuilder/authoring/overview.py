"""A catalog as a price list: its units, and the options of each."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from listbuilder import limits
from listbuilder.advice import never_legal
from listbuilder.authoring.offers import Lineup, lineups
from listbuilder.authoring.prices import Pricer, SizePrice, conditional_prices
from listbuilder.catalog import Catalog, Choice, Entry
from listbuilder.catalog.formulas import Formula
from listbuilder.catalog.model import Named, Size
from listbuilder.catalog.schema import SECTIONS
from listbuilder.catalog.sizes import Band
from listbuilder.catalog.text import Text
from listbuilder.numbers import Number, plain_number
from listbuilder.problems import Problem


class Offer(NamedTuple):
    """A unit as the list may take it, or an option as one holder may."""

    entry: Entry
    choice: Choice | None
    sizes: Sequence[SizePrice]
    sizes_by_option: Mapping[Entry, Sequence[Band]]  # Where one of its choices settles them.
    obstacle: Problem | None  # Why no legal list can hold it.


class Overview(NamedTuple):
    catalog: Catalog
    limit: Number | None
    language: str | None
    units: Sequence[Offer]
    options: Mapping[Entry, Sequence[Offer]]  # By holder.

    def to_json(self, has_rulings: bool) -> dict[str, Any]:
        catalog, language = self.catalog, self.language
        rulings = [{"subject": named.id, "text": text.local(language)} for named, text in rulings_of(catalog)]
        return {
            **summary_json(catalog, language),
            "limit": None if self.limit is None else plain_number(self.limit),
            "units": [self._offer_json(offer) for offer in self.units],
            "options": {
                holder.id: [self._offer_json(offer) for offer in offers] for holder, offers in self.options.items()
            },
            "choices": [
                {"id": choice.id, "name": choice.name.local(language), **_bounds_json(choice)}
                | {"default": choice.default and choice.default.id}
                for choice in catalog.choices.values()
            ],
            "conditional_prices": [
                {"id": effect.id, "each": list(effect.each), "when": _formula_json(effect.when)}
                | {"cost": {id: _formula_json(cost) for id, cost in effect.cost.items()}}
                for effect in conditional_prices(catalog)
            ],
            "restrictions": [
                {"id": rule.id, "name": rule.name.local(language), "severity": rule.severity}
                | {"reason": rule.reason.local(language) or None}
                for rule in catalog.restrictions.values()
            ],
            **({"rulings": rulings} if has_rulings else {}),
        }

    def _offer_json(self, offer: Offer) -> dict[str, Any]:
        return {
            "id": offer.entry.id,
            "name": offer.entry.name.local(self.language),
            "tags": list(offer.entry.tags),
            "choice": offer.choice and offer.choice.id,
            **_bounds_json(offer.entry),
            "size": _bounds_json(offer.entry.size),
            "sizes": [
                {"min": least, "max": most, "prices": {id: price.to_json() for id, price in prices.items()}}
                for (least, most), prices in offer.sizes
            ],
            "never_legal": offer.obstacle and offer.obstacle.message,
        }


def survey(catalog: Catalog, limit: Number | None = None, language: str | None = None) -> Overview:
    """With no `limit`, what is marked cannot be fielded at any limit that the catalog offers."""
    pricer = Pricer(catalog, limit)
    obstacles = {problem.subject: problem for problem in never_legal(catalog, limit, language=language)}

    def obstacle(way: Lineup, entry: Entry) -> Problem | None:
        problem = obstacles.get(f"{way[0].id}/{entry.id}" if way else entry.id)
        if problem and len(way) > 1:  # The holder's options are shown once, for all the units that may hold it.
            units = (unit for unit in catalog.units.values() if way[-1] in lineups(unit))
            if not all(unit.id in obstacles or f"{unit.id}/{entry.id}" in obstacles for unit in units):
                return None
        return problem

    def offers(holder: Entry, way: Lineup) -> Iterator[Offer]:
        for offer in holder.offers:
            choice = offer if isinstance(offer, Choice) else None
            for entry in offer.options.values() if isinstance(offer, Choice) else [offer]:
                lineup = (*way, entry)
                yield Offer(entry, choice, pricer.prices(lineup), pricer.sizes_by_option(lineup), obstacle(way, entry))

    ways = {entry: way for entry, way in lineups(catalog.root).items() if entry.offers and len(way) < limits.NESTING}
    options = {holder: list(offers(holder, way)) for holder, way in ways.items()}
    return Overview(catalog, limit, language, list(offers(catalog.root, ())), options)


def definitions(catalog: Catalog) -> Iterator[tuple[str, Named]]:
    """Each with its section. Templates are not among them, as only their users are compiled."""
    for section in SECTIONS:
        if section in ("units", "options"):
            is_unit = section == "units"
            yield from ((section, entry) for entry in catalog.entries.values() if entry.is_unit == is_unit)
        elif section != "templates":
            yield from ((section, named) for named in getattr(catalog, section).values())


def rulings_of(catalog: Catalog) -> list[tuple[Named, Text]]:
    everything = (catalog, *(named for _, named in definitions(catalog)))
    return [(named, ruling) for named in everything for ruling in named.rulings]


def summary_json(catalog: Catalog, language: str | None) -> dict[str, Any]:
    return {
        "id": catalog.id,
        "name": catalog.name.local(language),
        "version": catalog.version or None,
        "languages": list(catalog.languages),
        "resources": list(catalog.resources),
        "limits": [plain_number(limit) for limit in catalog.resource.limits],
        "file": str(catalog.path),
    }


def _bounds_json(offer: Entry | Choice | Size) -> dict[str, Any]:
    return {"min": _formula_json(offer.min), "max": _formula_json(offer.max)}


def _formula_json(formula: Formula | None) -> int | float | str | None:
    if formula is None:
        return None
    return plain_number(formula.constant) if isinstance(formula.constant, Number) else formula.text
