"""`listbuilder event`: the commands that start an event, record decisions and write its papers."""

from pathlib import Path

import click

from listbuilder.catalog import load_catalog
from listbuilder.cli import decisions, summaries
from listbuilder.cli.json_report import JsonReport
from listbuilder.cli.options import (
    catalog_option,
    column_options,
    event_for,
    force_option,
    format_option,
    language_option,
    limit_option,
)
from listbuilder.cli.printing import cards_option, paper_option
from listbuilder.cli.progress import ProgressLine
from listbuilder.cli.terminal import say
from listbuilder.events.intake import Intake
from listbuilder.events.roll_call import RollCall
from listbuilder.messages import Message, Plural, Wording
from listbuilder.numbers import Number
from listbuilder.printing.options import CardSize, Paper, PrintOptions

_PATH = click.Path(path_type=Path)


@click.group("event")
def command() -> None:
    """Start an event, record its organiser's decisions, and write its papers.

    \b
    Example:
      listbuilder event new --catalog my-game --limit 300
      listbuilder event report event.toml submissions -o papers
    """


command.add_command(decisions.accept)
command.add_command(decisions.waive)


@command.command()
@click.argument("file", type=_PATH, default="event.toml")
@click.option("--catalog", metavar="ID_OR_PATH", required=True, help='The game; "catalog list" shows them.')
@click.option("--name", help="The event's name.")
@limit_option
@language_option
@force_option
def new(file: Path, catalog: str, name: str | None, limit: Number | None, language: str | None, force: bool) -> None:
    """Write a commented event file, and beside it a blank list with the prices, to send to the players.

    \b
    Example:
      listbuilder event new cup.toml --catalog my-game --limit 300 --name "Garden Cup"
    """
    from listbuilder.events.starting import start_event

    event, blank = start_event(file, load_catalog(catalog), name, limit, language, force)
    say(Message("wrote {file}: open it in a text editor to add entrants, bans and rules.", file=str(event)))
    say(Message("wrote {file}: send it to the players, with the event file.", file=str(blank)))
    say(Message('If you change the rules, "listbuilder event blank {file}" writes it again.', file=str(event)))


@command.command()
@click.argument("event", type=_PATH)
@language_option
@force_option
def blank(event: Path, language: str | None, force: bool) -> None:
    """Write the blank list again, with the event's bans and prices as they now stand.

    \b
    Example:
      listbuilder event blank cup.toml
    """
    from listbuilder.events.starting import write_blank_lists

    for path in write_blank_lists(event_for(event, None, None), language, force):
        say(Message("wrote {file}", file=str(path)))


@command.command()
@click.argument("event", type=_PATH)
@click.argument("paths", metavar="PATH...", nargs=-1, required=True, type=click.Path(allow_dash=True, readable=False))
@click.option("-o", "--output", "folder", metavar="DIR", type=_PATH, required=True, help="The folder for the papers.")
@format_option()
@catalog_option
@limit_option
@language_option
@column_options
@paper_option
@cards_option("none")
@force_option
def report(
    event: Path,
    paths: tuple[str, ...],
    folder: Path,
    output_format: str,
    catalog: str | None,
    limit: Number | None,
    language: str | None,
    player_column: str | None,
    list_column: str | None,
    paper: Paper,
    cards: CardSize,
    force: bool,
) -> int:
    """Check every submission, and write a summary (CSV and HTML), replies, a booklet and a copy of the rules.

    Each reply is also a draft e-mail; nothing is sent.
    The exit code is 0 when the papers are written, or 2 if a submission could not be read.

    \b
    Example:
      listbuilder event report event.toml submissions responses.csv -o papers
    """
    from listbuilder.events.papers import write_papers

    rules = event_for(event, catalog, limit)
    intake = Intake(rules.check_settings(language), rules, player_column, list_column)
    options = PrintOptions(paper=paper, cards=cards, title=rules.name, contents=True)
    submissions, as_json = [], JsonReport(intake)
    warnings: list[Wording] = []
    with ProgressLine() as progress:
        for submission in intake.submissions(paths):
            if output_format == "json":
                as_json.add(submission)
            submissions.append(submission)
            progress(Message("Checking"), len(submissions), None)
        roll_call = RollCall(submissions, intake)
        written = []
        if submissions:
            written = write_papers(folder, rules, roll_call, intake, options, force, progress, warnings.append)
    for warning in warnings:
        say(warning, to_errors=True)

    if output_format == "json":
        as_json.print(roll_call, written=[str(path) for path in written])
    else:
        summaries.print_summary(roll_call, intake)
        _print_written(written, folder)
    return 2 if roll_call.exit_code() == 2 else 0


def _print_written(written: list[Path], folder: Path) -> None:
    """Names the papers in the folder, and the copy of the rules, and counts the replies."""
    from listbuilder.events.rules_copy import EVENT_COPY
    from listbuilder.intake.submissions.manifest import REPLIES, RULES

    for path in written:
        if path.parent == folder or path == folder / RULES / EVENT_COPY:
            say(Message("wrote {file}", file=str(path)))
    if count := sum(path.suffix == ".eml" for path in written):
        where = str(folder / REPLIES)
        say(Plural("wrote {count} reply in {folder}", "wrote {count} replies in {folder}", count=count, folder=where))
