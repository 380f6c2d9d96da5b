"""Finds what an event's bans name in a game's data."""

from collections.abc import Iterable, Iterator

from listbuilder.catalog.battlescribe.elements import DataElement
from listbuilder.catalog.battlescribe.files import DataFile
from listbuilder.catalog.layers import Layer
from listbuilder.files.decoding import clean_line
from listbuilder.messages import Message, did_you_mean
from listbuilder.names import fold, nearest
from listbuilder.problems import FileError, Place, Problem

_BANNABLE = (
    "selectionEntries",
    "selectionEntryGroups",
    "entryLinks",
    "categoryEntries",
    "forceEntries",
    "sharedSelectionEntries",
    "sharedSelectionEntryGroups",
    "sharedForceEntries",
)


def banned_ids(layer: Layer, files: Iterable[DataFile]) -> set[str]:
    """Returns the id of everything that has a banned name or id. Raises `FileError` if the layer does more than ban."""
    if others := [key for key in layer.data if key != "ban"]:
        message = Message('with BattleScribe data an event can set a limit and bans, but not "{key}"', key=others[0])
        raise FileError(Problem("unknown-key", message, places=(Place((others[0],)),), source=layer.source))
    named = [(clean_line(one.get(key)), one.get("id")) for one in _bannable(files) for key in ("name", "id")]
    ids: dict[str, set[str]] = {}
    for name, id in named:
        ids.setdefault(fold(name), set()).add(id)
    bans = layer.data.get("ban", ())
    if unknown := [name for name in bans if fold(name) not in ids]:
        raise FileError(*(_unknown_ban(name, dict(named), layer) for name in unknown))
    return {id for name in bans for id in ids[fold(name)]}


def _bannable(files: Iterable[DataFile]) -> Iterator[DataElement]:
    """Yields the catalogues, and all that they define. A link's name is left out, as it may be out of date."""
    for file in files:
        yield file.header
        if file.is_readable:
            yield from (one for one in file.root.walk(_BANNABLE) if not one.get("targetId"))


def _unknown_ban(name: str, known: Iterable[str], layer: Layer) -> Problem:
    message = Message('"{name}" cannot be banned, as the game has nothing of that name', name=name)
    advice = did_you_mean(close) if (close := nearest(name, known)) else None
    return Problem("unknown-reference", message, advice=advice, places=(Place(("ban", name)),), source=layer.source)
