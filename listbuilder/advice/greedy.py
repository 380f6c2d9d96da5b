"""A greedy search for a legal list. It takes one problem at a time, and makes the edit that seems to help most."""

import math
import random
from collections.abc import Hashable, Iterable, Iterator
from itertools import islice
from typing import NamedTuple, get_args

from listbuilder.advice.budget import WORK_PER_EDIT
from listbuilder.advice.diagnosis import (
    blamed_paths,
    distance_to_bound,
    helpful_labels,
    is_excess,
    is_fault_of_kind,
    is_missing_choice,
    may_need_more_models,
    penalty_for,
)
from listbuilder.advice.force_edits import ForceEditGenerator
from listbuilder.advice.holders import chosen_ids
from listbuilder.advice.link_edits import LinkEditGenerator
from listbuilder.advice.plans import (
    REMOVE_UNIT,
    Edit,
    EditKind,
    Plan,
    PlanLine,
    edit_count,
    plan_key,
    unit_positions,
    with_line,
)
from listbuilder.advice.regrouping import Regrouper
from listbuilder.advice.unit_edits import EditGenerator
from listbuilder.advice.unit_swaps import UnitSwapGenerator
from listbuilder.numbers import Number
from listbuilder.problems import Problem
from listbuilder.roster import Selection
from listbuilder.validator import Report

# These bound the work of choosing one edit.
_MOST_UNITS_EDITED = 16
_MOST_UNITS_REMOVED = 100  # Removal alone is cheap to try, so more units are tried for it.
_MOST_CHECKS = 40
_MOST_PLACES = 3  # A new unit is tried in no more forces than this.

_LEAST_SIZE_INCREASE = 10  # One edit may raise a size with no upper bound by at least this much.
_PATIENCE = 3  # The search gives up after this many edits in a row that bring no progress.
_WARNINGS_PER_ERROR = 10
# These errors weigh more, so that mending one is progress even if it brings a lesser error in turn.
_WEIGHTS = {"wrong-force": 8, "unknown-force": 8, "too-few-forces": 8, "too-many-forces": 3, "wrong-faction": 3}
_MISSING_CHOICE_WEIGHT = 8
_PREFERRED_KINDS = get_args(EditKind)


class CheckedPlan(NamedTuple):
    """A plan with its report. `penalty` measures the problems that are left, and is 0 when there are none."""

    plan: Plan
    report: Report
    penalty: float


class LineUpdate(NamedTuple):
    """A move of a search: a line to put into a plan. If `at` is past the end of the plan, the line is a new one."""

    at: int
    line: PlanLine

    def replaced_units(self, plan: Plan) -> tuple[Selection, ...]:
        return plan[self.at].units if self.at < len(plan) else ()


