"""Packs all of a player's work into one zip, and takes it out again without replacing anything.

The zip has a folder for each shelf of the store. Its folder "catalogs" has a zip for each game that the player added,
named like "1 hedgerow.zip". The number puts a game before the house rules that extend it.
"""

from collections.abc import Mapping
from typing import get_args

from listbuilder import limits
from listbuilder.files.archives import Archive, member_name
from listbuilder.files.writing import safe_stem, unused_name
from listbuilder.intake.unpacking import UnpackingBudget
from listbuilder.messages import Message
from listbuilder.problems import FileError, Problem, file_error
from listbuilder.storage.sources import installed_games
from listbuilder.web.folder_store import FolderStore, Shelf
from listbuilder.web.scratch import zip_of

_CATALOGS = "catalogs"


def backup(store: FolderStore) -> bytes:
    """Returns the zip. Its lists are ordinary list files."""
    from listbuilder.authoring.packing import pack  # Showing the settings does not need it.

    files = {f"{shelf}/{key}": content for shelf in get_args(Shelf) for key, content in _contents(store, shelf).items()}
    for game in filter(store.can_remove, installed_games()[0]):
        name = f"{_CATALOGS}/{len(game.layers)} {safe_stem(game.id)}.zip"
        files[name] = zip_of({str(path): content for path, content in pack(game).items()})
    return zip_of(files)


def restore(store: FolderStore, content: bytes, name: str = "backup.zip") -> int:
    """Adds what the store lacks, and returns the number of lists added.

    A list whose name is taken by a different list gets another name, and its game in progress goes with it. It raises
    `FileError` at once for a damaged zip, and after all else is restored for a game that cannot be added.
    """
    saved = _unpacked(content, name)
    present = _contents(store, "lists")
    added = 0
    for key, one in saved["lists"].items():
        if one != present.get(key) and not (key in present and one in present.values()):
            new_key = unused_name(safe_stem(key.rpartition(".")[0].lstrip("~")), ".toml", present)
            store.write("lists", new_key, one, None)
            present[new_key] = one
            added += 1
            if key in saved["games"]:
                store.write("games", new_key, saved["games"][key], store.read("games", new_key))
    for key, one in saved["settings"].items():
        if store.read("settings", key) is None:
            store.write("settings", key, one, None)
    _restore_catalogs(store, saved[_CATALOGS])
    return added


def _restore_catalogs(store: FolderStore, zips: Mapping[str, bytes]) -> None:
    installed = {f"{safe_stem(game.id)}.zip" for game in installed_games()[0]} if zips else set()
    problems: list[Problem] = []
    for key in sorted(zips, key=lambda key: key.partition(" ")[0].zfill(9)):
        if key.partition(" ")[2] not in installed:
            try:
                store.add_catalog({key: zips[key]})
            except FileError as error:
                problems += error.problems
    if problems:
        raise FileError(*problems)


def _contents(store: FolderStore, shelf: Shelf) -> dict[str, bytes]:
    found = {entry.key: store.read(shelf, entry.key) for entry in sorted(store.entries(shelf))}
    return {key: content for key, content in found.items() if content is not None}


def _unpacked(content: bytes, name: str) -> dict[str, dict[str, bytes]]:
    """Returns the files of each folder. These lie in a further folder if the zip was unpacked and made again."""
    folders: dict[str, dict[str, bytes]] = {folder: {} for folder in (*get_args(Shelf), _CATALOGS)}
    endings = {"lists": ".toml", _CATALOGS: ".zip"}
    archive = Archive(content, name)
    UnpackingBudget().spend((member.file_size for member in archive.members), name)
    for member in archive.members:
        *_, folder, key = f"/{member_name(member)}".split("/")
        if folder in folders and not key.startswith(".") and key.lower().endswith(endings.get(folder, "")):
            most = limits.LIST_BYTES if folder == "lists" else limits.CONTAINER_BYTES
            folders[folder][key] = archive.read(member, most, f"{name}/{key}")
    if not any(folders.values()):
        message = Message("this is not a backup, or it holds no list")
        raise file_error("no-list", name, message, Message("pick the zip that this page saved"))
    return folders
