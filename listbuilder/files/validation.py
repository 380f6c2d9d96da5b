"""Checking that parsed TOML has the keys and types of a `TypedDict`, and saying plainly where it does not."""

from collections.abc import Callable
from functools import cache
from typing import Annotated, Any, TypeVar, get_args, get_origin

from pydantic import ConfigDict, GetPydanticSchema, TypeAdapter, ValidationError
from pydantic_core import ErrorDetails, core_schema
from typing_extensions import get_type_hints, is_typeddict

from listbuilder import limits
from listbuilder.files.decoding import clean_line, clean_text
from listbuilder.files.positions import plain_key
from listbuilder.messages import Wording, suggest
from listbuilder.names import join_words
from listbuilder.numbers import Number, exact, parse_number
from listbuilder.problems import Address, FileError, Place, Problem, Source

Shape = TypeVar("Shape")

NO_OTHER_KEYS = ConfigDict(extra="forbid")

_MOST_PROBLEMS = 50
_EXPECTED = {"dict_type": "must be a table", "list_type": "must be a list in [brackets]"}


def read_by(reader: Callable[[Any], Any], json_schema: dict[str, Any]) -> GetPydanticSchema:
    """Annotates a type whose values `reader` converts. Its `ValueError` ends a sentence that starts with the key."""
    return GetPydanticSchema(
        lambda *_: core_schema.no_info_plain_validator_function(reader), lambda *_: {**json_schema}
    )


def read_text(value: Any) -> str:
    if isinstance(value, bool | list | dict):
        raise ValueError("must be text in quotes")
    return clean_text(str(value)).strip()


def read_line(value: Any) -> str:
    return clean_line(value if type(value) is str else read_text(value))


def read_number(value: Any) -> Number:
    if type(value) is int and 0 <= value <= limits.NUMBER:
        return value
    number = parse_number(value) if isinstance(value, str) else value
    if number is None or isinstance(number, bool) or not isinstance(number, Number | float):
        raise ValueError(f"must be a number such as 1000 or 2.5, not {quoted(value)}")
    if not -limits.NUMBER <= number <= limits.NUMBER:  # Also true of nan.
        raise ValueError(f"is beyond the limit of {limits.NUMBER:,}")
    return exact(number)


def read_flag(value: Any) -> bool:
    word = str(value).strip().lower()
    if word not in ("true", "false"):
        raise ValueError(f"must be true or false, not {quoted(value)}")
    return word == "true"


def whole_from(least: int) -> GetPydanticSchema:
    def read_whole(value: Any) -> int:
        number = read_number(value)
        if not isinstance(number, int) or number < least:
            raise ValueError(f"must be a whole number, {least} or more, not {quoted(value)}")
        if number > limits.COUNT:
            raise ValueError(f"is above the limit of {limits.COUNT:,}")
        return number

    return read_by(read_whole, {"type": "integer", "minimum": least, "maximum": limits.COUNT})


def quoted(value: Any) -> str:
    if isinstance(value, list | dict):
        return "a list" if isinstance(value, list) else "a table"
    return f'"{clean_line(value[:60])}"' if isinstance(value, str) else str(value).lower()


SingleLine = Annotated[str, read_by(read_line, {"type": "string"})]
Paragraphs = Annotated[str, read_by(read_text, {"type": "string"})]
Amount = Annotated[Number, read_by(read_number, {"type": "number"})]
Flag = Annotated[bool, read_by(read_flag, {"type": "boolean"})]
Positive = Annotated[int, whole_from(1)]


@cache
def adapter(shape: Any) -> TypeAdapter[Any]:
    return TypeAdapter(shape)


def validate(shape: type[Shape], data: Any, source: Source) -> Shape:
    hashable: Any = shape
    try:
        valid: Shape = adapter(hashable).validate_python(data)
    except ValidationError as error:
        details = error.errors(include_url=False)[:_MOST_PROBLEMS]
        # A misspelt key is one mistake, though it also leaves the right key missing.
        misspelt = {detail["loc"][:-1] for detail in details if detail["type"] == "extra_forbidden"}
        details = [detail for detail in details if detail["type"] != "missing" or detail["loc"][:-1] not in misspelt]
        raise FileError(*(_problem(detail, shape, source) for detail in details)) from None
    return valid


def with_plain_keys(table: dict[str, Any], address: Address, source: Source) -> dict[str, Any]:
    """The table with its keys in lower case. Two that then collide are an error, as one would hide the other."""
    plain = {plain_key(key): value for key, value in table.items()}
    typed: dict[str, str] = {}
    for key in table if len(plain) < len(table) else ():
        if (first := typed.setdefault(plain_key(key), key)) != key:
            raise FileError(
                Problem(
                    "duplicate-key",
                    f"{quoted(first)} and {quoted(key)} are the same key, given twice",
                    advice="spell both the same way, or remove one",
                    places=(Place((*address, key)), Place((*address, first))),
                    source=source,
                )
            )
    return plain


def _problem(detail: ErrorDetails, shape: Any, source: Source) -> Problem:
    address = tuple(part for part in detail["loc"] if part != "[key]")
    key = next((part for part in reversed(address) if isinstance(part, str)), "")
    places = (Place(address),)
    if detail["type"] == "extra_forbidden":
        advice = _advise_on_key(key, shape, address[:-1])
        return Problem("unknown-key", f"unknown key {quoted(key)}", advice=advice, places=places, source=source)
    if detail["type"] == "missing":
        message = f"the key {quoted(key)} is missing"
        return Problem("missing-key", message, advice=f"add {key} = …", places=places, source=source)
    context = detail.get("ctx", {})
    if detail["type"] == "literal_error":
        fault = f"must be {context['expected']}, not {quoted(detail['input'])}".replace("'", '"')
    else:
        fault = str(context.get("error") or _EXPECTED.get(detail["type"], "has the wrong type"))
    subject = f"each item of {quoted(key)}" if address and isinstance(address[-1], int) else quoted(key)
    return Problem("bad-value", f"{subject} {fault}", places=places, source=source)


def _advise_on_key(key: str, shape: Any, table: Address) -> Wording:
    known = _keys_at(shape, table)
    if table and key in _keys_at(shape, ()):
        return f"move {quoted(key)} to the top of the file, above the first [heading]"
    homes = [section for section in _keys_at(shape, ()) if key in _keys_at(shape, (section, "id"))]
    if not table and homes:
        return f"move {quoted(key)} below a heading of {join_words(f'[{home}…]' for home in homes)}"
    return suggest(key, known)


def _keys_at(shape: Any, address: Address) -> list[str]:
    for part in address:
        if is_typeddict(shape):
            shape = get_type_hints(shape).get(str(part))
        elif get_origin(shape) in (list, dict):
            shape = get_args(shape)[-1]
    return list(get_type_hints(shape)) if is_typeddict(shape) else []
