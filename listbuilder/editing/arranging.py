"""Edits to the list as a whole: the order of its parts, copies of them, and lines that were not read."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from listbuilder.catalog.model import Tag
from listbuilder.editing import forces
from listbuilder.editing.edits import unique_name
from listbuilder.messages import local
from listbuilder.names import fold
from listbuilder.problems import Address
from listbuilder.roster import Roster, Selection, with_selections
from listbuilder.validator import Fielded, Report


def by_category(place: Fielded) -> dict[Tag | None, list[Fielded]]:
    """Groups the units that stand directly in a place. Categories come in the order of their first units."""
    groups: dict[Tag | None, list[Fielded]] = {}
    for unit in place.units:
        groups.setdefault(unit.category, []).append(unit)
    return groups


def reorder(report: Report, node: Fielded, step: int) -> tuple[Roster, Address]:
    """Moves a unit or a force up or down among its neighbours, and also returns its new address.

    From the end of its category, a unit takes the whole category with it.
    """
    holder, part = forces.holder_of(report, node), str(node.address[0])
    groups = list(by_category(holder).values()) if part == "units" else [holder.forces]
    group = next(group for group in groups if node in group)
    position, group_position = group.index(node), groups.index(group)
    if 0 <= position + step < len(group):
        group.insert(position + step, group.pop(position))
    elif 0 <= group_position + step < len(groups):
        groups.insert(group_position + step, groups.pop(group_position))
    else:
        return report.roster, node.address
    # The neighbours share out the indexes that they had, so all else in the list stays where it is.
    ordered = [one for group in groups for one in group]
    indexes = dict(zip(ordered, sorted(int(one.address[1]) for one in ordered), strict=True))
    selections = list(getattr(report.roster, part))
    for one, index in indexes.items():
        selections[index] = one.selection
    changed: dict[str, Any] = {part: tuple(selections)}
    return replace(report.roster, **changed, source=None), (part, indexes[node])


def duplicate(roster: Roster, index: int) -> Roster:
    """Puts a copy below the unit. The copy has the same links, and a number after its name."""
    unit = roster.units[index]
    name = unit.name and unique_name(roster, unit.name)
    return with_selections(roster, ("units", index), unit, replace(copy_of(unit), name=name))


def duplicate_force(report: Report, force: Fielded) -> Roster:
    """Appends a copy of a force, with copies of all that stands in it."""
    roster, within = forces.name_for_within(report, forces.holder_of(report, force))
    return with_forces(report, roster, *detached(report, [force, *forces.contents(force)]), within)


def detached(report: Report, nodes: Sequence[Fielded]) -> tuple[tuple[Selection, ...], tuple[Selection, ...]]:
    """Returns the units and the forces among the nodes, in a form that means the same in any list.

    Every force has a name of its own there, and only what stands in one of these forces has a `within`.
    """
    catalog, names, named = report.catalog, dict[Fielded | None, str](), Roster()
    for force in (node for node in nodes if forces.is_place(node)):
        wanted = force.selection.name or local(force.kind, report.language)
        names[force] = forces.unique_force_name(named, catalog, wanted)
        named = replace(named, forces=(*named.forces, replace(force.selection, name=names[force])))

    def selection(node: Fielded) -> Selection:
        # A force that the list lacks is a mistake which the player has yet to see, so the copy names it too.
        within = names.get(node.force) if node.force else node.selection.within
        name = names.get(node, node.selection.name)
        return replace(node.selection, id=forces.unambiguous_id(catalog, node), name=name, within=within)

    units = sorted((node for node in nodes if node not in names), key=lambda node: node.address)
    return tuple(map(selection, units)), tuple(selection(node) for node in nodes if node in names)


def with_forces(
    report: Report, roster: Roster, units: Sequence[Selection], new_forces: Sequence[Selection], within: str | None
) -> Roster:
    """Appends what `detached` gave. What stands in none of the new forces goes into the place that `within` names."""
    start, renamed = len(roster.forces), {}
    if new_forces:
        roster = forces.with_forces_named_exactly(report, roster)
    for force in new_forces:
        name = forces.unique_force_name(roster, report.catalog, force.name or force.id)
        renamed[fold(force.name or force.id)] = name
        roster = replace(roster, forces=(*roster.forces, replace(copy_of(force), name=name)))
    added = (_placed(force, renamed, within) for force in roster.forces[start:])
    roster = replace(roster, forces=(*roster.forces[:start], *added))
    return with_units(roster, [_placed(unit, renamed, within) for unit in units])


def with_units(roster: Roster, units: Sequence[Selection]) -> Roster:
    """Appends units of another list. One whose name is taken gets a number, and links among them follow."""
    start, renamed = len(roster.units), {}
    for unit in units:
        name = unit.name and unique_name(roster, unit.name)
        renamed[fold(unit.name or "")] = name
        roster = replace(roster, units=(*roster.units, replace(copy_of(unit), name=name)))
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


def _placed(selection: Selection, renamed: Mapping[str, str], outermost: str | None) -> Selection:
    """Returns the selection in the force that it names, under that force's new name, or else in `outermost`."""
    typed = selection.within
    return replace(selection, within=renamed.get(fold(typed), typed) if typed else outermost)


def copy_of(selection: Selection) -> Selection:
    """Returns a copy that has no place in any file, so that saving gives it no comments."""
    return replace(selection, origin=None, options=tuple(map(copy_of, selection.options)))
