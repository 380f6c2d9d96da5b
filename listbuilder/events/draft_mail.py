"""Writes a reply as an e-mail that a mail program opens as a draft. Nothing here sends anything."""

import email.policy
from email.message import EmailMessage

from listbuilder.events.people import MAIL_ADDRESS
from listbuilder.files.decoding import clean_line


def draft_mail(address: str | None, subject: str, text: str) -> bytes:
    """Returns the content of an .eml file. Without a plain address, the organiser fills in the recipient."""
    mail = EmailMessage(email.policy.SMTP)
    # The parser of headers would decode an address that looks like an encoded word, into any other address.
    if address and address.isascii() and MAIL_ADDRESS.fullmatch(address) and "=?" not in address:
        mail["To"] = address
    mail["Subject"] = clean_line(subject).replace("=?", "= ?")
    mail["X-Unsent"] = "1"  # Outlook and Thunderbird know a draft by this, and Apple Mail by the next.
    mail["X-Uniform-Type-Identifier"] = "com.apple.mail-draft"
    mail.set_content(text)
    return bytes(mail)
