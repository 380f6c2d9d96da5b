"""The `[[odds]]` tests of a catalog: an attack between two units, with what it must come to."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Required

from pydantic import with_config
from typing_extensions import TypedDict

from listbuilder.catalog import Catalog
from listbuilder.catalog.fields import Id, WrittenFormula
from listbuilder.files.values import NO_OTHER_KEYS, ExactNumber, Flag, Paragraphs, SingleLine
from listbuilder.messages import suggest
from listbuilder.numbers import Number, show_number
from listbuilder.odds import AttackOdds, calculator_for, read_setting
from listbuilder.problems import Address, FileError
from listbuilder.validator import Fielded

_DECIMALS = range(2, 16)


@with_config(NO_OTHER_KEYS)
class OddsCaseData(TypedDict, total=False):
    name: Required[SingleLine]
    list: Required[Paragraphs]
    attack: Required[Id]
    settings: dict[Id, WrittenFormula]
    possible: Flag
    means: dict[Id, ExactNumber]
    chances: dict[Id, dict[Id, ExactNumber]]


def unmet_odds(case: OddsCaseData, units: Sequence[Fielded], catalog: Catalog) -> Iterator[tuple[Address, str]]:
    """Yields the keys of each expectation that is not met, with a sentence that says how.

    The first unit attacks the last. Raises `FileError` if the catalog's attacks have errors.
    """
    calculator = calculator_for(catalog)
    rules, settings = calculator.rules, {}
    if case["attack"] not in rules.attacks:
        yield ("attack",), f'there is no attack "{case["attack"]}"; {suggest(case["attack"], rules.attacks)}'
        return
    for id, value in case.get("settings", {}).items():
        if id not in rules.settings:
            yield ("settings", id), f'there is no setting "{id}"; {suggest(id, rules.settings)}'
            return
        try:
            settings[id] = read_setting(rules.settings[id], value if isinstance(value, str) else show_number(value))
        except FileError as error:
            yield ("settings", id), error.problems[0].message
            return
    if not units or not (calculator.read(units[0]) and calculator.read(units[-1])):
        yield ("list",), "the list must have an attacker and a target without mistakes"
        return
    odds = calculator.between(units[0], units[-1], settings, [rules.attacks[case["attack"]]])[0]
    if odds.problem:
        yield ("attack",), str(odds.problem)
    elif odds.refusal and case.get("possible", True):
        yield ("attack",), f"the attack cannot be made: {odds.refusal}"
    elif not odds.refusal and not case.get("possible", True):
        yield ("possible",), "the attack can be made, and should not be possible"
    else:
        yield from _wrong_figures(case, odds)


def _wrong_figures(case: OddsCaseData, odds: AttackOdds) -> Iterator[tuple[Address, str]]:
    steps = {one.step.id: one for one in odds.steps}
    for key, ids in (("means", case.get("means", {})), ("chances", case.get("chances", {}))):
        yield from (((key, id), f'it shows no step "{id}"; {suggest(id, steps)}') for id in ids if id not in steps)
    for id, wanted in case.get("means", {}).items():
        if id in steps and not _agrees(mean := steps[id].mean, wanted):
            yield ("means", id), f"the mean of {id} is {_shown(mean)}, and should be {_shown(wanted)}"
    for id, by_value in case.get("chances", {}).items():
        for value, wanted in by_value.items() if id in steps else ():
            chances = {str(one): chance for one, chance in steps[id].chances.items()}
            found = chances.get(value, Fraction(0) if value.isdecimal() and not steps[id].step.outcomes else None)
            if not _agrees(found, wanted):
                sentence = f"the chance that {id} is {value} is {_shown(found)}, and should be {_shown(wanted)}"
                yield ("chances", id, value), sentence


def _agrees(found: Fraction | None, wanted: Number) -> bool:
    """A decimal must be right to as many places as it has, and at least two. Any other fraction must be exact."""
    places = next((places for places in _DECIMALS if (wanted * 10**places).denominator == 1), None)
    return found is not None and abs(found - wanted) <= (Fraction(1, 2 * 10**places) if places else 0)


def _shown(number: Number | None) -> str:
    return "not defined" if number is None else f"{float(number):.7g}"
