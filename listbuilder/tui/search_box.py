"""The line above the catalog. While it has the keys, the arrows and Enter still work the matches below."""

from textual import events

from listbuilder.tui.catalog_pane import CatalogPane
from listbuilder.tui.focusing import Unstyled
from listbuilder.tui.inputs import Line
from listbuilder.tui.keys import Command, bindings


class SearchBox(Unstyled, Line):
    BINDINGS = bindings([Command("up", "move(-1)", ""), Command("down", "move(1)", ""), Command("enter", "add", "")])

    def __init__(self, pane: CatalogPane) -> None:
        super().__init__(placeholder="/ to search", id="search")
        self._pane = pane

    def reset(self) -> None:
        self.value = ""
        self._pane.search("")

    def check_consume_key(self, key: str, character: str | None) -> bool:
        """A slash always starts afresh, and a question mark still asks for help."""
        return character not in ("/", "?") and super().check_consume_key(key, character)

    def on_paste(self, event: events.Paste) -> None:
        if "\n" in event.text.strip().replace("\r", "\n"):  # A whole list, which the app takes.
            event.prevent_default()

    def on_input_changed(self) -> None:
        self._pane.search(self.value)

    def on_focus(self) -> None:
        self._pane.repaint()
        self._pane.pointer_moved()

    def on_blur(self) -> None:
        self._pane.repaint()

    def action_move(self, distance: int) -> None:
        self._pane.action_move(distance)

    def action_add(self) -> None:
        self._pane.search(self.value)
        self._pane.action_choose()
