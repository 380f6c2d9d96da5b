"""What an attack comes to, as exact chances."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from listbuilder.catalog.attacks import Attack, Step
from listbuilder.catalog.formulas import Value
from listbuilder.messages import Wording
from listbuilder.numbers import Number
from listbuilder.problems import Problem


class Distribution(NamedTuple):
    """The chance of each value of a step. Numbers rise, a yes is 1, and a step with outcomes has all, in order."""

    step: Step
    chances: Mapping[Number | str, Fraction]

    @property
    def mean(self) -> Fraction | None:
        """It is None for words."""
        return mean_of(self.chances)

    def to_json(self) -> dict[str, Any]:
        mean = self.mean
        chances = {str(value): float(chance) for value, chance in self.chances.items()}
        return {"mean": None if mean is None else float(mean), "chances": chances}


class AttackOdds(NamedTuple):
    """One attack of one unit on another. It has no steps if there is a `refusal` or a `problem`."""

    attack: Attack
    settings: Mapping[str, Value]  # These are the settings that the attack reads, as chosen or by default.
    steps: Sequence[Distribution] = ()  # These are its results and the steps that lead to them, but no hidden ones.
    harm: Fraction | None = None  # This is the mean share of the target that it takes out, if the catalog says how.
    refusal: Wording | None = None  # This says why the attack cannot be made.
    problem: Problem | None = None  # This says why its odds could not be worked out.

    @property
    def results(self) -> list[Distribution]:
        return [one for one in self.steps if one.step.role == "result"]

    def to_json(self) -> dict[str, Any]:
        return {"attack": self.attack.id, "results": {result.step.id: result.to_json() for result in self.results}}


def mean_of(chances: Mapping[Number | str, Fraction]) -> Fraction | None:
    numbers = [value * chance for value, chance in chances.items() if not isinstance(value, str)]
    return sum(numbers, Fraction(0)) if len(numbers) == len(chances) else None
