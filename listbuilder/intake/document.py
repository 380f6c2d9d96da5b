"""The one model that documents, spreadsheets and e-mails are read into: lines of text, and tables of cells.

Cells keep their columns, and text keeps its marks. `text` gives what plainly stands, in the form that the text reader
takes, and `all_asides()` gives everything else that a person should be told of. Nothing is in neither.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from listbuilder.intake.asides import Aside
from listbuilder.messages import Message

TICKED, UNTICKED = "☑", "☐"  # A checkbox of any kind becomes one of these.
SIGNATURE_LINE = "-- "  # In an e-mail, this line stands above the signature.


class TextMark(Enum):
    """A reason why some text does not plainly stand. Its value is its label in a problem."""

    STRUCK_OUT = Message("struck-out text")
    HIDDEN = Message("hidden text")  # Text is also hidden when it is tiny, or has the colour of its background.
    DELETED = Message("tracked deletion")


class Run(NamedTuple):
    """A stretch of text within a line that is all marked alike."""

    text: str
    mark: TextMark | None = None


class RichLine(NamedTuple):
    """One line of a document or of a cell."""

    runs: Sequence[Run] = ()
    indent: int = 0  # This counts spaces.
    is_bullet: bool = False
    is_quoted: bool = False  # An e-mail quotes the line from an earlier one.

    @property
    def words(self) -> str:
        """Returns the text that has no mark."""
        return "".join(run.text for run in self.runs if not run.mark)

    @property
    def text(self) -> str:
        """Returns the words after "> " if they are quoted, the indent, and "• " for a bullet."""
        words = self.words
        if not words.strip():
            return ""
        return f"{'> ' if self.is_quoted else ''}{' ' * self.indent}{'• ' if self.is_bullet else ''}{words}"

    def all_asides(self) -> Iterator[Aside]:
        """Yields the marked text. A tracked deletion only needs a look, as its author surely took it out."""
        if not any(run.mark for run in self.runs):
            return
        stretches = [(mark, "".join(run.text for run in runs)) for mark, runs in groupby(self.runs, lambda r: r.mark)]
        for mark in TextMark:
            if text := " ".join(text for other, text in stretches if other is mark).strip():
                yield Aside(mark.value, text, may_be_army=mark is not TextMark.DELETED)


def split_lines(runs: Iterable[Run]) -> list[RichLine]:
    """Makes lines of runs whose text may hold line ends."""
    lines: list[list[Run]] = [[]]
    for run in runs:
        first, *others = run.text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
        lines[-1].append(Run(first, run.mark))
        lines += ([Run(text, run.mark)] for text in others)
    return [RichLine(line) for line in lines]


@dataclass(frozen=True)
class Cell:
    """A cell of a table. A merged cell stands at its top left corner, and the places that it covers have no cell."""

    lines: Sequence[RichLine]
    row_span: int = 1
    column_span: int = 1
    asides: Sequence[Aside] = ()  # These are attached to the cell, as comments are.

    @cached_property
    def text(self) -> str:
        """Returns what plainly stands in the cell, with its line ends. It is blank if all of the text is marked."""
        return "\n".join(line.text for line in self.lines)

    @cached_property
    def full_text(self) -> str:
        """Returns all of the cell's text, whether it is marked or not."""
        return "\n".join("".join(run.text for run in line.runs) for line in self.lines)

    def all_asides(self) -> Iterator[Aside]:
        """Yields all that `text` leaves out: marked text, comments, and the fact that the cell spans rows."""
        for line in self.lines:
            yield from line.all_asides()
        yield from self.attached_asides()

    def attached_asides(self) -> list[Aside]:
        """Returns the asides other than marked text. A cell that spans rows may count or equip the units in each."""
        if self.row_span == 1 or not self.text.strip():
            return list(self.asides)
        advice = Message("unmerge the cell, and write it in each row that it is for")
        return [*self.asides, Aside(Message("cell merged over several rows"), self.text, True, advice)]


