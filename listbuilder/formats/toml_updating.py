"""Writes a list over the TOML that it was read from, so that its comments and layout stay."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import tomlrt

from listbuilder.files.positions import plain_key
from listbuilder.formats.toml_reader import read_toml
from listbuilder.formats.toml_writer import PRICES_COMMENT, roster_data, selection_data, write_toml
from listbuilder.problems import FileError
from listbuilder.roster import Roster, Selection

_STRING_OR_COMMENT = re.compile(
    r'''"""(?:[^\\]|\\.)*?"{3,5}|'{3}.*?'{3,5}|"(?:[^"\\]|\\.)*"|'[^']*'|(#[^\n]*)''', re.DOTALL
)


class Update(NamedTuple):
    """The new text of a list file, and what became of its comments."""

    text: str
    dropped_comments: int = 0  # These comments stood on the lines of what the player removed.
    has_moved_comments: bool = False  # The file was written anew, with all its comments at the end.


def update_toml(original: str, roster: Roster) -> Update:
    """Edits the text `original` so that it reads back as `roster`, whose selections' `origin`s point into that text."""
    try:
        document = tomlrt.loads(original)
        _update_list(document, read_toml(original.encode(), ""), roster)
        text = document.render()
        if roster_data(read_toml(text.encode(), "")) == roster_data(roster):
            return Update(text, (Counter(_comments(original)) - Counter(_comments(text))).total())
    except (tomlrt.TOMLError, FileError, TypeError, ValueError, LookupError, AssertionError):
        pass  # A layout that tomlrt cannot edit must not cost the player the list.
    comments = "".join(f"{comment}\n" for comment in _comments(original))
    return Update(write_toml(roster) + (comments and f"\n{comments}"), has_moved_comments=bool(comments))


def _comments(text: str) -> list[str]:
    """Returns the comments that the player wrote in a TOML text."""
    found = (comment.strip() for comment in _STRING_OR_COMMENT.findall(text))
    return [comment for comment in found if comment not in ("", PRICES_COMMENT.strip())]


def _update_list(document: tomlrt.Document, old: Roster, new: Roster) -> None:
    """Changes a document that holds the list `old` into one that holds `new`."""
    before, after = roster_data(old), roster_data(new)
    if _key_in(document, "format") not in document:
        del before["format"]
    _update_pairs(document, before, after, ("options", "forces", "units", "prices"))
    _update_selections(document, "option", old.options, new.options)
    _update_selections(document, "force", old.forces, new.forces)
    _update_selections(document, "unit", old.units, new.units)
    key = _key_in(document, "prices")
    if before.get("prices") and after.get("prices"):
        _update_pairs(document[key], before["prices"], after["prices"])
    elif after.get("prices"):
        document[key] = tomlrt.Table.section({id: tomlrt.Table.section(of) for id, of in after["prices"].items()})
        first = document[key][next(iter(after["prices"]))]
        first.header_leading_comments = (PRICES_COMMENT.strip("# \n"),)
    elif before.get("prices"):
        del document[key]


def _update_pairs(table: Any, before: Mapping[str, Any], after: Mapping[str, Any], skip: Sequence[str] = ()) -> None:
    """Sets only the keys whose values changed, so that the others stay as they were typed."""
    for name in {**before, **after}:
        key, old, new = _key_in(table, name), before.get(name), after.get(name)
        if name in skip or old == new:
            continue
        if new is None:
            table.pop(key, None)
        elif isinstance(old, dict):
            _update_pairs(table[key], old, new)
        elif isinstance(old, list):
            _arrange(table[key], _old_indexes(new, old), new)
        else:
            table[key] = new


def _update_selections(table: Any, kind: str, old: Sequence[Selection], new: Sequence[Selection]) -> None:
    """Changes a table's selections from `old` to `new`. `kind` is "unit", "force" or "option"."""
    key = _key_in(table, f"{kind}s")
    if not new:
        if old:
            del table[key]
        return
    values = [_shortest_form(selection, kind) for selection in new]
    if not old:
        is_long = any(isinstance(value, dict) for value in values)
        table[key] = tomlrt.AoT(values) if kind != "option" else tomlrt.Array(values, multiline=is_long, indent=2)
        return
    array = table[key]
    indexes = _old_indexes([selection.origin for selection in new], [selection.origin for selection in old])
    for index, selection, value in zip(indexes, new, values, strict=True):
        if index is None:
            continue
        if isinstance(array[index], dict):
            before, after = selection_data(old[index], kind), selection_data(selection, kind)
            _update_pairs(array[index], before, after, ("options",))
            _update_selections(array[index], "option", old[index].options, selection.options)
        elif selection != old[index]:
            array[index] = value
    if isinstance(array, tomlrt.AoT):
        values = [selection_data(selection, kind) for selection in new]
    _arrange(array, indexes, values)


def _shortest_form(selection: Selection, kind: str) -> Any:
    """Returns a selection as a table, or as its id alone if it is an option with nothing more to state."""
    data = selection_data(selection, kind)
    return selection.id if kind == "option" and len(data) == 1 else data


def _old_indexes(new: Sequence[object], old: Sequence[object]) -> list[int | None]:
    """Returns for each new item its index among the old ones, or None if it was added. No index is used twice."""
    free: dict[object, list[int]] = {}
    for index, item in enumerate(old):
        free.setdefault(item, []).append(index)
    return [free[item].pop(0) if free.get(item) else None for item in new]


def _arrange(array: Any, indexes: Sequence[int | None], values: Sequence[Any]) -> None:
    """Makes `array` hold `values`. `indexes` says where each stands in it now, and has None for an added one.

    It only deletes, appends and sorts, as those are the edits that carry an item's comments along with it.
    """
    ranks = {index: rank for rank, index in enumerate(indexes) if index is not None}
    for removed in sorted(set(range(len(array))) - set(ranks), reverse=True):
        del array[removed]
    order = [ranks[index] for index in sorted(ranks)]
    for rank, index in enumerate(indexes):
        if index is None:
            array.append(values[rank])
            order.append(rank)
    if order != sorted(order):
        turns = iter(order)  # Equal items differ only by place, and `sort` asks for the keys in their order.
        array.sort(key=lambda _: next(turns))


def _key_in(table: Mapping[str, Any], name: str) -> str:
    """Returns a key as the file spells it, or as given if the table lacks it."""
    return name if name in table else next((key for key in table if plain_key(key) == plain_key(name)), name)
