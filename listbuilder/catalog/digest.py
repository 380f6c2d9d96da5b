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
        "plurals",
        "profiles",
        "reverse",
        "show",
        "rules",
        "counts",
        "emblem",
        "blank",
    )
)


def rules_digest(data: Mapping[str, Any], banned: Collection[str], looked_up: Collection[str]) -> str:
    """Takes a catalog's merged data, the ids that it bans, and the ids of the tables that its formulas read."""
    rules: dict[str, Any] = {section: _without_wording(data.get(section, {})) for section in _SECTIONS}
    # These two count only where they are used, as a catalog without them must keep its digest.
    if data.get("forces"):
        rules["forces"] = _without_wording(data["forces"])
    if data.get("chooses"):
        rules["chooses"] = data["chooses"]
    rules["tables"] = {name: [data["tables"][name].get(key) for key in ("columns", "rows")] for name in looked_up}
    text = json.dumps([data["id"], rules, sorted(banned)], sort_keys=True, default=str)
    return hashlib.sha256(text.encode()).hexdigest()


def _without_wording(definitions: Mapping[str, Any]) -> dict[str, Any]:
    return {
        id: {
            key: _without_wording(value) if key == "changes" else value
            for key, value in definition.items()
            if key not in _WORDING
        }
        for id, definition in definitions.items()
    }
