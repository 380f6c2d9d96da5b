"""Tells which of a player's lists a submission is, where an event asks for several, such as "small" and "large"."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from listbuilder.names import fold
from listbuilder.numbers import Number, show_number

_TEXT_CHARACTERS = 300
_COPY_NUMBER = re.compile(r" ?\(\d\)$")  # A browser adds this to the name of a file that it saves again.


class ListLabels:
    """The lists that each player sends. `limits` has the limit of each, or None where the list states its own."""

    def __init__(
        self, limits: Mapping[str, Number | None] | None = None, aliases: Mapping[str, str] | None = None
    ) -> None:
        self.limits = limits or {}
        spellings = {label: label for label in self.limits} | dict(aliases or {})
        self._by_words = {label_words(spelling): label for spelling, label in spellings.items()}
        sharing = Counter(self.limits.values())
        self._by_limit = {
            label_words(show_number(limit)): label
            for label, limit in self.limits.items()
            if limit and sharing[limit] == 1
        }
        self.words = {word for words in self._by_words for word in words}

    def __bool__(self) -> bool:
        return bool(self.limits)

    def is_label(self, text: str) -> bool:
        """Says whether the whole text is a label, or the limit of just one."""
        return label_words(text) in self._by_words or label_words(text) in self._by_limit

    def named_in(self, texts: Iterable[str]) -> str | None:
        """Returns the label of the first text that speaks of just one, by its name or else by its limit."""
        for text in texts if self.limits else ():
            words = label_words(_COPY_NUMBER.sub("", text))
            for spellings in (self._by_words, self._by_limit):
                found = {label for spelling, label in spellings.items() if _stands_in(spelling, words)}
                if len(found) == 1:
                    return found.pop()
        return None


def label_words(text: str) -> tuple[str, ...]:
    """Returns the folded words and numbers of a text. The "v2" of a version stays whole, as it does not mean list 2."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text[:_TEXT_CHARACTERS])
    return tuple(re.findall(r"\bv\d+|[^\W\d_]+|\d+", " ".join(map(fold, re.split(r"[\s_-]+", spaced)))))


def _stands_in(spelling: Sequence[str], words: Sequence[str]) -> bool:
    """A single letter or digit may be any word of a sentence, so it counts only at the end, or in two words."""
    if len("".join(spelling)) == 1 and len(words) > 2:
        words = words[-1:]
    return bool(spelling) and any(words[at : at + len(spelling)] == spelling for at in range(len(words)))
