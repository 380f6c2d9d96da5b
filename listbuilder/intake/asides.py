"""Reports what a file holds beside its list, such as a comment, a picture, hidden text or another sheet."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from listbuilder.files.decoding import clean_line
from listbuilder.messages import Layout, Message, Wording, local
from listbuilder.problems import Place, Problem
from listbuilder.roster import Roster

_MOST_ASIDES = 20  # A list reports this many errors and this many warnings about its asides.
_QUOTED_CHARACTERS = 500

# Translators: this and the next labels say in brackets where some quoted text stood, as in "(comment) add a tank".
COMMENT = Message("comment")
TEXT_BOX = Message("text box")
PAGE_HEADER = Message("page header or footer")
CONDITIONAL_FORMAT = Message("cells that a conditional format may strike out or hide")


class Aside(NamedTuple):
    """Something that a person would see in a file, and that is not read as a line of the list."""

    what: Wording  # This is a label, such as "comment" or "column D".
    text: str = ""
    may_be_army: bool = False  # If true, the list cannot pass. If false, it only needs a look.
    advice: Wording = Message("if it is part of the army, move it into the list; if not, delete it")
    is_courtesy: bool = False  # A greeting or a signature keeps its warning, but does not make a list need a look.

    def quoted(self) -> Wording:
        """Returns the label in brackets and the start of the text, on one line."""
        text = clean_line(self.text.strip()[: 10 * _QUOTED_CHARACTERS])
        if len(text) > _QUOTED_CHARACTERS:
            text = text[:_QUOTED_CHARACTERS] + "…"
        return Layout("({what}) {text}", what=self.what, text=text) if text else Layout("({what})", what=self.what)


PICTURE = Aside(Message("a picture"))
CONTROL = Aside(Message("a checkbox or other control"), may_be_army=True)
EMBEDDED_FILE = Aside(Message("an embedded sheet, document or diagram"), may_be_army=True)


def unknown_part(kind: str, text: str = "") -> Aside:
    """Makes the aside for a part that no reader knows. `kind` is the file format's own name for that part."""
    return Aside(Message("a part that is not read: {kind}", kind=clean_line(kind[:100])), text)


def with_asides(roster: Roster, asides: Iterable[Aside]) -> Roster:
    """Returns the roster with a problem for each aside: `unread-line` if it may be army, and else `skipped-line`.

    The asides are also added to the roster's unread and skipped lines, so that a saved copy keeps them.
    """
    distinct = dict.fromkeys(asides)
    unread = [aside for aside in distinct if aside.may_be_army][:_MOST_ASIDES]
    others = (aside for aside in distinct if not aside.may_be_army)
    skipped = sorted(others, key=lambda aside: aside.is_courtesy)[:_MOST_ASIDES]
    errors = (
        Problem(
            "unread-line",
            Message('this may be part of the army, and was not counted: "{line}"', line=aside.quoted()),
            advice=aside.advice,
            places=(Place(("unread", index)),),
        )
        for index, aside in enumerate(unread, len(roster.unread))
    )
    warnings = (
        Problem(
            "skipped-line",
            Message('this line was skipped: "{line}"', line=aside.quoted()),
            "warning",
            advice=aside.advice,
            subject="courtesy" if aside.is_courtesy else None,
            places=(Place(("skipped", index)),),
        )
        for index, aside in enumerate(skipped, len(roster.skipped))
    )
    return replace(
        roster,
        unread=(*roster.unread, *(local(aside.quoted(), roster.language) for aside in unread)),
        skipped=(*roster.skipped, *(local(aside.quoted(), roster.language) for aside in skipped)),
        remarks=(*roster.remarks, *errors, *warnings),
    )
