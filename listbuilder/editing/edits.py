"""Edits to one unit or option: adding, changing, renaming and linking it. Each returns a new roster."""

import math
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from listbuilder import limits
from listbuilder.catalog.model import Entry, Link
from listbuilder.messages import local
from listbuilder.names import fold
from listbuilder.numbers import parse_number, show_number
from listbuilder.problems import Address
from listbuilder.roster import Roster, Selection, selection_at, with_selections
from listbuilder.validator import Fielded, Report, check


def recheck(report: Report, roster: Roster) -> Report:
    """Returns the report on an edited roster, under the rules of an earlier report."""
    return check(roster, report.catalog, limit=report.imposed_limit, language=report.requested_language)


def fielded_at(report: Report, address: Address) -> Fielded:
    """Returns the checked unit or option at an address, or the list itself at `()`."""
    node = report.root
    for index in address[1::2]:
        node = node.options[int(index)]
    return node


def next_address(parent: Fielded) -> Address:
    """Returns the address after the parent's last unit or option."""
    if parent.address:
        return *parent.address, "options", len(parent.selection.options)
    return "units", len(parent.options)


def new_selection(report: Report, parent: Fielded, entry: Entry) -> Selection:
    """Returns the entry with the options that it must have, in its default size or else its smallest."""
    selection, address = _with_required_options(entry), next_address(parent)
    if entry.size.default:
        return selection
    sizes = fielded_at(recheck(report, with_selections(report.roster, address, selection)), address).sizes
    return replace(selection, size=sizes[0][0] if sizes else 1)


def add(report: Report, parent: Fielded, entry: Entry) -> Roster:
    """Adds a unit to `report.root`, or an option to a selection. In a choice of one, it replaces the other."""
    selection = new_selection(report, parent, entry)
    if not parent.address:
        return with_selections(report.roster, next_address(parent), selection)
    replaced = rivals(parent, entry)
    kept = [option.selection for option in parent.options if not option.is_implied and option not in replaced]
    return change(report.roster, parent.address, options=(*kept, selection))


def add_smallest(report: Report, entry: Entry) -> Roster:
    """Adds a unit in its smallest size, unless that brings it a problem which its default size does not."""
    usual, address, size = add(report, report.root, entry), next_address(report.root), entry.size
    if not size.default or (size.min and size.min.constant is not None and size.min.constant == size.default.constant):
        return usual
    before = recheck(report, usual)
    unit = fielded_at(before, address)
    if not unit.sizes or unit.sizes[0][0] >= unit.size:
        return usual
    smallest = change(usual, address, size=unit.sizes[0][0])
    return usual if _own_problems(recheck(report, smallest), address) - _own_problems(before, address) else smallest


def plain_option(parent: Fielded, entry: Entry) -> Fielded | None:
    """Returns the parent's selection of this option that gives only a count, if there is one whose count can rise."""
    for option in parent.options:
        if option.entry is entry and not option.is_implied and option.count < limits.COUNT:
            plain = Selection(id=option.selection.id, count=option.count)
            if replace(option.selection, claimed_cost=None) == plain:
                return option
    return None


def rivals(parent: Fielded, entry: Entry) -> list[Fielded]:
    """Returns the options that `entry` would take the place of."""
    choices = [choice for choice in (parent.entry.choices if parent.entry else ()) if entry.id in choice.options]
    exclusive = {id for choice in choices if parent.allowance(choice)[1] == 1 for id in choice.options} - {entry.id}
    return [option for option in parent.options if option.entry and option.entry.id in exclusive]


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
    taken = {fold(unit.name) for unit in roster.units if unit.name and unit is not owner}
    name, number = wanted, 1
    while fold(name) in taken:
        number += 1
        name = f"{wanted} {number}"
    return name


def _own_problems(report: Report, address: Address) -> set[tuple[str, str | None]]:
    """Returns the code and subject of each problem of a unit, without those of the list as a whole."""
    whole = {gauge.id for gauge in report.gauges}
    return {
        (problem.code, problem.subject)
        for problem in report.problems
        if problem.subject not in whole and any(place.address[:2] == address for place in problem.places)
    }


def _is_named(unit: Fielded, name: str) -> bool:
    return fold(unit.selection.name or "") == fold(name)


def _links_to(report: Report, node: Fielded) -> list[tuple[Fielded, str]]:
    """Returns each unit that links to the node, with the link's key, even if the link is not valid at present."""
    name = node.selection.name
    if not name or node.parent is not report.root:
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


def _with_required_options(entry: Entry, depth: int = 0) -> Selection:
    """Returns a selection of the entry with each option that has a fixed minimum, at every depth."""
    options = []
    for option in entry.required_options if depth < limits.NESTING else ():
        least = option.min.constant if option.min else None
        if least and not isinstance(least, str):
            options.append(replace(_with_required_options(option, depth + 1), count=math.ceil(least)))
    return Selection(id=entry.id, options=tuple(options))
