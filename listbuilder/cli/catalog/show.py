"""`listbuilder catalog show`, which prints a catalog's price list, restrictions and rulings."""

import re
import shutil
import textwrap
from collections.abc import Iterator, Mapping, Sequence

import click

from listbuilder.authoring.overview import Overview, OverviewItem, conditional_prices, overview_of, rulings_of
from listbuilder.authoring.prices import Price, has_fixed_bounds
from listbuilder.authoring.structure import has_models
from listbuilder.catalog import Choice, Entry
from listbuilder.catalog.formulas import Formula
from listbuilder.catalog.model import Restriction, Size
from listbuilder.catalog.sizes import describe_sizes
from listbuilder.cli.catalog.argument import catalog_argument, open_catalog
from listbuilder.cli.catalog.installed import describe_limits
from listbuilder.cli.options import format_option, language_option, limit_option
from listbuilder.cli.terminal import in_words, print_json, print_table, say, styled
from listbuilder.messages import Joined, Layout, Message, Plural, Wording, all_of, capitalize, either
from listbuilder.numbers import Number

_Cells = tuple[Wording, ...]
"""One line of a table: the name, the id, the sizes, a price in each resource, and the notes."""

_BULLET = "· "
# Translators: A note beside a unit or an option that no legal list can hold.
_NEVER_LEGAL = Message("✗ cannot be fielded")
_SHARE_OF_MODELS = re.compile(r"parent\.models(?: *// *([0-9]+))?")


@click.command("show")
@catalog_argument
@limit_option
@language_option
@click.option("--rulings", "has_rulings", is_flag=True, help="Add how unclear rules were settled.")
@format_option()
def command(reference: str, limit: Number | None, language: str | None, has_rulings: bool, output_format: str) -> int:
    """Show a game's units, prices and options.

    CATALOG is an id or a path; this folder if left out. A unit's price includes its default and required options, and
    an option's price is what it adds to that. What no legal list can hold is marked: at the limit that you give, or
    else at every limit that the game offers.

    \b
    Example:
      listbuilder catalog show my-game --limit 150
    """
    overview = overview_of(open_catalog(reference), limit, language)
    if output_format == "json":
        print_json(**overview.to_json(has_rulings))
        return 0
    catalog = overview.catalog
    click.echo(styled(f"{catalog.name.local(language)} {catalog.version}".strip(), bold=True))
    for text in (catalog.text, catalog.credit):
        _print_wrapped(text)
    say(Message("Limit: {limit}", limit=catalog.resource.amount(limit) if limit else describe_limits(catalog)))
    _print_units(overview)
    _print_options(overview)
    _print_notes(overview, has_rulings)
    return 0


def _print_units(overview: Overview) -> None:
    """Prints the units that have no category, and then those of each category under its name."""
    categories: dict[Wording, list[OverviewItem]] = {"": []}
    for item in overview.units:
        category = overview.catalog.category(item.listing.entry)
        categories.setdefault(category.name if category else "", []).append(item)
    rows: list[_Cells] = []
    for name, items in categories.items():
        rows += [_subheading(overview, name, "")] if name else []
        rows += [_row(overview, item, _BULLET if name else "", _NEVER_LEGAL if item.obstacle else "") for item in items]
    _print_rows(overview, Message("Units"), rows)


def _print_options(overview: Overview) -> None:
    """Prints a table of options for each holder. Holders with the same options at the same prices share one."""
    tables: dict[tuple[_Cells, ...], list[Entry]] = {}
    for holder, items in overview.options.items():
        tables.setdefault(tuple(_option_rows(overview, items, {})), []).append(holder)
    for holders in tables.values():
        barred: dict[Entry, dict[Entry, Wording]] = {}  # For each option, the holders that can never take it.
        for holder in holders:
            for item in overview.options[holder]:
                if item.obstacle:
                    barred.setdefault(item.listing.entry, {})[holder] = holder.name
        marks = {
            entry: _NEVER_LEGAL
            if len(some) == len(holders)
            else Message("✗ not with {units}", units=either(some.values()))
            for entry, some in barred.items()
        }
        title = Message("Options for {units}", units=all_of((holder.name for holder in holders), most=len(holders)))
        _print_rows(overview, title, list(_option_rows(overview, overview.options[holders[0]], marks)))


