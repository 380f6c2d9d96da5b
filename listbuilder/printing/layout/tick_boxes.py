"""Lays out tick boxes. Those without labels stand in fives, and each copy of a unit has a numbered set."""

from collections.abc import Iterator
from typing import NamedTuple

from listbuilder.printing.layout.drawing import Drawable, moved, outline, rectangle
from listbuilder.printing.layout.fonts import BOLD
from listbuilder.printing.layout.line_boxes import FrameStyle, LineBox, lay_out_text
from listbuilder.printing.layout.wrapping import StyledText, baseline, place, wrap
from listbuilder.views.card import TickBoxes

_BETWEEN_BOXES = 1.8
_BETWEEN_GROUPS = 4.5
_BETWEEN_COPIES = 4


class _Group(NamedTuple):
    """What is never broken across lines: up to five boxes, or one line of a box's label."""

    width: float
    drawables: list[Drawable]


def lay_out_tick_boxes(boxes: TickBoxes, style: FrameStyle) -> Iterator[LineBox]:
    """Yields the name and the boxes on one line if they all fit, and otherwise the boxes under the name."""
    font, height = style.font(0.85), style.size + 2.6
    y, name = baseline(font, height), StyledText(boxes.name, style.font(0.85, BOLD), style.palette.accent)
    indent = font.width(str(boxes.copies)) + 3 if boxes.copies > 1 else 0
    groups = list(_groups(boxes, style._replace(width=style.width - indent), y))
    one_copy = indent + sum(group.width + _BETWEEN_GROUPS for group in groups) - _BETWEEN_GROUPS
    x = name.font.width(boxes.name) + 5
    if (
        x + boxes.copies * (one_copy + _BETWEEN_GROUPS + _BETWEEN_COPIES)
        <= style.width + _BETWEEN_GROUPS + _BETWEEN_COPIES
    ):
        line_boxes = [LineBox(height, [*place([name], 0, y)])]
    else:
        line_boxes, x = lay_out_text(name, style.width) or [LineBox(0)], style.width
    line_boxes[0].gap = style.size * 0.3
    *above, line_box = line_boxes
    yield from above
    for copy in range(1, boxes.copies + 1):
        if x + one_copy > style.width + 0.01:
            yield line_box
            line_box, x = LineBox(height, keep_with_next=True), 0
        line_box.drawables += place([StyledText(str(copy), font, style.palette.quiet)], x, y) if indent else []
        x += indent
        for group in groups:
            if x + group.width > style.width + 0.01:
                yield line_box
                line_box, x = LineBox(height, keep_with_next=True), indent
            line_box.drawables += moved(group.drawables, x, 0)
            x += group.width + _BETWEEN_GROUPS
        x += _BETWEEN_COPIES
    line_box.keep_with_next = False
    yield line_box


def _groups(boxes: TickBoxes, style: FrameStyle, y: float) -> Iterator[_Group]:
    """Yields the groups of one set of boxes, each drawn from x = 0. Their labels have their baseline at `y`."""
    side, font, colour = style.size, style.font(0.85), style.palette.text
    step = side + _BETWEEN_BOXES

    def row_of(count: int) -> list[Drawable]:
        return [
            rectangle(number * step + 0.3, 1.3, side - 0.3, side - 0.3, outline(colour, 0.55))
            for number in range(count)
        ]

    for label in boxes.labels:
        lines = wrap([StyledText(label, font, colour)], style.width - step - 1) or [[]]
        for number, line in enumerate(lines):
            width = step + font.width(label) if len(lines) == 1 else style.width
            yield _Group(min(width + 2, style.width), [*row_of(0 if number else 1), *place(line, step + 1, y)])
    for start in range(len(boxes.labels), boxes.count, 5):
        count = min(5, boxes.count - start)
        yield _Group(count * step - _BETWEEN_BOXES, row_of(count))
