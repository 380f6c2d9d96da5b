"""The catalog's numbers, against those of its source written out a second time."""

import pytest

from listbuilder import load_catalog
from tests.support import catalog_of, codes, report_of

BASES = {  # Regular, irregular, skirmishers, cavalry, commander.
    "small": ["15×15", "20×20", "25×25", "20×40", 20],
    "medium": ["20×20", "25×25", "30×30", "25×50", 25],
    "large": ["40×40", "50×50", "60×60", "50×100", 50],
    "huge": ["60×60", "75×75", "90×90", "75×150", 75],
}
ORDERS = ["regular", "irregular", "skirmishers"]


def report(*units, catalog=None):
    tables = ", ".join(f"{{ {unit} }}" for unit in units)
    return report_of(f'catalog = "battlesystem"\nunits = [{tables}]', catalog)


def fielded(*units):
    checked = report(*units)
    assert checked.verdict == "legal"
    return checked.units[0]


def custom(*options, ad="d6", more=""):
    stats = f'ad = "{ad}", ar = 7, hits = 1, morale = 10, move = 12{more}'
    return f'unit = "custom-troops", size = 4, options = {list(options)}, stats = {{ {stats} }}'


def rules_of(unit):
    return [use.rule.id for node in (unit, *unit.walk()) for use in node.rules]


@pytest.mark.parametrize(
    ("id", "dice", "profile"),
    [
        ("longbow-troops", ["d8", None, "d6"], [7, 1, 12, 12, "20×20"]),
        ("heavy-cavalry", [None, "d12", "d10"], [5, 2, 14, 20, "25×50"]),
    ],
)
def test_ready_made_profiles(id, dice, profile):
    stats = fielded(f'unit = "{id}", size = 4').stats
    assert [stats.get(stat) for stat in ("missile", "charge", "melee")] == dice
    assert [stats[stat] for stat in ("ar", "hits", "morale", "move", "base")] == profile


@pytest.mark.parametrize("size", BASES)
def test_bases(size):
    *on_foot, cavalry, commander = BASES[size]
    assert [fielded(custom(size, order)).stats["base"] for order in ORDERS] == on_foot
    assert {fielded(custom(size, order, "mounted")).stats["base"] for order in ORDERS} == {cavalry}
    assert fielded(f'unit = "commander", options = ["{size}"]').stats["base"] == commander


@pytest.mark.parametrize(
    ("unit", "rules"),
    [
        (custom(), "charge"),
        (custom("spears"), "charge set-spears"),
        (custom(ad="d8*d6"), "shoot charge"),
        (custom("loading", ad="d8*d6"), "shoot charge loading"),
        (custom("skirmishers"), "charge"),
        (custom("skirmishers", ad="d8*d6"), "shoot charge shoot-and-retire"),
        (custom("mounted", ad="d8*d6"), "shoot charge"),
        (custom("mounted", "light-cavalry", ad="d8*d6"), "shoot charge shoot-and-retire"),
        (custom("chaotic", more=', hatred = "Elves"'), "charge hatred chaotic"),
    ],
)
def test_a_card_has_only_the_rules_that_its_unit_may_use(unit, rules):
    assert rules_of(fielded(unit)) == rules.split()


def test_only_a_linked_vanguard_has_its_rule():
    main = 'unit = "heavy-cavalry", name = "Knights", size = 4'
    vanguard = custom("skirmishers") + ', links = { vanguard-of = "Knights" }'
    assert [rules_of(unit) for unit in report(main, vanguard).units] == [["charge"], ["charge", "vanguard"]]


def test_troops_have_a_box_for_each_figure_and_three_morale_states():
    (_, figures), (morale, _) = fielded('unit = "longbow-troops", size = 9').tracks
    assert (figures, list(morale.labels)) == (9, ["Good", "Shaken", "Routed"])


def test_a_house_rule_raises_the_least_size_for_each_creature_size():
    house = catalog_of('extends = "battlesystem"\n[tables.least-figures]\nrows = [["Figures", 8, 6, 3, 2]]')
    for creature, least in zip(BASES, [8, 6, 3, 2], strict=True):
        short, enough = (
            report(f'unit = "longbow-troops", size = {size}, options = ["{creature}"]', catalog=house)
            for size in (least - 1, least)
        )
        assert ("invalid-size" in codes(short.problems), enough.verdict) == (True, "legal")


def test_the_dice_tables_have_one_entry_for_each_roll():
    tables = load_catalog("battlesystem").tables
    hits = dict(zip(tables["hits"].columns[1:], tables["hits"].rows[0][1:], strict=True))
    assert hits == {"1–3": 0, "4–5": 1, "6–9": 2, "10–11": 3, "12+": 4}
    assert [row[0] for row in tables["blunders"].rows] == list(range(2, 13))
