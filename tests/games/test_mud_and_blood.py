"""The catalog's numbers, against those of its source written out a second time."""

import pytest

from listbuilder import load_catalog
from tests.support import report_of

SPECIALISTS = {"leader", "sniper", "light-flamethrower", "heavy-flamethrower"}
MEMBERS = {"rifleman", "automatic-rifle", "light-machine-gun", "bomber", "trench-cleaner", "rifle-grenadiers"}
SUPPORT = {"heavy-machine-gun", "catapult", "grenade-launcher", "mortar", "custom"}


def fielded(unit):
    report = report_of(f'catalog = "mud-and-blood"\nunits = [{{ {unit} }}]')
    assert not report.problems
    return report.units[0]


def team(id, men):
    if id in MEMBERS:
        return fielded(f'unit = "group", options = ["{id}"]').options[0]
    return fielded(f'unit = "{id}"' + (f", size = {men}" if id == "mortar" else ""))


def boxes_of(node):
    return {track.id: boxes for track, boxes in node.tracks}


@pytest.mark.parametrize(
    ("id", "men", "stats", "blanks", "rules"),
    [
        ("leader", 1, {}, "status", ""),
        ("rifleman", 1, {"dice": "½"}, "range", "rifle"),
        ("automatic-rifle", 1, {"dice": 3}, "range", "jams"),
        ("light-machine-gun", 2, {"dice": 4}, "range", "jams"),
        ("bomber", 1, {"range": "4–10″", "dice": 1}, "melee", "hand-grenades"),
        ("trench-cleaner", 1, {}, "melee", ""),
        ("rifle-grenadiers", 2, {"range": "12/36/48″", "dice": 1}, "", "rifle-grenades first-volley reduces-cover"),
        ("sniper", 1, {"dice": 2}, "range", "sniping double-shock"),
        ("light-flamethrower", 2, {"range": 8, "effect": 6, "move": -1}, "", "flame double-shock"),
        ("heavy-flamethrower", 3, {"range": 12, "effect": 8, "move": -1}, "", "flame double-shock three-shots"),
        ("heavy-machine-gun", 5, {"dice": 6}, "range", "set-up direct-fire sustained-fire jams last-man"),
        ("catapult", 2, {"range": "18–48″", "blast": 2, "effect": 2}, "", "set-up scatter blows-up"),
        ("grenade-launcher", 2, {"range": "18–96″", "dice": 2}, "", "set-up launcher reduces-cover"),
        ("mortar", 4, {"range": "24″+"}, "blast effect", "set-up scatter out-of-shells"),
    ],
)
def test_teams(id, men, stats, blanks, rules):
    node = team(id, men)
    assert (node.totals, node.stats) == ({"men": men}, stats)
    assert (list(node.entry.blanks), [use.rule.id for use in node.rules]) == (blanks.split(), rules.split())


def test_who_stands_where():
    units = load_catalog("mud-and-blood").units
    assert set(units) == {"group"} | SPECIALISTS | SUPPORT
    assert set(units["group"].options) == MEMBERS | SPECIALISTS


def test_who_takes_equipment():
    entries = load_catalog("mud-and-blood").entries.values()
    assert {entry.id for entry in entries if "smg" in entry.options} == {
        "leader",
        "rifleman",
        "bomber",
        "trench-cleaner",
    }
    assert {entry.id for entry in entries if "body-armour" in entry.options} == {"trench-cleaner"}


def test_body_armour_slows_only_those_who_wear_it():
    cleaners = '{ option = "trench-cleaner", count = 4, options = ["body-armour"] }'
    armoured, plain = fielded(f'unit = "group", options = [{cleaners}, "trench-cleaner"]').options
    assert (armoured.stats, plain.stats) == ({"move": -1}, {})


def test_a_group_has_a_box_for_each_man_and_room_for_shock():
    group = fielded('unit = "group", options = ["heavy-flamethrower", "leader", { option = "bomber", count = 2 }]')
    assert boxes_of(group) == {"men": 6, "shock": 10, "out-of-grenades": 1}
    assert [boxes_of(member) for member in group.options] == [{"shots": 3}, {}, {}]
    assert boxes_of(fielded('unit = "leader"')) == {"men": 1}


def test_men_are_the_only_resource():
    catalog = load_catalog("mud-and-blood")
    assert (list(catalog.resources), list(catalog.resource.limits)) == (["men"], [])


def test_blanks_keep_what_the_player_wrote():
    members = '{ option = "rifleman", stats = { range = "9/18" } }, { option = "bomber", stats = { melee = "+1" } }'
    rifleman, bomber = fielded(f'unit = "group", options = [{members}]').options
    assert (rifleman.stats["range"], bomber.stats["melee"]) == ("9/18", "+1")
