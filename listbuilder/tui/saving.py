"""Saving the open list, with the questions that keep a save from losing anything."""

from functools import partial
from pathlib import Path

from listbuilder.messages import Message
from listbuilder.problems import FileError
from listbuilder.storage.folders import remember_list
from listbuilder.tui.dialogs import OK, Callback, ask, tell_failure
from listbuilder.tui.host import ListHost
from listbuilder.tui.paths import FILE_EXISTS, PathForm, file_exists_message, shown_path

_SAVE_ELSEWHERE = Message("Save under another name…")


def save(host: ListHost, then: Callback | None = None) -> None:
    """Saves the list in its file, or in a new one. `then` runs only once the list is safely there."""
    _save_to(host, host.document.file.path or host.document.new_path(), then)


def save_as(host: ListHost, then: Callback | None = None) -> None:
    proposed = host.document.file.path or host.document.new_path()
    form: PathForm = PathForm(Message("Save as"), proposed, lambda _: _save_to(host, form.path(".toml"), then))
    host.app.push_screen(form)


def _save_to(host: ListHost, path: Path, then: Callback | None) -> None:
    """Saves at a path, but asks first if that would replace other work."""
    if not host.document.would_overwrite(path):
        _write(host, path, then)
        return
    title, message = FILE_EXISTS, file_exists_message(path)
    if path == host.document.file.path and host.document.file.on_disk is not None:
        title = Message("The file has changed")
        message = Message("Something else has changed {path} since you opened it.", path=shown_path(path))
    elsewhere, replace = partial(save_as, host, then), partial(_write, host, path, then)
    ask(host.app, title, message, (_SAVE_ELSEWHERE, elsewhere), (Message("Replace it"), replace))


def _write(host: ListHost, path: Path, then: Callback | None) -> None:
    try:
        note = host.document.save(path)
    except FileError as error:
        title = Message("Not saved; the list is still open")
        tell_failure(host.app, title, error, (_SAVE_ELSEWHERE, partial(save_as, host, then)))
        return
    remember_list(path)
    host.show_list()
    host.app.say(Message("Saved as {path}", path=shown_path(path)))
    if note:
        ask(host.app, Message("Saved, with a change to its comments"), note, (OK, then))
    elif then:
        then()
