"""Turns a view's row into styled text of a given width: marks at the left, then the label, and figures at the right."""

import textwrap
from functools import lru_cache

from rich.cells import cell_len, chop_cells
from textual.content import Content
from textual.style import Style

from listbuilder.files.decoding import clean_line
from listbuilder.tui.themes import MARKS, STATUS_COLOURS
from listbuilder.views.rows import ViewRow

_LABEL_STYLES = {
    "unit": "bold",
    "place": "bold underline",
    "heading": "bold $primary",
    "button": "$primary",
    "note": "$quiet",
}
_REMOVE_BUTTON = " [del]"
_ROOM_FOR_A_PREVIEW = 6  # A preview adds a mark and a price.
_WIDTH_FOR_STATS = 46  # A narrower row leaves its stats out.
_NAME_COLUMN, _PRICE_COLUMN = 18, 7  # A row on one line has its stats between these two.


@lru_cache(maxsize=4096)
def wrapped(text: str, width: int) -> tuple[str, ...]:
    text, width = clean_line(text), max(width, 4)
    if cell_len(text) <= width:
        return (text,) if text else ()
    # textwrap counts characters, and some characters are two cells wide.
    return tuple(part for line in textwrap.wrap(text, width) for part in chop_cells(line, width))


@lru_cache(maxsize=4096)
def wrapped_lines(row: ViewRow, width: int) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """Returns the lines of the label, and the lines below it. Room is kept for a preview, so that no row jumps."""
    room = width - cell_len(_left_text(row, width))
    right = _right_side(row).cell_length
    if row.trial and row.amount is None:
        right = max(right, _ROOM_FOR_A_PREVIEW)
    stats = _stats_text(row, room) if width >= _WIDTH_FOR_STATS else ""
    return _label_lines(clean_line(row.label), room, right), wrapped(row.detail, room) + wrapped(stats, room)


def _label_lines(label: str, room: int, right: int) -> tuple[str, ...]:
    """Breaks a label between words. If not even one fits beside the figures, an empty last line is left for those."""
    first = next(iter(textwrap.wrap(label, max(room - right, 1), break_long_words=False)), "")
    if cell_len(first) > room - right:
        return *wrapped(label, room), *([""] if right else ())
    return first, *wrapped(label[len(first) :], room)


def row_content(row: ViewRow, width: int, lines: tuple[tuple[str, ...], tuple[str, ...]] | None) -> Content:
    """Returns the row as text, broken as `wrapped_lines` gave it or, with None, cut to one line."""
    (first, *rest), below = lines or ((clean_line(row.label),), ())
    is_dimmed = row.status in ("unaffordable", "never")
    style = "$dimmed" if is_dimmed else _LABEL_STYLES.get(row.role, "bold" if row.is_taken else "")
    left, right = _left_text(row, width), _right_side(row)
    label = Content.styled(first, style)
    if lines is None and row.stats and width >= _WIDTH_FOR_STATS:
        label = label.pad_right(max(1, _NAME_COLUMN - label.cell_length))
        stats = _stats_text(row, width - label.cell_length - max(right.cell_length, _PRICE_COLUMN))
        label += Content.styled(stats, "$dimmed" if is_dimmed else "$quiet")
    room = max(0, width - cell_len(left) - right.cell_length)
    margin, more = " " * cell_len(left), [Content.styled(line, style) for line in rest]
    if rest and not rest[-1]:  # The figures have a line of their own.
        more[-1] = Content.assemble(" " * room, right)
        right, room = Content(), width - cell_len(left)
    left_style = STATUS_COLOURS.get(row.status or "", "") if row.role == "problem" else style
    return Content("\n").join(
        [
            Content.assemble((left, left_style), label.truncate(room, ellipsis=True, pad=True), right),
            *(Content.assemble(margin, line) for line in more),
            *(Content.styled(margin + line, "not bold $quiet") for line in below),
        ]
    )


def _left_text(row: ViewRow, width: int) -> str:
    """Returns the indent, and the tick box or the mark of a problem."""
    indent = " " * min(2 * row.depth, width // 3)
    if row.is_taken is not None:
        taken, untaken = ("(•)", "( )") if row.is_exclusive else ("[x]", "[ ]")
        return f"{indent}{taken if row.is_taken else untaken} "
    if row.is_folded is not None:
        return f"{indent}{'▸' if row.is_folded else '▾'} "
    if row.role == "problem":
        return f"{indent}{MARKS[row.status or 'warning']} "
    return f"{indent}› " if row.role == "button" else indent


def _right_side(row: ViewRow) -> Content:
    """Returns the status mark, the buttons and the value. A button names the field of the row that a click runs."""
    parts: list[tuple[str, str] | Content] = []
    if row.status in MARKS and row.role != "problem":
        parts.append((f" {MARKS[row.status]}", STATUS_COLOURS[row.status]))
    if row.amount is not None:
        parts += [_button(" ‹ ", "decrease"), (str(row.amount), "bold"), _button(" ›", "increase")]
    if row.value:
        style = {"heading": "$primary", "place": "bold $accent"}.get(row.role, "$accent")
        parts.append((f" {clean_line(row.value)}", "$dimmed" if row.status in ("unaffordable", "never") else style))
    if row.is_unwanted:
        parts.append(_button(_REMOVE_BUTTON, "remove"))
    return Content.assemble(*parts)


def _button(text: str, field: str) -> Content:
    return Content.styled(text, "bold $primary").stylize(Style.from_meta({"row_field": field}))


def _stats_text(row: ViewRow, room: int) -> str:
    """Returns as many whole stats as fit."""
    texts = [clean_line(f"{label} {value}") for label, value in row.stats]
    while cell_len(" · ".join(texts)) > max(room, 0):
        texts.pop()
    return " · ".join(texts)
