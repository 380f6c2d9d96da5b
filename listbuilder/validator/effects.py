"""Decides which effects apply to a node, and which tags it has after them."""

from collections.abc import Collection, Iterable, Sequence
from operator import attrgetter

from listbuilder.catalog.formulas import Outcome, Read
from listbuilder.catalog.model import Effect
from listbuilder.validator.factions import is_in_faction
from listbuilder.validator.node import Node
from listbuilder.validator.stat_steps import run_steps
from listbuilder.validator.state import CheckState, ReaderAtStep, remembered


@remembered
def applies(state: CheckState, effect: Effect, node: Node) -> bool | None:
    """Tells whether an effect applies, or returns None if that is unknown. An effect applies in whole or not at all."""
    if not is_in_faction(effect.factions, node):
        return False
    if state.index.changing_tags.isdisjoint(effect.each):
        matches: bool | None = not node.labels.isdisjoint(effect.each)
    else:
        matches = _any_of(_has_label(state, node, label, effect) for label in effect.each)
    if not matches or not effect.when:
        return matches
    # The condition reads a stat that the effect changes as it is before that change.
    so_far: dict[str, Outcome] = {
        stat: run_steps(state, node, stat, applies, until=effect).value
        for stat in (*effect.sets, *effect.adds)
        if Read("stat", stat) in effect.when.reads
    }
    return state.holds(effect.when, node, ReaderAtStep(state.reader, node, so_far) if so_far else None)


def has_any_label(state: CheckState, node: Node, labels: Collection[str]) -> bool | None:
    """Tells whether the node has one of these ids or tags, or returns None if that is unknown."""
    if state.index.changing_tags.isdisjoint(labels):
        return not node.labels.isdisjoint(labels)
    return _any_of(_has_label(state, node, label) for label in node.facts.possible_labels.intersection(labels))


def may_have_label(state: CheckState, labels: Collection[str]) -> list[Node]:
    """Returns the nodes that may come to have one of these ids or tags, in the list's order."""
    groups = [group for label in labels if (group := state.by_label.get(label))]
    state.budget.spend(len(labels) + sum(map(len, groups)))
    if len(groups) == 1:
        return groups[0]
    return sorted({node for group in groups for node in group}, key=attrgetter("order"))


def labelled(state: CheckState, labels: Collection[str]) -> list[Node]:
    """Returns the nodes that are known to have one of these ids or tags, in the list's order."""
    return [node for node in may_have_label(state, labels) if has_any_label(state, node, labels)]


def tags_of(state: CheckState, node: Node) -> Sequence[str]:
    """Returns the node's tags: its entry's, then those that its options grant, then those that effects grant."""
    if not node.entry:
        return ()
    tags = [*node.entry.tags, *(tag for child in node.children if child.entry for tag in child.entry.grants)]
    tags += [
        tag for effect in node.facts.effects if effect.grants and applies(state, effect, node) for tag in effect.grants
    ]
    return [tag for tag in tags if _has_label(state, node, tag)]


def _has_label(state: CheckState, node: Node, label: str, asker: Effect | None = None) -> bool | None:
    """Tells whether the node has an id or a tag after its effects. A tag that is both granted and revoked is gone.

    `asker` is the effect whose `each` names the label, if any. Only the effects that it waits for count then.
    """
    if label not in state.index.changing_tags or label in node.revoked:
        return label in node.labels
    effects = [effect for effect in node.facts.effects if not asker or asker.waits_for(effect, label)]
    state.budget.spend(len(effects))
    is_given = label in node.labels or _any_of(applies(state, one, node) for one in effects if label in one.grants)
    if is_given is False:
        return False
    is_revoked = _any_of(applies(state, effect, node) for effect in effects if label in effect.revokes)
    return None if is_revoked is None else not is_revoked and is_given


def _any_of(answers: Iterable[bool | None]) -> bool | None:
    """Works like `any`, where None stands for an unknown answer."""
    result: bool | None = False
    for answer in answers:
        if answer:
            return True
        if answer is None:
            result = None
    return result
