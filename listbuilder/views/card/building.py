"""Builds the card of a checked unit. The reference deck builds its cards from some of the same blocks."""

import math
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace

from listbuilder import limits
from listbuilder.catalog.model import RuleUse
from listbuilder.messages import Message, Wording
from listbuilder.validator import Fielded, Report
from listbuilder.views.card import describing as describe
from listbuilder.views.card.batches import Batch, batches_of
from listbuilder.views.card.blocks import (
    BLANK,
    LACKING,
    Block,
    Card,
    Paragraph,
    Stats,
    TickBoxes,
    field,
    labelled,
    non_empty,
    with_count,
    with_dots,
)
from listbuilder.views.card.datasheets import figure_blocks, keyword_line, loadout_lines
from listbuilder.views.card.localizer import Localizer
from listbuilder.views.card.odds_table import typical_odds_table
from listbuilder.views.card.pictures import emblem_of
from listbuilder.views.card.stat_places import places_for
from listbuilder.views.card.stat_tables import gear_table, member_table, profile_table
from listbuilder.views.card.unit_parts import (
    copies_in_unit,
    forces_around,
    gear_of,
    loadouts_of,
    rules_of,
    sorted_options,
    with_all_options,
)

_MOST_CARDS_EACH = 12  # Identical units in one force get a card each, unless there are more of them than this.


def unit_card(report: Report, unit: Fielded) -> Card:
    """Returns the card of one of `report.units`, in the report's language.

    If its copies differ in price, the card has their total at the top, and their prices under the title.
    """
    localizer, batches = Localizer(report.catalog, report.language), batches_of(report, unit)
    if len(batches) == 1:
        return _card(localizer, batches[0])
    card = _card(localizer, Batch(unit, unit.count, is_even=False))
    return replace(card, subtitle=with_dots(card.subtitle, sum_of_prices(localizer, batches)))


def list_cards(report: Report, card_each: bool = False) -> list[tuple[Card, int]]:
    """Returns a list's cards by force and category, each with the number of times to print it.

    Identical units that stand in no force share one card. With `card_each`, each of them gets a copy instead.
    """
    localizer = Localizer(report.catalog, report.language)
    cards = []
    for force, units in units_by_force(report).items():
        played = [unit for unit in sorted_by_category(localizer, units) if not _is_setting(localizer, unit)]
        for single, batch in identical_units(localizer, report, played):
            is_separate = card_each or batch.copies == 1 or (force and batch.copies <= _MOST_CARDS_EACH)
            card, copies = (single, batch.copies) if single and is_separate else (_card(localizer, batch), 1)
            cards.append((replace(card, extras=tuple(typical_odds_table(localizer, batch.unit))), copies))
    return cards


def identical_units(localizer: Localizer, report: Report, units: Iterable[Fielded]) -> list[tuple[Card | None, Batch]]:
    """Gathers the copies that would have the same card, and returns that card for each batch if its price is known."""
    identical: dict[Card | Batch, Batch] = {}
    for batch in (batch for unit in units for batch in batches_of(report, unit)):
        key = _card(localizer, batch._replace(copies=1)) if batch.is_even else batch
        earlier = identical.get(key)
        identical[key] = earlier._replace(copies=earlier.copies + batch.copies) if earlier else batch
    return [(key if isinstance(key, Card) else None, batch) for key, batch in identical.items()]


def _is_setting(localizer: Localizer, unit: Fielded) -> bool:
    """Tells whether a unit only records a choice, as the size of the battle is in BattleScribe data. It has no card."""
    catalog = localizer.catalog
    if not (catalog.has_opaque_rules and unit.entry) or unit.models or unit.line_total:
        return False
    return not rules_of(catalog, unit) and not any(figure_blocks(localizer, unit))


def units_by_force(report: Report) -> dict[Fielded | None, list[Fielded]]:
    """Returns the units that stand directly in the list (None) and in each force. Inner forces follow their outer."""
    in_order = sorted(report.forces, key=lambda force: [one.address for one in (*forces_around(force), force)])
    groups: dict[Fielded | None, list[Fielded]] = {force: [] for force in (None, *in_order)}
    for unit in report.units:
        groups[unit.force].append(unit)
    return groups


def sorted_by_category(localizer: Localizer, units: Iterable[Fielded]) -> list[Fielded]:
    """Sorts units into the catalog's order of categories. Those that have none come last."""
    last = len(localizer.catalog.tags)
    return sorted(units, key=lambda unit: category.number if (category := localizer.category(unit)) else last)


def sum_of_prices(localizer: Localizer, batches: Iterable[Batch]) -> str:
    """Returns the prices of a unit's copies in order, as in `2 × 100 + 110`."""
    prices = ((batch.copies, describe.cost(localizer, batch.unit)) for batch in batches)
    return " + ".join(price if copies == 1 else f"{copies} × {price}" for copies, price in prices)


def _card(localizer: Localizer, batch: Batch) -> Card:
    """Returns the card that the copies in a batch share."""
    unit, count, is_even = batch
    cost = describe.cost(localizer, unit, 1 if is_even else count)
    cost_name: Wording = localizer.cost_name(cost)
    if not is_even:
        # Translators: this stands under the total on a card whose units differ in price, as in "points in all".
        cost_name = Message("{resource} in all", resource=cost_name)
    elif count != 1:
        # Translators: this stands under the cost on a card that identical units share, as in "points each".
        cost_name = Message("{resource} each", resource=cost_name)
    other_amounts = describe.other_amounts(localizer, unit, 1 if is_even else count)
    return Card(
        title=with_count(count, describe.short_title(localizer, unit)),
        subtitle=with_dots(
            describe.kind_if_renamed(localizer, unit), describe.size_label(localizer, unit), *other_amounts
        ),
        cost=cost,
        cost_name=localizer.text(cost_name),
        category=localizer.category(unit),
        emblem=emblem_of(localizer.catalog, unit),
        blocks=(
            *unit_figures(localizer, unit),
            *keyword_line(localizer, unit),
            *rule_paragraphs(localizer, rules_of(localizer.catalog, unit)),
            *non_empty(labelled(localizer.text(describe.NOTES), unit.selection.notes or "")),
            *_force_field(localizer, unit),
            *tick_boxes(localizer, unit, count),
        ),
    )


