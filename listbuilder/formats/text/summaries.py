"""A line of nothing but the game, the limit and the total, such as `My Game, 300 points` or `Total: 165/300`."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from listbuilder.catalog.model import Resource
from listbuilder.formats.text.drafts import MOST_FIGURES
from listbuilder.formats.text.figures import read_tokens
from listbuilder.formats.text.games import Game
from listbuilder.formats.text.lexicon import Lexicon
from listbuilder.formats.text.lines import Line
from listbuilder.formats.text.tokens import Token

_VERSION = re.compile(r"\b(?:v|version )[0-9]+(?:\.[0-9]+)*|(?<![0-9.])[0-9]+(?:\.[0-9]{1,2}){2}\b", re.IGNORECASE)
# With no count or size on the line, a plain space can only be grouping thousands.
_THOUSANDS_GAP = re.compile(r"(?<=[0-9])[ \xa0](?=[0-9]{3}\b)")
_LABELS = ("total", "limit", "left")
_KEPT_MARKS = frozenset(",;/")


class Summary(NamedTuple):
    games: list[Game]
    is_friendly: bool
    figures: dict[Token, str]  # Each with its label: "total", "limit", "left" or none.

    @property
    def is_labelled(self) -> bool:
        return bool(self.games) or self.is_friendly or any(self.figures.values())


def read_summary(line: Line, lexicon: Lexicon) -> Summary | None:
    if any(token.is_entry for token in line.tokens):
        return None
    text = _VERSION.sub(lambda version: " " * len(version[0]), _THOUSANDS_GAP.sub("\u202f", line.raw))
    tokens = line.tokens if text == line.raw else read_tokens(text, lexicon, line.start)
    tokens = [token for token in tokens if token.kind != "mark" or token.text in _KEPT_MARKS]
    if not all(map(_belongs, tokens)) or sum(token.is_figure for token in tokens) > MOST_FIGURES:
        return None
    games = [game for token in tokens for game in token.find(Game)[:1]]
    summary = Summary(games, any(token.says("friendly") for token in tokens), _labelled(tokens))
    return summary if summary.is_labelled or _is_lone_total(tokens) else None


def _belongs(token: Token) -> bool:
    if token.is_figure:
        is_of_units = token.kind == "times" and token.says("teams", "count")
        is_foreign = token.says("points") and token.resource is None
        return is_of_units or not (token.kind in ("by", "each", "times") or is_foreign)
    is_word = token.says(*_LABELS, "friendly", "game", "list", "the")
    return is_word or token.kind == "mark" or bool(token.find(Game) or token.find(Resource))


def _labelled(tokens: Sequence[Token]) -> dict[Token, str]:
    """A label is for the next figure, unless it closes a phrase, as in `300 point limit`."""
    figures: dict[Token, str] = {}
    waiting = ""
    for before, token, after in zip([None, *tokens], tokens, [*tokens[1:], None], strict=False):
        label = next((word for word in _LABELS if token.says(word)), "")
        if token.is_figure:
            figures[token], waiting = waiting, ""
        elif before and before.is_figure and after and after.is_figure and (token.is_mark("/") or token.says("the")):
            figures[before], waiting = "total", "limit"
        elif label and before and figures.get(before) == "" and not (after and after.is_figure):
            figures[before] = label
        else:
            waiting = label or waiting
    return figures


def _is_lone_total(tokens: Sequence[Token]) -> bool:
    """Not a title, a unit's size or a telephone number."""
    kinds = [token.kind for token in tokens if token.is_figure]
    is_title = any(token.says("list", "game") for token in tokens)
    return kinds.count("number") <= 1 and not is_title and not {"size", "bare"}.issuperset(kinds)
