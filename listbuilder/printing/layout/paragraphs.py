"""Lays out paragraphs, fields, headings and the header of a sheet."""

from collections.abc import Iterable

from listbuilder.printing.layout.drawing import (
    MM,
    WHITE,
    Drawable,
    Shape,
    background,
    category_symbol,
    outline,
    rectangle,
    solid,
    straight_line,
)
from listbuilder.printing.layout.fonts import BLACK, BOLD, SMALLEST, Font
from listbuilder.printing.layout.line_boxes import (
    FrameStyle,
    LineBox,
    TextColumn,
    height_of,
    lay_out_text,
    side_by_side,
    stacked,
)
from listbuilder.printing.layout.wrapping import CENTRE, RIGHT, StyledText, TextLine, baseline, line_height, place, wrap
from listbuilder.printing.printout import SheetHeader
from listbuilder.views.card import BLANK, Heading, Paragraph

COLUMN_GAP = 7 * MM

_MOST_BARS = 6
_STAMP_WIDTH = 150
_SIDE_HEIGHT = 120  # What is taller than this goes under the title, where it can run on to another page.


def paragraph_lines(paragraph: Paragraph, style: FrameStyle) -> list[TextLine]:
    """Wraps a paragraph, with its lead in bold."""
    palette = style.palette
    lead = palette.alert if paragraph.tone == "alert" else palette.accent
    text = palette.quiet if paragraph.tone == "quiet" else palette.text
    styled_texts = [
        StyledText(f"{paragraph.lead} ", style.font(1, BOLD), lead),
        StyledText(paragraph.text, style.font(), text),
    ]
    return wrap(styled_texts, style.width)


def lay_out_paragraph(paragraph: Paragraph, style: FrameStyle) -> list[LineBox]:
    """Returns a line box for each line. An alert has a bar at its left, and a quiet paragraph smaller type."""
    indent = style.size * 0.8 if paragraph.tone == "alert" else 0
    if paragraph.tone == "quiet":
        style = style._replace(size=style.font(0.92).size)
    lines = paragraph_lines(paragraph, style._replace(width=style.width - indent))
    line_boxes = side_by_side([TextColumn(lines, indent, 0)], style.font())
    for number, line_box in enumerate(line_boxes):
        line_box.gap = 0 if number else style.size * 0.36
        # Neither the first line nor the last is left alone in a frame.
        line_box.keep_with_next = len(line_boxes) > 1 and number in (0, len(line_boxes) - 2)
        if indent:
            line_box.drawables.append(rectangle(0, 0, 2, line_box.height + 0.1, solid(style.palette.alert)))
    return line_boxes


def lay_out_fields(fields: Iterable[Paragraph], style: FrameStyle) -> list[LineBox]:
    """Sets labels with their values, two to a line where they fit. A blank value becomes a line to write on."""
    line_boxes: list[LineBox] = []
    font, half = style.font(), style.width / 2
    taken = None  # While the last line has room for a second field, this is the width of its first.
    for field in fields:
        lead = StyledText(f"{field.lead} ", style.font(1, BOLD), style.palette.accent)
        start = lead.font.width(lead.text)
        needed = start + font.width(field.text)
        if needed > style.width or "\n" in field.text:
            line_boxes += lay_out_paragraph(field, style)
            taken = None
            continue
        x = 0.0 if taken is None else max(half, taken + style.size)
        if taken is None or x + needed > style.width:
            line_boxes.append(LineBox(line_height(font), gap=style.size * 0.3))
            x = 0
        y, value = baseline(font, line_height(font)), "" if field.text == BLANK else field.text
        line_boxes[-1].drawables += place([lead, StyledText(value, font, style.palette.text)], x, y)
        if not value:
            end = style.width if x else max(half - style.size, needed)
            line_boxes[-1].drawables.append(
                straight_line(x + start, y + 1, end - x - start, 0, outline(style.palette.quiet))
            )
        taken = None if x else needed
    return line_boxes


def lay_out_heading(heading: Heading, style: FrameStyle) -> list[LineBox]:
    """Sets a heading over a line, with its category's symbol at the left and its aside at the right."""
    if heading.is_force:
        return _force_heading(heading, style)
    colour, small = style.palette.accent, style.font(1, BOLD)
    font = style.font(1.1 if heading.depth else 1.25, BLACK)
    indent = font.size * 1.15 if heading.category else 0
    aside = min(small.width(heading.aside), style.width * 0.45)
    line_boxes = side_by_side(
        [
            TextColumn(
                wrap([StyledText(heading.text, font, colour)], style.width - indent - aside - style.size), indent, 0
            ),
            TextColumn(wrap([StyledText(heading.aside, small, colour)], aside), style.width - aside, aside, RIGHT),
        ],
        font,
    )
    line_boxes.append(LineBox(2, [straight_line(0, 1.2, style.width, 0, outline(colour, 1.1))], keep_with_next=True))
    line_boxes[0].gap = style.size * 1.1
    if heading.category:
        line_boxes[0].drawables.append(
            category_symbol(heading.category, font.size * 0.4, line_boxes[0].height / 2, font.size * 0.7, colour)
        )
    return line_boxes


