"""Writes a reply for each player, as plain text that is ready to paste."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from listbuilder.advice import fix
from listbuilder.events.comparing import join_changes
from listbuilder.events.event import Event
from listbuilder.events.marks import as_sentence, describe_decisions
from listbuilder.events.roll_call import RollCall
from listbuilder.files.decoding import clean_line, clean_text
from listbuilder.formats.text import write_text
from listbuilder.intake.submissions.submission import Submission
from listbuilder.messages import Layout, Message, Plural, Wording, local
from listbuilder.problems import Problem
from listbuilder.validator import Report, check

_MOST_PROBLEMS = 30
_QUOTED_CHARACTERS = 120
_WHAT_IS_WRONG = Message("What is wrong:")


class Addressee(NamedTuple):
    """Somebody who gets a reply."""

    name: str | None  # This is None if it is not known who sent the one submission.
    submissions: Sequence[Submission]  # This is empty for an entrant who sent nothing.
    address: str | None

    @property
    def title(self) -> Wording:
        """Returns what to name the reply's file after."""
        return self.name or Message("unknown player - {file}", file=self.submissions[0].origin.describe_briefly())


class Reply(NamedTuple):
    subject: str
    text: str


def addressees(roll_call: RollCall) -> list[Addressee]:
    """Returns the players who sent something, the entrants who did not, and the senders who are not known."""
    return [
        *(Addressee(own[-1].who, own, _address(own)) for own in roll_call.by_player),
        *(Addressee(name, (), roll_call.entrants.address_of(name)) for name in roll_call.missing),
        *(Addressee(None, [each], each.address) for each in roll_call.submissions if not each.player),
    ]


def _address(own: Sequence[Submission]) -> str | None:
    """Returns the address of a list that counts, or else of one that was replaced."""
    return next((each.address for each in sorted(own, key=lambda each: bool(each.replaced_by)) if each.address), None)


def write_reply(event: Event, addressee: Addressee, language: str | None) -> Reply:
    """Returns the reply in `language`. With none, it is in the entrant's language, or else in that of their list."""
    counted = [(each, each.report()) for each in addressee.submissions if not each.replaced_by]
    language = language or event.people.languages.get(addressee.name or "")
    language = language or next((report.language for _, report in counted if report and report.language), None)
    notes = {(note.code, note.severity) for submission, _ in counted for note in submission.notes}
    paragraphs: list[Wording] = [
        Message("Hello {player},", player=addressee.name) if addressee.name else Message("Hello,")
    ]
    if not counted:
        paragraphs.append(Message("We have no list from you for {event} yet. Please send it.", event=event.name))
    if ("duplicate-entrant", "error") in notes:
        paragraphs.append(Message("We have different lists from you. Please tell us which one you will play."))
    if ("unknown-entrant", "warning") in notes:
        paragraphs.append(
            Message("We could not match your list to an entrant. Please tell us the name that you entered under.")
        )
    for submission, report in counted:
        if report:
            paragraphs += _about_list(event, submission, report, language)
        else:
            paragraphs += _about_unreadable(event, submission, language)
    paragraphs += _about_entry([submission for submission, _ in counted], language)
    subject = Message("{event}: your list", event=event.name).local(language)
    return Reply(subject, clean_text("\n\n".join(local(paragraph, language) for paragraph in paragraphs)) + "\n")


def _about_entry(counted: Sequence[Submission], language: str | None) -> Iterator[str]:
    """Yields the problems of the player's lists together, and of their team's."""
    problems = dict.fromkeys(
        note if note.code != "invalid-team" else replace(note, advice=None)  # That advice is for the organiser.
        for submission in counted
        for note in submission.notes
        if note.code in ("missing-list", "unchecked-restriction")
        or (note in submission.entry_problems and note.code not in ("late-entry", "unclear-time"))
    )
    yield from _problem_list(Message("About your entry as a whole:"), list(problems), language)


def _about_unreadable(event: Event, submission: Submission, language: str | None) -> Iterator[Wording]:
    """Advice on a whole file is written for the organiser, so the player gets only the advice on single lines."""
    file = submission.origin.describe_briefly()
    yield Message("We could not read what you sent for {event} ({file}).", event=event.name, file=file)
    problems = [problem if problem.line else replace(problem, advice=None) for problem in submission.problems]
    yield from _problem_list(_WHAT_IS_WRONG, problems, language)
    yield Message("Please send the list as plain text, one unit a line, or as a file saved by listbuilder.")


