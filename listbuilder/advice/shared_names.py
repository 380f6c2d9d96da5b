"""Finds names that several entries share. What such a name means follows the faction, so an edit may change it."""

from dataclasses import replace

from listbuilder.catalog.model import Entry, Index
from listbuilder.names import fold
from listbuilder.roster import Selection
from listbuilder.validator import Fielded


def with_ids_for_shared_names(node: Fielded, offered: Index[Entry]) -> Selection:
    """Puts the id that `check` took in place of each name that several entries share, as edits drop stated prices."""
    selection, entry = node.selection, node.entry
    if entry is None:
        return selection
    options = tuple(with_ids_for_shared_names(one, entry.options) for one in node.options if not one.is_implied)
    return replace(selection, id=selection.id if offered.find(selection.id) is entry else entry.id, options=options)


def has_shared_id(entry: Entry, offered: Index[Entry]) -> bool:
    """Tells whether the entry's id may mean another entry, which has it as a name, in a list of another faction."""
    return bool(entry.factions) and len(offered.by_spelling[fold(entry.id)]) > 1


def has_shared_name(selection: Selection, offered: Index[Entry]) -> bool:
    """Tells whether several entries share the name of the selection, or that of an option within it."""
    matches = offered.matches(selection.id)
    if len(matches) == 1 and not has_shared_id(matches[0], offered):
        return any(has_shared_name(option, matches[0].options) for option in selection.options)
    return bool(matches)
