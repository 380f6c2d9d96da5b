"""Lays out tables. One that is too wide is split into parts, each of which repeats the first column."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate

from listbuilder.printing.layout.drawing import outline, straight_line
from listbuilder.printing.layout.fonts import BOLD, Font
from listbuilder.printing.layout.line_boxes import FrameStyle, LineBox, TextColumn, height_of, side_by_side
from listbuilder.printing.layout.paragraphs import paragraph_lines
from listbuilder.printing.layout.wrapping import CENTRE, LEFT, RIGHT, StyledText, TextLine, longest_word, wrap
from listbuilder.views.card import Table, TableRow

_SHORT_CELL = 6  # A column is centred if no cell in it is wider than this many ems.
_WIDE = 40  # In a ledger that is this many ems wide, a row's notes stand beside its name.
_NAME_SHARE = 0.27  # The names take this share of the width of such a ledger.


def lay_out_table(table: Table, style: FrameStyle) -> list[LineBox]:
    """Returns the line boxes of a table. Columns that are wholly empty are left out."""
    count = max(len(table.columns), *(len(row.cells) for row in table.rows))
    cells = [table.columns, *(row.cells for row in table.rows)]
    filled = (index for index in range(count) if not index or any(_cell_text(row, index) for row in cells))
    measures = {index: _measure(table, index, style) for index in filled}
    parts = list(_split_columns({index: least for index, (least, _) in measures.items()}, style))
    line_boxes: list[LineBox] = []
    for indexes in parts:
        widths = _column_widths(table, [measures[index] for index in indexes], style)
        starts = accumulate((width + _gutter(style) for width in widths), initial=0)
        columns = {
            index: TextColumn((), x, width, _alignment(table, index, style))
            for index, x, width in zip(indexes, starts, widths, strict=False)
        }
        line_boxes += _lay_out_part(table, columns, style, has_notes=indexes is parts[-1])
    return line_boxes


def _lay_out_part(table: Table, columns: dict[int, TextColumn], style: FrameStyle, has_notes: bool) -> list[LineBox]:
    """Lays out the labels and all rows for some of the columns, which are given by their index in the table."""
    palette, font = style.palette, _label_font(style)
    labels = [
        _filled(column, _cell_text(table.columns, index), font, palette.accent) for index, column in columns.items()
    ]
    table_head = side_by_side(labels, font)
    if table_head:
        table_head.append(
            LineBox(1.5, [straight_line(0, 1, style.width, 0, outline(palette.accent, 0.7))], keep_with_next=True)
        )
    padding = style.size * 0.42 if table.is_ledger and _is_wide(style) else max(0.6, (style.size - 6) * 0.5)
    body: list[LineBox] = []
    for row in table.rows:
        line_boxes = _lay_out_row(table, row, columns, style, has_notes) or [LineBox(style.size, keep_with_next=True)]
        line_boxes[0].gap = padding
        body += [*line_boxes, LineBox(padding, [straight_line(0, padding, style.width, 0, outline(palette.line))])]
    is_small = height_of(body) < style.size * 14 and not table.is_ledger
    for line_box in body:
        line_box.table_head = table_head
        line_box.keep_with_next |= is_small and line_box is not body[-1]
    line_boxes = [*table_head, *body]
    line_boxes[0].gap = style.size * 0.45 if table_head or not table.is_ledger else padding
    return line_boxes


def _lay_out_row(
    table: Table, row: TableRow, columns: dict[int, TextColumn], style: FrameStyle, has_notes: bool
) -> list[LineBox]:
    """Lays out one row. Its notes go under it or, in a wide ledger, beside its name."""
    palette = style.palette
    first, *others = (
        _filled(column, _cell_text(row.cells, index), _font(table, index, style), palette.text)
        for index, column in columns.items()
    )
    notes = row.notes if has_notes else ()
    if notes and table.is_ledger and _is_wide(style) and first.width > style.width * 0.6:
        indent = style.width * _NAME_SHARE
        name = _filled(first._replace(width=indent - style.size), row.cells[0], _font(table, 0, style), palette.text)
        names = [*name.lines, *wrap([StyledText(row.detail, style.font(), palette.quiet)], name.width)]
        beside = style._replace(width=first.width - indent)
        lines = [line for note in notes for line in paragraph_lines(note, beside)]
        return side_by_side(
            [name._replace(lines=names), TextColumn(lines, indent, beside.width), *others], style.font(1.06)
        )
    indent = style.size * 0.8
    below = FrameStyle(style.width - indent, style.font(0.9).size, palette)
    if row.detail:
        bold = StyledText(f"{row.cells[0]} ", _font(table, 0, style), palette.text)
        first = first._replace(lines=wrap([bold, StyledText(row.detail, below.font(), palette.quiet)], first.width))
    lines = [line for note in notes for line in paragraph_lines(note, below)]
    return [*side_by_side([first, *others], style.font()), *side_by_side([TextColumn(lines, indent, 0)], below.font())]


def _filled(column: TextColumn, text: str, font: Font, colour: str) -> TextColumn:
    """Returns a copy of the column that holds the text, wrapped to its width."""
    lines: list[TextLine] = wrap([StyledText(text, font, colour)], column.width)
    return column._replace(lines=lines)


def _measure(table: Table, index: int, style: FrameStyle) -> tuple[float, float]:
    """Returns the width that a column needs to keep its words whole, and the width that would spare all wrapping."""
    texts = [(_cell_text(row.cells, index), _font(table, index, style)) for row in table.rows]
    texts.append((_cell_text(table.columns, index), _label_font(style)))
    least = max(style.size * 1.2, *(longest_word(text, font) for text, font in texts))
    most = max(least, *(font.width(text) for text, font in texts))
    if index == 0:
        least = max(least, min(most, style.width * 0.22))
        most = style.width if any(row.detail for row in table.rows) else most
    return min(least, (style.width - _gutter(style)) * 0.499), min(most, style.width * 1.5)


def _split_columns(least: Mapping[int, float], style: FrameStyle) -> Iterator[list[int]]:
    """Yields the indexes of the columns of each part of the table, given each column's least width."""
    indexes, used = [0], least[0]
    for index, width in list(least.items())[1:]:
        if used + _gutter(style) + width > style.width:
            yield indexes
            indexes, used = [0], least[0]
        indexes.append(index)
        used += _gutter(style) + width
    yield indexes


