"""The cells of a CSV file or an Excel workbook, as text. Only cells that hold something take any room."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple
from xml.etree.ElementTree import Element

from listbuilder import limits
from listbuilder.files.decoding import clean_line, decode
from listbuilder.files.reading import require_size
from listbuilder.intake.archives import damaged
from listbuilder.intake.asides import Aside, merged_down
from listbuilder.intake.readers.zipped_xml import Package, text_of
from listbuilder.limits import MEGABYTE
from listbuilder.problems import FileError, file_error

_SEPARATORS = ",;\t|"
_SAMPLE_CHARACTERS = 100_000
_SAMPLE_ROWS = 200
_CELL_NAME = re.compile("([A-Za-z]{1,3})([0-9]{1,9})")
_EXCEL_ESCAPE = re.compile("_x(00[0-9A-Fa-f]{2})_")


class Row(NamedTuple):
    number: int  # From 1, as a spreadsheet shows it.
    cells: dict[int, str]  # By column, from 0.


class Sheet(NamedTuple):
    title: str
    rows: list[Row]
    boxes: Sequence[Aside] = ()  # Text boxes and pictures.
    remarks: Sequence[Aside] = ()  # Comments, and cells that span rows.

    def as_text(self) -> str:
        """As its cells are pasted, with each row on the line of its number."""
        lines = [""] * max(row.number for row in self.rows)
        first = min(min(row.cells) for row in self.rows)
        for row in self.rows:
            lines[row.number - 1] = "\t".join(row.cells.get(at, "").strip() for at in range(first, max(row.cells) + 1))
        return "\n".join(lines)


def column_letters(column: int) -> str:
    return (column_letters(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


def read_csv(content: bytes, name: str) -> list[Sheet]:
    require_size(len(content), limits.TEXT_BYTES, name)
    csv.field_size_limit(limits.TEXT_BYTES)  # One huge cell must not hide the other rows.
    text = decode(content, name)
    if stated := re.match(r'(?i)"?sep=(.)"?[ \t,;]*\n', text):
        text, separator = text[stated.end() :], stated[1]
    else:
        separator = max(_SEPARATORS, key=lambda candidate: _regularity(text[:_SAMPLE_CHARACTERS], candidate))
    # Spaces after a cell's closing quote are harmless. Any other stray quote could swallow the rows below it.
    text = re.sub(f'(?<=[^"\\s{re.escape(separator)}]") +(?=$|{re.escape(separator)})', "", text, flags=re.MULTILINE)
    rows: list[Row] = []
    number = filled = 0
    try:
        for number, cells in enumerate(_records(text, separator, strict=True), 1):
            if number > limits.ROWS + limits.EMPTY_ROWS:
                raise _too_many_rows(name)
            for row in _row(number, enumerate(cells), name):
                rows.append(row)
                filled += len(row.cells)
            if filled > limits.CELLS:
                raise file_error("too-large", name, f"it has more than the limit of {limits.CELLS:,} cells")
    except (csv.Error, ValueError):
        message = f'row {number + 1} has a quote (") that is not closed, or text after its closing quote'
        raise file_error("bad-syntax", name, message, "download or save the spreadsheet again") from None
    return [Sheet("", rows)]


def read_xlsx(content: bytes, name: str) -> list[Sheet]:
    """Every sheet that holds something, hidden or not."""
    package = Package(content, name)
    main = package.main_part("xl/workbook.xml")
    relations = package.relations(main)
    listed = package.tree(main).findall("sheets/sheet")
    if len(listed) > limits.SHEETS:
        raise file_error("too-large", name, f"it has more than the limit of {limits.SHEETS} sheets")
    strings = [_string(item) for item in _related(package, main, "sharedStrings", "si")]
    sheets = []
    for sheet in listed:
        if sheet.get("id") not in relations:
            raise damaged(name)
        part = relations[sheet.get("id", "")].part
        tree = package.tree(part)
        rows = list(_sheet_rows(tree, strings, name))
        boxes = [Aside("text box", text) for box in _related(package, part, "drawing", "sp") if (text := text_of(box))]
        boxes += (Aside("a picture") for _ in _related(package, part, "drawing", "pic"))
        comments = [Aside("comment", text_of(note)) for note in _related(package, part, "comments", "comment")]
        sheets.append(Sheet(clean_line(sheet.get("name", "")[:100]), rows, boxes, [*comments, *_merged(tree, rows)]))
    # A long text is stored once, however many cells show it.
    most = limits.TEXT_BYTES
    if sum(len(cell) for sheet in sheets for row in sheet.rows for cell in row.cells.values()) > most:
        raise file_error("too-large", name, f"its text is larger than the limit of {most / MEGABYTE:g} MB")
    return [sheet for sheet in sheets if sheet.rows]


def _related(package: Package, part: str, kind: str, tag: str) -> Iterator[Element]:
    for relation in package.relations(part).values():
        if relation.kind == kind:
            yield from package.tree(relation.part).iter(tag)


def _records(text: str, separator: str, strict: bool) -> Iterator[list[str]]:
    return csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=strict)


def _regularity(sample: str, separator: str) -> float:
    """The share of rows that have the most usual number of cells. The wrong separator leaves ragged rows."""
    widths = [len(cells) for cells in islice(_records(sample, separator, strict=False), _SAMPLE_ROWS) if any(cells)]
    usual = Counter(width for width in widths if width > 1).most_common(1)
    return usual[0][1] / len(widths) if usual else 0


def _sheet_rows(sheet: Element, strings: list[str], name: str) -> Iterator[Row]:
    number = 0
    for row in sheet.iterfind("sheetData/row"):
        stated = row.get("r", "")
        number = int(stated) if re.fullmatch("[0-9]{1,9}", stated) else number + 1
        cells, column = {}, -1
        for cell in row.iterfind("c"):
            place = _CELL_NAME.fullmatch(cell.get("r", ""))
            column = _column_number(place[1]) if place else column + 1
            cells[column] = _value(cell, strings, name)
        yield from _row(number, cells.items(), name)


def _merged(sheet: Element, rows: Sequence[Row]) -> Iterator[Aside]:
    cells = {row.number: row.cells for row in rows}
    for merge in sheet.iterfind("mergeCells/mergeCell"):
        first, _, last = merge.get("ref", "").partition(":")
        if (start := _CELL_NAME.fullmatch(first)) and (end := _CELL_NAME.fullmatch(last)) and start[2] != end[2]:
            yield from merged_down(cells.get(int(start[2]), {}).get(_column_number(start[1]), ""))


def _column_number(letters: str) -> int:
    return sum((ord(letter) - ord("A") + 1) * 26**power for power, letter in enumerate(letters.upper()[::-1])) - 1


def _value(cell: Element, strings: list[str], name: str) -> str:
    """A formula gives the value that was saved with it, and a date its number of days."""
    if (inline := cell.find("is")) is not None:
        return _string(inline)
    value = cell.findtext("v", "")
    if cell.get("t") == "s" and value:
        if not re.fullmatch("[0-9]{1,9}", value) or int(value) >= len(strings):
            raise damaged(name)
        return strings[int(value)]
    formula = cell.findtext("f")
    return _unescaped(value) or (f"={formula}" if formula and cell.get("t") != "str" else "")


def _string(item: Element) -> str:
    return _unescaped("".join(piece.text or "" for piece in (*item.iterfind("t"), *item.iterfind("r/t"))))


def _unescaped(text: str) -> str:
    plain = _EXCEL_ESCAPE.sub(lambda escape: chr(int(escape[1], 16)), text)
    return plain.replace("\r\n", "\n").replace("\r", "\n")


def _row(number: int, cells: Iterable[tuple[int, str]], name: str) -> list[Row]:
    """The row, or nothing if it is empty."""
    filled = {}
    for column, cell in cells:
        if cell and not cell.isspace():
            if column >= limits.COLUMNS:
                message = f"row {number} has something beyond the limit of {limits.COLUMNS} columns"
                raise file_error("too-large", name, message, f"clear the cell {column_letters(column)}{number}")
            filled[column] = cell
    if filled and number > limits.ROWS:
        raise _too_many_rows(name)
    return [Row(number, filled)] if filled else []


def _too_many_rows(name: str) -> FileError:
    message = f"it has something beyond the limit of {limits.ROWS:,} rows"
    return file_error("too-large", name, message, "delete the rows below the last list")
