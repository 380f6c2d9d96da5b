"""The colour that a list gives to its screens and its tile."""

from functools import lru_cache

from listbuilder.printing.palette import palette_for
from listbuilder.roster.colours import colour_code
from listbuilder.validator import Report


def colour_of(report: Report) -> str | None:
    """Returns the army's own colour, or else its game's."""
    return (colour_code(report.roster.colour) if report.roster.colour else None) or report.catalog.accent


@lru_cache(maxsize=64)
def game_colour(colour: str | None) -> str:
    """Returns an army's or a game's colour, darkened so that white text can be read on it."""
    return palette_for(colour, black_and_white=False).accent
