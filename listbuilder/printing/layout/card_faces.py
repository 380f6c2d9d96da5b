"""Fits a unit's card to its size. Each side of a piece of card is a face, and a unit with much to say takes several."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice, pairwise
from typing import NamedTuple

from listbuilder.printing.layout.card_frames import (
    BORDER,
    FOOTER_HEIGHT,
    INSET,
    CardFormat,
    CardLabels,
    Head,
    first_head,
    footer,
    frame,
    later_head,
)
from listbuilder.printing.layout.drawing import Drawable, Paint, background
from listbuilder.printing.layout.emblems import emblem
from listbuilder.printing.layout.flow import lay_out_blocks
from listbuilder.printing.layout.fonts import SMALLEST
from listbuilder.printing.layout.line_boxes import FrameStyle, LineBox, fill_frames, height_of, stacked
from listbuilder.printing.palette import Palette
from listbuilder.views.card import Block, Card, Paragraph, TickBoxes
from listbuilder.views.card.building import rules_by_name

Face = list[Drawable]
"""All that is drawn on one face, measured from its top left corner."""

_FEW_FACES = 6  # A card that needs more is set densely without further trials.
_SIZE_STEPS = 5
_LEAST_PICTURE = 36  # An empty space of this height gets a picture.
_ABOVE_FOOT = 4


class _TypesetCard(NamedTuple):
    """A card's text in one size of type."""

    style: FrameStyle
    head: Head
    later_head: Head
    foot: list[LineBox]  # These stand at the bottom of the first face.
    bodies: list[list[LineBox]]  # These are the texts of the first few faces.
    more_bodies: Iterator[list[LineBox]]

    @property
    def cramped_lines(self) -> int:
        """How badly its tables fit. One row that wraps is not worth smaller type."""
        line_boxes = [line_box for body in self.bodies for line_box in body]
        return sum(one.is_cramped for one in line_boxes) + sum(one.is_wrapped for one in line_boxes) // 2


def card_faces(card: Card, size: CardFormat, palette: Palette, labels: CardLabels) -> Iterator[Face]:
    """Yields the faces of a card that is printed on one side."""
    return _faces(card, _best_typeset(card, size, palette, labels), size, labels)


def two_sided_faces(card: Card, size: CardFormat, palette: Palette, labels: CardLabels) -> Iterator[Face]:
    """Yields a front and then its back, for as many pieces of card as it takes.

    The front names the rules, and the back has their texts. If the front cannot hold all else, the text just runs on.
    """
    front, back = _sides(card, labels)
    if len(_densest(front, size, palette, labels).bodies) == 1:
        behind = _faces(back, _best_typeset(back, size, palette, labels, is_back=True), size, labels, first=2)
        faces = chain(card_faces(front, size, palette, labels), behind)
    else:
        faces = chain(card_faces(card, size, palette, labels))
    count = 0
    for face in faces:
        count += 1
        yield face
    if count % 2:
        empty = replace(back, blocks=())
        yield from _faces(empty, _best_typeset(empty, size, palette, labels, is_back=True), size, labels, count + 1)


def count_pieces(card: Card, size: CardFormat, palette: Palette, labels: CardLabels, has_back: bool) -> int:
    """Returns how many pieces of card a unit takes, without drawing them. It does not count beyond a few."""
    front, back = _sides(card, labels)
    if has_back and len(_densest(front, size, palette, labels).bodies) == 1:
        return 1 + len(_densest(back, size, palette, labels, is_back=True).bodies) // 2
    faces = len(_densest(card, size, palette, labels).bodies)
    return (faces + 1) // 2 if has_back else faces


def _sides(card: Card, labels: CardLabels) -> tuple[Card, Card]:
    rules = tuple(block for block in card.blocks if isinstance(block, Paragraph) and block.is_rule)
    return replace(card, blocks=rules_by_name(card.blocks, rules, labels.rules)), replace(card, blocks=rules, extras=())


def _heads(card: Card, size: CardFormat, style: FrameStyle, labels: CardLabels, is_back: bool) -> tuple[Head, Head]:
    """Returns the heads of the first face and of the later ones."""
    first = later_head(card, size, style, "") if is_back else first_head(card, size, style, labels)
    return first, later_head(card, size, style, labels.continued)


def _densest(card: Card, size: CardFormat, palette: Palette, labels: CardLabels, is_back: bool = False) -> _TypesetCard:
    """Returns the typeset card that takes the fewest faces."""
    style = FrameStyle(size.width - 2 * INSET, SMALLEST, palette, labels.continued, emphasis=0, is_dense=True)
    return _typeset(card.blocks, (), size, style, *_heads(card, size, style, labels, is_back))


