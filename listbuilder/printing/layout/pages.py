"""Places a whole printout on pages: sheets of text, sheets of cards, and the table of contents."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice, pairwise

from listbuilder import limits
from listbuilder.messages import Message, Plural
from listbuilder.printing.layout.card_faces import CARD_FORMATS, CardFooter, CardFormat, card_faces
from listbuilder.printing.layout.drawing import MM, Drawable, moved, outline, straight_line
from listbuilder.printing.layout.flow import lay_out_blocks
from listbuilder.printing.layout.fonts import BOLD, Font
from listbuilder.printing.layout.line_boxes import FrameStyle, LineBox, fill_frames, height_of, stacked
from listbuilder.printing.layout.paragraphs import COLUMN_GAP, lay_out_sheet_header
from listbuilder.printing.layout.wrapping import RIGHT, StyledText, place, shortened
from listbuilder.printing.options import PrintOptions
from listbuilder.printing.printout import Chapter, Printout
from listbuilder.printing.progress import Progress, counted, ignore_progress
from listbuilder.problems import file_error
from listbuilder.views.card import Block, Heading, Paragraph, Table, TableRow

PAPERS = {"a4": (210 * MM, 297 * MM), "letter": (8.5 * 72, 11 * 72)}

_MARGIN = 14 * MM
_FOOTER_HEIGHT = 1 * MM
_CARD_MARGIN = 5 * MM  # At least this much is left around the cards on a page.
_CUT_MARK = 4 * MM
_SHORT_SECTION = 55 * MM
_MOST_LINES_A_PAGE = 250  # Nine cards in the smallest type hold no more lines than this.
# Of these font sizes, the largest that takes no more pages than the smallest is used.
_TEXT_SIZES = (10, 9, 8.5)
_COLUMN_TEXT_SIZES = (9.5, 9, 8.5, 8, 7.5)


@dataclass(slots=True)
class Page:
    """All that is drawn on one page. A page of cards may have no room for a footer."""

    drawables: list[Drawable]
    has_footer: bool = True
    # Each bookmark is a title, and whether it is nested under the last one that is not.
    bookmarks: list[tuple[str, bool]] = field(default_factory=list)


def lay_out(printout: Printout, options: PrintOptions, progress: Progress = ignore_progress) -> list[Page]:
    """Returns the numbered pages of a printout. Raises `FileError` if there are more than the limits allow."""
    paper = PAPERS[options.paper]
    chapters: list[tuple[Chapter, list[Page]]] = []
    room = limits.PRINTOUT_PAGES
    # Progress counts the cards of a deck, but the chapters of a printout of lists.
    is_deck = not printout.rosters
    for chapter in counted(
        printout.chapters, Message("Laying out the lists"), ignore_progress if is_deck else progress
    ):
        pages = _pages_or_refusal(chapter, room, options, progress if is_deck else ignore_progress)
        room -= len(pages)
        chapters.append((chapter, pages))
    if printout.contents:
        chapters.insert(0, (printout.contents, _contents_pages(printout.contents, chapters, paper)))
    numbered = [(chapter, page) for chapter, pages in chapters for page in pages]
    for number, (chapter, page) in enumerate(numbered, 1):
        if page.has_footer:
            page.drawables += _footer(chapter, f"{number} / {len(numbered)}", paper)
    return [page for _, page in numbered]


def _pages_or_refusal(chapter: Chapter, room: int, options: PrintOptions, progress: Progress) -> list[Page]:
    """Returns a chapter's pages, or raises `FileError` if they exceed a list's limit or the `room` left in the file.

    In a booklet with a table of contents, a notice takes the chapter's place, so that the other lists are printed.
    """
    most = min(room, limits.LIST_PAGES) if chapter.summary else room
    if (pages := _pages_within(most, chapter, options, progress)) is not None:
        return pages
    if most == room:
        limit = limits.PRINTOUT_PAGES
        wording = Plural(
            "the printout is longer than the limit of {count:,} page",
            "the printout is longer than the limit of {count:,} pages",
            count=limit,
        )
    else:
        limit = limits.LIST_PAGES
        wording = Plural(
            "the list's printout is longer than the limit of {count:,} page",
            "the list's printout is longer than the limit of {count:,} pages",
            count=limit,
        )
    if options.contents:
        notice = Plural(
            "This part would pass the limit of {count:,} page, and is left out.",
            "This part would pass the limit of {count:,} pages, and is left out.",
            count=limit,
        )
        left_out = replace(chapter, blocks=[Paragraph(notice.local(chapter.language), tone="alert")], cards=())
        if (pages := _pages_within(most, left_out, options, ignore_progress)) is not None:
            return pages
    advice = Message("print less, or add --cards none")
    raise file_error("too-large", chapter.file_name or chapter.title, wording, advice)


def _pages_within(most: int, chapter: Chapter, options: PrintOptions, progress: Progress) -> list[Page] | None:
    """Returns a chapter's pages, or None if it takes more than `most`.

    A paragraph is wrapped all at once, which is slow for a huge one, so line breaks are counted first.
    """
    cards = (block for card, _ in chapter.cards for block in card.blocks)
    if sum(map(_line_breaks, (*chapter.blocks, *cards))) > most * _MOST_LINES_A_PAGE:
        return None
    pages = list(islice(_chapter_pages(chapter, options, progress), most + 1))
    return pages if len(pages) <= most else None


def _line_breaks(block: Block) -> int:
    """Counts the lines that a block's own line breaks add, before any wrapping."""
    if isinstance(block, Table):
        return sum(_line_breaks(note) for row in block.rows for note in row.notes)
    return sum(1 for line in block.text.splitlines()[1:] if line) if isinstance(block, Paragraph) else 0


