"""What the screens of one list have in common: its name at the head, and the tabs that lead between them."""

from functools import partial

from listbuilder.messages import Message
from listbuilder.views.card import with_dots
from listbuilder.views.summary import list_facts
from listbuilder.web.colours import colour_of
from listbuilder.web.elements import Child, Element, el
from listbuilder.web.icons import icon
from listbuilder.web.open_list import OpenList
from listbuilder.web.tab import Screen, Tab, route
from listbuilder.web.widgets import control, top_bar

# Translators: these are the tabs below a list. "Play" leads to the view for the table, during a game.
ADD, SHARE, PLAY = Message("Add units"), Message("Share"), Message("Play")


def list_screen(tab: Tab, opened: OpenList, name: str, main: Child, tools: Child = None, below: Child = None) -> Screen:
    """Returns a screen about a list, with the tabs at the foot of a phone and at the head of a wide screen."""
    report, tabs = opened.report, _tabs(tab, opened.key, name)
    event = tab.library.event_for(report.roster)
    facts = [event.name, report.catalog.name.local(tab.language)] if event else list_facts(report, False)
    is_top = tab.is_wide or tab.route == route("list", opened.key)
    back = route() if is_top else route("list", opened.key)
    bar = top_bar(opened.title, back, tools, subtitle=with_dots(*facts), middle=tabs if tab.is_wide else None)
    return Screen(opened.title, [el("header", bar, below), main, None if tab.is_wide else tabs], colour_of(report))


def _tabs(tab: Tab, key: str, current: str) -> Element:
    """From any tab, the back button leads to the list itself. A wide screen shows the catalog beside the list."""
    tabs = {
        "list": (Message("List"), "list", route("list", key)),
        "add": (ADD, "add", route("list", key, "add")),
        "share": (SHARE, "share", route("share", key)),
        "play": (PLAY, "die", route("play", key)),
    }
    return el(
        "nav.tabs",
        [
            control(
                "tab",
                partial(tab.go, to, replaces=current != "list"),
                icon(sign),
                el("span", label),
                aria_current="page" if name == current else None,
            )
            for name, (label, sign, to) in tabs.items()
            if not (name == "add" and tab.is_wide)
        ],
    )
