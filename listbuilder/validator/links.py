"""Finds the unit that each link names, and checks that the link is allowed."""

import math

from listbuilder.catalog.model import Link
from listbuilder.messages import Message, Plural, Wording, all_of, suggest
from listbuilder.names import fold
from listbuilder.problems import Address, Place
from listbuilder.validator.node import Node
from listbuilder.validator.state import CheckState


def resolve_links(state: CheckState) -> None:
    """Sets the `links` and `linked` of the nodes. A name means a unit of the list, or else a unit within another."""
    linking = [node for node in state.nodes if node.selection.links]
    if not linking:
        return
    inner_units = [node for node in state.nodes if node.role == "option" and node.entry and node.entry.is_unit]
    named = _by_name(inner_units) | _by_name(state.root.members)
    for node in linking:
        for key, name in node.selection.links.items():
            if name:
                _resolve(state, node, key, name, named.get(fold(name), []))


def _by_name(units: list[Node]) -> dict[str, list[Node]]:
    named: dict[str, list[Node]] = {}
    for unit in units:
        if unit.selection.name:
            named.setdefault(fold(unit.selection.name), []).append(unit)
    return named


def check_links(state: CheckState) -> None:
    """Reports links that are forbidden, missing or too many. What is read through a wrong link becomes unknown."""
    sound: dict[tuple[Link, Node], list[Node]] = {}
    refused: set[tuple[Node, str]] = set()
    # A unit within another may link, but is never required to.
    for unit in (node for node in state.nodes if node.role == "unit" or node.links) if state.catalog.links else ():
        for link in unit.entry.links.values() if unit.entry else ():
            target = unit.links.get(link.id)
            if fault := _fault(state, unit, link, target):
                wording, advice = fault
                address = _address(unit, link)
                state.report("invalid-link", wording, address, advice=advice, rationale=link.reason, subject=link.id)
                refused.update((end, link.id) for end in (unit, target) if end)
            elif target:
                sound.setdefault((link, target), []).append(unit)
    for (link, target), units in sound.items():
        actual, most = sum(unit.copies for unit in units), state.bound(link.max, target)
        if most is not None and actual > most:
            state.report(
                "invalid-link",
                Plural(
                    '{count} unit has the link "{link}" to {target}, but the most allowed is {most}',
                    '{count} units have the link "{link}" to {target}, but the most allowed is {most}',
                    count=actual,
                    link=link.name,
                    target=target.title,
                    most=most,
                ),
                *(Place(_address(unit, link), str(unit.copies)) for unit in units),
                advice=Message("remove {number} of these links", number=math.ceil(actual - most)),
                actual=actual,
                allowed=most,
                rationale=link.reason,
                subject=link.id,
            )
    if refused:
        state.refused_links = refused
        state.answers.clear()


def _fault(state: CheckState, unit: Node, link: Link, target: Node | None) -> tuple[Message, Message] | None:
    """Says what is wrong with a unit's link, or with its having none, and what to do about it."""
    if target is None:
        if link.required and unit.role == "unit" and not state.has_broken_link and state.holds(link.required, unit):
            advice = Message('give another unit a name, and this one links = {{ {id} = "that name" }}', id=link.id)
            return Message('{unit} needs the link "{link}"', unit=unit.title, link=link.name), advice
    elif state.holds(link.when, unit) is False:
        wording = Message('{unit} cannot take the link "{link}"', unit=unit.title, link=link.name)
        return wording, Message("remove the link")
    elif target.entry and state.holds(link.to, target) is False:
        wording = Message(
            'the link "{link}" of {unit} cannot lead to {target}', link=link.name, unit=unit.title, target=target.title
        )
        if link.required:
            return wording, Message("link it to another unit")
        return wording, Message("link it to another unit, or remove the link")
    return None


def qualifies(state: CheckState, unit: Node, link: Link, target: Node) -> bool:
    """Tells whether the two qualify for the link, leaving aside how many others link to the target."""
    is_single = target is not unit and target.copies == 1 and target.entry is not None
    return is_single and state.holds(link.when, unit) is not False and state.holds(link.to, target) is not False


def _resolve(state: CheckState, node: Node, key: str, name: str, matches: list[Node]) -> None:
    links = node.entry.links if node.entry and node.entry.is_unit and node.unit.role == "unit" else None
    link = links.find(key) if links else None
    matches = [unit for unit in matches if unit.selection.name == name] or matches
    advice: Wording
    if link is None:
        wording = Message('{unit} has no link "{link}"', unit=node.title, link=key)
        advice = links.advise(key) if links else Message("remove it")
    elif link.id in node.links:
        wording = Message('{unit} gives the link "{link}" twice', unit=node.title, link=link.name)
        advice = Message("remove one")
    elif not matches:
        names = [unit.selection.name for unit in state.root.members if unit.selection.name and unit is not node]
        wording = Message('{unit} links to "{name}", but no unit has that name', unit=node.title, name=name)
        advice = suggest(name, names) if names else Message('give a unit the name "{name}"', name=name)
    elif len(matches) > 1:
        kinds = all_of(unit.kind for unit in matches)
        wording = Message('{unit} links to "{name}", the name of {units}', unit=node.title, name=name, units=kinds)
        advice = Message("give each a name of its own")
    elif matches[0] is node:
        wording = Message("{unit} links to itself", unit=node.title)
        advice = Message("link it to another unit, or remove the link")
    elif matches[0].copies != 1:
        wording = Message(
            '{unit} links to "{name}", of which there are {number}',
            unit=node.title,
            name=name,
            number=matches[0].copies,
        )
        advice = Message("list them one by one, each with a name of its own")
    else:
        target = matches[0]
        node.links = {**node.links, link.id: target}
        target.linked = {**target.linked, link.id: [*target.linked.get(link.id, ()), node]}
        return
    state.has_broken_link = True
    state.report("invalid-link", wording, (*node.address, "links", key), advice=advice, subject=link and link.id)


def _address(unit: Node, link: Link) -> Address:
    """Returns where the unit gives the link, under whichever of the link's names the player typed."""
    keys = [key for key in unit.selection.links if unit.entry and unit.entry.links.find(key) is link]
    return *unit.address, "links", *keys[:1]
