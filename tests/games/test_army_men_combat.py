"""The catalog's numbers, against those of the game's rules written out a second time."""

import pytest

from listbuilder import load_catalog
from tests.support import report_of

FOOT, DRIVE, TOWED, FLY = "6/12″", "12/24″", "6/12″", "24″"


def fielded(unit):
    report = report_of(f'catalog = "army-men-combat"\nlimit = 400\nfriendly = true\nunits = [{{ {unit} }}]')
    assert report.verdict == "legal"
    return report.units[0]


def rules_of(unit):
    return [use.title() for use in unit.rules]


@pytest.mark.parametrize(
    ("id", "size", "points", "weapon", "rules"),
    [
        ("recruits", 5, 15, "rifle", ["Recruit"]),
        ("recruits", 10, 30, "rifle", ["Recruit"]),
        ("riflemen", 5, 25, "rifle", []),
        ("riflemen", 10, 50, "rifle", []),
        ("veterans", 5, 40, "rifle", ["Elite"]),
        ("veterans", 10, 80, "rifle", ["Elite"]),
        ("machine-gunner", 1, 10, "machine-gun", []),
        ("sniper", 1, 10, "sniper-rifle", ["Scope"]),
        ("mortar", 1, 20, "mortar", ["Radio"]),
    ],
)
def test_infantry(id, size, points, weapon, rules):
    unit = fielded(f'unit = "{id}", size = {size}')
    assert (unit.totals, unit.gear, rules_of(unit)) == ({"points": points}, {weapon: size, "fists": size}, rules)
    assert unit.stats == {"move": FOOT}
    assert ("infantry" in unit.labels, "support" in unit.labels) == (True, size == 1)
    assert {track.id: boxes for track, boxes in unit.tracks} == {"casualties": size, "morale": 1}


@pytest.mark.parametrize(
    ("id", "armour", "move", "points", "weapons", "rules"),
    [
        ("jeep", 1, DRIVE, 40, [], ["Transport 5"]),
        ("truck", 1, DRIVE, 60, [], ["Transport 10"]),
        ("apc", 2, DRIVE, 110, ["autocannon"], ["Transport 10"]),
        ("light-tank", 3, DRIVE, 150, ["tank-gun"], []),
        ("medium-tank", 4, DRIVE, 175, ["tank-gun"], []),
        ("heavy-tank", 5, DRIVE, 200, ["tank-gun"], []),
        ("howitzer", 0, TOWED, 90, ["artillery-gun"], ["Slow", "Radio"]),
        ("helicopter", 2, DRIVE, 110, ["machine-gun"], ["Hover", "Transport 10"]),
        ("jet", 2, FLY, 150, ["rockets"], ["Flyer"]),
        ("bomber", 1, FLY, 150, ["bombs"], ["Flyer"]),
    ],
)
def test_vehicles(id, armour, move, points, weapons, rules):
    unit = fielded(f'unit = "{id}"')
    assert (unit.totals, unit.gear, rules_of(unit)) == ({"points": points}, dict.fromkeys(weapons, 1), rules)
    assert (unit.models, unit.stats) == (1, {"armour": armour, "move": move})
    assert unit.labels == {id, "unit", "vehicle"}
    assert list(unit.entry.options) == ["extra-armour", "machine-gun"]
    assert {track.id: boxes for track, boxes in unit.tracks} == {"damage": 3}


@pytest.mark.parametrize("size", [5, 10])
@pytest.mark.parametrize(
    ("option", "points", "rifles_lost"),
    [("grenades", 5, 0), ("c4", 10, 0), ("flamethrower", 10, 1), ("bazooka", 10, 1)],
)
def test_one_model_carries_a_squads_extra_weapon(size, option, points, rifles_lost):
    unit = fielded(f'unit = "riflemen", size = {size}, options = ["{option}"]')
    assert unit.totals["points"] == 5 * size + points
    assert unit.gear == {"fists": size, "rifle": size - rifles_lost, option: 1}


@pytest.mark.parametrize("size", [5, 10])
def test_bayonets_cost_the_same_at_either_size(size):
    unit = fielded(f'unit = "riflemen", size = {size}, options = ["bayonets"]')
    assert (unit.totals["points"], unit.gear) == (5 * size + 10, {"rifle": size, "bayonet": size})


def test_vehicle_upgrades():
    armoured, armed = (fielded(f'unit = "apc", options = ["{option}"]') for option in ("extra-armour", "machine-gun"))
    assert (armoured.totals["points"], armoured.stats["armour"]) == (135, 3)
    assert (armed.totals["points"], armed.gear) == (120, {"autocannon": 1, "machine-gun": 1})


def test_weapons():
    gear = load_catalog("army-men-combat").gear
    assert {id: (weapon.stats["range"], weapon.stats["firepower"]) for id, weapon in gear.items()} == {
        "fists": ("melee", 1),
        "bayonet": ("melee", 2),
        "bombs": (0, "2D6 X"),
        "grenades": (12, "D6"),
        "c4": (12, "D6 X"),
        "flamethrower": (12, "2D6"),
        "rifle": (24, 1),
        "sniper-rifle": (36, 1),
        "machine-gun": (36, 3),
        "bazooka": (36, "D6 X"),
        "autocannon": (48, 3),
        "mortar": (48, "D6 X"),
        "rockets": (48, "D6 X"),
        "tank-gun": (48, "2D6 X"),
        "artillery-gun": (48, "2D6 X"),
    }


def test_exactly_the_x_weapons_explain_the_x():
    weapons = load_catalog("army-men-combat").gear.values()
    marked = {weapon.id for weapon in weapons if str(weapon.stats["firepower"]).endswith("X")}
    assert len(marked) == 7
    assert {weapon.id for weapon in weapons for use in weapon.rules if use.rule.id == "x"} == marked
