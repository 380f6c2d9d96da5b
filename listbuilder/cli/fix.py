"""The `fix` command."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING, Any, Literal

import click

from listbuilder.cli.suggestions import advice_options, advise
from listbuilder.messages import Message
from listbuilder.validator import Report

if TYPE_CHECKING:
    from listbuilder.advice import Advice


@click.command("fix")
@advice_options
@click.option(
    "--prefer",
    type=click.Choice(["fewest", "most"], case_sensitive=False),
    default="fewest",
    help="Put first the fewest edits, or the most of the army kept.",
)
def command(prefer: Literal["fewest", "most"], **flags: Any) -> int:
    """Show changes that make a list legal.

    The fewest edits come first, and the fix that keeps the most is always shown too. The limit is never changed.

    \b
    Examples:
      listbuilder fix green.toml
      listbuilder fix green.toml --event cup.toml --prefer most -o green-fixed.toml
    """
    from listbuilder.advice import fix  # "listbuilder --help" need not wait for it.

    _, advice = advise(partial(fix, prefer=prefer), partial(_conclusion, prefer), **flags)
    return 0 if advice.suggestions else 1


def _conclusion(prefer: str, report: Report, advice: "Advice") -> Iterator[Message]:
    """Yields the closing sentences, which say how sure the advice is and what is left to the player."""
    if advice.suggestions and not advice.suggestions[0].edits:
        yield Message("The list is legal as it is.")
        return
    if report.verdict == "legal":
        yield Message("The list is legal, but it needs models that you do not own.")
    if advice.suggestions and report.catalog.has_opaque_rules:
        yield Message("Each of these is legal. There may be other ways.")
    elif advice.suggestions and prefer == "most" and advice.proven:
        yield Message("The first comes to the limit exactly, so no fix keeps more.")
    elif advice.suggestions and prefer == "most":
        yield Message("The first keeps the most of the fixes that were found.")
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
    has_fuller = any(one.report.total > advice.suggestions[0].report.total for one in advice.suggestions)
    if prefer == "fewest" and has_fuller and not report.catalog.has_opaque_rules:
        yield Message("Another keeps more of the army; --prefer most puts it first.")
    codes = {problem.code for problem in advice.needs}
    if advice.suggestions and "invalid-stat" in codes:
        yield Message("Stats are never made up: to keep a unit with a wrong one, correct it as shown above.")
    if codes & {"unknown-unit", "unknown-option", "unknown-force"}:
        yield Message("Names are never guessed: to keep what an unknown name stands for, correct it as shown above.")