def _chapter_pages(chapter: Chapter, options: PrintOptions, progress: Progress) -> Iterator[Page]:
    """Yields a chapter's pages of text and then its pages of cards, with a bookmark on the first of each."""
    paper, bookmarks = PAPERS[options.paper], [(chapter.title, False)]
    for page in _text_pages(chapter, paper):
        yield replace(page, bookmarks=bookmarks)
        bookmarks = []
    bookmarks += [(chapter.cards_heading, True)] if chapter.header else []
    for page in _card_pages(chapter, paper, CARD_FORMATS[options.cards], progress) if chapter.cards else ():
        yield replace(page, bookmarks=bookmarks)
        bookmarks = []


def _contents_pages(
    contents: Chapter, chapters: Sequence[tuple[Chapter, list[Page]]], paper: tuple[float, float]
) -> list[Page]:
    """Lays out the table of contents. Its own length shifts the page numbers, so it is redone until they hold."""
    table, *notes = contents.blocks
    assert isinstance(table, Table)
    # Translators: the heading of the column of page numbers in a table of contents.
    page_label = Message("Page").local(contents.language)
    pages: list[Page] = []
    assumed = -1
    while len(pages) > assumed:
        assumed = len(pages)
        rows, number = [], assumed + 1
        for row, (_, own) in zip(table.rows, chapters, strict=True):
            rows.append(TableRow((*row.cells, str(number))))
            number += len(own)
        numbered = replace(table, columns=(*table.columns, page_label), rows=tuple(rows))
        pages = list(_text_pages(replace(contents, blocks=(numbered, *notes)), paper))
    pages[0].bookmarks = [(contents.title, False)]
    return pages


def _text_pages(chapter: Chapter, paper: tuple[float, float]) -> Iterator[Page]:
    """Yields the pages of a chapter's header and blocks, in one column or two."""
    if not chapter.header:
        return
    style = FrameStyle(paper[0] - 2 * _MARGIN, _TEXT_SIZES[0], chapter.palette)
    height = paper[1] - 2 * _MARGIN - _FOOTER_HEIGHT
    head = lay_out_sheet_header(chapter.header, style)
    if not chapter.in_columns or height_of(head) > height / 3:
        line_boxes = _in_largest_type(
            _TEXT_SIZES,
            lambda size: [*head, *lay_out_blocks(chapter.blocks, style._replace(size=size))],
            lambda line_boxes: len(list(fill_frames(line_boxes, (), height))),
        )
        yield from (Page(stacked(frame, _MARGIN, _MARGIN)) for frame in fill_frames(line_boxes, (), height))
        return
    width, top = (style.width - COLUMN_GAP) / 2, height_of(head) + 6
    line_boxes = _in_largest_type(
        _COLUMN_TEXT_SIZES,
        lambda size: _in_sections(chapter.blocks, FrameStyle(width, size, chapter.palette)),
        lambda line_boxes: (len(list(fill_frames(line_boxes, [height - top] * 2, height))) + 1) // 2,
    )
    columns = _balanced_columns(line_boxes, top, height)
    drawables = stacked(head, _MARGIN, _MARGIN)
    for first in range(0, len(columns), 2):
        for side, column in enumerate(columns[first : first + 2]):
            drawables += stacked(column, _MARGIN + side * (width + COLUMN_GAP), _MARGIN + top)
        yield Page(drawables)
        drawables, top = [], 0


