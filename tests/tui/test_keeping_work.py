"""No work is ever lost."""

import os
from pathlib import Path

import pytest

from listbuilder.catalog.finding import BUNDLED_FOLDER, data_folder
from listbuilder.storage.folders import lists_folder
from tests.support import ROOT

LIST = '# Mine\ncatalog = "army-men-combat"\nlimit = 300\n\n# The scout\n[[units]]\nunit = "sniper"\n'


def text():
    return Path("list.toml").read_text(encoding="utf-8")


def drafts():
    return list(data_folder().glob("drafts/*.toml"))


async def test_opening_and_quitting_writes_nothing(edit):
    async with edit(LIST) as player:
        await player.keys("ctrl+q")
        assert player.app.return_code == 0
    assert (text(), [path.name for path in Path().iterdir()], drafts()) == (LIST, ["list.toml"], [])


@pytest.mark.parametrize(("answer", "has_left", "is_saved"), [("Save", 1, 1), ("Discard", 1, 0), ("Keep", 0, 0)])
async def test_quitting_with_changes_asks(edit, answer, has_left, is_saved):
    async with edit(LIST) as player:
        await player.keys("plus", "ctrl+q", "ctrl+q")
        await player.pick(answer)
        assert (player.app.return_code == 0) == has_left
    assert ("count = 2" in text()) == is_saved
    assert bool(drafts()) != has_left


async def test_the_next_start_offers_unsaved_work_with_its_file_and_comments(edit):
    async with edit(LIST) as player:
        await player.add("jeep")
        await player.keys("shift+up")
    async with edit() as player:
        await player.pick("Decide later")
        assert "Not saved" in player.screen
    async with edit() as player:
        await player.pick("Recover")
        assert ("unsaved" in player.screen, len(drafts())) == (True, 1)
        await player.keys("ctrl+s")
    assert 'unit = "jeep"' in text().partition('# The scout\n[[units]]\nunit = "sniper"')[0]
    assert "# The scout" in text()
    assert list(data_folder().glob("drafts/*")) == []


async def test_a_file_that_changed_on_disk_is_not_overwritten_unasked(edit):
    async with edit(LIST) as player:
        Path("list.toml").write_text(LIST + "# theirs\n")
        await player.keys("plus", "ctrl+s")
        assert "The file has changed" in player.screen
        await player.keys("enter", ["mine"], "enter")
        assert text().endswith("# theirs\n")
        assert "count = 2" in Path("mine.toml").read_text()
        await player.keys("s", ["list"], "enter")
        await player.pick("Replace")
        assert "count = 2" in text()


async def test_a_failed_save_says_why_and_keeps_the_list(edit, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    async with edit(LIST) as player:
        with monkeypatch.context() as patch:
            patch.setattr(os, "fsync", full)
            await player.keys("plus", "ctrl+q", "enter")
            assert "no space" in player.pane("#frame")
            await player.sees("Save often")
        assert (player.app.return_code, text(), player.units[0].count) == (None, LIST, 2)
        await player.keys("escape", "ctrl+s")
        assert "count = 2" in text()


async def test_comments_that_go_with_a_unit_are_mentioned_and_come_back(edit):
    async with edit(LIST + '\n# The ride\n[[units]]\nunit = "jeep"\n') as player:
        await player.keys("down", "delete", "ctrl+s")
        assert "1 comment went with what you removed" in player.screen
        await player.keys("enter", "ctrl+z", "ctrl+s")
        assert '# The ride\n[[units]]\nunit = "jeep"' in text()


async def test_text_is_saved_as_a_new_toml_file(edit):
    typed = "Game: Army Men Combat\nLimit: 150\n\nSniper\n3 wizards [40]\nJeep\n"
    Path("tan.txt").write_text(typed)
    lists_folder().mkdir()
    (lists_folder() / "TAN.toml").write_text("another")
    async with edit(Path("tan.txt")) as player:
        await player.keys("ctrl+s")
        assert player.editor.document.file.path == lists_folder() / "tan-2.toml"
        assert (len(player.saved["units"]), player.saved["unread"]) == (2, ["3 wizards [40]"])
    assert Path("tan.txt").read_text() == typed


async def test_an_example_opens_as_a_new_list(edit):
    example = BUNDLED_FOLDER / "army-men-combat/examples/green-company.toml"
    async with edit(example) as player:
        assert player.editor.document.file.path is None
        await player.keys("ctrl+s")
        assert player.editor.document.file.path == lists_folder() / "Green Company.toml"


async def test_a_name_that_does_not_exist_starts_a_list_there(edit):
    path = Path("club/new.toml").absolute()
    async with edit(new_path=path) as player:
        await player.keys("enter", "enter")
        await player.add("jeep")
        assert not path.parent.exists()
        await player.keys("ctrl+s")
    assert 'unit = "jeep"' in path.read_text()


async def test_a_new_list_asks_before_it_takes_the_place_of_changes(edit):
    async with edit(LIST) as player:
        await player.keys("plus", "ctrl+n", "enter", "enter")
        await player.pick("Save")
        assert player.units == ()
        assert "count = 2" in text()


async def test_browsing_for_a_folder_and_a_file(edit):
    Path("[club]").mkdir()
    async with edit(LIST) as player:
        await player.keys("s", "ctrl+o")
        await player.sees("[club]")
        await player.keys("end")
        await player.keys("enter")
        await player.until(lambda: "[club]" in player.pane("#message"))
        await player.click("OK", "#buttons")
        await player.sees("File name")
        await player.keys("enter", "ctrl+o")
        await player.sees("Open a list")
        await player.keys("escape", "escape", "escape")
        await player.until(lambda: player.app.screen is player.editor)
        assert Path("[club]/list.toml").read_text().startswith("# Mine")


async def test_a_draft_of_the_first_release_is_offered_and_opens_whole(edit):
    """That release wrote the draft and was then killed. Only the name of the player's folder was changed afterwards."""
    (data_folder() / "drafts").mkdir(parents=True)
    (data_folder() / "drafts/old.toml").write_bytes((ROOT / "tests/stored-files/draft.toml").read_bytes())
    async with edit() as player:
        await player.sees('"Zöld Század", with 4 units, was left unsaved')
        await player.keys("enter")
        assert [(unit.id, unit.name, unit.count, unit.size) for unit in player.units] == [
            ("light-tank", None, 1, None),
            ("veterans", "Old Guard", 1, 5),
            ("sniper", None, 2, None),
            ("riflemen", None, 1, 10),
        ]
        assert (player.report.total, player.editor.document.file.path) == (265, Path("/home/ana/green.toml"))
        player.editor.document.save(Path("list.toml").absolute())
    assert text().startswith("# For Saturday at Pekka's\n")
    assert 'unit = "light-tank"  # Borrowed from Ana\n\n# The old guard\n' in text()
    assert 'options = ["grenades"]  # Painted at last' in text()
