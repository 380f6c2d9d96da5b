"""What a player may choose about a printout."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from listbuilder.messages import Wording
from listbuilder.validator import Report

Paper = Literal["a4", "letter"]
CardSize = Literal["poker", "tarot", "index", "none"]
Section = Literal["roster", "cards", "reference", "rules", "rulings"]


class Stamp(NamedTuple):
    """What somebody other than the player, such as an event's organiser, has to say of one list."""

    verdict: Wording  # This stands in place of "Legal" or "Illegal".
    passes: bool  # If false, the list is marked as an illegal one is, and each card carries the verdict.
    notes: Sequence[Wording] = ()  # Each is a line under the list's header.


@dataclass(frozen=True, kw_only=True)
class PrintOptions:
    """The paper, the cards and the sections of a printout."""

    paper: Paper = "a4"
    cards: CardSize = "poker"
    title: str | None = None  # With None, the document is called after its lists.
    contents: bool = False  # If true, it opens with a table of the lists and their page numbers.
    card_each: bool = False  # If true, identical units get a card each.
    backs: bool = False  # If true, the cards are two-sided, with the rules on their backs.
    compact: bool = False  # If true, the roster is dense, and a card names the rules that it has no room for.
    site_url: str | None = None  # If given, each roster has a QR code that opens its list on this site.
    black_and_white: bool = False
    without: Collection[Section] = ()
    stamps: Mapping[Report, Stamp] = field(default_factory=dict)
    contents_notes: Sequence[Wording] = ()  # Each is a line under the table of contents.

    def has(self, section: Section) -> bool:
        """Tells whether a section is to be printed."""
        return section not in self.without and not (section == "cards" and self.cards == "none")
