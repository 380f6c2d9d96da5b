"""Collects the cells that a reader finds into tables, and refuses a file as soon as it passes a limit."""

from collections.abc import Iterable, Iterator, Sequence

from listbuilder import limits
from listbuilder.files.decoding import clean_line
from listbuilder.intake.asides import Aside
from listbuilder.intake.document import Cell, CellRow, CellTable, LineOrTable, column_letters
from listbuilder.messages import Message
from listbuilder.problems import FileError, file_error

_TITLE_CHARACTERS = 100


class TableBuilder:
    """Builds the tables of one file in turn, so that the limits on cells and text hold for all of them together."""

    def __init__(self, name: str) -> None:
        self._name = name
        self._rows: dict[int, dict[int, Cell]] = {}
        self._cell_count = self._character_count = 0

    def add(self, row: int, column: int, cell: Cell) -> None:
        """Adds a cell to the table being built, unless it is empty. Rows count from 1 and columns from 0."""
        text = cell.full_text
        if not text.strip() and not cell.asides:
            return
        require_place(row, column, self._name)
        self._cell_count += 1
        self._character_count += len(text)  # A workbook stores a text once, however many cells show it.
        if self._cell_count > limits.CELLS:
            raise too_many_cells(self._name)
        if self._character_count > limits.TEXT_BYTES:
            most = limits.TEXT_BYTES // limits.MEGABYTE
            message = Message("its text is larger than the limit of {limit} MB", limit=most)
            raise file_error("too-large", self._name, message)
        self._rows.setdefault(row, {})[column] = cell

    def finish(self, title: str = "", asides: Sequence[Aside] = ()) -> CellTable:
        """Returns the table of the cells added so far, and starts the next one."""
        rows = [CellRow(number, dict(sorted(cells.items()))) for number, cells in sorted(self._rows.items())]
        self._rows = {}
        return CellTable(rows, clean_line(title[:_TITLE_CHARACTERS]), asides)


def within_line_limit(blocks: Iterable[LineOrTable], name: str) -> Iterator[LineOrTable]:
    """Passes a document's lines and tables on, and refuses it as soon as more of them have text than a list may."""
    count = 0
    for block in blocks:
        count += isinstance(block, CellTable) or bool(block.text)
        if count > limits.ROWS:
            message = Message("it has more than the limit of {limit:,} lines", limit=limits.ROWS)
            raise file_error("too-large", name, message)
        yield block


def require_place(row: int, column: int, name: str) -> None:
    """Refuses a file that has something in a cell beyond the limits."""
    if column >= limits.COLUMNS:
        message = Message("row {row} has something beyond the limit of {limit} columns", row=row, limit=limits.COLUMNS)
        advice = Message("clear the cell {cell}", cell=f"{column_letters(column)}{row}")
        raise file_error("too-large", name, message, advice)
    if row > limits.ROWS:
        raise too_many_rows(name)


def require_few_sheets(count: int, name: str) -> None:
    if count > limits.SHEETS:
        message = Message("it has more than the limit of {limit} sheets", limit=limits.SHEETS)
        raise file_error("too-large", name, message)


def too_many_cells(name: str) -> FileError:
    return file_error("too-large", name, Message("it has more than the limit of {limit:,} cells", limit=limits.CELLS))


def too_many_rows(name: str) -> FileError:
    message = Message("it has something beyond the limit of {limit:,} rows", limit=limits.ROWS)
    return file_error("too-large", name, message, Message("delete the rows below the last list"))
