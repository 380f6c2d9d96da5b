"""The small parts that every screen is made of."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, TypeVar

from listbuilder import limits
from listbuilder.messages import Message, Wording
from listbuilder.web.elements import Child, Element, Handler, el
from listbuilder.web.icons import icon
from listbuilder.web.tab import Tab

Item = TypeVar("Item")

MY_LISTS, UNDO, DELETE = Message("My lists"), Message("Undo"), Message("Delete")
_PAGE = 100


class _Pages(Counter[str]):
    """This counts the further pages that the player has asked for, by the name of what they are of."""


def control(selector: str, use: Handler | str | None, *children: Child, **attributes: Any) -> Element:
    """Returns a link for a route, a button for a handler, and a disabled button for None."""
    if isinstance(use, str):
        return el(f"a.{selector}", *children, href=use, **attributes)
    return el(f"button.{selector}", *children, type="button", on=use, disabled=use is None, **attributes)


def button(label: Wording, use: Handler | str | None, sign: str = "", look: str = "", **attributes: Any) -> Element:
    """`sign` names an icon. `look` is "primary", "danger" or "quiet"."""
    return control(f"button.{look}", use, icon(sign) if sign else None, el("span", label), **attributes)


def icon_button(label: Wording, use: Handler | str | None, sign: str, look: str = "", **attributes: Any) -> Element:
    return control(f"icon-button.{look}", use, icon(sign), aria_label=label, title=label, key=sign, **attributes)


def file_button(label: Wording, on: Handler, sign: str = "file", look: str = "", **attributes: Any) -> Element:
    """Returns a button that lets the player pick files, which the handler finds in the tab."""
    picker = el("input.unseen", type="file", on=on, data_most=limits.CONTAINER_BYTES, **{"multiple": True} | attributes)
    return el(f"label.button.{look}", icon(sign), el("span", label), picker)


def menu_item(label: Wording, use: Handler | str | None, sign: str, detail: Wording = "", look: str = "") -> Element:
    text = el("span.text", el("span.label", label), el("span.detail", detail) if detail else None)
    return el(f"li.row.{look}", control("main", use, icon(sign), text))


def top_bar(title: Wording, back: str | None, *tools: Child, subtitle: Wording = "", middle: Child = None) -> Element:
    return el(
        "div.bar",
        icon_button(Message("Back"), back, "back", data_replaces=True) if back else None,
        el("div.titles", el("h1", title), el("p", subtitle) if subtitle else None),
        middle,
        el("div.bar-tools", tools),
    )


def page(key: str, *children: Child, look: str = "", **attributes: Any) -> Element:
    """Returns a screen's main part, which scrolls. The page's script remembers how far for each key."""
    return el("main.scroll", el(f"div.page.{look}", children), key=key, tabindex=0, **attributes)


def section(title: Wording, *children: Child, aside: Child = None, **attributes: Any) -> Element:
    return el("section.group", el("div.heading", el("h2", title), aside), children, **attributes)


def note(text: Wording, look: str = "") -> Element | None:
    return el(f"p.note.{look}", text) if text else None


def paged(tab: Tab, name: str, items: Sequence[Item], size: int = _PAGE) -> tuple[Sequence[Item], Element | None]:
    """Returns as many of the items as a screen can draw quickly, and a button for more if there are any."""
    pages = tab.state(_Pages)
    shown = size * (1 + pages[name])
    if len(items) <= shown:
        return items, None
    label = Message("Show more ({count} left)", count=len(items) - shown)
    return items[:shown], button(label, lambda: pages.update([name]), look="wide", key=f"more {name}")
