"""Rosters and cards of games with factions, forces and profiles."""

from pathlib import Path

import pytest

from listbuilder import check, export, load_catalog, read_list
from listbuilder.printing.chapters import lists_printout
from listbuilder.printing.options import PrintOptions
from listbuilder.printing.printout import RosterEntry
from listbuilder.views.card import Heading, Paragraph, TableBlock, list_cards, unit_card
from tests.printing.helpers import page_texts
from tests.recipes import large_game_recipes, recipe_called
from tests.support import ROOT, catalog_of, report_of
from tests.views.test_card import blocks, rows, texts

HEDGEROW = ROOT / "examples/hedgerow"


def recipe_report(title, number=0):
    recipe = recipe_called(title)
    return check(recipe.lists[number][0], recipe.catalog)


def roster(report):
    return lists_printout([report], PrintOptions()).chapters[0]


def headings(report):
    return [(block.depth, block.text, block.aside) for block in blocks(roster(report), Heading)]


def entries(report):
    return [entry.card for entry in blocks(roster(report), RosterEntry)]


def notes(report):
    """Every line on the roster that is no heading and no figure."""
    lines = []
    for part in (roster(report), *entries(report)):
        for block in part.blocks:
            if isinstance(block, TableBlock):
                for row in block.rows:
                    lines += [row.cells[0]] if not block.is_ledger else []
                    lines += [f"{note.lead} {note.text}".strip() for note in row.notes]
            elif isinstance(block, Paragraph):
                lines.append(f"{block.lead} {block.text}".strip())
    return lines


def reference(report):
    return {
        block.lead: block.text for block in blocks(lists_printout([report], PrintOptions()).chapters[-1], Paragraph)
    }


def test_the_roster_names_the_faction_and_the_doctrine_with_their_rules_and_prices():
    catalog = catalog_of("""
        chooses = ["faction"]
        choices = { faction.options = ["frogs"], doctrine.options = ["ambush"] }
        rules = { wet.text = "Cross water.", hidden.text = "Start unseen." }
        options.frogs = { rules = ["wet"], options = ["doctrine"], ruling = "Mud is water." }
        options.ambush = { cost = 5, rules = ["hidden"] }
        units.hoppers.cost = 10
        """)
    report = report_of(
        'options = [{ option = "frogs", options = ["ambush"] }, "bees"]\nunits = [{ unit = "hoppers" }]', catalog
    )
    assert rows(roster(report))[:3] == [("Faction: Frogs", "", ""), ("Doctrine: Ambush", "", "5"), ("bees", "", "?")]
    assert notes(report)[1:4] == ["Wet: Cross water.", "Hidden: Start unseen.", "Not in the catalog."]
    assert reference(report) == {"Hidden:": "Start unseen.", "Wet:": "Cross water.", "Frogs:": "Mud is water."}


def test_eight_units_in_two_platoons_are_eight_cards_that_say_their_force():
    report = recipe_report("Platoons")
    printed = [(card.title, texts(card)["Force:"]) for card, copies in list_cards(report) for _ in range(copies)]
    assert printed == [(unit, f"{name} (Platoon)") for name in "AB" for unit in ("Officer", *["Section"] * 3)]
    assert export(report, "platoons.md").read_text("utf-8").count("**Force:**") == 8


def test_forces_nest_with_subtotals_whatever_order_they_were_typed_in():
    catalog = catalog_of('forces = { company.cost = 2, platoon.within = ["company"] }\nunits.squad.cost = 10')
    report = report_of(
        """forces = [{ force = "platoon", name = "P", within = "B" }, { force = "company", name = "A" }, { force = "company", name = "B", notes = "Late" }]
        units = [{ unit = "squad", within = "P" }, { unit = "squad", within = "B", count = 2 }, { unit = "squad" }]""",
        catalog,
    )
    assert headings(report) == [
        (0, "Units", "10 points"),
        (0, "A (Company)", "2 points"),
        (0, "B (Company)", "32 points"),
        (1, "Units", "20 points"),
        (1, "B › P (Platoon)", "10 points"),
        (2, "Units", "10 points"),
    ]
    assert texts(roster(report)) == {"Company:": "2 points", "Notes:": "Late"}


def test_an_allied_force_shows_its_own_faction():
    report = recipe_report("Allies")
    assert [cells[0] for cells in rows(roster(report))] == ["Faction: Frogs", "Faction: Newts"]
    assert [card.title for card in entries(report)] == ["Frog king", "Newt queen", "Newt levy"]
    assert texts(unit_card(report, report.units[1]))["Force:"] == "Allies · Newts"


