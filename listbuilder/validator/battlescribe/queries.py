"""Answers the data's queries, and decides from them how many times a modifier applies."""

import math
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from fractions import Fraction
from operator import eq, ge, gt, le, lt, ne

from listbuilder.catalog.battlescribe.entries import ANY
from listbuilder.catalog.battlescribe.rules import SCOPES, Condition, ConditionGroup, DataQuery, Gate, Repeat, Test
from listbuilder.catalog.budget import Budget
from listbuilder.numbers import Number, exact
from listbuilder.validator.battlescribe.instances import Instance
from listbuilder.validator.battlescribe.scopes import Scopes

_COMPARE = {"atLeast": ge, "atMost": le, "greaterThan": gt, "lessThan": lt, "equalTo": eq, "notEqualTo": ne}
_LOOKS_PER_STEP = 10  # Looking at this many instances takes as long as one step of a check.
_ID = re.compile(".*[0-9].*|[a-f-]*")  # The programs make their ids of hexadecimal digits.


class Queries:
    """Asks questions of one list. What it cannot answer, it notes in `unsupported`."""

    def __init__(
        self, roster: Instance, limits: dict[str, Number | None], budget: Budget, is_new_recruit: bool
    ) -> None:
        self.roster = roster
        self.limits = limits  # Every cost type is a key.
        self.is_new_recruit = is_new_recruit
        self.budget = budget
        self.present: set[str] = set()  # Nothing in the list matches a label that is not among these.
        self.unsupported: dict[str, Instance] = {}
        self.scopes = Scopes(roster, is_new_recruit)
        self.has_attachments = False
        self.has_read_costs = False
        # A value is not counted in working out that same value. These say whose price, or which category, that is.
        self.being_priced: Instance | None = None
        self.being_filed: tuple[Instance, str] | None = None
        self._matches: dict[tuple[Instance, bool, bool], dict[str, list[Instance]]] = {}

    def index(self, instances: Iterable[Instance]) -> None:
        """Takes note of instances that are new, or whose categories have changed."""
        self.present.update(*(one.labels for one in instances))
        self._matches.clear()
        self.scopes.forget_categories()

    @contextmanager
    def only_shown(self, showing: Instance | None = None) -> Iterator[None]:
        """Keeps what the queries within cannot answer out of the verdict, as it touches no cost and no rule.

        `showing` is the instance whose profiles or rules the queries belong to.
        """
        noted, self.unsupported, self.scopes.showing = self.unsupported, {}, showing
        try:
            yield
        finally:
            self.unsupported, self.scopes.showing = noted, None

    def times(self, gates: Sequence[Gate], here: Instance) -> int:
        """Returns how many times a modifier applies."""
        times = 1
        for tests, repeats in gates:
            for test in tests:
                if not self.holds(test, here):
                    return 0
            if repeats:
                times *= max(sum(self.repetitions(repeat, here) for repeat in repeats), 0)
        return times

    def holds(self, test: Test, here: Instance, asker: Instance | None = None) -> bool:
        """Decides a condition. Within a local condition group, `asker` is the instance that the group is asked of."""
        self.budget.spend(1)
        if test.fault:
            self.unsupported.setdefault(test.fault, here)
            return False
        if isinstance(test, ConditionGroup):
            return self._group_holds(test, here, asker)
        if compare := _COMPARE.get(test.type):
            amount = self.tested_amount(test, here)
            return amount is not None and compare(amount, test.value)
        if test.type == "before":
            return asker is not None and (here.order < asker.order or not asker.number)
        if test.type in ("always", "never"):
            return test.type == "always"
        is_instance = self.is_instance(test.query, here)
        return is_instance is not None and is_instance == (test.type == "instanceOf")

    def _group_holds(self, group: ConditionGroup, here: Instance, asker: Instance | None) -> bool:
        """Stops as soon as the members that are left can make no difference."""
        held, left = 0, len(group.members)
        for member in group.members:
            held, left = held + self.holds(member, here, asker), left - 1
            if held > group.most or held + left < group.least:
                return False
            if held >= group.least and held + left <= group.most:
                return True
        return group.least <= held

    def tested_amount(self, test: Condition, here: Instance) -> Number | None:
        """Returns the number that a condition compares, or None if its scope is not found."""
        if test.members is None:
            return self.amount(test.query, here)
        if not (scope := self.scope(test.query.scope, here)):
            return None
        candidates = self.matches(scope, test.query, ANY)
        passing = (one for one in candidates if all(self.holds(member, one, here) for member in test.members))
        return sum(one.number for one in passing if (one.role == "force") == (test.query.field == "forces"))

    def is_instance(self, query: DataQuery, here: Instance) -> bool | None:
        """Tells whether the scope itself matches, or returns None if the scope is not found."""
        if query.scope == "ancestor":
            return any(query.child in one.labels for one in here.upwards())
        scope = self.scope(query.scope, here)
        if scope and query.spans_attached:
            self._note_spanning(scope, here)
        return query.child in scope.labels if scope else None

    def repetitions(self, repeat: Repeat, here: Instance) -> int:
        amount = self.amount(repeat.query, here)
        if not amount or not repeat.step:
            return 0
        steps = Fraction(amount, repeat.step)
        return math.floor((math.ceil(steps) if repeat.rounds_up else math.floor(steps)) * repeat.times)

    def amount(self, query: DataQuery, here: Instance) -> Number | None:
        """Returns what a condition or a repeat measures, or None if its scope is not found."""
        if query.reads_limit:
            limit = self.limits.get(query.cost_type)
            return -1 if limit is None else limit
        if not (scope := self.scope(query.scope, here)):
            return None
        child, definition = query.child, here.definition
        if self.is_new_recruit and definition:
            if not child:
                child = definition.id if definition.kind == "entry" else ANY
            if scope is here and child in definition.path and not query.scope.endswith("-self"):
                child = ANY
        matches = self.matches(scope, query, child)
        if self.being_filed and self.being_filed[1] == child:
            matches = [one for one in matches if one is not self.being_filed[0]]
        if not (query.is_shared or self.is_new_recruit):  # BattleScribe then misses what was taken through a link.
            matches = [one for one in matches if not (one.definition and one.definition.path[1:] == (child,))]
        if query.field == "selections" and matches and _is_kind_of_force(matches[0], child):
            return len(matches)  # Real data asks in this way whether the list has such a force.
        return self.measure(scope, query, matches, here)

    def matches(self, scope: Instance, query: DataQuery, label: str) -> Sequence[Instance]:
        """Returns the selections and forces within the query's reach that match a label."""
        if label not in self.present:
            return ()
        if scope.role == "selection" and not (query.includes_selections or query.scope.endswith("-self")):
            self.budget.spend(len(scope.children) // _LOOKS_PER_STEP)
            return [child for child in scope.children if label in child.labels]
        # New Recruit counts inner forces whether it is asked to or not.
        includes_forces = query.includes_forces or (query.field == "forces" and self.is_new_recruit)
        key = scope, query.includes_selections, includes_forces
        by_label = self._matches.get(key)
        if by_label is None:
            by_label = self._matches[key] = {}
            below = scope.below(query.includes_selections, includes_forces)
            self.budget.spend(len(below))
            for one in below:
                for own in one.labels:
                    by_label.setdefault(own, []).append(one)
        if query.field == "forces" and scope.role == "force" and not includes_forces:
            return [force for force in scope.forces if label in force.labels]
        if query.scope.endswith("-self") and label in scope.labels:
            return [scope, *by_label.get(label, ())]
        return by_label.get(label, ())

    def measure(self, scope: Instance, query: DataQuery, matches: Sequence[Instance], here: Instance) -> Number:
        """Adds up the query's field over the matches, for one copy of the scope."""
        if query.spans_attached:
            self._note_spanning(scope, here)
        total = self._total(query, matches, here)
        if query.is_share:
            whole = total and self._total(query, self.matches(scope, query, ANY), here)
            return exact(Fraction(100 * total, whole)) if whole else 0
        return total if scope.number <= 1 else exact(Fraction(total, scope.number))

    def _total(self, query: DataQuery, matches: Sequence[Instance], here: Instance) -> Number:
        field = query.field
        if len(matches) >= _LOOKS_PER_STEP:
            self.budget.spend(len(matches) // _LOOKS_PER_STEP)
        if field == "selections":
            return sum([one.number for one in matches if one.role == "selection"]) if matches else 0
        if field == "forces":
            return sum(one.role == "force" for one in matches)
        if field == "associations" and not self.has_attachments:
            return 0
        cost_type = query.cost_type
        if cost_type not in self.limits:
            self.note_if_keyword("field", field, here)
        self.has_read_costs = True
        spenders = {one for match in matches for one in (match, *match.below(True, query.includes_forces))}
        self.budget.spend(len(spenders))
        return sum(one.number * one.costs.get(cost_type, 0) for one in spenders if one is not self.being_priced)

    def scope(self, name: str, here: Instance) -> Instance | None:
        """Returns the instance that a scope means from here, or None if there is none."""
        found = self.scopes.find(name, here)
        if not found and name not in SCOPES:
            self.note_if_keyword("scope", name, here)
        return found

    def note_if_keyword(self, attribute: str, value: str, here: Instance) -> None:
        """Notes a value as unsupported if it is a word. Any other is the id of something that has been deleted."""
        if not (_ID.fullmatch(value) or (here.faction and here.faction.find(value))):
            self.unsupported.setdefault(f'{attribute}="{value}"', here)

    def _note_spanning(self, scope: Instance, here: Instance) -> None:
        """A query that spans attached units is an ordinary one only while none is attached."""
        if any(one.attached for one in scope.upwards()):
            self.unsupported.setdefault("traverseAssociationGroup", here)


def _is_kind_of_force(instance: Instance, id: str) -> bool:
    return instance.role == "force" and instance.definition is not None and id in instance.definition.path
