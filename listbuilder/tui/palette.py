"""Every command that applies now, found by its name. Textual's own palette crashes on a quick second Enter."""

from collections.abc import Callable, Sequence
from functools import partial

from textual.app import ComposeResult

from listbuilder.tui.dialogs import Menu
from listbuilder.tui.inputs import Line
from listbuilder.tui.keys import Command, bindings
from listbuilder.tui.row import Row

_KEYS = {"up": "move(-1)", "down": "move(1)", "enter": "run"}


class Palette(Menu):
    BINDINGS = bindings(Command(key, action, "") for key, action in _KEYS.items())
    AUTO_FOCUS = "Line"

    def __init__(self, commands: Sequence[Command], run: Callable[[Command], object]) -> None:
        self._commands, self._run = commands, run
        super().__init__("Commands", self._matches(""))
        self._line = Line(placeholder="Type to find a command")
        self.rows.can_focus = False

    def body(self) -> ComposeResult:
        yield self._line
        yield self.rows

    def on_input_changed(self) -> None:
        self.show(self._matches(self._line.text), "")

    def action_move(self, distance: int) -> None:
        self.rows.action_move(distance)

    def action_run(self) -> None:
        self.rows.action_choose()

    def _matches(self, typed: str) -> list[Row]:
        words = typed.lower().split()
        found = [c for c in self._commands if all(word in f"{c.title} {c.help}".lower() for word in words)]
        found.sort(key=lambda c: (not c.title.lower().startswith(typed.lower()), typed.lower() not in c.title.lower()))
        return [Row(c.title, c, value=c.key, choose=partial(self._run, c)) for c in found]
