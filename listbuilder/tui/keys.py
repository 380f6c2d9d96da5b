"""The editor's shortcuts. The bindings, the footer, the command menu and the help are made from these tables."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from textual.binding import Binding, BindingType

from listbuilder.messages import Message

_KEY_LABELS = {"slash": "/", "question_mark": "?", "shift+up": "shift+↑", "shift+down": "shift+↓"}


class Shortcut(NamedTuple):
    keys: str  # These are Textual's names for the keys, with commas between them. The first is the one shown.
    action: str
    description: Message
    label: Message | None = None  # This is one or two words for the footer.

    @property
    def key(self) -> str:
        return self.keys.partition(",")[0]

    @property
    def key_label(self) -> str:
        return _KEY_LABELS.get(self.key, self.key)


# Translators: keep the second message of each pair very short, as the bottom line shows many of them.
APP_SHORTCUTS = (
    Shortcut("ctrl+n", "new", Message("Start a new list"), Message("New")),
    Shortcut("ctrl+o", "open", Message("Open a list from a file"), Message("Open")),
    Shortcut("ctrl+v", "paste", Message("Paste a list"), Message("Paste")),
    Shortcut("ctrl+t", "switch_theme", Message("Switch between the light and the dark theme"), Message("Theme")),
    Shortcut("question_mark,f1", "help", Message("Show help on the keys and the marks"), Message("Help")),
    Shortcut("ctrl+p", "menu", Message("Find any command by its name"), Message("Menu")),
    Shortcut("ctrl+q", "quit", Message("Quit the editor"), Message("Quit")),
)
LIST_SHORTCUTS = (
    Shortcut("slash", "search", Message("Search the catalog, and add the best match"), Message("Add")),
    Shortcut("f", "fix", Message("Fix the list, keeping the most of it"), Message("Fix")),
    Shortcut("c", "complete", Message("Complete the list by spending what is left"), Message("Complete")),
    Shortcut("o", "odds", Message("Show the odds of the unit's attacks"), Message("Odds")),
    Shortcut("b", "collection", Message("Show and change what is left in your box of models")),
    Shortcut("n", "rename", Message("Name the unit or the force")),
    Shortcut("d", "duplicate", Message("Duplicate the unit or the force")),
    Shortcut("a", "add_force", Message("Add a force")),
    Shortcut("m", "move_into", Message("Move the unit to another force")),
    Shortcut("shift+up,left_square_bracket", "move(-1)", Message("Move the unit up")),
    Shortcut("shift+down,right_square_bracket", "move(1)", Message("Move the unit down")),
    Shortcut("", "remove_unit", Message("Delete the unit or the force")),
    Shortcut("i", "import_units", Message("Copy units from another list")),
    Shortcut("l", "settings", Message("List settings: name, player, limit and language"), Message("Settings")),
    Shortcut("", "notes", Message("List notes")),
    Shortcut("t", "copy", Message("Copy as text, to share in a chat or a form")),
    Shortcut("ctrl+z", "undo", Message("Undo the last edit"), Message("Undo")),
    Shortcut("ctrl+y", "redo", Message("Redo the edit"), Message("Redo")),
    Shortcut("ctrl+s", "save", Message("Save the list"), Message("Save")),
    Shortcut("s,ctrl+shift+s", "save_as", Message("Save as another file")),
    Shortcut("ctrl+e,e", "export", Message("Print or export: a PDF with cards, a web page or text"), Message("Export")),
    Shortcut("q", "close", Message("Close the list")),
)


def bindings(keys_by_action: Mapping[str, str]) -> list[BindingType]:
    """Returns bindings that have priority, because Textual runs only those in the order that their keys came in."""
    return [Binding(keys, action, show=False, priority=True) for action, keys in keys_by_action.items() if keys]


def shortcut_bindings(shortcuts: Iterable[Shortcut]) -> list[BindingType]:
    return bindings({shortcut.action: shortcut.keys for shortcut in shortcuts})
