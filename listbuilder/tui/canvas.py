"""A scrolling view of lines that repaints only those that changed. Textual spends a millisecond on every few lines."""

from collections.abc import Sequence
from functools import cached_property

from rich.segment import Segment
from rich.style import Style
from textual.filter import ANSIToTruecolor, LineFilter
from textual.geometry import Region, Size
from textual.scroll_view import ScrollView
from textual.strip import Strip


class Canvas(ScrollView, can_focus=True, inherit_bindings=False):
    ALLOW_SELECT = False
    FITS_CONTENT = False  # Its height in the layout follows its number of lines.

    def __init__(self, id: str | None = None) -> None:
        super().__init__(id=id)
        self.auto_links = False
        self._line_count = self._top = self._width = 0
        self._drawn: dict[int, Sequence[Segment]] = {}

    def line(self, number: int) -> Sequence[Segment]:
        """Without the widget's own colours, and of any length."""
        raise NotImplementedError

    @property
    def lines_in_view(self) -> range:
        top = round(self.scroll_y)
        return range(top, top + self.size.height)

    def set_line_count(self, count: int) -> None:
        self._line_count = count
        size = Size(0, count)
        if self.FITS_CONTENT:
            self.virtual_size = size
        elif size != self.virtual_size:  # Setting it plainly would lay the whole screen out again.
            self.set_reactive(ScrollView.virtual_size, size)
            self._scroll_update(size)

    def repaint(self) -> None:
        lines = self.lines_in_view
        changed = [n for n in lines if n in self._drawn and self._drawn[n] != self._segments(n)]
        if changed:
            width = self.size.width
            self.refresh(*(Region(0, number - lines.start, width, 1) for number in changed))

    def on_resize(self) -> None:
        """Where the lines are fitted to the width."""

    def render_lines(self, crop: Region) -> list[Strip]:
        if self._width != self.size.width:  # The first frame comes before the message that tells of the size.
            self._width = self.size.width
            self.on_resize()
        self._top = round(self.scroll_y)  # It and the size are too slow to ask for at every line.
        return super().render_lines(crop)

    def render_line(self, y: int) -> Strip:
        segments = self._drawn[self._top + y] = self._segments(self._top + y)
        styled = list(Segment.apply_style(segments, self._base))
        return Strip(Segment.adjust_line_length(styled, self._width, self._base), self._width)

    def get_line_filters(self) -> Sequence[LineFilter]:
        """The themes have no ANSI colours to convert."""
        return [each for each in super().get_line_filters() if not isinstance(each, ANSIToTruecolor)]

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self.__dict__.pop("_base", None)

    @cached_property
    def _base(self) -> Style:
        return self.rich_style

    def _segments(self, number: int) -> Sequence[Segment]:
        return self.line(number) if number < self._line_count else ()
