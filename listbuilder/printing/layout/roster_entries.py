"""Lays out a unit on the roster: in three columns across the page, or else stacked in a narrow column."""

from collections.abc import Iterable, Sequence

from listbuilder.printing.layout.drawing import background, outline, rectangle, solid, straight_line
from listbuilder.printing.layout.emblems import badge, emblem
from listbuilder.printing.layout.flow import lay_out_blocks
from listbuilder.printing.layout.fonts import BLACK, BOLD
from listbuilder.printing.layout.line_boxes import (
    FrameStyle,
    LineBox,
    TextColumn,
    continuation_label,
    height_of,
    lay_out_text,
    side_by_side,
    stacked,
)
from listbuilder.printing.layout.stat_rows import lay_out_stats_inline
from listbuilder.printing.layout.wrapping import RIGHT, StyledText, wrap
from listbuilder.printing.printout import RosterEntry
from listbuilder.views.card import Block, Stats, TableBlock, TickBoxes, with_dots

_WIDE = 400  # A frame this wide has room for three columns.
_NAME_SHARE = 0.235
_GUTTER = 9
_TALLEST = 220  # An entry that would be taller is stacked, so that it can run on to another page.
_MOST_BOXES = 60  # A longer track is only on the card.


def lay_out_entry(entry: RosterEntry, style: FrameStyle) -> list[LineBox]:
    """Returns the line boxes of one unit. A dense roster has no tick boxes."""
    blocks = [
        block
        for block in entry.card.blocks
        if not isinstance(block, TickBoxes) or (block.count * block.copies <= _MOST_BOXES and not style.is_dense)
    ]
    across = _across(entry, blocks, style) if style.width >= _WIDE else None
    return [across] if across else _stacked(entry, blocks, style)


def _across(entry: RosterEntry, blocks: Sequence[Block], style: FrameStyle) -> LineBox | None:
    """Sets the name, the stats and the weapons side by side, or returns None if they do not go well so."""
    card, palette, padding = entry.card, style.palette, style.size * 0.5
    side = style.size * 2.9 if card.emblem else 0
    left, start = side and side + 5, style.width * _NAME_SHARE
    cost = with_dots(f"{card.cost} {card.cost_name}", entry.each)
    texts = (
        StyledText(card.title, style.font(1.2, BLACK), palette.text),
        StyledText(card.subtitle, style.font(0.9), palette.quiet),
        StyledText(cost, style.font(0.9, BOLD), palette.accent),
    )
    name = [line for text in texts for line in lay_out_text(text, start - left - _GUTTER / 2)]
    column = style._replace(width=(style.width - start - _GUTTER) / 2)
    has_tables = any(isinstance(block, TableBlock) for block in blocks)
    # Without weapons, the text takes their place beside the stats. Tick boxes go under the shorter column.
    sides: tuple[list[Block], list[Block]] = ([], [])
    for block in (block for block in blocks if not isinstance(block, TickBoxes)):
        sides[isinstance(block, TableBlock) or not (has_tables or isinstance(block, Stats))].append(block)
    middle, right = (list(lay_out_blocks(side, column)) for side in sides)
    tracks = lay_out_blocks((block for block in blocks if isinstance(block, TickBoxes)), column)
    min(middle, right, key=height_of).extend(tracks)
    height = max(side, *map(height_of, (name, middle, right))) + 2 * padding
    if height > _TALLEST or any(line_box.is_cramped for line_box in right):
        return None
    drawables = [
        *(badge(card.emblem, 0, padding, side, palette) if card.emblem else ()),
        *stacked(name, left, padding - 1),
        *stacked(middle, start, padding),
        *stacked(right, start + column.width + _GUTTER, padding),
        straight_line(0, height, style.width, 0, outline(palette.line, 0.7)),
    ]
    return LineBox(height, drawables)


def _stacked(entry: RosterEntry, blocks: Iterable[Block], style: FrameStyle) -> list[LineBox]:
    """Sets the name and the cost on a shaded band, and all else under it."""
    card, palette = entry.card, style.palette
    font, bold = style.font(1.2, BLACK), style.font(1.1, BOLD)
    left = font.size * 1.6 + 4 if card.emblem else 2
    cost = "" if card.cost == "0" else card.cost
    cost_width = min(bold.width(cost), style.width * 0.3)
    texts = [
        StyledText(f"{card.title} ", font, palette.text),
        StyledText(with_dots(card.subtitle, entry.each), style.font(0.9), palette.quiet),
    ]
    columns = [
        TextColumn(wrap(texts, style.width - left - cost_width - 8) or [[]], left, 0),
        TextColumn(wrap([StyledText(cost, bold, palette.accent)], cost_width), 0, style.width - 2, RIGHT),
    ]
    head = side_by_side(columns, font)
    for line_box in head:
        line_box.drawables.append(rectangle(0, 0, style.width, line_box.height, background(palette.tint)))
    head[0].gap = style.size * 0.7
    head[0].drawables.append(straight_line(0, 0, style.width, 0, outline(palette.line, 0.7)))
    head[0].drawables += emblem(card.emblem, 2, 1, font.size * 1.6, head[0].height - 2, solid(palette.accent))
    body: list[LineBox] = []
    others = list(blocks)
    for stats in [block for block in others if isinstance(block, Stats)] if style.is_dense else ():
        body += lay_out_stats_inline(stats, style)
        others.remove(stats)
    body += lay_out_blocks(others, style)
    label, is_short = continuation_label(card.title, style), height_of(body) < _TALLEST * 0.6
    for line_box in body:
        line_box.repeated = (label, *line_box.repeated)
        line_box.keep_with_next |= is_short
    (body or head)[-1].keep_with_next = False
    return [*head, *body]
