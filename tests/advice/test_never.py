import itertools
import math

import pytest

from listbuilder import load_catalog
from listbuilder.advice import never_legal
from listbuilder.advice.intervals import interval_of
from tests.recipes import large_game_recipes, recipes
from tests.support import catalog_of, report_of


def subjects(catalog, limit=None):
    return {problem.subject for problem in never_legal(catalog, limit)}


def test_the_units_are_exactly_the_two_dearest_tanks():
    problems = {problem.subject: problem for problem in never_legal(load_catalog("army-men-combat"))}
    upgrades = {f"{u}/{o}" for u in ("light-tank", "jet", "bomber") for o in ("extra-armour", "machine-gun")}
    assert set(problems) == {"medium-tank", "heavy-tank", *upgrades}
    tank = problems["medium-tank"]
    assert (tank.code, tank.severity, tank.source.lines[tank.line - 1]) == (
        "never-legal",
        "warning",
        "[units.medium-tank]",
    )
    assert tank.message == (
        "no legal list can hold Medium tank, even at 300 points: "
        "Vehicles would come to at least 175 points, but the most allowed is 150"
    )


def test_a_chosen_limit_counts_alone():
    catalog = load_catalog("army-men-combat")
    assert {"apc", "howitzer", "truck/extra-armour"} <= subjects(catalog, 150)
    assert not {"truck", "truck/machine-gun"} & subjects(catalog, 150)
    assert subjects(catalog, 500) == set()


@pytest.mark.parametrize("game", ["battlesystem", "mud-and-blood"])
def test_games_without_a_limit_can_field_everything(game):
    assert subjects(load_catalog(game)) == set()


def test_nothing_in_the_rule_patterns_is_out_of_reach():
    every = [*recipes(), *large_game_recipes()]
    assert [subjects(recipe.catalog, recipe.lists[0][0].limit) for recipe in every] == [set()] * len(every)


