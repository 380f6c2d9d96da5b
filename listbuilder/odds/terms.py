"""Fills two units and the settings into an attack's formulas, so that only dice and what depends on them are left.

Equal terms have equal odds, whichever units they came from, so each is worked out once.
"""

from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import Any, Literal, NamedTuple

from listbuilder.catalog.budget import Budget
from listbuilder.catalog.formulas import FormulaError, Value, as_number
from listbuilder.catalog.formulas.dice import Call, UnitReading, read_dice
from listbuilder.catalog.formulas.tree import (
    Comparison,
    Conditional,
    Constant,
    Expression,
    Junction,
    Lookup,
    Membership,
    Operation,
)
from listbuilder.catalog.formulas.values import COMPARISONS, OPERATIONS, equal
from listbuilder.catalog.model import Gear
from listbuilder.messages import Message
from listbuilder.numbers import Number
from listbuilder.odds.combatants import Combatant, Failure, rule_values

NOT_THERE = Message("it needs a stat or a step that is not there")

TermKind = Literal["step", "die", "apply", "if", "and", "or", "repeat", "reroll", "best"]


class Term:
    """A value that depends on dice. Its `detail` is a step's id, a die's sides, or the function that it applies."""

    __slots__ = ("_hash", "_key", "detail", "kind", "parts", "steps")

    def __init__(self, kind: TermKind, *parts: "Operand", detail: Hashable = None) -> None:
        self.kind = kind
        self.parts = parts
        self.detail: Any = detail
        inner = (id for part in parts if isinstance(part, Term) for id in part.steps)
        self.steps: tuple[str, ...] = (str(detail),) if kind == "step" else tuple(dict.fromkeys(inner))
        self._key = kind, detail, parts
        self._hash = hash(self._key)

    def __hash__(self) -> int:
        return self._hash

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Term) and self._key == other._key


Operand = Value | Term
"""What is left of a formula once the units are filled in: a plain value, or a term if it has dice."""


class _Weapon(NamedTuple):
    """A piece of gear, as one of its profiles has it."""

    id: str
    amount: Number
    stats: Mapping[str, Value]
    rules: Mapping[str, Value]


def dice_count(value: Value) -> int:
    """Returns how many times to roll. A missing or negative number is none."""
    number = _amount(value)
    if number.denominator != 1:
        advice = "round it with floor() or ceil()"
        raise FormulaError(Message("dice cannot be rolled {number} times", number=number), advice)
    return max(int(number), 0)


def _amount(value: Value) -> Number:
    """Returns a value as a number to repeat or add up. A missing one is 0."""
    if isinstance(value, str):
        raise FormulaError(Message('"{value}" is not a number', value=value), "to roll dice such as D6, write roll(…)")
    return as_number(value or 0)


