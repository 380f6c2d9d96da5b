"""Compares two versions of a game's data: its files, and the name, the prices and the rules of each definition."""

from collections.abc import Iterator
from typing import NamedTuple

from listbuilder.authoring.diffing import Difference
from listbuilder.catalog.battlescribe.elements import DataElement
from listbuilder.catalog.battlescribe.files import DataFile
from listbuilder.catalog.battlescribe.game import Game
from listbuilder.catalog.battlescribe.rules import number_in
from listbuilder.files.decoding import clean_line
from listbuilder.numbers import plain_number

_DEFINITIONS = (
    *("selectionEntries", "selectionEntryGroups", "entryLinks", "forceEntries", "categoryEntries"),
    *("sharedSelectionEntries", "sharedSelectionEntryGroups", "profiles", "sharedProfiles", "rules", "sharedRules"),
)
# A change within one of these is told only by the word beside it, as its parts are ids that say nothing to a reader.
_RULES = {"constraints": "bounds", "modifiers": "modifiers", "modifierGroups": "modifiers", "categoryLinks": "tags"}
_RULE_KEYS = ("type", "field", "scope", "value", "childId", "targetId", "repeats", "affects", "primary")
_RULE_FLAGS = ("shared", "percentValue", "includeChildSelections", "includeChildForces", "roundUp")


class _Definition(NamedTuple):
    path: tuple[str, ...]  # These are the names of what holds it, and then its own.
    holder: str  # This is the id of what holds it.
    element: DataElement


def diff_data(old: Game, new: Game) -> list[Difference]:
    """Matches files and definitions by their ids, and names each difference by the names that lead to it."""
    before, after = ({file.id: file for file in (one.data.system, *one.data.catalogues.values())} for one in (old, new))
    changes = [Difference("removed", (file.title,)) for id, file in before.items() if id not in after]
    changes += [Difference("added", (file.title,)) for id, file in after.items() if id not in before]
    for id, file in after.items():
        if id in before and before[id].content != file.content:
            changes += _file_changes(before[id], file)
    return changes


def _file_changes(old: DataFile, new: DataFile) -> Iterator[Difference]:
    if old.revision != new.revision:
        yield Difference("changed", (new.title, "revision"), old.revision, new.revision)
    before, after = _definitions(old), _definitions(new)
    for id, one in before.items():
        if id not in after and (one.holder in after or not one.holder):  # What went with its holder is not told again.
            yield Difference("removed", one.path)
    for id, one in after.items():
        if id in before:
            yield from _changes(before[id], one)
        elif one.holder in before or not one.holder:
            yield Difference("added", one.path)


def _definitions(file: DataFile) -> dict[str, _Definition]:
    found = [_Definition((file.title,), "", file.root)]
    for path, _, holder in found:  # The list grows as inner definitions are found.
        id = "" if holder is file.root else holder.get("id")
        inner = (one for wrapper in _DEFINITIONS for one in holder.children(wrapper))
        found += [_Definition((*path, clean_line(one.get("name")) or one.get("id")), id, one) for one in inner]
    return {one.element.get("id"): one for one in found[1:]}


def _changes(old: _Definition, new: _Definition) -> Iterator[Difference]:
    if old.path[-1] != new.path[-1]:
        yield Difference("renamed", new.path, old.path[-1], new.path[-1])
    before, after = _values(old.element), _values(new.element)
    for key in {**before, **after}:
        absent = 0 if key[0] == "cost" else ""
        if (was := before.get(key, absent)) != (now := after.get(key, absent)):
            yield Difference("changed", (*new.path, *key), was, now)
    changed = (word for wrapper, word in _RULES.items() if _rules(old.element, wrapper) != _rules(new.element, wrapper))
    yield from (Difference("changed", (*new.path, word)) for word in dict.fromkeys(changed))


def _values(element: DataElement) -> dict[tuple[str, ...], object]:
    values: dict[tuple[str, ...], object] = {("hidden",): element.flag("hidden"), ("link",): element.get("targetId")}
    values["text",] = clean_line(element.text("description"))
    for cost in element.children("costs"):
        values["cost", clean_line(cost.get("name"))] = plain_number(number_in(cost.get("value")) or 0)
    for cell in element.children("characteristics"):
        values["stats", clean_line(cell.get("name"))] = clean_line(cell.text())
    return values


def _rules(element: DataElement, wrapper: str) -> list[tuple[object, ...]]:
    """Returns all that decides what the rules in a wrapper do, however a program has spelt or numbered them."""
    rules = list(element.children(wrapper))
    for rule in rules:  # The list grows as conditions are found.
        rules += [inner for name in sorted(rule.wrappers()) for inner in rule.children(name)]
    return [(*(_plain(rule.get(key)) for key in _RULE_KEYS), *map(rule.flag, _RULE_FLAGS)) for rule in rules]


def _plain(value: str) -> object:
    return value if (number := number_in(value)) is None else number
