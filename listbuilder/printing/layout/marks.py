"""What is drawn on a page. Lengths are in points, from the top left."""

import math
from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

from listbuilder.printing.blocks import Category
from listbuilder.printing.layout.fonts import Font

MM = 72 / 25.4
WHITE = "#ffffff"
HAIRLINE = 0.4

# Corners, and the turn of the first, of a circle, a triangle, a square, a pentagon, an inverted triangle and a hexagon.
_EMBLEMS = ((20, 0), (3, 0), (4, 45), (5, 0), (3, 60), (6, 0))


class Run(NamedTuple):
    """Text on one line; `y` is its baseline."""

    x: float
    y: float
    text: str
    font: Font
    colour: str


class Paint(NamedTuple):
    layer: int  # Higher ones cover lower.
    fill: str = "none"
    stroke: str = "none"
    width: float = 0


class Shape(NamedTuple):
    x: float
    y: float
    path: str  # SVG path data, relative to (x, y).
    paint: Paint


Mark = Run | Shape


def moved(marks: Iterable[Mark], right: float, down: float) -> list[Mark]:
    return [
        tuple.__new__(type(mark), (mark.x + right, mark.y + down, *mark[2:])) for mark in marks
    ]  # _replace is slow.


def background(colour: str) -> Paint:
    return Paint(0, fill=colour)


def solid(colour: str) -> Paint:
    return Paint(2, fill=colour)


def outline(colour: str, width: float = HAIRLINE) -> Paint:
    return Paint(1, stroke=colour, width=width)


def line(x: float, y: float, right: float, down: float, paint: Paint) -> Shape:
    return Shape(x, y, f"l{right:.2f} {down:.2f}", paint)


def box(x: float, y: float, width: float, height: float, paint: Paint, corner: float = 0) -> Shape:
    """A rectangle, with `corner` cut off at the top left and the bottom right, like a dog tag."""
    across, down = width - corner, height - corner
    if not corner:
        return Shape(x, y, f"h{width:.2f}v{height:.2f}h{-width:.2f}z", paint)
    path = f"h{across:.2f}v{down:.2f}l{-corner:.2f} {corner:.2f}h{-across:.2f}v{-down:.2f}z"
    return Shape(x + corner, y, path, paint)


def emblem(category: Category, x: float, y: float, size: float, colour: str) -> Shape:
    """The category's shape, centred on (x, y). When the shapes run out they come again, hollow."""
    repeat, kind = divmod(category.number, len(_EMBLEMS))
    corners, turn = _EMBLEMS[kind]
    radius = size / 2 * (1.2 if corners < 5 else 1)
    angles = [math.radians(turn + 360 * corner / corners) for corner in range(corners)]
    points = [(radius * math.sin(angle), -radius * math.cos(angle)) for angle in angles]
    middle = (min(y for _, y in points) + max(y for _, y in points)) / 2
    steps = (f"l{b[0] - a[0]:.2f} {b[1] - a[1]:.2f}" for a, b in pairwise(points))
    paint = outline(colour, 0.9) if repeat % 2 else solid(colour)
    return Shape(x + points[0][0], y + points[0][1] - middle, "".join(steps) + "z", paint)
