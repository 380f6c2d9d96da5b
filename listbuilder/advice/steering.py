"""Walking towards a legal list one edit at a time, with the reported problems choosing which edits to try."""

import math
import random
from collections.abc import Hashable, Iterator
from typing import NamedTuple, get_args

from listbuilder.advice.clues import culprits, gap, is_excess, may_want_models, miss, wanted_labels
from listbuilder.advice.judge import Judge
from listbuilder.advice.linking import Linker
from listbuilder.advice.menu import Menu
from listbuilder.advice.plans import REMOVAL, Kind, Line, Plan, Step, tally, units_of, with_line
from listbuilder.advice.work import EDIT
from listbuilder.editing.edits import fielded_at
from listbuilder.numbers import Number
from listbuilder.problems import Problem
from listbuilder.validator import Report

_LINES = 16  # Looked at in one move, as are so many kinds of new unit.
_REMOVALS = 100  # Further lines, for which only removal is looked at.
_GROWTH = 10  # The least by which a size with no upper bound may be raised in one move.
_TRIES = 40  # Checks in one move.
_PATIENCE = 3  # Moves in a row that bring the list no nearer.
_KINDS = get_args(Kind)


class Position(NamedTuple):
    plan: Plan
    report: Report
    trouble: float  # How far it is from its goal; 0 when it is there.


class Move(NamedTuple):
    at: int  # The index of the line; past the end for a new one.
    line: Line