def _option_rows(overview: Overview, items: Sequence[OverviewItem], marks: Mapping[Entry, Wording]) -> Iterator[_Cells]:
    """Yields a row for each option, and a subheading before the options of each choice."""
    previous_choice = None
    for item in items:
        choice = item.listing.choice
        if choice and choice is not previous_choice:
            yield _subheading(overview, choice.name, _describe_bounds(choice) or Message("any number"))
        previous_choice = choice
        yield _row(overview, item, _BULLET if choice else "", marks.get(item.listing.entry, ""))


def _subheading(overview: Overview, name: Wording, note: Wording) -> _Cells:
    return name, "", "", *("" for _ in overview.catalog.resources), note


def _row(overview: Overview, item: OverviewItem, bullet: str, mark: Wording) -> _Cells:
    """Makes the line of one unit or option. `mark` comes first among its notes."""
    entry = item.listing.entry
    has_no_size = list(item.prices) == [(0, 0)]
    notes = [mark, *_notes(item, has_no_size)]
    return (
        Joined("", (bullet, entry.name)),
        entry.id,
        "" if has_no_size else Joined(" / ", (describe_sizes([band]) for band in item.prices)),
        *(_price_cell([prices[id] for prices in item.prices.values()]) for id in overview.catalog.resources),
        Joined("; ", filter(None, notes)),
    )


def _price_cell(prices: Sequence[Price]) -> Wording:
    """Gives the price at each range of sizes, or only once if they are all the same. What is free gets no price."""
    if len(set(prices)) == 1:
        return "" if prices[0] == Price(0) else Joined("", [prices[0].describe()])
    are_numbers = not any(price.per_model or price.formula for price in prices)
    return Joined(" / " if are_numbers else " | ", (price.describe() for price in prices))


def _notes(item: OverviewItem, has_no_size: bool) -> Iterator[Wording]:
    """Yields what the table's other columns do not say: how many may be taken, and on what condition."""
    listing, entry = item.listing, item.listing.entry
    if has_no_size and has_models(entry):
        # Translators: A note beside a unit whose models are all chosen as its options.
        yield Message("made of its options")
    yield _describe_varying_size(item)
    if listing.is_default:
        # Translators: A note beside the option that a unit has unless the player picks another.
        yield Message("default")
    elif listing.is_included:
        # Translators: A note beside a required option, which the price of its unit covers.
        yield Message("included")
    bounds = _describe_bounds(entry)
    if entry.is_unit and bounds:
        # Translators: {amount} is a phrase such as "at most 2".
        yield Message("{amount} in a list", amount=bounds)
    elif listing.holder and not (entry.max and entry.max.constant == 1 and not _has_minimum(entry)):
        yield bounds or Message("any number")  # Most options may be taken once, so that goes without saying.
    if entry.when:
        yield entry.reason or Message("if {condition}", condition=entry.when.text)


def _describe_varying_size(item: OverviewItem) -> Wording:
    """Says what the item's allowed sizes depend on, or gives "" if they are always the same."""
    entry, by_option = item.listing.entry, item.sizes_by_option
    if not by_option:
        return "" if has_fixed_bounds(entry) else Message("size {sizes}", sizes=_describe_bounds(entry.size))
    if len(set(map(tuple, by_option.values()))) == 1:
        return ""
    cases = (
        # Translators: The sizes that a unit may have if it takes an option, as in "8 or more if Small".
        Message("{sizes} if {option}", sizes=describe_sizes(bands) or "–", option=option.name)
        for option, bands in by_option.items()
    )
    return Message("size {sizes}", sizes=Joined(", ", cases))


