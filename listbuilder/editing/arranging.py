"""Edits to the list as a whole: its order, its limit, units from elsewhere and lines that were not understood."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from listbuilder.catalog import Catalog
from listbuilder.editing.edits import unique_name
from listbuilder.names import fold
from listbuilder.numbers import Number
from listbuilder.roster import Roster, Selection, with_selections

LineKind = Literal["unread", "skipped"]


def duplicate(roster: Roster, index: int) -> Roster:
    """The copy stands below the unit, and links where it does."""
    unit = roster.units[index]
    name = unit.name and unique_name(roster, unit.name)
    return with_selections(roster, ("units", index), unit, replace(_detached(unit), name=name))


def move(roster: Roster, index: int, to: int) -> Roster:
    units = list(roster.units)
    units.insert(to, units.pop(index))
    return replace(roster, units=tuple(units), source=None)


def with_units(roster: Roster, units: Sequence[Selection]) -> Roster:
    """Appends units of another list. One whose name is taken gets a number, and links among them follow."""
    start, renamed = len(roster.units), {}
    for unit in units:
        name = unit.name and unique_name(roster, unit.name)
        renamed[fold(unit.name or "")] = name
        roster = replace(roster, units=(*roster.units, replace(_detached(unit), name=name)))
    relinked = (
        replace(unit, links={key: renamed.get(fold(to)) or to for key, to in unit.links.items()})
        for unit in roster.units[start:]
    )
    return replace(roster, units=(*roster.units[:start], *relinked), claimed_total=None, source=None)


def merged(roster: Roster, pasted: Roster) -> Roster:
    """Appends a whole list, with the lines of it that were not understood. An empty list also takes its heading."""
    if not roster.units:
        roster = replace(roster, name=roster.name or pasted.name, player=roster.player or pasted.player)
        if roster.limit is None:
            roster = replace(roster, limit=pasted.limit, friendly=pasted.friendly)
    lines = replace(roster, unread=roster.unread + pasted.unread, skipped=roster.skipped + pasted.skipped)
    return with_units(lines, pasted.units)


def without_line(roster: Roster, kind: LineKind, index: int) -> Roster:
    lines = getattr(roster, kind)
    kept = lines[:index] + lines[index + 1 :]
    # The reader's remarks count lines, so they would now explain the wrong ones.
    roster = replace(roster, remarks=(), source=None)
    return replace(roster, unread=kept) if kind == "unread" else replace(roster, skipped=kept)


def with_limit(roster: Roster, catalog: Catalog, limit: Number | None) -> Roster:
    """A limit that the catalog does not offer makes the game a friendly one."""
    offered = catalog.resource.limits
    return replace(roster, limit=limit, friendly=bool(offered and limit and limit not in offered), source=None)


def _detached(selection: Selection) -> Selection:
    """A copy, which has no place in any file and so takes no comments."""
    return replace(selection, origin=None, options=tuple(map(_detached, selection.options)))
