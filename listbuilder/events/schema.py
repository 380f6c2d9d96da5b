"""The keys of an event file."""

import re
from contextlib import suppress
from datetime import datetime
from typing import Annotated, Any

from pydantic import BeforeValidator, with_config
from typing_extensions import TypedDict

from listbuilder.catalog.fields import Id, Names
from listbuilder.catalog.schema import SECTIONS, OverlayData, RestrictionData
from listbuilder.files.toml import parse_toml
from listbuilder.files.validation import validate, with_plain_keys
from listbuilder.files.values import NO_OTHER_KEYS, ExactNumber, Flag, Positive, SingleLine, read_by
from listbuilder.messages import Message, Wording
from listbuilder.problems import Address, FileError, Place, Problem, Source

_DEADLINE = re.compile(r"(\d{4}-\d\d-\d\d)(?:[ T](\d\d?:\d\d(?::\d\d)?) ?(Z|[+-]\d\d:?\d\d)?)?")


def _read_deadline(value: Any) -> datetime:
    """Reads a date with a time and a zone, both of which may be left out. A date alone lasts to its end."""
    if parts := _DEADLINE.fullmatch(str(value).strip()):
        with suppress(ValueError):
            clock = ":".join(part.zfill(2) for part in (parts[2] or "23:59").split(":"))
            return datetime.fromisoformat(f"{parts[1]}T{clock}{parts[3] or ''}")
    raise ValueError('must be a date and time such as "2030-05-31 18:00", or "2030-05-31 18:00 +02:00" with its zone')


@with_config(NO_OTHER_KEYS)
class EntrantData(TypedDict, total=False):
    name: SingleLine
    aliases: Names
    email: Names
    language: SingleLine


def _as_entrant(value: Any) -> Any:
    return value if isinstance(value, dict) else {"name": value}


@with_config(NO_OTHER_KEYS)
class LabelData(TypedDict, total=False):
    aliases: Names
    limit: ExactNumber


@with_config(NO_OTHER_KEYS)
class SharedData(TypedDict, total=False):
    limit: ExactNumber
    restrictions: dict[Id, RestrictionData]


class TeamRulesData(SharedData, total=False):
    size: Positive


@with_config(NO_OTHER_KEYS)
class DecisionData(TypedDict, total=False):
    player: SingleLine
    list: SingleLine
    accept: Flag
    waive: SingleLine
    reason: SingleLine
    submitted: SingleLine


_KeysWithHyphens = TypedDict(
    "_KeysWithHyphens",
    {
        "catalog-version": SingleLine,
        "catalog-files": list[SingleLine],
        "mail-corrections": Flag,
        "per-player": SharedData,
        "per-team": TeamRulesData,
    },
    total=False,
)


@with_config(NO_OTHER_KEYS)
class EventData(OverlayData, _KeysWithHyphens, total=False):
    format: Positive
    name: SingleLine
    catalog: SingleLine
    limit: ExactNumber
    deadline: Annotated[datetime, read_by(_read_deadline, {"type": "string"})]
    entrants: list[Annotated[EntrantData, BeforeValidator(_as_entrant, json_schema_input_type=EntrantData | str)]]
    lists: dict[SingleLine, LabelData]
    teams: dict[SingleLine, list[SingleLine]]
    decisions: list[DecisionData]


def read_event_data(content: bytes, name: str) -> tuple[EventData, Source]:
    """Returns the keys of an event file, or raises `FileError`."""
    parsed, source = parse_toml(content, name)
    plain = _with_plain_keys(parsed, (), source)
    if isinstance(plain.get("units"), list):
        message = Message("this is an army list, not an event")
        raise mistake(source, ("units",), "bad-value", message, Message('start one with "event new"'))
    data = validate(EventData, plain, source)
    limited: dict[Address, Any] = {
        (): data,
        ("per-player",): data.get("per-player"),
        ("per-team",): data.get("per-team"),
    }
    limited |= {("lists", label): keys for label, keys in data.get("lists", {}).items()}
    for address, table in limited.items():
        if table and table.get("limit", 1) <= 0:
            advice = Message("correct it, or remove the line")
            raise mistake(source, (*address, "limit"), "bad-value", Message('"limit" must be above 0'), advice)
    return data, source


def mistake(source: Source, address: Address, code: str, message: Wording, advice: Wording) -> FileError:
    """Makes the error for a mistake in an event file."""
    return FileError(Problem(code, message, advice=advice, places=(Place(address),), source=source))


def _with_plain_keys(table: Any, address: Address, source: Source) -> Any:
    """Returns a table with its keys in lower case. Labels, and the ids of units and the like, stay as typed."""
    if not isinstance(table, dict):
        return table
    plain = with_plain_keys(table, address, source)
    if len(address) > 1:
        return plain
    for key, value in plain.items():
        within = (*address, key)
        if key in ("add", "per-player", "per-team") and not address:
            plain[key] = _with_plain_keys(value, within, source)
        elif key in (*SECTIONS, "lists") and isinstance(value, dict):
            plain[key] = {id: _with_plain_keys(keys, (*within, id), source) for id, keys in value.items()}
        elif key in ("entrants", "decisions") and isinstance(value, list):
            plain[key] = [_with_plain_keys(item, (*within, index), source) for index, item in enumerate(value)]
    return plain
