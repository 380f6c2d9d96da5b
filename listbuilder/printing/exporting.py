"""Writing lists, or a game's reference deck, in the format that a file's suffix asks for."""

import contextlib
import gc
import os
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from listbuilder.catalog.finding import is_path, path_from, reference_to
from listbuilder.catalog.model import Catalog
from listbuilder.files.writing import write_atomically
from listbuilder.formats.toml_writer import stamped, write_toml
from listbuilder.intake.overwriting import free_path
from listbuilder.names import join_words
from listbuilder.printing.document import Printout, deck_printout, lists_printout
from listbuilder.printing.markdown import write_markdown
from listbuilder.printing.options import PrintOptions
from listbuilder.printing.progress import Progress, unseen
from listbuilder.problems import file_error
from listbuilder.roster import Roster
from listbuilder.validator import Report

PRINTOUT_SUFFIXES = (".pdf", ".html", ".md")
LIST_SUFFIXES = (*PRINTOUT_SUFFIXES, ".txt", ".toml")

_DEFAULTS = PrintOptions()


def export_reports(
    reports: Sequence[Report],
    path: str | os.PathLike[str],
    options: PrintOptions = _DEFAULTS,
    progress: Progress = unseen,
) -> Path:
    """Writes .pdf, .html, .md, .txt or .toml, and returns the file: HTML where nothing can make a PDF.

    It replaces whatever has that name. Raises `FileError`.
    """
    path = Path(path)
    suffix = require_suffix(path, LIST_SUFFIXES)
    if not reports:
        raise file_error("nothing-to-print", str(path), "there is no list to write")
    if suffix == ".md":  # Nobody cuts these cards out.
        options = replace(options, card_each=False)
    if suffix in PRINTOUT_SUFFIXES:
        return _write(lists_printout(reports, options), path, options, progress)
    if len(reports) > 1:
        advice = f"export them one by one, or together as {join_words(PRINTOUT_SUFFIXES)}"
        raise file_error("cannot-write", str(path), f"a {suffix} file holds one list, not {len(reports)}", advice)
    if suffix == ".txt":
        from listbuilder.formats.text import write_text  # A printout need not load the text reader.

        write_atomically(path, write_text(reports[0]))
    else:
        write_atomically(path, write_toml(_moved(stamped(reports[0]), path)))
    return path


def export_deck(
    catalog: Catalog,
    language: str | None,
    path: Path,
    options: PrintOptions = _DEFAULTS,
    progress: Progress = unseen,
) -> Path:
    require_suffix(path, PRINTOUT_SUFFIXES)
    return _write(deck_printout(catalog, language, options, progress), path, options, progress)


def require_suffix(path: Path, suffixes: Sequence[str]) -> str:
    if path.suffix.lower() not in suffixes:
        message = "the file's name does not say which format to write"
        raise file_error("cannot-write", str(path), message, f"end it with {join_words(suffixes)}")
    return path.suffix.lower()


@contextlib.contextmanager
def _collecting_seldom() -> Iterator[None]:
    """Setting pages makes a great many objects, and the collector would take a seventh of the time among them."""
    thresholds = gc.get_threshold()
    gc.set_threshold(100_000, 2, 2)
    try:
        yield
    finally:
        gc.set_threshold(*thresholds)


@_collecting_seldom()
def _write(printout: Printout, path: Path, options: PrintOptions, progress: Progress) -> Path:
    if path.suffix.lower() == ".md":
        write_atomically(path, write_markdown(printout))
        return path
    # Fonts, templates and pypdf are slow to load, and only these formats need them.
    from listbuilder.printing.html import browser_html
    from listbuilder.printing.layout.pages import lay_out

    pages = lay_out(printout, options, progress)
    if path.suffix.lower() == ".pdf":
        from listbuilder.printing.pdf import write_pdf

        if content := write_pdf(printout, pages, options.paper, progress):
            write_atomically(path, content)
            return path
        path = free_path(path.with_suffix(".html"))
    write_atomically(path, browser_html(printout, pages, options.paper, for_screen=True))
    return path


def _moved(roster: Roster, path: Path) -> Roster:
    """A catalog's path is relative to the list's file, so it changes with the list's folder."""
    if not (roster.catalog and roster.source and is_path(roster.catalog)) or Path(roster.catalog).is_absolute():
        return roster
    catalog = path_from(Path(roster.source.name).parent, roster.catalog)
    return replace(roster, catalog=reference_to(path.parent, catalog))
