"""Recognises the files that lie among the lists and are none. In case of doubt, a file is taken for a list."""

import re
from typing import TYPE_CHECKING

from listbuilder.catalog.schema import SECTIONS, CatalogData
from listbuilder.files.positions import plain_key
from listbuilder.files.toml import parse_toml
from listbuilder.intake.kinds import base_name, suffix_of
from listbuilder.messages import Message
from listbuilder.problems import FileError

if TYPE_CHECKING:
    from listbuilder.intake.document import CellTable

# Translators: This and the next three say why a file was skipped, as in "skipped: cup.toml (an event)".
EVENT = Message("an event")
CATALOG = Message("a catalog")
PAPER = Message("written by listbuilder")
HIDDEN = Message("hidden")

MANIFEST = ".listbuilder-papers"  # This file records the papers that listbuilder wrote in its folder.

# These are the first columns of the summary that listbuilder writes as CSV.
SUMMARY_COLUMNS = (
    "player", "list", "total", "limit", "verdict", "attention", "first problem", "errors", "warnings", "notes",
    "fingerprint", "source",
)  # fmt: skip

_LITTER = re.compile(
    r"\.ds_store|\.localized|thumbs\.db|ehthumbs\.db|desktop\.ini|icon\r?|.*[:\uf03a]zone\.identifier"
    r"|\.~lock\..*#|\.listbuilder-(papers|booklet\.(pdf|html)|\w+\.tmp)",
    re.IGNORECASE,
)
_APPLE_DOUBLE = b"\0\5\x16\7"
_LOCK_FILE_BYTES = 200
_ONLY_IN_LISTS = {"player", "unread", "unit"}
_ONLY_IN_EVENTS = {
    "entrants",
    "deadline",
    "decisions",
    "lists",
    "teams",
    "per-player",
    "per-team",
    "mail-corrections",
    "catalog-files",
    "ban",
    "remove",
    "add",
    *SECTIONS,
} - {"units", "options", "stats", "links"}


def is_litter(path: str, content: bytes | None = None) -> bool:
    """Says whether macOS, Windows or Office left this file behind. Some are known only by their `content`."""
    name = base_name(path)
    if name.startswith("._"):
        return "__MACOSX" in path or (content is not None and content.startswith(_APPLE_DOUBLE))
    if name.startswith("~$") and suffix_of(name) in ("docx", "xlsx", "xlsm", "doc", "xls", "rtf", "odt", "ods"):
        return content is not None and len(content) <= _LOCK_FILE_BYTES
    return bool(_LITTER.fullmatch(name))


def is_hidden(path: str) -> bool:
    """Says whether a file is hidden or lies in a hidden folder. One with a suffix, such as `.ben.txt`, is not."""
    *folders, name = path.split("/")
    in_hidden = any(folder.startswith(".") and folder.strip(".") for folder in folders)
    return in_hidden or (name.startswith(".") and not suffix_of(name[1:]))


def is_summary(table: "CellTable") -> bool:
    """Says whether a sheet is the summary that listbuilder wrote."""
    return bool(table.rows) and tuple(table.rows[0].texts.values())[: len(SUMMARY_COLUMNS)] == SUMMARY_COLUMNS


def other_kind_of_toml(content: bytes, name: str) -> Message | None:
    """Returns what a TOML file is, or None for a list. With an army or a player it is a list, whatever else it has."""
    try:
        data, _ = parse_toml(content, name)
    except FileError:
        return None
    keys = set(map(plain_key, data))
    if keys & _ONLY_IN_LISTS or any(plain_key(key) == "units" and not isinstance(data[key], dict) for key in data):
        return None
    if keys == {"test"}:
        return Message("a catalog's tests")
    if keys <= CatalogData.__annotations__.keys() and ("id" in keys or (keys & {*SECTIONS}) - {"units"}):
        return CATALOG
    # An event with only a name, a game and a limit has the keys of an empty list.
    is_bare = keys <= {"format", "name", "catalog", "catalog-version", "limit"} and "event" in base_name(name).lower()
    return EVENT if "catalog" in keys and (is_bare or keys & _ONLY_IN_EVENTS) else None
