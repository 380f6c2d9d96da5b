"""Draws what stands around the text of a card: its frame, its head and its footer."""

from typing import NamedTuple

from listbuilder.printing.layout.drawing import (
    MM,
    Drawable,
    PlacedText,
    background,
    category_symbol,
    outline,
    panel,
    straight_line,
)
from listbuilder.printing.layout.emblems import badge, trim
from listbuilder.printing.layout.fonts import BLACK, BOLD, SMALLEST, Font
from listbuilder.printing.layout.line_boxes import FrameStyle, LineBox, TextColumn, height_of, side_by_side, stacked
from listbuilder.printing.layout.wrapping import RIGHT, StyledText, TextLine, longest_word, place, shortened, wrap
from listbuilder.printing.palette import Palette
from listbuilder.views.card import Card, Paragraph, with_dots

BORDER = 2 * MM  # This lies between the cut and the frame, so that a crooked cut does not show.
INSET = BORDER + 1.6 * MM
FOOTER_HEIGHT = 12

_CORNER = 6
_GAP = 4  # This separates what stands side by side in the head.
_HEAD_LINES = 3  # A name that needs more is shortened there, and given in full below.
_TITLE_SCALES = (1.7, 1.55, 1.4, 1.25)


class CardFormat(NamedTuple):
    """A size of card in points, and its font sizes."""

    width: float
    height: float
    plain: float  # The head and the stats are always set by this size, so that they are alike on all cards.
    largest: float  # A card that has little to say grows to this size.


CARD_FORMATS = {
    "poker": CardFormat(63 * MM, 88 * MM, 8.5, 10),
    "tarot": CardFormat(70 * MM, 120 * MM, 10, 12),
    "index": CardFormat(3 * 72, 5 * 72, 11, 13),
}


class CardLabels(NamedTuple):
    """The texts that are the same on all the cards of a list."""

    footer: str
    alert: str
    continued: str  # This marks each face after the first, and a rule that runs on to it.
    rules: str = ""  # This stands before the names of the rules whose texts are on the back.
    is_price_list: bool = False  # If true, the cost stands large in the head. In play, the footer is enough.


class Head(NamedTuple):
    """The top of a card, measured from the card's own corner."""

    drawables: list[Drawable]
    bottom: float  # The card's text starts here.
    overflow: list[Paragraph]  # These were too long for the head, and open the text.


def frame(size: CardFormat, palette: Palette) -> Drawable:
    """Returns the card's border."""
    width, height = size.width - 2 * BORDER, size.height - 2 * BORDER
    return panel(BORDER, BORDER, width, height, outline(palette.frame, 1.1), palette.look.corners, _CORNER)


def first_head(card: Card, size: CardFormat, style: FrameStyle, labels: CardLabels) -> Head:
    """Lays out the badge, the name and what kind of unit it is. A dense card has a lower head."""
    palette, small = style.palette, style.font(0.82, BOLD)
    least = style.size * (2.7 if style.is_dense else 3.5)
    left = INSET + (least + _GAP + 1 if card.emblem else 0)
    width, overflow = size.width - INSET - left, []
    price: list[LineBox] = []
    cost = StyledText(card.cost, style.font(1.5, BLACK), palette.accent)
    cost_name = StyledText(card.cost_name, Font(small.size), palette.quiet)
    if max(cost.width, cost_name.width) > style.width * 0.4:
        overflow.append(Paragraph(card.cost_name, card.cost))
    elif labels.is_price_list and card.cost:
        for text in (cost, cost_name):
            price += side_by_side([TextColumn([[text]], 0, width, RIGHT)], text.font, 1.05)
        width -= max(cost.width, cost_name.width) + _GAP

    font, title = _title(card.title, style, width)
    if len(title) > _HEAD_LINES:
        overflow.insert(0, Paragraph("", card.title))
        title = [[StyledText(shortened(card.title, font, width), font, palette.text)]]
    indent = small.size * 1.05 if card.category else 0
    subtitle = with_dots(card.category.name if card.category else "", card.subtitle)
    under = wrap([StyledText(subtitle, small, palette.accent)], width - indent)
    if len(under) > _HEAD_LINES:
        overflow.append(Paragraph(subtitle))
        under = []
    kind = side_by_side([TextColumn(under, indent, 0)], small, 1.1)
    if card.category and kind:
        colour = palette.category_colour(card.category)
        kind[0].drawables.append(category_symbol(card.category, indent * 0.4, small.size * 0.55, indent * 0.7, colour))

    lines = [*side_by_side([TextColumn(title, 0, 0)], font, 1.05), *kind]
    height, top = max(least, height_of(lines), height_of(price)), BORDER + 2.5
    drawables = stacked(lines, left, top + (height - height_of(lines)) / 2)
    drawables += stacked(price, left, top + (height - height_of(price)) / 2)
    drawables += (
        badge(card.emblem, INSET + 2, top + 0.7 + (height - least) / 2, least - 1, palette) if card.emblem else []
    )
    return _finished(drawables, top + height + 2, size, style, overflow)


