"""What each part of an attack's formulas means, the mistakes that are refused, and the limits."""

import re
from fractions import Fraction

import pytest

from listbuilder import limits
from listbuilder.catalog.attacks import compile_attacks
from listbuilder.odds import calculator_for, harm_to_targets, typical_targets
from listbuilder.problems import FileError
from tests.odds.support import odds_of, steps_of, unit
from tests.support import ROOT, catalog_of, report_of

GAME = """
[stats]
skill = {}
shots = {}
[rules]
rend = {}
tough = {}
[tags.big]
[gear]
bow = { stats = { shots = 2 }, rules = [{ rend = 3 }] }
horn = {}
staff = { profiles.tap.stats = { shots = 1 }, profiles.swing.stats = { shots = "d3+1" } }
[units.archers]
size = { min = 1, default = 3 }
stats = { skill = 4 }
gear = ["bow", { horn = 1 }]
options = ["sergeant", "armour"]
[units.giant]
tags = ["big"]
gear = ["staff"]
profiles.rider.stats = { skill = 2 }
[options.sergeant]
size = 1
max = 2
stats = { skill = 2 }
gear = ["bow"]
[options.armour]
rules = [{ tough = 5 }]
[settings]
range = { default = "models * 2" }
night = {}
side = { values = ["near", "far"] }
"""


def game(steps, more=""):
    return catalog_of(f"{GAME}\n[attacks.test]\n{more}\n{steps}")


def chances(formula, attacker="archers", target="giant", **settings):
    return steps_of(game(f'steps.it = "{formula}"'), "test", attacker, target, **settings)["it"].chances


def mean(*arguments, **settings):
    return sum(value * chance for value, chance in chances(*arguments, **settings).items())


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        ("d6", Fraction(7, 2)),
        ("D6 + D6", 7),
        ("roll('2d6 + 1')", 8),
        ("roll('d8-d4-1')", 1),
        ("roll('D3 Heavy')", 2),
        ("roll(4)", 4),
        ("d6 == d6", Fraction(1, 6)),
        ("d6 in (1, 6)", Fraction(1, 3)),
        ("d6 not in (1, d1)", Fraction(5, 6)),
        ("2 < d6 <= 4", Fraction(1, 3)),
        ("min(d6, d6)", Fraction(91, 36)),
        ("d6 > 3 and d6 > 2 or d6 == 6", Fraction(4, 9)),
        ("repeat(d6, d6 >= 4)", Fraction(7, 4)),
        ("repeat(d6, 2)", 7),
        ("repeat(d6 - 4, d6)", Fraction(7, 4)),
        ("repeat(stat('shots'), d6)", 0),
        ("reroll(d6, 1) >= 3", Fraction(7, 9)),
        ("reroll(d6, 1, 2)", Fraction(25, 6)),
        ("reroll(d6 >= 5, 'failures')", Fraction(5, 9)),
        ("reroll(d6 >= 5, 'successes')", Fraction(1, 9)),
        ("reroll(d6 >= 5, 'nothing')", Fraction(1, 3)),
        ("weapons(1)", 4),
        ("weapons(roll(weapon.stat('shots')))", 6),
        ("weapons(weapon.rule('rend'), weapon.count - 1)", 6),
        ("weapons(weapon.has('horn', 'staff'))", 1),
        ("enemy.weapons(roll(weapon.stat('shots')))", 3),
        ("enemy.profile('rider', 'skill') + (profile('rider', 'skill') or 10)", 12),
        ("enemy.has('big') + 10 * has('big') + 100 * enemy.models", 101),
        ("setting('range') + setting('night') + (setting('side') == 'near')", 7),
    ],
)
def test_the_mean_of_a_formula(formula, expected):
    assert mean(formula) == expected


def test_members_have_their_own_stats_and_weapons():
    squad = '{ unit = "archers", count = 2, options = [{ option = "sergeant", count = 2 }, "armour"] }'
    volley = "members(member.weapons(repeat(weapon.stat('shots'), d6 >= member.stat('skill'))))"
    assert mean(volley, squad) == 6 * Fraction(1, 2) + 4 * Fraction(5, 6)
    assert mean("rule('tough') + enemy.rule('tough')", squad) == 5


def test_a_step_is_rolled_once_for_all_that_read_it():
    catalog = game("""
        steps.same = { value = "step('twice') - step('first') - step('again')", show = "result" }
        steps.first = "d6"
        steps.other = "d6"
        steps.twice = "2 * step('first') + step('other')"
        steps.again = "step('first') + step('other')"
        """)
    steps = steps_of(catalog, "test", "archers", "giant")
    assert list(steps) == ["first", "other", "twice", "again", "same"]
    assert steps["same"].chances == {0: 1}
    assert steps["again"].chances[7] == Fraction(1, 6)


def test_a_step_that_does_not_apply_is_missing():
    catalog = game("""steps.bonus = { value = "d6", when = "setting('night')" }\nsteps.all = "step('bonus') or 9" """)
    assert list(steps_of(catalog, "test", "archers", "giant")) == ["all"]
    assert steps_of(catalog, "test", "archers", "giant")["all"].mean == 9
    assert steps_of(catalog, "test", "archers", "giant", night=True)["all"].mean == Fraction(7, 2)


