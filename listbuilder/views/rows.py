"""The rows that every pane and menu is made of, and what using one of them does.

All text in a view is final: it is in the report's language, and it is never markup.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, get_args

from listbuilder.editing.commands import Command
from listbuilder.editing.edits import owner_of
from listbuilder.problems import Address

MenuTopic = Literal["link", "kind", "add-force", "move", "remove"]


@dataclass(frozen=True)
class Ask:
    """Opens a form or a menu, whose answer becomes a command. `views.forms` and `views.menus` give its contents."""

    topic: Literal["name", "notes", "size", "count", "stats", "settings"] | MenuTopic
    address: Address = ()
    key: str = ""  # This is the id of the link, or of the field that gets the cursor.

    @property
    def is_menu(self) -> bool:
        return self.topic in get_args(MenuTopic)


@dataclass(frozen=True)
class GoTo:
    """Takes the player to a part of the list, or with an empty address to the catalog's search."""

    address: Address = ()


@dataclass(frozen=True)
class Fold:
    """Folds or unfolds a long group of options. The front end remembers that, and passes it to `unit_view`."""

    group: str
    is_folded: bool


Action = Command | Ask | GoTo | Fold

THE_LISTS_CHOICES: Address = ("options",)
"""This is the key of the row that stands for the list itself, and where `GoTo` finds what the list chooses."""

RowRole = Literal["item", "unit", "place", "problem", "button", "heading", "note"]

Status = Literal["good", "warning", "error", "unaffordable", "never"]
"""An item has "error" or "warning" if it has such a problem, or would bring one. No legal list holds a "never"."""


@dataclass(frozen=True, slots=True)
class ViewRow:
    label: str
    key: Address | None = None  # The cursor follows the key when rows change, and skips a row that has none.
    role: RowRole = "item"
    depth: int = 0
    status: Status | None = None
    is_taken: bool | None = None  # None means that the row is not something to take or leave.
    is_exclusive: bool = False  # Taking it gives up the others of its choice.
    is_folded: bool | None = None  # None means that the row heads no group that can fold.
    is_unwanted: bool = False  # The catalog has no use for it, so a button to remove it should show.
    amount: int | None = None  # This is the number that `increase` and `decrease` change.
    value: str = ""  # This is a price, or what a field holds.
    stats: tuple[tuple[str, str], ...] = ()  # These are labels and values, for a screen that has the room.
    detail: str = ""  # This goes below the label.
    hint: str = ""  # This is shown while the player points at the row.
    gain: str = ""  # This part of the hint says what an option adds to its unit's odds.
    lines: tuple[str, ...] = ()  # For a piece of advice, these are its title and then each of its edits.
    emblem: str = ""  # This is SVG path data, for a screen that can draw it.
    place: Address = ()  # This is the part of the list that the row shows.
    subject: str = ""  # This is "unit" or "unit/option", by ids, for something that is on offer.
    choose: Action | None = field(default=None, hash=False)  # A command may hold units, which have no hash.
    increase: Command | Fold | None = None
    decrease: Command | Fold | None = None
    remove: Command | Ask | None = None
    trial: Command | None = None  # `views.previews` shows what this command would cost and break.


def heading(label: str, value: str = "", depth: int = 0) -> ViewRow:
    return ViewRow(label, role="heading", value=value, depth=depth)


def nearest_row(rows: Sequence[ViewRow], address: Address) -> ViewRow | None:
    """Returns the row of `unit_view` that best shows an address, or None if the address names no part of its owner."""

    def shared_keys(row: ViewRow) -> int:
        pairs = list(zip(row.place, address, strict=False))
        return next((index for index, (own, wanted) in enumerate(pairs) if own != wanted), len(pairs))

    best = max(rows, key=shared_keys, default=None)
    return best if best and shared_keys(best) > len(owner_of(address)) else None
