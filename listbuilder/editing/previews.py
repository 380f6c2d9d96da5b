"""What an edit would cost and which rules it would break, found by checking the edited list."""

from collections import Counter
from dataclasses import replace
from typing import NamedTuple

from listbuilder.catalog import Entry
from listbuilder.editing.edits import add, add_smallest, change, fielded_at, recheck
from listbuilder.numbers import Number
from listbuilder.problems import Address, Problem
from listbuilder.roster import Roster
from listbuilder.validator import Fielded, Report

MOST_LISTED_SIZES = 4

_REFUSALS = ("banned", "unknown-unit", "unknown-option", "formula-error")
_NOT_RULES = ("price-mismatch", "price-changed")


class Preview(NamedTuple):
    price: Number | None  # Of the selection that the edit is about, in the first resource.
    other_costs: list[str]  # Such as "2 tokens".
    breaks: list[Problem]  # New or made worse. Errors come first.
    needs: list[Problem]  # What the player has yet to fill in or choose for it.


def preview(report: Report, edited: Roster, address: Address | None = None) -> Preview:
    """`address` is that of the selection that the edit adds or changes, in the edited list."""
    after = recheck(report, edited)
    problems = [problem for problem in _worsened(report, after) if problem.code not in _NOT_RULES]
    if not report.units:  # An empty list hides what it lacks, and the first unit is not to blame for that.
        problems = [problem for problem in problems if _is_excess(problem) or _asks_of(problem, ("units", 0), True)]
    needs = [problem for problem in problems if address and _asks_of(problem, address)]
    node = fielded_at(after, address) if address else None
    totals, (first, *others) = node.totals if node and node.is_priced else {}, report.catalog.resources.values()
    # A resource that only counts models is no price.
    costs = [
        other.show(totals[other.id], report.language) for other in others if totals.get(other.id) and not other.cost
    ]
    return Preview(totals.get(first.id), costs, [problem for problem in problems if problem not in needs], needs)


def preview_adding(report: Report, parent: Fielded, entry: Entry) -> Preview:
    edited = add(report, parent, entry) if parent.address else add_smallest(report, entry)
    siblings = edited.units
    for index in parent.address[1::2]:
        siblings = siblings[int(index)].options
    return preview(report, edited, (*parent.address, "options" if parent.address else "units", len(siblings) - 1))


def emptied(report: Report) -> Report:
    return recheck(report, replace(report.roster, units=(), unread=(), skipped=(), remarks=(), saved_prices={}))


def alone(report: Report, entry: Entry) -> Report:
    """The report on a list of just this unit, as it would be added."""
    empty = emptied(report) if report.units or report.roster.unread else report
    return recheck(empty, add_smallest(empty, entry))


def listed_sizes(node: Fielded) -> list[int]:
    """The sizes that it may have, if they are few enough to list."""
    if any(most is None or most - least >= MOST_LISTED_SIZES for least, most in node.sizes):
        return []
    sizes = [size for least, most in node.sizes for size in range(least, (most or 0) + 1)]
    return sizes if len(sizes) <= MOST_LISTED_SIZES else []


def prices_by_size(single: Report) -> list[Number]:
    """Of the only unit in a report from `alone`: one for each listed size, or else that of the size it has."""
    sizes = listed_sizes(single.units[0])
    if len(sizes) < 2:
        return [single.total]
    return [recheck(single, change(single.roster, ("units", 0), size=size)).total for size in sizes]


def _worsened(before: Report, after: Report) -> list[Problem]:
    # Messages and places move with every edit, so problems are compared by their kind and by how far off they are.
    old, new = _weights(before), _weights(after)
    messages = Counter(problem.message for problem in before.problems)
    worse = []
    for problem in after.problems:
        messages[problem.message] -= 1
        kind = problem.code, problem.subject
        if messages[problem.message] < 0 and new[kind] > old.get(kind, 0):
            worse.append(problem)
    return worse


def _weights(report: Report) -> dict[tuple[str, str | None], Number]:
    weights: dict[tuple[str, str | None], Number] = {}
    for problem in report.problems:
        gap = 0 if problem.actual is None or problem.allowed is None else problem.actual - problem.allowed
        weights[problem.code, problem.subject] = weights.get((problem.code, problem.subject), 0) + (max(gap, -gap) or 1)
    return weights


def _is_excess(problem: Problem) -> bool:
    return problem.actual is not None and problem.allowed is not None and problem.actual > problem.allowed


def _asks_of(problem: Problem, address: Address, or_refuses: bool = False) -> bool:
    """Whether the problem is about the selection itself, and for something that it lacks."""
    if not problem.places or problem.places[0].address[: len(address)] != address:
        return False
    is_lack = problem.code == "too-few-options" or (problem.actual is None and problem.code not in _REFUSALS)
    return or_refuses or (is_lack and problem.severity == "error")
