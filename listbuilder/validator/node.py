"""The tree that a check works on: the list, its forces, their units, and the options of each."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Literal

from listbuilder.catalog.formulas import Unknown, Value
from listbuilder.catalog.model import Entry
from listbuilder.messages import Layout, Message, Wording
from listbuilder.numbers import Number
from listbuilder.problems import Address
from listbuilder.roster import Selection
from listbuilder.validator.catalog_index import NO_FACTS

NodeRole = Literal["list", "force", "unit", "option", "group"]
"""A "group" is a set of nodes that a formula reads together, such as all the units that link to one."""

Amount = Number | Unknown[Number]

NO_SELECTION = Selection(id="")


class Node:
    """A selection, with what follows from the list alone. What formulas decide is worked out from it on demand."""

    # Most nodes have none of these, so they share the empty values until they get their own.
    facts = NO_FACTS
    is_implied = False  # It is the default of a choice, which the list does not spell out.
    is_incomplete = False  # A mistake leaves it unknown what the node, or something within it, is.
    has_invalid_size = False
    is_withheld = False  # BattleScribe data hides it where it stands.
    holds_models = False  # Something within it may have models.
    revoked: frozenset[str] = frozenset()  # Its options take these tags from it.
    changed_stats: frozenset[str] = frozenset()  # Its options set these, or add to them.
    gear_ids: frozenset[str] = frozenset()  # It, or something within it, has or replaces these.
    uncertain_gear: frozenset[str] = frozenset()  # A formula or a replacement may leave it short of these.
    given_stats: Mapping[str, Value] = {}  # The list states these.
    invalid_stats: Collection[str] = ()  # The list should state these, and does not, or not validly.
    links: Mapping[str, Node] = {}
    linked: Mapping[str, Sequence[Node]] = {}  # These are the nodes that link to it, by link.
    chosen: Mapping[str, Node] = {}  # For the list or a force, these options are in effect, such as a faction.

    def __init__(
        self, role: NodeRole, parent: Node | None, entry: Entry | None, selection: Selection, address: Address
    ) -> None:
        self.role = role
        self.parent = parent
        self.entry = entry  # It is None if the catalog does not know the selection, or does not offer it here.
        self.selection = selection
        self.address = address  # An implied option has its parent's.
        self.count = selection.count
        self.copies: int = selection.count * (parent.copies if parent else 1)  # This many are in the whole list.
        self.order = 0  # This is its position among all the known nodes of the list.
        self.labels: set[str] = {entry.id, *entry.tags} if entry else set()  # Effects may change these further.
        self.totals: dict[str, Amount] = {}  # `costs` remembers its total in each resource here.
        self.children: list[Node] = []
        self.members = self.children  # For the list or a force, these are its units at any depth instead.

    @property
    def kind(self) -> Wording:
        """The catalog's name for it, or what the player typed if the catalog does not know it."""
        return self.entry.name if self.entry else self.selection.id

    @property
    def title(self) -> Wording:
        """What a message calls it: its kind, with the name that the player gave it."""
        if self.role == "list":
            return Message("the list")
        return Layout('{kind} "{name}"', kind=self.kind, name=self.selection.name) if self.selection.name else self.kind

    @property
    def full_title(self) -> Wording:
        """Its title, and for an option also that of what holds it."""
        if self.role != "option" or not self.parent or self.parent.role == "list":
            return self.title
        return Message("{option} for {holder}", option=self.title, holder=self.parent.title)

    @property
    def place(self) -> Address:
        """The address of the key that names it, which is a better place for a problem than its table's heading."""
        if not self.address:
            return ()
        return *self.address, {"units": "unit", "forces": "force"}.get(str(self.address[-2]), "option")

    @property
    def unit(self) -> Node:
        """The unit that it is in, or itself if it is in none."""
        node = self
        while node.role == "option" and node.parent and node.parent.role in ("unit", "option"):
            node = node.parent
        return node

    @property
    def force(self) -> Node:
        """The nearest force around it, or else the list. A force's is itself."""
        node = self
        while node.parent and node.role != "force":
            node = node.parent
        return node

    def walk(self) -> Iterator[Node]:
        """Yields all that it holds, at every depth, parents first."""
        for child in self.children:
            yield child
            if child.children:
                yield from child.walk()

    def upwards(self) -> Iterator[Node]:
        """Yields it, and then each node around it."""
        node: Node | None = self
        while node:
            yield node
            node = node.parent

    def mark_incomplete(self) -> None:
        for node in self.upwards():
            node.is_incomplete = True
