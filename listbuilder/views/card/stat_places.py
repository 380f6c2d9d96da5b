"""Decides which stats stand in a unit's row, so that each is in the same place on all the cards of a game."""

from collections import Counter
from collections.abc import Collection
from functools import lru_cache

from listbuilder.catalog.model import Catalog, Entry, Stat
from listbuilder.catalog.stats import parts_of

_MOST_PLACES = 7  # A card has room for this many stats in a row.


def places_for(catalog: Catalog, stats: Collection[Stat]) -> list[Stat]:
    """Returns the row of a unit with these stats. It may have places that the unit lacks, and leave rare stats out."""
    if not stats:  # A catalog that is read lazily then need not be read whole.
        return []
    families = [(family, places) for family, places in _families(catalog) if not family.isdisjoint(stats)]
    wanted = {stat for _, places in families for stat in places}
    wanted.update(stat for stat in stats if not any(stat in family for family, _ in families))
    return [stat for stat in catalog.stats.values() if stat in wanted]


@lru_cache(maxsize=8)
def _families(catalog: Catalog) -> list[tuple[set[Stat], set[Stat]]]:
    """Returns each family of stats, with those of its stats that get a place.

    Stats that any unit has together are of one family, so that a ship's row has no places for a soldier's stats.
    In a family that is too large for a row, a stat has a place if at least half of the family's units have it.
    """
    rows = Counter(_row_of(catalog, entry) for entry in catalog.units.values())
    families: list[set[Stat]] = []
    for row in filter(None, rows):
        joined = set(row).union(*(family for family in families if family & row))
        families = [*(family for family in families if not family & row), joined]
    result = []
    for family in families:
        units = sum(count for row, count in rows.items() if row & family)
        common = {stat for stat in family if 2 * sum(count for row, count in rows.items() if stat in row) >= units}
        result.append((family, family if len(family) <= _MOST_PLACES else common))
    return result


def _row_of(catalog: Catalog, entry: Entry) -> frozenset[Stat]:
    """Returns the stats that the catalog gives a unit, or lets a list give it, and that are shown in a row."""
    ids = [*entry.stats, *entry.asks, *entry.blanks]
    ids += [part for id in ids for part in parts_of(catalog.stats[id])]
    return frozenset(catalog.stats[id] for id in ids if catalog.stats[id].placement == "row")
