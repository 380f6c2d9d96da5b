"""Fixes, completions and what can never be fielded, all worked out in the background."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from listbuilder.printing.blocks import capital
from listbuilder.tui.background import ShouldStop, in_background
from listbuilder.tui.dialogs import Menu, question
from listbuilder.tui.row import MARKS, Row

if TYPE_CHECKING:
    from listbuilder.advice import Advice
    from listbuilder.tui.editor import Editor


class AdviceMenu(Menu):
    """Closing it stops the search."""

    def __init__(self, editor: "Editor", title: str, search: Callable[[ShouldStop], "Advice"], nothing: str) -> None:
        super().__init__(title, [], "Working it out…")
        self._editor, self._search, self._nothing = editor, search, nothing

    def on_mount(self) -> None:
        in_background(self, "advice", self._search, self._show)

    def _show(self, advice: "Advice") -> None:
        rows = []
        for number, (summary, report) in enumerate((s.summary, s.report) for s in advice.suggestions if s.edits):
            label, total = capital("; ".join(summary)), report.catalog.resource.show(report.total, report.language)
            choose = partial(self._editor.apply, report.roster)
            rows.append(Row(label, number, mark=f"{number + 1}.", mark_tone="quiet", value=total, choose=choose))
        if rows:
            proof = "The first is the best there is." if advice.proven else "These are the best that the search found."
            self.show(rows, f"{proof} Enter applies one, and ctrl+z takes it back.")
        elif advice.needs:
            needs = [
                Row(
                    capital(problem.message),
                    number,
                    mark=MARKS["error"],
                    mark_tone="error",
                    choose=partial(self._editor.go_to, problem),
                )
                for number, problem in enumerate(advice.needs)
            ]
            self.show(needs, "Only you can settle these. Enter goes to one.")
        elif advice.proven or advice.suggestions:
            self.show([], self._nothing)
        else:
            self.show([], "The search ran out before it found a legal list; there may still be one.")


def show_fixes(editor: "Editor") -> None:
    report = editor.report

    def search(should_stop: ShouldStop) -> "Advice":
        from listbuilder.advice import fix

        return fix(report, should_stop=should_stop)

    if report.verdict == "legal":
        editor.app.say("The list is legal, so there is nothing to fix.")
    else:
        nothing = "No edit of its units makes this list legal."
        editor.app.push_screen(AdviceMenu(editor, "Ways to make it legal", search, nothing))


def show_completions(editor: "Editor") -> None:
    report = editor.report

    def search(should_stop: ShouldStop) -> "Advice":
        from listbuilder.advice import complete

        return complete(report, should_stop=should_stop)

    if report.limit is None:
        answers = {"Set a limit…": partial(editor.action_settings, "limit")}
        editor.app.push_screen(question("No limit", "To spend what is left, the list needs a limit.", answers))
    else:
        nothing = (
            "Nothing more can be added."
            if report.verdict == "legal"
            else "Adding cannot make this list legal; f shows fixes."
        )
        editor.app.push_screen(AdviceMenu(editor, "Ways to spend the rest", search, nothing))


def mark_never_legal(editor: "Editor") -> None:
    report = editor.report

    def search(should_stop: ShouldStop) -> dict[str, str]:
        from listbuilder.advice import never_legal

        problems = never_legal(report.catalog, report.limit, language=report.language, should_stop=should_stop)
        return {problem.subject: capital(problem.message) for problem in problems if problem.subject}

    def mark(reasons: dict[str, str]) -> None:
        editor.never_legal = reasons
        editor.catalog_pane.repaint()
        editor.unit_pane.update()

    # The first screen comes first.
    editor.call_after_refresh(in_background, editor, "never-legal", search, mark, can_wait=True)