def _column_widths(table: Table, measures: Sequence[tuple[float, float]], style: FrameStyle) -> list[float]:
    """Gives each column its least width. The rest goes first to those that need little more to avoid wrapping."""
    widths = [least for least, _ in measures]
    room = style.width - _gutter(style) * (len(widths) - 1) - sum(widths)
    wants = sorted((most - least, index) for index, (least, most) in enumerate(measures))
    while wants and wants[0][0] <= room / len(wants):
        want, index = wants.pop(0)
        widths[index] += want
        room -= want
    for want, index in wants:
        widths[index] += room * want**0.5 / sum(want**0.5 for want, _ in wants)
    if wants:
        return widths
    share = min(room / len(widths), style.size * 1.5) if table.is_ledger else room / len(widths)
    return [widths[0] + room - share * (len(widths) - 1), *(width + share for width in widths[1:])]


def _alignment(table: Table, index: int, style: FrameStyle) -> float:
    """Returns how a column is aligned: names left, a ledger's figures right, and short values centred."""
    if index == 0:
        return LEFT
    if table.is_ledger:
        return RIGHT if not table.columns or index == len(table.columns) - 1 else LEFT
    is_short = all(style.font().width(_cell_text(row.cells, index)) <= _SHORT_CELL * style.size for row in table.rows)
    return CENTRE if is_short else LEFT


def _font(table: Table, index: int, style: FrameStyle) -> Font:
    """Returns a column's font. Names and a ledger's last column are bold."""
    if table.is_ledger and index in (0, len(table.rows[0].cells) - 1):
        return style.font(1.15 if _is_wide(style) else 1, BOLD)
    return style.font(1, BOLD) if index == 0 else style.font()


def _label_font(style: FrameStyle) -> Font:
    return style.font(0.85, BOLD)


def _gutter(style: FrameStyle) -> float:
    """Returns the space between two columns."""
    return style.size * 0.7


def _is_wide(style: FrameStyle) -> bool:
    return style.width >= _WIDE * style.size


def _cell_text(cells: Sequence[str], index: int) -> str:
    """Returns a cell's text, or nothing if the row is too short to have that cell."""
    return cells[index] if index < len(cells) else ""
