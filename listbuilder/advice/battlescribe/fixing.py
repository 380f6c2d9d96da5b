"""Finds a few different fixes for a list of BattleScribe data."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from listbuilder.advice.battlescribe.changes import ListChange, changes_between, pairs, suggestion, tracked
from listbuilder.advice.battlescribe.mending import Mender, SearchStep
from listbuilder.advice.battlescribe.moves import SearchMove
from listbuilder.advice.battlescribe.remedies import blamed_nodes, meant_entries
from listbuilder.advice.budget import WorkBudget
from listbuilder.advice.diagnosis import errors_of
from listbuilder.advice.results import MOST_SUGGESTIONS, Advice
from listbuilder.messages import Message
from listbuilder.numbers import Number
from listbuilder.problems import Problem
from listbuilder.roster import Roster
from listbuilder.validator import Report

# A gentle search tries the removal of units last, and starts otherwise than all searches before it.
_ARE_GENTLE = (True, False, True, True)
# A search may use this share of the work that is left.
_PERCENT_FOR_FIRST = 65
_PERCENT_FOR_OTHERS = 20


class _Fix(NamedTuple):
    roster: Roster
    changes: list[ListChange]
    gain: Number  # The list's total rises by this much.

    @property
    def distance(self) -> Number:
        """Adds up what it takes away and what it spends."""
        return 2 * self.lost + self.gain

    @property
    def size(self) -> int:
        return sum(change.size for change in self.changes)

    @property
    def lost(self) -> Number:
        return sum(change.lost for change in self.changes)

    @property
    def lost_units(self) -> int:
        return sum(change.kind == "remove" and change.is_of_unit for change in self.changes)

    def includes(self, other: "_Fix") -> bool:
        return {change.wording for change in other.changes} <= {change.wording for change in self.changes}


def find_fixes(report: Report, keeps_most: bool, budget: WorkBudget) -> Advice:
    """Returns the fixes that were found. The smallest of them comes first, or else the one that takes away least."""
    needs = list(_left_to_player(report))
    if not report.forces:  # Its kind and its faction are for the player to choose.
        return Advice([], proven=False, needs=errors_of(report))
    is_all_unknown = 0 < len(report.units) == sum(problem.code == "unknown-unit" for problem in needs)
    if is_all_unknown or any(problem.code == "missing-catalogue" for problem in needs):
        return Advice([], proven=False, needs=needs)
    mender, fixes, tried = Mender(tracked(report), budget), list[_Fix](), set[object]()
    for is_gentle in _ARE_GENTLE:
        solved, percent = None, _PERCENT_FOR_OTHERS if fixes else _PERCENT_FOR_FIRST
        with budget.stage(percent):
            solved = mender.solve(mender.start, is_gentle, partial(_is_new, tried if is_gentle else set()))
        if solved and solved.moves:
            tried.add(solved.moves[0].idea)
            with budget.stage(percent):
                for simpler in _without_needless_changes(mender, solved):
                    solved = simpler
            changes = changes_between(mender.start.report, solved.report)
            fixes.append(_Fix(solved.report.roster, changes, solved.report.total - report.total))
        elif is_gentle and fixes:  # The next would go the same way.
            break
    shown: list[_Fix] = []
    for found in sorted(fixes, key=lambda one: (one.size, one.distance, one.lost_units)):
        if not any(map(found.includes, shown)):
            shown.append(found)
    least_lost = min((one.lost for one in shown), default=0)
    shown = [one for one in shown if one is shown[0] or 2 * (report.total - one.lost) >= report.total - least_lost]
    if keeps_most:
        shown.sort(key=lambda one: (one.lost, one.lost_units))
    suggestions = [suggestion(report, one.changes, one.roster, _label(one.changes)) for one in shown[:MOST_SUGGESTIONS]]
    return Advice(suggestions, proven=False, needs=needs)


def _is_new(tried: set[object], move: SearchMove) -> bool:
    return move.idea not in tried


def _without_needless_changes(mender: Mender, step: SearchStep) -> Iterator[SearchStep]:
    """Undoes what a later move made needless, unit by unit and the greatest loss first. Yields each legal list."""
    start = mender.start.report
    if len(step.moves) < 2 or step.report.roster.forces != start.roster.forces:
        return
    changed = [
        (old, new)
        for old, new in pairs(start.units, step.report.units)
        if not (old and new) or old.selection != new.selection
    ]
    changed.sort(key=lambda pair: (pair[1].line_total if pair[1] else 0) - (pair[0].line_total if pair[0] else 0))
    for old, new in changed if len(changed) > 1 else ():
        units, limit = step.report.roster.units, step.report.limit
        gain = (old.line_total if old else 0) - (new.line_total if new else 0)
        if limit is not None and step.report.total + gain > limit:
            continue
        others = [unit for unit in units if not (new and unit is new.selection)]
        restored = sorted([*others, *([old.selection] if old else [])], key=lambda unit: unit.origin or ("~",))
        mender.budget.spend(0)
        if not (simpler := mender.check(replace(step.report.roster, units=tuple(restored)))).faults:
            step = simpler
            yield step


def _label(changes: Sequence[ListChange]) -> Message:
    """Says what kind of fix it is. No label compares, as there may be fixes that were not found."""
    of_units = {change.kind for change in changes if change.is_of_unit}
    if "remove" in of_units:
        return Message("leaves units out")
    if all(change.kind == "add" for change in changes):
        return Message("adds what is missing")
    return Message("keeps every unit")


def _left_to_player(report: Report) -> Iterator[Problem]:
    """Yields what is missing from the data, and the unknown names that a fix can only delete."""
    for error in errors_of(report):
        nodes = blamed_nodes(report, error) if error.code.startswith("unknown-") else []
        if error.code == "missing-catalogue" or (nodes and not meant_entries(report, nodes[0])):
            yield error
