"""Says what an event has to add to a list's own verdict. The table, the replies and the booklet all use these words."""

from collections.abc import Iterator

from listbuilder.events.comparing import join_changes
from listbuilder.files.decoding import clean_line
from listbuilder.intake.submissions.submission import Submission
from listbuilder.messages import Message, Wording, capitalize, local

MARK_LABELS = {
    # Translators: This and the next three follow a verdict, as in "legal, corrected, late".
    "accepted": Message("accepted"),
    "waived": Message("waived"),
    "corrected": Message("corrected"),
    "late": Message("late"),
}


def marks_of(submission: Submission) -> list[str]:
    """Returns the keys of the `MARK_LABELS` that a submission has."""
    held = submission.acceptance, submission.waivers, submission.replaces, submission.is_late
    return [mark for mark, has in zip(MARK_LABELS, held, strict=True) if has]


def describe_decisions(submission: Submission) -> Iterator[Wording]:
    """Yields a phrase for each decision that applies to a submission."""
    if submission.acceptance:
        yield Message("the organiser accepted the list as it was read: {reason}", reason=submission.acceptance)
    for problem, reason in submission.waivers.items():
        yield Message("the organiser waived this: {problem}. Reason: {reason}", problem=problem.wording, reason=reason)


def describe_correction(submission: Submission) -> Iterator[Wording]:
    """Yields a phrase for what changed, if the submission replaces another."""
    if submission.replaces:
        yield Message("this replaces an earlier list: {changes}", changes=join_changes(submission.changes))


def as_sentence(wording: Wording, language: str | None) -> str:
    """Returns wording on one line, with a capital letter and a full stop."""
    line = capitalize(clean_line(local(wording, language)))
    return line if line.endswith((".", "?", "!")) else f"{line}."
