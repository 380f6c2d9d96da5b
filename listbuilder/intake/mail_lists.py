"""Decides whether the text of an e-mail is a list or a covering note for the lists attached to it.

A caller reads the attachments that are not decorations, and then calls `list_in_mail`. If that gives None, it calls
`with_mail_note` on each attached list. Both report the subject, the pictures and the marked text where those matter.
"""

import re
from collections.abc import Iterator
from dataclasses import replace

from rapidfuzz.distance import OSA

from listbuilder.catalog.model import Catalog
from listbuilder.formats.text import courtesy_warning, is_courtesy
from listbuilder.intake.asides import PICTURE, Aside, with_asides
from listbuilder.intake.document import SIGNATURE_LINE, LineOrTable, RichLine, RichText
from listbuilder.intake.document_lists import parse_document
from listbuilder.intake.kinds import ASK_FOR_TEXT, looks_like_toml
from listbuilder.intake.mail import Mail
from listbuilder.intake.parsing import catalog_named_by, parse_text
from listbuilder.intake.phrases import phrases_of
from listbuilder.messages import Message, Wording
from listbuilder.names import fold
from listbuilder.numbers import Number
from listbuilder.problems import FileError, file_error
from listbuilder.roster import Roster

_LETTERS_IN_AN_ENDING = 3
_LETTERS_TO_TELL_A_SLIP = 5
_COURTESY_CHARACTERS = 1_000


def list_in_mail(
    mail: Mail, name: str, catalog: Catalog | None, limit: Number | None, has_attachments: bool
) -> Roster | None:
    """Returns the list in the e-mail's text, or None if the text is only a note for the attachments.

    `catalog` is the one that the checker set, or else that of an attached list. `has_attachments` says whether any
    attachment gave a submission, readable or not. If none did and the text is no list either, `FileError` is raised.
    """
    message, signature = _split_signature(mail.body)
    if has_attachments and not _has_units(message, name, catalog, limit):
        return None
    roster = parse_document(message, name, catalog, limit) if message.text.strip() or not mail.attachments else None
    if not roster or (not roster.units and PICTURE in message.asides):
        wording = Message("this e-mail has no list in its text or its attachments; pictures are not read")
        raise file_error("no-list", name, wording, ASK_FOR_TEXT)
    catalog = catalog or catalog_named_by(roster)
    roster = _excuse_own_name(roster, mail.envelope.sender or "")
    return with_asides(roster, [*_notes(Message("signature"), signature, catalog), *_outside_the_text(mail, catalog)])


def with_mail_note(roster: Roster, mail: Mail, catalog: Catalog) -> Roster:
    """Returns an attached list with the e-mail's text quoted in a warning. A mere courtesy does not need a look."""
    notes = _notes(Message("the e-mail's text"), mail.body, catalog)
    return with_asides(roster, [*notes, *_outside_the_text(mail, catalog)])


def _excuse_own_name(roster: Roster, sender: str) -> Roster:
    """Marks a skipped line as a courtesy if it is only the sender's name, or a part of that name."""
    own_words = {*map(fold, sender.split())}
    explained = {place.address for remark in roster.remarks for place in remark.places}
    courtesies = (
        courtesy_warning(index, line)
        for index, line in enumerate(roster.skipped)
        if ("skipped", index) not in explained and {*map(fold, line.split())} <= own_words
    )
    return replace(roster, remarks=(*roster.remarks, *courtesies))


def _split_signature(body: RichText) -> tuple[RichText, RichText]:
    """Returns what stands above the signature line, and the rest. With nothing above that line, all is the message."""
    for index, block in enumerate(body.blocks):
        if isinstance(block, RichLine) and block.text == SIGNATURE_LINE:
            message = RichText(body.blocks[:index], body.asides)
            return (message, RichText(body.blocks[index:])) if message.text.strip() else (body, RichText())
    return body, RichText()


def _has_units(message: RichText, name: str, catalog: Catalog | None, limit: Number | None) -> bool:
    """Says whether the sender's own lines hold a list. Lines quoted from an earlier e-mail do not count."""
    text = "\n".join(line for line in message.text.split("\n") if not line.startswith(">"))
    try:
        return bool(parse_text(text, name, catalog, limit).units)
    except FileError as error:
        if looks_like_toml(text) or error.problems[0].code == "too-large":
            raise
        return False


def _notes(label: Wording, part: RichText, catalog: Catalog) -> Iterator[Aside]:
    """Yields the warnings about a part of the e-mail that is not the list, as it may change the list."""
    lines = [line for line in part.text.split("\n") if line.strip("- \t")]
    if text := "\n".join(lines):
        is_polite = len(text) <= _COURTESY_CHARACTERS and all(is_courtesy(line, catalog) for line in lines)
        yield Aside(label, text, is_courtesy=is_polite)
    yield from (aside._replace(may_be_army=False) for aside in part.all_asides())


def _outside_the_text(mail: Mail, catalog: Catalog) -> Iterator[Aside]:
    """Yields a forwarder's note, a subject that names a unit or an option, and an unshown form that alone names one."""
    for aside in _notes(Message("above the forwarded e-mail"), mail.forwarding_note, catalog):
        yield aside._replace(may_be_army=not aside.is_courtesy and _has_units(mail.forwarding_note, "", catalog, None))
    phrases = _phrases(mail.headings, catalog)
    if _names_among(phrases, catalog) or any(_is_misspelt_unit(phrase, catalog) for phrase in phrases):
        yield Aside(Message("the e-mail's subject"), mail.headings)
    if unshown := _names_among(_phrases(mail.other_forms, catalog), catalog):
        shown = fold(" ".join(map(_full_text, mail.body.blocks)))
        if any(name not in shown for name in unshown):
            yield Aside(Message("another form of the e-mail's text"), mail.other_forms)


def _phrases(text: str, catalog: Catalog) -> set[str]:
    """Returns each run of a few words within a line, folded. The game's own name is left out."""
    phrases: set[str] = set()
    for line in re.sub(re.escape(catalog.name), "\n", text, flags=re.IGNORECASE).splitlines():
        words = [fold(word) for word in re.findall(r"[^\W_]+", re.sub(r"(?i)(?<=\d)x?(?=[^\W\d])", " ", line))]
        phrases |= phrases_of(words)
    return phrases | {fold(word) for word in text.split()}


def _names_among(phrases: set[str], catalog: Catalog) -> set[str]:
    """Returns the names of units and options that are among the phrases, also with an ending such as a plural's."""
    stems = {phrase[: len(phrase) - cut] for phrase in phrases for cut in range(_LETTERS_IN_AN_ENDING + 1)}
    return {name for name in stems & catalog.entries.by_spelling.keys() if len(name) > 2 or name in phrases}


def _is_misspelt_unit(phrase: str, catalog: Catalog) -> bool:
    """Says whether a phrase is one slip of the hand away from a unit's name."""
    names = catalog.units.by_spelling
    return len(phrase) >= _LETTERS_TO_TELL_A_SLIP and any(OSA.distance(phrase, name) <= 1 for name in names)


def _full_text(block: LineOrTable) -> str:
    lines = [block] if isinstance(block, RichLine) else block.as_lines()
    return " ".join(run.text for line in lines for run in line.runs)
