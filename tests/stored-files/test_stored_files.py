"""Files that listbuilder wrote or took, of the kinds that tests/format-1 lacks. They must open in every later release.

A share link is in tests/formats/link-version-1.txt. Add files to this folder, and never edit or renew one.
"""

from pathlib import Path

import pytest

from listbuilder import check, load_catalog, read_list
from listbuilder.web.backup import restore
from listbuilder.web.folder_store import FolderStore

FOLDER = Path(__file__).parent


@pytest.mark.parametrize("name", ["host.toml", "host.txt", "host.pdf", "host.html"])
def test_a_list_with_a_faction_and_forces(name):
    catalog = load_catalog(FOLDER / "hedgerow")
    report = check(read_list(FOLDER / name, catalog), catalog)
    assert (report.problems, report.totals, report.fingerprint) == ([], {"points": 495}, "6a13-d238-7c1e")


def test_a_catalog_with_attacks(run):
    assert run("odds", FOLDER / "host.toml", "--format", "json").json["odds"]


@pytest.mark.parametrize("name", ["warband.toml", "warband.txt", "warband.rosz"])
def test_a_list_of_battlescribe_data(name):
    game = load_catalog(FOLDER / "fen-wars")
    roster = read_list(FOLDER / name, game)
    report = check(roster, game)
    assert (roster.limit, list(roster.other_limits.values()), roster.builder) == (100, [5], "new-recruit")
    assert (report.problems, report.totals, report.fingerprint) == ([], {"pts": 94, "favour": 1}, "b748-1c1c-2f45")


def test_a_waiver_still_fits_what_was_submitted(run):
    (entry,) = run("check", "--event", FOLDER / "cup/event.toml", FOLDER / "cup/sent", "--format", "json").json["lists"]
    assert (entry["verdict"], entry["passes"]) == ("illegal", True)


def test_an_event_with_teams(run):
    event, form = FOLDER / "doubles/event.toml", FOLDER / "doubles/responses.csv"
    entries = run("check", "--event", event, form, "--format", "json").json["lists"]
    assert [(entry["totals"]["points"], entry["passes"]) for entry in entries] == [
        (210, True),
        (180, True),
        (200, False),
        (185, False),
    ]


def test_a_collection(run):
    result = run(
        "check", FOLDER / "cup/sent/ana.toml", "--limit", "300", "--collection", FOLDER / "box.toml", "--format", "json"
    )
    assert [problem["code"] for problem in result.json["lists"][0]["problems"]] == ["not-owned"]


def test_a_backup_of_the_web_app():
    store = FolderStore(Path("lists").absolute())
    assert restore(store, (FOLDER / "backup.zip").read_bytes()) == 1
    assert store.read("lists", "Ana.toml") == (FOLDER / "cup/sent/ana.toml").read_bytes()
