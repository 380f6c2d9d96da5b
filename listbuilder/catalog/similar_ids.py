"""Warns of a house rule or an event that misspells an id, and so makes a new definition instead of changing one."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from listbuilder.catalog.layers import Layer, merge_layers
from listbuilder.catalog.schema import SECTIONS
from listbuilder.messages import Message
from listbuilder.names import fold
from listbuilder.problems import Place, Problem

_DIGITS = re.compile("[0-9]+")
_LONG_ID = 8  # An id of this many letters may be two slips away from the one that was meant.


class SimilarId(NamedTuple):
    section: str
    new_id: str
    meant_id: str
    warning: Problem


def find_similar_ids(layers: Sequence[Layer]) -> Iterator[SimilarId]:
    """Compares each id that house rules or an event define with those that stood before, and still do."""
    for position, layer in enumerate(layers):
        if not layer.is_overlay:
            continue
        before, after = merge_layers(layers[:position]).data, merge_layers(layers[: position + 1]).data
        for section in SECTIONS:
            kept = {id: data for id, data in before.get(section, {}).items() if id in after.get(section, {})}
            for id in layer.data.get(section, {}):
                if id not in before.get(section, {}) and (meant := _likely_meant(id, kept)):
                    yield SimilarId(section, id, meant, _warning(layer, section, id, meant))


def _likely_meant(new_id: str, definitions: Mapping[str, Any]) -> str | None:
    """Returns the id whose own spelling or name is a slip or two from the new one. Ids in a numbered series are not."""
    from rapidfuzz import distance, process  # Most catalogs have no house rules, and need not wait for it to load.

    typed = fold(new_id)
    owners = {fold(data["name"]): id for id, data in definitions.items() if "name" in data}
    owners |= {fold(id): id for id in definitions}
    slips = 2 if len(typed) >= _LONG_ID else 1 if len(typed) > 2 else 0
    for spelling, _, _ in process.extract(typed, list(owners), scorer=distance.OSA.distance, score_cutoff=slips):
        if spelling == typed or _DIGITS.sub("", spelling) != _DIGITS.sub("", typed):
            return owners[spelling]
    return None


def _warning(layer: Layer, section: str, id: str, meant: str) -> Problem:
    return Problem(
        "similar-id",
        Message('"{id}" is a new id, so it changes nothing in "{meant}"', id=id, meant=meant),
        "warning",
        Message(
            "to change that one, write {heading}; if a new one is meant, give it an id that is less alike",
            heading=f"[{section}.{meant}]",
        ),
        subject=id,
        places=(Place((section, id)),),
        source=layer.source,
    )
