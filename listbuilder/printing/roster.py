"""The roster page."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from listbuilder.messages import local
from listbuilder.numbers import show_number
from listbuilder.printing import describing as say
from listbuilder.printing.blocks import (
    Block,
    Heading,
    Masthead,
    Meter,
    Meters,
    Paragraph,
    Row,
    Table,
    capital,
    joined,
    times,
)
from listbuilder.printing.cards import by_category
from listbuilder.printing.words import Voice
from listbuilder.validator import Fielded, Gauge, Report


def roster_masthead(voice: Voice, report: Report, title: str) -> Masthead:
    return Masthead(
        title,
        above=voice.game,
        below=report.roster.player or "",
        stamp=voice.word(report.verdict),
        is_alert=report.verdict != "legal",
        asides=(
            total_of(voice, report),
            *([voice.word("friendly")] if report.is_friendly else []),
            *([f"{voice.word('fingerprint')} {report.fingerprint}"] if report.fingerprint else []),
        ),
    )


def total_of(voice: Voice, report: Report) -> str:
    """`290 / 300 points`."""
    resource = report.catalog.resource
    spent = say.cost_of(report.root, resource.id)
    figures = spent if report.limit is None else f"{spent} / {show_number(report.limit)}"
    return f"{figures} {voice.text(resource.singular if figures == '1' else resource.name)}"


def roster_blocks(voice: Voice, report: Report) -> Iterator[Block]:
    # The masthead gives the first resource, which needs a meter only if something bounds it.
    gauges = report.gauges if report.gauges[0].max is not None or len(report.gauges) > 1 else ()
    if gauges:
        yield Meters(tuple(_meter(voice, gauge) for gauge in gauges))
    yield from problem_blocks(voice, report)
    for category, units in groupby(by_category(voice, report.units), key=lambda unit: voice.category(unit.entry)):
        members = list(units)
        yield Heading(category.name if category else voice.word("units"), _subtotal(voice, members), category)
        yield Table((), tuple(_unit_row(voice, unit) for unit in members), is_ledger=True)
    if linked := [unit for unit in report.units if unit.linked]:
        yield Heading(voice.word("links"))
        rows = (Row((say.title_of(voice, unit),), tuple(say.links_to(voice, unit))) for unit in linked)
        yield Table((), tuple(rows), is_ledger=True)
    if report.roster.notes:
        yield Heading(voice.word("notes"))
        yield Paragraph(report.roster.notes.strip())


def problem_blocks(voice: Voice, report: Report) -> Iterator[Block]:
    if report.problems or report.overrides:
        yield Heading(voice.word("problems") if report.problems else voice.word("note"))
    for problem in report.problems:
        text = " ".join(filter(None, (f"{capital(problem.message)}.", problem.reason)))
        yield Paragraph(text, f"{voice.word(problem.severity)}:", "alert" if problem.severity == "error" else "plain")
    for override in report.overrides:
        yield Paragraph(f"{capital(local(override, voice.language))}.")
    if unquoted := [line for line in report.roster.unread if not any(line in p.message for p in report.problems)]:
        yield Paragraph("\n" + "\n".join(unquoted), f"{voice.word('unread')}:", "alert")


def _meter(voice: Voice, gauge: Gauge) -> Meter:
    bound = gauge.min if gauge.max is None else gauge.max
    share = None if bound is None else float(min(max(gauge.actual / bound, 0), 1) if bound else gauge.actual > 0)
    figures = gauge.figures() + ("" if gauge.holds else " !")
    return Meter(gauge.label(voice.language), figures, share, gauge.holds)


def _subtotal(voice: Voice, units: Sequence[Fielded]) -> str:
    if not all(unit.is_priced for unit in units):
        return ""
    return joined(*voice.amounts({id: sum(u.count * u.totals[id] for u in units) for id in voice.catalog.resources}))


def _unit_row(voice: Voice, unit: Fielded) -> Row:
    resource, kind = voice.catalog.resource.id, unit.kind_name(voice.language)
    each = f"{unit.count} × {say.cost_of(unit, resource)}" if unit.count > 1 else ""
    others = voice.amounts({id: unit.count * amount for id, amount in unit.totals.items() if id != resource})
    return Row(
        (times(unit.count, say.title_of(voice, unit)), each, say.cost_of(unit, resource, unit.count)),
        tuple(_loadout(voice, unit)),
        joined(kind if unit.selection.name not in (None, kind) else "", *others),
    )


def _loadout(voice: Voice, unit: Fielded) -> Iterator[Paragraph]:
    if not unit.entry:
        yield say.unknown_unit(voice, unit)
    models = say.models_of(unit)
    shown = f"{voice.word('models')} {models}" if say.tells_more(voice, unit, models) else ""
    yield from say.stated(Paragraph(joined(shown, _stats(voice, unit))))
    yield from say.changes_of(voice, unit)
    for member in say.members_of(unit):
        cost = voice.prices(member.cost).get(voice.catalog.resource.id, 0) * say.copies_in_unit(member)
        price = say.signed(cost) if cost else ""
        details = joined(price, _stats(voice, member), say.options_of(voice, member, True), member.selection.notes)
        yield Paragraph(details, say.member_title(voice, member) + ":" * bool(details))
        yield from say.changes_of(voice, member)
    yield from say.stated(
        say.labelled(voice.word("gear"), ", ".join(say.gear_names(voice, say.gear_of(unit)).values())),
        say.labelled(voice.word("options"), say.options_of(voice, unit, with_costs=True)),
        say.labelled(voice.word("rules"), voice.rule_names(say.rules_of(voice, unit))),
        *say.links_from(voice, unit),
        say.labelled(voice.word("notes"), unit.selection.notes or ""),
    )


def _stats(voice: Voice, node: Fielded) -> str:
    stats = say.stats_of(voice, node, "row") | say.stats_of(voice, node, "line")
    return say.stats_in_a_line(voice, {stat: text for stat, text in stats.items() if stat.id in node.stats})
