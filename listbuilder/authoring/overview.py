"""What `catalog show` says about a catalog, as data."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

from listbuilder.advice import never_legal
from listbuilder.authoring.flat_prices import FlatPrices
from listbuilder.authoring.prices import PriceSummariser, PriceSummary, has_fixed_bounds
from listbuilder.authoring.structure import PROVING, definitions, first_listings
from listbuilder.catalog import Catalog, Choice, Entry
from listbuilder.catalog.attacks import compile_attacks
from listbuilder.catalog.formulas import Formula
from listbuilder.catalog.model import Effect, Named
from listbuilder.catalog.sizes import Band
from listbuilder.catalog.text import Text
from listbuilder.editing.offers import Listing, factions_of, price_list
from listbuilder.messages import Message
from listbuilder.numbers import Number
from listbuilder.printing.progress import Progress, counted, ignore_progress
from listbuilder.problems import Problem

_PRICING = Message("Pricing the options")


@dataclass(frozen=True, eq=False)
class OverviewItem:
    """A unit, a force or an option, with its prices. Holders share the item of an option whose price is flat."""

    listing: Listing
    prices: Mapping[Band, Mapping[str, PriceSummary]]  # These are by range of its own sizes, and then by resource.
    sizes_by_option: Mapping[Entry, Sequence[Band]]  # This is empty unless one of its choices decides its sizes.
    obstacle: Problem | None  # This says why no legal list can hold it.


class OptionTable(NamedTuple):
    """The options of one unit, force or option."""

    holder: Entry
    changed_by: Entry | None  # The holder has these options only where this entry, which changes it, offers it.
    items: Sequence[OverviewItem]

    @property
    def key(self) -> str:
        return f"{self.changed_by.id}/{self.holder.id}" if self.changed_by else self.holder.id


class Overview(NamedTuple):
    """A catalog's units, forces and choices of the list, and the options of each of them that has any."""

    catalog: Catalog
    limit: Number | None
    language: str | None
    units: Sequence[OverviewItem]
    forces: Sequence[OverviewItem]
    list_options: Sequence[OverviewItem]
    factions: Mapping[Entry, Sequence[OverviewItem]]  # These are the units of each faction, at its own prices.
    options: Sequence[OptionTable]


def overview_of(
    catalog: Catalog, limit: Number | None = None, language: str | None = None, progress: Progress = ignore_progress
) -> Overview:
    """Prices every unit and option. With no `limit`, an obstacle is one that holds at every limit of the catalog."""
    summariser = PriceSummariser(catalog, limit)
    unusable = never_legal(catalog, limit, language=language, progress=partial(progress, PROVING))
    obstacles = {problem.subject: problem for problem in unusable}
    flat_prices, flat_items = FlatPrices(catalog), dict[tuple[Entry, Sequence[Choice]], OverviewItem]()

    def priced(listing: Listing, obstacle: Problem | None) -> OverviewItem:
        sizes_by_option = _sizes_by_option(listing)
        prices = {band: summariser.summarise(listing, band) for band in _possible_sizes(listing, sizes_by_option)}
        # A listing remembers its reports, and a large game has tens of thousands of options. A copy has no report.
        return OverviewItem(replace(listing) if listing.holder else listing, prices, sizes_by_option, obstacle)

    def item(listing: Listing) -> OverviewItem:
        obstacle = _obstacle(catalog, listing, obstacles)
        if obstacle or not flat_prices.holds_for(listing):
            return priced(listing, obstacle)
        if (key := (listing.entry, listing.choices)) not in flat_items:
            flat_items[key] = priced(listing, None)
        return flat_items[key]

    listings = first_listings(catalog, limit, progress)
    tops = [item(listing) for listing in listings if not listing.holder]
    tables = [
        OptionTable(listing.entry, changed_by, list(map(item, listing.options_except(()))))
        for listing, changed_by in counted(_distinct_holders(catalog, listings), _PRICING, progress)
    ]
    return Overview(
        catalog,
        limit,
        language,
        units=[one for one in tops if one.listing.entry.is_unit and not one.listing.is_option],
        forces=[one for one in tops if one.listing.entry.is_force],
        list_options=[one for one in tops if one.listing.is_option],
        factions={
            faction: list(map(item, price_list(catalog, limit, lists_banned=True, faction=faction)))
            for faction in factions_of(catalog)
        },
        options=[table for table in tables if table.items],
    )


