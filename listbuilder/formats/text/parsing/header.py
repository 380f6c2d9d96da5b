"""Reads the lines about the list as a whole: its game, limit, name, player, notes and total."""

import re
from collections.abc import Sequence
from dataclasses import replace

from listbuilder.catalog.finding import is_path
from listbuilder.files.decoding import clean_line
from listbuilder.formats.text.drafts import Figure
from listbuilder.formats.text.labels import LABEL_NAMES, LabelledValues, require_one_limit
from listbuilder.formats.text.scanning.likeness import Likeness, is_more_than_a_name, may_list_units
from listbuilder.formats.text.scanning.lines import LABEL_SIGNS, LABELS, Line, UnclearError
from listbuilder.formats.text.scanning.tokens import Token, read_tokens, token_at
from listbuilder.messages import Layout, Message
from listbuilder.names import fold
from listbuilder.numbers import Number, parse_number

_FIGURE_LABELS = ("total", "limit", "left")
_MOST_FIGURES = 8
_VERSION = re.compile(r"\b(?:v|version )[0-9]+(?:\.[0-9]+)*|(?<![0-9.])[0-9]+(?:\.[0-9]{1,2}){2}\b", re.IGNORECASE)
# With no count or size on the line, a plain space can only be grouping thousands.
_THOUSANDS_GAP = re.compile(r"(?<=[0-9])[ \xa0](?=[0-9]{3}\b)")


