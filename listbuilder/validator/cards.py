"""What a selection's card carries besides numbers: its rules and its tick boxes."""

from listbuilder.catalog.model import RuleUse, Track
from listbuilder.files import limits
from listbuilder.validator.army import Army
from listbuilder.validator.fielded import Fielded


def settle_cards(army: Army) -> None:
    granted: dict[Fielded, list[RuleUse]] = {}
    for effect in army.catalog.effects.values():
        for node in army.reached_by(effect) if effect.rules else ():
            granted.setdefault(node, []).extend(effect.rules)
    for node in army.selections:
        own = node.entry.rules if node.entry else ()
        if uses := dict.fromkeys((*own, *granted[node])) if node in granted else own:
            node.rules = [use for use in uses if not use.rule.when or army.holds(use.rule.when, node) is not False]
    tracks: dict[Fielded, list[tuple[Track, int]]] = {}
    for track in army.catalog.tracks.values():
        for node in army.labelled(track.each):
            if army.holds(track.when, node) is not False:
                boxes = army.number(track.boxes, node, absent=0) if track.boxes else len(track.labels)
                if boxes >= 1:
                    tracks.setdefault(node, []).append((track, min(int(boxes), limits.COUNT)))
                    node.tracks = tracks[node]
