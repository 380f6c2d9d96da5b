"""The `export` command, which prints lists or converts one to another format."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

from listbuilder.cli.options import event_for, rules_options, settings_for
from listbuilder.cli.printing import LONG_JOB, announce, output_path, print_options
from listbuilder.cli.progress import ProgressLine
from listbuilder.cli.share import site_option
from listbuilder.cli.terminal import say
from listbuilder.messages import Message, Wording
from listbuilder.printing.exported_lists import reopening_advice
from listbuilder.printing.options import PrintOptions
from listbuilder.problems import FileError, Problem

_RULES_FLAGS = ("event", "catalog", "limit", "language")
_NAMED_LISTS = 3  # The default name of a file names at most this many of its lists.


@click.command("export")
@click.argument("paths", metavar="LIST...", nargs=-1, required=True, type=click.Path(path_type=Path))
@print_options
@click.option("--card-each", is_flag=True, help="Give identical units a card each.")
@click.option("--compact", is_flag=True, help="Use less paper for a large army.")
@site_option("Add a QR code that opens the list on this site.")
@rules_options
def command(paths: tuple[Path, ...], output: str | None, force: bool, output_format: str, **flags: Any) -> int:
    """Print lists with their cards, or convert a list.

    OUT ends in .pdf, .html, .md, .txt, .toml or .rosz; without it, a PDF goes into the folder "exports". Several
    lists go into one file. An illegal list is printed too, marked as such.

    \b
    Examples:
      listbuilder export green.toml
      listbuilder export green.toml tan.toml --paper letter -o battle.pdf
    """
    from listbuilder.printing.exporting import export_reports  # "listbuilder --help" need not wait for it.

    rules = {key: flags.pop(key) for key in _RULES_FLAGS}
    settings = settings_for(**rules)
    reports = []
    problems: list[Problem] = []
    for path in paths:
        try:
            reports.append(settings.open(path))
        except FileError as error:
            problems += error.problems
    if problems:
        raise FileError(*problems)
    inputs = [*paths, *(report.catalog.path for report in reports), *filter(None, [rules["event"]])]
    target = output_path(output, _default_stem(paths), inputs, force, reports)
    stamps = {}
    if rules["event"]:
        from listbuilder.events.booklet import waiver_stamps

        event = event_for(rules["event"], rules["catalog"], rules["limit"])
        stamps = waiver_stamps(event, dict(zip(paths, reports, strict=True)))
    warnings: list[Wording] = []
    with ProgressLine(LONG_JOB) as progress:
        written = export_reports(reports, target, PrintOptions(stamps=stamps, **flags), progress, warnings.append)
    announce(written, warnings, output_format, lists=[report.to_json() for report in reports])
    for path, report in zip(paths, reports, strict=True):
        if advice := reopening_advice(report, written):
            say(advice, to_errors=True)
        if not (stamps[report].passes if report in stamps else report.verdict == "legal"):
            say(Message('warning: {file} is illegal; "listbuilder check" says why', file=str(path)), to_errors=True)
    return 0


def _default_stem(paths: Sequence[Path]) -> str:
    """Returns a name such as `green+tan`, or `green+5-more` for many lists."""
    stems = [path.stem for path in paths]
    return "+".join(stems) if len(stems) <= _NAMED_LISTS else f"{stems[0]}+{len(stems) - 1}-more"
