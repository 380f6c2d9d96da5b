"""What all tabs share: the player's preferences and lists, the games, and the rules that a list is checked by."""

import contextlib
import json
from dataclasses import asdict, dataclass, fields, replace
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from listbuilder.catalog import Catalog
from listbuilder.catalog.finding import is_path
from listbuilder.files.writing import safe_stem, unused_name
from listbuilder.formats.collection import read_collection, write_collection
from listbuilder.intake.check_settings import CheckSettings
from listbuilder.names import fold
from listbuilder.problems import FileError
from listbuilder.roster import Roster
from listbuilder.roster.collection import ModelCollection
from listbuilder.storage.sources import installed_games
from listbuilder.validator import Report
from listbuilder.web.folder_store import FolderStore

if TYPE_CHECKING:
    from listbuilder.events.event import Event  # An app without an event need not wait for it to load.

_PREFERENCES = "preferences.json"


@dataclass(frozen=True)
class Preferences:
    """Each is a field of a form. An empty one follows the device, or is off."""

    language: str = ""
    theme: str = ""
    player: str = ""
    site: str = ""  # Links lead to this site, where the app itself is not on the web.
    event: str = "on"  # Lists for the game of the site's event are checked by its rules.
    paper: str = "a4"


class Library:
    def __init__(self, store: FolderStore, event: "Event | None", site_url: str | None) -> None:
        self.store = store
        self.event = event
        self.site_url = site_url
        self.preferences = Preferences()
        self.revision = 0  # This grows whenever something other than a list changes what its report says.
        self._finder = CheckSettings()
        self._games: tuple[list[Catalog], list[FileError]] | None = None

    def refresh(self) -> None:
        """Reads the preferences again, as another tab may have changed them. Damaged ones count as none."""
        stored = {}
        with contextlib.suppress(FileError, ValueError, TypeError):
            stored = dict(json.loads(self.store.read("settings", _PREFERENCES) or b"{}"))
        known = {one.name: stored[one.name] for one in fields(Preferences) if isinstance(stored.get(one.name), str)}
        before, self.preferences = self.preferences, Preferences(**known)
        self.revision += before.event != self.preferences.event

    def prefer(self, **changes: str) -> None:
        if (changed := replace(self.preferences, **changes)) != self.preferences:
            content = json.dumps(asdict(changed)).encode()
            self.store.write("settings", _PREFERENCES, content, self.store.read("settings", _PREFERENCES))
            self.refresh()

    def games(self) -> tuple[list[Catalog], list[FileError]]:
        """Returns the catalogs that load, and the errors of those that do not."""
        self._games = self._games or installed_games()
        return self._games

    def forget_games(self) -> None:
        self._finder, self._games = CheckSettings(), None
        self.revision += 1

    def catalog_for(self, roster: Roster, folder: Path | None = None) -> Catalog:
        """Returns the catalog that a list names, which knows nothing of an event."""
        return self._finder.catalog_for(roster, folder)

    def event_for(self, roster: Roster) -> "Event | None":
        """Returns the site's event, if the list is for its game and the player has not turned it off."""
        named, event = roster.catalog or "", self.event
        is_for_it = event and not is_path(named) and fold(named) in event.catalog.lineage_spellings
        return event if is_for_it and self.preferences.event else None

    def check(self, roster: Roster, folder: Path | None, language: str) -> Report:
        rules = ListRules(self)
        rules.follow(roster, language)
        return rules.check(roster, folder)

    def collection_for(self, game: Catalog) -> ModelCollection | None:
        """Returns the models that the player owns for a game. A damaged file counts as none."""
        with contextlib.suppress(FileError):
            if content := self.store.read("settings", _collection_key(game)):
                return _read_collection(content)
        return None

    def keep_collection(self, game: Catalog, collection: ModelCollection | None) -> None:
        content = write_collection(collection).encode() if collection and collection.owned else None
        key = _collection_key(game)
        self.store.write("settings", key, content, self.store.read("settings", key))

    def unused_key(self, title: str) -> str:
        return unused_name(safe_stem(title), ".toml", (entry.key for entry in self.store.entries("lists")))


class ListRules(CheckSettings):
    """Checks a list by the site's event or by its own catalog, which the library loads only once."""

    def __init__(self, library: Library) -> None:
        super().__init__()
        self.is_collection_editable = True
        self._library = library

    def follow(self, roster: Roster, language: str) -> None:
        """Takes on the rules that now hold for a list."""
        event = self._library.event_for(roster)
        rules = event.check_settings() if event else CheckSettings()
        self.catalog, self.limit, self.allows_friendly = rules.catalog, rules.limit, rules.allows_friendly
        self.language = language

    def catalog_for(self, roster: Roster, folder: Path | None = None) -> Catalog:
        return self.catalog or self._library.catalog_for(roster, folder)


def _collection_key(game: Catalog) -> str:
    return f"collection {safe_stem(game.id)}.toml"


@lru_cache(maxsize=4)
def _read_collection(content: bytes) -> ModelCollection:
    return read_collection(content, "collection.toml")
