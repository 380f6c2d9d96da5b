"""Every command that takes a catalog, with BattleScribe data."""

import io
import shutil
import zipfile
from dataclasses import replace
from email.message import EmailMessage
from pathlib import Path

import pytest

from listbuilder import check, read_list
from listbuilder.catalog.battlescribe import game as game_module
from listbuilder.catalog.finding import user_folder
from listbuilder.formats.toml_updating import update_toml
from listbuilder.formats.toml_writer import write_toml
from tests.battlescribe import builder as b
from tests.battlescribe.support import FEN_WARS, LEVY, MOB, REEVE, WARBAND, load, read

ROSTER = b.as_xml(FEN_WARS.roster(WARBAND))


@pytest.fixture(autouse=True)
def game(tmp_path):
    """Works in a folder with the data, the same as GitHub zips it, and a roster."""
    game = load(tmp_path / "fen-main")
    Path("fen-main/README.md").write_text("Fen Wars")
    shutil.make_archive("fen", "zip", tmp_path, "fen-main")
    Path("army.ros").write_bytes(ROSTER)
    return game


def data_file(word, folder="fen-main"):
    return next(path for path in Path(folder).iterdir() if word in path.name.lower())


def change(word, old, new, folder="fen-main"):
    path = data_file(word, folder)
    text = path.read_text()
    assert old in text
    path.write_text(text.replace(old, new))


@pytest.mark.parametrize("form", ["folder", "zip", "system"])
def test_a_roster_finds_its_installed_game(run, monkeypatch, form):
    assert run("check", "army.ros").status == 2
    path = {"folder": "fen-main", "zip": "fen.zip", "system": str(data_file(".gst"))}[form]
    assert run("catalog", "add", path).status == 0
    assert run("check", "army.ros").status == 0
    for piped in (ROSTER, b"Fen Wars\n++ Patrol (Reed Wardens) ++\nReeve: Spear"):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(piped)))
        assert run("check", "-").status == 0
    assert "Fen Wars" in run("catalog", "list").out


def test_adding_again_replaces_and_removing_goes_by_name(run):
    run("catalog", "add", "fen.zip")
    assert "94" in run("check", "army.ros").out
    change("wardens", 'value="50"', 'value="55"')
    assert "replaces" in run("catalog", "add", "fen-main").out
    assert "99" in run("check", "army.ros").out
    assert run("catalog", "remove", "fen wars").status == 0
    assert run("check", "army.ros").status == 2


def test_a_misspelt_game_is_suggested_by_its_name(run):
    run("catalog", "add", "fen.zip")
    assert 'did you mean "Fen Wars"?' in run("check", "army.ros", "--catalog", "fen wras").err


def test_unreadable_and_missing_files_are_told(run):
    raiders = data_file("raiders")
    raiders.write_bytes(raiders.read_bytes()[:-40])
    data_file("armoury").unlink()
    added = run("catalog", "add", "fen-main", "--format", "json").json["problems"]
    linted = run("catalog", "lint", "fen-main", "--format", "json").json["problems"]
    assert [(one["code"], one["severity"]) for one in added] == [
        ("damaged-file", "warning"),
        ("missing-catalogue", "warning"),
    ]
    assert [one["code"] for one in linted] == ["damaged-file", "missing-catalogue"]
    assert run("catalog", "lint", "fen-main", "--format", "json").status == 1


def test_lint_finds_a_dangling_link(run):
    assert run("catalog", "lint", "fen.zip") == (0, "no problems\n", "")
    change("raiders", 'targetId="horn"', 'targetId="gone"')
    [problem] = run("catalog", "lint", "fen-main", "--format", "json").json["problems"]
    assert (problem["code"], "Horn" in problem["message"]) == ("dangling-link", True)


def test_show_gives_the_factions_and_then_one_faction_s_prices(run):
    assert "Bog Raiders" in run("catalog", "show", "fen.zip").out
    units = run("catalog", "show", "fen.zip", "--faction", "reed wardens", "--format", "json").json["units"]
    assert [(one["name"], one["cost"]["pts"], one["on_offer"]) for one in units] == [
        ("Reeve", 50, True),
        ("Levy", 44, True),
        ("Ferry", 40, True),
        ("Heron Rider", 35, False),
    ]
    assert "only in some lists" in run("catalog", "show", "fen.zip", "--faction", "Reed Wardens").out
    assert 'did you mean "Bog Raiders"' in run("catalog", "show", "fen.zip", "--faction", "Bog Riders").err


