"""Lets a search edit a list's forces and its own choices in the way that it edits units.

Each of them becomes a `Selection` of a special class, and the class says where it belongs in the list.
"""

from collections.abc import Iterable
from dataclasses import fields, replace
from typing import NamedTuple, TypeVar

from listbuilder.catalog.model import THE_LIST, Catalog, Entry, Index
from listbuilder.roster import Roster, Selection
from listbuilder.validator import Fielded


class Holder(Selection):
    """Something that units stand in: a force, or the list itself."""


class ListItself(Holder):
    """Its options are what the list chooses, such as a faction."""


class Force(Holder):
    """A force of the list."""


class NewForce(Force):
    """A force that a search has started. It has a name only if the name of its kind is taken."""


class Destination(NamedTuple):
    """Where a unit or a force may be put: in the list itself, in one of its forces, or in a force started for it."""

    within: str | None = None  # This is the value for `Selection.within`.
    kind: str | None = THE_LIST  # This is the id of the kind of force, or None if the catalog does not know it.
    chosen: frozenset[str] = frozenset()  # These options, such as a faction, are in effect there.
    new_forces: tuple[NewForce, ...] = ()  # These must be started first: the force itself, and any around it.

    def may_hold(self, entry: Entry) -> bool:
        return not entry.within or self.kind in entry.within

    def offers(self, entry: Entry) -> bool:
        """Tells whether it may hold the entry, and has a faction that the entry is for."""
        return self.may_hold(entry) and (not entry.factions or not self.chosen.isdisjoint(entry.factions))


Kind = TypeVar("Kind", bound=Selection)


def converted(selection: Selection, kind: type[Kind]) -> Kind:
    """Returns a copy of the selection in another class."""
    return kind(**{field.name: getattr(selection, field.name) for field in fields(Selection)})


def offered_for(catalog: Catalog, selection: Selection) -> Index[Entry]:
    """Returns the entries among which to look up a unit, a force or the list itself."""
    if isinstance(selection, ListItself):
        return Index.of([catalog.list_options])
    return catalog.forces if isinstance(selection, Force) else catalog.units


def entry_of(catalog: Catalog, selection: Selection) -> Entry | None:
    return offered_for(catalog, selection).find(selection.id)


def force_name(force: Selection) -> str:
    """Returns what `within` says to stand in the force."""
    return force.name or force.id


def meanings_of(catalog: Catalog, selection: Selection) -> list[Entry]:
    """Returns the entries that a unit or a force may be. There are several if they share its name."""
    return offered_for(catalog, selection).matches(selection.id)


def chosen_ids(node: Fielded) -> frozenset[str]:
    """Returns the ids of the options, such as a faction, that are in effect where the node stands."""
    return frozenset(option.entry.id for option in node.chosen if option.entry)


def with_contents(roster: Roster, selections: Iterable[Selection]) -> Roster:
    """Returns the roster with these units, forces and choices in place of its own."""
    units, forces, options = list[Selection](), list[Selection](), list[Selection]()
    for selection in selections:
        if not isinstance(selection, Holder):
            units.append(selection)
        elif isinstance(selection, Force):
            forces.append(converted(selection, Selection))
        else:
            options += selection.options
    return replace(roster, units=tuple(units), forces=tuple(forces), options=tuple(options))
