"""The rows that every pane and menu is made of, and what using one of them does.

All text in a view is final: it is in the report's language, and it is never markup.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from listbuilder.editing.commands import Command
from listbuilder.problems import Address


@dataclass(frozen=True)
class Ask:
    """Opens a form or a menu, whose answer becomes a command. `views.forms` and `views.menus` give its contents."""

    topic: Literal["name", "notes", "size", "count", "stats", "settings", "link", "kind"]
    address: Address = ()
    key: str = ""  # This is the id of the link, or of the field that gets the cursor.


@dataclass(frozen=True)
class GoTo:
    """Takes the player to a part of the list, or with an empty address to the catalog's search."""

    address: Address = ()


Action = Command | Ask | GoTo

Role = Literal["item", "unit", "problem", "button", "heading", "note"]

Status = Literal["good", "warning", "error", "unaffordable", "never"]
"""An item has "error" or "warning" if it has such a problem, or would bring one. No legal list holds a "never"."""


@dataclass(frozen=True, slots=True)
class ViewRow:
    label: str
    key: Address | None = None  # The cursor follows the key when rows change, and skips a row that has none.
    role: Role = "item"
    depth: int = 0
    status: Status | None = None
    is_taken: bool | None = None  # None means that the row is not something to take or leave.
    is_exclusive: bool = False  # Taking it gives up the others of its choice.
    is_unwanted: bool = False  # The catalog has no use for it, so a button to remove it should show.
    amount: int | None = None  # This is the number that `increase` and `decrease` change.
    value: str = ""  # This is a price, or what a field holds.
    stats: tuple[tuple[str, str], ...] = ()  # These are labels and values, for a screen that has the room.
    detail: str = ""  # This goes below the label.
    hint: str = ""  # This is shown while the player points at the row.
    place: Address = ()  # This is the part of the list that the row shows.
    subject: str = ""  # This is "unit" or "unit/option", by ids, for something that is on offer.
    choose: Action | None = field(default=None, hash=False)  # A command may hold units, which have no hash.
    increase: Command | None = None
    decrease: Command | None = None
    remove: Command | None = None
    trial: Command | None = None  # `views.previews` shows what this command would cost and break.


def heading(label: str, value: str = "", depth: int = 0) -> ViewRow:
    return ViewRow(label, role="heading", value=value, depth=depth)


def nearest_row(rows: Sequence[ViewRow], address: Address) -> ViewRow | None:
    """Returns the row of a unit's view that best shows an address, or None if the address names only the unit."""

    def shared_keys(row: ViewRow) -> int:
        pairs = list(zip(row.place, address, strict=False))
        return next((index for index, (own, wanted) in enumerate(pairs) if own != wanted), len(pairs))

    best = max(rows, key=shared_keys, default=None)
    return best if best and shared_keys(best) > 2 else None
