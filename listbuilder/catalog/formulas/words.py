"""Quoted words in formulas. A slip in one would make a condition true or false for ever, in silence."""

import ast
from collections.abc import Iterator, Sequence

from listbuilder.catalog.formulas.formula import Vocabulary
from listbuilder.catalog.formulas.values import FormulaError


def constants_of(node: ast.expr) -> Iterator[object]:
    """The written values that an expression may come to."""
    match node:
        case ast.Constant(value):
            yield value
        case ast.IfExp(_, body, orelse):
            yield from (*constants_of(body), *constants_of(orelse))
        case ast.BoolOp(_, parts):
            for part in parts:
                yield from constants_of(part)


def word_of(node: ast.expr) -> str | None:
    return next((value for value in constants_of(node) if isinstance(value, str)), None)


def refuse_as_condition(word: str | None) -> None:
    if word is not None:
        advice = f"write has('{word}'), or compare something with it; several ids are parted with commas"
        raise FormulaError(f"'{word}' by itself is no condition, and would always be true", advice)


def require_possible_matches(sides: Sequence[ast.expr], vocabulary: Vocabulary) -> None:
    """Of the sides of one comparison."""
    words = [value for side in sides for value in constants_of(side) if isinstance(value, str)]
    for side in sides:
        match side:
            case ast.Call(ast.Name(function) | ast.Attribute(attr=function), [ast.Constant(str(id))]):
                for word in words:
                    vocabulary.require_possible(function, id, word)
