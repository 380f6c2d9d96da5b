"""Prints the result of checking any number of submissions, as text or CSV."""

import shutil
import sys
from collections.abc import Iterable, Sequence

import click

from listbuilder.cli.reports import print_submission, shorten
from listbuilder.cli.terminal import in_words, print_problem_briefly, print_table, say, styled, width_of
from listbuilder.events.intake import Intake
from listbuilder.events.roll_call import RollCall
from listbuilder.events.summary import (
    TABLE_HEADINGS,
    SummaryRow,
    count_standings,
    describe_count,
    summary_rows,
)
from listbuilder.intake.submissions.submission import Submission
from listbuilder.messages import Joined, Message
from listbuilder.problems import Problem

_PLAYER_WIDTH, _LIST_WIDTH, _WIDEST_TABLE = 28, 48, 320
_LEAST_LIST_WIDTH, _LEAST_PROBLEM_WIDTH = 16, 30


def print_csv(roll_call: RollCall, intake: Intake) -> None:
    """Prints the summary as CSV, and on standard error what concerns no one row."""
    from listbuilder.events.summary_csv import summary_csv  # A plain check need not wait for it to load.

    click.echo(summary_csv(roll_call), nl=False)
    _print_event_notes(roll_call.problems, intake, to_errors=True)


def print_text(roll_call: RollCall, intake: Intake, details: bool, has_folder: bool) -> None:
    """Prints one list's whole report, or else the summary. With `details`, each whole report stands above it."""
    submissions = roll_call.submissions
    if len(submissions) == 1 and not has_folder and not submissions[0].origin.form_entry:
        _print_single(submissions[0], roll_call, intake)
        return
    if details or len(submissions) == 1:
        for submission in submissions:
            print_submission(submission, roll_call.language)
            say()
    print_summary(roll_call, intake)
    if len(submissions) > 1 and not details and any(submission.problems for submission in submissions):
        say(Message("Add --details to see every problem, with its line and what to do."))


def print_summary(roll_call: RollCall, intake: Intake) -> None:
    """Prints the table of lists, what to do about the unreadable ones, the event's problems and the counts."""
    rows = summary_rows(roll_call)
    if rows:
        _print_rows(rows)
        say()
    for row in rows:
        if row.submission.verdict == "unreadable" and not row.submission.replaced_by:
            print_problem_briefly(row.submission.problems[0], about=in_words(row.file))
    _print_event_notes(roll_call.problems, intake)
    counts = [describe_count(standing, count) for standing, count in count_standings(roll_call).items() if count]
    if counts:
        title = f"{intake.event.name}: " if intake.event else ""
        click.echo(styled(title + in_words(Joined("; ", counts)), bold=True))


def _print_single(submission: Submission, roll_call: RollCall, intake: Intake) -> None:
    """Prints the report for a player who checks one list, and need not hear that nobody else's is there."""
    report = submission.report()
    language = report.language if report else roll_call.language
    print_submission(submission, language)
    absences = ("missing-entrant", "missing-list")
    others = (each for each in roll_call.problems if each.code not in absences and each not in submission.problems)
    _print_event_notes(others, intake, language=language)


def _print_rows(rows: Sequence[SummaryRow]) -> None:
    """Prints the table. A row that wraps is hard to follow, so in a narrow terminal the problems stand below it."""
    screen = shutil.get_terminal_size().columns - 1 if sys.stdout.isatty() else _WIDEST_TABLE
    headings = [in_words(heading) for heading in TABLE_HEADINGS]
    table = [[_player_cell(row.submission), "", row.total or "-", in_words(row.label)] for row in rows]
    room = screen - _table_width([headings, *table])
    for cells, row in zip(table, rows, strict=True):
        cells[1] = _list_cell(row, min(max(room, _LEAST_LIST_WIDTH), _LIST_WIDTH))
    room = screen - _table_width([headings, *table])
    if room >= _LEAST_PROBLEM_WIDTH:
        table = [[*cells, _problem_cell(row, room)] for cells, row in zip(table, rows, strict=True)]
        print_table([[*headings, Message("First problem")], *table], has_header=True)
        return
    print_table([headings, *table], has_header=True)
    if troubled := [row for row in rows if row.problems and row.submission.verdict != "unreadable"]:
        say()
        for row in troubled:
            say(f"{in_words(row.file)}: {_problem_cell(row, _WIDEST_TABLE)}")


def _table_width(table: Sequence[Sequence[str]]) -> int:
    return sum(max(map(width_of, column)) + 2 for column in zip(*table, strict=True))


def _player_cell(submission: Submission) -> str:
    """Returns the player, with their team and which of their lists it is."""
    details = ", ".join(shorten(detail, _PLAYER_WIDTH) for detail in (submission.team, submission.label) if detail)
    return shorten(submission.who or "?", _PLAYER_WIDTH) + (f" ({details})" if details else "")


def _list_cell(row: SummaryRow, width: int) -> str:
    """Returns the file and the list's name. The file says where to look, so its end is the last thing to be cut."""
    file = in_words(row.file)
    if len(file) > width:
        file = "…" + file[1 - width :]
    room = width - len(file) - 2
    return f"{file}: {shorten(row.submission.name, room)}" if row.submission.name and room > 5 else file


def _problem_cell(row: SummaryRow, width: int) -> str:
    """Returns the first problem, and how many more there are."""
    if not (problems := row.problems):
        return ""
    more = f" (+{len(problems) - 1})" if len(problems) > 1 else ""
    return shorten(in_words(row.with_line(problems[0])), width - len(more)) + more


def _print_event_notes(
    problems: Iterable[Problem], intake: Intake, to_errors: bool = False, language: str | None = None
) -> None:
    """Prints the problems of the event, what was skipped, and what flags overrode."""
    for problem in problems:
        where = problem.source.name if problem.source else ""
        if problem.code == "lapsed-decision":
            where += f":{problem.line}"
        print_problem_briefly(problem, about=where, to_errors=to_errors, language=language)
    for skipped in intake.skipped:
        say(Message("skipped: {file} ({reason})", file=skipped.name, reason=skipped.reason), to_errors, language)
    for override in intake.event.overrides if intake.event else ():
        say(Message("note: {note}", note=override), to_errors, language)