SQUAD = (
    '[units.squad]\ncost = 50\nsize = { min = 2, max = 4 }\noptions = ["gun", "hat"]\n[options.hat]\n[options.gun]\n'
)
GIANT = "[units.giant]\ncost = 120\n"
SIDES = 'chooses = ["side"]\nchoices.side.options = ["red", "blue"]\noptions.red = {}\n'
BIG = 'tags.big = {}\nunits.giant = { cost = 60, tags = ["big"], options = ["diet"] }\n'
BIG_CAP = "restrictions.few = { measure = \"total('points', 'big')\", max = 50 }\n"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (GIANT, {"giant"}),
        (GIANT + 'options = ["lame"]\n[options.lame]\ncost = -20', set()),
        (GIANT + 'options = ["lame"]\n[options.lame]\ncost = -19', {"giant"}),
        (GIANT + "[units.debt]\ncost = -5", set()),
        (GIANT + "[units.debt]\ncost = -5\nmax = 3", {"giant"}),
        (GIANT + "[units.imp]\n[effects.sale]\neach = 'giant'\ncost = -30\nwhen = \"count('imp') > 6\"", set()),
        ("[units.imp]\n[units.giant]\ncost = \"120 - count('imp')\"", set()),
        ('[units.giant]\nsize = { min = 1 }\ncost = "500 / size"', set()),
        ('[units.giant]\nsize = { min = 3 }\ncost = "35 * size"', {"giant"}),
        ("[units]\nking = { cost = 40, min = 1 }\ngiant = { cost = 70 }", {"giant"}),
        ('[units]\nking = { cost = 40, min = 1 }\ncoach = { cost = 50, options = ["king"] }', set()),
        ('[units]\nking = { cost = 40, min = 2 }\ncoach = { cost = 10, options = ["king"] }', set()),
        ('[units.giant]\nwhen = "limit >= 1000"', {"giant"}),
        ("[units.imp]\n[units.giant]\nwhen = \"count('imp') > 2\"", set()),
        ('[units.giant]\n[restrictions.big]\nmeasure = "count(\'giant\')"\nmax = "limit // 1000"', {"giant"}),
        (SQUAD + "cost = 51", {"squad/gun"}),
        (SQUAD + 'max = "parent.models // 5"', {"squad/gun"}),
        (SQUAD + 'max = "parent.models // 4"', set()),
        (SQUAD + "when = \"parent.has('hat') and parent.size == 3\"", set()),
        (SQUAD + "when = \"parent.has('hat') and parent.size == 5\"", {"squad/gun"}),
        (SQUAD + 'replaces = ["axe"]\n[gear.axe]', {"squad/gun"}),
        ('ban = ["gun"]\n' + SQUAD, {"squad/gun"}),
        ('ban = ["gun"]\n' + SQUAD + "min = 1", {"squad"}),
        ('ban = ["loud"]\n' + SQUAD + 'grants = ["loud"]\n[tags.loud]', {"squad/gun"}),
        (SIDES + "options.blue = { cost = 5 }\n" + GIANT, {"giant"}),
        (SIDES + "options.blue = { cost = -20 }\n" + GIANT, set()),
        (
            SIDES + "options.blue = {}\nunits.king = { cost = 40, min = 1, factions = ['red'] }\nunits.ogre.cost = 70",
            set(),
        ),
        (
            SIDES + "options.blue = {}\nunits.imp = {}\neffects.tax = { each = 'imp', cost = 101, factions = ['red'] }",
            set(),
        ),
        ("forces.sponsor.cost = -20\n" + GIANT, set()),
        ("units.giant.cost = '120 if copy > 1 else 100'", set()),
        (GIANT + "[units.cart]\noptions = ['giant']\nchanges.giant.cost = 90", set()),
        (GIANT + "options = ['lame']\nchanges.lame.cost = -20\n[options.lame]", set()),
        (SQUAD.replace("[options.hat]", "changes.gun.cost = 51\n[options.hat]\noptions = ['gun']"), set()),
        (SQUAD.replace("[options.hat]", "changes.gun.cost = 51\n[options.hat]"), {"squad/gun"}),
        (BIG + BIG_CAP + "options.diet = {}", {"giant"}),
        (BIG + BIG_CAP + "options.diet.revokes = ['big']", set()),
        (BIG + "ban = ['big']\noptions.diet.revokes = ['big']", set()),
    ],
)
def test_only_what_is_proven_is_named(text, expected):
    assert subjects(catalog_of(text), 100) == expected


def test_a_unit_is_named_only_if_no_offered_limit_allows_it():
    text = """
        [resources.points]
        limits = [100, 200]
        [units]
        scout = { when = "limit <= 100", options = ["horse"] }
        titan = { when = "limit > 200" }
        [options.horse]
        cost = 150
    """
    assert subjects(catalog_of(text)) == {"titan", "scout/horse"}


def test_with_no_limit_any_may_be_chosen():
    assert subjects(catalog_of(GIANT + 'when = "limit >= 1000"\nmax = "limit // 1000"')) == set()


@pytest.mark.parametrize(
    "formula",
    [
        "50 + 8 * (size - 5)",
        "-size * (size - 4) / 3",
        "max(size, 4) - min(size, 3) * count('mob')",
        "abs(4 - size) + size % 3 - 7 // size",
        "round(size / 4) - ceil(size / 3) + floor(limit / 30)",
        "(3 if size > 4 else -2) * (size or 9) + (not has('mob'))",
    ],
)
def test_an_interval_holds_every_value_that_check_gives(formula):
    catalog = catalog_of(f'[units.mob]\nsize = {{ min = 1 }}\ncost = "{formula}"')
    for (low, high), count in itertools.product([(1, 8), (3, 3), (2, math.inf)], (1, 3)):
        least, most = interval_of(catalog.units["mob"].cost["points"].tree, (low, high), 100)
        for size in range(low, min(high, 12) + 1):
            report = report_of(f'limit = 100\nunits = [{{ unit = "mob", size = {size}, count = {count} }}]', catalog)
            assert least <= report.units[0].totals["points"] <= most


def test_progress_is_told_before_each_unit():
    steps = []
    never_legal(catalog_of("units.a.cost = 1\nunits.b.cost = 2"), progress=lambda *step: steps.append(step))
    assert steps == [(0, 2), (1, 2)]
