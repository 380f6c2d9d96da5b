"""Derives a printout's colours from the catalog's accent colour."""

import colorsys
from dataclasses import dataclass, replace

from listbuilder.views.card import Category

_DEFAULT_ACCENT = "#2f5673"
_LEAST_CONTRAST = 5.5  # An accent needs this contrast ratio against white paper.
_HUE_STEPS = (0, 0.34, 0.82, 0.55, 0.17, 0.68)  # Each category turns the accent this far round the colour wheel.

_Rgb = tuple[float, ...]


@dataclass(frozen=True, slots=True)
class Palette:
    """Colours as `#rrggbb`. The defaults are those of a black-and-white printout."""

    accent: str = "#000000"
    tint: str = "#ffffff"
    line: str = "#8c8c8c"
    text: str = "#000000"
    quiet: str = "#000000"
    alert: str = "#000000"
    approval: str = "#000000"
    is_coloured: bool = False

    def for_category(self, category: Category | None) -> "Palette":
        """Returns the palette with the accent changed to a category's own hue."""
        if not (category and self.is_coloured and (step := _HUE_STEPS[category.number % len(_HUE_STEPS)])):
            return self
        hue, lightness, _ = colorsys.rgb_to_hls(*_rgb(self.accent))
        return self._with_accent(colorsys.hls_to_rgb((hue + step) % 1, lightness, 0.42))

    def _with_accent(self, colour: _Rgb) -> "Palette":
        """Returns the palette with a new accent, darkened until it can be read, and paler shades of it."""
        while _contrast(colour) < _LEAST_CONTRAST:
            colour = tuple(part * 0.95 for part in colour)
        return replace(self, accent=_hex(colour), tint=_hex(colour, 0.1), line=_hex(colour, 0.38))


def palette_for(accent: str | None, black_and_white: bool) -> Palette:
    """Returns the palette for a catalog's accent, which is None if the catalog gives none."""
    if black_and_white:
        return Palette()
    coloured = Palette(text="#1a1a1a", quiet="#555555", alert="#b3261e", approval="#23692f", is_coloured=True)
    return coloured._with_accent(_rgb(accent or _DEFAULT_ACCENT))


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
