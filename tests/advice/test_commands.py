from pathlib import Path

import pytest

OVER = """catalog = "army-men-combat"
limit = 150  # As agreed.

[[units]]
unit = "veterans"  # The old guard.
size = 10

[[units]]
unit = "riflemen"
size = 10
options = ["grenades", "bazooka", "bayonets"]
"""
EMPTY = 'catalog = "army-men-combat"\nlimit = 150\n'


def saved(text, name="list.toml"):
    Path(name).write_text(text, encoding="utf-8")
    return name


def test_fix_shows_numbered_ways_and_whether_the_first_is_proven(run):
    result = run("fix", saved(OVER))
    assert result.status == 0
    assert result.out.startswith(
        "1. 150 / 150 points: keeps the most\n   remove Grenades from Riflemen\n\n2. 145 / 150 points: "
    )
    assert "proven best" in result.out


@pytest.mark.parametrize(
    ("game", "text", "meant"),
    [
        ("army-men-combat", "10 Veterns with bayonets", "10 Veterans with bayonets"),
        ("army-men-combat", "Jeep\ntwo snipres", "Jeep\n2x Sniper"),
        ("army-men-combat", "Veterns - 90 pts\n  - bayonets", "Veterans (10): bayonets"),
        ("army-men-combat", "Veterans - 90 pts\n  - bayonts", "Veterans (10): bayonets"),
        ("army-men-combat", "- 10 Riflemen\n- Bazoka\n- Light tnak", "10 Riflemen: bazooka\nLight tank"),
        ("army-men-combat", "2 db mesterlövés", "2x Sniper"),
        ("mud-and-blood", "Grup: 4 riflemn with smg, 2 bombers", "Group: 4 riflemen with smg, 2 bombers"),
        ("mud-and-blood", "Группа\n  4 стрелкв", "Group: 4 riflemen"),
        ("battlesystem", "8 Hevy cavalry, iregular", "8 Heavy cavalry, irregular"),
    ],
)
def test_a_misspelt_name_in_a_text_is_refused_and_its_fix_keeps_the_rest_of_the_line(run, game, text, meant):
    def checked(path):
        return run("check", path, "--catalog", game, "--limit", 300, "--format", "json").json["lists"][0]

    misspelt = checked(saved(text, "list.txt"))
    assert (misspelt["verdict"], "did you mean" in misspelt["problems"][0]["help"]) == ("illegal", True)
    assert run("fix", "list.txt", "--catalog", game, "--limit", 300, "-o", "fixed.toml").status == 0
    assert checked("fixed.toml")["units"] == checked(saved(meant, "meant.txt"))["units"]


def test_json(run):
    answer = run("fix", saved(OVER), "--format", "json").json
    assert (answer["format"], answer["proven"]) == (1, True)
    assert answer["suggestions"][0] == {
        "label": "keeps the most",
        "edits": [{"description": "remove Grenades from Riflemen"}],
        "totals": {"points": 150},
    }


@pytest.mark.parametrize(("command", "text"), [("fix", OVER), ("complete", EMPTY)])
@pytest.mark.parametrize("output", ["best.toml", "best.txt"])
def test_the_written_list_is_legal(run, command, text, output):
    assert run(command, saved(text), "-o", output).status == 0
    (checked,) = run("check", output, "--format", "json").json["lists"]
    assert (checked["verdict"], checked["totals"]) == ("legal", {"points": 150})


def test_the_input_is_replaced_only_with_force_and_keeps_its_comments(run):
    path = Path(saved(OVER))
    assert (run("fix", path, "-o", path).status, path.read_text()) == (2, OVER)
    assert run("fix", path, "-o", path, "--force").status == 0
    text = path.read_text()
    assert ("# As agreed." in text, "# The old guard." in text, "grenades" in text) == (True, True, False)


def test_a_catalog_path_follows_the_list_to_another_folder(run):
    saved('id = "house"\nextends = "army-men-combat"', "house.toml")
    assert run("fix", saved(OVER.replace("army-men-combat", "house.toml")), "-o", "out/best.toml").status == 0
    assert run("check", "out/best.toml").status == 0


@pytest.mark.parametrize(("command", "text"), [("fix", OVER), ("complete", EMPTY)])
def test_an_event_is_obeyed_but_not_saved(run, command, text):
    event = saved('name = "Cup"\ncatalog = "army-men-combat"\nlimit = 120\nban = ["bazooka", "vehicle"]', "cup.toml")
    assert run(command, saved(text), "--event", event, "-o", "best.toml").status == 0
    assert run("check", "best.toml", "--event", event).status == 0
    assert "limit = 150" in Path("best.toml").read_text()


@pytest.mark.parametrize("command", ["fix", "complete"])
def test_with_no_legal_list_nothing_is_written(run, command):
    result = run(command, saved('unread = ["2 tnaks"]\n' + OVER), "-o", "best.toml")
    assert (result.status, "2 tnaks" in result.out, Path("best.toml").exists()) == (1, True, False)


def test_complete_says_that_it_needs_a_limit(run):
    path = saved('catalog = "mud-and-blood"')
    result = run("complete", path)
    assert (result.status, "needs a limit" in result.out) == (2, True)
    assert run("complete", path, "--limit", 20).out.startswith("1. 20 / 20 men: ")


def test_only_and_without_take_several_names(run):
    answer = run("complete", saved(EMPTY), "--only", "sniper, jeep", "--without", "jeep", "--format", "json").json
    assert answer["suggestions"] == [
        {"label": "mostly Sniper", "edits": [{"description": "add 3 × Sniper"}], "totals": {"points": 30}}
    ]


@pytest.mark.parametrize(
    "arguments",
    [["fix", "missing.toml"], ["fix", "list.toml", "-o", "x.doc"], ["complete", "list.toml", "--only", "zzz"]],
)
def test_a_wrong_call(run, arguments):
    saved(OVER)
    result = run(*arguments)
    assert (result.status, result.out, result.err.startswith("error[")) == (2, "", True)


def test_prefer_most_puts_first_and_writes_the_fix_that_keeps_the_most(run):
    path = saved(EMPTY + '\nunits = [{ unit = "veterans", size = 10, count = 3, options = ["c4"] }]')
    plain = run("fix", path).out
    assert plain.splitlines()[0].endswith(": fewest edits") and "--prefer most puts it first" in plain
    assert run("fix", path, "--prefer", "most", "-o", "best.toml").out.startswith("1. 150 / 150 points: keeps the most")
    assert run("check", "best.toml", "--format", "json").json["lists"][0]["totals"] == {"points": 150}
