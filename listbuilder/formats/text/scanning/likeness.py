"""Says how much some words look like a part of the army: a misspelt name, a count or a price, or only a greeting."""

import re
from collections.abc import Sequence, Set
from functools import cached_property
from itertools import pairwise

from listbuilder.catalog.model import Catalog, Entry, Index
from listbuilder.formats.text.scanning.courtesies import WORD, clauses_of, is_polite, speaks_of_a_change
from listbuilder.formats.text.scanning.lines import DATE, TIME
from listbuilder.formats.text.scanning.tokens import DASHES, NO_TOKEN, Token, read_tokens, token_at
from listbuilder.formats.text.scanning.vocabulary import Vocabulary, base_forms
from listbuilder.names import fold

MOST_NAME_WORDS = 3  # A misspelt name of a unit, or the name of a person, has at most this many words.
_LETTERS_A_SLIP = 4
_MOST_SLIPS = 3
_MOST_GUESSES = 500  # Each guess looks at every name. Later slips in the same text are still errors.
_SHORTEST_GUESS = 4
_YEARS = range(1900, 2100)
_LAST_DAY = 31
_ADDRESS = r"https?://\S+|(?<![\w.+-])[\w.+-]{1,64}@[\w-]+\.[\w.-]+"
# These digits count nothing: addresses, dates, times, telephone numbers, ordinals, versions and nicknames.
_NO_AMOUNT = re.compile(
    rf"{_ADDRESS}|(?<![0-9])(?:{DATE}|{TIME}"
    r"|(?:\+|0)[0-9][0-9 ()/-]{6,20}[0-9]|(?:[0-9] )?\(?[0-9]{3}\)?[ -][0-9]{3}-[0-9-]{4,5}"
    r"|[0-9]{1,4}(?:st|nd|rd|th|-[^\W\d]{1,3})\b)|(?<![^\W\d_])(?![xх][0-9])[^\W\d_]+#?[0-9][0-9.]*"
    r"|\b(?:tel|(?:tele)?phone|mob(?:ile)?|cell|telefon|mobil|puh(?:elin)?|тел(?:ефон)?)"
    r"[.: ]+[0-9(+][0-9 ()/.-]{4,20}[0-9]",
    re.IGNORECASE,
)


def is_courtesy(line: str, catalog: Catalog) -> bool:
    """Says whether a line is a greeting, a thank-you or a signature, with no number and no likeness to a unit."""
    return Likeness(catalog).is_courtesy(line, may_be_a_name=True)


def may_list_units(tokens: Sequence[Token]) -> bool:
    """Says whether a name has a price or a count, or sets a unit apart. "Ben's Veterans" does neither."""
    has_figure = any(token.is_figure and token.kind != "number" for token in tokens)
    return has_figure or any(token.is_entry and before.kind in ("mark", "number") for before, token in pairwise(tokens))


def is_more_than_a_name(tokens: Sequence[Token]) -> bool:
    """Says whether a player's name holds units. One word of it may be a unit's by chance, as in "Ben Hunter"."""
    words = [token for token in tokens if token.kind != "mark" and not token.says("the")]
    is_joined = any(one.is_entry and before.says("and", "with") for before, one in pairwise(words))
    return is_joined or sum(len(token.text.split()) for token in words if token.is_unit) > 1


