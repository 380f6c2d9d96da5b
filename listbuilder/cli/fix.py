from typing import TYPE_CHECKING, Any

import click

from listbuilder.cli.suggestions import advice_options, advise
from listbuilder.validator import Report

if TYPE_CHECKING:
    from listbuilder.advice import Advice


@click.command("fix")
@advice_options
def command(**flags: Any) -> int:
    """Show the smallest changes that make a list legal.

    The best comes first: the fewest edits, and then the most points kept. The limit is never changed.

    \b
    Examples:
      listbuilder fix green.toml
      listbuilder fix green.toml --event cup.toml -o green-fixed.toml
    """
    from listbuilder.advice import fix  # "listbuilder --help" need not wait for it.

    _, advice = advise(fix, _conclusion, **flags)
    return 0 if advice.suggestions else 1


def _conclusion(report: Report, advice: "Advice") -> str:
    if report.verdict == "legal":
        return "The list is legal as it is."
    if not advice.suggestions:
        if advice.proven:
            return "No edit to the units can clear the errors above. Settle them, and run fix again."
        return 'No fix was found before the search ran out; there may be one. "listbuilder check" shows the problems.'
    stats = " Stats are never made up: to keep a unit with a wrong one, correct it as shown above." * bool(advice.needs)
    if advice.proven:
        return f"The first is proven best: no fix has fewer edits, or as few and keeps more.{stats}"
    return f"The first is the best found; the search could not rule out a better one.{stats}"
