"""Holds an army list as the player gave it, in immutable classes. Nothing here knows a catalog."""

from listbuilder.roster.model import NEW_RECRUIT, Roster, Selection, selection_at, with_selections

__all__ = ["NEW_RECRUIT", "Roster", "Selection", "selection_at", "with_selections"]
