"""The submissions in a spreadsheet: one on each row of form responses, or one army on a whole sheet."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from listbuilder.events import sorting
from listbuilder.events.columns import ColumnFinder, Columns, has_many_lines
from listbuilder.events.intake import Intake
from listbuilder.events.responses import Response, read_responses
from listbuilder.events.submission import Origin, Submission
from listbuilder.events.summary import CSV_HEADER
from listbuilder.formats.opening import parse_text
from listbuilder.formats.sheets import Sheet
from listbuilder.problems import FileError, file_error
from listbuilder.roster import Roster


def read_sheets(intake: Intake, sheets: Sequence[Sheet], origin: Origin) -> Iterator[Submission]:
    if not any(sheet.rows for sheet in sheets):
        raise file_error("empty-file", origin.name, "the spreadsheet is empty", "download the responses again")
    if len(sheets) == 1 and tuple(sheets[0].rows[0].cells.values()) == CSV_HEADER:
        intake.skip(origin.name, sorting.PAPER)
        return
    finder = ColumnFinder(intake.referee.catalog, intake.entrants, intake.player_column, intake.list_column)
    refused: list[tuple[Sheet, Origin, FileError]] = []
    for sheet in sheets:
        own = origin._replace(name=f"{origin.name} [{sheet.title}]") if len(sheets) > 1 else origin
        try:
            columns = finder.find(sheet.rows, own.name)
        except FileError as error:
            if not finder.is_form(sheet.rows) and (army := _one_army(intake, sheet, own.name)):
                yield intake.checked(army, own)
            else:
                refused.append((sheet, own, error))
        else:
            yield from _rows(intake, finder, columns, own.name)
    for sheet, own, refusal in refused:
        has_list = any(finder.seems_a_list(cell) for row in sheet.rows for cell in row.cells.values())
        if has_list or len(refused) == len(sheets):
            yield intake.unreadable(own, refusal.problems)
        else:
            intake.skip(own.name, "a sheet with no lists")


def _one_army(intake: Intake, sheet: Sheet, name: str) -> Roster | None:
    """The sheet as if its cells were pasted into a text, if every one of them is understood that way."""
    cells = (cell for row in sheet.rows for cell in row.cells.values())
    if intake.player_column or intake.list_column or any(map(has_many_lines, cells)):
        return None
    lines = [""] * max(row.number for row in sheet.rows)
    first = min(min(row.cells) for row in sheet.rows)
    for row in sheet.rows:
        lines[row.number - 1] = "\t".join(row.cells.get(at, "").strip() for at in range(first, max(row.cells) + 1))
    try:
        roster = parse_text("\n".join(lines), name, intake.referee.catalog, intake.referee.limit)
    except FileError:
        return None
    return roster if roster.units and not roster.unread else None


def _rows(intake: Intake, finder: ColumnFinder, columns: Columns, name: str) -> Iterator[Submission]:
    for response in read_responses(columns):
        origin = Origin(f"{name} (row {response.row.number})", form=name, turn=response.turn)
        try:
            roster = _row_list(intake, response, origin.name)
        except FileError as error:
            yield intake.unreadable(origin, error.problems, response.player)
        else:
            skipped = (*roster.skipped, *finder.asides(columns, response.row))
            yield intake.checked(replace(roster, skipped=skipped), origin)


def _row_list(intake: Intake, response: Response, name: str) -> Roster:
    if response.fault:
        raise file_error("bad-row", name, *response.fault)
    roster = parse_text(response.text, name, intake.referee.catalog, intake.referee.limit)
    if not (response.player or roster.player):
        # It may be the rest of the list above it, which would pass without it.
        advice = "fill in the player; or, if the row goes on from the one above, put the whole list in one cell"
        raise file_error("bad-row", name, "this row has no player", advice)
    return replace(roster, player=response.player or roster.player)
