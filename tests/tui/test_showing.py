"""What the main screen says, and the edits that lead from it."""

from pathlib import Path

import click
import pytest

from listbuilder import load_catalog
from listbuilder.cli.options import settings_for
from listbuilder.intake.check_settings import CheckSettings
from listbuilder.storage.folders import lists_folder
from listbuilder.tui.keys import APP_SHORTCUTS, LIST_SHORTCUTS
from listbuilder.tui.row_text import wrapped
from tests.support import ROOT

HEAD = 'catalog = "army-men-combat"\nlimit = 300\n'
TANK = HEAD + 'units = [{ unit = "sniper" }, { unit = "apc" }]\n'
OVER = HEAD + 'units = [{ unit = "sniper" }, { unit = "light-tank", options = ["machine-gun"] }]\n'


@pytest.mark.parametrize("size", [(80, 24), (160, 50)])
async def test_verdict_gauges_and_card_are_in_view(edit, size):
    async with edit(OVER, size) as player:
        assert "✗ ILLEGAL" in player.lines[0]
        assert all(figures in player.lines[1] for figures in ("170/300", "160/150 ✗", "1/3"))
        assert player.pane("#card").replace(" Support", "").startswith("Sniper 10 points")
        assert "Light tank 160 Machine gun" in player.pane("#list")


async def test_it_says_beforehand_which_rule_a_pick_would_break_and_still_allows_it(edit):
    async with edit(TANK) as player:
        await player.keys("slash", ["truck"])
        await player.previews()
        assert "Truck ✗ 60" in player.pane("#catalog")
        assert "170 points (110 + 60)" in player.pane("#hint")
        await player.keys("slash", ["jeep"])
        await player.previews()
        assert "Jeep 40" in player.pane("#catalog")
        await player.add("jeep")
        await player.previews()
        assert "Machine gun ✗ +10" in player.pane("#unit")
        await player.pick("Machine gun")
        assert player.codes == ["vehicle-cap"]


async def test_the_mouse_shows_the_rule_and_the_card_before_a_click(edit):
    async with edit(TANK) as player:
        await player.pilot.hover(offset=player.find("Truck", "#catalog"))
        await player.previews()
        assert "170 points (110 + 60)" in player.pane("#hint")
        assert player.pane("#card").startswith("Truck")


async def test_what_can_never_be_fielded_is_marked_for_the_chosen_limit(edit):
    async with edit(TANK) as player:
        await player.sees("Heavy tank ⊘")
        assert "Light tank ⊘" not in player.pane("#catalog")
        await player.keys("l", "down", "down", ["150"], "enter")
        await player.sees("Light tank ⊘")


async def test_enter_on_a_problem_goes_to_its_unit(edit):
    async with edit(OVER) as player:
        await player.keys("shift+tab", "shift+tab", "enter")
        assert (player.editor.history.selected, player.app.focused) == (("units", 1), player.editor.unit_pane)


async def test_every_edit_is_undone_and_redone(edit):
    async with edit(TANK) as player:
        states = [player.report.roster]
        for keys in (["d"], ["plus"], ["shift+down"], ["n", ["A"], "enter"], ["l", ["B"], "enter"], ["delete"]):
            await player.keys(*keys)
            assert player.report.roster != states[-1]
            states.append(player.report.roster)
        for state in reversed(states[:-1]):
            await player.keys("ctrl+z")
            assert player.report.roster == state
        assert "unsaved" not in player.screen
        await player.keys(*["ctrl+y"] * 9)
        assert player.report.roster == states[-1]


async def test_a_slash_starts_a_fresh_search_and_no_match_adds_nothing(edit):
    async with edit(HEAD) as player:
        await player.keys("slash", ["tank"], "slash", ["qqqq"], "enter", "slash", ["mesterlovesz"], "enter")
        assert [unit.id for unit in player.units] == ["sniper"]


async def test_any_limit_makes_a_friendly_game_and_the_language_changes_names(edit):
    async with edit(TANK) as player:
        await player.keys("l", "down", "down", ["x"], "enter")
        assert "Write a number above 0" in player.screen
        await player.keys("backspace", ["400"], "down", "down", "right", "enter", "ctrl+s")
        assert [player.saved[key] for key in ("limit", "friendly", "language")] == [400, True, "hu"]
        assert player.codes == ["friendly-limit"]
        assert "Mesterlövész" in player.pane("#list")
        assert "Mesterlövész" in player.pane("#catalog")


