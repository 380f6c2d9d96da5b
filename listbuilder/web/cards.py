"""Draws a unit's card, from the same view as the printed one."""

from collections.abc import Callable, Iterable

from listbuilder.views.card import (
    BLANK,
    LACKING,
    Block,
    Card,
    Heading,
    Paragraph,
    Stats,
    TableBlock,
    TickBoxes,
    with_dots,
)
from listbuilder.web.elements import Child, Element, el
from listbuilder.web.icons import emblem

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
    """Draws all but tick boxes, which the view for the table draws itself, and lines to write on, which need paper."""
    drawers: dict[type, Callable[..., Child]] = {
        Stats: _stats,
        TableBlock: _table,
        Paragraph: _paragraph,
        Heading: _title,
    }
    return [
        drawers[type(block)](block)
        for block in shown
        if not (isinstance(block, TickBoxes) or (isinstance(block, Paragraph) and block.text == BLANK))
    ]


def _title(block: Heading) -> Element:
    return el("h3", block.text)


def _paragraph(block: Paragraph) -> Element:
    return el(
        f"p.prose.is-{block.tone}.{'is-field' if block.is_field else ''}",
        el("b", f"{block.lead} ") if block.lead else None,
        block.text,
    )


def _stats(block: Stats) -> Element | None:
    cells = [(label, value) for label, value in block.cells if value != BLANK]
    if all(value == LACKING for _, value in cells):
        return None
    return el("dl.stats", [el("div", el("dt", label), el("dd", value)) for label, value in cells])


def _table(table: TableBlock) -> Element:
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
