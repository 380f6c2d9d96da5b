"""`complete` makes armies that somebody would field, and says what each is."""

import pytest

from listbuilder.advice import complete
from listbuilder.odds import harm_to_targets
from tests.advice.samples import listed, words


def harms(unit, report):
    return harm_to_targets(unit, report.catalog)


@pytest.mark.parametrize("limit", [150, 300])
@pytest.mark.parametrize("seed", range(4))
def test_no_unarmed_unit_is_added_and_most_points_can_hurt_men_and_vehicles(limit, seed):
    armies = [suggestion.report for suggestion in complete(listed("", limit), seed=seed).suggestions]
    units = [(unit, harms(unit, army)) for army in armies for unit in army.units]
    assert all(any(harm) for _, harm in units)
    assert sum(unit.line_total for unit, harm in units if all(harm)) > 0.7 * sum(army.total for army in armies)


def test_an_unarmed_unit_is_added_where_nothing_else_fits():
    advice = complete(listed('{ unit = "sniper" }', 150), only=["truck"], without=["machine-gun", "extra-armour"])
    assert words(advice.suggestions[0].edits) == ["add Truck"]


def test_a_fuller_list_with_an_unarmed_unit_is_passed_over_and_so_nothing_is_proven():
    report = listed(
        '{ unit = "riflemen", size = 10 }, { unit = "veterans", size = 5, options = ["c4", "bazooka"] }', 150
    )
    advice = complete(
        report, only=["jeep", "recruits"], without=["bayonets", "grenades", "c4", "bazooka", "flamethrower"]
    )
    totals = [suggestion.report.total for suggestion in advice.suggestions]
    assert totals[0] == 150 or not advice.proven
    assert not any("Jeep" in edit for one in advice.suggestions for edit in words(one.edits))


@pytest.mark.parametrize(("game", "leader"), [("battlesystem", "commander"), ("mud-and-blood", "leader")])
def test_no_leader_is_added_with_nobody_to_lead(game, leader):
    advice = complete(
        listed(f'{{ unit = "{leader}" }}', 5, game),
        only=[leader],
        without=["commander-in-chief"][: game == "battlesystem"],
    )
    assert all(len(one.report.units) == 1 and one.report.units[0].count == 1 for one in advice.suggestions)
    assert not advice.proven


@pytest.mark.parametrize("limit", [7, 20, 60])
def test_each_new_commander_has_a_unit_under_him(limit):
    for suggestion in complete(listed("", limit, "battlesystem")).suggestions:
        commanders = [unit for unit in suggestion.report.units if unit.entry.id == "commander"]
        assert commanders and all(unit.linked for unit in commanders)


@pytest.mark.parametrize(("game", "limit"), [("army-men-combat", 300), ("battlesystem", 60), ("mud-and-blood", 30)])
def test_the_ideas_have_different_labels(game, limit):
    labels = words(one.label for one in complete(listed("", limit, game)).suggestions)
    assert len(set(labels)) == len(labels) > 2


def test_a_label_says_when_only_the_units_that_are_there_change():
    advice = complete(
        listed('{ unit = "veterans", size = 10 }, { unit = "riflemen", size = 10 }', 150),
        without=["support", "recruits"],
    )
    assert words([advice.suggestions[0].label]) == ["upgrades what you have"]
