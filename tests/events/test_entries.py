"""Several lists a player, teams, and the rules across lists."""

from pathlib import Path

import pytest

from tests.events.senders import as_csv, counted, event, event_problems, mail, text_of, workbook, write
from tests.support import ROOT

TWO_LISTS = 'entrants = ["Ben Carter"]\nmail-corrections = true\n[lists.small]\nlimit = 150\naliases = ["List 1"]\n[lists.large]\naliases = ["List 2"]\n'
NO_VEHICLE_TWICE = '.restrictions.twice]\neach = "vehicle"\nper = "kind"\nmeasure = "kind.count()"\nmax = 1\n'
DOUBLES = f"[per-team]\nsize = 2\nlimit = 200\n[per-team{NO_VEHICLE_TWICE}"
TEAMS = '[teams]\nGreens = ["Ben", "Aino"]\n'
SMALL, LARGE = "Jeep\nSniper", "Helicopter\nVeterans (10)"


def by_label(result):
    return {item["label"]: (item["limit"], item["totals"]["points"], item["passes"]) for item in counted(result)}


@pytest.mark.parametrize(
    "files",
    [
        {"ben-small.txt": SMALL, "BenLarge.txt": LARGE},
        {"small/ben.txt": SMALL, "Ben Carter/300.txt": LARGE},
        {"ben.txt": f"Limit: 150\n{SMALL}", "ben (2).txt": f"List: The large one\n{LARGE}"},
        {"a.eml": mail(SMALL, subject="Small list"), "b.eml": mail(LARGE, day=2, subject="Large list")},
        {"a.eml": mail("Hi!", files={"list 1.txt": SMALL, "list 2.txt": LARGE})},
        {
            "ben.xlsx": workbook(
                {"Small": [["Unit"], ["Jeep"], ["Sniper"]], "Large": [["Unit"], ["Helicopter"], ["Veterans (10)"]]}
            )
        },
        {"a.csv": as_csv([["Name", "Your small list", "Your 300-point list"], ["Ben Carter", SMALL, LARGE]])},
        {"a.csv": as_csv([["Name", "List 1", "Total 1", "List 2", "Total 2"], ["Ben Carter", SMALL, 50, LARGE, 190]])},
        {
            "a.csv": as_csv(
                [["Name", "Category", "List"], ["Ben Carter", "small", SMALL], ["Ben Carter", "Large", LARGE]]
            )
        },
        {"a.csv": as_csv([["Name", "Game size", "List"], ["Ben Carter", 150, SMALL], ["Ben Carter", 300, LARGE]])},
        {
            "a.csv": as_csv(
                [["Name", "Small", "Large"], ["Ben Carter", "Jeep\nMortar", LARGE], ["Ben Carter", SMALL, ""]]
            )
        },
    ],
)
def test_each_list_finds_its_label_and_limit(judge, files):
    event(TWO_LISTS)
    for name, content in files.items():
        write(f"in/{name}", content)
    result = judge("--strict")
    assert (by_label(result), result.status) == ({"small": (150, 50, True), "large": (300, 190, True)}, 0)


def test_a_list_cannot_choose_the_larger_limit_for_both(judge):
    event(TWO_LISTS)
    write("in/ben-small.txt", f"Limit: 300\n{LARGE}")
    assert by_label(judge()) == {"small": (150, 190, False)}
    write("in/ben-large.txt", LARGE)
    write("in/ben-small.txt", SMALL)
    write("in/ben.txt", "Limit: 300\nJet")
    assert event_problems(judge()) == [("duplicate-entrant", "Ben Carter")]


def test_a_list_with_no_label_does_not_pass_and_the_missing_ones_are_named(judge):
    event('entrants = ["Ben"]\n[lists.a]\n[lists.b]')
    write("in/ben.txt", f"List: What a day\n{SMALL}")
    result = judge()
    assert (result.status, [code for code, _ in event_problems(result)]) == (
        1,
        ["unknown-label", "missing-list", "missing-list"],
    )


def test_two_list_columns_without_labels_may_be_one_army(judge):
    event(TWO_LISTS)
    write("in/a.csv", as_csv([["Name", "Army list", "Army list, continued"], ["Ben Carter", SMALL, LARGE]]))
    assert judge().json["lists"][0]["problems"][0]["code"] == "unclear-column"


def test_a_rule_across_a_players_lists(judge, papers):
    event(f"{TWO_LISTS}[per-player{NO_VEHICLE_TWICE}")
    write("in/ben-small.txt", SMALL)
    write("in/ben-large.txt", LARGE)
    assert judge().status == 0
    write("in/ben-large.txt", f"{LARGE}\nJeep")
    result = judge()
    assert (result.status, event_problems(result)) == (1, [("twice", "twice")])
    assert [(item["verdict"], item["passes"]) for item in result.json["lists"]] == [("legal", False)] * 2
    papers()
    assert all(f"Ben Carter ({label})" in text_of("out/booklet.pdf") for label in ("small", "large"))


