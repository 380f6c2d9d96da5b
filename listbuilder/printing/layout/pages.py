"""Places a whole printout on pages: sheets of text, sheets of cards, and the table of contents."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice

from listbuilder import limits
from listbuilder.messages import Message, Plural
from listbuilder.printing.layout.card_frames import CARD_FORMATS
from listbuilder.printing.layout.card_sheets import CUT_MARK, card_grid, card_pages
from listbuilder.printing.layout.drawing import MM, Drawable
from listbuilder.printing.layout.fonts import BOLD, Font
from listbuilder.printing.layout.sheets import MARGIN, sheet_pages
from listbuilder.printing.layout.wrapping import RIGHT, StyledText, place, shortened
from listbuilder.printing.options import PrintOptions
from listbuilder.printing.printout import Chapter, Printout, RosterEntry, SheetBlock
from listbuilder.printing.progress import Progress, counted, ignore_progress
from listbuilder.problems import file_error
from listbuilder.views.card import Paragraph, TableBlock, TableRow

PAPERS = {"a4": (210 * MM, 297 * MM), "letter": (8.5 * 72, 11 * 72)}

_MOST_LINES_A_PAGE = 250  # Nine cards in the smallest type hold about this many lines.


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
        chapters.insert(0, (printout.contents, _contents_pages(printout.contents, chapters, options)))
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


def _line_breaks(block: SheetBlock) -> int:
    """Counts the lines that a block's own line breaks add, before any wrapping."""
    if isinstance(block, RosterEntry):
        return sum(map(_line_breaks, block.card.blocks))
    if isinstance(block, TableBlock):
        return sum(_line_breaks(note) for row in block.rows for note in row.notes)
    return sum(1 for line in block.text.splitlines()[1:] if line) if isinstance(block, Paragraph) else 0


def _chapter_pages(chapter: Chapter, options: PrintOptions, progress: Progress) -> Iterator[Page]:
    """Yields a chapter's pages of text and then its pages of cards, with a bookmark on the first of each."""
    paper, bookmarks = PAPERS[options.paper], [(chapter.title, False)]
    for page in _text_pages(chapter, options):
        yield replace(page, bookmarks=bookmarks)
        bookmarks = []
    if chapter.cards:
        bookmarks += [(chapter.cards_heading, True)] if chapter.header else []
        *_, top = card_grid(paper, CARD_FORMATS[options.cards])
        for drawables in card_pages(chapter, paper, options, progress):
            yield Page(drawables, top > MARGIN + CUT_MARK / 2, bookmarks)
            bookmarks = []


def _text_pages(chapter: Chapter, options: PrintOptions) -> Iterator[Page]:
    """Yields a chapter's pages of text. If cards have backs, these fill whole sheets, so that fronts come first."""
    count = 0
    for drawables in sheet_pages(chapter, PAPERS[options.paper]):
        count += 1
        yield Page(drawables)
    if count % 2 and options.backs and options.has("cards") and chapter.layout != "reference":
        yield Page([])


def _contents_pages(
    contents: Chapter, chapters: Sequence[tuple[Chapter, list[Page]]], options: PrintOptions
) -> list[Page]:
    """Lays out the table of contents. Its own length shifts the page numbers, so it is redone until they hold."""
    table, *notes = contents.blocks
    assert isinstance(table, TableBlock)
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
        pages = list(_text_pages(replace(contents, blocks=(numbered, *notes)), options))
    pages[0].bookmarks = [(contents.title, False)]
    return pages


def _footer(chapter: Chapter, number: str, paper: tuple[float, float]) -> list[Drawable]:
    """Places the chapter's footer at the bottom left of a page, and the page's number at the bottom right."""
    font, width, y = Font(7.5), paper[0] - 2 * MARGIN, paper[1] - 8.5 * MM
    palette, bold = chapter.palette, Font(7.5, BOLD)
    return [
        *place([StyledText(shortened(chapter.footer, font, width - 50), font, palette.quiet)], MARGIN, y),
        *place([StyledText(number, bold, palette.accent)], MARGIN, y, width, RIGHT),
    ]
