"""Reads what the pages of a PDF show: their text, and the notes and other additions that somebody has made."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate
from typing import Any

from pypdf import PageObject

from listbuilder import limits
from listbuilder.intake.asides import Aside
from listbuilder.messages import Message
from listbuilder.problems import file_error

_OUR_FONT = re.compile("Printout|Source.?Sans")  # WeasyPrint gives the font our name for it, and a browser its own.
_QUOTED_PAGES = 5
_SYMBOL_BULLETS = re.compile("[\uf0a7\uf0b7]")  # Word prints its bullets from fonts that give them private codes.


def typed_text(pages: Sequence[PageObject], name: str) -> str:
    """Returns the text of the pages with its indents. A wide gap within a line becomes a tab, as between columns."""
    _require_short(pages, name)
    drawn = (page for page in pages if drawing_commands(page))
    text = "\n".join(page.extract_text(extraction_mode="layout", layout_mode_space_vertically=False) for page in drawn)
    lines = (line.rstrip() for line in _SYMBOL_BULLETS.sub("•", text).split("\n"))
    return "\n".join(re.sub(r"(?<=[^\s•◦▪.-]) {4,}", "\t", line) for line in lines)


def annotations(pages: Iterable[PageObject]) -> Iterator[Aside]:
    """Yields each note, stamp, form field and drawn line. Only a link that shows nothing is passed over."""
    for number, page in enumerate(pages, 1):
        for annotation in (item.get_object() for item in page.annotations or ()):
            if annotation.get("/Subtype") not in ("/Link", "/Popup") or "/AP" in annotation:
                text = next((str(annotation[key]) for key in ("/Contents", "/V", "/RC") if key in annotation), "")
                yield Aside(Message("a note or mark on page {page}", page=number), text)


def may_be_altered(page: PageObject) -> bool:
    """Says whether a page has what our printouts do not: a second layer, a picture, or another font."""
    layers, resources = _entry(page, "/Contents"), _entry(page, "/Resources")
    fonts, objects = (_entry(resources, key) for key in ("/Font", "/XObject"))
    return (
        (isinstance(layers, list) and len(layers) > 1)
        or any(
            objects[key].get("/Subtype") == "/Image" or "/Font" in _entry(objects[key], "/Resources") for key in objects
        )
        or any(not _OUR_FONT.search(str(fonts[key].get("/BaseFont"))) for key in fonts)
    )


def added_text(pages: Sequence[PageObject], name: str) -> str:
    """Returns the text that the first of these pages show in any other font than that of our printouts."""
    pieces: list[str] = []

    def collect(text: str, _page_matrix: Any, _text_matrix: Any, font: Any, _size: Any) -> None:
        if font and not _OUR_FONT.search(str(font.get("/BaseFont"))):
            pieces.append(text)

    sample = pages[:_QUOTED_PAGES]
    _require_short(sample, name)
    for page in sample:
        page.extract_text(visitor_text=collect)
    return " ".join(pieces)


def drawing_commands(page: PageObject) -> bytes:
    contents = page.get_contents()
    return b"" if contents is None else contents.get_data()


def _entry(dictionary: Any, key: str) -> Any:
    """Returns the object that a key refers to, or an empty dictionary. pypdf's `get` would give only the reference."""
    return dictionary[key].get_object() if key in dictionary else {}


def _require_short(pages: Sequence[PageObject], name: str) -> None:
    """Refuses pages whose text would take long to find."""
    if len(pages) > limits.PDF_TEXT_PAGES:
        message = Message("it has more than the limit of {limit} pages", limit=limits.PDF_TEXT_PAGES)
        raise file_error("too-large", name, message)
    if any(size > limits.PDF_DRAWING_BYTES for size in accumulate(len(drawing_commands(page)) for page in pages)):
        most = limits.PDF_DRAWING_BYTES // limits.MEGABYTE
        raise file_error("too-large", name, Message("its text is larger than the limit of {limit} MB", limit=most))
