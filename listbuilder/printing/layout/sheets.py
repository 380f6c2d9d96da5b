"""Lays out a sheet of text, such as a roster or a reference sheet, in the roomiest way that takes the fewest pages."""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple, cast

from listbuilder.printing.layout.drawing import MM, Drawable, Shape, solid
from listbuilder.printing.layout.flow import lay_out_blocks
from listbuilder.printing.layout.fonts import BOLD, SMALLEST
from listbuilder.printing.layout.line_boxes import FrameStyle, LineBox, fill_frames, height_of, lay_out_text, stacked
from listbuilder.printing.layout.roster_entries import lay_out_entry
from listbuilder.printing.layout.sheet_headers import COLUMN_GAP, lay_out_sheet_header
from listbuilder.printing.layout.wrapping import StyledText
from listbuilder.printing.printout import Chapter, QrCode, RosterEntry, SheetBlock
from listbuilder.views.card import Block, Heading

MARGIN = 14 * MM

_FOOTER_HEIGHT = 1 * MM
_SHORT_SECTION = 55 * MM
_UNDER_HEADER = 5
_EMPHASIS = 0.35  # The figures of weapons stand out less on a roster than on a card.
_MODULE = 1.2  # A square of a QR code has this side, a little over the 0.4 mm that phones need.
_LONG_SHEET = 12  # A sheet that takes more pages than this is set in the densest way without further trials.


class _SheetLayout(NamedTuple):
    """One way to set a sheet."""

    columns: int
    size: float
    has_extras: bool = False
    is_dense: bool = False


_DENSE = [
    _SheetLayout(2, 7.5, True, True),
    _SheetLayout(2, SMALLEST, True, True),
    _SheetLayout(2, SMALLEST, False, True),
]
# Each kind of sheet has its layouts, from the roomiest to the densest.
_LAYOUTS = {
    "plain": [_SheetLayout(1, size) for size in (10, 9, 8.5)],
    "reference": [_SheetLayout(2, size) for size in (9.5, 9, 8.5, 8, 7.5)],
    "roster": [*(_SheetLayout(1, size, True) for size in (9.5, 8.75, 8)), _SheetLayout(2, 8.5, True), *_DENSE],
    "compact": _DENSE,
}


def sheet_pages(chapter: Chapter, paper: tuple[float, float]) -> Iterator[list[Drawable]]:
    """Yields what is drawn on each page of a chapter's header and blocks."""
    if not chapter.header:
        return
    page = FrameStyle(paper[0] - 2 * MARGIN, 10, chapter.palette, chapter.continued)
    height = paper[1] - 2 * MARGIN - _FOOTER_HEIGHT
    head = lay_out_sheet_header(chapter.header, page)
    # A header that is too tall to stand above columns runs on with the text.
    is_tall = height_of(head) > height / 3
    top = 0 if is_tall else height_of(head) + _UNDER_HEADER
    layouts = _LAYOUTS["plain" if is_tall else chapter.layout]

    def set_in(layout: _SheetLayout) -> tuple[int, _SheetLayout, list[LineBox]]:
        width = (page.width - COLUMN_GAP * (layout.columns - 1)) / layout.columns
        blocks = [*chapter.blocks, *(chapter.extras if layout.has_extras else ())]
        style = page._replace(width=width, size=layout.size, is_dense=layout.is_dense)
        style = style._replace(emphasis=0 if layout.is_dense else _EMPHASIS)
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
        for is_plain, group in groupby(blocks[start:end], key=lambda block: isinstance(block, Block)):
            if is_plain:
                section += lay_out_blocks(cast("Iterator[Block]", group), style)
                continue
            for block in group:
                section += lay_out_entry(block, style) if isinstance(block, RosterEntry) else []
                section += [_qr_code(block, style)] if isinstance(block, QrCode) else []
        heading, is_short = blocks[start], height_of(section) < _SHORT_SECTION
        if is_short and isinstance(heading, Heading) and heading.is_force and end < len(blocks):
            section[-1].keep_with_next = True  # A force's heading stays with its first units.
        elif style.is_dense:
            is_short = False
        for line_box in section[:-1] if is_short else ():
            line_box.keep_with_next = True
        line_boxes += section
    return line_boxes


def _qr_code(code: QrCode, style: FrameStyle) -> LineBox:
    """Draws a QR code in black under its caption, with the white margin that a scanner needs."""
    from segno.utils import matrix_to_lines  # type: ignore[attr-defined]  # It is public, but its stub lacks it.

    from listbuilder.formats.qr import QUIET_MODULES

    caption = lay_out_text(StyledText(code.caption, style.font(0.9, BOLD), style.palette.accent), style.width)
    margin = QUIET_MODULES * _MODULE
    top, path = height_of(caption) + margin, ""
    # All the runs of dark modules are one path, so that no seams show between them.
    here = (0, 0)
    for (start, row), (end, _) in matrix_to_lines(code.modules, 0, 0):
        right, down, width = (n * _MODULE for n in (start - here[0], row - here[1], end - start))
        path += f"m{right:.2f} {down:.2f}h{width:.2f}v{_MODULE}h{-width:.2f}z"
        here = start, row
    drawables = [*stacked(caption, 0, 0), Shape(0, top, path, solid("#000000"))]
    return LineBox(top + len(code.modules) * _MODULE + margin, drawables, gap=style.size)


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
