"""Finds the units that hide in text which is read only as words, such as a player's name or a note."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from listbuilder.catalog.battlescribe.entries import DataEntry, OfferMenu
from listbuilder.formats.text.battlescribe.names import NameIndex

_WORD = re.compile(r"[,;:+&]|[^\s,;:+&.!?\"]+")
_COUNT = re.compile(r"[0-9]{1,3}[x×]?|[x×]", re.IGNORECASE)
_FIGURE = re.compile(r"[\[(x×][0-9]")
_JOINTS = frozenset((",", ";", "+", "&", "and", "with", "plus", "a", "an"))
_MOST_NAME_WORDS = 8


class SpokenUnit(NamedTuple):
    entries: Sequence[DataEntry]
    has_figure: bool  # A count or a price stands beside its name.
    is_set_apart: bool  # It follows a comma or an "and", or has several words, so it is no part of a person's name.


def units_in(text: str, names: NameIndex, menu: OfferMenu | None) -> Iterator[SpokenUnit]:
    """Yields the units of the menu that the text names. Of names that overlap, it takes the first and longest."""
    words, at = ["", *_WORD.findall(text), ""], 1
    while menu and at < len(words) - 1:
        ends = range(min(at + _MOST_NAME_WORDS, len(words) - 1), at, -1) if words[at][-1].isalnum() else ()
        meanings = ((end, names.entries(menu, " ".join(words[at:end]))) for end in ends)
        end, entries = next(((end, entries) for end, entries in meanings if entries), (at + 1, []))
        if units := [entry for entry in entries if not entry.is_setting]:
            has_figure = bool(_COUNT.fullmatch(words[at - 1]) or _FIGURE.match(words[end]))
            yield SpokenUnit(units, has_figure, words[at - 1].lower() in _JOINTS or end - at > 1)
        at = end
