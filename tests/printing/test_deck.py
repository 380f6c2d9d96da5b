"""The cards of a game's reference deck."""

from listbuilder import check, load_catalog
from listbuilder.printing.chapters import lists_printout
from listbuilder.printing.deck import deck_cards
from listbuilder.printing.layout.pages import lay_out
from listbuilder.printing.options import PrintOptions
from listbuilder.views.card import TableBlock, TickBoxes
from tests.recipes import large_game_recipes, recipe_called, recipes
from tests.support import catalog_of
from tests.views.test_card import blocks, rows, texts


def test_the_deck_has_every_unit_with_its_sizes_options_and_prices():
    deck = {card.title: card for card in deck_cards(load_catalog("army-men-combat"), None)}
    assert len(deck) == 16
    assert deck["Veterans"].cost == "40 / 80"
    assert deck["Veterans"].subtitle == "Models 5 or 10"
    assert blocks(deck["Veterans"], TickBoxes)[0].count == 10
    assert {("Bayonets", "+10"), ("Grenades", "+5"), ("Bazooka", "+10")} <= set(rows(deck["Veterans"]))
    assert (deck["Heavy tank"].cost, ("Extra armour", "+25") in rows(deck["Heavy tank"])) == ("200", True)


def test_the_deck_works_out_prices_that_depend_on_the_size():
    catalog = catalog_of("""
        ban = ["wizard"]
        [units.wizard]
        [units.mob]
        size = { min = 10, max = 30 }
        cost = "4 * size"
        options = ["shields"]
        [units.guard]
        sizes = { 5 = 50, 10 = 90 }
        options = ["shields", "captain"]
        [options.shields]
        cost = "parent.size"
        [options.captain]
        cost = 7
        options = ["horse"]
        [options.horse]
        cost = 3
        """)
    mob, guard = deck_cards(catalog, None)
    assert mob.cost == "40+"
    assert rows(mob) == [("10", "40 points"), ("11", "44 points"), ("30", "120 points"), ("Shields", "+10–30")]
    assert rows(guard) == [("Shields", "+5 / +10"), ("Captain", "+7")]
    assert blocks(guard, TableBlock)[0].rows[1].notes[0].text == "Horse +3"


def test_in_the_deck_a_price_is_what_the_option_adds_to_the_cost_at_the_top():
    catalog = catalog_of("""
        [units.knight]
        cost = "30 if has('oath') else 20"
        options = ["weapon", "oath"]
        [choices.weapon]
        options = ["sword", "lance", "club"]
        default = "sword"
        [options]
        oath = {}
        sword = { cost = 5 }
        lance = { cost = 8 }
        club = { cost = 1 }
        """)
    [knight] = deck_cards(catalog, None)
    assert knight.cost == "25"
    assert rows(knight) == [("Oath", "+10"), ("Sword (default)", ""), ("Lance", "+3"), ("Club", "−4")]


def test_every_recipe_prints_its_deck_and_its_lists():
    for recipe in (*recipes(), *large_game_recipes()):
        deck = deck_cards(recipe.catalog, None)
        others = {
            entry.name for entry in (*recipe.catalog.forces.values(), *recipe.catalog.list_options.options.values())
        }
        assert {card.title for card in deck} - others == {unit.name for unit in recipe.catalog.units.values()}
        reports = [check(roster, recipe.catalog) for roster, _ in recipe.lists]
        assert len(lay_out(lists_printout(reports, PrintOptions()), PrintOptions())) >= len(reports)


def test_an_option_that_needs_another_is_priced_on_top_of_it_and_says_so():
    catalog = catalog_of("""
        [units.knight]
        cost = 20
        options = ["horse", "barding"]
        [options]
        horse = { cost = 10 }
        barding = { cost = 4, when = "parent.has('horse')" }
        """)
    [knight] = deck_cards(catalog, None)
    assert rows(knight) == [("Horse", "+10"), ("Barding", "+4")]
    assert blocks(knight, TableBlock)[0].rows[1].detail == "(only with Horse)"


