"""What `export` and `cards` share: their flags, their progress and their last word."""

import sys
from pathlib import Path
from typing import Any, get_args

import click

from listbuilder.cli.options import Command, force_option, format_option
from listbuilder.cli.terminal import print_json, say
from listbuilder.printing.options import CardSize, Paper, Section

DEFAULT_FOLDER = Path("exports")


def print_options(command: Command) -> Command:
    """`-o`, `--force` and `--format`, and a flag for each field of `PrintOptions` that both commands take."""
    flags = (
        click.option("-o", "--output", metavar="OUT", help="The file to write, or a folder for it."),
        click.option("--paper", type=_choice(Paper), default="a4", show_default=True, help="The size of the paper."),
        click.option(
            "--cards", type=_choice(CardSize), default="poker", show_default=True, help="The size of the cards."
        ),
        click.option("--black-and-white", is_flag=True, help="Use no colour and no shading."),
        click.option("--without", type=_choice(Section), multiple=True, help="Leave a section out. May be repeated."),
        force_option,
        format_option(),
    )
    for flag in reversed(flags):
        command = flag(command)
    return command


def output_path(typed: str | None, stem: str) -> Path:
    if typed and not (typed.endswith(("/", "\\")) or Path(typed).is_dir()):
        return Path(typed)
    return Path(typed or DEFAULT_FOLDER, f"{stem}.pdf")


def show_progress(done: int, total: int) -> None:
    """A short job is done in one step, and shows nothing."""
    if 0 < done < total:
        is_terminal = sys.stderr.isatty()
        click.echo(f"{done} of {total} pages" + "\r" * is_terminal, err=True, nl=not is_terminal)


def announce(wanted: Path, written: Path, output_format: str, **fields: Any) -> None:
    if written != wanted:
        from listbuilder.printing.engines import install_advice  # Loaded by now, but not needed for other formats.

        say(install_advice(), to_errors=True)
    if output_format == "json":
        print_json(file=str(written), **fields)
    else:
        say(f"wrote {written}".ljust(len("5000 of 5000 pages") * sys.stderr.isatty()))


def _choice(values: Any) -> click.Choice[str]:
    return click.Choice(get_args(values), case_sensitive=False)
