"""A unit's card as plain data."""

from listbuilder import load_catalog
from listbuilder.views.card import BLANK, Paragraph, Stats, Table, TickBoxes, list_cards, unit_card
from tests.support import marked_language, report_of


def army(units, game="army-men-combat", **rules):
    return report_of(f'catalog = "{game}"\nunits = [{units}]', **rules)


def card_of(unit, game="army-men-combat", **rules):
    report = army(unit, game, **rules)
    return unit_card(report, report.units[0])


def blocks(card, kind):
    return [block for block in card.blocks if isinstance(block, kind)]


def texts(card):
    return {block.lead: block.text for block in blocks(card, Paragraph)}


def rows(card):
    return [row.cells for table in blocks(card, Table) for row in table.rows]


def test_a_card_has_the_final_loadout_its_rules_the_notes_and_a_box_for_each_model():
    card = card_of('{unit = "veterans", name = "Able", size = 10, options = ["bazooka", "bayonets"], notes = "Left"}')
    assert (card.title, card.subtitle, card.cost, card.cost_name) == ("Able", "Veterans · 10 models", "100", "points")
    assert rows(card) == [("9× Rifle", "24″", "1"), ("10× Bayonet", "melee", "2"), ("Bazooka", "36″", "D6 X")]
    assert texts(card)["Elite:"] == load_catalog("army-men-combat").rules["elite"].text
    assert "X:" in texts(card)
    assert texts(card)["Notes:"] == "Left"
    assert blocks(card, TickBoxes)[0].count == 10


def test_a_changed_stat_is_marked_and_explained():
    card = card_of('{unit = "apc", options = ["extra-armour"]}')
    assert ("Armour", "3◆") in blocks(card, Stats)[0].cells
    assert texts(card)[""] == "◆ Armour: Extra armour (was 2)"


def test_identical_units_share_a_card_however_they_were_typed():
    report = army(
        '{unit = "riflemen", size = 5, options = ["c4", "bayonets"]}, {unit = "sniper"},'
        '{unit = "Soldiers", size = 5, count = 2, options = ["bayonets", "c4"]}, {unit = "riflemen", size = 10}'
    )
    shared = list_cards(report)
    assert [(card.title, card.cost, copies) for card, copies in shared] == [
        ("3× Riflemen", "45", 1),
        ("Riflemen", "50", 1),
        ("Sniper", "10", 1),
    ]
    assert blocks(shared[0][0], TickBoxes)[0].copies == 3
    each = list_cards(report, card_each=True)
    assert [(card.title, copies) for card, copies in each] == [("Riflemen", 3), ("Riflemen", 1), ("Sniper", 1)]


def test_what_the_catalog_does_not_know_is_shown_and_has_no_price():
    card = card_of('{unit = "dragon", size = 3, options = ["fire"]}')
    assert (card.title, card.cost) == ("dragon", "?")
    assert texts(card) == {"Not in the catalog.": "Size 3", "Options:": "fire"}
    card = card_of('{unit = "jeep", options = ["laser"]}')
    assert (card.cost, texts(card)["Options:"]) == ("40+?", "laser (unknown here)")


def test_what_a_list_leaves_out_is_a_blank():
    card = card_of('{unit = "commander", stats = {ad = "d8", hits = 3}}', "battlesystem")
    assert dict(blocks(card, Stats)[0].cells) == {
        "Missile": "–",
        "Charge": "–",
        "Melee": "d8",
        "AR": BLANK,
        "Hits": "3",
        "Morale": "–",
        "Move": BLANK,
    }


def test_links_show_from_both_ends():
    report = army(
        '{unit = "commander", name = "Ada"}, {unit = "longbow-troops", size = 4, links = {commander = "ada"}}',
        "battlesystem",
    )
    commander, troops = (texts(unit_card(report, unit)) for unit in report.units)
    assert (commander["Commands:"], troops["Commander:"]) == ("Longbow troops", "Ada")


def test_members_have_a_row_each():
    card = card_of(
        '{unit = "group", options = [{option = "light-machine-gun", count = 2}, {option = "rifleman", count = 5}]}',
        "mud-and-blood",
    )
    assert [cells[0] for cells in rows(card)] == ["5× Rifleman", "2× Light machine gun (2)"]
    assert (card.cost, card.cost_name) == ("9", "men")


def test_the_cards_own_words_are_whole_messages():
    with marked_language() as language:
        card = card_of(
            '{unit = "apc", count = 2, options = ["extra-armour", "laser"], notes = "Left"}', language=language
        )
    assert card.cost_name == "⟦points each⟧"
    assert texts(card)[""] == "◆ ⟦Armour: Extra armour (was 2)⟧"
    assert texts(card)["⟦Options⟧:"] == "laser (⟦unknown here⟧)"
    assert texts(card)["⟦Notes⟧:"] == "Left"
