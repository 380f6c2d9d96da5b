"""The bottom line of shortcuts, in the present language and cut to the width of the terminal."""

from collections.abc import Sequence
from typing import ClassVar

from rich.cells import cell_len
from textual.binding import ActiveBinding, Binding
from textual.screen import Screen
from textual.widgets import Footer

from listbuilder.tui.base import BaseApp
from listbuilder.tui.keys import APP_SHORTCUTS, LIST_SHORTCUTS

_SHORTCUTS = {shortcut.action: shortcut for shortcut in (*APP_SHORTCUTS, *LIST_SHORTCUTS)}
_SPACES_AROUND_A_KEY = 3


class MainScreen(Screen[None]):
    """A screen that is not a dialog. It decides what its footer shows."""

    FOOTER_ACTIONS: ClassVar[Sequence[str]] = ()  # The most useful come first, as the last may not fit.
    app: BaseApp

    @property
    def active_bindings(self) -> dict[str, ActiveBinding]:
        """The shortcuts for the footer: as many as fit, and always Help and Menu."""
        shown = []
        for shortcut in (_SHORTCUTS[action] for action in (*self.FOOTER_ACTIONS, "help", "menu")):
            label, key = self.app.words(shortcut.label or ""), shortcut.key_label.replace("ctrl+", "^")
            binding = Binding(shortcut.key, shortcut.action, label, key_display=key)
            shown.append(ActiveBinding(self.app if shortcut in APP_SHORTCUTS else self, binding, True))
        while len(shown) > 2 and sum(_width(active.binding) for active in shown) > self.app.size.width:
            del shown[-3]
        return {active.binding.key: active for active in shown}


class ShortcutFooter(Footer):
    """A footer that is rebuilt only when its keys change. Textual's own is rebuilt whenever the focus moves."""

    def __init__(self) -> None:
        super().__init__(show_command_palette=False)
        self._shown: object = None
        self._is_on_screen = False

    def on_show(self) -> None:
        """Builds the keys after the first frame, because Textual draws nothing while it builds them."""
        self.app.call_later(self.call_after_refresh, self._show_keys)

    def _show_keys(self) -> None:
        self._is_on_screen = True
        self.screen.refresh_bindings()

    def bindings_changed(self, screen: Screen[object]) -> None:
        if self._is_on_screen and self.app.app_focus and self._shown != (shown := screen.active_bindings):
            self._shown = shown
            super().bindings_changed(screen)


def _width(binding: Binding) -> int:
    return cell_len(f"{binding.key_display}{binding.description}") + _SPACES_AROUND_A_KEY
