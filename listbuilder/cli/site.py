"""The `site` command, which writes the web app as static files."""

from pathlib import Path

import click

from listbuilder import limits
from listbuilder.catalog import load_catalog
from listbuilder.cli.options import event_for
from listbuilder.cli.terminal import say
from listbuilder.messages import Message


@click.command("site")
@click.option(
    "-o", "--output", metavar="DIR", required=True, type=click.Path(file_okay=False, path_type=Path), help="The folder."
)
@click.option("--catalog", "catalogs", metavar="ID_OR_PATH", multiple=True, help="Add this game. May be repeated.")
@click.option("--event", metavar="FILE", type=click.Path(path_type=Path), help="Check lists by this event's rules.")
def command(output: Path, catalogs: tuple[str, ...], event: Path | None) -> int:
    """Write the web app as static files, for any folder of any web host.

    Players need only a browser, and after one visit no network. Making the site needs Node.js with npm, and a
    connection. An event's entrants, teams and decisions are left out.

    \b
    Example:
      listbuilder site -o public --catalog house-rules.toml --event event.toml
    """
    from listbuilder.web.site.building import write_site  # "listbuilder --help" need not wait for it.

    games = [load_catalog(reference) for reference in catalogs]
    rules = event_for(event, None, None) if event else None
    size = write_site(output, games, rules, lambda stage: say(stage, to_errors=True))
    megabytes = round(size / limits.MEGABYTE)
    say(Message("wrote the site into {folder} ({size} MB); upload all of it", folder=str(output), size=megabytes))
    return 0
