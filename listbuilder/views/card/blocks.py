"""The blocks that cards and printed sheets are made of. Their texts are already translated, and are never markup."""

from dataclasses import dataclass
from typing import Literal

BLANK = "____"
"""This stands for a value that the player writes in by hand."""

LACKING = "–"
"""This stands in the place of a stat that a unit or a weapon does not have."""

CHANGED = "◆"
"""This follows a value that an option or an effect changed."""

Emphasis = Literal["main", "strong", "plain", "minor"]
"""The figures of the main weapon are the largest, those of other weapons large, and those of a last resort small."""


@dataclass(frozen=True, slots=True)
class Category:
    """A group of units, such as Infantry."""

    name: str
    number: int  # Its place among the catalog's categories decides its shape and colour.


@dataclass(frozen=True, slots=True)
class Heading:
    """The title of a section."""

    text: str
    aside: str = ""  # This stands at the right, as a subtotal does.
    category: Category | None = None
    depth: int = 0  # The section stands within this many forces.
    is_force: bool = False  # A force's heading is drawn more boldly than those of the categories within it.


@dataclass(frozen=True, slots=True)
class Paragraph:
    """Running text, which may hold line breaks."""

    text: str
    lead: str = ""  # This stands in bold before the text.
    tone: Literal["plain", "quiet", "alert"] = "plain"
    is_field: bool = False  # A field is a label and its value. Short fields may share a line.
    is_rule: bool = False  # A rule's lead is its name. Its text may be put on the back of a card.


@dataclass(frozen=True, slots=True)
class Stats:
    """A row of stats, each as its label and its value."""

    cells: tuple[tuple[str, str], ...]


@dataclass(frozen=True, slots=True)
class TableRow:
    """A row of a table. Its first cell is its name."""

    cells: tuple[str, ...]
    notes: tuple[Paragraph, ...] = ()  # These stand under the row.
    detail: str = ""  # This follows the name, in lighter type.
    emphasis: Emphasis = "plain"
    emblem: str = ""  # This is SVG path data, as a card's emblem is.


@dataclass(frozen=True, slots=True)
class TableBlock:
    """Rows under column labels. A table may have no labels at all."""

    columns: tuple[str, ...]
    rows: tuple[TableRow, ...]
    is_ledger: bool = False  # A ledger has names at the left and figures at the right, like a price list.


@dataclass(frozen=True, slots=True)
class TickBoxes:
    """A set of `count` boxes for each of `copies` units. The first boxes of a set have the `labels`."""

    name: str
    count: int
    labels: tuple[str, ...] = ()
    copies: int = 1
    per_model: int = 1  # The boxes of one model stand together.
    mark: int = 0  # The box with this number, counted from 1, is marked, and `mark_name` says why.
    mark_name: str = ""


@dataclass(frozen=True, slots=True)
class Meter:
    """A bar that shows how much of a cap a list uses."""

    label: str
    figures: str
    share: float | None  # The bar is this full, from 0 to 1. With None there is no cap, and so no bar.
    holds: bool  # This is false if the list breaks the cap.


@dataclass(frozen=True, slots=True)
class Meters:
    """Meters that stand side by side."""

    meters: tuple[Meter, ...]


Block = Heading | Paragraph | Stats | TableBlock | TickBoxes | Meters


@dataclass(frozen=True, slots=True, kw_only=True)
class Card:
    """All that a unit's card says."""

    title: str
    subtitle: str = ""
    cost: str = ""  # One copy of the unit costs this much of the catalog's first resource.
    cost_name: str = ""  # This names the resource, as in "points".
    category: Category | None = None
    emblem: str = ""  # This is the SVG path data of a filled outline, in any scale. It holds nothing but path data.
    blocks: tuple[Block, ...] = ()
    extras: tuple[Block, ...] = ()  # These are shown only where there is room to spare.


def with_count(count: int | str, name: str) -> str:
    """Returns `3× Riflemen`, or the name alone if the count is one."""
    return name if count in (1, "1") else f"{count}× {name}"


def with_dots(*parts: str | None) -> str:
    """Joins the parts that are not empty, as in `Infantry · Veterans`."""
    return " · ".join(filter(None, parts))


def labelled(label: str, text: str) -> Paragraph:
    """Returns a paragraph that opens with a label and a colon."""
    return Paragraph(text, f"{label}:")


def field(label: str, value: str) -> Paragraph:
    """Returns a label and its value, which may share a line with another such pair."""
    return Paragraph(value, f"{label}:", is_field=True)


def non_empty(*paragraphs: Paragraph) -> tuple[Paragraph, ...]:
    """Returns those of the paragraphs that have text after their lead."""
    return tuple(paragraph for paragraph in paragraphs if paragraph.text)
