"""Writes lists, or a game's reference deck, in the format that a file's suffix asks for."""

import os
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from listbuilder.catalog.model import Catalog
from listbuilder.files.writing import write_atomically
from listbuilder.formats.toml_writer import write_toml
from listbuilder.messages import Message, either
from listbuilder.printing.chapters import deck_printout, lists_printout
from listbuilder.printing.exported_lists import exported_roster
from listbuilder.printing.markdown import write_markdown
from listbuilder.printing.options import PrintOptions
from listbuilder.printing.printout import Printout
from listbuilder.printing.progress import Progress, Warn, ignore_progress, ignore_warning
from listbuilder.problems import file_error
from listbuilder.validator import Report, check
from listbuilder.views.card import Card

PRINTOUT_SUFFIXES = (".pdf", ".html", ".md")
LIST_SUFFIXES = (*PRINTOUT_SUFFIXES, ".txt", ".toml", ".rosz")

_DEFAULTS = PrintOptions()


def export_reports(
    reports: Sequence[Report],
    path: str | os.PathLike[str],
    options: PrintOptions = _DEFAULTS,
    progress: Progress = ignore_progress,
    warn: Warn = ignore_warning,
) -> Path:
    """Writes lists as .pdf, .html, .md, .txt, .toml or .rosz, and returns the path of the file.

    It replaces any file at `path`, and calls `warn` if a PDF lacks some letters or a QR code. Raises `FileError`.
    """
    path = Path(path)
    suffix = require_suffix(path, LIST_SUFFIXES)
    if not reports:
        raise file_error("nothing-to-print", str(path), Message("there is no list to write"))
    if suffix == ".md":  # Markdown cards are not cut out, so copies of one would serve nobody.
        options = replace(options, card_each=False)
    if suffix in PRINTOUT_SUFFIXES:
        return _write_printout(lists_printout(reports, options, path.parent, warn), path, options, progress, warn)
    if len(reports) > 1:
        advice = Message("export them one by one, or together as {endings}", endings=either(PRINTOUT_SUFFIXES))
        wording = Message("a {ending} file holds one list, not {count}", ending=suffix, count=len(reports))
        raise file_error("cannot-write", str(path), wording, advice)
    report, roster = reports[0], exported_roster(reports[0], path.parent)
    if suffix == ".txt":
        from listbuilder.formats.text import write_text  # A printout need not load the text reader.

        if roster.catalog != report.roster.catalog:
            renamed = replace(report.roster, catalog=roster.catalog)
            report = check(renamed, report.catalog, limit=report.imposed_limit, language=report.requested_language)
        write_atomically(path, write_text(report))
    elif suffix == ".rosz":
        from listbuilder.formats.battlescribe.writer import write_rosz

        write_atomically(path, write_rosz(report, str(path)))
    else:
        write_atomically(path, write_toml(roster))
    return path


def export_deck(
    catalog: Catalog,
    language: str | None,
    path: Path,
    options: PrintOptions = _DEFAULTS,
    progress: Progress = ignore_progress,
    warn: Warn = ignore_warning,
    cards: Sequence[Card] | None = None,
) -> Path:
    """Writes a game's reference deck as .pdf, .html or .md. In other ways it is like `export_reports`."""
    require_suffix(path, PRINTOUT_SUFFIXES)
    return _write_printout(deck_printout(catalog, language, options, progress, cards), path, options, progress, warn)


def require_suffix(path: Path, suffixes: Sequence[str]) -> str:
    """Returns the path's suffix in lower case, or raises `FileError` if it is none of `suffixes`."""
    if path.suffix.lower() not in suffixes:
        wording = Message("the file's name does not say which format to write")
        raise file_error("cannot-write", str(path), wording, Message("end it with {endings}", endings=either(suffixes)))
    return path.suffix.lower()


def _write_printout(printout: Printout, path: Path, options: PrintOptions, progress: Progress, warn: Warn) -> Path:
    """Writes Markdown, HTML or a PDF, and returns the path."""
    if path.suffix.lower() == ".md":
        write_atomically(path, write_markdown(printout))
        return path
    # Fonts, templates and pypdf are slow to load, and only these formats need them.
    from listbuilder.printing.layout.pages import lay_out

    pages = lay_out(printout, options, progress)
    if path.suffix.lower() == ".pdf":
        from listbuilder.printing.pdf import write_pdf

        write_atomically(path, write_pdf(printout, pages, options, progress, warn))
    else:
        from listbuilder.intake.printed_html import attach_to_page
        from listbuilder.printing.html import browser_html

        page = browser_html(printout, pages, options.paper, for_screen=True)
        write_atomically(path, attach_to_page(page, printout.rosters))
    return path