def _in_largest_type(
    sizes: Sequence[float], set_in: Callable[[float], list[LineBox]], count_pages: Callable[[list[LineBox]], int]
) -> list[LineBox]:
    """Returns the content as `set_in` lays it out, in the largest size that takes the fewest pages."""
    best = set_in(sizes[0])
    if (pages := count_pages(best)) > 1 and (fewest := count_pages(smallest := set_in(sizes[-1]))) < pages:
        return next((trial for trial in map(set_in, sizes[1:-1]) if count_pages(trial) <= fewest), smallest)
    return best


def _in_sections(blocks: Sequence[Block], style: FrameStyle) -> list[LineBox]:
    """Lays out blocks so that a short section, from one heading to the next, stays in one column."""
    starts = [number for number, block in enumerate(blocks) if isinstance(block, Heading) or not number]
    line_boxes = []
    for start, end in pairwise([*starts, len(blocks)]):
        section = list(lay_out_blocks(blocks[start:end], style))
        for line_box in section[:-1] if height_of(section) < _SHORT_SECTION else ():
            line_box.keep_with_next = True
        line_boxes += section
    return line_boxes


def _balanced_columns(line_boxes: Sequence[LineBox], top: float, height: float) -> list[list[LineBox]]:
    """Divides line boxes into columns, two to a page, with those of the last page about equally long.

    `top` is the height that the header takes on the first page.
    """
    columns = list(fill_frames(line_boxes, [height - top] * 2, height))
    full = (len(columns) - 1) // 2 * 2  # This many columns come before the last page.
    rooms = [height - top, height - top, *[height] * full]
    half = sum(map(height_of, columns[full:])) / 2
    # The last page's left column grows from half of the page's content, until the right one is hardly longer.
    for room in range(int(half) + 1, int(rooms[full]), 12):
        balanced = list(fill_frames(line_boxes, [*rooms[:full], room, rooms[-1]], height))
        if len(balanced) == full + 2 and height_of(balanced[-1]) <= height_of(balanced[-2]) + 30:
            return balanced
    return columns


def _card_pages(chapter: Chapter, paper: tuple[float, float], size: CardFormat, progress: Progress) -> Iterator[Page]:
    """Yields pages with as many card faces as fit, centred, and with marks to cut along."""
    across, down = (int((side - 2 * _CARD_MARGIN) // own) for side, own in zip(paper, size[:2], strict=True))
    left, top = (paper[0] - across * size.width) / 2, (paper[1] - down * size.height) / 2
    faces = _faces(chapter, size, progress)
    while batch := list(islice(faces, across * down)):
        drawables: list[Drawable] = []
        for number, face in enumerate(batch):
            row, column = divmod(number, across)
            drawables += moved(face, left + column * size.width, top + row * size.height)
        drawables += moved(_cut_marks(len(batch), across, size), left, top)
        yield Page(drawables, has_footer=top > _MARGIN + _CUT_MARK / 2)


def _faces(chapter: Chapter, size: CardFormat, progress: Progress) -> Iterator[list[Drawable]]:
    """Yields every face of every card of a chapter, as often as it is to be printed."""
    # Translators: this stands beside the name on the second and later cards of a unit that needs several.
    continued = Message("continued").local(chapter.language)
    footer = CardFooter(chapter.card_footer, chapter.alert, continued)
    for card, copies in counted(chapter.cards, Message("Laying out the cards"), progress):
        for _ in range(copies):
            yield from card_faces(card, size, chapter.palette, footer)


def _cut_marks(cards: int, across: int, size: CardFormat) -> Iterable[Drawable]:
    """Yields a cross at every corner of every card. Its arms are longer where they point out of the grid."""
    paint, arm = outline("#000000", 0.3), 1.4 * MM
    cells = (divmod(number, across) for number in range(cards))
    corners = {(row + down, column + right) for row, column in cells for down in (0, 1) for right in (0, 1)}
    for row, column in sorted(corners):
        x, y = column * size.width, row * size.height
        west, east, north, south = (
            arm if (row + down, column + right) in corners else _CUT_MARK
            for down, right in ((0, -1), (0, 1), (-1, 0), (1, 0))
        )
        yield straight_line(x - west, y, west + east, 0, paint)
        yield straight_line(x, y - north, 0, north + south, paint)


def _footer(chapter: Chapter, number: str, paper: tuple[float, float]) -> list[Drawable]:
    """Places the chapter's footer at the bottom left of a page, and the page's number at the bottom right."""
    font, width, y = Font(7.5), paper[0] - 2 * _MARGIN, paper[1] - 8.5 * MM
    palette, bold = chapter.palette, Font(7.5, BOLD)
    return [
        *place([StyledText(shortened(chapter.footer, font, width - 50), font, palette.quiet)], _MARGIN, y),
        *place([StyledText(number, bold, palette.accent)], _MARGIN, y, width, RIGHT),
    ]
