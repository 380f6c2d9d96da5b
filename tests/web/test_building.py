"""Building lists in the web app, as a player does on a phone."""

import shutil
from pathlib import Path

import pytest

from listbuilder.intake.check_settings import CheckSettings
from listbuilder.web import tab
from tests.support import ROOT
from tests.web.page import GREEN, Page, elements, store_list, text_of

HEDGEROW = sorted((ROOT / "examples/hedgerow").glob("*.toml"))


def stored(name="green.toml"):
    return CheckSettings().open(Path("lists", name))


def test_a_new_list_is_built_and_stored_as_a_file_that_check_reads(app):
    page = Page(app).tap("New list", "Army Men Combat").submit(name="Patrol", player="Ann", limit="150")
    assert page.route == "#/list/Patrol.toml/add"
    assert page.texts("verdict") == ["EMPTY"]
    page.tap("Add Riflemen", "Edit", "10 models", "Bayonets")
    report = stored("Patrol.toml")
    assert (report.verdict, report.total, report.roster.player) == ("legal", 60, "Ann")
    assert page.texts("gauge")[0] == "Points 60/150 90 left"
    assert page.is_pressed("Bayonets")


def test_a_wrong_value_keeps_the_form_open_and_says_why(app):
    page = Page(app).tap("New list", "Army Men Combat").submit(limit="lots")
    assert "Write a number above 0." in page.text
    assert not Path("lists").exists()


def test_options_show_their_price_and_what_they_would_break(green):
    green.tap("Riflemen")
    assert text_of([green.control("Bayonets")]).endswith("+10")
    green.tap("10 models", "Duplicate", "Add units")
    dear = [one[1]["aria-label"] for one in elements(green.front) if one[1].get("class") == "too-dear"]
    assert any("over the limit" in label for label in dear)


def test_search_finds_a_misspelt_unit(green):
    green.tap("Add units").search("motrar")
    assert green.texts("label")[-1] == "Mortar"
    green.tap("Add Mortar")
    assert [unit.entry.id for unit in stored().units] == ["riflemen", "sniper", "mortar"]


def test_a_problem_leads_to_its_unit_and_a_fix_mends_it(app):
    store_list(GREEN.replace("size = 5", "size = 7"))
    page = Page(app, "#/list/green.toml")
    assert page.texts("verdict") == ["ILLEGAL 1"]
    page.tap("ILLEGAL").use(page.controls()[1])
    assert page.route == "#/list/green.toml/units/0"
    page.tap("ILLEGAL", "Make it legal").use(page.controls()[1])
    assert page.texts("verdict") == ["LEGAL"]
    assert stored().verdict == "legal"


def test_the_rest_is_spent_and_that_is_undone_in_the_file_too(green):
    green.tap("Spend the rest").use(green.controls()[1])
    assert stored().total == 150
    green.tap("Undo")
    assert stored().total == 45
    green.tap("Redo")
    assert stored().total == 150


def test_deleting_a_unit_returns_to_the_list(green):
    green.tap("Riflemen", "Delete")
    assert (green.route, len(stored().units)) == ("#/list/green.toml", 1)


def test_the_back_button_closes_a_dialog(green):
    assert green.tap("More").route == "#/list/green.toml?dialog"
    assert "Delete the list" not in green.back().text


def test_stats_and_links_are_set_in_dialogs(app):
    page = Page(app).tap("Border Host", "Copy to my lists", "Household knights", "Commander", 'Commander "Sister')
    page.tap("Back", "Aldric", "Move Optional").submit(move="18")
    units = {unit.selection.name: unit.selection for unit in stored("Border Host.toml").units}
    assert units["Household knights"].links == {"commander": "Sister Ilma"}
    assert units["Aldric"].stats["move"] == 18


def test_an_added_game_with_factions_and_forces_is_built_and_removed(app):
    page = Page(app).tap("Settings").pick("Add a game", HEDGEROW)
    page.tap("Back", "New list", "Hedgerow").submit(name="Mice", limit="300").tap("Add Mice", "Add Reeve")
    report = stored("Mice.toml")
    assert [option.entry.id for option in report.options] == ["mice"]
    assert report.units[0].force.entry.id == "warband"
    page.send(route="#/settings").tap("Remove Hedgerow", "Remove")
    assert 'no catalog "hedgerow"' in page.send(route="#/list/Mice.toml").text
    assert Path("lists/Mice.toml").exists()


