"""Every edit that a player can make, as plain data. `editing.applying` carries one out.

A command holds only ids, addresses, numbers and text, so any front end can send one. An address such as
`("units", 0, "options", 1)` or `("forces", 2)` names a part of the list by the keys of its TOML file, and `()` names
the list itself. A *place* is the list itself or one of its forces.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

from listbuilder.editing import arranging
from listbuilder.numbers import Number
from listbuilder.problems import Address
from listbuilder.roster import Roster, Selection
from listbuilder.validator import Report


@dataclass(frozen=True)
class Add:
    """Adds a unit to a place, or an option to a place or a selection. In a choice of one, it replaces the other.

    A unit that does not belong in the place goes into the nearest force that offers it, or else into a new one.
    """

    parent: Address
    id: str


@dataclass(frozen=True)
class AddForce:
    """Adds a force of a kind to a place, or to the nearest one that offers that kind."""

    parent: Address
    id: str


@dataclass(frozen=True)
class AddOneMore:
    """Raises the count of an option that the parent already has in its plain form, or else adds the option."""

    parent: Address
    id: str


@dataclass(frozen=True)
class Remove:
    """Removes a unit, a force, an option, a stat, a link, a stated cost or total, or a line that was not read."""

    address: Address
    with_contents: bool = False  # Otherwise, what stands in a force moves to the place around it.


@dataclass(frozen=True)
class SetCount:
    address: Address
    count: int


@dataclass(frozen=True)
class SetSize:
    address: Address
    size: int


@dataclass(frozen=True)
class SetKind:
    """Turns a unit, a force or an option into another of the catalog, and keeps all else about it."""

    address: Address
    id: str


@dataclass(frozen=True)
class SetName:
    """Names a unit, a force or an option, or takes its name away if `name` is empty. What refers to it follows."""

    address: Address
    name: str


@dataclass(frozen=True)
class SetNotes:
    """Sets the notes on a unit, a force, an option or the list."""

    address: Address
    notes: str


@dataclass(frozen=True)
class SetStats:
    """Fills in stats from pairs of an id and a typed value. An empty value takes the stat out."""

    address: Address
    typed: tuple[tuple[str, str], ...]


@dataclass(frozen=True)
class SetLink:
    """Links a unit to a target, or unlinks it if there is no target."""

    address: Address
    link: str
    target: Address | None


@dataclass(frozen=True)
class Duplicate:
    """Copies a unit, or a force with all that stands in it."""

    address: Address


@dataclass(frozen=True)
class Move:
    """Moves a unit or a force up (-1) or down (1). From the end of its category, a unit moves the whole category."""

    address: Address
    step: int


@dataclass(frozen=True)
class MoveInto:
    """Puts a unit or a force in another place."""

    address: Address
    place: Address


@dataclass(frozen=True)
class SetHeader:
    """Sets what a list says about itself, apart from its notes."""

    name: str | None
    player: str | None
    limit: Number | None
    friendly: bool
    language: str | None
    colour: str | None = None
    other_limits: tuple[tuple[str, Number], ...] = ()  # These are of further resources, by their names or ids.


@dataclass(frozen=True)
class Append:
    """Adds parts of another list. A list with no units also fills its gaps from `header`, and takes `options` whole."""

    units: tuple[Selection, ...]
    unread: tuple[str, ...] = ()
    skipped: tuple[str, ...] = ()
    header: SetHeader | None = None
    forces: tuple[Selection, ...] = ()
    options: tuple[Selection, ...] = ()  # These are what the other list chose, such as its faction.
    place: Address = ()  # What stands in none of `forces` goes here.


@dataclass(frozen=True)
class SetUnits:
    """Replaces all the units at once, as taking a suggestion does. Forces and options stay unless they are given."""

    units: tuple[Selection, ...]
    forces: tuple[Selection, ...] | None = None
    options: tuple[Selection, ...] | None = None


Command = (
    Add | AddForce | AddOneMore | Remove | SetCount | SetSize | SetKind | SetName | SetNotes | SetStats | SetLink
    | Duplicate | Move | MoveInto | SetHeader | Append | SetUnits
)  # fmt: skip


def header_of(roster: Roster) -> SetHeader:
    others = tuple(roster.other_limits.items())
    return SetHeader(roster.name, roster.player, roster.limit, roster.friendly, roster.language, roster.colour, others)


def with_header(roster: Roster, header: SetHeader) -> Roster:
    fields: dict[str, Any] = vars(header) | {"other_limits": dict(header.other_limits)}
    return replace(roster, **fields, source=None)


def set_army(roster: Roster) -> SetUnits:
    """Returns the command that gives the list all the units, forces and choices of an edited copy of it."""
    return SetUnits(roster.units, roster.forces, roster.options)


def append_list(other: Report, place: Address = ()) -> Append:
    """Returns the command that pastes a whole list. A list with no forces of its own goes into `place`."""
    roster = other.roster
    units, forces = arranging.detached(other, [*other.forces, *other.units])
    if len(forces) < len(roster.forces):  # The list is too much work to check, so it is taken as it was written.
        units, forces = roster.units, roster.forces
    return Append(
        units, roster.unread, roster.skipped, header_of(roster), forces, roster.options, () if forces else place
    )


def append_units(other: Report, indexes: Iterable[int], place: Address) -> Append:
    """Returns the command that copies some units of another list into a place."""
    units, _ = arranging.detached(other, [other.units[index] for index in indexes])
    return Append(units, place=place)
