"""Works out the exact distributions of terms with icepool, within a budget of work."""

import math
from collections import Counter
from collections.abc import Callable, Collection, Hashable, Iterable, Mapping, Sequence
from fractions import Fraction
from itertools import product
from typing import Any, NamedTuple

import icepool

from listbuilder.catalog.budget import Budget
from listbuilder.catalog.formulas import FormulaError, Value, as_number
from listbuilder.catalog.formulas.values import equal
from listbuilder.messages import Message
from listbuilder.numbers import Number
from listbuilder.odds.terms import NOT_THERE, Operand, Term, dice_count

Rolled = Any
"""A plain value, or an `icepool.Die` of several. The library has no types to check against."""

# A step of the budget is one pair of values added. Other work is counted by how much longer it takes.
_STEPS_PER_VALUE = 20
_BITS_PER_STEP = 500  # Exact chances are whole numbers of many digits, and longer ones take longer to multiply.


class Memory:
    """What has been worked out so far, which other attacks and pairs of units can use again.

    An editor's advice asks from another thread, so a key is only ever given the one value that belongs to it.
    """

    def __init__(self) -> None:
        self.rolls: dict[Hashable, Rolled] = {}
        self.sums: dict[Hashable, dict[int, Rolled]] = {}  # These are the totals of a die rolled 0, 1, 2, … times.


class _Joint(NamedTuple):
    """Steps that depend on one another, with the weight of each combination of their values."""

    ids: tuple[str, ...]
    weights: Mapping[tuple[Value, ...], int]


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

        self._budget.spend(math.prod(len(joint.weights) for joint in read) * _STEPS_PER_VALUE)
        cases = []
        for rows in product(*(joint.weights.items() for joint in read)):
            known = dict(zip(ids, (value for values, _ in rows for value in values), strict=True))
            faces = _faces(_present(self._roll(term, known)))
            weight, whole = math.prod(weight for _, weight in rows), sum(faces.values())
            self._budget.spend(len(faces) * _length_factor(weight * whole))
            cases.append((tuple(known[one] for one in kept), weight, faces, whole))
        common = math.lcm(*(whole for *_, whole in cases))
        together: Counter[tuple[Value, ...]] = Counter()
        alone: Counter[Number | str] = Counter()
        for values, weight, faces, whole in cases:
            share = weight * (common // whole)
            for value, quantity in faces.items():
                alone[value] += share * quantity
                together[(*values, value) if id in still_read else values] += share * quantity
        _require_one_kind(alone)
        if kept or id in still_read:
            self._joints.append(_Joint((*kept, id) if id in still_read else tuple(kept), together))
        total = alone.total()
        return {value: Fraction(weight, total) for value, weight in alone.items()}

    def _roll(self, term: Operand, known: Mapping[str, Value]) -> Rolled:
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
            return max(parts, key=lambda rolled: icepool.Die([rolled]).map(as_number).mean())
        if term.kind == "reroll":
            return self._map(lambda first, *unwanted: parts[0] if _is_rerolled(first, unwanted) else first, parts)
        return self._map(term.detail, parts)

    def _sum(self, count: Value, each: Rolled) -> Rolled:
        """Returns the total of so many rolls, building on the totals of fewer."""
        if not _is_die(each):
            return dice_count(count) * as_number(each or 0)
        as_number(each.min_outcome())  # Words cannot be added.
        sums = self._memory.sums.setdefault(tuple(each.items()), {0: icepool.Die([0])})
        for rolls in range(len(sums), dice_count(count) + 1):
            last = sums[rolls - 1]
            self._budget.spend(len(last) * (len(each) + 2) * _length_factor(last.denominator()) + _STEPS_PER_VALUE)
            sums[rolls] = last + each
        return sums[dice_count(count)]

    def _map(self, function: Callable[..., Rolled], parts: Sequence[Rolled]) -> Rolled:
        """Calls the function for each combination of the parts' values. Where it returns a die, that is rolled."""
        dice = [part for part in parts if _is_die(part)]
        self._budget.spend(math.prod(map(len, dice)) * _STEPS_PER_VALUE)
        if not dice:
            return function(*parts)
        factor = _length_factor(math.prod(die.denominator() for die in dice))
        samples: list[Value] = []

        def checked(*values: Value) -> Rolled:
            rolled = _present(function(*values))
            samples.append(rolled.min_outcome() if _is_die(rolled) else rolled)
            _require_one_kind((samples[0], samples[-1]))
            self._budget.spend((len(rolled) if _is_die(rolled) else 1) * factor)
            return rolled

        die = icepool.map(checked, *parts, star=False).simplify()
        return die if len(die) > 1 else die.min_outcome()


def _is_die(rolled: Rolled) -> bool:
    return type(rolled) is icepool.Die  # `isinstance` is slow for this class.


def _faces(rolled: Rolled) -> dict[Number | str, int]:
    """Returns the weight of each value."""
    return dict(rolled.items()) if _is_die(rolled) else {rolled: 1}


def _length_factor(weight: int) -> int:
    """Returns how many steps one operation takes on a number this long. Reducing a very long one is quadratic."""
    length = weight.bit_length() // _BITS_PER_STEP
    return max(1 + length, length * length // 8)


def _require_one_kind(values: Iterable[Value]) -> None:
    if len({isinstance(value, str) for value in values}) > 1:
        raise FormulaError(Message("it comes to a word on some rolls and to a number on others"))


def _present(rolled: Rolled) -> Rolled:
    if rolled is None:
        raise FormulaError(NOT_THERE)
    return rolled


def _is_rerolled(value: Value, unwanted: Sequence[Value]) -> bool:
    word = "successes" if value else "failures"
    return any(one == word if isinstance(one, str) else equal(value, one) for one in unwanted)
