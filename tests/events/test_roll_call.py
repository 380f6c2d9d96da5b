import csv
import io

import pytest

from listbuilder.intake.submissions.entrants import Entrants
from tests.events.senders import JPEG, RULES, event, event_problems, mail, toml_list, write, zipped

ENTRANTS = 'entrants = ["Kovács Őrs", "Aino Mäkelä"]'


@pytest.mark.parametrize(
    ("stem", "owner"),
    [
        ("kovacs-ors", "Kovács Őrs"),
        ("ORS_KOVACS (2)", "Kovács Őrs"),
        ("KovacsOrs300", "Kovács Őrs"),
        ("cup kovacsors final", "Kovács Őrs"),
        ("kova\u0301cs list v2", "Kovács Őrs"),
        ("ann lee", "Ann Lee"),
        ("ann-marie-lee-list", "Ann Marie Lee"),
        ("ann", None),
        ("kovacs-bela", None),
        ("ann lee vs kovacs ors", None),
        ("list", None),
    ],
)
def test_a_files_name_finds_its_entrant_or_nobody(stem, owner):
    assert Entrants(["Kovács Őrs", "Ann Lee", "Ann Marie Lee"]).owner_of(stem) == owner


def test_a_list_with_no_player_belongs_to_the_entrant_that_its_file_or_folder_names(check):
    write("in/Aino Makela/list.txt", "Sniper")
    write("in/kovacs.zip", zipped({"army.toml": toml_list()}))
    result = check("in", "--event", event(ENTRANTS))
    assert [item["player"] for item in result.json["lists"]] == ["Aino Mäkelä", "Kovács Őrs"]
    assert event_problems(result) == []


def test_missing_and_unknown_entrants_are_warnings(check):
    write("in/a.toml", toml_list("KOVACS ORS"))
    write("in/b.toml", toml_list("Aino Makkela"))
    write("in/c.toml", toml_list())
    result = check("in", "--event", event(ENTRANTS))
    assert result.status == 0
    assert event_problems(result) == [
        ("missing-entrant", "Aino Mäkelä"),
        ("unknown-entrant", "Aino Makkela"),
        ("unknown-entrant", None),
    ]
    assert "Aino Mäkelä" in result.json["problems"][1]["help"]


def test_a_player_is_not_told_who_else_is_missing_but_an_organiser_is(run):
    write("in/a.toml", toml_list("Aino Mäkelä"))
    assert "Kovács" not in run("check", "in/a.toml", "--event", event(ENTRANTS)).out
    assert "Kovács Őrs has sent no list" in run("check", "in", "--event", "event.toml").out


def test_an_entrant_who_sent_a_photo_is_not_missing(check):
    write("in/aino.jpg", JPEG)
    assert event_problems(check("in", "--event", event(ENTRANTS))) == [("missing-entrant", "Kovács Őrs")]


@pytest.mark.parametrize(("second", "status"), [("Sniper", 0), ("2x Sniper", 1)])
def test_differing_lists_from_one_player_are_an_error_of_the_event(check, second, status):
    write("in/a.toml", toml_list("Aino Mäkelä"))
    write("in/b.csv", f"Player,List\naino makela,{second}")
    result = check("in", "--event", event())
    assert (result.status, [code for code, _ in event_problems(result)]) == (status, ["duplicate-entrant"] * status)
    assert check("in", *RULES).status == 0


@pytest.mark.parametrize(
    ("text", "standing"),
    [
        ("Sniper", "legal"),
        ("Hello there\n\nSniper", "legal"),
        ("Whatever you think best\n\nSniper", "legal, needs a look"),
        (toml_list(more='skipped = ["Hello there"]'), "legal"),
        (toml_list(more='skipped = ["Hello there", "and one more of those"]'), "legal, needs a look"),
        ("Sniper [20]", "legal, needs a look"),
        ("Jeep\nSnipr", "illegal, needs a look"),
        (toml_list().replace("sniper", "snipr"), "illegal, needs a look"),
        (toml_list() + 'options = ["bazooka"]', "illegal, breaks a rule"),
        ("9x Sniper\nJeeep", "illegal, breaks a rule"),
    ],
)
def test_the_table_tells_a_broken_rule_from_a_doubt(run, text, standing):
    result = run("check", write("a.txt", text), write("b.toml", toml_list()), *RULES)
    header, row = result.out.splitlines()[:2]
    assert row[header.index("Verdict") : header.index("First problem")].strip() == standing


def test_one_text_list_shows_how_each_line_was_read(run, check):
    write("a.txt", "3 snipers\n\nDzsip")
    assert "3x Sniper" in run("check", "a.txt", *RULES).out
    assert [(line["line"], line["kind"]) for line in check("a.txt", *RULES).json["lists"][0]["lines"]] == [
        (1, "unit"),
        (3, "unit"),
    ]


