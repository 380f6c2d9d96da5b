"""Checks how many of each unit, force and option are taken, against the `min` and `max` of each and of its choices."""

import math
from collections.abc import Iterable, Sequence

from listbuilder.catalog.model import Choice, Entry
from listbuilder.messages import Layout, Message, Wording, all_of, either
from listbuilder.numbers import Number
from listbuilder.problems import Place
from listbuilder.validator.arithmetic import with_working
from listbuilder.validator.availability import is_offered_in, refuse_if_unavailable
from listbuilder.validator.factions import is_in_faction
from listbuilder.validator.node import NO_SELECTION, Node, NodeRole
from listbuilder.validator.requirements import requirement
from listbuilder.validator.state import CheckState


def check_selections(state: CheckState) -> set[Node]:
    """Reports what may not be taken, and what is taken too often or too seldom.

    It returns the nodes of which some must go. They are not held against any further bound.
    """
    checker, catalog, root = _BoundsChecker(state), state.catalog, state.root
    # What the list and its forces choose comes first, since a missing faction would make every unit wrong.
    undecided = set()
    for force in (root, *state.forces):
        problems_before, options = len(state.problems), [child for child in force.children if child.role == "option"]
        if holder := catalog.list_options if force is root else force.entry:
            checker.check(force, "option", options, holder.required_options, holder.choices)
        if len(state.problems) > problems_before or not holder or any(option.is_incomplete for option in options):
            undecided.add(force)

    checker.refused = {
        node for node in state.nodes if node.facts.may_be_refused and refuse_if_unavailable(state, node, undecided)
    }
    checker.blamed |= checker.refused
    for force in (root, *state.forces) if catalog.forces else ():
        inner = [child for child in force.children if child.role == "force"]
        checker.check(force, "force", inner, [kind for kind in catalog.forces.values() if kind.min], ())
    units = [node for node in state.nodes if node.entry and node.entry.is_unit]
    checker.check(root, "unit", units, catalog.root.required_options, ())
    for node in state.nodes:
        entry = node.entry
        if (
            entry
            and entry.offers
            and node.role != "force"
            and (node.children or entry.choices or entry.required_options)
        ):
            checker.check(node, "option", node.children, entry.required_options, entry.choices)
    return checker.blamed


def allowance(state: CheckState, parent: Node, offer: Entry | Choice) -> tuple[Number, Number | None]:
    """Returns the least and the most of an entry, or of a choice's options together, that one parent may take."""
    if isinstance(offer, Entry) and offer.is_unit and parent is not state.root:
        return 0, None  # A unit's bounds are for the whole list.
    least, most = offer.min, offer.max
    is_fixed = (least is None or least.is_constant) and (most is None or most.is_constant)
    subject = parent if is_fixed else _absent_option(parent)
    return state.bound(least, subject) or 0, state.bound(most, subject)


def _absent_option(parent: Node) -> Node:
    """Makes the node that the bounds of an offer are read on, as they are read before anything is taken."""
    return Node("option", parent, None, NO_SELECTION, parent.address)


