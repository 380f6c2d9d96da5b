"""The frame of every dialog, and the simplest dialogs: a menu, a question and the report of a failure."""

from collections.abc import Callable, Sequence
from functools import partial

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.screen import ModalScreen
from textual.widgets import Button, Static

from listbuilder.messages import Joined, Layout, Message, Plural, Wording, capitalize
from listbuilder.problems import FileError
from listbuilder.tui.bars import set_title
from listbuilder.tui.base import BaseApp
from listbuilder.tui.keys import bindings
from listbuilder.tui.row_list import RowList
from listbuilder.views.rows import Action, ViewRow

Callback = Callable[[], object]
MenuItem = tuple[ViewRow, Callback | None]
Answer = tuple[Wording, Callback | None]
DialogButton = tuple[str, Message, str]  # These are its key, its label and its action.

OK, CLOSE = Message("OK"), Message("Close")
CANCEL_BUTTON: DialogButton = ("esc", Message("Cancel"), "cancel")
CLOSE_BUTTON: DialogButton = ("esc", CLOSE, "cancel")

_MOST_PROBLEMS = 4


class Dialog(ModalScreen[None]):
    BINDINGS = bindings({"cancel": "escape"})
    buttons: Sequence[DialogButton] = (CANCEL_BUTTON,)
    app: BaseApp

    def __init__(self, title: Wording, message: Wording = "") -> None:
        super().__init__()
        self.frame, self._message = Vertical(id="frame"), Static(id="message", markup=False)
        self.explain(title, message)

    def compose(self) -> ComposeResult:
        with self.frame:
            yield self._message
            yield from self.body()
            with Horizontal(id="buttons"):
                for key, label, action in self.buttons:
                    text = Content.assemble((key, "bold $accent"), " ", self.app.words(label))
                    button = Button(text, action=f"screen.{action}", compact=True)
                    button.can_focus, button.active_effect_duration = False, 0
                    yield button

    def body(self) -> ComposeResult:
        """Yields the widgets between the message and the buttons."""
        yield from ()

    def explain(self, title: Wording, message: Wording) -> None:
        """Sets the title, and the text at the top."""
        set_title(self.frame, self.app.words(title))
        self._message.update(Content(self.app.words(message)))
        self._message.display = bool(message)

    def close(self, then: Callback | None = None) -> None:
        """Closes the dialog and runs `then` at once, so that a key typed ahead finds its result."""
        if self.app.screen is self:
            self.app.pop_screen()
            if then:
                then()

    def action_cancel(self) -> None:
        self.close()


class Menu(Dialog):
    """A dialog of rows. Choosing one closes the menu and then runs that row's callback."""

    AUTO_FOCUS = "RowList"

    def __init__(self, title: Wording, items: Sequence[MenuItem], message: Wording = "") -> None:
        super().__init__(title, message)
        self.row_list = RowList(self.use)
        self.set_items(items)

    def body(self) -> ComposeResult:
        yield self.row_list

    def set_items(self, items: Sequence[MenuItem]) -> None:
        self._row_callbacks = {row.key: callback for row, callback in items}
        self.row_list.show([row for row, _ in items], from_top=True)

    def use(self, row: ViewRow, field: str) -> None:
        if field == "choose":
            self.close(self._row_callbacks[row.key])


def menu_items(rows: Sequence[ViewRow], perform: Callable[[Action], object]) -> list[MenuItem]:
    return [(row, partial(perform, row.choose) if row.choose else None) for row in rows]


def ask(app: BaseApp, title: Wording, message: Wording, *answers: Answer) -> Menu:
    """Shows a question, and runs the callback of the answer that the player picks."""
    items = [(ViewRow(app.words(label), (number,)), callback) for number, (label, callback) in enumerate(answers)]
    menu = Menu(title, items, message)
    if answers[-1][0] in (CLOSE, OK):  # It only tells of something, so there is nothing to cancel.
        menu.buttons = (CLOSE_BUTTON,)
    app.push_screen(menu)
    return menu


def tell_failure(app: BaseApp, title: Wording, error: FileError, *answers: Answer) -> None:
    parts: list[Wording] = []
    for problem in (problem.in_language(app.language) for problem in error.problems[:_MOST_PROBLEMS]):
        parts.append(f"{problem}\n{capitalize(problem.help)}" if problem.help else str(problem))
    if (unshown := len(error.problems) - _MOST_PROBLEMS) > 0:
        parts.append(Layout("… {more}", more=Plural("{count} more", "{count} more", count=unshown)))
    ask(app, title, Joined("\n\n", parts), *answers, (CLOSE, None)).add_class("failure")
