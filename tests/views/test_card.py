"""A unit's card as plain data."""

from listbuilder import load_catalog
from listbuilder.views.card import BLANK, Paragraph, Stats, TableBlock, TickBoxes, list_cards, unit_card
from tests.support import catalog_of, marked_language, report_of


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
    return [row.cells for table in blocks(card, TableBlock) for row in table.rows]


def test_a_card_has_the_final_loadout_its_rules_the_notes_and_a_box_for_each_model():
    card = card_of('{unit = "veterans", name = "Able", size = 10, options = ["bazooka", "bayonets"], notes = "Left"}')
    assert (card.title, card.subtitle, card.cost, card.cost_name) == ("Able", "Veterans · 10 models", "100", "points")
    assert rows(card) == [("9× Rifle", "24″", "1"), ("Bazooka", "36″", "D6 X"), ("10× Bayonet", "melee", "2")]
    assert [row.emphasis for row in blocks(card, TableBlock)[0].rows] == ["main", "strong", "minor"]
    assert "Options:" not in texts(card)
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
    assert card.cost_name == "⟦⟦points⟧ each⟧"
    assert texts(card)[""] == "◆ ⟦Armour: Extra armour (was 2)⟧"
    assert texts(card)["⟦Options⟧:"] == "laser (⟦unknown here⟧)"
    assert texts(card)["⟦Notes⟧:"] == "Left"


def test_stats_and_rolls_keep_their_places():
    units = [
        '{unit = "riflemen", size = 5}',
        '{unit = "sniper"}',
        '{unit = "truck"}',
        '{unit = "truck", options = ["machine-gun"]}',
    ]
    cells = [blocks(card_of(unit), Stats)[0].cells for unit in units]
    assert {tuple(label for label, _ in row) for row in cells} == {("Move", "Armour", "To hit", "To block")}
    assert [(row[1][1], row[2][1]) for row in cells] == [("–", "4+"), ("–", "2+"), ("1", "–"), ("1", "4+")]


def test_a_stat_that_few_units_have_takes_no_place_in_a_long_row():
    common = ", ".join(f"{stat} = 1" for stat in "abcdefg")
    catalog = catalog_of(
        f"stats = {{ rare = {{}}, hull = {{}}, {common.replace('1', '{}')} }}\ntemplates.all.stats = {{ {common} }}\n"
        'units = { x.template = "all", y.template = "all", z = { template = "all", stats.rare = 2 }, ship.stats.hull = 9 }'
    )
    report = report_of('units = [{ unit = "x" }, { unit = "z" }, { unit = "ship" }]', catalog)
    x, z, ship = (unit_card(report, unit) for unit in report.units)
    assert (blocks(z, Stats), texts(z)) == (blocks(x, Stats), {"Rare:": "2"})
    assert blocks(ship, Stats)[0].cells == (("Hull", "9"),)


def test_half_strength_is_marked_at_the_loss_that_leaves_half_or_fewer():
    units = ['{unit = "recruits", size = 5}', '{unit = "recruits", size = 10}', '{unit = "sniper"}']
    assert [blocks(card_of(unit), TickBoxes)[0].mark for unit in units] == [3, 5, 0]


def test_each_figure_has_a_box_for_each_of_its_hits():
    def boxes(unit, size, hits):
        stats = f'{{ad = "d6", ar = 7, hits = {hits}, morale = 9, move = 6}}'
        card = card_of(f'{{unit = "{unit}", size = {size}, stats = {stats}}}', "battlesystem")
        return card, [(one.name, one.count, one.per_model) for one in blocks(card, TickBoxes)[:-1]]

    dragon, tracks = boxes("monster-or-machine", 1, 10)
    assert (tracks, dragon.subtitle) == ([("Hits", 10, 10)], "")
    assert "Range:" not in texts(dragon)
    assert boxes("custom-troops", 4, 2.5)[1] == [("Hits", 12, 3)]
    mob, tracks = boxes("custom-troops", 24, 0.5)
    assert (tracks, mob.subtitle) == ([("Figures", 24, 1)], "240 soldiers")
    assert BLANK not in texts(mob).values()


def test_each_gun_can_jam_and_bombers_run_out_together():
    options = '{option = "light-machine-gun", count = 2}, {option = "bomber", count = 3}'
    card = card_of(f'{{unit = "group", options = [{options}]}}', "mud-and-blood")
    tracks = {one.name: one.count * one.copies for one in blocks(card, TickBoxes)}
    assert (tracks["Light machine gun · Jammed"], tracks["Out of grenades"]) == (2, 1)


def test_a_printed_card_has_its_odds_as_an_extra():
    [(card, _)] = list_cards(army('{unit = "sniper"}'))
    assert card.extras[0].columns[:2] == ("Against", "Shooting")
    assert card.extras[0].rows[0].cells[1].endswith("0.83")
