"""Draws a unit's card. One that has too much to say takes several pieces of card, each of which is called a face."""

from collections.abc import Iterator, Sequence
from itertools import chain, islice, pairwise
from typing import NamedTuple

from listbuilder.printing.layout.drawing import (
    MM,
    Drawable,
    PlacedText,
    Shape,
    background,
    category_symbol,
    outline,
    rectangle,
    straight_line,
)
from listbuilder.printing.layout.flow import lay_out_blocks
from listbuilder.printing.layout.fonts import BLACK, BOLD, SMALLEST, Font
from listbuilder.printing.layout.line_boxes import (
    FrameStyle,
    LineBox,
    TextColumn,
    fill_frames,
    height_of,
    side_by_side,
    stacked,
)
from listbuilder.printing.layout.wrapping import (
    RIGHT,
    StyledText,
    TextLine,
    baseline,
    line_height,
    longest_word,
    place,
    shortened,
    wrap,
)
from listbuilder.printing.palette import Palette
from listbuilder.views.card import Block, Card, Paragraph, TickBoxes, with_dots

_BORDER = 2 * MM  # This lies between the cut and the frame, so that a crooked cut does not show.
_PADDING = 1.8 * MM
_CORNER = 6
_LEFT_RIGHT_GAP = 5  # This separates what stands at the left of a line from what stands at its right.
_FOOTER_HEIGHT = 11.5
_HEAD_PADDING = 6.5
_UNDER_HEAD = 4
_HEAD_LINES = 3  # A name that needs more is shortened there, and given in full below.
_FEW_FACES = 4  # A card that needs more is set in the smallest type without further trials.


class CardFormat(NamedTuple):
    """A size of card in points, and the font sizes to try on it."""

    width: float
    height: float
    text_sizes: Sequence[float]


CARD_FORMATS = {
    "poker": CardFormat(63 * MM, 88 * MM, (8.5, 8, 7.5, SMALLEST)),
    "tarot": CardFormat(70 * MM, 120 * MM, (10, 9, 8.25, 7.5, SMALLEST)),
    "index": CardFormat(3 * 72, 5 * 72, (10.5, 9.5, 8.5, 7.75, SMALLEST)),
}


class CardFooter(NamedTuple):
    """The texts that are the same on all the cards of a list. `continued` marks each face after the first."""

    text: str
    alert: str
    continued: str


def card_faces(card: Card, size: CardFormat, palette: Palette, footer: CardFooter) -> Iterator[list[Drawable]]:
    """Yields what is drawn on each face of a card, measured from the face's top left corner."""
    palette, inset = palette.for_category(card.category), _BORDER + _PADDING
    style = FrameStyle(size.width - 2 * inset, size.text_sizes[0], palette)
    (head, overflow), later_head = _head(card, style), _continuation_head(card, style, footer)
    bottom = size.height - _BORDER - _FOOTER_HEIGHT
    heights = [bottom - _BORDER - height_of(each) - _HEAD_PADDING - _UNDER_HEAD for each in (head, later_head)]

    def distributed(text_size: float) -> tuple[list[LineBox], Iterator[list[LineBox]]]:
        return _distribute((*overflow, *card.blocks), style._replace(size=text_size), *heights)

    def count_faces(text_size: float) -> int:
        return len(list(islice(distributed(text_size)[1], _FEW_FACES + 1)))

    # The largest type is used that takes no more faces than the smallest.
    fewest = count_faces(SMALLEST)
    trials = size.text_sizes if fewest <= _FEW_FACES else ()
    ticks, bodies = distributed(next((trial for trial in trials if count_faces(trial) <= fewest), SMALLEST))
    for number, (body, following) in enumerate(pairwise(chain(bodies, [None])), 1):
        below_head = _BORDER + height_of(head) + _HEAD_PADDING
        page = "" if fewest == number == 1 else str(number) if following is None else f"{number} →"
        yield [
            *_frame(size, below_head, palette),
            *stacked(head, inset, _BORDER + _HEAD_PADDING / 2),
            *stacked(body or [], inset, below_head + _UNDER_HEAD),
            *stacked(ticks, inset, bottom - height_of(ticks)),
            *_footer(footer, page, style, inset, size.height - _BORDER - 3.8),
        ]
        head, ticks = later_head, []


def _distribute(
    blocks: Sequence[Block], style: FrameStyle, first_room: float, room: float
) -> tuple[list[LineBox], Iterator[list[LineBox]]]:
    """Returns the tick boxes for the bottom of the first face, and the line boxes of each face's body.

    Tick boxes that would crowd the first face go into the body instead. `first_room` is the height of the first face's
    body, and `room` that of the others.
    """
    boxes = (block for block in blocks if isinstance(block, TickBoxes))
    ticks = list(islice(lay_out_blocks(boxes, style), int(first_room / SMALLEST)))
    if height_of(ticks) > first_room * 0.4 or not ticks:
        return [], fill_frames(lay_out_blocks(blocks, style), [first_room], room)
    others = (block for block in blocks if not isinstance(block, TickBoxes))
    return ticks, fill_frames(lay_out_blocks(others, style), [first_room - height_of(ticks) - 3], room)


