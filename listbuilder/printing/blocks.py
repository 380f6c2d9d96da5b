"""What a printout says, whatever its format. Every text here is final, translated and plain."""

from dataclasses import dataclass
from typing import Literal

BLANK = "____"
"""A value for the player to write in."""

CHANGED = "◆"
"""Follows a value that an option or an effect changed."""


@dataclass(frozen=True, slots=True)
class Category:
    name: str
    number: int  # Its place among the catalog's categories, which gives it its shape and colour.


@dataclass(frozen=True, slots=True)
class Heading:
    text: str
    aside: str = ""  # At the right.
    category: Category | None = None


@dataclass(frozen=True, slots=True)
class Paragraph:
    text: str  # It may hold line breaks.
    lead: str = ""  # In bold, before the text.
    tone: Literal["plain", "quiet", "alert"] = "plain"
    is_field: bool = False  # A label and its value. Short ones stand side by side.


@dataclass(frozen=True, slots=True)
class Stats:
    cells: tuple[tuple[str, str], ...]  # Labels and values.


@dataclass(frozen=True, slots=True)
class Row:
    cells: tuple[str, ...]  # The first names the row.
    notes: tuple[Paragraph, ...] = ()
    detail: str = ""  # Goes with its name, in lighter type.


@dataclass(frozen=True, slots=True)
class Table:
    columns: tuple[str, ...]  # Empty, or a label for each cell of a row.
    rows: tuple[Row, ...]
    is_ledger: bool = False  # The rows are entries, with figures at the right.


@dataclass(frozen=True, slots=True)
class Boxes:
    """Tick boxes: a set for each copy. The first of a set have the `labels`."""

    name: str
    count: int
    labels: tuple[str, ...] = ()
    copies: int = 1


@dataclass(frozen=True, slots=True)
class Meter:
    label: str
    figures: str
    share: float | None  # Of its bound, from 0 to 1.
    holds: bool


@dataclass(frozen=True, slots=True)
class Meters:
    meters: tuple[Meter, ...]


@dataclass(frozen=True, slots=True)
class Masthead:
    """The top of a roster, a reference sheet or a table of contents."""

    title: str
    above: str = ""
    below: str = ""
    stamp: str = ""  # The verdict.
    is_alert: bool = False
    asides: tuple[str, ...] = ()  # At the right, under the stamp.


Block = Heading | Paragraph | Stats | Table | Boxes | Meters


@dataclass(frozen=True, slots=True, kw_only=True)
class Card:
    title: str
    subtitle: str = ""
    cost: str = ""  # For one copy, in the catalog's first resource.
    cost_name: str = ""
    category: Category | None = None
    blocks: tuple[Block, ...] = ()


def times(count: int | str, name: str) -> str:
    return name if count in (1, "1") else f"{count}× {name}"


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def joined(*parts: str | None) -> str:
    return " · ".join(filter(None, parts))
