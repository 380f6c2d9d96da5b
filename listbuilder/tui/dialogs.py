"""The frame of every dialog, and the simplest kind: a menu."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial

from textual.app import App, ComposeResult
from textual.containers import Vertical
from textual.content import Content
from textual.screen import ModalScreen

from listbuilder.files.decoding import clean_line, clean_text
from listbuilder.printing.blocks import capital
from listbuilder.problems import FileError
from listbuilder.tui.bars import Bar, clickable
from listbuilder.tui.keys import pressed
from listbuilder.tui.row import Row
from listbuilder.tui.rows import Rows

Action = Callable[[], object]
Answers = Mapping[str, Action | None]  # By their labels.

_MOST_PROBLEMS = 4


class Popup(ModalScreen[None]):
    BINDINGS = pressed(cancel="escape")
    BUTTONS: Sequence[tuple[str, str, str]] = (("esc", "Cancel", "cancel"),)  # Key, label and action.

    def __init__(self, title: str) -> None:
        super().__init__()
        self.heading = title

    def compose(self) -> ComposeResult:
        with Vertical(id="frame") as frame:
            frame.border_title = Content(clean_line(self.heading))
            yield from self.body()
            keys = (
                clickable(Content.assemble((f" {key} ", "bold $accent"), f"{label} "), f"screen.{action}")
                for key, label, action in self.BUTTONS
            )
            yield Bar("buttons", Content("  ").join(key.stylize_before("on $panel") for key in keys))

    def body(self) -> ComposeResult:
        yield from ()

    def close(self, then: Action | None = None) -> None:
        """`then` runs at once, so that a key typed ahead finds its result."""
        if self.app.screen is self:
            self.app.pop_screen()
            if then:
                then()

    def action_cancel(self) -> None:
        self.close()


class Menu(Popup):
    """Choosing a row closes the menu, and then does what the row says."""

    AUTO_FOCUS = "Rows"

    def __init__(self, title: str, rows: Sequence[Row], message: str = "") -> None:
        super().__init__(title)
        self.message = Bar("message", Content(clean_text(message)))
        self.message.display = bool(message)
        self.rows = Rows(self._closing_first(rows))

    def body(self) -> ComposeResult:
        yield self.message
        yield self.rows

    def show(self, rows: Sequence[Row], message: str) -> None:
        self.message.update(Content(clean_text(message)))
        self.rows.show(self._closing_first(rows), from_top=True)
        self.rows.refresh(layout=True)

    def _closing_first(self, rows: Sequence[Row]) -> list[Row]:
        return [replace(row, choose=partial(self.close, row.choose)) for row in rows]


def question(title: str, message: str, answers: Answers) -> Menu:
    return Menu(title, [Row(label, label, choose=action) for label, action in answers.items()], message)


def tell_failure(app: App[None], title: str, error: FileError, answers: Answers | None = None) -> None:
    lines = []
    for problem in error.problems[:_MOST_PROBLEMS]:
        lines.append(str(problem) + (f"\n{capital(problem.help)}" if problem.help else ""))
    if len(error.problems) > _MOST_PROBLEMS:
        lines.append(f"… and {len(error.problems) - _MOST_PROBLEMS} more")
    dialog = question(title, "\n\n".join(lines), {**(answers or {}), "Close": None})
    dialog.add_class("failure")
    app.push_screen(dialog)
