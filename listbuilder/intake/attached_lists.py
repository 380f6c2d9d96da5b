"""Reads the lists that a printout of ours carries as TOML, be it a PDF or a web page."""

from collections.abc import Sequence

from listbuilder.formats.toml_reader import read_toml
from listbuilder.intake.asides import Aside, with_asides
from listbuilder.messages import Message
from listbuilder.roster import Roster

PRINT_IT_AGAIN = Message("only the list that was printed is checked; ask the player to change it and print it again")


def read_attached(texts: Sequence[bytes], name: str, asides: Sequence[Aside]) -> list[Roster]:
    """Returns the lists, each with the asides of the printout. Several are called `NAME#1`, `NAME#2` and so on."""
    names = [f"{name}#{number}" for number in range(1, len(texts) + 1)] if len(texts) > 1 else [name]
    return [with_asides(roster, asides) for roster in map(read_toml, texts, names)]
