"""Files within their size limits that would multiply into endless work."""

from pathlib import Path

import pytest

from listbuilder import FileError, Roster, Selection, check, load_catalog
from listbuilder.limits import CHECKING_STEPS
from tests.support import catalog_of, codes

BASE = 'stats.s = {}\nunits.a = { options = "o", stats.s = 1 }\noptions.o.max = "any"\n'
WIDE = Roster(units=(Selection(id="a", options=(Selection(id="o", count=100),) * 9),) * 10)


def lines(number, line):
    return "".join(line.replace("#", str(index)) + "\n" for index in range(number))


@pytest.fixture
def small_budget(monkeypatch):
    monkeypatch.setattr("listbuilder.limits.CHECKING_STEPS", 5_000)


@pytest.mark.parametrize(
    "text",
    [
        lines(100, 'restrictions.r# = { each = "o", require = true }'),
        lines(100, 'effects.e# = { each = "o", adds.s = 1 }'),
        lines(100, 'effects.e# = { each = "o", cost = 1 }'),
        lines(100, 'tracks.t# = { each = "o", boxes = 1 }'),
        lines(100, "stats.s# = {}\noptions.o.stats.s# = 1"),
        "restrictions.r = { each = 'o', measure = \"count('o')\", max = 1 }",
        "options.o.sets.s = \"=parent.stat('s')\"",
        "options.o.cost = \"lookup('t', size, 'c')\"\ntables.t.columns = ['n', 'c']\ntables.t.rows = [\n"
        + lines(100, "[#, 1],")
        + "]",
    ],
    ids=["restrictions", "stat effects", "cost effects", "tracks", "stats", "places", "copies", "rows"],
)
def test_too_much_work_makes_a_list_illegal(small_budget, text):
    assert check(WIDE, catalog_of(BASE)).verdict == "legal"
    report = check(WIDE, catalog_of(BASE + text))
    assert (codes(report.problems), report.verdict, report.fingerprint) == (["too-large"], "illegal", None)
    assert [len(unit["options"]) for unit in report.to_json()["units"]] == [9] * 10


@pytest.mark.parametrize("command", ["show", "lint"])
def test_an_authors_tools_say_so_too(small_budget, run, command):
    rows = lines(6_000, "[#, 1],")
    table = f"options.o.cost = \"lookup('t', size, 'c')\"\ntables.t.columns = ['n', 'c']\ntables.t.rows = [\n{rows}]"
    Path("catalog.toml").write_text(f'id = "x"\nresources.points = {{}}\n{BASE}{table}')
    result = run("catalog", command)
    assert (result.status, "too-large" in result.out + result.err) == (2, True)


def test_a_report_can_be_asked_for_ever(small_budget):
    catalog = catalog_of('units.a.options = "o"\noptions.o.max = "parent.models"')
    (unit,) = check(Roster(units=(Selection(id="a"),)), catalog).units
    assert {unit.allowance(catalog.entries["o"]) for _ in range(6_000)} == {(0, 1)}


def test_the_largest_list_is_well_within_the_budget(monkeypatch):
    monkeypatch.setattr("listbuilder.limits.CHECKING_STEPS", CHECKING_STEPS // 3)
    troops = Selection(id="longbow-troops", size=2, options=(Selection(id="chaotic"),) * 6)
    assert "too-large" not in codes(check(Roster(units=(troops,) * 1000), load_catalog("battlesystem")).problems)


@pytest.mark.parametrize(
    ("option", "code"),
    [("adds.s = \"parent.stat('s')\"", "formula-error"), ('cost = "1 / (size + 100000)"', "too-large")],
)
def test_numbers_cannot_grow_too_long_to_print(option, code):
    options = tuple(Selection(id="o", size=size, count=10) for size in range(1, 2000))
    catalog = catalog_of(f"{BASE}options.o.size.min = 1\noptions.o.{option}")
    assert codes(check(Roster(limit=1, units=(Selection(id="a", options=options),)), catalog).problems) == [code]


@pytest.mark.parametrize(
    "text",
    [
        "choices.c.options = [\n" + lines(100, '"o#",') + "]\n" + lines(100, 'units.u#.options = "c"'),
        "templates.t.options = [\n" + lines(100, '"o#",') + "]\n" + lines(100, 'units.u#.template = "t"'),
        lines(101, "resources.r# = {}"),
    ],
    ids=["choice", "template", "resources"],
)
def test_a_catalog_that_multiplies_is_refused(monkeypatch, text):
    monkeypatch.setattr("listbuilder.catalog.context.LOADING_STEPS", 5_000)
    with pytest.raises(FileError) as error:
        catalog_of(lines(100, "options.o# = {}") + text)
    assert codes(error.value.problems) == ["too-large"]


def test_loading_stops_after_many_problems():
    with pytest.raises(FileError) as error:
        catalog_of(lines(100, 'units.u#.options = "x#"'))
    assert len(error.value.problems) == 50
