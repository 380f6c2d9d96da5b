"""Joins each link of the data with its target, as one faction sees them."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import Literal

from listbuilder.catalog.battlescribe.elements import DataElement
from listbuilder.catalog.battlescribe.files import DataFile, GameFiles
from listbuilder.catalog.battlescribe.rules import (
    Association,
    Constraint,
    Modifier,
    number_in,
    read_association,
    read_constraints,
    read_modifiers,
)
from listbuilder.files.decoding import clean_line
from listbuilder.files.toml import too_deep
from listbuilder.numbers import Number

DefinitionKind = Literal["entry", "group", "force", "category", "profile", "rule", "infoGroup"]

_LINKED_KINDS: dict[str, DefinitionKind] = {
    "selectionEntryGroup": "group",
    "profile": "profile",
    "rule": "rule",
    "infoGroup": "infoGroup",
}
# Each wrapper holds definitions of one kind, or links to them. A link's `type` may name another kind.
SELECTABLE: Mapping[str, DefinitionKind] = {
    "selectionEntries": "entry",
    "selectionEntryGroups": "group",
    "entryLinks": "entry",
}
FORCES: Mapping[str, DefinitionKind] = {"forceEntries": "force", "forceEntryLinks": "force"}
INFORMATION: Mapping[str, DefinitionKind] = {
    "profiles": "profile",
    "rules": "rule",
    "infoGroups": "infoGroup",
    "infoLinks": "rule",
}
MESSAGES = ("error", "warning")  # A modifier of one of these fields raises a message.
_KNOWN_PARTS = frozenset((*SELECTABLE, *FORCES, *INFORMATION, "categoryLinks", "costs", "constraints", "modifiers"))
_KNOWN_PARTS |= {"modifierGroups", "associations", "associationLinks", "attributes", "formatRules", "alias"}


class Definition:
    """An entry, a group, a force, a category, a profile or a rule, with all that a link to it adds."""

    def __init__(self, faction: "Faction", kind: DefinitionKind, target: DataElement, link: DataElement | None) -> None:
        self.faction = faction
        self.kind = kind
        self.target = target
        self.link = link
        self.elements = (target, link) if link else (target,)  # The link comes last, as it has the last word.
        self.id = target.get("id")
        self.path = (link.get("id"), self.id) if link else (self.id,)

    def __repr__(self) -> str:
        return f"<Definition {self.kind} {self.name}>"

    @cached_property
    def name(self) -> str:
        """The target's name. A link's own is only a label that may be out of date."""
        return clean_line(self.target.get("name")) or self.id

    @cached_property
    def type(self) -> str:
        """For an entry, this is "unit", "model" or "upgrade"."""
        return self.target.get("type", "upgrade") if self.kind == "entry" else ""

    @cached_property
    def is_hidden(self) -> bool:
        return any(one.flag("hidden") for one in self.elements)

    @cached_property
    def is_collective(self) -> bool:
        return any(one.flag("collective") for one in self.elements)

    def setting(self, key: str) -> str:
        """Returns an attribute of the link, or else of the target."""
        return next(filter(None, (one.get(key) for one in reversed(self.elements))), "")

    @cached_property
    def costs(self) -> dict[str, Number | None]:
        """Its price by cost type, before modifiers. None stands for a value that is no number."""
        stated = (cost for one in self.elements for cost in one.children("costs"))
        costs = {cost.get("typeId"): number_in(cost.get("value") or "0") for cost in stated}
        return {id: amount for id, amount in costs.items() if amount != 0}

    @cached_property
    def categories(self) -> tuple[str, ...]:
        """The ids of its categories, before modifiers."""
        return tuple(dict.fromkeys(link.get("targetId") for link in self._category_links))

    @cached_property
    def primary_category(self) -> str | None:
        """The link's wins over the target's. Where one of them marks several, the first counts."""
        links = (link for one in reversed(self.elements) for link in one.children("categoryLinks"))
        return next((link.get("targetId") for link in links if link.flag("primary") and self.kind != "force"), None)

    @cached_property
    def _category_links(self) -> list[DataElement]:
        """A force's category links are its slots, and not its own categories."""
        return [] if self.kind == "force" else [link for one in self.elements for link in one.children("categoryLinks")]

    @cached_property
    def slots(self) -> frozenset[str]:
        """For a force, the ids of the categories that it links to."""
        links = (link for one in self.elements for link in one.children("categoryLinks"))
        return frozenset(link.get("targetId") for link in links if self.kind == "force")

    @cached_property
    def constraints(self) -> list[Constraint]:
        return [constraint for one in self.elements for constraint in read_constraints(one)]

    @cached_property
    def associations(self) -> list[Association]:
        """Where two have one name, each has its id after it, as a list tells them apart by name."""
        links = [link for one in self.elements for link in one.children("associationLinks")]
        own = [element for one in self.elements for element in one.children("associations")]
        found = [read_association(one) for one in (*own, *filter(None, map(self.faction.target_of, links)))]
        names = [one.name for one in found]
        return [one if names.count(one.name) == 1 else one._replace(name=f"{one.name} [{one.id}]") for one in found]

    @cached_property
    def unknown_parts(self) -> list[str]:
        """The wrappers in it that mean nothing to us, and so may hold rules. Only an entry's associations are read."""
        parts = [name for one in self.elements for name in one.wrappers() if one.children(name)]
        unknown = [name for name in parts if name not in _KNOWN_PARTS]
        return unknown + ["associations"] * (self.kind != "entry" and any(one.least for one in self.associations))

    @cached_property
    def modifiers(self) -> dict[str, list[Modifier]]:
        """The modifiers that change the definition itself, by field."""
        by_field: dict[str, list[Modifier]] = {}
        for modifier in self._all_modifiers:
            if not modifier.reach:
                by_field.setdefault(modifier.field, []).append(modifier)
        return by_field

    @cached_property
    def reaching_modifiers(self) -> list[Modifier]:
        """The modifiers that change something else."""
        return [modifier for modifier in self._all_modifiers if modifier.reach]

    @cached_property
    def _all_modifiers(self) -> list[Modifier]:
        return [modifier for one in self.elements for modifier in self.faction.modifiers_of(one)]

    def parts(self, wrappers: Mapping[str, DefinitionKind]) -> Iterator[tuple["Definition", tuple[str, ...]]]:
        """Yields what it holds, each with what this definition adds to its path.

        That is the link's id, except for a part that is written inside the link itself.
        """
        for element in self.elements:
            prefix = self.path[:-1] if element is self.target else ()
            yield from ((part, prefix) for part in self.faction.definitions_in(element, wrappers))

    @cached_property
    def dangling_links(self) -> list[str]:
        """The names of its links to entries that the data lacks."""
        links = (link for one in self.elements for link in one.children("entryLinks"))
        return [link.get("name") or link.get("id") for link in links if not self.faction.target_of(link)]


