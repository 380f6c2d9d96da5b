"""The least and the most that a formula can come to, in any list."""

import ast
import math
from fractions import Fraction

from listbuilder.numbers import Number, exact

Bound = Number | float  # A float is an infinity.
Span = tuple[Bound, Bound]

NATURAL: Span = (0, math.inf)
_TRUTH: Span = (0, 1)


def span_of(tree: ast.expr, size: Span, limit: Number | None, parent_models: Span = NATURAL) -> Span | None:
    """None where it is not known, or may be no number at all."""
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
            return NATURAL
        case ast.Call(ast.Name("total") | ast.Attribute(attr="total"), [ast.Constant("models"), *_]):
            return NATURAL
        case ast.Compare() | ast.UnaryOp(ast.Not()) | ast.Call(ast.Name("has") | ast.Attribute(attr="has")):
            return _TRUTH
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
    spans = [span for part in parts if (span := span_of(part, size, limit, parent_models))]
    return _combined(name, spans) if len(spans) == len(parts) else None


def times(first: Bound, second: Bound) -> Bound:
    return first * second if first and second else 0  # None of something endless is still none.


def _combined(name: str, spans: list[Span]) -> Span | None:
    lows, highs = zip(*spans, strict=True)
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
            return _whole(lows[0], name == "ceil"), _whole(highs[0], name != "floor")
        case "Add":
            return sum(lows), sum(highs)
        case "Sub":
            return lows[0] - highs[1], highs[0] - lows[1]
        case "Mult":
            corners = [times(first, second) for first in spans[0] for second in spans[1]]
            return min(corners), max(corners)
        case "Mod" if lows[1] > 0:
            return 0, highs[1]
        case "Div" | "FloorDiv" if lows[1] > 0:
            inverse = (0 if highs[1] == math.inf else 1 / Fraction(highs[1]), 1 / Fraction(lows[1]))
            quotient = _combined("Mult", [spans[0], inverse])
            return _combined("floor", [quotient]) if quotient and name == "FloorDiv" else quotient
    return None


def _whole(bound: Bound, upwards: bool) -> Bound:
    return bound if isinstance(bound, float) else math.ceil(bound) if upwards else math.floor(bound)
