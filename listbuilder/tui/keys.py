"""Every command of the editor. The keys, the footer, the palette and the help are all made from these tables."""

from collections.abc import Iterable
from typing import NamedTuple

from textual.binding import Binding, BindingType

_SHOWN = {"slash": "/", "question_mark": "?", "escape": "esc"}


class Command(NamedTuple):
    keys: str  # Textual's names, with commas between. The first is the one shown.
    action: str
    title: str
    help: str = ""

    @property
    def key(self) -> str:
        first = self.keys.partition(",")[0]
        return _SHOWN.get(first, first).replace("+up", "+↑").replace("+down", "+↓")


ANYWHERE = (
    Command("ctrl+n", "new", "New list", "Start a list for any game"),
    Command("ctrl+o", "open", "Open", "Open a list from TOML, text or one of our PDFs"),
    Command("ctrl+v", "paste", "Paste", "Read a list from pasted text"),
    Command("ctrl+t", "switch_theme", "Theme", "Switch between light and dark"),
    Command("question_mark,f1", "help", "Help", "Show the keys and the marks"),
    Command("ctrl+p", "menu", "Menu", "Find any command by its name"),
    Command("ctrl+q", "quit", "Quit", "Leave, asking first about unsaved changes"),
)
EDITING = (
    Command("slash", "search", "Add", "Search the catalog; enter adds the best match"),
    Command("f", "fix", "Fix", "Show the smallest changes that make the list legal"),
    Command("c", "complete", "Complete", "Show ways to spend what is left"),
    Command("n", "rename", "Name the unit", "Name the unit; its links follow"),
    Command("d", "duplicate", "Duplicate the unit", "Put a copy of the unit below it"),
    Command("shift+up,left_square_bracket", "move(-1)", "Move the unit up", "Move the unit up the list"),
    Command("shift+down,right_square_bracket", "move(1)", "Move the unit down", "Move the unit down the list"),
    Command("", "remove_unit", "Delete the unit", "Take it out of the list"),
    Command("i", "import_units", "Copy units from another list", "Copy units from another list of this game"),
    Command("l", "settings", "List settings", "Set the name, player, limit and language"),
    Command("", "notes", "List notes", "Printed on the roster"),
    Command("t", "copy", "Copy as text", "Copy the list as text, for a chat or a form"),
    Command("ctrl+z", "undo", "Undo", "Undo the last edit"),
    Command("ctrl+y", "redo", "Redo", "Redo it"),
    Command("ctrl+s", "save", "Save", "Save the list"),
    Command("s,ctrl+shift+s", "save_as", "Save as", "Save it as another file"),
    Command("ctrl+e,e", "export", "Export", "Make a PDF with cards, a web page or text"),
    Command("q", "close", "Close the list", "Go back to the start screen"),
)
# The actions of a list of rows, which no palette needs.
MOVING = (
    ("↑ ↓", "Move within a pane"),
    ("tab, shift+tab", "Go to the next or the previous pane"),
    ("esc", "Go back to the list, or close a dialog"),
    ("enter, space", "Add, pick or open; on a problem, go to its unit"),
    ("← →, - +", "Change a size or a count"),
    ("delete", "Remove a unit, an option, a link or a flagged item"),
)


def bindings(commands: Iterable[Command]) -> list[BindingType]:
    """All have priority, as Textual runs only those in the order in which their keys were pressed."""
    return [Binding(command.keys, command.action, command.title, priority=True) for command in commands if command.keys]


def pressed(**keys_by_action: str) -> list[BindingType]:
    return bindings(Command(keys, action, "") for action, keys in keys_by_action.items())


def command_for(action: str) -> Command:
    return next(command for command in (*ANYWHERE, *EDITING) if command.action == action)
