"""Turns a formula's text into a typed tree.

Python's parser reads the text, but only the forms listed here are given a meaning, and nothing is handed to `eval`.
"""

import ast
import math
import re
import warnings
from collections.abc import Sequence

from listbuilder import limits
from listbuilder.catalog.formulas.formula import Formula
from listbuilder.catalog.formulas.readings import MATHS, FormulaVocabulary, ReadingParser, require_arguments
from listbuilder.catalog.formulas.tree import (
    Attribute,
    Comparison,
    Conditional,
    Constant,
    Expression,
    Junction,
    Membership,
    Operation,
    possible_constants,
    refuse_word_as_condition,
)
from listbuilder.catalog.formulas.values import FormulaError
from listbuilder.numbers import exact, parse_number

_OPERATORS: dict[type[ast.AST], str] = {
    ast.Add: "+",
    ast.Sub: "-",
    ast.Mult: "*",
    ast.Div: "/",
    ast.FloorDiv: "//",
    ast.Mod: "%",
}
_SIGNS: dict[type[ast.AST], str] = {
    ast.Eq: "==",
    ast.NotEq: "!=",
    ast.Lt: "<",
    ast.LtE: "<=",
    ast.Gt: ">",
    ast.GtE: ">=",
}
_NOT_MEANT_AS_ARITHMETIC = (
    (
        r"\d+ *[-–] *\d+",
        "it would be a subtraction",
        "for a range give a min and a max, as in size = { min = 5, max = 10 }",
    ),
    (
        r"\d+/\d+",
        "it would be a division",
        "for a price by size write sizes = { 5 = 40, 10 = 80 }; to divide, put spaces around /",
    ),
    (r"\d+,[\d,]+|[\d.]+ +[^\W\d]+\.?", "it is not a number", "write a bare number, such as 1000"),
)


def parse_formula(text: str, vocabulary: FormulaVocabulary) -> Formula:
    """Raises `FormulaError` if the text is no formula, or names something that the catalog lacks."""
    return parse_with(FormulaParser(vocabulary), text)


def parse_with(parser: "FormulaParser", text: str) -> Formula:
    """Parses a formula with the given parser, after refusing text such as `5-10` that was not meant as one."""
    text = text.removeprefix("=").strip()
    if (number := parse_number(text)) is not None and "," not in text:
        return Formula.of(number)
    for pattern, message, advice in _NOT_MEANT_AS_ARITHMETIC:
        if re.fullmatch(pattern, text):
            raise FormulaError(message, advice)
    return Formula(text, parser.expression(_python_syntax(text)))


def _python_syntax(text: str) -> ast.expr:
    if len(text) > limits.FORMULA_CHARACTERS:
        raise FormulaError(f"it is longer than the limit of {limits.FORMULA_CHARACTERS:,} characters", code="too-large")
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(text, mode="eval").body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        if dice := re.search(r"(?<![\w'\"])\d+[dD]\d+", text):
            advice = f"in an attack, write roll('{dice[0]}')"
        elif re.search(r"[\d ][x×][\d ]|\d +(per|an?|each)\b", text):
            advice = "multiply with *, as in 4 * size; an option's price for each model is 4 * parent.models"
        elif "%" in text:
            advice = "write a share as a fraction: limit * 25 / 100"
        elif any(quote in text for quote in "‘’“”"):
            advice = "a word processor has curled the quotes; type straight ones (')"
        else:
            advice = "look for an unclosed bracket or quote; compare with ==, and put ids in 'quotes'"
        raise FormulaError("it is not a complete formula", advice) from None


class FormulaParser:
    """Converts one formula from Python's syntax tree. The formulas of attacks have a subclass, with dice."""

    def __init__(self, vocabulary: FormulaVocabulary) -> None:
        self.vocabulary = vocabulary
        self.readings = ReadingParser(vocabulary, self.expression)
        self.depth = 0

    def expression(self, node: ast.expr) -> Expression:
        self.depth += 1
        if self.depth > limits.FORMULA_DEPTH:
            raise FormulaError(f"it nests deeper than the limit of {limits.FORMULA_DEPTH} steps", code="too-large")
        expression = self.convert(node)
        expression.span = node.col_offset, node.end_col_offset or 0
        self.depth -= 1
        return expression

    def convert(self, node: ast.expr) -> Expression:
        match node:
            case ast.Constant(value=int() | float() | str() as value):
                return _constant(value)
            case ast.Name(id="true" | "false" as word):
                return Constant(word == "true")
            case ast.BinOp(left, operator, right) if type(operator) in _OPERATORS:
                return Operation(_OPERATORS[type(operator)], [self.expression(left), self.expression(right)])
            case ast.UnaryOp(ast.USub() | ast.UAdd() as sign, operand):
                return Operation("-" if isinstance(sign, ast.USub) else "+", [Constant(0), self.expression(operand)])
            case ast.UnaryOp(ast.Not(), operand):
                return Operation("not", [self._condition(operand)])
            case ast.BoolOp(junction, operands):
                return Junction("or" if isinstance(junction, ast.Or) else "and", list(map(self.expression, operands)))
            case ast.Compare():
                return self._comparison(node)
            case ast.IfExp(test, then, otherwise):
                return Conditional(self._condition(test), self.expression(then), self.expression(otherwise))
            case ast.Call(ast.Name(name), arguments, []) if name in MATHS:
                require_arguments(name, arguments, *MATHS[name])
                return Operation(name, list(map(self.expression, arguments)))
            case ast.Name() | ast.Attribute() | ast.Call(keywords=[]):
                return self.readings.parse(node)
        advice = "docs/catalog-reference.md lists what they do"
        raise FormulaError("it uses something that formulas do not have", advice)

    def _condition(self, node: ast.expr) -> Expression:
        condition = self.expression(node)
        refuse_word_as_condition(condition)
        return condition

    def _comparison(self, node: ast.Compare) -> Expression:
        match node:
            case ast.Compare(left, [ast.In() | ast.NotIn() as sign], [ast.Tuple(items) | ast.List(items)]):
                sought, *among = self.sides([left, *items])
                return Membership(sought, among, is_negated=isinstance(sign, ast.NotIn))
        if not all(type(sign) in _SIGNS for sign in node.ops):
            raise FormulaError("it has a comparison that formulas do not have", "use ==, !=, <, <=, >, >= or in (…)")
        return Comparison([_SIGNS[type(sign)] for sign in node.ops], self.sides([node.left, *node.comparators]))

    def sides(self, nodes: Sequence[ast.expr]) -> list[Expression]:
        """Parses the sides of a comparison. A misspelt word there would never match, so it is refused."""
        sides = list(map(self.expression, nodes))
        words = [value for side in sides for value in possible_constants(side) if isinstance(value, str)]
        for side in sides:
            if isinstance(side, Attribute):
                for word in words:
                    self.vocabulary.require_possible(side, word)
        return sides


def _constant(written: float | str) -> Constant:
    if isinstance(written, str):
        return Constant(written)
    if abs(written) > limits.NUMBER or math.isnan(written):
        raise FormulaError(f"a number is above the limit of {limits.NUMBER:,}", code="too-large")
    return Constant(exact(written))