def _about_list(event: Event, submission: Submission, report: Report, language: str | None) -> Iterator[Wording]:
    """Yields the paragraphs about one list: its verdict, its problems, the best fix, and how it was read."""
    file = submission.origin.describe_briefly()
    name = ": ".join(filter(None, (submission.label, submission.name)))
    facts = {
        "list": Layout('"{name}" ({file})', name=name, file=file) if name else file,
        "event": event.name,
        "total": report.catalog.resource.amount(report.total),
    }
    errors = [problem for problem in submission.open_errors if problem not in submission.entry_problems]
    if errors:
        yield Message("Your list {list} for {event} is not legal yet. It comes to {total}.", **facts)
    elif submission.open_errors:
        yield Message("Your list {list} for {event} comes to {total}. It cannot be played yet: see the end.", **facts)
    elif report.verdict == "legal":
        yield Message("Your list {list} for {event} is legal. It comes to {total}.", **facts)
    else:
        yield Message("Your list {list} for {event} is allowed by a waiver. It comes to {total}.", **facts)
    if submission.replaces:
        yield Message("It replaces your earlier answer: {changes}.", changes=join_changes(submission.changes))
    if submission.is_late:
        yield Message("It came after the deadline, and is marked as late.")
    yield from (as_sentence(decision, language) for decision in describe_decisions(submission))
    if submission.acceptance or submission.waivers:
        yield Message("That holds only for the list as you sent it. If you change it, it is decided anew.")
    if any(note.code == "lapsed-decision" for note in submission.notes):
        yield Message("An earlier decision on your list no longer applies, as the list or its problems have changed.")
    best_fix = _best_fix(report, language) if errors else None
    if best_fix:  # Advice on each figure by itself would contradict the fix.
        errors = [error if error.allowed is None else replace(error, advice=None) for error in errors]
    yield from _problem_list(_WHAT_IS_WRONG, errors, language)
    if best_fix:
        yield best_fix
    warnings = [
        replace(problem, advice=None) if problem.code == "skipped-line" else problem
        for problem in dict.fromkeys((*submission.doubts, *submission.problems))
        # The player need not hear of their own greeting, or of a slip in the organiser's files.
        if problem.severity == "warning" and problem.subject != "courtesy" and problem not in report.catalog.warnings
    ]
    yield from _problem_list(Message("Please also make sure that these are as you meant:"), warnings, language)
    yield Message("This is how we read it:")
    yield write_text(check(report.roster, report.catalog, limit=report.imposed_limit, language=language)).rstrip()
    if report.fingerprint:
        yield Message("Its fingerprint is {fingerprint}.", fingerprint=report.fingerprint)


def _problem_list(heading: Wording, problems: Sequence[Problem], language: str | None) -> Iterator[str]:
    """Yields one paragraph with the heading and the problems, or nothing if there are none."""
    lines = [local(heading, language)]
    for problem in problems[:_MOST_PROBLEMS]:
        sentence = as_sentence(problem.wording, language)
        lines.append(f"- {sentence}")
        is_one_place = len(problem.places) == 1  # Of many lines, the first is not to blame.
        if problem.source and problem.source.text and problem.line and is_one_place:
            quoted = clean_line(problem.source.lines[problem.line - 1][:_QUOTED_CHARACTERS])
            if not (problem.code in ("unread-line", "skipped-line") and quoted in sentence):
                lines.append("  " + Message("Line {line}: {text}", line=problem.line, text=quoted).local(language))
        lines += [f"  {as_sentence(wording, language)}" for wording in (problem.rationale, problem.advice) if wording]
    if len(problems) > _MOST_PROBLEMS:
        more = Plural("… and {count} more", "… and {count} more", count=len(problems) - _MOST_PROBLEMS)
        lines.append(more.local(language))
    if problems:
        yield "\n".join(lines)


def _best_fix(report: Report, language: str | None) -> str | None:
    """Returns a paragraph with the edits of the fix that keeps the most of the army, if one is found."""
    try:
        advice = fix(report, prefer="most")
    except Exception:  # noqa: BLE001 (the reply is of use without a fix, and the other replies must still be written)
        return None
    if not advice.suggestions:
        return None
    best = advice.suggestions[0]
    total = report.catalog.resource.amount(best.report.total)
    heading = Message("A change that makes it legal, at {total}:", total=total)
    return "\n".join([heading.local(language), *(f"- {as_sentence(edit, language)}" for edit in best.summary)])
