"""What a printout says, whatever its format. Its texts are already translated, and are never markup."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from listbuilder.messages import Message, local
from listbuilder.printing.palette import Palette
from listbuilder.roster import Roster
from listbuilder.views.card import Block, Card

# Translators: a heading for the printed cards of the units.
CARDS = Message("Cards")


@dataclass(frozen=True, slots=True)
class RosterEntry:
    """A unit on the roster. Its card's cost is that of all its copies."""

    card: Card
    each: str = ""  # This gives the cost of several copies, as in "2 × 10".


@dataclass(frozen=True, slots=True)
class QrCode:
    """A QR code, as rows that are true where it is dark. It is only for paper."""

    modules: tuple[tuple[bool, ...], ...]
    caption: str


SheetBlock = Block | RosterEntry | QrCode


@dataclass(frozen=True, slots=True)
class SheetHeader:
    """The top of a roster, a reference sheet or a table of contents."""

    title: str
    above: str = ""  # This stands above the title, and `below` under it.
    below: str = ""
    verdict: str = ""
    is_illegal: bool = False
    asides: tuple[str, ...] = ()  # These stand at the right, under the verdict.


@dataclass(frozen=True, kw_only=True)
class Chapter:
    """A part of a printout that starts on a new page. It has a sheet of text if it has a header, and then its cards."""

    title: str
    language: str | None
    palette: Palette
    footer: str
    header: SheetHeader | None = None
    blocks: Sequence[SheetBlock] = ()
    extras: Sequence[Block] = ()  # These follow the blocks on paper, unless they would cost a page.
    layout: Literal["plain", "reference", "roster", "compact"] = "plain"
    cards: Sequence[tuple[Card, int]] = ()  # Each card comes with the number of times to print it.
    may_abridge: bool = False  # If true, a card names a rule that would cost another card. The reference explains it.
    card_footer: str = ""
    alert: str = ""  # Every card carries this, such as "Illegal".
    summary: tuple[str, ...] = ()  # These are a list's cells in the table of contents. Other chapters have none.
    file_name: str = ""  # An error about this chapter names this file.

    @property
    def cards_heading(self) -> str:
        """The heading, link or bookmark that leads to the chapter's cards."""
        return local(CARDS, self.language)

    @property
    def continued(self) -> str:
        """The word that marks what runs on from another card or column."""
        # Translators: this follows the name of a unit or a rule that runs on from another card or column.
        return local(Message("continued"), self.language)


@dataclass(frozen=True, kw_only=True)
class Printout:
    """A whole document."""

    title: str
    language: str
    chapters: Sequence[Chapter]
    contents: Chapter | None = None  # Its first block is a table with a row for each chapter.
    rosters: Sequence[Roster] = ()  # A PDF carries these lists as attachments.
