"""The exact odds of a catalog's attacks between units as they are fielded.

    calculator = calculator_for(catalog)                   # Raises `FileError` if the catalog's attacks have errors.
    for odds in calculator.between(unit, enemy, {"cover": True}):
        odds.attack, odds.refusal, odds.results[0].mean

`combatants` takes from a unit what attacks read, `terms` fills that into their formulas so that only dice are left,
and `rolling` has icepool work those out. Nothing is compiled, and icepool is not imported, until odds are asked for.
"""

from listbuilder.odds.calculator import Calculator, calculator_for
from listbuilder.odds.results import AttackOdds, Distribution
from listbuilder.odds.settings import Settings, read_setting
from listbuilder.odds.table import Matchup, matchups
from listbuilder.odds.typical import harm_to_targets, typical_targets

__all__ = [
    "AttackOdds",
    "Calculator",
    "Distribution",
    "Matchup",
    "Settings",
    "calculator_for",
    "harm_to_targets",
    "matchups",
    "read_setting",
    "typical_targets",
]
