"""All of a player's lists as one file."""

from pathlib import Path

import pytest

from listbuilder import FileError, load_catalog
from listbuilder.web.backup import backup, restore
from listbuilder.web.folder_store import FolderStore
from listbuilder.web.scratch import files_under, zip_of
from tests.battlescribe.support import FEN_WARS
from tests.support import ROOT

HOUSE_RULES = b'id = "a-house"\nname = "House"\nextends = "hedgerow"\n'


def contents(store, shelf):
    return {entry.key: store.read(shelf, entry.key) for entry in store.entries(shelf)}


@pytest.fixture
def store():
    return FolderStore(Path("lists").absolute())


def test_a_backup_restores_every_shelf_on_another_device(store, monkeypatch):
    kept = {
        "lists": {"Őrség.toml": b"# mine\r\n", "copy.toml": b"# mine\r\n"},
        "games": {"Őrség.toml": b"{}"},
        "settings": {"a.json": b"1"},
    }
    for shelf, files in kept.items():
        for key, content in files.items():
            store.write(shelf, key, content, None)
    content = backup(store)
    monkeypatch.setenv("LISTBUILDER_DATA", str(Path("other").absolute()))
    other = FolderStore(Path("other/lists").absolute())
    assert restore(other, content) == 2
    assert {shelf: contents(other, shelf) for shelf in kept} == kept


def test_a_backup_carries_the_games_that_the_player_added(store, monkeypatch):
    sources = files_under(ROOT / "examples/hedgerow"), {"house.toml": HOUSE_RULES}
    games = [store.add_catalog(files) for files in (*sources, files_under(FEN_WARS.write(Path("fen"), "xml")))]
    digests = {game.id: game.digest for game in games}
    content = backup(store)
    monkeypatch.setenv("LISTBUILDER_DATA", str(Path("other").absolute()))
    restore(store, content)
    assert {id: load_catalog(id).digest for id in digests} == digests


def test_a_restore_keeps_the_installed_version_of_a_game(store):
    house = 'id = "house"\nname = "House"\nextends = "battlesystem"\nversion = "{}"\n'
    store.add_catalog({"house.toml": house.format(1).encode()})
    content = backup(store)
    store.add_catalog({"house.toml": house.format(2).encode()})
    restore(store, content)
    assert load_catalog("house").version == "2"


def test_a_game_that_cannot_be_added_does_not_hold_back_the_lists(store):
    content = zip_of({"catalogs/2 a-house.zip": zip_of({"catalog.toml": HOUSE_RULES}), "lists/a.toml": "a"})
    with pytest.raises(FileError, match="hedgerow"):
        restore(store, content)
    assert contents(store, "lists") == {"a.toml": b"a"}


def test_a_restore_replaces_nothing_and_a_second_adds_nothing(store):
    store.write("lists", "a.toml", b"new", None)
    store.write("settings", "a.json", b"new", None)
    content = zip_of({"lists/a.toml": "old", "games/a.toml": "game", "settings/a.json": "old"})
    assert [restore(store, content), restore(store, content)] == [1, 0]
    assert contents(store, "lists") == {"a.toml": b"new", "a-2.toml": b"old"}
    assert contents(store, "games") == {"a-2.toml": b"game"}
    assert contents(store, "settings") == {"a.json": b"new"}


def test_a_backup_that_was_unpacked_and_zipped_again_restores(store):
    content = zip_of({"backup/lists/a.toml": "a", "__MACOSX/backup/lists/._a.toml": "x", "lists/../../b.toml": "b"})
    assert restore(store, content) == 1
    assert contents(store, "lists") == {"a.toml": b"a"}


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"not a zip", "damaged"),
        (zip_of({"lists/a.toml": "a"})[:-9], "damaged"),
        (zip_of({"photo.jpg": "x"}), "not a backup"),
        (zip_of({"lists/a.toml": "a", "lists/b.toml": "#" * 2_000_000}), "limit of 1 MB"),
    ],
    ids=range(4),
)
def test_a_bad_backup_gets_its_cause_and_adds_nothing(store, content, words):
    with pytest.raises(FileError, match=words):
        restore(store, content)
    assert store.entries("lists") == []


def test_a_stored_backup_with_a_game_restores(store):
    assert restore(store, (ROOT / "tests/stored-files/backup-with-a-game.zip").read_bytes()) == 1
    assert load_catalog("club-rules").id == "club-rules"
