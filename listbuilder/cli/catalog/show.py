"""`listbuilder catalog show`, which prints a catalog's price list, restrictions and rulings."""

import shutil
import textwrap
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache, partial

import click

from listbuilder.authoring.overview import OptionTable, Overview, OverviewItem, overview_of, rulings_of
from listbuilder.authoring.overview_json import overview_json
from listbuilder.authoring.prices import PriceSummary
from listbuilder.catalog import Choice, Entry
from listbuilder.catalog.model import Tag
from listbuilder.catalog.sizes import describe_sizes
from listbuilder.cli.catalog.argument import LEAST_STEPS_SHOWN, catalog_argument, open_catalog
from listbuilder.cli.catalog.installed import describe_limits
from listbuilder.cli.catalog.notes import (
    describe_attacks,
    describe_bounds,
    describe_conditional_prices,
    describe_item,
    describe_restrictions,
)
from listbuilder.cli.options import format_option, language_option, limit_option
from listbuilder.cli.progress import ProgressLine
from listbuilder.cli.terminal import in_words, print_json, print_table, say, styled
from listbuilder.messages import Joined, Layout, Message, Plural, Wording, all_of, capitalize, either
from listbuilder.numbers import Number

_Cells = tuple[Wording, ...]
"""One line of a table: the name, the id, the sizes, a price in each resource, and the notes."""

_BULLET = "· "
# Translators: A note beside a unit or an option that no legal list can hold.
_NEVER_LEGAL = Message("✗ cannot be fielded")


@click.command("show")
@catalog_argument
@limit_option
@language_option
@click.option("--faction", metavar="NAME", help="Show this faction's units, of BattleScribe data.")
@click.option("--rulings", "has_rulings", is_flag=True, help="Add how unclear rules were settled.")
@format_option()
def command(
    reference: str,
    limit: Number | None,
    language: str | None,
    faction: str | None,
    has_rulings: bool,
    output_format: str,
) -> int:
    """Show a game's units, prices and options.

    CATALOG is an id or a path; this folder if left out. A unit's price includes its default and required options, and
    an option's price is what it adds to that. What no legal list can hold is marked: at the limit that you give, or
    else at every limit that the game offers.

    \b
    Example:
      listbuilder catalog show my-game --limit 150
    """
    catalog = open_catalog(reference)
    if catalog.has_opaque_rules:
        from listbuilder.cli.catalog.show_battlescribe import show_battlescribe  # Only such data needs it.

        show_battlescribe(catalog, faction, limit, language, output_format == "json")
        return 0
    if faction:
        raise click.UsageError("--faction is for BattleScribe data; this catalog is shown whole")
    with ProgressLine(least_steps=LEAST_STEPS_SHOWN) as progress:
        overview = overview_of(catalog, limit, language, progress)
    if output_format == "json":
        print_json(**overview_json(overview, has_rulings))
        return 0
    click.echo(styled(f"{catalog.name.local(language)} {catalog.version}".strip(), bold=True))
    for text in (catalog.text, catalog.credit):
        _print_wrapped(text)
    say(Message("Limit: {limit}", limit=catalog.resource.amount(limit) if limit else describe_limits(catalog)))
    _print_frame(overview)
    _print_units(overview)
    _print_options(overview)
    _print_notes(overview, has_rulings)
    return 0


def _print_units(overview: Overview) -> None:
    """Prints the units of each faction, and then any that no faction has. A game without factions has one table."""
    for faction, items in overview.factions.items():
        _print_rows(overview, Message("Units of {faction}", faction=faction.name), _unit_rows(overview, items, faction))
    shown = {item.listing.entry for items in overview.factions.values() for item in items}
    others = [item for item in overview.units if item.listing.entry not in shown]
    if others or not shown:
        _print_rows(overview, Message("Units"), _unit_rows(overview, others, None))


