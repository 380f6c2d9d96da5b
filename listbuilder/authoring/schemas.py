"""JSON Schemas for text editors, made from the same shapes that the loaders check."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import tomli
from pydantic.json_schema import GenerateJsonSchema

from listbuilder.files.validation import adapter

_DESCRIPTIONS = Path(__file__).parent / "descriptions.toml"
_QUOTED_NUMBER = r"^\s*[-+−]?[0-9]+([.,/][0-9]+)?\s*$"

Schema = dict[str, Any]


def json_schema(kind: str, shape: Any) -> Schema:
    """For a file of this kind. It accepts all that the loader does, and leaves references and formulas to lint."""
    schema = adapter(shape).json_schema()
    for part in list(_parts(schema)):
        part.pop("title", None)
        _allow_other_types(part)
    descriptions = tomli.loads(_DESCRIPTIONS.read_text("utf-8"))
    for name, table in {shape.__name__: schema, **schema["$defs"]}.items():
        table.pop("description", None)  # A docstring, written for programmers.
        described = descriptions["catalog" if kind == "event" else kind] | descriptions.get(name, {})
        for key, value in table["properties"].items():
            value["description"] = described.get(key, "")
        if kind in ("list", "event") and name != "SizeData":  # Their keys may be in any letter case.
            _allow_any_case(table, "#" if table is schema else f"#/$defs/{name}")
    if kind == "list":
        for table in schema["$defs"].values():
            options = table["properties"]["options"]
            options["items"] = {"anyOf": [{"type": ["string", "number"]}, options["items"]]}
    return {"$schema": GenerateJsonSchema.schema_dialect, "title": f"A listbuilder {kind} file", **schema}


def _parts(schema: Schema) -> Iterator[Schema]:
    yield schema
    inner = [*schema.get("anyOf", ()), schema.get("items"), schema.get("additionalProperties")]
    for part in (*inner, *schema.get("properties", {}).values(), *schema.get("$defs", {}).values()):
        if isinstance(part, dict):
            yield from _parts(part)


def _allow_other_types(part: Schema) -> None:
    """The loaders read `limit = "300"`, `friendly = "true"` and `version = 2`."""
    match part.get("type"):
        case "number" | "integer" as number:
            part |= {"type": [number, "string"], "pattern": _QUOTED_NUMBER}
        case "boolean":
            part |= {"type": ["boolean", "string"], "pattern": _any_case("true|false")}
        case "string" if "enum" not in part:
            part["type"] = ["string", "number"]


def _allow_any_case(table: Schema, pointer: str) -> None:
    table["patternProperties"] = {
        _any_case(key, but_not=key): {"$ref": f"{pointer}/properties/{key}"} for key in table["properties"]
    }
    for key in table.pop("required", ()):
        in_another_case = {"not": {"propertyNames": {"not": {"pattern": _any_case(key)}}}}
        table.setdefault("allOf", []).append({"anyOf": [{"required": [key]}, in_another_case]})


def _any_case(words: str, but_not: str = "") -> str:
    """JSON Schema's patterns have no flag for this."""
    letters = re.sub("[a-z]", lambda letter: f"[{letter[0]}{letter[0].upper()}]", words.replace("-", "[-_]"))
    return "^" + (f"(?!{but_not}$)" if but_not else "") + rf"\s*({letters})\s*$"
