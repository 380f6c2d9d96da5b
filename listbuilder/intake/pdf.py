"""The lists that our own PDFs carry as attachments."""

import hashlib
import io
import logging
import os
import re
from collections.abc import Collection, Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from listbuilder import limits
from listbuilder.files.reading import require_size
from listbuilder.formats.toml_reader import read_toml
from listbuilder.formats.toml_writer import write_toml
from listbuilder.intake.kinds import ASK_FOR_TEXT
from listbuilder.problems import FileError, file_error
from listbuilder.roster import Roster

if TYPE_CHECKING:
    import pypdf

# Other programs garble an attachment's name unless it is ASCII.
_ATTACHMENT = re.compile(r"army-list(?:-([0-9]{1,6}))?\.toml")
_CREATOR = "listbuilder"
_LIST_FILES = "/ListFiles"


class _Carried(NamedTuple):
    lists: list[bytes]
    metadata: dict[str, Any]


def attach_lists(writer: "pypdf.PdfWriter", rosters: Sequence[Roster]) -> None:
    from pypdf.generic import ByteStringObject

    files = (_file_mark(roster.source.name) if roster.source else "-" for roster in rosters)
    writer.add_metadata({"/Creator": _CREATOR, _LIST_FILES: " ".join(files)})
    for number, roster in enumerate(rosters, 1):
        text = write_toml(roster).encode()
        name = f"army-list-{number:03}.toml" if len(rosters) > 1 else "army-list.toml"
        writer.add_attachment(name, text).checksum = ByteStringObject(_checksum(text))


def read_pdf(content: bytes, name: str) -> list[Roster]:
    """The lists in the order of their pages. Raises `FileError` for a PDF that carries none."""
    require_size(len(content), limits.CONTAINER_BYTES, name)
    attached = _carried(content, name).lists
    if not attached:
        advice = f"only a PDF made by listbuilder carries its list; {ASK_FOR_TEXT}"
        raise file_error("no-list", name, "this PDF has no army list attached", advice)
    return [read_toml(text, f"{name}#{n}" if len(attached) > 1 else name) for n, text in enumerate(attached, 1)]


def is_printout_of(content: bytes, list_files: Iterable[Path], rosters: Collection[Roster]) -> bool:
    """Whether the PDF is ours, and each of its lists is one of `rosters` or was printed from one of `list_files`."""
    try:
        lists, metadata = _carried(content, "")
    except FileError:
        return False
    texts, files = {write_toml(roster).encode() for roster in rosters}, set(map(_file_mark, list_files))
    marks = dict(enumerate(str(metadata.get(_LIST_FILES, "")).split()))
    return metadata.get("/Creator") == _CREATOR and all(
        text in texts or marks.get(index) in files for index, text in enumerate(lists)
    )


def _file_mark(path: str | Path) -> str:
    """The path itself would give away the names of the player's folders."""
    return _checksum(os.fsencode(os.path.normcase(os.path.abspath(path)))).hex()


def _carried(content: bytes, name: str) -> _Carried:
    import pypdf  # It takes longer to load than a list takes to check.

    logger = logging.getLogger("pypdf")
    if not logger.handlers:  # Or it prints its own complaints about a damaged file.
        logger.addHandler(logging.NullHandler())
    found: list[tuple[int, bytes]] = []
    try:
        reader = pypdf.PdfReader(io.BytesIO(content))
        metadata = dict(reader.metadata or {})
        for attachment in reader.attachment_list:
            if match := _ATTACHMENT.fullmatch(attachment.alternative_name or attachment.name):
                text = attachment.content
                if (stated := attachment.checksum) and getattr(stated, "original_bytes", stated) != _checksum(text):
                    raise ValueError("the attachment is not what was attached")
                found.append((int(match[1] or 0), text))
                require_size(len(text), limits.LIST_BYTES, name)
                require_size(sum(len(text) for _, text in found), limits.CONTAINER_BYTES, name)
    except FileError:
        raise
    except (pypdf.errors.FileNotDecryptedError, pypdf.errors.DependencyError):
        raise file_error("cannot-read", name, "this PDF is locked with a password", ASK_FOR_TEXT) from None
    except Exception:  # noqa: BLE001 (pypdf raises errors of every kind on a damaged file)
        raise file_error("cannot-read", name, "this is not a PDF, or it is damaged", ASK_FOR_TEXT) from None
    return _Carried([text for _, text in sorted(found)], metadata)


def _checksum(text: bytes) -> bytes:
    """The one that the PDF standard gives an attachment. It shows damage, not forgery."""
    return hashlib.md5(text, usedforsecurity=False).digest()
