"""Builds the sheet that shows a whole list: its verdict, its caps, its problems and its units."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from listbuilder.messages import Message, capitalize
from listbuilder.numbers import show_number
from listbuilder.printing.head_counts import without_head_counts
from listbuilder.printing.printout import SheetHeader
from listbuilder.validator import Fielded, Gauge, Report
from listbuilder.views.card import Block, Heading, Meter, Meters, Paragraph, Table, TableRow, with_count, with_dots
from listbuilder.views.card import describing as describe
from listbuilder.views.card.blocks import labelled, non_empty
from listbuilder.views.card.building import sorted_by_category
from listbuilder.views.card.localizer import Localizer
from listbuilder.views.card.unit_parts import copies_in_unit, gear_of, members_of, rules_of

SPECIAL_RULES = Message("Special rules")


def roster_header(localizer: Localizer, report: Report, title: str) -> SheetHeader:
    """Returns the top of the sheet, with the list's verdict, total and fingerprint."""
    verdict, friendly = verdict_labels(localizer, report)
    # Translators: the fingerprint is a short code that identifies an army.
    fingerprint = report.fingerprint and localizer.text(Message("Fingerprint {code}", code=report.fingerprint))
    return SheetHeader(
        title,
        above=localizer.game_and_version(),
        below=report.roster.player or "",
        verdict=verdict,
        is_illegal=report.verdict != "legal",
        asides=tuple(filter(None, (total_and_limit(localizer, report), friendly, fingerprint))),
    )


def verdict_labels(localizer: Localizer, report: Report) -> tuple[str, str]:
    """Returns "Legal" or "Illegal", and then "Friendly game" or nothing."""
    # Translators: the verdict on a list, which keeps or breaks the game's rules.
    verdict = Message("Legal") if report.verdict == "legal" else Message("Illegal")
    return localizer.text(verdict), localizer.text(Message("Friendly game")) if report.is_friendly else ""


def total_and_limit(localizer: Localizer, report: Report) -> str:
    """Returns a text such as `290 / 300 points`, or `290 points` if the list has no limit."""
    spent = describe.cost(localizer, report.root)
    figures = spent if report.limit is None else f"{spent} / {show_number(report.limit)}"
    return f"{figures} {localizer.text(localizer.cost_name(figures))}"


def roster_blocks(localizer: Localizer, report: Report) -> Iterator[Block]:
    """Yields all that stands under the header: meters, problems, units by category, links and notes."""
    # The header gives the total, so a lone meter is worth showing only if it has a cap.
    if len(report.gauges) > 1 or report.gauges[0].max is not None:
        yield Meters(tuple(_meter(localizer, gauge) for gauge in report.gauges))
    yield from _problem_blocks(localizer, report)
    in_order = sorted_by_category(localizer, report.units)
    for category, group in groupby(in_order, key=lambda unit: localizer.category(unit.entry)):
        units = list(group)
        name = category.name if category else localizer.text(Message("Units"))
        yield Heading(name, _subtotal(localizer, units), category)
        yield Table((), tuple(_unit_row(localizer, unit) for unit in units), is_ledger=True)
    links = tuple(
        TableRow((describe.short_title(localizer, unit),), tuple(describe.links_to(localizer, unit)))
        for unit in report.units
        if unit.linked
    )
    if links:
        # Translators: a heading for ties between units, such as who commands whom.
        yield Heading(localizer.text(Message("Links")))
        yield Table((), links, is_ledger=True)
    if report.roster.notes:
        yield Heading(localizer.text(describe.NOTES))
        yield Paragraph(report.roster.notes.strip())


def _problem_blocks(localizer: Localizer, report: Report) -> Iterator[Block]:
    """Yields the problems, what a flag or an event overrode, and the lines that were not understood."""
    if report.problems or report.overrides:
        yield Heading(localizer.text(Message("Problems") if report.problems else Message("Note")))
    for problem in report.problems:
        translated = problem.in_language(localizer.language)
        text = f"{capitalize(translated.message)}. {translated.reason or ''}".rstrip()
        if problem.severity == "error":
            yield Paragraph(text, f"{capitalize(localizer.text(Message('error')))}:", "alert")
        else:
            yield labelled(capitalize(localizer.text(Message("warning"))), text)
    for override in report.overrides:
        yield Paragraph(f"{capitalize(localizer.text(override))}.")
    if report.roster.unread:  # A problem need not quote the whole of its line.
        label = localizer.text(Message("Lines not understood"))
        yield Paragraph("\n" + "\n".join(report.roster.unread), f"{label}:", "alert")


