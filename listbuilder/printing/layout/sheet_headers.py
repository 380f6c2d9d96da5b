"""Lays out the top of a roster, a reference sheet or a table of contents."""

from listbuilder.printing.layout.drawing import MM, WHITE, Drawable, outline, panel, rectangle, solid
from listbuilder.printing.layout.emblems import badge, trim
from listbuilder.printing.layout.fonts import BLACK, BOLD, SMALLEST, Font
from listbuilder.printing.layout.line_boxes import FrameStyle, LineBox, height_of, lay_out_text, stacked
from listbuilder.printing.layout.wrapping import CENTRE, StyledText
from listbuilder.printing.printout import SheetHeader

COLUMN_GAP = 7 * MM

_STAMP_WIDTH = 130
_BADGE = 50
_SIDE_HEIGHT = 120  # What is taller than this goes under the title, where it can run on to another page.


def lay_out_sheet_header(header: SheetHeader, style: FrameStyle) -> list[LineBox]:
    """Sets the game's badge and the title at the left, and at the right the verdict or the asides."""
    palette = style.palette
    side_width = _STAMP_WIDTH if header.verdict else (style.width - COLUMN_GAP) / 2 if header.asides else 0
    left = _BADGE + 9 if palette.look.emblem else 0
    width = style.width - side_width - left - 10
    size = next((size for size in (25, 21) if Font(size, BLACK).width(header.title) <= width), 18)
    styled_texts = (
        StyledText(header.above, Font(10, BOLD), palette.accent),
        StyledText(header.title, Font(size, BLACK), palette.text),
        StyledText(header.below, Font(11), palette.text),
    )
    bar: list[Drawable] = [*trim(0, 0, style.width, 7, palette)]
    top_rule = LineBox(12, bar or [rectangle(0, 1, style.width, 3, solid(palette.frame))], keep_with_next=True)
    top_rule.drawables += badge(palette.look.emblem, 0, top_rule.height + 1, _BADGE, palette) if left else []
    lines = (line_box for styled in styled_texts for line_box in lay_out_text(styled, width))
    line_boxes = [LineBox(line.height, stacked([line], left, 0), keep_with_next=True) for line in lines]
    if header.verdict:
        side = _verdict_stamp(header, style)
    else:
        side = lay_out_text(StyledText(" ".join(header.asides), Font(SMALLEST), palette.quiet), side_width)
    is_beside = height_of(side) <= _SIDE_HEIGHT
    top_rule.drawables += stacked(side, style.width - side_width, top_rule.height + 2) if is_beside else []
    height = max(height_of(side) + 2 if is_beside else 0, _BADGE + 1 if left else 0)
    return [top_rule, *line_boxes, LineBox(max(0, height - height_of(line_boxes)) + 2), *(() if is_beside else side)]


def _verdict_stamp(header: SheetHeader, style: FrameStyle) -> list[LineBox]:
    """Draws the verdict above the asides. "Legal" is outlined and "Illegal" filled, to differ without colour."""
    palette, text = style.palette, ("" if header.is_illegal else "✓ ") + header.verdict.upper()
    font = Font(max(9, min(13, int((_STAMP_WIDTH - 12) / Font(1, BLACK).width(text)))), BLACK)
    paint = solid(palette.alert) if header.is_illegal else outline(palette.approval, 1.4)
    words = StyledText(text, font, WHITE if header.is_illegal else palette.approval)
    lines = lay_out_text(words, _STAMP_WIDTH - 12, CENTRE)
    height = max(22, height_of(lines) + 6)
    frame = panel(0, 0, _STAMP_WIDTH - 0.8, height, paint, palette.look.corners, 5)
    line_boxes = [LineBox(height + 3, [frame, *stacked(lines, 6, (height - height_of(lines)) / 2 + 0.3)])]
    for number, note in enumerate(header.asides):
        font = Font(8.5) if number else Font(11.5, BOLD)
        line_boxes += lay_out_text(StyledText(note, font, palette.text), _STAMP_WIDTH, CENTRE)
    return line_boxes
