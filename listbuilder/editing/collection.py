"""The command that edits a collection. It is no step in a list's history, as the collection serves many lists."""

from dataclasses import dataclass, replace

from listbuilder.names import fold
from listbuilder.roster.collection import ModelCollection


@dataclass(frozen=True)
class SetOwned:
    """Sets how many models the player owns of some units, options or tags. None takes that line out."""

    numbers: tuple[tuple[str, int | None], ...]


def with_owned(collection: ModelCollection, command: SetOwned) -> ModelCollection:
    """Returns the edited collection. A line that is there already keeps its place and its spelling."""
    owned = dict(collection.owned)
    for typed, number in command.numbers:
        key = typed if typed in owned else next((key for key in owned if fold(key) == fold(typed)), typed)
        if number is None:
            owned.pop(key, None)
        else:
            owned[key] = number
    return replace(collection, owned=owned)
