"""What a file holds beside its list: a comment, a covering note, hidden text, another cell or sheet."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from listbuilder.files.decoding import clean_line
from listbuilder.problems import Place, Problem
from listbuilder.roster import Roster

_MOST_ASIDES = 20  # Of each severity.
_QUOTED_CHARACTERS = 500


class Aside(NamedTuple):
    what: str  # Such as "comment" or "column D".
    text: str = ""
    may_be_army: bool = False  # Then the list cannot pass. Otherwise a person is only asked to look.
    advice: str = "if it is part of the army, move it into the list; if not, delete it"

    def line(self) -> str:
        text = clean_line(self.text.strip()[: 10 * _QUOTED_CHARACTERS])
        return f"({self.what}) {text[:_QUOTED_CHARACTERS]}{'…' * (len(text) > _QUOTED_CHARACTERS)}".rstrip()


def merged_down(text: str) -> list[Aside]:
    """A cell that spans rows is stored in the first alone, though it may count or equip the units in all of them."""
    advice = "unmerge the cell, and write it in each row that it is for"
    return [Aside("cell merged over several rows", text, True, advice)] if text.strip() else []


def with_asides(roster: Roster, asides: Iterable[Aside]) -> Roster:
    distinct = dict.fromkeys(asides)
    unread = [aside for aside in distinct if aside.may_be_army][:_MOST_ASIDES]
    skipped = [aside for aside in distinct if not aside.may_be_army][:_MOST_ASIDES]
    remarks = (
        Problem(
            "unread-line",
            f'this may be part of the army, and was not counted: "{aside.line()}"',
            advice=aside.advice,
            places=(Place(("unread", index)),),
        )
        for index, aside in enumerate(unread, len(roster.unread))
    )
    return replace(
        roster,
        unread=(*roster.unread, *map(Aside.line, unread)),
        skipped=(*roster.skipped, *map(Aside.line, skipped)),
        remarks=(*roster.remarks, *remarks),
    )
