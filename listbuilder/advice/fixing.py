"""Finds the fewest edits that make a list legal, and the edits that keep the most of it."""

from collections.abc import Iterator, Sequence
from typing import Literal

from listbuilder.advice.budget import WORK_FOR_FULLEST, ShouldStop, WorkBudget
from listbuilder.advice.descriptions import describe_fix
from listbuilder.advice.diagnosis import blocking_errors, errors_of
from listbuilder.advice.evaluator import PlanEvaluator
from listbuilder.advice.fix_search import FixSearch
from listbuilder.advice.labels import AS_IT_IS, fix_label
from listbuilder.advice.plans import Plan
from listbuilder.advice.results import Advice, Suggestion
from listbuilder.advice.unknown_names import corrections, is_option_elsewhere
from listbuilder.catalog.model import Entry, Index
from listbuilder.problems import Address, Problem
from listbuilder.validator import Fielded, Report

_GREEDY_PERCENT = 85
_KEEPING_UNITS_PERCENT = 15


Preference = Literal["fewest", "most"]


def fix(report: Report, *, prefer: Preference = "fewest", should_stop: ShouldStop = None) -> Advice:
    """Returns a few ways to make the list legal, and to keep it within the report's collection if there is one.

    The first has the fewest edits or keeps the most, as preferred. A list that needs no edit gets one suggestion
    with none.
    """
    not_owned = [problem for problem in report.problems if problem.code == "not-owned"]
    if report.verdict == "legal" and not not_owned:
        return Advice([Suggestion([], [], report, AS_IT_IS)], proven=True)
    if blocking := blocking_errors(report):
        wrong_stats = [problem for problem in report.problems if problem.code == "invalid-stat"]
        return Advice([], proven=True, needs=[*blocking, *wrong_stats])
    if report.catalog.has_opaque_rules:
        from listbuilder.advice.battlescribe.fixing import find_fixes  # A TOML catalog need not wait for it to load.

        return find_fixes(report, keeps_most=prefer == "most", budget=WorkBudget(should_stop))
    unclear = set(_unclear_names(report))
    if unclear and all(unit.address in unclear for unit in report.units):  # Deleting them would leave no list.
        return Advice([], proven=True, needs=list(_left_to_player(report, unclear, None)))
    budget = WorkBudget(should_stop)
    search, proven = FixSearch(PlanEvaluator(report, budget)), False
    with budget.stage(_GREEDY_PERCENT):
        search.search_greedily()
    with budget.stage(_KEEPING_UNITS_PERCENT):
        search.search_keeping_units()
    with budget.stage():
        proven = search.search_exhaustively()
    budget.renew(WORK_FOR_FULLEST)
    search.search_for_fullest()
    if not (fixes := search.worth_showing()):
        return Advice([], proven, [*_left_to_player(report, unclear, None), *not_owned])
    fullest = min(fixes, key=lambda found: found.rank_by_total)
    fewest_edits = fixes[0].edit_count if proven else None
    if prefer == "most":
        fixes.sort(key=lambda found: found.rank_by_total)
        proven = fullest.total == report.limit  # Anything less could be raised by adding to the list.
    suggestions = [describe_fix(report, one.plan, fix_label(one, fullest, fewest_edits)) for one in fixes]
    return Advice(suggestions, proven, list(_left_to_player(report, unclear, fixes[0].plan)))


def _unclear_names(report: Report) -> Iterator[Address]:
    """Yields the address of each unit, option and force whose name was not understood and is no clear misspelling."""
    catalog = report.catalog
    groups: list[tuple[Sequence[Fielded], Index[Entry]]] = [
        (report.units, catalog.units),
        (report.forces, catalog.forces),
        (report.options, catalog.list_options.options),
    ]
    for nodes, offered in groups:
        for node in nodes:
            if node.entry:
                groups.append((node.options, node.entry.options))
            elif not corrections(catalog, node.selection.id, offered):
                is_misplaced_option = node.address[-2] == "options" and is_option_elsewhere(catalog, node.selection.id)
                if not is_misplaced_option:
                    yield node.address


def _left_to_player(report: Report, unclear: set[Address], best: Plan | None) -> Iterator[Problem]:
    """Yields the errors that a fix can only delete, though the player could mend them: wrong stats and unknown names.

    If there is no fix, it yields every unknown name, since a fix may have been refused for replacing one.
    """
    corrected = [("units", index) for index, line in enumerate(best or ()) if line.has_correction]
    for error in errors_of(report):
        address = error.places[0].address if error.places else ()
        if error.code == "invalid-stat" and address[:2] not in corrected:
            yield error
        if error.code in ("unknown-unit", "unknown-option", "unknown-force") and (
            best is None or address[:-1] in unclear
        ):
            yield error
