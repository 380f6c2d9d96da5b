"""Each kind of block as strips."""

import math
from collections.abc import Iterable, Iterator, Sequence

from listbuilder.printing.blocks import BLANK, Block, Boxes, Heading, Meter, Meters, Paragraph, Stats, Table
from listbuilder.printing.layout.flow import Cell, Strip, Style, side_by_side
from listbuilder.printing.layout.fonts import BLACK, BOLD
from listbuilder.printing.layout.lines import CENTRE, Span, baseline, longest_word, wrap
from listbuilder.printing.layout.marks import Run, background, box, line, outline, solid
from listbuilder.printing.layout.paragraphs import heading_strips, paragraph_strips
from listbuilder.printing.layout.tables import table_strips

_METERS_IN_A_ROW = 4


def block_strips(blocks: Iterable[Block], style: Style) -> Iterator[Strip]:
    for block in blocks:
        match block:
            case Heading():
                yield from heading_strips(block, style)
            case Paragraph():
                yield from paragraph_strips(block, style)
            case Table():
                yield from table_strips(block, style)
            case Stats():
                yield from _stats(block, style)
            case Boxes():
                yield from _boxes(block, style)
            case Meters():
                for start in range(0, len(block.meters), _METERS_IN_A_ROW):
                    yield from _meters(block.meters[start : start + _METERS_IN_A_ROW], len(block.meters), style)


def _stats(stats: Stats, style: Style) -> Iterator[Strip]:
    """One row, with smaller figures if that is what it takes; or else as few rows as will do."""
    rows = min((_stat_rows(stats, style, scale) for scale in (1.5, 1.25, 1.1)), key=lambda found: len(found[1]))
    scale, cells = rows
    palette, small, large = style.palette, style.font(0.85), style.font(scale, BLACK)
    for row in cells:
        spare = (style.width - sum(width for _, _, width in row)) / len(row)
        labels, values, edges, x = [], [], [], 0.0
        for label, value, least in row:
            width = least + spare
            figure = Span("" if value == BLANK else value, large, palette.text)
            labels.append(Cell(wrap([Span(label, small, palette.quiet)], width - 2), x + 1, width - 2, CENTRE))
            values.append(Cell(wrap([figure], width - 2) or [[]], x + 1, width - 2, CENTRE))
            edges.append(x)
            x += width
        border = outline(palette.line, 0.5)
        strips = [
            Strip(1.5, [line(0, 0, style.width, 0, border)], gap=style.size * 0.4, holds_next=True),
            *side_by_side(labels, small),
            *side_by_side(values, style.font(1.5)),
            Strip(1, [line(0, 1, style.width, 0, border)]),
        ]
        for strip in strips:
            strip.marks += [line(edge, 0, 0, strip.height, border) for edge in (*edges, style.width)]
        yield from strips


def _stat_rows(stats: Stats, style: Style, scale: float) -> tuple[float, list[list[tuple[str, str, float]]]]:
    cells = []
    for label, value in stats.cells:
        figure = style.size * 2 if value == BLANK else style.font(scale, BLACK).width(value)
        cells.append((label, value, min(style.width, max(longest_word(label, style.font(0.85)), figure) + 4.5)))
    # Rows of even length look better than a full one above a lone cell.
    rows = _packed(cells, style.width, len(cells))
    even = _packed(cells, style.width, math.ceil(len(cells) / len(rows)))
    return scale, even if len(even) == len(rows) else rows


def _packed(cells: Sequence[tuple[str, str, float]], width: float, most: int) -> list[list[tuple[str, str, float]]]:
    rows: list[list[tuple[str, str, float]]] = []
    for cell in cells:
        if not rows or len(rows[-1]) == most or sum(other[2] for other in rows[-1]) + cell[2] > width:
            rows.append([])
        rows[-1].append(cell)
    return rows


def _boxes(boxes: Boxes, style: Style) -> Iterator[Strip]:
    """Plain boxes stand in fives, and each copy's are numbered."""
    palette, font, side = style.palette, style.font(0.85), style.size * 1.05
    step, height, paint = side + 1.8, side + 2.6, outline(palette.text, 0.55)
    name = Span(boxes.name, style.font(0.85, BOLD), palette.accent)
    strips = side_by_side([Cell(wrap([name], style.width), 0, 0)], font)
    number_width = font.width(str(boxes.copies)) + 3 if boxes.copies > 1 else 0
    whole = boxes.count * step + (boxes.count - 1) // 5 * 3 + sum(font.width(label) + 7 for label in boxes.labels)
    x = name.font.width(boxes.name) + 5
    if boxes.copies * (number_width + whole + 6) - 8 <= style.width - x:
        strips = [Strip(height, [Run(0, baseline(font, height), *name)])]
    else:
        x = style.width
    strips = strips or [Strip(0)]
    strips[0].gap = style.size * 0.42
    *done, strip = strips
    yield from done
    for copy in range(1, boxes.copies + 1):
        if x + number_width + whole - 2.1 > style.width:
            yield strip
            strip, x = Strip(height), 0
        if number_width:
            strip.marks.append(Run(x, baseline(font, height), str(copy), font, palette.quiet))
            x += number_width
        for index in range(boxes.count):
            label = boxes.labels[index] if index < len(boxes.labels) else ""
            lines = wrap([Span(label, font, palette.text)], style.width - number_width - step - 1) if label else []
            wide = font.width(label) + 1 if label else 0
            ahead = wide + side if label or index % 5 else min(5, boxes.count - index) * step - 1.8
            if x > number_width and x + ahead + 1.7 * bool(label) > style.width + 0.01:
                yield strip
                strip, x = Strip(height), number_width
            strip.marks.append(box(x + 0.3, 1.3, side - 0.3, side - 0.3, paint))
            for number, [span] in enumerate(filter(None, lines)):
                if number:
                    yield strip
                    strip = Strip(height)
                strip.marks.append(Run(x + step + 0.5, baseline(font, height), span.text.rstrip(), *span[1:]))
            x += step + (wide + 6 if label else 3 * (index % 5 == 4))
        x += 6 - 3 * (not boxes.labels and boxes.count % 5 == 0)
    yield strip


def _meters(meters: Sequence[Meter], total: int, style: Style) -> Iterator[Strip]:
    palette, columns = style.palette, min(max(total, 3), _METERS_IN_A_ROW)
    width = (style.width - 14 * (columns - 1)) / columns
    small, large = style.font(), style.font(1.45, BLACK)
    labels, figures, bars = [], [], Strip(7)
    for number, meter in enumerate(meters):
        x, colour = number * (width + 14), palette.accent if meter.holds else palette.alert
        labels.append(Cell(wrap([Span(meter.label, small, palette.quiet)], width), x, width))
        figures.append(Cell(wrap([Span(meter.figures, large, palette.text if meter.holds else colour)], width), x, 0))
        if meter.share is not None:
            bars.marks += [box(x, 1, width, 4, background(palette.tint)), box(x, 1, width, 4, outline(palette.line))]
            bars.marks += [box(x, 1, width * meter.share, 4, solid(colour))] if meter.share else []
    strips = [*side_by_side(labels, small), *side_by_side(figures, large), bars]
    strips[0].gap = style.size * 1.1
    yield from strips
