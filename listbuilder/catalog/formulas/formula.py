"""A compiled formula, and what it needs from the catalog and from the list that it is read on."""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Literal, NamedTuple, Protocol

from listbuilder.catalog.formulas.values import FormulaError, Value, show_value
from listbuilder.numbers import Number

MODELS = "models"
"""What `total` takes in place of a resource to add up models."""

Function = Callable[["Subject"], Value]


class OverBudgetError(Exception):
    pass


class Budget:
    """Files within their size limits can still multiply, as many restrictions do with many selections."""

    __slots__ = ("left",)

    def __init__(self, steps: float) -> None:
        self.left = steps

    def spend(self, steps: int) -> None:
        self.left -= steps
        if self.left < 0:
            raise OverBudgetError


class Query(NamedTuple):
    """A count or a sum over what a scope holds."""

    key: str  # Equal for equal queries, so that each is worked out once.
    summing: str | None  # A resource or MODELS; with None, copies are counted.
    labels: frozenset[str] | None  # Ids and tags, found at any depth; with None, the scope's direct members.
    condition: Function | None
    steps: int = 1  # For each selection that it looks at.


class Subject(Protocol):
    """A unit, an option, the list, or a group such as "all that link here"."""

    def related(self, scope: str, link: str | None) -> "Subject": ...
    def read_limit(self) -> Value: ...
    def read_size(self) -> Value: ...
    def read_stat(self, stat: str) -> Value: ...
    def read_gear(self, gear: str) -> Value: ...
    def read_chosen(self, options: Sequence[str]) -> Value: ...
    def read_has(self, query: Query) -> Value: ...
    def read_query(self, query: Query) -> Number: ...


class Read(NamedTuple):
    """Something that a formula depends on."""

    what: Literal["limit", "label", "size", "gear", "stat", "cost", "table", "link", "choice"]
    id: str = ""
    where: Literal["this", "parent", "options", "elsewhere"] = "elsewhere"


class Vocabulary(NamedTuple):
    """The ids that formulas may quote."""

    labels: Collection[str]
    choices: Mapping[str, Sequence[str]]
    resources: Collection[str]
    stats: Collection[str]
    gear: Collection[str]
    links: Collection[str]
    tables: Mapping[str, tuple[Sequence[str], Sequence[Sequence[Value]]]]  # Columns and rows.
    require_possible: Callable[[str, str, str], None]  # Raises if `chosen` or `stat`, of this id, is never this word.


class Term(NamedTuple):
    """A part of a formula that is shown as its value when the arithmetic is spelt out."""

    start: int  # In UTF-8 bytes, as Python's parser counts.
    end: int
    evaluate: Function


class ScopedQuery(NamedTuple):
    query: Query
    scope: str
    link: str | None


class Formula:
    __slots__ = (
        "constant",
        "evaluate",
        "is_condition",
        "is_constant",
        "queries",
        "query",
        "reads",
        "scopes",
        "steps",
        "terms",
        "text",
        "word",
    )

    def __init__(
        self,
        text: str,
        evaluate: Function,
        reads: Collection[Read] = (),
        scopes: Collection[str] = (),
        terms: Sequence[Term] = (),
        queries: Collection[ScopedQuery] = (),
        query: Query | None = None,
    ) -> None:
        self.text = text
        self.evaluate = evaluate
        self.reads = reads
        self.scopes = scopes  # Those that it uses outside the conditions of its queries.
        self.terms = terms
        self.queries = queries  # Also outside conditions. What they match is what a problem points at.
        self.query = query  # If the whole formula is one.
        self.steps = 1  # What reading it once takes of a check's budget.
        self.is_condition = False  # It can only be true or false.
        self.word: str | None = None  # A quoted word that it may come to.
        self.is_constant = False
        self.constant: Value = None

    @classmethod
    def of(cls, value: Value) -> "Formula":
        formula = cls(show_value(value), lambda _: value)
        formula.is_constant, formula.constant = True, value
        return formula

    def arithmetic(self, subject: Subject) -> str | None:
        """The formula with its values filled in, such as `300 / 2`. None if that would be just the result."""
        text = self.text.encode()
        if not self.terms or self.terms[0][:2] == (0, len(text)):
            return None
        try:
            for start, end, evaluate in sorted(self.terms, key=lambda term: -term.start):
                shown = show_value(evaluate(subject))
                text = text[:start] + (f"({shown})" if "/" in shown else shown).encode() + text[end:]
        except FormulaError:  # A term that `and` or `or` had passed over.
            return None
        return text.decode().replace("*", "×")

    def __repr__(self) -> str:
        return f"<Formula {self.text}>"
