"""The dialogs offer all that the commands do, and speak the list's language."""

import re
from pathlib import Path

import pytest

from listbuilder.intake.check_settings import CheckSettings
from listbuilder.printing import exporting
from listbuilder.printing.options import PrintOptions
from tests.support import marked_language

JEEP = 'catalog = "army-men-combat"\nlimit = 300\nunits = [{ unit = "jeep" }]\n'


async def test_export_takes_every_option_of_the_command(edit, monkeypatch):
    calls = []
    monkeypatch.setattr(exporting, "export_reports", lambda *arguments, warn: calls.append(arguments) or arguments[1])
    Path("tan.toml").write_text(JEEP.replace("jeep", "sniper"))
    async with edit(JEEP, (80, 24)) as player:
        await player.keys("ctrl+e", "down", "right", "down", "right", "down", "down", "down", "right")
        await player.keys(*["down", "space"] * 5, *["down"] * 5, ["tan.tom"], "enter")
        assert "There is no file" in player.pane("#hint")
        await player.keys(["l"], "enter")
        await player.sees("Open it")
    ((reports, path, options),) = calls
    assert [(report.total, report.language) for report in reports] == [(40, "hu"), (10, "hu")]
    assert path == Path("list.pdf").absolute()
    assert options == PrintOptions(
        paper="letter",
        cards="tarot",
        card_each=True,
        backs=True,
        compact=True,
        black_and_white=True,
        without=["roster"],
    )


async def test_export_as_toml_keeps_the_lists_own_file_and_the_way_to_its_catalog(edit):
    Path("house.toml").write_text('id = "house"\nextends = "army-men-combat"\n[units.jeep]\ncost = 41\n')
    async with edit(JEEP.replace("army-men-combat", "house.toml")) as player:
        await player.keys("ctrl+e", "left", "enter")
        assert "Choose another name" in player.pane("#hint")
        await player.keys(["out/copy"], "enter")
        await player.sees("Open it")
    assert CheckSettings().open(Path("out/copy.toml")).total == 41


async def test_a_choice_is_made_with_the_mouse(edit):
    async with edit(JEEP) as player:
        await player.keys("ctrl+e")
        await player.click("PDF", "#fields")
        await player.click("Markdown")
        await player.click("[ ]", after="Black and white")
        assert [player.app.screen.values[id] for id in ("format", "black-and-white")] == [".md", "on"]


async def test_complete_keeps_to_what_the_player_chose(edit):
    async with edit(JEEP) as player:
        await player.keys("c", "w", ["dragon"], "enter")
        assert 'no unit, option or tag "dragon"' in player.pane("#hint")
        await player.keys("ctrl+u", ["recruits, riflemen"], "down", ["recruits"], "enter", "c")
        await player.sees("The first is the best")
        await player.keys("enter")
        assert {unit.id for unit in player.units} == {"jeep", "riflemen"}


async def test_after_a_search_the_arrow_counts_the_member_that_was_added(edit):
    async with edit('catalog = "mud-and-blood"\nunits = [{ unit = "group", options = ["rifleman"] }]') as player:
        await player.add("bomber")
        await player.keys("right", "right")
        assert [(option.id, option.count) for option in player.units[0].options] == [("rifleman", 1), ("bomber", 3)]


async def test_a_click_in_the_footer_is_a_command_even_during_a_search(edit):
    async with edit(JEEP) as player:
        await player.keys("slash")
        await player.click("Settings", "Footer")
        assert "List settings" in player.screen


def unmarked_words(text):
    return set(re.findall(r"[A-Za-z]{3,}", re.sub(r"⟦[^⟧]*⟧", "", text)))


@pytest.mark.parametrize("keys", [[], ["l"], ["question_mark"], ["ctrl+p"], ["plus", "ctrl+q"], ["ctrl+v"]])
async def test_no_word_of_the_editor_is_left_in_english(edit, keys):
    Path("game.toml").write_text('id = "g"\nname = "G"\n[resources.p]\n[units.u]\ncost = 5\n')
    with marked_language() as language:
        async with edit(f'catalog = "game.toml"\nname = "N"\nlanguage = "{language}"\n', (160, 50)) as player:
            await player.keys(*(["enter", "escape", *keys] if keys else []))
            parts = ["#frame"] if keys else ["#title", "#catalog-frame", "#list", "#unit", "#problems", "Footer"]
            words = {word for part in parts for word in unmarked_words(player.pane(part))}
            assert words <= {"list", "toml", "ctrl", "shift", "tab", "esc", "enter", "space", "delete"}
            assert "⟦" in player.pane(parts[-1])


@pytest.mark.parametrize(("flag", "follows"), [(None, True), ("en", False)])
async def test_the_footer_follows_a_change_of_language_unless_a_flag_decides(edit, flag, follows):
    Path("game.toml").write_text('id = "g"\nlanguages = ["en", "xx"]\n[resources.points]\n[units.u]\ncost = 5\n')
    with marked_language():
        async with edit('catalog = "game.toml"', settings=CheckSettings(language=flag)) as player:
            await player.keys("l", "up", "right", "enter")
            await player.pilot.pause(0.05)
            assert player.report.roster.language == "xx"
            assert ("⟦Save⟧" in player.pane("Footer"), "⟦Catalog⟧" in player.screen) == (follows, follows)
