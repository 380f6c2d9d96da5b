"""An `OptionList` of a view's rows, with the editor's keys and with clicks on the buttons within a row."""

from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import accumulate, islice, zip_longest
from typing import Self

from textual import events
from textual.cache import LRUCache
from textual.css.styles import RulesMap
from textual.geometry import Region
from textual.strip import Strip
from textual.style import Style
from textual.visual import RenderOptions, Visual
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from listbuilder.problems import Address
from listbuilder.tui.keys import bindings
from listbuilder.tui.row_text import row_content, wrapped_lines
from listbuilder.views.rows import ViewRow

OnUse = Callable[[ViewRow, str], object]
"""This gets a row, and the name of its field that was used: "choose", "increase", "decrease" or "remove"."""

_KEYS = {
    "move(-1)": "up",
    "move(1)": "down",
    "move(-10)": "pageup",
    "move(10)": "pagedown",
    "move(-1000000)": "home",
    "move(1000000)": "end",
    "use('choose')": "enter,space",
    "use('decrease')": "left,minus",
    "use('increase')": "right,plus,equals_sign",
    "use('remove')": "delete,backspace",
}


class RowList(OptionList, inherit_bindings=False):
    """A list of rows. It calls back instead of posting messages, so a key takes effect before the next is read."""

    BINDINGS = bindings(_KEYS)
    WRAPS = True
    CLICK_CHOOSES = True
    _is_comparing_lines = False

    def __init__(self, on_use: OnUse, id: str | None = None) -> None:
        super().__init__(id=id, markup=False)
        self.auto_links = False
        self.rows: Sequence[ViewRow] = ()
        self.hovered: int | None = None
        self.rendered: LRUCache[object, list[Strip]] = LRUCache(256)  # The prompts keep their lines here.
        self._on_use = on_use
        # These are some rows, a width, and what `_first_lines` gives for them.
        self._line_numbers: tuple[Sequence[ViewRow], int, Sequence[int]] = ((), -1, ())

    @property
    def current(self) -> ViewRow | None:
        """The row under the cursor."""
        return None if self.highlighted is None else self.rows[self.highlighted]

    def show(self, rows: Sequence[ViewRow], key: Address | None = None, from_top: bool = False) -> None:
        """Shows rows with the cursor on `key`. Without one, the cursor stays on its row or near where that was."""
        if key is None and self.current and not from_top:
            key = self.current.key
        place, scroll = (0, 0.0) if from_top else (self.highlighted or 0, self.scroll_y)
        found = None if key is None else next((index for index, row in enumerate(rows) if row.key == key), None)
        with self._repainting_changed_lines():
            if rows != self.rows:
                self.rows, self.hovered = rows, None
                self.set_options(Option(_Prompt(row, self), disabled=row.key is None) for row in rows)
            self.scroll_to(y=scroll, animate=False, immediate=True)
            self._put_cursor(self._nearest(place, 1) if found is None else found)

    def refresh(self, *regions: Region, repaint: bool = True, layout: bool = False, recompose: bool = False) -> Self:
        """Ignores requests to repaint while `_repainting_changed_lines` works out which lines need it."""
        if self._is_comparing_lines and not (layout or recompose):
            return self
        return super().refresh(*regions, repaint=repaint, layout=layout, recompose=recompose)

    def redraw(self) -> None:
        """Draws the rows again, after a change in what `completed` gives for them."""
        if self.options:  # Replacing any prompt makes the list forget all that it has drawn.
            self.replace_option_prompt_at_index(0, self.options[0].prompt)

    def rows_in_view(self) -> Sequence[ViewRow]:
        tops, first_line = self._first_lines(), round(self.scroll_y)
        return self.rows[bisect_right(tops, first_line) - 1 : bisect_right(tops, first_line + self.size.height - 1)]

    def completed(self, row: ViewRow) -> ViewRow:
        """Returns the row as it is drawn. A subclass may add what is worked out only for the rows in view."""
        return row

    def pointer_moved(self) -> None:
        """Lets a subclass react when the player moves the cursor, or moves the mouse to another row."""

    def hover(self, index: int | None) -> None:
        if index != self.hovered:
            self.hovered = index
            self.pointer_moved()

    def action_move(self, distance: int) -> None:
        if self.highlighted is not None:
            with self._repainting_changed_lines():
                self._put_cursor(self._nearest(self.highlighted + distance, 1 if distance > 0 else -1))
            self.pointer_moved()

    def action_use(self, field: str) -> None:
        if self.current:
            self._on_use(self.current, field)

    def on_click(self, event: events.Click) -> None:
        event.prevent_default()
        index, button = self._index_under(event), event.style.meta.get("row_field")
        if index is None:
            return
        self._put_cursor(index)
        self.pointer_moved()
        # The first click of a double click has done the work, but quick clicks on a number's buttons all count.
        if button in ("increase", "decrease") or (event.chain == 1 and (button or self.CLICK_CHOOSES)):
            self.action_use(button or "choose")

    def on_mouse_move(self, event: events.MouseMove) -> None:
        self.hover(self._index_under(event))

    def on_leave(self) -> None:
        self.hover(None)

    @contextmanager
    def _repainting_changed_lines(self) -> Iterator[None]:
        """Repaints only the lines that a change affects. An `OptionList` would repaint them all, which is slow."""
        before, self._is_comparing_lines = self._lines_in_view(), True
        try:
            yield
        finally:
            self._is_comparing_lines = False
        for y, (old, new) in enumerate(zip_longest(before, self._lines_in_view())):
            if old != new:
                self.refresh_line(round(self.scroll_y) + y)

    def _lines_in_view(self) -> list[object]:
        """Returns, for each line in view, all that decides how it looks."""
        tops, first_line = self._first_lines(), round(self.scroll_y)
        lines = (
            (index, self.rows[index], line - tops[index], index == self.highlighted)
            for index in range(max(0, bisect_right(tops, first_line) - 1), len(self.rows))
            for line in range(max(tops[index], first_line), tops[index + 1])
        )
        return list(islice(lines, self.size.height))

    def _put_cursor(self, index: int | None) -> None:
        if index and self.rows[index - 1].key is None and self.size.height:  # Its heading scrolls into view too.
            line = self._first_lines()[index - 1]
            self.scroll_to_region(Region(0, line, 1, 1), animate=False, force=True, immediate=True)
        self.highlighted = index
        self.scroll_to_highlight()

    def _nearest(self, index: int, direction: int) -> int | None:
        """Returns the first row from `index` on that takes the cursor, looking the other way if there is none."""
        index = max(0, min(index, len(self.rows) - 1))
        ahead, behind = range(index, len(self.rows)), range(min(index, len(self.rows) - 1), -1, -1)
        order = (ahead, behind) if direction > 0 else (behind, ahead)
        return next((at for indexes in order for at in indexes if self.rows[at].key is not None), None)

    def _first_lines(self) -> Sequence[int]:
        """Returns the number of each row's first line, and then the number of all lines."""
        if not self.WRAPS:
            return range(len(self.rows) + 1)
        width = self.scrollable_content_region.width
        if self._line_numbers[0] is not self.rows or self._line_numbers[1] != width:
            self._line_numbers = self.rows, width, [0, *accumulate(_height(row, width) for row in self.rows)]
        return self._line_numbers[2]

    def _index_under(self, event: events.MouseEvent) -> int | None:
        if (offset := event.get_content_offset(self)) is None:
            return None
        index = bisect_right(self._first_lines(), round(self.scroll_y) + offset.y) - 1
        return index if index < len(self.rows) and self.rows[index].key is not None else None


class _Prompt(Visual):
    """An option's prompt, whose text is made only when it comes into view and its width is known."""

    def __init__(self, row: ViewRow, owner: RowList) -> None:
        self._row, self._owner = row, owner

    def get_optimal_width(self, rules: RulesMap, container_width: int) -> int:
        return container_width

    def get_height(self, rules: RulesMap, width: int) -> int:
        return _height(self._row, width) if self._owner.WRAPS else 1

    def render_strips(self, width: int, height: int | None, style: Style, options: RenderOptions) -> list[Strip]:
        owner, row = self._owner, self._owner.completed(self._row)
        strips = owner.rendered.get((row, width, style))
        if strips is None:
            content = row_content(row, width, wrapped_lines(self._row, width) if owner.WRAPS else None)
            strips = owner.rendered[row, width, style] = content.render_strips(width, height, style, options)
        return strips


def _height(row: ViewRow, width: int) -> int:
    return sum(map(len, wrapped_lines(row, width)))
