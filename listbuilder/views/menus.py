"""The menus that an `Ask` opens: for links, for forces, and for what an unknown selection could be."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial

from listbuilder.catalog.model import Index
from listbuilder.editing import forces
from listbuilder.editing.commands import MoveInto, Remove, SetKind, SetLink
from listbuilder.editing.edits import fielded_at
from listbuilder.messages import Message, Plural, local
from listbuilder.problems import Address
from listbuilder.validator import Fielded, Report
from listbuilder.views.army_list import label_of
from listbuilder.views.catalog import force_rows
from listbuilder.views.previews import preview_of
from listbuilder.views.rows import Ask, ViewRow

# Translators: where a unit stands if it belongs to no force, such as a platoon.
NO_FORCE = Message("No force")

_MOST_PREVIEWS = 30  # Each takes a check of the whole list, and the menu waits for them.


@dataclass(frozen=True)
class MenuView:
    title: str
    rows: tuple[ViewRow, ...]
    message: str = ""
    first: Address | None = None  # This is the key of the row that gets the cursor, if that is not the top one.


def menu_view(report: Report, ask: Ask) -> MenuView:
    """Returns the menu for a topic that is not a form."""
    node = fielded_at(report, ask.address)
    if ask.topic == "link":
        return _link_menu(report, node, ask.key)
    menus = {"kind": _kind_menu, "add-force": _force_menu, "move": _move_menu, "remove": _removal_menu}
    return menus[ask.topic](report, node)


def _link_menu(report: Report, unit: Fielded, link_id: str) -> MenuView:
    language, link = report.language, report.catalog.links[link_id]

    def row(label: str, target: Fielded | None) -> ViewRow:
        command = SetLink(unit.address, link_id, target.address if target else None)
        is_taken, key, trial = unit.links.get(link_id) is target, command.target or (), command if target else None
        return ViewRow(label, key, is_taken=is_taken, is_exclusive=True, choose=command, trial=trial)

    targets = [target for target in report.units if unit.may_link(link, target)]
    rows = [row(local(target.title, language), target) for target in targets]
    # Translators: the choice of linking to no unit.
    rows.append(row(Message("None").local(language), None))
    nobody = Message("No unit qualifies yet. A link can lead only to a unit with a count of 1.")
    message = "" if targets else f"{nobody.local(language)} {link.reason.local(language)}"
    return MenuView(f"{link.name.local(language)}: {local(unit.title, language)}", _previewed(report, rows), message)


def _kind_menu(report: Report, node: Fielded) -> MenuView:
    """Lists all that the node's parent offers, with the nearest spelling first."""
    title = Message('Replace "{name}" with', name=node.selection.id).local(report.language)
    holder, catalog = forces.holder_of(report, node), report.catalog
    if forces.is_place(node):
        offered = catalog.forces
    elif len(node.address) == 2 and node.address[0] == "units":
        offered = Index.of(holder.unit_offers) if catalog.has_opaque_rules else catalog.units
    elif offering := forces.offering_entry(report, holder):
        offered = offering.options
    else:
        return MenuView(title, ())
    nearest = offered.nearest(node.selection.id)
    is_own = holder.offers if catalog.has_opaque_rules else partial(forces.is_in_faction, holder)
    own = filter(is_own, offered.values())
    entries = sorted(own, key=lambda entry: entry is not nearest)
    rows = (
        ViewRow(
            local(holder.name_of(entry), report.language), (entry.id,), choose=SetKind(node.address, entry.plain_id)
        )
        for entry in entries
    )
    return MenuView(title, tuple(rows))


def _force_menu(report: Report, place: Fielded) -> MenuView:
    rows = _previewed(report, force_rows(report, place))
    # Translators: forces are the groups that units stand in, such as platoons or detachments.
    title, message = Message("Add a force"), Message("No force is on offer here. The list may need a faction first.")
    return MenuView(title.local(report.language), rows, "" if rows else message.local(report.language))


def _move_menu(report: Report, node: Fielded) -> MenuView:
    """Lists the list itself and its forces, without those that stand within what is moved."""
    language, holder = report.language, forces.holder_of(report, node)

    def rows(place: Fielded, depth: int) -> Iterator[ViewRow]:
        command, is_there = MoveInto(node.address, place.address), place is holder
        label = label_of(place, language) if place.address else NO_FORCE.local(language)
        row = ViewRow(label, place.address, depth=depth, is_taken=is_there, is_exclusive=True, choose=command)
        yield row if is_there else replace(row, trial=command)
        for force in place.forces:
            if force is not node:
                yield from rows(force, depth + bool(place.address))

    # Translators: the title of a menu of forces, such as platoons, in one of which the unit will stand.
    title = Message("Move {selection} to", selection=label_of(node, language))
    return MenuView(title.local(language), _previewed(report, list(rows(report.root, 0))), first=holder.address)


def _removal_menu(report: Report, force: Fielded) -> MenuView:
    language, count = report.language, sum(not forces.is_place(node) for node in forces.contents(force))
    # Translators: "it" is a force, such as a platoon.
    alone, whole = Message("Delete it, but keep what stands in it"), Message("Delete it with all that stands in it")
    units = Plural("{count} unit", "{count} units", count=count).local(language)
    rows = (
        ViewRow(alone.local(language), ("alone",), choose=Remove(force.address)),
        ViewRow(whole.local(language), ("whole",), value=units, choose=Remove(force.address, with_contents=True)),
    )
    return MenuView(label_of(force, language), rows)


def _previewed(report: Report, rows: list[ViewRow]) -> tuple[ViewRow, ...]:
    """Returns the rows, with what the first few of them would cost and break."""
    for index, row in enumerate(rows[:_MOST_PREVIEWS]):
        if row.trial:
            price, status, why, _ = preview_of(report, row.trial)
            rows[index] = replace(row, value=price, status=status, detail=why if status else row.hint, trial=None)
    return tuple(rows)
