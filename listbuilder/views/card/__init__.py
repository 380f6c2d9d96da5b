"""A unit's card as plain data, which the editor and the printouts both draw.

`unit_card(report, unit)` returns a `Card`: a title, a cost and a sequence of blocks. A front end draws each block by
its type. A unit's card holds only `Stats`, `Paragraph`, `TableBlock` and `TickBoxes`. Every text is already in
`report.language` and is not markup, but it may hold whatever the player typed. Cards compare by value and are hashable.
"""

from listbuilder.views.card.blocks import (
    BLANK,
    CHANGED,
    LACKING,
    Block,
    Card,
    Category,
    Heading,
    Meter,
    Meters,
    Paragraph,
    Stats,
    TableBlock,
    TableRow,
    TickBoxes,
    with_count,
    with_dots,
)
from listbuilder.views.card.building import list_cards, unit_card

__all__ = [
    "BLANK",
    "CHANGED",
    "LACKING",
    "Block",
    "Card",
    "Category",
    "Heading",
    "Meter",
    "Meters",
    "Paragraph",
    "Stats",
    "TableBlock",
    "TableRow",
    "TickBoxes",
    "list_cards",
    "unit_card",
    "with_count",
    "with_dots",
]
