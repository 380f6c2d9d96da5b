"""Fills in an entry from its templates: lists join, tables merge, and the entry's own values win."""

from typing import Any

from listbuilder import limits
from listbuilder.catalog.context import Context
from listbuilder.catalog.layers import item_id, merge
from listbuilder.problems import Address

_NOT_INHERITED = ("name", "aliases", "formerly", "ruling", "template", "without")
# Joining these would let an entry stand where its author said that it may not.
_REPLACED = ("factions", "within")
_LISTS = ("tags", "options", "gear", "replaces", "rules", "links", "asks", "blanks", "grants", "revokes")


class Templates:
    def __init__(self, context: Context) -> None:
        self.context = context
        self.definitions = context.section("templates")
        self.resolved: dict[str, dict[str, Any]] = {}
        self.in_progress: list[str] = []

    def apply(self, data: Any, address: Address) -> Any:
        """Returns an entry's data with its templates' filled in, and with the items named in `without` taken out."""
        if "template" in data:
            inherited: dict[str, Any] = {}
            for id in self.context.known(data["template"], self.definitions, "template", (*address, "template")):
                inherited = merge(inherited, self.template(id), join_lists=True)
                parts = (part for part in inherited.values() if isinstance(part, list | dict))
                self.context.budget.spend(sum(map(len, parts)))
            data = merge(inherited, data, join_lists=True) | {key: data[key] for key in _REPLACED if key in data}
        if "without" in data:
            held = dict.fromkeys(item_id(item) for key in _LISTS for item in data.get(key, ()))
            named = [id for id in data["without"] if id in held or id not in self.context.merged.removed]
            unwanted = set(self.context.known(named, held, "inherited item", (*address, "without")))
            data = data | {
                key: [item for item in data[key] if item_id(item) not in unwanted] for key in _LISTS if key in data
            }
            if "changes" in data:
                data["changes"] = {id: change for id, change in data["changes"].items() if id not in unwanted}
        return data

    def template(self, id: str) -> dict[str, Any]:
        """Returns what a template hands on, with all that its own templates hand on to it."""
        address = ("templates", id)
        if id in self.in_progress:
            circle = " → ".join([*self.in_progress[self.in_progress.index(id) :], id])
            self.context.report((*address, "template"), "cycle", f"templates are built on each other: {circle}")
            return {}
        if len(self.in_progress) > limits.NESTING:
            self.context.report(address, "too-large", f"templates nest deeper than the limit of {limits.NESTING}")
            return {}
        if id not in self.resolved:
            self.in_progress.append(id)
            data = self.apply(self.definitions[id], address)
            self.resolved[id] = {key: value for key, value in data.items() if key not in _NOT_INHERITED}
            self.in_progress.pop()
        return self.resolved[id]
