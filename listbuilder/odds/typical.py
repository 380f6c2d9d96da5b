"""Fields a catalog's typical targets, and says how much a unit can hurt each."""

from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from listbuilder.catalog import Catalog
from listbuilder.catalog.attacks import Attack, Target
from listbuilder.editing.edits import change, fielded_at, recheck
from listbuilder.editing.offers import PlaceFinder, offer
from listbuilder.odds.calculator import calculator_for
from listbuilder.odds.combatants import Combatant
from listbuilder.problems import FileError
from listbuilder.validator import Fielded


class TypicalTarget(NamedTuple):
    target: Target
    unit: Fielded
    combatant: Combatant | None


class Threat(NamedTuple):
    """The most that a unit does to a typical target with one attack, at the default settings."""

    target: Target
    attack: Attack | None  # It is None if the unit cannot attack the target.
    harm: Fraction  # This is the mean share of the target that is taken out, from 0 to 1.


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


def threats(unit: Fielded, catalog: Catalog) -> list[Threat]:
    """Returns a threat for each typical target, or none if the catalog's attacks do not say what harm they do."""
    if not _measures_harm(catalog):
        return []
    calculator = calculator_for(catalog)
    attacks = [attack for attack in calculator.rules.attacks.values() if attack.harm]
    attacker, found = calculator.read(unit), []
    for target, _, enemy in typical_targets(catalog):
        made = (calculator.odds(attack, attacker, enemy, {}) for attack in attacks)
        possible = [Threat(target, odds.attack, odds.harm) for odds in made if odds.harm is not None]
        found.append(max(possible, key=lambda threat: threat.harm, default=Threat(target, None, Fraction(0))))
    return found


@lru_cache(maxsize=4)
def _measures_harm(catalog: Catalog) -> bool:
    try:
        return catalog.has_attacks and any(attack.harm for attack in calculator_for(catalog).rules.attacks.values())
    except FileError:  # Advice goes on without odds. The `odds` command and lint report the errors.
        return False
