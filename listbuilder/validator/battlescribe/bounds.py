"""Measures a constraint: its bound after modifiers, and the amount that it bounds."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from listbuilder.catalog.battlescribe.entries import ANY
from listbuilder.catalog.battlescribe.rules import Constraint
from listbuilder.numbers import Number, exact
from listbuilder.validator.battlescribe.evaluation import Evaluation
from listbuilder.validator.battlescribe.instances import Instance
from listbuilder.validator.battlescribe.queries import Queries


class Measured(NamedTuple):
    """One constraint in one place, with the amount that the list has there."""

    constraint: Constraint
    owner: Instance
    scope: Instance
    matches: Sequence[Instance]
    amount: Number
    bound: Number | None  # It is None where the bound is a share of a limit that the list lacks.
    counts_all: bool  # Everything in the scope is counted, and not only the owner.

    @property
    def is_over(self) -> bool:
        # Real data takes some maximums below zero to forbid an entry, which a list without it has obeyed.
        is_bounded = self.constraint.type != "min" and bool(self.matches)
        return is_bounded and self.bound is not None and self.amount > self.bound

    @property
    def is_under(self) -> bool:
        return self.constraint.type != "max" and self.bound is not None and self.amount < self.bound

    @property
    def gap(self) -> Number:
        """How far the amount is from the bound."""
        return max(self.amount - (self.bound or 0), (self.bound or 0) - self.amount)


def measure(evaluation: Evaluation, constraint: Constraint, owner: Instance) -> Measured | None:
    """Returns None if the constraint sets no bound here."""
    queries, query = evaluation.queries, constraint.query
    if constraint.fault:
        queries.unsupported.setdefault(constraint.fault, owner)
        return None
    bound = evaluation.bound(constraint, owner)
    if bound is None or (constraint.type == "min" and bound <= 0 and query.field == "selections"):
        return None
    if not (scope := _scope(queries, constraint, owner)):
        return None
    if query.is_percent and query.reads_limit:
        limit = queries.limits.get(query.cost_type)
        bound = None if limit is None else exact(Fraction(bound * limit, 100))
    counts_all = scope is owner and not query.child and query.field != "forces"
    matches = _matches(queries, constraint, owner, scope, counts_all)
    return Measured(constraint, owner, scope, matches, queries.measure(scope, query, matches, owner), bound, counts_all)


def _scope(queries: Queries, constraint: Constraint, owner: Instance) -> Instance | None:
    assert owner.definition
    name, kind = constraint.query.scope, owner.definition.kind
    # A group or a category is no node, so what it holds stands in its parent.
    if name == "self" and kind in ("group", "category"):
        return owner.parent
    if name == "force" and kind in ("entry", "group") and queries.is_new_recruit and not constraint.query.is_shared:
        return owner.parent
    return queries.scope(name, owner)


def _matches(
    queries: Queries, constraint: Constraint, owner: Instance, scope: Instance, counts_all: bool
) -> Sequence[Instance]:
    assert owner.definition
    query, is_force = constraint.query, owner.role == "force"
    if is_force and query.field == "selections" and not query.child:
        # A force is no selection, so its bound is on its units. Real data never means their options too.
        query = query._replace(includes_selections=False)
    if counts_all or query.child:
        return queries.matches(scope, query, query.child or ANY)
    if is_force:
        # An inner force counts itself, whatever its query says.
        reaching = query if owner.parent is scope else query._replace(includes_forces=True)
        forces = queries.matches(scope, reaching, owner.definition.id)
        return [unit for force in forces for unit in force.children] if query.field == "selections" else forces
    matches = queries.matches(scope, query, owner.definition.id)
    if owner.offer and not query.is_shared:
        path = owner.path
        return [one for one in matches if one.offer and path in map(one.path_of, (one.offer, *one.offer.around))]
    return matches
