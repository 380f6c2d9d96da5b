"""Tells what the text of a cell looks like: a list, a link, an address, or talk of units and options."""

import re

from listbuilder.catalog.model import Catalog
from listbuilder.formats.link import is_link
from listbuilder.intake.forms.headings import folded_words
from listbuilder.intake.phrases import phrases_of
from listbuilder.names import fold

SAMPLE_CHARACTERS = 2_000  # Only the start of a cell is looked at.
_TELLING_LETTERS = 4


class ArmyWords:
    """Finds the names of a game's units and options in a cell. The catalog is None if each list names its own game."""

    def __init__(self, catalog: Catalog | None) -> None:
        self.knows_game = catalog is not None
        self._unit_names = [name for name in catalog.units.by_spelling if name] if catalog else []
        self._entry_names = {*catalog.entries.by_spelling} if catalog else set()

    def may_be_list(self, cell: str) -> bool:
        """Says whether a cell is a shared list, names a unit or, where the game is not known, has several lines."""
        if is_link(cell):
            return True
        if not self.knows_game:
            return has_many_lines(cell)
        text = fold(cell[:SAMPLE_CHARACTERS])
        return any(name in text for name in self._unit_names)

    def is_surely_list(self, cell: str) -> bool:
        return is_link(cell) or (has_many_lines(cell) and self.may_be_list(cell))

    def is_entry(self, cell: str) -> bool:
        """Says whether the whole cell is the name of a unit or an option."""
        return fold(cell[:SAMPLE_CHARACTERS]) in self._entry_names

    def are_in(self, cell: str, harmless: str = "") -> bool:
        """Says whether a cell has the name of a unit or an option as whole words, or the last word of a unit's name.

        The words of `harmless` do not count as such a last word.
        """
        words = folded_words(cell[:SAMPLE_CHARACTERS])
        phrases = phrases_of(words)
        if any(phrase in self._entry_names or phrase.removesuffix("s") in self._entry_names for phrase in phrases):
            return True
        last_words = (word.removesuffix("s") for word in {*words} - {*folded_words(harmless)})
        endings = tuple(word for word in last_words if len(word) >= _TELLING_LETTERS)
        return any(name.endswith(endings) for name in self._unit_names)


def has_many_lines(cell: str) -> bool:
    return "\n" in cell.strip()


def is_other_link(cell: str) -> bool:
    """Says whether a cell is a link to something that is kept elsewhere, and not a link that holds a list."""
    return bool(re.fullmatch(r"https?://\S+", cell.strip())) and not is_link(cell)


def is_mail_address(cell: str) -> bool:
    return bool(re.fullmatch(r"[^\s@]{1,100}@[^\s@]{1,100}", cell.strip()))
