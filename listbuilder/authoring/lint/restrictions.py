"""Finds restrictions that can never fail or that count in the wrong place, and so give a wrong verdict."""

from collections.abc import Iterator

from listbuilder.authoring.lint.findings import Finding, Inspection
from listbuilder.authoring.structure import own_labels
from listbuilder.catalog.formulas import Formula, Query
from listbuilder.catalog.formulas.tree import Aggregate, Operation
from listbuilder.catalog.model import Restriction
from listbuilder.messages import either
from listbuilder.numbers import Number

_Mistake = tuple[str, str, str]
"""The restriction's key that is wrong, what is wrong with it, and what to do."""


def find_ineffective_restrictions(inspection: Inspection) -> Iterator[Finding]:
    """Warns of each restriction that does not check what its author probably meant."""
    for restriction in inspection.catalog.restrictions.values():
        mistakes = list(_subtraction_as_condition(restriction))
        if (measure := restriction.measure) and measure.query:
            mistakes += _wrong_bounds(restriction, measure, measure.query)
            mistakes += _counts_of_the_list(inspection, restriction, measure, measure.query)
        mistakes += _requirements_of_the_list(inspection, restriction)
        for key, message, advice in mistakes:
            yield Finding(("restrictions", restriction.id, key), "doubtful-formula", message, advice)


def _subtraction_as_condition(restriction: Restriction) -> Iterator[_Mistake]:
    """Finds a `require` such as "3 - count()", which lacks a comparison."""
    match restriction.require and restriction.require.tree:
        case Operation("-"):
            yield "require", "this is a number, which holds unless it is exactly 0", "compare it, as with >= 0"


def _wrong_bounds(restriction: Restriction, measure: Formula, query: Query) -> Iterator[_Mistake]:
    """Finds a bound such as 0.25 that is meant as a share, and "at least one" checked only where there is one."""
    for key, bound in (("min", restriction.min), ("max", restriction.max)):
        if bound and isinstance(bound.constant, Number) and 0 < bound.constant < 1:
            yield key, f"{bound.text} is an amount here, not a share", f'for a share, write "limit * {bound.text}"'
    each, scope = set(restriction.each or ()), min(measure.scopes)
    counts_itself = scope == "kind" or (scope == "list" and query.labels is not None and each <= query.labels)
    is_one_asked = restriction.min and restriction.min.constant == 1 and not (query.summing or query.conditions)
    if each and counts_itself and is_one_asked and not (scope == "kind" and query.labels):
        message = f"this is checked for each {either(sorted(each))}, so a list with none passes"
        yield "min", message, 'leave out "each", and count in the whole list'


def _counts_of_the_list(
    inspection: Inspection, restriction: Restriction, measure: Formula, query: Query
) -> Iterator[_Mistake]:
    """Finds a bound on each unit's options, or on each force's units, whose measure counts in the whole list."""
    each, labels = set(restriction.each or ()), query.labels
    if not (each and labels and measure.text.startswith(("count", "total"))) or labels & each:
        return
    counted = [entry for entry in inspection.catalog.entries.values() if labels & own_labels(entry)]
    is_bound_by_list = any(bound and "list" in bound.scopes for bound in (restriction.min, restriction.max))
    is_for_forces = _is_for_forces(inspection, restriction)
    if counted and (is_for_forces or not any(entry.is_unit for entry in counted)) and not is_bound_by_list:
        message = f"{measure.text} counts in the whole list, not in each {either(sorted(each))}"
        yield "measure", message, f"write this.{measure.text}; or list.{measure.text} if this is meant"


def _requirements_of_the_list(inspection: Inspection, restriction: Restriction) -> Iterator[_Mistake]:
    """Finds a requirement of each force that never looks at the force, as its `count` or `total` lacks `this.`."""
    if (require := restriction.require) and require.scopes == {"list"} and _is_for_forces(inspection, restriction):
        each = set(restriction.each or ())
        for reading in require.readings:
            if (
                isinstance(reading, Aggregate)
                and not reading.scope.is_written
                and each.isdisjoint(reading.query.labels or ())
            ):
                written = require.text_of(reading)
                message = f"{written} counts in the whole list, not in each {either(sorted(each))}"
                yield "require", message, f"write this.{written}; or list.{written} if this is meant"


def _is_for_forces(inspection: Inspection, restriction: Restriction) -> bool:
    """Whether all that the restriction's `each` names are kinds of force, or their tags."""
    labels = {label for force in inspection.catalog.forces.values() for label in own_labels(force)}
    return bool(restriction.each) and labels.issuperset(restriction.each or ())
