"""Puts into words what a formula asks for, so that a refusal explains itself where its author gave no reason."""

from collections.abc import Iterable
from dataclasses import replace

from listbuilder.catalog.formulas import Formula, FormulaError, Query, Unknown, Value
from listbuilder.catalog.formulas.tree import (
    Aggregate,
    Attribute,
    Comparison,
    Conditional,
    Constant,
    Expression,
    Junction,
    Limit,
    Membership,
    Operation,
    Scope,
)
from listbuilder.catalog.formulas.values import COMPARISONS, show_value
from listbuilder.catalog.model import Catalog
from listbuilder.messages import Argument, Layout, Message, Wording, all_of, either
from listbuilder.numbers import Number
from listbuilder.validator.arithmetic import describe_amount
from listbuilder.validator.node import Node
from listbuilder.validator.state import CheckState

_OPPOSITE = {"==": "!=", "!=": "==", "<": ">=", "<=": ">", ">": "<=", ">=": "<"}
_MIRRORED = {"==": "==", "!=": "!=", "<": ">", "<=": ">=", ">": "<", ">=": "<="}
_SYMBOLS = {"==": "=", "!=": "≠", "<": "<", "<=": "≤", ">": ">", ">=": "≥"}


class _CannotExplainError(Exception):
    """The formula has a form that there are no words for."""


def requirement(state: CheckState, formula: Formula | None, node: Node) -> Wording | None:
    """Says what a false condition, or a bound of 0, lacks: `at least one Colonel in the list`. It may find no words."""
    try:
        return _Explainer(state, node).wanted(formula.tree, True) if formula else None
    except (_CannotExplainError, FormulaError):
        return None


class _Explainer:
    def __init__(self, state: CheckState, node: Node) -> None:
        self.state = state
        self.node = node

    def wanted(self, expression: Expression, truth: bool) -> Wording:
        """Says what would give the expression this truth value, which it does not have now."""
        match expression:
            case Operation("not", [operand]):
                return self.wanted(operand, not truth)
            case Operation("*" | "min", operands) if truth:
                return self._joined("and", operands, truth)
            case Operation("+" | "max", operands) if truth:
                return self._joined("or", operands, truth)
            case Junction(name, operands):
                return self._joined("and" if (name == "and") == truth else "or", operands, truth)
            case Conditional(test, then, otherwise):
                holds = bool(self._value(test))
                taken, other = (then, otherwise) if holds else (otherwise, then)
                if isinstance(taken, Constant) and bool(self._value(other)) == truth:
                    return self.wanted(test, not holds)
                return self.wanted(taken, truth)
            case Comparison([sign], [left, right]):
                sign = sign if truth else _OPPOSITE[sign]
                if isinstance(left, Constant):
                    left, right, sign = right, left, _MIRRORED[sign]
                return self._compared(left, sign, self._value(right))
            case Comparison(signs, sides) if truth:
                steps = [Comparison([sign], sides[index : index + 2]) for index, sign in enumerate(signs)]
                return self._joined("and", steps, truth)
            case Membership(sought, items, is_negated):
                equalities = [Comparison(["=="], [sought, item]) for item in items]
                return self.wanted(Junction("or", equalities), truth != is_negated)
        return self._compared(expression, ">" if truth else "==", 0)

    def _joined(self, word: str, operands: Iterable[Expression], truth: bool) -> Wording:
        lacking = [operand for operand in operands if bool(self._value(operand)) != truth]
        if not lacking:
            raise _CannotExplainError
        parts = dict.fromkeys(self.wanted(operand, truth) for operand in lacking)
        return all_of(parts) if word == "and" else either(parts)

    def _compared(self, reading: Expression, sign: str, value: Value) -> Wording:
        """Says that a reading must stand in the relation `sign` to a value."""
        catalog = self.state.catalog
        if isinstance(reading, Attribute | Aggregate) and reading.scope.name == "parent":
            holder = self.node.parent
            if holder and holder.role in ("list", "force"):
                reading = replace(reading, scope=Scope("list" if holder.role == "list" else "force"))
        match reading:
            case Limit():
                return _relation(Message("a limit"), sign, show_value(value))
            case Attribute(scope, "stat", id):
                return _placed(_relation(_stat_name(catalog, id), sign, show_value(value)), scope)
            case Attribute(scope, "chosen", id) if isinstance(value, str) and value in catalog.entries:
                return _relation(catalog.choices[id].name, sign, catalog.entries[value].name)
            case Attribute(_, "within", id) if sign == ">":
                return Message("a place in a force: {forces}", forces=either(catalog.names_of([id])))
            case Attribute(scope, "size") if isinstance(value, Number):
                return _placed(_relation(Message("a size"), sign, value), scope)
            case Attribute(scope, "gear", id) if isinstance(value, Number):
                return _copies(catalog.gear[id].name, sign, value, scope)
            case Aggregate(scope, "count" | "total" | "has", query) if (
                isinstance(value, Number) and not query.conditions
            ):
                return self._total(query, sign, value, scope)
        raise _CannotExplainError

    def _total(self, query: Query, sign: str, number: Number, scope: Scope) -> Wording:
        catalog, labels = self.state.catalog, query.labels or frozenset()
        choices = (
            choice.name for choice in catalog.choices.values() if len(labels) > 2 and labels == choice.options.keys()
        )
        names = next(choices, None) or either(catalog.names_of(labels))
        if query.summing is None:
            if not names:
                raise _CannotExplainError
            return _copies(names, sign, number, scope)
        if query.sums_stat:
            amount = _relation(_stat_name(self.state.catalog, query.summing), sign, number)
        else:
            amount = _bounded(describe_amount(self.state, query, number), sign)
        return _placed(Layout("{amount} ({names})", amount=amount, names=names) if names else amount, scope)

    def _value(self, expression: Expression) -> Value:
        value = expression.evaluate(self.state.reader, self.node)
        if isinstance(value, Unknown):
            raise _CannotExplainError
        return value


