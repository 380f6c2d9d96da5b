"""Gathers the public API from the layers below. docs/python-api.md says which attributes are promised."""

import os
import warnings
from collections.abc import Sequence
from pathlib import Path
from typing import Literal

from listbuilder.catalog import Catalog, load_catalog
from listbuilder.intake.opening import read_list
from listbuilder.intake.overwriting import require_replaceable
from listbuilder.messages import Wording, local
from listbuilder.problems import FileError, Problem
from listbuilder.roster import Roster, Selection
from listbuilder.validator import Report, check

__all__ = [
    "Catalog",
    "FileError",
    "Problem",
    "Report",
    "Roster",
    "Selection",
    "check",
    "export",
    "load_catalog",
    "read_list",
]


def export(
    report: Report | Sequence[Report],
    path: str | os.PathLike[str],
    *,
    paper: Literal["a4", "letter"] = "a4",
    cards: Literal["poker", "tarot", "index", "none"] = "poker",
    force: bool = False,
) -> Path:
    """Writes checked lists in the format of the path's suffix, and returns the file written.

    If a PDF shows some letters as boxes, because its font lacks them, a `UserWarning` names them.
    Without `force`, it replaces an earlier printout, but never a list or the only PDF of one.
    """
    from listbuilder.printing.exported_lists import exported_roster
    from listbuilder.printing.exporting import export_reports
    from listbuilder.printing.options import PrintOptions

    reports = [report] if isinstance(report, Report) else list(report)
    if not reports:
        raise ValueError("there is no report to export")
    inputs = [Path(each.roster.source.name) for each in reports if each.roster.source]
    require_replaceable(Path(path), inputs, force, [exported_roster(each, Path(path).parent) for each in reports])
    return export_reports(reports, Path(path), PrintOptions(paper=paper, cards=cards), warn=_warn)


def _warn(warning: Wording) -> None:
    warnings.warn(local(warning, None), stacklevel=1)