class Binder:
    """Turns the formulas of one attack between two units into terms."""

    def __init__(self, attacker: Combatant, enemy: Combatant, budget: Budget) -> None:
        self.settings: Mapping[str, Value] = {}
        self.steps: dict[str, Operand] = {}  # These are the steps so far. One that does not apply is missing.
        self._units = {"this": attacker, "enemy": enemy}
        self._weapon = _Weapon("", 0, {}, {})
        self._budget = budget

    def bind(self, expression: Expression) -> Operand:
        """Raises `FormulaError` if a part without dice cannot be worked out."""
        self._budget.spend(1)
        match expression:
            case Constant(value):
                return value
            case Call():
                return self._call(expression)
            case UnitReading(subject, _, key):
                reading = dict(self._units[subject].readings)[key]
                if isinstance(reading, Failure):
                    raise FormulaError(reading.wording)
                return reading
            case Conditional(test, then, otherwise):
                holds = self.bind(test)
                if isinstance(holds, Term):
                    return Term("if", holds, self.bind(then), self.bind(otherwise))
                return self.bind(then if holds else otherwise)
            case Junction(name, operands):
                return self._junction(name, operands)
        return _apply(_function_of(expression), *map(self.bind, expression.parts()))

    def _junction(self, name: Literal["and", "or"], operands: Sequence[Expression]) -> Operand:
        value = self.bind(operands[0])
        for operand in operands[1:]:
            if isinstance(value, Term):
                value = Term(name, value, self.bind(operand))
            elif bool(value) != (name == "or"):
                value = self.bind(operand)
        return value

    def _call(self, call: Call) -> Operand:
        if call.subject == "weapon":
            return self._weapon_fact(call)
        unit = self._units[call.subject]
        match call.name:
            case "step":
                value = self.steps.get(call.ids[0])
                return Term("step", detail=call.ids[0]) if isinstance(value, Term) else value
            case "setting":
                return self.settings[call.ids[0]]
            case "rule":
                return dict(unit.rules).get(call.ids[0], False)
            case "profile":
                return dict(unit.profiles).get((call.ids[0], call.ids[1]))
            case "weapons":
                return _total([self._use(gear, amount, *call.arguments) for gear, amount in unit.weapons])
            case "members":
                return _total([self._as_member(member, copies, call.arguments[0]) for member, copies in unit.members])
            case "repeat":
                count = self.bind(call.arguments[0])
                return _repeat(count, self.bind(call.arguments[1])) if count else 0
            case "reroll":
                roll, *unwanted = map(self.bind, call.arguments)
                return Term("reroll", roll, *unwanted) if isinstance(roll, Term) else roll
        return _roll(self.bind(call.arguments[0]))

    def _weapon_fact(self, call: Call) -> Value:
        match call.name:
            case "stat":
                return self._weapon.stats.get(call.ids[0])
            case "rule":
                return self._weapon.rules.get(call.ids[0], False)
            case "has":
                return self._weapon.id in call.ids
        return self._weapon.amount

    def _use(self, gear: Gear, amount: Number, each: Expression, used: Expression | None = None) -> Operand:
        """Returns what all the copies of one weapon add. Of several profiles, the best on average is used."""
        rules = rule_values(gear.rules)
        rows = [(profile.stats, rules | rule_values(profile.rules)) for profile in gear.profiles]
        totals = []
        for stats, row_rules in [(gear.stats, rules), *rows] if gear.stats or not rows else rows:
            self._weapon = _Weapon(gear.id, amount, stats, row_rules)
            count = self.bind(used) if used else amount
            totals.append(_repeat(count, self.bind(each)) if count else 0)
        return totals[0] if len(totals) == 1 else _best(totals)

    def _as_member(self, member: Combatant, copies: int, each: Expression) -> Operand:
        self._units["member"] = member
        return _repeat(copies, self.bind(each))


def _function_of(expression: Expression) -> Callable[..., Value]:
    """Returns the function that gives an expression's value from those of its parts."""
    match expression:
        case Operation(name):
            return OPERATIONS[name]
        case Comparison([sign]):
            return COMPARISONS[sign]
        case Comparison():
            return expression.compare_chain
        case Membership(is_negated=is_negated):
            return _is_not_among if is_negated else _is_among
    assert isinstance(expression, Lookup)
    return expression.table.cell


def _is_among(sought: Value, *items: Value) -> bool:
    return any(equal(sought, item) for item in items)


def _is_not_among(sought: Value, *items: Value) -> bool:
    return not _is_among(sought, *items)


def _apply(function: Callable[..., Value], *parts: Operand) -> Operand:
    return Term("apply", *parts, detail=function) if Term in map(type, parts) else function(*parts)


def _total(parts: Sequence[Operand]) -> Operand:
    """Adds in halves, so that a long sum does not nest deeply."""
    parts = [part for part in parts if part]
    if len(parts) < 2:
        return parts[0] if parts else 0
    return _apply(OPERATIONS["+"], _total(parts[: len(parts) // 2]), _total(parts[len(parts) // 2 :]))


def _repeat(count: Operand, each: Operand) -> Operand:
    if isinstance(count, Term) or isinstance(each, Term):
        return Term("repeat", count, each) if each else 0
    return dice_count(count) * _amount(each)


def _best(choices: Sequence[Operand]) -> Operand:
    return Term("best", *choices) if Term in map(type, choices) else _apply(OPERATIONS["max"], *choices)


def _roll(dice: Operand) -> Operand:
    if not isinstance(dice, str):
        return dice
    return _total([_signed_roll(count, sides) for count, sides in read_dice(dice)])


def _signed_roll(count: int, sides: int) -> Operand:
    if sides == 1:
        return count
    roll = Term("die", detail=sides) if abs(count) == 1 else Term("repeat", abs(count), Term("die", detail=sides))
    return roll if count > 0 else _apply(OPERATIONS["-"], 0, roll)
