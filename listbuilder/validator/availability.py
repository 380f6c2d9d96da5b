"""Checks that each selection may be where it is: not banned, in its faction and force, and with its condition met."""

from collections.abc import Collection

from listbuilder.catalog.model import THE_LIST, Entry
from listbuilder.messages import Message, Wording, all_of, either
from listbuilder.validator.effects import has_any_label
from listbuilder.validator.factions import is_in_faction
from listbuilder.validator.node import Node
from listbuilder.validator.requirements import requirement
from listbuilder.validator.state import CheckState


def is_offered_in(parent: Node, entry: Entry) -> bool:
    """Tells whether the entry's `factions` and `within` let it stand in the parent."""
    return is_in_faction(entry.factions, parent) and _may_stand_in(parent, entry)


def refuse_if_unavailable(state: CheckState, node: Node, undecided_forces: Collection[Node]) -> bool:
    """Reports a node that may not be where it is, and tells whether the node must go.

    The `undecided_forces` have a problem with their choice of faction already, so their units' factions are let pass.
    """
    entry, parent = node.entry, node.parent
    if not (entry and parent):
        return False
    candidates = node.facts.possible_labels & state.catalog.banned
    if banned := {label for label in candidates if has_any_label(state, node, [label])}:
        return _report_ban(state, node, entry, parent, banned)
    if not is_in_faction(entry.factions, parent) and not any(one in undecided_forces for one in parent.upwards()):
        _report_faction(state, node, entry, parent)
    elif not _may_stand_in(parent, entry) and parent.entry and not state.has_lost_force:
        _report_force(state, node, entry, parent)
    elif state.holds(entry.when, node) is False:
        _report_condition(state, node, entry, parent)
    else:
        return False
    return True


def _may_stand_in(parent: Node, entry: Entry) -> bool:
    if not entry.within or parent.role not in ("list", "force"):
        return True
    return (THE_LIST if parent.role == "list" else parent.entry and parent.entry.id) in entry.within


def _report_ban(state: CheckState, node: Node, entry: Entry, parent: Node, banned: set[str]) -> bool:
    """Tells whether the node must go. It can stay if one of its options alone gives it the banned tags."""
    if entry.id in banned:
        wording = Message("{selection} is banned", selection=node.title)
    else:
        tags = all_of(state.catalog.names_of(banned))
        wording = Message("{selection} is banned, as {tags}", selection=node.title, tags=tags)
    givers = [one for one in node.children if one.entry and not one.is_implied and banned <= set(one.entry.grants)]
    can_stay = bool(givers) and banned.isdisjoint(entry.tags)
    advice = Message("remove {option} from it", option=givers[0].title) if can_stay else _way_out(node, parent)
    state.report("banned", wording, node.place, advice=advice, subject=entry.id)
    return not can_stay


def _report_faction(state: CheckState, node: Node, entry: Entry, parent: Node) -> None:
    catalog = state.catalog
    factions = either(catalog.names_of(entry.factions))
    choices = [choice for choice in catalog.choices.values() if not choice.options.keys().isdisjoint(entry.factions)]
    state.budget.spend(len(catalog.choices) // 10)
    chosen = [option.kind for id, option in parent.force.chosen.items() if any(id in one.options for one in choices)]
    if not factions:
        wording = Message("{selection} is only for a faction that is not in play", selection=node.title)
    elif chosen:
        wording = Message(
            "{selection} is only for {factions}, not for {chosen}",
            selection=node.title,
            factions=factions,
            chosen=all_of(chosen),
        )
    else:
        wording = Message("{selection} is only for {factions}", selection=node.title, factions=factions)
    advice = _way_out(node, parent)
    state.report(
        "wrong-faction",
        wording,
        node.place,
        advice=advice,
        rationale=None if entry.when else entry.reason,
        subject=entry.id,
    )


def _report_force(state: CheckState, node: Node, entry: Entry, parent: Node) -> None:
    if forces := either(state.catalog.names_of(entry.within)):
        wording = Message("{selection} must stand in a force: {forces}", selection=node.title, forces=forces)
        if parent.role == "force":
            wording = Message(
                "{selection} stands in {force}, but belongs in {forces}",
                selection=node.title,
                force=parent.title,
                forces=forces,
            )
        advice = Message("move it into such a force, or remove it")
    else:
        wording = Message("{selection} cannot stand in a force", selection=node.title)
        advice = Message("move it out of the force that it is in")
    state.report("wrong-force", wording, node.place, advice=advice, subject=entry.id)


def _report_condition(state: CheckState, node: Node, entry: Entry, parent: Node) -> None:
    wording: Wording
    if not entry.reason and (needed := requirement(state, entry.when, node)):
        wording = Message("{selection} needs {requirement}", selection=node.full_title, requirement=needed)
    elif parent.role == "list" and entry.reason:
        wording = Message("the list cannot take {unit}: {reason}", unit=node.title, reason=entry.reason)
    elif parent.role == "list":
        wording = Message("the list cannot take {unit} here", unit=node.title)
    elif entry.reason:
        wording = Message(
            "{holder} cannot take {option}: {reason}", holder=parent.title, option=node.title, reason=entry.reason
        )
    else:
        wording = Message("{holder} cannot take {option} here", holder=parent.title, option=node.title)
    advice = state.advise_limit(entry.when) or Message(
        "{way_out}, or give it what it needs", way_out=_way_out(node, parent)
    )
    state.report(f"unknown-{node.role}", wording, node.place, advice=advice, subject=entry.id)


def _way_out(node: Node, parent: Node) -> Message:
    """Says how to be rid of the node. A default cannot be removed, only replaced."""
    choices = [choice for choice in parent.entry.choices if choice.default is node.entry] if parent.entry else []
    if not (node.is_implied and choices):
        return Message("remove it")
    if others := [option.name for option in choices[0].options.values() if option is not node.entry]:
        return Message("it is the default, so take {options} in its place", options=either(others))
    return Message("remove {selection}", selection=parent.title)
