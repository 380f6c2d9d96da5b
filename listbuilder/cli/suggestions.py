"""What `fix` and `complete` share: their flags, showing their advice, and writing the best of it."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from listbuilder.catalog.finding import is_path
from listbuilder.cli.options import Command, force_option, format_option, rules_options, settings_for
from listbuilder.cli.terminal import print_json, print_problems, say, styled
from listbuilder.files.writing import write_atomically
from listbuilder.intake.overwriting import require_replaceable
from listbuilder.problems import Source
from listbuilder.validator import Report

if TYPE_CHECKING:
    from listbuilder.advice import Advice


def advice_options(command: Command) -> Command:
    """Take them as `**flags`, and pass them on to `advise`."""
    output_help = "Write the best list: .toml, .txt, .pdf, .html or .md."
    for option in (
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
    conclude: Callable[[Report, "Advice"], str],
    path: Path,
    output: Path | None,
    force: bool,
    output_format: str,
    **rules: Any,
) -> tuple[Report, "Advice"]:
    report = settings_for(**rules).open(path)
    if output:
        from listbuilder.printing.exporting import LIST_SUFFIXES, require_suffix  # Only -o needs printing.

        require_suffix(output, LIST_SUFFIXES)
        require_replaceable(output, [path, report.catalog.path, *filter(None, [rules["event"]])], force)
    advice = search(report)
    written = _write(report, advice.suggestions[0].report, path, output) if output and advice.suggestions else None
    if output_format == "json":
        print_json(**advice.to_json(), output=written and str(written))
        return report, advice
    print_problems(advice.needs)
    for number, suggestion in enumerate(advice.suggestions, 1):
        if suggestion.edits:
            click.echo(styled(f"{number}. {_totals(suggestion.report)}", bold=True))
            say("".join(f"   {edit}\n" for edit in suggestion.summary))
    say(conclude(report, advice))
    for override in report.overrides:
        say(f"note: {override}")
    if output:
        say(f"Wrote {written}" if written else f"{output} was not written.")
    return report, advice


def _totals(report: Report) -> str:
    """`295 / 300 points, 4 / 6 tokens`."""
    return ", ".join(
        resource.show(gauge.actual, report.language)
        if gauge.max is None
        else f"{gauge.figures()} {resource.name.local(report.language)}"
        for resource, gauge in zip(report.catalog.resources.values(), report.gauges, strict=False)
    )


def _write(before: Report, best: Report, path: Path, output: Path) -> Path:
    from listbuilder.editing.edits import recheck
    from listbuilder.formats.toml_updating import update_toml
    from listbuilder.formats.toml_writer import stamped
    from listbuilder.printing.exporting import export_reports

    source, catalog = before.roster.source, before.roster.catalog
    is_toml_to_toml = path.suffix.lower() == output.suffix.lower() == ".toml"
    keeps_catalog = not (catalog and is_path(catalog)) or path.absolute().parent == output.absolute().parent
    if source and is_toml_to_toml and keeps_catalog:
        write_atomically(output, update_toml(source.text, stamped(best)).text)  # With the player's comments.
        return output
    # The list's own folder tells where a relative path to its catalog starts from.
    return export_reports([recheck(best, replace(best.roster, source=Source(str(path))))], output)