class Header(LabelledValues):
    """What the text says about the list as a whole."""

    def __init__(self, likeness: Likeness) -> None:
        super().__init__()
        self.likeness, self.catalog = likeness, likeness.catalog
        self.is_friendly = False
        self.limit: Figure | None = None
        self.totals: list[Figure] = []  # These state the list's cost, or how many models or units it has.
        self.unspent: list[Figure] = []
        self.unlabelled: list[Figure] = []  # Each is the limit or the total, depending on where it stands.
        self.choices: list[Figure] = []  # These name a faction or the like beside the game.

    def read(self, line: Line, is_under_a_unit: bool) -> bool:
        """Takes in the line if it is about the list as a whole, and says whether it is."""
        first = token_at(line.tokens, 0).means
        if is_under_a_unit and (first.stats or first.links):
            return False
        if [token.says("total") for token in line.tokens if token.kind != "mark"] == [True]:
            line.kind, line.meanings = "header", [Message("no part of the army")]  # A table's total was left empty.
            return True
        return self._read_summary(line, is_under_a_unit) or self._read_label(line, is_under_a_unit)

    def name_game(self, named: str, line: Line, is_own: bool) -> None:
        """Another game than the catalog's takes the place of the catalog's own, so that the list cannot pass."""
        earlier = self.values.get("catalog")
        was_own = earlier is not None and fold(earlier) in self.catalog.lineage_spellings
        if earlier is None or (was_own and not is_own):
            self.values["catalog"], self.spans["catalog",] = named, line.span()
        if earlier is not None and fold(earlier) != fold(named) and not (was_own and is_own):
            wording = Message('the text names two games, "{first}" and "{second}"', first=earlier, second=named)
            raise UnclearError(wording, Message("keep one"))

    def set_limit(self, figure: Figure) -> None:
        if self.limit:
            require_one_limit(self.limit.token.value, figure.token.value)
        self.limit, self.spans["limit",] = figure, figure.line.span(figure.token)

    def place_unlabelled(self, first_line: float, last_line: float) -> None:
        """Takes a lone figure below the units for the total, and one above them or beside the game for the limit."""
        figures, self.unlabelled = self.unlabelled, []
        for figure in figures:
            line = figure.line
            if line.number < first_line or any(token.means.games for token in line.tokens):
                self.unlabelled.append(figure)
            elif line.number > last_line:
                self.totals.append(figure)
            else:
                advice = Message("put it on its unit's line; the list's total goes below the last unit")
                line.refuse(UnclearError(Message('it is not clear what "{text}" belongs to', text=line.text), advice))
        if self.unlabelled and not self.limit:
            offered = [figure for figure in self.unlabelled if figure.token.value in self.catalog.resource.limits]
            self.set_limit((offered or self.unlabelled)[-1])

    def settle_unlabelled(self, total: Number | None) -> None:
        """Lets the true total, if it is known, explain the figures above the units that are not the limit."""
        resource, limit = self.catalog.resource, self.limit
        is_total = limit is not None and limit in self.unlabelled and limit.token.value == total
        if is_total and resource.limits and total not in resource.limits and not self.is_friendly:
            self.limit = None
        for figure in self.unlabelled:
            value = figure.token.value
            if self.limit and value == self.limit.token.value:
                continue
            if total in (None, value):
                self.totals.append(figure)
            else:
                wording = Message("{number} is neither the list's limit nor its total", number=value)
                figure.line.refuse(UnclearError(wording, Message('write "Limit:" or "Total:" before it')))
        if self.limit:
            self.limit.line.meanings.append(Message("limit: {amount}", amount=resource.amount(self.limit.token.value)))
        for line, token in self.totals:
            line.kind = line.kind if line.meanings else "total"
            stated = token.text if token.resource or token.means.words else token.value
            line.meanings.append(Message("total: {amount}", amount=stated))
        for line, token in self.unspent:
            line.meanings.append(Message("unspent: {amount}", amount=token.value))

    def _read_label(self, line: Line, is_under_a_unit: bool) -> bool:
        """Reads a line such as `Player: Ben`. Unless the value is in quotes, it must not look like part of the army."""
        tokens = line.tokens[1:] if token_at(line.tokens, 0).is_mark("|") else line.tokens
        if not (token_at(tokens, 1).is_mark(LABEL_SIGNS) and tokens[0].says(*LABELS)):
            return False
        label = next(label for label in LABELS if tokens[0].says(label))
        said = [token for token in tokens[2:] if token.kind != "mark"]
        is_quoted = len(said) == 1 and said[0].kind == "quote"
        value = said[0].text if is_quoted else without_decoration(line.between(tokens[1].end, len(line.raw)))
        if is_under_a_unit and label in ("name", "notes"):
            if not is_quoted and not self.likeness.may_be_army(value):
                line.tokens = [tokens[0], Token("quote", value, tokens[1].end, len(line.raw))]
            return False
        if said and not is_quoted and self._is_suspect(label, value, tokens):
            return False
        line.kind = "header"
        line.meanings.append(Layout("{label}: {value}", label=LABEL_NAMES.get(label, label), value=clean_line(value)))
        if label in ("unread", "skipped"):
            line.kind, line.kept = "unread" if label == "unread" else "skipped", clean_line(value)
        elif label == "notes":
            self.notes.append(value)
        elif value := clean_line(value):
            self._set(label, value, Figure(line, tokens[-1]))
        return True

    def _is_suspect(self, label: str, value: str, tokens: Sequence[Token]) -> bool:
        """Says whether a value without quotes could hold more than its label tells."""
        if label == "game":  # A game that is known is found in the line whatever else it says.
            return any(token.means.games for token in tokens)
        if label in ("notes", "skipped"):
            return self.likeness.may_be_army(value)
        if label == "player":
            return may_list_units(tokens[2:]) or is_more_than_a_name(tokens[2:])
        return label != "unread" and may_list_units(tokens[1:])

    def _set(self, label: str, value: str, figure: Figure) -> None:
        if label == "limit":
            if (limit := parse_number(value)) is None:
                wording = Message('"{text}" is not a limit', text=value)
                raise UnclearError(wording, Message("write a number, as in Limit: 1000"))
            figure.line.meanings.clear()
            self.set_limit(Figure(figure.line, replace(figure.token, value=limit)))
        elif label == "game":
            if is_path(value):
                wording = Message("a text list cannot name its catalog by a path")
                raise UnclearError(wording, Message("write the game's name"))
            self.name_game(value, figure.line, fold(value) in self.catalog.lineage_spellings)
        else:
            self.set_value(label, value, figure.line)

    def _is_choice(self, token: Token) -> bool:
        return self.likeness.is_list_level(token) and not token.is_unit

    def _read_summary(self, line: Line, is_under_a_unit: bool) -> bool:
        """Reads a line of nothing but the game, the limit and the total, such as `My Game, 300 points` or `165/300`."""
        names = [token for token in line.tokens if token.is_entry]
        if names and not (any(token.means.games for token in line.tokens) and all(map(self._is_choice, names))):
            return False
        text = _VERSION.sub(lambda version: " " * len(version[0]), _THOUSANDS_GAP.sub("\u202f", line.raw))
        tokens = line.tokens if text == line.raw else read_tokens(text, self.likeness.vocabulary, line.start)
        tokens = [token for token in tokens if token.is_mark(",;/") or not (token.kind == "mark" or token.is_entry)]
        if not all(map(_fits_a_summary, tokens)) or len(labels := label_figures(tokens)) > _MOST_FIGURES:
            return False
        games = [token.means.games[0] for token in tokens if token.means.games]
        is_friendly = any(token.says("friendly") for token in tokens)
        is_labelled = games or is_friendly or any(labels.values())
        if not is_labelled and ((is_under_a_unit and line.marker) or not _is_lone_total(tokens)):
            return False
        line.kind, line.meanings = (
            "header",
            [Layout("{label}: {id}", label=LABEL_NAMES["game"], id=game.id) for game in games],
        )
        self.choices += [Figure(line, name) for name in names]
        if is_friendly:
            self.is_friendly = True
            line.meanings.append(Message("friendly game"))
        for game in games:
            self.name_game(game.id, line, game.is_own)
        for token, label in labels.items():
            figure = Figure(line, token)
            if is_headcount(token) or token.resource not in (None, self.catalog.resource):
                if label == "limit":
                    wording = Message("a limit must be in {resource}", resource=self.catalog.resource.name)
                    raise UnclearError(wording, Message("correct it"))
                (self.unspent if label == "left" and token.resource else self.totals).append(figure)
            elif label == "limit":
                self.set_limit(figure)
            else:
                figures = {"total": self.totals, "left": self.unspent, "": self.unlabelled}[label]
                figures.append(Figure(line, replace(token, kind="price")))
        return True


