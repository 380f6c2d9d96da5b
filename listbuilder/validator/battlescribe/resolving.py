"""Builds the tree of a check against the data: finds each force, its faction, and each selection in that faction."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import cached_property

from listbuilder import limits
from listbuilder.catalog.battlescribe.definitions import FORCES, Definition, Faction
from listbuilder.catalog.battlescribe.entries import ANY, MISSING_MARK, DataEntry
from listbuilder.catalog.battlescribe.game import FactionEntry, ForceKind, Game
from listbuilder.catalog.model import NO_MODELS, Entry, Index
from listbuilder.messages import Message, Wording, did_you_mean, either
from listbuilder.numbers import exact
from listbuilder.problems import Address
from listbuilder.roster import NEW_RECRUIT, Selection
from listbuilder.validator.battlescribe.associations import Attempt, attach
from listbuilder.validator.battlescribe.evaluation import Evaluation
from listbuilder.validator.battlescribe.instances import Instance
from listbuilder.validator.battlescribe.profiles import shown_name
from listbuilder.validator.battlescribe.queries import Queries
from listbuilder.validator.catalog_index import EntryFacts
from listbuilder.validator.forces import ForceFinder, outermost_first
from listbuilder.validator.node import Node, NodeRole
from listbuilder.validator.resolving import refuse_as_too_large
from listbuilder.validator.state import CheckState


class DataState(CheckState):
    """The state of a check, with the values that the data's modifiers give."""

    catalog: Game
    evaluation: Evaluation
    attempts: list[Attempt]  # These are the associations that the list makes or must make.


class DataNode(Node):
    """A node with its instances: one for each copy of the unit that it is, or is in."""

    state: DataState
    instances: list[Instance]
    faction: Faction | None = None  # Only a force has one.
    definition: Definition | None = None

    @cached_property
    def kind(self) -> Wording:
        """Its name after the data's modifiers."""
        return shown_name(self.state.evaluation, self.instances[0]) if self.instances else super().kind


def build_data_tree(state: DataState, meant: Mapping[Address, Entry]) -> dict[Address, list[Entry]]:
    """Fills the state with its nodes and their prices. Returns the selections whose names several entries share."""
    builder = _TreeBuilder(state, meant)
    builder.build()
    factions = (force.faction for force in builder.forces if force.faction)
    is_new_recruit = state.roster.builder == NEW_RECRUIT or any(faction.has_extensions for faction in factions)
    roster, instances = Instance("roster", None, state.root), list[Instance]()
    _add_instances(state, roster, instances, is_new_recruit)
    given = {id: state.limit_of(resource) for id, resource in state.catalog.resources.items()}
    queries = Queries(roster, given, state.budget, is_new_recruit)
    queries.index(instances)
    state.attempts = attach(queries, instances)
    state.evaluation = Evaluation(queries, instances)
    for node in builder.nodes:
        _record_values(state, node)
    return builder.ambiguous


def force_definitions(holder: Definition | None, faction: Faction) -> list[Definition]:
    """Returns the forces that may stand within a force, or with no `holder` directly in a list of this faction."""
    return [inner for inner, _ in holder.parts(FORCES)] if holder else faction.forces


