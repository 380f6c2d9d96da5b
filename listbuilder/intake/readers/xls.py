"""Reads an old Excel workbook (.xls) through xlrd."""

import io
import struct
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

import xlrd
import xlrd.compdoc

from listbuilder.files.archives import damaged, refusing_damage
from listbuilder.files.reading import require_size
from listbuilder.intake.asides import COMMENT, CONDITIONAL_FORMAT, CONTROL, PICTURE, TEXT_BOX, Aside
from listbuilder.intake.document import Cell, CellTable, Run, split_lines
from listbuilder.intake.readers.grid import TableBuilder, require_few_sheets
from listbuilder.intake.readers.number_formats import shown_value
from listbuilder.intake.readers.visibility import BLACK, Colour, TextLook
from listbuilder.limits import XLS_BYTES

_TWIPS_A_POINT = 20
_SMALLEST_ROW_TWIPS = 80
_SMALLEST_COLUMN_WIDTH = 256  # This is the width of one character.
_SOLID_FILL = 1

# These are the codes of the records that xlrd passes over, and of the kinds of object that one of them describes.
_OBJECT, _OBJECT_TEXT, _CONTINUATION, _CONDITIONAL_FORMAT = 0x5D, 0x1B6, 0x3C, 0x1B1
_CHECKBOX, _RADIO_BUTTON, _FILTER_BUTTON, _COMMENT_FRAME = 0x0B, 0x0C, 0x14, 0x19
_CHANGES_NUMBER_FORMAT, _CHANGES_FONT, _STRUCK_OUT = 1 << 25, 1 << 26, 1 << 7


def read_xls(content: bytes, name: str) -> list[CellTable]:
    """Returns a table for each sheet. The drawings of the whole workbook are reported with each."""
    require_size(len(content), XLS_BYTES, name)
    log = io.StringIO()  # xlrd would print its complaints.
    with refusing_damage(name):
        container = xlrd.compdoc.CompDoc(content, logfile=log)
        if _has_endless_stream(container):
            raise damaged(name)
        book = xlrd.open_workbook(
            file_contents=content, logfile=log, formatting_info=True, on_demand=True, ragged_rows=True
        )
        require_few_sheets(book.nsheets, name)
        stream = container.get_named_stream("Workbook")
        asides = list(_drawing_asides(book, stream or b""))
        builder, tables = TableBuilder(name), []
        for index in range(book.nsheets):
            sheet = book.sheet_by_index(index)
            spans = {(top, left): (bottom - top, right - left) for top, bottom, left, right in sheet.merged_cells}
            filled = (
                (row, at) for row in range(sheet.nrows) for at, value in enumerate(sheet.row_values(row)) if value != ""
            )
            for row, column in filled:
                note = sheet.cell_note_map.pop((row, column), None)
                lines = split_lines(_runs(book, sheet, row, column))
                comments = [Aside(COMMENT, note.text)] if note else []
                builder.add(row + 1, column, Cell(lines, *spans.get((row, column), (1, 1)), comments))
            for (row, column), note in sheet.cell_note_map.items():
                builder.add(row + 1, column, Cell([], asides=[Aside(COMMENT, note.text)]))
            table = builder.finish(sheet.name)
            tables.append(table._replace(asides=asides) if table.rows else table)
            book.unload_sheet(index)
    return tables


def _has_endless_stream(container: Any) -> bool:
    """Says whether the sectors of a small workbook lead round in a circle, which xlrd would follow for ever."""
    following = container.SSAT  # This gives the number of the sector that follows each.
    for entry in container.dirlist:
        seen: set[int] = set()
        is_small_workbook = (
            entry.name.lower() in ("workbook", "book") and entry.tot_size < container.min_size_std_stream
        )
        sector = entry.first_SID if is_small_workbook else -1
        while 0 <= sector < len(following):
            if sector in seen:
                return True
            seen.add(sector)
            sector = following[sector]
    return False


