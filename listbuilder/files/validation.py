"""Checks that parsed TOML has the keys and types of a `TypedDict`, and says plainly where it does not."""

from functools import cache
from typing import Any, Literal, TypeVar, get_args, get_origin

from pydantic import TypeAdapter, ValidationError
from pydantic_core import ErrorDetails
from typing_extensions import get_type_hints, is_typeddict

from listbuilder.files.positions import plain_key
from listbuilder.files.values import BadValueError, quoted
from listbuilder.messages import Message, Wording, did_you_mean, either, suggest
from listbuilder.problems import Address, FileError, Place, Problem, Source

Schema = TypeVar("Schema")


_MOST_PROBLEMS = 50
# Rulebooks have these words for our keys. They are spelt nothing alike, so no search for a typo finds them.
_OTHER_WORDS = {
    "cost": ("points", "pts", "price"),
    "gear": ("weapon", "weapons", "equipment", "wargear"),
    "options": ("upgrades",),
    "rules": ("abilities",),
    "size": ("models",),
    "tags": ("keywords", "category", "type"),
    "text": ("description",),
}


@cache
def adapter(schema: Any) -> TypeAdapter[Any]:
    """Returns pydantic's validator for a type. It is slow to build, so it is kept."""
    return TypeAdapter(schema)


def validate(schema: type[Schema], data: Any, source: Source) -> Schema:
    """Returns the data with its values converted, or raises `FileError` with a problem for each mistake."""
    hashable: Any = schema
    try:
        valid: Schema = adapter(hashable).validate_python(data)
    except ValidationError as error:
        details = error.errors(include_url=False)[:_MOST_PROBLEMS]
        # A misspelt key is one mistake, though it also leaves the right key missing.
        misspelt = {detail["loc"][:-1] for detail in details if detail["type"] == "extra_forbidden"}
        details = [detail for detail in details if detail["type"] != "missing" or detail["loc"][:-1] not in misspelt]
        raise FileError(*(_problem(detail, schema, source) for detail in details)) from None
    return valid


def with_plain_keys(table: dict[str, Any], address: Address, source: Source) -> dict[str, Any]:
    """Returns the table with its keys in lower case. Two keys that become the same are an error."""
    plain = {plain_key(key): value for key, value in table.items()}
    if len(plain) == len(table):
        return plain
    typed: dict[str, str] = {}
    for key in table:
        if (first := typed.setdefault(plain_key(key), key)) != key:
            raise FileError(
                Problem(
                    "duplicate-key",
                    Message(
                        "{first} and {second} are the same key, given twice", first=quoted(first), second=quoted(key)
                    ),
                    advice=Message("spell both the same way, or remove one"),
                    places=(Place((*address, key)), Place((*address, first))),
                    source=source,
                )
            )
    return plain


def _problem(detail: ErrorDetails, schema: Any, source: Source) -> Problem:
    """Turns one of pydantic's errors into a problem that points at the value."""
    address = tuple(part for part in detail["loc"] if part != "[key]")
    key = next((part for part in reversed(address) if isinstance(part, str)), "")
    places = (Place(address),)
    if detail["type"] == "extra_forbidden":
        message, advice = Message("unknown key {key}", key=quoted(key)), _advise_on_key(key, schema, address[:-1])
        return Problem("unknown-key", message, advice=advice, places=places, source=source)
    if detail["type"] == "missing":
        message, advice = Message("the key {key} is missing", key=quoted(key)), Message("add {key} = …", key=key)
        return Problem("missing-key", message, advice=advice, places=places, source=source)
    is_item = bool(address) and isinstance(address[-1], int)
    # Translators: This takes the place of {key} in messages such as "{key} must be a table".
    named = Message("each item of {key}", key=quoted(key)) if is_item else quoted(key)
    return Problem(
        "bad-value", _describe_bad_value(detail, named, _type_at(schema, address)), places=places, source=source
    )


def _describe_bad_value(detail: ErrorDetails, key: Wording, expected_type: Any) -> Wording:
    error = detail.get("ctx", {}).get("error")
    if isinstance(error, BadValueError):
        return error.message_for(key)
    if isinstance(error, ValueError):
        return f"{key} {error}"  # A catalog's reader wrote this in English, so the whole sentence is English.
    if get_origin(expected_type) is Literal:
        choices = either(map(quoted, get_args(expected_type)))
        return Message("{key} must be {choices}, not {value}", key=key, choices=choices, value=quoted(detail["input"]))
    if detail["type"] == "dict_type":
        return Message("{key} must be a table", key=key)
    if detail["type"] == "list_type":
        return Message("{key} must be a list in [brackets]", key=key)
    return Message("{key} has the wrong type", key=key)


def _advise_on_key(key: str, schema: Any, table: Address) -> Message:
    """Says where an unknown key belongs if it is only misplaced, and otherwise which key may have been meant."""
    top_keys = _keys_at(schema, ())
    if table and key in top_keys:
        return Message("move {key} to the top of the file, above the first [heading]", key=quoted(key))
    headings = [f"[{section}…]" for section in top_keys if key in _keys_at(schema, (section, "any-id"))]
    if not table and headings:
        return Message("move {key} below a heading of {headings}", key=quoted(key), headings=either(headings))
    known = _keys_at(schema, table)
    meant = next((ours for ours, others in _OTHER_WORDS.items() if key in others and ours in known), None)
    return did_you_mean(meant) if meant else suggest(key, known)


def _keys_at(schema: Any, address: Address) -> list[str]:
    """Returns the keys that the table at an address may have."""
    table_type = _type_at(schema, address)
    return list(get_type_hints(table_type)) if is_typeddict(table_type) else []


def _type_at(schema: Any, address: Address) -> Any:
    """Returns the type of the value at an address, following `TypedDict`s, lists and dictionaries down."""
    for part in address:
        if is_typeddict(schema):
            schema = get_type_hints(schema).get(str(part))
        elif get_origin(schema) in (list, dict):
            schema = get_args(schema)[-1]
    return schema
