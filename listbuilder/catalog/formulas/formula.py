"""A parsed formula, with the facts about it that follow from its tree."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any, Literal, NamedTuple

from listbuilder.catalog.formulas.tree import (
    MODELS,
    Aggregate,
    Attribute,
    Conditional,
    Constant,
    CopyNumber,
    Expression,
    Junction,
    Limit,
    Lookup,
    Operation,
    Query,
    Reader,
)
from listbuilder.catalog.formulas.values import FormulaError, Value, estimate, show_value


class Read(NamedTuple):
    """Something that a formula depends on. `models` is the "size" with the id MODELS."""

    what: Literal["limit", "copy", "label", "size", "gear", "stat", "cost", "table", "link", "choice"]
    id: str = ""


class Formula:
    def __init__(self, text: str, tree: Expression) -> None:
        self.text = text
        self.tree = tree
        self.is_constant = isinstance(tree, Constant)
        self.constant: Value = tree.value if isinstance(tree, Constant) else None
        expressions = list(tree.walk(with_conditions=True))
        self.reads = frozenset(read for expression in expressions for read in _reads(expression))
        self.reads_copy = Read("copy") in self.reads
        self.steps = 1 + len(text) // 10 + lookup_steps(expressions)  # One evaluation takes this much of a budget.

    @classmethod
    def of(cls, value: Value) -> "Formula":
        return cls(show_value(value), Constant(value))

    @cached_property
    def readings(self) -> list[Attribute | Aggregate]:
        """The parts that read the list, without those in the conditions of its queries."""
        return [part for part in self.tree.walk() if isinstance(part, Attribute | Aggregate)]

    @cached_property
    def scopes(self) -> frozenset[str]:
        """The names of the scopes that `readings` use."""
        return frozenset(reading.scope.name for reading in self.readings)

    @property
    def query(self) -> Query | None:
        """The query, if the whole formula is one count, or one total of a resource or of models."""
        tree = self.tree
        return tree.query if isinstance(tree, Aggregate) and tree.name != "has" and not tree.query.sums_stat else None

    @cached_property
    def needs_limit(self) -> bool:
        """It is True if the formula reads the limit without asking whether there is one, as `limit or 500` does."""
        return Read("limit") in self.reads and not any(map(_tests_for_limit, self.tree.walk(with_conditions=True)))

    def text_of(self, part: Expression) -> str:
        """Returns a part of the formula as its author wrote it."""
        return self.text.encode()[slice(*part.span)].decode()

    def arithmetic(self, reader: Reader, subject: Any) -> str | None:
        """Returns the formula with its values filled in, such as `300 / 2`, or None if that is just the result."""
        terms = list(_terms(self.tree))
        if not terms or terms == [self.tree]:
            return None
        text = self.text.encode()
        try:
            for term in reversed(terms):
                shown, (start, end) = show_value(estimate(term.evaluate(reader, subject))), term.span
                text = text[:start] + (f"({shown})" if "/" in shown else shown).encode() + text[end:]
        except FormulaError:
            return None
        return text.decode().replace("*", "×")

    def __repr__(self) -> str:
        return f"<Formula {self.text}>"


def lookup_steps(expressions: list[Expression]) -> int:
    """Counts the cells that the look-ups among these expressions may have to read."""
    return sum(len(one.table.columns) + len(one.table.rows) for one in expressions if isinstance(one, Lookup))


def _reads(expression: Expression) -> Iterator[Read]:
    if isinstance(expression, Attribute | Aggregate) and expression.scope.link:
        yield Read("link", expression.scope.link)
    match expression:
        case Limit():
            yield Read("limit")
        case CopyNumber():
            yield Read("copy")
        case Lookup(table):
            yield Read("table", table.id)
        case Attribute(_, "within", id):
            yield Read("label", id)
        case Attribute(_, name, id) if name != "within":
            yield Read("choice" if name == "chosen" else name, id)
        case Aggregate(query=query):
            yield from (Read("label", label) for label in query.labels or ())
            if query.summing:
                yield Read("stat" if query.sums_stat else "size" if query.summing == MODELS else "cost", query.summing)


def _tests_for_limit(expression: Expression) -> bool:
    match expression:
        case Conditional(test=Limit()) | Operation("not", [Limit()]):
            return True
    return isinstance(expression, Junction) and any(isinstance(one, Limit) for one in expression.operands[:-1])


def _terms(expression: Expression) -> Iterator[Expression]:
    """Yields, from left to right, the largest parts that are neither plain arithmetic nor written numbers."""
    if isinstance(expression, Operation):
        for operand in expression.operands:
            yield from _terms(operand)
    elif not isinstance(expression, Constant):
        yield expression
