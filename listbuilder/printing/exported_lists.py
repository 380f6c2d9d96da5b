"""Decides what an exported list calls its catalog, so that it opens again under the rules that it was checked by."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from listbuilder.catalog.finding import is_path, leads_to, reference_to
from listbuilder.catalog.loading import find_catalog, load_catalog_file
from listbuilder.catalog.model import Catalog
from listbuilder.formats.toml_writer import stamped
from listbuilder.messages import Message
from listbuilder.problems import FileError
from listbuilder.roster import Roster
from listbuilder.validator import Report


def exported_roster(report: Report, folder: Path) -> Roster:
    """Returns the list as it is to be saved in, or attached to, a file in `folder`.

    It keeps its own name for the catalog if that finds it. Otherwise it gets the catalog's id if that is installed, or
    else its path from that folder. A list for another game stays as it is.
    """
    roster, catalog = stamped(report), report.catalog
    if _is_for_another_game(report) or _finds(report.roster.catalog, catalog):
        return roster
    return replace(roster, catalog=catalog.id if _finds(catalog.id, catalog) else reference_to(folder, catalog.path))


def reopening_advice(report: Report, path: Path) -> Message | None:
    """Says how to make a text list open again if its catalog is not installed, as a text cannot hold a path."""
    if path.suffix.lower() != ".txt" or _is_for_another_game(report) or _finds(report.catalog.id, report.catalog):
        return None
    return Message(
        "a text list cannot say where its catalog is; to open {file} without --catalog, run this once: {command}",
        file=str(path),
        command=f'listbuilder catalog add "{report.catalog.path}"',
    )


def _is_for_another_game(report: Report) -> bool:
    return any(problem.code == "wrong-catalog" for problem in report.problems)


def _finds(reference: str | None, catalog: Catalog) -> bool:
    """Tells whether a name or a path finds the catalog, or an installed copy of it, from any folder.

    A path may be a stranger's, so it is compared and never followed.
    """
    if not reference or is_path(reference):
        return bool(reference and Path(reference).is_absolute() and leads_to(Path(reference), catalog.path))
    with suppress(FileError, OSError):
        installed = find_catalog(reference, None)
        if installed.samefile(catalog.path):
            return True
        other = load_catalog_file(installed)
        return (other.id, other.version, other.digest) == (catalog.id, catalog.version, catalog.digest)
    return False
