"""Builds a card's tables of stats: one of the unit's profiles, one of its kinds of model, and one of its gear."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from listbuilder.catalog.model import Profile, Stat
from listbuilder.messages import Wording
from listbuilder.numbers import Number
from listbuilder.validator import Fielded
from listbuilder.views.card import describing as describe
from listbuilder.views.card.blocks import LACKING, Emphasis, Paragraph, TableBlock, TableRow, non_empty, with_dots
from listbuilder.views.card.head_counts import without_head_counts
from listbuilder.views.card.localizer import Localizer
from listbuilder.views.card.unit_parts import Loadouts, copies_in_unit, main_first, members_of

_FEW_COLUMNS = 3  # A table with no more stats than this has a column for each.


class _StatRow(NamedTuple):
    """A piece of gear, a member of a unit or a profile, which is to become a row of a table."""

    name: str
    stats: Mapping[Stat, str] | None  # With None, its stats stand in other rows, so its own cells stay empty.
    details: str
    notes: tuple[Paragraph, ...] = ()
    emphasis: Emphasis = "strong"
    emblem: str = ""


def profile_table(localizer: Localizer, unit: Fielded) -> Iterator[TableBlock]:
    """Yields a table of the unit's further profiles under its name, or nothing if it has none."""
    return _table(localizer, unit.kind, list(_profile_rows(localizer, unit.entry.profiles if unit.entry else ())))


def gear_table(localizer: Localizer, amounts: Mapping[str, Number], more: Iterable[str] = ()) -> Iterator[TableBlock]:
    """Yields a table of the gear whose amounts are given by id, or nothing if there is none.

    The gear in `more` is counted beside the models that carry it. It gets a row only for its stats and rules.
    """
    catalog = localizer.catalog
    rows: list[_StatRow] = []
    titles = describe.gear_titles(localizer, dict.fromkeys(more, 1) | dict(amounts))
    for id in main_first(catalog, titles):
        gear = catalog.gear[id]
        stats, details = describe.stat_texts(localizer, gear.stats, "row"), describe.gear_details(localizer, gear)
        if id in amounts or stats or details or gear.profiles:
            own = None if gear.profiles and not stats else stats
            emphasis: Emphasis = "minor" if gear.is_backup else "strong" if rows else "main"
            rows.append(_StatRow(titles[id], own, details, (), emphasis, catalog.look.emblems.get(gear.emblem, "")))
            rows += _profile_rows(localizer, gear.profiles)
    return _table(localizer, describe.GEAR, rows)


def member_table(
    localizer: Localizer,
    unit: Fielded,
    loadouts: Loadouts,
    own_title: str = "",
    with_costs: bool = False,
    is_on_card: bool = True,
) -> Iterator[TableBlock]:
    """Yields a table of the options that have models or stats of their own, or nothing if there are none.

    If the unit's own models have gear that is theirs alone, they get the first row, which `own_title` may name.
    """
    catalog, rows = localizer.catalog, []
    members = members_of(catalog, unit)
    # A card gives every rule in full, so it names them here only to say which kind of model has which.
    names_rules = not is_on_card or len(members) > 1 or unit.size > 0
    for member in members:
        cost = without_head_counts(catalog, member.cost).get(catalog.resource.id, 0) * copies_in_unit(member)
        details = with_dots(
            describe.signed(cost) if cost and with_costs else "",
            describe.inline_stats(localizer, describe.stats_of(localizer, member, "line")),
            describe.gear_list(localizer, loadouts.by_carrier.get(member, {})),
            describe.option_list(localizer, member, with_costs),
            localizer.rule_names(member.rules) if names_rules else "",
            member.selection.notes,
        )
        notes = (*describe.stat_changes(localizer, member), *describe.links_both_ways(localizer, member))
        stats, profiles = describe.stats_of(localizer, member, "row"), member.entry.profiles if member.entry else ()
        title = describe.member_title(localizer, member)
        emblem = catalog.look.emblems.get(member.entry.emblem, "") if member.entry else ""
        rows.append(_StatRow(title, None if profiles and not stats else stats, details, notes, emblem=emblem))
        rows += _profile_rows(localizer, profiles)
    if own_gear := loadouts.by_carrier.get(unit):
        shown = {stat for row in rows for stat in row.stats or ()}
        stats = {stat: text for stat, text in describe.stats_of(localizer, unit, "row").items() if stat in shown}
        title = own_title or describe.own_models_title(localizer, unit)
        rows.insert(0, _StatRow(title, stats or None, describe.gear_list(localizer, own_gear)))
    return _table(localizer, describe.MODELS, rows)


def _profile_rows(localizer: Localizer, profiles: Iterable[Profile]) -> Iterator[_StatRow]:
    for profile in profiles:
        stats = describe.stat_texts(localizer, profile.stats, "row")
        yield _StatRow(describe.profile_title(localizer, profile), stats, describe.gear_details(localizer, profile))


def _table(localizer: Localizer, heading: Wording, stat_rows: Sequence[_StatRow]) -> Iterator[TableBlock]:
    """Yields a table with a column for each stat. Among many stats, one that most rows lack goes under its rows."""
    filled = [row.stats for row in stat_rows if row.stats is not None]
    rows_with = Counter(stat for stats in filled for stat in stats)
    columns = [stat for stat in localizer.catalog.stats.values() if stat in rows_with]
    if len(columns) > _FEW_COLUMNS:
        columns = [stat for stat in columns if 2 * rows_with[stat] >= len(filled)]
    rows = []
    for name, stats, details, notes, emphasis, emblem in stat_rows:
        rare = {stat: text for stat, text in (stats or {}).items() if stat not in columns}
        cells = ("" if stats is None else stats.get(stat, LACKING) for stat in columns)
        below = Paragraph(with_dots(describe.inline_stats(localizer, rare), details))
        rows.append(TableRow((name, *cells), non_empty(below, *notes), "", emphasis if stats else "plain", emblem))
    if rows:
        yield TableBlock((localizer.text(heading), *map(localizer.label, columns)), tuple(rows))
