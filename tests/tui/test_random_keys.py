"""Whatever is pressed, the editor lives, and its list can be saved and read back."""

import random
from pathlib import Path

import click
import pytest

from listbuilder.catalog.finding import BUNDLED_FOLDER, example_files
from listbuilder.formats.toml_writer import roster_data
from listbuilder.intake.opening import read_list
from listbuilder.printing import exporting
from listbuilder.tui import app, copying, paths
from listbuilder.tui import exporting as export_dialog
from tests.editing.hedgerow import HOST

COMMON = "enter enter enter down down down up tab tab right left space escape escape".split()  # noqa: SIM905
RARE = """shift+tab home end pagedown delete backspace plus minus slash question_mark shift+up shift+down a d e f c i l m
n s t 0 7 left_square_bracket ctrl+z ctrl+z ctrl+y ctrl+s ctrl+t ctrl+p ctrl+v""".split()  # noqa: SIM905
SIZES = [(80, 24), (160, 50), (30, 8), (100, 30)]


@pytest.fixture(autouse=True)
def only_the_tests_own_files(monkeypatch, tmp_path):
    """Random keys must not browse the machine, start its programs, or write where they happen to spell."""
    monkeypatch.setattr(click, "launch", lambda _: 0)
    monkeypatch.setattr(exporting, "export_reports", lambda _, path, options, warn: path)
    monkeypatch.setattr("listbuilder.tui.paths.PathForm.path", lambda _, suffix: tmp_path / f"other{suffix}")
    for module in (app, copying, paths, export_dialog):
        monkeypatch.setattr(module, "browse", lambda _app, _title, _near, done, **_: done(tmp_path / "list.toml"))


def assert_it_reads_back(document):
    document.save(Path("last.toml").absolute())
    assert roster_data(read_list("last.toml")) == roster_data(document.roster)


GAMES = ["army-men-combat", "mud-and-blood", "battlesystem"]
LISTS = {game: example_files(BUNDLED_FOLDER / game / "catalog.toml")[0].read_text(encoding="utf-8") for game in GAMES}
LISTS["hedgerow"] = HOST


@pytest.mark.parametrize(("seed", "game"), list(enumerate(LISTS)))
async def test_random_keys_and_clicks(edit, monkeypatch, seed, game):
    monkeypatch.setattr(app.ListBuilder, "exit", lambda *_, **__: None)  # Every round is played, even after a Quit.
    chance = random.Random(seed)
    async with edit(LISTS[game], (80, 24)) as player:
        document = player.editor.document
        for _ in range(6):
            await player.keys(*(chance.choice(chance.choice([COMMON, COMMON, RARE])) for _ in range(20)))
            width, height = player.app.size
            await player.pilot.click(offset=(chance.randrange(width), chance.randrange(height - 1)))
            if chance.random() < 0.25:
                await player.pilot.resize_terminal(*chance.choice(SIZES))
            assert player.app.return_code is None
            document = player.editor.document if player.editor else document
        assert document.history.can_undo or document.history.can_redo
        assert_it_reads_back(document)
