from dataclasses import replace

import pytest

from listbuilder import check
from listbuilder.numbers import show_number
from tests.recipes import large_game_recipes, recipe_called, recipes
from tests.support import codes


def test_every_pattern_has_a_recipe_with_lists():
    assert (len(recipes()), len(large_game_recipes())) == (18, 14)
    assert all(len(recipe.lists) >= 2 for recipe in (*recipes(), *large_game_recipes()))


@pytest.mark.parametrize("recipe", [*recipes(), *large_game_recipes()], ids=lambda recipe: recipe.title)
def test_the_page_tells_the_truth_in_either_order_of_units(recipe):
    for (roster, errors), total in zip(recipe.lists, recipe.totals, strict=True):
        for units in (roster.units, roster.units[::-1]):
            report = check(replace(roster, units=units), recipe.catalog)
            assert codes(report.problems) == errors
            assert not total or show_number(report.total) == total


def report_in(title, row):
    recipe = recipe_called(title)
    return check(recipe.lists[row][0], recipe.catalog)


def test_swapped_weapons_leave_the_rest():
    assert report_in("Any number of models", 0).units[0].gear == {"rifle": 7, "carbine": 3}


def test_a_missing_requirement_names_its_reason():
    assert "a scope needs a rifle" in report_in("An option needs", 1).problems[0].message


def test_each_resource_has_its_own_total():
    assert report_in("Two resources", 2).to_json()["totals"] == {"points": 75.6, "tokens": 6}


@pytest.mark.parametrize(
    ("title", "row", "message"),
    [
        ("Two tags", 1, "Character cap: 1010 points (600 + 410), but the most allowed is 1000 (2000 / 2)"),
        ("A share of", 0, "Share of spend: 240 points, but the most allowed is 225 (900 / 4)"),
        ("At least a quarter", 0, "Core share: 240 points, but the least allowed is 250 (1000 / 4)"),
        ("One for each", 1, "War machines: 2, but the most allowed is 1 (floor(1999 / 1000))"),
        ("Any number", 1, "Squad gives up 11 × Rifle for Carbine, but has 10"),
        ("Two resources", 1, "the list comes to 8 tokens (4 × 2), 2 over the limit of 6"),
        ("A transport", 1, 'Seats, for Truck "Bess": 11 models (5 + 6), but the most allowed is 10'),
    ],
)
def test_problems_show_their_arithmetic(title, row, message):
    assert report_in(title, row).problems[0].message == message
