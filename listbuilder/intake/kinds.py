"""Telling what kind of file somebody sent: by its first bytes where they settle it, and else by its name."""

import re
from typing import Literal

from listbuilder import limits
from listbuilder.problems import FileError, file_error

Kind = Literal["toml", "text", "pdf", "docx", "mail", "zip", "csv", "xlsx", "xls", "ods", "odt", "html"]

# `tables.read_tables` reads these kinds. A "zip" and a "mail" hold other files, and `parse_lists` reads all the rest.
SPREADSHEETS: frozenset[Kind] = frozenset(("csv", "xlsx", "xls", "ods"))

ASK_FOR_TEXT = "ask the player for the list as plain text, one unit a line, or as a file saved by listbuilder"

_BY_SUFFIX: dict[str, Kind] = {
    "toml": "toml",
    "pdf": "pdf",
    "docx": "docx",
    "eml": "mail",
    "zip": "zip",
    "csv": "csv",
    "tsv": "csv",
    "xlsx": "xlsx",
    "xlsm": "xlsx",
}
_PICTURE = "a picture", ASK_FOR_TEXT
_NOT_READ = {
    "jpg jpeg png gif bmp webp heic heif tif tiff svg": _PICTURE,
    "doc odt rtf pages": ("a kind of document that is not read", f"save it as .docx, or {ASK_FOR_TEXT}"),
    "xls xlsb ods numbers": ("a kind of spreadsheet that is not read", "save it as .xlsx or .csv"),
    "msg mbox": ("a kind of e-mail file that is not read", f"save it as .eml, or {ASK_FOR_TEXT}"),
    "rar 7z tar gz tgz": ("a kind of archive that is not read", "unpack it, or ask the player for a .zip"),
    "ros rosz json xml": ("another program's data", ASK_FOR_TEXT),
    "html htm": ("a web page", ASK_FOR_TEXT),
    "lnk url webloc gdoc gsheet": ("a shortcut", "download or copy the file that it points to"),
}
_NOT_READ_BY_SUFFIX = {suffix: what for suffixes, what in _NOT_READ.items() for suffix in suffixes.split()}
_OUTLOOK_MARK = b"\x78\x9f\x3e\x22"  # Of winmail.dat.
_PICTURE_MARKS = (b"\xff\xd8\xff", b"\x89PNG", b"GIF87a", b"GIF89a")


def base_name(name: str) -> str:
    """The last part of a path on any system, or in a zip."""
    return name.replace("\\", "/").rpartition("/")[2]


def suffix_of(name: str) -> str:
    _, dot, suffix = base_name(name).rpartition(".")
    return suffix.strip().lower() if dot else ""


def size_limit(name: str) -> int:
    """A file of no known kind may be a photo, which should be refused as that and not for its size."""
    suffix = suffix_of(name)
    if suffix in ("toml", "txt", "md"):
        return limits.LIST_BYTES
    return limits.TEXT_BYTES if _BY_SUFFIX.get(suffix) == "csv" else limits.CONTAINER_BYTES


def kind_of(content: bytes, name: str) -> Kind:
    """Raises `FileError`, with what to ask for instead, if no reader takes such a file."""
    suffix = suffix_of(name)
    if not content:
        raise file_error("empty-file", name, "the file is empty", "ask the player to send it again")
    if content.startswith(b"%PDF-"):
        return "pdf"
    if content.startswith(b"{\\rtf"):
        suffix = "rtf"
    elif content.startswith(_OUTLOOK_MARK):
        suffix = "msg"
    if refusal := _PICTURE if content.startswith(_PICTURE_MARKS) else _NOT_READ_BY_SUFFIX.get(suffix):
        raise file_error("unknown-format", name, f"this is {refusal[0]}", refusal[1])
    kind = _BY_SUFFIX.get(suffix, "text")
    if content.startswith(b"PK\3\4") and kind not in ("zip", "docx", "xlsx"):
        return "docx" if b"word/document" in content else "xlsx" if b"xl/workbook" in content else "zip"
    return kind


def link_refused(name: str) -> FileError:
    message = "this is a link to another place, and is not followed"
    return file_error("cannot-read", name, message, "copy the list itself here, or ask the player for it")


def is_toml(text: str) -> bool:
    """For a list that was pasted, piped or saved as .txt."""
    return bool(re.search(r"""(?im)^[ \t]*(\[\[ *units *\]\]|units *= *\[|catalog *= *["'“„])""", text))
