"""Writes text, tables, problems and JSON to the terminal, and takes control codes out of users' text on the way.

Wording is shown in the `language` that the caller gives. With none it follows `--lang`, and failing that is English.
"""

import codecs
import io
import json
import os
import sys
import unicodedata
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import Any

import click
import colorama

from listbuilder.files.decoding import clean_line, clean_text
from listbuilder.files.toml import FORMAT
from listbuilder.messages import Message, Plural, Wording, local
from listbuilder.problems import Problem, Source, Span

COLOURS = {"error": "red", "warning": "yellow", "legal": "green", "illegal": "red", "unreadable": "red"}

# `--lang` and `--format` leave their values under these keys of click's `Context.meta`.
LANGUAGE_KEY = "listbuilder.language"
FORMAT_KEY = "listbuilder.format"

_SEVERITY_LABELS = {
    # Translators: The label before a problem that makes a list illegal or unreadable.
    "error": Message("error"),
    # Translators: The label before a problem that does not make a list illegal.
    "warning": Message("warning"),
}
# Translators: The label before the game's rule that a list breaks.
_RULE_LABEL = Message("rule")
# Translators: The label before advice on what to do about a problem.
_HELP_LABEL = Message("help")

_MOST_EXCERPTS = 12
_EXCERPT_WIDTH = 110
_PLAIN_SIGNS = {
    "×": "x",
    "–": "-",
    "→": "->",
    "≥": ">=",
    "″": '"',
    "…": "...",
    "½": "1/2",
    "✓": "v",
    "✗": "x",
    "█": "#",
}


def prepare_streams() -> None:
    """Lets a console show the nearest letter to one that it lacks, and lets a classic Windows console show colour."""
    codecs.register_error("nearest", _nearest_letters)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="nearest")
    colorama.just_fix_windows_console()


def requested_language() -> str | None:
    """Returns the `--lang` of the running command, or None if it was not given."""
    context = click.get_current_context(silent=True)
    return context.meta.get(LANGUAGE_KEY) if context else None


def in_words(wording: Wording, language: str | None = None) -> str:
    """Puts wording into a language, as text that is safe to print."""
    return clean_text(local(wording, language or requested_language()))


def styled(wording: Wording, colour: str | None = None, bold: bool = False, language: str | None = None) -> str:
    """Returns text with colour codes. Print it with `click.echo`, as `say` would take the codes out again."""
    text = in_words(wording, language)
    return text if os.environ.get("NO_COLOR") else click.style(text, fg=colour, bold=bold or None)


def say(wording: Wording = "", to_errors: bool = False, language: str | None = None) -> None:
    """Prints a line on standard output, or with `to_errors` on standard error."""
    click.echo(in_words(wording, language), err=to_errors)


def print_json(**fields: Any) -> None:
    """Prints the fields as one JSON object, in UTF-8 whatever the console's code page is."""
    text = json.dumps({"format": FORMAT, **fields}, ensure_ascii=False, indent=2)
    click.echo(clean_text(text).encode())


def print_table(
    rows: Iterable[Sequence[Wording]], indent: str = "", has_header: bool = False, language: str | None = None
) -> None:
    """Prints rows with their columns lined up. With `has_header`, the first row is bold."""
    language = language or requested_language()
    cells = [[clean_line(local(cell, language)) for cell in row] for row in rows]
    widths = [max(map(width_of, column)) for column in zip(*cells, strict=True)]
    for index, row in enumerate(cells):
        line = "  ".join(cell + " " * (width - width_of(cell)) for cell, width in zip(row, widths, strict=True))
        click.echo(indent + (styled(line.rstrip(), bold=True) if has_header and index == 0 else line.rstrip()))


def width_of(text: str) -> int:
    """Returns how many columns of a terminal the text takes."""
    if text.isascii():
        return len(text)
    return sum(0 if unicodedata.combining(c) else 2 if unicodedata.east_asian_width(c) in "WF" else 1 for c in text)


