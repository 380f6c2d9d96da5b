"""What the formulas of an attack have beyond other formulas: dice, steps, settings, weapons and the enemy."""

import ast
import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple, cast

from listbuilder.catalog.formulas.formula import Formula
from listbuilder.catalog.formulas.parsing import FormulaParser, parse_with
from listbuilder.catalog.formulas.readings import MATHS, FormulaVocabulary, quoted_id, require_arguments
from listbuilder.catalog.formulas.tree import (
    Attribute,
    Constant,
    CopyNumber,
    Expression,
    Junction,
    is_condition,
    possible_constants,
)
from listbuilder.catalog.formulas.values import FormulaError
from listbuilder.messages import Message, suggest
from listbuilder.names import nearest

Subject = Literal["this", "enemy", "member", "weapon"]
"""What stands before the dot. `this` is the attacker, and may be left out."""

REROLLS = ("failures", "successes", "nothing")

# Each function has the least and the most arguments that it takes.
FUNCTIONS = {"roll": (1, 1), "repeat": (2, 2), "reroll": (2, None), "step": (1, 1), "setting": (1, 1)}
UNIT_FUNCTIONS = {"rule": (1, 1), "profile": (2, 2), "weapons": (1, 2), "members": (1, 1)}
_WEAPON_FUNCTIONS = {"stat": (1, 1), "rule": (1, 1), "has": (1, None)}

_DIE = r"([1-9][0-9]{0,2})?d([1-9][0-9]{0,2})"
_TERM = rf"(?:{_DIE}|([0-9]{{1,3}}))"
_DICE = re.compile(rf"(?P<sum>{_TERM}(?: *[+-] *{_TERM})*)(?: +[^\W\d_]+)*")


@dataclass(eq=False, repr=False)
class UnitReading(Expression):
    """What any formula can read, such as `models` or `stat('armour')`, read on one of the units in an attack."""

    subject: Subject
    reading: Expression
    key: str  # This is equal for equal readings, whatever their subjects.

    def parts(self) -> Sequence[Expression]:
        return (self.reading,)


@dataclass(eq=False, repr=False)
class Call(Expression):
    """A function that only attacks have. It may have many values, each with a chance, so `odds` works it out."""

    name: str
    subject: Subject = "this"
    ids: Sequence[str] = ()  # These are its quoted ids.
    arguments: Sequence[Expression] = ()

    def parts(self) -> Sequence[Expression]:
        return self.arguments


class AttackVocabulary(NamedTuple):
    """The further ids that an attack's formulas may quote. A step and a setting have the words that they can be."""

    steps: Mapping[str, Collection[str]]
    settings: Mapping[str, Collection[str]]
    rules: Collection[str]
    profiles: Collection[str]


def parse_attack_formula(text: str, vocabulary: FormulaVocabulary, more: AttackVocabulary) -> Formula:
    """Raises `FormulaError` if the text is no formula, or names something that the catalog or the attack lacks."""
    return parse_with(_AttackParser(vocabulary, more), text)


def read_dice(text: str) -> list[tuple[int, int]]:
    """Returns the count and the sides of each term of text such as "2D6+1", in which 1 is a die of one side.

    A count is negative after a minus sign. Words after the dice, which mark a kind of weapon, are left aside.
    """
    if not (dice := _DICE.fullmatch(text.strip().lower())):
        raise FormulaError(Message('"{text}" is not a roll such as d6 or 2d6+1', text=text))
    return [
        (int(sign + (number or count or "1")), int(sides or 1))
        for sign, count, sides, number in re.findall(rf"([+-]?) *{_TERM}", dice["sum"])
    ]


def calls(formula: Formula, *names: str) -> list[Call]:
    return [part for part in formula.tree.walk() if isinstance(part, Call) and part.name in names]


def is_yes_or_no(expression: Expression) -> bool:
    """Tells whether an expression of an attack can only be true or false."""
    match expression:
        case UnitReading(reading=inner) | Call("reroll", arguments=[inner, *_]):
            return is_yes_or_no(inner)
        case Junction("and", [*_, last]):
            return is_yes_or_no(last)
        case Junction(_, operands):
            return all(map(is_yes_or_no, operands))
    return is_condition(expression)


