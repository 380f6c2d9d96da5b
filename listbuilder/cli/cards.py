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
@click.option("--faction", metavar="NAME", help="Print this faction's units, of BattleScribe data.")
@print_options
@language_option
def command(
    reference: str,
    faction: str | None,
    output: str | None,
    language: str | None,
    force: bool,
    output_format: str,
    **flags: Any,
) -> int:
    """Print a card for every unit of a game, and its reference sheet.

    CATALOG is an id or a path. OUT ends in .pdf, .html or .md; without it, a PDF goes into the folder "exports".

    \b
    Example:
      listbuilder cards my-game --cards tarot -o deck.pdf
    """
    # "listbuilder --help" need not wait for these.
    from listbuilder.authoring.battlescribe.price_list import faction_cards
    from listbuilder.printing.exporting import export_deck

    catalog = load_catalog(reference)
    if faction and not catalog.has_opaque_rules:
        raise click.UsageError("--faction is for BattleScribe data; this catalog's deck is printed whole")
    stem = faction or catalog.name if catalog.has_opaque_rules else catalog.id
    target = output_path(output, f"{stem}-cards", [catalog.path], force)
    warnings: list[Wording] = []
    with ProgressLine(LONG_JOB) as progress:
        cards = faction_cards(catalog, faction, language, progress)
        written = export_deck(catalog, language, target, PrintOptions(**flags), progress, warnings.append, cards)
    announce(written, warnings, output_format, catalog=catalog.id)
    return 0
