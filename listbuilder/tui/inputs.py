"""Widgets that take one value."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from textual.binding import Binding
from textual.content import Content
from textual.geometry import Size
from textual.reactive import Reactive
from textual.widget import Widget
from textual.widgets import Input

from listbuilder.files.decoding import clean_line
from listbuilder.tui.bars import clickable
from listbuilder.tui.keys import Command, bindings

_LONGEST_LINE = 500


class Line(Input, inherit_bindings=False):
    BINDINGS = [  # noqa: RUF012 (Textual's own declaration)
        replace(binding, priority=True) for binding in Binding.make_bindings(Input.BINDINGS) if binding.key != "enter"
    ]
    virtual_size = Reactive(Size(0, 0))  # Input's own lays the whole screen out again at every letter.

    def __init__(self, value: str = "", placeholder: str = "", id: str | None = None) -> None:
        super().__init__(value, placeholder, id=id, compact=True, max_length=max(_LONGEST_LINE, len(value)))
        self.cursor_blink = False

    @property
    def text(self) -> str:
        return clean_line(self.value)


class Picker(Widget, can_focus=True):
    """One of a few values, side by side."""

    BINDINGS = bindings([Command("left", "step(-1)", ""), Command("right,space", "step(1)", "")])
    ALLOW_SELECT = False

    def __init__(self, labels: dict[str, str], value: str, on_change: Callable[[], object]) -> None:
        super().__init__()
        self.auto_links = False
        self._labels = labels
        self._values: Sequence[str] = list(labels)
        self._on_change = on_change
        self.text = value if value in labels else self._values[0]

    def render(self) -> Content:
        options = []
        for index, (value, label) in enumerate(self._labels.items()):
            mark, style = ("(•)", "bold") if value == self.text else ("( )", "$quiet")
            unbroken = f"{mark} {clean_line(label)}".replace(" ", "\u00a0")
            options.append(clickable(Content.styled(unbroken, style), f"pick({index})"))
        return Content("  ").join(options)

    def action_step(self, step: int) -> None:
        self.action_pick((self._values.index(self.text) + step) % len(self._values))

    def action_pick(self, index: int) -> None:
        self.text = self._values[index]
        self.refresh()
        self._on_change()
