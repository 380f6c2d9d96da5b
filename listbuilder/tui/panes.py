"""The main screen's panes of rows: the catalog with its search box, the list, what is selected, and the problems."""

import asyncio
import time
from collections.abc import Callable, Sequence
from functools import cached_property

from textual import events
from textual.geometry import Size
from textual.reactive import Reactive

from listbuilder.editing.commands import Remove
from listbuilder.editing.edits import owner_of
from listbuilder.editing.history import History
from listbuilder.messages import Message, Wording
from listbuilder.problems import Address
from listbuilder.tui.bars import frame_buttons, set_title
from listbuilder.tui.base import TYPING_PAUSE, BaseApp
from listbuilder.tui.inputs import TextBox
from listbuilder.tui.keys import bindings
from listbuilder.tui.row_list import RowList
from listbuilder.views.army_list import first_step, has_forces, is_structured, label_of, list_view
from listbuilder.views.catalog import CatalogView, CatalogViews, search_index
from listbuilder.views.previews import Previews
from listbuilder.views.problems import problems_view
from listbuilder.views.rows import THE_LISTS_CHOICES, Action, Ask, Fold, ViewRow, nearest_row
from listbuilder.views.unit_options import unit_view

# These are in seconds. A key has to wait for a preview that has begun, so slow ones wait for a longer pause.
_QUICK_PREVIEW = 0.003
_SHORT_PAUSE = 0.08
_BETWEEN_REDRAWS = 0.1

_HEIGHT_FOR_GAPS = 40


class Pane(RowList):
    """A pane of the main screen. It works out the previews of the rows in view while the player is not typing."""

    app: BaseApp
    virtual_size = Reactive(Size(0, 0))  # Textual's own lays the whole screen out whenever the number of rows changes.

    def __init__(
        self, id: str, history: History, perform: Callable[[Action], object], on_point: Callable[[], object]
    ) -> None:
        """`perform` gets what the player does with a row. `on_point` is called when the hint may have changed."""
        super().__init__(self._use, id)
        self._perform = perform
        self.history = history
        self.previews = Previews(history.report)
        self.is_previewing = False
        self._on_point = on_point
        self._preview_seconds = 0.0

    @property
    def pointed_at(self) -> ViewRow | None:
        """The row under the mouse, or else under the cursor."""
        return self.current if self.hovered is None else self.rows[self.hovered]

    def usage(self, row: ViewRow) -> Wording:
        """Says how to use a row that has no hint of its own."""
        return ""

    def completed(self, row: ViewRow) -> ViewRow:
        if self.previews.is_due(row):
            self.start_previews()
        return self.previews.added_to(row)

    def pointer_moved(self) -> None:
        self._on_point()

    def spaced(self, rows: Sequence[ViewRow]) -> Sequence[ViewRow]:
        """Returns the rows with a blank one between their groups, if the terminal is tall enough for that."""
        if self.app.size.height < _HEIGHT_FOR_GAPS:
            return rows
        gap, spaced = ViewRow(""), list(rows[:1])
        for row in rows[1:]:
            is_first_of_group = row.role in ("heading", "place") and spaced[-1].role != "place"
            spaced += (gap, row) if is_first_of_group or row.role == "place" else (row,)
        return spaced

    def start_previews(self) -> None:
        """Starts working out the previews that are due, unless that is going on already."""
        if not self.is_previewing and self.is_attached:
            self.is_previewing = True
            self.run_worker(self._preview_rows_in_view)  # type: ignore[arg-type]

    def _use(self, row: ViewRow, field: str) -> None:
        if action := getattr(row, field):
            self._perform(action)

    async def _preview_rows_in_view(self) -> None:
        """Works out one preview at a time in the pauses between keys, and draws the rows again now and then."""
        has_changed, redraw_at = False, time.monotonic() + _BETWEEN_REDRAWS
        while True:
            pause = _SHORT_PAUSE if self._preview_seconds < _QUICK_PREVIEW else TYPING_PAUSE
            await asyncio.sleep(0.001)  # A key that has come in gets its turn.
            if (wait := pause - self.app.seconds_since_input()) > 0:
                await asyncio.sleep(wait)
                redraw_at = time.monotonic() + _BETWEEN_REDRAWS
                continue
            row = next(filter(self.previews.is_due, filter(None, (self.pointed_at, *self.rows_in_view()))), None)
            if row:
                before, start = self.completed(row), time.monotonic()
                self.previews.work_out(row)
                self._preview_seconds = time.monotonic() - start
                has_changed |= self.completed(row) != before
            if has_changed and (row is None or time.monotonic() > redraw_at):
                has_changed, redraw_at = False, time.monotonic() + _BETWEEN_REDRAWS
                self.redraw()
                self._on_point()
            if row is None:
                self.is_previewing = False
                return

    def watch_scroll_y(self, old_value: float, new_value: float) -> None:
        super().watch_scroll_y(old_value, new_value)
        self.start_previews()


