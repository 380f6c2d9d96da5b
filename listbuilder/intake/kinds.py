"""Tells what kind of file somebody sent: by its first bytes where they settle it, and else by its name."""

import re
from typing import Literal

from listbuilder import limits
from listbuilder.messages import Message
from listbuilder.problems import file_error

FileKind = Literal["toml", "text", "pdf", "docx", "mail", "zip", "csv", "xlsx", "xls", "ods", "odt", "html", "roster"]

# `tables.read_tables` reads these kinds. A "zip" and a "mail" hold other files, and `parse_lists` reads all the rest.
SPREADSHEETS: frozenset[FileKind] = frozenset(("csv", "xlsx", "xls", "ods"))

ASK_FOR_TEXT = Message("ask the player for the list as plain text, one unit a line, or as a file saved by listbuilder")
OLD_OFFICE_MARK = b"\xd0\xcf\x11\xe0"  # Old Office files start so, and so do new ones that have a password.
_OUR_HTML_MARK = b'<meta name="generator" content="listbuilder">'

_BY_SUFFIX: dict[str, FileKind] = {
    "toml": "toml",
    "pdf": "pdf",
    "docx": "docx",
    "odt": "odt",
    "html": "html",
    "htm": "html",
    "eml": "mail",
    "zip": "zip",
    "csv": "csv",
    "tsv": "csv",
    "xlsx": "xlsx",
    "xlsm": "xlsx",
    "xls": "xls",
    "ods": "ods",
    "ros": "roster",
    "rosz": "roster",
}
# A document or a workbook that is a zip holds these bytes in its first part or its directory, whatever its name is.
_BY_ZIPPED_MARK: dict[bytes, FileKind] = {
    b"mimetypeapplication/vnd.oasis.opendocument.text": "odt",
    b"mimetypeapplication/vnd.oasis.opendocument.spreadsheet": "ods",
    b"word/document": "docx",
    b"xl/workbook": "xlsx",
}
_PICTURE = Message("this is a picture"), ASK_FOR_TEXT
_NOT_READ = {
    "jpg jpeg png gif bmp webp heic heif tif tiff svg": _PICTURE,
    "doc rtf pages": (
        Message("this is a kind of document that is not read"),
        Message("save it as .docx, or ask the player for the list as plain text"),
    ),
    "xlsb numbers": (Message("this is a kind of spreadsheet that is not read"), Message("save it as .xlsx or .csv")),
    "msg mbox": (
        Message("this is a kind of e-mail file that is not read"),
        Message("save it as .eml, or ask the player for the list as plain text"),
    ),
    "rar 7z tar gz tgz": (
        Message("this is a kind of archive that is not read"),
        Message("unpack it, or ask the player for a .zip"),
    ),
    "json xml": (Message("this is another program's data"), ASK_FOR_TEXT),
    "gst gstz cat catz": (
        Message("this is a game's data, not a list"),
        Message("give it with --catalog, or install it with: listbuilder catalog add PATH"),
    ),
    "lnk url webloc gdoc gsheet": (
        Message("this is a shortcut"),
        Message("download or copy the file that it points to"),
    ),
}
_NOT_READ_BY_SUFFIX = {suffix: refusal for suffixes, refusal in _NOT_READ.items() for suffix in suffixes.split()}
# A roster of BattleScribe or New Recruit starts so, whatever name a phone or a mail program has given it.
_ROSTER_OPENING = re.compile(rb'(?:\xef\xbb\xbf)?\s*(?:(?:<\?xml[^>]*>\s*)?<roster\s|\{\s*"roster"\s*:)')
_OUTLOOK_MARK = b"\x78\x9f\x3e\x22"  # Outlook's winmail.dat starts so.
_PICTURE_MARKS = (b"\xff\xd8\xff", b"\x89PNG", b"GIF87a", b"GIF89a")
_OPENING_BYTES = 2_000


def base_name(name: str) -> str:
    """Returns the last part of a path on any system, or in a zip."""
    return name.replace("\\", "/").rpartition("/")[2]


def suffix_of(name: str) -> str:
    """Returns what follows the last dot of a file's name, in lower case."""
    _, dot, suffix = base_name(name).rpartition(".")
    return suffix.strip().lower() if dot else ""


def size_limit(name: str) -> int:
    """Returns how many bytes a file may have. One of no known kind may be a photo, and should be refused as that."""
    suffix = suffix_of(name)
    if suffix in ("toml", "txt", "md"):
        return limits.LIST_BYTES
    return limits.TEXT_BYTES if _BY_SUFFIX.get(suffix) == "csv" else limits.CONTAINER_BYTES


def kind_of(content: bytes, name: str) -> FileKind:
    """Returns the kind of a file. If no reader takes it, `FileError` says what to ask the player for."""
    suffix = suffix_of(name)
    if not content:
        raise file_error("empty-file", name, Message("the file is empty"), Message("ask the player to send it again"))
    if content.startswith(b"%PDF-"):
        return "pdf"
    if _ROSTER_OPENING.match(content, 0, _OPENING_BYTES) or (content.startswith(b"PK") and suffix in ("ros", "rosz")):
        return "roster"
    if content.startswith(b"{\\rtf"):
        suffix = "rtf"
    elif content.startswith(_OUTLOOK_MARK):
        suffix = "msg"
    if refusal := _PICTURE if content.startswith(_PICTURE_MARKS) else _NOT_READ_BY_SUFFIX.get(suffix):
        raise file_error("unknown-format", name, *refusal)
    kind = _BY_SUFFIX.get(suffix, "text")
    if content.startswith(b"PK\3\4") and kind != "zip":
        fallback: FileKind = kind if kind in ("docx", "xlsx", "odt", "ods") else "zip"
        return next((zipped for mark, zipped in _BY_ZIPPED_MARK.items() if mark in content), fallback)
    if content.startswith(OLD_OFFICE_MARK):
        return "xls" if "Workbook".encode("utf-16-le") in content else kind
    if kind == "xls":  # Some web sites give this name to a table in HTML or CSV.
        kind = "html" if b"<table" in content.lower() else "csv"
    return kind


def is_our_html(content: bytes) -> bool:
    """Says whether a web page is a printout of listbuilder's, whose text is no typed list."""
    return _OUR_HTML_MARK in content[:_OPENING_BYTES]


def looks_like_toml(text: str) -> bool:
    """Says whether a list that was pasted, piped or saved as .txt is in the TOML format."""
    return bool(re.search(r"""(?im)^[ \t]*(\[\[ *units *\]\]|units *= *\[|catalog *= *["'“„])""", text))
