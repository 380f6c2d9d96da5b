"""Holds the values of lines such as `Player: Ben`, which are the same for every kind of game."""

from dataclasses import replace

from listbuilder.formats.text.scanning.lines import Line, UnclearError
from listbuilder.messages import Message
from listbuilder.names import fold
from listbuilder.numbers import Number
from listbuilder.problems import Address, Span
from listbuilder.roster import Roster

# Translators: these tell how a line of a text list was read, as in "player: Ben".
LABEL_NAMES = {
    "player": Message("player"),
    "list": Message("list"),
    "name": Message("name"),
    "notes": Message("notes"),
    "language": Message("language"),
    "game": Message("game"),
}


class LabelledValues:
    """What the labelled lines of one text have said so far."""

    def __init__(self) -> None:
        self.values: dict[str, str] = {}  # This holds what follows each label.
        self.notes: list[str] = []
        self.spans: dict[Address, Span] = {}

    def set_value(self, label: str, value: str, line: Line) -> None:
        """Raises `UnclearError` if an earlier line gave the label another value."""
        if fold(first := self.values.setdefault(label, value)) != fold(value):
            wording = Message('the text gives both "{first}" and "{second}"', first=first, second=value)
            if label == "player":
                wording = Message('the text gives two players, "{first}" and "{second}"', first=first, second=value)
            raise UnclearError(wording, Message("keep one; each list needs a text of its own"))
        self.spans[{"game": "catalog", "list": "name"}.get(label, label),] = line.span()

    @property
    def player(self) -> str | None:
        """Beside the list's name, a plain "Name:" is the player's."""
        return self.values.get("player") or (self.values.get("name") if "list" in self.values else None)

    def put_into(self, roster: Roster, title: str | None) -> Roster:
        """Returns the list with its name, player, notes and language. `title` is its name if no label gives one."""
        return replace(
            roster,
            name=self.values.get("list") or self.values.get("name") or title,
            player=self.player,
            notes="\n".join(self.notes).strip() or None,
            language=self.values.get("language", "").lower() or None,
        )


def require_one_limit(first: Number, second: Number) -> None:
    if first != second:
        wording = Message("the text gives two limits, {first} and {second}", first=first, second=second)
        raise UnclearError(wording, Message("keep one"))