def later_head(card: Card, size: CardFormat, style: FrameStyle, aside: str) -> Head:
    """Lays out the head of a back or a later face: the title, shortened if need be, and a word at the right."""
    font, small, palette = style.font(1.2, BLACK), style.font(0.82), style.palette
    aside = shortened(aside, small, style.width / 2)
    title = shortened(card.title, font, style.width - small.width(aside) - _GAP)
    columns = [
        TextColumn([[StyledText(title, font, palette.text)]], 0, 0),
        TextColumn([[StyledText(aside, small, palette.quiet)]], 0, style.width, RIGHT),
    ]
    line = side_by_side(columns, font)
    return _finished(stacked(line, INSET, BORDER + 2), BORDER + 3 + height_of(line), size, style, [])


def _finished(drawables: list[Drawable], y: float, size: CardFormat, style: FrameStyle, more: list[Paragraph]) -> Head:
    """Shades the head down to `y`, and closes it with the game's trim or else with a line."""
    palette, width = style.palette, size.width - 2 * BORDER
    tint = background(palette.tint)
    drawables.append(panel(BORDER, BORDER, width, y - BORDER, tint, palette.look.corners, _CORNER, is_top_only=True))
    height = style.size * 0.55
    if not style.is_dense and (tiles := trim(BORDER, y - height * 0.2, width, height, palette)):
        return Head([*drawables, *tiles], y + height * 0.8 + 3, more)
    return Head([*drawables, straight_line(BORDER, y, width, 0, outline(palette.frame, 1.4))], y + 3.2, more)


def _title(text: str, style: FrameStyle, width: float) -> tuple[Font, list[TextLine]]:
    """Fits the title on one line in the largest type that allows it, or else wraps it."""
    for font in (style.font(scale, BLACK) for scale in _TITLE_SCALES[1 if style.is_dense else 0 :]):
        if "\n" not in text and font.width(text) <= width:
            return font, [[StyledText(text, font, style.palette.text)]]
    font = font if longest_word(text, font) <= width else style.font(1.05, BLACK)
    return font, wrap([StyledText(text, font, style.palette.text)], width)


def footer(cost: str, page: str, size: CardFormat, style: FrameStyle, labels: CardLabels) -> list[PlacedText]:
    """Places the list's name at the left, and at the right its alert, the unit's cost and the face's number."""
    font, bold, palette = Font(SMALLEST), Font(SMALLEST, BOLD), style.palette
    cost = cost if bold.width(cost) < style.width * 0.7 else ""  # A longer one is among the head's overflow.
    right = [StyledText(with_dots(cost, page), bold, palette.accent)]
    room = style.width - 6 - right[0].width - _GAP
    alert = shortened(labels.alert.upper(), bold, room - _GAP)
    left = [StyledText(f"{alert} ", bold, palette.alert)] if alert else []
    room -= sum(text.width for text in left)
    left += [StyledText(shortened(labels.footer, font, room), font, palette.quiet)] if room > 20 else []
    y = size.height - BORDER - 4
    return [*place(left, INSET + 3, y), *place(right, INSET - 3, y, style.width, RIGHT)]
