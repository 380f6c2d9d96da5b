"""A printout as HTML: laid-out pages for paper, and the same blocks, free to reflow, for a screen."""

from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import jinja2

from listbuilder.printing.document import Printout
from listbuilder.printing.layout import fonts
from listbuilder.printing.layout.marks import Paint, Run, Shape, emblem
from listbuilder.printing.layout.pages import PAPERS, Page
from listbuilder.printing.options import Paper


def browser_html(printout: Printout, pages: Sequence[Page], paper: Paper, for_screen: bool) -> str:
    """One file that needs no other. Its text is SVG, as a browser would round HTML text to whole pixels."""
    body = _template("screen.html").render(printout=printout, emblem=emblem) if for_screen else ""
    letters = body + "".join(mark.text for page in pages for mark in page.marks if isinstance(mark, Run))
    sources = {weight: fonts.embedded(weight, letters + letters.upper()) for weight in fonts.FILES}
    return _document(printout, pages, paper, sources, is_for_browser=True, screen=body)


def weasyprint_html(printout: Printout, pages: Sequence[Page], paper: Paper) -> str:
    """Its text is HTML, as WeasyPrint sets SVG text a letter at a time."""
    sources = {weight: path.as_uri() for weight, path in fonts.FILES.items()}
    return _document(printout, pages, paper, sources, is_for_browser=False)


def _document(printout: Printout, pages: Sequence[Page], paper: Paper, sources: Mapping[int, str], **more: Any) -> str:
    styles: dict[tuple[fonts.Font, str], int] = {}
    drawn = []
    for page in pages:
        paths: dict[Paint, list[str]] = {}
        runs = []
        for mark in page.marks:
            if isinstance(mark, Shape):
                paths.setdefault(mark.paint, []).append(f"M{mark.x:.2f} {mark.y:.2f}{mark.path}")
            else:
                runs.append((mark, styles.setdefault((mark.font, mark.colour), len(styles))))
        drawn.append(([(paint, "".join(path)) for paint, path in sorted(paths.items())], runs))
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
