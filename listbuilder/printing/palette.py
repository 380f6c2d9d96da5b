"""Derives a printout's colours from the army's colour, or else the catalog's."""

import colorsys
from dataclasses import dataclass

from listbuilder.catalog.model import PLAIN_LOOK, Look
from listbuilder.views.card import Category

_DEFAULT_ACCENT = "#2f5673"
_TEXT_CONTRAST, _LINE_CONTRAST = 5.5, 2.2  # Text and lines need these contrast ratios against white paper.
_SHADE_CONTRAST = 3.5  # Pale shades are mixed from a colour this dark, or they would not print.
_HUE_STEPS = (0, 0.34, 0.82, 0.55, 0.17, 0.68)  # Each category turns the accent this far round the colour wheel.

_Rgb = tuple[float, ...]


@dataclass(frozen=True, slots=True)
class Palette:
    """A game's look, and colours as `#rrggbb`. The defaults are those of a black-and-white printout."""

    look: Look
    accent: str = "#000000"  # This is dark enough for small text.
    frame: str = "#000000"  # This is the army's colour as nearly as a line on white paper allows.
    tint: str = "#ffffff"
    wash: str = "#ffffff"  # A large picture has this colour.
    line: str = "#8c8c8c"
    text: str = "#000000"
    quiet: str = "#000000"
    alert: str = "#000000"
    approval: str = "#000000"
    is_coloured: bool = False

    def category_colour(self, category: Category) -> str:
        """Returns the colour of a category's symbol."""
        if not (self.is_coloured and (step := _HUE_STEPS[category.number % len(_HUE_STEPS)])):
            return self.accent
        hue, _, _ = colorsys.rgb_to_hls(*_rgb(self.accent))
        return _hex(_darkened(colorsys.hls_to_rgb((hue + step) % 1, 0.42, 0.55), _TEXT_CONTRAST))


def palette_for(accent: str | None, black_and_white: bool, look: Look = PLAIN_LOOK) -> Palette:
    """Returns the palette for an army's or a game's colour, which is None if neither has one."""
    if black_and_white:
        return Palette(look)
    frame = _darkened(_rgb(accent or _DEFAULT_ACCENT), _LINE_CONTRAST)
    shade = _darkened(frame, _SHADE_CONTRAST)
    return Palette(
        look,
        accent=_hex(_darkened(frame, _TEXT_CONTRAST)),
        frame=_hex(frame),
        tint=_hex(shade, 0.12),
        wash=_hex(shade, 0.28),
        line=_hex(shade, 0.4),
        text="#1a1a1a",
        quiet="#555555",
        alert="#b3261e",
        approval="#23692f",
        is_coloured=True,
    )


def _darkened(colour: _Rgb, contrast: float) -> _Rgb:
    while _contrast(colour) < contrast:
        colour = tuple(part * 0.95 for part in colour)
    return colour


def _rgb(colour: str) -> _Rgb:
    """Reads `#rrggbb` as three numbers from 0 to 1."""
    return tuple(byte / 255 for byte in bytes.fromhex(colour[1:]))


def _hex(colour: _Rgb, strength: float = 1) -> str:
    """Writes a colour as `#rrggbb`. A `strength` below 1 mixes it with white."""
    return "#" + bytes(round(255 * (1 - strength * (1 - part))) for part in colour).hex()


def _contrast(colour: _Rgb) -> float:
    """Returns the colour's contrast ratio against white, as WCAG 2 defines it."""
    red, green, blue = (part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4 for part in colour)
    return 1.05 / (0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05)
