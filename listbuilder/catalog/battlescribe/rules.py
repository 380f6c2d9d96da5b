"""The data's rules as plain values: queries, conditions, repeats, modifiers and constraints.

Whatever is not understood is kept, with its name in `fault`, so that a check can refuse a list that it would touch.
"""

import math
import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from listbuilder import limits
from listbuilder.catalog.battlescribe.elements import DataElement
from listbuilder.files.decoding import clean_line
from listbuilder.numbers import Number, exact

COMPARISONS = ("atLeast", "atMost", "greaterThan", "lessThan", "equalTo", "notEqualTo")
_CONDITIONS = (*COMPARISONS, "instanceOf", "notInstanceOf", "before", "always", "never")
_GATE_WRAPPERS = ("conditions", "conditionGroups", "localConditionGroups", "repeats", "modifiers", "modifierGroups")
_LIMIT = "limit::"
_TYPE_SCOPES = ("unit", "model", "upgrade", "model-or-unit")
SCOPES = frozenset(("self", "parent", "ancestor", "force", "roster", "root-entry", "group"))
SCOPES |= {"primary-category", "primary-catalogue", *_TYPE_SCOPES, *(f"{scope}-self" for scope in _TYPE_SCOPES)}
_AFFECTS = re.compile(r"(?:^|\.)(?:profiles\.(?P<profiles>.+)|(?P<rules>rules))$")
_AFFECTS_WORDS = ("self", "entries", "forces", "group", "recursive")


class DataQuery(NamedTuple):
    """From where it is asked, a query finds the `scope`, and measures `field` over what matches `child` below it."""

    field: str
    scope: str
    child: str
    is_shared: bool
    is_percent: bool
    includes_selections: bool
    includes_forces: bool
    spans_attached: bool

    @property
    def reads_limit(self) -> bool:
        return self.field.startswith(_LIMIT)

    @property
    def cost_type(self) -> str:
        """The id of the cost type that it measures, or whose limit it reads. Other fields give no such id."""
        return self.field.removeprefix(_LIMIT)

    @property
    def is_narrow(self) -> bool:
        """Tells whether its scope is a selection that need not be the parent, such as the unit around it."""
        return self.scope == "root-entry" or self.scope.removesuffix("-self") in _TYPE_SCOPES

    @property
    def is_share(self) -> bool:
        """Tells whether its amount is a percentage of everything in the scope."""
        return self.is_percent and not self.reads_limit


class Condition(NamedTuple):
    """A comparison of what the query measures with `value`, or a test of what its scope is."""

    type: str
    query: DataQuery
    value: Number
    members: tuple["Test", ...] | None = None  # A local condition group counts the selections that pass these.
    fault: str = ""


class ConditionGroup(NamedTuple):
    """It holds when at least `least` and at most `most` of its members do."""

    members: tuple["Test", ...]
    least: Number
    most: Number
    fault: str = ""


Test = Condition | ConditionGroup


class Repeat(NamedTuple):
    """A modifier applies `times` times for each `step` of what the query measures."""

    query: DataQuery
    step: Number
    times: Number
    rounds_up: bool


class Gate(NamedTuple):
    """The conditions and the repeats of a modifier, or of a group of modifiers."""

    tests: tuple[Test, ...]
    repeats: tuple[Repeat, ...]


class Reach(NamedTuple):
    """What a modifier changes in place of its owner."""

    scope: str
    words: frozenset[str]  # These are among "self", "entries", "forces", "group" and "recursive".
    filters: tuple[str, ...]  # What is changed must match each of these ids.
    part: str  # This is "" for the selection itself, "rules", or "profiles." and the name of a profile type.


class Modifier(NamedTuple):
    """A change to one `field` of its owner, which applies while its gates let it."""

    type: str
    field: str
    value: str
    gates: tuple[Gate, ...]  # Those of the groups around it come first.
    reach: Reach | None
    element: DataElement  # It holds the settings of changes to text.


class Constraint(NamedTuple):
    """A minimum or a maximum of what the query measures."""

    id: str
    type: str
    query: DataQuery
    value: Number
    allows_negative: bool  # Otherwise -1 means that there is no bound.
    message: str
    fault: str = ""


class Association(NamedTuple):
    """A selection that has it is attached to between `least` and `most` of the selections that the query matches."""

    id: str
    name: str
    query: DataQuery
    least: int
    most: Number | None
    fault: str


@lru_cache(maxsize=4096)
def number_in(text: str) -> Number | None:
    """Returns the number that an attribute holds, which may be spelt like `1.0E3`, or None if it holds none."""
    try:
        number = float(text)
    except ValueError:
        return None
    return exact(number) if math.isfinite(number) and abs(number) <= limits.NUMBER else None


