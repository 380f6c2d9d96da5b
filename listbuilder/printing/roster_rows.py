"""Builds the rows of the printed roster: one for each unit, and one for each thing that the list or a force chooses."""

from collections.abc import Iterable, Iterator

from listbuilder.catalog.model import Entry
from listbuilder.messages import Message
from listbuilder.printing.head_counts import without_head_counts
from listbuilder.validator import Fielded
from listbuilder.views.card import Paragraph, TableRow, with_count, with_dots
from listbuilder.views.card import describing as describe
from listbuilder.views.card.batches import Batch
from listbuilder.views.card.blocks import labelled, non_empty
from listbuilder.views.card.building import rule_paragraphs
from listbuilder.views.card.localizer import Localizer
from listbuilder.views.card.unit_parts import (
    Loadouts,
    copies_in_unit,
    is_member,
    loadouts_of,
    members_of,
    rules_among,
    sorted_options,
)

SPECIAL_RULES = Message("Special rules")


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


def unit_row(localizer: Localizer, batch: Batch) -> TableRow:
    """Returns a row with the unit's name, the cost of each copy if there are several, and the cost of all."""
    unit, count, is_even = batch
    title = with_count(count, describe.short_title(localizer, unit))
    each = f"{count} × {describe.cost(localizer, unit)}" if count > 1 and is_even else ""
    other_amounts = localizer.other_amounts({id: count * amount for id, amount in unit.totals.items()})
    return TableRow(
        (title, each, describe.cost(localizer, unit, count)),
        tuple(_loadout(localizer, unit, with_costs=is_even)),
        with_dots(describe.kind_if_renamed(localizer, unit), *other_amounts),
    )


def _loadout(localizer: Localizer, unit: Fielded, with_costs: bool) -> Iterator[Paragraph]:
    """Yields the unit's stats, profiles, members, gear, options, rules, links and notes, in a line or so each."""
    if not unit.entry:
        yield describe.unknown_unit(localizer, unit)
    yield from describe.lost_force(localizer, unit)
    models, loadouts = describe.model_count(unit), loadouts_of(unit)
    size = f"{localizer.text(describe.MODELS)} {models}" if describe.is_worth_showing(localizer, unit, models) else ""
    yield from non_empty(Paragraph(with_dots(size, _known_stats(localizer, unit))))
    yield from describe.stat_changes(localizer, unit)
    yield from _profile_lines(localizer, unit)
    if own_gear := loadouts.by_carrier.get(unit):
        rules = localizer.rule_names(rules_among(localizer.catalog, (), own_gear))
        title = describe.own_models_title(localizer, unit)
        yield labelled(title, with_dots(describe.gear_list(localizer, own_gear), rules))
    for member in members_of(localizer.catalog, unit):
        yield _member_line(localizer, member, loadouts, with_costs)
        yield from describe.stat_changes(localizer, member)
        yield from _profile_lines(localizer, member)
    unit_rules = rules_among(localizer.catalog, _with_plain_options(localizer, unit), loadouts.shared)
    yield from non_empty(
        labelled(localizer.text(describe.GEAR), describe.gear_list(localizer, loadouts.shared)),
        labelled(localizer.text(describe.OPTIONS), describe.option_list(localizer, unit, with_costs)),
        labelled(localizer.text(SPECIAL_RULES), localizer.rule_names(unit_rules)),
        *describe.links_from(localizer, unit),
        labelled(localizer.text(describe.NOTES), unit.selection.notes or ""),
    )


def _member_line(localizer: Localizer, member: Fielded, loadouts: Loadouts, with_costs: bool) -> Paragraph:
    """Describes an option that has models or stats of its own, with the gear and the rules that are its alone."""
    catalog, title = localizer.catalog, describe.member_title(localizer, member)
    cost = without_head_counts(catalog, member.cost).get(catalog.resource.id, 0) * copies_in_unit(member)
    gear = loadouts.by_carrier.get(member, {})
    details = with_dots(
        describe.signed(cost) if cost and with_costs else "",
        _known_stats(localizer, member),
        describe.gear_list(localizer, gear),
        describe.option_list(localizer, member, with_costs),
        localizer.rule_names(rules_among(catalog, _with_plain_options(localizer, member), gear)),
        *(f"{link.lead} {link.text}" for link in describe.links_from(localizer, member)),
        member.selection.notes,
    )
    return labelled(title, details) if details else Paragraph("", title)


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
