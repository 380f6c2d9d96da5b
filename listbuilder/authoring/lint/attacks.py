"""Finds mistakes in a catalog's attacks. Loading leaves them alone, as no verdict depends on them."""

from collections.abc import Iterator, Sequence
from itertools import product

from listbuilder import limits
from listbuilder.authoring.lint.findings import Finding, Inspection
from listbuilder.catalog import Catalog
from listbuilder.catalog.attacks import Attack, AttackRules, compile_attacks
from listbuilder.catalog.schema import ODDS_SECTIONS
from listbuilder.odds import Calculator, Settings, typical_targets
from listbuilder.problems import Problem

_MOST_OPPONENTS = 3  # Without typical targets, each unit is tried against this many others.


def errors_in(catalog: Catalog, known: Sequence[Problem]) -> list[Problem]:
    """Returns no errors while a `known` one has left a part of these sections out, as it may be their cause."""
    if any(place.address and place.address[0] in ODDS_SECTIONS for problem in known for place in problem.places):
        return []
    return compile_attacks(catalog)[1] if catalog.merged.data.keys() & ODDS_SECTIONS else []


def find_attack_mistakes(inspection: Inspection) -> Iterator[Finding]:
    catalog = inspection.catalog
    if not catalog.has_attacks:
        return
    rules, errors = compile_attacks(catalog)
    if not errors:
        yield from _unused(inspection, rules)
        yield from _unnamed_steps(inspection, rules)
        yield from _failures(inspection, Calculator(catalog, rules))


def _unused(inspection: Inspection, rules: AttackRules) -> Iterator[Finding]:
    attacks = rules.attacks.values()
    for id in rules.settings:
        if not any(id in attack.settings for attack in attacks):
            advice = f"read it in an attack with setting('{id}'), or remove it"
            yield Finding(("settings", id), "unused", f'the setting "{id}" is never used', advice)
    used = {id for attack in attacks for id in attack.steps}
    for attack in attacks:
        for id in inspection.data["attacks"][attack.id].get("steps", {}):
            if id not in used:
                advice = f"read it with step('{id}'), or remove it"
                yield Finding(("attacks", attack.id, "steps", id), "unused", f'the step "{id}" is never used', advice)


def _unnamed_steps(inspection: Inspection, rules: AttackRules) -> Iterator[Finding]:
    """Warns of a step whose name is made from its id, in a catalog of several languages."""
    written = inspection.data["attacks"].values()
    named = {id for attack in written for id, step in attack.get("steps", {}).items() if "name" in step}
    for attack in rules.attacks.values() if len(inspection.catalog.languages) > 1 else ():
        for id, step in attack.steps.items():
            if step.role != "hidden" and id not in named:
                named.add(id)
                advice = 'give it a name in each language, or show = "hidden"'
                yield Finding(step.address, "missing-translation", f'the step "{id}" has no translated name', advice)


def _failures(inspection: Inspection, calculator: Calculator) -> Iterator[Finding]:
    """Tries each unit, with each option, as attacker and as target, for as long as one table of odds may take."""
    typical = typical_targets(inspection.catalog)
    for one in typical:
        if one.combatant is None:
            message, advice = f'the target "{one.target.id}" cannot be fielded as it is', "check its size and its stats"
            yield Finding(("targets", one.target.id), "no-effect", message, advice)
    fielded = (listing.node.unit for listing in inspection.listings if listing.unit.entry.is_unit)
    units = {combatant: unit.kind for unit in fielded if (combatant := calculator.read(unit))}
    opponents = {one.combatant: one.unit.kind for one in typical if one.combatant}
    opponents = opponents or dict(list(units.items())[:_MOST_OPPONENTS])
    names, reported = opponents | units, set()
    trials = [
        (attack, settings) for attack in calculator.rules.attacks.values() for settings in _cases(calculator, attack)
    ]
    for (attack, settings), (unit, enemy) in product(trials, [*product(units, opponents), *product(opponents, units)]):
        if calculator.work > limits.ODDS_TABLE_STEPS:
            return
        if problem := calculator.odds(attack, unit, enemy, settings).problem:
            address = problem.places[0].address if problem.places else ("attacks", attack.id)
            if address not in reported:
                reported.add(address)
                message = f"for {names[unit]} against {names[enemy]}, {problem.message}"
                known_advice = problem.help if problem.code == "formula-error" else None
                advice = known_advice or "mend the formula, or rule such a pair out with the attack's when"
                yield Finding(address, problem.code, message, advice)


def _cases(calculator: Calculator, attack: Attack) -> Iterator[Settings]:
    """Yields the defaults, and then each switch and each word of a setting by itself."""
    yield {}
    for id, setting in calculator.rules.settings.items():
        if id in attack.settings:
            yield from ({id: value} for value in ([True] if setting.type == "yes-no" else setting.values))
