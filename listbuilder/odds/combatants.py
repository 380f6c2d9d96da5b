"""Takes from a fielded unit all that a catalog's attacks read. Units that are equal in that have the same odds."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from listbuilder.catalog import Catalog
from listbuilder.catalog.attacks import AttackRules
from listbuilder.catalog.formulas import FormulaError, Value
from listbuilder.catalog.formulas.dice import UnitReading, calls
from listbuilder.catalog.formulas.tree import Expression
from listbuilder.catalog.model import Gear, RuleUse
from listbuilder.messages import Wording
from listbuilder.numbers import Number
from listbuilder.validator import Fielded


class Failure(NamedTuple):
    """A reading that could not be worked out. It is an error only if an attack comes to need it."""

    wording: Wording


class Combatant(NamedTuple):
    """One copy of a unit, or of one of its members. Its tables are tuples of pairs, so that it can be a key."""

    readings: tuple[tuple[str, Value | Failure], ...]
    rules: tuple[tuple[str, Value], ...]
    profiles: tuple[tuple[tuple[str, str], Value], ...]  # Each key is the id of a profile and that of a stat.
    weapons: tuple[tuple[Gear, Number], ...]
    members: tuple[tuple["Combatant", int], ...] = ()


def rule_values(uses: Iterable[RuleUse]) -> dict[str, Value]:
    """Returns the value of each rule by its id, which is True for a rule without one."""
    return {use.rule.id: True if use.value is None else use.value for use in uses}


class CombatantReader:
    """Knows what the attacks of one catalog ask about."""

    def __init__(self, catalog: Catalog, rules: AttackRules) -> None:
        self._gear = catalog.gear
        formulas = rules.formulas
        parts = [part for formula in formulas for part in formula.tree.walk() if isinstance(part, UnitReading)]
        self._of_units = {part.key: part.reading for part in parts if part.subject != "member"}
        self._of_members = {part.key: part.reading for part in parts if part.subject == "member"}
        self._rule_ids = {call.ids[0] for formula in formulas for call in calls(formula, "rule")}
        self._reads_members = any(calls(formula, "members") for formula in formulas)

    def read(self, unit: Fielded) -> Combatant:
        whole = self._read(unit, self._of_units, unit.gear)
        if not self._reads_members:
            return whole
        members: Counter[Combatant] = Counter()
        for member in (unit, *unit.walk()):
            if member.size:
                members[self._read(member, self._of_members, _own_gear(member))] += member.copies // unit.copies
        return whole._replace(members=tuple(members.items()))

    def _read(self, node: Fielded, readings: Mapping[str, Expression], gear: Mapping[str, Number]) -> Combatant:
        parts = (*node.walk(), node)  # Its own value of a rule comes last, and so wins.
        rules = rule_values(use for part in parts for use in part.rules if use.rule.id in self._rule_ids)
        profiles = (profile for part in parts if part.entry for profile in part.entry.profiles)
        return Combatant(
            readings=tuple((key, _value_of(node, reading)) for key, reading in readings.items()),
            rules=tuple(rules.items()),
            profiles=tuple(((one.id, stat), value) for one in profiles for stat, value in one.stats.items()),
            weapons=tuple((self._gear[id], amount) for id, amount in gear.items() if amount > 0),
        )


def _value_of(node: Fielded, reading: Expression) -> Value | Failure:
    try:
        return node.read(reading)
    except FormulaError as error:
        return Failure(error.wording)


def _own_gear(member: Fielded) -> dict[str, Number]:
    """Returns a member's gear without that of the members within it."""
    gear = member.gear
    for inner in _nearest_members(member):
        for id, amount in inner.gear.items():
            gear[id] = gear.get(id, 0) - amount * (inner.copies // member.copies)
    return gear


def _nearest_members(holder: Fielded) -> Iterator[Fielded]:
    for option in holder.options:
        yield from [option] if option.size else _nearest_members(option)
