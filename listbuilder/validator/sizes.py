"""How many models each selection has, and whether it may."""

import math

from listbuilder.catalog.formulas import MODELS
from listbuilder.catalog.model import NO_MODELS, Size
from listbuilder.catalog.sizes import Band, describe_sizes, in_band
from listbuilder.messages import Message
from listbuilder.validator.fielded import SIZE, Fielded
from listbuilder.validator.state import CheckState


def settle_sizes(state: CheckState) -> None:
    sized = []
    for node in state.selections:
        if node.entry and (node.entry.size is not NO_MODELS or node.selection.size is not None):
            sized.append((node, node.entry.size))
    for node, size in sized:
        if node.selection.size is not None:
            node.size = node.selection.size
        elif size.default:
            node.size = math.floor(state.number(size.default, node))
            if state.is_doubtful:
                _mark_unknown(node)
        else:
            _mark_unknown(node)
    for node in (*reversed(state.selections), state.root):
        node.models += node.size
        if node.parent:
            node.parent.models += node.count * node.models
    for node, size in sized:
        node.sizes = _allowed(state, node, size)
    for node, size in sized:
        is_missing = node.selection.size is None and not size.default
        if is_missing or not (SIZE in node.unknown or any(in_band(node.size, band) for band in node.sizes)):
            _report(state, node, is_missing)
            state.guess(MODELS, node, node.size)
            _mark_unknown(node)
    state.answers.clear()


def _allowed(state: CheckState, node: Fielded, size: Size) -> list[Band]:
    low, high = state.bound(size.min, node), state.bound(size.max, node)
    bands: list[Band] = []
    for start, end in size.prices or [(0, None)]:
        least = max(start, math.ceil(low or 0))
        most = end if high is None or (end is not None and end < high) else math.floor(high)
        if most is None or least <= most:
            bands.append((least, most))
    return bands


def _mark_unknown(node: Fielded) -> None:
    node.unknown |= {SIZE}
    node.mark_unknown(MODELS)


def _report(state: CheckState, node: Fielded, is_missing: bool) -> None:
    allowed = describe_sizes(node.sizes)
    if is_missing:
        wording = Message("{selection} has no size; it must be {sizes}", selection=node.title, sizes=allowed)
        advice = Message("give it a size of {sizes}", sizes=allowed)
    elif node.sizes == [(0, 0)]:
        wording = Message("{selection} has no size of its own", selection=node.title)
        advice = Message("remove the size; for several of them, give a count")
    elif node.sizes:
        wording = Message(
            "{selection} has size {size}; it must be {sizes}", selection=node.title, size=node.size, sizes=allowed
        )
        advice = Message("make its size {sizes}", sizes=allowed)
        if node.sizes == [(1, 1)] and node.size:
            advice = Message("for {number} of them, give a count of {number} in place of the size", number=node.size)
    else:
        wording = Message("no size of {selection} is allowed in this list", selection=node.title)
        advice = Message("remove it")
    ends = [end for band in node.sizes for end in band if end is not None]
    state.report(
        "invalid-size",
        wording,
        (*node.address, "size"),
        advice=advice,
        actual=None if is_missing else node.size,
        allowed=min(ends, key=lambda end: abs(end - node.size), default=None),
        subject=node.entry and node.entry.id,
    )