class Faction:
    """A catalogue with those that it links to and the game system. An id means the first of them that has it."""

    def __init__(self, game: GameFiles, file: DataFile, name: str = "") -> None:
        self.id = file.id
        self.name = name or file.title
        self.file = file
        self._game = game
        self._definitions: dict[DataElement, Definition | None] = {}
        self._modifiers: dict[DataElement, list[Modifier]] = {}
        self._slots: dict[Definition, list[Definition]] = {}
        self._found: dict[str, DataElement | None] = {"": None}

    @cached_property
    def files(self) -> list[DataFile]:
        return self._linked(only_imports=False)

    @cached_property
    def missing_catalogues(self) -> list[str]:
        """The names of the linked catalogues that the data lacks."""
        links = (link for file in self.files for link in file.root.children("catalogueLinks"))
        missing = {link.get("targetId"): link for link in links if link.get("targetId") not in self._game.catalogues}
        return [clean_line(link.get("name")) or id for id, link in missing.items() if id != self._game.system.id]

    @cached_property
    def has_extensions(self) -> bool:
        return any(file.has_extensions for file in self.files)

    @cached_property
    def importing_files(self) -> list[DataFile]:
        """The files whose top-level entries and rules it offers."""
        return self._linked(only_imports=True)

    @cached_property
    def roots(self) -> list[Definition]:
        """The entries and groups that a force of this faction offers."""
        roots: dict[tuple[str, ...], Definition] = {}
        for file in self.importing_files:
            for root in self.definitions_in(file.root, SELECTABLE):
                if file in (self.file, self._game.system) or root.elements[-1].flag("import", True):
                    roots.setdefault(root.path, root)
        return list(roots.values())

    @cached_property
    def forces(self) -> list[Definition]:
        """The kinds of force that may stand directly in a list."""
        return [force for file in self.files for force in self.definitions_in(file.root, FORCES)]

    @cached_property
    def categories(self) -> dict[str, Definition]:
        entries = (entry for file in reversed(self.files) for entry in file.root.children("categoryEntries"))
        return {entry.get("id"): Definition(self, "category", entry, None) for entry in entries}

    @cached_property
    def narrow_categories(self) -> list[Definition]:
        """The categories that have a bound for each unit or model."""
        return [one for one in self.categories.values() if any(bound.query.is_narrow for bound in one.constraints)]

    def category_slots(self, force: Definition) -> list[Definition]:
        """Returns the categories whose bounds or messages apply in a force, with what the force's links add."""
        if force in self._slots:
            return self._slots[force]
        links = [link for one in force.elements for link in one.children("categoryLinks")]
        slots = [
            Definition(self, "category", self.categories[link.get("targetId")].target, link)
            for link in links
            if link.get("targetId") in self.categories
        ]
        linked = {slot.id for slot in slots}
        slots += [one for id, one in self.categories.items() if id not in linked]
        self._slots[force] = [slot for slot in slots if slot.constraints or slot.modifiers.keys() & MESSAGES]
        return self._slots[force]

    def find(self, id: str) -> DataElement | None:
        """Returns the element that has this id."""
        if id not in self._found:
            found = next((file.shared[id] for file in self.files if id in file.shared), None)
            self._found[id] = found or next(filter(None, (file.nested(id) for file in self.files)), None)
        return self._found[id]

    def target_of(self, link: DataElement) -> DataElement | None:
        return self.find(link.get("targetId"))

    def find_any(self, id: str) -> DataElement | None:
        """Returns the element of any kind that has this id. For a link, that is its target."""
        element = self.find(id)
        return element and (self.target_of(element) or element)

    def definitions_in(self, holder: DataElement, wrappers: Mapping[str, DefinitionKind]) -> Iterator[Definition]:
        """Yields the definitions in an element's wrappers. A link that leads nowhere is left out."""
        for wrapper, kind in wrappers.items():
            for element in holder.children(wrapper):
                if element not in self._definitions:
                    self._definitions[element] = self._define(element, kind, wrapper.endswith("Links"))
                if definition := self._definitions[element]:
                    yield definition

    def modifiers_of(self, element: DataElement) -> Sequence[Modifier]:
        """Returns an element's modifiers, which all links to it share."""
        if element not in self._modifiers:
            try:
                self._modifiers[element] = list(read_modifiers(element))
            except RecursionError:
                raise too_deep(self.file.name) from None
        return self._modifiers[element]

    def _define(self, element: DataElement, kind: DefinitionKind, is_link: bool) -> Definition | None:
        if not is_link:
            return Definition(self, kind, element, None)
        target = self.target_of(element)
        return Definition(self, _LINKED_KINDS.get(element.get("type"), kind), target, element) if target else None

    def _linked(self, only_imports: bool) -> list[DataFile]:
        files = [self.file]
        for file in files:  # The list grows as links are followed.
            for link in file.root.children("catalogueLinks"):
                linked = self._game.catalogues.get(link.get("targetId"))
                if linked and linked not in files and (link.flag("importRootEntries") or not only_imports):
                    files.append(linked)
        return list(dict.fromkeys([*files, self._game.system]))
