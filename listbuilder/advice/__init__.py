"""Finds ways to fix a list, ways to spend what is left, and the units that no legal list can hold.

`fix` and `complete` search over plans (plans.py). A plan is the player's list with some edits made to it. The edits
come from unit_edits.py, unit_swaps.py, link_edits.py and force_edits.py. Only `check`, called through evaluator.py,
says whether a plan is legal. A search (fix_search.py or completion_search.py) has two stages, which share one budget
of work (budget.py):

1. A heuristic finds good plans quickly. `fix` makes one edit at a time, chosen by the problems that are left
   (greedy.py). `complete` adds random units as a player might (army_builder.py).
2. An exhaustive search tries every combination of edits that could do better (exhaustive.py). If it ends within the
   budget, the best plan is proven best.

descriptions.py then turns the best few plans into suggestions. `never_legal` (never.py) searches no lists: it compares
the least that a unit can cost (bounds.py) with the caps, and checks each way to build the unit.

BattleScribe data cannot be searched in this way, and has a search of its own in battlescribe/.
"""

from listbuilder.advice.completing import complete
from listbuilder.advice.fixing import fix
from listbuilder.advice.never import never_legal
from listbuilder.advice.results import Advice, Suggestion

__all__ = ["Advice", "Suggestion", "complete", "fix", "never_legal"]