class Steering:
    """With `heeds_warnings`, the goal is also to clear the warnings of the catalog's restrictions."""

    def __init__(self, judge: Judge, menu: Menu, chance: random.Random, heeds_warnings: bool = False) -> None:
        self.judge = judge
        self.menu = menu
        self.chance = chance
        self.heeds_warnings = heeds_warnings

    def problems(self, report: Report) -> list[Problem]:
        is_ruled = self.judge.reach.restriction_behind
        return [p for p in report.problems if p.severity == "error" or (self.heeds_warnings and is_ruled(p))]

    def position(self, plan: Plan) -> Position:
        report, trouble = self.judge.check(plan), 0.0
        for problem in self.problems(report):
            paths = culprits(problem)
            copies = 1
            if paths and (problem.code == "invalid-link" or self.judge.reach.is_lasting(problem)):
                copies = fielded_at(report, tuple(key for index in paths[0] for key in ("", index))).copies
            trouble += copies * miss(problem.actual, problem.allowed) / (1 if problem.severity == "error" else 10)
        return Position(plan, report, trouble)

    def descend(self, position: Position) -> Position | None:
        """The goal, or None if the way there was not found."""
        seen = {tally(units_of(position.plan))}
        least, patience = position.trouble, _PATIENCE
        while position.trouble and patience:
            tried = []
            for following in self.successors(position, seen):
                tried.append(following)
                if following.trouble < position.trouble:
                    break
            if not tried:
                return None
            position = min(tried, key=lambda following: following.trouble)
            least, patience = min(least, position.trouble), _PATIENCE if position.trouble < least else patience - 1
        return None if position.trouble else position

    def successors(self, position: Position, seen: set[Hashable]) -> Iterator[Position]:
        """One edit on, the most promising first."""
        tries = _TRIES
        for move in self._moves(position):
            plan = with_line(position.plan, *move)
            if (key := tally(units_of(plan))) not in seen:
                seen.add(key)
                yield self.position(plan)
                if not (tries := tries - 1):
                    return

    def _moves(self, position: Position) -> list[Move]:
        judge, (plan, report, _) = self.judge, position
        problems = self.problems(report)
        # A unit's own mistakes come first, and the total last: mending the others often settles it.
        problem = min(problems, key=lambda p: (p.severity, not judge.reach.is_lasting(p), p.code == "over-limit"))
        wanted = wanted_labels(judge.reach, problem)
        gaps = sorted(set(filter(None, map(gap, problems))))[-3:]
        menu = self.menu.sampling(gaps)
        if not menu.only_adds and may_want_models(judge.reach, problem):
            menu.ceiling = max((node.size for node in report.root.walk()), default=0) + max(gap(problem), _GROWTH)
        # The figures say nothing of other kinds of problem; an edit that is aimed at one may well clear it.
        is_foreseen = judge.reach.is_lasting(problem) or any(
            cap.gauge.id == problem.subject and (judge.is_additive or not wanted) for cap in judge.caps
        )
        gauges, figures = judge.gauges(report), judge.figures(report)
        ranked: list[tuple[tuple[float, Number, int], Move]] = []
        for move, is_aimed in self._candidates(position, problem, wanted, menu):
            judge.work.spend(EDIT)
            old = plan[move.at].units if move.at < len(plan) else ()
            changes = zip(figures, judge.weigh(move.line.units), judge.weigh(old), strict=True)
            predicted = [now + gained - lost for now, gained, lost in changes]
            trouble: float = sum(unit.count * len(judge.assay(unit).faults) for unit in move.line.units)
            trouble -= sum(unit.count * len(judge.assay(unit).faults) for unit in old)
            for gauge, amount in zip(gauges, predicted, strict=True):
                if gauge and gauge.max is not None and amount > gauge.max:
                    trouble += miss(amount, gauge.max)
                elif gauge and gauge.min is not None and amount < gauge.min:
                    trouble += miss(amount, gauge.min)
            trouble -= is_aimed and not is_foreseen
            total = predicted[0] if self.menu.only_adds else -predicted[0]
            ranked.append(((round(trouble, 9), total, _KINDS.index(move.line.steps[-1].kind)), move))
        return [move for _, move in sorted(ranked, key=lambda pair: pair[0])]

    def _candidates(
        self, position: Position, problem: Problem, wanted: set[str], menu: Menu
    ) -> Iterator[tuple[Move, bool]]:
        """Each with whether it is aimed at the problem."""
        judge, (plan, report, _) = self.judge, position
        reach, linker = judge.reach, Linker(menu, plan)
        parts = [(index, part) for index, line in enumerate(plan) for part in range(len(line.units))]
        blamed: dict[int, list[tuple[int, ...]]] = {}
        for number, *path in culprits(problem):
            blamed.setdefault(number, []).append(tuple(path))
        is_own = reach.is_lasting(problem) and bool(blamed)
        others = [] if is_own else [number for number in range(len(parts)) if number not in blamed]
        dearest = sorted(blamed, key=lambda number: -report.units[number].totals[judge.catalog.resource.id])
        is_about_links = problem.code == "invalid-link" or (reach.do_links_matter and not is_own)

        def is_aimed(step: Step, paths: list[tuple[int, ...]]) -> bool:
            if step.kind in ("link", "unlink") or (problem.code == "invalid-link" and step.kind == "spell"):
                return bool(paths)
            if step.entry and step.kind != "spell":
                return reach.may_hold(step.entry, wanted) or not wanted.isdisjoint(step.entry.grants)
            return any(path[: len(step.path)] == step.path for path in paths) and step.kind != "size"

        for number in (*_sample(dearest), *_sample(others)):
            index, part = parts[number]
            unit, paths = plan[index].units[part], blamed.get(number, [])
            links = linker.steps(index, unit, with_new_links=bool(paths)) if is_about_links else ()
            for step in (*links, *menu.steps(unit)):
                is_undoing = step.result is None and index >= len(judge.start)
                aimed = is_aimed(step, paths)
                if not is_undoing and (paths or aimed or not is_excess(problem)):
                    yield Move(index, plan[index].after(part, step)), aimed
        may_remove = not (menu.only_adds or menu.keeps_units)
        for number in _sample(dearest, _REMOVALS) if len(dearest) > _LINES and may_remove else ():
            index, part = parts[number]
            if index < len(judge.start):
                yield Move(index, plan[index].after(part, REMOVAL)), () in blamed[number]
        if not is_own and (wanted or not is_excess(problem)):
            entries = [entry for entry in judge.catalog.units.values() if menu.may_add(entry, not menu.only)]
            judge.work.spend(len(entries))
            direct = [entry for entry in entries if not reach.labels(entry).isdisjoint(wanted)]
            entries = direct or [entry for entry in entries if reach.may_hold(entry, wanted)] or entries
            for entry in self.chance.sample(entries, _LINES) if len(entries) > _LINES else entries:
                for line in menu.new_lines(entry):
                    yield Move(len(plan), line), reach.may_hold(entry, wanted)


def _sample(numbers: list[int], most: int = _LINES) -> list[int]:
    """Evenly spaced, with the first among them."""
    return numbers[:: math.ceil(len(numbers) / most) or 1]
