"""Works out how many models each node has, and checks that its size is allowed."""

import math
from collections.abc import Sequence

from listbuilder.catalog.formulas import Unknown, estimate
from listbuilder.catalog.formulas.values import unknown_if
from listbuilder.catalog.model import NO_MODELS
from listbuilder.catalog.sizes import Band, describe_sizes, in_band
from listbuilder.messages import Message
from listbuilder.validator.node import Node
from listbuilder.validator.state import CheckState, remembered

Count = int | Unknown[int]


def size_of(state: CheckState, node: Node) -> Count:
    """Returns the node's own models: the size that the list states, or else its entry's default."""
    if not node.entry:
        return 0
    size: Count | None = node.selection.size
    if size is None:
        default = node.entry.size.default
        size = default.constant if default and type(default.constant) is int else _default_size(state, node)
    return Unknown(estimate(size)) if node.has_invalid_size else size


@remembered
def _default_size(state: CheckState, node: Node) -> Count:
    if not (node.entry and node.entry.size.default):
        return Unknown(0)
    size = state.number(node.entry.size.default, node)
    return unknown_if(isinstance(size, Unknown), math.floor(estimate(size)))


def models_of(state: CheckState, node: Node) -> Count:
    """Returns the models in one copy of the node, with those of all that it holds."""
    return _add_up_models(state, node) if node.holds_models else size_of(state, node)


@remembered
def _add_up_models(state: CheckState, node: Node) -> Count:
    size = size_of(state, node)
    is_unknown, total = isinstance(size, Unknown), estimate(size)
    for child in node.children:
        models = models_of(state, child)
        if isinstance(models, Unknown):
            is_unknown, models = True, models.estimate
        total += child.count * models
    return Unknown(total) if is_unknown else total


def allowed_sizes(state: CheckState, node: Node) -> Sequence[Band]:
    return state.allowed_sizes[node] if node.facts.fixed_sizes is None else node.facts.fixed_sizes


def check_sizes(state: CheckState) -> None:
    """Reports each size that is missing or not allowed, and makes it unknown from then on."""
    invalid = []
    for node in state.nodes:
        if not node.entry or (node.entry.size is NO_MODELS and not node.selection.size):
            continue
        if node.facts.fixed_sizes is None:
            rules = node.entry.size
            state.allowed_sizes[node] = rules.within(state.bound(rules.min, node), state.bound(rules.max, node))
        if _report_if_invalid(state, node):
            invalid.append(node)
    for node in invalid:
        node.has_invalid_size = True
    if invalid:  # Working out the bounds may have used these sizes as if they were right.
        state.forget_values()


def _report_if_invalid(state: CheckState, node: Node) -> bool:
    size, bands = size_of(state, node), allowed_sizes(state, node)
    is_missing = node.selection.size is None and not (node.entry and node.entry.size.default)
    if not is_missing and (isinstance(size, Unknown) or any(in_band(size, band) for band in bands)):
        return False
    stated, sizes = estimate(size), describe_sizes(bands)
    if is_missing:
        wording = Message("{selection} has no size; it must be {sizes}", selection=node.title, sizes=sizes)
        advice = Message("give it a size of {sizes}", sizes=sizes)
    elif bands == [(0, 0)]:
        wording = Message("{selection} has no size of its own", selection=node.title)
        advice = Message("remove the size; for several of them, give a count")
    elif bands:
        wording = Message(
            "{selection} has size {size}; it must be {sizes}", selection=node.title, size=stated, sizes=sizes
        )
        advice = Message("make its size {sizes}", sizes=sizes)
        if bands == [(1, 1)] and stated:
            advice = Message("for {number} of them, give a count of {number} in place of the size", number=stated)
    else:
        wording = Message("no size of {selection} is allowed in this list", selection=node.title)
        advice = Message("remove it")
    ends = [end for band in bands for end in band if end is not None]
    state.report(
        "invalid-size",
        wording,
        (*node.address, "size"),
        advice=advice,
        actual=None if is_missing else stated,
        allowed=min(ends, key=lambda end: abs(end - stated), default=None),
        subject=node.entry and node.entry.id,
    )
    return True
