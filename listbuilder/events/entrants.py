"""Matching what players call themselves, and their files, to an event's entrants."""

import re
from collections.abc import Sequence

from listbuilder.files.decoding import clean_line
from listbuilder.names import fold

# What people add to their name when they name a file.
_FILLER = frozenset(("list", "army", "roster", "final", "new", "fixed", "copy", "v", "s", "pts", "lista", "список"))
_NAME_CHARACTERS = 200


class Entrants:
    """Letter case, accents, punctuation and the order of the words do not matter. Nothing is guessed at."""

    def __init__(self, names: Sequence[str] = ()) -> None:
        self.names = names
        self._by_spelling = {fold(name): name for name in names}
        self._words = {name: _words(name) for name in names}
        self._by_words: dict[str, list[str]] = {}
        for name in names:
            self._by_words.setdefault(_in_any_order(name), []).append(name)

    def named(self, player: str) -> str | None:
        if not self.names:
            return None
        player = player[:_NAME_CHARACTERS]
        return self._by_spelling.get(fold(player)) or _only(self._by_words.get(_in_any_order(player), []))

    def key(self, player: str) -> str:
        """The same for every spelling of one player."""
        entrant = self.named(player)
        return f"={entrant}" if entrant else _in_any_order(player) or player

    def owner_of(self, stem: str) -> str | None:
        """The entrant whose whole name is in a file's name; or the only one of whose name it is a part."""
        exact = self.named(stem)
        if exact or not self.names:
            return exact
        spaced = re.sub(r"(?<=[^\W\d_])(?=\d)|(?<=[a-zà-ÿőűа-я])(?=[A-ZÀ-ÞŐŰА-Я])", " ", stem[:_NAME_CHARACTERS])
        words = {*_words(stem), *_words(spaced)}
        whole = {
            name: {*own} for name, own in self._words.items() if own and ({*own} <= words or "".join(own) in words)
        }
        if whole:
            return _only([name for name, own in whole.items() if all(other <= own for other in whole.values())])
        telling = {word for word in _words(spaced) if word not in _FILLER and not word.isdigit()}
        return _only([name for name, own in self._words.items() if telling and telling <= {*own}])


def _words(name: str) -> list[str]:
    return [fold(word) for word in re.findall(r"[^\W_]+", clean_line(name))]


def _in_any_order(name: str) -> str:
    return " ".join(sorted(_words(name)))


def _only(names: Sequence[str]) -> str | None:
    return names[0] if len(names) == 1 else None
