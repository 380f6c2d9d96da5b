"""Lays out tables. One that is too wide is split into parts, each of which repeats the first column."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate

from listbuilder.printing.layout.drawing import outline, solid, straight_line
from listbuilder.printing.layout.emblems import emblem
from listbuilder.printing.layout.fonts import BLACK, BOLD, REGULAR, Font
from listbuilder.printing.layout.line_boxes import (
    FrameStyle,
    LineBox,
    TextColumn,
    continuation_label,
    height_of,
    side_by_side,
)
from listbuilder.printing.layout.paragraphs import paragraph_lines
from listbuilder.printing.layout.wrapping import CENTRE, LEFT, RIGHT, StyledText, TextLine, longest_word, wrap
from listbuilder.views.card import BLANK, LACKING, TableBlock, TableRow

_SHORT_CELL = 6  # A column is centred if no cell in it is wider than this many ems.
_WIDE = 40  # In a ledger that is this many ems wide, a row's notes stand beside its name.
_NAME_SHARE = 0.235  # The names take this share of the width of such a ledger.
# At full strength, the name and the figures of a row with each emphasis grow by these shares.
_GROWTH = {"main": (0.15, 0.75), "strong": (0, 0.35), "plain": (0, 0), "minor": (-0.12, -0.12)}


def lay_out_table(table: TableBlock, style: FrameStyle) -> list[LineBox]:
    """Returns the line boxes of a table. Columns that are wholly empty are left out.

    Rows are emphasised as much as the width allows without wrapping.
    """
    count = max(len(table.columns), *(len(row.cells) for row in table.rows))
    cells = [table.columns, *(row.cells for row in table.rows)]
    filled = [index for index in range(count) if not index or any(_cell_text(row, index) for row in cells)]
    has_emphasis = style.emphasis and any(row.emphasis != "plain" for row in table.rows)
    for strength in (style.emphasis, style.emphasis / 2, 0) if has_emphasis else (0,):
        style = style._replace(emphasis=strength)
        measures = {index: _measure(table, index, style) for index in filled}
        if sum(most + _gutter(style) for _, most in measures.values()) <= style.width + _gutter(style):
            break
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
    line_boxes[0].is_cramped = len(parts) > 1
    return line_boxes


def _lay_out_part(
    table: TableBlock, columns: dict[int, TextColumn], style: FrameStyle, has_notes: bool
) -> list[LineBox]:
    """Lays out the labels and all rows for some of the columns, which are given by their index in the table."""
    palette, font = style.palette, _label_font(style)
    labels = [
        _filled(column, _cell_text(table.columns, index), font, palette.accent) for index, column in columns.items()
    ]
    head = side_by_side(labels, font, 1.1)
    if head:
        rule = straight_line(0, 1, style.width, 0, outline(palette.frame, 0.7))
        head.append(LineBox(1.5, [rule], keep_with_next=True))
    padding = style.size * 0.3 if table.is_ledger and _is_wide(style) else max(0.5, (style.size - 6.5) * 0.4)
    body: list[LineBox] = []
    for row in table.rows:
        line_boxes = _lay_out_row(table, row, columns, style, has_notes) or [LineBox(style.size, keep_with_next=True)]
        line_boxes[0].gap, line_boxes[0].repeated = padding, head
        label = [*head, continuation_label(row.cells[0], style)] if line_boxes[1:] else head
        for line_box in line_boxes[1:]:
            line_box.repeated = label
        body += [*line_boxes, LineBox(padding, [straight_line(0, padding, style.width, 0, outline(palette.line))])]
    is_small = height_of(body) < style.size * 14 and not (table.is_ledger or style.is_dense)
    for line_box in body[:-1] if is_small else ():
        line_box.keep_with_next = True
    line_boxes = [*head, *body]
    line_boxes[0].gap = style.gap * 1.2 if head or not table.is_ledger else padding
    return line_boxes


def _lay_out_row(
    table: TableBlock, row: TableRow, columns: dict[int, TextColumn], style: FrameStyle, has_notes: bool
) -> list[LineBox]:
    """Lays out one row. Its notes go under it or, in a wide ledger, beside its name."""
    palette, left = style.palette, _emblem_width(table, style)
    colour = palette.quiet if row.emphasis == "minor" else palette.text
    fonts = [_font(table, row, index, style) for index in columns]
    narrowed = columns | {0: columns[0]._replace(x=left, width=columns[0].width - left)}
    first, *others = (
        _filled(column, _cell_text(row.cells, index), font, colour)
        for (index, column), font in zip(narrowed.items(), fonts, strict=True)
    )
    notes = row.notes if has_notes else ()
    if notes and table.is_ledger and _is_wide(style) and first.width > style.width * 0.6:
        indent = style.width * _NAME_SHARE
        name = _filled(first._replace(width=indent - style.size), row.cells[0], fonts[0], colour)
        names = [*name.lines, *wrap([StyledText(row.detail, style.font(), palette.quiet)], name.width)]
        beside = style._replace(width=first.width - indent)
        lines = [line for note in notes for line in paragraph_lines(note, beside)]
        return side_by_side(
            [name._replace(lines=names), TextColumn(lines, indent, beside.width), *others], style.font(1.06)
        )
    indent = left or style.size * 0.8
    below = style._replace(width=style.width - indent, size=style.font(0.88).size)
    if row.detail:
        bold = StyledText(f"{row.cells[0]} ", fonts[0], colour)
        first = first._replace(lines=wrap([bold, StyledText(row.detail, below.font(), palette.quiet)], first.width))
    # Large figures have no descenders to keep apart, so their lines stand closer.
    spacing = min(style.spacing, 1.1) if max(fonts).size > style.size else style.spacing
    line_boxes = side_by_side([first, *others], max(fonts), spacing)
    if len(line_boxes) > 1 and row.emphasis != "plain" and not row.detail:
        # A long name may take fewer lines across the whole table, above its figures.
        across = _filled(first._replace(width=style.width - left), row.cells[0], fonts[0], colour)
        apart = [*side_by_side([across], fonts[0], spacing), *side_by_side(others, max(fonts), spacing)]
        line_boxes = min(line_boxes, apart, key=len)
        line_boxes[0].is_wrapped = True
    if row.emblem and line_boxes:
        height = min(line_boxes[0].height - 1, style.size * 1.3)
        top = (line_boxes[0].height - height) / 2 + 0.5
        line_boxes[0].drawables += emblem(row.emblem, 0, top, left - 3, height, solid(palette.accent))
    lines = [line for note in notes for line in paragraph_lines(note, below)]
    return [*line_boxes, *side_by_side([TextColumn(lines, indent, 0)], below.font(), min(style.spacing, 1.12))]


def _filled(column: TextColumn, text: str, font: Font, colour: str) -> TextColumn:
    """Returns a copy of the column that holds the text, wrapped to its width."""
    lines: list[TextLine] = wrap([StyledText(text, font, colour)], column.width)
    return column._replace(lines=lines)


def _measure(table: TableBlock, index: int, style: FrameStyle) -> tuple[float, float]:
    """Returns the width that a column needs to keep its words whole, and the width that would spare all wrapping."""
    texts = [(_cell_text(row.cells, index), _font(table, row, index, style)) for row in table.rows]
    texts.append((_cell_text(table.columns, index), _label_font(style)))
    least = max(style.size * 0.8, *(longest_word(text, font) for text, font in texts))
    most = max(least, *(font.width(text) for text, font in texts))
    if index and (largest := max(font.size for _, font in texts)) > style.size and not table.is_ledger:
        most += (largest - style.size) * 0.8  # Large figures need more than a gutter between them.
    if index == 0:
        least = max(least, min(most, style.width * 0.22))
        most = style.width if any(row.detail for row in table.rows) else most
        least, most = (width + _emblem_width(table, style) for width in (least, most))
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


def _column_widths(table: TableBlock, measures: Sequence[tuple[float, float]], style: FrameStyle) -> list[float]:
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
    # Figures keep to the right, so that they stand in about the same place on every card.
    has_figures = table.is_ledger or any(row.emphasis != "plain" for row in table.rows)
    share = min(room / len(widths), style.size * 1.5) if has_figures else room / len(widths)
    return [widths[0] + room - share * (len(widths) - 1), *(width + share for width in widths[1:])]


def _alignment(table: TableBlock, index: int, style: FrameStyle) -> float:
    """Returns how a column is aligned: names left, a ledger's figures right, and short values centred."""
    if index == 0:
        return LEFT
    if table.is_ledger:
        return RIGHT if not table.columns or index == len(table.columns) - 1 else LEFT
    is_short = all(style.font().width(_cell_text(row.cells, index)) <= _SHORT_CELL * style.size for row in table.rows)
    return CENTRE if is_short else LEFT


