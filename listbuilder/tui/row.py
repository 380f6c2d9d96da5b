"""One row of a pane or a menu, and how it is drawn."""

import textwrap
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from rich.cells import cell_len, chop_cells, set_cell_size
from rich.segment import Segment
from rich.style import Style

from listbuilder.editing.previews import Preview
from listbuilder.files.decoding import clean_line

Tone = Literal["plain", "strong", "heading", "quiet", "good", "warning", "error", "button"]

MARKS: Mapping[str, str] = {"good": "✓", "warning": "!", "error": "✗"}
NEVER = "⊘"
UNSET = "…"

_ROOM_FOR_PREVIEW = 5
_REMOVES = Style(meta={"remove": True})
_STEPS = {step: Style(meta={"step": step}) for step in (-1, 1)}


@dataclass(slots=True)
class Row:
    label: str
    key: Hashable = None  # What keeps the cursor on it when the rows change. With none, the cursor skips it.
    tone: Tone = "plain"
    mark: str = ""  # Before the label.
    mark_tone: Tone | None = None
    flag: str = ""  # Before the value.
    flag_tone: Tone = "error"
    value: str = ""
    value_width: int = 0  # Lines the flags up.
    amount: str = ""  # Between the buttons that call `step`.
    detail: str = ""  # On lines of its own, below.
    hint: str = ""
    indent: int = 0
    choose: Callable[[], object] | None = None
    step: Callable[[int], object] | None = None
    remove: Callable[[], object] | None = None
    is_stray: bool = False  # It has a button for `remove`.
    trial: Callable[[], Preview] | None = None  # What would come of `choose`, or else of a step up.


def heading(label: str, value: str = "", indent: int = 0) -> Row:
    return Row(label, tone="heading", value=value, indent=indent)


def text_lines(row: Row, width: int) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The label's lines and the detail's. They do not depend on the preview, so rows never jump as it arrives."""
    inner = width - 2 - _margin(row, width)
    right = max(cell_len(row.value), row.value_width) + 1 if row.value else 0
    right = max(right, _ROOM_FOR_PREVIEW if row.trial and not row.amount else 0) + (2 if row.flag else 0)
    right += (len(row.amount) + 5 if row.amount else 0) + (6 if row.is_stray else 0)
    return wrapped(row.label, inner - right) or ("",), wrapped(row.detail, inner)


@lru_cache(maxsize=4096)
def wrapped(text: str, width: int) -> tuple[str, ...]:
    text, width = clean_line(text), max(width, 4)
    if cell_len(text) <= width:
        return (text,) if text else ()
    # textwrap counts characters, and some take two cells.
    return tuple(part for line in textwrap.wrap(text, width) for part in chop_cells(line, width))


def draw(row: Row, text: str, part: str, width: int, styles: Mapping[str, Style], bar: str | None) -> list[Segment]:
    """One line: the "first", one of the "rest" of the label, or one of the "detail". `bar` styles the cursor."""
    left = [Segment("▌", styles[bar]) if bar else Segment(" "), Segment(" " * _margin(row, width))]
    right = []
    if part == "first":
        if row.mark:
            indent = " " * (_margin(row, width) - cell_len(row.mark) - 1)
            left[1] = Segment(f"{indent}{row.mark} ", styles[row.mark_tone or row.tone])
        if row.flag:
            right.append(Segment(f" {row.flag}", styles[row.flag_tone]))
        if row.amount:
            right += [_button(" ‹ ", -1, styles), Segment(row.amount, styles["strong"]), _button(" ›", 1, styles)]
        if row.value:
            value = clean_line(row.value).rjust(row.value_width if row.flag else 0)
            right.append(Segment(f" {value}", styles["quiet" if row.tone == "heading" or value == UNSET else "figure"]))
        if row.is_stray:
            right.append(Segment(" [del]", styles["button"] + _REMOVES))
    room = max(0, width - 1 - sum(segment.cell_length for segment in (*left, *right)))
    if cell_len(text) > room:
        text = set_cell_size(text, max(0, room - 1)) + "…"
    label = Segment(set_cell_size(text, room), styles["quiet" if part == "detail" else row.tone])
    return [*left, label, *right, Segment(" ")]


def _margin(row: Row, width: int) -> int:
    return min(2 * row.indent, width // 3) + (cell_len(row.mark) + 1 if row.mark else 0)


def _button(text: str, step: int, styles: Mapping[str, Style]) -> Segment:
    return Segment(text, styles["button"] + _STEPS[step])
