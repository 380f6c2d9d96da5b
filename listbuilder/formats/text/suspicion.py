"""Whether a line that is no unit's could still be meant as a part of the army."""

import re
from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise

from listbuilder.catalog.model import Catalog, Entry
from listbuilder.formats.text.figures import read_tokens
from listbuilder.formats.text.lexicon import Lexicon
from listbuilder.formats.text.lines import DATE, TIME, Line
from listbuilder.formats.text.spelling import MOST_NAME_WORDS, Speller
from listbuilder.formats.text.tokens import DASHES, Token
from listbuilder.names import fold

# Digits that count nothing: addresses, dates, times, telephone numbers, ordinals, versions and nicknames.
_NO_AMOUNT = re.compile(
    rf"https?://\S+|(?<![\w.+-])[\w.+-]{{1,64}}@[\w-]+\.[\w.-]+|(?<![0-9])(?:{DATE}|{TIME}"
    r"|(?:\+|0)[0-9][0-9 ()/-]{6,20}[0-9]|(?:[0-9] )?\(?[0-9]{3}\)?[ -][0-9]{3}-[0-9-]{4,5}"
    r"|[0-9]{1,4}(?:st|nd|rd|th|-[^\W\d]{1,3})\b)|(?<![^\W\d_])(?![xх][0-9])[^\W\d_]+#?[0-9][0-9.]*",
    re.IGNORECASE,
)
_WORD = re.compile(r"[^\W_]+")
_YEARS = range(1900, 2100)
_LAST_DAY = 31
_SHORTEST_GUESS = 4


def may_list_units(tokens: Sequence[Token]) -> bool:
    """For a name that follows a label: whether it has a price or a count, or sets a unit apart."""
    has_figure = any(token.is_figure and token.kind != "number" for token in tokens)
    return has_figure or any(token.is_entry and before.kind in ("mark", "number") for before, token in pairwise(tokens))


class Suspicion:
    def __init__(self, catalog: Catalog, lexicon: Lexicon) -> None:
        self.catalog, self.lexicon = catalog, lexicon
        self.speller = Speller(catalog)

    def of(self, line: Line) -> str | None:
        """Why the line cannot be skipped, to follow "it"."""
        if self.figures(line):
            return "has a price or a count"
        entry = self.named(line)
        return f"may mean {entry.name}" if entry else None

    def figures(self, line: Line) -> list[Token]:
        text = _NO_AMOUNT.sub(lambda found: "~" * len(found[0]), line.raw)
        tokens = self._unquoted(line, text)
        words = [token for token in tokens if not token.is_mark(frozenset(",."))]
        figures = [token for index, token in enumerate(words) if _has_digits(token) and not _is_date(words, index)]
        in_words = [token for token in tokens[:1] if any(number > 1 for number in token.find(int))]
        return figures or in_words or [token for token in line.tokens if token.is_figure and token.says("models")]

    def named(self, line: Line) -> Entry | None:
        """A unit or option that the line names, or nearly names."""
        for token in self._unquoted(line, line.raw):
            if entries := token.find(Entry):
                return entries[0]
        words = _words(line)
        if entry := self.whole(line) or (self._last_words.get(words[-1].removesuffix("s")) if words else None):
            return entry
        runs = (
            words[at : at + length] for length in range(1, MOST_NAME_WORDS + 1) for at in range(len(words) - length + 1)
        )
        return next(filter(None, (self.speller.nearest("".join(run), is_whole=False) for run in runs)), None)

    def whole(self, line: Line) -> Entry | None:
        """The one that all of the line's words together are a misspelling or the start of."""
        typed = "".join(_words(line))
        shortened = self.speller.starting_with(typed) if len(typed) >= _SHORTEST_GUESS else None
        return shortened or self.speller.nearest(typed, is_whole=True)

    def _unquoted(self, line: Line, text: str) -> list[Token]:
        is_as_read = text == line.raw and all(token.kind not in ("quote", "literal") for token in line.tokens)
        return line.tokens if is_as_read else read_tokens(text, self.lexicon, line.start, with_quotes=False)

    @cached_property
    def _last_words(self) -> dict[str, Entry]:
        """People shorten a unit's name to its noun."""
        names = (
            (name, unit) for unit in reversed(self.catalog.units.values()) for name in unit.name.translations.values()
        )
        nouns = ((fold(word).removesuffix("s"), unit) for name, unit in names for word in _WORD.findall(name)[1:][-1:])
        return {noun: unit for noun, unit in nouns if len(noun) >= _SHORTEST_GUESS}


def _words(line: Line) -> list[str]:
    """Folded, and without the figures."""
    said = " ".join(token.text for token in line.tokens if not token.is_figure)
    return [fold(word) for word in _WORD.findall(said)]


def _has_digits(token: Token) -> bool:
    return token.is_figure or (token.kind == "unknown" and token.text[:1].isdigit())


def _is_date(words: Sequence[Token], index: int) -> bool:
    token, before, after = words[index], words[max(index - 1, 0) : index], words[index + 1 : index + 2]
    if token.kind != "number":
        return False
    if token.value in _YEARS:
        return not any(other.is_mark(DASHES | frozenset(":=\t|")) for other in before)
    return token.value <= _LAST_DAY and any(other.says("date") for other in (*before, *after))
