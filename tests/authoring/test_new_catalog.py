import shutil
from pathlib import Path

import pytest

from listbuilder import load_catalog
from listbuilder.authoring import new_catalog
from listbuilder.catalog.finding import user_folder
from listbuilder.problems import file_error


def test_a_new_catalog_works_at_once(run):
    assert run("catalog", "new", "my-club").status == 0
    assert run("catalog", "lint", "my-club").out == "no problems\n"
    assert run("catalog", "test", "my-club").out == "2 passed\n"
    assert run("check", "my-club/examples/first-list.toml").status == 0


@pytest.mark.parametrize(
    ("folder", "id", "name"),
    [
        ("pond_war", "pond-war", "Pond war"),
        ("games/Őrs's Sci-Fi 2", "őrs-s-sci-fi-2", "Őrs's Sci-Fi 2"),
        ("Окопы", "окопы", "Окопы"),
    ],
)
def test_it_is_named_after_its_folder(run, folder, id, name):
    run("catalog", "new", folder)
    catalog = load_catalog(Path(folder))
    assert (catalog.id, catalog.name) == (id, name)


@pytest.mark.parametrize("name", ["catalog.toml", "tests.toml", "examples/first-list.toml"])
def test_nothing_is_written_if_any_file_exists(run, name):
    mine = Path("game", name)
    mine.parent.mkdir(parents=True)
    mine.write_text("mine")
    result = run("catalog", "new", "game")
    assert (result.status, "exists already" in result.err) == (2, True)
    assert [(path, path.read_text()) for path in Path().rglob("*.toml")] == [(mine, "mine")]


@pytest.mark.parametrize("folder", ["Army Men Combat", "game.toml", "+++"])
def test_a_name_that_would_not_work_is_refused(run, folder):
    assert run("catalog", "new", folder).status == 2
    assert not list(Path().iterdir())


def test_a_failed_write_leaves_no_file_in_the_way(run, monkeypatch):
    def write_all_but_the_tests(path, text):
        if path.name == "tests.toml":
            raise file_error("cannot-write", str(path), "no space left")
        write(path, text)

    write = new_catalog.write_atomically
    monkeypatch.setattr(new_catalog, "write_atomically", write_all_but_the_tests)
    assert run("catalog", "new", "game").status == 2
    assert not list(Path().rglob("*.toml"))


def test_the_list_of_games_shows_an_installed_one_beside_a_broken_one(run):
    folder = Path(run("catalog", "list", "--format", "json").json["folder"])
    run("catalog", "new", folder / "mine")
    shutil.copy(folder / "mine/catalog.toml", folder / "twin.toml")
    (folder / "broken.toml").write_text("id = ")
    listed = run("catalog", "list", "--format", "json").json
    assert [catalog["id"] for catalog in listed["catalogs"] if not catalog["bundled"]] == ["mine", "mine"]
    assert [problem["code"] for problem in listed["problems"]] == ["bad-syntax", "name-clash"]
    assert "100 or 200 points" in run("catalog", "list").out


def test_an_author_is_told_when_the_installed_copy_is_read(run):
    run("catalog", "new", "mine")
    assert run("catalog", "lint", "mine").err == ""
    shutil.copytree("mine", user_folder() / "mine")
    assert "write ./mine" in run("catalog", "lint", "mine").err
    assert run("catalog", "lint", "./mine").err == ""
