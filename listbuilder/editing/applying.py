"""Carries out a command, and says where the cursor should go afterwards."""

from dataclasses import replace

from listbuilder.catalog.model import Entry
from listbuilder.editing import adding, arranging, commands, edits, forces, swapping
from listbuilder.editing.edits import Edited, fielded_at
from listbuilder.problems import Address
from listbuilder.roster import Roster, Selection, selection_at
from listbuilder.validator import Fielded, Report


def apply(report: Report, command: commands.Command) -> Edited:
    """Returns the edited list. A command that names something which does not exist raises `LookupError`."""
    roster = report.roster
    match command:
        case commands.Add() | commands.AddOneMore():
            return _add(report, command)
        case commands.AddForce(parent, id):
            return Edited(*adding.add_where_offered(report, fielded_at(report, parent), report.catalog.forces[id]))
        case commands.Remove(address) if _is_swappable(report, address):
            return _set_option_count(report, address, 0)
        case commands.SetCount(address, count) if _is_swappable(report, address):
            return _set_option_count(report, address, count)
        case commands.Remove(address, with_contents):
            return _remove(report, address, with_contents)
        case commands.SetCount(address, count):
            return Edited(edits.change(roster, address, count=count))
        case commands.SetSize(address, size):
            return Edited(edits.change(roster, address, size=size))
        case commands.SetKind(("forces", _) as address, id):
            return Edited(forces.set_kind(report, fielded_at(report, address), id))
        case commands.SetKind(address, id):
            return Edited(edits.change(roster, address, id=id))
        case commands.SetName(("forces", _) as address, name):
            return Edited(forces.rename_force(report, fielded_at(report, address), name or None))
        case commands.SetName(address, name):
            return Edited(edits.rename(report, fielded_at(report, address), name or None))
        case commands.SetNotes(address, notes):
            text = notes or None
            return Edited(edits.change(roster, address, notes=text) if address else replace(roster, notes=text))
        case commands.SetStats(address, typed):
            return Edited(edits.set_stats(report, fielded_at(report, address), dict(typed)))
        case commands.SetLink(address, link, target):
            unit, other = fielded_at(report, address), fielded_at(report, target) if target else None
            return Edited(edits.set_link(report, unit, report.catalog.links[link], other))
        case commands.Duplicate(("forces", _) as address):
            copied = arranging.duplicate_force(report, fielded_at(report, address))
            return Edited(copied, ("forces", len(roster.forces)))
        case commands.Duplicate(address):
            return Edited(arranging.duplicate(roster, int(address[1])), ("units", int(address[1]) + 1))
        case commands.Move(address, step):
            return Edited(*arranging.reorder(report, fielded_at(report, address), step))
        case commands.MoveInto(address, place):
            return Edited(forces.move(report, fielded_at(report, address), fielded_at(report, place)), address)
        case commands.SetHeader():
            return Edited(commands.with_header(roster, command))
        case commands.Append():
            return Edited(_append(report, command), ("units", len(roster.units)) if command.units else None)
        case commands.SetUnits():
            return Edited(_set_units(roster, command))


def _add(report: Report, command: commands.Add | commands.AddOneMore) -> Edited:
    parent = fielded_at(report, command.parent)
    if forces.is_place(parent) and (unit := _unit_with_id(report, parent, command.id)):
        return Edited(*adding.add_where_offered(report, parent, unit))
    if not (offering := forces.offering_entry(report, parent)):
        raise LookupError(command.parent)
    entry = offering.options[command.id]
    if isinstance(command, commands.AddOneMore):
        taken = forces.options_of(report, parent)
        if one := next((one for one in taken if one.entry is entry and _is_swappable(report, one.address)), None):
            return swapping.set_count(report, parent, one, one.count + 1)
        if one := edits.plain_option(taken, entry):
            return Edited(edits.change(report.roster, one.address, count=one.count + 1), one.address)
    return Edited(*adding.choose(report, parent, entry))


