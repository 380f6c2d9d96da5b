"""The organiser's screen gives what the commands give."""

import io
import zipfile
from pathlib import Path

from tests.support import ROOT
from tests.web.page import GREEN, Page

CUP = ROOT / "examples/garden-cup"
SUBMISSIONS = sorted(path for path in (CUP / "submissions").iterdir() if path.is_file())


def test_the_table_and_the_papers_are_those_of_event_report(app, run):
    page = Page(app, "#/organise").pick("Pick files", SUBMISSIONS).pick("Pick files", [CUP / "event.toml"])
    assert any("Chloé Martin" in row and "C4 is banned" in row for row in page.texts("submission"))
    assert "Hana Novák has sent no list" in page.text
    papers = zipfile.ZipFile(io.BytesIO(page.tap("Download the papers").download[1]))
    run("event", "report", CUP / "event.toml", CUP / "submissions", "-o", "papers")
    written = {path.relative_to("papers").as_posix() for path in Path("papers").rglob("*") if path.is_file()}
    assert {name for name in papers.namelist() if not name.endswith("/")} == written
    for reply in (name for name in written if name.endswith(".txt")):
        assert papers.read(reply) == Path("papers", reply).read_bytes()


def test_a_row_opens_the_reading_of_each_line(app):
    page = Page(app, "#/organise").pick("Pick files", [CUP / "event.toml", CUP / "submissions/ben.txt"]).tap("Ben")
    assert 'there is no unit "Snipr"' in page.text
    assert "4 Helicopter [110] Helicopter [110 points]" in page.texts("reading")


def test_files_of_one_name_are_all_checked_and_a_file_dropped_twice_once(app):
    ann, bob = (("list.toml", f'player = "{name}"\n{GREEN}'.encode()) for name in ("Ann", "Bob"))
    page = Page(app, "#/organise").pick("Pick files", [ann]).pick("Pick files", [bob]).pick("Pick files", [ann, bob])
    assert sorted(row.split()[0] for row in page.texts("submission")) == ["Ann", "Bob"]


def test_without_an_events_file_the_organiser_sets_the_game_and_the_limit(app):
    page = Page(app, "#/organise").pick("Pick files", [("ann.toml", GREEN.encode())])
    page.tap("Download the papers", "Army Men Combat").submit(name="Small Cup", limit="40")
    assert "Illegal, breaks a rule" in page.texts("submission")[0]
    assert page.tap("Download the papers").download[0] == "Small Cup.zip"


def test_an_event_for_another_version_of_the_game_is_refused(app):
    event = b'catalog = "army-men-combat"\ncatalog-version = "0.1"\nentrants = ["Ann"]\n'
    assert "played with version 0.1" in Page(app, "#/organise").pick("Pick files", [("cup.toml", event)]).text