class CellRow(NamedTuple):
    """A row that holds something."""

    number: int  # Rows count from 1, as a spreadsheet shows them.
    cells: Mapping[int, Cell]  # Columns count from 0. Empty cells are left out.

    @property
    def texts(self) -> dict[int, str]:
        """Returns, by column, the text of each cell in which some plainly stands."""
        return {column: cell.text for column, cell in self.cells.items() if cell.text.strip()}

    def as_lines(self, first_column: int, last_column: int) -> list[RichLine]:
        """Returns one line with a tab between all columns, in which the lines of a cell are joined with commas.

        If the first cell has several lines, or two cells have, and no cell holds only numbers, the table just lays out
        a page. The cells' own lines are then returned one after another.
        """
        filled = {
            column: [line for line in cell.lines if any(run.text.strip() for run in line.runs)]
            for column, cell in sorted(self.cells.items())
        }
        tall = [index for index, lines in enumerate(filter(None, filled.values())) if len(lines) > 1]
        is_layout = tall and (tall[0] == 0 or len(tall) > 1)
        if is_layout and not any("".join(cell.text.split()).isdigit() for cell in self.cells.values()):
            return [line for column in filled for line in self.cells[column].lines]
        runs: list[Run] = []
        previous = first_column
        for column, lines in filled.items():
            runs.append(Run("\t" * (column - previous)))
            previous = column
            for index, line in enumerate(lines):
                if index:
                    runs.append(Run(", "))
                runs += (Run(run.text.replace("\t", " "), run.mark) for run in line.runs)
        runs.append(Run("\t" * (last_column - previous)))
        return [RichLine(runs, is_quoted=any(line.is_quoted for lines in filled.values() for line in lines))]


class CellTable(NamedTuple):
    """A table of a document, or a sheet of a workbook. A hidden sheet, row or column has its text marked as hidden."""

    rows: Sequence[CellRow]
    title: str = ""  # This is a sheet's name.
    asides: Sequence[Aside] = ()  # These belong to no cell, as text boxes and pictures do not.

    @property
    def text(self) -> str:
        """Returns the rows as tab-separated lines. As a rule, each row is on the line of its number."""
        return "\n".join(line.text for line in self.as_lines())

    def as_lines(self) -> list[RichLine]:
        """Returns the lines of all rows. Empty columns at the left are dropped, and empty rows become empty lines."""
        first_column = min((min(row.cells) for row in self.rows), default=0)
        last_column = max((max(row.cells) for row in self.rows), default=0)
        lines: list[RichLine] = []
        previous = 0
        for row in self.rows:
            lines += [RichLine()] * (row.number - previous - 1)
            lines += row.as_lines(first_column, last_column)
            previous = row.number
        return lines

    def all_asides(self) -> Iterator[Aside]:
        """Yields all that `text` leaves out, of the table itself and of its cells."""
        for line in self.as_lines():
            yield from line.all_asides()
        yield from self.attached_asides()

    def attached_asides(self) -> Iterator[Aside]:
        """Yields the asides other than marked text. A number that spans two headings may belong to either."""
        headings = max((row.cells for row in self.rows), key=len, default={})
        for row in self.rows:
            for column, cell in row.cells.items():
                yield from cell.attached_asides()
                is_wide_number = cell.column_span > 1 and cell.text.strip().isdigit()
                if is_wide_number and sum(column <= other < column + cell.column_span for other in headings) > 1:
                    advice = Message("unmerge the cell, and write the number in its own column")
                    yield Aside(Message("number merged over several columns"), cell.text, advice=advice)
        yield from self.asides


LineOrTable = RichLine | CellTable


@dataclass
class RichText:
    """The lines and tables of a file, in the order of reading."""

    blocks: list[LineOrTable] = field(default_factory=list)
    asides: list[Aside] = field(default_factory=list)  # These belong to no line or table.

    @property
    def text(self) -> str:
        return "\n".join(block.text for block in self.blocks).rstrip("\n")

    def all_asides(self) -> list[Aside]:
        """Returns all that `text` leaves out."""
        return [*(aside for block in self.blocks for aside in block.all_asides()), *self.asides]


def cell_of(blocks: Iterable[LineOrTable], row_span: int = 1, column_span: int = 1) -> Cell:
    """Makes a cell of a document's table. A table within the cell becomes lines."""
    lines: list[RichLine] = []
    asides: list[Aside] = []
    for block in blocks:
        if isinstance(block, CellTable):
            lines += block.as_lines()
            asides += block.attached_asides()
        else:
            lines.append(block)
    return Cell(lines, row_span, column_span, asides)


def column_letters(column: int) -> str:
    """Returns a spreadsheet's name for a column: A for 0, and AA for 26."""
    return (column_letters(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)
