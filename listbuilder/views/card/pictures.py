"""Chooses the emblem of a unit or of one of its members."""

from listbuilder.catalog.model import Catalog
from listbuilder.validator import Fielded
from listbuilder.views.card.unit_parts import gear_of, main_first, with_all_options


def emblem_of(catalog: Catalog, node: Fielded) -> str:
    """Returns the path data of the emblem, or nothing if there is none.

    Of its own emblem and its options', it has the one that the catalog draws first. Failing those, it has that of a
    tag, and then that of its main weapon.
    """
    emblems = catalog.look.emblems
    if not emblems or not node.entry:
        return ""
    candidates = {one.entry.emblem for one in with_all_options(node) if one.entry}
    if not any(candidates):
        candidates = {catalog.tags[id].emblem for id in node.labels if id in catalog.tags}
    if not any(candidates):
        candidates = {catalog.gear[id].emblem for id in main_first(catalog, gear_of(node))[:1]}
    return next((path for id, path in emblems.items() if id in candidates), "")
