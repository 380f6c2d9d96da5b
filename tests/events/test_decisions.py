import shutil
from pathlib import Path

import pytest

from tests.events.senders import as_csv, counted, event, event_problems, mail, text_of, write, zipped

OVER = "4x Sniper\nJeep"
STRUCK = "<p>Jeep</p><p>3x Sniper</p><p><s>Light tank</s></p>"


@pytest.fixture(autouse=True)
def cup(own_folders):
    event('# Who plays.\nentrants = ["Ben Carter", "Aino"]  # So far.\nban = ["c4", "jet"]')


@pytest.fixture
def decide(run):
    return lambda verb, *more, player="ben carter": run(
        "event", verb, "event.toml", "in", "--player", player, "--reason", "Agreed at the club", *more
    )


def codes(result):
    return [code for code, _ in event_problems(result) if code != "missing-entrant"]


def test_a_waiver_shows_wherever_the_list_does_and_keeps_the_comments(run, judge, decide, papers):
    write("in/ben.txt", OVER)
    before = Path("event.toml").read_text("utf-8")
    assert (judge().status, decide("waive").status) == (1, 0)
    assert Path("event.toml").read_text("utf-8").startswith(before.rstrip())
    result = judge()
    (item,) = result.json["lists"]
    assert (result.status, item["verdict"], item["passes"], item["marks"]) == (0, "illegal", True, ["waived"])
    assert (item["decisions"][0]["waived"]["code"], item["decisions"][0]["reason"]) == (
        "support-cap",
        "Agreed at the club",
    )
    table, single = papers().out, run("check", "--event", "event.toml", "in/ben.txt").out
    files = ("summary.csv", "summary.html", "replies/Ben Carter.txt", "booklet.pdf")
    for shown in (table, single, *(text_of(f"out/{file}") for file in files)):
        assert ("waive" in shown, "Agreed at the club" in shown) == (True, True)
    assert "illegal" not in text_of("out/booklet.pdf").replace("a list illegal", "").lower()


@pytest.mark.parametrize(
    "changed", ["5x Sniper\nJeep", "4x Sniper\nTruck", "4x Sniper\nJeep\nTruck", "3x Sniper\nMortar\nJeep"]
)
def test_a_waiver_lapses_when_the_list_changes(judge, decide, changed):
    write("in/ben.txt", OVER)
    decide("waive")
    write("in/ben.txt", changed)
    result = judge()
    assert (result.status, codes(result), result.json["lists"][0]["marks"]) == (1, ["lapsed-decision"], [])
    assert result.json["problems"][0]["line"] == 8


def test_a_waiver_lapses_when_the_rule_makes_the_problem_worse_but_not_for_another_rule(judge, decide):
    write("in/ben.txt", OVER)
    decide("waive")
    decided = Path("event.toml").read_text("utf-8")
    write("event.toml", decided + "[units.truck]\ncost = 1\n")
    assert judge().status == 0
    write("event.toml", decided + "[restrictions.support-cap]\nmax = 2\n")
    assert judge().status == 1


def test_a_waiver_outlasts_moving_and_packing_the_file_but_covers_no_other_player(judge, decide):
    write("in/ben.txt", OVER)
    decide("waive")
    shutil.rmtree("in")
    write("in/all.zip", zipped({"Ben Carter v2.txt": OVER.replace("\n", "\r\n"), "aino.txt": OVER}))
    assert {item["entrant"]: item["passes"] for item in judge().json["lists"]} == {"Aino": False, "Ben Carter": True}


def test_one_waiver_covers_one_problem(judge, decide):
    write("in/ben.txt", "Riflemen (5), c4\nRecruits (10), c4")
    assert "2 = banned" in decide("waive", "--problem", "banned").err
    assert (decide("waive", "--problem", "2").status, judge().status) == (0, 1)
    assert (decide("waive").status, judge().status) == (0, 0)
    assert "no problem" in decide("waive").err


@pytest.mark.parametrize(
    "text", ["Jeep\nLight tnak", "Jeep\nVeterans", "Jeep\nVeterans (70)", "4x Sniper\nJeep + whatever 3"]
)
@pytest.mark.parametrize("verb", [["waive"], ["accept", "--leave-out"]])
def test_no_decision_passes_an_army_that_is_not_known(judge, decide, text, verb):
    write("in/ben.txt", text)
    decide(*verb)
    assert judge().status == 1


