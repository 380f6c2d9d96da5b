"""Makes the summary's row for each submission, which the terminal, the CSV file and the web page all show."""

from collections import Counter
from enum import Enum
from typing import NamedTuple

from listbuilder.events.marks import MARK_LABELS, marks_of
from listbuilder.events.roll_call import RollCall
from listbuilder.intake.submissions.submission import Submission, folder_part
from listbuilder.messages import Joined, Message, Wording
from listbuilder.numbers import show_number
from listbuilder.problems import Problem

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
        submission = self.submission
        return _REPLACED_LABELS[submission.verdict] if submission.replaced_by else verdict_label(submission)

    @property
    def total(self) -> str:
        """Returns the total and the limit, as in `295 / 300`."""
        figures = (self.submission.total, self.submission.limit)
        return " / ".join(show_number(figure) for figure in figures if figure is not None)

    @property
    def problems(self) -> list[Problem]:
        """Returns the errors, then the warnings that need a look, and then what is waived or only noted."""
        submission = self.submission
        late = (problem for problem in submission.entry_problems if problem.code == "late-entry")
        ranked = (*submission.open_errors, *submission.doubts, *submission.waivers, *late, *submission.problems)
        return list(dict.fromkeys(ranked))

    @property
    def first_problem(self) -> Wording:
        problems = self.problems
        return self.with_line(problems[0]) if problems else ""

    def with_line(self, problem: Problem) -> Wording:
        """Returns what a problem says, with its line, and with the reason if it is waived."""
        wording = describe_with_line(self.submission, problem)
        if reason := self.submission.waivers.get(problem):
            return Message("waived ({reason}): {problem}", reason=reason, problem=wording)
        return wording


def describe_with_line(submission: Submission, problem: Problem) -> Wording:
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
    return Joined(
        ", ", [label, *(MARK_LABELS[mark] for mark in marks_of(submission) if not (is_told and mark == "waived"))]
    )


def summary_rows(roll_call: RollCall) -> list[SummaryRow]:
    """Returns the rows in the order in which the submissions were found."""
    sources = [submission.source for submission in roll_call.submissions]
    shared = folder_part(sources[0]) if sources else ""  # `os.path.commonpath` will not do, as not all are paths.
    while not all(source.startswith(shared) for source in sources):
        shared = folder_part(shared[:-1])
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
