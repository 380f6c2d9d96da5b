"""The state of a game in progress. It is stored beside the list, which it never changes."""

from collections import Counter
from collections.abc import Iterable

from pydantic import BaseModel, ValidationError

from listbuilder.formats.link import shared_roster
from listbuilder.formats.toml_writer import write_toml
from listbuilder.validator import Fielded, Report
from listbuilder.web.folder_store import FolderStore

OWN, OPPOSING = "own", "opposing"  # These are the two sides.


class GameState(BaseModel, frozen=True):
    """Each member of a set starts with a unit's name from `unit_names`, which is followed by its copy or its box."""

    round: int = 1
    activated: frozenset[str] = frozenset()
    out: frozenset[str] = frozenset()  # These are out of action, and need not activate.
    ticks: frozenset[str] = frozenset()
    opponent: str = ""  # This is the text of a list's file.


class GameInProgress:
    def __init__(self, store: FolderStore, key: str) -> None:
        """Reads the game that the list with this key is in. A damaged one counts as a new game."""
        self._store, self._key = store, key
        self._content = store.read("games", key)
        try:
            self.state = GameState.model_validate_json(self._content or b"{}")
        except ValidationError:
            self.state = GameState()

    def change(self, **changes: object) -> None:
        content = self.state.model_copy(update=changes).model_dump_json().encode()
        self._store.write("games", self._key, content, self._content)

    def mark(self, part: str, name: str, is_set: bool) -> None:
        """Puts a name into one of the state's sets, or takes it out."""
        names: frozenset[str] = getattr(self.state, part)
        self.change(**{part: names | {name} if is_set else names - {name}})

    def face(self, opponent: Report) -> None:
        """Sets the opponent. The marks on an earlier one's units go with it."""
        text = write_toml(shared_roster(opponent))
        if text != self.state.opponent:
            sets = {part: names for part, names in vars(self.state).items() if isinstance(names, frozenset)}
            own = {part: frozenset(name for name in names if name.startswith(OWN)) for part, names in sets.items()}
            self.change(opponent=text, **own)


def unit_names(units: Iterable[Fielded], side: str) -> dict[Fielded, str]:
    """Names each unit so that its ticks stay with it when other kinds of unit are added, removed or moved."""
    seen: Counter[str] = Counter()
    names = {}
    for unit in units:
        kind = f"{side}/{unit.entry.id if unit.entry else unit.selection.id}/{unit.selection.name or ''}"
        seen[kind] += 1
        names[unit] = f"{kind}/{seen[kind]}"
    return names
