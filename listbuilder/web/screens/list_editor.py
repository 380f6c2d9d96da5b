"""Does what the player asks for in the editor: a command, a form or a menu, or going to a part of the list."""

from dataclasses import dataclass, field, replace
from functools import partial

from listbuilder.editing import commands
from listbuilder.editing.edits import fielded_at, owner_of
from listbuilder.messages import Message
from listbuilder.problems import Address
from listbuilder.validator import Report
from listbuilder.views.army_list import label_of
from listbuilder.views.catalog import CatalogViews
from listbuilder.views.forms import field_error, form_command
from listbuilder.views.menus import menu_view
from listbuilder.views.previews import Previews
from listbuilder.views.rows import THE_LISTS_CHOICES, Action, Ask, Fold, GoTo, ViewRow
from listbuilder.web.dialogs import Values, show_form, show_menu
from listbuilder.web.open_list import OpenList
from listbuilder.web.screens.starting import list_form, with_hidden
from listbuilder.web.tab import Tab, route
from listbuilder.web.widgets import UNDO

CATALOG: Address = ("add",)
"""This stands for the catalog, where a route names the part of the list that is in front."""


@dataclass
class EditorMemory:
    """What a tab remembers of its editor between requests."""

    key: str = ""  # The rest is true of this list.
    typed: str = ""  # This is the text of the search.
    is_new_search: bool = False  # The matches are to be shown from the top, once.
    folds: dict[str, bool] = field(default_factory=dict)
    catalogs: CatalogViews = field(default_factory=CatalogViews)
    previews: dict[object, Previews] = field(default_factory=dict)
    revealed: Address = ()  # The row for this part of the list is to be scrolled into view, once.
    never_legal: tuple[object, dict[str, str]] | None = None  # These are the rules searched, and what they forbid.


class ListEditor:
    """An open list as one request finds it. `editor.py` draws it."""

    def __init__(self, tab: Tab, opened: OpenList, front: Address = ()) -> None:
        """`front` is what a phone shows: the list for `()`, the `CATALOG`, a unit, a force or the list's choices."""
        self.tab, self.opened, self.front = tab, opened, front
        self.memory = tab.state(EditorMemory)
        if self.memory.key != opened.key:
            vars(self.memory).update(vars(EditorMemory(opened.key)))

    @property
    def report(self) -> Report:
        return self.opened.report

    def route_to(self, part: Address = ()) -> str:
        return route("list", self.opened.key, *part)

    def bring_to_front(self, part: Address) -> None:
        """A wide screen shows all parts at once, so there the back button leaves the list."""
        self.tab.go(self.route_to(part), replaces=self.tab.is_wide or bool(self.front and self.front != CATALOG))

    def perform(self, action: Action) -> None:
        if isinstance(action, Ask):
            self._ask(action)
        elif isinstance(action, GoTo):
            self._go_to(action.address)
        elif isinstance(action, Fold):
            self.memory.folds[action.group] = action.is_folded
        else:
            self._run(action)

    def undo(self) -> None:
        self.opened.history.undo()
        self._after_change()

    def redo(self) -> None:
        self.opened.history.redo()
        self._after_change()

    def previewed(self, pane: object, row: ViewRow) -> ViewRow:
        """Returns a row with what it would cost and break, as far as there has been time to work that out."""
        previews = self.memory.previews.get(pane) or self.memory.previews.setdefault(pane, Previews(self.report))
        previews.follow(self.report)
        previews.never_legal = self.memory.never_legal[1] if self.memory.never_legal else {}
        if previews.is_due(row) and self.tab.has_time():
            previews.work_out(row)
        row = replace(row, hint=row.hint.removeprefix(f"{row.label}: "))  # The name already stands above the hint.
        if row.trial and not row.status:  # An option's description stays in view, above what taking it would do.
            row = replace(row, detail=row.detail or row.hint, hint="")
        return previews.added_to(row)

    def _ask(self, question: Ask) -> None:
        report = self.report
        if question.is_menu:
            show_menu(self.tab, menu_view(report, question), self.perform)
            return

        def done(values: Values) -> None:
            self.perform(form_command(report, question, with_hidden(report, question, values)))

        show_form(self.tab, list_form(report, question), done, partial(field_error, report, question))

    def _go_to(self, address: Address) -> None:
        self.memory.revealed = address
        if not address:
            self.bring_to_front(CATALOG)
        elif address[0] in ("unread", "skipped"):
            self.bring_to_front(())
        else:
            self.bring_to_front(owner_of(address) or THE_LISTS_CHOICES)

    def _run(self, command: commands.Command) -> None:
        before = self.report
        focus = self.opened.history.run(command)
        is_whole = isinstance(command, commands.Remove) and command.address == owner_of(command.address)
        if isinstance(command, commands.Remove) and is_whole:
            name = label_of(fielded_at(before, command.address), self.tab.language)
            self.tab.say(Message("Deleted {name}.", name=name), UNDO, self.undo)
        elif isinstance(command, commands.SetUnits | commands.Append):
            self.tab.say(Message("The list was changed."), UNDO, self.undo)
        elif focus and self.front == CATALOG and not self.tab.is_wide:
            name = label_of(fielded_at(self.report, focus), self.tab.language)
            self.tab.say(Message("Added {name}.", name=name), Message("Edit"), partial(self._go_to, focus))
        elif isinstance(command, commands.Duplicate):
            self.tab.say(Message("This is the copy."), UNDO, self.undo)
        self.memory.revealed = focus or ()
        self._after_change(leaves_unit=is_whole)

    def _after_change(self, leaves_unit: bool = False) -> None:
        """Stores the list, and keeps the route on what is now selected."""
        if self.front not in ((), CATALOG):
            selected = self.opened.history.selected or (self.front if self.front == THE_LISTS_CHOICES else ())
            self.tab.go(self.route_to(() if leaves_unit else selected), replaces=True)
        self.tab.save(self.opened)