def test_a_teams_problem_shows_in_every_paper_of_each_member(judge, papers):
    event(DOUBLES + TEAMS)
    write("in/ben.txt", SMALL)
    write("in/aino.txt", "Jeep\nVeterans (10)\nVeterans (5)")
    result = judge()
    assert [[each["code"] for each in item["entry_problems"]] for item in result.json["lists"]] == [
        ["over-limit", "twice"]
    ] * 2
    table = papers().out
    assert table.count("entry breaks a rule") == 3
    for file in ("summary.csv", "summary.html", "booklet.pdf", "replies/Ben.txt", "replies/Aino.txt"):
        assert "210 points (160 + 50), 10 over the shared limit of 200" in text_of(f"out/{file}")
    assert "is legal" not in text_of("out/replies/Ben.txt")


def test_a_teams_waiver_lapses_when_either_list_changes(run, judge):
    event(DOUBLES + TEAMS)
    write("in/ben.txt", SMALL)
    write("in/aino.txt", "Jeep\nMortar")
    run("event", "waive", "event.toml", "in", "--player", "Ben", "--reason", "New players")
    assert [(item["passes"], item["marks"]) for item in judge().json["lists"]] == [(True, ["waived"])] * 2
    write("in/aino.txt", "Jeep\nSniper")
    assert [item["passes"] for item in judge().json["lists"]] == [False] * 2


@pytest.mark.parametrize(
    "rows",
    [
        [["Team", "Player", "List"], ["Greens", "Ben", SMALL], ["greens ", "Aino", "Jeep\nMortar"]],
        [
            ["Team name", "Player 1", "Email 1", "List 1", "Player 2", "Email 2", "List 2"],
            ["Greens", "Ben", "b@example.org", SMALL, "Aino", "a@example.org", "Jeep\nMortar"],
        ],
        [
            ["Team", "First player", "Second player", "First player's list", "Second player's list"],
            ["Greens", "Ben", "Aino", SMALL, "Jeep\nMortar"],
        ],
        [["Team", "Player 2", "Player 1", "List 1", "List 2"], ["Greens", "Aino", "Ben", SMALL, "Jeep\nMortar"]],
    ],
)
def test_a_form_gives_the_teams(judge, rows):
    event(DOUBLES)
    write("in/form.csv", as_csv(rows))
    result = judge()
    lists = result.json["lists"]
    assert [(item["player"], item["team"], item["totals"]["points"]) for item in lists] == [
        ("Ben", "Greens", 50),
        ("Aino", "Greens", 60),
    ]
    assert (event_problems(result), [item["needs_look"] for item in lists]) == ([("twice", "twice")], [False] * 2)
    assert [item["email"] for item in lists] in ([None] * 2, ["b@example.org", "a@example.org"])


@pytest.mark.parametrize("team", ["The Greens", ""])
def test_nobody_escapes_the_teams_rules_by_the_name_of_the_team(judge, team):
    event(DOUBLES)
    write("in/form.csv", as_csv([["Team", "Player", "List"], ["Greens", "Ben", SMALL], [team, "Aino", SMALL]]))
    assert [item["passes"] for item in judge().json["lists"]] == [False] * 2


def test_until_all_lists_are_in_only_what_is_certain_is_an_error(judge):
    event(DOUBLES + "[per-team.restrictions.some]\nmeasure = \"count('mortar')\"\nmin = 1\n" + TEAMS)
    write("in/ben.txt", SMALL)
    assert event_problems(judge()) == [("missing-entrant", "Aino"), ("unchecked-restriction", "Greens")]
    write("in/ben.txt", "2x Jeep")
    assert event_problems(judge())[0] == ("twice", "twice")
    write("in/ben.txt", SMALL)
    write("in/aino.txt", "Truck")
    assert event_problems(judge()) == [("some", "some")]


def test_lists_keep_their_own_prices_when_they_are_read_together(judge):
    rules = "[units.sniper]\ncost = \"10 * copy + count('jeep')\"\n[per-team.restrictions.dear]\nmeasure = \"total('points', 'sniper')\"\nmax = 1\n"
    event(rules + TEAMS)
    write("in/ben.txt", SMALL)
    write("in/aino.txt", "Sniper")
    assert judge().json["problems"][0]["actual"] == 11 + 10


