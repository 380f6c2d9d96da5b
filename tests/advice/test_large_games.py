"""Advice in games with factions and forces does what a player would."""

from dataclasses import replace
from pathlib import Path

import pytest

from listbuilder import Roster, Selection, check, load_catalog
from listbuilder.advice import complete, fix
from tests.advice.samples import words
from tests.support import ROOT, catalog_of, report_of, roster_of

GAME = """
chooses = ["faction", "doctrine"]
[choices]
faction = { options = ["frogs", "newts"], min = 1 }
doctrine = { options = ["ambush"] }
[options]
frogs = {}
newts = {}
ambush = { factions = ["frogs"] }
[forces]
platoon = { min = 1, max = 2 }
allies = { options = ["faction"], max = 1 }
[units]
officer = { cost = 20, within = ["platoon"] }
hoppers = { cost = 30, factions = ["frogs"], within = ["platoon"] }
lurkers = { cost = 35, factions = ["ambush"], within = ["platoon"] }
efts = { cost = 25, factions = ["newts"], within = ["platoon", "allies"] }
frog-spears = { name = "Spears", cost = 10, factions = ["frogs"], within = ["platoon"] }
newt-spears = { name = "Spears", cost = 12, factions = ["newts"], within = ["platoon"] }
[restrictions]
officers = { each = "platoon", measure = "this.count('officer')", min = 1, max = 1 }
strength = { each = "platoon", measure = "this.count('unit')", min = 2, max = 4 }
allied-share = { measure = "total('points', 'allies')", max = 25 }
"""
HEDGEROW = ROOT / "examples" / "hedgerow"


def army(options, forces, units, limit=300):
    """Takes forces as `platoon:A` and units as `hoppers:A`, where the part after the colon is the force's name."""
    forces, units = ([word.partition(":") for word in text.split()] for text in (forces, units))
    roster = Roster(
        limit=limit,
        options=tuple(Selection(id=id) for id in options.split()),
        forces=tuple(Selection(id=id, name=name or None) for id, _, name in forces),
        units=tuple(Selection(id=id, within=name or None) for id, _, name in units),
    )
    return check(roster, catalog_of(GAME))


@pytest.mark.parametrize(
    ("options", "forces", "units", "best"),
    [
        ("", "platoon:A", "officer:A efts:A", ["choose Newts"]),
        ("", "platoon:A", "officer:A Spears:A hoppers:A", ["choose Frogs"]),
        ("frogs", "platoon:A", "officer:A lurkers:A", ["choose Ambush"]),
        ("frgos", "platoon:A", "officer:A hoppers:A", ['correct "frgos" to "frogs"']),
        ("frogs", "platoon:A", "officer:A efts:A efts:A Spears:A", ["swap Frogs for Newts"]),
        ("newts", "platoon:A", "officer:A efts:A efts:A hoppers:A", ["remove Hoppers"]),
        ("frogs", "platoon:A", "officer:A hoppers:A efts:A", ["move Efts into the new Allies (with Newts)"]),
        ("frogs", "platoon:A", "officer:A hoppers:A Spears", ['move "Spears" into Platoon "A"']),
        ("frogs", "platoon:A", "hoppers:A Spears:A", ['add Officer to Platoon "A"']),
        ("frogs", "", "officer hoppers", ["move Officer into the new Platoon", "move Hoppers into the new Platoon"]),
        ("frogs", "", "officer:Left hoppers:Left", ['add the new Platoon "Left"']),
        ("frogs", "platoon:A platoon:B", "officer:A hoppers:A", ['remove Platoon "B"']),
        (
            "frogs",
            "platoon:First",
            "officer:First hoppers:Frist",
            ['correct the force "Frist" of Hoppers to "First"'],
        ),
    ],
)
def test_the_best_fix(options, forces, units, best):
    (first, *_) = fix(army(options, forces, units)).suggestions
    assert first.report.verdict == "legal"
    assert words(first.edits) == best


def test_a_unit_moves_to_the_force_that_lacks_one():
    report = army("frogs", "platoon:A platoon:B", "officer:A hoppers:A hoppers:A officer:B", 100)
    assert words(fix(report).suggestions[0].edits) == ['move Hoppers (unit 2) into Platoon "B"']


def test_a_surplus_force_goes_with_its_officer_and_the_rest_is_kept():
    units = "officer:A hoppers:A officer:B hoppers:B officer:C hoppers:C"
    first = fix(army("frogs", "platoon:A platoon:B platoon:C", units)).suggestions[0]
    assert (len(first.edits), len(first.report.forces), first.report.total) == (3, 2, 130)