def print_problems(problems: Iterable[Problem], to_errors: bool = False, language: str | None = None) -> None:
    """Prints each problem in full: its message, the lines of the file that it points at, the rule and the help."""
    for given in problems:
        problem = _in_shown_language(given, language)
        lines = [_heading(problem) + styled(f": {problem.message}", bold=True)]
        if problem.source:
            lines += _source_lines(problem, problem.source)
        for label, text in ((_RULE_LABEL, problem.reason), (_HELP_LABEL, problem.help)):
            if text:
                lines.append(f"  {styled(label, bold=True, language=problem.language)}: {clean_text(text)}")
        click.echo("\n".join(lines) + "\n", err=to_errors)


def print_problem_briefly(
    problem: Problem, about: str = "", to_errors: bool = False, language: str | None = None
) -> None:
    """Prints a problem's message and its help on a line each. `about` names the file or player that it concerns."""
    problem = _in_shown_language(problem, language)
    message = f"{about}: {problem.message}" if about else problem.message
    click.echo(f"{_heading(problem)}: {clean_line(message)}", err=to_errors)
    if problem.help:
        say(f"  {_HELP_LABEL.local(problem.language)}: {clean_line(problem.help)}", to_errors)


def _in_shown_language(problem: Problem, language: str | None) -> Problem:
    return problem.in_language(language or problem.language or requested_language())


def _heading(problem: Problem) -> str:
    """Returns the severity and the code, as in `error[over-limit]`."""
    severity = _SEVERITY_LABELS[problem.severity].local(problem.language)
    return styled(f"{severity}[{problem.code}]", COLOURS[problem.severity], bold=True)


def _source_lines(problem: Problem, source: Source) -> list[str]:
    """Returns the file's name, and then each line that the problem points at with `^^^` under the value."""
    lines = [clean_text(f"  --> {source.name}" + (f":{problem.line}" if problem.line else ""))]
    located = ((source.locate(place.address), local(place.label, problem.language)) for place in problem.places)
    # A damaged file's problem may have a line, though its text was never decoded.
    marks = sorted({(span, label) for span, label in located if span and source.text})
    margin = len(str(marks[-1][0].line)) + 1 if marks else 0
    gutter = f"{'':>{margin}} | "
    for span, label in marks[:_MOST_EXCERPTS]:
        excerpt, start, width = _excerpt(source.lines[span.line - 1], span)
        lines.append(f"{span.line:>{margin}} | {excerpt}")
        lines.append(gutter + " " * start + styled(f"{'^' * width} {label}".rstrip(), COLOURS[problem.severity]))
    if len(marks) > _MOST_EXCERPTS:
        # Translators: This ends a list of places in a file that is too long to show.
        more = Plural("… and {count} more", "… and {count} more", count=len(marks) - _MOST_EXCERPTS)
        lines.append(gutter + more.local(problem.language))
    return lines


def _excerpt(line: str, span: Span) -> tuple[str, int, int]:
    """Returns as much of the line as fits around the span, and the span's column and width in that excerpt."""
    cut = span.start - 20 if span.end > _EXCERPT_WIDTH and span.start > 30 else 0
    edges = (cut, span.start, min(span.end, cut + _EXCERPT_WIDTH), cut + _EXCERPT_WIDTH)
    before, marked, after = (clean_text(line[start:end].replace("\t", " ")) for start, end in pairwise(edges))
    if cut:
        before = f"…{before}"
    if len(line) > edges[-1]:
        after = f"{after}…"
    return before + marked + after, width_of(before), max(width_of(marked), 1)


def _nearest_letters(error: UnicodeError) -> tuple[str, int]:
    """Handles an encoding error by writing `o` for `ő`, `->` for `→`, and `?` where nothing is near."""
    if not isinstance(error, UnicodeEncodeError):
        raise error
    plain = (
        _PLAIN_SIGNS.get(letter) or unicodedata.normalize("NFKD", letter).encode("ascii", "ignore").decode() or "?"
        for letter in error.object[error.start : error.end]
    )
    return "".join(plain), error.end
