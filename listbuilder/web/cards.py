"""Draws a unit's card, and a list's verdict and gauges, from the same views as the printed ones."""

from collections.abc import Callable, Iterable

from listbuilder.messages import Message
from listbuilder.validator import Report
from listbuilder.views.card import LACKING, Block, Card, Heading, Paragraph, Stats, Table, TickBoxes, with_dots
from listbuilder.views.problems import problems_view
from listbuilder.views.summary import GaugeView, gauge_views, verdict_view
from listbuilder.web.elements import Child, Element, Handler, el
from listbuilder.web.icons import emblem, icon
from listbuilder.web.widgets import control

_VERDICT_SIGNS = {"legal": "good", "illegal": "error", "empty": "list"}
_MOST_COLUMNS = 5  # A table with more has each name on a line of its own, above its figures.


def card_element(card: Card, *extras: Child, look: str = "", key: str | None = None) -> Element:
    return el(f"article.card.{look}", card_head(card), el("div.card-body", blocks(card.blocks), extras), key=key)


def card_head(card: Card) -> Element:
    subtitle = with_dots(card.category.name if card.category else None, card.subtitle)
    return el(
        "div.card-head",
        emblem(card.emblem),
        el("div.titles", el("h2", card.title), el("p", subtitle) if subtitle else None),
        el("p.cost", el("b", card.cost), el("span", card.cost_name)) if card.cost else None,
    )


def blocks(shown: Iterable[Block]) -> Child:
    """Draws all but tick boxes, which only the table view has a use for."""
    drawers: dict[type, Callable[..., Child]] = {Stats: _stats, Table: _table, Paragraph: _paragraph, Heading: _title}
    return [drawers[type(block)](block) for block in shown if not isinstance(block, TickBoxes)]


def verdict_badge(report: Report, use: Handler | None = None) -> Element:
    """Returns the verdict. With a handler it is a button, which also has the number of problems."""
    verdict = verdict_view(report)
    parts = icon(_VERDICT_SIGNS[verdict.state]), el("span", verdict.label)
    if not use:
        return el(f"span.verdict.{verdict.state}", parts)
    count = len(problems_view(report))
    number = el("b", str(count)) if count else None
    return control(f"verdict.{verdict.state}", use, parts, number, title=Message("Problems"), aria_live="polite")


def standing(report: Report, use: Handler | None = None) -> Element:
    """Returns the verdict with the first gauge beside it, and the other gauges below."""
    gauges = [gauge_element(gauge) for gauge in gauge_views(report)]
    others = el("div.gauges", gauges[1:], tabindex=0, role="group", aria_label=Message("Limits"))
    return el("div.standing", verdict_badge(report, use), gauges[:1], others if gauges[1:] else None)


def gauge_element(gauge: GaugeView) -> Element:
    return el(
        f"div.gauge.{gauge.severity or ''}",
        el("p", el("span", gauge.label), el("b", gauge.figures), el("i", gauge.remainder)),
        None if gauge.share is None else share_bar(gauge.share),
    )


def share_bar(share: float) -> Element:
    return el("span.meter", css={"--share": round(share, 3)})


def _title(block: Heading) -> Element:
    return el("h3", block.text)


def _paragraph(block: Paragraph) -> Element:
    return el(
        f"p.prose.is-{block.tone}.{'is-field' if block.is_field else ''}",
        el("b", f"{block.lead} ") if block.lead else None,
        block.text,
    )


def _stats(block: Stats) -> Element:
    return el("dl.stats", [el("div", el("dt", label), el("dd", value)) for label, value in block.cells])


def _table(table: Table) -> Element:
    width = max(len(table.columns), *(len(row.cells) for row in table.rows), 1)
    is_stacked = width > _MOST_COLUMNS
    bodies = []
    for row in table.rows:
        name, *cells = row.cells
        title = emblem(row.emblem), name, el("span.detail", f" {row.detail}")
        figures = [el("td.lacking" if cell == LACKING else "td", cell) for cell in cells]
        if is_stacked:
            lines = [el("tr", el("th", title, scope="rowgroup", colspan=width - 1)), el("tr", figures)]
        else:
            lines = [el("tr", el("th", title, scope="row"), figures)]
        notes = el("tr", el("td.notes", map(_paragraph, row.notes), colspan=width - is_stacked)) if row.notes else None
        bodies.append(el(f"tbody.is-{row.emphasis}", lines, notes))
    labels = [el("th", label, scope="col") if label else el("td") for label in table.columns[is_stacked:]]
    head = el("thead", el("tr", labels)) if labels else None
    return el("div.table", el(f"table.{'stacked' if is_stacked else ''}", head, bodies), tabindex=0)
