"""Defines the keys of a TOML list file and the type of each."""

from typing import Annotated, Any, Literal, Required

from pydantic import BeforeValidator, with_config
from typing_extensions import TypedDict

from listbuilder.files.values import (
    NO_OTHER_KEYS,
    BadValueError,
    ExactNumber,
    Flag,
    Paragraphs,
    Positive,
    SingleLine,
    quoted,
    read_by,
    read_line,
    read_number,
    whole_from,
)
from listbuilder.messages import Message
from listbuilder.numbers import Number
from listbuilder.roster.colours import colour_code


def _read_stat(value: Any) -> Number | str:
    return read_line(value) if isinstance(value, str) else read_number(value)


def _read_colour(value: Any) -> str:
    if (typed := read_line(value)) and not colour_code(typed):
        raise BadValueError(
            lambda key: Message(
                '{key} must be a colour such as "tan" or "#4b6b2f", not {value}', key=key, value=quoted(value)
            )
        )
    return typed


def _option_table(value: Any) -> Any:
    """Lets an option be written as its id alone, in place of a table."""
    return value if isinstance(value, dict) else {"option": value}


@with_config(NO_OTHER_KEYS)
class SelectionData(TypedDict, total=False):
    """The keys that units and options share."""

    name: SingleLine
    notes: Paragraphs
    count: Positive
    size: Annotated[int, whole_from(0)]
    options: "Options"
    stats: dict[SingleLine, Annotated[Number | str, read_by(_read_stat, {"type": ["number", "string"]})]]
    links: dict[SingleLine, SingleLine]
    cost: ExactNumber


class OptionData(SelectionData, total=False):
    option: Required[SingleLine]


Options = list[Annotated[OptionData, BeforeValidator(_option_table)]]


class UnitData(SelectionData, total=False):
    unit: Required[SingleLine]
    within: SingleLine


@with_config(NO_OTHER_KEYS)
class ForceData(TypedDict, total=False):
    force: Required[SingleLine]
    name: SingleLine
    within: SingleLine
    notes: Paragraphs
    options: Options
    cost: ExactNumber


ListData = TypedDict(
    "ListData",
    {
        "format": Positive,
        "catalog": SingleLine,
        "catalog-version": SingleLine,
        "name": SingleLine,
        "player": SingleLine,
        "notes": Paragraphs,
        "limit": ExactNumber,
        "other-limits": dict[SingleLine, ExactNumber],
        "builder": Literal["new-recruit"],
        "friendly": Flag,
        "language": SingleLine,
        "colour": Annotated[str, read_by(_read_colour, {"type": "string"})],
        "total": ExactNumber,
        "unread": list[SingleLine],
        "skipped": list[SingleLine],
        "options": Options,
        "forces": list[ForceData],
        "units": list[UnitData],
        "prices": dict[SingleLine, dict[SingleLine, ExactNumber]],
    },
    total=False,
)
with_config(NO_OTHER_KEYS)(ListData)
