"""The dialog that lists the keys and the marks."""

from collections.abc import Sequence

from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widgets import Static

from listbuilder.messages import Message
from listbuilder.tui.dialogs import CLOSE_BUTTON, Dialog
from listbuilder.tui.keys import APP_SHORTCUTS, LIST_SHORTCUTS, bindings
from listbuilder.tui.row_text import wrapped
from listbuilder.tui.themes import MARKS

_WIDTH, _FRAME, _KEY_COLUMN = 90, 5, 16  # These are in columns. The style sheet gives the dialog this width.
_MOVING = (
    ("↑ ↓", Message("Move within a pane")),
    ("tab, shift+tab", Message("Go to the next or the previous pane")),
    ("esc", Message("Go back to the list, or close a dialog")),
    ("enter, space", Message("Add, pick or open; on a problem, go to its unit")),
    ("← →, - +", Message("Change a size or a count, or fold a group")),
    ("delete", Message("Remove a unit, an option, a link or a flagged item")),
)
_MARKS = (
    (MARKS["error"], Message("It breaks a rule, or would; the hint line says which")),
    (MARKS["warning"], Message("It gets a warning, or would; the list stays legal")),
    (MARKS["never"], Message("No legal list can hold it at this limit")),
    ("", Message("A dimmed row costs more than you have left")),
)
_SECTIONS: Sequence[tuple[Message, Sequence[tuple[str, Message]]]] = (
    (Message("Moving about"), _MOVING),
    (Message("Marks"), _MARKS),
    (Message("List"), [(shortcut.key_label, shortcut.description) for shortcut in LIST_SHORTCUTS if shortcut.keys]),
    (Message("Anywhere"), [(shortcut.key_label, shortcut.description) for shortcut in APP_SHORTCUTS]),
)


class Help(Dialog):
    BINDINGS = bindings({"cancel": "question_mark,q,enter"})
    buttons = (CLOSE_BUTTON,)

    def __init__(self) -> None:
        super().__init__(Message("Help"))

    def body(self) -> ComposeResult:
        words, room = self.app.words, min(self.app.size.width, _WIDTH) - _FRAME - _KEY_COLUMN
        first_steps = Message("Press /, type a unit's name and press Enter. Pick its options, then ctrl+e to print.")
        lines = [Content(words(first_steps))]
        for title, rows in _SECTIONS:
            lines.append(Content.styled(f"\n{words(title)}", "bold $primary"))
            for key, text in rows:
                wrapped_text = f"\n{' ' * _KEY_COLUMN}".join(wrapped(words(text), room))
                lines.append(Content.assemble((key.ljust(_KEY_COLUMN), "bold $accent"), wrapped_text))
        with VerticalScroll(id="fields"):
            yield Static(Content("\n").join(lines))
