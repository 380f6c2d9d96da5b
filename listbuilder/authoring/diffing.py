"""What differs between two catalogs, and what that does to a list."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any, Literal, NamedTuple

from listbuilder.catalog import Catalog
from listbuilder.catalog.context import Context
from listbuilder.catalog.fields import FIRST_RESOURCE
from listbuilder.catalog.schema import SECTIONS
from listbuilder.catalog.templates import Templates
from listbuilder.catalog.text import Text
from listbuilder.editing.edits import recheck
from listbuilder.messages import ENGLISH
from listbuilder.names import fold
from listbuilder.numbers import Number, plain_number
from listbuilder.validator import Report

_NOT_COMPARED = ("format", "templates", "template", "without", "formerly")
# The lists whose order means nothing, each with the sections whose ids it holds.
_ENTRIES = ("units", "options", "choices")
_SETS = {
    "options": _ENTRIES,
    "each": (*_ENTRIES, "tags"),
    "ban": (*_ENTRIES, "tags"),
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

Renames = Mapping[str, Mapping[str, str]]
"""New ids by section, then by old id."""


class Change(NamedTuple):
    kind: Literal["added", "removed", "renamed", "changed"]
    path: tuple[str, ...]  # The keys that lead to it, such as ("units", its id, "cost", a resource).
    old: Any = None  # As JSON would hold it.
    new: Any = None

    def to_json(self) -> dict[str, Any]:
        return {"change": self.kind, "path": list(self.path), "old": self.old, "new": self.new}


def diff_catalogs(old: Catalog, new: Catalog) -> list[Change]:
    """Compares what the catalogs mean: moving a value into a template, or into another file, changes nothing."""
    renames = {section: _renames(old.merged.data, new.merged.data, section) for section in SECTIONS}
    before, after = _meaning(old, renames), _meaning(new, {})
    changes = [
        Change("renamed", (section, new_id), old_id, new_id)
        for section in SECTIONS
        for old_id, new_id in renames[section].items()
    ]
    changes += _differences(before, after, ())
    for section in ("resources", "effects"):  # The limit is of the first resource, and effects apply in turn.
        old_order, new_order = list(before[section]), list(after[section])
        is_reordered = [id for id in old_order if id in new_order] != [id for id in new_order if id in old_order]
        if is_reordered or (section == "resources" and old_order[0] != new_order[0]):
            changes.append(Change("changed", (section,), old_order, new_order))
    return sorted(changes, key=lambda change: change.path[0] in SECTIONS)


def comparable(report: Report, other: Catalog) -> Report:
    """The report without `wrong-catalog`, if the list is for the other of the two catalogs."""
    named = report.roster.catalog
    if not named or fold(named) not in other.lineage_spellings:
        return report
    return recheck(report, replace(report.roster, catalog=None))


def _renames(old: Mapping[str, Any], new: Mapping[str, Any], section: str) -> dict[str, str]:
    before, after = old.get(section, {}), new.get(section, {})
    heirs = {
        id: next((former for former in data.get("formerly", ()) if former in before and former not in after), None)
        for id, data in after.items()
        if id not in before and section != "templates"
    }
    return {former: id for id, former in heirs.items() if former}


def _meaning(catalog: Catalog, renames: Renames) -> dict[str, Any]:
    """The catalog's data with templates filled in, each value in one form, and each id as it is now called."""
    context = Context(catalog.layers)
    templates = Templates(context)

    def renamed(id: str, *sections: str) -> str:
        return next((renames[section][id] for section in sections if id in renames.get(section, ())), id)

    def price(written: Mapping[str, Any]) -> dict[str, Any]:
        return {
            renamed(catalog.resource.id if id == FIRST_RESOURCE else id, "resources"): _plain(amount)
            for id, amount in written.items()
        }

    def value(key: str, written: Any) -> Any:
        if key in _SETS:
            items = (item if isinstance(item, tuple) else (item, None) for item in written)
            return {renamed(id, *_SETS[key]): True if amount is None else _plain(amount) for id, amount in items}
        if key == "sizes":
            return {size: price(amounts) for size, amounts in written.items()}
        if key in ("stats", "sets", "adds"):
            return {renamed(id, "stats"): _plain(amount) for id, amount in written.items()}
        if key == "default":
            return renamed(written, *_ENTRIES)
        return price(written) if key == "cost" and isinstance(written, dict) else _plain(written)

    def table(data: Mapping[str, Any]) -> dict[str, Any]:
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


def _plain(value: Any) -> Any:
    if isinstance(value, Text):
        return str(value) if set(value.translations) == {ENGLISH} else dict(value.translations)
    if isinstance(value, dict):
        return {key: _plain(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_plain(item) for item in value]
    return plain_number(value) if isinstance(value, Number) and not isinstance(value, bool) else value


def _differences(old: Any, new: Any, path: tuple[str, ...]) -> Iterator[Change]:
    if {type(old), type(new)} == {str, dict}:  # Text that has gained or lost its translations.
        old, new = ({ENGLISH: side} if isinstance(side, str) else side for side in (old, new))
    if not (isinstance(old, dict) and isinstance(new, dict)):
        if old != new or (old is True) != (new is True):  # Gear for each model is not one piece of it.
            yield Change("changed", path, old, new)
        return
    for key in {**new, **old}:
        before, after = old.get(key), new.get(key)
        # An option is added to a unit, whether or not the unit had a list of them before.
        if len(path) == 2 and path[0] in SECTIONS and (key in _SETS or key in ("stats", "cost")):
            before, after = (
                {} if side is None and isinstance(before or after, dict) else side for side in (before, after)
            )
        if before is None and after is not None:
            yield Change("added", (*path, key), new=after)
        elif after is None and before is not None:
            yield Change("removed", (*path, key), old=before)
        else:
            yield from _differences(before, after, (*path, key))
