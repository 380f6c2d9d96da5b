"""Builds the quick-reference sheet: a catalog's tables, and the rules and rulings that concern the printed units."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence

from listbuilder.catalog import model
from listbuilder.messages import Message
from listbuilder.numbers import show_number
from listbuilder.printing.options import PrintOptions
from listbuilder.validator import Fielded, Report
from listbuilder.views.card import Block, Heading, Paragraph, TableBlock, TableRow
from listbuilder.views.card.blocks import labelled
from listbuilder.views.card.describing import SPECIAL_RULES, with_brackets
from listbuilder.views.card.localizer import Localizer
from listbuilder.views.card.unit_parts import rules_of


def definitions_used(report: Report) -> set[model.Named]:
    """Returns the definitions that concern a list: those of the whole game, and all that it and its units have."""
    catalog = report.catalog
    used: set[model.Named] = {catalog, *catalog.resources.values(), *catalog.restrictions.values()}
    used.update(catalog.rolls.values())
    used.update(catalog.choices[choice.id] for choice in catalog.list_options.choices)
    for holder in (*report.options, *report.forces, *report.units):
        used.update(use.rule for use in rules_of(catalog, holder))
        if catalog.has_opaque_rules:  # Such data has no rulings.
            continue
        used.update(catalog.gear[id] for id in holder.gear)
        for node in (holder, *holder.walk()):
            if entry := node.entry:  # The sheet knows the originals, and not the copies that `changes` makes.
                used.add((catalog.forces if entry.is_force else catalog.entries)[entry.id])
                used.update(catalog.choices[choice.id] for choice in entry.choices)
            used.update(catalog.links[id] for id in node.links)
            used.update(catalog.stats[id] for id in node.stats)
            used.update(catalog.tags[id] for id in node.labels if id in catalog.tags)
            used.update(node.effects)
            used.update(track for track, _ in node.tracks)
    return used


def all_definitions(catalog: model.Catalog) -> list[model.Named]:
    """Returns every definition of the catalog but its tables, whose rulings are printed under each table."""
    indexes = (catalog.resources, catalog.restrictions, catalog.tags, catalog.entries, catalog.choices, catalog.links)
    more = (catalog.gear, catalog.rules, catalog.stats, catalog.effects, catalog.tracks, catalog.forces, catalog.rolls)
    return [catalog, *(item for index in (*indexes, *more) for item in index.values())]


def reference_blocks(
    localizer: Localizer, used: Collection[model.Named], units: Sequence[Fielded], options: PrintOptions
) -> list[Block]:
    """Returns the tables, and then the rules and the rulings of the definitions in `used`, each only once."""
    catalog = localizer.catalog
    blocks: list[Block] = []
    explained: set[str] = set()
    for table in catalog.tables.values():
        if table.is_printed and options.has("reference"):
            blocks += _table_blocks(localizer, table, options)
            explained.update(table.explains)
    if options.has("rules"):
        rules = (rule for rule in used if isinstance(rule, model.Rule) and rule.id not in explained)
        blocks += rule_blocks(localizer, rules, units)
    if options.has("rulings") and any(item.rulings for item in used):
        blocks += _ruling_blocks(localizer, [item for item in all_definitions(catalog) if item in used])
    return blocks


def rule_blocks(localizer: Localizer, rules: Iterable[model.Rule], units: Sequence[Fielded]) -> list[Block]:
    """Returns a heading and the texts of the rules by name, or nothing if none has a text.

    Twins are given once. Rules that share only their name say which of the `units` have them.
    """
    texts = sorted({(localizer.name(rule), localizer.text(rule.text)) for rule in rules if rule.text})
    namesakes = Counter(name for name, _ in texts)
    owners: dict[tuple[str, str], set[str]] = {key: set() for key in texts if namesakes[key[0]] > 1}
    for unit in units if owners else ():
        for rule in (use.rule for use in rules_of(localizer.catalog, unit)):
            owners.get((localizer.name(rule), localizer.text(rule.text)), set()).add(localizer.text(unit.kind))
    paragraphs = [
        labelled(with_brackets(name, ", ".join(sorted(owners.get((name, text), ())))), text) for name, text in texts
    ]
    return [Heading(localizer.text(SPECIAL_RULES)), *paragraphs] if texts else []


def _table_blocks(localizer: Localizer, table: model.Table, options: PrintOptions) -> Iterator[Block]:
    """Yields one of the catalog's tables: its name, its text, its rows and its rulings."""
    yield Heading(localizer.label(table))
    yield from (Paragraph(part.strip()) for part in localizer.text(table.text).split("\n\n") if part.strip())
    rows = tuple(
        TableRow(tuple(localizer.text(cell) if isinstance(cell, str) else show_number(cell) for cell in row))
        for row in table.rows
        if row
    )
    if rows:
        yield TableBlock(tuple(map(localizer.text, table.columns)), rows)
    # Translators: a ruling says how the catalog's author reads an unclear rule.
    label = localizer.text(Message("Ruling"))
    for ruling in table.rulings if options.has("rulings") else ():
        yield Paragraph(localizer.text(ruling), f"{label}:", "quiet")


def _ruling_blocks(localizer: Localizer, definitions: Iterable[model.Named]) -> Iterator[Block]:
    """Yields each ruling once, after the names of all the definitions that have it."""
    names_by_ruling: dict[str, list[str]] = {}
    for definition in definitions:
        for ruling in definition.rulings:
            names_by_ruling.setdefault(localizer.text(ruling), []).append(localizer.label(definition))
    if names_by_ruling:
        yield Heading(localizer.text(Message("Rulings")))
    for text, names in names_by_ruling.items():
        yield Paragraph(text, f"{', '.join(dict.fromkeys(names))}:", "quiet")
