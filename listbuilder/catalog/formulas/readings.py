"""Parses the parts of a formula that read the list, such as `limit`, `parent.models` and `count('vehicle')`."""

import ast
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import NamedTuple, cast

from listbuilder.catalog.formulas.formula import lookup_steps
from listbuilder.catalog.formulas.tables import LookupTable
from listbuilder.catalog.formulas.tree import (
    MODELS,
    Aggregate,
    Attribute,
    CopyNumber,
    Expression,
    Limit,
    Lookup,
    Query,
    Scope,
    ScopeName,
    possible_constants,
    refuse_word_as_condition,
)
from listbuilder.catalog.formulas.values import FormulaError, show_value
from listbuilder.messages import Wording, suggest

# Each function of numbers has the least and the most arguments that it takes.
MATHS = {"min": (2, None), "max": (2, None), "abs": (1, 1), "floor": (1, 1), "ceil": (1, 1), "round": (1, 1)}

_SINGLE_SCOPES = ("this", "parent", "unit", "force", "target")
_SCOPES = (*_SINGLE_SCOPES, "list", "kind", "namesakes", "linked")
_LINK_SCOPES = ("linked", "target")
_VALUES = ("limit", "size", "models", "copy")
_FUNCTIONS = ("count", "total", "highest", "has", "gear", "stat", "chosen", "within", "lookup")


class FormulaVocabulary(NamedTuple):
    """The ids that a catalog's formulas may quote."""

    labels: Collection[str]  # These are the ids of units, options, forces, choices and tags.
    choices: Mapping[str, Sequence[str]]  # Each choice has the ids of its options, at any depth.
    resources: Collection[str]
    stats: Collection[str]
    gear: Collection[str]
    links: Collection[str]
    tables: Mapping[str, LookupTable]
    require_possible: Callable[[Attribute, str], None]  # This raises if the attribute can never equal the word.


def require_arguments(name: str, arguments: Sequence[ast.expr], least: int, most: int | None) -> None:
    if len(arguments) < least or (most is not None and len(arguments) > most):
        wanted = f"at least {least}" if most is None else str(least) if least == most else f"{least} or {most}"
        raise FormulaError(f"{name}() takes {wanted} in its brackets, not {len(arguments)}")


