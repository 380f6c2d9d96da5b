"""Writing to the terminal. Users' text passes through here, and loses any control codes on the way."""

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

from listbuilder.files.decoding import clean_text
from listbuilder.files.toml import FORMAT
from listbuilder.messages import local
from listbuilder.problems import Problem, Span

COLOURS = {"error": "red", "warning": "yellow", "legal": "green", "illegal": "red", "unreadable": "red"}

_MOST_PLACES = 12
_EXCERPT_WIDTH = 110
_PLAIN_SIGNS = {"×": "x", "–": "-", "→": "->", "≥": ">=", "″": '"', "…": "...", "½": "1/2", "✓": "v", "✗": "x"}


def prepare_streams() -> None:
    """A console that lacks a letter shows the nearest one that it has."""
    codecs.register_error("nearest", _nearest_letters)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="nearest")


def styled(text: str, colour: str | None = None, bold: bool = False) -> str:
    text = clean_text(text)
    return text if os.environ.get("NO_COLOR") else click.style(text, fg=colour, bold=bold or None)


def say(text: str = "", to_errors: bool = False) -> None:
    click.echo(clean_text(text), err=to_errors)


def print_json(**fields: Any) -> None:
    """Always in UTF-8, whatever the console's code page."""
    text = json.dumps({"format": FORMAT, **fields}, ensure_ascii=False, indent=2)
    click.echo(clean_text(text).encode())


def print_table(rows: Iterable[Sequence[str]], indent: str = "", has_header: bool = False) -> None:
    cells = [[" ".join(clean_text(cell).split()) for cell in row] for row in rows]
    widths = [max(map(width_of, column)) for column in zip(*cells, strict=True)]
    for number, row in enumerate(cells):
        line = "  ".join(cell + " " * (width - width_of(cell)) for cell, width in zip(row, widths, strict=True))
        click.echo(indent + (styled(line.rstrip(), bold=True) if has_header and not number else line.rstrip()))


def width_of(text: str) -> int:
    if text.isascii():
        return len(text)
    return sum(0 if unicodedata.combining(c) else 2 if unicodedata.east_asian_width(c) in "WF" else 1 for c in text)


def print_problems(problems: Iterable[Problem], to_errors: bool = False) -> None:
    for problem in problems:
        click.echo("\n".join(_problem_lines(problem)) + "\n", err=to_errors)


def _problem_lines(problem: Problem) -> list[str]:
    colour, source = COLOURS[problem.severity], problem.source
    lines = [
        styled(f"{problem.severity}[{problem.code}]", colour, bold=True) + styled(f": {problem.message}", bold=True)
    ]
    if source:
        lines.append(clean_text(f"  --> {source.name}" + (f":{problem.line}" if problem.line else "")))
        located = ((source.locate(place.address), local(place.label, problem.language)) for place in problem.places)
        marks = sorted({(span, label) for span, label in located if span})
        margin = len(str(marks[-1][0].line)) + 1 if marks else 0
        for span, label in marks[:_MOST_PLACES]:
            excerpt, start, width = _excerpt(source.lines[span.line - 1], span)
            lines.append(f"{span.line:>{margin}} | {excerpt}")
            lines.append(f"{'':>{margin}} | {' ' * start}" + styled(f"{'^' * width} {label}".rstrip(), colour))
        if len(marks) > _MOST_PLACES:
            lines.append(f"{'':>{margin}} | … and {len(marks) - _MOST_PLACES} more")
    notes = (("rule", problem.reason), ("help", problem.help))
    return lines + [f"  {styled(label, bold=True)}: {clean_text(text)}" for label, text in notes if text]


def _excerpt(line: str, span: Span) -> tuple[str, int, int]:
    """As much of the line as fits around the span, and the span's column and width in it."""
    cut = span.start - 20 if span.end > _EXCERPT_WIDTH and span.start > 30 else 0
    edges = (cut, span.start, min(span.end, cut + _EXCERPT_WIDTH), cut + _EXCERPT_WIDTH)
    before, marked, after = (clean_text(line[start:end].replace("\t", " ")) for start, end in pairwise(edges))
    before = "…" * bool(cut) + before
    return before + marked + after + "…" * (len(line) > edges[-1]), width_of(before), max(width_of(marked), 1)


def _nearest_letters(error: UnicodeError) -> tuple[str, int]:
    if not isinstance(error, UnicodeEncodeError):
        raise error
    plain = (
        _PLAIN_SIGNS.get(letter) or unicodedata.normalize("NFKD", letter).encode("ascii", "ignore").decode() or "?"
        for letter in error.object[error.start : error.end]
    )
    return "".join(plain), error.end
