"""A dialog of labelled fields, checked as they are typed."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from rich.cells import cell_len
from textual.app import ComposeResult
from textual.containers import Horizontal, VerticalScroll
from textual.content import Content

from listbuilder.files.decoding import clean_line
from listbuilder.tui.bars import Bar, clickable, hint_line
from listbuilder.tui.dialogs import Popup
from listbuilder.tui.inputs import Line, Picker
from listbuilder.tui.keys import pressed

_WIDEST_LABEL = 24


class Field(NamedTuple):
    id: str
    label: str
    value: str = ""
    help: str = ""
    fault: Callable[[str], str | None] | None = None  # What is wrong with a text, if anything.
    offers: Sequence[str] = ()  # Texts that a click fills in.
    choices: dict[str, str] | None = None  # Labels by value, if there are no other values.


class Form(Popup):
    BINDINGS = pressed(enter="enter", submit="ctrl+s", next="down,tab", previous="up,shift+tab")
    BUTTONS = (("enter", "OK", "submit"), *Popup.BUTTONS)

    def __init__(
        self,
        title: str,
        fields: Sequence[Field],
        done: Callable[[Mapping[str, str]], object],
        first: str | None = None,
        is_strict: bool = True,
    ) -> None:
        """Unless it `is_strict`, the form also takes values with a fault."""
        super().__init__(title)
        self.fields, self._done, self._is_strict = fields, done, is_strict
        self._first = first or fields[0].id
        self.inputs = {
            field.id: Picker(field.choices, field.value, self.changed) if field.choices else Line(field.value)
            for field in fields
        }
        self._marks = {field.id: Bar().add_class("mark") for field in fields}
        self.hint = Bar("hint")

    @property
    def values(self) -> dict[str, str]:
        return {id: widget.text for id, widget in self.inputs.items()}

    def body(self) -> ComposeResult:
        room = min(_WIDEST_LABEL, max(cell_len(field.label) for field in self.fields)) + 2
        with VerticalScroll(id="fields", can_focus=False):
            for number, field in enumerate(self.fields):
                with Horizontal(classes="field"):
                    label = Bar(content=Content(clean_line(field.label))).add_class("label")
                    label.styles.width = room
                    yield label
                    yield self.inputs[field.id]
                    if field.offers:
                        offers = (
                            clickable(
                                Content.styled(f" {clean_line(text)} ", "on $panel"), f"screen.fill({number}, {at})"
                            )
                            for at, text in enumerate(field.offers)
                        )
                        yield Bar(content=Content(" ").join(offers)).add_class("offers")
                    yield self._marks[field.id]
        yield self.hint

    def on_mount(self) -> None:
        self.set_focus(self.inputs[self._first])
        self.changed()

    def on_input_changed(self) -> None:
        self.changed()

    def on_descendant_focus(self) -> None:
        self.changed()

    def changed(self) -> None:
        for field in self.fields:
            fault, is_checked = self._fault(field), field.fault and self.inputs[field.id].text
            mark = Content.styled("✗", "$error") if fault else Content.styled("✓" if is_checked else "", "$success")
            self._marks[field.id].show(mark)
            if self.inputs[field.id] is self.focused:
                self.hint.show(hint_line("error", fault) if fault else hint_line("quiet", field.help))

    def action_fill(self, number: int, offer: int) -> None:
        field = self.fields[number]
        if isinstance(line := self.inputs[field.id], Line):
            line.value = field.offers[offer]

    def action_next(self) -> None:
        self.focus_next()

    def action_previous(self) -> None:
        self.focus_previous()

    def action_enter(self) -> None:
        """Goes on to the next field that is still wrong, if there is one."""
        widgets = list(self.inputs.values())
        at = widgets.index(self.focused) if isinstance(self.focused, Line | Picker) else -1
        if waiting := [field for field in self.fields[at + 1 :] if self._fault(field)]:
            self.set_focus(self.inputs[waiting[0].id])
        else:
            self.action_submit()

    def action_submit(self) -> None:
        if wrong := [field for field in self.fields if self._is_strict and self._fault(field)]:
            self.set_focus(self.inputs[wrong[0].id])
        else:
            self.close(partial(self._done, self.values))

    def _fault(self, field: Field) -> str | None:
        return field.fault(self.inputs[field.id].text) if field.fault else None