def _distinct_holders(catalog: Catalog, listings: Sequence[Listing]) -> list[tuple[Listing, Entry | None]]:
    """Returns a listing for each entry with options, and for each copy with changed ones, beside what changes it."""
    found: dict[object, tuple[Listing, Entry | None]] = {}
    for listing in listings:
        entry = listing.entry
        is_changed = entry.offers != catalog.entries.get(entry.id, entry).offers
        changed_by = listing.holder.entry if listing.holder and is_changed else None
        if entry.offers:
            found.setdefault((entry.id, changed_by and changed_by.id), (listing, changed_by))
    return list(found.values())


def _obstacle(catalog: Catalog, listing: Listing, obstacles: Mapping[str | None, Problem]) -> Problem | None:
    """Looks up why a listing is never legal. `obstacles` has the keys "unit id" and "unit id/option id"."""
    holder, id = listing.holder, listing.entry.id
    problem = obstacles.get(f"{listing.unit.entry.id}/{id}" if holder else id)
    if not (holder or listing.offer.is_on_offer):
        wording = Message("no list offers {name}, whatever it chooses", name=listing.entry.name)
        return Problem("never-legal", wording, "warning", subject=id)
    if problem and holder and holder.holder:
        # An option's own options are shown once for all units, so one is marked only if no unit can have it.
        units = (unit for unit in catalog.units.values() if holder.entry in unit.family())
        if not all(unit.id in obstacles or f"{unit.id}/{id}" in obstacles for unit in units):
            return None
    return problem


def _sizes_by_option(listing: Listing) -> dict[Entry, Sequence[Band]]:
    """If the listing's sizes depend only on one choice that it must make, returns its sizes with each option of it."""
    entry = listing.entry
    bounds = [bound for bound in (entry.size.min, entry.size.max) if bound]
    reads = {(read.what, read.id) for bound in bounds for read in bound.reads if read.what != "table"}
    is_own = all(set(bound.scopes) <= {"this"} for bound in bounds)
    for choice in entry.choices:
        if is_own and reads == {("choice", choice.id)} and (choice.default or _whole_number(choice.min)):
            options = (option for option in listing.options if choice in option.choices)
            return {option.entry: option.node.parent.sizes for option in options if option.node.parent}
    return {}


def _possible_sizes(listing: Listing, sizes_by_option: Mapping[Entry, Sequence[Band]]) -> Sequence[Band]:
    """Returns the ranges of size that the listing may have in any list, and not only when it stands alone."""
    size, node, alternatives = listing.entry.size, listing.node, list(sizes_by_option.values())
    bands = [band for sizes in alternatives for band in sizes]
    if bands and all(sizes == alternatives[0] for sizes in alternatives):
        return alternatives[0]
    if bands and not size.prices:
        ends = [end for _, end in bands if end is not None]
        return [(min(start for start, _ in bands), max(ends) if len(ends) == len(bands) else None)]
    if has_fixed_bounds(listing.entry):
        return node.sizes or [(node.size, node.size)]
    return list(size.prices) or [(_whole_number(size.min) or 1, _whole_number(size.max))]


def _whole_number(bound: Formula | None) -> int | None:
    """Returns the value of a bound that is a plain whole number, and None for any other."""
    return bound.constant if bound and isinstance(bound.constant, int) and bound.constant >= 0 else None


def conditional_prices(catalog: Catalog) -> list[Effect]:
    """Returns the effects that change a price only in some lists."""
    priced = (effect for effect in catalog.effects.values() if effect.cost)
    return [
        one
        for one in priced
        if (one.factions and (not one.when or one.when.constant)) or (one.when and not one.when.is_constant)
    ]


def rulings_of(catalog: Catalog) -> list[tuple[Named, Text]]:
    """Returns each of the catalog's rulings with the definition that it is about."""
    everything = [catalog, *(named for _, named in definitions(catalog))]
    rules = compile_attacks(catalog)[0] if catalog.has_attacks else None
    if rules:
        # An attack that is like another has its steps too, and their rulings are given once.
        steps = {
            tuple(step.rulings): step for attack in reversed(rules.attacks.values()) for step in attack.steps.values()
        }
        everything += [*rules.attacks.values(), *steps.values(), *rules.settings.values(), *rules.targets.values()]
    return [(named, ruling) for named in everything for ruling in named.rulings]
