"""The types of value that a catalog's keys take.

Each type has a reader that accepts every form that an author may write, and returns one. The `ValueError` of a reader
ends a sentence that starts with the key, as in: "cost" must be one price.
"""

import re
from typing import Annotated, Any

from listbuilder.catalog.sizes import parse_band
from listbuilder.catalog.text import Text, name_from
from listbuilder.files.decoding import clean_line
from listbuilder.files.values import quoted, read_by, read_line, read_number, read_paragraphs
from listbuilder.messages.plurals import plural_categories
from listbuilder.numbers import Number, number_or_text

FIRST_RESOURCE = ""  # A cost that names no resource is kept under this key.

_ID = re.compile(r"[^\W_][\w-]{0,99}")
_LANGUAGE = re.compile(r"[a-z]{2,3}(-[A-Za-z0-9]{2,8})?")


class ListedSizes(dict[str, Any]):
    """Sizes that were written as a list. In house rules they replace the old ones, as any list does."""


def _read_id(value: Any) -> str:
    if isinstance(value, str) and _ID.fullmatch(text := value.strip() if value.isascii() else clean_line(value)):
        return text
    raise ValueError(f'must be an id of letters, digits and hyphens, such as "royal-guard", not {quoted(value)}')


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _read_words(value: Any) -> Text:
    """Reads plain text, or a table of text by language."""
    if not isinstance(value, dict):
        return Text.of(read_paragraphs(value))
    for language in value:
        if not _LANGUAGE.fullmatch(language):
            raise ValueError(
                f'must be text, or text by language as in {{ en = "Rifle" }}; {quoted(language)} is no language'
            )
    return Text.of({language: read_paragraphs(text) for language, text in value.items()})


def _read_worded_ids(value: Any) -> dict[str, Text]:
    """Reads ids that have names, as a table. In a list, each is named after its id."""
    if isinstance(value, dict):
        return {_read_id(id): _read_words(name) for id, name in value.items()}
    return {id: name_from(id) for id in map(_read_id, _listed(value))}


def _read_languages(value: Any) -> list[str]:
    codes = [read_line(code) for code in _listed(value)]
    if not all(map(_LANGUAGE.fullmatch, codes)):
        raise ValueError('must be short codes, such as ["en", "hu"]')
    return codes


def _read_plurals(value: Any) -> dict[str, dict[str, str]]:
    example = '{ ru = { one = "очко", few = "очка", many = "очков" } }'
    if not isinstance(value, dict) or not all(isinstance(forms, dict) for forms in value.values()):
        raise ValueError(f"must give forms by language, as in {example}")
    for language, forms in value.items():
        if not (categories := plural_categories(language)):
            raise ValueError(f"names {quoted(language)}, which is no known language")
        if not categories.issuperset(forms):
            raise ValueError(f"may give only these forms for {quoted(language)}: {', '.join(sorted(categories))}")
    return {language: {name: read_line(form) for name, form in forms.items()} for language, forms in value.items()}


def _read_names(value: Any) -> list[str]:
    """Reads one name, a list of them, or lists by language, as one flat list."""
    groups = value.values() if isinstance(value, dict) else [value]
    return [read_line(name) for group in groups for name in _listed(group)]


def _read_formula(value: Any) -> Number | str:
    """Returns a number as a number, and any other text as it is, to be parsed once the catalog's ids are known."""
    if isinstance(value, bool):
        return int(value)
    return number_or_text(read_line(value)) if isinstance(value, str) else read_number(value)


def _read_value(value: Any) -> Number | Text:
    return _read_words(value) if isinstance(value, str | dict) else read_number(value)


def _read_cost(value: Any) -> dict[str, Number | str]:
    if isinstance(value, dict):
        return {_read_id(resource): _read_formula(amount) for resource, amount in value.items()}
    if isinstance(value, list):
        raise ValueError("must be one price; for a price by size, write sizes = { 5 = 40, 10 = 80 }")
    return {FIRST_RESOURCE: _read_formula(value)}


