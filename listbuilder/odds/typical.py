"""Fields a catalog's typical targets, and says how much a unit can hurt each."""

from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from listbuilder.catalog import Catalog
from listbuilder.catalog.attacks import Target
from listbuilder.editing.edits import change, fielded_at, recheck
from listbuilder.editing.offers import PlaceFinder, offer
from listbuilder.odds.calculator import calculator_for
from listbuilder.odds.combatants import Combatant
from listbuilder.problems import FileError
from listbuilder.validator import Fielded


class TypicalTarget(NamedTuple):
    """One of the catalog's `targets`, as it is fielded. It has no `combatant` if it has a mistake."""

    target: Target
    unit: Fielded
    combatant: Combatant | None


@lru_cache(maxsize=4)
def typical_targets(catalog: Catalog) -> list[TypicalTarget]:
    """Returns each target in a list of its own, with its faction. Raises `FileError` if the attacks have errors."""
    calculator, places = calculator_for(catalog), PlaceFinder.of(catalog)
    units = {target: _field(target, places) for target in calculator.rules.targets.values()}
    return [TypicalTarget(target, unit, calculator.read(unit)) for target, unit in units.items()]


def _field(target: Target, places: PlaceFinder) -> Fielded:
    """Returns the target's unit as checked in the first list that can take it, at its size and with its options."""
    place = places.place_for(target.unit) or places.start
    taken = offer(place.report, place.node, target.unit)
    report, address = taken.after, taken.node.address
    if target.size:
        report = recheck(report, change(report.roster, address, size=target.size))
    for id in target.options:
        report = offer(report, fielded_at(report, address), target.unit.options[id]).after
    return fielded_at(report, address)


def harm_to_targets(unit: Fielded, catalog: Catalog) -> list[Fraction]:
    """Returns the mean share of each typical target that the unit's best attack takes out, at the default settings.

    It returns none if the catalog's attacks do not say what harm they do.
    """
    if not _measures_harm(catalog):
        return []
    calculator = calculator_for(catalog)
    attacker, attacks = calculator.read(unit), [attack for attack in calculator.rules.attacks.values() if attack.harm]
    return [
        max(calculator.odds(attack, attacker, target.combatant, {}).harm or Fraction(0) for attack in attacks)
        for target in typical_targets(catalog)
    ]


@lru_cache(maxsize=4)
def _measures_harm(catalog: Catalog) -> bool:
    try:
        return catalog.has_attacks and any(attack.harm for attack in calculator_for(catalog).rules.attacks.values())
    except FileError:  # Advice goes on without odds. The `odds` command and lint report the errors.
        return False
