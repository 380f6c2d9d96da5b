import re
import shutil
import textwrap
from collections.abc import Iterator, Mapping, Sequence

import click

from listbuilder.authoring.offers import has_models
from listbuilder.authoring.overview import Offer, Overview, rulings_of, survey
from listbuilder.authoring.prices import conditional_prices, has_fixed_bounds
from listbuilder.catalog import Choice, Entry
from listbuilder.catalog.formulas import Formula
from listbuilder.catalog.model import Restriction, Size
from listbuilder.catalog.sizes import Band
from listbuilder.cli.catalog.argument import catalog_argument, open_catalog
from listbuilder.cli.catalog.installed import describe_limits
from listbuilder.cli.options import format_option, language_option, limit_option
from listbuilder.cli.terminal import print_json, print_table, say, styled
from listbuilder.names import join_words
from listbuilder.numbers import Number

Row = tuple[str, ...]

_NEVER = "✗ cannot be fielded"
_SHARE_OF_MODELS = re.compile(r"parent\.models(?: *// *([0-9]+))?")


@click.command("show")
@catalog_argument
@limit_option
@language_option
@click.option("--rulings", "has_rulings", is_flag=True, help="Add how unclear rules were settled.")
@format_option()
def command(reference: str, limit: Number | None, language: str | None, has_rulings: bool, output_format: str) -> int:
    """Show a game's units, prices and options.

    CATALOG is an id or a path; this folder if left out. What no legal list can hold is marked: at the limit that you
    give, or else at every limit that the game offers.

    \b
    Example:
      listbuilder catalog show my-game --limit 150
    """
    overview = survey(open_catalog(reference), limit, language)
    if output_format == "json":
        print_json(**overview.to_json(has_rulings))
        return 0
    catalog = overview.catalog
    click.echo(styled(f"{catalog.name.local(language)} {catalog.version}".strip(), bold=True))
    for text in (catalog.text, catalog.credit):
        _print_wrapped(text.local(language))
    say(f"Limit: {catalog.resource.show(limit, language) if limit else describe_limits(catalog, language)}")
    _print_units(overview)
    _print_options(overview)
    _print_notes(overview, has_rulings)
    return 0


def _print_units(overview: Overview) -> None:
    categories: dict[str, list[Offer]] = {}
    for offer in overview.units:
        category = overview.catalog.category(offer.entry)
        categories.setdefault(category.name.local(overview.language) if category else "", []).append(offer)
    rows: list[Row] = []
    for name, offers in sorted(categories.items(), key=lambda pair: bool(pair[0])):
        rows += [_heading(overview, name, "")] if name else []
        rows += [_row(overview, offer, "· " * bool(name), _NEVER if offer.obstacle else "") for offer in offers]
    _print_rows(overview, "Units", rows)


def _print_options(overview: Overview) -> None:
    """Holders with the same options at the same prices share a table."""
    tables: dict[tuple[Row, ...], list[Entry]] = {}
    for holder, offers in overview.options.items():
        tables.setdefault(tuple(_option_rows(overview, offers, {})), []).append(holder)
    for holders in tables.values():
        names = {holder: holder.name.local(overview.language) for holder in holders}
        barred: dict[Entry, dict[Entry, str]] = {}
        for holder in holders:
            for offer in overview.options[holder]:
                if offer.obstacle:
                    barred.setdefault(offer.entry, {})[holder] = names[holder]
        marks = {
            entry: _NEVER if some == names else f"✗ not with {join_words(some.values())}"
            for entry, some in barred.items()
        }
        rows = list(_option_rows(overview, overview.options[holders[0]], marks))
        _print_rows(overview, f"Options for {join_words(names.values(), 'and', most=len(names))}", rows)


def _option_rows(overview: Overview, offers: Sequence[Offer], marks: Mapping[Entry, str]) -> Iterator[Row]:
    choice = None
    for offer in offers:
        if offer.choice and offer.choice is not choice:
            yield _heading(overview, offer.choice.name.local(overview.language), _allowance(offer.choice) or "any")
        choice = offer.choice
        yield _row(overview, offer, "· " * bool(choice), marks.get(offer.entry, ""), is_option=True)


def _heading(overview: Overview, name: str, note: str) -> Row:
    return name, "", "", *("" for _ in overview.catalog.resources), note


def _row(overview: Overview, offer: Offer, bullet: str, mark: str, is_option: bool = False) -> Row:
    entry, language = offer.entry, overview.language
    sizes = [_band(band) for band, _ in offer.sizes]
    prices = [[str(size.prices[id]) for size in offer.sizes] for id in overview.catalog.resources]
    allowance = _allowance(entry)
    if entry.is_unit and allowance:
        allowance += " in a list"
    notes = (
        mark,
        "made of its options" if sizes == ["0"] and has_models(entry) else "",
        _size_note(offer, language),
        "default" if offer.choice and offer.choice.default is entry else "",
        ("" if allowance == "at most 1" else allowance or "any number" * is_option),
        entry.reason.local(language).rstrip(".") or f"if {entry.when.text}" if entry.when else "",
    )
    return (
        bullet + entry.name.local(language),
        entry.id,
        *map(_by_size, (sizes, *prices)),
        "; ".join(filter(None, notes)),
    )