async def test_markup_shows_as_typed(edit):
    name = "[/bold] [heavy]"
    async with edit(HEAD + f'name = "{name}"\nunits = [{{ unit = "[/x]" }}, {{ unit = "sniper" }}]') as player:
        await player.keys("down", "n", [name], "enter", "enter")
        await player.pick("Notes")
        await player.keys([name], "enter", ["[b]"], "ctrl+s")
        assert player.units[1].notes == f"{name}\n[b]"
        assert all(name in player.pane(part) for part in ("#title", "#list", "#card"))
        assert "[/x]" in player.pane("#problems")
        await player.keys("ctrl+q")
        assert name in player.pane("#frame")


async def test_unknown_things_stay_until_they_are_removed(edit):
    unit = '{ unit = "sniper", options = ["cape"], stats = { luck = 3 }, links = { friend = "Bob" } }'
    async with edit(
        HEAD + f'unread = ["2 wizards"]\nunits = [{unit}, {{ unit = "dragon" }}, {{ unit = "jeap" }}]'
    ) as player:
        await player.keys("plus", "ctrl+s")
        assert player.saved["unread"] == ["2 wizards"]
        assert player.saved["units"][0].keys() == {"unit", "count", "options", "stats", "links"}
        await player.keys("enter")
        for label in ("cape", "luck", "friend"):
            await player.go_to(label)
            await player.keys("delete")
        await player.click("[del]", "#list", after="2 wizards")
        await player.click("[del]", "#list", after="dragon")
        await player.keys("end", "enter")
        await player.pick("Replace it")
        await player.keys("enter", "ctrl+s")
        assert player.codes == []
        assert "unread" not in player.saved
        assert player.saved["units"] == [{"unit": "sniper", "count": 2}, {"unit": "jeep"}]


@pytest.mark.parametrize(("key", "text"), [("f", OVER), ("c", TANK)])
async def test_advice_is_one_step(edit, key, text):
    async with edit(text) as player:
        before = player.report.roster
        await player.keys(key)
        await player.sees("1. ")
        await player.keys("enter")
        assert player.report.verdict == "legal"
        assert player.report.total == 300 if key == "c" else player.report.total < 170
        await player.keys("ctrl+z")
        assert player.report.roster == before


async def test_an_events_rules_hold_but_are_not_saved(edit):
    event = 'catalog = "army-men-combat"\nlimit = 100\nban = ["sniper"]\n[units.apc]\ncost = 99\n'
    Path("cup.toml").write_text(event)
    async with edit(TANK, settings=settings_for(Path("cup.toml"), None, None, "hu")) as player:
        await player.keys("ctrl+s")
        assert {"banned", "over-limit"} <= set(player.codes)
        assert "109/100" in player.screen
        assert (player.saved["limit"], player.saved["prices"]["points"]["apc"]) == (300, 110)
        assert "language" not in player.saved


async def test_export_says_where_the_file_is_and_offers_to_open_it(edit, monkeypatch):
    opened = []
    monkeypatch.setattr(click, "launch", opened.append)
    Path("list.html").write_text("somebody's")
    async with edit(TANK) as player:
        await player.keys("ctrl+e", "right", "down", "right", "enter")
        assert "There is already a file" in player.screen
        await player.keys("enter")
        await player.sees("Open it")
        await player.keys("enter")
        await player.until(lambda: opened)
    assert opened == [str(Path("list.html").absolute())]
    page = Path("list.html").read_text(encoding="utf-8")
    assert "Sniper" in page
    assert "612" in page  # Letter paper's width in points.


