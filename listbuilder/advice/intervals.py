"""Interval arithmetic on formulas: finds the least and the most that a formula can come to in any list."""

import ast
import math
from fractions import Fraction

from listbuilder.numbers import Number, exact

Bound = Number | float  # Numbers are exact, so a float is always an infinity.
Interval = tuple[Bound, Bound]

NOT_NEGATIVE: Interval = (0, math.inf)
_TRUE_OR_FALSE: Interval = (0, 1)


def interval_of(
    tree: ast.expr, size: Interval, limit: Number | None, parent_models: Interval = NOT_NEGATIVE
) -> Interval | None:
    """Returns an interval that holds every value of the formula, or None if it is unknown or may not be a number.

    `size` bounds the size of the selection that the formula is read on, and `parent_models` the models of its parent.
    """
    match tree:
        case ast.Constant(value=int() | float() as value):
            return exact(value), exact(value)
        case ast.Name(id="size"):
            return size
        case ast.Name(id="limit"):
            return None if limit is None else (limit, limit)
        case ast.Name(id="models"):
            return size[0], math.inf
        case ast.Attribute(ast.Name("parent"), "size" | "models"):
            return parent_models
        case ast.Attribute(attr="size" | "models") | ast.Call(ast.Name("count") | ast.Attribute(attr="count")):
            return NOT_NEGATIVE
        case ast.Call(ast.Name("total") | ast.Attribute(attr="total"), [ast.Constant("models"), *_]):
            return NOT_NEGATIVE
        case ast.Compare() | ast.UnaryOp(ast.Not()) | ast.Call(ast.Name("has") | ast.Attribute(attr="has")):
            return _TRUE_OR_FALSE
        case ast.IfExp(_, body, orelse):
            name, parts = "either", [body, orelse]
        case ast.BoolOp(_, parts):
            name = "either"
        case ast.BinOp(left, operator, right):
            name, parts = type(operator).__name__, [left, right]
        case ast.UnaryOp(ast.USub(), operand):
            name, parts = "Sub", [ast.Constant(0), operand]
        case ast.Call(ast.Name("min" | "max" | "floor" | "ceil" | "round" | "abs" as name), parts):
            pass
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
        case "Add":
            return sum(lows), sum(highs)
        case "Sub":
            return lows[0] - highs[1], highs[0] - lows[1]
        case "Mult":
            corners = [multiply(first, second) for first in intervals[0] for second in intervals[1]]
            return min(corners), max(corners)
        case "Mod" if lows[1] > 0:
            return 0, highs[1]
        case "Div" | "FloorDiv" if lows[1] > 0:
            inverse = (0 if highs[1] == math.inf else 1 / Fraction(highs[1]), 1 / Fraction(lows[1]))
            quotient = _apply_operation("Mult", [intervals[0], inverse])
            return _apply_operation("floor", [quotient]) if quotient and name == "FloorDiv" else quotient
    return None


def _rounded(bound: Bound, upwards: bool) -> Bound:
    """Rounds a bound to a whole number, and leaves an infinity as it is."""
    return bound if isinstance(bound, float) else math.ceil(bound) if upwards else math.floor(bound)
