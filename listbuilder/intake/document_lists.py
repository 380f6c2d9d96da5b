"""Reads a document or a web page as one list. Each reader is imported when it is needed, as it loads slowly."""

from listbuilder import limits
from listbuilder.catalog.model import Catalog
from listbuilder.files.decoding import decode
from listbuilder.files.reading import require_size
from listbuilder.intake.asides import with_asides
from listbuilder.intake.document import RichText
from listbuilder.intake.kinds import ASK_FOR_TEXT, FileKind
from listbuilder.intake.parsing import parse_text
from listbuilder.messages import Message
from listbuilder.numbers import Number
from listbuilder.problems import file_error
from listbuilder.roster import Roster


def read_document(kind: FileKind, content: bytes, name: str) -> RichText:
    """Returns the lines and tables of a file whose kind is "docx", "odt" or "html"."""
    if kind == "docx":
        from listbuilder.intake.readers.docx import read_docx

        return read_docx(content, name)
    if kind == "odt":
        from listbuilder.intake.readers.opendocument import read_odt

        return read_odt(content, name)
    from listbuilder.intake.readers.html import read_html

    require_size(len(content), limits.LIST_BYTES, name)
    return read_html(decode(content, name), name)


def parse_document(document: RichText, name: str, catalog: Catalog | None, limit: Number | None) -> Roster:
    """Reads a document's text as a list, and reports everything else that the document holds."""
    text, asides = document.text, document.all_asides()
    if not text.strip() and asides:
        message = Message('there is no plain text here, but only this: "{line}"', line=asides[0].quoted())
        raise file_error("empty-file", name, message, ASK_FOR_TEXT)
    return with_asides(parse_text(text, name, catalog, limit), asides)
