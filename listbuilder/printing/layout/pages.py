"""A whole printout on pages: sheets of text, sheets of cards, and the table of contents."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice, pairwise

from listbuilder import limits
from listbuilder.printing.blocks import Block, Heading, Paragraph, Row, Table, capital
from listbuilder.printing.document import Chapter, Printout
from listbuilder.printing.layout.blocks import block_strips
from listbuilder.printing.layout.cards import FORMATS, CardFormat, Foot, card_faces
from listbuilder.printing.layout.flow import Strip, Style, height_of, pour, stacked
from listbuilder.printing.layout.fonts import BOLD, Font
from listbuilder.printing.layout.lines import RIGHT, Span, place, shortened
from listbuilder.printing.layout.marks import MM, Mark, line, moved, outline
from listbuilder.printing.layout.paragraphs import COLUMN_GAP, masthead_strips
from listbuilder.printing.options import PrintOptions
from listbuilder.printing.progress import Progress, counted, unseen
from listbuilder.problems import file_error

PAPERS = {"a4": (210 * MM, 297 * MM), "letter": (8.5 * 72, 11 * 72)}

_MARGIN = 14 * MM
_FOOT = 1 * MM
_CARD_MARGIN = 5 * MM  # The least around a sheet's cards.
_CUT_MARK = 4 * MM
_SHORT_SECTION = 55 * MM
_MOST_LINES_A_PAGE = 250  # Of nine cards in the smallest type.
# The largest that takes no more pages than the smallest is used.
_TEXT_SIZES = (10, 9, 8.5)
_COLUMN_TEXT_SIZES = (9.5, 9, 8.5, 8, 7.5)


@dataclass(slots=True)
class Page:
    marks: list[Mark]
    has_foot: bool = True
    bookmarks: list[tuple[str, bool]] = field(default_factory=list)  # Each with whether it is within the one before.


def lay_out(printout: Printout, options: PrintOptions, progress: Progress = unseen) -> list[Page]:
    paper = PAPERS[options.paper]
    chapters: list[tuple[Chapter, list[Page]]] = []
    room = limits.PRINTOUT_PAGES
    # A booklet takes its time over its chapters, and a deck over its cards.
    is_deck = not printout.rosters
    for chapter in counted(printout.chapters, "Laying out the lists", unseen if is_deck else progress):
        most = min(room, limits.LIST_PAGES) if chapter.summary else room
        pages = _pages_within(most, chapter, options, progress if is_deck else unseen)
        if pages is None:
            what, limit = (
                ("printout", limits.PRINTOUT_PAGES) if most == room else ("list's printout", limits.LIST_PAGES)
            )
            message = f"the {what} is longer than the limit of {limit:,} pages"
            if printout.contents:  # One player's list must not cost an event its booklet.
                notice = Paragraph(f"{capital(message)}, and is left out.", tone="alert")
                pages = _pages_within(most, replace(chapter, blocks=[notice], cards=()), options, unseen)
            if pages is None:
                advice = "print less, or add --cards none"
                raise file_error("too-large", chapter.source or chapter.title, message, advice)
        room -= len(pages)
        chapters.append((chapter, pages))
    if printout.contents:
        chapters.insert(0, (printout.contents, _contents_pages(printout.contents, chapters, paper)))
    numbered = [(chapter, page) for chapter, pages in chapters for page in pages]
    for number, (chapter, page) in enumerate(numbered, 1):
        if page.has_foot:
            page.marks += _foot(chapter, f"{number} / {len(numbered)}", paper)
    return [page for _, page in numbered]


def _pages_within(most: int, chapter: Chapter, options: PrintOptions, progress: Progress) -> list[Page] | None:
    """None if it takes more. A paragraph is set whole, so its lines are counted first."""
    cards = (block for card, _ in chapter.cards for block in card.blocks)
    if sum(map(_stated_lines, (*chapter.blocks, *cards))) > most * _MOST_LINES_A_PAGE:
        return None
    pages = list(islice(_chapter_pages(chapter, options, progress), most + 1))
    return pages if len(pages) <= most else None


def _stated_lines(block: Block) -> int:
    if isinstance(block, Table):
        return sum(_stated_lines(note) for row in block.rows for note in row.notes)
    return sum(1 for line in block.text.splitlines()[1:] if line) if isinstance(block, Paragraph) else 0


def _chapter_pages(chapter: Chapter, options: PrintOptions, progress: Progress) -> Iterator[Page]:
    paper, bookmarks = PAPERS[options.paper], [(chapter.title, False)]
    for page in _text_pages(chapter, paper):
        yield replace(page, bookmarks=bookmarks)
        bookmarks = []
    bookmarks += [(chapter.words["cards"], True)] if chapter.masthead else []
    for page in _card_pages(chapter, paper, FORMATS[options.cards], progress) if chapter.cards else ():
        yield replace(page, bookmarks=bookmarks)
        bookmarks = []


def _contents_pages(
    contents: Chapter, chapters: Sequence[tuple[Chapter, list[Page]]], paper: tuple[float, float]
) -> list[Page]:
    """The page numbers depend on the length of the table that gives them, so it is set until that holds."""
    [table] = contents.blocks
    assert isinstance(table, Table)
    pages: list[Page] = []
    assumed = -1
    while len(pages) > assumed:
        assumed = len(pages)
        rows, number = [], assumed + 1
        for row, (_, own) in zip(table.rows, chapters, strict=True):
            rows.append(Row((*row.cells, str(number))))
            number += len(own)
        numbered = replace(table, columns=(*table.columns, contents.words["page"]), rows=tuple(rows))
        pages = list(_text_pages(replace(contents, blocks=(numbered,)), paper))
    pages[0].bookmarks = [(contents.title, False)]
    return pages


def _text_pages(chapter: Chapter, paper: tuple[float, float]) -> Iterator[Page]:
    if not chapter.masthead:
        return
    style = Style(paper[0] - 2 * _MARGIN, _TEXT_SIZES[0], chapter.palette)
    height = paper[1] - 2 * _MARGIN - _FOOT
    head = masthead_strips(chapter.masthead, style)
    if not chapter.in_columns or height_of(head) > height / 3:
        strips = _largest(
            _TEXT_SIZES,
            lambda size: [*head, *block_strips(chapter.blocks, style._replace(size=size))],
            lambda strips: len(list(pour(strips, (), height))),
        )
        yield from (Page(stacked(frame, _MARGIN, _MARGIN)) for frame in pour(strips, (), height))
        return
    width, top = (style.width - COLUMN_GAP) / 2, height_of(head) + 6
    strips = _largest(
        _COLUMN_TEXT_SIZES,
        lambda size: _in_sections(chapter.blocks, Style(width, size, chapter.palette)),
        lambda strips: (len(list(pour(strips, [height - top] * 2, height))) + 1) // 2,
    )
    columns = _columns(strips, top, height)
    marks = stacked(head, _MARGIN, _MARGIN)
    for first in range(0, len(columns), 2):
        for side, column in enumerate(columns[first : first + 2]):
            marks += stacked(column, _MARGIN + side * (width + COLUMN_GAP), _MARGIN + top)
        yield Page(marks)
        marks, top = [], 0


def _largest(
    sizes: Sequence[float], set_in: Callable[[float], list[Strip]], count_pages: Callable[[list[Strip]], int]
) -> list[Strip]:
    best = set_in(sizes[0])
    if (pages := count_pages(best)) > 1 and (fewest := count_pages(smallest := set_in(sizes[-1]))) < pages:
        return next((strips for strips in map(set_in, sizes[1:-1]) if count_pages(strips) <= fewest), smallest)
    return best


def _in_sections(blocks: Sequence[Block], style: Style) -> list[Strip]:
    """A short section stays in one column."""
    starts = [number for number, block in enumerate(blocks) if isinstance(block, Heading) or not number]
    strips = []
    for start, end in pairwise([*starts, len(blocks)]):
        section = list(block_strips(blocks[start:end], style))
        for strip in section[:-1] if height_of(section) < _SHORT_SECTION else ():
            strip.holds_next = True
        strips += section
    return strips


def _columns(strips: Sequence[Strip], top: float, height: float) -> list[list[Strip]]:
    """The columns of the last page are made about as long as each other."""
    columns = list(pour(strips, [height - top] * 2, height))
    full = (len(columns) - 1) // 2 * 2
    rooms = [height - top * (number < 2) for number in range(full + 2)]
    half = sum(map(height_of, columns[full:])) / 2
    for room in range(int(half) + 1, int(rooms[full]), 12):
        balanced = list(pour(strips, [*rooms[:full], room, rooms[-1]], height))
        if len(balanced) == full + 2 and height_of(balanced[-1]) <= height_of(balanced[-2]) + 30:
            return balanced
    return columns


def _card_pages(chapter: Chapter, paper: tuple[float, float], size: CardFormat, progress: Progress) -> Iterator[Page]:
    across, down = (int((side - 2 * _CARD_MARGIN) // own) for side, own in zip(paper, size[:2], strict=True))
    left, top = (paper[0] - across * size.width) / 2, (paper[1] - down * size.height) / 2
    faces = _faces(chapter, size, progress)
    while batch := list(islice(faces, across * down)):
        marks: list[Mark] = []
        for number, face in enumerate(batch):
            row, column = divmod(number, across)
            marks += moved(face, left + column * size.width, top + row * size.height)
        marks += moved(_cut_marks(len(batch), across, size), left, top)
        yield Page(marks, has_foot=top > _MARGIN + _CUT_MARK / 2)


def _faces(chapter: Chapter, size: CardFormat, progress: Progress) -> Iterator[list[Mark]]:
    foot = Foot(chapter.card_foot, chapter.alert, chapter.words["continued"])
    for card, copies in counted(chapter.cards, "Laying out the cards", progress):
        for _ in range(copies):
            yield from card_faces(card, size, chapter.palette, foot)


def _cut_marks(cards: int, across: int, size: CardFormat) -> Iterable[Mark]:
    """A cross at every corner of every card. Its arms are longer where they point out of the grid."""
    paint, arm = outline("#000000", 0.3), 1.4 * MM
    cells = (divmod(number, across) for number in range(cards))
    corners = {(row + down, column + right) for row, column in cells for down in (0, 1) for right in (0, 1)}
    for row, column in sorted(corners):
        x, y = column * size.width, row * size.height
        west, east, north, south = (
            arm if (row + down, column + right) in corners else _CUT_MARK
            for down, right in ((0, -1), (0, 1), (-1, 0), (1, 0))
        )
        yield line(x - west, y, west + east, 0, paint)
        yield line(x, y - north, 0, north + south, paint)


def _foot(chapter: Chapter, number: str, paper: tuple[float, float]) -> list[Mark]:
    font, width, y = Font(7.5), paper[0] - 2 * _MARGIN, paper[1] - 8.5 * MM
    palette, bold = chapter.palette, Font(7.5, BOLD)
    return [
        *place([Span(shortened(chapter.foot, font, width - 50), font, palette.quiet)], _MARGIN, y),
        *place([Span(number, bold, palette.accent)], _MARGIN, y, width, RIGHT),
    ]