def _font(table: TableBlock, row: TableRow, index: int, style: FrameStyle) -> Font:
    """Returns a cell's font. Names, a ledger's last column and the figures of an emphasised row are bold."""
    if table.is_ledger and index in (0, len(table.rows[0].cells) - 1):
        return style.font(1.15 if _is_wide(style) else 1, BOLD)
    name, figures = (1 + growth * style.emphasis for growth in _GROWTH[row.emphasis])
    if index == 0:
        return style.font(name, REGULAR if row.emphasis == "minor" else BOLD)
    text = _cell_text(row.cells, index)
    if row.emphasis in ("plain", "minor") or text in (BLANK, LACKING):
        return style.font(min(figures, 1))
    is_word = len(text) > 3 and not any(letter.isdigit() for letter in text)
    return style.font(1 if is_word else figures, BLACK if row.emphasis == "main" and style.emphasis else BOLD)


def _label_font(style: FrameStyle) -> Font:
    return style.font(0.78, BOLD)


def _emblem_width(table: TableBlock, style: FrameStyle) -> float:
    """Returns the room that the names leave at their left for emblems."""
    return style.size * 2.3 + 3 if any(row.emblem for row in table.rows) else 0


def _gutter(style: FrameStyle) -> float:
    """Returns the space between two columns."""
    return style.size * (0.45 if style.is_dense else 0.55)


def _is_wide(style: FrameStyle) -> bool:
    return style.width >= _WIDE * style.size


def _cell_text(cells: Sequence[str], index: int) -> str:
    """Returns a cell's text, or nothing if the row is too short to have that cell."""
    return cells[index] if index < len(cells) else ""
