"""The parts of a formula that read the list: `limit`, `parent.models`, `count('vehicle')` and the like."""

import ast
from collections.abc import Callable, Collection, Sequence
from typing import Literal

from listbuilder.catalog.formulas.formula import MODELS, Function, Query, Read, ScopedQuery, Subject, Vocabulary
from listbuilder.catalog.formulas.values import (
    MATHS,
    FormulaError,
    constants_of,
    look_up,
    refuse_as_condition,
    require_key,
    word_of,
)
from listbuilder.messages import Wording, suggest
from listbuilder.numbers import exact

_SINGLE_SCOPES = ("this", "parent", "unit", "target")
_SCOPES = (*_SINGLE_SCOPES, "list", "kind", "linked")
_LINK_SCOPES = ("linked", "target")
_VALUES = ("limit", "size", "models")
_FUNCTIONS = ("count", "total", "has", "gear", "stat", "chosen", "lookup")

Where = Literal["this", "parent", "elsewhere"]


def require_arguments(name: str, arguments: Sequence[ast.expr], least: int, most: int | None) -> None:
    if len(arguments) < least or (most is not None and len(arguments) > most):
        wanted = f"at least {least}" if most is None else str(least) if least == most else f"{least} or {most}"
        raise FormulaError(f"{name}() takes {wanted} in its brackets, not {len(arguments)}")


