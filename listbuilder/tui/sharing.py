"""Taking units from elsewhere, and giving the list away as text."""

import contextlib
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from listbuilder.editing import arranging
from listbuilder.intake.opening import read_list
from listbuilder.printing.blocks import times
from listbuilder.problems import FileError, file_error
from listbuilder.roster import Roster
from listbuilder.storage.folders import recent_lists
from listbuilder.tui.dialogs import Menu, tell_failure
from listbuilder.tui.pane import price_text
from listbuilder.tui.paths import pick_file, shown_path
from listbuilder.tui.row import Row
from listbuilder.validator import Report, check

if TYPE_CHECKING:
    from listbuilder.tui.editor import Editor


class _UnitMenu(Menu):
    def __init__(self, editor: "Editor", other: Report, name: str) -> None:
        super().__init__(f"Copy from {name}", [], "Pick the units to copy.")
        self._editor, self._other = editor, other
        self._picked: set[int] = set()

    def on_mount(self) -> None:
        self._update(0)

    def _update(self, key: object) -> None:
        other, rows = self._other, []
        for index, unit in enumerate(other.units):
            row = Row(times(unit.count, str(unit.title)), index, mark="[x]" if index in self._picked else "[ ]")
            row.value = price_text(unit.count * unit.totals[other.catalog.resource.id])
            row.choose = partial(self._toggle, index)
            rows.append(row)
        label = f"Copy the {len(self._picked)} picked" if self._picked else "Copy them all"
        self.rows.show([*rows, Row(label, "copy", "button", choose=partial(self.close, self._copy))], key)

    def _toggle(self, index: int) -> None:
        self._picked ^= {index}
        self._update(index)

    def _copy(self) -> None:
        roster, units = self._editor.report.roster, self._other.roster.units
        picked = [units[index] for index in sorted(self._picked)] or units
        self._editor.apply(arranging.with_units(roster, picked), len(roster.units))


def import_units(editor: "Editor") -> None:
    def read(path: Path) -> None:
        try:
            other = _of_this_game(editor, read_list(path, editor.document.catalog), str(path))
        except FileError as error:
            tell_failure(editor.app, "Nothing was copied", error)
        else:
            editor.app.push_screen(_UnitMenu(editor, other, other.roster.name or path.name))

    browse = partial(pick_file, editor.app, "Copy units from", editor.app.usual_folder, read)
    others = [path for path in recent_lists() if path != editor.document.filing.path]
    rows = [Row(path.name, path, detail=shown_path(path.parent), choose=partial(read, path)) for path in others]
    if rows:
        editor.app.push_screen(
            Menu("Copy units from", [*rows, Row("Another file…", "browse", "button", choose=browse)])
        )
    else:
        browse()


def add_pasted(editor: "Editor", pasted: Roster) -> None:
    """Raises `FileError` for a list of another game."""
    _of_this_game(editor, pasted, "the pasted text")
    roster, count = editor.report.roster, len(pasted.units)
    editor.apply(arranging.merged(roster, pasted), len(roster.units))
    unread = f", and {len(pasted.unread)} not understood" if pasted.unread else ""
    editor.app.say(f"Pasted {count} unit{'s' * (count != 1)}{unread}. Ctrl+z takes it back.")


def copy_as_text(editor: "Editor") -> None:
    import pyperclip

    from listbuilder.formats.text import write_text
    from listbuilder.tui.text_dialog import TextDialog

    text = write_text(editor.report)
    editor.app.copy_to_clipboard(text)  # Through the terminal, which also works over SSH but not in every terminal.
    with contextlib.suppress(pyperclip.PyperclipException, OSError):
        pyperclip.copy(text)
    message = "It is on the clipboard. If your terminal does not allow that, export it as text."
    editor.app.push_screen(TextDialog("Copied as text", text, None, message))


def clipboard_text() -> str:
    import pyperclip

    try:
        return pyperclip.paste()
    except (pyperclip.PyperclipException, OSError, UnicodeError):
        return ""


def _of_this_game(editor: "Editor", roster: Roster, name: str) -> Report:
    report = check(roster, editor.document.catalog, language=editor.report.language)
    for problem in report.problems:
        if problem.code == "wrong-catalog":
            raise file_error(problem.code, name, problem.message)
    return report
