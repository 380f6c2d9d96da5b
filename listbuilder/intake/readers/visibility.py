"""Decides whether text can be seen, from its colour, its background and its size. Every reader uses the same rule."""

import re
from typing import NamedTuple

from listbuilder.intake.document import TextMark

Colour = tuple[float, float, float]
"""Red, green and blue, each from 0 to 1."""

WHITE: Colour = (1, 1, 1)
BLACK: Colour = (0, 0, 0)
USUAL_POINTS = 12

_POINTS_IN_A_UNIT = {"pt": 1, "px": 0.75, "": 0.75, "in": 72, "cm": 28.35, "mm": 2.835, "pc": 12, "rem": 12}
_SMALLEST_POINTS = 5
_LEAST_DIFFERENCE = 0.15  # Text is too faint if none of its red, green and blue differs this much from the background.


def hex_colour(text: str | None) -> Colour | None:
    """Reads RRGGBB, also after a # or two digits of opacity. Anything else, such as "auto", gives None."""
    match = re.fullmatch("(?i)(?:#|[0-9a-f]{2})?([0-9a-f]{6})", text or "")
    if not match:
        return None
    red, green, blue = bytes.fromhex(match[1])
    return red / 255, green / 255, blue / 255


def named_colour(text: str) -> Colour | None:
    """Reads a colour as CSS writes it, such as `white` or `#fff`."""
    if not text:
        return None
    from tinycss2.color3 import parse_color  # Few documents name a colour.

    colour = parse_color(text)
    return (colour[0], colour[1], colour[2]) if isinstance(colour, tuple) else None


def length_in_points(text: str, whole: float) -> float | None:
    """Reads the length that a CSS or OpenDocument value starts with. `whole` is what 100% or 1em stands for."""
    match = re.match(r"(-?(?:\d{1,9}(?:\.\d*)?|\.\d+))([a-z%]*)", text)
    units = {**_POINTS_IN_A_UNIT, "%": whole / 100, "em": whole}
    return float(match[1]) * units[match[2]] if match and match[2] in units else None


class TextLook(NamedTuple):
    """How some text is formatted. With no colour, the program that shows it picks a legible one."""

    is_struck: bool = False
    is_hidden: bool = False
    colour: Colour | None = None
    background: Colour | None = None
    points: float = USUAL_POINTS

    @property
    def mark(self) -> TextMark | None:
        """Returns why the text does not plainly stand, or None if it does."""
        is_faint = self.colour is not None and all(
            abs(ink - paper) < _LEAST_DIFFERENCE
            for ink, paper in zip(self.colour, self.background or WHITE, strict=True)
        )
        if self.is_hidden or is_faint or self.points < _SMALLEST_POINTS:
            return TextMark.HIDDEN
        return TextMark.STRUCK_OUT if self.is_struck else None
