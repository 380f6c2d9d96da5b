"""Checks the list on each row of a form, and quotes the row's other cells that may bear on it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from listbuilder.catalog.model import Catalog
from listbuilder.formats.text import is_courtesy
from listbuilder.intake.asides import Aside, with_asides
from listbuilder.intake.document import column_letters
from listbuilder.intake.forms.cells import SAMPLE_CHARACTERS
from listbuilder.intake.forms.columns import MainColumns
from listbuilder.intake.forms.form_sheet import FormSheet, texts_of
from listbuilder.intake.forms.headings import COMMENT, TOTAL
from listbuilder.intake.forms.responses import Response, cell_name, read_responses, source_name
from listbuilder.intake.forms.roles import YES_OR_NO
from listbuilder.intake.forms.time_stamps import looks_like_time_stamp
from listbuilder.intake.submissions.army_sheets import judge_aside
from listbuilder.intake.submissions.checker import SubmissionChecker
from listbuilder.intake.submissions.submission import Origin, Submission
from listbuilder.messages import Message
from listbuilder.numbers import parse_number
from listbuilder.problems import FileError, file_error
from listbuilder.roster import Roster
from listbuilder.validator import Report

_NUMBER = r"\d+(?:[.,]\d+)?"


def check_rows(
    checker: SubmissionChecker, sheet: FormSheet, columns: Sequence[MainColumns], name: str
) -> Iterator[Submission]:
    """Yields a submission for each list. What stands outside the rows may be anybody's, so all rows quote it."""
    titles = (cell for row in sheet.title_rows for cell in texts_of(row).values())
    shared = [Aside(Message("above the header"), title) for title in titles if sheet.words.are_in(title)]
    shared += sheet.table.asides
    if len(sheet.rows) == 1:
        shared = [judge_aside(checker.settings, aside) for aside in shared]
    above: Submission | None = None  # Each is held back until the next row is known.
    for response in read_responses(sheet, columns, name, checker.labels.is_label):
        # The digest leaves out the row's number and its explained cells, so the sheet may be sorted or saved anew.
        beside = [aside.text for aside in (*response.asides, *shared)]
        content = ascii([response.text, *beside, *response.other_cells.values(), *response.totals.values()])
        origin = Origin(source_name(response.entry), form_entry=response.entry).holding(content.encode())
        try:
            roster = _roster(checker, response, origin)
            asides = [*response.asides, *_other_cells(checker, sheet, response, roster, origin), *shared]
            submission = checker.check(with_asides(roster, asides), origin)
        except Exception as error:  # noqa: BLE001 (one row must never stop the rest)
            submission = checker.unreadable(origin, error, response.player)
        if above and (report := above.report()) and (rest := _rest_of_list_above(sheet, response, submission)):
            roster = with_asides(report.roster, [Aside(Message("the row below"), rest)])
            above = checker.check(roster, above.origin.holding(rest.encode(errors="replace")))
        if above:
            yield above
        above = submission
    if above:
        yield above


def _rest_of_list_above(sheet: FormSheet, response: Response, submission: Submission) -> str:
    """Returns the text of a row that may go on from the one above: it names units, but is no response by itself."""
    stamp = response.entry.time_stamp
    if (stamp and looks_like_time_stamp(stamp.text)) or all(each.code != "bad-row" for each in submission.problems):
        return ""
    return response.row_text if sheet.words.may_be_list(response.row_text) else ""


def _roster(checker: SubmissionChecker, response: Response, origin: Origin) -> Roster:
    """Reads the row's list. The form's own column says whose it is, whatever the list says."""
    if response.error:
        raise response.error
    roster = checker.settings_for(checker.label_of(Roster(), origin)).parse(response.text, origin.name)
    if not (response.player or checker.player_of(roster, origin)):
        message = Message("this row has no player")
        if response.columns.players:
            cell = cell_name(response.columns.players[0], response.entry.row)
            message = Message("this row has no player in cell {cell}", cell=cell)
        advice = Message(
            "fill in the player; or, if the row goes on from the one above, put the whole list in one cell"
        )
        raise file_error("bad-row", origin.name, message, advice)
    return replace(roster, player=response.player or roster.player, name=roster.name or response.list_name)


def _other_cells(
    checker: SubmissionChecker, sheet: FormSheet, response: Response, roster: Roster, origin: Origin
) -> Iterator[Aside]:
    """Yields the cells that nothing explains. One that reads as units may be the rest of the army, and is an error."""
    cells = dict(response.other_cells)
    if response.totals:
        report = checker.settings_for(checker.label_of(roster, origin)).check(roster)
        for column, cell in response.totals.items():
            if not _states_total(cell, report):
                cells[column] = cell
    catalog = checker.settings.catalog_for(roster)
    for column, cell in sorted(cells.items()):
        sample = cell[:SAMPLE_CHARACTERS]
        yield Aside(
            Message("column {letters}", letters=column_letters(column)),
            sample,
            # With --list-column, the organiser has said that the army is all in that column.
            may_be_army=not checker.list_column and sheet.words.may_be_list(sample) and _has_units(checker, sample),
            is_courtesy=cell == sample and _is_greeting(cell, sheet.heading(column), catalog),
        )


def _states_total(cell: str, report: Report) -> bool:
    """Says whether a cell has only the list's total or limit, as in `295`, `295/300` or `295 pts`."""
    numbers = {parse_number(number) for number in re.findall(_NUMBER, cell)}
    words = re.sub(_NUMBER, "", cell).strip("/ \n")
    has_other_words = bool(words) and not (len(words.split()) == 1 and (TOTAL.is_in(words) or words in ("p", "pt")))
    return None not in numbers and numbers <= {report.total, report.limit} and not has_other_words


def _has_units(checker: SubmissionChecker, cell: str) -> bool:
    try:
        return bool(checker.settings.parse(cell, "").units)
    except FileError:
        return False


def _is_greeting(cell: str, heading: str, catalog: Catalog) -> bool:
    """Only a comment can be a mere greeting. Under another question, "Yes" or a name is an answer."""
    lines = [line for line in cell.split("\n") if line.strip()]
    return COMMENT.is_in(heading) and not YES_OR_NO.is_in(cell) and all(is_courtesy(line, catalog) for line in lines)
