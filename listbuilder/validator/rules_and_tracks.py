"""Works out what a node's card carries besides numbers: its rules and its tick boxes."""

from collections.abc import Sequence

from listbuilder import limits
from listbuilder.catalog.formulas import estimate
from listbuilder.catalog.model import RuleUse, Track
from listbuilder.validator.effects import applies, has_any_label
from listbuilder.validator.node import Node
from listbuilder.validator.state import CheckState, remembered


@remembered
def rules_of(state: CheckState, node: Node) -> Sequence[RuleUse]:
    """Returns the rules of its entry and of the effects on it, without those of its options and gear."""
    granted = [
        use for effect in node.facts.effects if effect.rules and applies(state, effect, node) for use in effect.rules
    ]
    uses = dict.fromkeys((*(node.entry.rules if node.entry else ()), *granted))
    return [use for use in uses if state.holds(use.rule.when, node) is not False]


@remembered
def tracks_of(state: CheckState, node: Node) -> Sequence[tuple[Track, int]]:
    """Returns each of its tracks with the number of boxes."""
    tracks = []
    for track in node.facts.tracks:
        if has_any_label(state, node, track.each) and state.holds(track.when, node) is not False:
            boxes = estimate(state.number(track.boxes, node, missing=0)) if track.boxes else len(track.labels)
            if boxes >= 1:
                tracks.append((track, min(int(boxes), limits.COUNT)))
    return tracks
