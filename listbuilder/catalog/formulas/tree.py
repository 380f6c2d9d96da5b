"""The typed tree of a parsed formula. Each kind of expression knows its parts and how to work out its value."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any, Literal, NamedTuple, Protocol

from listbuilder.catalog.formulas.tables import LookupTable
from listbuilder.catalog.formulas.values import (
    COMPARISONS,
    OPERATIONS,
    WHOLE_COMPARISONS,
    WHOLE_OPERATIONS,
    FormulaError,
    Outcome,
    Unknown,
    Value,
    apply,
    equal,
    estimate,
    unknown_if,
    within_limit,
)

MODELS = "models"
"""What `total` takes in place of a resource to add up models."""


class Reader(Protocol):
    """Answers what a formula asks about a list. The subject is the unit, option or force that it is read on."""

    def limit(self) -> Outcome: ...
    def copy_number(self) -> Outcome: ...
    def attribute(self, asked: "Attribute", subject: Any) -> Outcome: ...
    def aggregate(self, asked: "Aggregate", subject: Any) -> Outcome: ...


@dataclass(eq=False, repr=False)
class Expression:
    # This is where the expression stands in the formula's text, counted in UTF-8 bytes as Python's parser counts.
    span: tuple[int, int] = field(default=(0, 0), init=False)

    def evaluate(self, reader: Reader, subject: Any) -> Outcome:
        raise NotImplementedError

    def parts(self) -> Sequence["Expression"]:
        """Returns the expressions directly within it that are read on the same subject."""
        return ()

    def walk(self, with_conditions: bool = False) -> Iterator["Expression"]:
        """Yields it and its parts at any depth. The conditions of a query are read on other subjects."""
        yield self
        for part in self.query.conditions if with_conditions and isinstance(self, Aggregate) else self.parts():
            yield from part.walk(with_conditions)


@dataclass(eq=False, repr=False)
class Constant(Expression):
    value: Value

    def evaluate(self, reader: Reader, subject: Any) -> Outcome:
        return self.value


@dataclass(eq=False, repr=False)
class Operation(Expression):
    """Arithmetic, `not`, or a function such as `min`. Its name is a key of `OPERATIONS`, and `-x` is `0 - x`."""

    name: str
    operands: Sequence[Expression]

    def evaluate(self, reader: Reader, subject: Any) -> Outcome:
        if len(self.operands) != 2:
            return apply(OPERATIONS[self.name], [operand.evaluate(reader, subject) for operand in self.operands])
        left, right = self.operands[0].evaluate(reader, subject), self.operands[1].evaluate(reader, subject)
        if type(left) is int and type(right) is int and right and self.name in WHOLE_OPERATIONS:
            return within_limit(WHOLE_OPERATIONS[self.name](left, right))
        return apply(OPERATIONS[self.name], [left, right])

    def parts(self) -> Sequence[Expression]:
        return self.operands


@dataclass(eq=False, repr=False)
class Comparison(Expression):
    """One comparison or a chain of them, as in `1 < size <= 5`. Its signs are keys of `COMPARISONS`."""

    signs: Sequence[str]
    sides: Sequence[Expression]

    def evaluate(self, reader: Reader, subject: Any) -> Outcome:
        if len(self.signs) != 1:
            return apply(self.compare_chain, [side.evaluate(reader, subject) for side in self.sides])
        left, right = self.sides[0].evaluate(reader, subject), self.sides[1].evaluate(reader, subject)
        if type(left) is int and type(right) is int:
            return WHOLE_COMPARISONS[self.signs[0]](left, right)
        return apply(COMPARISONS[self.signs[0]], [left, right])

    def compare_chain(self, *values: Value) -> bool:
        return all(COMPARISONS[sign](*pair) for sign, pair in zip(self.signs, pairwise(values), strict=True))

    def parts(self) -> Sequence[Expression]:
        return self.sides


@dataclass(eq=False, repr=False)
class Membership(Expression):
    """`x in (a, b)`, or `x not in (a, b)`."""

    sought: Expression
    items: Sequence[Expression]
    is_negated: bool

    def evaluate(self, reader: Reader, subject: Any) -> Outcome:
        sought = self.sought.evaluate(reader, subject)
        is_unknown, is_found = False, False
        for item in self.items:
            matches = apply(equal, [sought, item.evaluate(reader, subject)])
            is_unknown = is_unknown or isinstance(matches, Unknown)
            if is_found := bool(estimate(matches)):
                break
        return unknown_if(is_unknown, is_found != self.is_negated)

    def parts(self) -> Sequence[Expression]:
        return self.sought, *self.items


@dataclass(eq=False, repr=False)
class Junction(Expression):
    """`a and b`, or `a or b`. As in Python, its value is that of the first operand that settles it."""

    name: Literal["and", "or"]
    operands: Sequence[Expression]

    def evaluate(self, reader: Reader, subject: Any) -> Outcome:
        stops_at, value = self.name == "or", self.operands[0].evaluate(reader, subject)
        for operand in self.operands[1:]:
            if bool(estimate(value)) == stops_at:
                break
            value = _evaluate_after(value, operand, reader, subject)
        return value

    def parts(self) -> Sequence[Expression]:
        return self.operands


@dataclass(eq=False, repr=False)
class Conditional(Expression):
    """`then if test else otherwise`."""

    test: Expression
    then: Expression
    otherwise: Expression

    def evaluate(self, reader: Reader, subject: Any) -> Outcome:
        holds = self.test.evaluate(reader, subject)
        return _evaluate_after(holds, self.then if estimate(holds) else self.otherwise, reader, subject)

    def parts(self) -> Sequence[Expression]:
        return self.test, self.then, self.otherwise


def _evaluate_after(test: Outcome, branch: Expression, reader: Reader, subject: Any) -> Outcome:
    """Evaluates the branch that a test led to. After an unknown test, it may be the wrong one, and so may fail."""
    if not isinstance(test, Unknown):
        return branch.evaluate(reader, subject)
    try:
        return Unknown(estimate(branch.evaluate(reader, subject)))
    except FormulaError:
        return Unknown(None)


@dataclass(eq=False, repr=False)
class Lookup(Expression):
    table: LookupTable
    row: Expression
    column: Expression

    def evaluate(self, reader: Reader, subject: Any) -> Outcome:
        return apply(self.table.cell, [self.row.evaluate(reader, subject), self.column.evaluate(reader, subject)])

    def parts(self) -> Sequence[Expression]:
        return self.row, self.column


class Limit(Expression):
    """`limit`: the limit of the list."""

    def evaluate(self, reader: Reader, subject: Any) -> Outcome:
        return reader.limit()


class CopyNumber(Expression):
    """`copy`: which copy of its kind in the list is being priced, from 1."""

    def evaluate(self, reader: Reader, subject: Any) -> Outcome:
        return reader.copy_number()


ScopeName = Literal["this", "parent", "unit", "force", "list", "kind", "namesakes", "linked", "target"]


class Scope(NamedTuple):
    """What stands before the dot, such as `parent` or `linked('rides')`."""

    name: ScopeName
    link: str | None = None
    is_written: bool = True  # It is False for a bare `size`, which reads `this`, or `count()`, which reads `list`.


@dataclass(eq=False, repr=False)
class Attribute(Expression):
    """Something that a scope has: its `size`, or `gear(id)`, `stat(id)`, `chosen(id)` or `within(id)`."""

    scope: Scope
    name: Literal["size", "gear", "stat", "chosen", "within"]
    id: str = ""

    def evaluate(self, reader: Reader, subject: Any) -> Outcome:
        return reader.attribute(self, subject)


class Query(NamedTuple):
    """Says which selections within a scope match, and what is added up over them."""

    key: str  # This is equal for equal queries, so that each is worked out once.
    summing: str | None  # This is a resource, a stat or MODELS. With None, copies are counted.
    labels: frozenset[str] | None  # These ids and tags match at any depth. With None, the scope's own members do.
    conditions: Sequence[Expression] = ()
    sums_stat: bool = False
    steps: int = 1  # Looking at one selection takes this much of a check's budget.


@dataclass(eq=False, repr=False)
class Aggregate(Expression):
    """`count(…)`, `total(…)`, `highest(…)` or `has(…)`. The parser makes `models` a total of MODELS."""

    scope: Scope
    name: Literal["count", "total", "highest", "has"]
    query: Query

    def evaluate(self, reader: Reader, subject: Any) -> Outcome:
        return reader.aggregate(self, subject)


def possible_constants(expression: Expression) -> Iterator[Value]:
    """Yields the written values that an expression may come to."""
    match expression:
        case Constant(value):
            yield value
        case Conditional(_, then, otherwise):
            yield from (*possible_constants(then), *possible_constants(otherwise))
        case Junction(_, operands):
            for operand in operands:
                yield from possible_constants(operand)


def is_condition(expression: Expression) -> bool:
    """Tells whether an expression can only be true or false."""
    match expression:
        case Comparison() | Membership() | Operation("not") | Aggregate(name="has") | Attribute(name="within"):
            return True
    return isinstance(expression, Junction) and all(map(is_condition, expression.operands))


def refuse_word_as_condition(expression: Expression) -> None:
    """Raises `FormulaError` if a condition may come to a quoted word, which would always count as true."""
    for word in possible_constants(expression):
        if isinstance(word, str):
            advice = f"write has('{word}'), or compare something with it; several ids are parted with commas"
            raise FormulaError(f"'{word}' by itself is no condition, and would always be true", advice)