class Queries:
    def __init__(self, vocabulary: Vocabulary, compile_inner: Callable[[ast.expr], Function]) -> None:
        self.vocabulary = vocabulary
        self.compile_inner = compile_inner
        self.reads: set[Read] = set()
        self.scopes: set[str] = set()
        self.compiled: dict[ast.expr, Query] = {}
        self.outer: list[ScopedQuery] = []
        self.conditions_open = 0
        self.cells = 0  # Those that its look-ups may have to read.

    def compile(self, node: ast.expr) -> Function:
        head, arguments = (node.func, node.args) if isinstance(node, ast.Call) else (node, None)
        if not isinstance(head, ast.Name | ast.Attribute):
            raise FormulaError("only a function's name can stand before brackets")
        name = head.id if isinstance(head, ast.Name) else head.attr
        self.require_known(name, is_called=arguments is not None)
        if name in ("limit", "lookup"):
            if isinstance(head, ast.Attribute):
                raise FormulaError(f'"{name}" stands alone, with no dot before it')
            return self.lookup(arguments) if arguments is not None else self.limit()
        default_scope = "list" if name in ("count", "total") else "this"
        scope, link = self.scope(head.value) if isinstance(head, ast.Attribute) else (default_scope, None)
        if name in ("size", "stat", "chosen") and scope not in _SINGLE_SCOPES:
            raise FormulaError(f'"{name}" belongs to one unit or option, and "{scope}" may be many')
        read = self.member(node, name, arguments or [], scope)
        if not self.conditions_open:
            self.scopes.add(scope)
            if node in self.compiled:
                self.outer.append(ScopedQuery(self.compiled[node], scope, link))
        return read if scope == "this" else lambda subject: read(subject.related(scope, link))

    def require_known(self, name: str, is_called: bool) -> None:
        if name in (_FUNCTIONS if is_called else _VALUES):
            return
        advice: Wording
        if name in _VALUES:
            advice = "write it with no brackets" + (", or use total('models', …)" if name == MODELS else "")
        elif name in (*_FUNCTIONS, *MATHS):
            advice = f"write {name}(…)"
        elif name in _SCOPES:
            advice = f"say what to read from it, as in {name}{'(…)' * (name in _LINK_SCOPES)}.models"
        elif name in self.vocabulary.stats:
            advice = f"write stat('{name}')"
        elif any(label.split("-")[0] == name for label in self.vocabulary.labels):
            advice = "put ids in 'quotes'"
        else:
            advice = suggest(name, (*_FUNCTIONS, *MATHS) if is_called else _VALUES)
        raise FormulaError(f'"{name}" means nothing there', advice)

    def scope(self, node: ast.expr) -> tuple[str, str | None]:
        match node:
            case ast.Name(name) if name in _SCOPES and name not in _LINK_SCOPES:
                return name, None
            case ast.Call(ast.Name(name), [link], []) if name in _LINK_SCOPES:
                link_id = self.quoted_id(link, self.vocabulary.links, "link")
                self.reads.add(Read("link", link_id))
                return name, link_id
        raise FormulaError("a dot must follow this, parent, unit, list, kind, linked('…') or target('…')")

    def member(self, node: ast.expr, name: str, arguments: list[ast.expr], scope: str) -> Function:
        where: Where = "elsewhere"
        if not self.conditions_open and scope in ("this", "parent"):
            where = "this" if scope == "this" else "parent"
        if name == "size":
            self.reads.add(Read("size"))
            return lambda subject: subject.read_size()
        if name in ("gear", "stat", "chosen"):
            require_arguments(name, arguments, 1, 1)
            return self.property(name, arguments[0], where)
        summing = MODELS if name == MODELS else None
        if name == "total":
            require_arguments(name, arguments, 1, None)
            summing = self.quoted_id(arguments[0], [*self.vocabulary.resources, MODELS], "resource")
            arguments = arguments[1:]
        if summing == MODELS:
            self.reads.add(Read("size", MODELS))
        elif summing:
            self.reads.add(Read("cost", summing, "options" if where == "this" and arguments else where))
        query = self.query(summing, arguments)
        if name == "has":
            require_arguments(name, arguments, 1, None)
            return lambda subject: subject.read_has(query)
        self.compiled[node] = query
        return lambda subject: subject.read_query(query)

    def property(self, name: str, argument: ast.expr, where: Where) -> Function:
        if name == "stat":
            stat = self.quoted_id(argument, self.vocabulary.stats, "stat")
            self.reads.add(Read("stat", stat, where))
            return lambda subject: subject.read_stat(stat)
        if name == "gear":
            gear = self.quoted_id(argument, self.vocabulary.gear, "gear")
            self.reads.add(Read("gear", gear))
            return lambda subject: subject.read_gear(gear)
        choice = self.quoted_id(argument, self.vocabulary.choices, "choice")
        self.reads.add(Read("choice", choice))
        options = self.vocabulary.choices[choice]
        return lambda subject: subject.read_chosen(options)

    def query(self, summing: str | None, arguments: list[ast.expr]) -> Query:
        quoted = [argument for argument in arguments if isinstance(argument, ast.Constant)]
        conditions = [argument for argument in arguments if argument not in quoted]
        labels: set[str] = set()
        for argument in quoted:
            label = self.quoted_id(argument, self.vocabulary.labels, "unit, option, choice or tag")
            labels.update(self.vocabulary.choices.get(label, [label]))
        self.reads.update(Read("label", label) for label in labels)
        for condition in conditions:
            refuse_as_condition(word_of(condition))
        self.conditions_open += 1
        tests = [self.compile_inner(condition) for condition in conditions]
        self.conditions_open -= 1

        def holds(subject: Subject) -> bool:
            return all(test(subject) for test in tests)

        written = [ast.unparse(condition) for condition in conditions]
        key = f"{summing} {bool(quoted)} {sorted(labels)} {written}"
        steps = 1 + (sum(map(len, written)) // 10 + self.cells if tests else 0)
        return Query(key, summing, frozenset(labels) if quoted else None, holds if tests else None, steps)

    def limit(self) -> Function:
        self.reads.add(Read("limit"))
        return lambda subject: subject.read_limit()

    def lookup(self, arguments: list[ast.expr]) -> Function:
        require_arguments("lookup", arguments, 3, 3)
        table = self.quoted_id(arguments[0], self.vocabulary.tables, "table")
        self.reads.add(Read("table", table))
        columns, rows = self.vocabulary.tables[table]
        row, column = map(self.compile_inner, arguments[1:])
        self.cells += len(columns) + len(rows)
        starts = [cells[0] if cells else None for cells in rows]
        for part, keys, argument in (("row", starts, arguments[1]), ("column", columns, arguments[2])):
            for key in constants_of(argument):
                if isinstance(key, str | int | float):
                    require_key(table, part, keys, key if isinstance(key, str) else exact(key))
        return lambda subject: look_up(table, columns, rows, row(subject), column(subject))

    @staticmethod
    def quoted_id(node: ast.expr, known: Collection[str], kind: str) -> str:
        if not isinstance(node, ast.Constant) or not isinstance(node.value, str):
            raise FormulaError(f"a {kind} must be named there by its id, in 'quotes'")
        if node.value not in known:
            raise FormulaError(f'there is no {kind} "{node.value}"', suggest(node.value, known), "unknown-reference")
        return node.value
