"""Factions, forces and folding, by keys and clicks."""

import random

from listbuilder.tui.panes import Pane
from tests.editing.hedgerow import HEAD, HOST


async def test_a_list_with_allies_is_built_and_saved(edit):
    async with edit(HEAD, (80, 24)) as player:
        await player.pick("Mice")
        await player.add("reeve", "spears", "spears")
        await player.keys("a")
        await player.pick("Allies")
        await player.add("moles", "foreman", "spears")
        await player.keys("ctrl+s")
        assert "Catalog → Allies" in player.screen
        assert player.report.verdict == "legal"
        assert [(unit["unit"], unit["within"]) for unit in player.saved["units"]][2:] == [
            ("mouse-spears", "warband"),
            ("foreman", "allies"),
            ("mole-spears", "allies"),
        ]


async def test_a_unit_is_moved_and_its_force_renamed_and_deleted(edit):
    async with edit(HOST) as player:
        await player.go_to("Scouts")
        await player.keys("m", "up", "enter")
        assert player.units[5].within == "The Queen's Own"
        await player.go_to("The Queen's Own")
        await player.keys("n", "ctrl+u", ["First"], "enter")
        assert player.units[5].within == "First"
        await player.keys("delete", "down", "enter")
        assert [unit.within for unit in player.units] == ["Hired Spades"] * 2
        await player.keys(*["ctrl+z"] * 3)
        assert not player.editor.document.is_changed


async def test_a_click_folds_a_group_for_every_unit_that_has_it(edit):
    async with edit(HOST) as player:
        await player.click("Relics", "#unit")
        assert player.pane("#unit").startswith("▸ Relics (8) (•) Darning Needle 25 (•) Thimble Helm")
        await player.keys("escape")
        await player.go_to("Foreman")
        assert "Razor Shard" not in player.pane("#unit")
        await player.keys("enter", "home", "right")
        assert "Razor Shard" in player.pane("#unit")


async def test_the_cursor_starts_below_the_heading_of_an_open_group(edit):
    async with edit('catalog = "mud-and-blood"') as player:
        await player.add("group")
        await player.keys("enter")
        assert [option.id for option in player.units[0].options] == ["rifleman"]


async def test_repainting_only_what_changed_leaves_no_old_line(edit):
    chance, keys = random.Random(0), ["down", "down", "up", "plus", "minus", "space", "tab", "end", "d", "ctrl+z"]
    async with edit(HOST, (100, 30)) as player:
        await player.app.workers.wait_for_complete()
        for _ in range(25):
            await player.keys(chance.choice(keys))
            await player.previews()
            shown = player.app.export_screenshot(simplify=True)
            for pane in player.editor.query(Pane):
                pane.refresh()
            await player.settle()
            assert player.app.export_screenshot(simplify=True) == shown
