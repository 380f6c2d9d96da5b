"""Lint, `catalog test`, `show` and `diff` on a catalog's attacks."""

import re
from pathlib import Path

import pytest

from tests.support import ROOT

RECIPE, TESTS = re.findall(r"```toml\n(.*?)```", (ROOT / "docs/odds.md").read_text("utf-8"), re.DOTALL)


def lint(run, text):
    Path("catalog.toml").write_text(text, encoding="utf-8")
    result = run("catalog", "lint", "--format", "json")
    lines = text.split("\n")
    return result.status, [
        (one["code"], lines[one["line"] - 1].partition(" =")[0], one["message"]) for one in result.json["problems"]
    ]


def test_the_recipe_is_clean_and_passes_its_test(run):
    assert lint(run, RECIPE) == (0, [])
    Path("tests.toml").write_text(TESTS)
    assert run("catalog", "test").out == "1 passed\n"


def test_errors_in_attacks_come_in_one_run_with_the_others(run):
    text = (
        RECIPE.replace("step('shots')", "step('shot')")
        .replace("setting('cover')", "cover")
        .replace("cost = 100", 'cost = "10 *"')
    )
    status, found = lint(run, text)
    assert (status, sorted(key for _, key, _ in found)) == (1, ["cost", "steps.hits", "steps.unsaved"])


def test_an_unknown_key_is_the_only_error_that_it_causes(run):
    status, found = lint(run, RECIPE.replace("[settings.cover]", "[settings.cover]\ndefualt = 1"))
    assert (status, [code for code, *_ in found]) == (1, ["unknown-key"])


@pytest.mark.parametrize(
    ("more", "code", "key", "said"),
    [
        ("[settings.fog]", "unused", "[settings.fog]", "never used"),
        (
            '[attacks.melee]\nsteps.a = "d6"\nsteps.b = { value = 1, show = "hidden" }\nsteps.c = 1',
            "unused",
            "steps.b",
            "never used",
        ),
        ('[targets.few]\nunit = "guards"\nsize = 3', "no-effect", "[targets.few]", "cannot be fielded"),
        ("[units.cart]\ncost = 5", "formula-error", "steps.casualties", None),
        (
            "[attacks.melee]\nsteps.a = \"10 // (1 - setting('cover'))\"",
            "formula-error",
            "steps.a",
            "Guards against Guards",
        ),
        ('[attacks.melee]\nsteps.a = "repeat(models * 1000, d20)"', "too-large", "[attacks.melee]", "limit"),
    ],
)
def test_warnings(run, more, code, key, said):
    text = RECIPE.replace("min(step('unsaved'), enemy.models)", "step('unsaved') + 0 * enemy.stat('save')") + more
    status, found = lint(run, text)
    assert (status, [one[:2] for one in found]) == (0, [(code, key)])
    assert (said or "Guards against Cart") in found[0][2]


def test_dice_that_are_not_rolled_are_told_of_roll(run):
    text = RECIPE.replace("shots = 1", 'shots = "D6"').replace("roll(weapon.stat('shots'))", "weapon.stat('shots')")
    Path("catalog.toml").write_text(text, encoding="utf-8")
    assert "write roll(…)" in run("catalog", "lint").out


def test_a_table_that_only_an_attack_reads_is_used(run):
    table = '[tables.luck]\ncolumns = ["Roll", "Hits"]\nrows = [["1-5", 0], [6, 2]]\nprint = false\n'
    assert lint(run, RECIPE + table + "[attacks.melee]\nsteps.a = \"lookup('luck', d6, 'Hits')\"") == (0, [])


def test_missing_translations(run):
    text = 'id = "club"\nextends = "army-men-combat"\n[attacks.rally]\nname = "Rally"\nsteps.passed = "d6 >= 4"'
    assert [one[:2] for one in lint(run, text)[1]] == [
        ("missing-translation", "name"),
        ("missing-translation", "steps.passed"),
    ]


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ('"5/3"', "1.66", "the mean of casualties is 1.666667, and should be 1.66"),
        ("0.1615", "0.1616", "the chance that casualties is 0 is 0.1615056"),
        ("{ 0 =", "{ dead =", "is not defined"),
        ("hits = 5", "hit = 5", 'it shows no step "hit"'),
        ('"shooting"', '"shoting"', 'there is no attack "shoting"'),
        ("cover = true", "covr = true", 'there is no setting "covr"'),
        ("cover = true", "cover = 7", "must be yes or no"),
        ("settings =", "possible = false\nsettings =", "should not be possible"),
        ('"guards" }]', '"gaurds" }]', "unknown-unit"),
        ("units = [", "units = [[", "cannot be read"),
    ],
)
def test_a_failing_test_of_odds(run, old, new, said):
    Path("catalog.toml").write_text(RECIPE)
    Path("tests.toml").write_text(TESTS.replace(old, new))
    result = run("catalog", "test")
    assert (result.status, said in result.out, "tests.toml:" in result.out) == (1, True, True)


def test_show_has_each_ruling_on_dice_once(run):
    rulings = [
        one["text"]
        for one in run("catalog", "show", "army-men-combat", "--rulings", "--format", "json").json["rulings"]
    ]
    assert rulings.count("A flyer is hit only on a 6, even through a scope.") == 1


def test_show_says_what_odds_takes(run):
    assert "Melee: --attack melee --set facing=front|side|rear" in run("catalog", "show", "army-men-combat").out


def test_diff_names_a_changed_step(run):
    Path("club.toml").write_text('id = "club"\nextends = "army-men-combat"\nattacks.melee.steps.needs = 3')
    assert "attacks.melee.steps.needs" in run("catalog", "diff", "army-men-combat", "club.toml").out
