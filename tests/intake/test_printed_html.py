"""An HTML printout carries its lists."""

from pathlib import Path

import pytest

from listbuilder import FileError, read_list
from listbuilder.intake.check_settings import CheckSettings

LIST = 'catalog = "army-men-combat"\nname = "Zöld --> <b>"\nlimit = 150\nunits = [{ unit = "jeep" }]'


@pytest.fixture
def page(run):
    Path("mine.toml").write_text(LIST, "utf-8")
    assert run("export", "mine.toml", "-o", "mine.html").status == 0
    return Path("mine.html")


@pytest.mark.parametrize("start", [b"", b"\xef\xbb\xbf"])
@pytest.mark.parametrize("ending", [b"\n", b"\r\n"])
def test_it_opens_as_the_list_that_was_printed(page, start, ending):
    page.write_bytes(start + ending.join(page.read_bytes().splitlines()))
    report = CheckSettings().open(page)
    assert (report.roster.name, report.total, list(report.problems)) == ("Zöld --> <b>", 40, [])


def test_it_finds_a_catalog_that_was_given_by_path(run):
    Path("club.toml").write_text('id = "club"\nextends = "army-men-combat"\nunits.jeep.cost = 7')
    Path("mine.toml").write_text(LIST, "utf-8")
    run("export", "mine.toml", "--catalog", "club.toml", "-o", "sent/out.html")
    assert CheckSettings().open(Path("sent/out.html")).total == 7


def test_each_of_several_lists_is_checked(run, page):
    Path("other.toml").write_text(LIST.replace("jeep", "sniper"), "utf-8")
    run("export", "mine.toml", "other.toml", "-o", "both.html")
    assert [one["totals"]["points"] for one in run("check", "both.html", "--format", "json").json["lists"]] == [40, 10]


def test_a_changed_page_needs_a_look(run, page):
    page.write_bytes(page.read_bytes().replace(b"Jeep", b"Tank"))
    result = run("check", "--strict", page)
    assert (result.status, "changed after printing" in result.out) == (1, True)


def test_a_damaged_list_is_refused(page):
    page.write_bytes(page.read_bytes().replace(b" -->\n", b"x -->\n"))
    with pytest.raises(FileError):
        read_list(page)
