"""Matching and listing the names that people type."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

_SEPARATORS = re.compile(r"[\s_\-\u2010-\u2015\u2212\u00ad\u200b-\u200d\u2060\ufeff\u0300-\u036f]+")
_APOSTROPHES = str.maketrans("‘’“”", "''\"\"")
_NEAR_ENOUGH = 65


@lru_cache(maxsize=65536)
def fold(name: str) -> str:
    """What is left of a name without its letter case, accents, spaces and hyphens."""
    return _SEPARATORS.sub("", unicodedata.normalize("NFKD", name.casefold())).translate(_APOSTROPHES)


def nearest(name: str, candidates: Iterable[str]) -> str | None:
    """The candidate that `name` is most likely a misspelling of."""
    from rapidfuzz import distance, fuzz, process  # A list with no typo need not wait for it to load.

    near = process.extract(name, list(candidates), scorer=fuzz.ratio, processor=fold, score_cutoff=_NEAR_ENOUGH)
    # Among those alike, take the fewest slips of the hand, where two swapped letters are one slip.
    return min(
        (found[0] for found in near), key=lambda word: distance.OSA.distance(fold(name), fold(word)), default=None
    )


def join_words(words: Iterable[str], last: str = "or", most: int = 12) -> str:
    """`a, b or c`."""
    items = list(words)
    if len(items) > most:
        items[most - 1 :] = [f"{len(items) - most + 1} more"]
    return f"{', '.join(items[:-1])} {last} {items[-1]}" if len(items) > 1 else "".join(items)
