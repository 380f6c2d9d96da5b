"""Prints the lists that count as one booklet, each with what the event has to say of it."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

from listbuilder.events.marks import describe_correction, describe_decisions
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
    entries = sorted(roll_call.settled_lists(), key=lambda entry: _order(entry, roll_call))
    printed = {entry: _without_private_lines(entry, report) for entry in entries if (report := entry.report())}
    options = replace(options, stamps={report: _stamp(entry, report) for entry, report in printed.items()})

    def write() -> bool:
        if printed:
            notes = [_sentence(note, roll_call.language) for note in _left_out(roll_call, printed)]
            export_reports(list(printed.values()), path, replace(options, contents_notes=notes), progress, warn)
        return bool(printed)

    try:
        return write()
    except Exception as error:  # Which list is to blame shows only when each is printed alone.
        if isinstance(error, FileError) and error.problems[0].code == "cannot-write":
            raise
    for entry, report in list(printed.items()):
        try:
            export_reports([report], path, options)
        except Exception as error:  # noqa: BLE001 (one stranger's list must never stop the rest)
            del printed[entry]
            cause = error.problems[0].wording if isinstance(error, FileError) else type(error).__name__
            wording = Message("{file} could not be printed: {cause}", file=entry.origin.describe(), cause=cause)
            roll_call.add(Problem("not-printed", wording, "warning", subject=entry.who), [entry])
    return write()


def _order(entry: Submission, roll_call: RollCall) -> tuple[bool, str, str, int]:
    labels = [None, *(roll_call.event.labels.limits if roll_call.event else ())]
    return not entry.who, fold(entry.team or ""), fold(entry.who or entry.source), labels.index(entry.label)


def _without_private_lines(entry: Submission, report: Report) -> Report:
    """Checks the list under its entrant's name and its label, without the skipped lines, which may be private."""
    roster = report.roster
    remarks = tuple(remark for remark in roster.remarks if remark.code != "skipped-line")
    name = roster.name or entry.who
    label = entry.label or ", ".join(filter(None, entry.origin.form_entry.labels if entry.origin.form_entry else ()))
    name = f"{name} ({label})" if name and label else name
    roster = replace(roster, name=name, player=entry.who, skipped=(), remarks=remarks)
    return check(roster, report.catalog, limit=report.imposed_limit, language=report.requested_language)


def _stamp(entry: Submission, report: Report) -> Stamp:
    notes = [
        *([Message("team: {team}", team=entry.team)] if entry.team else []),
        *describe_decisions(entry),
        *(each.wording for each in entry.entry_problems if each in entry.open_errors),
        *([Message("this list came after the deadline")] if entry.is_late else []),
        *describe_correction(entry),
    ]
    verdict = capitalize(local(verdict_label(entry, is_for_players=True), report.language))
    return Stamp(verdict, not entry.open_errors, [_sentence(note, report.language) for note in notes])


def _left_out(roll_call: RollCall, printed: dict[Submission, Report]) -> Iterator[Wording]:
    """Yields a line for each player who sent a list that the booklet does not hold."""
    held = {(entry.who, entry.label) for entry in printed}
    absent = dict.fromkeys((entry.who, entry.label) for entry in roll_call.counted if entry.who)
    names = [f"{who} ({label})" if label else str(who) for who, label in absent if (who, label) not in held]
    if names:
        yield Message("not printed, as their lists are still to be settled: {players}", players=Joined(", ", names))


def _sentence(wording: Wording, language: str | None) -> str:
    return capitalize(local(wording, language)).removesuffix(".") + "."
