"""Builds the tree of a check: finds each selection in the catalog, and adds the defaults of its choices."""

from collections.abc import Mapping, Sequence

from listbuilder import limits
from listbuilder.catalog.model import EVERY_UNIT, NO_MODELS, Entry, Index
from listbuilder.messages import Message, Wording, either
from listbuilder.names import fold
from listbuilder.problems import Address
from listbuilder.roster import Selection
from listbuilder.validator.factions import inherit_choices, is_in_faction
from listbuilder.validator.forces import ForceFinder, outermost_first
from listbuilder.validator.node import Node, NodeRole
from listbuilder.validator.state import CheckState


def build_tree(state: CheckState, meant: Mapping[Address, Entry]) -> dict[Address, list[Entry]]:
    """Fills the state with its nodes. Returns the selections whose names several entries share."""
    builder = _TreeBuilder(state, meant)
    builder.build()
    return builder.ambiguous


class _TreeBuilder:
    def __init__(self, state: CheckState, meant: Mapping[Address, Entry]) -> None:
        """`meant` gives the entry to take for selections whose name several entries share."""
        self.state = state
        self.meant = meant
        self.ambiguous: dict[Address, list[Entry]] = {}  # These selections could each be any of several entries.

    def build(self) -> None:
        state, roster, root = self.state, self.state.roster, self.state.root
        self._add_options(root, state.catalog.list_options, roster.options, depth=0)
        inherit_choices(state.catalog, root, state.catalog.list_options)

        finder, forces = ForceFinder(state), dict[int | None, Node]({None: root})
        for index, outer in outermost_first(state, finder):
            force = forces[index] = self._add(
                "force", forces[outer], state.catalog.forces, roster.forces[index], ("forces", index), 0
            )
            force.members = []
            inherit_choices(state.catalog, force, force.entry)
        state.forces = [forces[index] for index in range(len(roster.forces))]

        for index, selection in enumerate(roster.units):
            address = ("units", index)
            force = forces[finder.find(selection, address)] if selection.within else root
            unit = self._add("unit", force, state.catalog.units, selection, address, 0)
            for holder in force.upwards():
                holder.members.append(unit)
        # An unread line, or a unit whose force is not known, may belong anywhere.
        if roster.unread or state.has_lost_force:
            for holder in forces.values():
                holder.mark_incomplete()

    def _add_options(self, parent: Node, holder: Entry | None, selections: Sequence[Selection], depth: int) -> None:
        for index, selection in enumerate(selections):
            address = (*parent.address, "options", index)
            self._add("option", parent, holder.options if holder else None, selection, address, depth)
        for choice in holder.choices if holder else ():
            if choice.default and not any(node.entry and node.entry.id in choice.options for node in parent.children):
                implied = self._add(
                    "option", parent, choice.options, Selection(id=choice.default.id), parent.address, depth
                )
                implied.is_implied = True

    def _add(
        self,
        role: NodeRole,
        parent: Node,
        offered: Index[Entry] | None,
        selection: Selection,
        address: Address,
        depth: int,
    ) -> Node:
        """Adds a node with its options. `offered` is None within a selection that the catalog does not know."""
        state = self.state
        entry = None if offered is None else offered.find(selection.id) or self.meant.get(address)
        if offered and entry and entry.factions and not is_in_faction(entry.factions, parent):
            # The id of another faction's entry gives way to the name of one of this faction's.
            namesakes = offered.by_spelling.get(fold(selection.id), ())
            own = [other for other in namesakes if is_in_faction(other.factions, parent)]
            entry = own[0] if len(own) == 1 and parent.force.chosen else entry
        node = Node(role, parent, entry, selection, address)
        parent.children.append(node)
        if entry:
            self._register(node, entry, parent)
        else:
            node.mark_incomplete()
        # The readers limit what a list spells out, but a catalog's defaults can multiply beyond that.
        if depth > limits.NESTING or len(state.nodes) > limits.SELECTIONS:
            refuse_as_too_large(state, node)
        elif selection.options or (entry and entry.choices):
            self._add_options(node, entry, selection.options, depth + 1)
        if not entry and offered is not None:
            if several := offered.matches(selection.id):
                self.ambiguous[address] = several
            _report_unknown(state, node, parent, offered)
        return node

    def _register(self, node: Node, entry: Entry, parent: Node) -> None:
        """Files a known node under its labels, and notes on the nodes around it what it changes in them."""
        state = self.state
        node.facts, node.order = state.index.facts(entry), len(state.nodes)
        state.budget.spend(node.facts.steps)
        state.nodes.append(node)
        for label in node.facts.possible_labels:
            state.by_label.setdefault(label, []).append(node)
        if node.role == "unit":
            node.labels.add(EVERY_UNIT)
        elif parent.role != "list":
            if entry.grants:
                parent.labels.update(entry.grants)
            if entry.revokes:
                parent.revoked = parent.revoked.union(entry.revokes)
            if parent.revoked:
                parent.labels -= parent.revoked
            if entry.sets or entry.adds:
                parent.changed_stats = parent.changed_stats.union(entry.sets, entry.adds)
        if entry.size is not NO_MODELS or node.selection.size:
            for holder in parent.upwards():
                holder.holds_models = True
        if entry.gear or entry.replaces:
            node.gear_ids = entry.gear_ids
            node.uncertain_gear = frozenset(id for id, formula in entry.gear.items() if formula)
            for holder in parent.upwards() if node.role == "option" else ():
                if holder.role not in ("unit", "option"):
                    break
                holder.gear_ids |= entry.gear_ids
                holder.uncertain_gear = holder.uncertain_gear.union(node.uncertain_gear, entry.replaces)