def _band(band: Band) -> str:
    least, most = band
    return f"{least}+" if most is None else str(least) if least == most else f"{least}–{most}"


def _size_note(offer: Offer, language: str | None) -> str:
    if not offer.sizes_by_option:
        return "" if has_fixed_bounds(offer.entry) else f"size {_allowance(offer.entry.size)}"
    shown = {option: " / ".join(map(_band, bands)) or "none" for option, bands in offer.sizes_by_option.items()}
    if len(set(shown.values())) == 1:
        return ""
    return "size " + ", ".join(f"{sizes} if {option.name.local(language)}" for option, sizes in shown.items())


def _by_size(cells: list[str]) -> str:
    if len(set(cells)) == 1:
        return "" if cells[0] == "0" else cells[0]
    return (" | " if any(" " in cell for cell in cells) else " / ").join(cells)


def _allowance(offer: Entry | Choice | Restriction | Size) -> str:
    least, most = (None if bound is None else _spelt(bound) for bound in (offer.min, offer.max))
    if least in (None, "0"):
        return f"at most {most}" if most else ""
    return f"exactly {most}" if least == most else f"{least} to {most}" if most else f"at least {least}"


def _spelt(formula: Formula) -> str:
    if share := _SHARE_OF_MODELS.fullmatch(formula.text):
        return f"1 for every {share[1]} models" if share[1] else "1 for each model"
    return formula.text.replace("*", "×")


def _print_rows(overview: Overview, title: str, rows: Sequence[Row]) -> None:
    """A column with nothing in it is left out, so that a game without points shows none."""
    resources = [resource.name.local(overview.language) for resource in overview.catalog.resources.values()]
    header = ("Name", "Id", "Models", *(name[:1].upper() + name[1:] for name in resources), "Notes")
    kept = [column for column in range(len(header)) if any(row[column] for row in rows)]
    _print_title(title)
    print_table([[row[column] for column in kept] for row in (header, *rows)], "  ", has_header=True)


def _print_notes(overview: Overview, has_rulings: bool) -> None:
    catalog, language = overview.catalog, overview.language
    offers = [*overview.units, *(offer for offers in overview.options.values() for offer in offers)]
    caps = [one for one in catalog.resources.values() if one.max]
    notes = {
        "Cannot be fielded": [offer.obstacle.message for offer in offers if offer.obstacle],
        "Added to those prices": [
            f"{effect.name.local(language)}: {_spelt(cost)} {catalog.resources[id].name.local(language)} "
            f"for each {join_words(effect.each)}, if {effect.when.text}"
            for effect in conditional_prices(catalog)
            for id, cost in effect.cost.items()
            if effect.when
        ],
        "Restrictions": [f"{one.name.local(language)}: at most {_spelt(one.max)}" for one in caps if one.max]
        + [_restriction(one, language) for one in catalog.restrictions.values() if _is_in_force(one)],
        "Rulings": [
            f"{named.name.local(language)}: {text.local(language)}"
            for named, text in rulings_of(catalog)
            if has_rulings
        ],
    }
    for title, lines in notes.items():
        if lines:
            _print_title(title)
            for line in dict.fromkeys(lines):
                _print_wrapped(line, "  ")
    if not has_rulings and (count := len(rulings_of(catalog))):
        say(f"\n--rulings shows how {count} unclear rule{'s were' if count > 1 else ' was'} settled.")


def _is_in_force(restriction: Restriction) -> bool:
    return not (restriction.when and restriction.when.constant == 0)


def _restriction(restriction: Restriction, language: str | None) -> str:
    measure, condition = restriction.measure, restriction.require
    rule = f"{_spelt(measure)} is {_allowance(restriction) or 'any'}" if measure else condition and condition.text
    scope = f"for each {join_words(restriction.each)}, " if restriction.each else ""
    scope += f"if {restriction.when.text}, " if restriction.when else ""
    name = restriction.name.local(language) + " (warning)" * (restriction.severity == "warning")
    return f"{name}: {restriction.reason.local(language) or f'{scope}{rule}'}"


def _print_title(title: str) -> None:
    click.echo("\n" + styled("\n".join(textwrap.wrap(title, _width())), bold=True))


def _print_wrapped(text: str, indent: str = "") -> None:
    for line in textwrap.wrap(text, _width(), initial_indent=indent, subsequent_indent=indent * 2):
        say(line)


def _width() -> int:
    return max(shutil.get_terminal_size((100, 0)).columns - 1, 40)
