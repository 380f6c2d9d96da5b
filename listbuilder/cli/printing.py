"""Holds what the commands that print share: their flags, the choice of the file, and the report of what was written."""

import os
from collections.abc import Callable, Collection, Iterable
from pathlib import Path
from typing import Any, get_args

import click

from listbuilder.cli.options import Command, force_option, format_option
from listbuilder.cli.terminal import print_json, say
from listbuilder.files.writing import safe_stem
from listbuilder.intake.overwriting import free_path, require_replaceable
from listbuilder.messages import Message, Wording
from listbuilder.printing.exported_lists import exported_roster
from listbuilder.printing.options import CardSize, Paper, Section
from listbuilder.validator import Report

DEFAULT_FOLDER = Path("exports")
LONG_JOB = 20  # Progress is shown for a stage of at least this many lists, cards or pages.


def paper_option(command: Command) -> Command:
    """Adds `--paper`."""
    help_text = "The size of the paper."
    return click.option("--paper", type=_choice(Paper), default="a4", show_default=True, help=help_text)(command)


def cards_option(default: CardSize) -> Callable[[Command], Command]:
    """Gives `--cards`, with a default size."""
    help_text = "The size of the units' cards."
    return click.option("--cards", type=_choice(CardSize), default=default, show_default=True, help=help_text)


def print_options(command: Command) -> Command:
    """Adds `-o`, `--force`, `--format`, and the flags for `PrintOptions` that both `export` and `cards` take."""
    flags = (
        click.option("-o", "--output", metavar="OUT", help="The file to write, or a folder for it."),
        paper_option,
        cards_option("poker"),
        click.option("--backs", is_flag=True, help="Put the rules on the cards' backs, for two-sided printing."),
        click.option("--black-and-white", is_flag=True, help="Use no colour and no shading."),
        click.option("--without", type=_choice(Section), multiple=True, help="Leave a section out. May be repeated."),
        force_option,
        format_option(),
    )
    for flag in reversed(flags):
        command = flag(command)
    return command


def output_path(
    typed: str | None, stem: str, inputs: Collection[Path], force: bool, reports: Collection[Report] = ()
) -> Path:
    """Returns the file to write, or raises `FileError` if it may not be replaced.

    If `-o` named no file, it is a PDF called `stem`, with a number added where that name is taken by other work.
    `inputs` are the files that the command reads, and `reports` are on the lists that it prints.
    """
    is_named = typed and not (typed.endswith(("/", "\\")) or os.path.isdir(typed))
    path = Path(typed) if typed and is_named else Path(typed or DEFAULT_FOLDER, f"{safe_stem(stem)}.pdf")
    rosters = [exported_roster(report, path.parent) for report in reports]
    if not (is_named or force):
        path = free_path(path, inputs, rosters)
    require_replaceable(path, inputs, force, rosters)
    return path


def announce(written: Path, warnings: Iterable[Wording], output_format: str, **fields: Any) -> None:
    """Says which file was written, and what is amiss in it."""
    for warning in warnings:
        say(warning, to_errors=True)
    if output_format == "json":
        print_json(file=str(written), **fields)
    else:
        say(Message("wrote {file}", file=str(written)))


def _choice(values: Any) -> click.Choice[str]:
    """Makes a flag's choices from the values of a `Literal` type."""
    return click.Choice(get_args(values), case_sensitive=False)
