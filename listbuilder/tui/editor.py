"""The main screen. It owns the open list, and every pane only shows that list's report."""

from typing import TYPE_CHECKING

from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.reactive import Reactive
from textual.screen import Screen
from textual.widget import Widget

from listbuilder import limits
from listbuilder.catalog import Entry
from listbuilder.editing import arranging, edits
from listbuilder.editing.previews import alone
from listbuilder.printing.cards import unit_card
from listbuilder.problems import Address, FileError, Problem
from listbuilder.roster import Roster
from listbuilder.storage.document import Document
from listbuilder.tui import advising, exporting, saving, sharing, unit_dialogs
from listbuilder.tui.bars import Bar, gauge_lines, hint_line, key_line, title_line
from listbuilder.tui.card_pane import CardPane
from listbuilder.tui.catalog_pane import CatalogPane
from listbuilder.tui.dialogs import tell_failure
from listbuilder.tui.focusing import light_frame
from listbuilder.tui.keys import EDITING, bindings, pressed
from listbuilder.tui.list_pane import ListPane
from listbuilder.tui.pane import Pane
from listbuilder.tui.problems_pane import ProblemsPane
from listbuilder.tui.search_box import SearchBox
from listbuilder.tui.settings import edit_notes, settings_form
from listbuilder.tui.unit_pane import UnitPane
from listbuilder.validator import Fielded, Report

if TYPE_CHECKING:
    from listbuilder.tui.app import ListBuilder

_FOOTER = ("search", "fix", "complete", "save", "export", "undo", "quit", "redo", "settings")
_WIDE = 120
_NEED_A_UNIT = ("rename", "duplicate", "move", "remove_unit")


