"""Tells prices from head counts. In a game that limits the number of men, "+1 man" is not worth printing as a price."""

from collections.abc import Mapping
from functools import lru_cache

from listbuilder.catalog.model import Catalog
from listbuilder.numbers import Number


def without_head_counts(catalog: Catalog, amounts: Mapping[str, Number]) -> dict[str, Number]:
    """Returns the amounts, by resource, of all resources but those in `head_counts`."""
    return {id: amount for id, amount in amounts.items() if id not in head_counts(catalog)}


@lru_cache(maxsize=4)
def head_counts(catalog: Catalog) -> frozenset[str]:
    """Returns the ids of the resources that come from one formula for all entries, as no entry has a cost in them.

    The first resource is what lists are built with, so it is a head count only if its formula is just `size`.
    """
    costs = (cost for entry in catalog.entries.values() for cost in (entry.cost, *entry.size.prices.values()))
    stated = {id for cost in costs for id in cost}
    return frozenset(
        id
        for id, resource in catalog.resources.items()
        if resource.cost and id not in stated and (resource is not catalog.resource or resource.cost.text == "size")
    )
