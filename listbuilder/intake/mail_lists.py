"""Decides whether the text of an e-mail is a list or a covering note for the lists attached to it.

A caller reads the attachments that are not decorations, and then calls `list_in_mail`. If that gives None, it calls
`with_mail_note` on each attached list. Both report the subject, the pictures and the marked text where those matter.
"""

from listbuilder.catalog.model import Catalog
from listbuilder.intake.kinds import ASK_FOR_TEXT
from listbuilder.intake.mail import Mail, with_covering_note
from listbuilder.intake.opening import list_in_body, parse_text
from listbuilder.numbers import Number
from listbuilder.problems import file_error
from listbuilder.roster import Roster


def list_in_mail(
    mail: Mail, name: str, catalog: Catalog | None, limit: Number | None, has_attachments: bool
) -> Roster | None:
    """Returns the list in the e-mail's text, or None if the text is only a note for the attachments.

    `catalog` is the one that the checker set, or else that of an attached list. `has_attachments` says whether any
    attachment gave a submission, readable or not. If none did and the text is no list either, `FileError` is raised.
    """
    if written := list_in_body(mail.body, name, catalog, limit):
        return written
    if has_attachments:
        return None
    if catalog and mail.attachments:
        message = "this e-mail has no list in its text or its attachments; pictures are not read"
        raise file_error("no-list", name, message, ASK_FOR_TEXT)
    return parse_text(mail.body, name, catalog, limit)


def with_mail_note(roster: Roster, mail: Mail, catalog: Catalog) -> Roster:
    """Returns an attached list with the e-mail's text quoted in a warning. A mere courtesy does not need a look."""
    return with_covering_note(roster, mail.body)
