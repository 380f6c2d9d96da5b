"""Reads the lists in a file, with the reader for its kind.

Each reader but that of TOML is imported when it is first needed, so that a plain check starts quickly.
"""

import os
from dataclasses import replace
from pathlib import Path

from listbuilder import limits
from listbuilder.catalog.model import Catalog
from listbuilder.files.decoding import decode
from listbuilder.files.reading import read_bytes, require_size
from listbuilder.formats.toml_reader import read_toml
from listbuilder.intake.kinds import SPREADSHEETS, is_our_html, kind_of, size_limit
from listbuilder.intake.parsing import catalog_named_by, parse_text
from listbuilder.messages import Message, Plural
from listbuilder.numbers import Number
from listbuilder.problems import file_error
from listbuilder.roster import Roster

_CHECK_READS_IT = Message('"check" and "event report" read such a file')


def read_list(path: str | os.PathLike[str], catalog: Catalog | None = None) -> Roster:
    """Returns the one list in a TOML file, a text, a PDF, a document, a web page or an e-mail.

    Zips and spreadsheets are refused. `catalog` is needed only for a typed list that does not name its game.
    """
    path = Path(path)
    return parse_list(read_bytes(path, size_limit(path.name)), str(path), catalog)


def parse_list(content: bytes, name: str, catalog: Catalog | None = None, limit: Number | None = None) -> Roster:
    """Returns the one list in a file's bytes, and refuses a file that holds several."""
    rosters = parse_lists(content, name, catalog, limit)
    if len(rosters) != 1:
        message = Plural(
            "this file holds {count} list, not one", "this file holds {count} lists, not one", count=len(rosters)
        )
        raise file_error("several-lists", name, message, _CHECK_READS_IT)
    return rosters[0]


def parse_lists(content: bytes, name: str, catalog: Catalog | None = None, limit: Number | None = None) -> list[Roster]:
    """Returns the lists in a file of any kind but a zip or a spreadsheet. A printout or an e-mail can hold several."""
    kind = kind_of(content, name)
    if kind == "zip":
        raise file_error("several-lists", name, Message("this is a zip, not one list"), _CHECK_READS_IT)
    if kind in SPREADSHEETS:
        raise file_error("several-lists", name, Message("this is a spreadsheet, not one list"), _CHECK_READS_IT)
    if kind == "toml":
        return [read_toml(content, name)]
    if kind == "text":
        require_size(len(content), limits.LIST_BYTES, name)
        return [parse_text(decode(content, name), name, catalog, limit)]
    if kind == "roster":
        from listbuilder.formats.battlescribe.reader import read_roster

        return [read_roster(content, name, catalog)]
    if kind == "pdf":
        from listbuilder.intake.pdf import read_pdf

        return read_pdf(content, name, catalog, limit)
    if kind == "html" and is_our_html(content):
        from listbuilder.intake.printed_html import read_printed_html

        return read_printed_html(content, name)
    if kind == "mail":
        return _parse_mail(content, name, catalog, limit)
    from listbuilder.intake.document_lists import parse_document, read_document

    return [parse_document(read_document(kind, content, name), name, catalog, limit)]


def _parse_mail(content: bytes, name: str, catalog: Catalog | None, limit: Number | None) -> list[Roster]:
    """Returns the lists in an e-mail's text and attachments. A list that names no player is the sender's."""
    from listbuilder.intake.mail import read_mail
    from listbuilder.intake.mail_lists import list_in_mail, with_mail_note

    mail = read_mail(content, name)
    attached: list[Roster] = []
    for file in mail.attachments:
        if not file.is_decoration:
            if kind_of(file.content, file.name) == "mail":
                raise file_error("several-lists", name, Message("this e-mail holds another"), _CHECK_READS_IT)
            attached += parse_lists(file.content, file.name, catalog, limit)
    catalog = catalog or (catalog_named_by(attached[0]) if attached else None)
    if written := list_in_mail(mail, name, catalog, limit, bool(attached)):
        rosters = [written, *attached]
    else:
        rosters = [with_mail_note(roster, mail, catalog or catalog_named_by(roster)) for roster in attached]
    return [replace(roster, player=roster.player or mail.envelope.sender) for roster in rosters]
