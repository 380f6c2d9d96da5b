"""Says which force each part of a list stands in, and moves, renames and removes forces.

A *place* is the list itself (`report.root`) or one of its forces. Each edit returns a new roster.
"""

from collections.abc import Iterable, Sequence

from listbuilder.catalog.model import Catalog, Entry
from listbuilder.editing import edits
from listbuilder.messages import local
from listbuilder.names import fold
from listbuilder.roster import Roster, selection_at, with_selections
from listbuilder.validator import Fielded, Report


def is_place(node: Fielded) -> bool:
    """Tells whether the node is the list or a force."""
    return not node.address or (node.address[0] == "forces" and len(node.address) == 2)


def places_around(report: Report, node: Fielded) -> list[Fielded]:
    """Returns the places that a node stands in, from the nearest out to the list. A place is its own nearest."""
    places = [node] if node.address and is_place(node) else []
    while outer := (places[-1] if places else node).force:
        places.append(outer)
    return [*places, report.root]


def contents(force: Fielded) -> list[Fielded]:
    """Returns the units and forces that stand in a force, at any depth."""
    return [*force.units, *(node for inner in force.forces for node in (inner, *contents(inner)))]


def is_in_faction(holder: Fielded, entry: Entry) -> bool:
    """Tells whether the entry is open to all, or belongs to something that is chosen where the holder stands."""
    return is_in_effect(holder, entry.factions)


def is_in_effect(node: Fielded, factions: Sequence[str]) -> bool:
    """Tells whether one of the factions is chosen where the node stands. With no factions, any will do."""
    return not factions or any(option.entry and option.entry.id in factions for option in node.chosen)


def holder_of(report: Report, node: Fielded) -> Fielded:
    """Returns the place that a unit or a force stands in, or the selection that took an option."""
    return (node.force if node.parent is report.root else node.parent) or report.root


def options_of(report: Report, holder: Fielded) -> Sequence[Fielded]:
    """Returns the options that a selection has taken. Those of the list are what it chose, and not its units."""
    return holder.options if holder.address else report.options


def offering_entry(report: Report, holder: Fielded) -> Entry | None:
    """Returns the entry whose `options` and `choices` the holder picks from."""
    return holder.entry if holder.address else report.catalog.list_options


def move(report: Report, node: Fielded, place: Fielded) -> Roster:
    """Moves a unit or a force into a place. Raises `ValueError` if a force would come to stand within itself."""
    if place is node or place in contents(node):
        raise ValueError("a force cannot stand within itself")
    roster, within = name_for_within(report, place)
    return _with_within(roster, report.catalog, [node], within)


def rename_force(report: Report, force: Fielded, name: str | None) -> Roster:
    """Renames a force, and what stands in it follows. A name that another force answers to gets a number."""
    others = with_selections(report.roster, force.address)
    if name or _shares_kind_name(report, force):
        name = unique_force_name(others, report.catalog, name or local(force.kind, report.language))
    roster = edits.change(with_forces_named_exactly(report, report.roster), force.address, name=name)
    for member in (*force.units, *force.forces):
        roster = edits.change(roster, member.address, within=name or force.selection.id)
    return roster


def set_kind(report: Report, force: Fielded, id: str) -> Roster:
    """Turns a force into another kind. One without a name gets one, because what stands in it may name its old kind."""
    kind = report.catalog.forces[id]
    roster = rename_force(report, force, force.selection.name or local(kind.name, report.language))
    return edits.change(roster, force.address, id=id)


def remove_force(report: Report, force: Fielded, *, with_contents: bool = False) -> Roster:
    """Removes a force. What stood in it moves to the place around it, unless that is to go too."""
    if with_contents:
        roster, gone = report.roster, [force, *contents(force)]
    else:
        roster, within = name_for_within(report, holder_of(report, force))
        roster, gone = _with_within(roster, report.catalog, [*force.units, *force.forces], within), [force]
    for address in sorted((node.address for node in gone), reverse=True):
        roster = with_selections(roster, address)
    return roster


def _with_within(roster: Roster, catalog: Catalog, nodes: Iterable[Fielded], within: str | None) -> Roster:
    """Puts units and forces in another place."""
    for node in nodes:
        roster = edits.change(roster, node.address, id=unambiguous_id(catalog, node), within=within)
    return roster


def unambiguous_id(catalog: Catalog, node: Fielded) -> str:
    """Returns what a unit or a force is called in the list, or its id if that name could mean another elsewhere."""
    typed = node.selection.id
    if catalog.has_opaque_rules:  # There a name means the unit of whatever faction it stands in.
        return typed
    return node.entry.id if node.entry and node.entry.is_unit and catalog.units.find(typed) is not node.entry else typed


def name_for_within(report: Report, place: Fielded) -> tuple[Roster, str | None]:
    """Returns what `within` must say to mean the place. A force that nothing means by itself is given a name first."""
    if not place.address:
        return report.roster, None
    name = place.selection.name or place.selection.id
    if fold(name) not in names_in_use(with_selections(report.roster, place.address), report.catalog):
        return report.roster, name
    roster = rename_force(report, place, place.selection.name or local(place.kind, report.language))
    return roster, selection_at(roster, place.address).name


def with_forces_named_exactly(report: Report, roster: Roster) -> Roster:
    """Makes each `within` that calls a named force by its kind give its name, so that no new force can take it over."""
    for force in report.forces:
        name = selection_at(roster, force.address).name
        for member in (*force.units, *force.forces) if name else ():
            if fold(selection_at(roster, member.address).within or "") != fold(name or ""):
                roster = edits.change(roster, member.address, within=name)
    return roster


def _shares_kind_name(report: Report, force: Fielded) -> bool:
    """Tells whether another force is called by a name that this one would answer to if it had none of its own."""
    in_use = names_in_use(with_selections(report.roster, force.address), report.catalog)
    return not in_use.isdisjoint(map(fold, force.entry.spellings if force.entry else [force.selection.id]))


def names_in_use(roster: Roster, catalog: Catalog) -> set[str]:
    """Returns the folded names that the forces answer to. One without a name answers to those of its kind."""
    names = []
    for force in roster.forces:
        kind = catalog.forces.find(force.id)
        names += [force.name] if force.name else kind.spellings if kind else [force.id]
    return set(map(fold, names))


def unique_force_name(roster: Roster, catalog: Catalog, wanted: str) -> str:
    """Returns the wanted name, with a number after it if a force of the roster answers to it."""
    return edits.numbered(wanted, names_in_use(roster, catalog))