class _TreeBuilder:
    def __init__(self, state: DataState, meant: Mapping[Address, Entry]) -> None:
        self.state = state
        self.meant = meant
        self.nodes: list[DataNode] = []
        self.forces: list[DataNode] = []
        self.ambiguous: dict[Address, list[Entry]] = {}

    def build(self) -> None:
        state, roster, root = self.state, self.state.roster, self.state.root
        for index, selection in enumerate(roster.options):
            self._add("option", root, Index(), selection, ("options", index))
        finder, forces = ForceFinder(state), dict[int | None, DataNode]()
        for index, outer in outermost_first(state, finder):
            forces[index] = self._add_force(forces.get(outer), roster.forces[index], ("forces", index))
        self.forces = [forces[index] for index in range(len(roster.forces))]
        state.forces = list(self.forces)

        outermost = [force for force in self.forces if force.parent is root]
        for index, selection in enumerate(roster.units):
            address = ("units", index)
            force = forces.get(finder.find(selection, address))
            if not selection.within and len(outermost) == 1:
                force = outermost[0]
            elif not selection.within and not state.has_lost_force:
                self._refuse_for_lack_of_force(selection, address)
            offered = state.catalog.menus.of(force.faction).index if force and force.faction else None
            unit = self._add("unit", force or root, offered, selection, address)
            for holder in (force or root).upwards():
                holder.members.append(unit)
        if roster.unread or state.has_lost_force:
            for holder in (root, *self.forces):
                holder.mark_incomplete()

    def _add_force(self, outer: DataNode | None, selection: Selection, address: Address) -> DataNode:
        state, game = self.state, self.state.catalog
        force = self._add("force", outer or state.root, game.forces, selection, address)
        force.members = []
        chosen = [option for option in force.children if option.entry]
        force.chosen = {one.entry.id: one for one in chosen[:1] if one.entry} or (outer.chosen if outer else {})
        if chosen and isinstance(chosen[0].entry, FactionEntry):
            force.faction = chosen[0].entry.faction
        elif force.entry and not force.children:
            only = next(iter(game.factions.values())).faction if len(game.factions) == 1 else None
            force.faction = outer.faction if outer else only
            if not (force.faction or outer):
                self._refuse_faction(
                    force, Message("{holder} has no {choice}", holder=force.title, choice=game.faction_choice.name), 0
                )
        if (taken := sum(option.count for option in chosen)) > 1:
            self._refuse_faction(force, Message("{force} has more than one faction", force=force.title), taken)
        if not (force.faction and isinstance(force.entry, ForceKind)):
            force.mark_incomplete()
            return force
        offered = force_definitions(outer.definition if outer else None, force.faction)
        force.definition = next((one for one in offered if one.id == force.entry.definition.id), None)
        if not force.definition:
            force.definition = force.entry.definition
            if not outer or outer.definition:
                where = outer.title if outer else Message("a list of {faction}", faction=force.faction.name)
                wording = Message("{force} cannot stand in {place}", force=force.entry.name, place=where)
                advice = Message("choose {names}", names=either(one.name for one in offered)) if offered else None
                state.report("wrong-force", wording, force.place, advice=advice, subject=force.entry.id)
        return force

    def _refuse_faction(self, force: Node, wording: Wording, taken: int) -> None:
        game = self.state.catalog
        self.state.report(
            "too-many-options" if taken else "too-few-options",
            wording,
            force.place,
            advice=Message("choose {names}", names=either(game.factions)),
            actual=taken,
            allowed=1,
            subject=game.faction_choice.id,
        )

    def _refuse_for_lack_of_force(self, selection: Selection, address: Address) -> None:
        state = self.state
        state.has_lost_force = True
        kinds = either(force.selection.name or force.selection.id for force in self.forces) or either(
            state.catalog.forces
        )
        wording = Message("{selection} must stand in a force: {forces}", selection=selection.id, forces=kinds)
        state.report(
            "wrong-force", wording, (*address, "unit"), advice=Message("move it into such a force, or remove it")
        )

    def _add(
        self, role: NodeRole, parent: Node, offered: Index[Entry] | None, selection: Selection, address: Address
    ) -> DataNode:
        """Adds a node with its options. `offered` is None where an earlier mistake leaves it unknown."""
        state = self.state
        matches = _matches(offered, selection.id) if offered else []
        entry = matches[0] if len(matches) == 1 else self.meant.get(address)
        node = DataNode(role, parent, entry, selection, address)
        node.state, node.instances = state, []
        parent.children.append(node)
        if entry:
            node.order = len(state.nodes)
            state.nodes.append(node)
            self.nodes.append(node)
            if entry.size is not NO_MODELS:
                for holder in parent.upwards():
                    holder.holds_models = True
        else:
            node.mark_incomplete()
        if len(address) > 2 * limits.NESTING or len(state.nodes) > limits.SELECTIONS:
            refuse_as_too_large(state, node)
            return node
        for index, option in enumerate(selection.options):
            self._add("option", node, entry.options if entry else None, option, (*address, "options", index))
        if not entry and offered is not None:
            if matches:
                self.ambiguous[address] = matches
            self._report_unknown(node, parent, offered, matches)
        return node

    def _report_unknown(self, node: Node, parent: Node, offered: Index[Entry], matches: Sequence[Entry]) -> None:
        typed, faction = node.selection.id, parent.faction if isinstance(parent, DataNode) else None
        close = offered.nearest(typed.partition(" [")[0])
        advice: Wording = did_you_mean(_plain_id(close)) if close else Message("remove it")
        if typed.endswith(MISSING_MARK):
            advice = Message("the roster was saved with other data: take this again if it is on offer, or remove it")
        if matches:
            wording = Message('"{name}" could be {ids}', name=typed, ids=either(map(_plain_id, matches)))
            advice = Message("write its id: {ids}", ids=either(f'"{_plain_id(one)}"' for one in matches))
        elif node.role == "force":
            wording, advice = Message('there is no kind of force "{name}"', name=typed), offered.advise(typed)
        elif node.role == "unit" and faction:
            wording = Message('{faction} has no unit "{name}"', faction=faction.name, name=typed)
        elif parent.role == "list":
            wording = Message('the list has no option "{name}"', name=typed)
            advice = Message("in this game, each force chooses its own faction")
        else:
            wording = Message('{holder} has no option "{name}"', holder=parent.title, name=typed)
        self.state.report(f"unknown-{node.role}", wording, node.place, advice=advice)


