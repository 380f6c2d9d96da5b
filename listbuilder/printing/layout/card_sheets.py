"""Places cards on pages, with marks to cut along. For two-sided printing, a page of backs follows each of fronts."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice

from listbuilder.messages import Message, local
from listbuilder.printing.layout.card_faces import Face, card_faces, count_pieces, two_sided_faces
from listbuilder.printing.layout.card_frames import CARD_FORMATS, CardFormat, CardLabels
from listbuilder.printing.layout.drawing import MM, Drawable, moved, outline, straight_line
from listbuilder.printing.options import PrintOptions
from listbuilder.printing.printout import Chapter
from listbuilder.printing.progress import Progress, counted
from listbuilder.views.card import Card, Paragraph
from listbuilder.views.card.building import rules_by_name
from listbuilder.views.card.describing import SPECIAL_RULES

CUT_MARK = 4 * MM

_CARD_MARGIN = 5 * MM  # At least this much is left around the cards on a page.
_SHARED_BY = 3  # A rule that this many cards have is taken for one of the whole army.


def card_grid(paper: tuple[float, float], size: CardFormat) -> tuple[int, int, float, float]:
    """Returns how many cards fit across and down, and the left and top margins that centre them."""
    across, down = (int((side - 2 * _CARD_MARGIN) // own) for side, own in zip(paper, size[:2], strict=True))
    return across, down, (paper[0] - across * size.width) / 2, (paper[1] - down * size.height) / 2


def card_pages(
    chapter: Chapter, paper: tuple[float, float], options: PrintOptions, progress: Progress
) -> Iterator[list[Drawable]]:
    """Yields what is drawn on each page of a chapter's cards.

    The backs stand in mirrored columns, so that each lies behind its front when the sheet is turned on its long edge.
    """
    size, sides = CARD_FORMATS[options.cards], 2 if options.backs else 1
    across, down, left, top = card_grid(paper, size)

    def page(faces: Sequence[Face], is_mirrored: bool) -> list[Drawable]:
        drawables: list[Drawable] = []
        for number, face in enumerate(faces):
            row, column = divmod(number, across)
            column = across - 1 - column if is_mirrored else column
            drawables += moved(face, left + column * size.width, top + row * size.height)
        return drawables

    faces = _faces(chapter, size, options.backs, progress)
    while batch := list(islice(faces, across * down * sides)):
        yield [*page(batch[::sides], False), *moved(_cut_marks(len(batch) // sides, across, size), left, top)]
        if options.backs:  # They get no cut marks, which would show if the printer is a little out.
            yield page(batch[1::2], True)


def _faces(chapter: Chapter, size: CardFormat, has_backs: bool, progress: Progress) -> Iterator[Face]:
    """Yields every face of every card of a chapter, as often as it is to be printed."""
    rules = local(SPECIAL_RULES, chapter.language)
    labels = CardLabels(chapter.card_footer, chapter.alert, chapter.continued, rules, is_price_list=not chapter.summary)
    draw = two_sided_faces if has_backs else card_faces
    count = partial(count_pieces, size=size, palette=chapter.palette, labels=labels, has_back=has_backs)
    uses = Counter(rule.text for card, _ in chapter.cards for rule in _rules(card))
    for card, copies in counted(chapter.cards, Message("Laying out the cards"), progress):
        printed = _abridged(card, count, uses, chapter.language) if chapter.may_abridge else card
        for _ in range(copies):
            yield from draw(printed, size, chapter.palette, labels)


def _abridged(card: Card, count: Callable[[Card], int], uses: Counter[str], language: str | None) -> Card:
    """Returns the card with the texts of as many rules as cost no further card, and only the names of the others.

    The first to go are the rules that many cards share, which a player soon knows, and then the longest.
    """
    rules = sorted(_rules(card), key=lambda rule: (uses[rule.text] < _SHARED_BY, -len(rule.text)))
    # Translators: this stands on a card before the names of rules whose texts are on the quick-reference sheet.
    label = Message("See the reference").local(language)

    def naming(number: int) -> Card:
        return replace(card, blocks=rules_by_name(card.blocks, rules[:number], label))

    fewest = count(naming(len(rules)))
    return naming(bisect_left(range(len(rules)), True, key=lambda number: count(naming(number)) <= fewest))


def _rules(card: Card) -> list[Paragraph]:
    return [block for block in card.blocks if isinstance(block, Paragraph) and block.is_rule and block.text]


def _cut_marks(cards: int, across: int, size: CardFormat) -> Iterator[Drawable]:
    """Yields a cross at every corner of every card. Its arms are longer where they point out of the grid."""
    paint, arm = outline("#000000", 0.3), 1.4 * MM
    cells = (divmod(number, across) for number in range(cards))
    corners = {(row + down, column + right) for row, column in cells for down in (0, 1) for right in (0, 1)}
    for row, column in sorted(corners):
        x, y = column * size.width, row * size.height
        west, east, north, south = (
            arm if (row + down, column + right) in corners else CUT_MARK
            for down, right in ((0, -1), (0, 1), (-1, 0), (1, 0))
        )
        yield straight_line(x - west, y, west + east, 0, paint)
        yield straight_line(x, y - north, 0, north + south, paint)
