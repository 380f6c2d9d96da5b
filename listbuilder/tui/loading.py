"""The first screen of a list whose catalog is large: the list as its file has it, with no prices or verdict yet."""

from textual import events
from textual.app import ComposeResult
from textual.content import Content
from textual.screen import Screen

from listbuilder.files.decoding import clean_line
from listbuilder.messages import Message
from listbuilder.roster import Selection
from listbuilder.storage.sources import UncheckedList
from listbuilder.tui.bars import TextBar
from listbuilder.views.card import with_count


class Loading(Screen[None]):
    def __init__(self, unchecked: UncheckedList, language: str | None) -> None:
        super().__init__()
        self.unchecked = unchecked
        self.typed: list[events.Event] = []  # These came before the loading began. Later keys wait in the app's queue.
        self._language = language or unchecked.roster.language

    def compose(self) -> ComposeResult:
        roster, file = self.unchecked
        status = Message("Loading the catalog… What you type is kept.").local(self._language)
        yield TextBar("title", Content.styled(f" {clean_line(file.title(roster, self._language))}", "bold"))
        yield TextBar("written", Content("\n").join(map(_line, roster.units[: self.app.size.height])))
        yield TextBar("waiting", Content(f" {status}"))


def _line(unit: Selection) -> Content:
    name = with_count(unit.count, unit.name or unit.id)
    options = ", ".join(with_count(option.count, option.id) for option in unit.options)
    return Content.assemble((clean_line(name), "bold"), (f"  {clean_line(options)}", "$quiet"))
