"""A list whose catalog is large is shown before the catalog has loaded."""

from pathlib import Path

from listbuilder.intake.check_settings import CheckSettings
from listbuilder.storage.sources import read_unchecked
from listbuilder.tui.app import ListBuilder

LIST = 'catalog = "game.toml"\nname = "[/bold] host"\nunits = [{ unit = "spears", count = 2 }]\n'
CATALOG = (
    'format = 1\nid = "game"\nname = "Game"\n[resources.points]\n[units.spears]\ncost = 5\n[units.bows]\ncost = 7\n'
)


def test_only_a_large_catalog_is_waited_for():
    Path("list.toml").write_text(LIST)
    for padding, is_slow in ((0, False), (200_000, True)):
        Path("game.toml").write_text(CATALOG + "\n" * padding)
        assert read_unchecked(Path("list.toml"), CheckSettings()).is_slow_to_check(CheckSettings()) == is_slow


async def test_keys_typed_before_and_while_it_loads_are_kept_in_their_order(edit, monkeypatch):
    Path("game.toml").write_text(CATALOG)
    monkeypatch.setattr(ListBuilder, "on_ready", lambda _: None)
    async with edit(LIST, is_loading=True) as player:
        await player.keys("plus", "slash", ["bo"])
        assert "[/bold] host" in player.screen
        assert "2× spears" in player.screen
        assert "LEGAL" not in player.screen
        player.app.call_later(player.app.finish_loading)
        await player.keys(["ws"], "enter", "ctrl+s")
        assert player.saved["units"] == [{"unit": "spears", "count": 3}, {"unit": "bows"}]


async def test_a_broken_catalog_ends_the_editor_with_its_error(edit):
    Path("game.toml").write_text(CATALOG + "cots = 1\n")
    async with edit(LIST, is_loading=True) as player:
        await player.until(lambda: player.app.failure)
    assert "cots" in str(player.app.failure)


async def test_recovering_a_draft_asks_about_what_was_typed_meanwhile(edit, monkeypatch):
    Path("game.toml").write_text(CATALOG)
    async with edit(LIST) as player:
        await player.keys("minus")
    monkeypatch.setattr(ListBuilder, "on_ready", lambda _: None)
    async with edit(LIST, is_loading=True) as player:
        await player.keys("plus", "down", "down", "enter")
        player.app.call_later(player.app.finish_loading)
        await player.sees("Recover it")
        await player.keys("enter")
        assert ("Save first?" in player.screen, player.units[0].count) == (True, 3)
