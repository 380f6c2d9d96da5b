"""A printout's colours, all derived from the catalog's accent."""

import colorsys
from dataclasses import dataclass, replace

from listbuilder.printing.blocks import Category

_DEFAULT_ACCENT = "#2f5673"
_LEAST_CONTRAST = 5.5  # Against white paper.
_HUE_STEPS = (0, 0.34, 0.82, 0.55, 0.17, 0.68)  # Each category turns the accent this far round the colour wheel.

_Rgb = tuple[float, ...]


@dataclass(frozen=True, slots=True)
class Palette:
    accent: str = "#000000"
    tint: str = "#ffffff"
    line: str = "#8c8c8c"
    text: str = "#000000"
    quiet: str = "#000000"
    alert: str = "#000000"
    approval: str = "#000000"
    is_coloured: bool = False

    def of(self, category: Category | None) -> "Palette":
        if not (category and self.is_coloured and (step := _HUE_STEPS[category.number % len(_HUE_STEPS)])):
            return self
        hue, lightness, _ = colorsys.rgb_to_hls(*_rgb(self.accent))
        return self._around(colorsys.hls_to_rgb((hue + step) % 1, lightness, 0.42))

    def _around(self, colour: _Rgb) -> "Palette":
        while _contrast(colour) < _LEAST_CONTRAST:
            colour = tuple(part * 0.95 for part in colour)
        return replace(self, accent=_hex(colour), tint=_hex(colour, 0.1), line=_hex(colour, 0.38))


def palette_for(accent: str | None, black_and_white: bool) -> Palette:
    if black_and_white:
        return Palette()
    coloured = Palette(text="#1a1a1a", quiet="#555555", alert="#b3261e", approval="#23692f", is_coloured=True)
    return coloured._around(_rgb(accent or _DEFAULT_ACCENT))


def _rgb(colour: str) -> _Rgb:
    return tuple(byte / 255 for byte in bytes.fromhex(colour[1:]))


def _hex(colour: _Rgb, strength: float = 1) -> str:
    return "#" + bytes(round(255 * (1 - strength * (1 - part))) for part in colour).hex()


def _contrast(colour: _Rgb) -> float:
    """As WCAG 2 defines it."""
    red, green, blue = (part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4 for part in colour)
    return 1.05 / (0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05)
