"""Lines about the list as a whole: its game, limit, name, player, notes and total."""

from collections.abc import Sequence
from dataclasses import replace

from listbuilder.catalog.finding import is_path
from listbuilder.catalog.model import Catalog, Link, Stat
from listbuilder.files.decoding import clean_line
from listbuilder.formats.text.columns import Columns
from listbuilder.formats.text.drafts import Stated
from listbuilder.formats.text.games import Game
from listbuilder.formats.text.lexicon import Lexicon
from listbuilder.formats.text.lines import LABELS, Line, UnclearError
from listbuilder.formats.text.summaries import read_summary
from listbuilder.formats.text.suspicion import Suspicion, may_list_units
from listbuilder.formats.text.tokens import DASHES, Token
from listbuilder.names import fold
from listbuilder.numbers import parse_number, show_number
from listbuilder.problems import Address, Span

_LABEL_SIGNS = frozenset([*":=\t|;,", *DASHES])


class Header:
    def __init__(self, catalog: Catalog, lexicon: Lexicon, suspicion: Suspicion) -> None:
        self.catalog, self.lexicon, self.suspicion = catalog, lexicon, suspicion
        self.values: dict[str, str] = {}  # The catalog, and what follows each label.
        self.notes: list[str] = []
        self.is_friendly = False
        self.limit: Stated | None = None
        self.totals: list[Stated] = []
        self.unlabelled: list[Stated] = []  # A limit or a total, by where they stand.
        self.spans: dict[Address, Span] = {}

    def read(self, line: Line, is_under_a_unit: bool) -> bool:
        """Whether it is such a line."""
        if is_under_a_unit and any(token.find(Stat) or token.find(Link) for token in line.tokens[:1]):
            return False
        return self._read_summary(line, is_under_a_unit) or self._read_label(line, is_under_a_unit)

    @property
    def player(self) -> str | None:
        """Beside the list's name, a plain "Name:" is the player's."""
        return self.values.get("player") or (self.values.get("name") if "list" in self.values else None)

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
        label = next((label for label in LABELS if tokens and tokens[0].says(label)), None)
        if label is None or len(tokens) < 2 or not tokens[1].is_mark(_LABEL_SIGNS):
            return False
        said = [token for token in tokens[2:] if token.kind != "mark"]
        is_quoted = len(said) == 1 and said[0].kind == "quote"
        value = said[0].text if is_quoted else plain_value(line.raw[tokens[1].end :])
        if is_under_a_unit and label in ("name", "notes"):
            if not is_quoted and not self.suspicion.of(line):
                line.tokens = [tokens[0], Token("quote", value, tokens[1].end, len(line.raw))]
            return False
        if said and not is_quoted and self._is_suspect(label, line, tokens):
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
        if label in ("unread", "game"):  # A game that is known is found in the line whatever else it says.
            return label == "game" and any(token.find(Game) for token in tokens)
        if label in ("notes", "skipped"):
            return self.suspicion.of(line) is not None
        is_header_row = Columns.of(line) is not None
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
            if fold(self.values.setdefault(label, value)) != fold(value):
                message = f'the text gives two {label}s, "{self.values[label]}" and "{value}"'
                raise UnclearError(message, "keep one; each list needs a text of its own")
            self.spans["name" if label == "list" else label,] = stated.line.span()

    def _read_summary(self, line: Line, is_under_a_unit: bool) -> bool:
        summary = read_summary(line, self.lexicon)
        if summary is None or (is_under_a_unit and line.marker and not summary.is_labelled):
            return False
        line.kind = "header"
        line.meaning = ", ".join([*(f"game: {game.id}" for game in summary.games), *["friendly"] * summary.is_friendly])
        self.is_friendly |= summary.is_friendly
        for game in summary.games:
            self.name_game(game.id, line, game.is_own)
        for token, label in summary.figures.items():
            is_headcount = token.kind == "times" or (token.says("models") and token.resource is None)
            if label == "left" and not is_headcount:
                line.meaning = line.meaning or f"left: {token.text}"
            elif is_headcount or token.resource not in (None, self.catalog.resource):
                if label == "limit":
                    raise UnclearError(f"a limit must be in {self.catalog.resource.name}", "correct it")
                self.totals.append(Stated(line, token))
            elif label == "limit":
                self.set_limit(Stated(line, token))
            else:
                (self.totals if label else self.unlabelled).append(Stated(line, replace(token, kind="price")))
        return True


def plain_value(text: str) -> str:
    """What follows a label, without the decoration around it."""
    return clean_line(text).strip('*_`+|;," ')
