"""Taking units from another list or from pasted text, and copying the list as text."""

import contextlib
from dataclasses import replace
from functools import partial
from pathlib import Path

from listbuilder.editing.commands import append_list, append_units
from listbuilder.editing.edits import require_same_game
from listbuilder.intake.opening import read_list
from listbuilder.messages import Joined, Message, Plural
from listbuilder.problems import FileError
from listbuilder.roster import Roster
from listbuilder.storage.folders import recent_lists
from listbuilder.tui.dialogs import Menu, MenuItem, tell_failure
from listbuilder.tui.editor_protocol import EditorProtocol
from listbuilder.tui.paths import browse, shown_path, usual_folder
from listbuilder.validator import Report, check
from listbuilder.views.army_list import unit_row
from listbuilder.views.rows import ViewRow

_COPY_UNITS = Message("Copy units from another list")


class _UnitPicker(Menu):
    """Lets the player tick units of another list, and then adds them to the open one."""

    def __init__(self, editor: EditorProtocol, other: Report, name: str) -> None:
        super().__init__(Message("Copy from {list}", list=name), [], Message("Pick the units to copy."))
        self._editor, self._other = editor, other
        self._picked: set[int] = set()
        self._show_rows()

    def use(self, row: ViewRow, field: str) -> None:
        if field == "choose" and row.place:
            self._picked ^= {int(row.place[1])}
            self._show_rows()
        elif field == "choose":
            place = self._editor.document.history.place.address
            some = append_units(self._other, sorted(self._picked), place)
            everything = replace(append_list(self._other, place), unread=(), skipped=(), header=None)
            self.close(partial(self._editor.perform, some if self._picked else everything))

    def _show_rows(self) -> None:
        rows = [
            replace(unit_row(self._other, unit), role="item", is_taken=index in self._picked, is_unwanted=False)
            for index, unit in enumerate(self._other.units)
        ]
        some = Plural("Copy {count} unit", "Copy {count} units", count=len(self._picked))
        label = self.app.words(some if self._picked else Message("Copy them all"))
        self.row_list.show([*rows, ViewRow(label, ("copy",), "button")])


def import_units(editor: EditorProtocol) -> None:
    """Asks for another list, among the recent ones if there are any, and then for the units to copy from it."""

    def read(path: Path) -> None:
        try:
            other = _check_for_this_game(editor, read_list(path, editor.document.report.catalog))
        except FileError as error:
            tell_failure(editor.app, Message("Nothing was copied"), error)
        else:
            editor.app.push_screen(_UnitPicker(editor, other, other.roster.name or path.name))

    find_file = partial(browse, editor.app, _COPY_UNITS, usual_folder(editor.document), read)
    items: list[MenuItem] = [
        (ViewRow(path.name, (str(path),), detail=shown_path(path.parent)), partial(read, path))
        for path in recent_lists()
        if path != editor.document.file.path
    ]
    if items:
        another = ViewRow(editor.app.words(Message("Another file…")), (), "button")
        editor.app.push_screen(Menu(_COPY_UNITS, [*items, (another, find_file)]))
    else:
        find_file()


def add_pasted(editor: EditorProtocol, pasted: Roster) -> None:
    """Adds a pasted list to the open one. Raises `FileError` for a list of another game."""
    editor.perform(append_list(_check_for_this_game(editor, pasted), editor.document.history.place.address))
    units = Plural("Pasted {count} unit.", "Pasted {count} units.", count=len(pasted.units))
    unread = Plural("{count} line was not understood.", "{count} lines were not understood.", count=len(pasted.unread))
    editor.app.say(Joined(" ", [units, unread]) if pasted.unread else units)


def copy_as_text(editor: EditorProtocol) -> None:
    import pyperclip

    from listbuilder.formats.text import write_text
    from listbuilder.tui.text_dialog import TextDialog

    text = write_text(editor.document.report)
    # This goes through the terminal, so it works over SSH, but not in all terminals.
    editor.app.copy_to_clipboard(text)
    with contextlib.suppress(pyperclip.PyperclipException, OSError):
        pyperclip.copy(text)
    message = Message("It is on the clipboard. If your terminal does not allow that, export it as text.")
    editor.app.push_screen(TextDialog(Message("Copied as text"), text, None, message))


def clipboard_text() -> str:
    import pyperclip

    try:
        return pyperclip.paste()
    except (pyperclip.PyperclipException, OSError, UnicodeError):
        return ""


def _check_for_this_game(editor: EditorProtocol, roster: Roster) -> Report:
    """Checks another list against the open list's catalog. Raises `FileError` if it is for another game."""
    return require_same_game(check(roster, editor.document.report.catalog, language=editor.app.language))
