"""The dialogs that add units to the open list from pasted text, or from another of the player's lists."""

from dataclasses import replace
from functools import partial

from listbuilder.editing.commands import append_list, append_units
from listbuilder.messages import Message, Plural
from listbuilder.validator import Report
from listbuilder.views.army_list import unit_row
from listbuilder.views.rows import Action
from listbuilder.web.dialogs import Values, show_form
from listbuilder.web.elements import el
from listbuilder.web.rows import row_element
from listbuilder.web.screens import starting
from listbuilder.web.screens.list_editor import ListEditor
from listbuilder.web.screens.other_lists import ask_for_other_list, checked_like
from listbuilder.web.tab import DialogContent
from listbuilder.web.widgets import button, paged

COPY_UNITS = Message("Copy units from another list")


def ask_for_text(editor: ListEditor) -> None:
    def add(values: Values) -> None:
        pasted = starting.read_pasted(editor.tab, values["text"], editor.report.catalog)
        editor.perform(append_list(checked_like(editor.report, pasted), editor.opened.history.place.address))

    show_form(editor.tab, starting.paste_form(editor.tab, Message("Paste units")), add, label=Message("Add them"))


def ask_for_list(editor: ListEditor) -> None:
    def picked(_: str, other: Report) -> None:
        _ask_for_units(editor, other)

    ask_for_other_list(editor.tab, editor.report, picked, COPY_UNITS, without=editor.opened.key)


def _ask_for_units(editor: ListEditor, other: Report) -> None:
    tab, place, picked = editor.tab, editor.opened.history.place.address, set[int]()

    def copy() -> None:
        everything: Action = replace(append_list(other, place), unread=(), skipped=(), header=None)
        tab.close_dialog()
        editor.perform(append_units(other, sorted(picked), place) if picked else everything)

    def dialog() -> DialogContent:
        units, more = paged(tab, "copied units", other.units)
        rows = [
            row_element(
                replace(unit_row(other, unit), is_taken=index in picked, is_unwanted=False, choose=None, stats=()),
                None,
                use=partial(picked.symmetric_difference_update, [index]),
            )
            for index, unit in enumerate(units)
        ]
        label = (
            Plural("Copy {count} unit", "Copy {count} units", count=len(picked)) if picked else Message("Copy them all")
        )
        return DialogContent(
            Message("Pick the units to copy."), [el("ul.rows", rows), more], button(label, copy, look="primary")
        )

    tab.show(dialog)
