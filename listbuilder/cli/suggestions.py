"""What `fix` and `complete` share: their flags, showing their advice, and writing the best of it."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from listbuilder.catalog.finding import is_path
from listbuilder.cli.options import Command, collection_option, force_option, format_option, rules_options, settings_for
from listbuilder.cli.terminal import print_json, print_problems, say, styled
from listbuilder.files.writing import write_atomically
from listbuilder.intake.overwriting import require_replaceable
from listbuilder.messages import Joined, Layout, Message, Wording
from listbuilder.problems import Source
from listbuilder.validator import Report

if TYPE_CHECKING:
    from listbuilder.advice import Advice


def advice_options(command: Command) -> Command:
    """Adds the shared argument and flags. The command takes them as `**flags`, and passes them on to `advise`."""
    output_help = "Write the first list: .toml, .txt, .pdf, .html, .md or .rosz."
    for option in (
        collection_option,
        rules_options,
        format_option(),
        force_option,
        click.option("-o", "--output", metavar="OUT", type=click.Path(path_type=Path), help=output_help),
        click.argument("path", metavar="LIST", type=click.Path(path_type=Path)),
    ):
        command = option(command)
    return command


def advise(
    search: Callable[[Report], "Advice"],
    conclude: Callable[[Report, "Advice"], Iterable[Wording]],
    path: Path,
    output: Path | None,
    force: bool,
    output_format: str,
    **rules: Any,
) -> tuple[Report, "Advice"]:
    """Opens the list, runs the search and prints its advice. With `output`, it writes the best list there."""
    report = settings_for(**rules).open(path)
    if output:
        from listbuilder.printing.exporting import LIST_SUFFIXES, require_suffix  # Only -o needs printing.

        require_suffix(output, LIST_SUFFIXES)
        require_replaceable(
            output, [path, report.catalog.path, *filter(None, [rules["event"], rules["collection"]])], force
        )
    advice = search(report)
    written = _write_list(report, advice.suggestions[0].report, path, output) if output and advice.suggestions else None
    if output_format == "json":
        print_json(**advice.to_json(), output=written and str(written))
        return report, advice
    _print_advice(report, advice, conclude(report, advice))
    if written:
        say(Message("Wrote {path}", path=str(written)), language=report.language)
    elif output:
        say(Message("{path} was not written.", path=str(output)), language=report.language)
    return report, advice


def _print_advice(report: Report, advice: "Advice", conclusion: Iterable[Wording]) -> None:
    """Prints the errors that are left to the player, the numbered suggestions, and the closing sentences."""
    language = report.language
    print_problems(advice.needs, language=language)
    for number, suggestion in enumerate(advice.suggestions, 1):
        if suggestion.edits:
            heading = Layout(
                "{number}. {totals}: {label}", number=number, totals=_totals(suggestion.report), label=suggestion.label
            )
            click.echo(styled(heading, bold=True, language=language))
            for edit in suggestion.summary:
                say(Layout("   {edit}", edit=edit), language=language)
            say()
    say(Joined(" ", conclusion), language=language)
    for override in report.overrides:
        say(Message("note: {note}", note=override), language=language)


def _totals(report: Report) -> Wording:
    """Gives `295 / 300 points, 4 / 6 tokens`."""
    totals = (
        resource.amount(gauge.actual)
        if gauge.max is None
        else Layout("{figures} {resource}", figures=gauge.figures(), resource=resource.name)
        for gauge in report.gauges
        if (resource := report.catalog.resources.get(gauge.id)) and resource is gauge.resource
    )
    return Joined(", ", totals)


def _write_list(before: Report, best: Report, path: Path, output: Path) -> Path:
    """Writes the suggested list, and returns where. From TOML to TOML it edits the player's text, to keep comments."""
    from listbuilder.editing.edits import recheck
    from listbuilder.formats.toml_updating import update_toml
    from listbuilder.formats.toml_writer import stamped
    from listbuilder.printing.exporting import export_reports

    source, catalog = before.roster.source, before.roster.catalog
    is_toml_to_toml = path.suffix.lower() == output.suffix.lower() == ".toml"
    # A relative path to the catalog would have to be rewritten for another folder.
    keeps_catalog = not (catalog and is_path(catalog)) or path.absolute().parent == output.absolute().parent
    if source and is_toml_to_toml and keeps_catalog:
        write_atomically(output, update_toml(source.text, stamped(best)).text)
        return output
    # The list's own folder tells where a relative path to its catalog starts from.
    return export_reports([recheck(best, replace(best.roster, source=Source(str(path))))], output)
