"""Who reads what in which language. In "xx", each message stands in ⟦brackets⟧."""

import csv
import html
import io
import re
from pathlib import Path

import pytest

from tests.events.senders import JPEG, RULES, as_csv, event, toml_list, write
from tests.support import marked_language

IN_XX = 'language = "xx"'


@pytest.fixture(autouse=True)
def language(monkeypatch):
    monkeypatch.setattr("listbuilder.events.papers.print_booklet", lambda *_: False)
    with marked_language():
        yield


@pytest.fixture
def submissions():
    event('entrants = ["Aino", "Ben", "Cleo", "Dan"]\nban = ["jet"]')
    write("in/a.toml", toml_list("Aino").replace("sniper", "jet"))
    write("in/b.csv", as_csv([["Player", "List"], ["Ben", "Jeep\nSniper"], ["Ben", "Sniper"], ["Zoe", ""]]))
    write("in/cleo.jpg", JPEG)
    write("in/.git/config", "")


def unmarked_words(text):
    """The words outside all brackets, without problem codes."""
    while (shorter := re.sub("⟦[^⟦⟧]*⟧", " ", text)) != text:
        text = shorter
    return set(
        re.findall(r"[A-Za-z]{2,}", re.sub(r"\[[a-z-]+\]|\w{4}-\w{4}-\w{4}|\w+\.(toml|jpg|csv|html)", " ", text))
    )


def test_the_summary_has_no_english_outside_its_messages(run, submissions):
    result = run("event", "report", "event.toml", "in", "-o", "out", "--lang", "xx", "--limit", 200)
    names = {"Aino", "Ben", "Cleo", "Zoe", "Cup"}
    assert unmarked_words(result.out + result.err) == names
    page = Path("out/summary.html").read_text("utf-8").partition("<body>")[2]
    catalog_words = {"Army", "Men", "Combat", "Sniper", "Jet", "points", "in", "git"}
    assert names < unmarked_words(html.unescape(re.sub("<[^>]*>", " ", page))) <= names | catalog_words | {"Dan"}
    assert unmarked_words(Path("out/replies/Cleo.txt").read_text("utf-8")) == set()


def test_keys_and_verdicts_stay_english_in_json_and_csv(run, check, submissions):
    arguments = "in", "--event", "event.toml", "--lang", "xx"
    items = check(*arguments).json["lists"]
    assert [item["verdict"] for item in items] == ["illegal", "legal", "legal", "unreadable", "unreadable"]
    assert items[2]["source"].endswith("b.csv (row 3)")
    said = [*items[2]["changes"], *(problem["message"] for item in items for problem in item["problems"])]
    assert {text[0] for text in said} == {"⟦"}
    first = next(csv.DictReader(io.StringIO(run("check", *arguments, "--format", "csv").out[1:])))
    assert (first["verdict"], first["attention"], first["first problem"][0]) == ("illegal", "breaks a rule", "⟦")


def test_a_lists_language_is_for_its_player_alone(run):
    event()
    write("in/a.toml", toml_list("Aino", 4, IN_XX))
    write("in/b.toml", toml_list("Ben", 4))
    assert "⟦ILLEGAL⟧" in run("check", "in/a.toml").out
    assert "⟦" not in run("check", "in/a.toml", "--lang", "en").out
    for form in ("json", "csv"):
        assert "⟦" not in run("check", "in/a.toml", "--format", form).out
    assert "⟦" not in run("check", "in", "--details", *RULES).out
    assert "⟦" not in run("event", "report", "event.toml", "in", "-o", "out").out
    papers = ("replies/Aino.txt", "replies/Ben.txt", "summary.html", "summary.csv")
    assert ["⟦" in Path("out", name).read_text("utf-8") for name in papers] == [True, False, False, False]
    run("event", "report", "event.toml", "in", "-o", "out", "--lang", "en")
    assert "⟦" not in Path("out/replies/Aino.txt").read_text("utf-8")


def test_a_new_events_comments_are_in_the_language(run, check):
    assert unmarked_words(run("event", "new", "--catalog", "army-men-combat", "--lang", "xx").out) == set()
    assert Path("event.toml").read_text("utf-8").startswith("# ⟦An event's rules.")
    assert check(write("a.txt", "Jeep"), "--event", "event.toml").status == 0