def _unit_rows(overview: Overview, items: Sequence[OverviewItem], faction: Entry | None) -> list[_Cells]:
    """Gives the units that have no category, and then those of each category under its name."""
    catalog = overview.catalog
    # The tables of factions all have the catalog's order of categories, and a faction may move a unit to another.
    categories: dict[Tag | None, list[OverviewItem]] = {None: []}
    categories |= {tag: [] for tag in catalog.tags.values() if faction}
    for item in items:
        category = item.listing.node.category if faction else catalog.category(item.listing.entry)
        categories.setdefault(category, []).append(item)
    rows: list[_Cells] = []
    for tag, members in categories.items():
        rows += [_subheading(overview, tag.name, "")] if tag and members else []
        rows += [_row(overview, item, _BULLET if tag else "", _mark(item), faction) for item in members]
    return rows


def _print_frame(overview: Overview) -> None:
    """Prints what the list itself chooses, and the kinds of force, if the game has any."""
    if items := overview.list_options:
        marks = {item.listing.entry.id: _mark(item) for item in items}
        _print_rows(
            overview,
            Message("The list chooses"),
            list(_option_rows(overview, items, partial(_option_row, overview, marks))),
        )
    if overview.forces:
        _print_rows(overview, Message("Forces"), [_row(overview, item, "", _mark(item)) for item in overview.forces])


def _mark(item: OverviewItem) -> Wording:
    return _NEVER_LEGAL if item.obstacle else ""


def _print_options(overview: Overview) -> None:
    """Prints a table of options for each holder. Holders with the same options at the same prices share one."""
    alike: dict[tuple[_Cells, ...], list[OptionTable]] = {}
    row_of = cache(partial(_option_row, overview, {}))  # Most items stand in many tables.
    for table in overview.options:
        alike.setdefault(tuple(_option_rows(overview, table.items, row_of)), []).append(table)
    name_counts = Counter(str(entry.name) for entry in overview.catalog.entries.values())
    for rows, tables in alike.items():
        names = [_holder_name(overview, table, name_counts[str(table.holder.name)] > 1) for table in tables]
        barred: dict[str, dict[str, Wording]] = {}  # For each option, the holders that can never take it.
        for table, name in zip(tables, names, strict=True):
            for item in table.items:
                if item.obstacle:
                    barred.setdefault(item.listing.entry.id, {})[table.key] = name
        marks = {
            id: _NEVER_LEGAL if len(some) == len(tables) else Message("✗ not with {units}", units=either(some.values()))
            for id, some in barred.items()
        }
        marked_row = partial(_option_row, overview, marks)
        title = Message("Options for {units}", units=all_of(names, most=len(names)))
        _print_rows(overview, title, list(_option_rows(overview, tables[0].items, marked_row)) if marks else rows)


def _holder_name(overview: Overview, table: OptionTable, is_shared: bool) -> Wording:
    """Names a holder, with the entry that changes it, or with its faction if another entry has the same name."""
    holder = table.holder
    if table.changed_by:
        return Layout("{name} ({whose})", name=holder.name, whose=table.changed_by.name)
    if is_shared and holder.factions:
        return Layout("{name} ({whose})", name=holder.name, whose=either(overview.catalog.names_of(holder.factions)))
    return holder.name


def _option_rows(
    overview: Overview, items: Sequence[OverviewItem], row_of: Callable[[OverviewItem], _Cells]
) -> Iterator[_Cells]:
    """Yields a row for each option, and a subheading before the options of each choice, at any depth."""
    previous: Sequence[Choice] = ()
    for item in items:
        choices = item.listing.choices
        for depth, choice in enumerate(choices):
            if choices[: depth + 1] != previous[: depth + 1]:
                name = Joined("", (_BULLET * depth, choice.name))
                yield _subheading(overview, name, describe_bounds(choice) or Message("any number"))
        previous = choices
        yield row_of(item)


def _option_row(overview: Overview, marks: Mapping[str, Wording], item: OverviewItem) -> _Cells:
    """Makes the line of one option. `marks` says, by id, which options cannot be fielded."""
    return _row(overview, item, _BULLET * len(item.listing.choices), marks.get(item.listing.entry.id, ""))


