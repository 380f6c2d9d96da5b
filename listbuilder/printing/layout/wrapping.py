"""Breaks text into lines, and places a line on the page."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from listbuilder.printing.layout.drawing import PlacedText
from listbuilder.printing.layout.fonts import Font

LINE_SPACING = 1.2
LEFT, CENTRE, RIGHT = 0.0, 0.5, 1.0  # An alignment is the share of the spare width that goes before the text.

# A line may end after a space, or after a hyphen between letters, but not between a count and its name.
# Several empty lines count as one.
_PIECES = re.compile(
    r"(?<!\n\n)\n|(?:\d{1,15}× |(?<=· )\d{1,15} )?[^ \n]+?(?:(?<=[^\W\d]{2})-(?=[^\W\d]{2})|(?![^ \n])) *"
)
_BREAKS = str.maketrans({"\t": " ", "\u2028": "\n", "\u2029": "\n", "\u00ad": "", "\u2011": "-"})


class StyledText(NamedTuple):
    """Text in one font and colour, which has no position yet."""

    text: str
    font: Font
    colour: str

    @property
    def width(self) -> float:
        return self.font.width(self.text)


TextLine = list[StyledText]
"""The pieces of text that stand on one line, from left to right."""


def wrap(styled_texts: Sequence[StyledText], width: float) -> list[TextLine]:
    """Breaks text into lines no wider than `width`. A word that is longer than a line is broken too."""
    lines: list[TextLine] = [[]]
    used = 0.0
    for styled in styled_texts:
        for piece in _pieces(styled, width):
            if piece == "\n" or (used and used + styled.font.width(piece.rstrip(" ")) > width + 0.01):
                lines.append([])
                used = 0
            if piece != "\n":
                _append(lines[-1], piece, styled)
                used += styled.font.width(piece)
    return lines if any(lines) else []


def longest_word(text: str, font: Font) -> float:
    """Returns the width of the widest piece of the text that `wrap` would rather not break."""
    return max((font.width(piece.strip()) for piece in _PIECES.findall(text.translate(_BREAKS))), default=0)


def shortened(text: str, font: Font, width: float) -> str:
    """Cuts text to a width, ending it with "…". Use it only for text that stands in full elsewhere."""
    text = " ".join(text.split())
    if font.width(text) <= width:
        return text
    return next(_chunks(text, font, width - font.width("…"))).rstrip() + "…"


def baseline(font: Font, height: float) -> float:
    """Returns how far below the top of a line of this height the baseline goes, for text to look centred."""
    return height / 2 + font.size * 0.3


def place(line: TextLine, x: float, y: float, width: float = 0, align: float = LEFT) -> list[PlacedText]:
    """Positions a line with its baseline at `y`, aligned within the `width` that starts at `x`."""
    if align:
        *others, last = line or [StyledText("", Font(0), "")]
        used = sum(styled.width for styled in others) + last.font.width(last.text.rstrip(" "))
        x += (width - used) * align
    placed_texts = []
    for styled in line:
        placed_texts.append(PlacedText(x, y, styled.text.rstrip(" "), styled.font, styled.colour))
        x += styled.width
    return [placed for placed in placed_texts if placed.text]


def _append(line: TextLine, piece: str, styled: StyledText) -> None:
    """Adds a piece to a line in the style of `styled`, joining it to the last piece if that has the same style."""
    if line and (line[-1].font, line[-1].colour) == (styled.font, styled.colour):
        piece = line.pop().text + piece
    line.append(StyledText(piece, styled.font, styled.colour))


def _pieces(styled: StyledText, width: float) -> Iterator[str]:
    """Yields the pieces between which a line may end, none wider than `width`. A line break is a piece too."""
    for found in _PIECES.findall(styled.text.translate(_BREAKS)):
        piece = found.rstrip(" ") + " " if found.endswith(" ") else found
        if styled.font.width(piece.rstrip(" ")) > width + 0.01:
            yield from _chunks(piece, styled.font, width)
        else:
            yield piece


def _chunks(text: str, font: Font, width: float) -> Iterator[str]:
    """Cuts text between any two letters, into parts no wider than `width`."""
    start, used = 0, 0.0
    for index, letter in enumerate(text):
        step = font.width(letter)
        if step and used and used + step > width and letter != " ":
            yield text[start:index]
            start, used = index, 0
        used += step
    yield text[start:]
