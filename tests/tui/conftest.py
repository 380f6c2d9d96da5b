import asyncio
import contextlib
import tomllib
from pathlib import Path
from xml.etree import ElementTree

import pyperclip
import pytest
from textual import events
from textual.keys import key_to_character

from listbuilder.intake.check_settings import CheckSettings
from listbuilder.storage.sources import open_document, read_unchecked
from listbuilder.tui.app import ListBuilder
from listbuilder.tui.panes import Pane

CELL_WIDTH = 12.2  # In the units of a screenshot.


class Player:
    """Works the editor with keys and the mouse, and reads the screen."""

    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    @property
    def editor(self):
        return self.app.editor

    @property
    def report(self):
        return self.editor.report

    @property
    def units(self):
        return self.report.roster.units

    @property
    def codes(self):
        return [problem.code for problem in self.report.problems]

    @property
    def saved(self):
        return tomllib.loads(self.editor.document.file.path.read_text(encoding="utf-8"))

    @property
    def lines(self):
        """The screen as plain text, read from a screenshot."""
        width, height = self.app.size
        cells = [[" "] * width for _ in range(height)]
        for text in ElementTree.fromstring(self.app.export_screenshot()).iterfind(".//{*}text[@clip-path]"):
            y, x = int(text.get("clip-path").rpartition("-")[2][:-1]), round(float(text.get("x")) / CELL_WIDTH)
            if letters := text.text.replace("\u00a0", " ").strip("\n"):
                cells[y][x : x + len(letters)] = letters
        return ["".join(line) for line in cells]

    @property
    def screen(self):
        return "\n".join(self.lines)

    def pane(self, selector):
        """The words in one part of the screen, on one line."""
        region = self.app.screen.query_one(selector).content_region
        lines = (line[region.x : region.right] for line in self.lines[region.y : region.bottom])
        return " ".join(" ".join(lines).split())

    async def keys(self, *keys):
        """All at once, as from a fast typist. A text in a list is typed letter by letter."""
        for key in keys:
            if isinstance(key, list):
                for letter in key[0]:
                    self.app.post_message(events.Key(letter, letter))
            else:
                self.app.post_message(events.Key(key, key_to_character(key)))
        await self.settle()

    async def add(self, *names):
        await self.keys(*(key for name in names for key in ("slash", [name], "enter")))

    async def go_to(self, label):
        """With the arrow keys, to the first row of the focused pane that starts so."""
        labels = [row.label for row in self.app.focused.rows if row.key is not None]
        await self.keys("home", *["down"] * next(n for n, text in enumerate(labels) if text.startswith(label)))

    async def pick(self, *labels):
        for label in labels:
            await self.go_to(label)
            await self.keys("enter")

    def find(self, text, within=None, after=""):
        region = self.app.screen.query_one(within).region if within else self.app.screen.region
        lines = self.lines
        for y in range(region.y, region.bottom):
            line = lines[y][: region.right]
            if (start := line.find(after, region.x)) >= 0 and (x := line.find(text, start)) >= 0:
                return x, y
        raise AssertionError(f"no {text!r} in\n{self.screen}")

    async def click(self, text, within=None, after=""):
        await self.pilot.click(offset=self.find(text, within, after))
        await self.settle()

    async def paste(self, text):
        self.app.post_message(events.Paste(text))
        await self.settle()

    async def settle(self):
        done = asyncio.Event()
        if self.app.call_later(done.set):
            while not done.is_set() and self.app.return_code is None:
                await asyncio.sleep(0.002)
        if self.app.return_code is None:
            await self.pilot.pause()

    async def until(self, holds):
        """For what is worked out in the background."""
        async with asyncio.timeout(30):
            while not holds():
                await self.pilot.pause(0.02)

    async def sees(self, text):
        try:
            await self.until(lambda: text in " ".join(self.screen.split()))
        except TimeoutError:
            raise AssertionError(f"no {text!r} in\n{self.screen}") from None

    async def previews(self):
        await self.until(lambda: not any(pane.is_previewing for pane in self.editor.query(Pane)))
        await self.pilot.pause()


@pytest.fixture(autouse=True)
def clipboard(monkeypatch):
    """Tests leave the real one alone."""
    held = [""]
    monkeypatch.setattr(pyperclip, "copy", held.append)
    monkeypatch.setattr(pyperclip, "paste", lambda: held[-1])
    return held


@pytest.fixture
def edit():
    """`async with edit(text) as player` opens list.toml with that text; a path opens that; nothing, the start screen."""

    @contextlib.asynccontextmanager
    async def edit(source=None, size=(120, 40), settings=None, new_path=None, is_loading=False):
        settings = settings or CheckSettings()
        if isinstance(source, str):
            Path("list.toml").write_text(source, encoding="utf-8")
            source = Path("list.toml")
        opener = read_unchecked if is_loading else open_document
        app = ListBuilder(settings, source and opener(source, settings), new_path)
        async with app.run_test(size=size, notifications=True) as pilot:
            player = Player(pilot)
            if not is_loading:
                await player.settle()
            yield player

    return edit
