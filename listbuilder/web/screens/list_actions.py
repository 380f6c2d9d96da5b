"""What can be done with a list as a whole: its menu, its problems, advice, and copying or deleting it."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from listbuilder.messages import Message, Plural, Wording
from listbuilder.validator import Report
from listbuilder.views.menus import MenuView
from listbuilder.views.problems import problems_view
from listbuilder.views.rows import Ask
from listbuilder.web.dialogs import confirm, show_form, show_menu
from listbuilder.web.elements import Child, Element, el
from listbuilder.web.rows import row_element
from listbuilder.web.screens import copying_units, starting
from listbuilder.web.screens.list_editor import ListEditor
from listbuilder.web.tab import DialogContent, Tab, route
from listbuilder.web.widgets import DELETE, UNDO, button, menu_item

if TYPE_CHECKING:
    from listbuilder.views.advice import Wishes  # The searches are slow to import, so that waits until they are needed.

_ADVICE_SECONDS = 30  # A search then gives the best that it has found.
_FIX = Message("Make it legal")


def show_list_menu(editor: ListEditor) -> None:
    tab, opened, report = editor.tab, editor.opened, editor.report
    place = opened.history.place.address

    def item(label: Wording, on: Callable[[], object], sign: str, look: str = "") -> Element:
        return menu_item(label, tab.closing(on), sign, look=look)

    def ask(label: Wording, question: Ask, sign: str) -> Element:
        return item(label, partial(editor.perform, question), sign)

    groups: list[Child] = [
        [
            ask(Message("List settings"), Ask("settings"), "edit"),
            ask(Message("List notes"), Ask("notes"), "file"),
            ask(Message("Add a force"), Ask("add-force", place), "flag") if report.catalog.forces else None,
        ],
        [
            item(_FIX, partial(fix, editor), "mend"),
            item(Message("Spend the rest"), partial(complete, editor), "add"),
            item(Message("Collection"), partial(_show_collection, editor), "box"),
        ],
        [
            item(Message("Paste units"), partial(copying_units.ask_for_text, editor), "paste"),
            item(copying_units.COPY_UNITS, partial(copying_units.ask_for_list, editor), "list"),
        ],
        [
            item(Message("Make a copy of the list"), partial(_copy, editor), "copy"),
            item(Message("Delete the list"), partial(ask_to_delete, tab, opened.key, opened.title), "delete", "danger"),
        ],
    ]
    tab.show(lambda: DialogContent(opened.title, [el("ul.rows", group) for group in groups]))


def problems_box(editor: ListEditor, most: int) -> Element | None:
    """Returns the first few problems, each of which leads to where it can be mended."""
    if not (rows := problems_view(editor.report)):
        return None
    label = Plural("All {count} problem", "All {count} problems", count=len(rows))
    buttons = [
        button(label, partial(show_problems, editor), look="quiet") if rows[most:] else None,
        button(_FIX, partial(fix, editor), "mend", "quiet") if _can_be_fixed(editor.report) else None,
    ]
    listed = el("ul", [row_element(replace(row, hint=""), editor.perform) for row in rows[:most]])
    return el(f"div.problems.{rows[0].status}", listed, el("div.buttons", buttons) if any(buttons) else None)


def show_problems(editor: ListEditor) -> None:
    rows, language = problems_view(editor.report), editor.tab.language
    menu = MenuView(
        Message("Problems").local(language), tuple(rows), "" if rows else Message("No problems").local(language)
    )
    mend = button(_FIX, partial(fix, editor), "mend", "primary") if rows and _can_be_fixed(editor.report) else None
    show_menu(editor.tab, menu, editor.perform, mend)


def _can_be_fixed(report: Report) -> bool:
    return report.verdict != "legal" or bool(report.stock and report.stock.missing)


def fix(editor: ListEditor) -> None:
    from listbuilder.views.advice import fixes_view

    show_menu(editor.tab, fixes_view(editor.report, editor.tab.search_limit(_ADVICE_SECONDS)), editor.perform)


def complete(editor: ListEditor, wishes: "Wishes | None" = None) -> None:
    from listbuilder.views.advice import Wishes, completions_view, wish_error, wishes_form, wishes_from

    tab, report, chosen = editor.tab, editor.report, wishes or Wishes()

    def ask_for_wishes() -> None:
        form, label = wishes_form(report, chosen), Message("Search")
        show_form(tab, form, lambda values: complete(editor, wishes_from(values)), partial(wish_error, report), label)

    buttons = [
        button(Message("Choose what to add"), ask_for_wishes),
        button(Message("Other ideas"), partial(complete, editor, replace(chosen, seed=chosen.seed + 1))),
    ]
    show_menu(
        tab,
        completions_view(report, chosen, editor.tab.search_limit(_ADVICE_SECONDS)),
        editor.perform,
        buttons if report.limit else None,
    )


def show_odds(editor: ListEditor) -> None:
    from listbuilder.web.screens import odds  # Only the odds need what it imports.

    odds.show_odds(editor.tab, editor.report, editor.opened.history.node)


def _show_collection(editor: ListEditor) -> None:
    from listbuilder.web.screens.collection import show_collection  # Few players need what it imports.

    show_collection(editor.tab, editor.opened)


def ask_to_delete(tab: Tab, key: str, title: str) -> None:
    store = tab.library.store
    seen, game = store.read("lists", key), store.read("games", key)

    def restore() -> None:
        store.write("lists", key, seen, None)
        store.write("games", key, game, None)

    def delete() -> None:
        store.write("lists", key, None, seen)
        store.write("games", key, None, store.read("games", key))
        tab.unsaved = [opened for opened in tab.unsaved if opened.key != key]
        tab.go(route(), replaces=True)
        tab.say(Message("Deleted {name}.", name=title), UNDO, restore)

    confirm(tab, Message("Delete the list"), Message('"{name}" will be deleted.', name=title), DELETE, delete)


def _copy(editor: ListEditor) -> None:
    tab = editor.tab
    opened = starting.add_copy(tab, editor.report, tab.words(Message("{name} (copy)", name=editor.opened.title)))
    tab.go(route("list", opened.key), replaces=True)
    tab.say(Message("This is the copy."))
