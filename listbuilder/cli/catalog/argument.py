"""The CATALOG that `show`, `lint` and `test` take."""

import os
from pathlib import Path

import click

from listbuilder.catalog import Catalog, finding, load_catalog
from listbuilder.cli.terminal import say

catalog_argument = click.argument("reference", metavar="[CATALOG]", default=".")


def open_catalog(reference: str) -> Catalog:
    """An installed catalog wins over a folder of its name, which its author may not expect."""
    catalog = load_catalog(reference)
    nearby = Path(reference, finding.MAIN_FILE)
    if os.path.isfile(nearby) and not nearby.samefile(catalog.path):  # noqa: PTH113 (it never raises)
        say(f'note: this is the installed "{catalog.id}"; for the folder here, write ./{reference}', to_errors=True)
    return catalog
