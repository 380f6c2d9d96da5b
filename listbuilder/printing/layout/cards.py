"""A card's faces: its first, and as many continuations as its content takes."""

from collections.abc import Iterator, Sequence
from itertools import chain, islice, pairwise
from typing import NamedTuple

from listbuilder.printing.blocks import Block, Boxes, Card, Paragraph, joined
from listbuilder.printing.layout.blocks import block_strips
from listbuilder.printing.layout.flow import Cell, Strip, Style, height_of, pour, side_by_side, stacked
from listbuilder.printing.layout.fonts import BLACK, BOLD, SMALLEST, Font
from listbuilder.printing.layout.lines import (
    RIGHT,
    Line,
    Span,
    baseline,
    line_height,
    longest_word,
    place,
    shortened,
    wrap,
)
from listbuilder.printing.layout.marks import MM, Mark, Run, Shape, background, box, emblem, line, outline
from listbuilder.printing.palette import Palette

_BORDER = 2 * MM  # Between the cut and the frame, so that a crooked cut does not show.
_PADDING = 1.8 * MM
_CORNER = 6
_APART = 5  # Between what stands at the left of a line and what stands at its right.
_FOOT = 11.5
_HEAD_PADDING = 6.5
_UNDER_HEAD = 4
_HEAD_LINES = 3  # A name that needs more is shortened there, and given in full below.
_FEW_FACES = 4  # A card that needs more is set in the smallest type without further trials.


class CardFormat(NamedTuple):
    width: float
    height: float
    text_sizes: Sequence[float]  # The largest that takes no more faces than the smallest is used.


FORMATS = {
    "poker": CardFormat(63 * MM, 88 * MM, (8.5, 8, 7.5, SMALLEST)),
    "tarot": CardFormat(70 * MM, 120 * MM, (10, 9, 8.25, 7.5, SMALLEST)),
    "index": CardFormat(3 * 72, 5 * 72, (10.5, 9.5, 8.5, 7.75, SMALLEST)),
}


class Foot(NamedTuple):
    """The same on all the cards of a list."""

    text: str
    alert: str
    continued: str


def card_faces(card: Card, size: CardFormat, palette: Palette, foot: Foot) -> Iterator[list[Mark]]:
    palette, inset = palette.of(card.category), _BORDER + _PADDING
    style = Style(size.width - 2 * inset, size.text_sizes[0], palette)
    (head, spilt), later_head = _head(card, style), _later_head(card, style, foot)
    bottom = size.height - _BORDER - _FOOT
    rooms = [bottom - _BORDER - height_of(strips) - _HEAD_PADDING - _UNDER_HEAD for strips in (head, later_head)]

    def filled(text_size: float) -> tuple[list[Strip], Iterator[list[Strip]]]:
        return _filled((*spilt, *card.blocks), style._replace(size=text_size), *rooms)

    def count(text_size: float) -> int:
        return len(list(islice(filled(text_size)[1], _FEW_FACES + 1)))

    fewest = count(SMALLEST)
    trials = size.text_sizes if fewest <= _FEW_FACES else ()
    low, bodies = filled(next((trial for trial in trials if count(trial) <= fewest), SMALLEST))
    for number, (body, following) in enumerate(pairwise(chain(bodies, [None])), 1):
        below_head = _BORDER + height_of(head) + _HEAD_PADDING
        page = "" if fewest == number == 1 else str(number) if following is None else f"{number} →"
        yield [
            *_frame(size, below_head, palette),
            *stacked(head, inset, _BORDER + _HEAD_PADDING / 2),
            *stacked(body or [], inset, below_head + _UNDER_HEAD),
            *stacked(low, inset, bottom - height_of(low)),
            *_foot(foot, page, style, inset, size.height - _BORDER - 3.8),
        ]
        head, low = later_head, []


def _filled(
    blocks: Sequence[Block], style: Style, first_room: float, room: float
) -> tuple[list[Strip], Iterator[list[Strip]]]:
    """Tick boxes stand at the foot of the first face, unless they would crowd it. The rest flows from face to face."""
    boxes = (block for block in blocks if isinstance(block, Boxes))
    low = list(islice(block_strips(boxes, style), int(first_room / SMALLEST)))
    if height_of(low) > first_room * 0.4 or not low:
        return [], pour(block_strips(blocks, style), [first_room], room)
    others = (block for block in blocks if not isinstance(block, Boxes))
    return low, pour(block_strips(others, style), [first_room - height_of(low) - 3], room)