class CatalogPane(Pane):
    """What can be added to the selected place, or the matches of a search."""

    WRAPS = False
    view: CatalogView | None = None
    typed = ""  # This is the text of the search, and is empty while the whole catalog is shown.
    _key_before_search: Address | None = None

    @cached_property
    def _views(self) -> CatalogViews:
        return CatalogViews()

    def on_mount(self) -> None:
        catalog = self.history.report.catalog
        if catalog.has_opaque_rules:  # There each force has an index of its own.
            return
        # In a large catalog, the first letter of a search would otherwise wait for the index.
        self.app.in_background(self, "index", lambda stop: None if stop() else search_index(catalog), lambda _: None)

    def update(self) -> None:
        report = self.history.report
        old, self.view = self.view, self._views.at(report, self.history.place)
        self.previews.follow(report)
        self.start_previews()
        if self.typed:
            self.show(self.view.matches(self.typed, self.history.node))
        elif self.view is not old:
            rows, unit = self.spaced(self.view.rows), self.current and self.current.subject
            # After a faction or a force is picked, the player starts at the top of what that offers.
            self.show(rows, from_top=not (unit and any(row.subject == unit for row in rows)))
        if self.view is not old:
            self.redraw()

    def search(self, typed: str) -> None:
        """Shows the matches of a text. When the text is empty again, the cursor goes back to where it was."""
        if typed.strip() == self.typed or not self.view:
            return
        if not self.typed:
            self._key_before_search = self.current.key if self.current else None
        self.typed = typed.strip()
        if self.typed:
            self.show(self.view.matches(self.typed, self.history.node), from_top=True)
        else:
            self.show(self.spaced(self.view.rows), self._key_before_search)
        self.pointer_moved()

    def completed(self, row: ViewRow) -> ViewRow:
        return super().completed(self.view.priced(row) if self.view else row)

    def usage(self, row: ViewRow) -> Wording:
        return Message("Enter or a click adds {name}.", name=row.label)


class SearchBox(TextBox):
    """The line above the catalog. While it has the focus, the arrows and Enter work on the matches below."""

    BINDINGS = bindings({"move(-1)": "up", "move(1)": "down", "add": "enter"})

    def __init__(self, pane: CatalogPane) -> None:
        super().__init__(id="search", compact=False)  # A compact one can have no frame.
        self._pane = pane

    def reset(self) -> None:
        self.value = ""
        self._pane.search("")

    def check_consume_key(self, key: str, character: str | None) -> bool:
        """Leaves two keys to the screen: a slash starts a new search, and a question mark asks for help."""
        return character not in ("/", "?") and super().check_consume_key(key, character)

    def on_paste(self, event: events.Paste) -> None:
        if "\n" in event.text.strip().replace("\r", "\n"):  # Several lines are a whole list, which the app takes.
            event.prevent_default()

    def on_input_changed(self) -> None:
        self._pane.search(self.value)

    def action_move(self, distance: int) -> None:
        self._pane.action_move(distance)

    def action_add(self) -> None:
        self._pane.search(self.value)
        self._pane.action_use("choose")


