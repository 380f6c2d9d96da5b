"""Tells which options cost the same in every unit, so that `catalog show` need check each of them only once.

A large game offers each option in hundreds of units, and every price takes a check.
"""

from functools import cache

from listbuilder.catalog import Catalog, Entry
from listbuilder.catalog.model import EVERY_UNIT, NO_MODELS
from listbuilder.editing.offers import Listing


class FlatPrices:
    """An option's price is flat if its cost is a plain number, it displaces nothing, and no other price reads it."""

    def __init__(self, catalog: Catalog) -> None:
        self._catalog = catalog
        self._read_by_prices = catalog.price_dependencies.anywhere
        self._changed_by_effects = {label for effect in catalog.effects.values() for label in effect.each}
        self._is_plain = cache(self._is_plain_option)

    def holds_for(self, listing: Listing) -> bool:
        """Tells whether the listing is an option of a unit, with the price that it has wherever else this holds."""
        holder, entry = listing.holder, listing.entry
        if not (holder and listing.unit.entry.is_unit and self._is_plain(entry)):
            return False
        choices = [choice for choice in holder.entry.choices if entry.id in choice.options]
        taken = [option.entry.id for option in holder.node.options if option.entry]
        return entry.id not in taken and not any(
            choice.id in self._read_by_prices or any(id in choice.options for id in taken) for choice in choices
        )

    def _is_plain_option(self, entry: Entry) -> bool:
        """Tells whether the option's own cost is fixed, and is all that taking it can add to any list."""
        if entry.is_unit or entry.size != NO_MODELS or entry.offers or entry.when or entry.grants or entry.revokes:
            return False
        resources = self._catalog.resources
        costs = (entry.cost.get(id, resource.cost) for id, resource in resources.items())
        labels = {entry.id, *entry.tags}
        # A formula that counts selections of any kind is noted as reading `EVERY_UNIT`.
        changed = {*labels, EVERY_UNIT, *resources, *entry.stats, *entry.sets, *entry.adds, *entry.gear_ids}
        return (
            all(cost is None or cost.is_constant for cost in costs)
            and not (entry.asks or entry.blanks)
            and labels.isdisjoint(self._changed_by_effects)
            and changed.isdisjoint(self._read_by_prices)
        )
