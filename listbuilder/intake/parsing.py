"""Turns a text into a list, and finds the catalog that a list names.

The readers of links and of typed text are imported when they are needed, as a check of TOML files does without them.
"""

import os
from pathlib import Path

from listbuilder import limits
from listbuilder.catalog.loading import find_catalog, load_catalog_file
from listbuilder.catalog.model import Catalog
from listbuilder.files.reading import require_size
from listbuilder.formats.toml_reader import read_toml
from listbuilder.intake.kinds import ASK_FOR_TEXT, looks_like_toml
from listbuilder.messages import Message
from listbuilder.numbers import Number
from listbuilder.problems import FileError, Problem, file_error
from listbuilder.roster import Roster


def parse_text(text: str, name: str, catalog: Catalog | None = None, limit: Number | None = None) -> Roster:
    """Reads a list as somebody typed or pasted it, or as TOML or a link. Its title may state the imposed `limit`."""
    content = text.encode(errors="replace")
    require_size(len(content), limits.LIST_BYTES, name)
    if not text.strip():
        raise file_error("empty-file", name, Message("there is no text here"), ASK_FOR_TEXT)
    from listbuilder.formats.link import is_link, read_link

    if is_link(text):
        return read_link(text, name)
    if looks_like_toml(text):
        return read_toml(content, name)
    from listbuilder.formats.text import read_text

    return read_text(text, name, catalog, limit)


def is_link_argument(typed: str) -> bool:
    """Tells whether what a command was given in place of a file is a link, be it one that holds no list."""
    if os.path.lexists(typed):
        return False
    from listbuilder.formats.link import is_link

    return is_link(typed) or typed.lower().startswith(("http://", "https://"))


def catalog_named_by(roster: Roster, folder: Path | None = None) -> Catalog:
    """Loads the catalog that a list names. A path is followed only if there is a `folder` to start from."""
    if not roster.catalog:
        message = Message("the list does not name its game")
        advice = Message(
            'add a line such as catalog = "…" at the top, or give --catalog; "catalog list" shows the games'
        )
        raise FileError(Problem("unknown-catalog", message, advice=advice, source=roster.source))
    return load_catalog_file(find_catalog(roster.catalog, folder, roster.source))
