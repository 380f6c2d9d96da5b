"""The first screen of a list whose catalog is large: the list as its file has it, with no prices or verdict yet."""

from textual import events
from textual.app import ComposeResult
from textual.content import Content
from textual.screen import Screen

from listbuilder.files.decoding import clean_line
from listbuilder.printing.blocks import times
from listbuilder.roster import Selection
from listbuilder.storage.sources import Unchecked
from listbuilder.tui.bars import Bar


class Loading(Screen[None]):
    def __init__(self, unchecked: Unchecked) -> None:
        super().__init__()
        self.unchecked = unchecked
        self.typed: list[events.Event] = []  # Before the loading began. Later keys wait in the app's queue.

    def compose(self) -> ComposeResult:
        roster, filing = self.unchecked
        yield Bar("title", Content.styled(f" {clean_line(filing.title(roster))}", "bold"))
        yield Bar("written", Content("\n").join(map(_line, roster.units[: self.app.size.height])))
        yield Bar("keys", Content(" Loading the catalog… What you type is kept."))


def _line(unit: Selection) -> Content:
    options = ", ".join(times(option.count, option.id) for option in unit.options)
    return Content.assemble(
        (clean_line(times(unit.count, unit.name or unit.id)), "bold"), (f"  {clean_line(options)}", "$quiet")
    )
