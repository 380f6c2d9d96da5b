"""The `complete` command."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import click

from listbuilder.cli.suggestions import advice_options, advise
from listbuilder.messages import Message
from listbuilder.validator import Report

if TYPE_CHECKING:
    from listbuilder.advice import Advice


def _split_names(context: click.Context, parameter: click.Parameter, typed: tuple[str, ...]) -> list[str]:
    """Reads a flag that may be repeated, and may hold several names with commas between them."""
    return [name.strip() for names in typed for name in names.split(",") if name.strip()]


@click.command("complete")
@advice_options
@click.option(
    "--only", metavar="NAMES", multiple=True, callback=_split_names, help="Spend only on these units or tags."
)
@click.option("--without", metavar="NAMES", multiple=True, callback=_split_names, help="Spend nothing on these.")
@click.option("--seed", metavar="N", type=int, default=0, help="Another number gives other ideas.")
def command(only: list[str], without: list[str], seed: int, **flags: Any) -> int:
    """Show legal ways to spend what is left.

    It keeps all that the list has, and adds units, options or models. From an empty list it makes a whole army.
    NAMES are units, options or tags, separated by commas.

    \b
    Examples:
      listbuilder complete green.toml
      listbuilder complete green.toml --seed 2 -o green-full.toml
    """
    from listbuilder.advice import complete  # "listbuilder --help" need not wait for it.

    report, advice = advise(lambda it: complete(it, only=only, without=without, seed=seed), _conclusion, **flags)
    if report.limit is None:
        return 2
    return 0 if advice.suggestions else 1


def _conclusion(report: Report, advice: "Advice") -> Iterator[Message]:
    """Yields the closing sentence, which says how sure the advice is or why there is none."""
    if report.limit is None:
        yield Message("Completing a list needs a limit: put one in the list, or give --limit.")
    elif not advice.suggestions and advice.proven:
        yield Message('Nothing that may be added makes this list legal. "listbuilder fix" also removes and changes.')
    elif not advice.suggestions:
        yield Message('No legal list was found by adding to this one; there may be one. Try "listbuilder fix" first.')
    elif not advice.suggestions[0].edits and advice.proven:
        yield Message("Nothing more can be spent.")
    elif not advice.suggestions[0].edits:
        yield Message("No way to spend more was found; there may be one.")
    elif advice.proven:
        yield Message("The first is proven best: no legal list that holds yours comes nearer to the limit.")
    elif report.catalog.has_opaque_rules:
        yield Message("Each of these is legal. There may be other ways.")
    else:
        yield Message("The first is the best found; the search could not rule out a fuller one.")
