"""A digest of the rules for building a list, which rewording or translating a catalog leaves as it is."""

import hashlib
import json
from collections.abc import Collection, Mapping
from typing import Any

_SECTIONS = ("resources", "stats", "templates", "units", "options", "choices", "links", "effects", "restrictions")
_WORDING = frozenset(
    (
        "name",
        "aliases",
        "formerly",
        "ruling",
        "text",
        "reason",
        "message",
        "help",
        "hint",
        "singular",
        "reverse",
        "show",
        "rules",
        "counts",
    )
)


def rules_digest(data: Mapping[str, Any], banned: Collection[str], looked_up: Collection[str]) -> str:
    rules: dict[str, Any] = {
        section: {
            name: {key: value for key, value in definition.items() if key not in _WORDING}
            for name, definition in data.get(section, {}).items()
        }
        for section in _SECTIONS
    }
    rules["tables"] = {name: [data["tables"][name].get(key) for key in ("columns", "rows")] for name in looked_up}
    text = json.dumps([data["id"], rules, sorted(banned)], sort_keys=True, default=str)
    return hashlib.sha256(text.encode()).hexdigest()
