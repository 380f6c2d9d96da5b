"""Writes an organiser's papers into a folder: the summary as CSV and as a web page, the replies, and the booklet."""

import contextlib
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from listbuilder.events.event import Event
from listbuilder.events.intake import Intake
from listbuilder.events.replies import Addressee, addressees, write_reply
from listbuilder.events.roll_call import RollCall
from listbuilder.events.summary import summary_csv
from listbuilder.events.web_page import summary_page
from listbuilder.files.writing import safe_stem, unused_name
from listbuilder.intake.submissions.manifest import REPLIES, Manifest
from listbuilder.messages import Message, local
from listbuilder.names import fold
from listbuilder.printing.exporting import export_reports
from listbuilder.printing.options import PrintOptions
from listbuilder.printing.progress import Progress, counted
from listbuilder.roster import Roster
from listbuilder.validator import Report

_SUMMARY_CSV, _SUMMARY_PAGE, _BOOKLET = "summary.csv", "summary.html", "booklet.pdf"
_BOOKLETS = (_BOOKLET, "booklet.html")  # The second is written where no PDF can be.


def write_papers(
    folder: Path,
    event: Event,
    roll_call: RollCall,
    intake: Intake,
    options: PrintOptions,
    force: bool,
    progress: Progress,
) -> list[Path]:
    """Returns the files written. Nothing is written if any paper would replace somebody's work."""
    manifest, replies = Manifest(folder), _by_file_name(addressees(roll_call), roll_call.language)
    inputs = [event.path, *map(Path, intake.files_read)]
    for name in (_SUMMARY_CSV, _SUMMARY_PAGE, *_BOOKLETS, *replies):
        manifest.require_replaceable(name, inputs, force)

    written = [manifest.write(_SUMMARY_CSV, summary_csv(roll_call))]
    try:
        written.append(manifest.write(_SUMMARY_PAGE, summary_page(event, roll_call, intake)))
        _remove_stale(manifest, replies)
        for name, addressee in counted(replies.items(), Message("Writing the replies"), progress):
            written.append(manifest.write(name, write_reply(event, addressee, roll_call.language)))
        if reports := _booklet_reports(roll_call, intake):
            booklet = export_reports(reports, folder / _BOOKLET, options, progress)
            manifest.record(booklet.name)
            written.append(booklet)
    finally:
        manifest.save()
    return written


def _by_file_name(people: Sequence[Addressee], language: str | None) -> dict[str, Addressee]:
    """Gives each reply a file name of its own."""
    names: dict[str, Addressee] = {}
    for addressee in people:
        stem = safe_stem(local(addressee.title, language), "player")
        names[unused_name(f"{REPLIES}/{stem}", ".txt", names)] = addressee
    return names


def _remove_stale(manifest: Manifest, replies: dict[str, Addressee]) -> None:
    """Deletes an earlier run's booklet and needless replies, which could be handed out by mistake, unless edited."""
    for name in list(manifest.digests):
        if (name in _BOOKLETS or (name.startswith(f"{REPLIES}/") and name not in replies)) and manifest.is_intact(name):
            with contextlib.suppress(OSError):
                (manifest.folder / name).unlink()
                del manifest.digests[name]


def _booklet_reports(roll_call: RollCall, intake: Intake) -> list[Report]:
    """Returns the lists that count, sorted by player, each under the name that the list of entrants gives."""
    entries = sorted(roll_call.distinct_lists(), key=lambda entry: (not entry.who, fold(entry.who or entry.source)))
    reports = ((entry.who, entry.report()) for entry in entries)
    return [intake.settings.check(_without_private_lines(report.roster, who)) for who, report in reports if report]


def _without_private_lines(roster: Roster, player: str | None) -> Roster:
    """Returns the list without its skipped lines, which may be a private note or a signature with a phone number."""
    remarks = tuple(remark for remark in roster.remarks if remark.code != "skipped-line")
    return replace(roster, name=roster.name or player, player=player, skipped=(), remarks=remarks)
