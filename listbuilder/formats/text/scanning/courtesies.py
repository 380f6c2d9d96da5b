"""Recognises greetings and thank-yous, by the phrases that words.toml lists for every language."""

import re
from collections.abc import Iterable, Sequence
from functools import cache

from listbuilder.formats.text.scanning.vocabulary import word_tables
from listbuilder.names import fold

WORD = re.compile(r"[^\W_]+")

_CLAUSE_END = re.compile(r"[,.;:!?()–—]| - ")
_MOST_CLAUSE_WORDS = 6


def is_greeting(line: str) -> bool:
    """Says whether each clause starts as a greeting or a thank-you, with no number and no word of a change."""
    clauses = clauses_of(line)
    is_short = all(len(words) <= _MOST_CLAUSE_WORDS for words in clauses) and not any(map(str.isdigit, line))
    return bool(clauses) and is_short and all(map(is_polite, clauses)) and not speaks_of_a_change(clauses)


def clauses_of(line: str) -> list[list[str]]:
    """Returns the words of each clause."""
    return [words for part in _CLAUSE_END.split(line) if (words := WORD.findall(part))]


def is_polite(clause: Sequence[str]) -> bool:
    return starts_with(clause, "greetings") or starts_with(clause, "courtesies")


def speaks_of_a_change(clauses: Sequence[Sequence[str]]) -> bool:
    return any(starts_with([word], "changes") for words in clauses for word in words)


def starts_with(words: Iterable[str], key: str) -> bool:
    """Says whether the words start with a phrase from this list of words.toml."""
    folded = tuple(map(fold, words))
    return any(folded[: len(phrase)] == phrase for phrase in _phrases(key))


@cache
def _phrases(key: str) -> frozenset[tuple[str, ...]]:
    """Returns one list of words.toml in every language, with each phrase as its folded words."""
    return frozenset(tuple(map(fold, WORD.findall(text))) for table in word_tables().values() for text in table[key])
