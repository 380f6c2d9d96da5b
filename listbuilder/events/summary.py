"""Makes the summary's row for each submission, which the terminal, the CSV file and the web page all show."""

import io
import os
import re
from collections import Counter
from enum import Enum
from typing import NamedTuple

from listbuilder.events.roll_call import RollCall
from listbuilder.files.decoding import clean_line
from listbuilder.intake.submissions.non_lists import SUMMARY_COLUMNS
from listbuilder.intake.submissions.submission import Submission, folder_part
from listbuilder.messages import Message, Wording, local
from listbuilder.numbers import Number, plain_number, show_number
from listbuilder.problems import Problem

# Where Excel splits a line at semicolons, what follows a semicolon starts a cell too.
_FORMULA_START = re.compile(r'(^|;)(?=[\s"]*[=+\-@＝＋－＠])')

# Translators: These are the headings of the table of lists.
TABLE_HEADINGS = Message("Player"), Message("List"), Message("Total"), Message("Verdict")


class Standing(Enum):
    """A verdict together with what the organiser should attend to. The value is that pair as the CSV file has it."""

    LEGAL = "legal", ""
    LEGAL_NEEDS_LOOK = "legal", "needs a look"
    ILLEGAL_NEEDS_LOOK = "illegal", "needs a look"
    BREAKS_RULE = "illegal", "breaks a rule"
    UNREADABLE = "unreadable", ""
    MISSING = "missing", ""

    @property
    def label(self) -> Wording:
        return _LABELS[self]


_LABELS = {
    # Translators: This and the next five are verdicts on an army list.
    Standing.LEGAL: Message("legal"),
    Standing.LEGAL_NEEDS_LOOK: Message("legal, needs a look"),
    Standing.ILLEGAL_NEEDS_LOOK: Message("illegal, needs a look"),
    Standing.BREAKS_RULE: Message("illegal, breaks a rule"),
    Standing.UNREADABLE: Message("unreadable"),
    Standing.MISSING: Message("missing"),
}
_REPLACED_LABELS = {
    # Translators: This and the next two are verdicts on a list that the player has since sent again.
    "legal": Message("legal, replaced"),
    "illegal": Message("illegal, replaced"),
    "unreadable": Message("unreadable, replaced"),
}


class SummaryRow(NamedTuple):
    """One submission in the summary."""

    submission: Submission
    file: Wording  # This leaves out the folder that all the submissions share.

    @property
    def label(self) -> Wording:
        """Returns the verdict in words, with what to attend to."""
        entry = self.submission
        return _REPLACED_LABELS[entry.verdict] if entry.replaced_by else standing_of(entry).label

    @property
    def total(self) -> str:
        """Returns the total and the limit, as in `295 / 300`."""
        figures = (self.submission.total, self.submission.limit)
        return " / ".join(show_number(figure) for figure in figures if figure is not None)

    @property
    def problems(self) -> list[Problem]:
        """Returns the errors, then the warnings that need a look, and then the other warnings."""
        entry = self.submission
        errors = (problem for problem in entry.problems if problem.severity == "error")
        return list(dict.fromkeys((*errors, *entry.doubts, *entry.problems)))

    @property
    def first_problem(self) -> Wording:
        problems = self.problems
        return self.with_line(problems[0]) if problems else ""

    def with_line(self, problem: Problem) -> Wording:
        """Returns what a problem says, after its line's number if that is a line of the list and not of the rules."""
        catalog = self.submission.catalog
        if (line := problem.line) and not (catalog and problem in catalog.warnings):
            return Message("line {line}: {problem}", line=line, problem=problem.wording)
        return problem.wording


def standing_of(submission: Submission) -> Standing:
    if submission.verdict == "unreadable":
        return Standing.UNREADABLE
    if submission.verdict == "legal":
        return Standing.LEGAL_NEEDS_LOOK if submission.needs_look else Standing.LEGAL
    return Standing.BREAKS_RULE if submission.breaks_rule else Standing.ILLEGAL_NEEDS_LOOK


def summary_rows(roll_call: RollCall) -> list[SummaryRow]:
    """Returns the rows in the order in which the submissions were found."""
    sources = [submission.source for submission in roll_call.submissions]
    shared = folder_part(os.path.commonprefix(sources))  # noqa: RUF071 (not all sources are paths)
    return [SummaryRow(submission, submission.origin.describe(shared)) for submission in roll_call.submissions]


def count_standings(roll_call: RollCall) -> dict[Standing, int]:
    """Counts the lists of each standing, without the rows that were replaced."""
    counts = Counter(map(standing_of, roll_call.counted))
    counts[Standing.MISSING] = len(roll_call.missing)
    return {standing: counts[standing] for standing in Standing}


def describe_count(standing: Standing, count: int) -> Wording:
    """Returns a phrase such as `8 legal`."""
    # Translators: This gives the number of lists with a verdict, as in "8 legal". "{verdict}: {count}" will do.
    return Message("{count} {verdict}", count=count, verdict=standing.label)


def summary_csv(roll_call: RollCall) -> bytes:
    """Returns the summary with the byte-order mark from which Excel knows UTF-8. Only its sentences are translated."""
    import csv  # A plain check need not wait for it to load.

    output = io.StringIO()
    writer = csv.DictWriter(output, SUMMARY_COLUMNS)
    writer.writeheader()
    writer.writerows(_csv_row(row, roll_call.language) for row in summary_rows(roll_call))
    writer.writerows({"player": _csv_cell(name), "verdict": "missing"} for name in roll_call.missing)
    return output.getvalue().encode("utf-8-sig")


def _csv_row(row: SummaryRow, language: str | None) -> dict[str, str | float]:
    entry = row.submission
    verdict, attention = standing_of(entry).value
    errors = sum(problem.severity == "error" for problem in entry.problems)
    values = (
        entry.who,
        entry.name,
        entry.total,
        entry.limit,
        verdict,
        "replaced" if entry.replaced_by else attention,
        local(row.first_problem, language),
        errors,
        len(entry.problems) - errors,
        " / ".join(note.message for note in entry.notes),
        entry.fingerprint,
        entry.source,
    )
    return dict(zip(SUMMARY_COLUMNS, map(_csv_cell, values), strict=True))


def _csv_cell(value: str | Number | None) -> str | float:
    """Puts an apostrophe before text that starts like a formula, which a spreadsheet would otherwise run."""
    if value is None or isinstance(value, str):
        return _FORMULA_START.sub(r"\1'", clean_line(value or ""))
    return plain_number(value)
