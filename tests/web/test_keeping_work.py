"""No work is lost: not to another tab, a full store, or a restart."""

from pathlib import Path

import pytest

from listbuilder.messages import Message
from listbuilder.problems import file_error
from listbuilder.storage.folders import recent_lists, remember_list
from listbuilder.web.app import App
from listbuilder.web.folder_store import Conflict, FolderStore
from tests.support import ROOT
from tests.web.page import GREEN, Page, new_app, store_list

FILE = Path("lists/green.toml")


def test_an_edit_keeps_the_files_comments(green):
    green.tap("Riflemen", "Bayonets")
    assert "# They hold the flower bed." in FILE.read_text()
    assert "bayonets" in FILE.read_text()


def test_looking_at_a_list_writes_nothing(green):
    green.tap("Riflemen", "Add units", "Share", "Play", "Activated")
    assert FILE.read_text() == GREEN


def test_a_tab_never_acts_on_a_list_that_another_has_changed(app, green):
    other = Page(app, "#/list/green.toml").tap("Riflemen")
    green.tap("Riflemen", "Delete")
    other.tap("Delete")  # Its first unit is now the sniper.
    assert "changed elsewhere" in other.text
    assert "sniper" in FILE.read_text()
    other.tap("Add units", "Add Jeep")
    assert ("riflemen" in FILE.read_text(), "jeep" in FILE.read_text()) == (False, True)


def test_a_change_during_the_edit_itself_leaves_both_versions(green, monkeypatch):
    write = FolderStore.write

    def write_second(store, *arguments):
        FILE.write_text(GREEN.replace("sniper", "mortar"))
        write(store, *arguments)

    monkeypatch.setattr(FolderStore, "write", write_second)
    green.tap("Add units", "Add Jeep")
    assert "kept as a copy" in green.text
    assert "mortar" in FILE.read_text()
    assert "jeep" in Path("lists/Green-2.toml").read_text()
    assert green.route == "#/list/Green-2.toml"


def test_a_full_store_is_told_and_the_edit_is_kept_until_there_is_room(green, monkeypatch):
    def refuse(*_):
        raise file_error("cannot-write", "green.toml", Message("the disk is full"))

    with monkeypatch.context() as patch:
        patch.setattr(FolderStore, "write", refuse)
        green.tap("Add units", "Add Jeep").send(route="#/")
        assert green.texts("alert") == [
            "The latest changes to Green are not saved: the disk is full. Download the list"
        ]
        assert green.reply["unsaved"]
        assert b"jeep" in green.tap("Download the list").download[1]
    green.send()
    assert green.texts("alert") == []
    assert "jeep" in FILE.read_text()


def test_a_tap_on_a_page_from_before_a_restart_does_nothing_else(green):
    green.tap("Riflemen")
    green.app = new_app()
    assert "out of date" in green.tap("Delete").text
    assert FILE.read_text() == GREEN


def test_a_deleted_list_comes_back_whole(green):
    green.tap("More", "Delete the list", "Delete")
    assert not FILE.exists()
    green.tap("Undo")
    assert FILE.read_text() == GREEN


def test_a_damaged_list_is_shown_as_such_and_left_alone(app):
    store_list("[[units]\n")
    page = Page(app)
    assert "cannot be read" in page.texts("tile")[0]
    assert "green.toml:1" in page.tap("green").text
    assert FILE.read_text() == "[[units]\n"


def test_a_copy_never_takes_the_name_of_another_list(app):
    store_list(GREEN, "green company.toml")
    assert Page(app).tap("Green Company", "Copy to my lists").route == "#/list/Green%20Company-2.toml"


def test_the_terminal_editors_lists_are_shared_both_ways():
    elsewhere = Path("club.toml").absolute()
    elsewhere.write_text(GREEN)
    remember_list(elsewhere)
    page = Page(App(FolderStore(Path("lists").absolute(), shares_recent=True)))
    page.tap("Green", "Add units", "Add Jeep", "More", "Make a copy")
    assert "jeep" in elsewhere.read_text()
    assert recent_lists() == [Path("lists/Green (copy).toml").absolute(), elsewhere]


@pytest.mark.parametrize("key", ["../secret.toml", "..\\secret.toml", "/secret.toml", "notes.txt", "", ".hidden.toml"])
def test_the_store_holds_only_the_lists_of_its_folder(key):
    Path("secret.toml").write_text(GREEN)
    for name in ("notes.txt", ".hidden.toml"):
        store_list(GREEN, name)
    store = FolderStore(Path("lists").absolute())
    assert (store.read("lists", key), store.entries("lists")) == (None, [])


def test_the_store_writes_only_over_what_was_read():
    store_list()
    with pytest.raises(Conflict):
        FolderStore(Path("lists")).write("lists", "green.toml", b"", None)
    assert FILE.read_text() == GREEN


def test_a_backup_brings_back_a_deleted_list_with_its_game(green):
    saved = green.tap("Play", "Next round").send(route="#/settings").tap("Back up all lists").download
    green.send(route="#/list/green.toml").tap("More", "Delete the list", "Delete", "Settings").pick("Restore", [saved])
    assert FILE.read_text() == GREEN
    assert green.send(route="#/play/green.toml").texts("round")[0] == "Round 2"


def test_undoing_a_deletion_brings_back_the_game_too(green):
    green.tap("Play", "Next round", "List", "More", "Delete the list", "Delete", "Undo")
    assert green.send(route="#/play/green.toml").texts("round")[0] == "Round 2"


def test_a_bundled_example_is_never_one_of_the_players_lists():
    remember_list(ROOT / "catalogs/army-men-combat/examples/green-company.toml")
    assert FolderStore(Path("lists"), shares_recent=True).entries("lists") == []
