"""`listbuilder catalog remove`, which takes a catalog out of the data folder."""

import click

from listbuilder.authoring.installing import Removal, remove_catalog
from listbuilder.cli.options import format_option, language_option
from listbuilder.cli.terminal import print_json, say
from listbuilder.messages import Message


@click.command("remove")
@click.argument("id")
@language_option
@format_option()
def command(id: str, language: str | None, output_format: str) -> int:
    """Remove a game that you have installed.

    ID is its id or its name in `catalog list`. Your lists, and the files that it was installed from, stay as they are.

    \b
    Example:
      listbuilder catalog remove my-game
    """
    removals = remove_catalog(id)
    if output_format == "json":
        print_json(removed=[removal.to_json() for removal in removals], problems=[])
        return 0
    for removal in removals:
        say(Message('Removed "{id}".', id=removal.catalog.id))
        say_where_kept(removal)
    return 0


def say_where_kept(removal: Removal) -> None:
    if removal.kept_at:
        say(Message("The old files may hold your own work, so they are kept in {path}", path=str(removal.kept_at)))
