"""Builds the card of a checked unit. The reference deck builds its cards from some of the same blocks."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from listbuilder.catalog.model import Stat
from listbuilder.messages import Message, Wording
from listbuilder.numbers import Number
from listbuilder.validator import Fielded, Report
from listbuilder.views.card import describing as describe
from listbuilder.views.card.blocks import (
    Block,
    Card,
    Paragraph,
    Stats,
    Table,
    TableRow,
    TickBoxes,
    field,
    labelled,
    non_empty,
    with_count,
    with_dots,
)
from listbuilder.views.card.localizer import Localizer
from listbuilder.views.card.unit_parts import copies_in_unit, gear_of, members_of, rules_of, with_all_options

_FEW_COLUMNS = 3  # A table with no more stats than this has a column for each.


class _Profile(NamedTuple):
    """A piece of gear or a member of a unit, which is to become a row of a table."""

    name: str
    stats: Mapping[Stat, str]
    details: str
    changes: tuple[Paragraph, ...] = ()


def unit_card(report: Report, unit: Fielded) -> Card:
    """Returns the card of one of `report.units`, in the report's language."""
    return _card(Localizer(report.catalog, report.language), unit, unit.count)


def list_cards(report: Report, card_each: bool = False) -> list[tuple[Card, int]]:
    """Returns a list's cards by category, each with the number of times to print it.

    Identical units share one card, wherever they stand in the list. With `card_each`, each of them gets a copy instead.
    """
    localizer = Localizer(report.catalog, report.language)
    identical: dict[Card, list[Fielded]] = {}
    for unit in sorted_by_category(localizer, report.units):
        identical.setdefault(_card(localizer, unit, 1), []).append(unit)
    counted = ((card, units[0], sum(unit.count for unit in units)) for card, units in identical.items())
    return [(card, count) if card_each else (_card(localizer, unit, count), 1) for card, unit, count in counted]


def sorted_by_category(localizer: Localizer, units: Sequence[Fielded]) -> list[Fielded]:
    """Sorts units into the catalog's order of categories. Those that have none come last."""
    last = len(localizer.catalog.tags)
    return sorted(units, key=lambda unit: category.number if (category := localizer.category(unit.entry)) else last)


def _card(localizer: Localizer, unit: Fielded, count: int) -> Card:
    """Returns the card that `count` copies of the unit share."""
    cost = describe.cost(localizer, unit)
    cost_name = localizer.cost_name(cost)
    if count != 1:
        # Translators: this stands under the cost on a card that identical units share, as in "points each".
        cost_name = Message("{resource} each", resource=cost_name)
    return Card(
        title=with_count(count, describe.short_title(localizer, unit)),
        subtitle=with_dots(describe.kind_if_renamed(localizer, unit), *localizer.other_amounts(unit.totals)),
        cost=cost,
        cost_name=localizer.text(cost_name),
        category=localizer.category(unit.entry),
        blocks=(
            *stat_blocks(localizer, unit, describe.model_count(unit)),
            *describe.links_from(localizer, unit),
            *describe.links_to(localizer, unit),
            *_member_table(localizer, unit),
            *gear_table(localizer, gear_of(unit)),
            *non_empty(labelled(localizer.text(describe.OPTIONS), describe.option_list(localizer, unit))),
            *rule_paragraphs(localizer, unit),
            *non_empty(labelled(localizer.text(describe.NOTES), unit.selection.notes or "")),
            *tick_boxes(localizer, unit, count),
        ),
    )


def stat_blocks(localizer: Localizer, unit: Fielded, models: str) -> Iterator[Block]:
    """Yields the unit's row of stats, which opens with `models`, then its other stats, and what changed them."""
    if not unit.entry:
        yield describe.unknown_unit(localizer, unit)
        return
    cells = [(localizer.label(stat), text) for stat, text in describe.stats_of(localizer, unit, "row").items()]
    if describe.is_worth_showing(localizer, unit, models):
        cells.insert(0, (localizer.text(describe.MODELS), models))
    if cells:
        yield Stats(tuple(cells))
    for stat, text in describe.stats_of(localizer, unit, "line").items():
        yield field(localizer.label(stat), text)
    yield from describe.stat_changes(localizer, unit)


def gear_table(localizer: Localizer, amounts: Mapping[str, Number]) -> Iterator[Table]:
    """Yields a table of the gear whose amounts are given by id, or nothing if there is none."""
    profiles = []
    for id, title in describe.gear_titles(localizer, amounts).items():
        gear = localizer.catalog.gear[id]
        stats = describe.stat_texts(localizer, gear.stats, "row")
        profiles.append(_Profile(title, stats, describe.gear_details(localizer, gear)))
    return _profile_table(localizer, describe.GEAR, profiles)


def rule_paragraphs(localizer: Localizer, unit: Fielded) -> Iterator[Paragraph]:
    """Yields the name and text of each special rule that the unit has."""
    uses = rules_of(localizer.catalog, unit)
    for rule in dict.fromkeys(use.rule for use in uses):
        name, text = localizer.rule_names(use for use in uses if use.rule is rule), localizer.text(rule.text)
        yield labelled(name, text) if text else Paragraph("", name)


def tick_boxes(localizer: Localizer, unit: Fielded, count: int) -> Iterator[TickBoxes]:
    """Yields the tick boxes of the unit and its options, with a set for each of `count` copies."""
    for node in with_all_options(unit):
        for track, boxes in node.tracks:
            name = with_dots("" if node is unit else describe.short_title(localizer, node), localizer.label(track))
            labels = tuple(map(localizer.text, track.labels[:boxes]))
            yield TickBoxes(name, boxes, labels, count * copies_in_unit(node))


def _member_table(localizer: Localizer, unit: Fielded) -> Iterator[Table]:
    """Yields a table of the options that have models or stats of their own, or nothing if there are none."""
    profiles = []
    for member in members_of(unit):
        details = with_dots(
            describe.inline_stats(localizer, describe.stats_of(localizer, member, "line")),
            describe.option_list(localizer, member),
            localizer.rule_names(member.rules),
            member.selection.notes,
        )
        stats, changes = describe.stats_of(localizer, member, "row"), tuple(describe.stat_changes(localizer, member))
        profiles.append(_Profile(describe.member_title(localizer, member), stats, details, changes))
    return _profile_table(localizer, describe.MODELS, profiles)


def _profile_table(localizer: Localizer, heading: Wording, profiles: Sequence[_Profile]) -> Iterator[Table]:
    """Yields a table with a column for each stat. Among many stats, one that most rows lack goes under its rows."""
    rows_with = Counter(stat for profile in profiles for stat in profile.stats)
    columns = [stat for stat in localizer.catalog.stats.values() if stat in rows_with]
    if len(columns) > _FEW_COLUMNS:
        columns = [stat for stat in columns if 2 * rows_with[stat] >= len(profiles)]
    rows = []
    for name, stats, details, changes in profiles:
        rare = describe.inline_stats(localizer, {stat: text for stat, text in stats.items() if stat not in columns})
        notes = non_empty(Paragraph(with_dots(rare, details)), *changes)
        rows.append(TableRow((name, *(stats.get(stat, "–") for stat in columns)), notes))
    if rows:
        yield Table((localizer.text(heading), *map(localizer.label, columns)), tuple(rows))
