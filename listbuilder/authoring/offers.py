"""Who may take what, at any depth, and how each fares in a list by itself."""

from collections.abc import Mapping

from listbuilder import limits
from listbuilder.catalog import Catalog, Entry
from listbuilder.catalog.formulas import Formula
from listbuilder.catalog.model import EVERY_UNIT
from listbuilder.numbers import Number
from listbuilder.problems import file_error
from listbuilder.roster import Roster, Selection
from listbuilder.validator import Fielded, check

Lineup = tuple[Entry, ...]
"""A unit, then one of its options, then one of that option's, and so on."""


def lineups(holder: Entry) -> dict[Entry, Lineup]:
    """The shortest way down to everything that `holder` may hold, as deep as a list may nest."""
    found: dict[Entry, Lineup] = {}
    queue: list[tuple[Entry, Lineup]] = [(holder, ())]
    for entry, way in queue:  # It grows as options are found.
        for option in entry.options.values() if len(way) < limits.NESTING else ():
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


def own_labels(entry: Entry) -> set[str]:
    """What formulas and `each` may call it, before any tag is granted."""
    return {entry.id, *entry.tags, *([EVERY_UNIT] if entry.is_unit else [])}


def has_models(entry: Entry) -> bool:
    """Whether it, or any option within it, may have a size."""
    return any(one.size.max is None or one.size.max.constant != 0 for one in (entry, *lineups(entry)))


def field_alone(
    catalog: Catalog,
    lineup: Lineup,
    sizes: Mapping[int, int] | None = None,
    limit: Number | None = None,
    option: Entry | None = None,
) -> Fielded:
    """The last of the lineup, with that `option`, in a list of nothing else. `sizes` are by place in the lineup."""
    selections = (Selection(id=option.id, size=_usual_size(option)),) if option else ()
    for depth, entry in reversed(list(enumerate(lineup))):
        size = (sizes or {}).get(depth, _usual_size(entry))
        selections = (Selection(id=entry.id, size=size, options=selections),)
    node = check(Roster(units=selections), catalog, limit=limit or max(catalog.resource.limits, default=None)).root
    for _ in lineup:
        node = node.options[0]
    if not node.entry:
        raise file_error("too-large", str(catalog.path), f'"{lineup[-1].id}" by itself is too much work to check')
    return node


def whole_bound(bound: Formula | None) -> int | None:
    return bound.constant if bound and isinstance(bound.constant, int) and bound.constant >= 0 else None


def _usual_size(entry: Entry) -> int | None:
    if entry.size.default:
        return None
    return max(min((start for start, _ in entry.size.prices), default=0), whole_bound(entry.size.min) or 1)
