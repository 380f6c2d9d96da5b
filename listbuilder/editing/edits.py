"""Edits to one unit or option: changing, renaming and linking it. Each returns a new roster."""

from collections.abc import Container, Iterable, Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from listbuilder import limits
from listbuilder.catalog.model import Entry, Link
from listbuilder.messages import local
from listbuilder.names import fold
from listbuilder.numbers import parse_number, show_number
from listbuilder.problems import Address, FileError
from listbuilder.roster import Roster, Selection, selection_at, with_selections
from listbuilder.validator import Fielded, Report, check


class Edited(NamedTuple):
    roster: Roster
    focus: Address | None = None  # This is where the cursor should go in the edited list, if it should move.


def require_same_game(report: Report) -> Report:
    """Returns the report, or raises `FileError` if its list is for another game than the one that checked it."""
    if wrong := [problem for problem in report.problems if problem.code == "wrong-catalog"]:
        raise FileError(*wrong)
    return report


def recheck(report: Report, roster: Roster) -> Report:
    """Returns the report on an edited roster, under the rules of an earlier report."""
    return check(
        roster,
        report.catalog,
        limit=report.imposed_limit,
        language=report.requested_language,
        collection=report.collection,
    )


def fielded_at(report: Report, address: Address) -> Fielded:
    """Returns the checked unit, force or option at an address, or the list itself at `()`."""
    if not address:
        return report.root
    node: Fielded = getattr(report, str(address[0]))[address[1]]
    for index in address[3::2]:
        node = node.options[int(index)]
    return node


def owner_of(address: Address) -> Address:
    """Returns the address of the unit or the force that an address points into, or else `()` for the list itself."""
    return address[:2] if len(address) > 1 and address[0] in ("units", "forces") else ()


def plain_option(options: Iterable[Fielded], entry: Entry) -> Fielded | None:
    """Returns the selection of this option that gives only a count, if there is one whose count can rise."""
    for option in options:
        if option.entry is entry and not option.is_implied and option.count < limits.COUNT:
            plain = Selection(id=option.selection.id, count=option.count)
            if replace(option.selection, claimed_cost=None) == plain:
                return option
    return None


def remove(roster: Roster, address: Address) -> Roster:
    return with_selections(roster, address)


def change(roster: Roster, address: Address, **fields: Any) -> Roster:
    """Sets fields of the selection, such as `size`, `count` or `notes`."""
    return with_selections(roster, address, replace(selection_at(roster, address), **fields))


def rename(report: Report, node: Fielded, name: str | None) -> Roster:
    """Renames a selection and the links to it. A name that would make a link unclear gets a number."""
    roster, links = report.roster, _links_to(report, node)
    is_linked_name = any(fold(name or "") == fold(to) for unit in roster.units for to in unit.links.values() if to)
    if links or (name and is_linked_name and any(_is_named(unit, name) for unit in report.units)):
        name = unique_name(roster, name or local(node.kind, report.language), node.selection)
    roster = change(roster, node.address, name=name)
    for unit, key in links:
        roster = change(roster, unit.address, links={**selection_at(roster, unit.address).links, key: name})
    return roster


def set_link(report: Report, unit: Fielded, link: Link, target: Fielded | None) -> Roster:
    """Links a unit, or with no target unlinks it. A target is given a name of its own if it lacks one."""
    if target is None:
        return _with_link(report.roster, unit, link, None)
    name = unique_name(report.roster, target.selection.name or local(target.kind, report.language), target.selection)
    roster = report.roster if name == target.selection.name else rename(report, target, name)
    return _with_link(roster, unit, link, name)


def set_stats(report: Report, node: Fielded, typed: Mapping[str, str]) -> Roster:
    """Fills in stats by their ids, valid or not. An empty text takes the stat out."""
    stats = dict(node.selection.stats)
    for id, text in typed.items():
        key, *repeats = stat_keys(report, node, id) or [id]
        for stale in repeats if text else (key, *repeats):
            stats.pop(stale, None)
        if text:
            number = parse_number(text)
            stats[key] = number if number is not None and show_number(number) == text and "/" not in text else text
    return change(report.roster, node.address, stats=stats)


def stat_keys(report: Report, node: Fielded, id: str) -> list[str]:
    """Returns the keys under which the selection gives a stat, as they were typed."""
    stats = report.catalog.stats
    return [key for key in node.selection.stats if stats[id] in stats.matches(key)]


def link_keys(unit: Fielded, link: Link) -> list[str]:
    """Returns the keys under which the unit gives a link, as they were typed."""
    return [key for key in unit.selection.links if unit.entry and unit.entry.links.find(key) is link]


def unique_name(roster: Roster, wanted: str, owner: Selection | None = None) -> str:
    """Returns the wanted name, with a number after it if a unit other than `owner` already has that name."""
    return numbered(wanted, {fold(unit.name) for unit in roster.units if unit.name and unit is not owner})


def numbered(wanted: str, taken: Container[str]) -> str:
    """Returns the wanted name, or the first of "name 2", "name 3" and so on whose folded form is not taken."""
    name, number = wanted, 1
    while fold(name) in taken:
        number += 1
        name = f"{wanted} {number}"
    return name


def _is_named(unit: Fielded, name: str) -> bool:
    return fold(unit.selection.name or "") == fold(name)


def _links_to(report: Report, node: Fielded) -> list[tuple[Fielded, str]]:
    """Returns each unit that links to the node, with the link's key, even if the link is not valid at present."""
    name = node.selection.name
    if not name or node not in report.units:
        return []
    is_only = sum(_is_named(unit, name) for unit in report.units) == 1
    return [
        (unit, key)
        for unit in report.units
        for key, to in unit.selection.links.items()
        if (_is_named(node, to) if is_only else to == name and node in unit.links.values())
    ]


def _with_link(roster: Roster, unit: Fielded, link: Link, name: str | None) -> Roster:
    links = selection_at(roster, unit.address).links
    others = {key: target for key, target in links.items() if key not in link_keys(unit, link)}
    return change(roster, unit.address, links={**others, link.id: name} if name else others)
