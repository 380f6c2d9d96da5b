"""The tree that the data's queries are asked of: the roster, its forces, and their selections."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Literal

from listbuilder.catalog.battlescribe.definitions import Definition, Faction
from listbuilder.catalog.battlescribe.entries import DataOffer
from listbuilder.catalog.battlescribe.rules import Association
from listbuilder.numbers import Number
from listbuilder.validator.node import Node

InstanceRole = Literal["roster", "force", "selection", "part"]
"""A "part" is all that a force files under one primary category."""


class Instance:
    """One node as BattleScribe would store it. Each copy of a unit is its own instance, as it may have its own price.

    What is offered but not taken, and any group or category, is imagined as an instance that its parent does not hold.
    """

    __slots__ = (
        "attached",
        "attachments",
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
        self,
        role: InstanceRole,
        parent: Instance | None,
        node: Node,
        definition: Definition | None = None,
        number: int = 1,
    ) -> None:
        self.role = role
        self.parent = parent
        self.node = node  # For an imagined instance, this is its parent's.
        self.definition = definition
        self.number = number  # This is a total: three guards with two darts each have six darts.
        self.offer: DataOffer | None = None
        self.faction: Faction | None = parent.faction if parent else None
        self.order = 0
        self.children: list[Instance] = []  # These are its selections.
        self.forces: list[Instance] = []
        self.categories: tuple[str, ...] = ()
        self.primary: str | None = None
        self.labels: frozenset[str] = frozenset()  # A query's `childId` matches it if it is among these.
        self.costs: dict[str, Number] = {}  # These are for one copy, without its children.
        self.attachments: tuple[tuple[Association, Instance], ...] = ()  # It is attached to these.
        self.attached: tuple[Instance, ...] = ()  # It is attached to these, or they to it.

    def stand_for(self, offer: DataOffer, is_new_recruit: bool) -> None:
        """Makes it a selection of an offer, with the categories that this has before modifiers."""
        self.offer = offer
        self.primary = offer.definition.primary_category
        self.categories, self.labels = offer.filing(is_new_recruit)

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

    def path_of(self, offer: DataOffer) -> str:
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

    def attached_group(self) -> list[Instance]:
        """Returns the others that are attached to it, directly or through one another."""
        group = [self]
        for member in group:  # The list grows as members are found.
            group += [one for one in dict.fromkeys(member.attached) if one not in group]
        return group[1:]
