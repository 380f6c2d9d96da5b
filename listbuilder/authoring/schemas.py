"""Makes JSON Schemas for text editors from the same types that the loaders validate files with."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import tomli
from pydantic.json_schema import GenerateJsonSchema

from listbuilder.files.validation import adapter

_DESCRIPTIONS = Path(__file__).parent / "descriptions.toml"
_QUOTED_NUMBER = r"^\s*[-+−]?[0-9]+([.,/][0-9]+)?\s*$"

JsonSchema = dict[str, Any]


def json_schema(kind: str, file_type: Any) -> JsonSchema:
    """Returns the schema for a kind of file. It accepts all that the loader does, and checks no ids or formulas."""
    schema = adapter(file_type).json_schema()
    for part in list(_subschemas(schema)):
        part.pop("title", None)
        _allow_other_types(part)
    descriptions = tomli.loads(_DESCRIPTIONS.read_text("utf-8"))
    for name, table in {file_type.__name__: schema, **schema["$defs"]}.items():
        table.pop("description", None)  # Pydantic put the class's docstring there, which is for programmers.
        described = descriptions["catalog" if kind == "event" else kind] | descriptions.get(name, {})
        for key, value in table["properties"].items():
            value["description"] = described.get(key, "")
        if kind in ("list", "event") and name != "SizeData":  # Their keys may be in any letter case.
            _allow_any_case(table, "#" if table is schema else f"#/$defs/{name}")
    if kind == "list":
        for table in (schema, *schema["$defs"].values()):
            options = table["properties"]["options"]
            options["items"] = {"anyOf": [{"type": ["string", "number"]}, options["items"]]}
    return {"$schema": GenerateJsonSchema.schema_dialect, "title": f"A listbuilder {kind} file", **schema}


def _subschemas(schema: JsonSchema) -> Iterator[JsonSchema]:
    """Yields a schema and every schema within it."""
    yield schema
    inner = [*schema.get("anyOf", ()), schema.get("items"), schema.get("additionalProperties")]
    for part in (*inner, *schema.get("properties", {}).values(), *schema.get("$defs", {}).values()):
        if isinstance(part, dict):
            yield from _subschemas(part)


def _allow_other_types(part: JsonSchema) -> None:
    """Widens a value's type, as the loaders also read `limit = "300"`, `friendly = "true"` and `version = 2`."""
    match part.get("type"):
        case "number" | "integer" as number:
            part |= {"type": [number, "string"], "pattern": _QUOTED_NUMBER}
        case "boolean":
            part |= {"type": ["boolean", "string"], "pattern": _any_case("true|false")}
        case "string" if "enum" not in part:
            part["type"] = ["string", "number"]


def _allow_any_case(table: JsonSchema, pointer: str) -> None:
    """Lets a table's keys be written in any letter case. `pointer` is the table's place in the schema."""
    table["patternProperties"] = {
        _any_case(key, but_not=key): {"$ref": f"{pointer}/properties/{key}"} for key in table["properties"]
    }
    for key in table.pop("required", ()):
        in_another_case = {"not": {"propertyNames": {"not": {"pattern": _any_case(key)}}}}
        table.setdefault("allOf", []).append({"anyOf": [{"required": [key]}, in_another_case]})


def _any_case(words: str, but_not: str = "") -> str:
    """Returns a pattern for the words in any letter case, except as `but_not`. JSON Schema has no flag for this."""
    letters = re.sub("[a-z]", lambda letter: f"[{letter[0]}{letter[0].upper()}]", words.replace("-", "[-_]"))
    return "^" + (f"(?!{but_not}$)" if but_not else "") + rf"\s*({letters})\s*$"
