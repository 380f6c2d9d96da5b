"""Has the pages printed, and makes one PDF of them, with a title, bookmarks and the lists attached."""

import io
from collections.abc import Iterable, Iterator, Sequence

import pypdf
from pypdf.generic import BooleanObject, NameObject, TextStringObject

from listbuilder.intake.pdf import attach_to_pdf
from listbuilder.messages import Message
from listbuilder.printing.direct_pdf import direct_pdf
from listbuilder.printing.engines import Engine, EngineError, chosen_browser, weasyprint_engine
from listbuilder.printing.layout import fonts
from listbuilder.printing.layout.drawing import text_of
from listbuilder.printing.layout.pages import Page
from listbuilder.printing.options import Paper, PrintOptions
from listbuilder.printing.printout import Printout
from listbuilder.printing.progress import Progress, Warn, counted

_WEASYPRINT_PAGES = 8  # WeasyPrint is slow, so in a longer printout it gets only the pages that need other fonts.
_BATCH_DRAWABLES = 3_000  # Pages go to an engine in batches, which bounds its memory and lets progress be shown.
_BOOKMARK_LETTERS = 200
_NAMED_LETTERS = 30
_STAGE = Message("Printing the pages")


def write_pdf(
    printout: Printout, pages: Sequence[Page], options: PrintOptions, progress: Progress, warn: Warn
) -> bytes:
    """Returns the PDF. The pages that neither the user's browser nor WeasyPrint prints are written directly."""
    missing = [fonts.missing(text_of(page.drawables)) for page in pages]
    numbered, paper = dict(enumerate(pages)), options.paper
    for_weasyprint = {n: page for n, page in numbered.items() if missing[n] or len(pages) <= _WEASYPRINT_PAGES}
    printed = _print_with(chosen_browser(), printout, numbered, paper, progress)
    if for_weasyprint and not printed:
        printed = _print_with(weasyprint_engine(), printout, for_weasyprint, paper, progress)
    if rest := [number for number in numbered if number not in printed]:
        content = direct_pdf(counted([pages[number] for number in rest], _STAGE, progress), paper)
        printed.update(zip(rest, pypdf.PdfReader(io.BytesIO(content)).pages, strict=True))
    if boxed := sorted({letter for number in rest for letter in missing[number]}):
        letters = " ".join(boxed[:_NAMED_LETTERS]) + (" …" if len(boxed) > _NAMED_LETTERS else "")
        warn(
            Message(
                "warning: the PDF's font lacks these letters, so they print as boxes: {letters}. "
                "An export to .html shows them, and a browser can print it",
                letters=letters,
            )
        )
    return _finished(printout, pages, (printed[number] for number in numbered), options.backs)


def _print_with(
    engine: Engine | None, printout: Printout, pages: dict[int, Page], paper: Paper, progress: Progress
) -> dict[int, pypdf.PageObject]:
    """Returns the printed pages by their numbers, or none if there is no such engine or it fails on any page."""
    printed: list[pypdf.PageObject] = []
    if not engine:
        return {}
    for batch in _batches(pages.values()):
        progress(_STAGE, len(printed), len(pages))
        try:
            results = list(pypdf.PdfReader(io.BytesIO(engine(printout, batch, paper))).pages)
        except (EngineError, pypdf.errors.PyPdfError):
            return {}
        if len(results) != len(batch):
            return {}
        printed += results
    progress(_STAGE, len(pages), len(pages))
    return dict(zip(pages, printed, strict=True))


def _batches(pages: Iterable[Page]) -> Iterator[list[Page]]:
    """Divides the pages into runs that each have about `_BATCH_DRAWABLES` things to draw."""
    batch: list[Page] = []
    for page in pages:
        if sum(len(other.drawables) for other in batch) >= _BATCH_DRAWABLES:
            yield batch
            batch = []
        batch.append(page)
    yield batch


def _finished(
    printout: Printout, pages: Sequence[Page], printed: Iterable[pypdf.PageObject], is_two_sided: bool
) -> bytes:
    """Joins the printed pages, adds the title, the language, the bookmarks and the lists, and returns the file."""
    writer = pypdf.PdfWriter()
    for one in printed:
        writer.add_page(one)
    writer.add_metadata({"/Title": printout.title})
    writer.root_object[NameObject("/Lang")] = TextStringObject(printout.language)
    preferences = writer.create_viewer_preferences()
    preferences[NameObject("/DisplayDocTitle")] = BooleanObject(True)
    preferences[NameObject("/PrintScaling")] = NameObject("/None")  # "Fit to page" would shrink the cards.
    if is_two_sided:
        preferences[NameObject("/Duplex")] = NameObject("/DuplexFlipLongEdge")
    parent = None
    for number, page in enumerate(pages):
        for title, is_nested in page.bookmarks:
            item = writer.add_outline_item(
                title=title[:_BOOKMARK_LETTERS], page_number=number, parent=parent if is_nested else None
            )
            parent = parent if is_nested else item
    attach_to_pdf(writer, printout.rosters)
    result = io.BytesIO()
    writer.write(result)
    return result.getvalue()