def _unit_with_id(report: Report, place: Fielded, id: str) -> Entry | None:
    """BattleScribe data is asked only for what the list's forces offer, as it is slow to read whole."""
    if not report.catalog.has_opaque_rules:
        return report.catalog.units.get(id)
    return next((unit for one in (place, *report.forces) for unit in one.unit_offers if unit.id == id), None)


def _is_swappable(report: Report, address: Address) -> bool:
    """Tells whether the address is that of an option within a unit of BattleScribe data."""
    return report.catalog.has_opaque_rules and address[:1] == ("units",) and address[-2:-1] == ("options",)


def _set_option_count(report: Report, address: Address, count: int) -> Edited:
    roster, now = swapping.set_count(report, fielded_at(report, address[:-2]), fielded_at(report, address), count)
    return Edited(roster, None if now == address else now)


def _remove(report: Report, address: Address, with_contents: bool) -> Edited:
    roster = report.roster
    match address:
        case ("total",):
            return Edited(replace(roster, claimed_total=None))
        case ("unread" | "skipped" as kind, int(index)):
            return Edited(arranging.without_line(roster, kind, index))
        case (*_, "stats" | "links" as table, key):
            rest = dict(getattr(selection_at(roster, address[:-2]), table))
            del rest[key]
            return Edited(edits.change(roster, address[:-2], **{table: rest}))
        case (*_, "cost"):
            return Edited(edits.change(roster, address[:-1], claimed_cost=None))
        case ("units", int()):
            unit = fielded_at(report, address)
            return Edited(edits.remove(roster, address), _address_without(_neighbour(report, unit), [unit]))
        case ("forces", int()):
            force = fielded_at(report, address)
            gone = [force, *(forces.contents(force) if with_contents else ())]
            focus = _address_without(forces.holder_of(report, force), gone)
            return Edited(forces.remove_force(report, force, with_contents=with_contents), focus)
    return Edited(edits.remove(roster, address))


def _neighbour(report: Report, unit: Fielded) -> Fielded:
    """Returns the unit that is shown below this one in its place, or else the one above it, or else the place."""
    place = forces.holder_of(report, unit)
    shown = [one for group in arranging.by_category(place).values() for one in group]
    position = shown.index(unit)
    return next(iter(shown[position + 1 :] or reversed(shown[:position])), place)


def _address_without(node: Fielded, gone: list[Fielded]) -> Address:
    """Returns the address that a unit or a place will have once some others are removed."""
    if not node.address:
        return ()
    part, index = node.address[0], int(node.address[1])
    return part, index - sum(one.address[0] == part and int(one.address[1]) < index for one in gone)


def _append(report: Report, command: commands.Append) -> Roster:
    roster, within = forces.name_for_within(report, fielded_at(report, command.place))
    if (header := command.header) and not roster.units:
        roster = replace(roster, name=roster.name or header.name, player=roster.player or header.player)
        if roster.limit is None:
            roster = replace(roster, limit=header.limit, friendly=header.friendly)
        roster = replace(roster, other_limits=roster.other_limits or dict(header.other_limits))
    roster = replace(roster, unread=roster.unread + command.unread, skipped=roster.skipped + command.skipped)
    if command.options:
        roster = replace(roster, options=_joined_options(report, command.options))
    return arranging.with_forces(report, roster, command.units, command.forces, within)


def _joined_options(report: Report, pasted: tuple[Selection, ...]) -> tuple[Selection, ...]:
    """Returns what the list chooses after a paste. A second faction stays, as a problem for the player to settle."""
    offered, own = report.catalog.list_options.options, report.roster.options if report.units else ()
    known = {offered.find(option.id) or option.id for option in own}
    return *own, *(arranging.copy_of(one) for one in pasted if (offered.find(one.id) or one.id) not in known)


def _set_units(roster: Roster, command: commands.SetUnits) -> Roster:
    return replace(
        roster,
        units=command.units,
        forces=roster.forces if command.forces is None else command.forces,
        options=roster.options if command.options is None else command.options,
        claimed_total=None,
        source=None,
    )