@pytest.mark.parametrize(
    ("written", "said"),
    [
        ('steps.a = "2d6"', "write roll('2d6')"),
        ("steps.a = \"roll('lots')\"", "is not a roll"),
        ('steps.a = "d6"\nsteps.b = "a + 1"', "write step('a')"),
        ('steps.a = "night"', "write setting('night')"),
        ("steps.hits = 1\nsteps.b = \"step('hit')\"", '"hits"'),
        ('steps.a = "repaet(2, d6)"', '"repeat"'),
        ("steps.a = \"target.stat('skill')\"", "enemy."),
        ("steps.a = \"weapon.stat('shots')\"", "only within weapons"),
        ('steps.a = "weapons(weapons(1))"', "cannot stand within"),
        ('steps.a = "weapons(weapon.size)"', 'no "size"'),
        ("steps.a = \"rule('tuogh')\"", '"tough"'),
        ("steps.a = \"reroll(d6 > 3, 'failure')\"", '"failures"'),
        ("steps.a = \"repeat('d6', d6)\"", "roll('2d6')"),
        ("steps.a = \"setting('side') == 'fra'\"", "is never 'fra'"),
        ("steps.a = \"count('big', d6 > 3)\"", '"d6" means nothing'),
        ("steps.a = \"step('b')\"\nsteps.b = \"step('a')\"", "depends on itself"),
        ("steps.a = \"'dead' if d6 > 3 else 'fine'\"", "outcomes"),
        ('steps.a = { value = "\'daed\'", outcomes = ["dead"] }', '"dead"'),
        ('steps.a = "d6"\nwhen = "step(\'a\') > 2"', "cannot depend on dice"),
        ('steps.a.show = "result"', "needs a value"),
        ('reason = "none"', "has no result"),
        ('steps.a = 1\nlike = "test"', "is like itself"),
        ('steps.a = 1\nlike = "tset"', "no attack"),
        ('steps.a = 1\n[settings.luck]\ndefault = "d6"', "cannot roll dice"),
        ("steps.a = 1\n[targets.gaint]", '"giant"'),
        ('steps.a = 1\n[targets.giant]\noptions = ["armour"]', "no option"),
    ],
)
def test_a_mistake_has_its_line_and_stops_only_the_odds(written, said):
    catalog = game(written)
    problem = compile_attacks(catalog)[1][0]
    assert said in f"{problem.message} {problem.help}"
    assert problem.line >= GAME.count("\n") + 3
    assert report_of('units = [{ unit = "giant" }]', catalog).verdict == "legal"
    assert harm_to_targets(unit(catalog, "giant"), catalog) == []
    with pytest.raises(FileError):
        calculator_for(catalog)


@pytest.mark.parametrize(
    ("formula", "said"),
    [
        ("6 // (d6 - 1)", "divides by zero"),
        ("repeat(models / 2, d6)", "rolled 1.5 times"),
        ("d6 / 2", "must be a whole number"),
        ("d6 + stat('shots')", "not there"),
        ("stat('shots')", "not there"),
        ("setting('side') if d6 > 3 else 0", "a word on some rolls"),
        ("repeat(2, setting('side'))", "not a number"),
    ],
)
def test_a_formula_that_fails_on_a_pair_says_where(formula, said):
    problem = odds_of(game(f'steps.a = "{formula}"'), "test", "archers", "giant").problem
    assert (problem.code, problem.source.lines[problem.line - 1][:7]) == ("formula-error", "steps.a")
    assert said in problem.message


@pytest.mark.parametrize(
    "formula",
    [
        "repeat(1000000000, d6)",
        "roll('999d999')",
        "max(d999, d999, d999, d999)",
        "repeat(repeat(d100, d100), d100)",
        "d2 or " * 330 + "1",
        "reroll(" * 40 + "d6" + ", 1)" * 40,  # Each reroll doubles the digits of every chance.
    ],
)
def test_too_much_work_is_refused(formula):
    problem = odds_of(game(f'steps.a = "{formula}"'), "test", "archers", "giant").problem
    assert (problem.code, f"{limits.ODDS_STEPS:,}" in problem.message) == ("too-large", True)


def test_an_attack_whose_results_do_not_apply_cannot_be_made():
    assert odds_of(game('steps.a = { value = "d6", when = "has(\'big\')" }'), "test", "archers", "giant").refusal


def test_attacks_that_multiply_their_formulas_are_refused():
    steps = "".join(f"steps.s{n} = \"d6 == '{'x' * 1900}'\"\n" for n in range(10))
    copies = "".join(f'[attacks.copy-{n}]\nlike = "test"\n' for n in range(60))
    assert [problem.code for problem in compile_attacks(game(steps + copies))[1]] == ["too-large"]


def test_a_unit_with_a_mistake_has_no_odds():
    assert odds_of(game('steps.a = "d6"'), "test", "archers 3 srgeant", "giant").refusal


def test_a_typical_target_has_its_size_and_options():
    catalog = game('steps.a = 1\n[targets.line]\nunit = "archers"\nsize = 7\noptions = ["sergeant"]')
    assert typical_targets(catalog)[0].unit.models == 8


def test_the_recipe_does_what_its_page_says():
    catalog = catalog_of(re.search(r"```toml\n(.*?)```", (ROOT / "docs/odds.md").read_text("utf-8"), re.DOTALL)[1])
    assert steps_of(catalog, "shooting", "guards", "guards")["casualties"].mean == 10 * Fraction(1 * 2 * 2, 2 * 3 * 3)
    assert steps_of(catalog, "shooting", "guards", "guards", cover=True)["casualties"].mean == Fraction(10, 6)
