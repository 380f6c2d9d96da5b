"""Packs all of a player's lists, games and settings into one zip, and takes them out again without replacing any."""

import io
import zipfile
from typing import get_args

from listbuilder import limits
from listbuilder.files.archives import Archive, member_name
from listbuilder.files.writing import safe_stem, unused_name
from listbuilder.intake.allowance import Allowance
from listbuilder.messages import Message
from listbuilder.problems import file_error
from listbuilder.web.folder_store import FolderStore, Shelf


def backup(store: FolderStore) -> bytes:
    """Returns a zip with a folder for each shelf. Its lists are ordinary list files."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for shelf in get_args(Shelf):
            for key, content in _contents(store, shelf).items():
                archive.writestr(f"{shelf}/{key}", content)
    return packed.getvalue()


def restore(store: FolderStore, content: bytes, name: str = "backup.zip") -> int:
    """Adds what the store lacks, and returns the number of lists added. A damaged zip raises `FileError`.

    A list whose name is taken by a different list gets another name, and its game goes with it.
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
    return added


def _contents(store: FolderStore, shelf: Shelf) -> dict[str, bytes]:
    found = {entry.key: store.read(shelf, entry.key) for entry in sorted(store.entries(shelf))}
    return {key: content for key, content in found.items() if content is not None}


def _unpacked(content: bytes, name: str) -> dict[str, dict[str, bytes]]:
    """Returns the files of each shelf. They lie in a further folder if the zip was unpacked and made again."""
    shelves: dict[str, dict[str, bytes]] = {shelf: {} for shelf in get_args(Shelf)}
    archive = Archive(content, name)
    Allowance().spend((member.file_size for member in archive.members), name)
    for member in archive.members:
        *_, shelf, key = f"/{member_name(member)}".split("/")
        if shelf in shelves and not key.startswith(".") and (shelf != "lists" or key.lower().endswith(".toml")):
            most = limits.LIST_BYTES if shelf == "lists" else limits.CONTAINER_BYTES
            shelves[shelf][key] = archive.read(member, most, f"{name}/{key}")
    if not shelves["lists"]:
        message = Message("this is not a backup, or it holds no list")
        raise file_error("no-list", name, message, Message("pick the zip that this page saved"))
    return shelves
