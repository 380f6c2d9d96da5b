"""Prints the whole report of one submission, in the language of its list."""

import click

from listbuilder.cli.terminal import COLOURS, print_problems, print_table, say, styled
from listbuilder.events.marks import describe_decisions
from listbuilder.events.summary import Standing, standing_of
from listbuilder.files.decoding import clean_line
from listbuilder.intake.submissions.submission import Submission, line_readings
from listbuilder.messages import Joined, Message, Wording
from listbuilder.validator import Gauge, Report

_LINE_WIDTH = 60
_VERDICTS = {
    # Translators: This and the next two are verdicts on an army list.
    "legal": Message("LEGAL"),
    "illegal": Message("ILLEGAL"),
    "unreadable": Message("UNREADABLE"),
}
# Translators: This is a verdict on a list that breaks a rule, which the organiser has let pass.
_WAIVED = Message("ALLOWED BY WAIVER"), COLOURS["warning"]
_EVENT_VERDICTS = {
    Standing.WAIVED: _WAIVED,
    Standing.WAIVED_NEEDS_LOOK: _WAIVED,
    # Translators: This is a verdict on a list that is legal alone. An entry is all the lists of a player or a team.
    Standing.ENTRY_BREAKS_RULE: (Message("ENTRY BREAKS A RULE"), COLOURS["illegal"]),
}


def print_submission(submission: Submission, language: str | None) -> None:
    """Prints how its lines were read, its problems, its verdict and its figures."""
    report, file = submission.report(), submission.origin.describe()
    if report and (lines := line_readings(report)):
        say(Message("How {file} was read:", file=file), language=language)
        rows = [(f"{line.line:>3}", shorten(line.text, _LINE_WIDTH), "→", line.meaning) for line in lines]
        print_table(rows, "  ", language=language)
        say()
    print_problems(submission.problems, language=language)
    title: Wording = submission.name or file
    if report and submission.player:
        title = Message("{list} by {player}", list=title, player=submission.player)
    standing = standing_of(submission)
    words, colour = _EVENT_VERDICTS.get(standing) or (_VERDICTS[submission.verdict], COLOURS[submission.verdict])
    verdict = styled(words, colour, bold=True, language=language)
    click.echo(f"{verdict}  {styled(title, bold=True, language=language)}")
    if report:
        _print_figures(report, language)
        for decision in describe_decisions(submission):
            _say_indented(Message("note: {note}", note=decision), language)
        if submission.needs_look and not submission.open_errors:
            _say_indented(Message("It needs a look: see the warnings above."), language)


def shorten(text: str, width: int) -> str:
    """Returns text on one line of at most `width` characters."""
    line = clean_line(text)
    return line if len(line) <= width else line[: width - 1] + "…"


def _print_figures(report: Report, language: str | None) -> None:
    game: Wording = Joined(" ", filter(None, (report.catalog.name, report.catalog.version)))
    if report.fingerprint:
        game = Message("{game}, fingerprint {fingerprint}", game=game, fingerprint=report.fingerprint)
    _say_indented(game, language)
    rows = [(gauge.label(language), gauge.figures(), _margin(gauge)) for gauge in report.gauges]
    print_table(rows, "  ", language=language)
    for override in report.overrides:
        _say_indented(Message("note: {note}", note=override), language)


def _say_indented(wording: Wording, language: str | None) -> None:
    say(Joined("", ("  ", wording)), language=language)


def _margin(gauge: Gauge) -> Wording:
    """Returns how far a gauge is from its bound."""
    if gauge.min is not None and gauge.actual < gauge.min:
        # Translators: This says how far a list is below a minimum, as in "20 short".
        return Message("{amount} short", amount=gauge.min - gauge.actual)
    if gauge.max is None:
        return ""
    if gauge.actual > gauge.max:
        # Translators: This says how far a list is above a maximum, as in "20 over".
        return Message("{amount} over", amount=gauge.actual - gauge.max)
    # Translators: This says how much more a list may have, as in "20 left".
    return Message("{amount} left", amount=gauge.max - gauge.actual)