class Likeness:
    """Compares words with a catalog's names. Make one for each text, as it limits the guesses in a text."""

    def __init__(self, catalog: Catalog) -> None:
        self.catalog, self.vocabulary = catalog, Vocabulary(catalog)
        self._guesses = 0
        self._near: dict[tuple[str, bool], Entry | None] = {}

    def may_be_army(self, text: str) -> bool:
        return bool(self.amounts(text) or self.named(text))

    def adds_to(self, text: str, taken: Set[Entry | None]) -> bool:
        """Says whether the text counts a unit or an option, or names one that is not among those `taken`."""
        pairs = pairwise([NO_TOKEN, *self._tokens(self.without_list_level(text))])
        return any(one.is_entry and (before.is_figure or taken.isdisjoint(one.means.entries)) for before, one in pairs)

    def is_list_level(self, token: Token) -> bool:
        """Says whether a token names a force, or something that the list or a force chooses."""
        return not self.vocabulary.list_level.isdisjoint(token.means.entries)

    def without_list_level(self, text: str) -> str:
        """Returns the text without the names of forces and factions, which a title or a heading may well have."""
        for token in reversed(self._tokens(text)) if self.vocabulary.list_level else ():
            text = text[: token.start] + text[token.end :] if self.is_list_level(token) and not token.is_unit else text
        return text

    def amounts(self, text: str, start: int = 0) -> list[Token]:
        """Returns the numbers in a text that could be a price or a count, as opposed to a date or an address."""
        tokens = self._tokens(_NO_AMOUNT.sub(lambda found: "~" * len(found[0]), text), start)
        words = [token for token in tokens if not token.is_mark(",.")]
        found = [
            token
            for index, token in enumerate(words)
            if (token.is_figure and not _is_date(words, index)) or (token.kind == "unknown" and token.text[0].isdigit())
        ]
        in_words = [token for token in tokens[:1] if any(number > 1 for number in token.means.numbers)]
        return found or in_words or [token for token in self._tokens(text) if token.is_figure and token.says("models")]

    def named(self, text: str) -> Entry | None:
        """Returns a unit or an option that the text names, nearly names, or calls by the last word of its name."""
        tokens = (token for form in dict.fromkeys((text, _with_words_apart(text))) for token in self._tokens(form))
        if entry := next((token.means.entries[0] for token in tokens if token.means.entries), None):
            return entry
        words = self._words(text)
        if entry := self.as_a_whole(text) or (self._by_noun.get(words[-1].removesuffix("s")) if words else None):
            return entry
        runs = (words[at : at + size] for size in range(1, MOST_NAME_WORDS + 1) for at in range(len(words) - size + 1))
        return next(filter(None, (self._nearest("".join(run), is_whole=False) for run in runs)), None)

    def as_a_whole(self, text: str) -> Entry | None:
        """Returns the entry whose name all the words of the text together are a misspelling or the start of."""
        typed = "".join(self._words(text))
        names = self._by_initial.get(typed[:1], ()) if len(typed) >= _SHORTEST_GUESS else ()
        name = next((name for name in names if name.startswith(typed)), None)
        return self.vocabulary.entries.by_spelling[name][0] if name else self._nearest(typed, is_whole=True)

    def misspelt(self, typed: str, among: Index[Entry], is_whole: bool = True) -> Entry | None:
        """Returns the entry that `check` would suggest in place of these words, if they are only a slip from it."""
        self._guesses += 1
        if self._guesses > _MOST_GUESSES:
            return None
        folded, languages = fold(typed), self.vocabulary.languages
        forms = [folded, *(stem + end for language in languages for stem, end in base_forms(folded, language))]
        near = {self._nearest(form, is_whole) for form in forms} - {None}
        suggested = among.nearest(typed) if near and not self.vocabulary.entries.matches(typed) else None
        return suggested if suggested in near else None

    def is_courtesy(self, text: str, may_be_a_name: bool) -> bool:
        """Each clause must start with a known greeting or be a name, and none may speak of changing something.

        A name alone could as well be an unknown unit, so it counts only with `may_be_a_name`.
        """
        clauses = clauses_of(re.sub(_ADDRESS, "", text))
        others = [words for words in clauses if not is_polite(words)]
        tokens = [token for token in self._tokens(text) if token.is_figure or token.means.numbers]
        return (
            (may_be_a_name or len(others) < len(clauses))
            and all(len(words) <= MOST_NAME_WORDS and all(word[0].isupper() for word in words) for words in others)
            and not speaks_of_a_change(clauses)
            and not (tokens or self.may_be_army(text))
        )

    def _tokens(self, text: str, start: int = 0) -> list[Token]:
        return read_tokens(text, self.vocabulary, start, with_quotes=False)

    def _words(self, text: str) -> list[str]:
        """Returns the folded words of a text, without its figures."""
        return [fold(word) for token in self._tokens(text) if not token.is_figure for word in WORD.findall(token.text)]

    def _nearest(self, folded: str, is_whole: bool) -> Entry | None:
        """Within a sentence, a word must also start as the name does, as many everyday words are one slip from one."""
        from rapidfuzz import distance, process  # A list with no unknown word need not wait for it to load.

        if (folded, is_whole) not in self._near:
            by_spelling = self.vocabulary.entries.by_spelling
            names = by_spelling.keys() if is_whole else self._by_initial.get(folded[:1], [])
            slips = min((len(folded) + is_whole) // _LETTERS_A_SLIP, _MOST_SLIPS)
            found = process.extractOne(folded, names, scorer=distance.OSA.distance, score_cutoff=slips)
            is_near = found is not None and found[1] <= len(found[0]) // _LETTERS_A_SLIP
            self._near[folded, is_whole] = by_spelling[found[0]][0] if found and is_near else None
        return self._near[folded, is_whole]

    @cached_property
    def _by_initial(self) -> dict[str, list[str]]:
        names: dict[str, list[str]] = {}
        for name in self.vocabulary.entries.by_spelling:
            names.setdefault(name[:1], []).append(name)
        return names

    @cached_property
    def _by_noun(self) -> dict[str, Entry]:
        """Maps the last word of each unit's name to the unit, as people say "tank" for "Light tank"."""
        units = reversed(self.catalog.units.values())
        names = ((WORD.findall(name), unit) for unit in units for name in unit.name.translations.values())
        nouns = ((fold(words[-1]).removesuffix("s"), unit) for words, unit in names if len(words) > 1)
        return {noun: unit for noun, unit in nouns if len(noun) >= _SHORTEST_GUESS}


def _with_words_apart(text: str) -> str:
    """Puts a space before a capital within a word, where a line's end may have been lost."""
    return "".join(f" {sign}" if before.islower() and sign.isupper() else sign for before, sign in pairwise(f" {text}"))


def _is_date(words: Sequence[Token], index: int) -> bool:
    token, before, after = words[index], token_at(words, index - 1), token_at(words, index + 1)
    if token.kind == "number" and token.value in _YEARS:
        return not (before.is_mark(DASHES) or before.is_mark(":=\t|"))
    return token.kind == "number" and token.value <= _LAST_DAY and (before.says("date") or after.says("date"))
