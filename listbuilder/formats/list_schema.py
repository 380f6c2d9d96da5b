"""The keys of a list file."""

from typing import Annotated, Any, Required

from pydantic import BeforeValidator, with_config
from typing_extensions import TypedDict

from listbuilder.files.shapes import (
    NO_OTHER_KEYS,
    Amount,
    Flag,
    Line,
    Paragraphs,
    Positive,
    read_by,
    read_line,
    read_number,
    whole_from,
)
from listbuilder.numbers import Number


def _read_stat(value: Any) -> Number | str:
    return read_line(value) if isinstance(value, str) else read_number(value)


def _option_table(value: Any) -> Any:
    return value if isinstance(value, dict) else {"option": value}


@with_config(NO_OTHER_KEYS)
class SelectionData(TypedDict, total=False):
    name: Line
    notes: Paragraphs
    count: Positive
    size: Annotated[int, whole_from(0)]
    options: list[Annotated["OptionData", BeforeValidator(_option_table)]]
    stats: dict[Line, Annotated[Number | str, read_by(_read_stat, {"type": ["number", "string"]})]]
    links: dict[Line, Line]
    cost: Amount


class OptionData(SelectionData, total=False):
    option: Required[Line]


class UnitData(SelectionData, total=False):
    unit: Required[Line]


ListData = TypedDict(
    "ListData",
    {
        "format": Positive,
        "catalog": Line,
        "catalog-version": Line,
        "name": Line,
        "player": Line,
        "notes": Paragraphs,
        "limit": Amount,
        "friendly": Flag,
        "language": Line,
        "total": Amount,
        "unread": list[Line],
        "skipped": list[Line],
        "units": list[UnitData],
        "prices": dict[Line, dict[Line, Amount]],
    },
    total=False,
)
with_config(NO_OTHER_KEYS)(ListData)
