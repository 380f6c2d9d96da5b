"""`listbuilder catalog`, with one module for each of its commands."""

import click

from listbuilder.cli.catalog import add, diff, installed, lint, new, remove, schema, show, test


@click.group(
    "catalog", commands=[module.command for module in (installed, add, remove, show, new, lint, test, diff, schema)]
)
def command() -> None:
    """Look at the games, install more, and write your own.

    \b
    Example:
      listbuilder catalog list
      listbuilder catalog new my-game
    """
