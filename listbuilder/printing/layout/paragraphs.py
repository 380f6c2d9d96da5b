"""Paragraphs, headings and mastheads."""

from listbuilder.printing.blocks import Heading, Masthead, Paragraph
from listbuilder.printing.layout.flow import Cell, Strip, Style, height_of, side_by_side, stacked
from listbuilder.printing.layout.fonts import BLACK, BOLD, Font
from listbuilder.printing.layout.lines import CENTRE, RIGHT, Line, Span, wrap
from listbuilder.printing.layout.marks import WHITE, Mark, Shape, box, emblem, line, outline, solid

_STAMP_WIDTH = 150


def paragraph_lines(paragraph: Paragraph, style: Style) -> list[Line]:
    palette = style.palette
    lead = palette.alert if paragraph.tone == "alert" else palette.accent
    text = palette.quiet if paragraph.tone == "quiet" else palette.text
    spans = [Span(f"{paragraph.lead} ", style.font(1, BOLD), lead), Span(paragraph.text, style.font(), text)]
    return wrap(spans, style.width)


def paragraph_strips(paragraph: Paragraph, style: Style) -> list[Strip]:
    indent = style.size * 0.8 if paragraph.tone == "alert" else 0
    lines = paragraph_lines(paragraph, style._replace(width=style.width - indent))
    strips = side_by_side([Cell(lines, indent, 0)], style.font())
    for number, strip in enumerate(strips):
        strip.gap = 0 if number else style.size * 0.42
        strip.holds_next = len(strips) > 1 and number in (0, len(strips) - 2)  # No line is left on its own.
        if indent:
            strip.marks.append(box(0, 0, 2, strip.height + 0.1, solid(style.palette.alert)))
    return strips


def heading_strips(heading: Heading, style: Style) -> list[Strip]:
    colour, font, small = style.palette.of(heading.category).accent, style.font(1.25, BLACK), style.font(1, BOLD)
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
    strips[0].gap = style.size * 1.3
    if heading.category:
        strips[0].marks.append(emblem(heading.category, font.size * 0.4, strips[0].height / 2, font.size * 0.7, colour))
    return strips


def masthead_strips(masthead: Masthead, style: Style) -> list[Strip]:
    palette = style.palette
    width = style.width - (_STAMP_WIDTH + 18 if masthead.stamp else 0)
    size = next((size for size in (28, 23) if Font(size, BLACK).width(masthead.title) <= width), 19)
    spans = (
        Span(masthead.above, Font(11, BOLD), palette.accent),
        Span(masthead.title, Font(size, BLACK), palette.text),
        Span(masthead.below, Font(12), palette.text),
    )
    strips = [strip for span in spans for strip in side_by_side([Cell(wrap([span], width), 0, 0)], span.font)]
    band = Strip(14, _band(style), holds_next=True)
    if masthead.stamp:
        stamp = _stamp(masthead, style)
        band.marks += stacked(stamp, style.width - _STAMP_WIDTH, band.height + 3)
        strips.append(Strip(max(0, height_of(stamp) + 3 - height_of(strips))))
    return [band, *strips, Strip(2)]


def _band(style: Style) -> list[Mark]:
    """A rule in the accent colour, which ends in three slashes."""
    paint, length = solid(style.palette.accent), style.width - 36
    slashes = [Shape(length + 4 + 10.8 * step, 4, "l4 -4h6.4l-4 4z", paint) for step in range(3)]
    return [Shape(0, 4, f"v-4h{length + 4:.2f}l-4 4z", paint), *slashes]


def _stamp(masthead: Masthead, style: Style) -> list[Strip]:
    """A legal list's stamp is an outline and an illegal list's is solid, so that they differ without colour too."""
    palette, text = style.palette, masthead.stamp.upper()
    font = Font(min(15, int((_STAMP_WIDTH - 20) / Font(1, BLACK).width(text))), BLACK)
    words = Span(text, font, WHITE if masthead.is_alert else palette.accent)
    [verdict] = side_by_side([Cell([[words]], 0, _STAMP_WIDTH, CENTRE)], Font(16))
    paint = solid(palette.alert) if masthead.is_alert else outline(palette.accent, 1.6)
    strips = [Strip(28, [box(0, 0, _STAMP_WIDTH - 0.8, 26, paint, corner=6), *stacked([verdict], 0, 3.6)])]
    for number, note in enumerate(masthead.under_stamp):
        span = Span(note, Font(9) if number else Font(12, BOLD), palette.text)
        strips += side_by_side([Cell(wrap([span], _STAMP_WIDTH), 0, _STAMP_WIDTH, CENTRE)], span.font)
    return strips
