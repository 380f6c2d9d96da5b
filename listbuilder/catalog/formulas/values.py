"""The values that formulas compute with, and the operators on them.

None stands for a missing stat or limit: arithmetic on it gives None, and it is neither equal to nor above anything.
"""

import math
import operator
from collections.abc import Callable
from fractions import Fraction
from typing import Any, Generic, NoReturn, TypeVar, overload

from listbuilder import limits
from listbuilder.messages import Message, Wording
from listbuilder.numbers import Number, exact, show_number

Value = Number | str | None
Estimate = TypeVar("Estimate", covariant=True)

_HUGE = 2**limits.FORMULA_BITS


class Unknown(Generic[Estimate]):
    """A value that rests on a mistake in the list, such as the price of a unit whose size is not allowed.

    Whatever is worked out from it is unknown too, and a check that meets it keeps silent, so one mistake gives one
    problem. It arises only beside an error, so it cannot make a list legal. The estimate is what totals show.
    """

    __slots__ = ("estimate",)

    def __init__(self, estimate: Estimate) -> None:
        self.estimate = estimate

    def __bool__(self) -> NoReturn:
        raise TypeError("an unknown value is neither true nor false")


Outcome = Value | Unknown[Value]


@overload
def estimate(outcome: int | Unknown[int]) -> int: ...
@overload
def estimate(outcome: Number | Unknown[Number]) -> Number: ...
@overload
def estimate(outcome: Outcome) -> Value: ...
def estimate(outcome: Outcome) -> Value:
    """Returns a known value as it is, and the estimate of an unknown one."""
    return outcome.estimate if isinstance(outcome, Unknown) else outcome


def unknown_if(is_unknown: bool, outcome: Estimate | Unknown[Estimate]) -> Estimate | Unknown[Estimate]:
    return Unknown(outcome) if is_unknown and not isinstance(outcome, Unknown) else outcome


class FormulaError(Exception):
    """A formula is not valid, or cannot be worked out for a list."""

    def __init__(self, wording: Wording, advice: Wording | None = None, code: str = "bad-formula") -> None:
        super().__init__(wording)
        self.wording = wording
        self.advice = advice
        self.code = code


def apply(function: Callable[..., Value], operands: list[Outcome]) -> Outcome:
    """Calls a function of plain values. If an operand is unknown, so is the result, and a failure is no error."""
    if Unknown not in map(type, operands):
        return function(*operands)
    try:
        return Unknown(function(*map(estimate, operands)))
    except FormulaError:
        return Unknown(None)


def as_number(value: Value) -> Number:
    if value is None:
        raise FormulaError(Message("it needs a stat or a limit that is not there"))
    if isinstance(value, str):
        raise FormulaError(Message('"{value}" is not a number', value=value))
    return +value  # The plus turns True into 1.


def number_unless_word(value: Value) -> Number | None:
    """Returns None for a word such as "none". Text such as "4+" was probably meant as a number, so it is an error."""
    if isinstance(value, str) and any(letter.isdigit() for letter in value):
        raise FormulaError(
            Message('"{value}" is not a number; its stat needs type = "number", and any suffix declared', value=value)
        )
    return None if isinstance(value, str) else value


def show_value(value: Value) -> str:
    return "none" if value is None else value if isinstance(value, str) else show_number(value)


def within_limit(number: Number) -> Number:
    if not (-_HUGE < number.numerator < _HUGE and number.denominator < _HUGE):
        raise FormulaError(Message("a number grows past the limit of {limit} bits", limit=limits.FORMULA_BITS))
    return number


def equal(left: Value, right: Value) -> bool:
    if isinstance(left, str) and isinstance(right, str):
        return left.casefold() == right.casefold()
    if left is None or right is None:
        return False
    return number_unless_word(left) == number_unless_word(right)


def _arithmetic(operation: Callable[..., Any]) -> Callable[..., Value]:
    def calculate(*values: Value) -> Value:
        if None in values:
            return None
        try:
            result = operation(*[value if type(value) is int else as_number(value) for value in values])
        except ZeroDivisionError:
            raise FormulaError(Message("it divides by zero")) from None
        return within_limit(result if type(result) is int else exact(result))

    return calculate


def _ordering(compare: Callable[[Any, Any], bool]) -> Callable[[Value, Value], bool]:
    def ordered(left: Value, right: Value) -> bool:
        left, right = number_unless_word(left), number_unless_word(right)
        return left is not None and right is not None and compare(left, right)

    return ordered


# Nearly all operands are whole numbers, which these take as they are.
WHOLE_OPERATIONS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "//": operator.floordiv,
    "%": operator.mod,
}
WHOLE_COMPARISONS: dict[str, Callable[[int, int], bool]] = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}

OPERATIONS: dict[str, Callable[..., Value]] = {
    **{name: _arithmetic(operation) for name, operation in WHOLE_OPERATIONS.items()},
    "/": _arithmetic(Fraction),
    "not": operator.not_,
    "min": _arithmetic(min),
    "max": _arithmetic(max),
    "abs": _arithmetic(abs),
    "floor": _arithmetic(math.floor),
    "ceil": _arithmetic(math.ceil),
    "round": _arithmetic(lambda number: math.floor(number + Fraction(1, 2))),
}

COMPARISONS: dict[str, Callable[[Value, Value], bool]] = {
    **{sign: _ordering(compare) for sign, compare in WHOLE_COMPARISONS.items()},
    "==": equal,
    "!=": lambda left, right: not equal(left, right),
}
