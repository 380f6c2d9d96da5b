from typing import TYPE_CHECKING, Any

import click

from listbuilder.cli.suggestions import advice_options, advise
from listbuilder.validator import Report

if TYPE_CHECKING:
    from listbuilder.advice import Advice


def _split(context: click.Context, parameter: click.Parameter, typed: tuple[str, ...]) -> list[str]:
    return [name.strip() for names in typed for name in names.split(",") if name.strip()]


@click.command("complete")
@advice_options
@click.option("--only", metavar="NAMES", multiple=True, callback=_split, help="Spend only on these units or tags.")
@click.option("--without", metavar="NAMES", multiple=True, callback=_split, help="Spend nothing on these.")
@click.option("--seed", metavar="N", type=int, default=0, help="Another number gives other ideas.")
def command(only: list[str], without: list[str], seed: int, **flags: Any) -> int:
    """Show legal ways to spend what is left.

    It keeps all that the list has, and adds units, options or models. From an empty list it makes a whole army.
    NAMES are units, options or tags, parted by commas.

    \b
    Examples:
      listbuilder complete green.toml
      listbuilder complete green.toml --seed 2 -o green-full.toml
    """
    from listbuilder.advice import complete  # "listbuilder --help" need not wait for it.

    report, advice = advise(lambda it: complete(it, only=only, without=without, seed=seed), _conclusion, **flags)
    return 0 if advice.suggestions else 2 if report.limit is None else 1


def _conclusion(report: Report, advice: "Advice") -> str:
    if report.limit is None:
        return "Completing a list needs a limit: put one in the list, or give --limit."
    if not advice.suggestions:
        if advice.proven:
            return 'Nothing that may be added makes this list legal. "listbuilder fix" also removes and changes.'
        return 'No legal list was found by adding to this one; there may be one. Try "listbuilder fix" first.'
    if not advice.suggestions[0].edits:
        return "Nothing more can be spent." if advice.proven else "No way to spend more was found; there may be one."
    if advice.proven:
        return "The first is proven best: no legal list that holds yours comes nearer to the limit."
    return "The first is the best found; the search could not rule out a fuller one."