async def test_a_new_lists_pdf_goes_to_documents_and_opens_again(edit):
    async with edit() as player:
        await player.keys("enter", "enter", ["Tan"], "enter")
        await player.add("jeep")
        await player.keys("ctrl+e", "enter")
        await player.sees("Open it")
        await player.keys("escape", "ctrl+q", "down", "enter")
    (printout,) = lists_folder().iterdir()
    if printout.suffix != ".pdf":
        pytest.skip("nothing here makes a PDF")
    async with edit(printout) as player:
        await player.keys("ctrl+s")
        assert player.saved["units"] == [{"unit": "jeep"}]
    assert sorted(path.name for path in lists_folder().iterdir()) == ["Tan.pdf", "Tan.toml"]


async def test_copy_and_paste_as_text(edit, clipboard):
    async with edit(TANK) as player:
        await player.keys("t", "escape", "ctrl+v", "ctrl+s")
        assert [unit.id for unit in player.units] == ["sniper", "apc"] * 2
        await player.paste("2x Mortar\n3 wizards [40]\n")
        assert (player.units[-1].count, player.report.roster.unread) == (2, ("3 wizards [40]",))
        await player.keys("ctrl+z")
        assert (len(player.units), player.report.roster.unread) == (4, ())
        await player.paste('catalog = "battlesystem"\n[[units]]\nunit = "commander"\n')
        assert 'the list is for "battlesystem"' in player.pane("#frame")


async def test_pasting_at_the_start_asks_for_the_game_and_makes_an_unsaved_list(edit):
    async with edit() as player:
        await player.paste("10 Riflemen with bayonets\nJeep\n")
        await player.pick("Army Men Combat")
        assert [unit.entry.id for unit in player.report.units] == ["riflemen", "jeep"]
        assert "unsaved" in player.screen


async def test_units_are_copied_from_another_list(edit):
    Path("other.toml").write_text(OVER)
    async with edit(TANK) as player:
        await player.keys("i")
        await player.sees("other.toml")
        await player.keys("end")
        await player.keys("enter")
        await player.sees("Copy them all")
        await player.pick("Light tank", "Copy 1 unit")
        assert [(unit.id, len(unit.options)) for unit in player.units[2:]] == [("light-tank", 1)]


async def test_help_palette_and_theme(edit):
    async with edit(TANK) as player:
        await player.keys("question_mark")
        assert "Change a size or a count" in player.screen
        await player.keys("escape", "ctrl+t", "ctrl+p", ["dupl"], "enter")
        assert len(player.units) == 3
        await player.click("Menu", "Footer")
        await player.click("Delete the unit", "#frame")
        assert len(player.units) == 2
    async with edit() as player:
        assert not player.app.current_theme.dark


async def test_the_start_screen_shows_recent_lists_with_their_verdicts(edit):
    async with edit(OVER + 'name = "Too heavy"') as player:
        await player.keys("q")
        await player.sees("✗ Too heavy · Army Men Combat 170/300 points · illegal")
        await player.pick("Too heavy")
        assert player.editor.document.file.path.name == "list.toml"


def test_without_a_terminal_it_prints_help(run):
    bare, named = run(), run("edit", "list.toml")
    assert (bare.status, named.status) == (0, 2)
    assert "Commands:" in bare.out
    assert "listbuilder edit green.toml" in named.out
    assert "needs a terminal" in named.err


async def test_the_hint_names_costs_in_other_resources(edit):
    Path("game.toml").write_text(
        'id = "g"\n[resources.points]\n[resources.tokens]\n[units.mage]\ncost = { tokens = 2 }'
    )
    async with edit('catalog = "game.toml"') as player:
        await player.sees("It also costs 2 tokens")


def test_the_manual_has_every_key():
    manual = (ROOT / "docs/playing.md").read_text(encoding="utf-8")
    keys = [shortcut.key_label for shortcut in (*APP_SHORTCUTS, *LIST_SHORTCUTS) if shortcut.keys]
    assert [key for key in keys if f"`{key}`" not in manual] == []


async def test_a_wrong_stated_price_can_be_forgotten(edit):
    async with edit(
        'catalog = "army-men-combat"\nlimit = 300\ntotal = 1\nunits = [{ unit = "jeep", cost = 1 }]'
    ) as player:
        await player.click("[del]", "#problems")
        assert (player.codes, player.units[0].claimed_cost) == ([], None)