def read_modifiers(owner: DataElement, gates: tuple[Gate, ...] = ()) -> Iterator[Modifier]:
    """Yields an element's modifiers in the order of the document, and then those of its modifier groups."""
    for one in owner.children("modifiers"):
        yield Modifier(one.get("type"), one.get("field"), one.get("value"), _with_gate(gates, one), _reach(one), one)
    for group in owner.children("modifierGroups"):
        yield from read_modifiers(group, _with_gate(gates, group))


def read_constraints(owner: DataElement) -> Iterator[Constraint]:
    for one in owner.children("constraints"):
        kind, value = one.get("type"), number_in(one.get("value", "0"))
        fault = "" if kind in ("min", "max", "exactly") else f'constraint type="{kind}"'
        fault = fault or _number_fault("constraint", one) or _parts_fault("constraint", one)
        yield Constraint(one.get("id"), kind, _query(one), value or 0, one.flag("negative"), one.get("message"), fault)


def read_association(element: DataElement) -> Association:
    id, most = element.get("id"), _number(element, "max", -1)
    fault = _number_fault("association", element, "min") or _number_fault("association", element, "max")
    least = max(math.ceil(_number(element, "min")), 0)
    name = clean_line(element.get("name")) or id
    fault = fault or _parts_fault("association", element)
    return Association(id, name, _query(element), least, None if most < 0 else most, fault)


def _with_gate(gates: tuple[Gate, ...], element: DataElement) -> tuple[Gate, ...]:
    if not element.wrappers():
        return gates
    repeats = element.children("repeats")
    faults = (_number_fault("repeat", one, key) for one in repeats for key in ("value", "repeats"))
    gate = Gate(
        (*_tests(element), *(ConditionGroup((), 0, 0, fault) for fault in faults if fault)),
        tuple(
            Repeat(_query(one), _number(one, "value"), _number(one, "repeats", 1), one.flag("roundUp"))
            for one in repeats
        ),
    )
    return (*gates, gate) if gate.tests or gate.repeats else gates


def _tests(owner: DataElement) -> tuple[Test, ...]:
    """Returns an element's conditions. Doubtful ones come last, so that they are reached only where they matter."""
    tests: list[Test] = [_condition(one) for one in owner.children("conditions")]
    tests += [_condition(one)._replace(members=_tests(one)) for one in owner.children("localConditionGroups")]
    tests += map(_condition_group, owner.children("conditionGroups"))
    tests += [ConditionGroup((), 0, 0, f"<{name}>") for name in owner.wrappers() if name not in _GATE_WRAPPERS]
    return tuple(sorted(tests, key=_is_doubtful))


def _is_doubtful(test: Test) -> bool:
    """Tells whether a test has a fault, or a scope or a field that only a check can tell from an unknown word."""
    if test.fault or any(map(_is_doubtful, test.members or ())):
        return True
    if isinstance(test, ConditionGroup):
        return False
    return test.query.scope not in SCOPES or test.query.field not in ("selections", "forces")


def _condition(element: DataElement) -> Condition:
    kind = element.get("type")
    fault = _number_fault("condition", element) if kind in _CONDITIONS else f'condition type="{kind}"'
    return Condition(kind, _query(element), _number(element, "value"), fault=fault)


def _condition_group(element: DataElement) -> ConditionGroup:
    members, kind = _tests(element), element.get("type", "and")
    if kind == "count":
        return ConditionGroup(members, _number(element, "min"), _number(element, "max", len(members)))
    if kind in ("and", "or"):
        return ConditionGroup(members, len(members) if kind == "and" else min(len(members), 1), len(members))
    return ConditionGroup(members, 0, 0, f'conditionGroup type="{kind}"')


def _query(element: DataElement) -> DataQuery:
    return DataQuery(
        element.get("field") or "selections",
        element.get("scope") or "parent",
        element.get("childId"),
        element.flag("shared", True),
        element.flag("percentValue"),
        element.flag("includeChildSelections"),
        element.flag("includeChildForces"),
        element.flag("traverseAssociationGroup"),
    )


def _reach(modifier: DataElement) -> Reach | None:
    scope, path = modifier.get("scope") or "self", modifier.get("affects")
    if scope == "self" and path in ("", "self"):
        return None
    part = ""
    if ending := _AFFECTS.search(path):
        path, part = path[: ending.start()], ending[0].removeprefix(".")
    steps = [step for step in path.split(".") if step]
    words = frozenset(step for step in steps if step in _AFFECTS_WORDS)
    if words <= {"recursive"}:
        words |= {"self"}
    return Reach(scope, words, tuple(step for step in steps if step not in _AFFECTS_WORDS), part)


def _number(element: DataElement, key: str, default: Number = 0) -> Number:
    number = number_in(element.get(key))
    return default if number is None else number


def _parts_fault(what: str, element: DataElement) -> str:
    """Names the first wrapper of an element that should have none."""
    return next((f"<{name}> in <{what}>" for name in element.wrappers() if element.children(name)), "")


def _number_fault(what: str, element: DataElement, key: str = "value") -> str:
    text = element.get(key)
    return f'{what} {key}="{text}"' if text and number_in(text) is None else ""
