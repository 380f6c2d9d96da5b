"""`listbuilder check`: checks one list or many."""

import os
import sys
from pathlib import Path

import click

from listbuilder.cli import summaries
from listbuilder.cli.json_report import JsonReport
from listbuilder.cli.options import (
    collection_option,
    column_options,
    event_for,
    format_option,
    rules_options,
    settings_for,
    with_collection,
)
from listbuilder.cli.terminal import say
from listbuilder.events.intake import Intake
from listbuilder.events.roll_call import RollCall
from listbuilder.intake.submissions.submission import Submission
from listbuilder.messages import Message
from listbuilder.numbers import Number


@click.command("check")
@click.argument("paths", metavar="PATH...", nargs=-1, required=True, type=click.Path(allow_dash=True, readable=False))
@format_option("csv")
@rules_options
@collection_option
@column_options
@click.option("--details", is_flag=True, help="With many lists, show each one's whole report above the table.")
@click.option("--strict", is_flag=True, help="Give exit code 1 also for a list that needs a look.")
def command(
    paths: tuple[str, ...],
    output_format: str,
    event: Path | None,
    catalog: str | None,
    limit: Number | None,
    language: str | None,
    collection: Path | None,
    player_column: str | None,
    list_column: str | None,
    details: bool,
    strict: bool,
) -> int:
    """Check lists, and say exactly why each is or is not legal.

    A PATH is a list (TOML, text, .docx, .odt or PDF), an e-mail (.eml), a spreadsheet with one army or with form
    responses (.csv, .xlsx, .xls or .ods), a zip, a folder, a link to a list, or - for standard input.

    The exit code is 0 if every list is legal, 1 if one is not, and 2 if something could not be read.

    \b
    Example:
      listbuilder check green.toml
      listbuilder check --event event.toml submissions responses.csv
    """
    rules = event_for(event, catalog, limit) if event else None
    settings = rules.check_settings(language) if rules else settings_for(None, catalog, limit, language)
    intake = Intake(with_collection(settings, collection), rules, player_column, list_column)
    if "-" in paths and sys.stdin and sys.stdin.isatty():
        prompt = Message("Paste the list. Then, on a new line, press ctrl+d; on Windows, ctrl+z and Enter.")
        say(prompt, to_errors=True)

    submissions: list[Submission] = []
    as_json = JsonReport(intake)
    for submission in intake.submissions(paths):
        if output_format == "json":
            as_json.add(submission)
        if submissions:  # The first report is kept, as it may be the only one.
            submission.release_report(keeps_fingerprint=output_format == "csv")
        submissions.append(submission)
    roll_call = RollCall(submissions, intake)

    if output_format == "json":
        as_json.print(roll_call)
    elif output_format == "csv":
        summaries.print_csv(roll_call, intake)
    else:
        summaries.print_text(roll_call, intake, details, has_folder=any(map(os.path.isdir, paths)))
    return roll_call.exit_code(is_strict=strict)
