"""Choosing words and names that the reader will take as they were meant."""

from collections.abc import Collection

from listbuilder.catalog.finding import is_path
from listbuilder.catalog.model import Catalog, Named
from listbuilder.catalog.text import Text
from listbuilder.formats.text.figures import read_tokens
from listbuilder.formats.text.games import Game
from listbuilder.formats.text.header import plain_value
from listbuilder.formats.text.lexicon import lexicon_for
from listbuilder.formats.text.lines import read_lines
from listbuilder.formats.text.tokens import Token, quoted
from listbuilder.formats.text.words import languages
from listbuilder.messages import ENGLISH
from listbuilder.names import fold
from listbuilder.numbers import Number


class Phrasing:
    def __init__(self, catalog: Catalog, language: str | None) -> None:
        self.catalog, self.language, self.lexicon = catalog, language, lexicon_for(catalog)
        self.words_language = language if language and language in self.lexicon.languages else ENGLISH

    def word(self, english: str) -> str:
        """The first way to say it that is not also one of the catalog's names."""
        spellings = [word for code in (self.words_language, ENGLISH) for word in languages()[code]["words"][english]]
        tokens = ((word, self._first_token(word)) for word in spellings)
        is_free = (word for word, token in tokens if token and token.says(english) and not token.find(Named))
        return str(next(is_free, spellings[0]))

    def spelling(self, item: Named, kind: type[Named], among: Collection[str], suffix: str = "") -> str | None:
        """Its name, or else its id, if that reads as nothing else `among` these ids when `suffix` follows it."""
        for name in (item.name.local(self.language), item.id):
            token = self._first_token(name + suffix)
            if token and token.text == name:
                rivals = [other for other in token.find(kind) if other.id in among]
                if rivals == [item] and (name == item.id or name not in among):
                    return name
        return None

    def amount(self, number: Number) -> str | None:
        """`95 points`; None for one that would not read back, such as a third."""
        text = self.catalog.resource.show(number, self.language)
        tokens = [token for token in read_tokens(text, self.lexicon) if token.kind != "mark"]
        is_sound = [(token.kind, token.value, token.resource) for token in tokens] == [
            ("price", number, self.catalog.resource)
        ]
        return text if is_sound else None

    def labelled(self, label: str, value: str) -> str:
        tokens = read_tokens(value, self.lexicon)
        is_plain = all(token.kind == "unknown" and token.text.isalpha() for token in tokens)
        is_whole = "".join(token.text for token in tokens) == value.replace(" ", "") and plain_value(value) == value
        return f"{self.word(label)}: {value if is_plain and is_whole else quoted(value)}"

    def game_lines(self, named: str | None, limit: Number | None, is_friendly: bool = False) -> list[str]:
        """`named` is the game as the list names it; a text cannot keep a path."""
        game = self._game_name(self.catalog.id if not named or is_path(named) else named)
        offered = self.catalog.resource.limits
        amount = None if limit is None else self.amount(limit)
        if amount and not game.endswith('"') and (limit in offered or not offered):
            lines = [f"{game}, {amount}"]
        elif limit is not None:
            lines = [game, f"{self.word('limit')}: {amount or quoted(str(limit))}"]
        else:
            lines = [game]
        return lines + [self.word("friendly").capitalize()] * is_friendly

    def _game_name(self, named: str) -> str:
        for layer in reversed(self.catalog.layers):
            name = layer.data.get("name")
            if isinstance(name, Text) and fold(named) in map(
                fold, [layer.data.get("id", ""), *name.translations.values()]
            ):
                token = self._first_token(name.local(self.language))
                is_sound = token and token.text == name.local(self.language) and not token.is_entry
                if token and is_sound and [game.id for game in token.find(Game)] == [layer.data.get("id")]:
                    return token.text
        return f"{self.word('game')}: {quoted(named)}"

    def _first_token(self, text: str) -> Token | None:
        return next((token for line in read_lines(text, self.lexicon) for token in line.tokens), None)
