"""Saving the open list, with the questions that keep a save from losing anything."""

from functools import partial
from pathlib import Path

from listbuilder.messages import Message
from listbuilder.problems import FileError
from listbuilder.storage.folders import remember_list
from listbuilder.tui.dialogs import OK, Callback, ask, tell_failure
from listbuilder.tui.editor_protocol import EditorProtocol
from listbuilder.tui.paths import FILE_EXISTS, PathForm, file_exists_message, shown_path

_SAVE_ELSEWHERE = Message("Save under another name…")


def save(editor: EditorProtocol, then: Callback | None = None) -> None:
    """Saves the list in its file, or in a new one. `then` runs only once the list is safely there."""
    _save_to(editor, editor.document.file.path or editor.document.new_path(), then)


def save_as(editor: EditorProtocol, then: Callback | None = None) -> None:
    proposed = editor.document.file.path or editor.document.new_path()
    form: PathForm = PathForm(Message("Save as"), proposed, lambda _: _save_to(editor, form.path(".toml"), then))
    editor.app.push_screen(form)


def _save_to(editor: EditorProtocol, path: Path, then: Callback | None) -> None:
    """Saves at a path, but asks first if that would replace other work."""
    if not editor.document.would_overwrite(path):
        _write(editor, path, then)
        return
    title, message = FILE_EXISTS, file_exists_message(path)
    if path == editor.document.file.path and editor.document.file.on_disk is not None:
        title = Message("The file has changed")
        message = Message("Something else has changed {path} since you opened it.", path=shown_path(path))
    elsewhere, replace = partial(save_as, editor, then), partial(_write, editor, path, then)
    ask(editor.app, title, message, (_SAVE_ELSEWHERE, elsewhere), (Message("Replace it"), replace))


def _write(editor: EditorProtocol, path: Path, then: Callback | None) -> None:
    try:
        note = editor.document.save(path)
    except FileError as error:
        title = Message("Not saved; the list is still open")
        tell_failure(editor.app, title, error, (_SAVE_ELSEWHERE, partial(save_as, editor, then)))
        return
    remember_list(path)
    editor.show_list()
    editor.app.say(Message("Saved as {path}", path=shown_path(path)))
    if note:
        ask(editor.app, Message("Saved, with a change to its comments"), note, (OK, then))
    elif then:
        then()
