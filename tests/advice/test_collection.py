"""`fix` and `complete` keep within the models that the player owns."""

import random
from pathlib import Path

import pytest

from listbuilder import check, load_catalog
from listbuilder.advice import complete, fix
from listbuilder.roster.collection import ModelCollection
from tests.advice.samples import GAMES, listed, random_report, words
from tests.support import codes

BOX = {"infantry": 24, "light-tank": 1}


def owning(report, owned):
    return check(report.roster, report.catalog, collection=ModelCollection(owned=owned))


@pytest.mark.parametrize(
    ("game", "limit", "owned", "least"),
    [
        ("army-men-combat", 300, BOX, 300),
        ("army-men-combat", 300, {"infantry": 11}, 160),
        ("army-men-combat", 150, {"recruits": 5, "truck": 1}, 110),
        ("battlesystem", 60, {"commander": 1, "longbow-troops": 12, "cavalry": 7}, 20),
        ("mud-and-blood", 40, {"rifleman": 14, "leader": 2, "heavy-machine-gun": 5}, 20),
    ],
)
def test_a_whole_army_is_made_of_what_is_owned(game, limit, owned, least):
    advice = complete(owning(listed("", limit, game), owned))
    assert advice.suggestions[0].report.total >= least
    assert all("not-owned" not in codes(one.report.problems) for one in advice.suggestions)


def test_a_list_that_is_past_the_collection_is_completed_without_going_further():
    advice = complete(owning(listed('{ unit = "jeep" }', 150), {"infantry": 10}))
    assert advice.suggestions[0].report.total == 150
    assert all(one.report.stock.missing == 1 for one in advice.suggestions)


@pytest.mark.parametrize(
    ("units", "edits"),
    [
        ('{ unit = "jet" }', ["swap Jet for Light tank"]),
        ('{ unit = "riflemen", size = 10, count = 2 }, { unit = "sniper" }', []),
        ('{ unit = "veterans", size = 10, count = 2 }, { unit = "recruits", size = 5 }', ["remove Recruits"]),
    ],
)
def test_a_legal_list_is_brought_within_the_collection(units, edits):
    assert words(fix(owning(listed(units, 300), BOX)).suggestions[0].edits) == edits


def test_a_swap_brings_in_only_what_is_owned():
    report = listed('{ unit = "medium-tank" }, { unit = "sniper" }', 300)
    assert words(fix(owning(report, {"infantry": 1, "apc": 1})).suggestions[0].edits) == ["swap Medium tank for APC"]


def test_with_nothing_owned_there_is_no_fix_and_the_shortage_is_told():
    advice = fix(owning(listed('{ unit = "jeep" }', 150), {}))
    assert (advice.suggestions, codes(advice.needs)) == ([], ["not-owned"])


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("seed", range(3))
def test_every_fix_of_a_random_list_is_within_the_collection(game, seed):
    chance, catalog = random.Random(seed), load_catalog(game)
    owned = {id: chance.randint(2, 12) for id in catalog.tags}
    advice = fix(owning(random_report(chance, catalog, (catalog.resource.limits or [40])[0], 4), owned))
    assert advice.suggestions
    assert all((one.report.verdict, one.report.stock.missing) == ("legal", 0) for one in advice.suggestions)


def test_the_commands_take_a_collection(run):
    Path("box.toml").write_text('catalog = "army-men-combat"\n[owned]\ninfantry = 24\n')
    Path("list.toml").write_text(
        'catalog = "army-men-combat"\nlimit = 150\nunits = [{ unit = "jeep" }, { unit = "sniper" }]'
    )
    checked = run("check", "list.toml", "--collection", "box.toml", "--strict")
    assert (checked.status, "warning[not-owned]" in checked.out) == (0, True)
    assert "remove Jeep" in run("fix", "list.toml", "--collection", "box.toml").out
    assert run("complete", "list.toml", "--collection", "box.toml").status == 0
    assert run("fix", "list.toml", "--collection", "box.toml", "-o", "box.toml").status == 2
    Path("box.toml").write_text("[owned]\ninfantri = 24\n")
    for command in ("check", "fix", "complete"):
        refused = run(command, "list.toml", "--collection", "box.toml")
        assert (refused.status, "box.toml:2" in refused.out + refused.err) == (2, True)
