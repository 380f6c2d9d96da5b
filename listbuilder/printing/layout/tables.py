"""Tables. One that is too wide is split, and each part repeats the first column."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate

from listbuilder.printing.blocks import Row, Table
from listbuilder.printing.layout.flow import Cell, Strip, Style, height_of, side_by_side
from listbuilder.printing.layout.fonts import BOLD, Font
from listbuilder.printing.layout.lines import CENTRE, LEFT, RIGHT, Line, Span, longest_word, wrap
from listbuilder.printing.layout.marks import line, outline
from listbuilder.printing.layout.paragraphs import paragraph_lines

_SHORT_CELL = 6  # Ems. A column of such cells is centred.
_WIDE = 40  # Ems. In a ledger this wide, a row's notes stand beside its name.
_NAME_SHARE = 0.27  # Of such a ledger.


def table_strips(table: Table, style: Style) -> list[Strip]:
    count = max(len(table.columns), *(len(row.cells) for row in table.rows))
    cells = [table.columns, *(row.cells for row in table.rows)]
    filled = (index for index in range(count) if not index or any(_at(row, index) for row in cells))
    measures = {index: _measure(table, index, style) for index in filled}
    parts = list(_parts({index: least for index, (least, _) in measures.items()}, style))
    strips: list[Strip] = []
    for indexes in parts:
        widths = _widths(table, [measures[index] for index in indexes], style)
        starts = accumulate((width + _gutter(style) for width in widths), initial=0)
        columns = {
            index: Cell((), x, width, _alignment(table, index, style))
            for index, x, width in zip(indexes, starts, widths, strict=False)
        }
        strips += _part(table, columns, style, has_notes=indexes is parts[-1])
    return strips


def _part(table: Table, columns: dict[int, Cell], style: Style, has_notes: bool) -> list[Strip]:
    palette, font = style.palette, _header_font(style)
    labels = [_cell(column, _at(table.columns, index), font, palette.accent) for index, column in columns.items()]
    header = side_by_side(labels, font)
    if header:
        header.append(Strip(1.5, [line(0, 1, style.width, 0, outline(palette.accent, 0.7))], holds_next=True))
    padding = style.size * 0.42 if table.is_ledger and _is_wide(style) else max(0.6, (style.size - 6) * 0.5)
    body: list[Strip] = []
    for row in table.rows:
        strips = _row(table, row, columns, style, has_notes) or [Strip(style.size, holds_next=True)]
        strips[0].gap = padding
        body += [*strips, Strip(padding, [line(0, padding, style.width, 0, outline(palette.line))])]
    is_small = height_of(body) < style.size * 14 and not table.is_ledger
    for strip in body:
        strip.header = header
        strip.holds_next |= is_small and strip is not body[-1]
    strips = [*header, *body]
    strips[0].gap = style.size * 0.45 if header or not table.is_ledger else padding
    return strips


def _row(table: Table, row: Row, columns: dict[int, Cell], style: Style, has_notes: bool) -> list[Strip]:
    palette = style.palette
    first, *others = (
        _cell(column, _at(row.cells, index), _font(table, index, style), palette.text)
        for index, column in columns.items()
    )
    notes = row.notes if has_notes else ()
    if notes and table.is_ledger and _is_wide(style) and first.width > style.width * 0.6:
        indent = style.width * _NAME_SHARE
        name = _cell(first._replace(width=indent - style.size), row.cells[0], _font(table, 0, style), palette.text)
        names = [*name.lines, *wrap([Span(row.detail, style.font(), palette.quiet)], name.width)]
        beside = style._replace(width=first.width - indent)
        lines = [line for note in notes for line in paragraph_lines(note, beside)]
        return side_by_side([name._replace(lines=names), Cell(lines, indent, beside.width), *others], style.font(1.06))
    indent = style.size * 0.8
    below = Style(style.width - indent, style.font(0.9).size, palette)
    if row.detail:
        bold = Span(f"{row.cells[0]} ", _font(table, 0, style), palette.text)
        first = first._replace(lines=wrap([bold, Span(row.detail, below.font(), palette.quiet)], first.width))
    lines = [line for note in notes for line in paragraph_lines(note, below)]
    return [*side_by_side([first, *others], style.font()), *side_by_side([Cell(lines, indent, 0)], below.font())]


def _cell(column: Cell, text: str, font: Font, colour: str) -> Cell:
    lines: list[Line] = wrap([Span(text, font, colour)], column.width)
    return column._replace(lines=lines)


def _measure(table: Table, index: int, style: Style) -> tuple[float, float]:
    """The width that a column needs to keep its words whole, and the width that it could use."""
    texts = [(_at(row.cells, index), _font(table, index, style)) for row in table.rows]
    texts.append((_at(table.columns, index), _header_font(style)))
    least = max(style.size * 1.2, *(longest_word(text, font) for text, font in texts))
    most = max(least, *(font.width(text) for text, font in texts))
    if index == 0:
        least = max(least, min(most, style.width * 0.22))
        most = style.width if any(row.detail for row in table.rows) else most
    return min(least, (style.width - _gutter(style)) * 0.499), min(most, style.width * 1.5)


def _parts(least: Mapping[int, float], style: Style) -> Iterator[list[int]]:
    indexes, used = [0], least[0]
    for index, width in list(least.items())[1:]:
        if used + _gutter(style) + width > style.width:
            yield indexes
            indexes, used = [0], least[0]
        indexes.append(index)
        used += _gutter(style) + width
    yield indexes


def _widths(table: Table, measures: Sequence[tuple[float, float]], style: Style) -> list[float]:
    """Each column gets its least. The room left goes first to those that need little more to stay on one line."""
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


def _alignment(table: Table, index: int, style: Style) -> float:
    if index == 0:
        return LEFT
    if table.is_ledger:
        return RIGHT if not table.columns or index == len(table.columns) - 1 else LEFT
    is_short = all(style.font().width(_at(row.cells, index)) <= _SHORT_CELL * style.size for row in table.rows)
    return CENTRE if is_short else LEFT


def _font(table: Table, index: int, style: Style) -> Font:
    if table.is_ledger and index in (0, len(table.rows[0].cells) - 1):
        return style.font(1.15 if _is_wide(style) else 1, BOLD)
    return style.font(1, BOLD) if index == 0 else style.font()


def _header_font(style: Style) -> Font:
    return style.font(0.85, BOLD)


def _gutter(style: Style) -> float:
    return style.size * 0.7


def _is_wide(style: Style) -> bool:
    return style.width >= _WIDE * style.size


def _at(cells: Sequence[str], index: int) -> str:
    return cells[index] if index < len(cells) else ""
