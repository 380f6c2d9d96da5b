"""The words and word endings of each language, from words.toml."""

from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import tomli

from listbuilder.messages import ENGLISH
from listbuilder.names import fold

_LONGEST_ENDING = 7


@cache
def languages() -> Mapping[str, Any]:
    return tomli.loads(Path(__file__).with_name("words.toml").read_text(encoding="utf-8"))


def known_languages(wanted: Sequence[str]) -> list[str]:
    """Those of them that have words here, and English, which every list may use."""
    return [language for language in dict.fromkeys([*wanted, ENGLISH]) if language in languages()]


@lru_cache(maxsize=16384)
def base_forms(word: str, language: str) -> Sequence[tuple[str, str]]:
    """Each stem and ending that a name could have, if the folded `word` is an inflected form of it."""
    endings = _name_endings(language)
    cuts = range(max(len(word) - _LONGEST_ENDING, 0), len(word) + 1)
    return [(word[:cut], ending) for cut in cuts for ending in endings.get(word[cut:], ())]


@cache
def _name_endings(language: str) -> Mapping[str, Sequence[str]]:
    by_typed: dict[str, list[str]] = {}
    for ending, forms in languages()[language]["endings"].items():
        for typed in forms:
            by_typed.setdefault(fold(typed), []).append(fold(ending))
    return by_typed
