"""Lays out paragraphs, fields and headings."""

from collections.abc import Iterable

from listbuilder.printing.layout.drawing import (
    background,
    category_symbol,
    outline,
    rectangle,
    solid,
    straight_line,
)
from listbuilder.printing.layout.fonts import BLACK, BOLD
from listbuilder.printing.layout.line_boxes import (
    FrameStyle,
    LineBox,
    TextColumn,
    continuation_label,
    side_by_side,
)
from listbuilder.printing.layout.wrapping import RIGHT, StyledText, TextLine, baseline, place, wrap
from listbuilder.views.card import BLANK, Heading, Paragraph

_MOST_BARS = 6
_SHORT_PARAGRAPH = 6  # One of no more lines than this is not divided between frames, unless they are dense.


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
    line_boxes = side_by_side([TextColumn(lines, indent, 0)], style.font(), style.spacing)
    label = [continuation_label(paragraph.lead.removesuffix(":"), style)] if paragraph.lead and lines[1:] else []
    is_whole = len(lines) <= _SHORT_PARAGRAPH and not style.is_dense
    for number, line_box in enumerate(line_boxes):
        line_box.gap, line_box.repeated = (0, label) if number else (style.gap, ())
        # Neither the first line nor the last is left alone in a frame.
        line_box.keep_with_next = number < len(lines) - 1 and (is_whole or number in (0, len(lines) - 2))
        if indent:
            line_box.drawables.append(rectangle(0, 0, 2, line_box.height + 0.1, solid(style.palette.alert)))
    return line_boxes


def lay_out_fields(fields: Iterable[Paragraph], style: FrameStyle) -> list[LineBox]:
    """Sets labels with their values, two to a line where they fit. A blank value becomes a line to write on."""
    line_boxes: list[LineBox] = []
    font, half = style.font(), style.width / 2
    height = font.size * style.spacing
    taken = None  # While the last line has room for a second field, this is the width of its first.
    for field in fields:
        lead = StyledText(f"{field.lead} ", style.font(1, BOLD), style.palette.accent)
        start = lead.font.width(lead.text)
        needed = start + font.width(field.text)
        if needed > style.width or "\n" in field.text:
            line_boxes += lay_out_paragraph(field, style)
            taken = None
            continue
        x = 0.0 if taken is None else max(half if half + needed <= style.width else 0, taken + style.size)
        if taken is None or x + needed > style.width:
            line_boxes.append(LineBox(height, gap=style.gap))
            x = 0
        y, value = baseline(font, height), "" if field.text == BLANK else field.text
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
    line_boxes[0].gap = style.size * 0.9
    if heading.category:
        line_boxes[0].drawables.append(
            category_symbol(
                heading.category,
                font.size * 0.4,
                line_boxes[0].height / 2,
                font.size * 0.7,
                style.palette.category_colour(heading.category),
            )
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
