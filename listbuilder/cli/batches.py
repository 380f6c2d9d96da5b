"""The result of checking any number of submissions, as text, JSON or CSV."""

import shutil
import sys
from collections.abc import Sequence
from typing import Any

import click
from pydantic_core import to_json

from listbuilder.cli.reports import print_report
from listbuilder.cli.terminal import COLOURS, print_problems, print_table, say, styled, width_of
from listbuilder.events.intake import Intake
from listbuilder.events.roll_call import RollCall
from listbuilder.events.submission import Submission, read_lines
from listbuilder.events.summary import SummaryRow, count_standings, summary_csv, summary_rows
from listbuilder.files.decoding import clean_line, clean_text
from listbuilder.files.toml import FORMAT
from listbuilder.problems import Problem

_HEADER = ("Player", "List", "Total", "Verdict", "First problem")
_PLAYER_WIDTH, _LIST_WIDTH, _LINE_WIDTH = 28, 48, 60
_LEAST_LIST_WIDTH, _LEAST_PROBLEM_WIDTH, _WIDEST_TABLE = 16, 30, 320


class JsonLists:
    """Keeps each list's JSON as bytes until the whole event is known: as objects, thousands would fill the memory."""

    def __init__(self) -> None:
        self._packed: list[bytes] = []

    def add(self, submission: Submission) -> None:
        self._packed.append(_packed(submission.to_json()))

    def print(self, roll_call: RollCall, intake: Intake, **more: Any) -> None:
        event = intake.event
        fields = {
            "format": FORMAT,
            "lists": [],
            "skipped": [skipped.name for skipped in intake.skipped],
            "problems": [problem.to_json() for problem in roll_call.problems],
            "event": event and {"name": event.name, "overrides": event.overrides},
            **more,
        }
        before, after = _packed(fields).split(b"[]", 1)
        output = sys.stdout.buffer
        output.write(before + b"[")
        for index, (submission, packed) in enumerate(zip(roll_call.submissions, self._packed, strict=True)):
            replaced_by = submission.replaced_by and submission.replaced_by.source
            late = _packed({"replaced_by": replaced_by, "changes": submission.changes})
            item = b"\n" + packed.removesuffix(b"\n}") + b"," + late.removeprefix(b"{")
            output.write(b"," * bool(index) + item.replace(b"\n", b"\n    "))
        output.write((b"\n  ]" if self._packed else b"]") + after + b"\n")
        output.flush()


def _packed(value: Any) -> bytes:
    """JSON escapes only some of the characters that steer a terminal."""
    packed = to_json(value, indent=2)
    return packed.replace(b"\x7f", b"") if packed.isascii() else clean_text(packed.decode()).encode()


def print_csv(roll_call: RollCall, intake: Intake) -> None:
    click.echo(summary_csv(roll_call), nl=False)
    _print_event(roll_call.problems, intake, to_errors=True)


def print_text(roll_call: RollCall, intake: Intake, details: bool, has_folder: bool) -> None:
    submissions = roll_call.submissions
    if len(submissions) != 1 or has_folder or submissions[0].origin.form:
        if submissions and (details or len(submissions) == 1):
            for submission in submissions:
                _print_submission(submission)
                say()
        print_summary(roll_call, intake)
        if len(submissions) > 1 and not details and any(submission.problems for submission in submissions):
            say("Add --details to see every problem, with its line and what to do.")
    else:
        # A player who checks one list need not hear that nobody else's is there.
        _print_submission(submissions[0])
        _print_event([problem for problem in roll_call.problems if problem.code != "missing-entrant"], intake)


def print_summary(roll_call: RollCall, intake: Intake) -> None:
    rows = summary_rows(roll_call)
    if rows:
        _print_rows(rows)
        say()
    for row in rows:
        if row.submission.verdict == "unreadable" and not row.submission.replaced_by:
            _print_briefly(row.submission.problems[0], about=row.file)
    _print_event(roll_call.problems, intake)
    if counts := [f"{count} {standing}" for standing, count in count_standings(roll_call, rows).items() if count]:
        click.echo(styled((f"{intake.event.name}: " if intake.event else "") + "; ".join(counts), bold=True))


def _print_submission(submission: Submission) -> None:
    report = submission.report()
    if not report:
        print_problems(submission.problems)
        click.echo(styled("UNREADABLE", COLOURS["unreadable"], bold=True) + styled(f"  {submission.source}", bold=True))
        return
    if lines := read_lines(report):
        say(f"How {submission.source} was read:")
        print_table([(f"{line.line:>3}", _cut(line.text, _LINE_WIDTH), "→", line.meaning) for line in lines], "  ")
        say()
    print_report(report)


def _print_rows(rows: Sequence[SummaryRow]) -> None:
    """A row that wraps is hard to follow, so in a narrow terminal the problems stand below the table."""
    screen = shutil.get_terminal_size().columns - 1 if sys.stdout.isatty() else _WIDEST_TABLE
    table = [[_cut(row.submission.who or "?", _PLAYER_WIDTH), "", row.total or "-", row.standing] for row in rows]
    room = screen - _width(table)
    for cells, row in zip(table, rows, strict=True):
        cells[1] = _list_cell(row, min(max(room, _LEAST_LIST_WIDTH), _LIST_WIDTH))
    room = screen - _width(table)
    if room >= _LEAST_PROBLEM_WIDTH:
        table = [[*cells, _problem_cell(row, room)] for cells, row in zip(table, rows, strict=True)]
        print_table([_HEADER, *table], has_header=True)
        return
    print_table([_HEADER[:-1], *table], has_header=True)
    if troubled := [row for row in rows if row.first_problem and row.submission.verdict != "unreadable"]:
        say()
        for row in troubled:
            say(f"{row.file}: {_problem_cell(row, _WIDEST_TABLE)}")


def _width(table: Sequence[Sequence[str]]) -> int:
    return sum(max(map(width_of, column)) + 2 for column in zip(_HEADER[:-1], *table, strict=True))


def _list_cell(row: SummaryRow, width: int) -> str:
    """The file says where to look, so its end is kept before the list's name is."""
    file = row.file if len(row.file) <= width else "…" + row.file[1 - width :]
    room = width - len(file) - 2
    return f"{file}: {_cut(row.submission.name, room)}" if row.submission.name and room > 5 else file


def _problem_cell(row: SummaryRow, width: int) -> str:
    others = len(row.submission.problems) - 1
    more = f" (+{others})" if others > 0 else ""
    return _cut(row.first_problem, width - len(more)) + more


def _print_event(problems: Sequence[Problem], intake: Intake, to_errors: bool = False) -> None:
    for problem in problems:
        _print_briefly(problem, to_errors=to_errors)
    for skipped in intake.skipped:
        say(f"skipped: {skipped.name} ({skipped.reason})", to_errors)
    for override in intake.event.overrides if intake.event else ():
        say(f"note: {override}", to_errors)


def _print_briefly(problem: Problem, about: str = "", to_errors: bool = False) -> None:
    label = styled(f"{problem.severity}[{problem.code}]", COLOURS[problem.severity], bold=True)
    click.echo(f"{label}: " + clean_line(f"{about}: {problem.message}" if about else problem.message), err=to_errors)
    if problem.help:
        say(f"  help: {clean_line(problem.help)}", to_errors)


def _cut(text: str, width: int) -> str:
    line = clean_line(text)
    return line if len(line) <= width else line[: width - 1] + "…"
