"""Fills frames with line boxes. A frame is any area for text: a page, a column or the body of a card.

All content is cut into line boxes, each about one line of text high, so that a frame can always end somewhere.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from listbuilder.printing.layout.drawing import Drawable, moved
from listbuilder.printing.layout.fonts import BOLD, REGULAR, SMALLEST, Font
from listbuilder.printing.layout.wrapping import (
    LEFT,
    LINE_SPACING,
    StyledText,
    TextLine,
    baseline,
    place,
    shortened,
    wrap,
)
from listbuilder.printing.palette import Palette

_LONGEST_GROUP = 200  # No page holds this many line boxes, so a longer group could not stay together.


class FrameStyle(NamedTuple):
    """The width, font size and colours of the frame that is being filled."""

    width: float
    size: float  # This is the font size of plain text.
    palette: Palette
    continued: str = ""  # This word follows the name of what runs on from another frame.
    stat_size: float = 0  # If given, a row of stats is set by this size, whatever that of the text.
    emphasis: float = 1  # From 0 to 1, this is how much the figures of weapons outgrow the text.
    is_dense: bool = False  # If true, lines and blocks stand as close as can still be read.

    @property
    def spacing(self) -> float:
        """The distance from one line to the next, in ems."""
        return 1.06 if self.is_dense else LINE_SPACING

    @property
    def gap(self) -> float:
        """The space between two blocks."""
        return self.size * (0.17 if self.is_dense else 0.36)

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
    repeated: Sequence["LineBox"] = ()  # If it opens a frame, these stand above it, as a table's labels do.
    is_cramped: bool = False  # If true, it opens a table that had to be split, which smaller type may mend.
    is_wrapped: bool = False  # If true, it opens a row of figures that takes several lines.


class TextColumn(NamedTuple):
    """Lines of text that stand under each other, starting `x` from the frame's left edge."""

    lines: Sequence[TextLine]
    x: float
    width: float
    align: float = LEFT


def side_by_side(cells: Sequence[TextColumn], font: Font, spacing: float = LINE_SPACING) -> list[LineBox]:
    """Sets columns of text next to each other, and returns a line box for each line of the longest."""
    height = font.size * spacing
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


def continuation_label(name: str, style: FrameStyle) -> LineBox:
    """Returns the line that opens a frame in the middle of a rule, a row or a unit, and says which."""
    font, aside = style.font(1, BOLD), StyledText(f"({style.continued})", style.font(0.85), style.palette.quiet)
    label = StyledText(shortened(name, font, style.width - aside.width - 4) + " ", font, style.palette.accent)
    return side_by_side([TextColumn([[label, aside]], 0, 0)], font, style.spacing)[0]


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
                repeated = part[0].repeated if height_of(part[0].repeated) < height * 0.3 else ()
                frame, room = [*repeated], next(heights, height)
                needed = height_of([*repeated, *part])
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
