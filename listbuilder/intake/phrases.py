"""Finds the runs of words in a text that could be the name of a unit or an option."""

from collections.abc import Sequence
from itertools import accumulate

_WORDS_IN_A_NAME = 4


def phrases_of(words: Sequence[str]) -> set[str]:
    """Returns each run of a few consecutive words, joined without spaces as a folded name is."""
    return {phrase for at in range(len(words)) for phrase in accumulate(words[at : at + _WORDS_IN_A_NAME])}
