"""Definitions that nothing uses, and those that are asked about but that nothing has."""

from collections.abc import Iterator
from typing import NamedTuple

from listbuilder.authoring.lint.findings import Finding, Inspection
from listbuilder.catalog.stats import parts_of


class _Kind(NamedTuple):
    noun: str
    read_as: str | None  # What `Formula.reads` calls it.
    advice: str


_KINDS = {
    "resources": _Kind("resource", "cost", "give something a cost in it"),
    "tags": _Kind("tag", "label", 'list it in the "tags" of a unit'),
    "stats": _Kind("stat", "stat", 'give it a value in the "stats" of a unit or of gear'),
    "rules": _Kind("rule", None, 'list it in the "rules" of a unit, an option or gear'),
    "gear": _Kind("gear", "gear", 'list it in the "gear" of a unit or an option'),
    "templates": _Kind("template", None, 'name it in the "template" of a unit or an option'),
    "options": _Kind("option", "label", 'list it in the "options" of a unit or a choice'),
    "choices": _Kind("choice", "choice", 'list it in the "options" of a unit (for a whole list, use a restriction)'),
    "links": _Kind("link", "link", 'list it in the "links" of a unit'),
    "tables": _Kind("table", None, "read it with lookup(), or let it be printed"),
}


def find_unused(inspection: Inspection) -> Iterator[Finding]:
    used, asked = _used(inspection), _asked_about(inspection)
    for section, (noun, read_as, advice) in _KINDS.items():
        for id in inspection.data.get(section, {}):
            if id in used[section]:
                continue
            if asker := asked.get((read_as, id)):
                message = f'nothing has the {noun} "{id}", so "{asker}" never finds it'
                yield Finding((section, id), "unused", message, advice)
            else:
                yield Finding((section, id), "unused", f'the {noun} "{id}" is never used', f"{advice}, or remove it")
    if not inspection.catalog.units:
        yield Finding(
            ("id",), "no-effect", "the catalog has no units", "add one under a heading such as [units.guards]"
        )


def _used(inspection: Inspection) -> dict[str, set[str]]:
    catalog, data = inspection.catalog, inspection.data
    entries, gear = list(catalog.entries.values()), list(catalog.gear.values())
    changes = [*entries, *catalog.effects.values()]
    costs = [change.cost for change in changes] + [cost for entry in entries for cost in entry.size.prices.values()]
    stats = {id for change in changes for id in (*change.sets, *change.adds)}
    stats |= {id for entry in entries for id in (*entry.stats, *entry.asks, *entry.blanks)}
    stats |= {id for item in gear for id in item.stats}
    rules = [use for change in changes for use in change.rules] + [use for item in gear for use in item.rules]
    written = [one for section in ("units", "options", "templates") for one in data.get(section, {}).values()]
    offered = {choice.id for entry in entries for choice in entry.choices}
    return {
        "resources": {id for cost in costs for id in cost} | {id for id, one in catalog.resources.items() if one.cost},
        "tags": {id for entry in entries for id in entry.tags} | {id for change in changes for id in change.grants},
        "stats": stats | {part for id in stats for part in parts_of(catalog.stats[id])},
        "rules": {use.rule.id for use in rules},
        "gear": {id for entry in entries for id in entry.gear},
        "templates": {id for one in written for id in one.get("template", ())},
        # An unused choice is one slip, not one more for each of its options.
        "options": {option.id for option in inspection.holders}
        | {id for choice in catalog.choices.values() for id in choice.options},
        "choices": offered | {id for id in catalog.choices.keys() - offered if _is_label_set(inspection, id)},
        "links": {id for entry in entries for id in entry.links},
        "tables": inspection.read_tables | {id for id, table in catalog.tables.items() if table.is_printed},
    }


def _is_label_set(inspection: Inspection, id: str) -> bool:
    """Whether a choice serves only as one name for several things that are on offer anyway."""
    data, options = inspection.data, inspection.catalog.choices[id].options.values()
    if data["choices"][id].keys() & {"min", "max", "default"}:
        return False
    is_on_offer = all(option.is_unit or option in inspection.holders for option in options)
    reaching = (one for section in ("restrictions", "effects", "tracks") for one in data.get(section, {}).values())
    is_reached = any(id in one.get("each", ()) for one in reaching)
    return is_on_offer and (is_reached or any(f"'{id}'" in use.formula.text for use in inspection.formulas))


def _asked_about(inspection: Inspection) -> dict[tuple[str | None, str], str]:
    """A definition that reads each thing."""
    catalog = inspection.catalog
    asked: dict[tuple[str | None, str], str] = {
        (read.what, read.id): use.owner.id for use in inspection.formulas for read in use.formula.reads
    }
    for section in (catalog.restrictions, catalog.effects, catalog.tracks):
        asked |= {("label", label): one.id for one in section.values() for label in one.each or ()}
    return asked
