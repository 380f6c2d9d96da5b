"""Checks sheets that are one army each, with a unit on each row."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from listbuilder.intake.asides import Aside, with_asides
from listbuilder.intake.check_settings import CheckSettings
from listbuilder.intake.document import CellRow, CellTable
from listbuilder.intake.forms.cells import SAMPLE_CHARACTERS
from listbuilder.intake.forms.responses import cell_name
from listbuilder.intake.submissions.checker import SubmissionChecker
from listbuilder.intake.submissions.submission import Origin, Submission
from listbuilder.messages import Message
from listbuilder.problems import FileError, Problem
from listbuilder.roster import Roster


class ArmySheet(NamedTuple):
    """A sheet, and the list that its text was read as."""

    table: CellTable
    origin: Origin
    roster: Roster


def check_armies(
    checker: SubmissionChecker, armies: Sequence[ArmySheet], unread_sheets: Sequence[CellTable]
) -> Iterator[Submission]:
    """Yields a submission for each army, which quotes all else in the workbook but the sheets of other entries.

    An army may go on in another sheet or in a text box, and must not pass in pieces.
    """
    if not armies:
        return
    settings = checker.settings
    players = [checker.player_of(army.roster, army.origin) for army in armies]
    labels = [checker.label_of(army.roster, army.origin) for army in armies]
    as_asides = [_as_aside(army.table)._replace(may_be_army=True) for army in armies]
    elsewhere = [
        judge_aside(settings, aside)
        for table in unread_sheets
        for aside in ([_as_aside(table)] if table.rows else []) + list(table.attached_asides())
    ]
    for army, player, label in zip(armies, players, labels, strict=True):
        other_pieces = (
            aside
            for other, their_player, their_label, aside in zip(armies, players, labels, as_asides, strict=True)
            if other is not army and not (_differ(player, their_player) or _differ(label, their_label))
        )
        own = (judge_aside(settings, each) if each in army.table.asides else each for each in army.table.all_asides())
        roster = with_asides(army.roster, (*other_pieces, *elsewhere, *own))
        yield checker.check(roster, army.origin._replace(with_cell=_CellFinder(army.table).with_cell))


def _differ(first: str | None, second: str | None) -> bool:
    return bool(first and second and first != second)


def judge_aside(settings: CheckSettings, aside: Aside) -> Aside:
    """Marks an aside as a possible part of the army if its text, read as a list, has units, prices or counts."""
    if aside.may_be_army or not aside.text.strip():
        return aside
    try:
        roster = settings.parse(aside.text[:SAMPLE_CHARACTERS], "")
    except FileError:
        return aside._replace(may_be_army=True)
    return aside._replace(may_be_army=bool(roster.units or roster.unread))


def _as_aside(table: CellTable) -> Aside:
    """Returns the whole text of a sheet, hidden or not, to quote in a problem."""
    text = "\n".join("\t".join(cell.full_text for cell in row.cells.values()) for row in table.rows)
    advice = Message(
        'put the whole army on one sheet; or, if each sheet is a list of its own, write "Player: NAME" on each'
    )
    return Aside(Message("sheet {title}", title=table.title), text, advice=advice)


class _CellFinder:
    """Finds the cells that a place in a sheet's text came from. In that text, tabs separate the columns."""

    def __init__(self, table: CellTable) -> None:
        self._first_column = min((min(row.cells) for row in table.rows), default=0)
        self._rows_by_line: dict[int, CellRow] = {}
        self._tall_rows: set[int] = set()  # These rows take several lines, on which the columns are lost.
        line = previous = 0
        for row in table.rows:
            line += row.number - previous - 1
            height = len(row.as_lines(self._first_column, max(row.cells)))
            self._rows_by_line |= dict.fromkeys(range(line + 1, line + height + 1), row)
            if height > 1:
                self._tall_rows.add(row.number)
            line, previous = line + height, row.number

    def with_cell(self, problem: Problem) -> Problem:
        """Returns the problem with the name of its cell, or of a range such as A3:C3, if it points at one place."""
        source = problem.source
        span = source.locate(problem.places[0].address) if source and len(problem.places) == 1 else None
        row = self._rows_by_line.get(span.line) if span else None
        if not (source and span and row):
            return problem
        text = source.lines[span.line - 1]
        first, last = (self._first_column + text.count("\t", 0, at) for at in (span.start, span.end - 1))
        columns = [column for column in row.cells if first <= column <= last]
        if not columns or row.number in self._tall_rows:
            columns = list(row.cells)
        cell = ":".join(cell_name(column, row.number) for column in sorted({columns[0], columns[-1]}))
        # Translators: {cell} is a spreadsheet's name for one cell or for several, such as B3 or A3:C3.
        return replace(problem, wording=Message("{problem} (in {cell})", problem=problem.wording, cell=cell))
