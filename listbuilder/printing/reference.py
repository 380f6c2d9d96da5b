"""The quick-reference sheet: a catalog's tables, and the rules and rulings that concern the units at hand."""

from collections.abc import Collection, Iterable, Iterator

from listbuilder.catalog import model
from listbuilder.numbers import show_number
from listbuilder.printing import describing as say
from listbuilder.printing.blocks import Block, Heading, Paragraph, Row, Table
from listbuilder.printing.options import PrintOptions
from listbuilder.printing.words import Voice
from listbuilder.validator import Fielded


def definitions_used(voice: Voice, units: Iterable[Fielded]) -> set[model.Named]:
    catalog = voice.catalog
    used: set[model.Named] = {catalog, *catalog.resources.values(), *catalog.restrictions.values()}
    for unit in units:
        used.update(use.rule for use in say.rules_of(voice, unit))
        used.update(catalog.gear[id] for id in unit.gear)
        used.update(catalog.links[id] for id in unit.links)
        for node in (unit, *unit.walk()):
            used.update((node.entry, *node.entry.choices) if node.entry else ())
            used.update(catalog.stats[id] for id in node.stats)
            used.update(catalog.tags[id] for id in node.labels if id in catalog.tags)
            used.update(track for track, _ in node.tracks)
        used.update(effect for (effect, _), applies in unit.state.effects.items() if applies)
    return used


def definitions(catalog: model.Catalog) -> list[model.Named]:
    """All but the tables, whose rulings stand beneath them."""
    indexes = (catalog.resources, catalog.restrictions, catalog.tags, catalog.entries, catalog.choices, catalog.links)
    more = (catalog.gear, catalog.rules, catalog.stats, catalog.effects, catalog.tracks)
    return [catalog, *(item for index in (*indexes, *more) for item in index.values())]


def reference_blocks(voice: Voice, used: Collection[model.Named], options: PrintOptions) -> list[Block]:
    catalog = voice.catalog
    blocks: list[Block] = []
    for table in catalog.tables.values() if options.has("reference") else ():
        blocks += _table(voice, table, options) if table.is_printed else ()
    rules = [rule for rule in catalog.rules.values() if rule in used and rule.text]
    if rules and options.has("rules"):
        blocks.append(Heading(voice.word("rules")))
        blocks += (say.labelled(voice.name(rule), voice.text(rule.text)) for rule in sorted(rules, key=voice.name))
    if options.has("rulings"):
        blocks += _rulings(voice, [item for item in definitions(catalog) if item in used])
    return blocks


def _table(voice: Voice, table: model.Table, options: PrintOptions) -> Iterator[Block]:
    yield Heading(voice.label(table))
    yield from (Paragraph(part.strip()) for part in voice.text(table.text).split("\n\n") if part.strip())
    rows = (
        Row(tuple(voice.text(cell) if isinstance(cell, str) else show_number(cell) for cell in row))
        for row in table.rows
    )
    if shown := tuple(row for row in rows if row.cells):
        yield Table(tuple(map(voice.text, table.columns)), shown)
    for ruling in table.rulings if options.has("rulings") else ():
        yield Paragraph(voice.text(ruling), f"{voice.word('ruling')}:", "quiet")


def _rulings(voice: Voice, items: Iterable[model.Named]) -> Iterator[Block]:
    """One that several definitions share, through a template, is given once."""
    concerned: dict[str, list[str]] = {}
    for item in items:
        for ruling in item.rulings:
            concerned.setdefault(voice.text(ruling), []).append(voice.label(item))
    if concerned:
        yield Heading(voice.word("rulings"))
    for text, names in concerned.items():
        yield Paragraph(text, f"{', '.join(dict.fromkeys(names))}:", "quiet")
