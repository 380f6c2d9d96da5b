"""Holds an army list as the player gave it, in immutable classes. Nothing here knows a catalog."""

from listbuilder.roster.model import Roster, Selection, selection_at, with_selections

__all__ = ["Roster", "Selection", "selection_at", "with_selections"]