def test_in_a_narrow_terminal_the_problems_stand_below_the_table(run, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.setenv("NO_COLOR", "1")
    monkeypatch.setattr("sys.stdout.isatty", lambda: True)
    table, problems, _ = run(
        "check", write("a" * 60 + ".toml", toml_list(snipers=4)), write("b.toml", toml_list())
    ).out.split("\n\n")
    assert max(map(len, table.splitlines())) < 80
    assert "the most allowed is 3" in problems


def test_details_show_each_lists_whole_report(run):
    files = write("a.toml", toml_list(snipers=4)), write("b.toml", toml_list())
    assert "--> a.toml:" not in run("check", *files).out
    assert "--> a.toml:" in run("check", *files, "--details").out


@pytest.mark.parametrize("name", ["=1+1", "+1", "-1", "@SUM(A1)", "x;=1+1"])
def test_a_name_stays_text_in_excel(run, name):
    result = run("check", write("a.toml", toml_list(name)), "--event", event(ENTRANTS), "--format", "csv")
    assert result.out.startswith("\ufeff")
    own, *missing = csv.DictReader(io.StringIO(result.out[1:]))
    assert (own["player"], own["total"]) == (name.replace(";", ";'") if ";" in name else f"'{name}", "10")
    assert (missing[0]["player"], missing[0]["verdict"]) == ("Kovács Őrs", "missing")


@pytest.mark.parametrize("form", [["--details"], ["--format", "json"], ["--format", "csv"]])
def test_no_control_code_reaches_the_terminal(run, form):
    codes = "\x1b]0;x\x07\x9b2J\u202e\x7f"
    files = {f"{codes}.txt": f"Player: A{codes}\nSniper {codes}", "b.csv": f"Player,List\nB{codes},Jeep"}
    result = run("check", write("a.zip", zipped(files)), "--event", event(ENTRANTS), *form)
    assert not set(result.out + result.err) & set("\x1b\x07\x9b\u202e\x7f")


@pytest.mark.parametrize(
    ("text", "statuses"),
    [("Hi,\n\nSniper\n\nThanks!", (0, 0)), ("Sniper [20]", (0, 1)), ("9x Sniper", (1, 1)), (JPEG, (2, 2))],
)
def test_strict_fails_a_list_that_needs_a_look(run, text, statuses):
    write("a.txt", text)
    assert (run("check", "a.txt", *RULES).status, run("check", "a.txt", *RULES, "--strict").status) == statuses


def test_strict_ignores_a_row_that_was_replaced(run):
    write("a.csv", 'Player,List\nBen,"Jeep\nSniper [20]"\nBen,"Jeep\nSniper"\n')
    assert run("check", "a.csv", *RULES, "--strict").status == 0


def test_a_misspelt_id_in_the_event_is_told_once_and_marks_the_lists_that_it_bears_on(run, check):
    files = write("a.txt", "Sniper"), write("b.txt", "Jeep"), "--event", event("[units.snipers]\ncost = 200")
    result = check(*files)
    assert [item["needs_look"] for item in result.json["lists"]] == [True, False]
    assert [code for code, _ in event_problems(result)] == ["similar-id"]
    assert run("check", *files).out.count("[similar-id]") == 1
    assert run("check", "a.txt", "--event", "event.toml").out.count("[similar-id]") == 1


@pytest.mark.parametrize("typed", ["Finn ODea", "finn o’dea", "ODea Finn", "Finn O Dea"])
def test_an_apostrophe_in_a_name_may_be_left_out(typed):
    entrants = Entrants(["Finn O'Dea", "Ben Carter"])
    assert entrants.named(typed) == entrants.owner_of(f"{typed} list v2") == "Finn O'Dea"
    assert entrants.owner_of("Ben's list") == entrants.owner_of("Ben Carter's army") == "Ben Carter"


def test_a_list_signed_with_a_first_name_is_told_with_its_e_mail_and_the_likely_entrant(run):
    write("in/Spring.eml", mail("", files={"list.toml": toml_list("Aino")}))
    said = run("check", "in", "--event", event('entrants = ["Aino Mäkelä", "Tom Archer"]')).out
    assert "Aino, who sent Spring.eml/list.toml, is not an entrant" in said
    assert 'is it "Aino Mäkelä"?' in said


@pytest.mark.parametrize(("below", "needs_look"), [("Warhound", True), ("Thanks,\nAino", False)])
def test_a_bare_name_below_a_typed_list_may_be_an_unknown_unit(check, below, needs_look):
    (item,) = check(write("a.txt", f"Sniper\nJeep\n\n{below}"), *RULES).json["lists"]
    assert (item["verdict"], item["needs_look"]) == ("legal", needs_look)