class ReadingParser:
    def __init__(self, vocabulary: FormulaVocabulary, parse_expression: Callable[[ast.expr], Expression]) -> None:
        self.vocabulary = vocabulary
        self.parse_expression = parse_expression

    def parse(self, node: ast.expr) -> Expression:
        """Takes a name or a call, with or without a scope and a dot before it."""
        head, arguments = (node.func, node.args) if isinstance(node, ast.Call) else (node, [])
        if not isinstance(head, ast.Name | ast.Attribute):
            raise FormulaError("only a function's name can stand before brackets")
        name = head.id if isinstance(head, ast.Name) else head.attr
        self._require_known(name, is_called=isinstance(node, ast.Call))
        if name in ("limit", "copy", "lookup", "within"):
            if isinstance(head, ast.Attribute):
                raise FormulaError(f'"{name}" stands alone, with no dot before it')
            if name == "within":
                require_arguments(name, arguments, 1, 1)
                label = quoted_id(arguments[0], self.vocabulary.labels, "force or tag")
                return Attribute(Scope("force", is_written=False), "within", label)
            return Limit() if name == "limit" else CopyNumber() if name == "copy" else self._lookup(arguments)
        scope = Scope("list" if name in ("count", "total", "highest") else "this", is_written=False)
        if isinstance(head, ast.Attribute):
            scope = self._scope(head.value)
        if name in ("size", "stat", "chosen", "gear"):
            return self._attribute(scope, name, arguments)
        return self._aggregate(scope, name, arguments)

    def _require_known(self, name: str, is_called: bool) -> None:
        if name in (_FUNCTIONS if is_called else _VALUES):
            return
        advice: Wording
        if name in _VALUES:
            advice = "write it with no brackets" + (", or use total('models', …)" if name == MODELS else "")
        elif name in (*_FUNCTIONS, *MATHS):
            advice = f"write {name}(…)"
        elif name in _SCOPES:
            advice = f"say what to read from it, as in {name}{'(…)' if name in _LINK_SCOPES else ''}.models"
        elif name in self.vocabulary.stats:
            advice = f"write stat('{name}')"
        elif any(label.split("-")[0] == name for label in self.vocabulary.labels):
            advice = "put ids in 'quotes'"
        else:
            advice = suggest(name, (*_FUNCTIONS, *MATHS) if is_called else _VALUES)
        raise FormulaError(f'"{name}" means nothing there', advice)

    def _scope(self, node: ast.expr) -> Scope:
        match node:
            case ast.Name(name) if name in _SCOPES and name not in _LINK_SCOPES:
                return Scope(cast(ScopeName, name))
            case ast.Call(ast.Name(name), [link], []) if name in _LINK_SCOPES:
                return Scope(cast(ScopeName, name), quoted_id(link, self.vocabulary.links, "link"))
        raise FormulaError(
            "a dot must follow this, parent, unit, force, list, kind, namesakes, linked('…') or target('…')"
        )

    def _attribute(self, scope: Scope, name: str, arguments: Sequence[ast.expr]) -> Attribute:
        if name != "gear" and scope.name not in _SINGLE_SCOPES and (name, scope.name) != ("chosen", "list"):
            raise FormulaError(f'"{name}" belongs to one unit or option, and "{scope.name}" may be many')
        if name == "size":
            return Attribute(scope, "size")
        require_arguments(name, arguments, 1, 1)
        if name == "stat":
            return Attribute(scope, "stat", quoted_id(arguments[0], self.vocabulary.stats, "stat"))
        if name == "gear":
            return Attribute(scope, "gear", quoted_id(arguments[0], self.vocabulary.gear, "gear"))
        return Attribute(scope, "chosen", quoted_id(arguments[0], self.vocabulary.choices, "choice"))

    def _aggregate(self, scope: Scope, name: str, arguments: Sequence[ast.expr]) -> Aggregate:
        if name == MODELS:
            return Aggregate(scope, "total", self._query(MODELS, []))
        if name == "count":
            return Aggregate(scope, "count", self._query(None, arguments))
        require_arguments(name, arguments, 1, None)
        if name == "has":
            return Aggregate(scope, "has", self._query(None, arguments))
        if name == "highest":
            stat = quoted_id(arguments[0], self.vocabulary.stats, "stat")
            query = self._query(stat, arguments[1:])
            return Aggregate(scope, "highest", query._replace(key=f"highest {query.key}", sums_stat=True))
        summable = [*self.vocabulary.resources, MODELS, *self.vocabulary.stats]
        match arguments[0]:
            case ast.Constant(str(label)) if label not in summable and label in self.vocabulary.labels:
                advice = f"first say what to add up, as in total('{summable[0]}', '{label}')"
                raise FormulaError(f'there is no resource or stat "{label}"', advice, "unknown-reference")
        summing = quoted_id(arguments[0], summable, "resource or stat")
        return Aggregate(scope, "total", self._query(summing, arguments[1:]))

    def _query(self, summing: str | None, arguments: Sequence[ast.expr]) -> Query:
        """Takes quoted ids and conditions in any order. A choice's id stands for its options."""
        quoted = [argument for argument in arguments if isinstance(argument, ast.Constant)]
        labels: set[str] = set()
        for argument in quoted:
            label = quoted_id(argument, self.vocabulary.labels, "unit, option, choice or tag")
            labels.update(self.vocabulary.choices.get(label, [label]))
        others = [argument for argument in arguments if argument not in quoted]
        conditions = list(map(self.parse_expression, others))
        within = [part for condition in conditions for part in condition.walk(with_conditions=True)]
        if any(isinstance(part, CopyNumber) for part in within):
            raise FormulaError('"copy" cannot be a part of the condition of count(), total() or has()')
        for condition in conditions:
            refuse_word_as_condition(condition)
        written = list(map(ast.unparse, others))
        return Query(
            key=f"{summing} {bool(quoted)} {sorted(labels)} {written}",
            summing=summing,
            labels=frozenset(labels) if quoted else None,
            conditions=conditions,
            sums_stat=summing not in (None, MODELS) and summing not in self.vocabulary.resources,
            steps=1 + sum(map(len, written)) // 10 + lookup_steps(within),
        )

    def _lookup(self, arguments: Sequence[ast.expr]) -> Lookup:
        """Parses `lookup(…)`. It looks for each row and column that is spelt out, so a misspelt one fails early."""
        require_arguments("lookup", arguments, 3, 3)
        table = self.vocabulary.tables[quoted_id(arguments[0], self.vocabulary.tables, "table")]
        row, column = map(self.parse_expression, arguments[1:])
        for part, find, keys in ((row, table.row_index, table.row_keys), (column, table.column_index, table.columns)):
            for key in possible_constants(part):
                try:
                    find("" if key is None else key)
                except FormulaError as error:
                    advice = suggest(show_value(key), map(show_value, keys))
                    raise FormulaError(error.wording, advice, "unknown-reference") from None
        return Lookup(table, row, column)


def quoted_id(node: ast.expr, known: Collection[str], kind: str) -> str:
    """Returns the id that an argument gives in quotes. Raises `FormulaError` unless it is one of the `known`."""
    if not isinstance(node, ast.Constant) or not isinstance(node.value, str):
        raise FormulaError(f"a {kind} must be named there by its id, in 'quotes'")
    if node.value not in known:
        raise FormulaError(f'there is no {kind} "{node.value}"', suggest(node.value, known), "unknown-reference")
    return node.value
