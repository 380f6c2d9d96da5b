"""Units written inline, and the odds between them."""

from functools import cache

from listbuilder import load_catalog
from listbuilder.odds import calculator_for
from tests.support import report_of

bundled = cache(load_catalog)


def unit(catalog, written):
    """Fields `riflemen 5 bazooka`, or a unit's TOML table."""
    if not written.startswith("{"):
        id, *rest = written.split()
        size = f", size = {rest.pop(0)}" if rest and rest[0].isdigit() else ""
        written = f'{{ unit = "{id}"{size}, options = {rest} }}'
    return report_of(f"units = [{written}]", catalog).units[0]


def odds_of(catalog, attack, attacker, target, **settings):
    calculator = calculator_for(catalog)
    attacks = [calculator.rules.attacks[attack]]
    return calculator.between(unit(catalog, attacker), unit(catalog, target), settings, attacks)[0]


def steps_of(catalog, attack, attacker, target, **settings):
    odds = odds_of(catalog, attack, attacker, target, **settings)
    assert (odds.problem, odds.refusal) == (None, None)
    return {one.step.id: one for one in odds.steps}