class _BoundsChecker:
    def __init__(self, state: CheckState) -> None:
        self.state = state
        self.refused: set[Node] = set()  # These may not be taken at all.
        self.blamed: set[Node] = set()  # These are refused, or are among too many of their kind.

    def check(
        self, parent: Node, role: NodeRole, nodes: Iterable[Node], required: Iterable[Entry], choices: Sequence[Choice]
    ) -> None:
        """Checks the nodes that a parent has taken, and the `required` entries whether it has taken them or not."""
        state = self.state
        # An entry of another faction is not required here. A unit's minimum holds whatever force it must stand in.
        taken: dict[Entry, list[Node]] = {
            entry: []
            for entry in required
            if (is_in_faction(entry.factions, parent) if role == "unit" else is_offered_in(parent, entry))
        }
        for node in nodes:
            if node.entry:
                entry = state.catalog.entries[node.entry.id] if role == "unit" else node.entry
                taken.setdefault(entry, []).append(node)
        # Once each entry's own problem is mended, a choice would hold at least and at most this many of the entry.
        mended = {entry: self._check_entry(parent, role, entry, copies) for entry, copies in taken.items()}
        reported: list[list[Node]] = []
        for choice in choices:
            entries = [entry for entry in taken if entry.id in choice.options]
            if not entries and not choice.min:
                continue
            least, most = allowance(state, parent, choice)
            members = [node for entry in entries for node in taken[entry]]
            if most is not None and sum([mended[entry][0] for entry in entries]) > most:
                if members not in reported and not (len(entries) == 1 and members and self.blamed.issuperset(members)):
                    _report(state, parent, role, choice, members, most)
                reported.append(members)
                self.blamed.update(members)
            elif least and sum(mended[entry][1] for entry in entries) < least:
                # An inner choice that lacks options also leaves the choice around it short.
                is_told = any(inner.min and self._is_short(parent, inner, taken) for inner in choice.choices)
                if not (is_told or parent.is_incomplete):
                    _report(state, parent, role, choice, members, least)

    def _check_entry(self, parent: Node, role: NodeRole, entry: Entry, nodes: list[Node]) -> tuple[Number, Number]:
        """Reports too many or too few of an entry. It returns how few and how many there may be once that is mended."""
        actual = nodes[0].copies // parent.copies if len(nodes) == 1 else _copies(nodes, parent)
        if entry.min is None and not self.refused and (entry.max is None or (actual == 1 and entry.max.constant == 1)):
            return actual, actual  # This is the usual case, in which no formula is needed.
        least, most = allowance(self.state, parent, entry)
        staying: Number = (
            _copies([node for node in nodes if node not in self.refused], parent) if self.refused else actual
        )
        if most is not None and staying > most:
            _report(self.state, parent, role, entry, nodes, most)
            self.blamed.update(nodes)
            staying = most
        elif actual < least and not parent.is_incomplete:
            _report(self.state, parent, role, entry, nodes, least)
        return staying, max(actual, least)

    def _is_short(self, parent: Node, choice: Choice, taken: dict[Entry, list[Node]]) -> bool:
        members = [node for entry, nodes in taken.items() if entry.id in choice.options for node in nodes]
        return _copies(members, parent) < allowance(self.state, parent, choice)[0]


def _copies(nodes: Iterable[Node], parent: Node) -> int:
    """Counts the copies of the nodes in one copy of the parent."""
    return sum([node.copies for node in nodes]) // parent.copies


def _report(
    state: CheckState, parent: Node, role: NodeRole, offer: Entry | Choice, nodes: list[Node], bound: Number
) -> None:
    """Reports that the nodes, which a parent took of an entry or a choice, are above or below its `bound`."""
    actual, subject = _copies(nodes, parent), _absent_option(parent)
    is_over, gap = actual > bound, math.ceil(max(actual - bound, bound - actual))
    kinds = all_of(dict.fromkeys(node.kind for node in nodes))
    taken = Layout("{number} × {name}", number=actual, name=offer.name)
    if isinstance(offer, Choice) and nodes:
        taken = Layout("{taken} ({kinds})", taken=taken, kinds=kinds)
    wording = describe_excess(
        None if parent.role == "list" else parent.title,
        taken,
        with_working(state, bound, offer.max if is_over else offer.min, subject),
        is_over,
    )
    if is_over and bound == 0 and not offer.reason and (needed := requirement(state, offer.max, subject)):
        wording = Message("{selection} needs {requirement}", selection=kinds, requirement=needed)
    if is_over:
        advice = Message("remove {number} of them", number=gap)
    else:
        entries = offer.options.values() if isinstance(offer, Choice) else [offer]
        names = either(entry.name for entry in entries if is_in_faction(entry.factions, parent))
        advice = Message("add {number} × {names}", number=gap, names=names or offer.name)
        if isinstance(offer, Choice) and names and not nodes and gap == 1 and parent.role in ("list", "force"):
            wording = Message("{holder} has no {choice}", holder=parent.title, choice=offer.name)
            if parent.role == "list":
                wording = Message("the list has no {choice}", choice=offer.name)
            advice = Message("choose {names}", names=names)
    state.report(
        f"too-{'many' if is_over else 'few'}-{role}s",
        wording,
        *(
            [Place(node.place) for node in nodes]
            if is_over
            else [parent.place or (() if role == "unit" else (f"{role}s",))]
        ),
        advice=advice,
        actual=actual,
        allowed=bound,
        rationale=offer.reason,
        subject=offer.id,
    )


def describe_excess(holder: Wording | None, taken: Wording, allowed: str, is_over: bool) -> Message:
    """Says that there is too much or too little. With no `holder`, it is the list that has it."""
    if holder is None:
        if is_over:
            return Message("the list has {taken}, but the most allowed is {allowed}", taken=taken, allowed=allowed)
        return Message("the list has {taken}, but the least allowed is {allowed}", taken=taken, allowed=allowed)
    values = {"holder": holder, "taken": taken, "allowed": allowed}
    if is_over:
        return Message("{holder} has {taken}, but the most allowed is {allowed}", **values)
    return Message("{holder} has {taken}, but the least allowed is {allowed}", **values)
