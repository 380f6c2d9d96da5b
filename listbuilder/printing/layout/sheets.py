"""Lays out a sheet of text, such as a roster or a reference sheet, in the roomiest way that takes the fewest pages."""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple, cast

from listbuilder.printing.layout.drawing import MM, Drawable
from listbuilder.printing.layout.flow import lay_out_blocks
from listbuilder.printing.layout.fonts import SMALLEST
from listbuilder.printing.layout.line_boxes import FrameStyle, LineBox, fill_frames, height_of, stacked
from listbuilder.printing.layout.roster_entries import lay_out_entry
from listbuilder.printing.layout.sheet_headers import COLUMN_GAP, lay_out_sheet_header
from listbuilder.printing.printout import Chapter, RosterEntry, SheetBlock
from listbuilder.views.card import Block, Heading

MARGIN = 14 * MM

_FOOTER_HEIGHT = 1 * MM
_SHORT_SECTION = 55 * MM
_UNDER_HEADER = 5
_LONG_SHEET = 12  # A sheet that takes more pages than this is set in the densest way without further trials.


class _Layout(NamedTuple):
    """One way to set a sheet."""

    columns: int
    size: float
    has_extras: bool = False
    is_dense: bool = False


_DENSE = [_Layout(2, 7.5, True, True), _Layout(2, SMALLEST, True, True), _Layout(2, SMALLEST, False, True)]
# Each kind of sheet has its layouts, from the roomiest to the densest.
_LAYOUTS = {
    "plain": [_Layout(1, size) for size in (10, 9, 8.5)],
    "reference": [_Layout(2, size) for size in (9.5, 9, 8.5, 8, 7.5)],
    "roster": [*(_Layout(1, size, True) for size in (9.5, 8.75, 8)), _Layout(2, 8.5, True), *_DENSE],
    "compact": _DENSE,
}


def sheet_pages(chapter: Chapter, paper: tuple[float, float]) -> Iterator[list[Drawable]]:
    """Yields what is drawn on each page of a chapter's header and blocks."""
    if not chapter.header:
        return
    page = FrameStyle(paper[0] - 2 * MARGIN, 10, chapter.palette, chapter.continued, emphasis=0.35)
    height = paper[1] - 2 * MARGIN - _FOOTER_HEIGHT
    head = lay_out_sheet_header(chapter.header, page)
    # A header that is too tall to stand above columns runs on with the text.
    is_tall = height_of(head) > height / 3
    top = 0 if is_tall else height_of(head) + _UNDER_HEADER
    layouts = _LAYOUTS["plain" if is_tall else chapter.layout]

    def set_in(layout: _Layout) -> tuple[int, _Layout, list[LineBox]]:
        width = (page.width - COLUMN_GAP * (layout.columns - 1)) / layout.columns
        blocks = [*chapter.blocks, *(chapter.extras if layout.has_extras else ())]
        style = page._replace(width=width, size=layout.size, is_dense=layout.is_dense)
        line_boxes = [*(head if is_tall else ()), *_in_sections(blocks, style)]
        frames = sum(1 for _ in fill_frames(line_boxes, [height - top] * layout.columns, height))
        return -(-frames // layout.columns), layout, line_boxes

    best = set_in(layouts[0])
    if best[0] > 1 and (densest := set_in(layouts[-1]))[0] < best[0]:
        trials = map(set_in, layouts[1:-1] if densest[0] <= _LONG_SHEET else ())
        best = next((trial for trial in trials if trial[0] <= densest[0]), densest)
    _, layout, line_boxes = best
    if layout.columns == 1:
        frames = list(fill_frames(line_boxes, [height - top], height))
    else:
        frames = _balanced_columns(line_boxes, top, height)
    drawables = [] if is_tall else stacked(head, MARGIN, MARGIN)
    for first in range(0, len(frames), layout.columns):
        for side, frame in enumerate(frames[first : first + layout.columns]):
            drawables += stacked(frame, MARGIN + side * (page.width + COLUMN_GAP) / 2, MARGIN + top)
        yield drawables
        drawables, top = [], 0


def _in_sections(blocks: Sequence[SheetBlock], style: FrameStyle) -> list[LineBox]:
    """Lays out blocks so that a short section, from one heading to the next, stays in one column."""
    starts = [number for number, block in enumerate(blocks) if isinstance(block, Heading) or not number]
    line_boxes = []
    for start, end in pairwise([*starts, len(blocks)]):
        section: list[LineBox] = []
        for are_entries, group in groupby(blocks[start:end], key=lambda block: isinstance(block, RosterEntry)):
            if are_entries:
                section += (line for entry in group for line in lay_out_entry(cast("RosterEntry", entry), style))
            else:
                section += lay_out_blocks(cast("Iterator[Block]", group), style)
        is_short = height_of(section) < _SHORT_SECTION and not style.is_dense
        for line_box in section[:-1] if is_short else ():
            line_box.keep_with_next = True
        line_boxes += section
    return line_boxes


def _balanced_columns(line_boxes: Sequence[LineBox], top: float, height: float) -> list[list[LineBox]]:
    """Divides line boxes into columns, two to a page, with those of the last page about equally long.

    `top` is the height that the header takes on the first page.
    """
    columns = list(fill_frames(line_boxes, [height - top] * 2, height))
    full = (len(columns) - 1) // 2 * 2  # This many columns come before the last page.
    rooms = [height - top, height - top, *[height] * full]
    half = sum(map(height_of, columns[full:])) / 2
    # The last page's left column grows from half of the page's content, until the right one is hardly longer.
    for room in range(int(half) + 1, int(rooms[full]), 12):
        balanced = list(fill_frames(line_boxes, [*rooms[:full], room, rooms[-1]], height))
        if len(balanced) == full + 2 and height_of(balanced[-1]) <= height_of(balanced[-2]) + 30:
            return balanced
    return columns
