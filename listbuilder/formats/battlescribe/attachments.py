"""Turns the associations that a roster stores, which name instances by their ids, into a list's `links`."""

from collections.abc import Mapping
from dataclasses import replace

from listbuilder.catalog.battlescribe.elements import DataElement
from listbuilder.catalog.battlescribe.game import Game
from listbuilder.files.decoding import clean_line
from listbuilder.problems import Address
from listbuilder.roster import Roster, selection_at, with_selections
from listbuilder.validator import check
from listbuilder.validator.battlescribe.associations import targets_of
from listbuilder.validator.battlescribe.fielded import DataFielded
from listbuilder.validator.battlescribe.instances import Instance
from listbuilder.validator.battlescribe.resolving import DataNode


def with_attachments(roster: Roster, game: Game, elements: Mapping[Address, DataElement]) -> Roster:
    """Returns the list with its links. `elements` gives what each selection was read from."""
    if not any(element.children("associations") for element in elements.values()):
        return roster
    for node in check(roster, game).root.walk():
        if isinstance(node, DataFielded) and node.instance and elements[node.address].children("associations"):
            selection = selection_at(roster, node.address)
            links = {**selection.links, **_links(node.instance, elements)}
            roster = with_selections(roster, node.address, replace(selection, links=links))
    return roster


def _links(instance: Instance, elements: Mapping[Address, DataElement]) -> dict[str, str]:
    """What the data does not allow is kept under a name that finds nothing, so that checking reports it."""
    assert instance.definition and isinstance(instance.node, DataNode)
    queries, offered = instance.node.state.evaluation.queries, instance.definition.associations
    stored_names = {element.get("id"): clean_line(element.get("name")) for element in elements.values()}
    links: dict[str, list[str]] = {}
    for stored in elements[instance.node.address].children("associations"):
        id, name, to = stored.get("associationId").rpartition("::")[2], clean_line(stored.get("name")), stored.get("to")
        meant = [one for one in offered if one.id == id or (not id and name in ("", one.name))]
        targets = targets_of(queries, instance, meant[0]) if len(meant) == 1 else {}
        names = (key for key, target in targets.items() if elements[target.node.address].get("id") == to)
        key = meant[0].name if len(meant) == 1 else f"{name} [{clean_line(id)}?]"
        links.setdefault(key, []).append(next(names, f"{stored_names.get(to, '')} [{clean_line(to)}?]".strip()))
    return {key: "; ".join(names) for key, names in links.items()}