def without_decoration(text: str) -> str:
    return clean_line(text).strip('*_`+|;," ')


def is_headcount(token: Token) -> bool:
    """Says whether a figure gives the number of units or of models in words, as `5 units` does."""
    return token.kind in ("count", "models")


def label_figures(tokens: Sequence[Token]) -> dict[Token, str]:
    """Gives each figure its label, or none. A label is for the next figure, unless it ends `300 point limit`."""
    labels: dict[Token, str] = {}
    waiting = ""
    for index, token in enumerate(tokens):
        before, after = token_at(tokens, index - 1), token_at(tokens, index + 1)
        label = next((word for word in _FIGURE_LABELS if word in token.means.words), "")
        if token.is_figure:
            labels[token], waiting = waiting, ""
        elif before.is_figure and after.is_figure and (token.is_mark("/") or token.says("the")):
            labels[before], waiting = "total", "limit"
        elif label and labels.get(before) == "" and not after.is_figure:
            labels[before] = label
        else:
            waiting = label or waiting
    return labels


def _fits_a_summary(token: Token) -> bool:
    if token.is_figure:
        return token.kind not in ("by", "each", "times") and not (token.says("points") and token.resource is None)
    is_word = token.says(*_FIGURE_LABELS, "friendly", "game", "list", "the")
    return is_word or token.kind == "mark" or bool(token.means.games or token.means.resources)


def _is_lone_total(tokens: Sequence[Token]) -> bool:
    """Says whether figures with no label are a total, as opposed to a title, a unit's size or a telephone number."""
    kinds = [token.kind for token in tokens if token.is_figure]
    is_title = any(token.says("list", "game") for token in tokens)
    return kinds.count("number") <= 1 and not is_title and not {"size", "models", "round", "quantity"}.issuperset(kinds)
