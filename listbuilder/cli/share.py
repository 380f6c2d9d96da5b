"""The `share` command, which prints a link that holds a list."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import Any
from urllib.parse import quote

import click

from listbuilder.cli.options import Command, rules_options, settings_for
from listbuilder.cli.terminal import say
from listbuilder.formats.link import shared_roster, write_link
from listbuilder.messages import Message

_ADDRESS = re.compile(r"(https?://[^\s/?#]+)([^#]*)", re.IGNORECASE)


def _read_site(context: click.Context, parameter: click.Parameter, typed: str | None) -> str | None:
    if typed is None:
        return None
    if not (address := _ADDRESS.match(typed.strip())):
        raise click.BadParameter("it must be the site's whole address, such as https://example.org/lists/")
    return address[1] + quote(address[2] or "/", safe="/%?=&+~:@,;")


def site_option(help_text: str, is_required: bool = False) -> Callable[[Command], Command]:
    """Gives `--site`, whose value is the argument `site_url`."""
    return click.option("--site", "site_url", metavar="URL", required=is_required, callback=_read_site, help=help_text)


@click.command("share")
@click.argument("path", metavar="LIST", type=click.Path(path_type=Path))
@site_option('The address of a site that "listbuilder site" wrote.', is_required=True)
@rules_options
def command(path: Path, site_url: str, **rules: Any) -> int:
    """Print a link that opens a list on a club's site.

    The link holds the whole list, so nothing is uploaded. "check" and "edit" take it in place of a file.

    \b
    Example:
      listbuilder share green.toml --site https://example.org/lists/
    """
    report = settings_for(**rules).open(path)
    click.echo(write_link(shared_roster(report), site_url))
    if report.verdict != "legal":
        say(Message('warning: {file} is illegal; "listbuilder check" says why', file=str(path)), to_errors=True)
    return 0
