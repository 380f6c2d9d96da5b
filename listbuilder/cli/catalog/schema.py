"""`listbuilder catalog schema`, which prints a JSON Schema for one kind of file."""

import json
from pathlib import Path

import click

from listbuilder.authoring.schemas import json_schema
from listbuilder.authoring.testing import CasesData
from listbuilder.catalog.schema import CatalogData
from listbuilder.cli.options import force_option
from listbuilder.cli.terminal import say
from listbuilder.events.schema import EventData
from listbuilder.files.writing import write_atomically
from listbuilder.formats.list_schema import ListData
from listbuilder.intake.overwriting import require_replaceable

FILE_TYPES = {"catalog": CatalogData, "list": ListData, "event": EventData, "tests": CasesData}


@click.command("schema")
@click.argument("kind", type=click.Choice(list(FILE_TYPES), case_sensitive=False), default="catalog")
@click.option("-o", "--output", metavar="FILE", type=click.Path(path_type=Path), help="Write it to this file.")
@force_option
def command(kind: str, output: Path | None, force: bool) -> int:
    """Print a JSON Schema for your text editor.

    With it, an editor completes and checks the keys of a catalog (the default), a list, an event or a catalog's tests.

    \b
    Example:
      listbuilder catalog schema list -o list.schema.json
    """
    text = json.dumps(json_schema(kind, FILE_TYPES[kind]), indent=2)
    if output:
        require_replaceable(output, (), force)
        write_atomically(output, text + "\n")
    say(f"wrote {output}" if output else text)
    return 0