async def test_a_wrong_stated_total_can_be_forgotten(edit):
    async with edit('catalog = "army-men-combat"\nlimit = 300\ntotal = 1\nunits = [{ unit = "jeep" }]') as player:
        await player.keys("tab", "tab", "tab", "delete")
        assert player.codes == []


async def test_only_the_pane_with_the_keys_has_a_lit_frame(edit):
    def lit():
        frames = player.editor.query("#search, #list, #unit, #card, #problems")
        return [frame.id for frame in frames if frame.styles.border_title_style.reverse]

    async with edit('catalog = "army-men-combat"\nlimit = 300\nunits = [{ unit = "jeep" }]') as player:
        for key, frames in (("ctrl+t", "list"), ("tab", "unit"), ("tab", "card"), ("slash", "search")):
            await player.keys(key)
            assert lit() == frames.split()


async def test_a_key_takes_the_hint_back_from_the_mouse(edit):
    async with edit('catalog = "army-men-combat"\nlimit = 300\nunits = [{ unit = "jeep" }]') as player:
        await player.pilot.hover(offset=player.find("Sniper"))
        await player.sees("adds Sniper")
        await player.keys("down")
        assert "Enter edits it" in player.pane("#hint")


def test_a_long_name_breaks_at_its_hyphens_and_by_its_cells():
    assert wrapped("Commander-in-chief", 16) == ("Commander-in-", "chief")
    assert wrapped("一二三四五", 6) == ("一二三", "四五")


async def test_the_card_scrolls_to_its_end(edit):
    async with edit(HEAD + 'units = [{ unit = "heavy-tank" }, { unit = "dragon" }]', (80, 14)) as player:
        await player.keys("tab", "tab")
        top = player.pane("#card")
        await player.keys("down")
        assert player.pane("#card") != top
        await player.keys("pagedown", "pagedown")
        await player.until(lambda: "Heavy tank" not in player.pane("#card"))
        await player.keys(*["pageup"] * 4)
        await player.until(lambda: player.pane("#card") == top)


def test_every_shortcut_of_the_first_release_has_its_action():
    released = (
        "ctrl+n:new ctrl+o:open ctrl+v:paste ctrl+t:switch_theme question_mark:help f1:help ctrl+p:menu ctrl+q:quit "
        "slash:search f:fix c:complete n:rename d:duplicate shift+up:move(-1) left_square_bracket:move(-1) "
        "shift+down:move(1) right_square_bracket:move(1) i:import_units l:settings t:copy ctrl+z:undo ctrl+y:redo "
        "ctrl+s:save s:save_as ctrl+shift+s:save_as ctrl+e:export e:export q:close"
    )
    today = {f"{key}:{one.action}" for one in (*APP_SHORTCUTS, *LIST_SHORTCUTS) for key in one.keys.split(",")}
    assert set(released.split()) <= today


@pytest.mark.parametrize(
    ("typed", "shown"), [("print", "ctrl+e"), ("share", "Copy as text"), ("zzz", "Nothing matches")]
)
async def test_the_command_menu_knows_the_usual_words(edit, typed, shown):
    async with edit(TANK) as player:
        await player.keys("ctrl+p", [typed])
        assert shown in player.pane("#frame")


async def test_a_new_list_asks_for_a_limit_if_its_game_needs_one(edit):
    async with edit(settings=CheckSettings(load_catalog(ROOT / "examples/hedgerow"))) as player:
        await player.keys("ctrl+n", ["Mice"], "enter")
        assert "This game needs a limit." in player.pane("#frame")
        await player.keys(["500"], "enter")
        assert (player.report.roster.name, player.report.limit) == ("Mice", 500)


@pytest.mark.parametrize(
    ("flags", "is_imposed"),
    [
        ((None, "army-men-combat", None), False),
        ((None, "house.toml", None), True),
        ((None, None, 150), True),
        ((ROOT / "examples/garden-cup/event.toml", None, None), True),
    ],
)
async def test_the_top_line_says_when_the_rules_are_not_the_lists_own(edit, flags, is_imposed):
    Path("house.toml").write_text('id = "house"\nname = "House"\nextends = "army-men-combat"\n')
    async with edit(TANK, settings=settings_for(*flags, None)) as player:
        assert ("imposed rules" in player.pane("#title")) == is_imposed
