"""Links between units: whom each names, and whether it may."""

import math

from listbuilder.catalog.model import Link
from listbuilder.names import fold, join_words, suggest
from listbuilder.numbers import show_number
from listbuilder.problems import Address, Place
from listbuilder.validator.army import Army
from listbuilder.validator.fielded import Fielded


def resolve_links(army: Army) -> None:
    named: dict[str, list[Fielded]] = {}
    for unit in army.root.options:
        if unit.selection.name:
            named.setdefault(fold(unit.selection.name), []).append(unit)
    for node in army.selections:
        for key, name in node.selection.links.items():
            if name:
                _resolve(army, node, key, name, named.get(fold(name), []))


def check_links(army: Army) -> None:
    sound: dict[tuple[Link, Fielded], list[Fielded]] = {}
    refused: set[tuple[Fielded, str]] = set()
    for unit in army.root.options:
        for link in unit.entry.links.values() if unit.entry else ():
            target = unit.links.get(link.id)
            if fault := _fault(army, unit, link, target):
                (message, advice), reason = fault, army.local(link.reason) or None
                army.report("invalid-link", message, _address(unit, link), help=advice, reason=reason, subject=link.id)
                refused.update((end, link.id) for end in (unit, target) if end)
            elif target:
                sound.setdefault((link, target), []).append(unit)
    for (link, target), units in sound.items():
        actual, most = sum(unit.count for unit in units), army.bound(link.max, target)
        if most is not None and actual > most:
            army.report(
                "invalid-link",
                f'{actual} units have the link "{army.local(link.name)}" to {target.title}, '
                f"but the most allowed is {show_number(most)}",
                *(Place(_address(unit, link), str(unit.count)) for unit in units),
                help=f"remove {math.ceil(actual - most)} of these links",
                actual=actual,
                allowed=most,
                reason=army.local(link.reason) or None,
                subject=link.id,
            )
    if refused:
        army.refused_links = refused
        army.answers.clear()


def _fault(army: Army, unit: Fielded, link: Link, target: Fielded | None) -> tuple[str, str] | None:
    """What is wrong with a unit's link, or with its having none, and what to do."""
    name = army.local(link.name)
    if target is None:
        if link.required and not army.has_broken_link and army.holds(link.required, unit):
            advice = f'give another unit a name, and this one links = {{ {link.id} = "that name" }}'
            return f'{unit.title} needs the link "{name}"', advice
    elif army.holds(link.when, unit) is False:
        return f'{unit.title} cannot take the link "{name}"', "remove the link"
    elif target.entry and army.holds(link.to, target) is False:
        advice = "link it to another unit" + ("" if link.required else ", or remove the link")
        return f'the link "{name}" of {unit.title} cannot lead to {target.title}', advice
    return None


def may_link(unit: Fielded, link: Link, target: Fielded) -> bool:
    """Whether the two qualify for the link, leaving aside how many others link there."""
    army = unit.army
    is_single = target is not unit and target.count == 1 and target.entry is not None
    return is_single and army.holds(link.when, unit) is not False and army.holds(link.to, target) is not False


def _resolve(army: Army, node: Fielded, key: str, name: str, matches: list[Fielded]) -> None:
    links = node.entry.links if node.entry and node.parent is army.root else None
    link = links.find(key) if links else None
    matches = [unit for unit in matches if unit.selection.name == name] or matches
    if link is None:
        message, advice = f'{node.title} has no link "{key}"', links.advise(key) if links else "remove it"
    elif link.id in node.links:
        message, advice = f'{node.title} gives the link "{army.local(link.name)}" twice', "remove one"
    elif not matches:
        names = [unit.selection.name for unit in army.root.options if unit.selection.name and unit is not node]
        message = f'{node.title} links to "{name}", but no unit has that name'
        advice = suggest(name, names) if names else f'give a unit the name "{name}"'
    elif len(matches) > 1:
        kinds = join_words((unit.kind_name(army.language) for unit in matches), "and")
        message, advice = f'{node.title} links to "{name}", the name of {kinds}', "give each a name of its own"
    elif matches[0] is node:
        message, advice = f"{node.title} links to itself", "link it to another unit, or remove the link"
    elif matches[0].count != 1:
        message = f'{node.title} links to "{name}", of which there are {matches[0].count}'
        advice = "list them one by one, each with a name of its own"
    else:
        target = matches[0]
        node.links = {**node.links, link.id: target}
        target.linked = {**target.linked, link.id: [*target.linked.get(link.id, ()), node]}
        return
    army.has_broken_link = True
    army.report("invalid-link", message, (*node.address, "links", key), help=advice, subject=link and link.id)


def _address(unit: Fielded, link: Link) -> Address:
    keys = [key for key in unit.selection.links if unit.entry and unit.entry.links.find(key) is link]
    return *unit.address, "links", *keys[:1]
