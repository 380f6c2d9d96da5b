"""Questions about how a catalog's definitions fit together, which `catalog show` and lint both ask."""

from collections.abc import Iterator

from listbuilder import limits
from listbuilder.catalog import Catalog, Entry
from listbuilder.catalog.model import EVERY_UNIT, Named
from listbuilder.catalog.schema import SECTIONS
from listbuilder.editing.offers import Listing, price_list
from listbuilder.messages import Message
from listbuilder.numbers import Number
from listbuilder.problems import file_error


def definitions(catalog: Catalog) -> Iterator[tuple[str, Named]]:
    """Yields every definition with the name of its section. Templates are left out, as they are never compiled."""
    for section in SECTIONS:
        if section in ("units", "options"):
            is_unit = section == "units"
            yield from ((section, entry) for entry in catalog.entries.values() if entry.is_unit == is_unit)
        elif section != "templates":
            yield from ((section, named) for named in getattr(catalog, section).values())


def with_nested_options(entry: Entry) -> list[Entry]:
    """Returns the entry, and then once each the options that it may hold at any depth that a list allows."""
    depths = {entry: 0}
    found = [entry]
    for holder in found:  # The list grows as options are found.
        for option in holder.options.values() if depths[holder] < limits.NESTING else ():
            if option not in depths:
                depths[option] = depths[holder] + 1
                found.append(option)
    return found


def holders(catalog: Catalog) -> dict[Entry, list[Entry]]:
    """Returns, for each option, the units and options that offer it."""
    found: dict[Entry, list[Entry]] = {}
    for entry in catalog.entries.values():
        for option in entry.options.values():
            found.setdefault(option, []).append(entry)
    return found


def own_labels(entry: Entry) -> set[str]:
    """Returns the id and the tags by which formulas and `each` find the entry, without tags that it may be granted."""
    return {entry.id, *entry.tags, *([EVERY_UNIT] if entry.is_unit else [])}


def has_models(entry: Entry) -> bool:
    """Whether the entry, or any option within it, may have a size above zero."""
    return any(one.size.max is None or one.size.max.constant != 0 for one in with_nested_options(entry))


def first_listings(catalog: Catalog, limit: Number | None = None) -> list[Listing]:
    """Returns one listing for each entry, banned or not: the units, and then each option under its nearest holder.

    Raises `FileError` if an entry is too large to check even by itself.
    """
    counts: dict[Entry, int] = {}
    for entry in catalog.entries.values():
        if _required_selections(entry, counts) > limits.SELECTIONS:
            wording = Message(
                'with its required options, "{id}" is past the limit of {limit:,} selections',
                id=entry.id,
                limit=limits.SELECTIONS,
            )
            raise file_error("too-large", str(catalog.path), wording)
    listings = price_list(catalog, limit, lists_banned=True)
    seen = {listing.entry for listing in listings}
    for listing in listings:  # The list grows as options are found.
        if listing.node.entry is None:
            wording = Message('"{id}" by itself is too much work to check', id=listing.entry.id)
            raise file_error("too-large", str(catalog.path), wording)
        for option in listing.options:
            if option.entry not in seen:
                seen.add(option.entry)
                listings.append(option)
    return listings


def _required_selections(entry: Entry, counts: dict[Entry, int], depth: int = 0) -> int:
    """Counts the entry with its required options at every depth. `counts` remembers the answers for shared options."""
    if entry not in counts:
        options = entry.required_options if depth < limits.NESTING else ()
        required = (option for option in options if option.min and option.min.constant)
        counts[entry] = 1 + sum(_required_selections(option, counts, depth + 1) for option in required)
    return counts[entry]
