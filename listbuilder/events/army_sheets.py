"""Spreadsheets in which a sheet is one army, with a unit on each row."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from listbuilder.events.columns import has_many_lines
from listbuilder.events.intake import Intake
from listbuilder.events.submission import Origin, Submission
from listbuilder.intake.asides import Aside, with_asides
from listbuilder.intake.opening import CheckSettings
from listbuilder.intake.sheets import Sheet
from listbuilder.problems import FileError
from listbuilder.roster import Roster

_ONE_SHEET = 'put the whole army on one sheet; or, if each sheet is a list of its own, write "Player: NAME" on each'
_SAMPLE_CHARACTERS = 2_000


class ArmySheet(NamedTuple):
    sheet: Sheet
    origin: Origin
    roster: Roster


def read_army(settings: CheckSettings, sheet: Sheet, name: str) -> Roster | None:
    """The sheet as if its cells were pasted into a text, if every one of them is understood that way."""
    if any(has_many_lines(cell) for row in sheet.rows for cell in row.cells.values()):
        return None
    try:
        roster = settings.parse(sheet.as_text(), name)
    except FileError:
        return None
    return roster if roster.units and not roster.unread else None


def check_armies(intake: Intake, armies: Sequence[ArmySheet], strays: Sequence[Sheet]) -> Iterator[Submission]:
    """An army may go on in another sheet or in a text box, and must not pass in pieces. `strays` were not read."""
    players = [intake.player_of(army.roster, army.origin) for army in armies]
    pieces = [_as_aside(army.sheet)._replace(may_be_army=True) for army in armies]
    around = [_judged(intake.settings, _as_aside(sheet)) for sheet in strays] if armies else []
    for army, player in zip(armies, players, strict=True):
        others = (
            piece
            for other, theirs, piece in zip(armies, players, pieces, strict=True)
            if other is not army and not (player and theirs and player != theirs)
        )
        boxes = (_judged(intake.settings, box) for box in army.sheet.boxes)
        yield intake.checked(with_asides(army.roster, (*others, *around, *boxes, *army.sheet.remarks)), army.origin)


def _as_aside(sheet: Sheet) -> Aside:
    return Aside(f"sheet {sheet.title}", sheet.as_text(), advice=_ONE_SHEET)


def _judged(settings: CheckSettings, aside: Aside) -> Aside:
    """By the rule for a text's lines: units, prices and counts cannot be passed over."""
    try:
        roster = settings.parse(aside.text[:_SAMPLE_CHARACTERS], "")
    except FileError:
        return aside._replace(may_be_army=bool(aside.text))
    return aside._replace(may_be_army=bool(roster.units or roster.unread))
