"""The submissions in a spreadsheet: one on each row of form responses, or one army on a whole sheet."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from listbuilder.events import sorting
from listbuilder.events.army_sheets import ArmySheet, check_armies, read_army
from listbuilder.events.columns import ColumnFinder, Columns
from listbuilder.events.intake import Intake, problems_of
from listbuilder.events.responses import Response, read_responses
from listbuilder.events.submission import Origin, Submission
from listbuilder.events.summary import CSV_HEADER
from listbuilder.intake.asides import Aside, with_asides
from listbuilder.intake.sheets import Sheet
from listbuilder.problems import FileError, file_error
from listbuilder.roster import Roster


def read_sheets(intake: Intake, sheets: Sequence[Sheet], origin: Origin) -> Iterator[Submission]:
    if not any(sheet.rows for sheet in sheets):
        raise file_error("empty-file", origin.name, "the spreadsheet is empty", "download the responses again")
    if len(sheets) == 1 and tuple(sheets[0].rows[0].cells.values()) == CSV_HEADER:
        intake.skip(origin.name, sorting.PAPER)
        return
    finder = ColumnFinder(intake.settings.catalog, intake.entrants, intake.player_column, intake.list_column)
    armies: list[ArmySheet] = []
    refused: list[tuple[Sheet, Origin, FileError]] = []
    for sheet in sheets:
        own = origin
        if len(sheets) > 1:
            own = origin._replace(name=f"{origin.name} [{sheet.title}]", stems=(sheet.title, *origin.stems))
        try:
            columns = finder.find(sheet.rows, own.name)
        except FileError as error:
            if not finder.is_form(sheet.rows) and (army := read_army(intake.settings, sheet, own.name)):
                armies.append(ArmySheet(sheet, own, army))
            else:
                refused.append((sheet, own, error))
        else:
            yield from _rows(intake, finder, columns, own.name)
    yield from check_armies(intake, armies, [sheet for sheet, _, _ in refused])
    for sheet, own, refusal in refused:
        has_list = any(finder.seems_a_list(cell) for row in sheet.rows for cell in row.cells.values())
        if has_list or len(refused) == len(sheets):
            yield intake.unreadable(own, refusal.problems)
        else:
            intake.skip(own.name, "a sheet with no lists")


def _rows(intake: Intake, finder: ColumnFinder, columns: Columns, name: str) -> Iterator[Submission]:
    for response in read_responses(columns):
        origin = Origin(f"{name} (row {response.row.number})", form=name, turn=response.turn)
        try:
            roster = _row_list(intake, response, origin.name)
            asides = (_judged(intake, finder, aside) for aside in finder.asides(columns, response.row))
            submission = intake.checked(with_asides(roster, asides), origin)
        except Exception as error:  # noqa: BLE001 (one row must never stop the rest)
            submission = intake.unreadable(origin, problems_of(error, origin), response.player)
        yield submission


def _row_list(intake: Intake, response: Response, name: str) -> Roster:
    if response.fault:
        raise file_error("bad-row", name, *response.fault)
    roster = intake.settings.parse(response.text, name)
    if not (response.player or roster.player):
        # It may be the rest of the list above it, which would pass without it.
        advice = "fill in the player; or, if the row goes on from the one above, put the whole list in one cell"
        raise file_error("bad-row", name, "this row has no player", advice)
    return replace(roster, player=response.player or roster.player)


def _judged(intake: Intake, finder: ColumnFinder, cell: Aside) -> Aside:
    """A cell that reads as units may be the rest of the army, unless the organiser has said where that stands."""
    if intake.list_column or not finder.seems_a_list(cell.text):
        return cell
    try:
        return cell._replace(may_be_army=bool(intake.settings.parse(cell.text, "").units))
    except FileError:
        return cell
