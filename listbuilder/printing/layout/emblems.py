"""Draws emblems, which are outlines that a catalog gives as SVG path data, and the badges and trims made of them."""

import math
from functools import lru_cache

from fontTools.pens.basePen import BasePen
from fontTools.pens.boundsPen import BoundsPen
from fontTools.svgLib.path import parse_path

from listbuilder.printing.layout.drawing import WHITE, Paint, Shape, solid
from listbuilder.printing.palette import Palette

_Point = tuple[float, float]
_Step = tuple[str, tuple[_Point, ...]]

_DISC = "M0 50a50 50 0 1 1 100 0a50 50 0 1 1 -100 0z"
_LEAST_TILE = 3  # However narrow a trim's emblem is, each copy of it gets this many points.


class _Recorder(BasePen):  # type: ignore[misc]
    """Collects a path as moves, lines and cubic curves. Its base class turns all other curves into those."""

    def __init__(self) -> None:
        super().__init__()
        self.steps: list[_Step] = []

    def _moveTo(self, point: _Point) -> None:
        self.steps.append(("m", (point,)))

    def _lineTo(self, point: _Point) -> None:
        self.steps.append(("l", (point,)))

    def _curveToOne(self, *points: _Point) -> None:
        self.steps.append(("c", points))

    def _closePath(self) -> None:
        self.steps.append(("z", ()))


def emblem(path: str, x: float, y: float, width: float, height: float, paint: Paint) -> list[Shape]:
    """Returns the emblem as large as fits the box, and centred in it. An empty path draws nothing."""
    _, own_width, own_height = _outline(path)
    if not (own_width and own_height):
        return []
    scale = min(width / own_width, height / own_height)
    left, top = x + (width - own_width * scale) / 2, y + (height - own_height * scale) / 2
    return [Shape(left, top, _scaled(path, scale, scale), paint)]


def badge(path: str, x: float, y: float, size: float, palette: Palette) -> list[Shape]:
    """Returns an emblem within the outline that the game has for badges."""
    frame = emblem(palette.look.badge or _DISC, x, y, size, size, Paint(1, WHITE, palette.frame, size / 30))
    # An emblem's corners are mostly empty, so it is fitted by its diagonal.
    _, width, height = _outline(path)
    side = size * min(0.8, 0.9 * max(width, height) / (math.hypot(width, height) or 1))
    inset = (size - side) / 2
    return [*frame, *emblem(path, x + inset, y + inset, side, side, solid(palette.accent))]


def trim(x: float, y: float, width: float, height: float, palette: Palette) -> list[Shape]:
    """Returns the game's trim, repeated so as to fill the width exactly. It is empty if the game has none."""
    _, own_width, own_height = _outline(palette.look.trim)
    if not (own_width and own_height):
        return []
    count = max(1, round(width / max(_LEAST_TILE, own_width * height / own_height)))
    tile = _scaled(palette.look.trim, width / count / own_width, height / own_height)
    return [Shape(x + number * width / count, y, tile, solid(palette.frame)) for number in range(count)]


@lru_cache(maxsize=512)
def _outline(path: str) -> tuple[list[_Step], float, float]:
    """Returns the path's steps, measured from its top left corner, and its width and height."""
    recorder, measurer = _Recorder(), BoundsPen(None)
    parse_path(path, recorder)
    parse_path(path, measurer)
    left, top, right, bottom = measurer.bounds or (0, 0, 0, 0)
    steps = [(letter, tuple((x - left, y - top) for x, y in points)) for letter, points in recorder.steps]
    return (steps, right - left, bottom - top) if min(right - left, bottom - top) > 1e-6 else ([], 0, 0)


@lru_cache(maxsize=2048)
def _scaled(path: str, across: float, down: float) -> str:
    """Returns the path in relative steps. Points are rounded before they are subtracted, so no error adds up."""
    parts = []
    here = start = (0, 0)
    for letter, points in _outline(path)[0]:
        hundredths = [(round(x * across * 100), round(y * down * 100)) for x, y in points]
        parts.append(letter + " ".join(f"{(x - here[0]) / 100} {(y - here[1]) / 100}" for x, y in hundredths))
        here = hundredths[-1] if hundredths else start
        start = here if letter == "m" else start
    return "".join(parts)
