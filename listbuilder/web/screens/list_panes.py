"""The editor's panes for the list, and for the selected unit or force."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from listbuilder.editing import commands
from listbuilder.editing.edits import owner_of
from listbuilder.messages import Message
from listbuilder.problems import Address
from listbuilder.validator import Report
from listbuilder.views.army_list import cost_text, is_structured, label_of, list_view, removal
from listbuilder.views.descriptions import card_view
from listbuilder.views.problems import ProblemIndex
from listbuilder.views.rows import Ask, ViewRow, nearest_row
from listbuilder.views.unit_options import unit_view
from listbuilder.web.cards import card_element
from listbuilder.web.elements import Child, Element, el
from listbuilder.web.rows import row_element, row_groups
from listbuilder.web.screens import list_actions
from listbuilder.web.screens.list_editor import CATALOG, ListEditor
from listbuilder.web.screens.navigation import ADD
from listbuilder.web.widgets import DELETE, button, icon_button, note, paged

_MOST_PROBLEMS = 3  # The verdict leads to all of them.


def pane(name: str, key: str, label: Message, *children: Child, **attributes: bool) -> Element:
    return el(f"section.scroll.pane.{name}", children, key=key, aria_label=label, tabindex=0, **attributes)


def list_pane(editor: ListEditor) -> Element:
    tab, report = editor.tab, editor.report
    rows, more = paged(tab, "list", list_view(report), 150)
    is_empty = not (report.units or report.roster.unread or report.roster.skipped)
    notes = report.roster.notes
    return pane(
        "list-pane",
        f"list {editor.opened.key}",
        Message("List"),
        None if tab.is_wide else list_actions.problems_box(editor, _MOST_PROBLEMS),
        row_groups(rows, partial(_list_row, editor)),
        more,
        note(Message("No units yet. Add some from the catalog, or let the program suggest an army."), "empty")
        if is_empty
        else None,
        el("button.notes", notes, type="button", on=partial(editor.perform, Ask("notes"))) if notes else None,
        el(
            "div.buttons",
            None if tab.is_wide else button(ADD, editor.route_to(CATALOG), "plus", "primary"),
            button(Message("Spend the rest"), partial(list_actions.complete, editor), "mend"),
        ),
        list_actions.problems_box(editor, _MOST_PROBLEMS) if tab.is_wide else None,
    )


def _list_row(editor: ListEditor, row: ViewRow) -> Element:
    is_node = row.role in ("unit", "place")
    is_selected = editor.tab.is_wide and is_node and owner_of(row.place) == editor.opened.history.selected
    add = None
    if row.role == "place" and owner_of(row.place) and not editor.tab.is_wide:
        add = icon_button(
            Message("Add to {name}", name=row.label), partial(_add_to, editor, row.place), "plus", "tinted"
        )
    is_revealed = bool(row.place) and editor.memory.revealed[:2] == row.place
    return row_element(row, editor.perform, add, aria_current="true" if is_selected else None, data_reveal=is_revealed)


def _add_to(editor: ListEditor, place: Address) -> None:
    editor.opened.history.select(place)
    editor.bring_to_front(CATALOG)


def unit_pane(editor: ListEditor) -> Element:
    report, node, label = editor.report, editor.opened.history.node, Message("Unit")
    if not (node.address or is_structured(report)):
        empty = note(Message("The selected unit's size and options appear here."), "empty")
        return pane("unit-pane", "no unit", label, empty)
    identity = f"{editor.opened.key} {node.address} {node.selection.id}"
    rows, more = paged(editor.tab, identity, unit_view(report, node, editor.memory.folds), 200)
    revealed = nearest_row(rows, editor.memory.revealed)
    if identity not in editor.memory.previews:
        editor.memory.previews = {name: each for name, each in editor.memory.previews.items() if name == CATALOG}

    def draw(row: ViewRow) -> Element:
        is_plain = isinstance(row.choose, commands.SetSize) or row.key in (
            (*node.address, "name"),
            (*node.address, "notes"),
        )
        shown = editor.previewed(identity, replace(row, hint="") if is_plain and not row.status else row)
        return row_element(shown, editor.perform, data_reveal=row is revealed)

    title = el("div.pane-title", el("h2", label_of(node, report.language)), el("b", cost_text([node])))
    options = el(
        "div.options", title, _tools(editor) if node.address else None, row_groups(rows, draw, nests=True), more
    )
    card = card_view(report, node)
    problem = None if editor.tab.is_wide else _first_problem(report, node.address, rows)
    return pane("unit-pane", identity, label, options, card_element(card) if card else None, problem)


def _first_problem(report: Report, unit: Address, rows: Sequence[ViewRow]) -> Element | None:
    """A phone shows a unit without the list, so its worst problem stands at the foot, unless one of its rows has it."""
    row = ProblemIndex(report).mark(ViewRow("", unit, "problem", place=unit))
    if not (unit and row.status) or any(row.hint == other.hint for other in rows):
        return None
    return el(f"ul.problems.{row.status}", row_element(replace(row, label=row.hint, hint=""), None))


def _tools(editor: ListEditor) -> Element:
    node, perform = editor.opened.history.node, editor.perform
    has_odds = editor.report.catalog.has_attacks and editor.opened.history.unit
    return el(
        "div.tools",
        button(Message("Duplicate"), partial(perform, commands.Duplicate(node.address)), "copy", aria_keyshortcuts="D"),
        button(Message("Odds"), partial(list_actions.show_odds, editor), "odds", aria_keyshortcuts="O")
        if has_odds
        else None,
        icon_button(Message("Move up"), partial(perform, commands.Move(node.address, -1)), "up"),
        icon_button(Message("Move down"), partial(perform, commands.Move(node.address, 1)), "down"),
        icon_button(DELETE, partial(perform, removal(node)), "delete", "danger", aria_keyshortcuts="Delete"),
    )