def test_a_catalog_is_added_from_a_zip_of_its_folder(app):
    zipped = Path(shutil.make_archive("hedgerow", "zip", ROOT / "examples", "hedgerow"))
    assert "Added Hedgerow." in Page(app).tap("Settings").pick("Add a game", [zipped]).text


def test_a_catalog_with_a_file_missing_is_refused_by_its_own_name(app):
    page = Page(app).tap("Settings").pick("Add a game", [file for file in HEDGEROW if file.name != "mice.toml"])
    assert '"mice.toml" is not a .toml file' in page.text
    assert "listbuilder-" not in page.text


def test_the_collection_marks_what_is_not_owned_and_keeps_undo(green):
    green.tap("Riflemen", "Bayonets", "More", "Collection", "Riflemen").submit(riflemen="5").tap("More: Sniper")
    assert "The list needs 1 model that you do not own." in green.text
    assert "You own every model" in green.tap("More: Sniper").text
    green.back().tap("Undo")
    assert stored().total == 45


def test_the_odds_follow_the_situation(green):
    before = green.tap("Riflemen", "Odds").texts("chance")
    assert before[0].startswith("Shooting Casualties 1.25")
    assert green.tap("Situation").submit(cover="on").texts("chance")[0] != before[0]


def test_pasted_text_that_names_no_game_asks_for_one(app):
    page = Page(app).tap("Paste a list").submit(text="Riflemen (5)\nSniper\nflying saucer 3000")
    assert "Which game is this list for?" in page.text
    page.tap("Army Men Combat")
    assert page.texts("verdict")[0].startswith("ILLEGAL")
    assert Page(app, page.route).texts("verdict")[0].startswith("ILLEGAL")


def test_units_are_pasted_and_copied_into_a_list(green):
    store_list(GREEN.replace("Green", "Tan").replace("sniper", "jeep"), "tan.toml")
    green.tap("More", "Paste units").submit(text="Mortar")
    green.tap("More", "Copy units from another list", "Tan", "2× Jeep", "Copy 1 unit")
    assert [unit.entry.id for unit in stored().units] == ["riflemen", "sniper", "mortar", "jeep"]


@pytest.mark.parametrize("suffix", ["toml", "txt", "pdf", "html"])
def test_any_list_file_opens_as_a_new_list(app, run, suffix):
    run("export", store_list(), "-o", f"sent.{suffix}")
    page = Page(app).pick("Open a file", [Path(f"sent.{suffix}")])
    assert page.route == "#/list/Green-2.toml"
    assert stored("Green-2.toml").fingerprint == stored().fingerprint


def test_a_file_that_is_no_list_is_refused_with_its_line(app):
    page = Page(app).pick("Open a file", [("bad.toml", b'catalog = "army-men-combat"\n[[units]\n')])
    assert "bad.toml:2" in page.text
    assert not Path("lists").exists()


def test_a_wide_screen_shows_all_panes_and_enter_adds_the_first_match(app):
    store_list()
    page = Page(app, "#/list/green.toml", wide=True).submit(search="jeep")
    assert [len(page.texts(f"{name}-pane")) for name in ("catalog", "list", "unit")] == [1, 1, 1]
    assert page.texts("pane-title") == ["Jeep 40"]


def test_a_search_ends_when_the_player_presses_stop(green, monkeypatch):
    monkeypatch.setattr(tab, "_STOP_SECONDS", 0)
    offers = []
    request = {**green.facts, "route": green.route, "drawing": green.reply["drawing"]}
    request["on"] = green.control("Spend the rest")[1]["on"]
    green.reply = green.app.handle(request, offer_stop=lambda: offers.append("pressed") or True)
    assert offers == ["pressed"]
    assert "Ways to spend the rest" in green.text and "the best there is" not in green.text


def test_a_phone_shows_a_units_problem_beside_its_options(app):
    store_list('catalog = "mud-and-blood"\nunits = [{ unit = "group" }, { unit = "leader" }]')
    assert Page(app, "#/list/green.toml/units/1").texts("problems") == []
    page = Page(app, "#/list/green.toml/units/0")
    assert "has no members" in page.texts("problems")[0]
    assert page.tap("Rifleman").texts("problems") == []


def test_a_card_on_a_screen_has_no_line_to_write_on(app):
    store_list('catalog = "battlesystem"\nunits = [{ unit = "commander" }]')
    (card,) = Page(app, "#/list/green.toml/units/0").texts("card")
    assert "Base (mm)" in card and "_" not in card
