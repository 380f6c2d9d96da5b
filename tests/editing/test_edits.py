from pathlib import Path

import pytest

from listbuilder import Roster, Selection, check, load_catalog
from listbuilder.editing import adding, arranging, edits
from listbuilder.editing.offers import offer
from listbuilder.editing.searching import Search
from tests.support import codes, report_of

ARMY = 'catalog = "army-men-combat"\nlimit = 300\n'
LINKED = """catalog = "battlesystem"
units = [
  { unit = "commander", name = "Boss", options = ["commander-in-chief"] },
  { unit = "longbow-troops", name = "Bows", size = 4, links = { Commander = "boss" } },
]"""


def test_picking_within_an_exclusive_choice_swaps():
    report = report_of(ARMY + 'units = [{ unit = "riflemen", size = 5, options = ["grenades", "bayonets"] }]')
    roster = adding.choose(report, report.units[0], report.catalog.entries["c4"]).roster
    assert [option.id for option in roster.units[0].options] == ["bayonets", "c4"]


@pytest.mark.parametrize(("typed", "name"), [("Chief", "Chief"), (None, "Commander"), ("bows", "bows 2")])
def test_no_rename_breaks_a_link(typed, name):
    report = report_of(LINKED)
    roster = edits.rename(report, report.units[0], typed)
    assert (roster.units[0].name, roster.units[1].links) == (name, {"Commander": name})


def test_another_unit_cannot_take_a_linked_name():
    report = report_of(LINKED)
    assert edits.rename(report, report.units[1], "Boss").units[1].name == "Boss 2"


def test_a_link_that_is_not_valid_for_now_still_follows():
    report = report_of(LINKED.replace('name = "Boss"', 'name = "Boss", count = 2'))
    assert edits.rename(report, report.units[0], "Chief").units[1].links == {"Commander": "Chief"}


def test_copied_units_keep_their_links_among_themselves():
    report = report_of(LINKED)
    roster = arranging.with_units(report.roster, report.roster.units)
    assert [(unit.name, *unit.links.values()) for unit in roster.units[2:]] == [("Boss 2",), ("Bows 2", "Boss 2")]


def test_stats_are_set_under_the_key_that_the_file_has():
    report = report_of('catalog = "battlesystem"\nunits = [{ unit = "commander", stats = { MOVE = 3, hits = 1 } }]')
    roster = edits.set_stats(report, report.units[0], {"move": "12", "hits": "", "ar": "7+", "spells": "007"})
    assert roster.units[0].stats == {"MOVE": 12, "ar": "7+", "spells": "007"}


def breaks(text, id):
    report = report_of(text)
    return codes(offer(report, report.root, report.catalog.units[id]).breaks)


def test_a_preview_blames_an_edit_only_for_what_it_makes_worse():
    over = ARMY + 'units = [{ unit = "heavy-tank" }]'
    assert (breaks(over, "sniper"), breaks(over, "jeep")) == ([], ["vehicle-cap"])
    assert (breaks(ARMY, "jeep"), breaks(ARMY, "heavy-tank")) == ([], ["vehicle-cap"])
    assert breaks('catalog = "battlesystem"', "longbow-troops") == []


@pytest.mark.parametrize(("game", "id"), [("battlesystem", "custom-troops"), ("mud-and-blood", "group")])
def test_what_is_yet_to_be_filled_in_breaks_no_rule(game, id):
    report = report_of(f'catalog = "{game}"')
    preview = offer(report, report.root, report.catalog.units[id])
    assert (preview.breaks, bool(preview.needs)) == ([], True)


@pytest.mark.parametrize(
    ("typed", "id"),
    [("MORT", "mortar"), ("tank", "light-tank"), ("hea tan", "heavy-tank"), ("geppuskas", "machine-gunner")],
)
def test_the_best_match_comes_first(typed, id):
    catalog = load_catalog("army-men-combat")
    assert Search(catalog, catalog.units.values()).ranked(typed)[0][1].id == id


def test_a_misspelling_is_only_near():
    catalog = load_catalog("army-men-combat")
    search = Search(catalog, catalog.units.values())
    assert (search.ranked("snipre"), search.near("snipre").id) == ([], "sniper")


@pytest.mark.parametrize(("rule", "size"), [("", 5), ('require = "size >= 10"\nseverity = "warning"', 10)])
def test_a_unit_comes_in_its_smallest_size_unless_that_brings_a_problem(rule, size):
    restriction = rule and f'[restrictions.crew]\neach = "spears"\n{rule}\n'
    Path("game.toml").write_text(
        'format = 1\nid = "game"\nname = "Game"\n[resources.points]\n'
        f'[units.spears]\ncost = "size"\nsize = {{ min = 5, max = 20, default = 10 }}\n{restriction}'
    )
    catalog = load_catalog("game.toml")
    report = check(Roster(), catalog)
    assert check(adding.add_unit(report, report.root, catalog.units["spears"]).roster, catalog).units[0].size == size
    assert offer(report, report.root, catalog.units["spears"]).amount == size


def test_a_link_key_is_matched_among_the_links_of_the_unit():
    Path("game.toml").write_text(
        'format = 1\nid = "game"\nname = "Game"\n[resources.points]\n[links.leader]\nname = "Boss"\n[links.boss]\n'
        '[units.chief]\nlinks = ["boss"]\n[units.spears]\nlinks = ["leader"]\n'
    )
    catalog = load_catalog("game.toml")
    units = Selection(id="spears", links={"boss": "Ann"}), Selection(id="chief", name="Ann")
    report = check(Roster(units=units), catalog)
    assert edits.set_link(report, report.units[0], catalog.links["leader"], None).units[0].links == {}
