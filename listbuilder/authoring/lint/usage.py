"""Finds definitions that nothing uses, among them those that a formula asks about but nothing has."""

from collections.abc import Iterator
from typing import NamedTuple

from listbuilder.authoring.lint.findings import Finding, Inspection
from listbuilder.catalog.stats import parts_of


class _Section(NamedTuple):
    """How a warning speaks of an unused definition in one section of the catalog."""

    noun: str
    read_as: str | None  # This is what `Formula.reads` calls such a definition.
    advice: str


_SECTIONS = {
    "resources": _Section("resource", "cost", "give something a cost in it"),
    "tags": _Section("tag", "label", 'list it in the "tags" of a unit'),
    "stats": _Section("stat", "stat", 'give it a value in the "stats" of a unit or of gear'),
    "rules": _Section("rule", None, 'list it in the "rules" of a unit, an option or gear'),
    "gear": _Section("gear", "gear", 'list it in the "gear" of a unit or an option'),
    "templates": _Section("template", None, 'name it in the "template" of a unit or an option'),
    "options": _Section("option", "label", 'list it in the "options" of a unit or a choice'),
    "choices": _Section("choice", "choice", 'list it in the "options" of a unit, or in "chooses" for the whole list'),
    "links": _Section("link", "link", 'list it in the "links" of a unit'),
    "tables": _Section("table", None, "read it with lookup(), or let it be printed"),
}


def find_unused(inspection: Inspection) -> Iterator[Finding]:
    """Warns of each unused definition, and of a catalog with no units."""
    used, asked = _used(inspection), _asked_about(inspection)
    for section, (noun, read_as, advice) in _SECTIONS.items():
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
    """Returns the ids that are in use, by section."""
    catalog, data = inspection.catalog, inspection.data
    entries, gear = inspection.entries, list(catalog.gear.values())
    profiles = [profile for owners in (entries, gear) for owner in owners for profile in owner.profiles]
    changes = [*entries, *catalog.effects.values()]
    costs = [change.cost for change in changes] + [cost for entry in entries for cost in entry.size.prices.values()]
    stats = {id for change in changes for id in (*change.sets, *change.adds)}
    stats |= {id for entry in entries for id in (*entry.stats, *entry.asks, *entry.blanks)}
    stats |= {id for items in (gear, profiles) for item in items for id in item.stats}
    rules = [use for items in (changes, gear, profiles) for item in items for use in item.rules]
    written = [one for section in ("units", "options", "templates") for one in data.get(section, {}).values()]
    offered = {choice.id for entry in (*entries, catalog.list_options) for choice in entry.choices}
    # An unused choice is one mistake, so what it holds counts as used.
    offered |= {inner.id for choice in catalog.choices.values() for inner in choice.choices}
    return {
        "resources": {id for cost in costs for id in cost} | {id for id, one in catalog.resources.items() if one.cost},
        "tags": {id for entry in entries for id in entry.tags} | {id for change in changes for id in change.grants},
        "stats": stats | {part for id in stats & catalog.stats.keys() for part in parts_of(catalog.stats[id])},
        "rules": {use.rule.id for use in rules},
        "gear": {id for entry in entries for id in entry.gear},
        "templates": {id for one in written for id in one.get("template", ())},
        "options": set(inspection.holders) | {id for choice in catalog.choices.values() for id in choice.options},
        "choices": offered | {id for id in catalog.choices.keys() - offered if _only_names_a_group(inspection, id)},
        "links": {id for entry in entries for id in entry.links},
        "tables": inspection.read_tables | {id for id, table in catalog.tables.items() if table.is_printed},
    }


def _only_names_a_group(inspection: Inspection, id: str) -> bool:
    """Whether a choice that nobody offers is used by formulas or `each` as one name for its options."""
    data, options = inspection.data, inspection.catalog.choices[id].options.values()
    if data["choices"][id].keys() & {"min", "max", "default"}:
        return False
    is_on_offer = all(option.is_unit or option.id in inspection.holders for option in options)
    reaching = (one for section in ("restrictions", "effects", "tracks") for one in data.get(section, {}).values())
    is_reached = any(id in one.get("each", ()) for one in reaching)
    return is_on_offer and (is_reached or any(f"'{id}'" in use.formula.text for use in inspection.formulas))


def _asked_about(inspection: Inspection) -> dict[tuple[str | None, str], str]:
    """Returns the id of a definition that asks about each thing, keyed by the thing's kind and id."""
    catalog = inspection.catalog
    asked: dict[tuple[str | None, str], str] = {
        (read.what, read.id): use.owner.id for use in inspection.formulas for read in use.formula.reads
    }
    for section in (catalog.restrictions, catalog.effects, catalog.tracks):
        asked |= {("label", label): one.id for one in section.values() for label in one.each or ()}
    return asked
