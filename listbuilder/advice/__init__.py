"""How to fix a list, how to spend the rest, and what can never be fielded. `check` judges every suggestion."""

from listbuilder.advice.completing import complete
from listbuilder.advice.fixing import fix
from listbuilder.advice.never import never_legal
from listbuilder.advice.results import Advice, Suggestion

__all__ = ["Advice", "Suggestion", "complete", "fix", "never_legal"]
