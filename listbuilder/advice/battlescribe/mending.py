"""Makes a list legal by one move at a time, and goes back on a move that leads nowhere."""

import math
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator
from itertools import chain, islice
from typing import NamedTuple

from listbuilder.advice.battlescribe.moves import SearchMove, apply_move
from listbuilder.advice.battlescribe.remedies import Remedies, blamed_nodes
from listbuilder.advice.budget import WORK_PER_CHECK, WORK_PER_SELECTION, WorkBudget
from listbuilder.advice.plans import army_key
from listbuilder.editing.edits import recheck
from listbuilder.editing.forces import is_place
from listbuilder.problems import Problem
from listbuilder.roster import Roster
from listbuilder.validator import Report

_TRIED_AT_ONCE = 5  # If none of so many moves is clean, the search goes on from the best of them.
_MOST_MOVES = 20  # No more are tried for one problem, unless they choose a faction.
_PATIENCE = 3  # A line of search is given up after this many moves in a row that bring no progress.
_MOST_STEPS = 150
# A new unit often lacks options, which are easy to give. So that is progress on any other problem.
_LIGHT, _HEAVY = 1, 8


class SearchStep(NamedTuple):
    """A checked list. `penalty` measures the faults that are left, and is 0 when there are none."""

    report: Report
    faults: list[Problem]
    penalty: float
    moves: tuple[SearchMove, ...] = ()  # These led to it.


class Mender:
    """Checks lists under the rules of `report`. They may lack no more than `may_lack` of its collection's models."""

    def __init__(self, report: Report, budget: WorkBudget, may_lack: int = 0) -> None:
        self.budget = budget
        self._may_lack = may_lack
        self.start = self._judged(report)

    def check(self, roster: Roster, checks: int = 1) -> SearchStep:
        report = recheck(self.start.report, roster)
        self.budget.left -= checks * (WORK_PER_CHECK + WORK_PER_SELECTION * report.selection_count)
        return self._judged(report)

    def after(self, step: SearchStep, move: SearchMove) -> SearchStep:
        self.budget.spend(0)
        return self.check(apply_move(step.report, move), move.checks)._replace(moves=(*step.moves, move))

    def solve(
        self, start: SearchStep, is_gentle: bool, allows: Callable[[SearchMove], bool], most_checks: float = math.inf
    ) -> SearchStep | None:
        """Returns the first legal list that it reaches, searching depth first among about `most_checks` lists."""
        seen: set[Hashable] = {_key(start.report.roster)}
        trail = [(iter([start]), math.inf, _PATIENCE)]
        while trail and len(seen) <= most_checks:
            steps, lowest, patience = trail[-1]
            if (step := next(steps, None)) is None:
                trail.pop()
            elif not step.faults:
                return step
            elif (step.penalty < lowest or patience) and len(trail) < _MOST_STEPS:
                patience = _PATIENCE if step.penalty < lowest else patience - 1
                trail.append((self._successors(step, is_gentle, allows, seen), min(lowest, step.penalty), patience))
        return None

    def _successors(
        self, step: SearchStep, is_gentle: bool, allows: Callable[[SearchMove], bool], seen: set[Hashable]
    ) -> Iterator[SearchStep]:
        """Yields the lists that one move gives. A clean move, which helps and brings no new fault, is taken at once."""
        problem, moves = self._moves(step, is_gentle, allows)
        is_faction = problem.code == "too-few-options" and problem.subject == "faction"
        moves = moves if is_faction else islice(moves, _MOST_MOVES)
        before = _kinds(step.faults)
        while True:
            waiting, tried = [], 0
            for move in moves if is_faction else islice(moves, _TRIED_AT_ONCE):
                after, tried = self.after(step, move), tried + 1
                if (key := _key(after.report.roster)) not in seen:
                    seen.add(key)
                    new = {code for code, _ in _kinds(after.faults) - before}
                    # What is added may lack options, and an unknown option may leave a gap. Both are easy to fill.
                    leaves_gaps = move.kind == "add" or problem.code == "unknown-option"
                    is_clean = new <= ({"too-few-options"} if leaves_gaps else set())
                    if is_clean and after.penalty < step.penalty and not is_faction:
                        yield after
                    elif new or after.penalty != step.penalty or move.kind == "add":  # It may open up an option.
                        waiting.append(after)
            if not tried:
                return
            yield from sorted(waiting, key=lambda one: one.penalty)[:2]

    def _moves(
        self, step: SearchStep, is_gentle: bool, allows: Callable[[SearchMove], bool]
    ) -> tuple[Problem, Iterator[SearchMove]]:
        """Returns the most urgent fault that a move goes straight at, with all its moves."""
        faults = sorted(step.faults, key=lambda fault: _urgency(step.report, fault))
        for fault in faults:
            self.budget.spend(WORK_PER_CHECK + step.report.selection_count)
            remedies = Remedies(step.report, fault, is_gentle)
            direct = filter(allows, remedies.direct())
            if first := next(direct, None):
                return fault, chain([first], direct, filter(allows, remedies.indirect()))
        return faults[0], filter(allows, Remedies(step.report, faults[0], is_gentle).indirect())

    def _judged(self, report: Report) -> SearchStep:
        lacks_models = report.stock is not None and report.stock.missing > self._may_lack
        faults = [
            one for one in report.problems if one.severity == "error" or (lacks_models and one.code == "not-owned")
        ]
        return SearchStep(report, faults, sum(map(_penalty, faults)))


def _penalty(fault: Problem) -> float:
    """Scores a fault, a little higher the further it is from its bound."""
    gap = 1 if fault.actual is None or fault.allowed is None else math.fabs(fault.actual - fault.allowed)
    if fault.code == "too-few-options" and fault.subject != "faction":
        return _LIGHT * (1 + gap / (gap + 1))
    if fault.code == "over-limit":
        return _HEAVY * (1 + gap / max(float(fault.allowed or 0), 1))
    return _HEAVY * (1 + math.log2(1 + gap))


def _urgency(report: Report, fault: Problem) -> tuple[bool, bool, bool, bool]:
    """Sorts unknown names first, then a selection's own gaps, and the total last, as the rest may change it."""
    is_local = fault.code == "too-few-options" and not all(map(is_place, blamed_nodes(report, fault)))
    is_unread = fault.code.startswith("unknown-") or fault.subject == "faction"
    return not is_unread, not is_local, fault.code in ("over-limit", "empty-list"), not fault.code.startswith("too-few")


def _kinds(faults: Iterable[Problem]) -> Counter[tuple[str, str | None]]:
    return Counter((fault.code, fault.subject) for fault in faults)


def _key(roster: Roster) -> Hashable:
    return army_key(roster.units), army_key(roster.forces), army_key(roster.options)
