"""Tick boxes. Plain ones stand in fives, and each copy's are numbered."""

from collections.abc import Iterator
from typing import NamedTuple

from listbuilder.printing.blocks import Boxes
from listbuilder.printing.layout.flow import Strip, Style, text_strips
from listbuilder.printing.layout.fonts import BOLD
from listbuilder.printing.layout.lines import Span, baseline, place, wrap
from listbuilder.printing.layout.marks import Mark, box, moved, outline

_BETWEEN_BOXES = 1.8
_BETWEEN_GROUPS = 4.5
_BETWEEN_COPIES = 4


class _Group(NamedTuple):
    """What is never broken: five boxes, or a line of a box's label."""

    width: float
    marks: list[Mark]


def box_strips(boxes: Boxes, style: Style) -> Iterator[Strip]:
    font, height = style.font(0.85), style.size + 2.6
    y, name = baseline(font, height), Span(boxes.name, style.font(0.85, BOLD), style.palette.accent)
    indent = font.width(str(boxes.copies)) + 3 if boxes.copies > 1 else 0
    groups = list(_groups(boxes, style._replace(width=style.width - indent), y))
    one_copy = indent + sum(group.width + _BETWEEN_GROUPS for group in groups) - _BETWEEN_GROUPS
    x = name.font.width(boxes.name) + 5
    if (
        x + boxes.copies * (one_copy + _BETWEEN_GROUPS + _BETWEEN_COPIES)
        <= style.width + _BETWEEN_GROUPS + _BETWEEN_COPIES
    ):
        strips = [Strip(height, [*place([name], 0, y)])]
    else:
        strips, x = text_strips(name, style.width) or [Strip(0)], style.width
    strips[0].gap = style.size * 0.3
    *above, strip = strips
    yield from above
    for copy in range(1, boxes.copies + 1):
        if x + one_copy > style.width + 0.01:
            yield strip
            strip, x = Strip(height, holds_next=True), 0
        strip.marks += place([Span(str(copy), font, style.palette.quiet)], x, y) if indent else []
        x += indent
        for group in groups:
            if x + group.width > style.width + 0.01:
                yield strip
                strip, x = Strip(height, holds_next=True), indent
            strip.marks += moved(group.marks, x, 0)
            x += group.width + _BETWEEN_GROUPS
        x += _BETWEEN_COPIES
    strip.holds_next = False
    yield strip


def _groups(boxes: Boxes, style: Style, y: float) -> Iterator[_Group]:
    side, font, colour = style.size, style.font(0.85), style.palette.text
    step = side + _BETWEEN_BOXES

    def row_of(count: int) -> list[Mark]:
        return [box(number * step + 0.3, 1.3, side - 0.3, side - 0.3, outline(colour, 0.55)) for number in range(count)]

    for label in boxes.labels:
        lines = wrap([Span(label, font, colour)], style.width - step - 1) or [[]]
        for number, line in enumerate(lines):
            width = step + font.width(label) if len(lines) == 1 else style.width
            yield _Group(min(width + 2, style.width), [*row_of(number == 0), *place(line, step + 1, y)])
    for start in range(len(boxes.labels), boxes.count, 5):
        count = min(5, boxes.count - start)
        yield _Group(count * step - _BETWEEN_BOXES, row_of(count))