def test_options_that_share_their_options_many_times_over_are_described_once():
    levels = "".join(
        f'{side}{n} = {{ cost = 1, options = ["a{n + 1}", "b{n + 1}"] }}\n' for n in range(5) for side in "ab"
    )
    catalog = catalog_of(f'[units.robot]\noptions = ["a0"]\n[options]\n{levels}a5 = {{}}\nb5 = {{}}')
    [robot] = deck_cards(catalog, None)
    leads = [note.lead for note in blocks(robot, TableBlock)[0].rows[0].notes]
    assert sorted(leads) == sorted(["Options:", *(f"{side}{n}:" for n in range(1, 5) for side in "AB")])


def deck_of(title):
    return deck_cards(recipe_called(title).catalog, None)


def test_the_deck_has_every_factions_units_and_says_whose_each_is():
    assert [(card.title, card.subtitle, card.cost) for card in deck_of("Two factions")] == [
        ("Spears", "Frogs", "10"),
        ("Spears", "Newts", "12"),
    ]
    assert [(card.title, card.subtitle, card.cost) for card in deck_of("A faction, and")] == [
        ("Ambush", "Frogs · Doctrine", "5"),
        ("Hoppers", "Frogs", "10"),
        ("Salamander", "Newts", "30"),
    ]


def test_a_unit_that_differs_between_factions_has_a_card_for_each():
    catalog = catalog_of("""
        chooses = ["faction", "ambush"]
        choices.faction = { options = ["frogs", "newts"], min = 1 }
        options = { frogs = {}, newts = {}, ambush.factions = ["frogs"], net = { factions = ["ambush"], cost = 2 } }
        units = { mule.cost = 5, guard.cost = 20, lurker = { factions = ["ambush"] }, king = { factions = ["frogs"], options = ["net"] } }
        effects.cheap = { each = "guard", factions = ["frogs"], cost = -4 }
        """)
    deck = deck_cards(catalog, None)
    assert [(card.title, card.subtitle, card.cost) for card in deck] == [
        ("Mule", "Any faction", "5"),
        ("Guard", "Frogs", "16"),
        ("Lurker", "Frogs · Ambush", "0"),
        ("King", "Frogs", "0"),
        ("Guard", "Newts", "20"),
    ]
    assert [(row.cells, row.detail) for row in blocks(deck[3], TableBlock)[0].rows] == [
        (("Net", "+2"), "(only for Ambush)")
    ]


def test_the_deck_shows_choices_within_choices():
    [lord] = deck_of("Up to 100 points")
    assert texts(lord)["Relics (0 or more):"] == "Blades, Charms"
    assert [table.columns[0] for table in blocks(lord, TableBlock)] == [
        "Relics › Blades (0 to 1)",
        "Relics › Charms (0 to 1)",
    ]
    assert rows(lord) == [("Sun blade", "+60"), ("Moon blade", "+20"), ("Amulet", "+40"), ("Ring", "+45")]


def test_the_deck_shows_an_option_as_each_unit_changes_it():
    levy, knights = deck_of("One option, changed")
    assert (levy.cost, rows(levy)) == ("10", [("Shield", "+1")])
    assert (knights.cost, texts(knights)["Options:"]) == ("22", "Shield × 1")


def test_the_deck_shows_forces_profiles_kinds_of_model_and_later_copies():
    assert [(card.cost, texts(card)["Force:"]) for card in deck_of("Platoons")] == [
        ("20", "Platoon"),
        ("50", "Platoon"),
    ]
    assert [cells[0].split()[-1] for cells in rows(deck_of("Several profiles")[0])] == [
        "Steed",
        "Launcher",
        "Frag",
        "Krak",
    ]
    assert [row.notes[0].text for row in blocks(deck_of("Four wardens")[0], TableBlock)[0].rows] == [
        "4× Maul",
        "Sword · Steadfast",
    ]
    assert texts(deck_of("The third copy")[0])["Price by copy:"] == "100 points, 100 points, 110 points, …"
