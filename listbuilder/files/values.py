"""The types of value that the keys of every TOML file take, such as a line of text or an exact number.

Each has a reader that accepts the value as people type it, and `validation.validate` runs those readers.
"""

from collections.abc import Callable
from typing import Annotated, Any

from pydantic import ConfigDict, GetPydanticSchema
from pydantic_core import core_schema

from listbuilder import limits
from listbuilder.files.decoding import clean_line, clean_text
from listbuilder.messages import Message, Wording
from listbuilder.numbers import Number, exact, parse_number

NO_OTHER_KEYS = ConfigDict(extra="forbid")


class BadValueError(ValueError):
    """A reader refuses a value. It does not know the value's key, so it gives a function from key to message."""

    def __init__(self, message_for: Callable[[Wording], Message]) -> None:
        super().__init__("bad value")
        self.message_for = message_for


def read_by(reader: Callable[[Any], Any], json_schema: dict[str, Any]) -> GetPydanticSchema:
    """Makes an annotation for a type whose values `reader` checks and converts.

    A reader of keys that only catalog authors write may raise a plain `ValueError`, such as "must be one price".
    Its text is shown in English, after the key.
    """
    return GetPydanticSchema(
        lambda *_: core_schema.no_info_plain_validator_function(reader), lambda *_: {**json_schema}
    )


def read_paragraphs(value: Any) -> str:
    """Reads text that may have several lines. A number or a date is taken as text too."""
    if isinstance(value, bool | list | dict):
        raise BadValueError(lambda key: Message("{key} must be text in quotes", key=key))
    return clean_text(str(value)).strip()


def read_line(value: Any) -> str:
    """Reads text, and puts it on one line."""
    return clean_line(value if type(value) is str else read_paragraphs(value))


def read_number(value: Any) -> Number:
    """Reads an exact number, which may stand in quotes."""
    if type(value) is int and 0 <= value <= limits.NUMBER:
        return value
    number = parse_number(value) if isinstance(value, str) else value
    if number is None or isinstance(number, bool) or not isinstance(number, Number | float):
        raise BadValueError(
            lambda key: Message("{key} must be a number such as 1000 or 2.5, not {value}", key=key, value=quoted(value))
        )
    if not -limits.NUMBER <= number <= limits.NUMBER:  # This also refuses nan.
        raise _beyond_limit(limits.NUMBER)
    return exact(number)


def _read_flag(value: Any) -> bool:
    word = str(value).strip().lower()
    if word not in ("true", "false"):
        raise BadValueError(
            lambda key: Message("{key} must be true or false, not {value}", key=key, value=quoted(value))
        )
    return word == "true"


def whole_from(least: int) -> GetPydanticSchema:
    """Makes an annotation for a count or a size: a whole number that is `least` or more."""

    def read_whole(value: Any) -> int:
        number = read_number(value)
        if not isinstance(number, int) or number < least:
            raise BadValueError(
                lambda key: Message(
                    "{key} must be a whole number, {least} or more, not {value}",
                    key=key,
                    least=least,
                    value=quoted(value),
                )
            )
        if number > limits.COUNT:
            raise _beyond_limit(limits.COUNT)
        return number

    return read_by(read_whole, {"type": "integer", "minimum": least, "maximum": limits.COUNT})


def _beyond_limit(limit: int) -> BadValueError:
    return BadValueError(lambda key: Message("{key} is beyond the limit of {limit:,}", key=key, limit=limit))


def quoted(value: Any) -> str:
    """Shows a key or a value from a file within a message. A list or a table is shown by its brackets alone."""
    if isinstance(value, list | dict):
        return "[…]" if isinstance(value, list) else "{…}"
    return f'"{clean_line(value[:60])}"' if isinstance(value, str) else str(value).lower()


SingleLine = Annotated[str, read_by(read_line, {"type": "string"})]
Paragraphs = Annotated[str, read_by(read_paragraphs, {"type": "string"})]
ExactNumber = Annotated[Number, read_by(read_number, {"type": "number"})]
Flag = Annotated[bool, read_by(_read_flag, {"type": "boolean"})]
Positive = Annotated[int, whole_from(1)]
