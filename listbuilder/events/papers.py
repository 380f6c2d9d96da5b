"""Writes an organiser's papers into a folder: the summaries, the replies, the booklet and a copy of the rules."""

import contextlib
import os
from collections.abc import Callable, Collection, Sequence
from pathlib import Path

from listbuilder.events.booklet import print_booklet
from listbuilder.events.draft_mail import draft_mail
from listbuilder.events.event import Event
from listbuilder.events.intake import Intake
from listbuilder.events.replies import Addressee, addressees, write_reply
from listbuilder.events.roll_call import RollCall
from listbuilder.events.rules_copy import copy_rules
from listbuilder.events.summary_csv import summary_csv
from listbuilder.events.summary_page import summary_page
from listbuilder.files.writing import safe_stem, unused_name
from listbuilder.intake.submissions.manifest import REPLIES, RULES, Manifest
from listbuilder.messages import Message, Wording, local
from listbuilder.printing.options import PrintOptions
from listbuilder.printing.progress import Progress, counted

_SUMMARY_CSV, _SUMMARY_PAGE, _BOOKLET = "summary.csv", "summary.html", "booklet.pdf"
_BOOKLETS = (_BOOKLET, "booklet.html")  # The first release wrote the second where it could make no PDF.
_UNFINISHED_BOOKLET = ".listbuilder-booklet.pdf"


def write_papers(
    folder: Path,
    event: Event,
    roll_call: RollCall,
    intake: Intake,
    options: PrintOptions,
    force: bool,
    progress: Progress,
    warn: Callable[[Wording], None],
) -> list[Path]:
    """Returns the files written. Nothing is written if any paper would replace somebody's work."""
    manifest, people = Manifest(folder), _by_file_stem(addressees(roll_call), roll_call.language)
    replies = [stem + suffix for stem in people for suffix in (".txt", ".eml")]
    copied = copy_rules(event.source.text, event.name, event.game, event.imposed_limit)
    rules = {f"{RULES}/{name}": content for name, content in copied.items()}
    if is_run_from_copy := os.path.realpath(event.path.parent) == os.path.realpath(folder / RULES):
        rules = {}
    inputs = [event.path, *map(Path, intake.files_read)]
    for name in (_SUMMARY_CSV, _SUMMARY_PAGE, _BOOKLET, *replies, *rules):
        manifest.require_replaceable(name, inputs, force)

    written = [manifest.write(_SUMMARY_CSV, summary_csv(roll_call))]
    written.append(manifest.write(_SUMMARY_PAGE, summary_page(event, roll_call, intake.skipped)))
    _remove_stale(manifest, {*replies, *rules}, [REPLIES] if is_run_from_copy else [REPLIES, RULES])
    written += [manifest.write(name, content) for name, content in rules.items()]
    for stem, addressee in counted(people.items(), Message("Writing the replies"), progress):
        reply = write_reply(event, addressee, roll_call.language)
        written.append(manifest.write(f"{stem}.txt", reply.text))
        written.append(manifest.write(f"{stem}.eml", draft_mail(addressee.address, reply.subject, reply.text)))
    unfinished = folder / _UNFINISHED_BOOKLET  # The manifest must know a paper's content before it has its name.
    unfinished.unlink(missing_ok=True)
    try:
        if print_booklet(roll_call, unfinished, options, progress, warn):
            written.append(manifest.write(_BOOKLET, unfinished.read_bytes()))
    finally:
        unfinished.unlink(missing_ok=True)
    manifest.save()
    return written


def _by_file_stem(people: Sequence[Addressee], language: str | None) -> dict[str, Addressee]:
    """Gives each reply a file name of its own."""
    stems: dict[str, Addressee] = {}
    for addressee in people:
        stem = safe_stem(local(addressee.title, language), "player")
        stems[unused_name(f"{REPLIES}/{stem}", "", stems)] = addressee
    return stems


def _remove_stale(manifest: Manifest, wanted: Collection[str], folders: Sequence[str]) -> None:
    """Deletes an earlier run's booklet and needless papers, which could be handed out by mistake, unless edited."""
    for name in list(manifest.digests):
        is_needless = name in _BOOKLETS or (name.partition("/")[0] in folders and name not in wanted)
        if is_needless and manifest.is_intact(name):
            with contextlib.suppress(OSError):
                (manifest.folder / name).unlink()
                del manifest.digests[name]