def unit_figures(
    localizer: Localizer, unit: Fielded, with_costs: bool = False, is_on_card: bool = True
) -> Iterator[Block]:
    """Yields what a card and the roster both say of a unit: its stats, models, weapons, links and options."""
    if unit.entry and localizer.catalog.has_opaque_rules:
        yield from figure_blocks(localizer, unit)
        yield from loadout_lines(localizer, unit)
        yield from describe.links_both_ways(localizer, unit)
        return
    loadouts = loadouts_of(unit)
    yield from stat_row(localizer, unit)
    yield from profile_table(localizer, unit)
    yield from member_table(localizer, unit, loadouts, with_costs=with_costs, is_on_card=is_on_card)
    yield from gear_table(localizer, loadouts.shared, gear_of(unit))
    yield from roll_lines(localizer, unit)
    yield from (line for line in stat_lines(localizer, unit) if is_on_card or line.text != BLANK)
    yield from describe.links_both_ways(localizer, unit)
    yield from non_empty(labelled(localizer.text(describe.OPTIONS), describe.option_list(localizer, unit, with_costs)))


def _force_field(localizer: Localizer, unit: Fielded) -> Iterator[Paragraph]:
    """Names the force that the unit stands in, with what that force has chosen, such as a faction of its own.

    If the whole army is one force, that goes without saying.
    """
    if (force := unit.force) and unit.parent and len(force.units) < len(unit.parent.options):
        chosen = (describe.short_title(localizer, option) for option in sorted_options(force))
        path = with_dots(describe.force_path(localizer, force), *chosen)
        is_wordy = localizer.catalog.has_opaque_rules  # There, the keywords name the faction.
        text = describe.short_title(localizer, force) if is_wordy else path
        yield Paragraph(text, f"{localizer.text(describe.FORCE)}:", "quiet")
    yield from describe.lost_force(localizer, unit)


def stat_row(localizer: Localizer, unit: Fielded) -> Iterator[Block]:
    """Yields the unit's row of stats, and then what changed them."""
    if not unit.entry:
        yield describe.unknown_unit(localizer, unit)
        return
    texts = describe.stats_of(localizer, unit, "row")
    cells = [(localizer.label(stat), texts.get(stat, LACKING)) for stat in places_for(localizer.catalog, texts)]
    rolls = describe.rolls_of(localizer, unit, "row")
    if any(needs for _, needs in rolls):
        cells += [(name, needs or LACKING) for name, needs in rolls]
    if cells:
        yield Stats(tuple(cells))
    yield from describe.stat_changes(localizer, unit)


def roll_lines(localizer: Localizer, unit: Fielded) -> tuple[Paragraph, ...]:
    """Returns the unit's rolls that have no place in its row."""
    return non_empty(*(field(*roll) for roll in describe.rolls_of(localizer, unit, "line")))


def stat_lines(localizer: Localizer, unit: Fielded) -> Iterator[Paragraph]:
    """Yields the unit's stats that have no place in its row."""
    in_row = describe.stats_of(localizer, unit, "row")
    places = places_for(localizer.catalog, in_row)
    rare = {stat: text for stat, text in in_row.items() if stat not in places}
    for stat, text in (rare | describe.stats_of(localizer, unit, "line")).items():
        yield field(localizer.label(stat), text)


def rule_paragraphs(localizer: Localizer, uses: Sequence[RuleUse]) -> Iterator[Paragraph]:
    """Yields the name and text of each special rule."""
    for rule in dict.fromkeys(use.rule for use in uses):
        name, text = localizer.rule_names(use for use in uses if use.rule is rule), localizer.text(rule.text)
        yield Paragraph(text, f"{name}:" if text else name, is_rule=True)


def rules_by_name(blocks: Iterable[Block], rules: Collection[Paragraph], label: str) -> tuple[Block, ...]:
    """Returns the blocks with one line of names, after `label`, in place of those of `rules` that are among them."""
    kept: list[Block] = []
    names = []
    for block in blocks:
        if isinstance(block, Paragraph) and block in rules:
            names.append(block.lead.removesuffix(":"))
        else:
            kept.append(block)
    place = next((n for n, block in enumerate(kept) if isinstance(block, TickBoxes)), len(kept))
    return (*kept[:place], *non_empty(labelled(label, ", ".join(names))), *kept[place:])


def tick_boxes(localizer: Localizer, unit: Fielded, count: int) -> Iterator[TickBoxes]:
    """Yields the tick boxes of the unit and its options, with a set for each of `count` copies."""
    for node in with_all_options(unit):
        for track, boxes in node.tracks:
            name = with_dots("" if node is unit else describe.short_title(localizer, node), localizer.label(track))
            labels = tuple(map(localizer.text, track.labels[:boxes]))
            total = min(boxes * node.models, limits.COUNT) if track.is_per_model else boxes
            ticks = TickBoxes(name, total, labels, count * copies_in_unit(node), boxes if track.is_per_model else 1)
            if track.mark and (left := math.floor(total * track.mark[0])):
                ticks = replace(ticks, mark=total - left, mark_name=localizer.text(track.mark[1]))
            yield from [ticks] if total else []
