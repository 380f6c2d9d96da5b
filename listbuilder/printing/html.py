"""Writes a printout as HTML: fixed pages for paper and, for a screen, the same blocks left free to reflow."""

from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import jinja2

from listbuilder.printing.layout import fonts
from listbuilder.printing.layout.drawing import PlacedText, category_symbol, shapes_by_paint, solid, text_of
from listbuilder.printing.layout.emblems import badge, emblem
from listbuilder.printing.layout.pages import PAPERS, Page
from listbuilder.printing.options import Paper
from listbuilder.printing.printout import Printout


def browser_html(printout: Printout, pages: Sequence[Page], paper: Paper, for_screen: bool) -> str:
    """Returns one file that needs no other. Its pages are SVG, as a browser rounds HTML text to whole pixels.

    With `for_screen`, it also holds the version that a phone shows.
    """
    drawing = {"category_symbol": category_symbol, "badge": badge, "emblem": emblem, "solid": solid}
    body = _template("screen.html").render(printout=printout, **drawing) if for_screen else ""
    letters = body + "".join(text_of(page.drawables) for page in pages)
    sources = {weight: fonts.embedded(weight, letters + letters.upper()) for weight in fonts.FILES}
    return _document(printout, pages, paper, sources, is_for_browser=True, screen=body)


def weasyprint_html(printout: Printout, pages: Sequence[Page], paper: Paper) -> str:
    """Returns the pages with their text as HTML, as WeasyPrint would set SVG text a letter at a time."""
    sources = {weight: path.as_uri() for weight, path in fonts.FILES.items()}
    return _document(printout, pages, paper, sources, is_for_browser=False)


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
        loader=jinja2.FileSystemLoader(Path(__file__).with_name("templates")),
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    return environment.get_template(name)
