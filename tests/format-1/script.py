"""A program written against the first release. It takes the folder that it is in."""

import dataclasses
import sys
from fractions import Fraction
from pathlib import Path

import listbuilder
from listbuilder import Catalog, FileError, Problem, Report, Roster, Selection

folder = Path(sys.argv[1])
catalog = listbuilder.load_catalog(folder / "catalog")
assert isinstance(catalog, Catalog)
assert (catalog.id, catalog.name, catalog.version, list(catalog.languages)) == ("keep", "Keep", "1.0", ["en", "fi"])

roster = listbuilder.read_list(folder / "submissions/list.toml", catalog=None)
assert (roster.name, roster.player, roster.notes) == ("Gatehouse", "Aino Mäkelä", "Two\nlines.")
assert (roster.catalog, roster.limit, roster.friendly, roster.unread) == ("../catalog/catalog.toml", 300, True, ())
lord, guard, levy = roster.units
assert (lord.id, lord.name, lord.stats["motto"]) == ("lord", "Ada", "Hold!")
assert (guard.size, guard.notes, guard.links["led-by"], guard.options[2].count) == (10, "On the wall.", "Ada", 3)

report = listbuilder.check(roster, catalog)
assert isinstance(report, Report)
assert (report.verdict, report.limit, report.roster, report.catalog) == ("legal", 300, roster, catalog)
assert report.totals == {"points": Fraction(479, 2), "heads": 27}
assert report.to_json()["fingerprint"] == report.fingerprint

built = Roster(limit=200, units=(lord, dataclasses.replace(levy, count=1), Selection(id="guard", size=5, count=3)))
problem = listbuilder.check(built, catalog, limit=210, language="fi").problems[0]
assert isinstance(problem, Problem)
assert (problem.code, problem.severity, problem.actual, problem.allowed) == ("over-limit", "error", 210.5, 210)
assert problem.message and problem.help and problem.line is None

saved = listbuilder.export([report], "saved.toml", paper="letter", cards="tarot", force=True)
assert listbuilder.check(listbuilder.read_list(saved), catalog).fingerprint == report.fingerprint

try:
    listbuilder.read_list("missing.toml")
except FileError as error:
    assert error.problems[0].code == "cannot-read"
else:
    raise AssertionError("a missing file was read")
