"""Paragraphs, headings and mastheads."""

from collections.abc import Iterable

from listbuilder.printing.blocks import BLANK, Heading, Masthead, Paragraph
from listbuilder.printing.layout.flow import Cell, Strip, Style, height_of, side_by_side, stacked, text_strips
from listbuilder.printing.layout.fonts import BLACK, BOLD, SMALLEST, Font
from listbuilder.printing.layout.lines import CENTRE, RIGHT, Line, Span, baseline, line_height, place, wrap
from listbuilder.printing.layout.marks import MM, WHITE, Mark, Shape, box, emblem, line, outline, solid

COLUMN_GAP = 7 * MM

_STAMP_WIDTH = 150
_SIDE_HEIGHT = 120  # What is taller than this goes under the title, where it can run on to another page.


def paragraph_lines(paragraph: Paragraph, style: Style) -> list[Line]:
    palette = style.palette
    lead = palette.alert if paragraph.tone == "alert" else palette.accent
    text = palette.quiet if paragraph.tone == "quiet" else palette.text
    spans = [Span(f"{paragraph.lead} ", style.font(1, BOLD), lead), Span(paragraph.text, style.font(), text)]
    return wrap(spans, style.width)


def paragraph_strips(paragraph: Paragraph, style: Style) -> list[Strip]:
    indent = style.size * 0.8 if paragraph.tone == "alert" else 0
    if paragraph.tone == "quiet":
        style = style._replace(size=style.font(0.92).size)
    lines = paragraph_lines(paragraph, style._replace(width=style.width - indent))
    strips = side_by_side([Cell(lines, indent, 0)], style.font())
    for number, strip in enumerate(strips):
        strip.gap = 0 if number else style.size * 0.36
        strip.holds_next = len(strips) > 1 and number in (0, len(strips) - 2)  # No line is left on its own.
        if indent:
            strip.marks.append(box(0, 0, 2, strip.height + 0.1, solid(style.palette.alert)))
    return strips


def field_strips(fields: Iterable[Paragraph], style: Style) -> list[Strip]:
    """Two to a line where they fit. A blank is a rule to write on, as long as its room."""
    strips: list[Strip] = []
    font, half, taken = style.font(), style.width / 2, None
    for field in fields:
        lead = Span(f"{field.lead} ", style.font(1, BOLD), style.palette.accent)
        start = lead.font.width(lead.text)
        needed = start + font.width(field.text)
        if needed > style.width or "\n" in field.text:
            strips += paragraph_strips(field, style)
            taken = None
            continue
        x = 0.0 if taken is None else max(half, taken + style.size)
        if taken is None or x + needed > style.width:
            strips.append(Strip(line_height(font), gap=style.size * 0.3))
            x = 0
        y, value = baseline(font, line_height(font)), "" if field.text == BLANK else field.text
        strips[-1].marks += place([lead, Span(value, font, style.palette.text)], x, y)
        if not value:
            end = style.width if x else max(half - style.size, needed)
            strips[-1].marks.append(line(x + start, y + 1, end - x - start, 0, outline(style.palette.quiet)))
        taken = None if x else needed
    return strips


def heading_strips(heading: Heading, style: Style) -> list[Strip]:
    colour, font, small = style.palette.accent, style.font(1.25, BLACK), style.font(1, BOLD)
    indent = font.size * 1.15 if heading.category else 0
    aside = min(small.width(heading.aside), style.width * 0.45)
    strips = side_by_side(
        [
            Cell(wrap([Span(heading.text, font, colour)], style.width - indent - aside - style.size), indent, 0),
            Cell(wrap([Span(heading.aside, small, colour)], aside), style.width - aside, aside, RIGHT),
        ],
        font,
    )
    strips.append(Strip(2, [line(0, 1.2, style.width, 0, outline(colour, 1.1))], holds_next=True))
    strips[0].gap = style.size * 1.1
    if heading.category:
        strips[0].marks.append(emblem(heading.category, font.size * 0.4, strips[0].height / 2, font.size * 0.7, colour))
    return strips


def masthead_strips(masthead: Masthead, style: Style) -> list[Strip]:
    palette = style.palette
    side_width = _STAMP_WIDTH if masthead.stamp else (style.width - COLUMN_GAP) / 2 if masthead.asides else 0
    width = style.width - side_width - 18
    size = next((size for size in (28, 23) if Font(size, BLACK).width(masthead.title) <= width), 19)
    spans = (
        Span(masthead.above, Font(11, BOLD), palette.accent),
        Span(masthead.title, Font(size, BLACK), palette.text),
        Span(masthead.below, Font(12), palette.text),
    )
    band = Strip(12, _band(style), holds_next=True)
    strips = [strip for span in spans for strip in text_strips(span, width)]
    if masthead.stamp:
        side = _stamp(masthead, style)
    else:
        side = text_strips(Span(" ".join(masthead.asides), Font(SMALLEST), palette.quiet), side_width)
    if height_of(side) > _SIDE_HEIGHT:
        return [band, *strips, *side]
    band.marks += stacked(side, style.width - side_width, band.height + 2)
    return [band, *strips, Strip(max(0, height_of(side) + 2 - height_of(strips)) + 3)]


def _band(style: Style) -> list[Mark]:
    """A rule in the accent colour, which ends in three slashes."""
    paint, length = solid(style.palette.accent), style.width - 36
    slashes = [Shape(length + 4 + 10.8 * step, 4, "l4 -4h6.4l-4 4z", paint) for step in range(3)]
    return [Shape(0, 4, f"v-4h{length + 4:.2f}l-4 4z", paint), *slashes]


def _stamp(masthead: Masthead, style: Style) -> list[Strip]:
    """A legal list's stamp is an outline and an illegal list's is solid, so that they differ without colour too."""
    palette, text = style.palette, ("" if masthead.is_alert else "✓ ") + masthead.stamp.upper()
    font = Font(min(15, int((_STAMP_WIDTH - 16) / Font(1, BLACK).width(text))), BLACK)
    paint = solid(palette.alert) if masthead.is_alert else outline(palette.approval, 1.6)
    words = Span(text, font, WHITE if masthead.is_alert else palette.approval)
    marks: list[Mark] = [
        box(0, 0, _STAMP_WIDTH - 0.8, 26, paint, 6),
        *place([words], 0, baseline(font, 26.6), _STAMP_WIDTH, CENTRE),
    ]
    strips = [Strip(29, marks)]
    for number, note in enumerate(masthead.asides):
        strips += text_strips(Span(note, Font(9) if number else Font(12, BOLD), palette.text), _STAMP_WIDTH, CENTRE)
    return strips
