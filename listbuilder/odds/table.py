"""Works out what each of some units does to each of some targets, within the limits of one table."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from listbuilder import limits
from listbuilder.catalog.attacks import Attack
from listbuilder.messages import Message
from listbuilder.odds.calculator import Calculator
from listbuilder.odds.results import AttackOdds
from listbuilder.odds.settings import Settings
from listbuilder.problems import FileError, Problem
from listbuilder.validator import Fielded


class Matchup(NamedTuple):
    """One unit against one target. Each is given by its position in its list."""

    attacker: int
    target: int
    odds: Sequence[AttackOdds]

    def to_json(self) -> list[dict[str, Any]]:
        """Returns an item for each attack that can be made."""
        pair = {"attacker": self.attacker, "target": self.target}
        return [pair | odds.to_json() for odds in self.odds if odds.results]


def matchups(
    calculator: Calculator,
    units: dict[int, Fielded],
    targets: dict[int, Fielded],
    attacks: Sequence[Attack],
    settings: Settings,
) -> list[Matchup]:
    """Takes units and targets by their positions. Raises `FileError` if they are too many, or too much work."""
    advice = Message("pick one unit, one target or one attack")
    if len(units) * len(targets) > limits.ODDS_PAIRS:
        wording = Message("there are more pairs of units than the limit of {limit:,}", limit=limits.ODDS_PAIRS)
        raise FileError(Problem("too-large", wording, advice=advice))
    most_work, found = calculator.work + limits.ODDS_TABLE_STEPS, []
    enemies = {position: calculator.read(target) for position, target in targets.items()}
    for position, unit in units.items():
        attacker = calculator.read(unit)
        for target, enemy in enemies.items():
            odds = []
            for attack in attacks:
                if calculator.work > most_work:
                    wording = Message(
                        "the whole table takes more than the limit of {limit:,} steps", limit=limits.ODDS_TABLE_STEPS
                    )
                    raise FileError(Problem("too-large", wording, advice=advice))
                odds.append(calculator.odds(attack, attacker, enemy, settings))
            found.append(Matchup(position, target, odds))
    return found
