"""Works out one stat of one node: its starting value, then all that options and effects set, then all that they add."""

from collections.abc import Callable, Iterator
from itertools import groupby
from typing import NamedTuple

from listbuilder.catalog.formulas import Formula, FormulaError, Outcome, Read, Unknown, Value, estimate
from listbuilder.catalog.formulas.values import number_unless_word, unknown_if, within_limit
from listbuilder.catalog.model import Change, Effect
from listbuilder.catalog.text import Text
from listbuilder.numbers import Number, exact
from listbuilder.validator.fingerprint import digest_of
from listbuilder.validator.node import Node
from listbuilder.validator.state import CheckState, ReaderAtStep


class StatChange(NamedTuple):
    before: Value
    causes: tuple[Text, ...]  # These are the names of the options and effects that changed it.


class FinalStat(NamedTuple):
    value: Outcome
    change: StatChange | None


class _Step(NamedTuple):
    is_addition: bool
    cause: Change
    formula: Formula
    subject: Node  # The formula is read on this: the option that makes the change, or else the node itself.


def starting_value(state: CheckState, node: Node, stat: str) -> Outcome:
    """Returns the value that the list gives, or else the catalog's."""
    formula = node.entry.stats.get(stat) if node.entry else None
    value: Outcome
    if stat in node.given_stats or not formula:
        value = node.given_stats.get(stat)
    else:
        value = formula.constant if formula.is_constant else state.value(formula, node)
    return unknown_if(stat in node.invalid_stats, _without_truth_values(value))


def run_steps(
    state: CheckState,
    node: Node,
    stat: str,
    applies: Callable[[CheckState, Effect, Node], bool | None],
    until: Effect | None = None,
) -> FinalStat:
    """Applies the changes to a stat in the catalog's order. With `until`, it stops before that effect's first."""
    value, change = starting_value(state, node, stat), None
    steps = sorted(_steps(node, stat), key=_order)
    state.budget.spend(len(steps))
    for _, group in groupby(steps, key=_order):
        copies = list(group)
        if len(copies) > 1 and not copies[0].formula.is_constant:
            copies = _least_first(state, copies, ReaderAtStep(state.reader, node, {stat: value}))
        for step in copies:
            if step.cause is until:
                return FinalStat(value, change)
            is_applied = applies(state, step.cause, node) if isinstance(step.cause, Effect) else True
            before = estimate(value)
            value = _after(state, node, stat, step, value) if is_applied else unknown_if(is_applied is None, value)
            if estimate(value) != before:
                earlier = change or StatChange(before, ())
                change = StatChange(earlier.before, (*earlier.causes, step.cause.name))
    return FinalStat(value, change)


def _steps(node: Node, stat: str) -> Iterator[_Step]:
    causes: list[tuple[Change, Node]] = [(effect, node) for effect in node.facts.effects]
    causes += [(child.entry, child) for child in node.children if child.entry and child.role == "option"]
    for cause, subject in causes:
        if stat in cause.sets:
            yield _Step(False, cause, cause.sets[stat], subject)
        if stat in cause.adds:
            yield _Step(True, cause, cause.adds[stat], subject)


def _order(step: _Step) -> tuple[bool, int]:
    return step.is_addition, step.cause.position


def _least_first(state: CheckState, steps: list[_Step], reader: ReaderAtStep) -> list[_Step]:
    """Sorts the steps of one option that is listed several times, so that the list's order cannot decide the result."""

    def rank(step: _Step) -> tuple[Number, str]:
        value = estimate(state.value(step.formula, step.subject, reader))
        return value if isinstance(value, Number) else 0, digest_of(state, step.subject)

    return sorted(steps, key=rank)


def _after(state: CheckState, node: Node, stat: str, step: _Step, value: Outcome) -> Outcome:
    """Returns the stat after one step. An option with a count of two does what that option listed twice would."""
    copies = 1 if step.subject is node else step.subject.count
    if step.is_addition and type(value) is int and type(step.formula.constant) is int:
        return value + copies * step.formula.constant  # This is the usual case, and cannot fail.
    compounds = copies > 1 and Read("stat", stat) in step.formula.reads
    for _ in range(copies if compounds else 1):
        reader = ReaderAtStep(state.reader, node, {stat: value})
        if step.is_addition:
            result = _added(state, step, estimate(value), 1 if compounds else copies, reader)
        else:
            result = _without_truth_values(state.value(step.formula, step.subject, reader))
        value = unknown_if(isinstance(value, Unknown), result)
    return value


def _added(state: CheckState, step: _Step, current: Value, times: int, reader: ReaderAtStep) -> Outcome:
    """Returns the stat with a step's amount added so many times. A missing stat starts from 0."""
    added = state.number(step.formula, step.subject, reader=reader)
    try:
        if isinstance(current, str):  # A word stays as it is: "no save" plus one is still no save.
            number_unless_word(current)
            return unknown_if(isinstance(added, Unknown), current)
        return unknown_if(isinstance(added, Unknown), within_limit(exact((current or 0) + times * estimate(added))))
    except FormulaError as error:
        state.report_failure(step.formula, step.subject, error)
        return Unknown(current)


def _without_truth_values(outcome: Outcome) -> Outcome:
    """Turns true and false into 1 and 0, which is how a card shows them."""
    value = estimate(outcome)
    return unknown_if(isinstance(outcome, Unknown), +value) if isinstance(value, bool) else outcome
