"""`listbuilder catalog`, with one module for each of its commands."""

import click

from listbuilder.cli.catalog import diff, installed, lint, new, schema, show, test


@click.group("catalog", commands=[module.command for module in (installed, show, new, lint, test, diff, schema)])
def command() -> None:
    """Look at the games, and write your own.

    \b
    Example:
      listbuilder catalog list
      listbuilder catalog new my-game
    """
