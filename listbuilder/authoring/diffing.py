"""Compares two catalogs for `catalog diff`."""

from collections.abc import Iterator, Mapping
from typing import Any, Literal, NamedTuple

from listbuilder.catalog import Catalog
from listbuilder.catalog.context import Context
from listbuilder.catalog.fields import FIRST_RESOURCE
from listbuilder.catalog.schema import SECTIONS
from listbuilder.catalog.templates import Templates
from listbuilder.catalog.text import Text
from listbuilder.messages import ENGLISH
from listbuilder.numbers import Number, plain_number

_NOT_COMPARED = ("format", "templates", "template", "without", "formerly")
_ENTRIES = ("units", "options", "choices")
# The order within these keys' lists means nothing. Beside each key are the sections whose ids it holds.
_SETS = {
    "options": _ENTRIES,
    "chooses": _ENTRIES,
    "factions": ("options",),
    "within": ("forces",),
    "each": (*_ENTRIES, "forces", "tags"),
    "ban": (*_ENTRIES, "forces", "tags"),
    "revokes": ("tags",),
    "tags": ("tags",),
    "grants": ("tags",),
    "gear": ("gear",),
    "replaces": ("gear",),
    "rules": ("rules",),
    "links": ("links",),
    "asks": ("stats",),
    "blanks": ("stats",),
    "aliases": (),
}
_TABLES = ("stats", "cost", "changes", "profiles")

Renames = Mapping[str, Mapping[str, str]]
"""New ids by section, then by old id."""


class Difference(NamedTuple):
    """One value or definition that is not the same in both catalogs."""

    kind: Literal["added", "removed", "renamed", "changed"]
    path: tuple[str, ...]  # These keys lead to the value, such as ("units", its id, "cost", a resource).
    old: Any = None  # Both values are as JSON would hold them.
    new: Any = None

    def to_json(self) -> dict[str, Any]:
        return {"change": self.kind, "path": list(self.path), "old": self.old, "new": self.new}


def diff_catalogs(old: Catalog, new: Catalog) -> list[Difference]:
    """Compares what the catalogs mean: moving a value into a template, or into another file, changes nothing."""
    renames = {section: _renames(old.merged.data, new.merged.data, section) for section in SECTIONS}
    before, after = _normalised(old, renames), _normalised(new, {})
    changes = [
        Difference("renamed", (section, new_id), old_id, new_id)
        for section in SECTIONS
        for old_id, new_id in renames[section].items()
    ]
    changes += _differences(before, after, ())
    for section in ("resources", "effects"):  # The limit is of the first resource, and effects apply in turn.
        old_order, new_order = list(before[section]), list(after[section])
        is_reordered = [id for id in old_order if id in new_order] != [id for id in new_order if id in old_order]
        if is_reordered or (section == "resources" and old_order[0] != new_order[0]):
            changes.append(Difference("changed", (section,), old_order, new_order))
    return sorted(changes, key=lambda change: change.path[0] in SECTIONS)


def _renames(old: Mapping[str, Any], new: Mapping[str, Any], section: str) -> dict[str, str]:
    """Returns the new id of each definition in a section whose `formerly` names an id that is gone, by that old id."""
    before, after = old.get(section, {}), new.get(section, {})
    former_ids = {
        id: next((former for former in data.get("formerly", ()) if former in before and former not in after), None)
        for id, data in after.items()
        if id not in before and section != "templates"
    }
    return {former: id for id, former in former_ids.items() if former}


def _normalised(catalog: Catalog, renames: Renames) -> dict[str, Any]:
    """Returns the catalog's data with templates filled in, each value in one form, and renamed ids replaced."""
    context = Context(catalog.layers)
    templates = Templates(context)

    def renamed(id: str, *sections: str) -> str:
        """Returns the id's new spelling if it was renamed in one of the sections, and otherwise the id."""
        return next((renames[section][id] for section in sections if id in renames.get(section, ())), id)

    def price(written: Mapping[str, Any]) -> dict[str, Any]:
        """Normalises a cost, so that a bare number and one that names the first resource are the same."""
        return {
            renamed(catalog.resource.id if id == FIRST_RESOURCE else id, "resources"): _as_json(amount)
            for id, amount in written.items()
        }

    def value(key: str, written: Any) -> Any:
        """Normalises the value of one key. An unordered list becomes a table of its ids."""
        if key in _SETS:
            items = (item if isinstance(item, tuple) else (item, None) for item in written)
            return {renamed(id, *_SETS[key]): True if amount is None else _as_json(amount) for id, amount in items}
        if key == "sizes":
            return {size: price(amounts) for size, amounts in written.items()}
        if key in ("stats", "sets", "adds"):
            return {renamed(id, "stats"): _as_json(amount) for id, amount in written.items()}
        if key in ("changes", "profiles"):
            return {renamed(id, *_ENTRIES) if key == "changes" else id: table(data) for id, data in written.items()}
        if key == "default":
            return renamed(written, *_ENTRIES)
        return price(written) if key == "cost" and isinstance(written, dict) else _as_json(written)

    def table(data: Mapping[str, Any]) -> dict[str, Any]:
        """Normalises one definition, without the keys that are not compared."""
        return {key: value(key, written) for key, written in data.items() if key not in _NOT_COMPARED}

    header = {key: written for key, written in context.data.items() if key not in SECTIONS}
    return table({**header, "ban": sorted(catalog.banned)}) | {
        section: {
            renamed(id, section): table(templates.apply(data, (section, id)))
            for id, data in context.section(section).items()
        }
        for section in SECTIONS
        if section not in _NOT_COMPARED
    }


def _as_json(value: Any) -> Any:
    """Turns texts and exact numbers, at any depth, into what JSON can hold."""
    if isinstance(value, Text):
        return str(value) if set(value.translations) == {ENGLISH} else dict(value.translations)
    if isinstance(value, dict):
        return {key: _as_json(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_as_json(item) for item in value]
    return plain_number(value) if isinstance(value, Number) and not isinstance(value, bool) else value


def _differences(old: Any, new: Any, path: tuple[str, ...]) -> Iterator[Difference]:
    """Compares two normalised values, going into tables key by key. `path` leads to them."""
    if {type(old), type(new)} == {str, dict}:  # A text has gained or lost its translations.
        old, new = ({ENGLISH: side} if isinstance(side, str) else side for side in (old, new))
    if not (isinstance(old, dict) and isinstance(new, dict)):
        if old != new or (old is True) != (new is True):  # True means one for each model, and differs from 1.
            yield Difference("changed", path, old, new)
        return
    for key in {**new, **old}:
        before, after = old.get(key), new.get(key)
        # A missing list counts as an empty one, so that a unit's first option is reported like any other.
        is_definition = len(path) == 2 and path[0] in SECTIONS
        if (is_definition and (key in _SETS or key in _TABLES)) or (not path and key == "chooses"):
            before, after = (
                {} if side is None and isinstance(before or after, dict) else side for side in (before, after)
            )
        if before is None and after is not None:
            yield Difference("added", (*path, key), new=after)
        elif after is None and before is not None:
            yield Difference("removed", (*path, key), old=before)
        else:
            yield from _differences(before, after, (*path, key))
