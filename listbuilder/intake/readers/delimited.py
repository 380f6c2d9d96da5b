"""Reads a CSV file, whose cells may be separated by commas, semicolons, tabs or bars."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from listbuilder import limits
from listbuilder.files.decoding import decode
from listbuilder.files.reading import require_size
from listbuilder.intake.document import Cell, CellTable, RichLine, Run
from listbuilder.intake.readers.grid import TableBuilder, too_many_rows
from listbuilder.messages import Message
from listbuilder.problems import file_error

_SEPARATORS = ",;\t|"
_SAMPLE_CHARACTERS = 100_000
_SAMPLE_ROWS = 200


def read_csv(content: bytes, name: str) -> list[CellTable]:
    """Returns the file's one table. The separator is that of Excel's `sep=` line, or else the most regular one."""
    require_size(len(content), limits.TEXT_BYTES, name)
    csv.field_size_limit(limits.TEXT_BYTES)  # One huge cell must not hide the other rows.
    text = decode(content, name)
    if stated := re.match(r'(?i)"?sep=(.)"?[ \t,;]*\n', text):
        text, separator = text[stated.end() :], stated[1]
    else:
        separator = max(_SEPARATORS, key=lambda candidate: _regularity(text[:_SAMPLE_CHARACTERS], candidate))
    # Spaces after a cell's closing quote are harmless. Any other stray quote could swallow the rows below it.
    text = re.sub(f'(?<=[^"\\s{re.escape(separator)}]") +(?=$|{re.escape(separator)})', "", text, flags=re.MULTILINE)
    builder = TableBuilder(name)
    number = 0
    try:
        for number, cells in enumerate(_records(text, separator, strict=True), 1):
            if number > limits.ROWS + limits.EMPTY_ROWS:
                raise too_many_rows(name)
            for column, cell in enumerate(cells):
                if cell:
                    builder.add(number, column, Cell([RichLine((Run(line),)) for line in cell.split("\n")]))
    except (csv.Error, ValueError):
        message = Message(
            'row {row} has a quote (") that is not closed, or text after its closing quote', row=number + 1
        )
        raise file_error("bad-syntax", name, message, Message("download or save the spreadsheet again")) from None
    return [builder.finish()]


def _records(text: str, separator: str, strict: bool) -> Iterator[list[str]]:
    return csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=strict)


def _regularity(sample: str, separator: str) -> float:
    """Returns the share of rows that have the most usual number of cells. The wrong separator leaves ragged rows."""
    widths = [len(cells) for cells in islice(_records(sample, separator, strict=False), _SAMPLE_ROWS) if any(cells)]
    usual = Counter(width for width in widths if width > 1).most_common(1)
    return usual[0][1] / len(widths) if usual else 0
