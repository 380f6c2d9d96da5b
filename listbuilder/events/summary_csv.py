"""Writes an event's summary as a CSV file, with a row for each submission and each missing entrant."""

import csv
import io
import re

from listbuilder.events.event import Event
from listbuilder.events.marks import marks_of
from listbuilder.events.roll_call import RollCall
from listbuilder.events.summary import SummaryRow, standing_of, summary_rows
from listbuilder.files.decoding import clean_line
from listbuilder.intake.submissions.non_lists import SUMMARY_COLUMNS
from listbuilder.messages import local
from listbuilder.numbers import Number, plain_number

# Where Excel splits a line at semicolons, what follows a semicolon starts a cell too.
_FORMULA_START = re.compile(r'(^|;)(?=[\s"]*[=+\-@＝＋－＠])')

_OPTIONAL_COLUMNS = ("label", "team", "email", "marks")


def summary_csv(roll_call: RollCall) -> bytes:
    """Returns the summary with the byte-order mark from which Excel knows UTF-8. Only its sentences are translated."""
    rows = [_csv_row(row, roll_call.language) for row in summary_rows(roll_call)]
    for name in roll_call.missing:
        known = {"player": name, "team": roll_call.team_of(name), "email": roll_call.entrants.address_of(name)}
        rows.append({"verdict": "missing"} | {column: _csv_cell(value) for column, value in known.items()})
    allowed = _OPTIONAL_COLUMNS if roll_call.event and _needs_more_columns(roll_call.event) else ()
    used = [column for column in allowed if any(row.get(column) for row in rows)]
    output = io.StringIO()
    writer = csv.DictWriter(output, [*SUMMARY_COLUMNS, *used], extrasaction="ignore")
    writer.writeheader()
    writer.writerows(rows)
    return output.getvalue().encode("utf-8-sig")


def _needs_more_columns(event: Event) -> bool:
    """Says whether the event uses a key that the optional columns tell of. Scripts count on any other's columns."""
    has_marks = event.deadline or event.decisions or event.has_mail_corrections
    return bool(event.labels or event.has_teams or event.people.entrants.addresses or has_marks)


def _csv_row(row: SummaryRow, language: str | None) -> dict[str, str | float]:
    submission = row.submission
    attention = standing_of(submission).value[1]
    errors = sum(problem.severity == "error" for problem in submission.problems)
    values = (
        submission.who,
        submission.name,
        submission.total,
        submission.limit,
        submission.verdict,
        "replaced" if submission.replaced_by else attention,
        local(row.first_problem, language),
        errors,
        len(submission.problems) - errors,
        " / ".join(note.message for note in submission.notes),
        submission.fingerprint,
        submission.source,
        submission.label,
        submission.team,
        submission.address,
        ", ".join(marks_of(submission)),
    )
    return dict(zip((*SUMMARY_COLUMNS, *_OPTIONAL_COLUMNS), map(_csv_cell, values), strict=True))


def _csv_cell(value: str | Number | None) -> str | float:
    """Puts an apostrophe before text that starts like a formula, which a spreadsheet would otherwise run."""
    if value is None or isinstance(value, str):
        return _FORMULA_START.sub(r"\1'", clean_line(value or ""))
    return plain_number(value)