def _frame(size: CardFormat, below_head: float, palette: Palette) -> list[Drawable]:
    """Draws the card's border, and the tinted background of its head, which ends at the height `below_head`."""
    width, head = size.width - 2 * _BORDER, below_head - _BORDER
    tinted = f"h{width - _CORNER:.2f}v{head:.2f}h{-width:.2f}v{_CORNER - head:.2f}z"
    return [
        Shape(_BORDER + _CORNER, _BORDER, tinted, background(palette.tint)),
        rectangle(_BORDER, _BORDER, width, size.height - 2 * _BORDER, outline(palette.accent, 0.9), _CORNER),
        straight_line(_BORDER, below_head, width, 0, outline(palette.accent, 1.8)),
    ]


def _head(card: Card, style: FrameStyle) -> tuple[list[LineBox], list[Paragraph]]:
    """Lays out the name, cost and category. Also returns, as paragraphs for the body, whatever is too long there."""
    palette, small = style.palette, style.font(0.85)
    overflow = []
    cost = StyledText(card.cost, style.font(1.75, BLACK), palette.accent)
    cost_name = StyledText(card.cost_name, small, palette.quiet)
    if max(cost.width, cost_name.width) > style.width * 0.45:
        overflow.append(Paragraph(card.cost_name, card.cost))
        cost = cost_name = cost._replace(text="")

    font, title = _title(card.title, style, cost.width, cost_name.width)
    if len(title) > _HEAD_LINES:
        overflow.insert(0, Paragraph("", card.title))
        title = [
            [StyledText(shortened(card.title, font, style.width - cost.width - _LEFT_RIGHT_GAP), font, palette.text)]
        ]

    indent = small.size * 1.2 if card.category else 0
    subtitle = StyledText(
        with_dots(card.category.name if card.category else "", card.subtitle), Font(small.size, BOLD), palette.accent
    )
    under = wrap([subtitle], style.width - indent - cost_name.width - _LEFT_RIGHT_GAP) or [[]]
    if len(under) > _HEAD_LINES:
        overflow.append(Paragraph(subtitle.text))
        under = [[]]

    first = side_by_side([TextColumn(title[:1], 0, 0), TextColumn([[cost]], 0, style.width, RIGHT)], style.font(1.5))
    rest = side_by_side([TextColumn(title[1:], 0, 0)], Font(font.size * 0.9))
    last = side_by_side([TextColumn(under, indent, 0)], small)
    (rest or last)[0].drawables += place([cost_name], 0, baseline(small, line_height(small)), style.width, RIGHT)
    if card.category:
        last[0].drawables.append(
            category_symbol(card.category, indent * 0.38, last[0].height / 2, indent * 0.7, palette.accent)
        )
    return [*first, *rest, *last], overflow


def _title(text: str, style: FrameStyle, cost_width: float, cost_name_width: float) -> tuple[Font, list[TextLine]]:
    """Fits the title on one line in the largest type that allows it, or else wraps it beside the cost."""
    for font in (style.font(scale, BLACK) for scale in (1.5, 1.35, 1.2)):
        if "\n" not in text and font.width(text) <= style.width - cost_width - _LEFT_RIGHT_GAP:
            return font, [[StyledText(text, font, style.palette.text)]]
    room = style.width - max(cost_width, cost_name_width) - _LEFT_RIGHT_GAP
    font = font if longest_word(text, font) <= room else style.font(1.05, BLACK)
    return font, wrap([StyledText(text, font, style.palette.text)], room) or [[]]


def _continuation_head(card: Card, style: FrameStyle, footer: CardFooter) -> list[LineBox]:
    """Lays out the head of a later face: the title, shortened if need be, and the word "continued"."""
    font, small, palette = style.font(1.15, BLACK), style.font(0.85), style.palette
    title = shortened(card.title, font, style.width - small.width(footer.continued) - _LEFT_RIGHT_GAP)
    continued = TextColumn([[StyledText(footer.continued, small, palette.quiet)]], 0, style.width, RIGHT)
    return side_by_side([TextColumn([[StyledText(title, font, palette.text)]], 0, 0), continued], font)


def _footer(footer: CardFooter, page: str, style: FrameStyle, x: float, y: float) -> list[PlacedText]:
    """Places the list's name at the left, and at the right its alert and `page`, which is the face's number."""
    font, bold, palette = Font(SMALLEST), Font(SMALLEST, BOLD), style.palette
    alert = shortened(footer.alert.upper(), bold, style.width * 0.8) + (" " if page else "")
    right = [
        StyledText(alert, bold, palette.alert),
        StyledText(page, bold, palette.accent),
    ]
    text = shortened(footer.text, font, style.width - sum(bold.width(styled.text) for styled in right) - 6)
    return [*place([StyledText(text, font, palette.quiet)], x, y), *place(right, x - 2, y, style.width, RIGHT)]
