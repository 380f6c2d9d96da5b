"""Turning a formula's text into closures. Nothing is ever handed to `eval`."""

import ast
import math
import re
import warnings
from itertools import pairwise

from listbuilder import limits
from listbuilder.catalog.formulas.formula import Formula, Function, Subject, Term, Vocabulary
from listbuilder.catalog.formulas.queries import Queries, require_arguments
from listbuilder.catalog.formulas.values import (
    MATHS,
    OPERATORS,
    FormulaError,
    Value,
    constants_of,
    equal,
    refuse_as_condition,
    word_of,
)
from listbuilder.numbers import exact, parse_number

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


def compile_formula(text: str, vocabulary: Vocabulary) -> Formula:
    text = text.removeprefix("=").strip()
    if (number := parse_number(text)) is not None and "," not in text:
        return Formula.of(number)
    for pattern, message, advice in _NOT_MEANT_AS_ARITHMETIC:
        if re.fullmatch(pattern, text):
            raise FormulaError(message, advice)
    tree = _parse(text)
    compiler = _Compiler(vocabulary)
    evaluate = compiler.expression(tree)
    queries = compiler.queries
    whole = queries.compiled.get(tree)
    formula = Formula(text, evaluate, queries.reads, queries.scopes, compiler.terms, queries.outer, whole)
    formula.is_condition, formula.word = _is_condition(tree), word_of(tree)
    formula.steps = 1 + len(text) // 10 + queries.cells
    return formula


def _is_condition(node: ast.expr) -> bool:
    match node:
        case ast.Compare() | ast.UnaryOp(ast.Not()) | ast.Call(ast.Name("has") | ast.Attribute(attr="has")):
            return True
    return isinstance(node, ast.BoolOp) and all(map(_is_condition, node.values))


def _parse(text: str) -> ast.expr:
    if len(text) > limits.FORMULA_CHARACTERS:
        raise FormulaError(f"it is longer than the limit of {limits.FORMULA_CHARACTERS:,} characters", code="too-large")
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(text, mode="eval").body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        if "%" in text:
            advice = "write a share as a fraction: limit * 25 / 100"
        elif any(quote in text for quote in "‘’“”"):
            advice = "a word processor has curled the quotes; type straight ones (')"
        else:
            advice = "look for an unclosed bracket or quote; compare with ==, and put ids in 'quotes'"
        raise FormulaError("it is not a complete formula", advice) from None


class _Compiler:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self.queries = Queries(vocabulary, self.expression)
        self.terms: list[Term] = []
        self.depth = 0

    def expression(self, node: ast.expr) -> Function:
        self.depth += 1
        if self.depth > limits.FORMULA_DEPTH:
            raise FormulaError(f"it nests deeper than the limit of {limits.FORMULA_DEPTH} steps", code="too-large")
        outer_terms = len(self.terms)
        function, is_term = self.form(node)
        if is_term:
            self.terms[outer_terms:] = [Term(node.col_offset, node.end_col_offset or 0, function)]
        self.depth -= 1
        return function

    def form(self, node: ast.expr) -> tuple[Function, bool]:
        match node:
            case ast.Constant(value=int() | float() | str() as value):
                return _constant(value), False
            case ast.Name(id="true" | "false" as word):
                return _constant(word == "true"), False
            case ast.BinOp(left, operator, right) if type(operator) in OPERATORS:
                combine, first, second = OPERATORS[type(operator)], self.expression(left), self.expression(right)
                return lambda subject: combine(first(subject), second(subject)), False
            case ast.UnaryOp(unary, operand) if type(unary) in OPERATORS:
                refuse_as_condition(word_of(operand) if isinstance(unary, ast.Not) else None)
                apply, only = OPERATORS[type(unary)], self.expression(operand)
                return lambda subject: apply(only(subject)), False
            case ast.BoolOp(junction, values):
                return _first_that_is(isinstance(junction, ast.Or), [self.expression(v) for v in values]), True
            case ast.Compare():
                return self.comparison(node), True
            case ast.IfExp(test, body, orelse):
                refuse_as_condition(word_of(test))
                holds, then, otherwise = self.expression(test), self.expression(body), self.expression(orelse)
                return lambda subject: then(subject) if holds(subject) else otherwise(subject), True
            case ast.Call(ast.Name(name), arguments, []) if name in MATHS:
                calculate, least, most = MATHS[name]
                require_arguments(name, arguments, least, most)
                parts = [self.expression(argument) for argument in arguments]
                return lambda subject: calculate(*[part(subject) for part in parts]), False
            case ast.Name() | ast.Attribute() | ast.Call(keywords=[]):
                return self.queries.compile(node), True
        raise FormulaError(
            "it uses something that formulas do not have", "docs/catalog-reference.md lists what they do"
        )

    def comparison(self, node: ast.Compare) -> Function:
        match node:
            case ast.Compare(left, [ast.In() | ast.NotIn() as sign], [ast.Tuple(items) | ast.List(items)]):
                sought, *among = self.sides([left, *items])
                wanted = isinstance(sign, ast.In)
                return lambda subject: _is_among(sought(subject), among, subject) == wanted
        if not all(type(sign) in OPERATORS for sign in node.ops):
            raise FormulaError("it has a comparison that formulas do not have", "use ==, !=, <, <=, >, >= or in (…)")
        signs = [OPERATORS[type(sign)] for sign in node.ops]
        sides = self.sides([node.left, *node.comparators])

        def compare(subject: Subject) -> bool:
            pairs = pairwise([side(subject) for side in sides])
            return all(sign(*pair) for sign, pair in zip(signs, pairs, strict=True))

        return compare

    def sides(self, nodes: list[ast.expr]) -> list[Function]:
        """Of one comparison. A slip in a quoted word there would make it true or false for ever, in silence."""
        functions = [self.expression(node) for node in nodes]
        words = [value for node in nodes for value in constants_of(node) if isinstance(value, str)]
        for node in nodes:
            match node:
                case ast.Call(ast.Name(function) | ast.Attribute(attr=function), [ast.Constant(str(id))]):
                    for word in words:
                        self.queries.vocabulary.require_possible(function, id, word)
        return functions


def _constant(written: float | str) -> Function:
    if not isinstance(written, str) and (abs(written) > limits.NUMBER or math.isnan(written)):
        raise FormulaError(f"a number is above the limit of {limits.NUMBER:,}", code="too-large")
    value = written if isinstance(written, str) else exact(written)
    return lambda _: value


def _is_among(value: Value, items: list[Function], subject: Subject) -> bool:
    return any(equal(value, item(subject)) for item in items)


def _first_that_is(truth: bool, parts: list[Function]) -> Function:
    def evaluate(subject: Subject) -> Value:
        for part in parts:
            if bool(value := part(subject)) == truth:
                break
        return value

    return evaluate
