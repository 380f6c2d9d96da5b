"""The CATALOG argument that `catalog show`, `lint` and `test` share."""

from pathlib import Path

import click

from listbuilder.catalog import Catalog, finding
from listbuilder.catalog.loading import find_catalog, load_catalog_file
from listbuilder.cli.terminal import say

LEAST_STEPS_SHOWN = 300  # With fewer units and options than this, a command is over too soon to show its progress.

catalog_argument = click.argument("reference", metavar="[CATALOG]", default=".")


def locate_catalog(reference: str) -> Path:
    """Finds a catalog's main file by id or path, with a note if an installed one hides a folder of the same name."""
    path, nearby = find_catalog(reference, Path()), finding.main_file(Path(reference))
    if nearby and not nearby.samefile(path):
        say(f'note: this is the installed "{reference}"; for the folder here, write ./{reference}', to_errors=True)
    return path


def open_catalog(reference: str) -> Catalog:
    return load_catalog_file(locate_catalog(reference))
