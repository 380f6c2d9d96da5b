"""Writes a printout as HTML: fixed pages for paper and, for a screen, the same blocks left free to reflow."""

import base64
import hashlib
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import jinja2

from listbuilder.messages import Message
from listbuilder.printing.layout import fonts
from listbuilder.printing.layout.drawing import PlacedText, category_symbol, shapes_by_paint, solid, text_of
from listbuilder.printing.layout.emblems import badge, emblem
from listbuilder.printing.layout.pages import PAPERS, Page
from listbuilder.printing.options import Paper
from listbuilder.printing.printout import Chapter, Printout, RosterEntry
from listbuilder.views.card import Heading, Meters, Paragraph, Stats, TableBlock, TickBoxes, with_count

_TEMPLATES = Path(__file__).with_name("templates")
_SCREEN_BLOCKS = (Heading, Meters, Paragraph, RosterEntry, Stats, TableBlock, TickBoxes)


def browser_html(printout: Printout, pages: Sequence[Page], paper: Paper, for_screen: bool) -> str:
    """Returns one file that needs no other. Its pages are SVG, as a browser rounds HTML text to whole pixels.

    With `for_screen`, it also holds the version that a phone shows.
    """
    drawing = {"category_symbol": category_symbol, "badge": badge, "emblem": emblem, "solid": solid}
    untick = Message("Clear all ticks").local(printout.language)
    screen = {"printout": printout, "card_numbers": _card_numbers, "untick": untick, "digest": _digest}
    body = _template("screen.html").render(**screen, **drawing) if for_screen else ""
    script = (_TEMPLATES / "ticks.js").read_text("utf-8") if 'type="checkbox"' in body else ""
    letters = body + "".join(text_of(page.drawables) for page in pages)
    sources = {weight: fonts.embedded(weight, letters + letters.upper()) for weight in fonts.FILES}
    return _document(printout, pages, paper, sources, is_for_browser=True, screen=body, script=script, digest=_digest)


def weasyprint_html(printout: Printout, pages: Sequence[Page], paper: Paper) -> str:
    """Returns the pages with their text as HTML, as WeasyPrint would set SVG text a letter at a time."""
    sources = {weight: path.as_uri() for weight, path in fonts.FILES.items()}
    return _document(printout, pages, paper, sources, is_for_browser=False)


def _card_numbers(chapter: Chapter) -> dict[int, int]:
    """Returns the position of each roster entry's card, by the entry's position among the chapter's blocks.

    Both are in the same order, but a unit that only records a choice has no card.
    """
    titles = [with_count(copies, card.title) for card, copies in chapter.cards]
    numbers: dict[int, int] = {}
    for position, block in enumerate(chapter.blocks):
        if isinstance(block, RosterEntry) and titles[len(numbers) : len(numbers) + 1] == [block.card.title]:
            numbers[position] = len(numbers)
    return numbers


def _digest(text: str) -> str:
    """Returns a text's hash, in the form in which a content security policy names the one script that may run."""
    return base64.b64encode(hashlib.sha256(text.encode(errors="replace")).digest()).decode()


def _document(printout: Printout, pages: Sequence[Page], paper: Paper, sources: Mapping[int, str], **more: Any) -> str:
    """Fills in the template of the pages. `sources` has the URL of the font of each weight.

    To keep the file small, a page's shapes of one paint become one path, and each style of text becomes a CSS class.
    """
    styles: dict[tuple[fonts.Font, str], int] = {}
    drawn = []
    for page in pages:
        paths = [
            (paint, "".join(f"M{shape.x:.2f} {shape.y:.2f}{shape.path}" for shape in shapes))
            for paint, shapes in shapes_by_paint(page.drawables)
        ]
        texts = (drawable for drawable in page.drawables if isinstance(drawable, PlacedText))
        drawn.append((paths, [(text, styles.setdefault((text.font, text.colour), len(styles))) for text in texts]))
    width, height = PAPERS[paper]
    return _template("pages.html").render(
        printout=printout,
        pages=drawn,
        styles=styles,
        sources=sources,
        width=round(width, 3),
        height=round(height, 3),
        rise=(fonts.ASCENT - fonts.DESCENT) / 2,
        **more,
    )


@cache
def _template(name: str) -> jinja2.Template:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(_TEMPLATES),
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.tests["instance"] = isinstance
    environment.globals.update({block.__name__: block for block in _SCREEN_BLOCKS})
    return environment.get_template(name)
