"""The dialogs for fixing and completing a list. Their searches run in the background and stop when they close.

The search code is slow to import, so the main screen imports this module only when it is needed.
"""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial

from listbuilder.messages import Message
from listbuilder.tui.base import ShouldStop
from listbuilder.tui.dialogs import CANCEL_BUTTON, Menu, menu_items
from listbuilder.tui.editor_protocol import EditorProtocol
from listbuilder.tui.forms import Form
from listbuilder.tui.keys import bindings
from listbuilder.views.advice import Wishes, completions_view, fixes_view, wish_error, wishes_form, wishes_from
from listbuilder.views.menus import MenuView


class AdviceMenu(Menu):
    def __init__(self, editor: EditorProtocol, title: Message, search: Callable[[ShouldStop], MenuView]) -> None:
        super().__init__(title, [], Message("Working it out…"))
        self.editor, self._search = editor, search

    def on_mount(self) -> None:
        self.app.in_background(self, "advice", self._search, self._show_result)

    def _show_result(self, view: MenuView) -> None:
        self.explain(view.title, view.message)
        rows = tuple(replace(row, detail="; ".join(row.lines[1:])) if row.lines else row for row in view.rows)
        self.set_items(menu_items(rows, self.editor.perform))


class _CompletionMenu(AdviceMenu):
    BINDINGS = bindings({"other_ideas": "c", "wishes": "w"})
    buttons = (
        ("c", Message("Other ideas"), "other_ideas"),
        ("w", Message("Choose what to add"), "wishes"),
        CANCEL_BUTTON,
    )

    def __init__(self, editor: EditorProtocol, wishes: Wishes) -> None:
        super().__init__(editor, Message("Complete"), partial(completions_view, editor.document.report, wishes))
        self._wishes = wishes

    def action_other_ideas(self) -> None:
        self._search_again(replace(self._wishes, seed=self._wishes.seed + 1))

    def action_wishes(self) -> None:
        def done(values: Mapping[str, str]) -> None:
            self._search_again(wishes_from(values))

        report = self.editor.document.report
        self.app.push_screen(Form(wishes_form(report, self._wishes), partial(wish_error, report), done))

    def _search_again(self, wishes: Wishes) -> None:
        self.close(lambda: self.editor.app.push_screen(_CompletionMenu(self.editor, wishes)))


def show_fixes(editor: EditorProtocol) -> None:
    report = editor.document.report
    if report.verdict == "legal" and not (report.stock and report.stock.missing):
        editor.app.say(fixes_view(report).message)
    else:
        editor.app.push_screen(AdviceMenu(editor, Message("Fix"), partial(fixes_view, report)))


def show_completions(editor: EditorProtocol) -> None:
    editor.app.push_screen(_CompletionMenu(editor, Wishes()))