def _best_typeset(
    card: Card, size: CardFormat, palette: Palette, labels: CardLabels, is_back: bool = False
) -> _TypesetCard:
    """Returns the typeset card with the largest type among those with the fewest faces. Extras never cost a face."""
    plain = FrameStyle(size.width - 2 * INSET, size.plain, palette, labels.continued, stat_size=size.plain)
    densest = _densest(card, size, palette, labels, is_back)
    fewest, plain_heads = len(densest.bodies), _heads(card, size, plain, labels, is_back)
    if fewest > _FEW_FACES:
        return densest
    step = (size.largest - SMALLEST) / _SIZE_STEPS
    sizes = [size.largest - step * number for number in range(_SIZE_STEPS + 1)]
    # Extras are worth somewhat smaller type, but not the smallest.
    trials = [(plain._replace(size=one), card.extras) for one in sizes[1:-2] if card.extras and fewest == 1]
    trials += [(plain._replace(size=one), ()) for one in sizes[:-1] if fewest == 1]
    trials += [(plain._replace(size=one, is_dense=True), ()) for one in sizes[-2:]]
    for style, extras in trials:
        typeset = _typeset(card.blocks, extras, size, style, *plain_heads)
        if len(typeset.bodies) <= fewest and typeset.cramped_lines <= densest.cramped_lines:
            return typeset
    return densest


def _typeset(
    blocks: Sequence[Block], extras: Sequence[Block], size: CardFormat, style: FrameStyle, head: Head, later: Head
) -> _TypesetCard:
    """Divides the blocks among faces. Extras and tick boxes go to the foot of the first, unless they would crowd it."""
    first_room, room = (size.height - BORDER - FOOTER_HEIGHT - each.bottom for each in (head, later))
    blocks = (*head.overflow, *blocks)
    tracks = (block for block in blocks if isinstance(block, TickBoxes))
    foot = list(islice(lay_out_blocks(tracks, style), int(first_room / SMALLEST)))
    if height_of(foot) > first_room * 0.4:
        foot, blocks = [], (*blocks, *extras)
    else:
        blocks = [block for block in blocks if not isinstance(block, TickBoxes)]
        if foot and extras:
            foot[0].gap = style.gap
        foot = [*lay_out_blocks(extras, style._replace(size=style.font(0.8).size, emphasis=0)), *foot]
        first_room -= height_of(foot) + (_ABOVE_FOOT / 2 if style.is_dense else _ABOVE_FOOT) if foot else 0
    bodies = fill_frames(lay_out_blocks(blocks, style), [first_room], room)
    first_few = list(islice(bodies, _FEW_FACES + 1))
    # A frame always takes one line, even if the foot has left no room for it.
    is_overfull = bool(extras) and height_of(first_few[0]) > first_room
    return _TypesetCard(style, head, later, foot, [*first_few, []] if is_overfull else first_few, bodies)


def _faces(card: Card, typeset: _TypesetCard, size: CardFormat, labels: CardLabels, first: int = 1) -> Iterator[Face]:
    """Draws the faces, numbered from `first`. The emblem fills what the text leaves of each."""
    style, head, foot = typeset.style, typeset.head, typeset.foot
    palette, bottom = style.palette, size.height - BORDER - FOOTER_HEIGHT
    paint = background(palette.wash) if palette.is_coloured else Paint(0, stroke=palette.line, width=0.5)
    cost = "" if labels.is_price_list or first > 1 else f"{card.cost} {card.cost_name}".strip()
    bodies = chain(typeset.bodies, typeset.more_bodies, [None])
    for number, (body, following) in enumerate(pairwise(bodies), first):
        page = f"{number} →" if following is not None else str(number) if number > first else ""
        top = head.bottom + height_of(body or []) + 5
        space = bottom - height_of(foot) - 4 - top
        margin = max(0, space - _LEAST_PICTURE) * 0.08
        picture = card.emblem if space >= _LEAST_PICTURE else ""
        yield [
            frame(size, palette),
            *head.drawables,
            *stacked(body or [], INSET, head.bottom),
            *emblem(picture, INSET + 8, top + margin, style.width - 16, space - 2 * margin, paint),
            *stacked(foot, INSET, bottom - height_of(foot)),
            *footer(cost, page, size, style, labels),
        ]
        head, foot, cost = typeset.later_head, [], ""
