"""Pouring content into cards and columns. It comes in strips a line high, so it can always break somewhere."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from listbuilder.printing.layout.fonts import REGULAR, SMALLEST, Font
from listbuilder.printing.layout.lines import LEFT, Line, Span, baseline, line_height, place, wrap
from listbuilder.printing.layout.marks import Mark, moved
from listbuilder.printing.palette import Palette

_LONGEST_GROUP = 200  # More strips than a page holds.


class Style(NamedTuple):
    width: float
    size: float  # Of plain text.
    palette: Palette

    def font(self, scale: float = 1, weight: int = REGULAR) -> Font:
        return Font(max(SMALLEST, round(self.size * scale * 4) / 4), weight)


@dataclass(slots=True)
class Strip:
    height: float
    marks: list[Mark] = field(default_factory=list)
    gap: float = 0  # Above it, unless it opens a frame.
    holds_next: bool = False  # The two stay together wherever a frame has room for that.
    header: Sequence["Strip"] = ()  # Repeated above it if it opens a frame.


class Cell(NamedTuple):
    lines: Sequence[Line]
    x: float
    width: float
    align: float = LEFT


def side_by_side(cells: Sequence[Cell], font: Font) -> list[Strip]:
    """A strip for each line of the tallest cell."""
    height = line_height(font)
    strips = [Strip(height, holds_next=True) for _ in range(max((len(cell.lines) for cell in cells), default=0))]
    for cell in cells:
        for strip, line in zip(strips, cell.lines, strict=False):
            strip.marks += place(line, cell.x, baseline(font, height), cell.width, cell.align)
    return strips


def text_strips(span: Span, width: float, align: float = LEFT) -> list[Strip]:
    return side_by_side([Cell(wrap([span], width), 0, width, align)], span.font)


def height_of(strips: Sequence[Strip]) -> float:
    return sum(strip.gap + strip.height for strip in strips) - (strips[0].gap if strips else 0)


def stacked(strips: Sequence[Strip], x: float, y: float) -> list[Mark]:
    marks: list[Mark] = []
    for number, strip in enumerate(strips):
        y += strip.gap if number else 0
        marks += moved(strip.marks, x, y)
        y += strip.height
    return marks


def pour(strips: Iterable[Strip], first_heights: Sequence[float], height: float) -> Iterator[list[Strip]]:
    """The strips of each frame: at least one frame, and as many as it takes."""
    heights = iter(first_heights)
    frame: list[Strip] = []
    room = next(heights, height)
    for group in _groups(strips):
        # A group that would leave most of a frame empty is better broken.
        is_whole = height_of(group) <= (height * 0.6 if frame else room)
        for part in [group] if is_whole else ([strip] for strip in group):
            needed = height_of(part) + (part[0].gap if frame else 0)
            if needed > room + 0.01 and frame:
                yield frame
                header = part[0].header if height_of(part[0].header) < height * 0.3 else ()
                frame, room = [*header], next(heights, height)
                needed = height_of([*header, *part])
            frame += part
            room -= needed
    yield frame


def _groups(strips: Iterable[Strip]) -> Iterator[list[Strip]]:
    group: list[Strip] = []
    for strip in strips:
        group.append(strip)
        if not strip.holds_next or len(group) == _LONGEST_GROUP:
            yield group
            group = []
    if group:
        yield group
