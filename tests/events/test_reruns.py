"""Checking an event again: after a catalog's update, after a killed run, and past a list that breaks something."""

import shutil
from pathlib import Path

import pytest

from listbuilder.events import booklet, replies
from listbuilder.events.event import load_event
from listbuilder.events.intake import Intake
from listbuilder.events.roll_call import RollCall
from listbuilder.intake.submissions import manifest
from tests.events.senders import event, text_of, write, zipped
from tests.support import ROOT


def verdicts(result):
    return [
        [item[key] for key in ("verdict", "passes", "limit", "totals", "fingerprint")] for item in result.json["lists"]
    ]


def test_the_copy_of_the_rules_outlasts_a_catalog_of_several_files_and_house_rules(run, check, judge, papers):
    shutil.copytree(ROOT / "examples" / "hedgerow", "game")
    shutil.move("game/examples", "in")
    write("house.toml", 'id = "house"\nextends = "game/catalog.toml"\n')
    write("event.toml", 'catalog = "house.toml"\nlimit = 100\n')
    run("event", "waive", "event.toml", "in/night-shift.toml", "--problem", "over-limit", "--reason", "Why not")
    before = verdicts(judge())
    papers()
    shutil.rmtree("game")
    Path("house.toml").unlink()
    shutil.move("out/rules", "kept")
    assert verdicts(check("--event", "kept/event.toml", "in")) == before
    assert all(fingerprint for *_, fingerprint in before)


def test_the_copy_has_the_bundled_catalog_and_the_flags_and_keeps_the_decisions(run, check, judge, papers, monkeypatch):
    event('catalog-version = "1.1.0"\nentrants = ["Ben"]\ndeadline = 2030-05-01\n[lists.small]\nLimit = 150')
    write("in/ben-small.txt", "Army Men Combat\n4x Sniper")
    run("event", "waive", "event.toml", "in", "--reason", "Why not")
    before = verdicts(judge("--limit", "99.5"))
    papers("--limit", "99.5")
    monkeypatch.setattr("listbuilder.catalog.finding.BUNDLED_FOLDER", Path("gone"))
    assert verdicts(check("--event", "out/rules/event.toml", "in")) == before
    assert before[0][:3] == ["illegal", True, 99.5]
    assert run("event", "report", "out/rules/event.toml", "in", "-o", "out").status == 0
    assert verdicts(check("--event", "out/rules/event.toml", "in")) == before


@pytest.mark.parametrize("when", ["before", "after"])
@pytest.mark.parametrize("paper", ["summary.csv", "event.toml", "A.eml", "booklet.pdf"])
def test_a_killed_run_starts_again_without_force(papers, monkeypatch, paper, when):
    event()
    write("in/a.txt", "Player: A\nJeep")
    papers()
    write("in/a.txt", "Player: A\nTruck")
    event("ban = ['jet']")
    write_atomically = manifest.write_atomically

    def write_and_keep_folder(path, content):
        if path.name == paper and when == "before":
            shutil.copytree("out", "killed")
        write_atomically(path, content)
        if path.name == paper and when == "after":
            shutil.copytree("out", "killed")

    with monkeypatch.context() as patch:
        patch.setattr(manifest, "write_atomically", write_and_keep_folder)
        papers()
    shutil.rmtree("out")
    shutil.move("killed", "out")
    write("in/a.txt", "Player: A\nMortar")
    assert (papers().status, "Mortar" in text_of("out/booklet.pdf")) == (0, True)
    assert [path.name for path in Path("out").glob(".*")] == [manifest.MANIFEST]


def test_a_list_that_breaks_the_fix_or_the_printing_does_not_stop_the_rest(papers, monkeypatch):
    def export(reports, *arguments):
        if any(report.roster.player == "A" for report in reports):
            raise ZeroDivisionError
        return export_reports(reports, *arguments)

    export_reports = booklet.export_reports
    monkeypatch.setattr(booklet, "export_reports", export)
    monkeypatch.setattr(replies, "fix", lambda *_, **__: 1 / 0)
    event()
    write("in/a.txt", "Player: A\n9x Sniper")
    write("in/b.txt", "Player: B\nJeep")
    result = papers()
    assert (result.status, "[not-printed]" in result.out) == (0, True)
    assert "the most allowed is 3" in text_of("out/replies/A.txt")
    assert ("Jeep" in text_of("out/booklet.pdf"), "Sniper" in text_of("out/booklet.pdf")) == (True, False)


def test_files_in_memory_are_judged_as_those_on_disk():
    rules = load_event(Path(event('entrants = ["Ben", "Aino"]')))
    intake = Intake(rules.check_settings(), rules)
    roll_call = RollCall(list(intake.submissions_in(zipped({"ben.txt": "4x Sniper"}), "lists.zip")), intake)
    assert (roll_call.exit_code(), roll_call.missing) == (1, ["Aino"])


def test_the_copy_of_the_rules_holds_battlescribe_data(check, judge, papers):
    write(
        "data/game.gst",
        """<gameSystem id="g" name="Pond" revision="1"><costTypes><costType id="p" name="pts"/></costTypes>
        <forceEntries><forceEntry id="f" name="Shoal"/></forceEntries><selectionEntries>
        <selectionEntry id="u" name="Newt" type="unit"><costs><cost name="pts" typeId="p" value="7"/></costs></selectionEntry>
        </selectionEntries></gameSystem>""",
    )
    write(
        "in/ben-small.ros",
        """<roster id="r" name="Ben" gameSystemId="g"><forces><force id="a" name="Shoal" entryId="f" catalogueId="g">
        <selections><selection id="b" name="Newt" entryId="u" number="1" type="unit"/></selections></force></forces></roster>""",
    )
    write("event.toml", 'catalog = "data/"\nentrants = ["Ben"]\n[lists.small]\nlimit = 5\n[lists.large]\nlimit = 50\n')
    before = verdicts(judge())
    papers()
    shutil.rmtree("data")
    assert verdicts(check("--event", "out/rules/event.toml", "in")) == before
    assert before[0][:4] == ["illegal", False, 5, {"p": 7}]


def test_a_roster_that_is_cut_short_gets_a_reply_and_a_line(run, papers):
    event()
    write("in/ben.ros", '<?xml version="1.0"?>\n<roster id="1">\n<forces>\n<force')
    assert (papers().status, "on line 4" in text_of("out/replies/unknown player - ben.ros.txt")) == (2, True)
    result = run("check", "in/ben.ros")
    assert (result.status, "ben.ros:4" in result.out) == (2, True)
