"""What formulas compute with. `None` is an absent stat or limit: it spreads through sums and matches nothing."""

import ast
import math
import operator
from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from typing import Any

from listbuilder import limits
from listbuilder.catalog.sizes import in_band, parse_band
from listbuilder.messages import Message, Wording, suggest
from listbuilder.names import fold
from listbuilder.numbers import Number, exact, number_or_text, parse_number, show_number

Value = Number | str | None

_HUGE = 2**limits.FORMULA_BITS


class FormulaError(Exception):
    def __init__(self, wording: Wording, advice: Wording | None = None, code: str = "bad-formula") -> None:
        super().__init__(wording)
        self.wording = wording
        self.advice = advice
        self.code = code


def as_number(value: Value) -> Number:
    if value is None:
        raise FormulaError(Message("it needs a stat or a limit that is not there"))
    if isinstance(value, str):
        raise FormulaError(Message('"{value}" is not a number', value=value))
    return +value  # True is 1.


def number_unless_word(value: Value) -> Number | None:
    """A word such as "none" matches no number. But "4+" was probably meant as one, and must not fail in silence."""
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


def _arithmetic(operation: Callable[..., Any]) -> Callable[..., Value]:
    def calculate(*values: Value) -> Value:
        if None in values:
            return None
        try:
            result = operation(*[value if type(value) is int else as_number(value) for value in values])
            result = result if type(result) is int else exact(result)
        except ZeroDivisionError:
            raise FormulaError(Message("it divides by zero")) from None
        return within_limit(result)

    return calculate


def _ordering(compare: Callable[[Any, Any], bool]) -> Callable[[Value, Value], bool]:
    def ordered(left: Value, right: Value) -> bool:
        left, right = number_unless_word(left), number_unless_word(right)
        return left is not None and right is not None and compare(left, right)

    return ordered


def equal(left: Value, right: Value) -> bool:
    if isinstance(left, str) and isinstance(right, str):
        return left.casefold() == right.casefold()
    if left is None or right is None:
        return False
    return number_unless_word(left) == number_unless_word(right)


OPERATORS: dict[type[ast.AST], Callable[..., Value]] = {
    ast.Add: _arithmetic(operator.add),
    ast.Sub: _arithmetic(operator.sub),
    ast.Mult: _arithmetic(operator.mul),
    ast.Div: _arithmetic(Fraction),
    ast.FloorDiv: _arithmetic(operator.floordiv),
    ast.Mod: _arithmetic(operator.mod),
    ast.USub: _arithmetic(operator.neg),
    ast.UAdd: _arithmetic(operator.pos),
    ast.Not: operator.not_,
    ast.Eq: equal,
    ast.NotEq: lambda left, right: not equal(left, right),
    ast.Lt: _ordering(operator.lt),
    ast.LtE: _ordering(operator.le),
    ast.Gt: _ordering(operator.gt),
    ast.GtE: _ordering(operator.ge),
}

# Each with the least and the most arguments that it takes.
MATHS: dict[str, tuple[Callable[..., Value], int, int | None]] = {
    "min": (_arithmetic(min), 2, None),
    "max": (_arithmetic(max), 2, None),
    "abs": (_arithmetic(abs), 1, 1),
    "floor": (_arithmetic(math.floor), 1, 1),
    "ceil": (_arithmetic(math.ceil), 1, 1),
    "round": (_arithmetic(lambda number: math.floor(number + Fraction(1, 2))), 1, 1),
}


def look_up(table: str, columns: Sequence[str], rows: Sequence[Sequence[Value]], row: Value, column: Value) -> Value:
    """The cell whose row starts with `row` and whose column is headed `column`. Either may fall in a band."""
    if row is None or column is None:
        return None
    cells = rows[_find_key(table, "row", (cells[0] if cells else None for cells in rows), row)]
    cell = cells[_find_key(table, "column", columns, column)]
    return number_or_text(cell) if isinstance(cell, str) else cell


def require_key(table: str, part: str, keys: Sequence[Value], key: Number | str) -> None:
    """For a row or a column that a formula spells out, and that can therefore be looked for on loading."""
    try:
        _find_key(table, part, keys, key)
    except FormulaError as error:
        raise FormulaError(str(error), suggest(show_value(key), map(show_value, keys)), "unknown-reference") from None


def _find_key(table: str, part: str, keys: Iterable[Value], key: Number | str) -> int:
    for index, cell in enumerate(keys):
        if _is_key(cell, key):
            return index
    if part == "row":
        raise FormulaError(Message('the table "{table}" has no row for "{key}"', table=table, key=key))
    raise FormulaError(Message('the table "{table}" has no column for "{key}"', table=table, key=key))


def _is_key(cell: Value, key: Number | str) -> bool:
    if not isinstance(cell, str):
        return cell == key
    if isinstance(key, str):
        return fold(cell) == fold(key)
    band = parse_band(cell)
    return in_band(key, band) if band else parse_number(cell) == key
