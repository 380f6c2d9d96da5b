"""A dialog for several lines of text: notes, or a list to paste or copy. Its text area is slow to import."""

from collections.abc import Callable
from functools import partial

from textual.app import ComposeResult
from textual.widgets import TextArea

from listbuilder.files.decoding import clean_text
from listbuilder.messages import Wording
from listbuilder.tui.dialogs import CANCEL_BUTTON, CLOSE_BUTTON, OK, Dialog
from listbuilder.tui.inputs import with_priority
from listbuilder.tui.keys import bindings


class _OrderedTextArea(TextArea, inherit_bindings=False):
    BINDINGS = with_priority(TextArea.BINDINGS)


class TextDialog(Dialog):
    BINDINGS = bindings({"submit": "ctrl+s"})
    AUTO_FOCUS = "TextArea"

    def __init__(self, title: Wording, text: str, done: Callable[[str], object] | None, message: Wording = "") -> None:
        """`done` gets the edited text. Without it, the text is only shown."""
        super().__init__(title, message)
        self.buttons = (("^s", OK, "submit"), CANCEL_BUTTON) if done else (CLOSE_BUTTON,)
        self._done = done
        self.area = _OrderedTextArea(clean_text(text), read_only=not done, compact=True, highlight_cursor_line=False)
        self.area.cursor_blink = False

    def body(self) -> ComposeResult:
        yield self.area

    def on_mount(self) -> None:
        if self._done:
            self.area.move_cursor(self.area.document.end)

    def action_submit(self) -> None:
        self.close(self._done and partial(self._done, clean_text(self.area.text).strip()))
