import re
from pathlib import Path

import pytest

from tests.events.senders import event, outcomes, toml_list, write


def errors(result):
    return {problem["code"] for problem in result.json["lists"][0]["problems"] if problem["severity"] == "error"}


@pytest.mark.parametrize(
    ("rules", "snipers", "expected"),
    [
        ("", 3, set()),
        ("", 4, {"support-cap"}),
        ('ban = ["Mesterlövész"]', 1, {"banned"}),
        ('BAN = ["support"]', 1, {"banned"}),
        ('remove = ["restrictions.support-cap"]', 9, set()),
        ("[restrictions.support-cap]\nmax = 4", 4, set()),
        ('[Restrictions.support-cap]\nMAX = "2"', 3, {"support-cap"}),
        ("[restrictions.few]\nmeasure = \"count('sniper')\"\nmax = 1", 2, {"few"}),
        ("[units.sniper]\ncost = 101", 3, {"over-limit"}),
    ],
)
def test_an_event_changes_the_rules(check, rules, snipers, expected):
    assert errors(check("--event", event(rules), write("a.toml", toml_list(snipers=snipers)))) == expected


def test_an_event_that_changes_nothing_keeps_the_players_fingerprint(check):
    write("a.toml", toml_list())
    own = check("a.toml").json["lists"][0]["fingerprint"]
    assert check("a.toml", "--event", event('ban = []\nentrants = ["A"]')).json["lists"][0]["fingerprint"] == own
    assert check("a.toml", "--event", event('ban = ["jet"]')).json["lists"][0]["fingerprint"] != own


def test_a_flag_beats_the_event_which_beats_the_list(check):
    write("a.toml", toml_list(snipers=3))
    write("event.toml", 'catalog = "army-men-combat"\nlimit = 25\n')
    by_event = check("a.toml", "--event", "event.toml")
    assert (by_event.status, by_event.json["lists"][0]["overrides"]) == (1, ["the limit is 25, not the list's 300"])
    by_flag = check("a.toml", "--event", "event.toml", "--limit", 30)
    assert (by_flag.status, by_flag.json["event"]["overrides"]) == (0, ["the limit is 30, not the event's 25"])


def test_the_events_bans_hold_under_a_catalog_flag(check):
    write("house.toml", 'id = "house"\nextends = "army-men-combat"\nversion = "9"\n')
    rules = event('catalog-version = "1.1.0"\nban = ["sniper"]')
    result = check(write("a.toml", toml_list()), "--event", rules, "--catalog", "house.toml")
    assert (result.json["lists"][0]["catalog"], errors(result)) == ("house", {"banned"})


def test_a_list_cannot_bring_its_own_prices(check):
    write("cheap.toml", 'id = "cheap"\nextends = "army-men-combat"\n[units.sniper]\ncost = 1\n')
    write("a.toml", toml_list(catalog="cheap.toml"))
    assert outcomes(check("a.toml")) == {"a.toml": ("legal", 1)}
    assert outcomes(check("a.toml", "--event", event())) == {"a.toml": ("legal", 10)}


def test_a_list_cannot_choose_a_friendly_limit_in_an_event(check):
    write("a.toml", toml_list(more="friendly = true").replace("300", "9000"))
    write("event.toml", 'catalog = "army-men-combat"\n')
    assert check("a.toml").status == 0
    assert errors(check("a.toml", "--event", "event.toml")) == {"invalid-limit"}


def test_the_events_catalog_path_starts_from_its_own_folder(check):
    write("cup/house.toml", 'id = "house"\nextends = "army-men-combat"\n[units.sniper]\ncost = 7\n')
    write("cup/event.toml", 'catalog = "house.toml"\n')
    assert outcomes(check(write("a.toml", toml_list()), "--event", "cup/event.toml")) == {"a.toml": ("legal", 7)}


@pytest.mark.parametrize(
    ("rules", "said"),
    [
        ('catalog-version = "0.9"', 'version 0.9 of "army-men-combat", but this computer has version 1.1.0'),
        ('bans = ["c4"]', 'did you mean "ban"'),
        ('ban = ["bombr"]', 'did you mean "bomber"'),
        ('entrants = ["Kovács Őrs", "kovacs ors"]', "cannot be told apart"),
        ('[restrictions.support-cap]\nban = ["c4"]', "to the top of the file"),
        ('[[units]]\nunit = "sniper"', "an army list, not an event"),
    ],
)
def test_a_fault_in_the_event_stops_the_check_and_names_its_line(run, rules, said):
    result = run("check", write("a.toml", toml_list()), "--event", event(rules))
    assert (result.status, result.out) == (2, "")
    assert said in result.err
    assert re.search("event.toml:[45]", result.err)


def test_an_event_must_name_its_game(run):
    result = run("check", write("a.toml", toml_list()), "--event", write("event.toml", "limit = 300"))
    assert (result.status, "does not name its game" in result.err) == (2, True)


@pytest.mark.parametrize("game", ["army-men-combat", "battlesystem", "mud-and-blood"])
def test_a_new_event_works_as_written_and_with_its_examples_in_use(run, check, game):
    assert run("event", "new", "cup.toml", "--catalog", game, "--name", 'The "Cup"').status == 0
    result = check(".", "--event", "cup.toml")
    assert result.json["skipped"] == ["cup-blank-list.txt", "cup.toml"]
    assert result.json["event"]["name"] == 'The "Cup"'

    examples = re.findall(r"(?m)(?:^# (?:\[.*\]|[\w-]+ = .*)\n)+", Path("cup.toml").read_text("utf-8"))
    assert len(examples) >= 2
    for example in examples:
        write("used.toml", Path("cup.toml").read_text("utf-8").replace(example, re.sub("(?m)^# ", "", example)))
        assert check(".", "--event", "used.toml").err == ""


def test_a_new_event_finds_a_catalog_that_is_not_installed(run, check):
    write("house.toml", 'id = "house"\nextends = "army-men-combat"\n[units.sniper]\ncost = 7\n')
    run("event", "new", "cup/event.toml", "--catalog", "house.toml")
    assert outcomes(check(write("a.toml", toml_list()), "--event", "cup/event.toml")) == {"a.toml": ("legal", 7)}


def test_a_new_event_replaces_nothing_unasked(run):
    write("event.toml", "mine")
    assert run("event", "new", "--catalog", "army-men-combat").status == 2
    assert Path("event.toml").read_text() == "mine"
    assert run("event", "new", "--catalog", "army-men-combat", "--force").status == 0


def test_the_blank_list_follows_the_events_prices(run):
    run("event", "new", "--catalog", "army-men-combat", "--limit", 200)
    with Path("event.toml").open("a") as file:
        file.write("[units.sniper]\ncost = 137\n")
    assert run("event", "blank", "event.toml").status == 0
    blank = Path("event-blank-list.txt").read_text("utf-8")
    assert "137" in blank
    assert "200" in blank
