"""A dialog for finding a file or a folder, made of textual-fspicker's lists. It is slow to import."""

import os
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

from rich.text import Text
from textual import on
from textual.app import ComposeResult
from textual.containers import Horizontal
from textual_fspicker import Icons
from textual_fspicker.parts import DirectoryNavigation, DriveNavigation

from listbuilder.messages import Layout, Message, Wording
from listbuilder.tui.dialogs import CANCEL_BUTTON, OK, Dialog
from listbuilder.tui.inputs import TextBox
from listbuilder.tui.keys import bindings

Icons.set_picker(lambda path: Text("▸" if os.path.isdir(path) else " "))  # Not every console has the usual emoji.


class Browser(Dialog):
    BINDINGS = bindings({"enter": "enter", "submit": "ctrl+s", "toggle_hidden": "full_stop"})
    AUTO_FOCUS = "DirectoryNavigation"
    buttons = (("^s", OK, "submit"), CANCEL_BUTTON)

    def __init__(self, title: Wording, near: Path, done: Callable[[Path], object], picks_folder: bool = False) -> None:
        """It starts in the folder `near`, or else in the nearest one above it that exists."""
        self._start = next((path for path in (near, *near.parents) if os.path.isdir(path)), Path()).absolute()
        super().__init__(title, str(self._start))
        self._title, self._done, self._picks_folder = title, done, picks_folder
        self._entries = DirectoryNavigation(self._start, double_click_directories=False)
        self._typed = TextBox(placeholder=self.app.words(Message("Or type a name or a path")))

    def body(self) -> ComposeResult:
        with Horizontal(id="browser"):
            if sys.platform == "win32":
                yield DriveNavigation(self._start)
            yield self._entries
        yield self._typed

    def on_mount(self) -> None:
        self._entries.show_files = not self._picks_folder

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "enter" or self.focused is self._typed  # In the lists, Enter is theirs.

    def action_enter(self) -> None:
        """Goes into a folder whose name was typed, and takes any other name as the answer."""
        if self._typed.value and os.path.isdir(path := self._typed_path()):
            self._entries.location, self._typed.value = path, ""
        else:
            self.action_submit()

    def action_submit(self) -> None:
        if self._picks_folder or self._typed.value:
            self.close(partial(self._done, self._typed_path()))
        else:
            self._entries.action_select()

    def action_toggle_hidden(self) -> None:
        self._entries.toggle_hidden()

    @on(DirectoryNavigation.Selected)
    def _take_file(self, event: DirectoryNavigation.Selected) -> None:
        self.close(partial(self._done, event.path))

    @on(DriveNavigation.DriveSelected)
    def _change_drive(self, event: DriveNavigation.DriveSelected) -> None:
        self._entries.location = event.drive_root

    @on(DirectoryNavigation.Changed)
    def _show_folder(self) -> None:
        self.explain(self._title, str(self._entries.location))

    @on(DirectoryNavigation.PermissionError)
    def _show_refusal(self) -> None:
        reason = Message("you may not look into this folder")
        self.explain(self._title, Layout("{folder}: {reason}", folder=str(self._entries.location), reason=reason))

    def _typed_path(self) -> Path:
        return Path(os.path.abspath(self._entries.location / os.path.expanduser(self._typed.value)))
