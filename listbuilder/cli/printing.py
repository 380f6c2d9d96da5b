"""What the commands that print share: their flags, their file and their last word."""

import os
from collections.abc import Callable, Collection
from pathlib import Path
from typing import Any, get_args

import click

from listbuilder.cli.options import Command, force_option, format_option
from listbuilder.cli.terminal import print_json, say
from listbuilder.files.writing import safe_stem
from listbuilder.intake.overwriting import free_path, require_replaceable
from listbuilder.printing.options import CardSize, Paper, Section
from listbuilder.roster import Roster

DEFAULT_FOLDER = Path("exports")
LONG_JOB = 20  # Lists, cards or pages.


def paper_option(command: Command) -> Command:
    advice = "The size of the paper."
    return click.option("--paper", type=_choice(Paper), default="a4", show_default=True, help=advice)(command)


def cards_option(default: CardSize) -> Callable[[Command], Command]:
    advice = "The size of the units' cards."
    return click.option("--cards", type=_choice(CardSize), default=default, show_default=True, help=advice)


def print_options(command: Command) -> Command:
    """`-o`, `--force` and `--format`, and a flag for each field of `PrintOptions` that both commands take."""
    flags = (
        click.option("-o", "--output", metavar="OUT", help="The file to write, or a folder for it."),
        paper_option,
        cards_option("poker"),
        click.option("--black-and-white", is_flag=True, help="Use no colour and no shading."),
        click.option("--without", type=_choice(Section), multiple=True, help="Leave a section out. May be repeated."),
        force_option,
        format_option(),
    )
    for flag in reversed(flags):
        command = flag(command)
    return command


def output_path(
    typed: str | None, stem: str, inputs: Collection[Path], force: bool, rosters: Collection[Roster] = ()
) -> Path:
    """The file to write. A name that was not typed gives way to other work."""
    if typed and not (typed.endswith(("/", "\\")) or os.path.isdir(typed)):
        path = Path(typed)
    else:
        path = Path(typed or DEFAULT_FOLDER, f"{safe_stem(stem)}.pdf")
        path = path if force else free_path(path, inputs, rosters)
    require_replaceable(path, inputs, force, rosters)
    return path


def announce(wanted: Path, written: Path, output_format: str, **fields: Any) -> None:
    if written != wanted:
        from listbuilder.printing.engines import install_advice  # Loaded by now, but not needed for other formats.

        say(install_advice(), to_errors=True)
    if output_format == "json":
        print_json(file=str(written), **fields)
    else:
        say(f"wrote {written}")


def _choice(values: Any) -> click.Choice[str]:
    return click.Choice(get_args(values), case_sensitive=False)
