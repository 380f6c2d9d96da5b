"""Lays out a unit's stats as a row of tiles, and a list's caps as a row of meters."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from listbuilder.printing.layout.drawing import WHITE, Drawable, Paint, outline, panel, rectangle, solid
from listbuilder.printing.layout.fonts import BLACK, BOLD, Font
from listbuilder.printing.layout.line_boxes import FrameStyle, LineBox, TextColumn, height_of, side_by_side, stacked
from listbuilder.printing.layout.paragraphs import lay_out_fields
from listbuilder.printing.layout.wrapping import CENTRE, StyledText, longest_word, wrap
from listbuilder.views.card import BLANK, CHANGED, LACKING, Meter, Stats
from listbuilder.views.card.blocks import field

_METERS_IN_A_ROW = 4
_METER_GAP = 14
_TILE_GAP = 1.6
_TILE_PADDING = 1.6
_TILE_LINES = 5  # Stats whose labels and values would take more lines in a tile are set as text.
_FIGURE_SCALES = (1.55, 1.4, 1.25, 1.1)
_LONE_SCALE = 3.4  # A short stat that is all that a card has is this large.


class _Tile(NamedTuple):
    """One stat in a row of stats."""

    label: str
    value: str
    width: float  # It needs at least this much.


def lay_out_stats(stats: Stats, style: FrameStyle) -> Iterator[LineBox]:
    """Lays stats out as tiles with labels above values, in the largest type that gives the fewest rows.

    The tiles are equally wide where they can be, so that each stat is in the same place on every card.
    """
    small = style.font(0.8)
    scales = _FIGURE_SCALES[2 if style.is_dense else 0 :]
    is_lone = len(stats.cells) == 1 and style.emphasis == 1 and not style.is_dense
    fonts = [
        style.font(scale, BLACK)
        for scale in ((_LONE_SCALE, *scales) if is_lone and len(stats.cells[0][1]) < 6 else scales)
    ]
    trials = ((_rows(stats, style.width, small, font), font) for font in fonts)
    rows, large = min(trials, key=lambda trial: (len(trial[0]), not _are_even(trial[0][0], style.width)))
    for row in rows:
        line_box = _tiles(row, style, small, large)
        yield from [line_box] if line_box else lay_out_fields((field(*tile[:2]) for tile in row), style)


def _tiles(row: Sequence[_Tile], style: FrameStyle, small: Font, large: Font) -> LineBox | None:
    """Returns one row of tiles, or None if it has too much text for tiles."""
    palette, room = style.palette, style.width + _TILE_GAP
    spare = (room - sum(tile.width for tile in row)) / len(row)
    widths = [room / len(row)] * len(row) if _are_even(row, style.width) else [tile.width + spare for tile in row]
    labels, values, x = [], [], 0.0
    for (label, value, _), width in zip(row, widths, strict=True):
        font, colour = (Font(large.size), palette.quiet) if value == LACKING else (large, palette.text)
        figure = [StyledText("" if value == BLANK else value.removesuffix(CHANGED), font, colour)]
        figure += [StyledText(CHANGED, small, palette.accent)] if value.endswith(CHANGED) else []
        inner = width - _TILE_GAP
        labels.append(TextColumn(wrap([StyledText(label, small, palette.quiet)], inner), x, inner, CENTRE))
        values.append(TextColumn(wrap(figure, inner) or [[]], x, inner, CENTRE))
        x += width
    lines = [*side_by_side(labels, small, 1.05), *side_by_side(values, large, 1.02)]
    if len(lines) > _TILE_LINES:
        return None
    height = height_of(lines) + (2 if style.is_dense else 4)
    drawables: list[Drawable] = stacked(lines, 0, 1 if style.is_dense else 2)
    is_square = palette.look.corners == "square"
    for tile, column in zip(row, values, strict=True):
        # A tile to write in is left white, and so is every tile of a black-and-white printout.
        is_open = tile.value == BLANK or not palette.is_coloured
        paint = Paint(0, WHITE, palette.line, 0.5) if is_open else Paint(0, palette.tint, palette.tint, 0.5)
        drawables.append(panel(column.x, 0, column.width, height, paint, "square" if is_square else "round", 2))
    return LineBox(height, drawables, gap=style.gap)


def _are_even(row: Sequence[_Tile], width: float) -> bool:
    return max(tile.width for tile in row) * len(row) <= width + _TILE_GAP


def _rows(stats: Stats, width: float, small: Font, large: Font) -> list[list[_Tile]]:
    """Divides stats into rows, with the labels in the `small` font and the values in the `large`."""
    tiles = []
    for label, value in stats.cells:
        figure = large.size * 1.4 if value == BLANK else large.width(value) + _TILE_PADDING
        needed = max(longest_word(label, small), figure, small.size * 1.5) + _TILE_PADDING
        tiles.append(_Tile(label, value, min(width, needed) + _TILE_GAP))
    # Rows of even length look better than a full one above a lone tile.
    rows = _packed(tiles, width + _TILE_GAP, len(tiles))
    even = _packed(tiles, width + _TILE_GAP, math.ceil(len(tiles) / len(rows)))
    return even if len(even) == len(rows) else rows


def _packed(tiles: Sequence[_Tile], width: float, most: int) -> list[list[_Tile]]:
    """Fills each row with as many tiles as fit the width, but with no more than `most`."""
    rows: list[list[_Tile]] = []
    for tile in tiles:
        if not rows or len(rows[-1]) == most or sum(other.width for other in rows[-1]) + tile.width > width:
            rows.append([])
        rows[-1].append(tile)
    return rows


def lay_out_stats_inline(stats: Stats, style: FrameStyle) -> list[LineBox]:
    """Sets the stats that have a value as running text, which takes half the height of tiles."""
    pieces = []
    for label, value in stats.cells:
        if value not in (BLANK, LACKING):
            pieces.append(StyledText(f"{label} ", style.font(), style.palette.quiet))
            pieces.append(StyledText(f"{value}\N{NO-BREAK SPACE} ", style.font(1.1, BOLD), style.palette.text))
    return side_by_side([TextColumn(wrap(pieces, style.width), 0, 0)], style.font(1.1), style.spacing)


def lay_out_meters(meters: Sequence[Meter], style: FrameStyle) -> Iterator[LineBox]:
    """Lays meters out side by side, each as its label, its figures and a bar."""
    palette, columns = style.palette, min(max(len(meters), 3), _METERS_IN_A_ROW)
    width = (style.width - _METER_GAP * (columns - 1)) / columns
    small, large = style.font(0.9), style.font(1.2, BLACK)
    for start in range(0, len(meters), columns):
        labels, figures, bars = [], [], LineBox(5)
        for number, meter in enumerate(meters[start : start + columns]):
            x, colour = number * (width + _METER_GAP), palette.frame if meter.holds else palette.alert
            figure = StyledText(meter.figures, large, palette.text if meter.holds else colour)
            labels.append(TextColumn(wrap([StyledText(meter.label, small, palette.quiet)], width), x, width))
            figures.append(TextColumn(wrap([figure], width), x, width))
            if meter.share is not None:
                bars.drawables.append(rectangle(x, 1, width, 2.5, outline(palette.line)))
                bars.drawables += [rectangle(x, 1, width * meter.share, 2.5, solid(colour))] if meter.share else []
        line_boxes = [*side_by_side(labels, small), *side_by_side(figures, large), bars]
        line_boxes[0].gap = style.size * 0.6
        yield from line_boxes
