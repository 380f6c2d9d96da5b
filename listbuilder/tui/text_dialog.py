"""A dialog for several lines of text: notes, or a list to paste or copy."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content
from textual.widgets import TextArea

from listbuilder.files.decoding import clean_text
from listbuilder.tui.bars import Bar
from listbuilder.tui.dialogs import Popup
from listbuilder.tui.keys import pressed


class _Area(TextArea, inherit_bindings=False):
    BINDINGS = [replace(binding, priority=True) for binding in Binding.make_bindings(TextArea.BINDINGS)]  # noqa: RUF012


class TextDialog(Popup):
    BINDINGS = pressed(submit="ctrl+s")
    AUTO_FOCUS = "TextArea"

    def __init__(self, title: str, text: str, done: Callable[[str], object] | None, message: str = "") -> None:
        """With no `done`, the text is only shown."""
        super().__init__(title)
        self.BUTTONS = (("^s", "OK", "submit"), *Popup.BUTTONS) if done else (("esc", "Close", "cancel"),)
        self._done, self._message = done, message
        self.area = _Area(clean_text(text), read_only=done is None, compact=True, highlight_cursor_line=False)
        self.area.cursor_blink = False

    def body(self) -> ComposeResult:
        if self._message:
            yield Bar("message", Content(self._message))
        yield self.area

    def on_mount(self) -> None:
        if self._done:
            self.area.move_cursor(self.area.document.end)

    def action_submit(self) -> None:
        self.close(self._done and partial(self._done, clean_text(self.area.text).strip()))