def refuse_as_too_large(state: CheckState, node: Node) -> None:
    if not any(problem.code == "too-large" for problem in state.problems):
        wording = Message(
            "with its default options, the list is past the limits of {selections:,} selections and {depth} levels",
            selections=limits.SELECTIONS,
            depth=limits.NESTING,
        )
        state.report("too-large", wording, node.address)
    node.mark_incomplete()


def add_unresolved(parent: Node, selections: Sequence[Selection], address: Address) -> None:
    """Adds selections without looking them up, for a list that is too much work to check."""
    for index, selection in enumerate(selections):
        node = Node("option" if parent.parent else "unit", parent, None, selection, (*address, index))
        parent.children.append(node)
        node.mark_incomplete()
        add_unresolved(node, selection.options, (*node.address, "options"))
    parent.members = parent.children


def _report_unknown(state: CheckState, node: Node, parent: Node, offered: Index[Entry]) -> None:
    typed, catalog = node.selection.id, state.catalog
    elsewhere = catalog.entries.find(typed)
    advice: Wording = offered.advise(typed)
    if several := offered.matches(typed):
        wording = Message('"{name}" could be {ids}', name=typed, ids=either(entry.id for entry in several))
    elif node.role == "force":
        wording = Message('there is no kind of force "{name}"', name=typed)
    elif node.role == "unit" and elsewhere:
        wording = Message("{option} is an option, and cannot stand alone", option=elsewhere.name)
        holders = either(entry.name for entry in catalog.entries.values() if elsewhere.id in entry.options)
        advice = Message("put it among the options of {units}", units=holders) if holders else Message("remove it")
    elif node.role == "unit":
        wording = Message('there is no unit "{name}"', name=typed)
    elif parent.role == "list":
        wording = Message('the list has no option "{name}"', name=typed)
    elif not elsewhere:
        wording = Message('{holder} has no option "{name}"', holder=parent.title, name=typed)
    else:
        wording = Message("{holder} cannot take {option}", holder=parent.title, option=elsewhere.name)
        if offered:
            advice = Message("remove it; {holder} may take {ids}", holder=parent.title, ids=either(offered))
        else:
            advice = Message("remove it; {holder} may take no options", holder=parent.title)
    state.report(f"unknown-{node.role}", wording, node.place, advice=advice)
