"""Interval arithmetic on formulas: finds the least and the most that a formula can come to in any list."""

import math
from fractions import Fraction

from listbuilder.catalog.formulas import MODELS
from listbuilder.catalog.formulas.tree import (
    Aggregate,
    Attribute,
    Conditional,
    Constant,
    CopyNumber,
    Expression,
    Junction,
    Limit,
    Operation,
    Scope,
    is_condition,
)
from listbuilder.numbers import Number

Bound = Number | float  # Numbers are exact, so a float is always an infinity.
Interval = tuple[Bound, Bound]

NOT_NEGATIVE: Interval = (0, math.inf)
_TRUE_OR_FALSE: Interval = (0, 1)


def interval_of(
    tree: Expression, size: Interval, limit: Number | None, parent_models: Interval = NOT_NEGATIVE
) -> Interval | None:
    """Returns an interval that holds every value of the formula, or None if it is unknown or may not be a number.

    `size` bounds the size of the selection that the formula is read on, and `parent_models` the models of its parent.
    """
    if is_condition(tree):
        return _TRUE_OR_FALSE
    match tree:
        case Constant(int() | Fraction() as value):
            return value, value
        case Limit():
            return None if limit is None else (limit, limit)
        case CopyNumber():
            return 1, math.inf
        case Attribute(Scope(scope), "size"):
            return size if scope == "this" else parent_models if scope == "parent" else NOT_NEGATIVE
        case Aggregate(Scope(scope), _, query) if query.summing == MODELS and not (query.labels or query.conditions):
            return (size[0], math.inf) if scope == "this" else parent_models if scope == "parent" else NOT_NEGATIVE
        case Aggregate(query=query) if query.summing in (None, MODELS):
            return NOT_NEGATIVE
        case Conditional(_, then, otherwise):
            name, parts = "either", [then, otherwise]
        case Junction(_, operands):
            name, parts = "either", list(operands)
        case Operation(name, operands):
            parts = list(operands)
        case _:
            return None
    intervals = [interval for part in parts if (interval := interval_of(part, size, limit, parent_models))]
    return _apply_operation(name, intervals) if len(intervals) == len(parts) else None


def multiply(first: Bound, second: Bound) -> Bound:
    """Multiplies two bounds. Zero times infinity is zero here, where Python would give NaN."""
    return first * second if first and second else 0


def _apply_operation(name: str, intervals: list[Interval]) -> Interval | None:
    """Returns the interval of a function or an operator, given those of its operands. "either" yields any operand."""
    lows, highs = zip(*intervals, strict=True)
    match name:
        case "either":
            return min(lows), max(highs)
        case "min":
            return min(lows), min(highs)
        case "max":
            return max(lows), max(highs)
        case "abs":
            return max(0, lows[0], -highs[0]), max(-lows[0], highs[0])
        case "floor" | "ceil" | "round":
            return _rounded(lows[0], name == "ceil"), _rounded(highs[0], name != "floor")
        case "+":
            return sum(lows), sum(highs)
        case "-":
            return lows[0] - highs[1], highs[0] - lows[1]
        case "*":
            corners = [multiply(first, second) for first in intervals[0] for second in intervals[1]]
            return min(corners), max(corners)
        case "%" if lows[1] > 0:
            return 0, highs[1]
        case "/" | "//" if lows[1] > 0:
            inverse = (0 if highs[1] == math.inf else 1 / Fraction(highs[1]), 1 / Fraction(lows[1]))
            quotient = _apply_operation("*", [intervals[0], inverse])
            return _apply_operation("floor", [quotient]) if quotient and name == "//" else quotient
    return None


def _rounded(bound: Bound, upwards: bool) -> Bound:
    """Rounds a bound to a whole number, and leaves an infinity as it is."""
    return bound if isinstance(bound, float) else math.ceil(bound) if upwards else math.floor(bound)
