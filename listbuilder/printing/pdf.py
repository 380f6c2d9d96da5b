"""Binding an engine's pages into one PDF, with a title, bookmarks and the lists attached."""

import io
from collections.abc import Iterator, Sequence

import pypdf
from pypdf.generic import BooleanObject, NameObject, TextStringObject

from listbuilder.intake.pdf import attach_lists
from listbuilder.printing.document import Printout
from listbuilder.printing.engines import Engine, EngineError, engines
from listbuilder.printing.layout.pages import Page
from listbuilder.printing.options import Paper
from listbuilder.printing.progress import Progress

_BATCH_MARKS = 3_000  # Pages go to the engine in batches, which bounds its memory and lets progress be shown.
_BOOKMARK_LETTERS = 200
_STAGE = "Printing the pages"


def write_pdf(printout: Printout, pages: Sequence[Page], paper: Paper, progress: Progress) -> bytes | None:
    """None if no engine on this computer works."""
    for engine in engines():
        try:
            return _bound(printout, pages, _printed(engine, printout, pages, paper, progress))
        except EngineError:
            continue
    return None


def _printed(
    engine: Engine, printout: Printout, pages: Sequence[Page], paper: Paper, progress: Progress
) -> pypdf.PdfWriter:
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
    batch: list[Page] = []
    for page in pages:
        if sum(len(other.marks) for other in batch) >= _BATCH_MARKS:
            yield batch
            batch = []
        batch.append(page)
    yield batch


def _bound(printout: Printout, pages: Sequence[Page], writer: pypdf.PdfWriter) -> bytes:
    writer.add_metadata({"/Title": printout.title})
    writer.root_object[NameObject("/Lang")] = TextStringObject(printout.language)
    preferences = writer.create_viewer_preferences()
    preferences[NameObject("/DisplayDocTitle")] = BooleanObject(True)
    preferences[NameObject("/PrintScaling")] = NameObject("/None")  # "Fit to page" would shrink the cards.
    parent = None
    for number, page in enumerate(pages):
        for title, is_within in page.bookmarks:
            item = writer.add_outline_item(
                title=title[:_BOOKMARK_LETTERS], page_number=number, parent=parent if is_within else None
            )
            parent = parent if is_within else item
    attach_lists(writer, printout.rosters)
    result = io.BytesIO()
    writer.write(result)
    return result.getvalue()
