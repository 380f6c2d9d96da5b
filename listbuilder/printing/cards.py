"""A unit's stat card."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from listbuilder.catalog.model import Stat
from listbuilder.printing import describing as say
from listbuilder.printing.blocks import Block, Boxes, Card, Paragraph, Row, Stats, Table, joined, times
from listbuilder.printing.words import Voice
from listbuilder.validator import Fielded, Report

_FEW_COLUMNS = 3


class _Profile(NamedTuple):
    """A row of gear, or of a unit's members."""

    name: str
    stats: Mapping[Stat, str]
    details: str
    changes: tuple[Paragraph, ...] = ()


def unit_card(report: Report, unit: Fielded) -> Card:
    return card_for(Voice(report.catalog, report.language), unit, unit.count)


def list_cards(report: Report, card_each: bool = False) -> list[tuple[Card, int]]:
    """Each card, and how often it is printed. Identical units share one, wherever they stand in the list."""
    voice = Voice(report.catalog, report.language)
    alike: dict[Card, list[Fielded]] = {}
    for unit in by_category(voice, report.units):
        alike.setdefault(card_for(voice, unit, 1), []).append(unit)
    counted = ((card, units[0], sum(unit.count for unit in units)) for card, units in alike.items())
    return [(card, count) if card_each else (card_for(voice, unit, count), 1) for card, unit, count in counted]


def by_category(voice: Voice, units: Sequence[Fielded]) -> list[Fielded]:
    last = len(voice.catalog.tags)
    return sorted(units, key=lambda unit: category.number if (category := voice.category(unit.entry)) else last)


def card_for(voice: Voice, unit: Fielded, count: int) -> Card:
    resource, kind = voice.catalog.resource, unit.kind_name(voice.language)
    cost = say.cost_of(unit, resource.id)
    cost_name = voice.text(resource.singular if cost == "1" else resource.name)
    others = voice.amounts({id: amount for id, amount in unit.totals.items() if id != resource.id})
    blocks: tuple[Block, ...] = (
        *profile(voice, unit, models=say.models_of(unit)),
        *say.links_from(voice, unit),
        *say.links_to(voice, unit),
        *_members(voice, unit),
        *gear_table(voice, say.gear_names(voice, say.gear_of(unit))),
        *say.stated(say.labelled(voice.word("options"), say.options_of(voice, unit))),
        *rule_texts(voice, unit),
        *say.stated(say.labelled(voice.word("notes"), unit.selection.notes or "")),
        *tick_boxes(voice, unit, count),
    )
    return Card(
        title=times(count, say.title_of(voice, unit)),
        subtitle=joined(kind if unit.selection.name not in (None, kind) else "", *others),
        cost=cost,
        cost_name=cost_name if count == 1 else f"{cost_name} {voice.word('each')}",
        category=voice.category(unit.entry),
        blocks=blocks,
    )


def profile(voice: Voice, unit: Fielded, models: str) -> Iterator[Block]:
    if not unit.entry:
        yield say.unknown_unit(voice, unit)
        return
    cells = [(voice.label(stat), text) for stat, text in say.stats_of(voice, unit, "row").items()]
    if say.tells_more(voice, unit, models):
        cells.insert(0, (voice.word("models"), models))
    if cells:
        yield Stats(tuple(cells))
    yield from _stat_lines(voice, say.stats_of(voice, unit, "line"))
    yield from say.changes_of(voice, unit)


def gear_table(voice: Voice, names: Mapping[str, str]) -> Iterator[Table]:
    named = ((name, voice.catalog.gear[id]) for id, name in names.items())
    profiles = [
        _Profile(name, say.shown_stats(voice, gear.stats, "row"), say.gear_details(voice, gear)) for name, gear in named
    ]
    return _stat_table(voice, voice.word("gear"), profiles)


def rule_texts(voice: Voice, unit: Fielded) -> Iterator[Paragraph]:
    uses = say.rules_of(voice, unit)
    for rule in dict.fromkeys(use.rule for use in uses):
        name, text = voice.rule_names(use for use in uses if use.rule is rule), voice.text(rule.text)
        yield Paragraph(text, f"{name}:" if text else name)


def tick_boxes(voice: Voice, unit: Fielded, count: int) -> Iterator[Boxes]:
    for node in say.walk(unit):
        for track, boxes in node.tracks:
            name = joined("" if node is unit else say.title_of(voice, node), voice.label(track))
            labels = tuple(map(voice.text, track.labels[:boxes]))
            yield Boxes(name, boxes, labels, count * say.copies_in_unit(node))


def _members(voice: Voice, unit: Fielded) -> Iterator[Table]:
    profiles = []
    for member in say.members_of(unit):
        details = joined(
            say.stats_in_a_line(voice, say.stats_of(voice, member, "line")),
            say.options_of(voice, member),
            voice.rule_names(member.rules),
            member.selection.notes,
        )
        stats, changes = say.stats_of(voice, member, "row"), tuple(say.changes_of(voice, member))
        profiles.append(_Profile(say.member_title(voice, member), stats, details, changes))
    return _stat_table(voice, voice.word("models"), profiles)


def _stat_table(voice: Voice, heading: str, profiles: Sequence[_Profile]) -> Iterator[Table]:
    """In a table of many columns, a stat that few rows have is written under those rows."""
    used = Counter(stat for each in profiles for stat in each.stats)
    columns = [stat for stat in voice.catalog.stats.values() if stat in used]
    if len(columns) > _FEW_COLUMNS:
        columns = [stat for stat in columns if 2 * used[stat] >= len(profiles)]
    rows = []
    for name, stats, details, changes in profiles:
        rare = say.stats_in_a_line(voice, {stat: text for stat, text in stats.items() if stat not in columns})
        notes = say.stated(Paragraph(joined(rare, details)), *changes)
        rows.append(Row((name, *(stats.get(stat, "–") for stat in columns)), notes))
    if rows:
        yield Table((heading, *map(voice.label, columns)), tuple(rows))


def _stat_lines(voice: Voice, stats: Mapping[Stat, str]) -> Iterator[Paragraph]:
    return (say.field(voice.label(stat), text) for stat, text in stats.items())
