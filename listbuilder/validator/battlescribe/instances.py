"""The tree that the data's queries are asked of: the roster, its forces, and their selections."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Literal

from listbuilder.catalog.battlescribe.definitions import Definition, Faction
from listbuilder.catalog.battlescribe.entries import DataChoice, DataEntry, Offer
from listbuilder.catalog.battlescribe.rules import Modifier
from listbuilder.numbers import Number
from listbuilder.validator.node import Node

ANY = "any"

Role = Literal["roster", "force", "selection", "part"]
"""A "part" is all that a force files under one primary category."""


class Instance:
    """One node as BattleScribe would store it. Each copy of a unit is its own instance, as it may have its own price.

    What is offered but not taken, and any group or category, is imagined as an instance that its parent does not hold.
    """

    __slots__ = (
        "broadcasts",
        "categories",
        "children",
        "costs",
        "definition",
        "faction",
        "forces",
        "labels",
        "node",
        "number",
        "offer",
        "order",
        "parent",
        "primary",
        "role",
    )

    def __init__(
        self, role: Role, parent: Instance | None, node: Node, definition: Definition | None = None, number: int = 1
    ) -> None:
        self.role = role
        self.parent = parent
        self.node = node  # For an imagined instance, this is its parent's.
        self.definition = definition
        self.number = number  # This is a total: three guards with two darts each have six darts.
        self.offer: Offer | None = None
        self.faction: Faction | None = parent.faction if parent else None
        self.order = 0
        self.children: list[Instance] = []  # These are its selections.
        self.forces: list[Instance] = []
        self.categories: tuple[str, ...] = ()
        self.primary: str | None = None
        self.labels: frozenset[str] = frozenset()  # A query's `childId` matches it if it is among these.
        self.costs: dict[str, Number] = {}  # These are for one copy, without its children.
        # Each of these modifiers reaches out from here. It comes with the instance that its conditions are asked of.
        self.broadcasts: list[tuple[Modifier, Instance]] = []

    @property
    def force(self) -> Instance | None:
        """The nearest force, which may be itself."""
        return next((one for one in self.upwards() if one.role == "force"), None)

    @property
    def top(self) -> Instance | None:
        """The top-level selection that holds it, which may be itself."""
        selections = [one for one in self.upwards() if one.role == "selection"]
        return selections[-1] if selections else None

    @property
    def path(self) -> str:
        """The links that were followed to reach it, and its own id. A saved roster calls this `entryId`."""
        return self.path_of(self.offer) if self.offer else ""

    def path_of(self, offer: Offer) -> str:
        """Returns the path of its own offer, or of a group around that."""
        prefixes = [one.offer.prefix for one in self.upwards() if one.offer][:0:-1]
        return "::".join((*(id for prefix in prefixes for id in prefix), *offer.prefix, *offer.definition.path))

    def upwards(self) -> Iterator[Instance]:
        instance: Instance | None = self
        while instance:
            yield instance
            instance = instance.parent

    def below(self, with_selections: bool, with_forces: bool) -> list[Instance]:
        """Returns the selections and forces that a query of this scope looks at."""
        forces = list(self.forces) if with_forces or self.role == "roster" else []
        for force in forces if with_forces else ():  # The list grows as inner forces are found.
            forces += force.forces
        found = [*self.children, *(child for force in forces for child in force.children)]
        for selection in found if with_selections else ():
            found += selection.children
        return [*forces, *found]

    def is_within(self, other: Instance) -> bool:
        return any(one is other for one in self.upwards())


def fixed_labels(offer: Offer) -> frozenset[str]:
    """Returns what a selection matches whatever its categories are: its type, its ids, and those of its groups."""
    groups = (id for group in offer.around for id in group.definition.path)
    return frozenset((ANY, offer.definition.type, *offer.definition.path, *groups))


def base_categories(offer: Offer, inherits: bool) -> tuple[str, ...]:
    """Returns its categories before modifiers. With `inherits`, those of its groups count too."""
    inherited = (id for group in offer.around for id in group.definition.categories) if inherits else ()
    return tuple(dict.fromkeys((*offer.definition.categories, *inherited)))


def members_of(choice: DataChoice, holder: Instance) -> list[Instance]:
    return [child for child in holder.children if isinstance(child.offer, DataEntry) and choice in child.offer.around]
