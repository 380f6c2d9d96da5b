"""Questions about how a catalog's definitions fit together, which `catalog show` and lint both ask."""

from collections.abc import Iterator

from listbuilder import limits
from listbuilder.catalog import Catalog, Entry
from listbuilder.catalog.model import EVERY_UNIT, Named
from listbuilder.catalog.schema import SECTIONS
from listbuilder.editing.adding import is_too_large
from listbuilder.editing.offers import Listing, force_listings, list_option_listings, price_list
from listbuilder.messages import Message
from listbuilder.numbers import Number
from listbuilder.printing.progress import Progress, ignore_progress
from listbuilder.problems import file_error

PROVING = Message("Looking for what no legal list can hold")
_TRYING = Message("Trying each unit and option")


def definitions(catalog: Catalog) -> Iterator[tuple[str, Named]]:
    """Yields every definition with the name of its section. Templates are left out, as they are never compiled."""
    for section in SECTIONS:
        if section in ("units", "options"):
            is_unit = section == "units"
            yield from ((section, entry) for entry in catalog.entries.values() if entry.is_unit == is_unit)
        elif section != "templates":
            yield from ((section, named) for named in getattr(catalog, section).values())


def holders(catalog: Catalog) -> dict[str, list[Entry]]:
    """Returns, for each option's id, the units, options and forces that offer it, and `list_options` if that does."""
    found: dict[str, list[Entry]] = {}
    for entry in (*catalog.all_entries, catalog.list_options):
        for id in entry.options:
            found.setdefault(id, []).append(entry)
    return found


def own_labels(entry: Entry) -> set[str]:
    """Returns the id and the tags by which formulas and `each` find the entry, without tags that it may be granted."""
    return {entry.id, *entry.tags, *([EVERY_UNIT] if entry.is_unit else [])}


def has_models(entry: Entry) -> bool:
    """Whether the entry, or any option within it, may have a size above zero."""
    return any(one.size.max is None or one.size.max.constant != 0 for one in entry.family())


def first_listings(
    catalog: Catalog, limit: Number | None = None, progress: Progress = ignore_progress
) -> list[Listing]:
    """Returns one listing for each entry, banned or not, and for each copy of one that `changes` makes.

    The units, the forces and the list's options come first, and then each other option under its nearest holder.
    Raises `FileError` if an entry is too large to check even by itself.
    """
    entries = catalog.all_entries
    for entry in entries:
        if is_too_large(entry):
            wording = Message(
                'with its required options, "{id}" is past the limit of {limit:,} selections',
                id=entry.id,
                limit=limits.SELECTIONS,
            )
            raise file_error("too-large", str(catalog.path), wording)
    kinds = (price_list, force_listings, list_option_listings)
    listings = [listing for kind in kinds for listing in kind(catalog, limit, lists_banned=True)]
    seen = {listing.entry for listing in listings}
    for done, listing in enumerate(listings):  # The list grows as options are found.
        progress(_TRYING, min(done, len(entries)), len(entries))
        if listing.node.entry is None:
            wording = Message('"{id}" by itself is too much work to check', id=listing.entry.id)
            raise file_error("too-large", str(catalog.path), wording)
        for option in listing.options_except(seen):
            if option.entry not in seen:
                seen.add(option.entry)
                listings.append(option)
    progress(_TRYING, len(entries), len(entries))
    return listings
