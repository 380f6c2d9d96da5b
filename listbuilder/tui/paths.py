"""Asking for files and folders, and showing where they are."""

import os
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from listbuilder.files.decoding import clean_line
from listbuilder.files.writing import safe_stem
from listbuilder.messages import Message, Wording
from listbuilder.storage.document import Document
from listbuilder.storage.folders import recent_lists
from listbuilder.tui.base import BaseApp
from listbuilder.tui.dialogs import CANCEL_BUTTON, OK
from listbuilder.tui.forms import Form
from listbuilder.tui.keys import bindings
from listbuilder.views.forms import Field, FormView

FILE_EXISTS = Message("The file exists")


class PathForm(Form):
    """A form with fields for a file's name and its folder, which other fields may come before and after."""

    BINDINGS = bindings({"browse": "ctrl+o"})
    buttons = (("enter", OK, "submit"), ("^o", Message("Browse"), "browse"), CANCEL_BUTTON)

    def __init__(
        self,
        title: Wording,
        proposed: Path,
        done: Callable[[Mapping[str, str]], object],
        before: Sequence[Field] = (),
        after: Sequence[Field] = (),
    ) -> None:
        words, folder = self.app.words, shown_path(proposed.parent)
        own = (
            Field("file", words(Message("File name")), proposed.stem, words(Message("Its ending is added for you."))),
            Field("folder", words(Message("Folder")), folder, words(Message("It is made if it does not exist."))),
        )
        super().__init__(FormView(words(title), (*before, *own, *after)), self.find_error, done)
        self._proposed = proposed

    def find_error(self, field: str, text: str) -> str | None:
        name = os.path.basename(text) if field == "file" else text  # noqa: PTH119 (a name may be a whole path)
        if field in ("file", "folder") and not name:
            return self.app.words(Message("This cannot be left empty."))
        if field == "file" and not (safe_stem(name, "") == name.strip(" .-") != ""):
            return self.app.words(Message('Not every system allows that name. Try "{name}".', name=safe_stem(name)))
        return None

    def path(self, suffix: str) -> Path:
        """Returns the file that the two fields name, with the suffix added unless it was typed."""
        name, folder = self.values["file"], self.values["folder"]
        # A field tidies spaces, which must not change a path that the player left as it was proposed.
        if folder == clean_line(shown_path(self._proposed.parent)):
            folder = str(self._proposed.parent)
        if name == clean_line(self._proposed.stem):
            name = self._proposed.stem
        name = os.path.expanduser(name if name.lower().endswith(suffix) else name + suffix)
        return Path(os.path.abspath(Path(os.path.expanduser(folder), name)))

    def action_browse(self) -> None:
        def picked(folder: Path) -> None:
            self.fill("folder", shown_path(folder))

        browse(self.app, Message("Choose a folder"), self.path("").parent, picked, picks_folder=True)


def browse(
    app: BaseApp, title: Wording, near: Path, done: Callable[[Path], object], picks_folder: bool = False
) -> None:
    from listbuilder.tui.browsing import Browser

    app.push_screen(Browser(title, near, done, picks_folder))


def usual_folder(document: Document | None) -> Path:
    """Returns the folder of the open list, or else that of the latest one."""
    path = document.file.path if document else None
    return next((file.parent for file in (path, *recent_lists()) if file), Path.cwd())


def shown_path(path: Path) -> str:
    """Returns a path as text, with `~` for the home folder on systems where people know that sign."""
    home = os.path.expanduser("~")
    is_at_home = os.name != "nt" and home != "/" and path.is_relative_to(home)
    return str("~" / path.relative_to(home) if is_at_home else path)


def file_exists_message(path: Path) -> Message:
    return Message("There is already a file {path}.", path=shown_path(path))
