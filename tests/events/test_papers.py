import shutil
import sys
from pathlib import Path

import pytest

from listbuilder.intake.pdf import read_pdf
from tests.events.senders import JPEG, event, event_problems, outcomes, toml_list, write
from tests.support import ROOT

EXAMPLE = ROOT / "examples" / "garden-cup"


def text_of(name):
    return Path(name).read_text("utf-8")


def replies():
    return sorted(path.name for path in Path("out/replies").glob("*.txt"))


@pytest.fixture
def report(run, monkeypatch):
    """Without the booklet, which takes a second to print."""
    monkeypatch.setattr("listbuilder.events.papers.print_booklet", lambda *_: False)
    return lambda *more: run("event", "report", "event.toml", "in", "-o", "out", *more)


def test_the_example_event_is_checked_as_the_manual_says(check):
    result = check("--event", EXAMPLE / "event.toml", EXAMPLE / "submissions")
    counted = [item for item in result.json["lists"] if not item["replaced_by"]]
    assert {item["entrant"] or item["player"]: (item["verdict"], item["totals"].get("points")) for item in counted} == {
        "Aino Mäkelä": ("legal", 295),
        "Ben Carter": ("illegal", 275),
        "Chloé Martin": ("illegal", 300),
        "Eero Väisänen": ("legal", 285),
        "Farid Aziz": ("legal", 300),
        "Grace Okafor": ("legal", 300),
        "Ivan Petrov": ("unreadable", None),
        "Kovács Őrs": ("legal", 295),
        "Lena Berg": ("legal", 300),
        "Szabó Dóra": ("legal", 300),
        "Tom Archer": ("illegal", 280),
        "Zoe Hart": ("legal", 300),
        "Мария Орлова": ("legal", 300),
    }
    assert event_problems(result) == [
        ("late-entry", "Szabó Dóra"),
        ("missing-entrant", "Hana Novák"),
        ("replaced-entry", "Farid Aziz"),
        ("replaced-entry", "Grace Okafor"),
        ("unknown-entrant", "Zoe Hart"),
        ("waived-problem", "Tom Archer"),
    ]


def test_the_booklet_holds_each_list_once_and_papers_among_the_lists_are_skipped(run, check):
    event('entrants = ["Kovács Őrs", "Aino Mäkelä"]')
    write("kovacs.txt", "My private note\n\n2x Sniper")
    write("a.toml", toml_list("aino makela", 4))
    shutil.copy("a.toml", "again.toml")
    before = outcomes(check(".", "--event", "event.toml"))
    for _ in range(2):
        result = run("event", "report", "event.toml", ".", "-o", ".")
        assert (result.status, "Printing the pages" in result.err) == (0, True)
    after = check(".", "--event", "event.toml")
    assert outcomes(after) == before
    assert {"summary.csv", "summary.html", "booklet.pdf"} < set(after.json["skipped"])
    printed = check("booklet.pdf", "--event", "event.toml").json["lists"]
    assert printed[1]["problems"] == []
    assert [(item["player"], item["verdict"]) for item in printed] == [
        ("Aino Mäkelä", "illegal"),
        ("Kovács Őrs", "legal"),
    ]


def test_each_player_gets_a_reply_with_what_is_wrong_and_the_best_fix(report):
    event('entrants = ["Aino", "Ben", "Cleo", "Dan"]')
    write("in/aino.txt", "Jeep")
    write("in/ben.txt", "Jeep\n3x Sniper\nMortar")
    write("in/cleo.jpg", JPEG)
    assert report().status == 2
    aino, ben, cleo, dan = (text_of(f"out/replies/{name}") for name in replies())
    assert "is legal. It comes to 40 points" in aino
    assert "the most allowed is 3" in ben
    assert "makes it legal, at 80 points" in ben
    assert (ben.count("Remove"), "Line " in ben) == (1, False)
    assert "Please send the list as plain text" in cleo
    assert "no list from you" in dan
    assert "in/" not in aino + ben + cleo


def test_a_players_name_chooses_no_path_and_stays_text_on_the_page(report):
    event()
    for number, name in enumerate(["../../x", "..:..:x", "CON", "<script>alert(1)</script>"]):
        write(f"in/{number}.toml", toml_list(name).replace("..:..:x", "x/"))
    assert report().status == 0
    assert replies() == ["_CON.txt", "script-alert(1)-script.txt", "x.txt"]
    page = text_of("out/summary.html")
    assert "&lt;script&gt;" in page
    assert not any(sign in page for sign in ("<script", "src=", "href="))


def test_the_page_charts_the_verdicts_and_the_units(report):
    event()
    write("in/a.toml", toml_list("A", 2))
    write("in/b.toml", toml_list("B", 5))
    report()
    page = " ".join(text_of("out/summary.html").split())
    assert page.count('<rect width="100%"') == 3  # Legal, illegal, and the one unit.
    assert "2 lists, 7 in all" in page


def test_a_second_run_drops_stale_replies_but_no_edited_one(report):
    event()
    for name in "ABC":
        write(f"in/{name}.toml", toml_list(name))
    report()
    write("out/replies/B.txt", "My own words")
    assert report().status == 2
    Path("in/A.toml").unlink()
    Path("in/B.toml").unlink()
    assert report().status == 0
    assert (replies(), text_of("out/replies/B.txt")) == (["B.txt", "C.txt"], "My own words")


def test_a_submission_with_the_name_of_a_paper_is_not_replaced(run):
    event()
    write("in/summary.csv", "Player,List\nAino,Sniper\n")
    assert run("event", "report", "event.toml", "in", "-o", "in").status == 2
    assert [path.name for path in Path("in").iterdir()] == ["summary.csv"]
    assert "Aino,Sniper" in text_of("in/summary.csv")


@pytest.mark.skipif(sys.platform == "win32", reason="making links needs a privilege there")
def test_nothing_is_written_through_a_link(report):
    event()
    write("in/a.toml", toml_list("A"))
    Path("elsewhere").mkdir()
    Path("out").mkdir()
    Path("out/replies").symlink_to("../elsewhere")
    assert report("--force").status == 2
    assert not list(Path("elsewhere").iterdir())


def test_a_paper_that_is_given_as_an_input_is_not_replaced(run):
    event()
    run("event", "report", "event.toml", write("a.toml", toml_list("A")), "-o", "out")
    result = run("event", "report", "event.toml", "out/booklet.pdf", "-o", "out")
    assert (result.status, "also an input" in result.err) == (2, True)


def test_a_stray_note_gets_no_page_in_the_booklet(run):
    write("in/a.toml", toml_list("A"))
    write("in/reminder.txt", "Two more to come.")
    run("event", "report", event(), "in", "-o", "out")
    assert "reminder" in text_of("out/summary.csv")
    assert [roster.player for roster in read_pdf(Path("out/booklet.pdf").read_bytes(), "booklet.pdf")] == ["A"]
