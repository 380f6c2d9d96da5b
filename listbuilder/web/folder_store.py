"""Keeps the web app's lists as files in a folder, and all else in the user's data folder.

On a static site these folders are in memory, and `site/page/mirror.js` copies them to the browser's database.
"""

import contextlib
import hashlib
import os
from collections.abc import Mapping
from pathlib import Path
from typing import Literal, NamedTuple

from listbuilder import limits
from listbuilder.catalog import Catalog
from listbuilder.catalog.finding import BUNDLED_FOLDER, data_folder, is_bundled
from listbuilder.files.reading import cause, read_bytes
from listbuilder.files.writing import write_atomically
from listbuilder.messages import Message
from listbuilder.problems import file_error
from listbuilder.storage.folders import files_in, recent_lists, remember_list
from listbuilder.web.scratch import catalog_among

Shelf = Literal["lists", "games", "settings"]
"""A list is a TOML file. The shelf "games" holds the game in progress of the list with the same key."""


class Stored(NamedTuple):
    key: str  # This is a file's name, with no folder in it.
    modified: float  # This is in seconds since 1970.


class Conflict(Exception):
    """Something else has written since the content was read."""


class FolderStore:
    """Any method may raise `FileError`, as when the disk is full."""

    def __init__(self, lists: Path, shares_recent: bool = False) -> None:
        """With `shares_recent`, it also holds the terminal editor's recent lists, and adds its own to those."""
        self._lists = lists
        self._shares_recent = shares_recent
        self._elsewhere: dict[str, Path] = {}  # These stay, as a list may drop out of the recent ones while it is open.

    def entries(self, shelf: Shelf) -> list[Stored]:
        keys = [*files_in(self._folder(shelf)), *(self._find_elsewhere() if shelf == "lists" else ())]
        found = []
        for key in keys:
            with contextlib.suppress(OSError):
                if (path := self._path(shelf, key)) and path.is_file():
                    found.append(Stored(key, path.stat().st_mtime))
        return found

    def read(self, shelf: Shelf, key: str) -> bytes | None:
        """Returns None if there is nothing under the key."""
        path = self._path(shelf, key)
        most = limits.LIST_BYTES if shelf == "lists" else limits.CONTAINER_BYTES
        return read_bytes(path, most) if path and os.path.isfile(path) else None

    def write(self, shelf: Shelf, key: str, content: bytes | None, expected: bytes | None) -> None:
        """Stores the content, or deletes it for None. Raises `Conflict` unless the key now holds `expected`."""
        if not (path := self._path(shelf, key)):
            raise file_error("cannot-write", key, Message("the name has a character that the system does not allow"))
        if self.read(shelf, key) != expected:
            raise Conflict(key)
        if content is None:
            _delete(path)
            return
        write_atomically(path, content)
        if shelf == "lists" and self._shares_recent and recent_lists()[:1] != [path]:
            remember_list(path)

    def folder_of(self, key: str) -> Path | None:
        """Returns the folder from which a list's path to its catalog starts."""
        return path.parent if (path := self._path("lists", key)) else None

    def add_catalog(self, files: Mapping[str, bytes]) -> Catalog:
        """Installs the catalog in the files that the player picked, so that lists find it by its id."""
        from listbuilder.authoring.installing import add_catalog  # The first screen does not need it.

        with catalog_among(files) as path:
            return add_catalog(str(path)).catalog

    def can_remove(self, game: Catalog) -> bool:
        """Tells whether the player added the game, as opposed to its coming with the program or the site."""
        return not is_bundled(game.path)

    def remove_catalog(self, id: str) -> None:
        from listbuilder.authoring.installing import remove_catalog

        remove_catalog(id)

    def _folder(self, shelf: Shelf) -> Path:
        return self._lists if shelf == "lists" else data_folder() / "web" / shelf

    def _path(self, shelf: Shelf, key: str) -> Path | None:
        """A key comes from the page's address, so it may name only a file of the shelf itself."""
        if key.startswith(".") or not key or any(sign in key for sign in "/\\:\0"):
            return None
        if shelf != "lists":
            return self._folder(shelf) / key
        if key.startswith("~") and (path := self._elsewhere.get(key) or self._find_elsewhere().get(key)):
            return path
        return self._lists / key if key.lower().endswith(".toml") else None

    def _find_elsewhere(self) -> Mapping[str, Path]:
        for path in recent_lists() if self._shares_recent else ():
            is_example = path.resolve().is_relative_to(BUNDLED_FOLDER.resolve())
            if path.parent != self._lists and path.suffix.lower() == ".toml" and not is_example:
                self._elsewhere[f"~{hashlib.sha256(os.fsencode(path)).hexdigest()[:6]} {path.name}"] = path
        return self._elsewhere


def _delete(path: Path) -> None:
    try:
        path.unlink(missing_ok=True)
    except OSError as error:
        wording = Message("the file cannot be written: {cause}", cause=cause(error))
        raise file_error("cannot-write", str(path), wording) from None
