"""One row for each submission and each missing entrant: what the terminal, the CSV and the web page all show."""

import io
import os
import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from listbuilder.events.roll_call import RollCall
from listbuilder.events.submission import Submission
from listbuilder.files.decoding import clean_line
from listbuilder.numbers import Number, plain_number, show_number
from listbuilder.problems import Problem

CSV_HEADER = (
    "player",
    "list",
    "total",
    "limit",
    "verdict",
    "attention",
    "first problem",
    "errors",
    "warnings",
    "notes",
    "fingerprint",
    "source",
)
STANDINGS = ("legal", "legal, needs a look", "illegal, needs a look", "illegal, breaks a rule", "unreadable", "missing")

# Where Excel splits at semicolons, what follows one starts a cell too.
_FORMULA = re.compile(r'(^|;)(?=[\s"]*[=+\-@＝＋－＠])')


class SummaryRow(NamedTuple):
    submission: Submission
    file: str  # Without the folder that all the submissions share.

    @property
    def attention(self) -> str:
        entry = self.submission
        if entry.replaced_by:
            return "replaced"
        if entry.verdict == "unreadable":
            return ""
        return "breaks a rule" if entry.breaks_rule else "needs a look" if entry.needs_look else ""

    @property
    def standing(self) -> str:
        return ", ".join(filter(None, (self.submission.verdict, self.attention)))

    @property
    def total(self) -> str:
        figures = (self.submission.total, self.submission.limit)
        return " / ".join(show_number(figure) for figure in figures if figure is not None)

    @property
    def first_problem(self) -> str:
        problems = self.submission.problems
        return headline(problems[0]) if problems else ""


def summary_rows(roll_call: RollCall) -> list[SummaryRow]:
    """In the order in which they were found."""
    sources = [submission.source for submission in roll_call.submissions]
    shared = os.path.commonprefix(sources)  # noqa: RUF071 (not all are paths; it is cut at a slash below)
    start = max(shared.rfind("/"), shared.rfind("\\")) + 1
    return [SummaryRow(submission, submission.source[start:]) for submission in roll_call.submissions]


def headline(problem: Problem) -> str:
    return f"line {line}: {problem.message}" if (line := problem.line) else problem.message


def count_standings(roll_call: RollCall, rows: Sequence[SummaryRow]) -> dict[str, int]:
    """Rows that were replaced do not count."""
    counts = Counter([row.standing for row in rows] + ["missing"] * len(roll_call.missing))
    return {standing: counts[standing] for standing in STANDINGS}


def summary_csv(roll_call: RollCall) -> bytes:
    """With the byte-order mark from which Excel knows UTF-8."""
    import csv  # A plain check need not wait for it to load.

    output = io.StringIO()
    writer = csv.DictWriter(output, CSV_HEADER)
    writer.writeheader()
    writer.writerows(map(_csv_row, summary_rows(roll_call)))
    writer.writerows({"player": _cell(name), "verdict": "missing"} for name in roll_call.missing)
    return output.getvalue().encode("utf-8-sig")


def _csv_row(row: SummaryRow) -> dict[str, str | float]:
    entry = row.submission
    errors = sum(problem.severity == "error" for problem in entry.problems)
    values = (
        entry.who,
        entry.name,
        entry.total,
        entry.limit,
        entry.verdict,
        row.attention,
        row.first_problem,
        errors,
        len(entry.problems) - errors,
        " / ".join(note.message for note in entry.notes),
        entry.fingerprint,
        entry.source,
    )
    return dict(zip(CSV_HEADER, map(_cell, values), strict=True))


def _cell(value: str | Number | None) -> str | float:
    """A spreadsheet would run text that starts like a formula; after an apostrophe it stays text."""
    if value is None or isinstance(value, str):
        return _FORMULA.sub(r"\1'", clean_line(value or ""))
    return plain_number(value)
