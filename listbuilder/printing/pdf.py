"""Has an engine print the pages, and makes one PDF of them, with a title, bookmarks and the lists attached."""

import io
from collections.abc import Iterator, Sequence

import pypdf
from pypdf.generic import BooleanObject, NameObject, TextStringObject

from listbuilder.intake.pdf import attach_lists
from listbuilder.messages import Message
from listbuilder.printing.engines import Engine, EngineError, engines
from listbuilder.printing.layout.pages import Page
from listbuilder.printing.options import Paper
from listbuilder.printing.printout import Printout
from listbuilder.printing.progress import Progress

_BATCH_DRAWABLES = 3_000  # Pages go to the engine in batches, which bounds its memory and lets progress be shown.
_BOOKMARK_LETTERS = 200
_STAGE = Message("Printing the pages")


def write_pdf(printout: Printout, pages: Sequence[Page], paper: Paper, progress: Progress) -> bytes | None:
    """Returns the PDF from the first engine that works, or None if none on this computer does."""
    for engine in engines():
        try:
            return _finished(printout, pages, _print_in_batches(engine, printout, pages, paper, progress))
        except EngineError:
            continue
    return None


def _print_in_batches(
    engine: Engine, printout: Printout, pages: Sequence[Page], paper: Paper, progress: Progress
) -> pypdf.PdfWriter:
    """Prints all the pages with one engine. Raises `EngineError` if it gives anything but those pages."""
    writer = pypdf.PdfWriter()
    for batch in _batches(pages):
        progress(_STAGE, len(writer.pages), len(pages))
        try:
            printed = list(pypdf.PdfReader(io.BytesIO(engine(printout, batch, paper))).pages)
        except pypdf.errors.PyPdfError as error:
            raise EngineError("the PDF is damaged") from error
        if len(printed) != len(batch):
            raise EngineError("the PDF has other pages than it was given")
        for page in printed:
            writer.add_page(page)
    progress(_STAGE, len(pages), len(pages))
    return writer


def _batches(pages: Sequence[Page]) -> Iterator[list[Page]]:
    """Divides the pages into runs that each have about `_BATCH_DRAWABLES` things to draw."""
    batch: list[Page] = []
    for page in pages:
        if sum(len(other.drawables) for other in batch) >= _BATCH_DRAWABLES:
            yield batch
            batch = []
        batch.append(page)
    yield batch


def _finished(printout: Printout, pages: Sequence[Page], writer: pypdf.PdfWriter) -> bytes:
    """Adds the title, the language, the bookmarks and the lists to the printed pages, and returns the file."""
    writer.add_metadata({"/Title": printout.title})
    writer.root_object[NameObject("/Lang")] = TextStringObject(printout.language)
    preferences = writer.create_viewer_preferences()
    preferences[NameObject("/DisplayDocTitle")] = BooleanObject(True)
    preferences[NameObject("/PrintScaling")] = NameObject("/None")  # "Fit to page" would shrink the cards.
    parent = None
    for number, page in enumerate(pages):
        for title, is_nested in page.bookmarks:
            item = writer.add_outline_item(
                title=title[:_BOOKMARK_LETTERS], page_number=number, parent=parent if is_nested else None
            )
            parent = parent if is_nested else item
    attach_lists(writer, printout.rosters)
    result = io.BytesIO()
    writer.write(result)
    return result.getvalue()
