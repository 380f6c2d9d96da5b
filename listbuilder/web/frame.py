"""What stands around every screen: the warning of unsaved work, the notice, and the open dialog."""

from collections.abc import Iterator
from functools import partial

from listbuilder.formats.toml_writer import write_toml
from listbuilder.messages import Message
from listbuilder.web.elements import Element, el
from listbuilder.web.open_list import OpenList
from listbuilder.web.tab import DialogContent, Screen, Tab
from listbuilder.web.widgets import button, icon_button


def frame(tab: Tab, screen: Screen) -> Iterator[Element]:
    for opened in tab.unsaved:
        cause = opened.failure.problems[0].wording if opened.failure else ""
        text = Message("The latest changes to {list} are not saved: {cause}.", list=opened.title, cause=cause)
        rescue = button(Message("Download the list"), partial(_rescue, tab, opened), "download")
        yield el("div.alert", el("p", text), rescue, role="alert")
    yield el("div.screen", screen.body)
    notices = el("div.notices", _notice(tab), aria_live="polite")
    yield _dialog(tab, tab.dialog(), notices) if tab.dialog else notices


def _notice(tab: Tab) -> Element | None:
    if not tab.notice:
        return None
    text, label, on = tab.notice
    return el("div.notice", el("p", text), button(label, on, look="quiet") if on else None, key=str(id(tab.notice)))


def _dialog(tab: Tab, dialog: DialogContent, notices: Element) -> Element:
    close = icon_button(Message("Close"), tab.close_dialog, "close", data_closes=True)
    return el(
        "dialog",
        el("div.dialog-head", el("h2", dialog.title, id="dialog-title"), close),
        el("div.dialog-body", dialog.body, tabindex=0),
        el("div.dialog-buttons", dialog.buttons) if dialog.buttons else None,
        notices,
        key=dialog.title,
        aria_labelledby="dialog-title",
    )


def _rescue(tab: Tab, opened: OpenList) -> None:
    tab.now.download = opened.key, write_toml(opened.report.roster).encode()
