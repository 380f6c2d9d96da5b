"""Textual's input widgets, with bindings that have priority so that they act in the order of the keys."""

from collections.abc import Sequence
from dataclasses import replace

from textual.binding import Binding, BindingType
from textual.content import Content
from textual.geometry import Size
from textual.reactive import Reactive
from textual.widgets import Checkbox, Input, Select

from listbuilder.files.decoding import clean_line
from listbuilder.tui.keys import bindings

_LONGEST_LINE = 500


def with_priority(own: Sequence[BindingType], without: str = "") -> list[BindingType]:
    """Returns a widget's own bindings with priority, leaving out the key `without`."""
    return [replace(binding, priority=True) for binding in Binding.make_bindings(own) if binding.key != without]


class TextBox(Input, inherit_bindings=False):
    """One line of text. It leaves Enter to its dialog."""

    BINDINGS = with_priority(Input.BINDINGS, without="enter")
    virtual_size = Reactive(Size(0, 0))  # Textual's own lays the whole screen out at every letter.

    def __init__(self, value: str = "", placeholder: str = "", id: str | None = None, compact: bool = True) -> None:
        super().__init__(value, placeholder, id=id, compact=compact, max_length=max(_LONGEST_LINE, len(value)))
        self.cursor_blink = False

    @property
    def text(self) -> str:
        return clean_line(self.value)


class ChoiceBox(Select[str], inherit_bindings=False):
    """One of a few values. The arrow keys step through them, and a click lists them all."""

    BINDINGS = bindings({"step(-1)": "left", "step(1)": "right,space"})

    def __init__(self, choices: Sequence[tuple[str, str]], value: str) -> None:
        self._values = [choice for choice, _ in choices]
        options = [(Content(clean_line(label)), choice) for choice, label in choices]
        super().__init__(options, allow_blank=False, value=value or self._values[0], compact=True)

    @property
    def text(self) -> str:
        return self.selection or self._values[0]

    def action_step(self, step: int) -> None:
        self.value = self._values[(self._values.index(self.text) + step) % len(self._values)]


class TickBox(Checkbox, inherit_bindings=False):
    BINDINGS = bindings({"toggle_button": "space,left,right"})

    def __init__(self, value: str) -> None:
        super().__init__(value=bool(value), compact=True)

    @property
    def text(self) -> str:
        return "on" if self.value else ""

    def render(self) -> Content:
        """Leaves an unticked box empty. Textual's own tells the two states apart by colour alone."""
        return Content("[x]" if self.value else "[ ]")
