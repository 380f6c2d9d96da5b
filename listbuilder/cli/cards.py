"""The `cards` command, which prints a game's reference deck."""

from typing import Any

import click

from listbuilder.catalog import load_catalog
from listbuilder.cli.options import language_option
from listbuilder.cli.printing import LONG_JOB, announce, output_path, print_options
from listbuilder.cli.progress import ProgressLine
from listbuilder.messages import Wording
from listbuilder.printing.options import PrintOptions


@click.command("cards")
@click.argument("reference", metavar="CATALOG")
@print_options
@language_option
def command(
    reference: str, output: str | None, language: str | None, force: bool, output_format: str, **flags: Any
) -> int:
    """Print a card for every unit of a game, and its reference sheet.

    CATALOG is an id or a path. OUT ends in .pdf, .html or .md; without it, a PDF goes into the folder "exports".

    \b
    Example:
      listbuilder cards my-game --cards tarot -o deck.pdf
    """
    from listbuilder.printing.exporting import export_deck  # "listbuilder --help" need not wait for it.

    catalog = load_catalog(reference)
    target = output_path(output, f"{catalog.id}-cards", [catalog.path], force)
    warnings: list[Wording] = []
    with ProgressLine(LONG_JOB) as progress:
        written = export_deck(catalog, language, target, PrintOptions(**flags), progress, warnings.append)
    announce(written, warnings, output_format, catalog=catalog.id)
    return 0
