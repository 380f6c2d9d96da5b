"""A reply for each player, as plain text that is ready to paste."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from listbuilder.advice import fix
from listbuilder.events.event import Event
from listbuilder.events.roll_call import RollCall
from listbuilder.events.submission import Submission
from listbuilder.files.decoding import clean_line, clean_text
from listbuilder.formats.text import write_text
from listbuilder.intake.kinds import base_name
from listbuilder.problems import Problem
from listbuilder.validator import Report

_MOST_PROBLEMS = 30
_QUOTED_CHARACTERS = 120
# A player is told what to do, not what the organiser should ask of them.
_TO_THE_PLAYER = {"ask the player for": "please send", "ask the player to": "please"}
_FOR_THE_ORGANISER = ("unclear-column", "bad-row", "cannot-read")


class Addressee(NamedTuple):
    name: str | None
    submissions: Sequence[Submission]  # None at all, if the player is missing.

    @property
    def title(self) -> str:
        return self.name or f"unknown player - {base_name(self.submissions[0].source)}"


def addressees(roll_call: RollCall) -> list[Addressee]:
    return [
        *(Addressee(own[-1].who, own) for own in roll_call.by_player.values()),
        *(Addressee(name, ()) for name in roll_call.missing),
        *(Addressee(None, [entry]) for entry in roll_call.submissions if not entry.player),
    ]


def write_reply(event: Event, addressee: Addressee) -> str:
    counted = [submission for submission in addressee.submissions if not submission.replaced_by]
    notes = {note.code for submission in counted for note in submission.notes}
    paragraphs = [f"Hello {addressee.name}," if addressee.name else "Hello,"]
    if not counted:
        paragraphs.append(f"We have no list from you for {event.name} yet. Please send it.")
    if "duplicate-entrant" in notes:
        paragraphs.append("We have different lists from you. Please tell us which one you will play.")
    if "unknown-entrant" in notes:
        paragraphs.append("We could not match your list to an entrant. Please tell us the name that you entered under.")
    for submission in counted:
        paragraphs += _about(event, submission)
    return clean_text("\n\n".join(paragraphs)) + "\n"


def _about(event: Event, submission: Submission) -> Iterator[str]:
    file, report = base_name(submission.source), submission.report()
    if not report:
        yield f"We could not read what you sent for {event.name} ({file})."
        yield from _problems("What is wrong:", submission.problems)
        return
    title = f'Your list "{submission.name}"' if submission.name else "Your list"
    total = report.catalog.resource.show(report.total, report.language)
    verdict = "is legal" if report.verdict == "legal" else "is not legal yet"
    yield f"{title} for {event.name} ({file}) {verdict}. It comes to {total}."
    if any(note.code == "replaced-entry" for note in submission.notes):
        yield f"It replaces your earlier answer: {'; '.join(submission.changes) or 'the army is the same'}."
    errors = [problem for problem in report.problems if problem.severity == "error"]
    best_fix = list(_best_fix(report)) if errors else []
    if best_fix:  # Advice on each figure by itself would contradict it.
        errors = [error if error.allowed is None else replace(error, advice=None) for error in errors]
    yield from _problems("What is wrong:", errors)
    yield from best_fix
    yield from _problems(
        "Please also make sure that these are as you meant:",
        [each for each in report.problems if each.severity == "warning"],
    )
    yield "This is how we read it:\n\n" + write_text(report).rstrip()
    if report.fingerprint:
        yield f"Its fingerprint is {report.fingerprint}."


def _problems(heading: str, problems: Sequence[Problem]) -> Iterator[str]:
    lines = [heading]
    for problem in problems[:_MOST_PROBLEMS]:
        lines.append(f"- {_sentence(problem.message)}")
        if problem.source and problem.line and len(problem.places) == 1:  # Of many lines, the first is not to blame.
            quoted = clean_line(problem.source.lines[problem.line - 1][:_QUOTED_CHARACTERS])
            if quoted not in problem.message:
                lines.append(f"  Line {problem.line}: {quoted}")
        lines += [f"  {_sentence(text)}" for text in (problem.reason, _advice(problem)) if text]
    if len(problems) > _MOST_PROBLEMS:
        lines.append(f"- And {len(problems) - _MOST_PROBLEMS} more.")
    if problems:
        yield "\n".join(lines)


def _best_fix(report: Report) -> Iterator[str]:
    advice = fix(report)
    if advice.suggestions:
        best = advice.suggestions[0]
        total = report.catalog.resource.show(best.report.total, report.language)
        heading = f"{'The smallest' if advice.proven else 'A'} change that makes it legal, at {total}:"
        yield "\n".join([heading, *(f"- {_sentence(edit)}" for edit in best.summary)])


def _advice(problem: Problem) -> str | None:
    if problem.code in _FOR_THE_ORGANISER:
        return "please send the list again, as plain text"
    advice = "" if problem.code == "skipped-line" else problem.help or ""
    for asking, telling in _TO_THE_PLAYER.items():
        advice = advice.replace(asking, telling)
    return advice


def _sentence(text: str) -> str:
    line = clean_line(text)
    return line[:1].upper() + line[1:] + ("" if line.endswith((".", "?", "!")) else ".")
