"""`fix` swaps units, labels its suggestions, and always offers the one that keeps the most."""

import random
from dataclasses import replace
from itertools import product

import pytest

from listbuilder import check, load_catalog
from listbuilder.advice import fix
from tests.advice.samples import GAMES, listed, random_report, words
from tests.support import catalog_of, report_of

SQUADS = '{ unit = "riflemen", size = 10, count = 2, options = ["bazooka"] }'
FAR_OVER = (
    '{ unit = "veterans", size = 10, count = 2, options = ["bazooka"] }, { unit = "medium-tank" }, { unit = "sniper" }'
)
GARAGE = """
[tags]
vehicle.category = true
foot.category = true
[restrictions.vehicles]
measure = "total('points', 'vehicle')"
max = 60
[options]
gun.cost = 10
ram.cost = 5
[units]
tank = { cost = 90, tags = ["vehicle"], options = ["gun", "ram"] }
car = { cost = 45, tags = ["vehicle"], options = ["gun"] }
runner = { cost = 50, tags = ["foot"] }
"""


def test_a_tank_over_the_cap_is_swapped_for_a_lighter_one():
    advice = fix(listed(SQUADS + ', { unit = "medium-tank" }, { unit = "sniper" }', 300))
    first = advice.suggestions[0]
    assert (words(first.edits), first.report.total) == (["swap Medium tank for Light tank"], 280)
    assert advice.proven
    assert first.to_json()["label"] == "keeps the most"


def test_a_swap_keeps_the_name_and_the_options_that_still_apply_and_tells_of_the_others():
    report = report_of('units = [{ unit = "tank", name = "Bess", options = ["gun", "ram"] }]', catalog_of(GARAGE))
    first = fix(report).suggestions[0]
    assert words(first.edits) == ['swap Tank "Bess" for Car, which cannot take Ram']
    (unit,) = first.report.roster.units
    assert (unit.id, unit.name, [option.id for option in unit.options]) == ("car", "Bess", ["gun"])


def test_an_edit_after_a_swap_names_the_new_unit():
    catalog = catalog_of(GARAGE.replace("max = 60", "max = 50"))
    report = report_of('units = [{ unit = "tank", options = ["gun"] }, { unit = "runner" }]', catalog)
    assert set(words(fix(report, prefer="most").suggestions[0].edits)) in (
        {"swap Tank for Car", "remove Gun from the new Car"},
        {"remove Gun from Tank", "swap Tank for Car"},
    )


@pytest.mark.parametrize("units", ['{ unit = "riflemen", size = 7 }', SQUADS.replace("count = 2", "count = 3")])
def test_a_slip_or_the_total_alone_puts_no_unit_at_fault(units):
    edits = [edit for one in fix(listed(units, 150)).suggestions for edit in words(one.edits)]
    assert edits and not any("for Recruits" in edit or "for Veterans" in edit for edit in edits)


def test_either_preference_shows_the_same_fixes_in_its_own_order():
    fewest, most = fix(listed(FAR_OVER, 300)), fix(listed(FAR_OVER, 300), prefer="most")
    assert (len(fewest.suggestions[0].edits), fewest.proven) == (1, True)
    assert (most.suggestions[0].report.total, words([most.suggestions[0].label])) == (300, ["keeps the most"])
    assert (
        sorted(one.report.total for one in fewest.suggestions) == [one.report.total for one in most.suggestions][::-1]
    )
    assert words(one.label for one in fewest.suggestions).count("keeps the most") == 1


def test_keeping_the_most_is_proven_only_at_the_limit():
    assert not fix(listed(SQUADS + ', { unit = "medium-tank" }', 300), prefer="most").proven


def test_no_label_claims_the_fewest_edits_without_a_proof():
    advice = fix(listed('{ unit = "riflemen", size = 10, count = 5000 }, { unit = "sniper" }', 150))
    assert not advice.proven and "fewest edits" not in words(one.label for one in advice.suggestions)


@pytest.mark.parametrize("seed", range(12))
def test_no_choice_of_the_units_and_their_options_keeps_more(seed):
    chance, catalog = random.Random(seed), load_catalog(GAMES[0])
    report = random_report(chance, catalog, chance.choice([150, 300]), 4)

    def parts(unit):
        kept = product(*([(), (option,)] for option in unit.options))
        return [(), *((replace(unit, options=sum(options, ())),) for options in kept)]

    lists = (replace(report.roster, units=sum(units, ())) for units in product(*map(parts, report.roster.units)))
    totals = [found.total for found in (check(roster, catalog) for roster in lists) if found.verdict == "legal"]
    assert fix(report, prefer="most").suggestions[0].report.total >= max(totals, default=0)