def test_no_unit_is_lost_with_a_force_that_is_unknown_missing_or_within_itself():
    report = report_of(
        """forces = [{ force = "horde" }, { force = "platoon", name = "Loop", within = "Loop" }]
        units = [{ unit = "officer", name = "U1", within = "horde" }, { unit = "officer", name = "U2", within = "gone" }, { unit = "officer", name = "U3", within = "Loop" }]""",
        recipe_called("Platoons").catalog,
    )
    assert sorted(card.title for card in entries(report)) == ["U1", "U2", "U3"]
    assert sorted(texts(card)["Force:"] for card, _ in list_cards(report)) == ["Loop (Platoon)", "gone (?)", "horde"]


@pytest.mark.parametrize(("number", "category"), [(0, "Core"), (1, "Elite")])
def test_a_unit_prints_under_the_category_that_it_has_in_this_list(number, category):
    report = recipe_report("One faction takes", number)
    assert (headings(report)[-1][1], unit_card(report, report.units[0]).category.name) == (category, category)


def test_each_profile_is_a_row_under_its_name_and_its_rules_are_explained():
    catalog = catalog_of("""
        stats = { range = {}, move = {} }
        rules = { blast.text = "Hits all.", swift.text = "Runs." }
        gear.launcher.profiles = { frag = { stats.range = 24, rules = ["blast"] }, krak.stats.range = 48 }
        options.hawk.profiles.diving.stats.move = 20
        units.knight = { gear = ["launcher"], options = ["hawk"], profiles.steed = { stats.move = 8, rules = ["swift"] } }
        """)
    report = report_of('units = [{ unit = "knight", options = ["hawk"] }]', catalog)
    card = unit_card(report, report.units[0])
    assert blocks(card, TableBlock)[0].columns == ("Knight", "Move")
    assert [" ".join(" ".join(cells).split()) for cells in rows(card)] == [
        "› Steed 8",
        "Hawk",
        "› Diving 20",
        "Launcher",
        "› Frag 24",
        "› Krak 48",
    ]
    assert blocks(card, TableBlock)[2].rows[1].notes[0].text == "Blast"
    assert texts(card) == reference(report) == {"Blast:": "Hits all.", "Swift:": "Runs."}
    assert rows(entries(report)[0]) == rows(card)


def test_the_roster_and_the_card_show_who_has_which_gear_and_rules():
    report = recipe_report("Four wardens")
    assert notes(report) == ["4× Wardens", "4× Maul", "Master", "+15 · Sword · Steadfast"]
    [table] = blocks(unit_card(report, report.units[0]), TableBlock)
    assert [(row.cells[0], row.notes[0].text) for row in table.rows] == [
        ("4× Wardens", "4× Maul"),
        ("Master", "Sword · Steadfast"),
    ]


MIXED = """
    stats.range = {}
    gear = { rifle.stats.range = 24, bayonet = {}, flamer = {} }
    units.platoon = { size = 1, gear = ["rifle"], options = ["section", "bayonets", "flamer"] }
    options.section = { size = 10, max = 2, gear = ["rifle"], options = ["corporal"] }
    options.corporal = { size = 1, gear = ["rifle"] }
    options.bayonets.gear.bayonet = "parent.models"
    options.flamer = { max = 3, gear = ["flamer"], replaces = ["rifle"] }
    """


def test_the_gear_of_a_mixed_unit_is_never_added_up():
    options = '{ option = "section", count = 2, options = ["corporal"] }, "bayonets"'
    report = report_of(f'units = [{{ unit = "platoon", options = [{options}] }}]', catalog_of(MIXED))
    assert notes(report)[:6] == ["Platoon", "Rifle", "2× Section (11)", "20× Rifle", "2× Corporal", "2× Rifle"]
    assert [cells[0] for cells in rows(unit_card(report, report.units[0]))[3:]] == ["Rifle", "23× Bayonet"]


def test_gear_that_any_of_the_models_may_have_given_up_is_counted_for_the_whole_unit():
    report = report_of(
        'units = [{ unit = "platoon", options = ["section", { option = "flamer", count = 3 }] }]', catalog_of(MIXED)
    )
    assert notes(report)[-2:] == ["8× Rifle", "3× Flamer"]