def _relation(name: Wording, sign: str, value: Argument) -> Wording:
    return Layout("{name} {symbol} {value}", name=name, symbol=_SYMBOLS[sign], value=value)


def _copies(names: Wording, sign: str, number: Number, scope: Scope) -> Wording:
    """Gives `at least one Colonel in the list`, `a list without Colonel` or `at most 2 × Colonel in the list`."""
    fits_none, fits_one, fits_two = (COMPARISONS[sign](copies, number) for copies in (0, 1, 2))
    if sign in (">", ">=", "!=") and not fits_none and fits_one and fits_two:
        return _placed(Message("at least one {names}", names=names), scope)
    if sign not in ("<", "<=", "==") or fits_one or not fits_none:
        return _placed(_bounded(Layout("{number} × {names}", number=number, names=names), sign), scope)
    match scope.name:
        case "list":
            return Message("a list without {names}", names=names)
        case "force":
            return Message("a force without {names}", names=names)
        case "this" | "parent" | "unit":
            return Message("a unit without {names}", names=names)
    raise _CannotExplainError


def _bounded(amount: Wording, sign: str) -> Wording:
    return {
        "==": Message("exactly {amount}", amount=amount),
        "!=": Message("anything but {amount}", amount=amount),
        "<": Message("less than {amount}", amount=amount),
        "<=": Message("at most {amount}", amount=amount),
        ">": Message("more than {amount}", amount=amount),
        ">=": Message("at least {amount}", amount=amount),
    }[sign]


def _placed(wanted: Wording, scope: Scope) -> Wording:
    """Adds where something is wanted, as in `… in its force`."""
    match scope.name:
        case "this":
            return wanted
        case "list":
            return Message("{requirement} in the list", requirement=wanted)
        case "force":
            return Message("{requirement} in its force", requirement=wanted)
        case "parent" | "unit":
            return Message("{requirement} in its unit", requirement=wanted)
    raise _CannotExplainError


def _stat_name(catalog: Catalog, id: str) -> Wording:
    """Returns a stat's name, or its id if house rules have removed it."""
    return catalog.stats[id].name if id in catalog.stats else id
