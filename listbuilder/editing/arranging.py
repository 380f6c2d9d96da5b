"""Edits to the list as a whole: the order of its units, units from elsewhere, and lines that were not read."""

from collections.abc import Sequence
from dataclasses import replace

from listbuilder.catalog.model import Tag
from listbuilder.editing.edits import unique_name
from listbuilder.names import fold
from listbuilder.roster import Roster, Selection, with_selections
from listbuilder.validator import Report


def by_category(report: Report) -> dict[Tag | None, list[int]]:
    """Returns the indexes of the units in each category. The categories come in the order of their first units."""
    groups: dict[Tag | None, list[int]] = {}
    for index, unit in enumerate(report.units):
        groups.setdefault(report.catalog.category(unit.entry) if unit.entry else None, []).append(index)
    return groups


def move(report: Report, index: int, step: int) -> tuple[Roster, int]:
    """Moves a unit within its category, or from the category's end the whole category. Also returns its new index."""
    groups = list(by_category(report).values())
    group = next(group for group in groups if index in group)
    place, group_place = group.index(index), groups.index(group)
    if 0 <= place + step < len(group):
        group.insert(place + step, group.pop(place))
    elif 0 <= group_place + step < len(groups):
        groups.insert(group_place + step, groups.pop(group_place))
    else:
        return report.roster, index
    order = [old for group in groups for old in group]
    units = tuple(report.roster.units[old] for old in order)
    return replace(report.roster, units=units, source=None), order.index(index)


def duplicate(roster: Roster, index: int) -> Roster:
    """Puts a copy below the unit. The copy has the same links, and a number after its name."""
    unit = roster.units[index]
    name = unit.name and unique_name(roster, unit.name)
    return with_selections(roster, ("units", index), unit, replace(_copy(unit), name=name))


def with_units(roster: Roster, units: Sequence[Selection]) -> Roster:
    """Appends units of another list. One whose name is taken gets a number, and links among them follow."""
    start, renamed = len(roster.units), {}
    for unit in units:
        name = unit.name and unique_name(roster, unit.name)
        renamed[fold(unit.name or "")] = name
        roster = replace(roster, units=(*roster.units, replace(_copy(unit), name=name)))
    relinked = (
        replace(unit, links={key: renamed.get(fold(to)) or to for key, to in unit.links.items()})
        for unit in roster.units[start:]
    )
    return replace(roster, units=(*roster.units[:start], *relinked), claimed_total=None, source=None)


def without_line(roster: Roster, kind: str, index: int) -> Roster:
    """Removes one of the list's "unread" or "skipped" lines."""
    lines = getattr(roster, kind)
    kept = lines[:index] + lines[index + 1 :]
    # The reader's remarks point at lines by number, so they would now explain the wrong ones.
    roster = replace(roster, remarks=(), source=None)
    return replace(roster, unread=kept) if kind == "unread" else replace(roster, skipped=kept)


def _copy(selection: Selection) -> Selection:
    """Returns a copy that has no place in any file, so that saving gives it no comments."""
    return replace(selection, origin=None, options=tuple(map(_copy, selection.options)))
