"""An immutable list as the player gave it. Nothing here knows a catalog."""

from listbuilder.roster.model import Roster, Selection, selection_at, with_selections

__all__ = ["Roster", "Selection", "selection_at", "with_selections"]
