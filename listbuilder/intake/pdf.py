"""Attaches lists to our own PDFs and reads them back. Of any other PDF, the typed text is read as a list."""

import hashlib
import io
import logging
import os
import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import pypdf
from pypdf.generic import ByteStringObject

from listbuilder import limits
from listbuilder.catalog.model import Catalog
from listbuilder.files.reading import require_size
from listbuilder.formats.toml_writer import write_toml
from listbuilder.intake.asides import Aside, unknown_part, with_asides
from listbuilder.intake.attached_lists import PRINT_IT_AGAIN, read_attached
from listbuilder.intake.kinds import ASK_FOR_TEXT
from listbuilder.intake.parsing import parse_text
from listbuilder.intake.readers.pdf_pages import added_text, annotations, drawing_commands, may_be_altered, typed_text
from listbuilder.messages import Message
from listbuilder.numbers import Number
from listbuilder.problems import FileError, file_error
from listbuilder.roster import Roster

# Other programs garble an attachment's name unless it is ASCII.
_ATTACHMENT = re.compile(r"army-list(?:-([0-9]{1,6}))?\.toml")
_CREATOR = "listbuilder"
# These keys of a PDF's metadata hold a checksum for the path of each list's file, and one for each page.
_LIST_FILES, _PAGE_CHECKSUMS = "/ListFiles", "/PageChecksums"

_NOT_OURS = Aside(
    Message("a PDF from another program, whose pictures and struck-out or hidden text cannot be told"),
    advice=Message("compare the list as it was read with the PDF"),
)


def attach_to_pdf(writer: pypdf.PdfWriter, rosters: Sequence[Roster]) -> None:
    """Attaches the lists as TOML. Call it when the pages are finished, as it notes their checksums."""
    texts = [write_toml(roster).encode() for roster in rosters]
    files = (_path_checksum(roster.source.name) if roster.source else "-" for roster in rosters)
    pages = _page_checksums(writer.pages, texts)
    writer.add_metadata({"/Creator": _CREATOR, _LIST_FILES: " ".join(files), _PAGE_CHECKSUMS: " ".join(pages)})
    for number, text in enumerate(texts, 1):
        name = f"army-list-{number:03}.toml" if len(texts) > 1 else "army-list.toml"
        writer.add_attachment(name, text).checksum = ByteStringObject(_checksum(text))


def read_pdf(content: bytes, name: str, catalog: Catalog | None = None, limit: Number | None = None) -> list[Roster]:
    """Returns the attached lists in the order of their pages, or else the typed list, which always needs a look."""
    require_size(len(content), limits.CONTAINER_BYTES, name)
    with _opened(content, name) as reader:
        attached = _attached_lists(reader, name)
        asides = [*annotations(reader.pages), *_other_attachments(reader)]
        if attached:
            asides += _changed_pages(reader, attached, name)
        text = "" if attached else typed_text(reader.pages, name)
    if attached:
        return read_attached(attached, name, asides)
    if text.strip() and (roster := parse_text(text, name, catalog, limit)).units:
        return [with_asides(roster, [_NOT_OURS, *asides])]
    message = Message("this PDF has no army list attached, and none typed in it; pictures are not read")
    raise file_error("no-list", name, message, ASK_FOR_TEXT)


def is_printout_of(content: bytes, list_files: Iterable[Path], rosters: Collection[Roster]) -> bool:
    """Says whether the PDF is ours, and each of its lists is one of `rosters` or came from one of `list_files`."""
    try:
        with _opened(content, "") as reader:
            lists, metadata = _attached_lists(reader, ""), _metadata(reader)
    except FileError:
        return False
    texts, files = {write_toml(roster).encode() for roster in rosters}, set(map(_path_checksum, list_files))
    origins = dict(enumerate(metadata.get(_LIST_FILES, "").split()))
    return metadata.get("/Creator") == _CREATOR and all(
        text in texts or origins.get(index) in files for index, text in enumerate(lists)
    )


@contextmanager
def _opened(content: bytes, name: str) -> Iterator[pypdf.PdfReader]:
    """Opens a PDF, and turns pypdf's errors into `FileError` for as long as it is being read."""
    logger = logging.getLogger("pypdf")
    if not logger.handlers:  # Without a handler, it prints its own complaints about a damaged file.
        logger.addHandler(logging.NullHandler())
    try:
        yield pypdf.PdfReader(io.BytesIO(content))
    except FileError:
        raise
    except (pypdf.errors.FileNotDecryptedError, pypdf.errors.DependencyError):
        raise file_error("cannot-read", name, Message("this PDF is locked with a password"), ASK_FOR_TEXT) from None
    except Exception as error:  # pypdf raises errors of every kind on a damaged file.
        raise file_error("cannot-read", name, Message("this is not a PDF, or it is damaged"), ASK_FOR_TEXT) from error


def _metadata(reader: pypdf.PdfReader) -> dict[str, str]:
    return {key: str(value.get_object()) for key, value in reader.metadata.items()} if reader.metadata else {}


def _attached_lists(reader: pypdf.PdfReader, name: str) -> list[bytes]:
    found: list[tuple[int, bytes]] = []
    for attachment in reader.attachment_list:
        if match := _ATTACHMENT.fullmatch(attachment.alternative_name or attachment.name):
            text = attachment.content
            if (stated := attachment.checksum) and getattr(stated, "original_bytes", stated) != _checksum(text):
                raise ValueError("the attachment is not what was attached")
            found.append((int(match[1] or 0), text))
            require_size(len(text), limits.LIST_BYTES, name)
            require_size(sum(len(text) for _, text in found), limits.CONTAINER_BYTES, name)
    return [text for _, text in sorted(found)]


def _other_attachments(reader: pypdf.PdfReader) -> Iterator[Aside]:
    names = (attachment.alternative_name or attachment.name for attachment in reader.attachment_list)
    return (unknown_part(name) for name in names if not _ATTACHMENT.fullmatch(name))


def _changed_pages(reader: pypdf.PdfReader, lists: list[bytes], name: str) -> Iterator[Aside]:
    """Yields an aside if a page is not as we printed it. PDFs of listbuilder 1.0 have no checksums to tell that by."""
    if stated := set(_metadata(reader).get(_PAGE_CHECKSUMS, "").split()):
        checksums = _page_checksums(reader.pages, lists)
        changed = [page for page, checksum in zip(reader.pages, checksums, strict=True) if checksum not in stated]
    else:
        changed = [page for page in reader.pages if may_be_altered(page)]
    if changed:
        yield Aside(Message("added to the PDF after printing"), added_text(changed, name), advice=PRINT_IT_AGAIN)


def _page_checksums(pages: Iterable[pypdf.PageObject], lists: list[bytes]) -> list[str]:
    """Returns a checksum for each page. It covers the lists too, so that they cannot be swapped under the pages."""
    of_lists = _checksum(b"".join(lists))
    return [_checksum(of_lists + drawing_commands(page)).hex()[:8] for page in pages]


def _path_checksum(path: str | Path) -> str:
    """Returns a stand-in for a path, which would itself give away the names of the player's folders."""
    return _checksum(os.fsencode(os.path.normcase(os.path.abspath(path)))).hex()


def _checksum(content: bytes) -> bytes:
    """Returns the checksum that the PDF standard uses. It shows damage and edits, but not a deliberate forgery."""
    return hashlib.md5(content, usedforsecurity=False).digest()
