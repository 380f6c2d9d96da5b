"""Saving, with every question that keeps it from losing anything."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from listbuilder.problems import FileError
from listbuilder.storage.folders import remember_list
from listbuilder.tui.dialogs import Action, question, tell_failure
from listbuilder.tui.paths import path_form, shown_path

if TYPE_CHECKING:
    from listbuilder.tui.editor import Editor


def save(editor: "Editor", then: Action | None = None) -> None:
    """`then` runs only once the list is safely in its file."""
    _save_to(editor, then, editor.document.filing.path or editor.document.new_path())


def save_as(editor: "Editor", then: Action | None = None) -> None:
    path = editor.document.filing.path or editor.document.new_path()
    editor.app.push_screen(path_form("Save as", path, partial(_save_to, editor, then)))


def _save_to(editor: "Editor", then: Action | None, path: Path) -> None:
    filing = editor.document.filing
    if not editor.document.would_overwrite(path):
        _write(editor, then, path)
        return
    if path == filing.path and filing.on_disk is not None:
        title, message = "The file has changed", f"Something else has changed {shown_path(path)} since you opened it."
    else:
        title, message = "The file exists", f"There is already a file {shown_path(path)}."
    answers = {
        "Save under another name…": partial(save_as, editor, then),
        "Replace it with this list": partial(_write, editor, then, path),
    }
    editor.app.push_screen(question(title, message, answers))


def _write(editor: "Editor", then: Action | None, path: Path) -> None:
    try:
        note = editor.document.save(path)
    except FileError as error:
        elsewhere = {"Save somewhere else…": partial(save_as, editor, then)}
        tell_failure(editor.app, "Not saved; the list is still open", error, elsewhere)
        return
    remember_list(path)
    editor.update()
    editor.app.say(f"Saved as {shown_path(path)}")
    if note:
        editor.app.push_screen(question("Saved, with a change to its comments", note, {"OK": then}))
    elif then:
        then()