def _runs(book: Any, sheet: Any, row: int, column: int) -> Iterator[Run]:
    """Yields the text of a cell, in a run for each font that it has. Rows and columns count from 0."""
    cell = sheet.cell(row, column)
    style = book.xf_list[cell.xf_index]
    number_format = book.format_map.get(style.format_key)
    text, is_hidden = shown_value(_value(book, cell), (number_format and number_format.format_str) or "")
    is_hidden = is_hidden or _is_hidden(sheet, row, column)
    is_filled = style.background.fill_pattern == _SOLID_FILL
    background = _colour(book, style.background.pattern_colour_index) if is_filled else None
    starts = [(0, style.font_index), *sheet.rich_text_runlist_map.get((row, column), ()), (len(text), None)]
    for (start, font_index), (end, _) in pairwise(starts):
        font = book.font_list[font_index]
        mark = TextLook(
            is_struck=font.struck_out,
            is_hidden=is_hidden,
            colour=_colour(book, font.colour_index) or BLACK,
            background=background,
            points=font.height / _TWIPS_A_POINT,
        ).mark
        yield Run(text[start:end], mark)


def _value(book: Any, cell: Any) -> object:
    if cell.ctype == xlrd.XL_CELL_DATE:
        return xlrd.xldate_as_datetime(cell.value, book.datemode)
    if cell.ctype == xlrd.XL_CELL_ERROR:
        return xlrd.error_text_from_code[cell.value]
    return bool(cell.value) if cell.ctype == xlrd.XL_CELL_BOOLEAN else cell.value


def _is_hidden(sheet: Any, row: int, column: int) -> bool:
    across, down = sheet.rowinfo_map.get(row), sheet.colinfo_map.get(column)
    return bool(
        sheet.visibility
        or (across and (across.hidden or (across.height_mismatch and across.height < _SMALLEST_ROW_TWIPS)))
        or (down and (down.hidden or down.width < _SMALLEST_COLUMN_WIDTH))
    )


def _colour(book: Any, index: int) -> Colour | None:
    colour = book.colour_map.get(index)
    return (colour[0] / 255, colour[1] / 255, colour[2] / 255) if colour else None


def _drawing_asides(book: Any, stream: bytes) -> Iterator[Aside]:
    """Yields the text boxes, pictures, controls and conditional fonts of a workbook, as xlrd reads none of them."""
    last_object = None
    for (code, data), (next_code, next_data) in pairwise(_records(stream)):
        if code == _OBJECT:
            last_object = int.from_bytes(data[4:6], "little")
            if last_object in (_CHECKBOX, _RADIO_BUTTON):
                yield CONTROL
            elif last_object not in (_FILTER_BUTTON, _COMMENT_FRAME):
                yield PICTURE
        elif code == _OBJECT_TEXT and next_code == _CONTINUATION and last_object != _COMMENT_FRAME:
            yield Aside(TEXT_BOX, next_data[1:].decode("utf-16-le" if next_data[0] else "latin-1", "replace"))
        elif code == _CONDITIONAL_FORMAT and _may_mark(book, data):
            yield Aside(CONDITIONAL_FORMAT)


def _may_mark(book: Any, conditional_format: bytes) -> bool:
    """Says whether the record of a conditional format strikes text out, makes it white, or changes its format."""
    (changes,) = struct.unpack_from("<I", conditional_format, 6)
    if changes & _CHANGES_NUMBER_FORMAT or not changes & _CHANGES_FONT:
        return bool(changes & _CHANGES_NUMBER_FORMAT)
    options, colour_index, unchanged = struct.unpack_from("<I8xI4xI", conditional_format, 80)
    return bool(TextLook(is_struck=bool(options & ~unchanged & _STRUCK_OUT), colour=_colour(book, colour_index)).mark)


def _records(stream: bytes) -> Iterator[tuple[int, bytes]]:
    """Yields the code and the data of each record."""
    position = 0
    while position + 4 <= len(stream):
        code, length = struct.unpack_from("<HH", stream, position)
        yield code, stream[position + 4 : position + 4 + length]
        position += 4 + length
