"""Whole screens, compared with the text in screens/. Run with UPDATE_SCREENS=1 to write those files again."""

import os
from pathlib import Path

import pytest

from listbuilder.catalog.finding import BUNDLED_FOLDER
from tests.editing.hedgerow import HOST

SCREENS = Path(__file__).with_name("screens")
GREEN = BUNDLED_FOLDER / "army-men-combat/examples/green-company.toml"
EMPTY = 'catalog = "army-men-combat"\nlimit = 300\n'
ILLEGAL = EMPTY + 'units = [{ unit = "light-tank", options = ["machine-gun"] }, { unit = "snipre" }]\n'


@pytest.mark.parametrize(
    ("name", "source", "size", "keys"),
    [
        ("full-list-large", GREEN, (160, 50), []),
        ("full-list-small", GREEN, (80, 24), []),
        ("empty-list-small", EMPTY, (80, 24), []),
        ("illegal-list-small", ILLEGAL, (80, 24), []),
        ("forces-large", HOST, (160, 50), []),
        ("settings-small", GREEN, (80, 24), ["l"]),
    ],
    ids=lambda value: value if isinstance(value, str) and "\n" not in value else "",
)
async def test_screen(edit, name, source, size, keys):
    async with edit(source, size) as player:
        await player.app.workers.wait_for_complete()
        await player.previews()
        await player.keys(*keys)
        shown = "".join(f"{line.rstrip()}\n" for line in player.lines)
    if os.environ.get("UPDATE_SCREENS"):
        (SCREENS / f"{name}.txt").write_text(shown, encoding="utf-8")
    assert shown == (SCREENS / f"{name}.txt").read_text(encoding="utf-8")
