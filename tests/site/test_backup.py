"""All of a player's lists as one file."""

import io
import zipfile
from pathlib import Path

import pytest

from listbuilder import FileError
from listbuilder.web.backup import backup, restore
from listbuilder.web.folder_store import FolderStore


def contents(store, shelf):
    return {entry.key: store.read(shelf, entry.key) for entry in store.entries(shelf)}


def zip_with(files):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()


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


def test_a_restore_replaces_nothing_and_a_second_adds_nothing(store):
    store.write("lists", "a.toml", b"new", None)
    store.write("settings", "a.json", b"new", None)
    content = zip_with({"lists/a.toml": "old", "games/a.toml": "game", "settings/a.json": "old"})
    assert [restore(store, content), restore(store, content)] == [1, 0]
    assert contents(store, "lists") == {"a.toml": b"new", "a-2.toml": b"old"}
    assert contents(store, "games") == {"a-2.toml": b"game"}
    assert contents(store, "settings") == {"a.json": b"new"}


def test_a_backup_that_was_unpacked_and_zipped_again_restores(store):
    content = zip_with({"backup/lists/a.toml": "a", "__MACOSX/backup/lists/._a.toml": "x", "lists/../../b.toml": "b"})
    assert restore(store, content) == 1
    assert contents(store, "lists") == {"a.toml": b"a"}


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"not a zip", "damaged"),
        (zip_with({"lists/a.toml": "a"})[:-9], "damaged"),
        (zip_with({"photo.jpg": "x"}), "not a backup"),
        (zip_with({"lists/a.toml": "a", "lists/b.toml": "#" * 2_000_000}), "limit of 1 MB"),
    ],
    ids=range(4),
)
def test_a_bad_backup_gets_its_cause_and_adds_nothing(store, content, words):
    with pytest.raises(FileError, match=words):
        restore(store, content)
    assert store.entries("lists") == []
