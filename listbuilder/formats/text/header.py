"""Lines about the list as a whole: its game, limit, name, player, notes and total."""

import re
from collections.abc import Sequence
from dataclasses import replace

from listbuilder.catalog.finding import is_path
from listbuilder.catalog.model import Catalog, Resource
from listbuilder.files.decoding import clean_line
from listbuilder.formats.text.drafts import Stated
from listbuilder.formats.text.figures import read_tokens
from listbuilder.formats.text.games import Game
from listbuilder.formats.text.lexicon import Lexicon
from listbuilder.formats.text.lines import Line, UnclearError
from listbuilder.formats.text.suspicion import Suspicion, may_list_units
from listbuilder.formats.text.tokens import DASHES, Token
from listbuilder.names import fold
from listbuilder.numbers import parse_number, show_number
from listbuilder.problems import Address, Span

_LABELS = ("player", "list", "name", "notes", "language", "game", "limit", "unread", "skipped")
_LABEL_SIGNS = frozenset([*":=\t|;,", *DASHES])
_VERSION = re.compile(r"\b(?:v|version )[0-9]+(?:\.[0-9]+)*|(?<![0-9.])[0-9]+(?:\.[0-9]{1,2}){2}\b", re.IGNORECASE)
_THOUSANDS_GAP = re.compile(r"(?<=[0-9])[ \xa0](?=[0-9]{3}\b)")


