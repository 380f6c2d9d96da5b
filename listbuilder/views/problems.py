"""A list's problems as rows that lead to where each can be mended, and as marks on the rows of other views."""

from collections.abc import Sequence
from dataclasses import replace

from listbuilder.editing.commands import Remove
from listbuilder.messages import Message, capitalize, local
from listbuilder.problems import Address, Problem
from listbuilder.validator import Report
from listbuilder.views.rows import THE_LISTS_CHOICES, Action, Ask, GoTo, ViewRow
from listbuilder.views.summary import is_unstarted


class ProblemIndex:
    """Finds the problems of a unit, a force or any part of one. A problem of the whole list belongs to no unit."""

    def __init__(self, report: Report) -> None:
        self._language = report.language
        self._by_place: dict[Address, list[Problem]] = {}
        list_wide = {gauge.id for gauge in report.gauges}
        for problem in report.problems:
            for place in () if problem.subject in list_wide else problem.places:
                for length in range(1, len(place.address) + 1):
                    self._by_place.setdefault(place.address[:length], []).append(problem)

    def __contains__(self, place: Address) -> bool:
        return place in self._by_place

    def mark(self, row: ViewRow) -> ViewRow:
        """Returns the row with the status and the wording of the worst problem at its place."""
        if row.place not in self._by_place:
            return row
        worst = self._by_place[row.place][0]
        return replace(row, status=worst.severity, hint=capitalize(local(worst.wording, self._language)))


def problems_view(report: Report) -> list[ViewRow]:
    """Returns a row for each problem. Having no units yet is not shown as one."""
    hidden = "empty-list" if is_unstarted(report) else None
    return problem_rows(report, [problem for problem in report.problems if problem.code != hidden])


def problem_rows(report: Report, problems: Sequence[Problem]) -> list[ViewRow]:
    return [_row(report, index, problem.in_language(report.language)) for index, problem in enumerate(problems)]


def _row(report: Report, index: int, problem: Problem) -> ViewRow:
    action = _way_to_mend(problem)
    # Advice about the limit says which line of the file to change, and the settings form takes its place.
    advice = f"{capitalize(problem.help)}." if problem.help and not isinstance(action, Ask) else ""
    hint = " ".join(filter(None, (advice, problem.reason)))
    row = ViewRow(capitalize(problem.message), (index,), "problem", status=problem.severity, hint=hint, choose=action)
    place = problem.places[0].address if problem.places else ()
    if problem.code == "price-mismatch" and place[-1:] in (("cost",), ("total",)):
        explanation = Message("Look for a missing option, or delete this to forget the stated price.")
        return replace(row, hint=explanation.local(report.language), is_unwanted=True, remove=Remove(place))
    return row


def _way_to_mend(problem: Problem) -> Action:
    addresses = [place.address for place in problem.places]
    for address in addresses:
        if len(address) > 1 and isinstance(address[1], int):
            return GoTo(address)
    if THE_LISTS_CHOICES in addresses:
        return GoTo(THE_LISTS_CHOICES)
    if ("forces",) in addresses:
        return Ask("add-force")
    if ("limit",) in addresses or ("friendly",) in addresses:
        return Ask("settings", key="limit")
    if any(address[:1] == ("other-limits",) for address in addresses):
        return Ask("settings")
    return GoTo()
