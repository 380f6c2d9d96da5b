"""Form responses: one list a row, in the order in which they were sent."""

import contextlib
import re
from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import NamedTuple

from listbuilder.events.columns import Columns, is_link
from listbuilder.events.headings import says_time_of_sending
from listbuilder.files.decoding import clean_line
from listbuilder.intake.sheets import Row, column_letters

# Only the words that are known may go with a time, as any other might mean "afternoon".
_MOMENT = re.compile(
    r"(\d{1,4})[-./] ?(\d{1,2})[-./] ?(\d{1,4})[.,]?(?:[ t](?:klo |at )?"
    r"(\d{1,2})[:.](\d\d)(?:[:.](\d\d))?(?:\.\d+)? ?(?:(?P<morning>a\.?m|ap|de)|(?P<afternoon>p\.?m|ip|du))?\.?"
    r" ?(?:z|utc|[a-z]{2,3}t|msk)?(?:[-+][\d:]{1,5})?)?",
    re.IGNORECASE | re.ASCII,
)
_YEAR_MONTH_DAY = ((0, 1, 2), (2, 1, 0), (2, 0, 1))
_EXCEL_DAYS = re.compile(r"[3-9][0-9]{4}(?:[.,][0-9]{1,20})?")
_NAME_CHARACTERS = 200


class Response(NamedTuple):
    row: Row
    player: str | None
    text: str
    turn: int  # Its place in the order of sending.
    fault: tuple[str, str] | None  # Why the row cannot be trusted, and what to do.


def read_responses(columns: Columns) -> Iterator[Response]:
    for row, turn in zip(columns.rows, _turns(columns), strict=True):
        player = clean_line(" ".join(row.cells.get(column, "")[:_NAME_CHARACTERS] for column in columns.players))
        text = row.cells.get(columns.list, "")
        yield Response(row, player or None, text, turn, _fault(row, columns, text))


def _fault(row: Row, columns: Columns, text: str) -> tuple[str, str] | None:
    if any(map(is_link, [text] if text else row.cells.values())):
        return "this row has a link in place of a list", "download the file, put it with the others, and delete the row"
    if not text:
        return "this row has no list", "ask the player to send it again"
    # An unquoted separator within a list pushes the rest of it into the cells beyond.
    if columns.headings and max(columns.headings) < max(row.cells):
        message = f"this row goes on past the header, into column {column_letters(max(row.cells))}"
        return message, "put the whole list in one cell; if the column holds your own notes, give it a heading"
    return None


def _turns(columns: Columns) -> list[int]:
    """By the time stamps, as a sheet may have been sorted since. Without a time in every row, by the rows."""
    as_listed = list(range(len(columns.rows)))
    for column, heading in columns.headings.items():
        if says_time_of_sending(heading):
            cells = [clean_line(row.cells.get(column, "")[:60]) for row in columns.rows]
            if readings := list(_readings(cells)):
                # 1/2/2030 has two readings. The rows' own order settles it; failing that, the shorter span.
                times = min(readings, key=lambda days: (days != sorted(days), max(days) - min(days)))
                turns = {index: turn for turn, index in enumerate(sorted(as_listed, key=times.__getitem__))}
                return [turns[index] for index in as_listed]
    return as_listed


def _readings(cells: Sequence[str]) -> Iterator[list[float]]:
    """Each way to read all the cells as days."""
    if all(map(_EXCEL_DAYS.fullmatch, cells)):
        yield [float(cell.replace(",", ".")) for cell in cells]
    moments = [moment for cell in cells if (moment := _MOMENT.fullmatch(cell))]
    for order in _YEAR_MONTH_DAY if len(moments) == len(cells) else ():
        with contextlib.suppress(ValueError):
            yield [_days(moment, order) for moment in moments]


def _days(moment: re.Match[str], order: tuple[int, int, int]) -> float:
    numbers = [int(number or 0) for number in moment.groups()[:6]]
    year, month, day = (numbers[index] for index in order)
    hour, minute, second = numbers[3:]
    if moment["morning"] or moment["afternoon"]:
        hour = hour % 12 + 12 * bool(moment["afternoon"])
    return (datetime(year, month, day, hour, minute, second) - datetime.min).total_seconds() / 86_400
