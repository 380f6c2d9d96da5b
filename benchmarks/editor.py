"""Times the editor in a pseudo-terminal of 160×50, beside a bare Textual app. It needs a Unix-like system."""

import contextlib
import itertools
import os
import select
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from pathlib import Path

from benchmarks import generated
from benchmarks.figures import Figure
from listbuilder.catalog.finding import BUNDLED_FOLDER
from listbuilder.formats.toml_writer import write_toml

_BARE = """
import sys
from textual.app import App
from textual.widgets import Footer, OptionList

class Bare(App):
    def compose(self):
        yield OptionList(*(f"Row {number}" for number in range(int(sys.argv[1]))))
        yield Footer()

Bare().run()
"""
_UP, _DOWN, _UNDO, _REDO, _BACK = "\x1b[A", "\x1b[B", "\x1a", "\x19", "\x1b[Z"
_PAUSES = (0.15, 0.2, 0.15, 0.4)  # These seconds between keys give bursts, and pauses in which work may start.
_SILENCE = 0.03  # A repaint has ended when nothing more is written for this long.
_STARTS = 21


class _Terminal:
    def __init__(self, command: Sequence[object], first_text: str) -> None:
        import pty
        import termios

        self._side, child = pty.openpty()
        termios.tcsetwinsize(child, (50, 160))
        environment = {**os.environ, "TERM": "xterm-256color", "COLUMNS": "160", "LINES": "50"}
        environment["TEXTUAL_FPS"] = "240"  # The editor sets this for itself, so the bare app gets it too.
        # As when it is installed, the package is compiled once and not at every start.
        environment |= {
            "PYTHONDONTWRITEBYTECODE": "",
            "PYTHONPYCACHEPREFIX": f"{os.environ['LISTBUILDER_DATA']}/compiled",
        }
        start, seen = time.perf_counter(), b""
        self._process = subprocess.Popen(
            list(map(str, command)), stdin=child, stdout=child, stderr=child, env=environment
        )
        os.close(child)
        while first_text.encode() not in seen:
            seen += self._read(30) or sys.exit(f"{command} never showed {first_text}")
        self.first_screen = (time.perf_counter() - start) * 1000

    def press(self, key: str, pause: float) -> float:
        """Returns the milliseconds until the repaint ends. Background work that earlier keys began goes on."""
        start = time.perf_counter()
        os.write(self._side, key.encode())
        if not self._read(5):
            sys.exit(f"{key!r} changed nothing on the screen")
        end = time.perf_counter()
        while self._read(_SILENCE):
            end = time.perf_counter()
        self.wait(start + pause - time.perf_counter())
        return (end - start) * 1000

    def wait(self, seconds: float) -> None:
        end = time.perf_counter() + seconds
        while (left := end - time.perf_counter()) > 0:
            self._read(left)

    def close(self) -> None:
        self._process.kill()
        self._process.wait()
        os.close(self._side)
        for draft in Path(os.environ["LISTBUILDER_DATA"]).glob("drafts/*"):
            draft.unlink()

    def _read(self, seconds: float) -> bytes:
        return os.read(self._side, 1 << 16) if select.select([self._side], [], [], seconds)[0] else b""


def measure(folder: Path) -> Iterator[Figure]:
    generated.write_catalog(folder)
    large = folder / "host.toml"
    large.write_text(write_toml(generated.roster(100)), encoding="utf-8")
    small = BUNDLED_FOLDER / "army-men-combat/examples/green-company.toml"
    edit, bare = (sys.executable, "-m", "listbuilder", "edit"), (sys.executable, "-c", _BARE)

    starts = {
        "bare": ((*bare, 20), "Row 1"),
        "Editor's start screen": (edit, "Examples"),
        "Editor's first screen, with a 300-point list": ((*edit, small), "Problems"),
        "Editor's first screen, with 2,000 units: the list before its prices": ((*edit, large), "unit-3"),
    }
    times: dict[str, list[float]] = {name: [] for name in starts}
    for _ in range(_STARTS + 1):
        for name, start in starts.items():
            with contextlib.closing(_Terminal(*start)) as terminal:
                times[name].append(terminal.first_screen)
    floor, bare_name = statistics.median(times.pop("bare")[1:]), "a bare Textual app"
    for name, taken in times.items():
        yield Figure(name, statistics.median(taken[1:]), bare_name, floor, most_ratio=2)

    key_floor = _percentile(_Terminal((*bare, generated.UNITS), "Row 1"), [_DOWN] * 100)
    floor_name = "an arrow key in a bare list of 2,000 rows"
    quick = _percentile(_Terminal((*edit, small), "Problems"), _session("veter"))
    yield Figure("Editor's key to repaint, 95th percentile", quick, floor_name, key_floor, most_ratio=2)
    terminal = _Terminal((*edit, large), "Problems")
    yield Figure("Editor's first verdict, with 2,000 units and a list of 100", terminal.first_screen)
    slow = _percentile(terminal, _session("elite"))
    yield Figure("Key to repaint, with 2,000 units and a list of 100", slow, floor_name, key_floor, most_ratio=2)


def _session(name: str) -> list[str]:
    """Returns keys that move, search, add, pick, count and undo. They start and end in the list."""
    once = [_DOWN, _DOWN, "+", "-", _UP, "/", *name, "\r", _DOWN, " ", _DOWN, _DOWN, " ", _UP, _UNDO, _REDO]
    return [*once, _UNDO, _UNDO, _UNDO, _BACK, "\x1b[H"] * 12


def _percentile(terminal: _Terminal, keys: Sequence[str]) -> float:
    with contextlib.closing(terminal):
        terminal.wait(1)
        return statistics.quantiles(map(terminal.press, keys, itertools.cycle(_PAUSES)), n=20)[-1]
