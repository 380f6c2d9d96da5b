"""The text that other builders export is read with no warning, and nothing can hide in it."""

import re
import tomllib
from pathlib import Path

import pytest

from listbuilder import load_catalog
from tests.formats.text.test_reading import army, checked
from tests.support import catalog_of, codes

FRONTIER = """
stats.quality = { aliases = ["Q"], suffix = "+" }
stats.defense = { aliases = ["D"], suffix = "+" }
stats.range = { suffix = '"' }
stats.attacks = { aliases = ["A"] }
rules = { hero.text = "Joins a unit.", tough.text = "Takes more hits.", ap.text = "Pierces." }
gear.blade = { stats = { attacks = 1 } }
gear.carbine = { stats = { range = 24, attacks = 1 } }
gear.burner = { stats = { range = 12, attacks = 1 }, rules = [{ ap = 4 }] }
links.joined-to = { to = "has('troopers')" }
options.burner = { cost = 10, max = 2, gear = ["burner"], replaces = ["carbine"] }
[units.captain]
cost = 65
stats = { quality = 4, defense = 5 }
rules = ["hero", { tough = 3 }]
gear = ["blade"]
links = ["joined-to"]
[units.troopers]
size = { min = 5, max = 10, default = 5 }
cost = "10 * size"
stats = { quality = 5, defense = 5 }
gear = ["blade", "carbine"]
options = ["burner"]
"""
CATALOGS = {"army-men-combat": load_catalog("army-men-combat"), "frontier": catalog_of(FRONTIER)}
EXPORTS = tomllib.loads(Path(__file__).with_name("layouts.toml").read_text("utf-8"))["export"]
each_export = pytest.mark.parametrize("export", EXPORTS, ids=lambda export: export["name"])


def checked_as(export, text):
    return checked(text, CATALOGS[export.get("game", "army-men-combat")])


@each_export
@pytest.mark.parametrize("margin", ["", "> "])
def test_an_export_gives_its_units_and_no_problem(export, margin):
    report = checked_as(export, re.sub("(?m)^", margin, export["text"]))
    assert (army(report.units), report.problems) == (export["units"], [])


@each_export
def test_no_unit_can_hide_in_an_export(export):
    unit = "Captain" if "game" in export else "Howitzer"
    text, clean = export["text"], checked_as(export, export["text"])
    for end in re.finditer("(?m)$", text):
        for added in (
            f" {unit}",
            f", 2x {unit}",
            f"\n{unit}",
            f"\n{unit[:-2]}{unit[-1]}",
            "\nDragon (95 pts)",
            " 3x Dragon",
        ):
            spoilt = text[: end.start()] + added + text[end.start() :]
            report = checked_as(export, spoilt)
            is_free_text = (report.roster.name, report.roster.player) != (clean.roster.name, clean.roster.player)
            assert report.problems or army(report.units) != export["units"] or (is_free_text and added == f" {unit}"), (
                spoilt
            )


def test_a_joined_hero_is_linked_to_the_unit_below():
    catalog = CATALOGS["frontier"]
    units = checked("Troopers\nCaptain [1] | 65pts\n| Joined to:\nTroopers [5] | 50pts", catalog).units
    assert units[1].links == {"joined-to": units[2]}
    assert codes(checked("Captain [1] | 65pts\n| Joined to:\nCaptain [1] | 65pts", catalog).problems) == [
        "invalid-link"
    ]
    assert codes(checked("Captain [1] | 65pts\n| Joined to:", catalog).problems) == ["unread-line"]


def test_a_profile_that_is_not_the_catalogs_is_a_warning():
    (problem,) = checked('Troopers (5): Carbines (36", A1)', CATALOGS["frontier"]).problems
    assert (problem.code, problem.severity, problem.line) == ("price-mismatch", "warning", 1)


def test_a_header_that_names_a_unit_which_the_list_lacks_is_an_error():
    assert codes(checked("+ FACTION KEYWORD: Green\n+ WARLORD: Sniper\n\n1x Jeep (40 pts)").problems) == ["unread-line"]


def test_the_battle_size_is_the_limit_even_where_the_total_is_a_limit_too():
    text = (
        "Raiders (150 points)\n\nStrike Force (300 points)\n\nLight tank (150 points)\n\nExported with App Version: v1"
    )
    report = checked(text, limit=None)
    assert (report.limit, report.roster.name, report.problems) == (300, "Raiders", [])


@pytest.mark.parametrize("enhancement", ["Death ray (on Jeep)", "Machine gun (on Truck)"])
def test_an_enhancement_in_a_header_must_be_on_its_unit(enhancement):
    text = f"+ FACTION KEYWORD: Green\n+ ENHANCEMENT: {enhancement}\n\n1x Jeep (50 pts): Machine gun\n1x Truck (60 pts)"
    assert [problem.line for problem in checked(text).problems] == [2]
