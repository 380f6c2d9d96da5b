import subprocess
import sys
from pathlib import Path

import pytest

from listbuilder import limits
from tests.support import ROOT, marked_language

GREEN = """catalog = "army-men-combat"
limit = 300
units = [{ unit = "sniper", name = "Hawk [b]" }, { unit = "riflemen", size = 5, options = ["bazooka"] }, { unit = "truck" }]
"""
TAN = 'catalog = "army-men-combat"\nlimit = 300\nunits = [{ unit = "apc" }, { unit = "veterans", size = 5 }]\n'


@pytest.fixture(autouse=True)
def lists(own_folders):
    Path("green.toml").write_text(GREEN)
    Path("tan.toml").write_text(TAN)


def test_json(run):
    result = run(
        "odds",
        "green.toml",
        "tan.toml",
        "--attack",
        "shooting",
        "--set",
        "distance=30",
        "--set",
        "cover",
        "--format",
        "json",
    )
    assert (result.status, list(result.json)) == (0, ["format", "odds"])
    found = {(item["attacker"], item["target"]): item for item in result.json["odds"]}
    assert list(found) == [(0, 0), (0, 1), (1, 0), (1, 1)]  # The truck has no weapon.
    assert found[0, 1]["attack"] == "shooting"
    assert found[0, 1]["results"]["casualties"] == {"mean": 5 / 6, "chances": {"0": 1 / 6, "1": 5 / 6}}
    assert found[0, 0]["results"] == {
        "damage": {"mean": None, "chances": {"none": 1, "shaken": 0, "immobile": 0, "destroyed": 0}}
    }


def test_the_table_is_against_typical_targets(run):
    out = " ".join(run("odds", "green.toml").out.split())
    assert "Distance: 12″, Cover: no" in out
    assert "1. Hawk [b] Against Shooting Melee 1. 5 Riflemen Casualties 0.83 " in out
    assert "2. Riflemen (5 models, Bazooka)" in out
    assert "3. Truck no weapon in range; cannot charge it" in out


@pytest.mark.parametrize("picks", [("1", "2"), ("hawk [B]", "Vets"), ("sniper", "veterans")])
def test_one_pair_has_bars_and_steps(run, picks):
    out = run("odds", "green.toml", "tan.toml", "--unit", picks[0], "--target", picks[1], "--attack", "Shooting").out
    lines = [" ".join(line.split()) for line in out.splitlines()]
    assert {"Shooting against Veterans (5 models)", "Hits 0 to 1, on average 0.83", f"1 83.3% {'█' * 25}"} <= set(lines)


@pytest.mark.parametrize("typed", ["distance=24", 'distance=24"', "Distance = 24″", "távolság=24,0"])
def test_a_setting_as_people_type_it(run, typed):
    assert "Distance: 24″" in run("odds", "green.toml", "--set", typed).out


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["--set", "distanse=3"], '"distance"'),
        (["--set", "distance"], "must be a number"),
        (["--set", "distance=-1"], "must be a number"),
        (["--set", "cover=maybe"], "yes or no"),
        (["--set", "facing=top"], "front, side or rear"),
        (["--attack", "shoting"], '"shooting"'),
        (["--unit", "4"], "from 1 to 3"),
        ([ROOT / "catalogs/battlesystem/examples/border-host.toml"], "wrong-catalog"),
        (["nowhere.toml"], "nowhere.toml"),
    ],
)
def test_a_mistaken_command(run, arguments, said):
    result = run("odds", "green.toml", *arguments)
    assert (result.status, result.out, said in result.err) == (2, "", True)


def test_a_catalog_without_attacks_says_so(run):
    Path("plain.toml").write_text('id = "plain"\nextends = "army-men-combat"\nremove = ["attacks"]')
    result = run("odds", "green.toml", "--catalog", "plain.toml", "--format", "json")
    assert (result.status, result.json["problems"][0]["code"]) == (2, "no-attacks")


def test_a_game_without_typical_targets_has_the_list_fight_itself(run):
    Path("plain.toml").write_text('id = "plain"\nextends = "army-men-combat"\nremove = ["targets"]')
    assert {
        item["target"] for item in run("odds", "green.toml", "--catalog", "plain.toml", "--format", "json").json["odds"]
    } == {0, 1, 2}


def test_a_unit_with_a_mistake_is_left_out_and_the_rest_keep_their_positions(run):
    Path("green.toml").write_text(GREEN.replace("sniper", "snyper"))
    result = run("odds", "green.toml", "--format", "json")
    assert {item["attacker"] for item in result.json["odds"]} == {1}
    assert "has mistakes" in result.err


def test_a_failing_formula_leaves_the_other_odds(run):
    Path("bad.toml").write_text(
        'id = "bad"\nextends = "army-men-combat"\nattacks.melee.steps.needs = "4 // (models - 1)"'
    )
    result = run("odds", "green.toml", "--catalog", "bad.toml")
    assert (result.status, "bad.toml:3" in result.err) == (2, True)
    assert "cannot be worked out" in result.out
    assert "Casualties 0.83" in result.out


@pytest.mark.parametrize("limit", ["ODDS_PAIRS", "ODDS_TABLE_STEPS"])
def test_a_table_has_limits(run, monkeypatch, limit):
    monkeypatch.setattr(limits, limit, 5)
    result = run("odds", "green.toml", "--set", "distance=7")  # No other test has worked this out already.
    assert (result.status, "limit of 5" in result.err) == (2, True)


def test_it_speaks_the_language(run):
    assert "Veszteség 0.83" in run("odds", "green.toml", "--lang", "hu").out
    with marked_language() as language:
        assert "⟦Against⟧" in run("odds", "green.toml", "--lang", language).out


def test_a_check_loads_nothing_of_the_odds():
    script = """
import sys
from listbuilder.cli import main
try:
    main(["check", "green.toml"])
finally:
    print([name for name in sys.modules if name.startswith(("icepool", "listbuilder.odds", "listbuilder.catalog.attacks"))])
"""
    run = subprocess.run(
        [sys.executable, "-c", f"import sys; sys.path.insert(0, {str(ROOT)!r})" + script],
        capture_output=True,
        text=True,
        check=False,
    )
    assert run.stdout.splitlines()[-1] == "[]"
