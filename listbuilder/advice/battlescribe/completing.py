"""Spends what is left in a list of BattleScribe data: on random units of its own forces, and then on options."""

import random
from collections import Counter
from collections.abc import Callable, Collection, Iterator

from listbuilder.advice.battlescribe.changes import changes_between, suggestion, tracked
from listbuilder.advice.battlescribe.clues import is_troops, labels_of, least_price, offers_of
from listbuilder.advice.battlescribe.mending import Mender, SearchStep
from listbuilder.advice.battlescribe.moves import SearchMove, bounds_of, room_for
from listbuilder.advice.budget import WorkBudget
from listbuilder.advice.diagnosis import errors_of
from listbuilder.advice.labels import AS_IT_IS, spending_labels
from listbuilder.advice.results import Advice, Suggestion
from listbuilder.catalog.model import Entry
from listbuilder.messages import Message
from listbuilder.numbers import Number
from listbuilder.validator import Fielded, Report

_IDEAS = ((True, 50), (False, 40), (True, 100))  # Each may add units or not, and has this share of the work left.
_UNITS_PERCENT = 75
_MENDING_PERCENT = 35
_MOST_FAILURES = 8


def find_completions(
    report: Report, only: Collection[str], without: Collection[str], rng: random.Random, budget: WorkBudget
) -> Advice:
    """Returns a few legal lists that hold all of this one, the fullest first. The list must have a limit."""
    mender = Mender(tracked(report), budget, may_lack=report.stock.missing if report.stock else 0)
    filler, legal = _Filler(mender, only, without, rng), None
    with budget.stage(70):
        legal = mender.solve(mender.start, True, filler.may_mend)
    if not (legal and filler.only_adds(legal)):
        return Advice([], proven=False, needs=errors_of(report))
    ideas = []
    for adds_units, percent in _IDEAS:
        fullest = legal
        with budget.stage(percent):
            with budget.stage(_UNITS_PERCENT):
                for step in filler.fill(fullest, filler.new_units) if adds_units else ():
                    fullest = step
            for step in filler.fill(fullest, filler.new_options):
                fullest = step
        ideas.append(fullest.report)
    ideas.sort(key=lambda idea: -idea.total)
    suggestions: list[Suggestion] = []
    for idea in (idea for idea in ideas if idea is ideas[0] or idea.total > legal.report.total):
        changes = changes_between(mender.start.report, idea)
        new_units = [unit for unit in idea.units if unit.selection.origin is None]
        label = Message("upgrades what you have") if changes else AS_IT_IS
        if new_units:
            label = next(spending_labels(new_units, not all(change.is_of_unit for change in changes)))
        found = suggestion(report, changes, idea.roster, label)
        if all(set(found.edits) != set(other.edits) for other in suggestions):
            suggestions.append(found)
    return Advice(suggestions, proven=ideas[0].total == report.limit)


class _Filler:
    """`only` and `without` hold the ids of units and categories."""

    def __init__(self, mender: Mender, only: Collection[str], without: Collection[str], rng: random.Random) -> None:
        self._mender = mender
        self._only = only
        self._without = {*without, *mender.start.report.catalog.banned}
        self._rng = rng
        self._resource = mender.start.report.catalog.resource.id

    def may_mend(self, move: SearchMove) -> bool:
        return move.kind == "add" and move.entry is not None and self._without.isdisjoint(_names(move.entry))

    def only_adds(self, step: SearchStep) -> bool:
        """An addition to a full group takes the place of something, which must not be the player's."""
        return all(change.kind == "add" for change in changes_between(self._mender.start.report, step.report))

    def fill(self, step: SearchStep, additions: Callable[[Report], Iterator[SearchMove]]) -> Iterator[SearchStep]:
        """Yields ever fuller legal lists, until several additions in a row have failed."""
        failed, failures = set[object](), 0
        while failures < _MOST_FAILURES and _left(step.report) > 0:
            if not (move := next((one for one in additions(step.report) if one.idea not in failed), None)):
                return
            fuller = self._with_what_it_needs(self._mender.after(step, move))
            if fuller and fuller.report.total > step.report.total and self.only_adds(fuller):
                step, failures = fuller, 0
                yield step
            else:
                failed.add(move.idea)
                failures += 1

    def new_units(self, report: Report) -> Iterator[SearchMove]:
        """Yields the affordable units in random order, in which those that the list has come later."""
        copies = Counter(unit.entry for unit in report.units)
        moves = [
            SearchMove("add", force, entry)
            for force in report.forces
            for entry in offers_of(report.catalog, force).values()
            if is_troops(entry) and self._is_wanted(entry) and self._is_affordable(report, entry, 1)
        ]
        moves.sort(key=lambda move: self._rng.random() * (1 + copies[move.entry]))
        return (move for move in moves if move.entry and _has_room(move.node, move.entry))

    def new_options(self, report: Report) -> Iterator[SearchMove]:
        """Yields the affordable options and models of the list's troops, in random order."""
        units = (unit for unit in report.units if unit.entry and is_troops(unit.entry) and self._is_wanted(unit.entry))
        moves = [
            SearchMove("add", holder, entry)
            for unit in units
            for holder in (unit, *unit.walk())
            for entry in offers_of(report.catalog, holder).values()
            if self._without.isdisjoint(_names(entry)) and self._is_affordable(report, entry, holder.copies)
        ]
        self._rng.shuffle(moves)
        return (move for move in moves if move.entry and _has_room(move.node, move.entry))

    def _with_what_it_needs(self, step: SearchStep) -> SearchStep | None:
        """Gives a new selection the options that it lacks. Returns None if anything else is wrong."""
        if all(fault.code == "too-few-options" for fault in step.faults):
            with self._mender.budget.stage(_MENDING_PERCENT):
                return self._mender.solve(
                    step, True, lambda move: self.may_mend(move) and move.node.address[:1] == ("units",), most_checks=10
                )
        return None

    def _is_wanted(self, unit: Entry) -> bool:
        names = _names(unit)
        return names.isdisjoint(self._without) and not (self._only and names.isdisjoint(self._only))

    def _is_affordable(self, report: Report, entry: Entry, copies: int) -> bool:
        return 0 < copies * least_price(entry, self._resource) <= _left(report)


def _names(entry: Entry) -> set[str]:
    return {entry.id, *labels_of(entry, surely=True)}


def _left(report: Report) -> Number:
    return (report.limit or 0) - report.total


def _has_room(holder: Fielded, entry: Entry) -> bool:
    return holder.offers(entry) and all(room_for(holder, one) >= 1 for one in bounds_of(holder, entry))
