"""Builds the sheet that shows a whole list: its verdict, its caps, its problems, its choices, forces and units."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from listbuilder.messages import Message, capitalize
from listbuilder.numbers import show_number
from listbuilder.printing.options import Stamp
from listbuilder.printing.printout import SheetBlock, SheetHeader
from listbuilder.printing.roster_rows import chosen_rows, unit_entry
from listbuilder.validator import Fielded, Gauge, Report
from listbuilder.views.card import Block, Heading, Meter, Meters, Paragraph, TableBlock, with_dots
from listbuilder.views.card import describing as describe
from listbuilder.views.card.blocks import labelled, non_empty
from listbuilder.views.card.building import (
    identical_units,
    roll_lines,
    rule_paragraphs,
    sorted_by_category,
    units_by_force,
)
from listbuilder.views.card.localizer import Localizer
from listbuilder.views.card.unit_parts import forces_around, holds, rules_among, sorted_options


def roster_header(localizer: Localizer, report: Report, title: str, stamp: Stamp) -> SheetHeader:
    """Returns the top of the sheet, with the list's verdict, total and fingerprint."""
    friendly = friendly_label(localizer, report)
    # Translators: the fingerprint is a short code that identifies an army.
    fingerprint = report.fingerprint and localizer.text(Message("Fingerprint {code}", code=report.fingerprint))
    return SheetHeader(
        title,
        above=localizer.game_and_version(),
        below=with_dots(report.roster.player, *(describe.short_title(localizer, one) for one in report.options)),
        verdict=localizer.text(stamp.verdict),
        is_illegal=not stamp.passes,
        asides=tuple(filter(None, (total_and_limit(localizer, report), friendly, fingerprint))),
    )


def own_stamp(report: Report) -> Stamp:
    """Returns the verdict of the check, for a list on which nobody else has passed one."""
    is_legal = report.verdict == "legal"
    # Translators: the verdict on a list, which keeps or breaks the game's rules.
    return Stamp(Message("Legal") if is_legal else Message("Illegal"), is_legal)


def friendly_label(localizer: Localizer, report: Report) -> str:
    """Returns "Friendly game" or nothing."""
    return localizer.text(Message("Friendly game")) if report.is_friendly else ""


def total_and_limit(localizer: Localizer, report: Report) -> str:
    """Returns a text such as `290 / 300 points`, or `290 points` if the list has no limit."""
    spent = describe.cost(localizer, report.root)
    figures = spent if report.limit is None else f"{spent} / {show_number(report.limit)}"
    return f"{figures} {localizer.text(localizer.cost_name(figures))}"


def roster_blocks(localizer: Localizer, report: Report) -> Iterator[SheetBlock]:
    """Yields all that stands under the header: meters, problems, the list's choices, its units and its notes."""
    # The header gives the total, so a lone meter is worth showing only if it has a cap.
    if len(report.gauges) > 1 or report.gauges[0].max is not None:
        yield Meters(tuple(_meter(localizer, gauge) for gauge in report.gauges))
    yield from _problem_blocks(localizer, report)
    if report.options:
        # Translators: a heading for what a list chooses as a whole, such as its faction.
        yield Heading(localizer.text(Message("List options")), _subtotal(localizer, report.options))
        yield TableBlock((), tuple(chosen_rows(localizer, report.catalog.list_options, report.options)), is_ledger=True)
    rolls = [roll_lines(localizer, unit) for unit in report.units]
    said_once = [roll for roll in (rolls[0] if rolls else ()) if all(roll in own for own in rolls)]
    yield from said_once
    for force, units in units_by_force(report).items():
        if force:
            yield from _force_blocks(localizer, force)
        yield from _category_blocks(localizer, report, units, said_once)
    if report.roster.notes:
        yield Heading(localizer.text(describe.NOTES))
        yield Paragraph(report.roster.notes.strip())


def _force_blocks(localizer: Localizer, force: Fielded) -> Iterator[Block]:
    """Yields a force's heading, with the cost of all in it, and then its own price, rules, notes and choices."""
    subtotal = _subtotal(localizer, [force])
    yield Heading(describe.force_path(localizer, force), subtotal, depth=len(forces_around(force)), is_force=True)
    if not force.entry:
        yield describe.unknown_unit(localizer, force)
    yield from describe.lost_force(localizer, force)
    yield from non_empty(
        Paragraph(localizer.text(force.entry.text) if force.entry else "", tone="quiet"),
        labelled(localizer.text(force.kind), with_dots(*localizer.amounts(force.cost))),
    )
    rules = rules_among(localizer.catalog, [force], ())
    if localizer.catalog.has_opaque_rules:  # An army's rules run to pages there, and the reference sheet has them.
        yield from non_empty(labelled(localizer.text(describe.SPECIAL_RULES), localizer.rule_names(rules)))
    else:
        yield from rule_paragraphs(localizer, rules)
    yield from non_empty(labelled(localizer.text(describe.NOTES), force.selection.notes or ""))
    if force.options:
        yield TableBlock((), tuple(chosen_rows(localizer, force.entry, sorted_options(force))), is_ledger=True)


def _category_blocks(
    localizer: Localizer, report: Report, units: Sequence[Fielded], said_once: Sequence[Paragraph]
) -> Iterator[SheetBlock]:
    """Yields each category's heading and its units, which all stand in the same force or in none."""
    for category, group in groupby(sorted_by_category(localizer, units), key=localizer.category):
        alike = list(group)
        name = category.name if category else localizer.text(Message("Units"))
        yield Heading(name, _subtotal(localizer, alike), category, depth=len(forces_around(alike[0])))
        yield from (unit_entry(localizer, batch, said_once) for _, batch in identical_units(localizer, report, alike))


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


def _subtotal(localizer: Localizer, nodes: Sequence[Fielded]) -> str:
    """Returns what the units, options or forces cost together, or nothing if a mistake left a cost unknown."""
    if not all(node.is_priced for node in nodes):
        return ""
    shown = (id for id, one in localizer.catalog.resources.items() if any(holds(one.shown_when, n) for n in nodes))
    totals = {id: sum(node.line_totals.get(id, 0) for node in nodes) for id in shown}
    return with_dots(*localizer.amounts(totals))
