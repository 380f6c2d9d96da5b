"""Who may take what, at any depth."""

from listbuilder.catalog import Catalog, Entry

Lineup = tuple[Entry, ...]
"""A unit, then one of its options, then one of that option's, and so on."""


def lineups(holder: Entry) -> dict[Entry, Lineup]:
    """The shortest way down to everything that `holder` may hold."""
    found: dict[Entry, Lineup] = {}
    queue: list[tuple[Entry, Lineup]] = [(holder, ())]
    for entry, way in queue:  # It grows as options are found.
        for option in entry.options.values():
            if option not in found:
                found[option] = (*way, option)
                queue.append((option, found[option]))
    return found


def holders(catalog: Catalog) -> dict[Entry, list[Entry]]:
    """The units and options that offer each option."""
    found: dict[Entry, list[Entry]] = {}
    for entry in catalog.entries.values():
        for option in entry.options.values():
            found.setdefault(option, []).append(entry)
    return found


def has_models(entry: Entry) -> bool:
    """Whether it, or any option within it, may have a size."""
    return any(one.size.max is None or one.size.max.constant != 0 for one in (entry, *lineups(entry)))
