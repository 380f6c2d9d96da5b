"""The text and shapes that are drawn on a page. Lengths are in points, measured from the top left corner."""

import math
from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

from listbuilder.printing.layout.fonts import Font
from listbuilder.views.card import Category

MM = 72 / 25.4  # A millimetre is this many points.
WHITE = "#ffffff"
HAIRLINE = 0.4

# Each symbol is a number of corners, and the angle of the first. They are a circle, a triangle, a square, a pentagon,
# an inverted triangle and a hexagon.
_SYMBOLS = ((20, 0), (3, 0), (4, 45), (5, 0), (3, 60), (6, 0))
# These are the points of the curve at a top right corner, as complex numbers.
_CORNER_CURVES = {
    "cut": (0.3 + 0.3j, 0.7 + 0.7j, 1 + 1j),
    "round": (0.55, 1 + 0.45j, 1 + 1j),
    "notched": (0.55j, 0.45 + 1j, 1 + 1j),
}


class PlacedText(NamedTuple):
    """Text on one line, which starts at `x` and has its baseline at `y`."""

    x: float
    y: float
    text: str
    font: Font
    colour: str


class Paint(NamedTuple):
    """How a shape is filled and outlined. `width` is that of the outline."""

    layer: int  # A shape covers those on lower layers.
    fill: str = "none"
    stroke: str = "none"
    width: float = 0


class Shape(NamedTuple):
    """A line, a rectangle or any other figure."""

    x: float
    y: float
    path: str  # This is SVG path data that starts at (x, y). It has only m, l, h, v, c and z, each before one step.
    paint: Paint


Drawable = PlacedText | Shape


def moved(drawables: Iterable[Drawable], right: float, down: float) -> list[Drawable]:
    """Returns copies of the drawables, moved to the right and down."""
    # Every drawable is moved several times, and NamedTuple's `_replace` is much slower than this.
    return [
        tuple.__new__(type(drawable), (drawable.x + right, drawable.y + down, *drawable[2:])) for drawable in drawables
    ]


def shapes_by_paint(drawables: Iterable[Drawable]) -> list[tuple[Paint, list[Shape]]]:
    """Groups the shapes by their paint, in the order that they are to be drawn. Text is drawn over them all."""
    groups: dict[Paint, list[Shape]] = {}
    for drawable in drawables:
        if isinstance(drawable, Shape):
            groups.setdefault(drawable.paint, []).append(drawable)
    return sorted(groups.items())


def text_of(drawables: Iterable[Drawable]) -> str:
    """Returns all the text among the drawables, run together."""
    return "".join(drawable.text for drawable in drawables if isinstance(drawable, PlacedText))


def background(colour: str) -> Paint:
    """Returns a fill that lies under all other shapes."""
    return Paint(0, fill=colour)


def solid(colour: str) -> Paint:
    """Returns a fill that covers other shapes."""
    return Paint(2, fill=colour)


def outline(colour: str, width: float = HAIRLINE) -> Paint:
    """Returns a paint that draws only a shape's edge."""
    return Paint(1, stroke=colour, width=width)


def straight_line(x: float, y: float, right: float, down: float, paint: Paint) -> Shape:
    """Returns a line from (x, y) to the point that is `right` and `down` from there."""
    return Shape(x, y, f"l{right:.2f} {down:.2f}", paint)


def rectangle(x: float, y: float, width: float, height: float, paint: Paint) -> Shape:
    """Returns a rectangle with its top left corner at (x, y)."""
    return Shape(x, y, f"h{width:.2f}v{height:.2f}h{-width:.2f}z", paint)


def panel(
    x: float, y: float, width: float, height: float, paint: Paint, corners: str, size: float, is_top_only: bool = False
) -> Shape:
    """Returns a rectangle whose corners are "square", or else "cut", "round" or "notched" by `size`."""
    if corners not in _CORNER_CURVES:
        return rectangle(x, y, width, height, paint)
    bottom = 0 if is_top_only else size
    across, down = width - 2 * size, height - size - bottom
    sides = (f"h{across:.2f}", f"v{down:.2f}", f"h{2 * bottom - width:.2f}", f"v{-down:.2f}")
    path = ""
    # Going clockwise, each corner's curve is the last one turned by a right angle.
    for turns, (side, radius) in enumerate(zip(sides, (size, bottom, bottom, size), strict=True)):
        points = (point * radius * 1j**turns for point in _CORNER_CURVES[corners])
        path += side + "c" + " ".join(f"{point.real:.2f} {point.imag:.2f}" for point in points)
    return Shape(x + size, y, path + "z", paint)


def category_symbol(category: Category, x: float, y: float, size: float, colour: str, line: float = 0.9) -> Shape:
    """Returns the category's symbol, centred on (x, y). When the symbols run out, they come again hollow."""
    repeat, kind = divmod(category.number, len(_SYMBOLS))
    corners, turn = _SYMBOLS[kind]
    radius = size / 2 * (1.2 if corners < 5 else 1)
    angles = [math.radians(turn + 360 * corner / corners) for corner in range(corners)]
    points = [(radius * math.sin(angle), -radius * math.cos(angle)) for angle in angles]
    middle = (min(y for _, y in points) + max(y for _, y in points)) / 2
    steps = (f"l{b[0] - a[0]:.2f} {b[1] - a[1]:.2f}" for a, b in pairwise(points))
    paint = outline(colour, line) if repeat % 2 else solid(colour)
    return Shape(x + points[0][0], y + points[0][1] - middle, "".join(steps) + "z", paint)