def test_diff_tells_prices_and_what_they_do_to_a_list(run):
    change("wardens", 'value="50"', 'value="55"')
    change("wardens", 'name="Pony"', 'name="Cob"')
    result = run("catalog", "diff", "fen.zip", "fen-main", "army.ros", "--format", "json").json
    assert [(one["path"], one["old"], one["new"]) for one in result["changes"]] == [
        (["Reed Wardens", "Reeve", "cost", "pts"], 50, 55),
        (["Reed Wardens", "Reeve", "Cob"], "Pony", "Cob"),
    ]
    assert "94 → 99" in run("catalog", "diff", "fen.zip", "fen-main", "army.ros").out
    assert run("catalog", "diff", "fen.zip", "army-men-combat").status == 2


def test_tests_stand_in_the_data_s_folder(run):
    assert "no tests" in run("catalog", "test", "fen-main").err
    Path("fen-main/army.ros").write_bytes(ROSTER)
    Path("fen-main/tests.toml").write_text('[[test]]\nname = "Watch"\nfile = "army.ros"\nverdict = "legal"\n')
    assert run("catalog", "test", "fen-main") == (0, "1 passed\n", "")


def test_odds_say_that_there_are_none(run):
    code, _, output = run("odds", "army.ros", "--catalog", "fen.zip")
    assert (code, "no attacks" in output) == (2, True)


def test_cards_are_printed_for_one_faction(run):
    assert "--faction" in run("cards", "fen.zip", "-o", "deck.md").err
    assert run("cards", "fen.zip", "--faction", "Bog Raiders", "-o", "deck.md").status == 0
    deck = Path("deck.md").read_text()
    assert ("Hag" in deck, "Mist" in deck, "Reeve" in deck) == (True, True, False)


@pytest.mark.parametrize("data", ["fen-main", "fen.zip"])
def test_an_event_s_limit_and_bans_apply_and_its_data_is_no_submission(run, data):
    Path("fen.zip").unlink() if data == "fen-main" else shutil.rmtree("fen-main")
    assert run("event", "new", "--catalog", data, "--limit", "100").status == 0
    event = Path("event.toml")
    event.write_text(event.read_text().replace("ban = []", 'ban = ["Hag"]'))
    Path("big.ros").write_bytes(b.as_xml(FEN_WARS.roster(b.force("Warband", "Reed Wardens", REEVE, LEVY, LEVY))))
    Path("hag.ros").write_bytes(b.as_xml(FEN_WARS.roster(b.force("Warband", "Bog Raiders", b.pick("Hag"), MOB))))
    lists = run("check", "--event", "event.toml", ".", "--format", "json").json["lists"]
    errors = {one["source"]: [p["code"] for p in one["problems"] if p["severity"] == "error"] for one in lists}
    assert errors == {"army.ros": [], "big.ros": ["over-limit"], "hag.ros": ["banned"]}
    run("event", "report", "event.toml", ".", "-o", "papers")
    assert any(Path("papers").glob("*.pdf"))


def test_many_rosters_load_their_installed_game_once(run, monkeypatch):
    run("catalog", "add", "fen.zip")
    data_file(".gst", next(user_folder().iterdir())).touch()
    loads, real = [], game_module.load_game
    monkeypatch.setattr(game_module, "load_game", lambda path: loads.append(path) or real(path))
    mail = EmailMessage()
    mail["From"] = "Ben <ben@example.org>"
    mail.set_content("Hi!\nHere is my list.\n")
    mail.add_attachment(ROSTER, "application", "octet-stream", filename="ben.ros")
    with zipfile.ZipFile("all.zip", "w") as archive:
        archive.writestr("ben.eml", bytes(mail))
        for number in range(5):
            archive.writestr(f"{number}.ros", ROSTER)
    assert [one["verdict"] for one in run("check", "all.zip", "--format", "json").json["lists"]] == ["legal"] * 6
    assert len(loads) == 1


@pytest.mark.parametrize("suffix", ["txt", "toml", "html", "pdf"])
def test_an_export_reads_back_with_its_further_limits_and_its_builder(run, game, suffix):
    Path("a.toml").write_text(write_toml(read(game, WARBAND)))
    Path("a.toml").write_text('builder = "new-recruit"\nother-limits = { favour = 2 }\n' + Path("a.toml").read_text())
    before = read_list("a.toml")
    assert run("export", "a.toml", "--catalog", "fen-main", "-o", f"b.{suffix}").status == 0
    after = read_list(f"b.{suffix}", game)
    assert (after.other_limits, after.builder) == ({"favour": 2}, "new-recruit")
    assert check(after, game).fingerprint == check(before, game).fingerprint


def test_saving_in_place_adds_further_limits_and_keeps_comments(game):
    roster = read(game, WARBAND)
    changed = replace(roster, other_limits={"favour": 2}, builder="new-recruit")
    update = update_toml("# Mine\n" + write_toml(roster), changed)
    assert (update.text.startswith("# Mine"), update.has_moved_comments) == (True, False)
    Path("a.toml").write_text(update.text)
    assert read_list("a.toml").other_limits == {"favour": 2}
