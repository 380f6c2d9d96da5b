"""`listbuilder event accept` and `event waive`, which write an organiser's decision into the event file."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from listbuilder import limits
from listbuilder.cli.options import Command, column_options, event_for, language_option
from listbuilder.cli.terminal import say
from listbuilder.events.intake import Intake
from listbuilder.events.roll_call import RollCall
from listbuilder.events.summary import SummaryRow, describe_with_line, verdict_label
from listbuilder.files.decoding import clean_line
from listbuilder.files.reading import read_bytes
from listbuilder.files.writing import write_atomically
from listbuilder.intake.submissions.submission import Submission
from listbuilder.messages import Layout, Message

if TYPE_CHECKING:
    from listbuilder.events.decisions import Decision


def _read_reason(context: click.Context, parameter: click.Parameter, typed: str) -> str:
    if not clean_line(typed):
        raise click.BadParameter("it must not be empty")
    return clean_line(typed)


def _decision_options(command: Command) -> Command:
    for option in (
        column_options,
        language_option,
        click.option("--reason", required=True, callback=_read_reason, help="Why. Players see it too."),
        click.option("--list", "label", metavar="LABEL", help="Which of the player's lists, if they have several."),
        click.option("--player", metavar="NAME", help="Whose list. It is not needed if the paths hold only one."),
        click.argument("paths", metavar="PATH...", nargs=-1, required=True, type=click.Path(readable=False)),
        click.argument("event", type=click.Path(path_type=Path)),
    ):
        command = option(command)
    return command


@click.command()
@_decision_options
@click.option("--leave-out", is_flag=True, help="Confirm that the text which was not counted is no part of the army.")
def accept(reason: str, leave_out: bool, **which: Any) -> None:
    """Accept a list that needs a look, with the army as it was read. The decision lapses if the submission changes.

    \b
    Example:
      listbuilder event accept event.toml submissions --player "Ben Carter" --reason "Only a note"
    """
    from listbuilder.events.making_decisions import make_acceptances

    copies = _lists(**which)
    _record(make_acceptances(copies, reason, leave_out), which)
    for doubt in dict.fromkeys(describe_with_line(copy, doubt) for copy in copies for doubt in copy.doubts):
        say(Message("accepted in spite of this: {problem}", problem=doubt))
    _say_verdict(which)


@click.command()
@_decision_options
@click.option("--problem", metavar="CODE_OR_NUMBER", help="Which problem, if the list has several.")
def waive(reason: str, problem: str | None, **which: Any) -> None:
    """Waive one problem of one player's list. The decision lapses if the submission or the problem changes.

    \b
    Example:
      listbuilder event waive event.toml submissions --player "Ben Carter" --problem banned --reason "A proxy"
    """
    from listbuilder.events.making_decisions import make_waivers

    _record(make_waivers(_lists(**which), problem, reason), which)
    _say_verdict(which)


def _lists(
    event: Path,
    paths: tuple[str, ...],
    player: str | None,
    label: str | None,
    language: str | None,
    player_column: str | None,
    list_column: str | None,
) -> list[Submission]:
    """Checks the submissions under the event as its file now stands, and returns the copies of the list meant."""
    from listbuilder.events.making_decisions import lists_of

    rules = event_for(event, None, None)
    intake = Intake(rules.check_settings(language), rules, player_column, list_column)
    return lists_of(RollCall(list(intake.submissions(paths)), intake), player, label)


def _record(decisions: "list[Decision]", which: dict[str, Any]) -> None:
    """Writes the event file again in UTF-8, with the line ends that it had."""
    from listbuilder.events.making_decisions import with_decisions
    from listbuilder.events.schema import read_event_data

    path: Path = which["event"]
    content = read_bytes(path, limits.LIST_BYTES)
    text = with_decisions(read_event_data(content, str(path))[1].text, decisions)
    write_atomically(path, text.replace("\n", "\r\n") if b"\r" in content else text)
    say(Message("wrote the decision in {file}", file=str(path)))


def _say_verdict(which: dict[str, Any]) -> None:
    """Says how the list stands now, with what is waived and what is still wrong."""
    submission = _lists(**which)[0]
    say(Layout("{player}: {verdict}", player=submission.who or "?", verdict=verdict_label(submission)))
    row = SummaryRow(submission, "")
    for problem in (*submission.waivers, *submission.open_errors):
        say(Layout("  {problem}", problem=row.with_line(problem)))
