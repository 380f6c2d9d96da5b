"""Matches the names that people type, in spite of letter case, accents and typos."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

_SEPARATORS = re.compile(r"[\s_\-\u2010-\u2015\u2212\u00ad\u200b-\u200d\u2060\ufeff\u0300-\u036f]+")
_APOSTROPHES = str.maketrans("‘’“”", "''\"\"")
_LEAST_SIMILARITY = 65  # This is on rapidfuzz's scale, from 0 to 100.


@lru_cache(maxsize=65536)
def fold(name: str) -> str:
    """Returns a name without its letter case, accents, spaces and hyphens, for comparing with another."""
    return _SEPARATORS.sub("", unicodedata.normalize("NFKD", name.casefold())).translate(_APOSTROPHES)


def nearest(name: str, candidates: Iterable[str]) -> str | None:
    """Returns the candidate that `name` is most likely a misspelling of, or None if none is close."""
    from rapidfuzz import distance, fuzz, process  # A list with no typo need not wait for it to load.

    near = process.extract(name, list(candidates), scorer=fuzz.ratio, processor=fold, score_cutoff=_LEAST_SIMILARITY)
    # Of the similar ones, take the one that is the fewest typos away. Two swapped letters count as one typo.
    return min(
        (found[0] for found in near), key=lambda word: distance.OSA.distance(fold(name), fold(word)), default=None
    )
