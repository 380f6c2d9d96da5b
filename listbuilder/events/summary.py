"""Makes the summary's row for each submission, which the terminal, the CSV file and the web page all show."""

import io
import os
import re
from collections import Counter
from enum import Enum
from typing import Any, NamedTuple

from listbuilder.events.marks import MARKS, marks_of
from listbuilder.events.roll_call import RollCall
from listbuilder.files.decoding import clean_line
from listbuilder.intake.submissions.non_lists import SUMMARY_COLUMNS
from listbuilder.intake.submissions.submission import Submission, folder_part
from listbuilder.messages import Joined, Message, Wording, local
from listbuilder.numbers import Number, plain_number, show_number
from listbuilder.problems import Problem

# Where Excel splits a line at semicolons, what follows a semicolon starts a cell too.
_FORMULA_START = re.compile(r'(^|;)(?=[\s"]*[=+\-@＝＋－＠])')

_OPTIONAL_COLUMNS = ("label", "team", "email", "marks")  # The CSV file has each only if some row fills it.

# Translators: These are the headings of the table of lists.
TABLE_HEADINGS = Message("Player"), Message("List"), Message("Total"), Message("Verdict")


class Standing(Enum):
    """A verdict together with what the organiser should attend to. The CSV file has the second of the pair."""

    LEGAL = "legal", ""
    LEGAL_NEEDS_LOOK = "legal", "needs a look"
    WAIVED = "illegal", "waived"  # The organiser has waived every error.
    WAIVED_NEEDS_LOOK = "illegal", "waived, needs a look"
    ENTRY_BREAKS_RULE = "legal", "entry breaks a rule"  # It is legal alone, but not with its player's or team's others.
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
    # Translators: This and the next are verdicts on a list that breaks a rule, which the organiser has let pass.
    Standing.WAIVED: Message("allowed by waiver"),
    Standing.WAIVED_NEEDS_LOOK: Message("allowed by waiver, needs a look"),
    # Translators: This is a verdict on a list that is legal alone. An entry is all the lists of a player or a team.
    Standing.ENTRY_BREAKS_RULE: Message("entry breaks a rule"),
}
_RARE = (Standing.WAIVED, Standing.WAIVED_NEEDS_LOOK, Standing.ENTRY_BREAKS_RULE)
# Players see these in place of the verdicts that tell the organiser what to do.
_PUBLIC_LABELS = {
    Standing.LEGAL_NEEDS_LOOK: _LABELS[Standing.LEGAL],
    Standing.WAIVED_NEEDS_LOOK: _LABELS[Standing.WAIVED],
    # Translators: This is a verdict on an army list.
    Standing.ILLEGAL_NEEDS_LOOK: Message("illegal"),
    Standing.BREAKS_RULE: Message("illegal"),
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
        return _REPLACED_LABELS[entry.verdict] if entry.replaced_by else verdict_label(entry)

    @property
    def total(self) -> str:
        """Returns the total and the limit, as in `295 / 300`."""
        figures = (self.submission.total, self.submission.limit)
        return " / ".join(show_number(figure) for figure in figures if figure is not None)

    @property
    def problems(self) -> list[Problem]:
        """Returns the errors, then the warnings that need a look, and then what is waived or only noted."""
        entry = self.submission
        late = (problem for problem in entry.entry_problems if problem.code == "late-entry")
        return list(dict.fromkeys((*entry.open_errors, *entry.doubts, *entry.waivers, *late, *entry.problems)))

    @property
    def first_problem(self) -> Wording:
        problems = self.problems
        return self.with_line(problems[0]) if problems else ""

    def with_line(self, problem: Problem) -> Wording:
        """Returns what a problem says, with its line, and with the reason if it is waived."""
        wording = with_line(self.submission, problem)
        if reason := self.submission.waivers.get(problem):
            return Message("waived ({reason}): {problem}", reason=reason, problem=wording)
        return wording


def with_line(submission: Submission, problem: Problem) -> Wording:
    """Returns what a problem says, after its line's number if that is a line of the list and not of the rules."""
    catalog = submission.catalog
    if (line := problem.line) and not (catalog and problem in catalog.warnings):
        return Message("line {line}: {problem}", line=line, problem=problem.wording)
    return problem.wording


def standing_of(submission: Submission) -> Standing:
    if submission.verdict == "unreadable":
        return Standing.UNREADABLE
    errors = submission.open_errors
    if own := [error for error in errors if error not in submission.entry_problems]:
        return Standing.ILLEGAL_NEEDS_LOOK if {*own} <= {*submission.doubts} else Standing.BREAKS_RULE
    if errors:
        return Standing.ENTRY_BREAKS_RULE
    if any(problem.severity == "error" for problem in submission.waivers):
        return Standing.WAIVED_NEEDS_LOOK if submission.needs_look else Standing.WAIVED
    return Standing.LEGAL_NEEDS_LOOK if submission.needs_look else Standing.LEGAL


def verdict_label(submission: Submission, is_for_players: bool = False) -> Wording:
    """Returns the standing of a list that counts, followed by its marks, as in `legal, corrected, late`."""
    standing = standing_of(submission)
    label = _PUBLIC_LABELS.get(standing, standing.label) if is_for_players else standing.label
    is_told = standing in (Standing.WAIVED, Standing.WAIVED_NEEDS_LOOK)
    return Joined(", ", [label, *(MARKS[mark] for mark in marks_of(submission) if not (is_told and mark == "waived"))])


def summary_rows(roll_call: RollCall) -> list[SummaryRow]:
    """Returns the rows in the order in which the submissions were found."""
    sources = [submission.source for submission in roll_call.submissions]
    shared = folder_part(os.path.commonprefix(sources))  # noqa: RUF071 (not all sources are paths)
    return [SummaryRow(submission, submission.origin.describe(shared)) for submission in roll_call.submissions]


def count_standings(roll_call: RollCall) -> dict[Standing, int]:
    """Counts the lists of each standing, without those that were replaced."""
    counts = Counter(map(standing_of, roll_call.counted))
    counts[Standing.MISSING] = len(roll_call.missing)
    return {standing: counts[standing] for standing in Standing if counts[standing] or standing not in _RARE}


def describe_count(standing: Standing, count: int) -> Wording:
    """Returns a phrase such as `8 legal`."""
    # Translators: This gives the number of lists with a verdict, as in "8 legal". "{verdict}: {count}" will do.
    return Message("{count} {verdict}", count=count, verdict=standing.label)


def summary_csv(roll_call: RollCall) -> bytes:
    """Returns the summary with the byte-order mark from which Excel knows UTF-8. Only its sentences are translated."""
    import csv  # A plain check need not wait for it to load.

    rows = [_csv_row(row, roll_call.language) for row in summary_rows(roll_call)]
    for name in roll_call.missing:
        known = {"player": name, "team": roll_call.team_of(name), "email": roll_call.entrants.address_of(name)}
        rows.append({"verdict": "missing"} | {column: _csv_cell(value) for column, value in known.items()})
    used = [column for column in _OPTIONAL_COLUMNS if any(row.get(column) for row in rows)]
    output = io.StringIO()
    writer = csv.DictWriter(output, [*SUMMARY_COLUMNS, *used], extrasaction="ignore")
    writer.writeheader()
    writer.writerows(rows)
    return output.getvalue().encode("utf-8-sig")


def settled_json(submission: Submission, language: str | None) -> dict[str, Any]:
    """Returns the keys of a list's JSON that the rules between lists settle."""
    decisions = [{"waived": None, "reason": submission.acceptance}] if submission.acceptance else []
    return {
        "needs_look": submission.needs_look,
        "replaced_by": submission.replaced_by and submission.replaced_by.source,
        "changes": [local(change, language) for change in submission.changes],
        "passes": submission.passes,
        "label": submission.label,
        "team": submission.team,
        "email": submission.address,
        "marks": marks_of(submission),
        "decisions": [
            *decisions,
            *({"waived": one.to_json(), "reason": why} for one, why in submission.waivers.items()),
        ],
        "entry_problems": [problem.to_json() for problem in submission.entry_problems if problem in submission.notes],
    }


def _csv_row(row: SummaryRow, language: str | None) -> dict[str, str | float]:
    entry = row.submission
    attention = standing_of(entry).value[1]
    errors = sum(problem.severity == "error" for problem in entry.problems)
    values = (
        entry.who,
        entry.name,
        entry.total,
        entry.limit,
        entry.verdict,
        "replaced" if entry.replaced_by else attention,
        local(row.first_problem, language),
        errors,
        len(entry.problems) - errors,
        " / ".join(note.message for note in entry.notes),
        entry.fingerprint,
        entry.source,
        entry.label,
        entry.team,
        entry.address,
        ", ".join(marks_of(entry)),
    )
    return dict(zip((*SUMMARY_COLUMNS, *_OPTIONAL_COLUMNS), map(_csv_cell, values), strict=True))


def _csv_cell(value: str | Number | None) -> str | float:
    """Puts an apostrophe before text that starts like a formula, which a spreadsheet would otherwise run."""
    if value is None or isinstance(value, str):
        return _FORMULA_START.sub(r"\1'", clean_line(value or ""))
    return plain_number(value)