def _has_minimum(bounded: Entry | Choice | Restriction | Size) -> bool:
    return bounded.min is not None and bounded.min.constant != 0


def _describe_bounds(bounded: Entry | Choice | Restriction | Size) -> Wording:
    """Gives `at most 2`, `exactly 1`, `1 to 3` or `at least 1`, or "" if there is no bound."""
    most = _describe_formula(bounded.max) if bounded.max else None
    if not (bounded.min and _has_minimum(bounded)):
        return Message("at most {most}", most=most) if most else ""
    least = _describe_formula(bounded.min)
    if not (bounded.max and most):
        return Message("at least {least}", least=least)
    if bounded.min.text == bounded.max.text:
        return Message("exactly {number}", number=most)
    return Message("{least} to {most}", least=least, most=most)


def _describe_formula(formula: Formula) -> Wording:
    """Puts the commonest formula, a share of the holder's models, into words. Any other is shown as it is written."""
    if not (share := _SHARE_OF_MODELS.fullmatch(formula.text)):
        return formula.text.replace("*", "×")
    if share[1]:
        return Plural("1 for every {count} model", "1 for every {count} models", count=int(share[1]))
    return Message("1 for each model")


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
    items = [*overview.units, *(item for items in overview.options.values() for item in items)]
    rulings: list[Wording] = [
        Layout("{name}: {text}", name=named.name, text=text) for named, text in rulings_of(catalog)
    ]
    obstacles = [item.obstacle.wording for item in items if item.obstacle]
    sections: dict[Wording, Sequence[Wording]] = {
        Message("Cannot be fielded"): obstacles,
        Message("Conditional prices (counted above where a unit by itself meets the condition)"): [
            Message(
                "{name}: {amount} {resource} for each {units}, if {condition}",
                name=effect.name,
                amount=_describe_formula(cost),
                resource=catalog.resources[id].name,
                units=either(effect.each),
                condition=effect.when.text,
            )
            for effect in conditional_prices(catalog)
            for id, cost in effect.cost.items()
            if effect.when
        ],
        Message("Restrictions"): list(_describe_restrictions(overview)),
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


def _describe_restrictions(overview: Overview) -> Iterator[Wording]:
    """Yields a line for each resource that has a cap, and for each restriction that is not switched off."""
    for resource in overview.catalog.resources.values():
        if resource.max:
            cap = Message("at most {most}", most=_describe_formula(resource.max))
            yield Layout("{name}: {rule}", name=resource.name, rule=cap)
    for one in overview.catalog.restrictions.values():
        if not (one.when and one.when.constant == 0):
            name = Message("{name} (warning)", name=one.name) if one.severity == "warning" else one.name
            yield Layout("{name}: {rule}", name=name, rule=one.reason or _describe_by_formulas(one))


def _describe_by_formulas(restriction: Restriction) -> Wording:
    """Describes a restriction whose author gave no `reason`: what it asks, and then where it applies."""
    notes: list[Wording] = []
    if restriction.measure:
        bounds = _describe_bounds(restriction) or Message("any number")
        notes.append(Message("{measure} is {amount}", measure=_describe_formula(restriction.measure), amount=bounds))
    elif restriction.require:
        notes.append(restriction.require.text)
    if restriction.each:
        notes.append(Message("for each {units}", units=either(restriction.each)))
    if restriction.when:
        notes.append(Message("if {condition}", condition=restriction.when.text))
    return Joined("; ", notes)


def _print_title(title: Wording) -> None:
    click.echo("\n" + styled("\n".join(textwrap.wrap(in_words(title), _terminal_width())), bold=True))


def _print_wrapped(text: Wording, indent: str = "") -> None:
    for line in textwrap.wrap(in_words(text), _terminal_width(), initial_indent=indent, subsequent_indent=indent * 2):
        say(line)


def _terminal_width() -> int:
    return max(shutil.get_terminal_size((100, 0)).columns - 1, 40)
