"""The view for the table."""

from tests.web.page import GREEN, Page, new_app, store_list


def test_activations_ticks_and_the_round_survive_a_restart(green):
    green.tap("Play", "Activated", "Casualties: 2")
    assert green.texts("switch")[0] == "My army 2 of 3 to activate"
    green.use(green.control("Out", 2))
    assert green.texts("switch")[0] == "My army 1 of 2 to activate"
    later = Page(new_app(), green.tap("Next round").route)
    assert (later.texts("round")[0], later.texts("switch")[0]) == ("Round 2", "My army 2 of 2 to activate")
    assert (later.is_pressed("Casualties: 1"), later.is_pressed("Casualties: 2")) == (False, True)


def test_a_round_that_was_ended_by_mistake_is_undone(green):
    green.tap("Play", "Activated", "Next round", "Undo")
    assert (green.texts("round")[0], green.is_pressed("Activated")) == ("Round 1", True)


def test_two_tabs_keep_each_others_ticks(app, green):
    other = Page(app, green.tap("Play").route)
    green.tap("Casualties: 1")
    other.tap("Casualties: 2")
    assert other.is_pressed("Casualties: 1") and other.is_pressed("Casualties: 2")


def test_ticks_stay_with_their_unit_when_the_list_is_edited(green):
    green.tap("Play", "Casualties: 1")
    store_list(GREEN.replace("# They", '[[units]]\nunit = "veterans"\nsize = 5\n\n# They'))
    green.send()
    assert [green.is_pressed("Casualties: 1", number) for number in (0, 1)] == [False, True]


def test_an_opponents_link_gives_their_cards_and_the_odds_against_them(app, green):
    store_list(GREEN.replace("Green", "Tan").replace('"sniper"\ncount = 2', '"jeep"'), "tan.toml")
    link = Page(app, "#/share/tan.toml").link
    page = Page(app, link[link.index("#") :]).tap("Play against it", "Green")
    assert page.route == "#/play/green.toml"
    assert [text.split()[0] for text in page.tap("Odds").texts("target")] == ["Riflemen", "Jeep"]
    assert "Jeep" in page.back().tap("Opponent").text


def test_an_opponent_for_another_game_is_refused(green):
    green.tap("Play", "Opponent", "Paste their list").submit(text='catalog = "battlesystem"\n[[units]]\nunit = "x"')
    assert "battlesystem" in green.texts("is-problem")[0]
    assert green.texts("switch")[1] == "Opponent None yet"


def test_a_new_game_clears_the_table(green):
    green.tap("Play", "Casualties: 1", "Next round", "New game", "New game")
    assert (green.texts("round")[0], green.is_pressed("Casualties: 1")) == ("Round 1", False)


def test_a_huge_count_stays_a_small_screen(app):
    store_list(GREEN.replace("size = 5", "size = 10\ncount = 10000"))
    page = Page(app, "#/play/green.toml")
    assert len(page.controls()) < 1000
    assert "Not all boxes are shown." in page.text
