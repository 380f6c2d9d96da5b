"""A scrolling list of rows. It draws only those in view, so its length does not slow it."""

from collections.abc import Sequence

from rich.segment import Segment
from textual import events
from textual.content import Content
from textual.geometry import Region, Size

from listbuilder.files.decoding import clean_line
from listbuilder.tui.canvas import Canvas
from listbuilder.tui.keys import Command, bindings
from listbuilder.tui.row import Row, draw, text_lines
from listbuilder.tui.themes import row_styles

_KEYS = {
    "up": "move(-1)",
    "down": "move(1)",
    "pageup": "move(-10)",
    "pagedown": "move(10)",
    "home": "move(-1000000)",
    "end": "move(1000000)",
    "enter,space": "choose",
    "left,minus": "step(-1)",
    "right,plus,equals_sign": "step(1)",
    "delete,backspace": "remove",
}


class Rows(Canvas):
    BINDINGS = bindings(Command(keys, action, "") for keys, action in _KEYS.items())
    FITS_CONTENT = True
    SHADES_CURSOR = False  # Also while the keys are elsewhere.
    WRAPS = True
    CLICK_CHOOSES = True

    def __init__(self, rows: Sequence[Row] = (), id: str | None = None) -> None:
        super().__init__(id=id)
        self.rows: Sequence[Row] = rows
        self.cursor = self._nearest(0, 1)
        self.hovered: int | None = None
        self._lines: list[tuple[int, str, str]] = []  # Each line's row, part and text.
        self._tops: Sequence[int] = (0,)  # Each row's first line, and then the number of lines.
        self.line_width = 0
        self._title = ""

    @property
    def current(self) -> Row | None:
        return None if self.cursor is None else self.rows[self.cursor]

    @property
    def is_active(self) -> bool:
        return self.screen.focused is self or not self.can_focus

    @property
    def pointed_at(self) -> Row | None:
        """The row under the mouse, or else under the cursor."""
        return self.current if self.hovered is None else self.rows[self.hovered]

    def show(self, rows: Sequence[Row], key: object = None, from_top: bool = False) -> None:
        """The cursor goes to the row with `key`. Without one, it stays on its own row or near where that was."""
        key = self.current.key if key is None and self.current and not from_top else key
        place, self.rows = 0 if from_top else self.cursor or 0, rows
        if self.hovered is not None and self.hovered >= len(rows):
            self.hovered = None
        self._lay_out()
        found = None if key is None else next((index for index, row in enumerate(rows) if row.key == key), None)
        self.put_cursor(self._nearest(place, 1) if found is None else found)

    def put_cursor(self, index: int | None) -> None:
        self.cursor = index
        self._reveal()
        self.repaint()
        self.pointer_moved()

    def hover(self, index: int | None) -> None:
        if index != self.hovered:
            self.hovered = index
            self.repaint()
            self.pointer_moved()

    def set_title(self, title: str) -> None:
        if title != self._title:
            self._title, self.border_title = title, Content(clean_line(title))

    def focus_now(self) -> None:
        """`focus` waits its turn, and keys typed meanwhile would go to the wrong place."""
        self.screen.set_focus(self)

    def pointer_moved(self) -> None:
        """For panes that say more about the row under the cursor or the mouse."""

    def cursor_moved(self) -> None:
        """Called when the player, and not an edit, has moved it."""

    def dressed(self, row: Row) -> Row:
        """For panes that work out part of a row only when it comes into view."""
        return row

    def in_view(self) -> list[Row]:
        lines = self._lines[self.lines_in_view.start : self.lines_in_view.stop]
        return [self.rows[index] for index in dict.fromkeys(line[0] for line in lines)]

    def action_move(self, distance: int) -> None:
        if self.cursor is not None:
            self.hovered = None
            self.put_cursor(self._nearest(self.cursor + distance, 1 if distance > 0 else -1))
            self.cursor_moved()

    def action_choose(self) -> None:
        self.hovered = None
        if self.current and self.current.choose:
            self.current.choose()

    def action_step(self, step: int) -> None:
        if self.current and self.current.step:
            self.current.step(step)

    def action_remove(self) -> None:
        if self.current and self.current.remove:
            self.current.remove()

    def on_click(self, event: events.Click) -> None:
        index, meta = self._row_under(event), event.style.meta
        if index is None:
            return
        self.put_cursor(index)
        self.cursor_moved()
        if "step" in meta:
            self.action_step(meta["step"])
        elif event.chain > 1:  # The first click of a double one has done the work.
            return
        elif "remove" in meta:
            self.action_remove()
        elif self.CLICK_CHOOSES:
            self.action_choose()

    def on_mouse_move(self, event: events.MouseMove) -> None:
        self.hover(self._row_under(event))

    def on_leave(self) -> None:
        self.hover(None)

    def on_resize(self) -> None:
        self._lay_out()
        self._reveal()
        self.repaint()

    def on_focus(self) -> None:
        self.repaint()

    def on_blur(self) -> None:
        self.repaint()

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return sum(sum(map(len, text_lines(row, width - 1))) for row in self.rows) or 1

    def line(self, number: int) -> Sequence[Segment]:
        index, part, text = self._lines[number]
        row, styles, bar, shade = self.dressed(self.rows[index]), row_styles(self.app.theme), None, None
        if index == self.cursor and self.is_active:
            bar, shade = "button", "cursor"
        elif index == self.cursor or index == self.hovered:
            bar = "quiet" if index == self.cursor else None
            shade = "shaded" if index == self.hovered or self.SHADES_CURSOR else None
        segments = draw(row, text or clean_line(row.label), part, self.line_width, styles, bar)
        return list(Segment.apply_style(segments, styles[shade])) if shade else segments

    def _lay_out(self) -> None:
        self.line_width = self.size.width - 1  # The last column is the scroll bar's.
        if self.WRAPS and self.line_width > 0:
            self._lines, tops = [], [0]
            for index, row in enumerate(self.rows):
                (first, *rest), details = text_lines(row, self.line_width)
                self._lines.append((index, "first", first))
                self._lines += [(index, "rest", text) for text in rest] + [(index, "detail", text) for text in details]
                tops.append(len(self._lines))
            self._tops = tops
        else:
            self._lines = [(index, "first", "") for index in range(len(self.rows))]
            self._tops = range(len(self.rows) + 1)
        self.set_line_count(len(self._lines))

    def _reveal(self) -> None:
        if self.cursor is None or self.cursor + 1 >= len(self._tops) or not self.size.height:
            return
        first = self.cursor
        while first and self.rows[first - 1].key is None:  # Its heading comes along.
            first -= 1
        top, bottom = self._tops[first], self._tops[self.cursor + 1]
        top = min(self._tops[self.cursor], max(top, bottom - self.size.height))
        height = min(bottom - top, self.size.height)
        self.scroll_to_region(Region(0, top, 1, height), animate=False, force=True, immediate=True, x_axis=False)

    def _nearest(self, index: int, direction: int) -> int | None:
        """The first row that takes the cursor from `index` on, or else the last one before it."""
        index = max(0, min(index, len(self.rows) - 1))
        ahead, behind = range(index, len(self.rows)), range(min(index, len(self.rows) - 1), -1, -1)
        order = (ahead, behind) if direction > 0 else (behind, ahead)
        return next((at for indexes in order for at in indexes if self.rows[at].key is not None), None)

    def _row_under(self, event: events.MouseEvent) -> int | None:
        offset = event.get_content_offset(self)
        number = len(self._lines) if offset is None else round(self.scroll_y) + offset.y
        index = self._lines[number][0] if number < len(self._lines) else None
        return None if index is None or self.rows[index].key is None else index