def test_accepting_takes_the_army_as_it_was_read(judge, decide, papers):
    write("in/ben.html", STRUCK)
    assert judge().json["lists"][0]["verdict"] == "illegal"
    assert (decide("accept").status, judge().status) == (2, 1)
    assert "Light tank" in decide("accept", "--leave-out").out
    result = judge("--strict")
    (item,) = result.json["lists"]
    assert (result.status, item["verdict"], item["totals"], item["marks"]) == (0, "legal", {"points": 70}, ["accepted"])
    assert "legal, accepted" in papers().out
    assert all("Agreed at the club" in text_of(f"out/{file}") for file in ("booklet.pdf", "replies/Ben Carter.txt"))
    write("in/ben.html", STRUCK.replace("Light", "Heavy"))
    assert (judge().status, codes(judge())) == (1, ["lapsed-decision"])


def test_accepting_does_not_waive_a_rule(judge, decide):
    write("in/ben.html", STRUCK.replace("3x", "4x"))
    assert "not checked in full" in decide("waive").err
    assert (decide("accept", "--leave-out").status, judge().status) == (0, 1)
    assert (decide("waive").status, judge().status) == (0, 0)


def test_an_acceptance_lapses_when_the_mail_around_an_attachment_changes(judge, decide):
    filler = "Let me explain. " * 40
    write("in/a.eml", mail(f"{filler} See you at 9", files={"list.txt": "Jeep"}))
    assert (decide("accept").status, judge("--strict").status) == (0, 0)
    write("in/a.eml", mail(f"{filler} See you at 10", files={"list.txt": "Jeep"}))
    assert judge("--strict").status == 1


def test_a_decision_on_a_row_outlasts_other_rows_and_lapses_with_a_later_one(judge, decide):
    header, ben = ["Timestamp", "Player", "List"], ["2030-05-01 10:00", "Ben Carter", OVER]
    write("in/form.csv", as_csv([header, ben]))
    decide("waive")
    write("in/form.csv", as_csv([header, ["2030-05-02 10:00", "Aino", "Jeep"], ben]))
    assert judge().status == 0
    write("in/form.csv", as_csv([header, ben, ["2030-05-02 10:00", "Ben Carter", OVER + "\nTruck"]]))
    assert (judge().status, codes(judge())) == (1, ["lapsed-decision", "replaced-entry"])


def test_accepting_a_doubtful_correction_lapses_if_the_earlier_row_changes(judge, decide):
    def form(first):
        write("in/form.csv", as_csv([["Player", "List"], ["Ben Carter", first], ["Ben Carter", "Sniper\nMortar"]]))

    form("Jeep\nVeterans (10)")
    assert (decide("accept").status, counted(judge())[0]["needs_look"]) == (0, False)
    form("Truck\nVeterans (10)")
    assert counted(judge())[0]["needs_look"]


def test_a_decision_needs_one_list(decide):
    write("in/ben.txt", OVER)
    write("in/ben 2.txt", "5x Sniper")
    before = Path("event.toml").read_bytes()
    assert "not clear which list" in decide("waive").err
    assert "no list from Aino" in decide("waive", player="Aino").err
    assert Path("event.toml").read_bytes() == before


@pytest.mark.parametrize("encoding", ["cp1250", "utf-16", "utf-8-sig"])
def test_the_event_file_keeps_its_letters_and_line_ends(judge, decide, encoding):
    text = '# Győr, Őszi kupa\r\ncatalog = "army-men-combat"\r\nlimit = 300\r\nDecisions = []\r\nentrants = ["Kovács Őrs"]\r\n'
    write("event.toml", text.encode(encoding))
    write("in/kovacs.txt", OVER)
    assert (decide("waive", player="Kovács Őrs").status, judge().status) == (0, 0)
    assert Path("event.toml").read_bytes().startswith("# Győr, Őszi kupa\r\n".encode())


def test_a_players_own_printout_shows_the_waiver(run, decide):
    write("in/ben.txt", OVER)
    write("aino.txt", OVER)
    decide("waive")
    waived = run("export", "--event", "event.toml", "in/ben.txt", "-o", "ben.pdf")
    assert (waived.status, "illegal" in waived.err) == (0, False)
    printed = text_of("ben.pdf").lower()
    assert ("allowed by waiver" in printed, "agreed at the club" in printed) == (True, True)
    other = run("export", "--event", "event.toml", "aino.txt", "-o", "aino.pdf")
    assert ("illegal" in other.err, "waive" in text_of("aino.pdf")) == (True, False)


def test_a_first_name_that_one_entrant_has_will_do(judge, decide):
    event('entrants = ["Ben Carter", "Aino Mäkelä"]')
    write("in/ben.txt", OVER)
    assert (decide("waive", player="Ben").status, judge().status) == (0, 0)
