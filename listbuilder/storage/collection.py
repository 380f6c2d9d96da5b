"""Saves an edit to a collection's file."""

import os
from pathlib import Path

from listbuilder import limits
from listbuilder.editing.collection import SetOwned, with_owned
from listbuilder.files.reading import read_bytes
from listbuilder.files.writing import write_atomically
from listbuilder.formats.collection import read_collection, write_collection
from listbuilder.roster.collection import ModelCollection


def change_collection(path: Path, command: SetOwned, catalog_id: str) -> ModelCollection:
    """Edits the file, or starts it for this game, and returns what it then holds. After a `FileError` it is as it was.

    The file is read again first, so that nothing which was written there in the meantime is lost.
    """
    old = read_bytes(path, limits.LIST_BYTES) if os.path.lexists(path) else None
    before = ModelCollection(catalog=catalog_id) if old is None else read_collection(old, str(path))
    text = write_collection(with_owned(before, command))
    content = (text.replace("\n", "\r\n") if old and b"\r" in old else text).encode()
    after = read_collection(content, str(path))
    write_atomically(path, content)
    return after
