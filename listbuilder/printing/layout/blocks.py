"""Each kind of block as strips."""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple, cast

from listbuilder.printing.blocks import BLANK, CHANGED, Block, Boxes, Heading, Meter, Meters, Paragraph, Stats, Table
from listbuilder.printing.layout.boxes import box_strips
from listbuilder.printing.layout.flow import Cell, Strip, Style, side_by_side
from listbuilder.printing.layout.fonts import BLACK, Font
from listbuilder.printing.layout.lines import CENTRE, Span, longest_word, wrap
from listbuilder.printing.layout.marks import background, box, line, outline, solid
from listbuilder.printing.layout.paragraphs import field_strips, heading_strips, paragraph_strips
from listbuilder.printing.layout.tables import table_strips

_METERS_IN_A_ROW = 4
_METER_GAP = 14
_STAT_SCALES = ((0.85, 1.5), (0.8, 1.25), (0.65, 1.1))  # Of the labels and the figures.


class _StatCell(NamedTuple):
    label: str
    value: str
    width: float  # The least.


def block_strips(blocks: Iterable[Block], style: Style) -> Iterator[Strip]:
    palette = style.palette
    for are_fields, run in groupby(blocks, key=lambda block: isinstance(block, Paragraph) and block.is_field):
        if are_fields:
            yield from field_strips(cast("Iterable[Paragraph]", run), style)
            continue
        for block in run:
            if isinstance(block, Heading):  # Its category colours all that stands under it.
                style = style._replace(palette=palette.of(block.category))
            yield from _strips(block, style)


def _strips(block: Block, style: Style) -> Iterable[Strip]:
    match block:
        case Heading():
            return heading_strips(block, style)
        case Paragraph():
            return paragraph_strips(block, style)
        case Table():
            return table_strips(block, style)
        case Stats():
            return _stats(block, style)
        case Boxes():
            return box_strips(block, style)
        case Meters():
            return _meters(block.meters, style)


def _stats(stats: Stats, style: Style) -> Iterator[Strip]:
    """One row, with smaller figures if that is what it takes; or else as few rows as will do."""
    palette = style.palette
    fonts = [(style.font(small), style.font(large, BLACK)) for small, large in _STAT_SCALES]
    cells, (small, large) = min(((_stat_rows(stats, style, *pair), pair) for pair in fonts), key=lambda f: len(f[0]))
    for row in cells:
        spare = (style.width - sum(width for _, _, width in row)) / len(row)
        labels, values, edges, shaded, x = [], [], [], [], 0.0
        for label, value, least in row:
            width = least + spare
            figure = [Span("" if value == BLANK else value.removesuffix(CHANGED), large, palette.text)]
            if value.endswith(CHANGED):
                figure.append(Span(CHANGED, small, palette.accent))
                shaded.append((x, width))
            labels.append(Cell(wrap([Span(label, small, palette.quiet)], width - 2), x + 1, width - 2, CENTRE))
            values.append(Cell(wrap(figure, width - 2) or [[]], x + 1, width - 2, CENTRE))
            edges.append(x)
            x += width
        border = outline(palette.line, 0.5)
        strips = [
            Strip(1.5, [line(0, 0, style.width, 0, border)], gap=style.size * 0.4, holds_next=True),
            *side_by_side(labels, small),
            *side_by_side(values, style.font(1.35)),
            Strip(1, [line(0, 1, style.width, 0, border)]),
        ]
        for strip in strips:
            strip.marks += [line(edge, 0, 0, strip.height, border) for edge in (*edges, style.width)]
            strip.marks += [box(x, 0, width, strip.height, background(palette.tint)) for x, width in shaded]
        yield from strips


def _stat_rows(stats: Stats, style: Style, small: Font, large: Font) -> list[list[_StatCell]]:
    cells = []
    for label, value in stats.cells:
        figure = large.size * 1.5 if value == BLANK else large.width(value)
        cells.append(_StatCell(label, value, min(style.width, max(longest_word(label, small), figure) + 3.5)))
    # Rows of even length look better than a full one above a lone cell.
    rows = _packed(cells, style.width, len(cells))
    even = _packed(cells, style.width, math.ceil(len(cells) / len(rows)))
    return even if len(even) == len(rows) else rows


def _packed(cells: Sequence[_StatCell], width: float, most: int) -> list[list[_StatCell]]:
    rows: list[list[_StatCell]] = []
    for cell in cells:
        if not rows or len(rows[-1]) == most or sum(other.width for other in rows[-1]) + cell.width > width:
            rows.append([])
        rows[-1].append(cell)
    return rows


def _meters(meters: Sequence[Meter], style: Style) -> Iterator[Strip]:
    palette, columns = style.palette, min(max(len(meters), 3), _METERS_IN_A_ROW)
    width = (style.width - _METER_GAP * (columns - 1)) / columns
    small, large = style.font(), style.font(1.45, BLACK)
    for start in range(0, len(meters), columns):
        labels, figures, bars = [], [], Strip(7)
        for number, meter in enumerate(meters[start : start + columns]):
            x, colour = number * (width + _METER_GAP), palette.accent if meter.holds else palette.alert
            figure = Span(meter.figures, large, palette.text if meter.holds else colour)
            labels.append(Cell(wrap([Span(meter.label, small, palette.quiet)], width), x, width))
            figures.append(Cell(wrap([figure], width), x, width))
            if meter.share is not None:
                bars.marks.append(box(x, 1, width, 4, outline(palette.line)))
                bars.marks += [box(x, 1, width * meter.share, 4, solid(colour))] if meter.share else []
        strips = [*side_by_side(labels, small), *side_by_side(figures, large), bars]
        strips[0].gap = style.size * 1.1
        yield from strips