def _frame(size: CardFormat, below_head: float, palette: Palette) -> list[Mark]:
    width, head = size.width - 2 * _BORDER, below_head - _BORDER
    tinted = f"h{width - _CORNER:.2f}v{head:.2f}h{-width:.2f}v{_CORNER - head:.2f}z"
    return [
        Shape(_BORDER + _CORNER, _BORDER, tinted, background(palette.tint)),
        box(_BORDER, _BORDER, width, size.height - 2 * _BORDER, outline(palette.accent, 0.9), _CORNER),
        line(_BORDER, below_head, width, 0, outline(palette.accent, 1.8)),
    ]


def _head(card: Card, style: Style) -> tuple[list[Strip], list[Paragraph]]:
    """The name and the cost; and, as paragraphs, whatever is too long to stand there."""
    palette, small = style.palette, style.font(0.85)
    spilt = []
    cost = Span(card.cost, style.font(1.75, BLACK), palette.accent)
    cost_name = Span(card.cost_name, small, palette.quiet)
    if max(cost.width, cost_name.width) > style.width * 0.45:
        spilt.append(Paragraph(card.cost_name, card.cost))
        cost = cost_name = cost._replace(text="")

    font, title = _title(card.title, style, cost.width, cost_name.width)
    if len(title) > _HEAD_LINES:
        spilt.insert(0, Paragraph("", card.title))
        title = [[Span(shortened(card.title, font, style.width - cost.width - _APART), font, palette.text)]]

    indent = small.size * 1.2 if card.category else 0
    subtitle = Span(
        joined(card.category.name if card.category else "", card.subtitle), Font(small.size, BOLD), palette.accent
    )
    under = wrap([subtitle], style.width - indent - cost_name.width - _APART) or [[]]
    if len(under) > _HEAD_LINES:
        spilt.append(Paragraph(subtitle.text))
        under = [[]]

    first = side_by_side([Cell(title[:1], 0, 0), Cell([[cost]], 0, style.width, RIGHT)], style.font(1.5))
    rest = side_by_side([Cell(title[1:], 0, 0)], Font(font.size * 0.9))
    last = side_by_side([Cell(under, indent, 0)], small)
    (rest or last)[0].marks += place([cost_name], 0, baseline(small, line_height(small)), style.width, RIGHT)
    if card.category:
        last[0].marks.append(emblem(card.category, indent * 0.38, last[0].height / 2, indent * 0.7, palette.accent))
    return [*first, *rest, *last], spilt


def _title(text: str, style: Style, cost_width: float, cost_name_width: float) -> tuple[Font, list[Line]]:
    """On one line in the largest type that allows it; or else on several, the second beside the cost's name."""
    for font in (style.font(scale, BLACK) for scale in (1.5, 1.35, 1.2)):
        if "\n" not in text and font.width(text) <= style.width - cost_width - _APART:
            return font, [[Span(text, font, style.palette.text)]]
    room = style.width - max(cost_width, cost_name_width) - _APART
    font = font if longest_word(text, font) <= room else style.font(1.05, BLACK)
    return font, wrap([Span(text, font, style.palette.text)], room) or [[]]


def _later_head(card: Card, style: Style, foot: Foot) -> list[Strip]:
    font, small, palette = style.font(1.15, BLACK), style.font(0.85), style.palette
    title = shortened(card.title, font, style.width - small.width(foot.continued) - _APART)
    continued = Cell([[Span(foot.continued, small, palette.quiet)]], 0, style.width, RIGHT)
    return side_by_side([Cell([[Span(title, font, palette.text)]], 0, 0), continued], font)


def _foot(foot: Foot, page: str, style: Style, x: float, y: float) -> list[Run]:
    font, bold, palette = Font(SMALLEST), Font(SMALLEST, BOLD), style.palette
    right = [Span(foot.alert.upper() + " " * bool(page), bold, palette.alert), Span(page, bold, palette.accent)]
    text = shortened(foot.text, font, style.width - sum(bold.width(span.text) for span in right) - 6)
    return [*place([Span(text, font, palette.quiet)], x, y), *place(right, x - 2, y, style.width, RIGHT)]
