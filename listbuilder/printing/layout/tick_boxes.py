"""Lays out tick boxes. They stand in fives, or in a strip for each model. Each copy of a unit has a numbered set."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import NamedTuple

from listbuilder.printing.layout.drawing import Drawable, Shape, moved, outline, rectangle, solid
from listbuilder.printing.layout.fonts import BOLD
from listbuilder.printing.layout.line_boxes import FrameStyle, LineBox, lay_out_text
from listbuilder.printing.layout.wrapping import StyledText, baseline, place, wrap
from listbuilder.views.card import TickBoxes

_LARGEST_BOX = 10.5
_BETWEEN_BOXES = 1.5
_BETWEEN_GROUPS = 4
_BETWEEN_COPIES = 3
_BETWEEN_TRACKS = 4


class _Group(NamedTuple):
    """What is never broken across lines: a few boxes, or one line of a label."""

    width: float
    drawables: list[Drawable]


def lay_out_tracks(tracks: Iterable[TickBoxes], style: FrameStyle) -> Iterator[LineBox]:
    """Yields the lines of the tracks. One that fits the rest of a line goes there."""
    style = style._replace(size=min(style.size, _LARGEST_BOX))
    height = style.size + (1.6 if style.is_dense else 2.8)
    line_box: LineBox | None = None
    x = 0.0
    for track in tracks:
        name = StyledText(track.name, style.font(0.85, BOLD), style.palette.accent)
        y = baseline(name.font, height)
        runs = _runs(track, style, y)
        opening = list(islice(runs, int(style.width / style.size)))  # No line holds more runs than this.
        whole = name.width + sum(_BETWEEN_GROUPS + _width(run) for run in opening)
        is_appended = line_box is not None and x + _BETWEEN_TRACKS + whole <= style.width
        if line_box and not is_appended:
            line_box.keep_with_next = False
            yield line_box
        if line_box and is_appended:
            line_box.drawables += place([name], x + _BETWEEN_TRACKS, y)
            x += _BETWEEN_TRACKS + name.width + _BETWEEN_GROUPS
        elif name.width <= style.width:
            line_box = LineBox(height, [*place([name], 0, y)], style.gap / 2, keep_with_next=True)
            x = name.width + _BETWEEN_GROUPS
        else:
            *above, line_box = lay_out_text(name, style.width)
            x = style.width
            yield from above
        for run in chain(opening, runs):
            for number, group in enumerate(run):
                if x and x + (group.width if number else _width(run)) > style.width + 0.01:
                    yield line_box
                    line_box, x = LineBox(height, keep_with_next=True), 0
                line_box.drawables += moved(group.drawables, x, 0)
                x += group.width + _BETWEEN_GROUPS
            x += _BETWEEN_COPIES if track.copies > 1 else 0
    if line_box:
        line_box.keep_with_next = False
        yield line_box


def _width(run: list[_Group]) -> float:
    return sum(group.width + _BETWEEN_GROUPS for group in run) - _BETWEEN_GROUPS + _BETWEEN_COPIES * (len(run) > 1)


def _runs(track: TickBoxes, style: FrameStyle, y: float) -> Iterator[list[_Group]]:
    """Yields the groups that start a new line unless they all fit: each copy's set, and then the key to the mark."""
    font, palette = style.font(0.85), style.palette
    indent = font.width(str(track.copies)) + 2 if track.copies > 1 else 0
    first, *others = _groups(track, style._replace(width=style.width - indent), y)
    for copy in range(1, track.copies + 1):
        number = place([StyledText(str(copy), font, palette.quiet)], 0, y) if indent else []
        yield [_Group(indent + first.width, [*number, *moved(first.drawables, indent, 0)]), *others]
    if track.mark:
        side = font.size * 0.6
        yield list(_labelled([_mark(0, y - side, side, style)], side + 2, track.mark_name, style, y))


def _groups(track: TickBoxes, style: FrameStyle, y: float) -> Iterator[_Group]:
    """Yields the groups of one set of boxes, each drawn from x = 0. Their labels have their baseline at `y`."""
    side, paint = style.size - 0.3, outline(style.palette.text, 0.55)
    top = y - style.font(0.85).size * 0.3 - side / 2
    for label in track.labels:
        yield from _labelled([rectangle(0.3, top, side, side, paint)], side + 2.6, label, style, y)
    is_by_model = track.per_model > 1
    step = side + (0 if is_by_model else _BETWEEN_BOXES)
    size = track.per_model if is_by_model else 5
    most = size if size * step < style.width * 0.7 else 5
    for start in range(len(track.labels), track.count, size):
        end = min(start + size, track.count)
        for part in range(start, end, most):
            count = min(most, end - part)
            boxes: list[Drawable] = [rectangle(0.3 + n * step, top, side, side, paint) for n in range(count)]
            if part < track.mark <= part + count:
                boxes.append(_mark(0.3 + (track.mark - 1 - part) * step, top, side * 0.62, style))
            # The strips of one model stand closer to each other than to the next model's.
            closer = _BETWEEN_GROUPS - 1.5 if part + count < end else 0
            yield _Group((count - 1) * step + side + 0.6 - closer, boxes)


def _labelled(sign: list[Drawable], indent: float, label: str, style: FrameStyle, y: float) -> Iterator[_Group]:
    """Yields a box or a mark with its label, as a group for each line of the label."""
    font = style.font(0.85)
    lines = wrap([StyledText(label, font, style.palette.text)], style.width - indent) or [[]]
    for number, line in enumerate(lines):
        width = min(indent + font.width(label) + 1, style.width) if len(lines) == 1 else style.width
        yield _Group(width, [*(() if number else sign), *place(line, indent, y)])


def _mark(x: float, y: float, side: float, style: FrameStyle) -> Shape:
    """Returns the triangle that fills a corner of the marked box."""
    return Shape(x, y, f"h{side:.2f}l{-side:.2f} {side:.2f}z", solid(style.palette.accent))