class Header:
    def __init__(self, catalog: Catalog, lexicon: Lexicon, suspicion: Suspicion) -> None:
        self.catalog, self.lexicon, self.suspicion = catalog, lexicon, suspicion
        self.values: dict[str, str] = {}  # By the key of a list file: catalog, name, player and language.
        self.notes: list[str] = []
        self.is_friendly = False
        self.limit: Stated | None = None
        self.totals: list[Stated] = []
        self.unlabelled: list[Stated] = []  # A limit or a total, by where they stand.
        self.spans: dict[Address, Span] = {}

    def read(self, line: Line, is_under_a_unit: bool) -> bool:
        """Whether it is such a line."""
        return self._read_figures(line, is_under_a_unit) or self._read_label(line, is_under_a_unit)

    def name_game(self, named: str, line: Line, is_own: bool) -> None:
        """Another game than the catalog's wins, so that it cannot pass."""
        earlier = self.values.get("catalog")
        was_own = earlier is not None and fold(earlier) in self.catalog.lineage_spellings
        if earlier is None or (was_own and not is_own):
            self.values["catalog"], self.spans["catalog",] = named, line.span()
        if earlier is not None and fold(earlier) != fold(named) and not (was_own and is_own):
            raise UnclearError(f'the text names two games, "{earlier}" and "{named}"', "keep one")

    def set_limit(self, stated: Stated) -> None:
        if self.limit and self.limit.token.value != stated.token.value:
            limits = " and ".join(show_number(limit.token.value) for limit in (self.limit, stated))
            raise UnclearError(f"the text gives two limits, {limits}", "keep one")
        self.limit = stated
        self.spans["limit",] = stated.line.span(stated.token)

    def _read_label(self, line: Line, is_under_a_unit: bool) -> bool:
        """`Player: Ben`. In quotes the value may be anything; without them it must not look like a part of the army."""
        tokens = line.tokens[1:] if line.tokens and line.tokens[0].is_mark("|") else line.tokens
        label = next((label for label in _LABELS if tokens and tokens[0].says(label)), None)
        if label is None or len(tokens) < 2 or not tokens[1].is_mark(_LABEL_SIGNS):
            return False
        said = [token for token in tokens[2:] if token.kind != "mark"]
        is_quoted = len(said) == 1 and said[0].kind == "quote"
        value = said[0].text if is_quoted else plain_value(line.raw[tokens[1].end :])
        if is_under_a_unit and label in ("name", "notes"):
            if not is_quoted and not self.suspicion.of(line):
                line.tokens = [tokens[0], Token("quote", value, tokens[1].end, len(line.raw))]
            return False
        if said and not is_quoted and label not in ("unread", "game") and self._is_suspect(label, line, tokens):
            return False
        line.kind, line.meaning = "header", f"{label}: {clean_line(value)}"
        if label in ("unread", "skipped"):
            line.kind, line.meaning = "unread" if label == "unread" else "skipped", clean_line(value)
        elif label == "notes":
            self.notes.append(value)
        elif value := clean_line(value):
            self._set(label, value, Stated(line, tokens[-1]))
        return True

    def _is_suspect(self, label: str, line: Line, tokens: Sequence[Token]) -> bool:
        if label in ("notes", "skipped"):
            return self.suspicion.of(line) is not None
        is_header_row = all(token.kind in ("name", "mark") for token in tokens) and not tokens[1].is_mark(":")
        # A player may well be called as a unit is.
        return is_header_row or may_list_units(tokens[2:] if label == "player" else tokens[1:])

    def _set(self, label: str, value: str, stated: Stated) -> None:
        if label == "limit":
            if (limit := parse_number(value)) is None:
                raise UnclearError(f'"{value}" is not a limit', "write a number, as in Limit: 1000")
            self.set_limit(Stated(stated.line, replace(stated.token, value=limit)))
        elif label == "game":
            if is_path(value):
                raise UnclearError("a text list cannot name its catalog by a path", "write the game's name")
            self.name_game(value, stated.line, fold(value) in self.catalog.lineage_spellings)
        else:
            key, value = {"list": "name"}.get(label, label), value.lower() if label == "language" else value
            if fold(self.values.setdefault(key, value)) != fold(value):
                message = f'the text gives two {key}s, "{self.values[key]}" and "{value}"'
                raise UnclearError(message, "keep one; each list needs a text of its own")
            self.spans[key,] = stated.line.span()

    def _read_figures(self, line: Line, is_under_a_unit: bool) -> bool:
        """A line of nothing but the game, the limit and the total."""
        if any(token.is_entry for token in line.tokens):
            return False
        text = _VERSION.sub(lambda version: " " * len(version[0]), _THOUSANDS_GAP.sub("\u202f", line.raw))
        tokens = line.tokens if text == line.raw else read_tokens(text, self.lexicon, line.start)
        tokens = [token for token in tokens if not token.is_mark(frozenset(",;:+|\t.!()[]=") | DASHES)]
        games = [game for token in tokens for game in token.find(Game)[:1]]
        figures = [token for token in tokens if token.is_figure]
        has_label = bool(games) or any(token.says("total", "limit", "friendly") for token in tokens)
        if not all(map(self._is_about_the_list, tokens)) or not (figures or games or has_label):
            return False
        if not has_label and (any(token.says("list", "game") for token in tokens) or self._is_units_own(figures)):
            return False
        if is_under_a_unit and not has_label and not line.follows_blank and line.marker:
            return False
        line.kind = "header"
        for game in games:
            self.name_game(game.id, line, game.is_own)
        self.is_friendly |= any(token.says("friendly") for token in tokens)
        line.meaning = ", ".join(f"game: {game.id}" for game in games)
        self._sort_figures(line, tokens)
        return True

    def _is_about_the_list(self, token: Token) -> bool:
        if token.is_figure:
            is_other_resource = token.says("points") and token.resource is None
            return (
                token.kind not in ("by", "each")
                and not is_other_resource
                and (token.kind != "times" or bool(token.exact))
            )
        is_word = token.says("total", "limit", "friendly", "game", "list", "the") or token.is_mark("/")
        return is_word or bool(token.find(Game) or token.find(Resource))

    def _is_units_own(self, figures: Sequence[Token]) -> bool:
        return all(token.kind in ("size", "bare") for token in figures)

    def _sort_figures(self, line: Line, tokens: Sequence[Token]) -> None:
        figures = [index for index, token in enumerate(tokens) if token.is_figure]
        labels = [index for index, token in enumerate(tokens) if token.says("total", "limit") and not token.is_figure]
        labels_lead = bool(labels and figures) and labels[0] < figures[0]
        for index in figures:
            token = tokens[index]
            near = tokens[max(index - 2, 0) : index][::-1] if labels_lead or index == figures[-1] else []
            near = [*near, *tokens[index + 1 : index + 2]] if not labels_lead else near
            label = next((word for other in near for word in ("total", "limit") if other.says(word)), "")
            if index + 2 in figures and _parts_total_from_limit(tokens[index + 1]):
                label = "total"
            elif index - 2 in figures and _parts_total_from_limit(tokens[index - 1]):
                label = "limit"
            if token.kind == "times" or token.says("models") or token.resource not in (None, self.catalog.resource):
                if label == "limit":
                    raise UnclearError(f"a limit is of {self.catalog.resource.name}", "write it so")
                self.totals.append(Stated(line, token))
            elif label == "limit":
                self.set_limit(Stated(line, token))
            else:
                (self.totals if label else self.unlabelled).append(Stated(line, replace(token, kind="price")))


def plain_value(text: str) -> str:
    """What follows a label, without the decoration around it."""
    return clean_line(text).strip("*_`+|;, ")


def _parts_total_from_limit(token: Token) -> bool:
    return token.is_mark("/") or token.says("the")
