"""Works out the exact distributions of terms with icepool, within a budget of work."""

import math
from collections.abc import Callable, Collection, Hashable, Mapping, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

import icepool

from listbuilder.catalog.budget import Budget
from listbuilder.catalog.formulas import FormulaError, Value, as_number
from listbuilder.catalog.formulas.values import equal
from listbuilder.messages import Message
from listbuilder.numbers import Number
from listbuilder.odds.terms import Bound, Term, dice_count

Rolled = Any
"""A plain value, or an `icepool.Die` of several. The library has no types to check against."""

# A step of the budget is one pair of values added. Other work is counted by how much longer it takes.
_STEPS_PER_VALUE = 20
_BITS_PER_STEP = 500  # Exact chances are whole numbers of many digits, and longer ones take longer to multiply.


class Memory:
    """What has been worked out so far, which other attacks and pairs of units can use again."""

    def __init__(self) -> None:
        self.rolls: dict[Hashable, Rolled] = {}
        self.sums: dict[Hashable, list[Rolled]] = {}  # These are the totals of a die rolled 0, 1, 2, … times.


class _Joint(NamedTuple):
    """Steps that depend on one another, with a die whose outcomes are tuples of their values."""

    ids: tuple[str, ...]
    die: Rolled


class Roller:
    """Rolls the steps of one attack in turn. It keeps of the earlier ones only what later ones still read."""

    def __init__(self, memory: Memory, budget: Budget) -> None:
        self._memory = memory
        self._budget = budget
        self._joints: list[_Joint] = []  # They are independent of one another.

    def roll_step(self, id: str, term: Term, still_read: Collection[str]) -> dict[Number | str, Fraction]:
        """Returns the chance of each value of a step. `still_read` are the steps that the later ones read."""
        read = [joint for joint in self._joints if not set(joint.ids).isdisjoint(term.steps)]
        self._joints = [joint for joint in self._joints if set(joint.ids).isdisjoint(term.steps)]
        ids = [one for joint in read for one in joint.ids]
        kept = [one for one in ids if one in still_read]

        def roll(*values: tuple[Value, ...]) -> Rolled:
            known = dict(zip(ids, (value for group in values for value in group), strict=True))
            rolled = _present(self._roll(term, known))
            self._budget.spend(_size(rolled) * _STEPS_PER_VALUE)
            return icepool.tupleize(*(known[one] for one in kept), rolled)

        joint = _as_die(self._map(roll, [joint.die for joint in read]))
        weights: dict[Number | str, int] = {}
        for (*_, value), weight in joint.items():
            weights[value] = weights.get(value, 0) + weight
        if id in still_read:
            self._joints.append(_Joint((*kept, id), joint))
        elif kept:
            self._joints.append(_Joint(tuple(kept), joint.marginals[:-1]))
        whole = joint.denominator()
        return {value: Fraction(weight, whole) for value, weight in weights.items()}

    def _roll(self, term: Bound, known: Mapping[str, Value]) -> Rolled:
        if not isinstance(term, Term):
            return term
        if term.kind == "step":
            return known[term.detail]
        key = term, *(known[id] for id in term.steps)
        self._budget.spend(1)
        if key not in self._memory.rolls:
            self._memory.rolls[key] = self._work_out(term, known)
        return self._memory.rolls[key]

    def _work_out(self, term: Term, known: Mapping[str, Value]) -> Rolled:
        def part(index: int) -> Rolled:
            return self._roll(term.parts[index], known)

        match term.kind:
            case "die":
                self._budget.spend(term.detail * _STEPS_PER_VALUE)
                return icepool.d(term.detail)
            case "if":
                return self._map(lambda holds: part(1 if holds else 2), [part(0)])
            case "and" | "or":
                return self._map(lambda first: first if bool(first) == (term.kind == "or") else part(1), [part(0)])
            case "repeat":
                return self._map(lambda count: self._sum(count, part(1)) if dice_count(count) else 0, [part(0)])
        parts = [part(index) for index in range(len(term.parts))]
        if term.kind == "best":
            return max(parts, key=lambda rolled: _as_die(rolled).map(as_number).mean())
        if term.kind == "reroll":
            return self._map(lambda first, *unwanted: parts[0] if _is_rerolled(first, unwanted) else first, parts)
        return self._map(term.detail, parts)

    def _sum(self, count: Value, each: Rolled) -> Rolled:
        """Returns the total of so many rolls, building on the totals of fewer."""
        if not isinstance(each, icepool.Die):
            return dice_count(count) * as_number(each or 0)
        as_number(each.min_outcome())  # Words cannot be added.
        sums = self._memory.sums.setdefault(tuple(each.items()), [icepool.Die([0])])
        while len(sums) <= dice_count(count):
            last = sums[-1]
            self._budget.spend(len(last) * (len(each) + 2) * _length_factor(last) + _STEPS_PER_VALUE)
            sums.append(last + each)
        return sums[dice_count(count)]

    def _map(self, function: Callable[..., Rolled], parts: Sequence[Rolled]) -> Rolled:
        """Calls the function for each combination of the parts' values. Where it returns a die, that is rolled."""
        dice = [part for part in parts if isinstance(part, icepool.Die)]
        self._budget.spend(math.prod(map(len, dice)) * _STEPS_PER_VALUE)
        if not dice:
            return function(*parts)
        factor = max(map(_length_factor, dice))
        kinds = set()

        def checked(*values: Value) -> Rolled:
            rolled = _present(function(*values))
            sample = rolled.min_outcome() if isinstance(rolled, icepool.Die) else rolled
            kinds.add(isinstance(sample[-1] if isinstance(sample, tuple) else sample, str))
            if len(kinds) > 1:
                raise FormulaError(Message("it comes to a word on some rolls and to a number on others"))
            self._budget.spend(_size(rolled) * factor)
            return rolled

        die = icepool.map(checked, *parts, star=False).simplify()
        return die if len(die) > 1 else die.min_outcome()


def _as_die(rolled: Rolled) -> Rolled:
    return rolled if isinstance(rolled, icepool.Die) else icepool.Die([rolled])


def _size(rolled: Rolled) -> int:
    return len(rolled) if isinstance(rolled, icepool.Die) else 1


def _length_factor(die: Rolled) -> int:
    return 1 + int(die.denominator().bit_length()) // _BITS_PER_STEP


def _present(rolled: Rolled) -> Rolled:
    if rolled is None:
        raise FormulaError(Message("it needs a stat or a step that is not there"))
    return rolled


def _is_rerolled(value: Value, unwanted: Sequence[Value]) -> bool:
    word = "successes" if value else "failures"
    return any(one == word if isinstance(one, str) else equal(value, one) for one in unwanted)