def _read_sizes(value: Any) -> dict[str, dict[str, Number | str]]:
    prices = value if isinstance(value, dict) else {read_line(size): {} for size in _listed(value)}
    for size in prices:
        if not parse_band(size):
            raise ValueError(f'must name sizes such as 5, "5-6" or "7+", not {quoted(size)}')
    costs = {size: _read_cost(price) for size, price in prices.items()}
    return costs if isinstance(value, dict) else ListedSizes(costs)


def _items_of(read_amount: Any, amount_schema: dict[str, Any]) -> Any:
    """Makes the type of a list of ids, each alone or with an amount, as in `["rifle", { grenade = 2 }]`."""

    def read_items(value: Any) -> list[tuple[str, Any]]:
        items: dict[str, Any] = {}
        for item in _listed(value):
            for key, amount in item.items() if isinstance(item, dict) else [(item, True)]:
                if (id := _read_id(key)) in items:
                    raise ValueError(f"names {quoted(key)} twice; for two of them write {{ {key} = 2 }}")
                items[id] = None if amount is True else read_amount(amount)
        return list(items.items())

    table = {"type": "object", "additionalProperties": {"anyOf": [amount_schema, {"const": True}]}}
    return read_by(read_items, _one_or_more({"anyOf": [_STRING, table]}))


def _one_or_more(schema: dict[str, Any]) -> dict[str, Any]:
    """Returns the JSON Schema of a value that may also be a list of such values."""
    return {"anyOf": [schema, {"type": "array", "items": schema}]}


def _alone_or_by_key(schema: dict[str, Any]) -> dict[str, Any]:
    """Returns the JSON Schema of a value that may also be a table of such values."""
    return {"anyOf": [schema, {"type": "object", "additionalProperties": schema}]}


_STRING = {"type": "string"}
_FORMULA = {"type": ["number", "string", "boolean"]}
_WORDS = _alone_or_by_key(_STRING)
_VALUE = {"anyOf": [{"type": "number"}, _WORDS]}
_COST = _alone_or_by_key(_FORMULA)
_SIZES = {"anyOf": [_one_or_more({"type": ["integer", "string"]}), {"type": "object", "additionalProperties": _COST}]}

Id = Annotated[str, read_by(_read_id, _STRING)]
Ids = Annotated[list[str], read_by(lambda value: [_read_id(item) for item in _listed(value)], _one_or_more(_STRING))]
Languages = Annotated[list[str], read_by(_read_languages, _one_or_more(_STRING))]
Plurals = Annotated[
    dict[str, dict[str, str]], read_by(_read_plurals, {"type": "object", "additionalProperties": {"type": "object"}})
]
Names = Annotated[list[str], read_by(_read_names, _alone_or_by_key(_one_or_more(_STRING)))]
Words = Annotated[Text, read_by(_read_words, _WORDS)]
WordedIds = Annotated[
    dict[str, Text],
    read_by(_read_worded_ids, {"anyOf": [_one_or_more(_STRING), {"type": "object", "additionalProperties": _WORDS}]}),
]
Rulings = Annotated[list[Text], read_by(lambda value: list(map(_read_words, _listed(value))), _one_or_more(_WORDS))]
WrittenFormula = Annotated[Number | str, read_by(_read_formula, _FORMULA)]
Value = Annotated[Number | Text, read_by(_read_value, _VALUE)]
Cost = Annotated[dict[str, Number | str], read_by(_read_cost, _COST)]
Sizes = Annotated[dict[str, dict[str, Number | str]], read_by(_read_sizes, _SIZES)]
GearItems = Annotated[list[tuple[str, Number | str | None]], _items_of(_read_formula, _FORMULA)]
RuleItems = Annotated[list[tuple[str, Number | Text | None]], _items_of(_read_value, _VALUE)]
