"""`listbuilder catalog new`, which writes a small working catalog to start from."""

from pathlib import Path

import click

from listbuilder.authoring.new_catalog import create_catalog
from listbuilder.cli.terminal import say


@click.command("new")
@click.argument("folder", type=click.Path(path_type=Path))
def command(folder: Path) -> int:
    """Start a catalog that already works.

    FOLDER gets a small commented catalog, an example list and tests. Its name becomes the catalog's id.
    No file is ever replaced.

    \b
    Example:
      listbuilder catalog new my-game
    """
    for path in create_catalog(folder):
        say(f"wrote {path}")
    say("\nEdit catalog.toml, and in its folder run: listbuilder catalog lint")
    return 0
