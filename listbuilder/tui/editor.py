"""The main screen. It sends what the player does to the open list as commands, and shows that list's views."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path

from textual import events
from textual.app import ComposeResult
from textual.containers import Grid, Vertical
from textual.reactive import Reactive
from textual.widget import Widget

from listbuilder.catalog.loading import reference_for
from listbuilder.editing import commands
from listbuilder.editing.edits import owner_of
from listbuilder.messages import Message
from listbuilder.problems import Address, FileError
from listbuilder.storage.document import Document
from listbuilder.tui import copying, saving
from listbuilder.tui.asking import dialog_for
from listbuilder.tui.bars import TextBar, gauge_lines, hint_line, set_title, title_line
from listbuilder.tui.base import ShouldStop
from listbuilder.tui.card_pane import CardPane
from listbuilder.tui.dialogs import tell_failure
from listbuilder.tui.exporting import Exporter
from listbuilder.tui.footer import MainScreen, ShortcutFooter
from listbuilder.tui.keys import LIST_SHORTCUTS, bindings, shortcut_bindings
from listbuilder.tui.panes import CatalogPane, ListPane, ProblemsPane, SearchBox, UnitPane
from listbuilder.validator import Report
from listbuilder.views.army_list import has_forces, label_of, removal
from listbuilder.views.descriptions import card_view
from listbuilder.views.rows import Action, Ask, Fold, GoTo
from listbuilder.views.summary import gauge_views

_WIDE, _TALL = 120, 32  # A terminal of this many columns and lines gets the layout for large screens.
_ACTIONS_ON_A_SELECTION = ("rename", "duplicate", "move", "remove_unit")


class Editor(MainScreen):
    BINDINGS = shortcut_bindings(LIST_SHORTCUTS) + bindings(
        {"back": "escape", "next_pane(1)": "tab", "next_pane(-1)": "shift+tab"}
    )
    AUTO_FOCUS = ""
    BLANK = True  # Its widgets cover it, so Textual need not draw it.
    FOOTER_ACTIONS = ("search", "fix", "complete", "save", "export", "undo", "quit", "odds", "redo", "settings")
    focused: Reactive[Widget | None] = Reactive(None, repaint=False)  # Textual's own repaints the whole screen.

    def __init__(self, document: Document, on_change: Callable[[Document], object], close: Callable[[], object]):
        """`on_change` is called whenever the list may have changed, and `close` when the player wants to leave it."""
        super().__init__()
        self.document, self.history = document, document.history
        self._on_change, self._close = on_change, close
        shared = self.history, self.perform, self._show_hint_and_card
        self.catalog_pane = CatalogPane("catalog", *shared)
        self.list_pane = ListPane("list", self.history, self.perform, self._select_under_cursor)
        self.unit_pane, self.problems_pane = UnitPane("unit", *shared), ProblemsPane("problems", *shared)
        self._panes = (self.catalog_pane, self.list_pane, self.unit_pane, self.problems_pane)
        self._card_pane, self._search_box = CardPane(), SearchBox(self.catalog_pane)
        catalog = Vertical(self._search_box, self.catalog_pane, id="catalog-frame")
        self._grid = Grid(catalog, self.list_pane, self.unit_pane, self._card_pane, self.problems_pane)
        self._grid.set_class(self._is_large, "-large", update=False)  # Set later, it would have all styled twice.
        self._title_bar, self._gauges, self._hint = TextBar("title"), TextBar("gauges"), TextBar("hint")
        self._has_imposed_rules = _has_imposed_rules(document)
        self._exporter = Exporter(self)
        self._language_and_limit: object = None
        self._card_source: object = None
        self._odds_settings: dict[str, str] = {}

    @property
    def report(self) -> Report:
        return self.history.report

    @property
    def _is_large(self) -> bool:
        return self.app.size.width >= _WIDE and self.app.size.height >= _TALL

    def compose(self) -> ComposeResult:
        yield from (self._title_bar, self._gauges, self._grid, self._hint, ShortcutFooter())

    def on_mount(self) -> None:
        self.show_list()
        self.set_focus(self.list_pane if self.report.units else self.catalog_pane)

    def on_screen_resume(self, event: events.ScreenResume) -> None:
        event.refresh_styles = False  # The styles are kept up to date under a dialog too.

    def on_resize(self) -> None:
        self._fit_to_terminal()

    def watch_focused(self) -> None:
        self._grid.set_class(self.focused is self._card_pane, "-reading-card")
        for part in (parts := (self._search_box, self.catalog_pane)):
            part.set_class(self.focused in parts, "-active")
        self._show_hint_and_card()

    def perform(self, action: Action) -> None:
        """Does what a row or a key asks for. Every edit comes through here, as one step that can be undone."""
        if isinstance(action, Ask):
            self.app.push_screen(dialog_for(self.report, action, self.perform))
        elif isinstance(action, GoTo):
            self._go_to(action.address)
        elif isinstance(action, Fold):
            self.unit_pane.folds[action.group] = action.is_folded
            self.unit_pane.update()
            self._show_hint_and_card()
        else:
            self._run(action)

    def show_list(self, focus: Address | None = None) -> None:
        """Brings all that is shown up to date. `focus` is the part of the list that should get the cursor."""
        self._on_change(self.document)
        if self._language_and_limit != (self.report.language, self.report.limit):
            self._language_and_limit = self.report.language, self.report.limit
            self._follow_language_and_limit()
        self._show_catalog()
        self.list_pane.update(focus and owner_of(focus))
        self.unit_pane.update()
        self.unit_pane.go_to(focus or ())
        self.problems_pane.update()
        self._fit_to_terminal()
        self._show_hint_and_card()

    def forget_mouse(self) -> None:
        """Gives the hint back to the cursor, so that a mouse left lying over a row does not hold it."""
        for pane in self._panes:
            pane.hover(None)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action in _ACTIONS_ON_A_SELECTION:
            return bool(self.history.selected)
        if action == "move_into":
            return bool(self.history.selected and (has_forces(self.report) or self.history.node.selection.within))
        if action == "odds":
            return self.history.unit is not None
        if action == "add_force":
            return bool(self.report.catalog.forces)
        return {"undo": self.history.can_undo, "redo": self.history.can_redo}.get(action, True)

    def action_search(self) -> None:
        self._search_box.reset()
        self.set_focus(self._search_box)

    def action_back(self) -> None:
        self._search_box.reset()
        self.set_focus(self.list_pane)

    def action_next_pane(self, step: int) -> None:
        order = [self.catalog_pane, self.list_pane, self.unit_pane, self._card_pane, self.problems_pane]
        shown = [pane for pane in order if pane.display]
        place = next((index for index, pane in enumerate(shown) if pane is self.focused), 0)
        self.set_focus(shown[(place + step) % len(shown)])

    def action_undo(self) -> None:
        self.history.undo()
        self.show_list()

    def action_redo(self) -> None:
        self.history.redo()
        self.show_list()

    def action_rename(self) -> None:
        self.perform(Ask("name", self.history.selected))

    def action_duplicate(self) -> None:
        self.perform(commands.Duplicate(self.history.selected))

    def action_move(self, step: int) -> None:
        self.perform(commands.Move(self.history.selected, step))

    def action_remove_unit(self) -> None:
        self.perform(removal(self.history.node))

    def action_add_force(self) -> None:
        self.perform(Ask("add-force", self.history.place.address))

    def action_move_into(self) -> None:
        self.perform(Ask("move", self.history.selected))

    def action_settings(self) -> None:
        self.perform(Ask("settings"))

    def action_notes(self) -> None:
        self.perform(Ask("notes"))

    def action_fix(self) -> None:
        from listbuilder.tui.advising import show_fixes

        show_fixes(self)

    def action_complete(self) -> None:
        from listbuilder.tui.advising import show_completions

        show_completions(self)

    def action_odds(self) -> None:
        from listbuilder.tui.odds import show_odds

        show_odds(self.app, self.report, self.history.node, self._odds_settings)

    def action_collection(self) -> None:
        from listbuilder.tui.collection import show_collection

        show_collection(self)

    def action_import_units(self) -> None:
        copying.import_units(self)

    def action_copy(self) -> None:
        copying.copy_as_text(self)

    def action_save(self) -> None:
        saving.save(self)

    def action_save_as(self) -> None:
        saving.save_as(self)

    def action_export(self) -> None:
        self._exporter.show_form()

    def action_close(self) -> None:
        self._close()

    def _run(self, command: commands.Command) -> None:
        is_searching = self.focused is self._search_box or bool(self._search_box.value)
        try:
            focus = self.history.run(command)
        except FileError as error:
            tell_failure(self.app, Message("That is too much for one list"), error)
            return
        if is_searching and isinstance(command, commands.Add | commands.AddForce | commands.AddOneMore):
            self._search_box.reset()
            self.show_list(focus)
            self.set_focus(self.unit_pane)  # The next keys are for what the search has added.
        else:
            self.show_list(focus)

    def _go_to(self, address: Address) -> None:
        if not address:
            self.action_search()
        elif address[0] in ("unread", "skipped"):
            self.list_pane.update(address[:2])
            self.set_focus(self.list_pane)
        else:
            self.history.select(address)
            self.show_list(address)
            self.set_focus(self.unit_pane)

    def _select_under_cursor(self) -> None:
        address = self.list_pane.under_cursor
        if address is not None and address != self.history.selected:
            self.history.select(address)
            self.unit_pane.update()
            self._show_catalog()
        self._show_hint_and_card()

    def _show_catalog(self) -> None:
        """Shows what can be added to the selected place, under a title that names the force."""
        self.catalog_pane.update()
        title, place = self.app.words(Message("Catalog")), self.history.place
        set_title(self._search_box, f"{title} → {label_of(place, self.report.language)}" if place.address else title)

    def _show_hint_and_card(self) -> None:
        """Shows the hint of the row under the mouse or the cursor. In the catalog, the card is also that row's."""
        focused = self.catalog_pane if self.focused is self._search_box else self.focused
        pane = next((pane for pane in self._panes if pane.hovered is not None), None)
        pane = pane or next((pane for pane in self._panes if pane is focused), None)
        row = pane.completed(pane.pointed_at) if pane and pane.pointed_at else None
        self._hint.show(
            hint_line(row.hint or self.app.words(pane.usage(row)), row.status) if pane and row else hint_line("")
        )
        offered = row if pane is self.catalog_pane else None
        if self._card_source != (source := (self.report, self.history.selected, offered and offered.key)):
            self._card_source, view = source, self.catalog_pane.view
            card = view.card(offered) if view and offered else None
            set_title(self._card_pane, self.app.words(Message("Card, if added") if card else Message("Card")))
            self._card_pane.show(card or card_view(self.report, self.history.node))

    def _fit_to_terminal(self) -> None:
        """Chooses the layout, and fits the top lines to the width. A small one hides an empty pane of problems."""
        width, is_large = self.app.size.width, self._is_large
        shows_problems = is_large or self.problems_pane.current is not None
        if self.focused is self.problems_pane and not shows_problems:
            self.set_focus(self.list_pane)
        self._grid.set_class(is_large, "-large").set_class(not shows_problems, "-no-problems")
        self._title_bar.show(title_line(self.document, self._has_imposed_rules, width))
        self._gauges.show(gauge_lines(gauge_views(self.report), width))
        self.refresh_bindings()

    def _follow_language_and_limit(self) -> None:
        """Puts the fixed labels into the list's language, and looks again for what no legal list can hold."""
        self.app.language = self.report.language
        self._search_box.placeholder = self.app.words(Message("/ to search"))
        self._mark_never_legal({})
        self.app.in_background(self, "never-legal", partial(_find_never_legal, self.report), self._mark_never_legal)

    def _mark_never_legal(self, reasons: Mapping[str, str]) -> None:
        for pane in (self.catalog_pane, self.unit_pane):
            pane.previews.never_legal = reasons
            pane.redraw()


def _has_imposed_rules(document: Document) -> bool:
    """Tells whether an event or a flag has set rules. A flag that only names the list's own game has not."""
    settings = document.settings
    if settings.limit or not settings.allows_friendly:  # Only an event refuses friendly games.
        return True
    folder = document.file.folder or Path.cwd()
    return settings.catalog is not None and document.roster.catalog != reference_for(settings.catalog, folder)


def _find_never_legal(report: Report, should_stop: ShouldStop) -> Mapping[str, str]:
    if should_stop():  # This waits for a pause, so that the slow import below does not delay the first screen.
        return {}
    from listbuilder.views.advice import never_legal_reasons

    return never_legal_reasons(report, should_stop)
