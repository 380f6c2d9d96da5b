"""One key shows a unit's odds, and an option's hint says what it would add."""

from pathlib import Path

from tests.support import ROOT

SQUAD = 'catalog = "army-men-combat"\nlimit = 300\nunits = [{ unit = "riflemen", size = 5 }, { unit = "sniper" }]\n'


async def test_the_odds_follow_the_settings_from_unit_to_unit(edit):
    async with edit(SQUAD, (80, 24)) as player:
        await player.keys("o")
        await player.sees("5 Riflemen Shooting Casualties 1.25, Pinned 5%")
        await player.keys("s", ["far"])
        assert "must be a number" in player.pane("#hint")
        await player.keys(*["backspace"] * 3, ["24"], "down", "space", "enter")
        await player.sees("Shooting Casualties 0.87")
        await player.keys("escape", "down", "o")
        await player.sees("Odds: Sniper")
        await player.sees("Distance: 24″, Cover: yes")
        assert not player.editor.history.can_undo


async def test_an_option_says_what_it_would_add(edit):
    async with edit(SQUAD) as player:
        await player.keys("enter")
        await player.go_to("Bazooka")
        await player.previews()
        assert "Shooting against 5 Riflemen: Casualties 1.25 → 1.87." in player.pane("#hint")
        assert "Shooting against APC: Destroyed 10% → " in player.pane("#hint")
        assert "Melee" not in player.pane("#hint")


async def test_a_game_without_attacks_or_with_faulty_ones_says_so(edit):
    for rules, said in (
        ('remove = ["attacks"]', "describes no attacks"),
        ('attacks.melee.steps.needs = "2d6"', "is wrong"),
    ):
        Path("club.toml").write_text(f'id = "club"\nextends = "army-men-combat"\n{rules}')
        async with edit(SQUAD.replace("army-men-combat", "club.toml")) as player:
            await player.keys("enter")
            await player.previews()
            await player.keys("o")
            await player.sees(said)


async def test_odds_that_need_no_target_are_shown_once(edit):
    async with edit((ROOT / "catalogs/mud-and-blood/examples/trench-raid.toml").read_text("utf-8")) as player:
        await player.go_to("Covering party")
        await player.keys("o", "s")
        await player.sees("Any target Automatic fire Jam 32%")