class GreedySearch:
    """Edits a plan until it has no errors. With `heeds_warnings`, it also clears the warnings of restrictions."""

    def __init__(self, generator: EditGenerator, rng: random.Random, heeds_warnings: bool = False) -> None:
        self._generator = generator
        self._evaluator = generator.evaluator
        self._dependencies = generator.evaluator.dependencies
        self._swaps = UnitSwapGenerator(generator)
        self._rng = rng
        self._heeds_warnings = heeds_warnings

    def problems(self, report: Report) -> list[Problem]:
        """Returns the problems that this search must clear."""
        warnings = (one for one in report.problems if self._heeds_warnings and one.severity == "warning")
        return [*self._evaluator.faults(report), *filter(self._dependencies.restriction_behind, warnings)]

    def check(self, plan: Plan) -> CheckedPlan:
        """Checks a plan and scores it. A unit's own problem counts once for each copy, as each needs an edit."""
        report, penalty = self._evaluator.check(plan), 0.0
        for problem in self.problems(report):
            copies, paths = 1, blamed_paths(problem)
            if paths and (problem.code in ("invalid-link", *_WEIGHTS) or self._dependencies.is_lasting(problem)):
                node = report.root
                for index in paths[0]:
                    node = node.options[index]
                copies = node.copies
            weight = _MISSING_CHOICE_WEIGHT if is_missing_choice(problem) else _WEIGHTS.get(problem.code, 1)
            divisor = 1 if problem.severity == "error" else _WARNINGS_PER_ERROR
            penalty += copies * weight * penalty_for(problem.actual, problem.allowed) / divisor
        return CheckedPlan(plan, report, penalty)

    def solve(self, current: CheckedPlan) -> CheckedPlan | None:
        """Makes edits until no problem is left. Returns None if it gets stuck."""
        seen = {plan_key(current.plan)}
        lowest, patience = current.penalty, _PATIENCE
        while current.penalty and patience:
            tried = []
            for successor in self.successors(current, seen):
                tried.append(successor)
                if successor.penalty < current.penalty:
                    break
            if not tried:
                return None
            current = min(tried, key=lambda successor: successor.penalty)
            patience = _PATIENCE if current.penalty < lowest else patience - 1
            lowest = min(lowest, current.penalty)
        return None if current.penalty else current

    def successors(self, current: CheckedPlan, seen: set[Hashable]) -> Iterator[CheckedPlan]:
        """Yields plans with one more edit, the most promising first. It skips the lists in `seen`, and adds to it."""
        problem = min(self.problems(current.report), key=self._urgency)
        regrouper = Regrouper(self._generator, current.plan, current.report, problem)
        regrouped = self._best_first(regrouper.keeping_units(), seen)
        yield from (checked for checked in regrouped if checked.penalty < current.penalty)
        if problem.code == "too-many-forces":
            yield from self._best_first(regrouper.without_forces(), seen)
        if not (regrouped and is_missing_choice(problem)):
            moves = self._ranked_moves(current, problem)
            yield from self._checked((with_line(current.plan, *move) for move in moves), seen)
        yield from (checked for checked in regrouped if checked.penalty >= current.penalty)
        yield from self._best_first(regrouper.without_forces(), seen)

    def _urgency(self, problem: Problem) -> tuple[str, bool, bool, bool, bool]:
        """Sorts a unit's own mistakes early and the total last, since mending the others often settles the total."""
        return (
            problem.severity,
            not (is_missing_choice(problem) and problem.code == "too-few-options"),  # The faction decides much else.
            not self._dependencies.is_lasting(problem),
            problem.code not in _WEIGHTS,
            problem.code == "over-limit",
        )

    def _checked(self, plans: Iterable[Plan], seen: set[Hashable]) -> Iterator[CheckedPlan]:
        """Checks the first few plans that are not in `seen`, and adds them to it."""

        def unseen() -> Iterator[Plan]:
            for plan in plans:
                if (key := plan_key(plan)) not in seen and self._evaluator.may_suggest(plan):
                    seen.add(key)
                    yield plan

        return map(self.check, islice(unseen(), _MOST_CHECKS))

    def _best_first(self, plans: Iterable[Plan], seen: set[Hashable]) -> list[CheckedPlan]:
        return sorted(self._checked(plans, seen), key=lambda checked: (checked.penalty, edit_count(checked.plan)))

    def _ranked_moves(self, current: CheckedPlan, problem: Problem) -> list[LineUpdate]:
        """Sorts the moves that may clear the problem by the penalty that they are estimated to leave."""
        evaluator, dependencies, report = self._evaluator, self._dependencies, current.report
        problems = self.problems(report)
        evaluator.assume_choices_of(current.plan)
        helpful = helpful_labels(dependencies, problem)
        widest_gaps = sorted(set(filter(None, map(distance_to_bound, problems))))[-3:]
        generator = self._generator.sampling(widest_gaps)
        if not generator.only_adds and may_need_more_models(dependencies, problem):
            largest = max((node.size for node in report.root.walk()), default=0)
            generator.size_ceiling = largest + max(distance_to_bound(problem), _LEAST_SIZE_INCREASE)
        # The estimate sees only a unit's own errors and the caps. For any other problem, a move that targets it is
        # assumed to clear it.
        is_estimated = dependencies.is_lasting(problem) or any(
            cap.gauge.id == problem.subject and (evaluator.is_additive or not helpful) for cap in evaluator.caps
        )
        gauges, amounts = evaluator.gauges_in(report), evaluator.amounts_in(report)
        ranked: list[tuple[tuple[float, Number, int], LineUpdate]] = []
        for move, is_targeted in self._moves(current, problem, helpful, generator):
            evaluator.budget.spend(WORK_PER_EDIT)
            old, new = move.replaced_units(current.plan), move.line.units
            estimate = [now + change for now, change in zip(amounts, evaluator.estimate_change(old, new), strict=True)]
            penalty: float = self._own_error_count(new) - self._own_error_count(old)
            for gauge, amount in zip(gauges, estimate, strict=True):
                if gauge and gauge.max is not None and amount > gauge.max:
                    penalty += penalty_for(amount, gauge.max)
                elif gauge and gauge.min is not None and amount < gauge.min:
                    penalty += penalty_for(amount, gauge.min)
            if is_targeted and not is_estimated:
                penalty -= 1
            # Among equals, `complete` wants to spend the least on a repair, and `fix` wants to keep the most.
            total = estimate[0] if generator.only_adds else -estimate[0]
            ranked.append(((round(penalty, 9), total, _PREFERRED_KINDS.index(move.line.edits[-1].kind)), move))
        return [move for _, move in sorted(ranked, key=lambda pair: pair[0])]

    def _own_error_count(self, units: tuple[Selection, ...]) -> int:
        return sum(unit.count * len(self._evaluator.check_alone(unit).errors) for unit in units)

    def _moves(
        self, current: CheckedPlan, problem: Problem, helpful: set[str], generator: EditGenerator
    ) -> Iterator[tuple[LineUpdate, bool]]:
        """Yields the moves that are worth estimating, and with each whether it targets the problem."""
        evaluator, plan, positions = self._evaluator, current.plan, unit_positions(current.plan)
        blamed: dict[int, list[tuple[int, ...]]] = {}  # This holds paths within a unit, by the unit's index.
        for number, *path in blamed_paths(problem):
            blamed.setdefault(number, []).append(tuple(path))
        rule = self._dependencies.restriction_behind(problem)
        if problem.code != "too-many-forces":  # A force that counts towards a sum stands for the units in it.
            summed = {place.address[:2] for place in problem.places[1 if rule and rule.each else 0 :]}
            forces = [force for force in current.report.forces if force.address in summed]
            for force in forces:
                forces += force.forces
                blamed.update((int(unit.address[1]), [()]) for unit in force.units)
        is_units_own = self._dependencies.is_lasting(problem) and bool(blamed)  # No other unit can help with it.
        others = [] if is_units_own else [number for number in range(len(positions)) if number not in blamed]
        dearest = sorted(blamed, key=lambda number: -current.report.units[number].totals[evaluator.catalog.resource.id])
        links = LinkEditGenerator(evaluator, plan, generator.only_adds)
        may_links_help = problem.code == "invalid-link" or (self._dependencies.do_links_matter and not is_units_own)

        for number in (*_spread(dearest, _MOST_UNITS_EDITED), *_spread(others, _MOST_UNITS_EDITED)):
            index, part = positions[number]
            unit, paths = plan[index].units[part], blamed.get(number, [])
            link_edits = links.edits(index, unit, with_new_links=bool(paths)) if may_links_help else ()
            chosen = chosen_ids(current.report.units[number])
            swaps = self._swaps.likely_edits(index, unit) if () in paths else ()
            is_new = index >= len(evaluator.start) or any(
                edit.swaps_unit and edit.result and edit.result.id == unit.id for edit in plan[index].edits
            )
            for edit in (*link_edits, *generator.for_factions(chosen).edits(unit), *swaps):
                removes_new_unit = edit.result is None and is_new
                is_targeted = self._targets(edit, problem, paths, helpful)
                if not removes_new_unit and (paths or is_targeted or not is_excess(problem)):
                    yield LineUpdate(index, plan[index].with_edit(part, edit)), is_targeted
        if len(dearest) > _MOST_UNITS_EDITED and not (generator.only_adds or generator.keeps_units):
            for number in _spread(dearest, _MOST_UNITS_REMOVED):
                index, part = positions[number]
                if index < len(evaluator.start):
                    yield LineUpdate(index, plan[index].with_edit(part, REMOVE_UNIT)), () in blamed[number]
        if not is_units_own and (helpful or not is_excess(problem)):
            yield from self._new_unit_moves(current, problem, helpful, generator)

    def _new_unit_moves(
        self, current: CheckedPlan, problem: Problem, helpful: set[str], generator: EditGenerator
    ) -> Iterator[tuple[LineUpdate, bool]]:
        """Adds units that have a helpful label; failing that, units whose options have one; failing that, any."""
        dependencies, entries = self._dependencies, generator.addable_units()
        self._evaluator.budget.spend(len(entries))
        forces = ForceEditGenerator(generator, current.report)
        first_place = problem.places[0].address[:2] if problem.places else ()
        # What a force lacks is added to that force.
        lacking = [place for force, place in forces.existing.items() if force.address and force.address == first_place]
        places = {
            entry: [place for place in lacking if place.offers(entry)] or forces.homes(entry) for entry in entries
        }
        entries = [entry for entry in entries if places[entry]]
        labelled = [entry for entry in entries if not dependencies.labels(entry).isdisjoint(helpful)]
        entries = labelled or [entry for entry in entries if dependencies.may_hold(entry, helpful)] or entries
        if len(entries) > _MOST_UNITS_EDITED:
            entries = self._rng.sample(entries, _MOST_UNITS_EDITED)
        for entry in entries:
            for place in places[entry][:_MOST_PLACES]:
                is_targeted = dependencies.may_hold(entry, helpful) and (not lacking or place in lacking)
                for line in generator.new_lines(entry, place):
                    yield LineUpdate(len(current.plan), line), is_targeted

    def _targets(self, edit: Edit, problem: Problem, blamed: list[tuple[int, ...]], helpful: set[str]) -> bool:
        """Tells whether the edit changes something that the problem blames, or brings in something helpful."""
        if edit.kind in ("link", "unlink") or (problem.code == "invalid-link" and edit.kind == "correct"):
            return bool(blamed)
        if edit.swaps_unit:
            return is_fault_of_kind(self._dependencies, problem)
        if edit.kind == "resize" and problem.code == "not-owned":
            return edit.path in blamed
        if edit.entry and edit.kind != "correct":
            return self._dependencies.may_hold(edit.entry, helpful) or not helpful.isdisjoint(edit.entry.grants)
        return edit.kind != "resize" and any(path[: len(edit.path)] == edit.path for path in blamed)


def _spread(numbers: list[int], most: int) -> list[int]:
    """Returns up to `most` of the numbers, evenly spaced and starting with the first."""
    return numbers[:: math.ceil(len(numbers) / most) or 1]
