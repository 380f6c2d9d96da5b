"""`catalog add` and `catalog remove`."""

import shutil
from pathlib import Path

import pytest

from listbuilder import load_catalog
from listbuilder.catalog.finding import BUNDLED_FOLDER, data_folder, user_folder
from tests.support import ROOT, marked_language

POND = 'id = "pond"\nversion = "1"\n[resources.points]\n[units.frog]\ncost = 5\n'


def write(path, text):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_text(text, "utf-8")
    return path


def data_files():
    return {path: path.is_file() and path.read_bytes() for path in data_folder().rglob("*")}


def price(id):
    return load_catalog(id).units["frog"].cost["points"].constant


def test_a_folder_works_by_its_id_once_the_original_is_gone(run):
    shutil.copytree(ROOT / "examples/hedgerow", "games/hedge row")
    write("games/hedge row/diary.txt", "private")
    assert run("catalog", "add", "games\\hedge row\\").status == 0
    shutil.rmtree("games")
    assert run("catalog", "test", "hedgerow").out == run("catalog", "test", ROOT / "examples/hedgerow").out
    assert not list(data_folder().rglob("diary.txt"))
    assert run("catalog", "remove", "Hedgerow").out == 'Removed "hedgerow".\n'
    assert data_files() == {user_folder(): False}


def test_a_single_file_comes_without_its_neighbours(run):
    write("examples/other.toml", "")
    result = run("catalog", "add", write("game.toml", POND), "--format", "json").json
    assert (result["catalog"]["id"], result["replaced"], result["problems"]) == ("pond", [], [])
    assert run("check", write("list.toml", 'catalog = "pond"\nunits = [{ unit = "frog" }]')).status == 0
    assert not (user_folder() / "pond/examples").exists()


def test_house_rules_bring_the_bases_that_they_name_by_path(run):
    write("src/game/catalog.toml", 'include = ["parts\\\\more.toml"]\n' + POND)
    write("src/game/parts/more.toml", "units.toad.cost = 1")
    write("src/club/club.toml", 'id = "club"\nextends = "../game/" # Ours.\nunits.frog.cost = 6')
    write("src/cup.toml", 'id = "cup"\nextends = "club\\\\club.toml"\nunits.toad.cost = 2')
    assert run("catalog", "add", "src/cup.toml").status == 0
    digest = load_catalog("src/cup.toml").digest
    shutil.rmtree("src")
    assert (load_catalog("cup").digest, price("cup")) == (digest, 6)
    assert [one["id"] for one in run("catalog", "list", "--format", "json").json["catalogs"] if not one["bundled"]] == [
        "cup"
    ]


def test_a_bundled_base_is_named_by_its_id(run):
    base = (BUNDLED_FOLDER / "army-men-combat").as_posix()
    assert run("catalog", "add", write("club.toml", f'id = "club"\nextends = "{base}"')).status == 0
    assert 'extends = "army-men-combat"' in (user_folder() / "club/catalog.toml").read_text("utf-8")


def test_an_update_says_what_it_replaces(run):
    run("catalog", "add", write("game.toml", POND))
    result = run("catalog", "add", write("game.toml", POND.replace('"1"', '"2"').replace("5", "7")))
    assert ("It replaces version 1." in result.out, price("pond")) == (True, 7)
    assert [path.name for path in data_folder().glob("*/*")] == ["pond"]


@pytest.mark.parametrize(
    "text", [POND + "cots = 1", "id = ", 'id = "pond"\nextends = "pond"', POND.replace("pond", "battlesystem")]
)
def test_a_catalog_that_would_not_work_changes_nothing(run, text):
    run("catalog", "add", write("game.toml", POND))
    before = data_files()
    result = run("catalog", "add", write("game.toml", text), "--format", "json")
    assert (result.status, len(result.json["problems"]), data_files()) == (2, 1, before)


def test_a_full_disk_changes_nothing(run, monkeypatch):
    def refuse(descriptor):
        raise OSError(28, "full")

    run("catalog", "add", write("game.toml", POND))
    before = data_files()
    monkeypatch.setattr("os.fsync", refuse)
    result = run("catalog", "add", "game.toml")
    assert (result.status, "no space left" in result.err, data_files()) == (2, True, before)


@pytest.mark.parametrize("command", [("add", "game.toml"), ("remove", "pond")])
@pytest.mark.parametrize("name", ["mine.toml", "catalog.toml", "pond/catalog.toml"])
def test_what_was_written_by_hand_is_kept(run, command, name):
    run("catalog", "add", write("other.toml", POND.replace("pond", "lake")))
    if name.startswith("pond"):
        run("catalog", "add", write("game.toml", POND))
    write("game.toml", POND)
    write(user_folder() / name, POND + "# My note.")
    result = run("catalog", *command, "--format", "json").json
    [removal] = result.get("replaced") or result["removed"]
    kept = Path(removal["kept_at"])
    assert (kept / "catalog.toml" if kept.is_dir() else kept).read_text("utf-8").endswith("# My note.")
    assert price("lake") == 5


def test_adding_the_installed_copy_does_nothing(run):
    run("catalog", "add", write("game.toml", POND))
    before = data_files()
    assert "installed already" in run("catalog", "add", user_folder() / "pond").out
    assert data_files() == before


def test_another_catalog_keeps_its_folder_whatever_the_letter_case(run):
    write(user_folder() / "Pond/catalog.toml", POND.replace("pond", "lake").replace("5", "9"))
    run("catalog", "add", write("game.toml", POND))
    assert (price("pond"), price("lake"), load_catalog("pond").path.parent.name) == (5, 9, "pond-2")


@pytest.mark.parametrize("id", ["army-men-combat", "..", ".", "", "../..", "pond/", "game.toml", "pnod"])
def test_only_an_installed_id_can_be_removed(run, id):
    run("catalog", "add", write("game.toml", POND))
    before = data_files()
    assert (run("catalog", "remove", id).status, data_files(), Path("game.toml").exists()) == (2, before, True)


def test_removing_a_link_leaves_what_it_leads_to(run):
    write("mine/catalog.toml", POND)
    user_folder().mkdir()
    (user_folder() / "pond").symlink_to(Path("mine").resolve(), target_is_directory=True)
    assert run("catalog", "remove", "pond").status == 0
    assert (list(user_folder().iterdir()), price("./mine")) == ([], 5)


def test_a_broken_catalog_can_be_removed(run):
    write(user_folder() / "pond/catalog.toml", "id = ")
    assert (run("catalog", "remove", "pond").status, list(user_folder().iterdir())) == (0, [])


def test_house_rules_are_not_left_without_their_base_unawares(run):
    run("catalog", "add", write("game.toml", POND))
    run("catalog", "add", write("club.toml", 'id = "club"\nextends = "pond"\nban = ["frog"]'))
    assert "remove club first" in run("catalog", "remove", "pond").err
    assert "cannot be used" in run("catalog", "add", write("game.toml", POND.replace("frog", "newt"))).out


def test_all_that_they_print_is_a_message(run):
    write(user_folder() / "pond.toml", POND)
    with marked_language() as language:
        commands = (("add", write("game.toml", POND)), ("remove", "pond"))
        lines = [line for one in commands for line in run("catalog", *one, "--lang", language).out.splitlines()]
    assert (len(lines), {line[0] for line in lines}) == (5, {"⟦"})
