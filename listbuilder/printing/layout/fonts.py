"""Measures text in the bundled font, and embeds that font. Kerning and ligatures are off, so widths simply add up."""

import base64
import io
import unicodedata
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

import font_source_sans_pro
from fontTools.ttLib import TTFont

REGULAR, BOLD, BLACK = 400, 700, 900
FILES = {
    weight: Path(font_source_sans_pro.font_directory, f"SourceSansPro-{name}.ttf")
    for weight, name in ((REGULAR, "Regular"), (BOLD, "Bold"), (BLACK, "Black"))
}
SMALLEST = 7.05  # This font size is a little over 7 points, as PDF engines round sizes down.
ASCENT, DESCENT = 0.984, 0.273  # The font reaches this many ems above and below its baseline.


class Font(NamedTuple):
    """The bundled font at a size in points and a CSS weight."""

    size: float
    weight: int = REGULAR

    def width(self, text: str) -> float:
        """Returns the width of the text in points."""
        return self.size * _width(text, self.weight)


@lru_cache(maxsize=2**14)
def _width(text: str, weight: int) -> float:
    """Returns the width of the text in ems. The same words are measured again for each size that is tried."""
    return sum(map(_widths(weight).__getitem__, text))


class _Widths(dict[str, float]):
    """The width of each letter, in ems."""

    def __missing__(self, letter: str) -> float:
        """A letter that the font lacks comes from one of the system's, so it gets ample room."""
        kind = unicodedata.category(letter)
        if kind in ("Mn", "Me", "Cf"):
            return 0
        return 1.05 if kind == "Lo" and unicodedata.east_asian_width(letter) in "WF" else 1.4


@cache
def _widths(weight: int) -> _Widths:
    """Reads the widths of the letters from a font file."""
    with TTFont(FILES[weight], lazy=True) as font:
        metrics, em = font["hmtx"], font["head"].unitsPerEm
        return _Widths({chr(code): metrics[glyph][0] / em for code, glyph in font.getBestCmap().items()})


def missing(text: str) -> set[str]:
    """Returns the letters of the text that the bundled font lacks."""
    return {letter for letter in set(text) if letter not in _widths(REGULAR)}


def subset(weight: int, text: str) -> TTFont:
    """Returns the font, cut down to the letters of `text`."""
    from fontTools.subset import Options, Subsetter  # WeasyPrint reads the whole files, and need not wait for this.

    # Without the outline of .notdef, a letter that no font has would vanish where it should show as a box.
    subsetter = Subsetter(Options(layout_features=[], hinting=False, name_IDs=["*"], notdef_outline=True))
    subsetter.options.drop_tables += ["GSUB", "GPOS", "GDEF", "BASE"]
    subsetter.populate(text="".join(set(text)))
    font = TTFont(io.BytesIO(FILES[weight].read_bytes()), recalcTimestamp=False)
    subsetter.subset(font)
    return font


def embedded(weight: int, text: str) -> str:
    """Returns a data URL of the font, cut down to the letters of `text`."""
    font, content = subset(weight, text), io.BytesIO()
    font.flavor = "woff"
    font.save(content)
    return "data:font/woff;base64," + base64.b64encode(content.getvalue()).decode()