def _subheading(overview: Overview, name: Wording, note: Wording) -> _Cells:
    return name, "", "", *("" for _ in overview.catalog.resources), note


def _row(overview: Overview, item: OverviewItem, bullet: str, mark: Wording, faction: Entry | None = None) -> _Cells:
    """Makes the line of one unit or option. `mark` comes first among its notes."""
    entry = item.listing.entry
    has_no_size = list(item.prices) == [(0, 0)]
    notes = [mark, *describe_item(item, has_no_size, faction)]
    cells = (
        Joined("", (bullet, entry.name)),
        entry.id,
        "" if has_no_size else Joined(" / ", (describe_sizes([band]) for band in item.prices)),
        *(_price_cell([prices[id] for prices in item.prices.values()]) for id in overview.catalog.resources),
        Joined("; ", filter(None, notes)),
    )
    return tuple(map(in_words, cells))


def _price_cell(prices: Sequence[PriceSummary]) -> Wording:
    """Gives the price at each range of sizes, or only once if they are all the same. What is free gets no price."""
    if len(set(prices)) == 1:
        return "" if prices[0] == PriceSummary(0) else Joined("", [prices[0].describe()])
    are_numbers = not any(price.per_model or price.formula for price in prices)
    return Joined(" / " if are_numbers else " | ", (price.describe() for price in prices))


def _print_rows(overview: Overview, title: Wording, rows: Sequence[_Cells]) -> None:
    """Prints a table without its empty columns, so that a game without points shows none."""
    resources = [capitalize(in_words(resource.name)) for resource in overview.catalog.resources.values()]
    header: _Cells = (Message("Name"), Message("Id"), Message("Models"), *resources, Message("Notes"))
    kept = [column for column in range(len(header)) if any(row[column] for row in rows)]
    _print_title(title)
    print_table([[row[column] for column in kept] for row in (header, *rows)], "  ", has_header=True)


def _print_notes(overview: Overview, has_rulings: bool) -> None:
    """Prints the sections that follow the tables, leaving out those with nothing in them."""
    catalog = overview.catalog
    items = [*overview.units, *overview.forces, *overview.list_options]
    items += [item for table in overview.options for item in table.items]
    rulings: list[Wording] = [
        Layout("{name}: {text}", name=named.name, text=text) for named, text in rulings_of(catalog)
    ]
    obstacles = [item.obstacle.wording for item in items if item.obstacle]
    sections: dict[Wording, Sequence[Wording]] = {
        Message("Cannot be fielded"): obstacles,
        Message("Conditional prices (counted above where a unit by itself meets the condition)"): list(
            describe_conditional_prices(catalog)
        ),
        Message("Restrictions"): list(describe_restrictions(catalog)),
        Message('Attacks, for "listbuilder odds"'): list(describe_attacks(catalog)),
        # Translators: A heading over the decisions that a catalog's author made where the game's rules are unclear.
        Message("Rulings"): rulings if has_rulings else [],
    }
    for title, lines in sections.items():
        if lines:
            _print_title(title)
            for line in dict.fromkeys(lines):
                _print_wrapped(line, "  ")
    if rulings and not has_rulings:
        say()
        say(
            Plural(
                "--rulings shows how {count} unclear rule was settled.",
                "--rulings shows how {count} unclear rules were settled.",
                count=len(rulings),
            )
        )


def _print_title(title: Wording) -> None:
    click.echo("\n" + styled("\n".join(textwrap.wrap(in_words(title), _terminal_width())), bold=True))


def _print_wrapped(text: Wording, indent: str = "") -> None:
    for line in textwrap.wrap(in_words(text), _terminal_width(), initial_indent=indent, subsequent_indent=indent * 2):
        say(line)


def _terminal_width() -> int:
    return max(shutil.get_terminal_size((100, 0)).columns - 1, 40)
