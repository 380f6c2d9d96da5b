"""Asking for files and folders, and showing where they are."""

import os
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from textual.app import App

from listbuilder.files.decoding import clean_line
from listbuilder.files.writing import safe_stem
from listbuilder.tui.forms import Field, Form
from listbuilder.tui.inputs import Line
from listbuilder.tui.keys import pressed


class PathForm(Form):
    """A form that ends with a file's name and its folder."""

    BINDINGS = pressed(browse="ctrl+o")
    BUTTONS = (Form.BUTTONS[0], ("^o", "Browse", "browse"), Form.BUTTONS[1])

    def __init__(
        self, title: str, fields: Sequence[Field], path: Path, done: Callable[[Mapping[str, str]], object]
    ) -> None:
        name = Field("file", "File name", path.stem, "Its ending is added for you.", _name_fault)
        folder = Field("folder", "Folder", shown_path(path.parent), "It is made if it does not exist.", _folder_fault)
        super().__init__(title, [*fields, name, folder], done)
        self._proposed = path

    def path(self, suffix: str) -> Path:
        name, folder = self.values["file"], self.values["folder"]
        # A field tidies spaces, which must not lead an untouched path elsewhere.
        if folder == clean_line(shown_path(self._proposed.parent)):
            folder = str(self._proposed.parent)
        if name == clean_line(self._proposed.stem):
            name = self._proposed.stem
        name = os.path.expanduser(name if name.lower().endswith(suffix) else name + suffix)
        return Path(os.path.abspath(Path(os.path.expanduser(folder), name)))

    def action_browse(self) -> None:
        from listbuilder.tui.browsing import FolderBrowser  # Slow to import.

        def picked(folder: Path | None) -> None:
            if folder and isinstance(line := self.inputs["folder"], Line):
                line.value = shown_path(folder)

        self.app.push_screen(FolderBrowser(_existing(self.path("").parent), "Choose a folder"), picked)


def path_form(title: str, path: Path, done: Callable[[Path], object]) -> PathForm:
    form: PathForm = PathForm(title, [], path, lambda _: done(form.path(".toml")))
    return form


def pick_file(app: App[None], title: str, near: Path, done: Callable[[Path], object]) -> None:
    from listbuilder.tui.browsing import FileBrowser  # Slow to import.

    def picked(path: Path | None) -> None:
        if path:
            done(path)

    app.push_screen(FileBrowser(_existing(near), title), picked)


def shown_path(path: Path) -> str:
    home = os.path.expanduser("~")
    is_at_home = os.name != "nt" and home != "/" and path.is_relative_to(home)
    return str("~" / path.relative_to(home) if is_at_home else path)


def _existing(folder: Path) -> Path:
    return next((path for path in (folder, *folder.parents) if os.path.isdir(path)), Path())


def _name_fault(text: str) -> str | None:
    """The name may also be a whole path."""
    name = os.path.basename(text)  # noqa: PTH119
    if not name:
        return "Give the file a name."
    return (
        None
        if safe_stem(name, "") == name.strip(" .-") != ""
        else f'Not every system takes that; try "{safe_stem(name)}".'
    )


def _folder_fault(text: str) -> str | None:
    return None if text else "Name a folder."
