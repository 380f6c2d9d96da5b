"""What stands around every screen: the warning of unsaved work, the notice, and the open sheet."""

from collections.abc import Iterator
from functools import lru_cache, partial

from listbuilder.formats.toml_writer import write_toml
from listbuilder.messages import Message
from listbuilder.printing.palette import palette_for
from listbuilder.roster.colours import colour_code
from listbuilder.validator import Report
from listbuilder.web.elements import Element, el
from listbuilder.web.open_list import OpenList
from listbuilder.web.tab import Screen, Sheet, Tab
from listbuilder.web.widgets import button, icon_button


def frame(tab: Tab, screen: Screen) -> Iterator[Element]:
    for opened in tab.unsaved:
        cause = opened.failure.problems[0].wording if opened.failure else ""
        text = Message("The latest changes to {list} are not saved: {cause}.", list=opened.title, cause=cause)
        rescue = button(Message("Download the list"), partial(_rescue, tab, opened), "download")
        yield el("div.alert", el("p", text), rescue, role="alert")
    yield el("div.screen", screen.body)
    notices = el("div.notices", _notice(tab), aria_live="polite")
    yield _dialog(tab, tab.sheet(), notices) if tab.sheet else notices


def colour_of(report: Report) -> str | None:
    return (colour_code(report.roster.colour) if report.roster.colour else None) or report.catalog.accent


@lru_cache(maxsize=64)
def game_colour(colour: str | None) -> str:
    """Returns an army's or a game's colour, darkened so that white text can be read on it."""
    return palette_for(colour, black_and_white=False).accent


def _notice(tab: Tab) -> Element | None:
    if not tab.notice:
        return None
    text, label, on = tab.notice
    return el("div.notice", el("p", text), button(label, on, look="quiet") if on else None, key=str(id(tab.notice)))


def _dialog(tab: Tab, sheet: Sheet, notices: Element) -> Element:
    close = icon_button(Message("Close"), tab.close_sheet, "close", data_closes=True)
    return el(
        "dialog",
        el("div.sheet-head", el("h2", sheet.title, id="sheet-title"), close),
        el("div.sheet-body", sheet.body, tabindex=0),
        el("div.sheet-buttons", sheet.buttons) if sheet.buttons else None,
        notices,
        key=sheet.title,
        aria_labelledby="sheet-title",
    )


def _rescue(tab: Tab, opened: OpenList) -> None:
    tab.now.download = opened.key, write_toml(opened.report.roster).encode()
