"""Says which facts of the list made a modifier apply, or kept it from applying."""

from collections.abc import Iterable, Iterator

from listbuilder.catalog.battlescribe.entries import ANY
from listbuilder.catalog.battlescribe.game import Game
from listbuilder.catalog.battlescribe.rules import (
    COMPARISONS,
    Condition,
    ConditionGroup,
    Constraint,
    DataQuery,
    Modifier,
    Test,
)
from listbuilder.files.decoding import clean_line
from listbuilder.messages import Layout, Message, Plural, Wording, all_of
from listbuilder.numbers import Number
from listbuilder.validator.battlescribe.changes import changed_number
from listbuilder.validator.battlescribe.evaluation import Evaluation
from listbuilder.validator.battlescribe.instances import Instance

_MOST_FACTS = 4
_SIGNS = dict(zip(COMPARISONS, "≥≤><=≠", strict=True))
_OPPOSITES = dict(zip("≥≤><=≠", "<>≤≥≠=", strict=True))


class Causes:
    """Words the facts of one list, as in "Levy has 5 × model"."""

    def __init__(self, game: Game, evaluation: Evaluation) -> None:
        self._game = game
        self._evaluation = evaluation
        self._queries = evaluation.queries

    def of_hiding(self, instance: Instance) -> Wording:
        """Gives the facts behind the last modifier that hides the instance, or behind those that would show it."""
        candidates = self._evaluation.candidates(instance, "hidden")
        last = self._joined((one.modifier, one.asker) for one in self._evaluation.applying(candidates)[-1:])
        return last or self._joined(pair for pair in candidates if pair[0].value.lower() not in ("true", "1"))

    def of_bound(self, owner: Instance, constraint: Constraint, is_over: bool) -> Wording:
        """Gives the facts behind the modifiers that changed a bound, or else behind those that would ease it.

        Data has many exceptions to a bound that few lists could use. So one that does not apply is named only where it
        would allow what is now forbidden outright, or where the list has some of what it counts.
        """
        candidates, base = self._evaluation.candidates(owner, constraint.id), constraint.value
        if applied := self._joined((one.modifier, one.asker) for one in self._evaluation.applying(candidates)):
            return applied
        easing = (pair for pair in candidates if _eases(pair[0], base, is_over))
        return self._joined(pair for pair in easing if (is_over and base == 0) or self._is_under_way(*pair))

    def of_modifier(self, modifier: Modifier, asker: Instance) -> Wording:
        return self._joined([(modifier, asker)])

    def place(self, scope: Instance) -> Wording:
        """Names the scope of a query."""
        if scope.role == "part" and not scope.definition and scope.primary:
            return Message("{category} in {force}", category=self.name(scope.primary, scope), force=scope.node.title)
        return scope.node.title

    def name(self, id: str, here: Instance) -> Wording:
        """Names what a query matches."""
        faction = here.faction
        if id in self._game.data.catalogues:
            return self._game.data.catalogues[id].title
        if faction and id in faction.categories:
            return faction.categories[id].name
        element = faction and faction.find_any(id)
        return clean_line(element.get("name")) or id if element else id

    def measured(self, query: DataQuery, amount: Number, what: Wording | None) -> Wording:
        """Gives an amount of what a query measures, as in `3 × Guard` or `120 pts of Heroes`."""
        resource = self._game.resources.get(query.cost_type)
        if query.is_share:
            return Layout("{amount}% {what}", amount=round(amount), what=what or "")
        if resource:
            spent = resource.amount(amount)
            return Message("{amount} in {what}", amount=spent, what=what) if what else spent
        if what:
            return Layout("{number} × {name}", number=amount, name=what)
        if query.field == "forces":
            return Plural("{count} force", "{count} forces", count=amount)
        return Plural("{count} selection", "{count} selections", count=amount)

    def _is_under_way(self, modifier: Modifier, here: Instance) -> bool:
        """Tells whether a modifier waits only for more of something that the list has, as in "one for every five"."""
        tests = (test for gate in modifier.gates for test in gate.tests)
        failing = [test for test in tests if not self._queries.holds(test, here)]
        if not failing:
            return any(self._queries.amount(one.query, here) for gate in modifier.gates for one in gate.repeats)
        return all(
            isinstance(test, Condition)
            and test.type in ("atLeast", "greaterThan")
            and self._queries.tested_amount(test, here)
            for test in failing
        )

    def _joined(self, modifiers: Iterable[tuple[Modifier, Instance]]) -> Wording:
        facts = list(dict.fromkeys(fact for modifier, asker in modifiers for fact in self._facts(modifier, asker)))
        return all_of(facts, _MOST_FACTS) if facts else ""

    def _facts(self, modifier: Modifier, here: Instance) -> Iterator[Wording]:
        tests = [test for gate in modifier.gates for test in gate.tests]
        failing = [test for test in tests if not self._queries.holds(test, here)]
        for test in failing or tests:
            yield from self._decisive(test, here)
        repeats = [] if failing else [repeat.query for gate in modifier.gates for repeat in gate.repeats]
        amounts = [(query, amount) for query in repeats if (amount := self._queries.amount(query, here)) is not None]
        for query, amount in [pair for pair in amounts if pair[1]] or amounts:  # Repeats add, so a 0 says little.
            yield self._amount_fact(query, here, amount)

    def _decisive(self, test: Test, here: Instance) -> Iterator[Wording]:
        """Yields the facts that decide a test. In a group, those are the members that come out as the group does."""
        holds = self._queries.holds(test, here)
        if isinstance(test, ConditionGroup):
            for member in test.members:
                if self._queries.holds(member, here) == holds:
                    yield from self._decisive(member, here)
        elif test.type in _SIGNS:
            amount = self._queries.tested_amount(test, here)
            if amount is not None:
                yield self._compared(test, here, amount, holds)
        elif test.type in ("instanceOf", "notInstanceOf"):
            yield self._instance_fact(test.query, here)

    def _compared(self, test: Condition, here: Instance, amount: Number, holds: bool) -> Wording:
        """Gives the amount, with the number that it was compared with unless only its presence matters."""
        fact = self._amount_fact(test.query, here, amount, is_counted=test.members is not None)
        if test.value <= 1 and test.query.field in ("selections", "forces"):
            return fact
        sign = _SIGNS[test.type] if holds else _OPPOSITES[_SIGNS[test.type]]
        return fact if sign == "=" else Layout("{fact} ({sign} {value})", fact=fact, sign=sign, value=test.value)

    def _amount_fact(self, query: DataQuery, here: Instance, amount: Number, is_counted: bool = False) -> Wording:
        if query.reads_limit:
            if amount < 0:
                return Message("the list has no limit")
            return Message("the limit is {limit}", limit=self.measured(query, amount, None))
        scope = self._queries.scope(query.scope, here) or self._queries.roster
        what = None if query.child in ("", ANY) or is_counted else self.name(query.child, here)
        if what and not amount:
            if any(one.definition and what == one.definition.name for one in scope.below(True, True)):
                # Translators: the list has something of this name, but not in the place where the rule looks for it.
                return Message("{holder} has no {choice} where this rule looks", holder=self.place(scope), choice=what)
            return Message("{holder} has no {choice}", holder=self.place(scope), choice=what)
        return Message("{holder} has {taken}", holder=self.place(scope), taken=self.measured(query, amount, what))

    def _instance_fact(self, query: DataQuery, here: Instance) -> Wording:
        what, is_instance = self.name(query.child, here), self._queries.is_instance(query, here)
        if query.scope == "primary-catalogue":
            return Message("the faction is {faction}", faction=here.faction.name if here.faction else "?")
        if query.scope == "ancestor":
            if is_instance:
                return Message("it is within {what}", what=what)
            return Message("it is not within {what}", what=what)
        scope = self._queries.scope(query.scope, here) or here
        if is_instance and scope.definition and query.child in scope.definition.path:
            return Message("it is within {what}", what=what)
        subject = scope.definition.name if scope.definition and not scope.number else self.place(scope)
        if is_instance:
            return Message("{selection} counts as {what}", selection=subject, what=what)
        return Message("{selection} does not count as {what}", selection=subject, what=what)


def _eases(modifier: Modifier, bound: Number, is_maximum: bool) -> bool:
    changed = changed_number(bound, modifier, 1)
    return changed is not None and (changed == -1 or (changed > bound if is_maximum else changed < bound))