def _meter(localizer: Localizer, gauge: Gauge) -> Meter:
    """Returns a bar that fills towards the gauge's maximum or, if it has none, its minimum."""
    bound = gauge.min if gauge.max is None else gauge.max
    share = None
    if bound is not None:
        share = float(min(max(gauge.actual / bound, 0), 1) if bound else gauge.actual > 0)
    figures = gauge.figures() if gauge.holds else f"{gauge.figures()} !"
    return Meter(gauge.label(localizer.language), figures, share, gauge.holds)


def _subtotal(localizer: Localizer, units: Sequence[Fielded]) -> str:
    """Returns what the units cost together, or nothing if a mistake left a cost unknown."""
    if not all(unit.is_priced for unit in units):
        return ""
    totals = {id: sum(unit.line_totals[id] for unit in units) for id in localizer.catalog.resources}
    return with_dots(*localizer.amounts(totals))


def _unit_row(localizer: Localizer, unit: Fielded) -> TableRow:
    """Returns a row with the unit's name, the cost of each copy if there are several, and the cost of all."""
    title = with_count(unit.count, describe.short_title(localizer, unit))
    each = f"{unit.count} × {describe.cost(localizer, unit)}" if unit.count > 1 else ""
    return TableRow(
        (title, each, describe.cost(localizer, unit, of_all_copies=True)),
        tuple(_loadout(localizer, unit)),
        with_dots(describe.kind_if_renamed(localizer, unit), *localizer.other_amounts(unit.line_totals)),
    )


def _loadout(localizer: Localizer, unit: Fielded) -> Iterator[Paragraph]:
    """Yields the unit's stats, members, gear, options, rules, links and notes, in a line or so each."""
    if not unit.entry:
        yield describe.unknown_unit(localizer, unit)
    models = describe.model_count(unit)
    size = f"{localizer.text(describe.MODELS)} {models}" if describe.is_worth_showing(localizer, unit, models) else ""
    yield from non_empty(Paragraph(with_dots(size, _known_stats(localizer, unit))))
    yield from describe.stat_changes(localizer, unit)
    for member in members_of(unit):
        yield _member_line(localizer, member)
        yield from describe.stat_changes(localizer, member)
    yield from non_empty(
        labelled(localizer.text(describe.GEAR), ", ".join(describe.gear_titles(localizer, gear_of(unit)).values())),
        labelled(localizer.text(describe.OPTIONS), describe.option_list(localizer, unit, with_costs=True)),
        labelled(localizer.text(SPECIAL_RULES), localizer.rule_names(rules_of(localizer.catalog, unit))),
        *describe.links_from(localizer, unit),
        labelled(localizer.text(describe.NOTES), unit.selection.notes or ""),
    )


def _member_line(localizer: Localizer, member: Fielded) -> Paragraph:
    """Describes an option that has models or stats of its own."""
    catalog, title = localizer.catalog, describe.member_title(localizer, member)
    cost = without_head_counts(catalog, member.cost).get(catalog.resource.id, 0) * copies_in_unit(member)
    details = with_dots(
        describe.signed(cost) if cost else "",
        _known_stats(localizer, member),
        describe.option_list(localizer, member, with_costs=True),
        member.selection.notes,
    )
    return labelled(title, details) if details else Paragraph("", title)


def _known_stats(localizer: Localizer, node: Fielded) -> str:
    """Returns the stats that have a value, as running text. Blanks to write in belong on the card."""
    stats = describe.stats_of(localizer, node, "row") | describe.stats_of(localizer, node, "line")
    return describe.inline_stats(localizer, {stat: text for stat, text in stats.items() if stat.id in node.stats})
