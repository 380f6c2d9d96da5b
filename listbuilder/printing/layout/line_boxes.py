"""Fills frames with line boxes. A frame is any area for text: a page, a column or the body of a card.

All content is cut into line boxes, each about one line of text high, so that a frame can always end somewhere.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from listbuilder.printing.layout.drawing import Drawable, moved
from listbuilder.printing.layout.fonts import REGULAR, SMALLEST, Font
from listbuilder.printing.layout.wrapping import LEFT, StyledText, TextLine, baseline, line_height, place, wrap
from listbuilder.printing.palette import Palette

_LONGEST_GROUP = 200  # No page holds this many line boxes, so a longer group could not stay together.


class FrameStyle(NamedTuple):
    """The width, font size and colours of the frame that is being filled."""

    width: float
    size: float  # This is the font size of plain text.
    palette: Palette

    def font(self, scale: float = 1, weight: int = REGULAR) -> Font:
        """Returns the font at a multiple of the plain size, to a quarter of a point and never too small to read."""
        return Font(max(SMALLEST, round(self.size * scale * 4) / 4), weight)


@dataclass(slots=True)
class LineBox:
    """A slice of content as wide as its frame. Its drawables are measured from its own top left corner."""

    height: float
    drawables: list[Drawable] = field(default_factory=list)
    gap: float = 0  # This space is left above it, unless it opens a frame.
    keep_with_next: bool = False  # If true, no frame ends after it, unless that cannot be helped.
    table_head: Sequence["LineBox"] = ()  # These column labels are repeated above it if it opens a frame.


class TextColumn(NamedTuple):
    """Lines of text that stand under each other, starting `x` from the frame's left edge."""

    lines: Sequence[TextLine]
    x: float
    width: float
    align: float = LEFT


def side_by_side(cells: Sequence[TextColumn], font: Font) -> list[LineBox]:
    """Sets columns of text next to each other, and returns a line box for each line of the longest."""
    height = line_height(font)
    line_boxes = [
        LineBox(height, keep_with_next=True) for _ in range(max((len(cell.lines) for cell in cells), default=0))
    ]
    for cell in cells:
        for line_box, line in zip(line_boxes, cell.lines, strict=False):
            line_box.drawables += place(line, cell.x, baseline(font, height), cell.width, cell.align)
    return line_boxes


def lay_out_text(styled: StyledText, width: float, align: float = LEFT) -> list[LineBox]:
    """Wraps text to a width, and returns a line box for each line."""
    return side_by_side([TextColumn(wrap([styled], width), 0, width, align)], styled.font)


def height_of(line_boxes: Sequence[LineBox]) -> float:
    """Returns the height of line boxes that stand under each other, with the gaps between them."""
    return sum(line_box.gap + line_box.height for line_box in line_boxes) - (line_boxes[0].gap if line_boxes else 0)


def stacked(line_boxes: Sequence[LineBox], x: float, y: float) -> list[Drawable]:
    """Places line boxes under each other from (x, y), and returns all that is drawn in them."""
    drawables: list[Drawable] = []
    for number, line_box in enumerate(line_boxes):
        y += line_box.gap if number else 0
        drawables += moved(line_box.drawables, x, y)
        y += line_box.height
    return drawables


def fill_frames(
    line_boxes: Iterable[LineBox], first_heights: Sequence[float], height: float
) -> Iterator[list[LineBox]]:
    """Yields the line boxes of each frame, for as many frames as it takes and at least one.

    The first frames have `first_heights`, and all later ones have `height`.
    """
    heights = iter(first_heights)
    frame: list[LineBox] = []
    room = next(heights, height)
    for group in _kept_together(line_boxes):
        # A group that would leave most of a frame empty is better broken.
        is_whole = height_of(group) <= (height * 0.6 if frame else room)
        for part in [group] if is_whole else ([line_box] for line_box in group):
            needed = height_of(part) + (part[0].gap if frame else 0)
            if needed > room + 0.01 and frame:
                yield frame
                table_head = part[0].table_head if height_of(part[0].table_head) < height * 0.3 else ()
                frame, room = [*table_head], next(heights, height)
                needed = height_of([*table_head, *part])
            frame += part
            room -= needed
    yield frame


def _kept_together(line_boxes: Iterable[LineBox]) -> Iterator[list[LineBox]]:
    """Yields the runs of line boxes that `keep_with_next` ties to each other."""
    group: list[LineBox] = []
    for line_box in line_boxes:
        group.append(line_box)
        if not line_box.keep_with_next or len(group) == _LONGEST_GROUP:
            yield group
            group = []
    if group:
        yield group
