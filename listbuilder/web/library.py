"""What all tabs share: the player's preferences and lists, the games, and the rules that a list is checked by."""

import contextlib
import json
from dataclasses import asdict, dataclass, fields, replace
from pathlib import Path
from typing import TYPE_CHECKING

from listbuilder.catalog import Catalog
from listbuilder.catalog.finding import is_path
from listbuilder.files.writing import safe_stem, unused_name
from listbuilder.intake.opening import CheckSettings
from listbuilder.names import fold
from listbuilder.problems import FileError
from listbuilder.roster import Roster
from listbuilder.storage.sources import installed_games
from listbuilder.validator import Report
from listbuilder.web.store import Store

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
    def __init__(self, store: Store, event: "Event | None", site_url: str | None) -> None:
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

    def settings_for(self, roster: Roster, folder: Path | None, language: str) -> CheckSettings:
        event = self.event_for(roster)
        return event.check_settings(language) if event else _OwnRules(self, language)

    def check(self, roster: Roster, folder: Path | None, language: str) -> Report:
        return self.settings_for(roster, folder, language).check(roster, folder)

    def unused_key(self, title: str) -> str:
        return unused_name(safe_stem(title), ".toml", (entry.key for entry in self.store.entries("lists")))


class _OwnRules(CheckSettings):
    """Checks each list by the catalog that it names, and takes that from the library, which loads each only once."""

    def __init__(self, library: Library, language: str) -> None:
        super().__init__(language=language)
        self._library = library

    def catalog_for(self, roster: Roster, folder: Path | None = None) -> Catalog:
        return self._library.catalog_for(roster, folder)
