"""A menu of the shortcuts that apply now, found by typing. Textual's own palette crashes on a quick second Enter."""

from collections.abc import Callable, Sequence
from functools import partial

from textual.app import ComposeResult

from listbuilder.messages import Message
from listbuilder.tui.dialogs import Menu
from listbuilder.tui.inputs import TextBox
from listbuilder.tui.keys import Shortcut, bindings
from listbuilder.views.rows import ViewRow


class CommandMenu(Menu):
    BINDINGS = bindings({"move(-1)": "up", "move(1)": "down", "run": "enter"})
    AUTO_FOCUS = "TextBox"

    def __init__(self, shortcuts: Sequence[Shortcut], run: Callable[[Shortcut], object]) -> None:
        super().__init__(Message("Commands"), [])
        self._items = [
            (ViewRow(self.app.words(each.description), (each.action,), value=each.key_label), partial(run, each))
            for each in shortcuts
        ]
        self._box = TextBox(placeholder=self.app.words(Message("Type to find a command")))
        self.row_list.can_focus = False
        self.set_items(self._items)

    def body(self) -> ComposeResult:
        yield self._box
        yield self.row_list

    def on_input_changed(self) -> None:
        """Keeps the commands that have every typed word, with those that start with the text first."""
        typed = self._box.text.casefold()
        found = [item for item in self._items if all(word in item[0].label.casefold() for word in typed.split())]
        found.sort(key=lambda item: not item[0].label.casefold().startswith(typed))
        self.set_items(found or [(ViewRow(self.app.words(Message("Nothing matches")), role="note"), None)])

    def action_move(self, distance: int) -> None:
        self.row_list.action_move(distance)

    def action_run(self) -> None:
        self.row_list.action_use("choose")
