"""The dialog that draws a form's view, and checks its fields as they are typed."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from rich.cells import cell_len
from textual.app import ComposeResult
from textual.containers import Horizontal, VerticalScroll
from textual.content import Content

from listbuilder.files.decoding import clean_line
from listbuilder.tui.bars import TextBar, clickable, hint_line
from listbuilder.tui.dialogs import CANCEL_BUTTON, OK, Dialog, DialogButton
from listbuilder.tui.inputs import ChoiceBox, TextBox, TickBox
from listbuilder.tui.keys import bindings
from listbuilder.views.forms import Field, FormView

_WIDEST_LABEL = 28


class Form(Dialog):
    BINDINGS = bindings({"enter": "enter", "submit": "ctrl+s", "next": "down,tab", "previous": "up,shift+tab"})
    AUTO_FOCUS = ""
    buttons: Sequence[DialogButton] = (("enter", OK, "submit"), CANCEL_BUTTON)

    def __init__(
        self,
        view: FormView,
        find_error: Callable[[str, str], str | None],
        done: Callable[[Mapping[str, str]], object],
    ) -> None:
        """`find_error` gets a field's id and its text. `done` gets the text of every field by its id."""
        super().__init__(view.title)
        self._view, self._find_error, self._done = view, find_error, done
        self.inputs = {field.id: _input_for(field) for field in view.fields}
        self._marks = {field.id: TextBar(classes="mark") for field in view.fields}
        self._labels = {
            field.id: TextBar(text=Content(clean_line(field.label)), classes="label") for field in view.fields
        }
        self._hint = TextBar("hint")

    @property
    def values(self) -> dict[str, str]:
        return {id: widget.text for id, widget in self.inputs.items()}

    def body(self) -> ComposeResult:
        label_width = min(_WIDEST_LABEL, max(cell_len(field.label) for field in self._view.fields)) + 2
        with VerticalScroll(id="fields", can_focus=False):
            for number, field in enumerate(self._view.fields):
                with Horizontal(classes="field"):
                    self._labels[field.id].styles.width = label_width
                    yield self._labels[field.id]
                    yield self.inputs[field.id]
                    if field.suggestions:
                        texts = (Content.styled(f" {clean_line(text)} ", "on $panel") for text in field.suggestions)
                        links = (clickable(text, f"screen.suggest({number}, {at})") for at, text in enumerate(texts))
                        yield TextBar(text=Content(" ").join(links), classes="suggestions")
                    yield self._marks[field.id]
        yield self._hint

    def on_mount(self) -> None:
        self.set_focus(self.inputs[self._view.first or self._view.fields[0].id])
        self._show_state()

    def on_input_changed(self) -> None:
        self._show_state()

    def on_descendant_focus(self) -> None:
        self._show_state()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Leaves the keys to a choice's list of values while that is open."""
        is_listing = any(isinstance(widget, ChoiceBox) and widget.expanded for widget in self.inputs.values())
        return not (is_listing and action in ("enter", "next", "previous", "cancel"))

    def fill(self, id: str, text: str) -> None:
        if isinstance(box := self.inputs[id], TextBox):
            box.value = text

    def action_suggest(self, field_number: int, suggestion: int) -> None:
        field = self._view.fields[field_number]
        self.fill(field.id, field.suggestions[suggestion])

    def action_next(self) -> None:
        self.focus_next()

    def action_previous(self) -> None:
        self.focus_previous()

    def action_enter(self) -> None:
        """Goes on to the next field that is still wrong, or submits the form if none is."""
        ids = list(self.inputs)
        place = next((index for index, id in enumerate(ids) if self.inputs[id] is self.focused), -1)
        if wrong := [id for id in ids[place + 1 :] if self._error(id)]:
            self.set_focus(self.inputs[wrong[0]])
        else:
            self.action_submit()

    def action_submit(self) -> None:
        if not self._view.accepts_errors and (wrong := [id for id in self.inputs if self._error(id)]):
            self.set_focus(self.inputs[wrong[0]])
        else:
            self.close(partial(self._done, self.values))

    def _show_state(self) -> None:
        """Marks the wrong fields and the focused one, and shows the focused one's error or help."""
        for field in self._view.fields:
            error = self._error(field.id)
            self._marks[field.id].show(Content.styled("✗" if error else "", "$error"))
            self._labels[field.id].set_class(self.inputs[field.id] is self.focused, "-active")
            if self.inputs[field.id] is self.focused:
                self._hint.show(hint_line(error, "error") if error else hint_line(field.help))

    def _error(self, id: str) -> str | None:
        return self._find_error(id, self.inputs[id].text)


def _input_for(field: Field) -> TextBox | ChoiceBox | TickBox:
    if field.kind == "choice":
        return ChoiceBox(field.choices, field.value)
    return TickBox(field.value) if field.kind == "switch" else TextBox(field.value)
