"""The CATALOG argument that `catalog show`, `lint` and `test` share."""

from pathlib import Path

import click

from listbuilder.catalog import Catalog, finding, load_catalog
from listbuilder.cli.terminal import say

catalog_argument = click.argument("reference", metavar="[CATALOG]", default=".")


def open_catalog(reference: str) -> Catalog:
    """Loads a catalog by id or path, with a note if an installed catalog hides a folder of the same name."""
    catalog = load_catalog(reference)
    nearby = finding.main_file(Path(reference))
    if nearby and not nearby.samefile(catalog.path):
        say(f'note: this is the installed "{catalog.id}"; for the folder here, write ./{reference}', to_errors=True)
    return catalog