class ListPane(Pane):
    """The units and forces of the list. A click only selects one."""

    CLICK_CHOOSES = False

    @property
    def under_cursor(self) -> Address | None:
        """The address of the unit, the force or the list itself that the cursor is on."""
        return owner_of(self.current.place) if self.current and self.current.role in ("unit", "place") else None

    def update(self, key: Address | None = None) -> None:
        """Shows the list with the cursor on `key`, or else on what is selected, unless it is on an unread line."""
        report, words = self.history.report, self.app.words
        if key is None and not (self.current and self.under_cursor is None):
            key = self.history.selected
        rows = list_view(report)
        if not (report.units or report.roster.unread or report.roster.skipped):
            rows.append(ViewRow(words(first_step(report)), role="note"))
        self.show(self.spaced(rows), THE_LISTS_CHOICES if key == () else key)
        duplicate, delete = words(Message("Duplicate")), words(Message("Delete"))
        buttons = frame_buttons({"move(-1)": "↑", "move(1)": "↓", "duplicate": duplicate, "remove_unit": delete})
        set_title(self, words(Message("List")), buttons)

    def usage(self, row: ViewRow) -> Wording:
        if row.key == THE_LISTS_CHOICES:
            return Message("Enter shows what the whole army chooses.")
        if row.role == "place":
            return Message("New units go into this force. Enter edits it, d duplicates it, delete removes it.")
        if has_forces(self.history.report):
            return Message("Enter edits it, + and - count it, d duplicates it, m moves it, delete removes it.")
        return Message("Enter edits it, + and - count it, d duplicates it, delete removes it.")


class UnitPane(Pane):
    """The size, options and details of the selected unit or force, or what the list itself chooses."""

    _shown: object = None

    @cached_property
    def folds(self) -> dict[str, bool]:
        """Whether each group of options is folded, as the player last left it."""
        return {}

    def update(self) -> None:
        report, node = self.history.report, self.history.node
        shown_before, self._shown = self._shown, (node.address, node.entry)
        self.previews.follow(report)
        self.start_previews()
        if node.address or is_structured(report):
            rows, is_new = unit_view(report, node, self.folds), shown_before != self._shown
            # The cursor starts on the first thing to pick, and not on the heading of a group that is open.
            first = next((row.key for row in rows if row.key and row.is_folded is not False), None)
            self.show(rows, first if is_new else None, from_top=is_new)
            set_title(self, label_of(node, report.language))
        else:
            note = Message("The selected unit's size and options appear here.")
            self.show([ViewRow(self.app.words(note), role="note")])
            set_title(self, self.app.words(Message("Unit")))

    def go_to(self, address: Address) -> None:
        if row := nearest_row(self.rows, address):
            self.show(self.rows, row.key)

    def usage(self, row: ViewRow) -> Wording:
        if isinstance(row.choose, Fold):
            return Message("Enter or a click folds or unfolds this group.")
        if row.role == "button":
            return ""
        if row.amount is not None and isinstance(row.choose, Remove):
            return Message("The keys ← and → change the number, and Enter gives it up.")
        if row.amount is not None:
            return Message("The keys ← and → change the number, and Enter lets you type it.")
        if isinstance(row.choose, Ask):
            return Message("Enter or a click changes it.")
        return Message("Enter or a click takes it, or gives it up.") if row.choose else ""


class ProblemsPane(Pane):
    def update(self) -> None:
        rows = problems_view(self.history.report)
        self.show(rows or [ViewRow(self.app.words(Message("No problems")), role="problem", status="good")])
        title = self.app.words(Message("Problems"))
        set_title(self, f"{title} ({len(rows)})" if rows else title)

    def usage(self, row: ViewRow) -> Wording:
        return Message("Enter or a click goes to where you can mend it.")
