"""Prints the lists that count as one booklet, each with what the event has to say of it."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from pathlib import Path

from listbuilder.events.event import Event
from listbuilder.events.intake import Intake
from listbuilder.events.marks import as_sentence, describe_correction, describe_decisions
from listbuilder.events.roll_call import RollCall
from listbuilder.events.summary import verdict_label
from listbuilder.intake.submissions.submission import Submission
from listbuilder.messages import Joined, Message, Wording, capitalize, local
from listbuilder.names import fold
from listbuilder.printing.exporting import export_reports
from listbuilder.printing.options import PrintOptions, Stamp
from listbuilder.printing.progress import Progress
from listbuilder.problems import FileError, Problem
from listbuilder.validator import Report, check


def print_booklet(
    roll_call: RollCall, path: Path, options: PrintOptions, progress: Progress, warn: Callable[[Wording], None]
) -> bool:
    """Writes the booklet, and says whether there was a list to print. One that breaks the printing is left out."""
    submissions = sorted(roll_call.settled_lists(), key=lambda submission: _order(submission, roll_call))
    printed = {
        each: _without_private_lines(each, report)
        for each in submissions
        if (report := each.report()) and (each.who or report.roster.units)  # Any other is a stray note, not a list.
    }
    options = replace(options, stamps={report: _stamp(submission, report) for submission, report in printed.items()})

    def write() -> bool:
        if printed:
            notes = [as_sentence(note, roll_call.language) for note in _left_out(roll_call, printed)]
            export_reports(list(printed.values()), path, replace(options, contents_notes=notes), progress, warn)
        return bool(printed)

    try:
        return write()
    except Exception as error:  # Which list is to blame shows only when each is printed alone.
        if isinstance(error, FileError) and error.problems[0].code == "cannot-write":
            raise
    for submission, report in list(printed.items()):
        try:
            export_reports([report], path, options)
        except Exception as error:  # noqa: BLE001 (one stranger's list must never stop the rest)
            del printed[submission]
            cause = error.problems[0].wording if isinstance(error, FileError) else type(error).__name__
            wording = Message("{file} could not be printed: {cause}", file=submission.origin.describe(), cause=cause)
            roll_call.add(Problem("not-printed", wording, "warning", subject=submission.who), [submission])
    return write()


def waiver_stamps(event: Event, reports: Mapping[Path, Report]) -> dict[Report, Stamp]:
    """Returns the booklet's verdict and notes for each list that has a waiver. The keys are the lists' files."""
    stamps = {}
    for path, report in reports.items() if event.decisions else ():
        intake = Intake(event.check_settings(report.requested_language), event)
        for submission in RollCall(list(intake.submissions([str(path)])), intake).counted:
            if submission.waivers:
                stamps[report] = _stamp(submission, report)
    return stamps


def _order(submission: Submission, roll_call: RollCall) -> tuple[bool, str, str, int]:
    """Sorts lists by team, player and label. Those of unknown players come last."""
    labels = [None, *(roll_call.event.labels.limits if roll_call.event else ())]
    who, team = submission.who, submission.team
    return not who, fold(team or ""), fold(who or submission.source), labels.index(submission.label)


def _without_private_lines(submission: Submission, report: Report) -> Report:
    """Checks the list under its entrant's name and its label, without the skipped lines, which may be private."""
    roster = report.roster
    remarks = tuple(remark for remark in roster.remarks if remark.code != "skipped-line")
    name = roster.name or submission.who
    form_entry = submission.origin.form_entry
    label = submission.label or ", ".join(filter(None, form_entry.labels if form_entry else ()))
    name = f"{name} ({label})" if name and label else name
    roster = replace(roster, name=name, player=submission.who, skipped=(), remarks=remarks)
    return check(roster, report.catalog, limit=report.imposed_limit, language=report.requested_language)


def _stamp(submission: Submission, report: Report) -> Stamp:
    """Returns the verdict and the notes that stand at the head of a list in the booklet."""
    notes = [
        *([Message("team: {team}", team=submission.team)] if submission.team else []),
        *describe_decisions(submission),
        *(each.wording for each in submission.entry_problems if each in submission.open_errors),
        *([Message("this list came after the deadline")] if submission.is_late else []),
        *describe_correction(submission),
    ]
    verdict = capitalize(local(verdict_label(submission, is_for_players=True), report.language))
    return Stamp(verdict, not submission.open_errors, [as_sentence(note, report.language) for note in notes])


def _left_out(roll_call: RollCall, printed: dict[Submission, Report]) -> Iterator[Wording]:
    """Yields a line for each player who sent a list that the booklet does not hold."""
    held = {(submission.who, submission.label) for submission in printed}
    absent = dict.fromkeys((submission.who, submission.label) for submission in roll_call.counted if submission.who)
    names = [f"{who} ({label})" if label else str(who) for who, label in absent if (who, label) not in held]
    if names:
        yield Message("not printed, as their lists are still to be settled: {players}", players=Joined(", ", names))