def test_a_team_may_restate_a_restriction_of_the_game(judge):
    event("[per-team.restrictions.support-cap]\nmax = 5\n" + TEAMS)
    write("in/ben.txt", "3x Sniper")
    write("in/aino.txt", "2x Mortar")
    assert judge().status == 0
    write("in/aino.txt", "3x Mortar")
    assert event_problems(judge()) == [("support-cap", "support-cap")]


@pytest.mark.parametrize(
    ("rules", "line", "said"),
    [
        ('deadline = "3 May"', 4, "must be a date and time"),
        ('deadline = "2030-02-30"', 4, "must be a date and time"),
        ('entrants = [\n{ name = "A", emial = "a@b" }]', 5, 'did you mean "email"'),
        ('entrants = [\n{ name = "A", email = "a at b" }]', 5, "not an e-mail address"),
        ('entrants = [\n{ name = "A", language = "Hungarian" }]', 5, "code of a language"),
        ('entrants = [\n{ email = "a@b" }]', 5, '"name" is missing'),
        ('entrants = ["Ben",\n{ name = "Benjamin", aliases = "ben" }]', 5, "cannot be told apart"),
        ("[lists.small]\nlimit = 0", 5, "above 0"),
        ('[lists.small]\n[lists.large]\naliases = ["Small"]', 5, "does not tell"),
        ('entrants = ["Ben", "Aino"]\n[teams]\nA = ["Ben", "Aion"]', 6, 'did you mean "Aino"'),
        ('entrants = ["Ben"]\n[teams]\nA = ["Ben"]\nB = ["Ben"]', 7, "already in the team A"),
        ('[per-team]\nsize = 2\n[teams]\nA = ["Ben"]', 7, "must have 2"),
        ("[per-team]\nlimit = 400", 4, "neither names its teams"),
        ("[per-player.restrictions.x]\nmax = 1\nmeasure = \"count('vehicel')\"", 6, '"vehicle"'),
        ('[[decisions]]\nplayer = "Ben"\nwaive = "banned"\nreason = "Why not"', 4, "event waive"),
        ('catalog-files = ["../catalog.toml"]', 4, "not beside the event"),
    ],
)
def test_a_mistake_in_the_event_is_an_error_with_its_line(run, rules, line, said):
    result = run("check", write("a.txt", SMALL), "--event", event(rules))
    assert (result.status, result.out) == (2, "")
    assert said in result.err
    assert f"event.toml:{line}\n" in result.err


def test_the_doubles_example_is_checked_as_the_manual_says(check):
    folder = ROOT / "examples" / "garden-doubles"
    result = check("--event", folder / "event.toml", folder / "responses.csv")
    assert {item["team"]: item["passes"] for item in result.json["lists"]} == {"Green Giants": True, "Tan Lines": False}
    assert event_problems(result) == [("no-vehicle-twice", "no-vehicle-twice")]


def test_a_later_row_may_correct_the_teams_name(judge):
    event(DOUBLES)
    rows = [
        ["Grens", "Ben", "b@example.org", SMALL],
        ["Greens", "Aino", "a@example.org", "Truck"],
        ["Greens", "Ben", "b@example.org", SMALL],
    ]
    write("in/form.csv", as_csv([["Team", "Player", "Email", "List"], *rows]))
    assert [(item["team"], item["passes"]) for item in counted(judge())] == [("Greens", True)] * 2


def test_two_lists_in_one_row_do_not_replace_each_other(judge):
    event(DOUBLES + TEAMS)
    write(
        "in/form.csv",
        as_csv([["Player 1", "List 1", "Player 2", "List 2"], ["Ben", "Jeep\n9x Sniper", "Ben", "Jeep\n3x Sniper"]]),
    )
    assert ("duplicate-entrant", "Ben") in event_problems(judge())


@pytest.mark.parametrize(
    "rows",
    [
        [["Name", "Small", "Large"], ["Ben Carter", LARGE, ""]],
        [["Name", "Which list?", "List", "Or upload your list"], ["Ben Carter", "small", LARGE, ""]],
    ],
)
def test_a_column_that_nobody_filled_in_changes_no_label(judge, rows):
    event(TWO_LISTS)
    write("in/form.csv", as_csv(rows))
    assert by_label(judge()) == {"small": (150, 190, False)}


def test_each_label_has_a_blank_list_that_comes_back_labelled(run, judge):
    run("event", "blank", event(TWO_LISTS))
    for name, label, units in (("a", "small", SMALL), ("b", "large", LARGE)):
        blank = Path(f"event-blank-list-{label}.txt").read_text("utf-8")
        write(f"in/{name}.txt", blank.replace("Player: ", "Player: Ben Carter").replace("\n\n\n", f"\n\n{units}\n", 1))
    assert by_label(judge()) == {"small": (150, 50, True), "large": (300, 190, True)}
