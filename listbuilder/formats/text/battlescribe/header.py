"""Reads the lines about the list as a whole, such as `Player: Ben`, `Limit: 1000 pts` and `++ Total: [990pts] ++`."""

import re
from collections.abc import Mapping
from functools import cache

from listbuilder.catalog.battlescribe.game import Game
from listbuilder.formats.text.battlescribe.items import read_prices
from listbuilder.formats.text.labels import LABEL_NAMES, LabelledValues, require_one_limit
from listbuilder.formats.text.scanning.lines import LABELS, Line, UnclearError
from listbuilder.formats.text.scanning.tokens import QUOTE, unquoted
from listbuilder.formats.text.scanning.vocabulary import word_tables
from listbuilder.messages import Layout, Message
from listbuilder.names import fold
from listbuilder.numbers import Number, parse_number
from listbuilder.roster import NEW_RECRUIT

BUILDER_LINE = "Builder: New Recruit"

_KEYS = (*LABELS, "total", "choice", "force", "within", "friendly")
_LABELLED = re.compile(r"(?P<label>[^:]{1,30})(?:: ?(?P<value>.*))?")


def split_label(text: str) -> tuple[str, str, bool]:
    """Returns the key of words.toml that a line starts with, its value, and whether that is in quotes."""
    found = _LABELLED.fullmatch(text)
    key = _keys_by_word().get(fold(found["label"]), "") if found else ""
    if not found or not key or (found["value"] is None) != (key == "friendly"):
        return "", "", False
    quote = QUOTE.fullmatch(value := found["value"] or "")
    return key, unquoted(quote) if quote else value.strip(), bool(quote)


class DataHeader(LabelledValues):
    """What the text says about the list as a whole."""

    def __init__(self, game: Game) -> None:
        super().__init__()
        self.limits: dict[str, Number] = {}  # These are by resource.
        self.total: Number | None = None
        self._game = game

    def read(self, line: Line, text: str) -> bool:
        """Takes in the line if it is about the list as a whole, and says whether it is."""
        key, value, _ = split_label(text)
        name, _, amount = text.partition(", ")
        if fold(text) == fold(BUILDER_LINE):
            self.values["builder"] = NEW_RECRUIT
        elif self.is_game(text) or (self.is_game(name) and read_prices(amount, self._game)):
            key, value = "game", self._game.id
            if not self.is_game(text):
                self.set_limits(line, amount)
        elif key in ("", "choice", "force", "within"):
            return False
        line.kind, line.meanings = "header", [text]
        if key in ("unread", "skipped"):
            line.kind, line.kept = "unread" if key == "unread" else "skipped", value
        elif key == "limit":
            self.set_limits(line, value)
        elif key == "total":
            line.kind, self.spans["total",] = "total", line.span()
            self.total = self._amounts(value).get(self._game.resource.id)
        elif key == "notes":
            self.notes.append(value)
        elif value or key == "friendly":
            value = self._game.id if key == "game" and self.is_game(value) else value
            self.set_value(key, value, line)
            if key in LABEL_NAMES:
                line.meanings = [Layout("{label}: {value}", label=LABEL_NAMES[key], value=value)]
        return True

    def is_game(self, typed: str) -> bool:
        return fold(typed) in self._game.lineage_spellings

    def set_limits(self, line: Line, text: str) -> None:
        for id, limit in self._amounts(text).items():
            require_one_limit(self.limits.setdefault(id, limit), limit)
        self.spans.setdefault(("limit",), line.span())

    def _amounts(self, text: str) -> Mapping[str, Number]:
        """Reads `990pts, 5 CP`, or `5 "id"` for a resource whose name would not do."""
        number, _, name = text.partition(" ")
        if (quote := QUOTE.fullmatch(name)) and (amount := parse_number(number)) is not None:
            resource = self._game.resources.find(unquoted(quote))
            return {resource.id if resource else unquoted(quote): amount}
        if (amounts := read_prices(text.strip("[] "), self._game)) is None:
            wording = Message('"{text}" is not an amount of anything that this game has', text=text)
            raise UnclearError(wording, Message("write a number, as in Limit: 1000"))
        return amounts


@cache
def _keys_by_word() -> Mapping[str, str]:
    tables = [table["words"] for table in word_tables().values()]
    return {fold(word): key for key in reversed(_KEYS) for words in tables for word in words.get(key, ())}
