"""Builds the rows of the printed roster: one for each unit, and one for each thing that the list or a force chooses."""

from collections.abc import Collection, Iterable, Iterator

from listbuilder.catalog.model import Entry
from listbuilder.printing.printout import RosterEntry
from listbuilder.validator import Fielded
from listbuilder.views.card import Card, Paragraph, TableRow, with_count, with_dots
from listbuilder.views.card import describing as describe
from listbuilder.views.card.batches import Batch
from listbuilder.views.card.blocks import labelled, non_empty
from listbuilder.views.card.building import rule_paragraphs, tick_boxes, unit_figures
from listbuilder.views.card.datasheets import keyword_line
from listbuilder.views.card.localizer import Localizer
from listbuilder.views.card.pictures import emblem_of
from listbuilder.views.card.unit_parts import (
    is_member,
    rules_among,
    sorted_options,
    with_all_options,
)


def chosen_rows(localizer: Localizer, holder: Entry | None, options: Iterable[Fielded]) -> Iterator[TableRow]:
    """Yields a row such as `Faction: Frogs` for each option at any depth. The row has its rules, as it gets no card."""
    for option in options:
        entry, title = option.entry, with_count(option.count, describe.full_title(localizer, option))
        choices = [one for one in holder.choices if entry.id in one.options] if holder and entry else []
        costs = {id: amount * option.copies for id, amount in option.cost.items()}
        amount = costs.get(localizer.catalog.resource.id, 0)
        notes = (
            *(() if entry else [describe.unknown_unit(localizer, option)]),
            *non_empty(
                Paragraph(localizer.text(entry.text) if entry else "", tone="quiet"),
                Paragraph(_known_stats(localizer, option)),
            ),
            *_profile_lines(localizer, option),
            *rule_paragraphs(localizer, rules_among(localizer.catalog, [option], ())),
            *non_empty(labelled(localizer.text(describe.NOTES), option.selection.notes or "")),
        )
        price = describe.partly_known(amount, option.is_priced) if amount or not option.is_priced else ""
        title = f"{localizer.label(choices[0])}: {title}" if choices else title
        yield TableRow((title, "", price), notes, with_dots(*localizer.other_amounts(costs)))
        yield from chosen_rows(localizer, entry, sorted_options(option))


def unit_entry(localizer: Localizer, batch: Batch, said_once: Collection[Paragraph]) -> RosterEntry:
    """Returns a unit with the numbers that are on its card, the names of its rules, and what its options cost.

    The rolls in `said_once` are the same for the whole army, and stand elsewhere.
    """
    unit, count, is_even = batch
    catalog = localizer.catalog
    # A member's rules are named in its own row, but BattleScribe data has no such rows.
    rules = rules_among(
        catalog, with_all_options(unit) if catalog.has_opaque_rules else _with_plain_options(localizer, unit), ()
    )
    blocks = (
        *(block for block in unit_figures(localizer, unit, is_even, is_on_card=False) if block not in said_once),
        *describe.lost_force(localizer, unit),
        *non_empty(
            labelled(localizer.text(describe.SPECIAL_RULES), localizer.rule_names(rules)),
            labelled(localizer.text(describe.NOTES), unit.selection.notes or ""),
        ),
        *keyword_line(localizer, unit),
        *tick_boxes(localizer, unit, count),
    )
    cost = describe.cost(localizer, unit, count)
    others = describe.other_amounts(localizer, unit, count)
    card = Card(
        title=with_count(count, describe.short_title(localizer, unit)),
        subtitle=with_dots(describe.kind_if_renamed(localizer, unit), describe.size_label(localizer, unit), *others),
        cost=cost,
        cost_name=localizer.text(localizer.cost_name(cost)),
        emblem=emblem_of(catalog, unit),
        blocks=blocks,
    )
    return RosterEntry(card, f"{count} × {describe.cost(localizer, unit)}" if count > 1 and is_even else "")


def _with_plain_options(localizer: Localizer, node: Fielded) -> Iterator[Fielded]:
    """Yields a unit or a member, and its options at every depth but those that belong to another member."""
    yield node
    for option in sorted_options(node):
        if not is_member(localizer.catalog, option):
            yield from _with_plain_options(localizer, option)


def _profile_lines(localizer: Localizer, node: Fielded) -> Iterator[Paragraph]:
    for profile in node.entry.profiles if node.entry else ():
        yield labelled(describe.profile_title(localizer, profile), describe.profile_summary(localizer, profile))


def _known_stats(localizer: Localizer, node: Fielded) -> str:
    """Returns the stats that have a value, as running text. Blanks to write in belong on the card."""
    stats = describe.stats_of(localizer, node, "row") | describe.stats_of(localizer, node, "line")
    return describe.inline_stats(localizer, {stat: text for stat, text in stats.items() if stat.id in node.stats})