class Editor(Screen[None]):
    BINDINGS = bindings(EDITING) + pressed(back="escape", next_pane="tab", previous_pane="shift+tab")
    AUTO_FOCUS = ""
    BLANK = True  # Its widgets cover it.
    app: "ListBuilder"
    focused: Reactive[Widget | None] = Reactive(None, repaint=False)  # Textual's own redraws the whole screen.

    def __init__(self, document: Document) -> None:
        super().__init__()
        self.document = document
        self.never_legal: dict[str, str] = {}  # Why, by a unit's id or by "unit/option".
        self.problems_at: dict[Address, list[Problem]] = {}
        self.exported: set[object] = set()  # Files that a later export may replace without asking.
        self.catalog_pane, self.list_pane = CatalogPane(self), ListPane(self)
        self.unit_pane, self.problems_pane, self.card_pane = UnitPane(self), ProblemsPane(self), CardPane()
        self._panes = (self.catalog_pane, self.list_pane, self.unit_pane, self.problems_pane)
        self.search_box = SearchBox(self.catalog_pane)
        self.title_bar, self.gauges, self.hint, self.keys = Bar("title"), Bar("gauges"), Bar("hint"), Bar("keys")
        self._search_frame = Vertical(self.search_box, id="search-frame")
        self._search_frame.border_title = "Catalog"
        self._marked_for: object = None
        self._card_of: object = None
        self._is_hint_due = False

    @property
    def report(self) -> Report:
        return self.document.report

    def compose(self) -> ComposeResult:
        # Textual's own breakpoints apply only after the first screen has been drawn without them.
        self.set_class(self.app.size.width >= _WIDE, "-wide")
        yield self.title_bar
        yield self.gauges
        with Horizontal(id="panes"):
            with Vertical(id="left"):
                with Horizontal(id="picking"):
                    with Vertical(id="catalog-frame"):
                        yield self._search_frame
                        yield self.catalog_pane
                    yield self.list_pane
                yield self.problems_pane
            with Vertical(id="right"):
                yield self.unit_pane
                yield self.card_pane
        yield self.hint
        yield self.keys

    def on_mount(self) -> None:
        self.app.theme_changed_signal.subscribe(self, lambda _: self.watch_focused())
        self.update()
        (self.list_pane if self.report.units else self.catalog_pane).focus_now()

    def on_screen_resume(self, event: events.ScreenResume) -> None:
        event.refresh_styles = False  # They are kept up to date, also under a dialog.

    def on_resize(self) -> None:
        self.set_class(self.app.size.width >= _WIDE, "-wide")
        self._update_bars()

    def watch_focused(self) -> None:
        is_in_catalog = self.focused in (self.search_box, self.catalog_pane)
        lit = (self._search_frame, self.catalog_pane) if is_in_catalog else (self.focused,)
        for frame in (self._search_frame, *self._panes, self.card_pane):
            if frame.is_attached:
                light_frame(frame, frame in lit)

    def apply(self, roster: Roster, selected: int | None = None) -> None:
        """Every edit comes through here, as one step that can be undone."""
        try:
            self.document.apply(roster, selected)
        except FileError as error:
            tell_failure(self.app, "That is too much for one list", error)
        self.update(selected)

    def update(self, selected: int | None = None) -> None:
        self.app.drafts.keep(self.document)
        self.problems_at = _by_place(self.report)
        if self._marked_for != (rules := (self.report.limit, self.report.language)):
            self._marked_for, self.never_legal = rules, {}
            advising.mark_never_legal(self)
        for pane in (self.catalog_pane, self.unit_pane):
            pane.outdate_previews()
        self.catalog_pane.update()
        self.unit_pane.update()
        self.list_pane.update(selected)
        self.problems_pane.update()
        self._update_bars()
        self.update_hint()

    def select(self, index: int) -> None:
        if index != self.document.selected:
            self.document.selected = index
            self.unit_pane.update()
            if self.catalog_pane.typed:
                self.catalog_pane.update()
            self.update_hint()

    def update_hint(self) -> None:
        """Once for all that a key changes."""
        if not self._is_hint_due:
            self._is_hint_due = self.call_later(self._show_hint)

    def _show_hint(self) -> None:
        """The hint and the card follow the mouse, or else the cursor."""
        self._is_hint_due = False
        focused = self.catalog_pane if self.focused is self.search_box else self.focused
        pane = next((pane for pane in self._panes if pane.hovered is not None), focused)
        row = pane.pointed_at if isinstance(pane, Pane) else None
        self.hint.show(hint_line(*pane.hint_for(row)) if row and isinstance(pane, Pane) else hint_line("quiet", ""))
        entry = row.key if row and pane is self.catalog_pane and isinstance(row.key, Entry) else None
        if self._card_of != (card_of := (self.report, entry or self.document.selected)):
            self._card_of = card_of
            report = alone(self.report, entry) if entry else self.report
            unit = report.units[0] if entry else self.document.unit
            self.card_pane.show(unit_card(report, unit) if unit else None, "Card, if added" if entry else "Card")

    def forget_mouse(self) -> None:
        """A mouse left lying over a row must not keep the hint from a player who has gone back to the keys."""
        for pane in self._panes:
            pane.hover(None)

    def end_search(self) -> None:
        """After a search, the keys go on to what it adds."""
        if self.focused is self.search_box or self.search_box.value:
            self.search_box.reset()
            self.unit_pane.focus_now()

    def step_count(self, node: Fielded, step: int) -> None:
        """An option goes when its count reaches 0. A unit stays, as a key held down must not empty the list."""
        if 1 <= node.count + step <= limits.COUNT:
            self.apply(edits.change(self.report.roster, node.address, count=node.count + step))
        elif step < 0 and node is not node.unit:
            self.apply(edits.remove(self.report.roster, node.address))

    def go_to(self, problem: Problem) -> None:
        addresses = [place.address for place in problem.places]
        address = next((at for at in addresses if len(at) > 1 and isinstance(at[1], int)), None)
        if address and address[0] == "units" and int(address[1]) < len(self.report.units):
            self.select(int(address[1]))
            self.list_pane.update(address[1])
            self.unit_pane.go_to(address)
            self.unit_pane.focus_now()
        elif address:
            self.list_pane.update(address[:2])
            self.list_pane.focus_now()
        elif ("limit",) in addresses or ("friendly",) in addresses:
            self.action_settings("limit")
        else:
            self.action_search()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action in _NEED_A_UNIT:
            return bool(self.report.units)
        return {"undo": self.document.can_undo, "redo": self.document.can_redo}.get(action, True)

    def action_search(self) -> None:
        self.search_box.reset()
        self.set_focus(self.search_box)

    def action_back(self) -> None:
        self.search_box.reset()
        self.list_pane.focus_now()

    def action_next_pane(self, step: int = 1) -> None:
        order = [self.catalog_pane, self.list_pane, self.unit_pane, self.card_pane, self.problems_pane]
        at = next((index for index, pane in enumerate(order) if pane is self.focused), 0)
        self.set_focus(order[(at + step) % len(order)])
        self.update_hint()

    def action_previous_pane(self) -> None:
        self.action_next_pane(-1)

    def action_undo(self) -> None:
        self.document.undo()
        self.update()

    def action_redo(self) -> None:
        self.document.redo()
        self.update()

    def action_rename(self) -> None:
        unit_dialogs.name(self, self.report.units[self.document.selected])

    def action_duplicate(self) -> None:
        self.apply(arranging.duplicate(self.report.roster, self.document.selected), self.document.selected + 1)

    def action_move(self, step: int) -> None:
        if 0 <= (to := self.document.selected + step) < len(self.report.units):
            self.apply(arranging.move(self.report.roster, self.document.selected, to), to)

    def action_remove_unit(self) -> None:
        self.apply(edits.remove(self.report.roster, ("units", self.document.selected)))

    def action_settings(self, first: str = "name") -> None:
        roster, catalog, settings = self.report.roster, self.document.catalog, self.document.settings
        self.app.push_screen(settings_form("List settings", roster, catalog, settings, self.apply, first))

    def action_notes(self) -> None:
        edit_notes(self.app, self.report.roster, self.apply)

    def action_fix(self) -> None:
        advising.show_fixes(self)

    def action_complete(self) -> None:
        advising.show_completions(self)

    def action_import_units(self) -> None:
        sharing.import_units(self)

    def action_copy(self) -> None:
        sharing.copy_as_text(self)

    def action_save(self) -> None:
        saving.save(self)

    def action_save_as(self) -> None:
        saving.save_as(self)

    def action_export(self) -> None:
        self.app.push_screen(exporting.ExportForm(self))

    def action_close(self) -> None:
        self.app.after_closing(self.app.show_start)

    def _compositor_refresh(self) -> None:
        """While updates are held back, as at the start, Textual would draw a whole frame only to throw it away."""
        if not self.app._batch_count:
            super()._compositor_refresh()

    def _update_bars(self) -> None:
        width = self.app.size.width
        self.title_bar.show(title_line(self.document, width))
        self.gauges.show(gauge_lines(self.report, width))
        self.keys.show(key_line((*_FOOTER, "help", "menu"), width))


def _by_place(report: Report) -> dict[Address, list[Problem]]:
    """Each problem under its places and all that hold them. One of the list as a whole blames no unit in particular."""
    index: dict[Address, list[Problem]] = {}
    whole = {gauge.id for gauge in report.gauges}
    for problem in report.problems:
        for place in () if problem.subject in whole else problem.places:
            for length in range(2, len(place.address) + 1):
                index.setdefault(place.address[:length], []).append(problem)
    return index
