"""Works out which of the options that a list or a force chooses, such as a faction, are in effect in each force."""

from collections.abc import Sequence

from listbuilder.catalog.model import Catalog, Entry
from listbuilder.validator.node import Node


def inherit_choices(catalog: Catalog, force: Node, holder: Entry | None) -> None:
    """Sets `force.chosen`: its own options, and those chosen around it in choices that it does not make itself.

    `force` may be the list. `holder` is the entry that offers its options.
    """
    around = force.parent.chosen if force.parent else {}
    if not (holder and holder.offers):
        force.chosen = around
        return
    offered = holder.options.keys()
    replaced = set(offered)
    for choice in catalog.choices.values() if around else ():
        if not offered.isdisjoint(choice.options):
            replaced.update(choice.options)
    # An option goes with the one that it was taken under, as a doctrine goes with its faction.
    kept = {
        id: option
        for id, option in around.items()
        if not any(one.entry and one.entry.id in replaced for one in option.upwards())
    }
    own = {option.entry.id: option for option in force.walk() if option.entry}
    # It also goes with the factions that it is for.
    while foreign := [
        id
        for id, option in kept.items()
        if option.entry and option.entry.factions and (kept | own).keys().isdisjoint(option.entry.factions)
    ]:
        kept = {id: option for id, option in kept.items() if id not in foreign}
    force.chosen = kept | own


def is_in_any_force(factions: Sequence[str], forces: Sequence[Node]) -> bool:
    """Tells whether one of the factions is in effect in any of these forces, among which the list may be."""
    return not factions or any(is_in_faction(factions, force) for force in forces)


def is_in_faction(factions: Sequence[str], node: Node) -> bool:
    """Tells whether one of the factions is in effect where the node stands. With no factions, any will do."""
    return not factions or not node.force.chosen.keys().isdisjoint(factions)
