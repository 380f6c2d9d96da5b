"""A scrolling view of lines that repaints only those that changed. Textual spends a millisecond on every few lines."""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

from rich.segment import Segment
from rich.style import Style
from textual.color import Color
from textual.filter import ANSIToTruecolor, LineFilter
from textual.geometry import Region, Size
from textual.scroll_view import ScrollView
from textual.strip import Strip


class _Setting(NamedTuple):
    """All that goes into a finished line besides its own segments."""

    width: int
    base: Style
    filters: tuple[LineFilter, ...]
    left: tuple[Segment, ...]  # The border and the padding.
    right: tuple[Segment, ...]


class Canvas(ScrollView, can_focus=True, inherit_bindings=False):
    ALLOW_SELECT = False
    FITS_CONTENT = False  # Its height in the layout follows its number of lines.

    def __init__(self, id: str | None = None) -> None:
        super().__init__(id=id)
        self.auto_links = False
        self._line_count = self._width = 0
        self._is_repaint_due = False
        self._drawn: dict[int, tuple[Segment, ...]] = {}  # The lines in view, by their numbers.
        self._finished: list[Strip] = []
        self._finished_for: object = None

    def line(self, number: int) -> Sequence[Segment]:
        """Without the widget's own colours, and of any length."""
        raise NotImplementedError

    @property
    def lines_in_view(self) -> range:
        top = round(self.scroll_y)
        return range(top, top + self.size.height)

    def set_line_count(self, count: int) -> None:
        self._line_count = count
        if self.FITS_CONTENT:
            self.virtual_size = Size(0, count)
            return
        size = Size(0, max(count, self.size.height))  # A scroll bar that stays blank is then not drawn again.
        if size != self.virtual_size:  # Setting it plainly would lay the whole screen out again.
            self.set_reactive(ScrollView.virtual_size, size)
            self._scroll_update(size)

    def repaint(self) -> None:
        """Once for all that a key changes."""
        self._is_repaint_due = True
        self.check_idle()

    def on_idle(self) -> None:
        if self._is_repaint_due and self._drawn and self.is_attached:
            self._is_repaint_due = False
            before, lines = self._drawn, self.lines_in_view
            self.draw_lines(lines)
            if changed := [y for y, number in enumerate(lines) if before.get(number) != self._drawn[number]]:
                self.refresh(*(Region(0, y, self._width, 1) for y in changed))

    def on_resize(self) -> None:
        """Where the lines are fitted to the width."""

    def draw_lines(self, lines: range) -> None:
        self._drawn = {number: tuple(self.line(number)) if number < self._line_count else () for number in lines}
        self._finished_for = None

    def render_lines(self, crop: Region) -> list[Strip]:
        """Textual draws the frame around a blank line, and the lines are then put into that."""
        (width, height), gutter, outer = self.size, self.styles.gutter, self.outer_size
        if not (width and height):
            return super().render_lines(crop)
        if self._width != width:  # The first frame comes before the message that tells of the size.
            self._width = width
            self.on_resize()
            self._drawn = {}
        if list(self._drawn) != list(lines := self.lines_in_view):
            self._is_repaint_due = False
            self.draw_lines(lines)
        *top, blank = super().render_lines(Region(0, 0, outer.width, gutter.top + 1))
        bottom = super().render_lines(Region(0, gutter.top + height, outer.width, gutter.bottom))
        left, right = blank.crop(0, gutter.left), blank.crop(gutter.left + width)
        setting = _Setting(width, self._base, tuple(self.get_line_filters()), tuple(left), tuple(right))
        if self._finished_for != setting:
            self._finished_for, self._finished = setting, [_finish(line, setting) for line in self._drawn.values()]
        strips = [*top, *self._finished, *bottom][crop.y : crop.bottom]
        return strips if crop.width == outer.width else [strip.crop(crop.x, crop.right) for strip in strips]

    def render_line(self, y: int) -> Strip:
        return Strip.blank(self._width, self._base)

    def get_line_filters(self) -> Sequence[LineFilter]:
        """The themes have no ANSI colours to convert."""
        return [each for each in super().get_line_filters() if not isinstance(each, ANSIToTruecolor)]

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self.__dict__.pop("_base", None)
        self.repaint()

    @cached_property
    def _base(self) -> Style:
        return self.rich_style


@lru_cache(maxsize=2048)
def _finish(segments: tuple[Segment, ...], setting: _Setting) -> Strip:
    """A strip remembers its pieces and its escape codes, so a line that comes into view again costs next to nothing."""
    width, base, filters, left, right = setting
    strip = Strip(Segment.adjust_line_length(list(Segment.apply_style(segments, base)), width, base), width)
    for each in filters:
        strip = strip.apply_filter(each, Color.from_rich_color(base.bgcolor))
    return Strip([*left, *strip, *right])
