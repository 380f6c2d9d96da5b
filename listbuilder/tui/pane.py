"""What the editor's panes share: a frame, the hint line, and previews of the rows in view."""

import time
from collections.abc import Hashable
from dataclasses import replace
from typing import TYPE_CHECKING

from listbuilder.editing.previews import Preview
from listbuilder.names import join_words
from listbuilder.numbers import Number, show_number
from listbuilder.problems import Problem
from listbuilder.tui.background import QUIET, between_keys
from listbuilder.tui.focusing import Unstyled
from listbuilder.tui.row import MARKS, Row, Tone
from listbuilder.tui.rows import Rows

if TYPE_CHECKING:
    from listbuilder.tui.editor import Editor

# Seconds. Previews that are quick are made while drawing, and the rest between keys.
_QUICK = 0.003
_TURN = 0.004
_REPAINT = 0.07
_LONG_PAUSE = 1.0


class Pane(Unstyled, Rows):
    FITS_CONTENT = False

    def __init__(self, editor: "Editor", id: str) -> None:
        super().__init__(id=id)
        self.editor = editor
        # A preview of an earlier list stays on show until the new one is made, which keeps the marks from flickering.
        self._previews: dict[Hashable, Preview] = {}
        self._fresh: set[Hashable] = set()
        self._last_took = 0.0
        self._turn_ends = 0.0
        self._has_unshown = False
        self.is_catching_up = False

    def outdate_previews(self) -> None:
        self._fresh.clear()

    def preview_of(self, row: Row) -> Preview | None:
        if row.trial and row.key not in self._fresh:
            if self._last_took < _QUICK and time.perf_counter() < self._turn_ends:
                self._try(row)
            else:
                self.is_catching_up = True
                between_keys(self._catch_up, self._pause_for_previews())
        return self._previews.get(row.key) if row.trial else None

    def dressed(self, row: Row) -> Row:
        preview = self.preview_of(row)
        if preview is None or row.amount:
            return row
        row = replace(row, value=row.value or price_text(preview.price))
        if preview.breaks and not row.flag:
            row.flag_tone = preview.breaks[0].severity
            row.flag = MARKS[row.flag_tone]
        return row

    def hint_for(self, row: Row) -> tuple[Tone, str]:
        self._turn_ends = time.perf_counter() + _TURN
        preview = self.preview_of(row)
        if preview and preview.breaks:
            worst, more = preview.breaks[0], len(preview.breaks) - 1
            lead = "With one more" if row.amount else "If you take it"
            return worst.severity, f"{lead}: {worst.message}" + (f" (and {more} more)" if more else "")
        if preview and preview.needs:
            return "quiet", f"Next, {preview.needs[0].message}"
        if preview and preview.other_costs and not row.flag:
            return "quiet", f"It also costs {join_words(preview.other_costs, 'and')}. {row.hint}"
        return row.flag_tone if row.flag else "quiet", row.hint

    def pointer_moved(self) -> None:
        self.editor.update_hint()

    def on_focus(self) -> None:
        self.editor.update_hint()

    def draw_lines(self, lines: range) -> None:
        self._turn_ends = time.perf_counter() + _TURN
        super().draw_lines(lines)

    def _pause_for_previews(self) -> float:
        """A key has to wait for the preview that is being made, so slow ones that nobody is about to use come last."""
        if self._last_took < _QUICK:
            return _REPAINT
        return QUIET if self.is_active or self.hovered is not None else _LONG_PAUSE

    def _try(self, row: Row) -> None:
        if row.trial:
            start = time.perf_counter()
            self._previews[row.key] = row.trial()
            self._fresh.add(row.key)
            self._last_took = time.perf_counter() - start

    def _catch_up(self) -> bool:
        """One turn makes some previews, and the next shows them."""
        if not self.is_attached:
            return False
        if self._has_unshown:
            self._has_unshown = False
            self.repaint()
            self.pointer_moved()
            return True
        ends = time.perf_counter() + _TURN
        for row in filter(None, (self.pointed_at, *self.in_view())):
            if row.trial and row.key not in self._fresh and time.perf_counter() < ends:
                self._try(row)
                self._has_unshown = True
        self.is_catching_up = self._has_unshown
        return self.is_catching_up


def price_text(price: Number | None) -> str:
    return show_number(price) if price else ""


def flagged(row: Row, problems: list[Problem]) -> Row:
    """Marks the row with the worst of its problems."""
    if problems:
        row.flag, row.flag_tone, row.hint = MARKS[problems[0].severity], problems[0].severity, problems[0].message
    return row
