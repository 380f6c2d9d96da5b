"""Reads a list from TOML."""

from collections.abc import Mapping
from typing import Any

from listbuilder import limits
from listbuilder.files.decoding import clean_line
from listbuilder.files.toml import parse_toml, too_deep
from listbuilder.files.validation import validate, with_plain_keys
from listbuilder.formats.list_schema import ListData
from listbuilder.messages import Message
from listbuilder.problems import Address, FileError, Place, Problem, Source, file_error
from listbuilder.roster import Roster, Selection


def read_toml(content: bytes, name: str) -> Roster:
    """Reads the list in the file called `name`, or raises `FileError`."""
    return roster_from_data(*parse_toml(content, name))


def roster_from_data(parsed: dict[str, Any], source: Source) -> Roster:
    """Makes a list of parsed TOML, or raises `FileError` if its keys, values or size are wrong."""
    selections: list[Address] = []
    plain = _with_plain_keys(parsed, (), ("options", "forces", "units"), source, selections)
    require_list_size(sum(address[-2] != "options" for address in selections), len(selections), source.name)
    if any(len(address) > 2 * limits.NESTING for address in selections):
        raise too_deep(source.name)
    _refuse_usual_guesses(plain, source)
    data = validate(ListData, plain, source)
    return Roster(
        catalog=data.get("catalog") or None,
        name=data.get("name") or None,
        player=data.get("player") or None,
        notes=data.get("notes") or None,
        limit=data.get("limit"),
        other_limits=data.get("other-limits", {}),
        builder=data.get("builder"),
        friendly=data.get("friendly", False),
        language=data.get("language", "").lower() or None,
        colour=data.get("colour") or None,
        options=_selections(data, "options", ()),
        forces=_selections(data, "forces", ()),
        units=_selections(data, "units", ()),
        unread=tuple(data.get("unread", ())),
        skipped=tuple(data.get("skipped", ())),
        claimed_total=data.get("total"),
        catalog_version=data.get("catalog-version"),
        saved_prices=data.get("prices", {}),
        source=source,
    )


def _refuse_usual_guesses(data: dict[str, Any], source: Source) -> None:
    """Raises `FileError` for two keys that players often try, where "did you mean" would point the wrong way."""
    guesses: list[tuple[Address, Message]] = []
    if isinstance(faction := data.get("faction"), str):
        line = f'options = ["{clean_line(faction)}"]'
        guesses.append((("faction",), Message("a faction is one of the list's options: write {line}", line=line)))
    for index, force in enumerate(data["forces"]) if isinstance(data.get("forces"), list) else ():
        if isinstance(force, dict) and "count" in force:
            guesses.append((("forces", index, "count"), Message("list them one by one, each with a name of its own")))
    for address, advice in guesses:
        wording = Message("unknown key {key}", key=f'"{address[-1]}"')
        raise FileError(Problem("unknown-key", wording, advice=advice, places=(Place(address),), source=source))


def require_list_size(units: int, selections: int, name: str) -> None:
    """Raises `FileError` if a list has too many units, or too many units and options together."""
    if units > limits.UNITS:
        message = Message("the list has more than the limit of {limit:,} units", limit=limits.UNITS)
        raise file_error("too-large", name, message)
    if selections > limits.SELECTIONS:
        message = Message("the list has more than the limit of {limit:,} units and options", limit=limits.SELECTIONS)
        raise file_error("too-large", name, message)


def _with_plain_keys(table: Any, address: Address, keys: tuple[str, ...], source: Source, seen: list[Address]) -> Any:
    """Returns a table with its keys in lower case, and likewise the selections that it has under `keys`.

    The address of each unit and option is added to `seen`. Stats and links keep their spelling, but must not clash.
    """
    if not isinstance(table, dict):
        return table
    plain = with_plain_keys(table, address, source)
    for named in ("stats", "links"):
        if isinstance(plain.get(named), dict):
            with_plain_keys(plain[named], (*address, named), source)
    for key in keys:
        if isinstance(plain.get(key), list):
            addresses = [(*address, key, index) for index in range(len(plain[key]))]
            seen += addresses
            items = zip(plain[key], addresses, strict=True)
            plain[key] = [_with_plain_keys(item, at, ("options",), source, seen) for item, at in items]
    return plain


def _selections(holder: Mapping[str, Any], key: str, address: Address) -> tuple[Selection, ...]:
    """Reads the "units", "forces" or "options" of a table. Each has its id under the singular of that key."""
    items = enumerate(holder.get(key, ()))
    return tuple(_selection(item[key.removesuffix("s")], item, (*address, key, index)) for index, item in items)


def _selection(id: str, data: Mapping[str, Any], address: Address) -> Selection:
    return Selection(
        id=id,
        count=data.get("count", 1),
        size=data.get("size"),
        name=data.get("name") or None,
        notes=data.get("notes") or None,
        options=_selections(data, "options", address),
        within=data.get("within") or None,
        stats=data.get("stats", {}),
        links=data.get("links", {}),
        claimed_cost=data.get("cost"),
        origin=address,
    )
