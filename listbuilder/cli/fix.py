"""The `fix` command."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import click

from listbuilder.cli.suggestions import advice_options, advise
from listbuilder.messages import Message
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


def _conclusion(report: Report, advice: "Advice") -> Iterator[Message]:
    """Yields the closing sentences, which say how sure the advice is and what is left to the player."""
    if report.verdict == "legal":
        yield Message("The list is legal as it is.")
    elif advice.suggestions and advice.proven:
        yield Message("The first is proven best: no fix has fewer edits, or as few and keeps more.")
    elif advice.suggestions:
        yield Message("The first is the best found; the search could not rule out a better one.")
    elif advice.proven:
        yield Message("No edit to the units can clear the errors above. Settle them, and run fix again.")
    else:
        yield Message(
            'No fix was found before the search ran out; there may be one. "listbuilder check" shows the problems.'
        )
    codes = {problem.code for problem in advice.needs}
    if advice.suggestions and "invalid-stat" in codes:
        yield Message("Stats are never made up: to keep a unit with a wrong one, correct it as shown above.")
    if codes & {"unknown-unit", "unknown-option", "unknown-force"}:
        yield Message("Names are never guessed: to keep what an unknown name stands for, correct it as shown above.")
