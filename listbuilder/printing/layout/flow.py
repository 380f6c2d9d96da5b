"""Turns a sequence of blocks into line boxes. Stats and meters are laid out here, and other blocks elsewhere."""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple, cast

from listbuilder.printing.layout.drawing import background, outline, rectangle, solid, straight_line
from listbuilder.printing.layout.fonts import BLACK, Font
from listbuilder.printing.layout.line_boxes import FrameStyle, LineBox, TextColumn, side_by_side
from listbuilder.printing.layout.paragraphs import lay_out_fields, lay_out_heading, lay_out_paragraph
from listbuilder.printing.layout.tables import lay_out_table
from listbuilder.printing.layout.tick_boxes import lay_out_tick_boxes
from listbuilder.printing.layout.wrapping import CENTRE, StyledText, longest_word, wrap
from listbuilder.views.card import BLANK, CHANGED, Block, Heading, Meter, Meters, Paragraph, Stats, Table, TickBoxes

_METERS_IN_A_ROW = 4
_METER_GAP = 14
_STAT_SCALES = ((0.85, 1.5), (0.8, 1.25), (0.65, 1.1))  # Each pair scales the labels and the figures.


class _StatCell(NamedTuple):
    """One stat in a row of stats."""

    label: str
    value: str
    width: float  # It needs at least this much.


def lay_out_blocks(blocks: Iterable[Block], style: FrameStyle) -> Iterator[LineBox]:
    """Yields the line boxes of the blocks, from top to bottom. Neighbouring fields may share a line."""
    palette = style.palette
    for are_fields, group in groupby(blocks, key=lambda block: isinstance(block, Paragraph) and block.is_field):
        if are_fields:
            yield from lay_out_fields(cast("Iterable[Paragraph]", group), style)
            continue
        for block in group:
            if isinstance(block, Heading):  # Its category colours all that stands under it.
                style = style._replace(palette=palette.for_category(block.category))
            yield from _lay_out_block(block, style)


def _lay_out_block(block: Block, style: FrameStyle) -> Iterable[LineBox]:
    match block:
        case Heading():
            return lay_out_heading(block, style)
        case Paragraph():
            return lay_out_paragraph(block, style)
        case Table():
            return lay_out_table(block, style)
        case Stats():
            return _stats(block, style)
        case TickBoxes():
            return lay_out_tick_boxes(block, style)
        case Meters():
            return _meters(block.meters, style)


def _stats(stats: Stats, style: FrameStyle) -> Iterator[LineBox]:
    """Lays stats out as a grid with labels above values, in the largest type that gives the fewest rows."""
    palette = style.palette
    fonts = [(style.font(small), style.font(large, BLACK)) for small, large in _STAT_SCALES]
    cells, (small, large) = min(((_stat_rows(stats, style, *pair), pair) for pair in fonts), key=lambda f: len(f[0]))
    for row in cells:
        spare = (style.width - sum(width for _, _, width in row)) / len(row)
        labels, values, edges, shaded, x = [], [], [], [], 0.0
        for label, value, least in row:
            width = least + spare
            figure = [StyledText("" if value == BLANK else value.removesuffix(CHANGED), large, palette.text)]
            if value.endswith(CHANGED):
                figure.append(StyledText(CHANGED, small, palette.accent))
                shaded.append((x, width))
            labels.append(
                TextColumn(wrap([StyledText(label, small, palette.quiet)], width - 2), x + 1, width - 2, CENTRE)
            )
            values.append(TextColumn(wrap(figure, width - 2) or [[]], x + 1, width - 2, CENTRE))
            edges.append(x)
            x += width
        border = outline(palette.line, 0.5)
        line_boxes = [
            LineBox(1.5, [straight_line(0, 0, style.width, 0, border)], gap=style.size * 0.4, keep_with_next=True),
            *side_by_side(labels, small),
            *side_by_side(values, style.font(1.35)),
            LineBox(1, [straight_line(0, 1, style.width, 0, border)]),
        ]
        for line_box in line_boxes:
            line_box.drawables += [straight_line(edge, 0, 0, line_box.height, border) for edge in (*edges, style.width)]
            line_box.drawables += [
                rectangle(x, 0, width, line_box.height, background(palette.tint)) for x, width in shaded
            ]
        yield from line_boxes


def _stat_rows(stats: Stats, style: FrameStyle, small: Font, large: Font) -> list[list[_StatCell]]:
    """Divides stats into rows, with the labels in the `small` font and the values in the `large`."""
    cells = []
    for label, value in stats.cells:
        figure = large.size * 1.5 if value == BLANK else large.width(value)
        cells.append(_StatCell(label, value, min(style.width, max(longest_word(label, small), figure) + 3.5)))
    # Rows of even length look better than a full one above a lone cell.
    rows = _packed(cells, style.width, len(cells))
    even = _packed(cells, style.width, math.ceil(len(cells) / len(rows)))
    return even if len(even) == len(rows) else rows


def _packed(cells: Sequence[_StatCell], width: float, most: int) -> list[list[_StatCell]]:
    """Fills each row with as many cells as fit the width, but with no more than `most`."""
    rows: list[list[_StatCell]] = []
    for cell in cells:
        if not rows or len(rows[-1]) == most or sum(other.width for other in rows[-1]) + cell.width > width:
            rows.append([])
        rows[-1].append(cell)
    return rows


def _meters(meters: Sequence[Meter], style: FrameStyle) -> Iterator[LineBox]:
    """Lays meters out side by side, each as its label, its figures and a bar."""
    palette, columns = style.palette, min(max(len(meters), 3), _METERS_IN_A_ROW)
    width = (style.width - _METER_GAP * (columns - 1)) / columns
    small, large = style.font(), style.font(1.45, BLACK)
    for start in range(0, len(meters), columns):
        labels, figures, bars = [], [], LineBox(7)
        for number, meter in enumerate(meters[start : start + columns]):
            x, colour = number * (width + _METER_GAP), palette.accent if meter.holds else palette.alert
            figure = StyledText(meter.figures, large, palette.text if meter.holds else colour)
            labels.append(TextColumn(wrap([StyledText(meter.label, small, palette.quiet)], width), x, width))
            figures.append(TextColumn(wrap([figure], width), x, width))
            if meter.share is not None:
                bars.drawables.append(rectangle(x, 1, width, 4, outline(palette.line)))
                bars.drawables += [rectangle(x, 1, width * meter.share, 4, solid(colour))] if meter.share else []
        line_boxes = [*side_by_side(labels, small), *side_by_side(figures, large), bars]
        line_boxes[0].gap = style.size * 1.1
        yield from line_boxes
