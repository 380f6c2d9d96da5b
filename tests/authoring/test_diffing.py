import shutil
from pathlib import Path

import pytest

from listbuilder import load_catalog
from listbuilder.authoring.diffing import diff_catalogs
from tests.support import ROOT, catalog_of


def changes(old, new):
    found = diff_catalogs(catalog_of(old), catalog_of(new))
    return [(change.kind, ".".join(change.path), change.old, change.new) for change in found]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("units.a.cost = 5", "units.a.cost = { points = 5 }"),
        ("units.a.cost = 5", 'templates.t.cost = 5\nunits.a.template = "t"'),
        ('units.a.name = "X"', 'units.a.name = { en = "X" }'),
        (
            'units.a.options = ["b", "c"]\noptions = { b = {}, c = {} }',
            'units.a.options = ["c", "b"]\noptions = { c = {}, b = {} }',
        ),
    ],
)
def test_another_way_to_say_the_same_is_no_change(old, new):
    assert changes(old, new) == []


@pytest.mark.parametrize(
    ("old", "new", "change"),
    [
        ("units.a.cost = 5", "units.a.cost = 0.5", ("changed", "units.a.cost.points", 5, 0.5)),
        ("units.a.cost = 0", "units.a = {}", ("removed", "units.a.cost.points", 0, None)),
        ("units.a.sizes = [5]", "units.a.sizes = [5, 10]", ("added", "units.a.sizes.10", None, {})),
        ("units = { a = {}, b = {} }", "units.a = {}", ("removed", "units.b", {}, None)),
        ("units.a = {}\ngear.g = {}", 'units.a.gear = "g"\ngear.g = {}', ("added", "units.a.gear.g", None, True)),
        (
            'units.a.gear = "g"\ngear.g = {}',
            "units.a.gear = { g = 1 }\ngear.g = {}",
            ("changed", "units.a.gear.g", True, 1),
        ),
        ('units.a.name = "X"', 'units.a.name = { en = "X", hu = "Y" }', ("added", "units.a.name.hu", None, "Y")),
        ("units.a = {}", 'ban = "a"\nunits.a = {}', ("added", "ban.a", None, True)),
        (
            "resources = { a = {}, b = {} }",
            "resources = { b = {}, a = {} }",
            ("changed", "resources", ["a", "b"], ["b", "a"]),
        ),
        (
            'units.a.options = "b"\noptions.b.cost = 1',
            'units.a.options = "c"\noptions.c = { cost = 1, formerly = "b" }',
            ("renamed", "options.c", "b", "c"),
        ),
    ],
)
def test_one_edit_is_one_change(old, new, change):
    assert changes(old, new) == [change]


@pytest.fixture
def dearer():
    """A copy of a bundled catalog, id and all, and a list that its new price breaks."""
    shutil.copytree(ROOT / "catalogs/army-men-combat", "copy")
    main = Path("copy/catalog.toml")
    main.write_text(main.read_text("utf-8").replace("10 = 50", "10 = 51"), "utf-8")
    Path("a.toml").write_text(
        'catalog = "army-men-combat"\nlimit = 150\n[[units]]\nunit = "riflemen"\nsize = 10\ncount = 3'
    )


def summary(result):
    return [[(item[side]["totals"], item[side]["verdict"]) for side in ("old", "new")] for item in result.json["lists"]]


def test_a_copy_of_a_bundled_catalog_may_be_either_side(run, dearer):
    both = [({"points": 150}, "legal"), ({"points": 153}, "illegal")]
    assert summary(run("catalog", "diff", "army-men-combat", "copy", "a.toml", "--format", "json")) == [both]
    assert summary(run("catalog", "diff", "copy", "army-men-combat", "a.toml", "--format", "json")) == [both[::-1]]


def test_the_text_gives_the_change_and_its_effect(run, dearer):
    result = run("catalog", "diff", "army-men-combat", "copy", "a.toml")
    assert result.status == 0
    for part in (
        "50 → 51",
        "a.toml: 150 → 153 points, legal → illegal",
        "new error[over-limit]",
        "version is the same",
    ):
        assert part in result.out


def test_an_unreadable_list_does_not_hide_the_others(run, dearer):
    result = run("catalog", "diff", "army-men-combat", "copy", "gone.toml", "a.toml", "--format", "json")
    assert (result.status, len(result.json["lists"]), len(result.json["problems"])) == (2, 1, 1)


def test_a_folder_gives_its_lists_and_not_its_catalogs(run, dearer):
    lists = run("catalog", "diff", "army-men-combat", "copy", ".", "--format", "json").json["lists"]
    examples = [path.name for path in Path("copy/examples").iterdir()]
    assert sorted(Path(item["source"]).name for item in lists) == sorted(["a.toml", *examples])


def test_a_list_for_house_rules_is_tried_under_their_base(run):
    Path("house.toml").write_text('id = "house"\nextends = "army-men-combat"\nunits.sniper.cost = 15')
    Path("a.toml").write_text('catalog = "house"\nlimit = 150\n[[units]]\nunit = "sniper"')
    result = run("catalog", "diff", "army-men-combat", "house.toml", "a.toml", "--format", "json")
    assert summary(result) == [[({"points": 10}, "legal"), ({"points": 15}, "legal")]]


@pytest.mark.parametrize(
    ("file", "old", "new", "paths"),
    [
        ("catalog", '["faction", "doctrine"]', '["doctrine", "faction"]', []),
        ("catalog", "cost = 5", "cost = 8", ["forces.patrol.cost.points"]),
        ("relics", '"blades", "armours", "charms"', '"charms", "blades"', ["choices.relics.options.armours"]),
        ("relics", '["moles"]', '["mice", "moles"]', ["options.miners-lamp.factions.mice"]),
        ("mice", '["warband"]', '["allies", "warband"]', ["units.queen-barley.within.allies"]),
        ("mice", 'revokes = ["elite"]', "", ["effects.guard-as-core.revokes.elite"]),
        ("mice", '"2 * parent.models"', "9", ["units.thistle-guard.changes.shields.cost.points"]),
        (
            "mice",
            "hare.stats = { fight = 5",
            "hare.stats = { fight = 4",
            ["units.hare-lancers.profiles.hare.stats.fight"],
        ),
    ],
)
def test_a_change_to_a_large_game_is_named_down_to_its_key(run, file, old, new, paths):
    path = shutil.copytree(ROOT / "examples/hedgerow", Path("new")) / f"{file}.toml"
    path.write_text(path.read_text("utf-8").replace(old, new, 1), "utf-8")
    found = diff_catalogs(load_catalog(ROOT / "examples/hedgerow"), load_catalog("./new"))
    assert [".".join(change.path) for change in found] == paths
