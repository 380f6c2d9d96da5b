"""What a player may choose about a printout."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from listbuilder.messages import Wording
from listbuilder.validator import Report

Paper = Literal["a4", "letter"]
CardSize = Literal["poker", "tarot", "index", "none"]
Section = Literal["roster", "cards", "reference", "rules", "rulings"]


@dataclass(frozen=True, kw_only=True)
class PrintOptions:
    """The paper, the cards and the sections of a printout."""

    paper: Paper = "a4"
    cards: CardSize = "poker"
    title: str | None = None  # With None, the document is called after its lists.
    contents: bool = False  # If true, it opens with a table of the lists and their page numbers.
    card_each: bool = False  # If true, identical units get a card each.
    black_and_white: bool = False
    without: Collection[Section] = ()
    notes: Mapping[Report, Sequence[Wording]] = field(default_factory=dict)  # They stand under a list's heading.

    def has(self, section: Section) -> bool:
        """Tells whether a section is to be printed."""
        return section not in self.without and not (section == "cards" and self.cards == "none")
