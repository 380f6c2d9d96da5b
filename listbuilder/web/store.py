"""What the web app needs from the place where a player's work is kept, be that a disk or a browser."""

from collections.abc import Mapping
from pathlib import Path
from typing import Literal, NamedTuple, Protocol

from listbuilder.catalog import Catalog

Shelf = Literal["lists", "games", "settings"]
"""A list is a TOML file. A game is the state of the table for the list with the same key."""


class Stored(NamedTuple):
    key: str  # This is a file's name, with no folder in it.
    modified: float  # This is in seconds since 1970.


class Conflict(Exception):
    """Something else has written since the content was read."""


class Store(Protocol):
    """Any method may raise `FileError`, as when the store is full or refuses."""

    def entries(self, shelf: Shelf) -> list[Stored]: ...

    def read(self, shelf: Shelf, key: str) -> bytes | None:
        """Returns None if there is nothing under the key."""

    def write(self, shelf: Shelf, key: str, content: bytes | None, expected: bytes | None) -> None:
        """Stores the content, or deletes it for None. Raises `Conflict` unless the key now holds `expected`."""

    def folder_of(self, key: str) -> Path | None:
        """Returns the folder from which a list's path to its catalog starts, if such a path is followed."""

    def add_catalog(self, files: Mapping[str, bytes]) -> Catalog:
        """Installs the catalog in the files that the player picked, so that lists find it by its id."""

    def can_remove(self, game: Catalog) -> bool:
        """Tells whether the player added the game, as opposed to its coming with the program or the site."""

    def remove_catalog(self, id: str) -> None: ...
