"""Lays catalog files over one another: included files, house rules and events."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from listbuilder.catalog.fields import ListedSizes
from listbuilder.catalog.text import Text
from listbuilder.messages import ENGLISH, Wording, suggest
from listbuilder.problems import Address, FileError, Place, Problem, Source

# For each section, these are the keys under which other definitions may name one of its own.
_NAMED_IN = {
    "units": ("options", "changes"),
    "options": ("options", "changes"),
    "choices": ("options", "changes"),
    "gear": ("gear", "replaces"),
    "rules": ("rules",),
    "tags": ("tags", "grants", "revokes"),
    "links": ("links",),
    "templates": ("template",),
    "stats": ("asks", "blanks", "stats", "sets", "adds"),
}
_NAMING_SECTIONS = ("units", "options", "templates", "choices", "forces", "gear", "effects")
_NOT_MERGED = ("add", "remove", "ban", "include", "extends")


class Layer(NamedTuple):
    """One file of a catalog, or the part of an event that changes it."""

    data: Mapping[str, Any]  # It is valid against `schema.CatalogData` or `schema.OverlayData`.
    source: Source
    is_overlay: bool = False  # It belongs to house rules or an event, not to the game itself.


class Merged(NamedTuple):
    """The data of all the layers together."""

    data: dict[str, Any]
    removed: frozenset[str]  # Formulas may still name these ids; they match nothing.


def merge_layers(layers: Sequence[Layer]) -> Merged:
    """Lays each file over those before it. A file first removes, then merges its own keys, and then adds."""
    data: dict[str, Any] = {}
    removed: set[str] = set()
    for layer in layers:
        gone: dict[str, set[str]] = {}  # These are the removed ids, by the key under which they may be named.
        for path in layer.data.get("remove", ()):
            keys = path.split(".")
            data = _without(data, keys, path, layer.source)
            if len(keys) == 2:
                removed.add(keys[1])
                if keys[1] not in layer.data.get(keys[0], {}):
                    for key in _NAMED_IN.get(keys[0], ()):
                        gone.setdefault(key, set()).add(keys[1])
        data = _without_mentions(data, gone) if gone else data
        if "id" in layer.data:  # House rules are a catalog of their own, and do not answer to their base's names.
            data = {key: value for key, value in data.items() if key not in ("name", "aliases", "formerly")}
        data = merge(data, {key: value for key, value in layer.data.items() if key not in _NOT_MERGED})
        _require_existing(data, layer)
        data = merge(data, layer.data.get("add", {}), join_lists=True)
    return Merged(data, frozenset(removed))


def merge(old: Any, new: Any, join_lists: bool = False, key: str = "") -> Any:
    """Merges tables key by key, and lets any other new value replace the old. `key` is what the two stand under."""
    if isinstance(old, dict) and isinstance(new, dict):
        # A price may be keyed by the first resource's id or by nothing, so the later one must come last.
        merged = {name: value for name, value in old.items() if key != "cost" or name not in new}
        if isinstance(new, ListedSizes) and not join_lists:
            merged = {}
        for name, value in new.items():
            inner = "cost" if key == "sizes" else name
            merged[name] = merge(old[name], value, join_lists, inner) if name in old else value
        return merged
    if join_lists and isinstance(old, list) and isinstance(new, list):
        restated = {item_id(item) for item in new}
        return [item for item in old if item_id(item) not in restated] + new
    if isinstance(old, Text) and isinstance(new, Text) and ENGLISH not in new.translations:
        return Text.of({**old.translations, **new.translations})
    return new


def item_id(item: Any) -> Any:
    """Returns what identifies an item of a list: the id of an (id, amount) pair, a whole row, or the bare value."""
    return item[0] if isinstance(item, tuple) else tuple(item) if isinstance(item, list) else item


def ever_listed(layers: Sequence[Layer], section: str, id: str, key: str) -> list[Any]:
    """Returns all that any layer has put in one of a definition's lists, also what a later layer took out."""
    tables = (table for layer in layers for table in (layer.data, layer.data.get("add", {})))
    return [item for table in tables for item in table.get(section, {}).get(id, {}).get(key, ())]


def find_origin(layers: Sequence[Layer], candidates: Sequence[Address]) -> tuple[Source, Address]:
    """Finds the file that gave a merged value: the latest one that has the longest part of a candidate address."""

    def places() -> Iterator[tuple[int, Source, Address]]:
        for address in candidates:
            for layer in reversed(layers):
                yield _depth(layer.data.get("add", {}), address), layer.source, ("add", *address)
                yield _depth(layer.data, address), layer.source, address

    depth, source, address = max(places(), key=lambda place: place[0])
    return (source, address) if depth else (layers[-1].source, candidates[0])


def _depth(value: Any, address: Address) -> int:
    """Counts how many keys of the address can be followed in the value."""
    for depth, key in enumerate(address):
        if isinstance(value, dict) and key in value:
            value = value[key]
        else:
            is_listed = isinstance(value, list) and (isinstance(key, int) or key in map(item_id, value))
            return depth + is_listed
    return len(address)


def _without(value: Any, keys: list[str], path: str, source: Source) -> Any:
    """Returns the value without what the keys lead to. `path` is how the author wrote them."""
    key, *deeper = keys
    items = value if isinstance(value, list) else ()
    known = value if isinstance(value, dict) else [str(item_id(item)) for item in items]
    if key not in known or (deeper and not isinstance(value, dict)):
        message = f'"{path}" cannot be removed: there is no "{key}" there'
        advice: Wording = suggest(key, known)
        if "template" in known and deeper:
            advice = f'if it comes from a template, give the unit or option without = ["{deeper[-1]}"]'
        places = (Place(("remove", path)),)
        raise FileError(Problem("unknown-reference", message, advice=advice, places=places, source=source))
    return {**value, key: _without(value[key], deeper, path, source)} if deeper else _dropped(value, {key})


def _dropped(value: Any, keys: Collection[str]) -> Any:
    if isinstance(value, dict):
        return {name: item for name, item in value.items() if name not in keys}
    return [item for item in value if str(item_id(item)) not in keys]


def _without_mentions(data: dict[str, Any], gone: Mapping[str, Collection[str]]) -> dict[str, Any]:
    """Takes the ids of removed definitions out of the lists that name them."""

    def cleared(definition: dict[str, Any]) -> dict[str, Any]:
        return {
            key: _dropped(value, gone[key]) if key in gone else value
            for key, value in definition.items()
            if not (key == "default" and value in gone.get("options", ()))
        }

    if "chooses" in data:
        data = data | {"chooses": _dropped(data["chooses"], gone.get("options", ()))}
    return data | {
        name: {id: cleared(definition) for id, definition in data[name].items()}
        for name in _NAMING_SECTIONS
        if name in data
    }


def _require_existing(data: dict[str, Any], layer: Layer) -> None:
    """Raises `FileError` if the layer adds to a definition that does not exist."""
    for section, definitions in layer.data.get("add", {}).items():
        for name in definitions:
            if name not in data.get(section, {}):
                message = f'there is no "{name}" in [{section}] to add to'
                advice, places = suggest(name, data.get(section, {})), (Place(("add", section, name)),)
                raise FileError(
                    Problem("unknown-reference", message, advice=advice, places=places, source=layer.source)
                )
