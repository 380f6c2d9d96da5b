"""The editor. A phone shows one pane at a time, and a wide screen shows the catalog, the list and the unit."""

from collections.abc import Sequence
from functools import partial

from listbuilder.messages import Message
from listbuilder.problems import Address, FileError
from listbuilder.views.rows import THE_LISTS_CHOICES, Ask
from listbuilder.web.dialogs import failure_screen
from listbuilder.web.elements import Child, el
from listbuilder.web.screens import list_actions
from listbuilder.web.screens.catalog_pane import catalog_pane
from listbuilder.web.screens.list_editor import CATALOG, ListEditor
from listbuilder.web.screens.list_panes import list_pane, unit_pane
from listbuilder.web.screens.navigation import list_screen
from listbuilder.web.tab import Screen, Tab
from listbuilder.web.verdicts import verdict_bar
from listbuilder.web.widgets import DELETE, UNDO, button, icon_button

_NEVER_LEGAL_SECONDS = 1  # A tap has to wait for this search, so in a large catalog it is given up.


def editor_screen(tab: Tab, parts: Sequence[str]) -> Screen:
    key = parts[0] if parts else ""
    try:
        opened = tab.open(key)
    except FileError as error:
        tab.opened = None
        is_there = any(entry.key == key for entry in tab.library.store.entries("lists"))
        delete = button(DELETE, partial(list_actions.ask_to_delete, tab, key, key), "delete")
        return failure_screen(tab, error, delete if is_there else None)
    editor = ListEditor(tab, opened, _front(parts[1:], len(opened.report.units), len(opened.report.forces)))
    if editor.front not in ((), CATALOG):
        opened.history.select(editor.front)
    if tab.is_wide:
        panes = [list_pane(editor), unit_pane(editor), catalog_pane(editor)]
        panes.insert(0, panes.pop())  # The catalog stands first, but its prices can wait the longest.
    else:
        panes = [(catalog_pane if editor.front == CATALOG else unit_pane if editor.front else list_pane)(editor)]
    editor.memory.revealed, editor.memory.is_new_search = (), False
    _find_never_legal(editor)
    name = "add" if editor.front == CATALOG and not tab.is_wide else "list"
    below = verdict_bar(editor.report, partial(list_actions.show_problems, editor))
    return list_screen(tab, opened, name, el("main.panes", panes), _tools(editor), below)


def _front(parts: Sequence[str], units: int, forces: int) -> Address:
    """Reads the end of the route. One that names nothing shows the list."""
    if tuple(parts) in (CATALOG, THE_LISTS_CHOICES):
        return tuple(parts)
    count = {"units": units, "forces": forces}.get(parts[0], 0) if len(parts) == 2 else 0
    return next(((parts[0], index) for index in range(count) if str(index) == parts[1]), ())


def _tools(editor: ListEditor) -> Child:
    history, is_wide = editor.opened.history, editor.tab.is_wide
    undo, redo = editor.undo if history.can_undo else None, editor.redo if history.can_redo else None
    return [
        icon_button(UNDO, undo, "undo", aria_keyshortcuts="Control+Z"),
        icon_button(Message("Redo"), redo, "redo", aria_keyshortcuts="Control+Y Control+Shift+Z")
        if is_wide or redo
        else None,
        icon_button(Message("List settings"), partial(editor.perform, Ask("settings")), "edit") if is_wide else None,
        icon_button(Message("More"), partial(list_actions.show_list_menu, editor), "more"),
    ]


def _find_never_legal(editor: ListEditor) -> None:
    """Marks what no legal list can hold, once all that is quicker has been drawn."""
    report, now = editor.report, editor.tab.now
    rules = report.catalog, report.limit, report.language
    if report.catalog.has_opaque_rules or (editor.memory.never_legal and editor.memory.never_legal[0] == rules):
        return
    editor.memory.never_legal = None
    if now.is_idle and not now.has_more:
        from listbuilder.views.advice import never_legal_reasons  # The first screen need not wait for it to load.

        editor.memory.never_legal = rules, never_legal_reasons(report, editor.tab.search_limit(_NEVER_LEGAL_SECONDS))
    now.has_more = True