def _matches(offered: Index[Entry], typed: str) -> list[Entry]:
    """Finds entries by id or name. What differs from a name only in case or spacing gives way to that very name."""
    found = offered.matches(typed)
    return found if len(found) < 2 else [one for one in found if _plain_id(one) == typed] or found


def _plain_id(entry: Entry) -> str:
    return entry.plain_id if isinstance(entry, DataEntry) else entry.id


def _add_instances(state: DataState, holder: Instance, instances: list[Instance], is_new_recruit: bool) -> None:
    """Adds an instance for each known force and selection within the holder's node, at any depth."""
    for node in holder.node.children:
        assert isinstance(node, DataNode)
        entry = node.entry
        if isinstance(entry, DataEntry):
            copies, number = (node.count, 1) if node.role == "unit" else (1, node.count * holder.number)
            state.budget.spend(10 * copies)
            added = [Instance("selection", holder, node, entry.definition, number) for _ in range(copies)]
            for instance in added:
                instance.stand_for(entry, is_new_recruit)
            holder.children += added
        elif node.definition and node.faction:
            added = [Instance("force", holder, node, node.definition)]
            added[0].faction, added[0].labels = node.faction, frozenset((ANY, *node.definition.path, node.faction.id))
            holder.forces += added
        else:
            continue
        node.instances += added
        for instance in added:
            instance.order = len(instances)
            instances.append(instance)
            if node.children:
                _add_instances(state, instance, instances, is_new_recruit)


def _record_values(state: DataState, node: DataNode) -> None:
    """Puts what was worked out where the rest of the validator looks for it. Copies give their mean price."""
    assert node.entry
    costs = dict.fromkeys(state.catalog.resources, 0) | (node.instances[0].costs if node.instances else {})
    if len(node.instances) > 1 and any(one.costs != node.instances[0].costs for one in node.instances):
        state.unevenly_priced.add(node)
        for id in costs:
            costs[id] = exact(Fraction(sum(one.costs.get(id, 0) for one in node.instances), len(node.instances)))
    node.labels = {node.entry.id, *(node.instances[0].labels if node.instances else ())}
    size = 0 if node.entry.size is NO_MODELS else 1
    node.facts = EntryFacts(frozenset(node.labels), fixed_costs=costs, fixed_sizes=[(size, size)])
    for label in node.labels:
        state.by_label.setdefault(label, []).append(node)
    if node.instances and node.role != "force":
        node.is_withheld = state.evaluation.hider(node.instances[0]) is not None
