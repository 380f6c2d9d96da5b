"""Creates a catalog for `catalog new`, by copying the small working one in starter/."""

import contextlib
import os
import re
import unicodedata
from pathlib import Path

import tomli_w

from listbuilder.catalog import finding
from listbuilder.files.decoding import clean_line
from listbuilder.files.writing import write_atomically
from listbuilder.messages import capitalize
from listbuilder.names import fold
from listbuilder.problems import FileError, file_error

_STARTER = Path(__file__).parent / "starter"
_STARTER_NAMES = 'id = "my-game"\nname = "My game"\n'
_ID_CHARACTERS = 60


def create_catalog(folder: Path) -> list[Path]:
    """Writes a catalog named after `folder`, with an example and tests: all of them, or none. Returns the files."""
    texts = {folder / file.relative_to(_STARTER): file.read_text("utf-8") for file in sorted(_STARTER.rglob("*.toml"))}
    main = folder / finding.MAIN_FILE
    texts[main] = texts[main].replace(_STARTER_NAMES, tomli_w.dumps(_names_for(folder)))
    for path in texts:
        if os.path.lexists(path):
            raise file_error("would-replace", str(path), "this file exists already", "choose another folder")
    try:
        for path, text in texts.items():
            write_atomically(path, text)
    except FileError:
        for path in texts:  # A file left behind would make the next try fail as would-replace.
            with contextlib.suppress(OSError):
                path.unlink()
        raise
    return list(texts)


def _names_for(folder: Path) -> dict[str, str]:
    """Returns the `id` and `name` of a catalog in this folder. Raises `FileError` if the folder's name will not do."""
    typed = clean_line(Path(os.path.abspath(folder)).name)
    if typed.lower().endswith(".toml"):
        advice = f"give a folder's name, such as {typed[:-5] or 'my-game'}"
        raise file_error("bad-value", str(folder), "a new catalog is a folder of files, not one file", advice)
    id = "-".join(re.findall(r"[^\W_]+", unicodedata.normalize("NFC", typed.lower())))[:_ID_CHARACTERS].strip("-")
    if not id:
        message = "the folder's name becomes the catalog's id, so it needs a letter or a digit"
        raise file_error("bad-value", str(folder), message, "use a name such as my-game")
    if bundled := next((file.parent.name for file in finding.bundled_files() if fold(file.parent.name) == fold(id)), 0):
        advice = f'choose another name; house rules are a file with an id of its own and extends = "{bundled}"'
        raise file_error("name-clash", str(folder), f'"{bundled}" is the id of a bundled catalog', advice)
    name = typed if " " in typed else re.sub("[-_]+", " ", typed).strip()
    return {"id": id, "name": capitalize(name)}
