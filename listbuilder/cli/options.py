"""Defines the flags that several commands share, and turns their values into settings for a check."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

from listbuilder import limits
from listbuilder.catalog import load_catalog
from listbuilder.cli.terminal import FORMAT_KEY, LANGUAGE_KEY
from listbuilder.files.reading import read_bytes
from listbuilder.intake.check_settings import CheckSettings
from listbuilder.numbers import Number, parse_number

if TYPE_CHECKING:
    from listbuilder.events.event import Event

Command = TypeVar("Command", bound=Callable[..., Any])


def _read_limit(context: click.Context, parameter: click.Parameter, typed: str | None) -> Number | None:
    if typed is None:
        return None
    limit = parse_number(typed)
    if limit is None or limit <= 0:
        raise click.BadParameter("it must be a number above 0, such as 1000")
    return limit


def _read_language(context: click.Context, parameter: click.Parameter, typed: str | None) -> str | None:
    if typed and not re.fullmatch(r"[a-z]{2,3}(-\w+)?", typed.strip().lower()):
        raise click.BadParameter("it must be a short code, such as en or hu")
    language = typed and typed.strip().lower()
    context.meta[LANGUAGE_KEY] = language
    return language


def _read_format(context: click.Context, parameter: click.Parameter, chosen: str) -> str:
    context.meta[FORMAT_KEY] = chosen
    return chosen


catalog_option = click.option("--catalog", metavar="ID_OR_PATH", help="Use this catalog, whatever a list says.")
limit_option = click.option("--limit", metavar="N", callback=_read_limit, help="Use this limit, whatever a list says.")
language_option = click.option(
    "--lang",
    "language",
    metavar="CODE",
    callback=_read_language,
    help="The language of messages, names and rules, such as hu.",
)
collection_option = click.option(
    "--collection",
    metavar="FILE",
    type=click.Path(path_type=Path),
    help="Keep to the models that this file says you own.",
)
force_option = click.option("--force", is_flag=True, help="Replace a file that is an input, or another list.")


def format_option(*more: str) -> Callable[[Command], Command]:
    """Gives `--format`, with `text`, `json` and any more choices."""
    choices = click.Choice(["text", "json", *more], case_sensitive=False)
    return click.option(
        "--format", "output_format", type=choices, default="text", callback=_read_format, help="The form of the report."
    )


def rules_options(command: Command) -> Command:
    """Adds `--event`, `--catalog`, `--limit` and `--lang`, whose values are the arguments of `settings_for`."""
    for option in (
        language_option,
        limit_option,
        catalog_option,
        click.option(
            "--event", metavar="FILE", type=click.Path(path_type=Path), help="Use this event's game, limit and rules."
        ),
    ):
        command = option(command)
    return command


def column_options(command: Command) -> Command:
    """Adds `--list-column` and `--player-column`."""
    for role in ("list", "player"):
        advice = f"In a spreadsheet, the heading or letter of the column that holds the {role}."
        command = click.option(f"--{role}-column", metavar="COLUMN", help=advice)(command)
    return command


def settings_for(
    event: Path | None, catalog: str | None, limit: Number | None, language: str | None, collection: Path | None = None
) -> CheckSettings:
    """Loads the files that the flags name, and returns the settings to check lists with."""
    if event:
        return with_collection(event_for(event, catalog, limit).check_settings(language), collection)
    return with_collection(CheckSettings(load_catalog(catalog) if catalog else None, limit, language), collection)


def with_collection(settings: CheckSettings, path: Path | None) -> CheckSettings:
    """Gives the settings the collection in the file that `--collection` names, if it names one."""
    if path:
        from listbuilder.formats.collection import read_collection  # A plain check need not wait for it to load.

        settings.collection = read_collection(read_bytes(path, limits.LIST_BYTES), str(path))
    return settings


def event_for(path: Path, catalog: str | None, limit: Number | None) -> "Event":
    """Loads an event file. `--catalog` and `--limit` take the place of the event's own."""
    from listbuilder.events.event import load_event  # A check without an event need not wait for it to load.

    return load_event(path, load_catalog(catalog) if catalog else None, limit)
