"""What a selection's card carries besides numbers: its rules and its tick boxes."""

from listbuilder import limits
from listbuilder.catalog.model import RuleUse, Track
from listbuilder.validator.fielded import Fielded
from listbuilder.validator.state import CheckState


def settle_rules_and_tracks(state: CheckState) -> None:
    granted: dict[Fielded, list[RuleUse]] = {}
    for effect in state.catalog.effects.values():
        for node in state.reached_by(effect) if effect.rules else ():
            granted.setdefault(node, []).extend(effect.rules)
    for node in state.selections:
        own = node.entry.rules if node.entry else ()
        if uses := dict.fromkeys((*own, *granted[node])) if node in granted else own:
            node.rules = [use for use in uses if not use.rule.when or state.holds(use.rule.when, node) is not False]
    tracks: dict[Fielded, list[tuple[Track, int]]] = {}
    for track in state.catalog.tracks.values():
        for node in state.labelled(track.each):
            if state.holds(track.when, node) is not False:
                boxes = state.number(track.boxes, node, absent=0) if track.boxes else len(track.labels)
                if boxes >= 1:
                    tracks.setdefault(node, []).append((track, min(int(boxes), limits.COUNT)))
                    node.tracks = tracks[node]