def test_copies_that_move_together_are_told_once():
    roster = army("frogs", "platoon:A", "officer:A").roster
    report = check(replace(roster, units=(*roster.units, Selection(id="hoppers", count=3))), catalog_of(GAME))
    assert words(fix(report).suggestions[0].summary) == ['move 3 × Hoppers into Platoon "A"']


def test_a_name_that_its_price_decided_keeps_its_meaning_when_edited():
    catalog = catalog_of("""
        options.hat.cost = 5
        units.young = { name = "Ace", cost = 40, options = ["hat"] }
        units.old = { name = "Ace", cost = 50, options = ["hat"] }
    """)
    ace = Selection(id="Ace", options=(Selection(id="hat"),), claimed_cost=55)
    first = fix(check(Roster(limit=50, units=(ace,)), catalog)).suggestions[0]
    assert (words(first.edits), first.report.total) == (["remove Hat from Ace"], 50)


def test_the_links_of_a_unit_within_a_unit_are_mended():
    catalog = catalog_of("""
        links.guards = {}
        units.cart = { cost = 10, options = ["knight"] }
        units.knight = { cost = 20, links = ["guards"] }
    """)
    text = 'units = [{ unit = "knight", name = "Boris" }, { unit = "cart", options = [%s] }]'
    advice = fix(report_of(text % '{ option = "knight", links.guards = "Borris" }', catalog))
    assert 'correct the link "guards" of Knight in Cart to "Boris"' in words(advice.suggestions[0].edits)


@pytest.mark.parametrize(("options", "limit"), [("", 100), ("", 220), ("newts", 190), ("frogs ambush", 250)])
@pytest.mark.parametrize("seed", range(2))
def test_an_empty_list_is_filled_with_platoons_of_one_faction(options, limit, seed):
    advice = complete(army(options, "", "", limit), seed=seed)
    assert advice.suggestions[0].report.total == limit
    for suggestion in advice.suggestions:
        assert suggestion.report.verdict == "legal"
        assert set(options.split()) <= {option.entry.id for option in suggestion.report.options}


def test_a_second_platoon_is_started_when_the_first_is_full():
    report = army("frogs", "platoon", "officer:platoon hoppers:platoon hoppers:platoon hoppers:platoon", 160)
    first = complete(report, without=["allies", "spears", "lurkers"]).suggestions[0]
    assert words(first.edits) == ["add Platoon 2", "add Officer to Platoon 2", "add Hoppers to Platoon 2"]


def test_only_does_not_keep_a_list_from_its_faction_and_forces():
    first = complete(army("", "", "", 95), only=["officer", "efts"]).suggestions[0]
    assert words(first.edits) == ["choose Newts", "add Platoon", "add Officer to Platoon", "add 3 × Efts to Platoon"]


@pytest.mark.parametrize("suffix", ["toml", "txt"])
@pytest.mark.parametrize("command", ["fix", "complete"])
def test_the_written_list_keeps_the_faction_and_the_forces(run, command, suffix):
    units = '[{ unit = "foreman" }, { unit = "Spears", count = 2 }]' if command == "fix" else "[]"
    Path("list.toml").write_text(f'# Mine.\ncatalog = "hedgerow"\nlimit = 200\nunits = {units}\n', encoding="utf-8")
    flags = ("--catalog", str(HEDGEROW / "catalog.toml"), "--format", "json")
    total = run(command, "list.toml", "-o", f"best.{suffix}", *flags).json["suggestions"][0]["totals"]
    (saved,) = run("check", f"best.{suffix}", *flags).json["lists"]
    assert (saved["verdict"], saved["totals"]) == ("legal", total)
    assert saved["options"]
    assert saved["forces"]
    assert suffix == "txt" or "# Mine." in Path("best.toml").read_text("utf-8")


def test_the_example_army_is_mended_when_its_forces_are_left_out():
    roster = roster_of((HEDGEROW / "examples" / "harvest-host.toml").read_text("utf-8"))
    loose = replace(roster, catalog=None, forces=(), units=tuple(replace(u, within=None) for u in roster.units))
    advice = fix(check(loose, load_catalog(HEDGEROW / "catalog.toml")))
    assert max(len(suggestion.report.units) for suggestion in advice.suggestions) >= len(roster.units) - 1


def test_no_two_fixes_give_the_same_list():
    """Removing the officer and adding him to a new platoon is no other idea than moving him there."""
    advice = fix(army("frogs", "", "officer hoppers"))
    lists = [sorted((unit.entry.id, unit.count) for unit in one.report.units) for one in advice.suggestions]
    assert lists.count([("hoppers", 1), ("officer", 1)]) == 1