def _force_heading(heading: Heading, style: FrameStyle) -> list[LineBox]:
    """Sets a force's name and subtotal on a shaded band, with a bar at its left for each level of forces."""
    colour, small = style.palette.accent, style.font(1.15, BOLD)
    font, bars = style.font(1.3 if heading.depth else 1.5, BLACK), min(heading.depth + 1, _MOST_BARS)
    indent, right = 5 * bars + 4, style.width - 5
    aside = min(small.width(heading.aside), style.width * 0.45)
    title = wrap([StyledText(heading.text, font, colour)], right - indent - aside - style.size)
    subtotal = TextColumn(wrap([StyledText(heading.aside, small, colour)], aside), right - aside, aside, RIGHT)
    line_boxes = [
        LineBox(2, gap=style.size * 1.7, keep_with_next=True),
        *side_by_side([TextColumn(title, indent, 0), subtotal], font),
        LineBox(2, keep_with_next=True),
    ]
    for line_box in line_boxes:
        line_box.drawables.append(rectangle(0, 0, style.width, line_box.height, background(style.palette.tint)))
        line_box.drawables += [rectangle(5 * bar, 0, 3, line_box.height + 0.1, solid(colour)) for bar in range(bars)]
    return line_boxes


def lay_out_sheet_header(header: SheetHeader, style: FrameStyle) -> list[LineBox]:
    """Sets the title at the left, and at the right the verdict or the asides."""
    palette = style.palette
    side_width = _STAMP_WIDTH if header.verdict else (style.width - COLUMN_GAP) / 2 if header.asides else 0
    width = style.width - side_width - 18
    size = next((size for size in (28, 23) if Font(size, BLACK).width(header.title) <= width), 19)
    styled_texts = (
        StyledText(header.above, Font(11, BOLD), palette.accent),
        StyledText(header.title, Font(size, BLACK), palette.text),
        StyledText(header.below, Font(12), palette.text),
    )
    top_rule = LineBox(12, _top_rule(style), keep_with_next=True)
    line_boxes = [line_box for styled in styled_texts for line_box in lay_out_text(styled, width)]
    if header.verdict:
        side = _verdict_stamp(header, style)
    else:
        side = lay_out_text(StyledText(" ".join(header.asides), Font(SMALLEST), palette.quiet), side_width)
    if height_of(side) > _SIDE_HEIGHT:
        return [top_rule, *line_boxes, *side]
    top_rule.drawables += stacked(side, style.width - side_width, top_rule.height + 2)
    return [top_rule, *line_boxes, LineBox(max(0, height_of(side) + 2 - height_of(line_boxes)) + 3)]


def _top_rule(style: FrameStyle) -> list[Drawable]:
    """Draws the bar across the top of a sheet, which ends in three slashes."""
    paint, length = solid(style.palette.accent), style.width - 36
    slashes = [Shape(length + 4 + 10.8 * step, 4, "l4 -4h6.4l-4 4z", paint) for step in range(3)]
    return [Shape(0, 4, f"v-4h{length + 4:.2f}l-4 4z", paint), *slashes]


def _verdict_stamp(header: SheetHeader, style: FrameStyle) -> list[LineBox]:
    """Draws the verdict above the asides. "Legal" is outlined and "Illegal" filled, to differ without colour."""
    palette, text = style.palette, ("" if header.is_illegal else "✓ ") + header.verdict.upper()
    font = Font(max(10, min(15, int((_STAMP_WIDTH - 16) / Font(1, BLACK).width(text)))), BLACK)
    paint = solid(palette.alert) if header.is_illegal else outline(palette.approval, 1.6)
    words = StyledText(text, font, WHITE if header.is_illegal else palette.approval)
    lines = lay_out_text(words, _STAMP_WIDTH - 16, CENTRE)
    height = max(26, height_of(lines) + 7)
    frame = rectangle(0, 0, _STAMP_WIDTH - 0.8, height, paint, 6)
    line_boxes = [LineBox(height + 3, [frame, *stacked(lines, 8, (height - height_of(lines)) / 2 + 0.3)])]
    for number, note in enumerate(header.asides):
        line_boxes += lay_out_text(
            StyledText(note, Font(9) if number else Font(12, BOLD), palette.text), _STAMP_WIDTH, CENTRE
        )
    return line_boxes
