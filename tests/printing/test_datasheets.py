"""Cards and sheets for BattleScribe data."""

import pytest

from listbuilder import FileError, export
from listbuilder.printing.chapters import deck_printout, lists_printout
from listbuilder.printing.options import PrintOptions
from listbuilder.views.card import Paragraph, Stats, TableBlock, list_cards
from tests.battlescribe import builder as b
from tests.battlescribe.support import WARBAND, checked, load
from tests.printing.helpers import page_texts
from tests.views.test_card import blocks, rows, texts

LONG = "Each time that this weapon hits a model in water, that model takes one more wound."


def stats(name, skill):
    return b.profile(name, "Model", {"Move": "5", "Skill": skill, "Wounds": "1"})


def weapon(name, note="-"):
    return b.entry(name, b.profile(name, "Weapon", {"Range": "2", "Dice": "1", "Damage": "D3", "Notes": note}))


def ability(name, text):
    return b.profile(name, "Ability", {"Description": text})


DATA = b.Data(
    b.system("Fen Wars", b.cost_type("pts"), b.category("Troops"), b.category("Wet"), b.force_entry("Band")),
    b.catalogue(
        "Wardens",
        b.entry("Battle size", b.entry("Small")),
        b.unit(
            "Levy",
            b.primary("Troops"),
            b.tagged("Wet"),
            ability("Sinks", "**Lost** in deep water."),
            b.model("Sergeant", b.cost(12), stats("Sergeant", "3+"), weapon("Knife"), weapon("Trident", LONG)),
            b.model("Guard", b.cost(8), stats("Guard", "4+"), b.link("Knife"), b.entry("Hat")),
            b.entry("Horn"),
        ),
        b.model(
            "Otter",
            b.cost(30),
            b.profile("Otter", "Seer", {"Cast": "1", "Deny": "2"}),
            stats("Otter", "2+"),
            ability("Sinks", "Dives at will."),
            b.profile("Flood", "Spell", {"Cost": "6", "Effect": LONG}),
        ),
    ),
)
GUARD = b.pick("Guard", "Knife")
LEVY = b.pick("Levy", GUARD, b.pick("Sergeant", "Knife", "Trident"), GUARD, b.pick("Guard", "Knife", "Hat"), "Horn")


@pytest.fixture
def report(tmp_path):
    army = b.force("Band", "Wardens", b.pick("Battle size", "Small"), LEVY, "Otter")
    return checked(load(tmp_path / "data", DATA), army, data=DATA)


def test_each_kind_of_profile_has_one_table_and_each_kind_of_model_says_what_sets_it_apart(report):
    (levy, _), _otter = list_cards(report)
    assert [table.columns for table in blocks(levy, TableBlock)] == [
        ("Model", "Move", "Skill", "Wounds"),
        ("Weapon", "Range", "Dice", "Damage"),
    ]
    assert [cells[0] for cells in rows(levy)] == ["Guard", "Sergeant", "4× Knife", "Trident"]
    assert blocks(levy, TableBlock)[1].rows[1].notes[0].text == LONG
    assert [f"{one.lead} {one.text}".strip() for one in blocks(levy, Paragraph)] == [
        "Sergeant: Trident",
        "Guard: Hat",
        "2× Guard",
        "Options: Horn",
        "Wet",
        "Sinks: Lost in deep water.",
    ]


def test_a_lone_model_has_a_row_of_stats_and_its_spells_are_rules(report):
    otter, _ = list_cards(report)[1]
    assert blocks(otter, Stats)[0].cells == (("Move", "5"), ("Skill", "2+"), ("Wounds", "1"))
    assert texts(otter)["Flood:"] == f"Cost: 6 · Effect: {LONG}"


def test_rules_that_share_only_a_name_say_whose_they_are(report):
    reference = lists_printout([report], PrintOptions()).chapters[-1]
    assert list(texts(reference)) == ["Flood:", "Sinks (Otter):", "Sinks (Levy):"]


def test_a_setting_is_on_the_roster_though_it_has_no_card(report):
    roster, cards, _ = page_texts(export(report, "army.pdf"))
    assert ("Options: Small" in roster, "Small" in cards) == (True, False)


@pytest.mark.parametrize("suffix", [".html", ".md"])
def test_the_other_formats_have_the_profiles_too(suffix, tmp_path):
    text = export(checked(load(tmp_path / "data"), WARBAND), f"army{suffix}").read_text("utf-8")
    assert all(part in text for part in ("Sergeant", "Damage", "Wardens set up after the enemy has."))


def test_a_deck_needs_a_faction(report):
    with pytest.raises(FileError, match="is for one faction"):
        deck_printout(report.catalog, None, PrintOptions())
