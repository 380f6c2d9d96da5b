"""Telling what lies beside the lists from the lists themselves. When in doubt, it is a list."""

import re

from listbuilder.catalog.schema import SECTIONS, CatalogData
from listbuilder.files.positions import plain_key
from listbuilder.files.toml import parse_toml
from listbuilder.intake.kinds import base_name, suffix_of
from listbuilder.problems import FileError

EVENT, CATALOG, PAPER, HIDDEN = "an event", "a catalog", "written by listbuilder", "hidden"

_LITTER = re.compile(
    r"\.ds_store|\.localized|thumbs\.db|ehthumbs\.db|desktop\.ini|icon\r?|.*[:\uf03a]zone\.identifier"
    r"|\.~lock\..*#|\.listbuilder-(papers|\w+\.tmp)",
    re.IGNORECASE,
)
_APPLE_DOUBLE = b"\0\5\x16\7"
_LOCK_FILE_BYTES = 200
_ONLY_IN_LISTS = {"player", "unread", "unit"}
_ONLY_IN_EVENTS = {"entrants", "ban", "remove", "add", *SECTIONS} - {"units", "options", "stats", "links"}


def is_litter(path: str, content: bytes | None = None) -> bool:
    """What macOS, Windows and Office leave about. Some of it is known only with its `content`."""
    name = base_name(path)
    if name.startswith("._"):
        return "__MACOSX" in path or (content is not None and content.startswith(_APPLE_DOUBLE))
    if name.startswith("~$") and suffix_of(name) in ("docx", "xlsx", "xlsm", "doc", "xls", "rtf"):
        return content is not None and len(content) <= _LOCK_FILE_BYTES
    return bool(_LITTER.fullmatch(name))


def is_hidden(path: str) -> bool:
    """A folder's path ends in a slash. A hidden file with a suffix, such as `.ben.txt`, is read."""
    *folders, name = path.split("/")
    in_hidden = any(folder.startswith(".") and folder.strip(".") for folder in folders)
    return in_hidden or (name.startswith(".") and not suffix_of(name[1:]))


def other_role(content: bytes, name: str) -> str | None:
    """What a TOML file is, if it is no list. With an army or a player in it, it is a list, whatever else it has."""
    try:
        data, _ = parse_toml(content, name)
    except FileError:
        return None
    keys = set(map(plain_key, data))
    if keys & _ONLY_IN_LISTS or any(plain_key(key) == "units" and not isinstance(data[key], dict) for key in data):
        return None
    if keys == {"test"}:
        return "a catalog's tests"
    if keys <= CatalogData.__annotations__.keys() and ("id" in keys or (keys & {*SECTIONS}) - {"units"}):
        return CATALOG
    # An event with only a name, a game and a limit has the keys of an empty list.
    is_bare = keys <= {"format", "name", "catalog", "catalog-version", "limit"} and "event" in base_name(name).lower()
    return EVENT if "catalog" in keys and (is_bare or keys & _ONLY_IN_EVENTS) else None
