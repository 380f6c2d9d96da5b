"""How many models each selection has, and whether it may."""

import math
from collections.abc import Sequence

from listbuilder.catalog.fields import Band, in_band
from listbuilder.catalog.formulas import MODELS
from listbuilder.catalog.model import NO_MODELS, Size
from listbuilder.names import join_words
from listbuilder.validator.army import Army
from listbuilder.validator.fielded import SIZE, Fielded


def settle_sizes(army: Army) -> None:
    sized = []
    for node in army.selections:
        if node.entry and (node.entry.size is not NO_MODELS or node.selection.size is not None):
            sized.append((node, node.entry.size))
    for node, size in sized:
        if node.selection.size is not None:
            node.size = node.selection.size
        elif size.default:
            node.size = math.floor(army.number(size.default, node))
            if army.is_doubtful:
                _mark_unknown(node)
        else:
            _mark_unknown(node)
    for node in (*reversed(army.selections), army.root):
        node.models += node.size
        if node.parent:
            node.parent.models += node.count * node.models
    for node, size in sized:
        node.sizes = _allowed(army, node, size)
    for node, size in sized:
        is_missing = node.selection.size is None and not size.default
        if is_missing or not (SIZE in node.unknown or any(in_band(node.size, band) for band in node.sizes)):
            _report(army, node, is_missing)
            army.guess(MODELS, node, node.size)
            _mark_unknown(node)
    army.answers.clear()


def describe_sizes(bands: Sequence[Band]) -> str:
    """`5 or 10`, `2 to 3`, `2 or more`."""
    return join_words(
        f"{least} or more" if most is None else str(least) if least == most else f"{least} to {most}"
        for least, most in bands
    )


def _allowed(army: Army, node: Fielded, size: Size) -> list[Band]:
    low, high = army.bound(size.min, node), army.bound(size.max, node)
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


def _report(army: Army, node: Fielded, is_missing: bool) -> None:
    allowed = describe_sizes(node.sizes)
    if is_missing:
        message, advice = f"{node.title} has no size; it must be {allowed}", f"give it a size of {allowed}"
    elif node.sizes == [(0, 0)]:
        message, advice = f"{node.title} has no size of its own", "remove the size; for several of them, give a count"
    elif node.sizes:
        message, advice = f"{node.title} has size {node.size}; it must be {allowed}", f"make its size {allowed}"
        if node.sizes == [(1, 1)] and node.size:
            advice = f"for {node.size} of them, give a count of {node.size} in place of the size"
    else:
        message, advice = f"no size of {node.title} is allowed in this list", "remove it"
    ends = [end for band in node.sizes for end in band if end is not None]
    army.report(
        "invalid-size",
        message,
        (*node.address, "size"),
        help=advice,
        actual=None if is_missing else node.size,
        allowed=min(ends, key=lambda end: abs(end - node.size), default=None),
        subject=node.entry and node.entry.id,
    )