class _AttackParser(FormulaParser):
    def __init__(self, vocabulary: FormulaVocabulary, more: AttackVocabulary) -> None:
        super().__init__(vocabulary)
        self.more = more
        self.within: list[str] = []  # These are the calls of `weapons` and `members` around the part being read.

    def convert(self, node: ast.expr) -> Expression:
        head, arguments = (node.func, node.args) if isinstance(node, ast.Call) and not node.keywords else (node, None)
        match head:
            case ast.Name(name) if arguments is None and re.fullmatch(_DIE, name.lower()):
                return Call("roll", arguments=[Constant(name)])
            case ast.Name(name) if name in ("true", "false", "lookup", *MATHS):
                return super().convert(node)
            case ast.Name(name) if name in FUNCTIONS:
                return self._function(name, arguments or [])
            case ast.Name(name) if name in UNIT_FUNCTIONS:
                return self._unit_function("this", name, arguments or [])
            case ast.Attribute(ast.Name("this" | "enemy" | "member" | "weapon" as subject), name):
                if subject in ("member", "weapon") and f"{subject}s" not in self.within:
                    raise FormulaError(f'"{subject}" means something only within {subject}s(…)')
                if subject == "weapon":
                    return self._weapon_fact(name, arguments)
                if name in UNIT_FUNCTIONS:
                    return self._unit_function(cast(Subject, subject), name, arguments or [])
                head.value = ast.Name("this")
                return self._reading(cast(Subject, subject), node)
            case ast.Name(name):
                self._refuse_bare_name(name, is_called=arguments is not None)
            case ast.Attribute(ast.Name("target" | "attacker" | "defender" as word)):
                raise FormulaError(
                    f'"{word}" means nothing there', "write enemy.… for the target, and this.… otherwise"
                )
        return self._reading("this", node) if isinstance(head, ast.Name | ast.Attribute) else super().convert(node)

    def sides(self, nodes: Sequence[ast.expr]) -> list[Expression]:
        sides = super().sides(nodes)
        for word in (value for side in sides for value in possible_constants(side) if isinstance(value, str)):
            for side in sides:
                self._require_possible(side, word)
        return sides

    def _require_possible(self, side: Expression, word: str) -> None:
        match side:
            case UnitReading(reading=Attribute() as attribute):
                self.vocabulary.require_possible(attribute, word)
            case Call("step" | "setting" as kind, ids=[id]):
                words = (self.more.steps if kind == "step" else self.more.settings)[id]
                if (words or kind == "setting") and word not in words:
                    raise FormulaError(
                        f"the {kind} \"{id}\" is never '{word}'", suggest(word, words) if words else None
                    )

    def _refuse_bare_name(self, name: str, is_called: bool) -> None:
        """Gives better advice than the plain parser could for a name that is nearly one of an attack's."""
        for kind, ids in (("step", self.more.steps), ("setting", self.more.settings)):
            if name in ids and name not in ("size", "models", "limit") and not is_called:
                raise FormulaError(f'"{name}" means nothing there', f"write {kind}('{name}')")
        if is_called and (meant := nearest(name, [*FUNCTIONS, *UNIT_FUNCTIONS, "stat"])) not in (None, "stat"):
            raise FormulaError(f'"{name}" means nothing there', f'did you mean "{meant}"?')

    def _reading(self, subject: Subject, node: ast.expr) -> UnitReading:
        """Parses a part that any formula could have, so the conditions of its queries have no dice."""
        reading = FormulaParser(self.vocabulary).expression(node)
        if isinstance(reading, CopyNumber):
            raise FormulaError('only a cost can read "copy"')
        return UnitReading(subject, reading, ast.unparse(node))

    def _function(self, name: str, arguments: Sequence[ast.expr]) -> Call:
        require_arguments(name, arguments, *FUNCTIONS[name])
        if name in ("step", "setting"):
            known = self.more.steps if name == "step" else self.more.settings
            return Call(name, ids=[quoted_id(arguments[0], known, name)])
        parts = list(map(self.expression, arguments))
        for position, part in enumerate(parts):
            for word in (value for value in possible_constants(part) if isinstance(value, str)):
                if name == "roll":
                    read_dice(word)
                elif name == "repeat" or position == 0:
                    raise FormulaError(f"{name}() cannot take the word '{word}' there", "for dice, write roll('2d6')")
                elif word not in REROLLS:
                    raise FormulaError(f"'{word}' does not say what to reroll", suggest(word, REROLLS))
        return Call(name, arguments=parts)

    def _unit_function(self, subject: Subject, name: str, arguments: Sequence[ast.expr]) -> Call:
        require_arguments(name, arguments, *UNIT_FUNCTIONS[name])
        if name == "rule":
            return Call(name, subject, [quoted_id(arguments[0], self.more.rules, "rule")])
        if name == "profile":
            profile = quoted_id(arguments[0], self.more.profiles, "profile")
            return Call(name, subject, [profile, quoted_id(arguments[1], self.vocabulary.stats, "stat")])
        if name in self.within or (name == "members" and subject == "member"):
            raise FormulaError(f"{name}() cannot stand within {name}()", "give the inner one a step of its own")
        self.within.append(name)
        parts = list(map(self.expression, arguments))
        self.within.pop()
        return Call(name, subject, arguments=parts)

    def _weapon_fact(self, name: str, arguments: Sequence[ast.expr] | None) -> Call:
        if name == "count" and not arguments:
            return Call("count", "weapon")
        if name not in _WEAPON_FUNCTIONS or arguments is None:
            raise FormulaError(f'a weapon has no "{name}"', "it has stat('…'), rule('…'), has('…') and count")
        require_arguments(name, arguments, *_WEAPON_FUNCTIONS[name])
        known = {"stat": self.vocabulary.stats, "rule": self.more.rules, "has": self.vocabulary.gear}[name]
        return Call(name, "weapon", [quoted_id(one, known, "gear" if name == "has" else name) for one in arguments])
