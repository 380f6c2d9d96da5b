"""One key shows what is left in the player's box, and edits it."""

from pathlib import Path

from listbuilder.cli.options import with_collection
from listbuilder.intake.check_settings import CheckSettings
from listbuilder.problems import Source
from listbuilder.roster.collection import ModelCollection
from tests.support import codes

LIST = 'catalog = "army-men-combat"\nlimit = 300\nunits = [{ unit = "riflemen", size = 10 }, { unit = "jeep" }]\n'
BOX = '# My box.\r\ncatalog = "army-men-combat"\r\n[owned]\r\ninfantry = 24\r\n'


def owning(text=BOX):
    Path("box.toml").write_bytes(text.encode())
    settings = with_collection(CheckSettings(), Path("box.toml"))
    settings.is_collection_editable = True
    return settings


async def test_the_box_shows_what_is_left_and_each_change_is_saved(edit):
    async with edit(LIST, (80, 24), owning()) as player:
        await player.keys("b")
        await player.sees("14 of 24 left")
        await player.sees("The list needs 1 model that you do not own.")
        await player.keys("right")
        await player.sees("15 of 25 left")
        await player.keys("down", "down", "enter", ["2"], "enter")
        await player.sees("You own every model in the list.")
        assert Path("box.toml").read_bytes().decode() == BOX.replace("24", "25") + "jeep = 2\r\n"
        assert not player.editor.document.is_changed


async def test_undo_shows_the_collection_as_it_is_now(edit):
    async with edit(LIST, settings=owning(BOX + "jeep = 1\r\n")) as player:
        await player.keys("d", "b", "delete", "escape", "ctrl+z")
        assert codes(player.editor.report.problems) == ["not-owned"]


async def test_fix_offers_to_bring_a_legal_list_within_the_box(edit):
    async with edit(LIST, settings=owning()) as player:
        await player.keys("f")
        await player.sees("remove Jeep")


async def test_a_new_file_is_started_and_a_change_made_elsewhere_is_kept(edit):
    settings = CheckSettings()
    settings.collection = ModelCollection(source=Source("box.toml"))
    async with edit(LIST, settings=settings) as player:
        await player.keys("b", "right")
        assert Path("box.toml").read_text() == 'catalog = "army-men-combat"\n\n[owned]\nriflemen = 1\n'
        Path("box.toml").write_text("[owned]\nriflemen = 1\nsniper = 3\n")
        await player.keys("right")
        assert player.editor.report.collection.owned == {"riflemen": 2, "sniper": 3}


async def test_a_file_that_has_become_unreadable_is_left_alone(edit):
    async with edit(LIST, settings=owning()) as player:
        Path("box.toml").write_text("[owned\n")
        await player.keys("b", "right")
        await player.sees("The collection was not saved")
        assert Path("box.toml").read_text() == "[owned\n"


async def test_a_list_for_another_game_goes_without_the_collection(edit):
    async with edit(LIST, settings=owning(BOX.replace("army-men-combat", "battlesystem"))) as player:
        await player.keys("b")
        await player.sees("Your collection is for another game.")
