"""The lists that our own PDFs carry as attachments."""

import hashlib
import io
import logging
import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

from listbuilder.files import limits
from listbuilder.files.reading import require_size
from listbuilder.formats.toml_reader import read_toml
from listbuilder.formats.toml_writer import write_toml
from listbuilder.problems import FileError, file_error
from listbuilder.roster import Roster

if TYPE_CHECKING:
    import pypdf

# Other programs garble an attachment's name unless it is ASCII.
_ATTACHMENT = re.compile(r"army-list(?:-([0-9]{1,6}))?\.toml")


def attach_lists(writer: "pypdf.PdfWriter", rosters: Sequence[Roster]) -> None:
    from pypdf.generic import ByteStringObject

    for number, roster in enumerate(rosters, 1):
        text = write_toml(roster).encode()
        name = f"army-list-{number:03}.toml" if len(rosters) > 1 else "army-list.toml"
        writer.add_attachment(name, text).checksum = ByteStringObject(_checksum(text))


def read_pdf(content: bytes, name: str) -> list[Roster]:
    """The lists in the order of their pages. Raises `FileError` for a PDF that carries none."""
    require_size(len(content), limits.CONTAINER_BYTES, name)
    attached = _attached_lists(content, name)
    if not attached:
        advice = "only a PDF made by listbuilder export carries its list; send the list's own file, or the list as text"
        raise file_error("no-list", name, "this PDF has no army list attached", advice)
    return [read_toml(text, f"{name}#{n}" if len(attached) > 1 else name) for n, text in enumerate(attached, 1)]


def _attached_lists(content: bytes, name: str) -> list[bytes]:
    import pypdf  # It takes longer to load than a list takes to check.

    logger = logging.getLogger("pypdf")
    if not logger.handlers:  # Or it prints its own complaints about a damaged file.
        logger.addHandler(logging.NullHandler())
    found: list[tuple[int, bytes]] = []
    try:
        for attachment in pypdf.PdfReader(io.BytesIO(content)).attachment_list:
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
        raise file_error("cannot-read", name, "this PDF is locked with a password", "export the list again") from None
    except Exception:  # noqa: BLE001 (pypdf raises errors of every kind on a damaged file)
        raise file_error("cannot-read", name, "this is not a PDF, or it is damaged", "export the list again") from None
    return [text for _, text in sorted(found)]


def _checksum(text: bytes) -> bytes:
    """The one that the PDF standard gives an attachment. It shows damage, not forgery."""
    return hashlib.md5(text, usedforsecurity=False).digest()
