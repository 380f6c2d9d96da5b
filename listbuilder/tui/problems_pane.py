"""The list's problems, each of which leads to where it can be mended."""

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from listbuilder.editing import edits
from listbuilder.printing.blocks import capital
from listbuilder.problems import Address, Problem
from listbuilder.tui.pane import Pane
from listbuilder.tui.row import MARKS, Row

if TYPE_CHECKING:
    from listbuilder.tui.editor import Editor

# The validator's help is for somebody with the file before them.
_OWN_HELP = {"invalid-limit": "Enter opens the list's settings.", "empty-list": "Enter searches the catalog."}


class ProblemsPane(Pane):
    def __init__(self, editor: "Editor") -> None:
        super().__init__(editor, "problems")

    def update(self) -> None:
        problems = self.editor.report.problems
        rows = [self._row(index, problem) for index, problem in enumerate(problems)]
        self.show(rows or [Row("No problems", mark=MARKS["good"], tone="good")])
        self.set_title(f"Problems ({len(problems)})" if problems else "Problems")

    def _row(self, index: int, problem: Problem) -> Row:
        advice = _OWN_HELP.get(problem.code) or (problem.help and f"{capital(problem.help)}.")
        row = Row(
            capital(problem.message),
            index,
            mark=MARKS[problem.severity],
            mark_tone=problem.severity,
            hint=" ".join(filter(None, (advice, problem.reason))),
            choose=partial(self.editor.go_to, problem),
        )
        place = problem.places[0].address if problem.places else ()
        if problem.code == "price-mismatch" and place[-1:] in (("cost",), ("total",)):
            row.hint = "Look for a missing option, or delete this to forget the stated price. The true one decides."
            row.is_stray, row.remove = True, partial(self._forget_price, place)
        return row

    def _forget_price(self, place: Address) -> None:
        roster = self.editor.report.roster
        is_total = place == ("total",)
        self.editor.apply(
            replace(roster, claimed_total=None) if is_total else edits.change(roster, place[:-1], claimed_cost=None)
        )