@pytest.mark.parametrize("units", ['{ unit = "tank", count = 3 }', '{ unit = "tank" }, { unit = "tank", count = 2 }'])
def test_copies_with_different_prices_show_their_exact_prices(units):
    report = report_of(f"units = [{units}]", recipe_called("The third copy").catalog)
    assert [(card.title, card.cost) for card, _ in list_cards(report)] == [("2× Tank", "100"), ("Tank", "110")]
    assert (entries(report)[-1].title, entries(report)[-1].cost) == ("Tank", "110")
    assert sum(int(card.cost) for card in entries(report)) == 310


def test_one_card_for_copies_with_different_prices_gives_their_total():
    report = recipe_report("The third copy", 1)
    card = unit_card(report, report.units[0])
    assert (card.title, card.cost, card.cost_name, card.subtitle) == (
        "3× Tank",
        "310",
        "points in all",
        "2 × 100 + 110",
    )


def test_an_option_whose_copies_differ_in_price_shows_each_price():
    catalog = catalog_of('units.tank = { cost = 10, options = ["mine"] }\noptions.mine.cost = "copy"')
    report = report_of('units = [{ unit = "tank", count = 2, options = ["mine"] }]', catalog)
    assert [note for note in notes(report) if "Mine" in note] == ["Options: Mine (+1)", "Options: Mine (+2)"]


def test_copies_that_are_too_many_to_price_one_by_one_show_only_their_total():
    report = report_of('units = [{ unit = "tank", count = 1001 }]', recipe_called("The third copy").catalog)
    assert [(card.title, card.cost) for card in entries(report)] == [("1001× Tank", "110090")]
    assert [(card.cost, card.cost_name, copies) for card, copies in list_cards(report, card_each=True)] == [
        ("110090", "points in all", 1)
    ]


def test_the_link_of_a_unit_within_a_unit_shows_from_both_ends():
    catalog = catalog_of("""
        links.rides-in.reverse = "Carries"
        units = { truck = {}, squad = { size = 5, links = ["rides-in"] }, company.options = ["squad"] }
        """)
    units = '{ unit = "truck", name = "Bessie" }, { unit = "company", options = [{ option = "squad", links.rides-in = "Bessie" }] }'
    report = report_of(f"units = [{units}]", catalog)
    truck, company = (unit_card(report, unit) for unit in report.units)
    assert texts(truck)["Carries:"] == "Squad (Company)"
    assert [(note.lead, note.text) for note in blocks(company, TableBlock)[0].rows[0].notes] == [
        ("Rides in:", "Bessie")
    ]
    assert {"Squad (5)", "Rides in: Bessie", "Carries: Squad (Company)"} <= set(notes(report))


def test_a_changed_option_keeps_its_ruling():
    catalog = catalog_of(
        'options.shield.ruling = "Front only."\nunits.knights = { options = ["shield"], changes.shield.cost = 2 }'
    )
    assert reference(report_of('units = [{ unit = "knights", options = ["shield"] }]', catalog)) == {
        "Shield:": "Front only."
    }


@pytest.mark.parametrize("recipe", large_game_recipes(), ids=lambda recipe: recipe.title)
def test_every_copy_of_every_unit_is_on_the_roster_and_has_a_card(recipe):
    for listed, _ in recipe.lists:
        report = check(listed, recipe.catalog)
        copies = sum(unit.count for unit in listed.units)
        assert sum(count for _, count in list_cards(report, card_each=True)) == copies
        prices = [cells[2] for cells in rows(roster(report)) if len(cells) == 3 and cells[2]]
        prices += [card.cost for card in entries(report)]
        assert sum(int(price.removesuffix("+?")) for price in prices) == report.total


@pytest.mark.parametrize("path", sorted(HEDGEROW.glob("examples/*.toml")), ids=lambda path: path.stem)
def test_a_pdf_shows_every_force_and_its_list_reads_back_whole(path):
    report = check(read_list(path), load_catalog(HEDGEROW))
    again = read_list(export(report, "list.pdf"))
    assert (again.options, again.forces, again.units) == (
        report.roster.options,
        report.roster.forces,
        report.roster.units,
    )
    text = " ".join(page_texts(Path("list.pdf")))
    assert [node for node in (*report.options, *report.forces) if (node.selection.name or node.kind) not in text] == []


def test_a_list_that_is_too_much_work_to_check_still_prints_its_units(monkeypatch):
    monkeypatch.setattr("listbuilder.limits.CHECKING_STEPS", 1)
    report = recipe_report("Allies")
    assert [card.title for card in entries(report)] == ["frog-king", "newt-queen", "newt-levy"]
    assert read_list(export(report, "list.pdf")).forces == report.roster.forces
