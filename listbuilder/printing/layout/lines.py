"""Breaking text into lines."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from listbuilder.printing.layout.fonts import Font
from listbuilder.printing.layout.marks import Run

LEADING = 1.22
LEFT, CENTRE, RIGHT = 0.0, 0.5, 1.0

# A line may end after a space, or after a hyphen between letters, but not between a count and its name.
# Several empty lines count as one.
_PIECES = re.compile(r"(?<!\n\n)\n|(?:\d{1,15}× )?[^ \n]+?(?:(?<=[^\W\d]{2})-(?=[^\W\d]{2})|(?![^ \n])) *")
_BREAKS = str.maketrans({"\t": " ", "\u2028": "\n", "\u2029": "\n", "\u00ad": ""})


class Span(NamedTuple):
    text: str
    font: Font
    colour: str

    @property
    def width(self) -> float:
        return self.font.width(self.text)


Line = list[Span]


def wrap(spans: Sequence[Span], width: float) -> list[Line]:
    """A word that is longer than a line is broken where it must be."""
    lines: list[Line] = [[]]
    used = 0.0
    for span in spans:
        for piece in _pieces(span, width):
            if piece == "\n" or (used and used + span.font.width(piece.rstrip(" ")) > width + 0.01):
                lines.append([])
                used = 0
            if piece != "\n":
                _append(lines[-1], piece, span)
                used += span.font.width(piece)
    return lines if any(lines) else []


def longest_word(text: str, font: Font) -> float:
    return max((font.width(piece.strip()) for piece in _PIECES.findall(text.translate(_BREAKS))), default=0)


def shortened(text: str, font: Font, width: float) -> str:
    """For running heads and feet only, whose text stands in full elsewhere."""
    text = " ".join(text.split())
    if font.width(text) <= width:
        return text
    return next(_chunks(text, font, width - font.width("…"))).rstrip() + "…"


def line_height(font: Font) -> float:
    return font.size * LEADING


def baseline(font: Font, height: float) -> float:
    """Where text sits to look centred in a line of this height."""
    return height / 2 + font.size * 0.3


def place(line: Line, x: float, y: float, width: float = 0, align: float = LEFT) -> list[Run]:
    if align:
        *others, last = line or [Span("", Font(0), "")]
        used = sum(span.width for span in others) + last.font.width(last.text.rstrip(" "))
        x += (width - used) * align
    runs = []
    for span in line:
        runs.append(Run(x, y, span.text.rstrip(" "), span.font, span.colour))
        x += span.width
    return [run for run in runs if run.text]


def _append(line: Line, piece: str, span: Span) -> None:
    if line and line[-1][1:] == span[1:]:
        piece = line.pop().text + piece
    line.append(Span(piece, span.font, span.colour))


def _pieces(span: Span, width: float) -> Iterator[str]:
    for found in _PIECES.findall(span.text.translate(_BREAKS)):
        piece = found.rstrip(" ") + " " * found.endswith(" ")
        if span.font.width(piece.rstrip(" ")) > width + 0.01:
            yield from _chunks(piece, span.font, width)
        else:
            yield piece


def _chunks(text: str, font: Font, width: float) -> Iterator[str]:
    start, used = 0, 0.0
    for index, letter in enumerate(text):
        step = font.width(letter)
        if step and used and used + step > width and letter != " ":
            yield text[start:index]
            start, used = index, 0
        used += step
    yield text[start:]
