"""Every edit that a player can make, as plain data, and `apply`, which carries one out.

A command holds only ids, addresses, numbers and text, so any front end can send one. An address such as
`("units", 0, "options", 1)` names a part of the list by the keys of its TOML file, and `()` names the list itself.
"""

from dataclasses import dataclass, replace
from typing import NamedTuple

from listbuilder.editing import arranging, edits
from listbuilder.numbers import Number
from listbuilder.problems import Address
from listbuilder.roster import Roster, Selection, selection_at
from listbuilder.validator import Report


@dataclass(frozen=True)
class Add:
    """Adds a unit to the list, or an option to a selection. In a choice of at most one, it replaces the other."""

    parent: Address
    id: str


@dataclass(frozen=True)
class AddOneMore:
    """Raises the count of an option that the parent already has in its plain form, or else adds the option."""

    parent: Address
    id: str


@dataclass(frozen=True)
class Remove:
    """Removes a unit, an option, a stat, a link, a stated cost or total, or a line that was not read."""

    address: Address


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
    """Turns a unit or an option into another of the catalog, and keeps all else about it."""

    address: Address
    id: str


@dataclass(frozen=True)
class SetName:
    """Names a unit or an option, or takes its name away if `name` is empty. Links to the unit follow."""

    address: Address
    name: str


@dataclass(frozen=True)
class SetNotes:
    """Sets the notes on a unit, an option or the list."""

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
    address: Address


@dataclass(frozen=True)
class Move:
    """Moves a unit one place up (-1) or down (1). From the end of its category, it moves the whole category."""

    address: Address
    step: int


@dataclass(frozen=True)
class SetHeader:
    """Sets what a list says about itself, apart from its notes."""

    name: str | None
    player: str | None
    limit: Number | None
    friendly: bool
    language: str | None


@dataclass(frozen=True)
class Append:
    """Adds units and unread lines from another list. A list with no units also fills its gaps from `header`."""

    units: tuple[Selection, ...]
    unread: tuple[str, ...] = ()
    skipped: tuple[str, ...] = ()
    header: SetHeader | None = None


@dataclass(frozen=True)
class SetUnits:
    """Replaces all the units at once, as taking a suggestion does."""

    units: tuple[Selection, ...]


Command = (
    Add | AddOneMore | Remove | SetCount | SetSize | SetKind | SetName | SetNotes | SetStats | SetLink
    | Duplicate | Move | SetHeader | Append | SetUnits
)  # fmt: skip


class Outcome(NamedTuple):
    roster: Roster
    focus: Address | None = None  # This is where the cursor should go in the edited list, if it should move.


def apply(report: Report, command: Command) -> Outcome:
    """Returns the edited list. A command that names something which does not exist raises `LookupError`."""
    roster = report.roster
    match command:
        case Add() | AddOneMore():
            return _add(report, command)
        case Remove(address):
            return _remove(report, address)
        case SetCount(address, count):
            return Outcome(edits.change(roster, address, count=count))
        case SetSize(address, size):
            return Outcome(edits.change(roster, address, size=size))
        case SetKind(address, id):
            return Outcome(edits.change(roster, address, id=id))
        case SetName(address, name):
            return Outcome(edits.rename(report, edits.fielded_at(report, address), name or None))
        case SetNotes(address, notes):
            text = notes or None
            return Outcome(edits.change(roster, address, notes=text) if address else replace(roster, notes=text))
        case SetStats(address, typed):
            return Outcome(edits.set_stats(report, edits.fielded_at(report, address), dict(typed)))
        case SetLink(address, link, target):
            unit, other = edits.fielded_at(report, address), edits.fielded_at(report, target) if target else None
            return Outcome(edits.set_link(report, unit, report.catalog.links[link], other))
        case Duplicate(address):
            return Outcome(arranging.duplicate(roster, int(address[1])), ("units", int(address[1]) + 1))
        case Move(address, step):
            moved, index = arranging.move(report, int(address[1]), step)
            return Outcome(moved, ("units", index))
        case SetHeader():
            return Outcome(with_header(roster, command))
        case Append():
            return Outcome(_append(roster, command), ("units", len(roster.units)) if command.units else None)
        case SetUnits(units):
            return Outcome(replace(roster, units=units, claimed_total=None, source=None))


def header_of(roster: Roster) -> SetHeader:
    return SetHeader(roster.name, roster.player, roster.limit, roster.friendly, roster.language)


def with_header(roster: Roster, header: SetHeader) -> Roster:
    return replace(roster, **vars(header), source=None)


def append_list(other: Roster) -> Append:
    """Returns the command that pastes a whole list."""
    return Append(other.units, other.unread, other.skipped, header_of(other))


def _add(report: Report, command: Add | AddOneMore) -> Outcome:
    parent = edits.fielded_at(report, command.parent)
    if not parent.entry:
        raise LookupError(command.parent)
    entry = parent.entry.options[command.id]
    if not parent.address:
        return Outcome(edits.add_smallest(report, entry), edits.next_address(parent))
    if isinstance(command, AddOneMore) and (option := edits.plain_option(parent, entry)):
        return Outcome(edits.change(report.roster, option.address, count=option.count + 1), option.address)
    roster = edits.add(report, parent, entry)
    return Outcome(roster, (*parent.address, "options", len(selection_at(roster, parent.address).options) - 1))


def _remove(report: Report, address: Address) -> Outcome:
    roster = report.roster
    match address:
        case ("total",):
            return Outcome(replace(roster, claimed_total=None))
        case ("unread" | "skipped" as kind, int(index)):
            return Outcome(arranging.without_line(roster, kind, index))
        case (*_, "stats" | "links" as table, key):
            rest = dict(getattr(selection_at(roster, address[:-2]), table))
            del rest[key]
            return Outcome(edits.change(roster, address[:-2], **{table: rest}))
        case (*_, "cost"):
            return Outcome(edits.change(roster, address[:-1], claimed_cost=None))
        case ("units", int(index)):
            # The cursor goes to the unit that is shown below the removed one, or else to the one above it.
            order = [shown for group in arranging.by_category(report).values() for shown in group]
            place = order.index(index)
            near = next(iter(order[place + 1 :] or reversed(order[:place])), 0)
            return Outcome(edits.remove(roster, address), ("units", near - 1 if near > index else near))
    return Outcome(edits.remove(roster, address))


def _append(roster: Roster, command: Append) -> Roster:
    if (header := command.header) and not roster.units:
        roster = replace(roster, name=roster.name or header.name, player=roster.player or header.player)
        if roster.limit is None:
            roster = replace(roster, limit=header.limit, friendly=header.friendly)
    roster = replace(roster, unread=roster.unread + command.unread, skipped=roster.skipped + command.skipped)
    return arranging.with_units(roster, command.units)
