"""What a problem tells about the edits that may clear it."""

import math

from listbuilder.advice.plans import path_of
from listbuilder.catalog.dependencies import FormulaDependencies
from listbuilder.catalog.formulas import Formula
from listbuilder.numbers import Number
from listbuilder.problems import Problem


def miss(actual: Number | None, allowed: Number | None) -> float:
    """The weight of one problem: 1, and more the further it is from its bound."""
    return 1 if actual is None or allowed is None else 1 + math.fabs(actual - allowed) / max(math.fabs(allowed), 1)


def gap(problem: Problem) -> int:
    """How far it is from its bound, rounded up; 0 if it has none."""
    if problem.actual is None or problem.allowed is None:
        return 0
    return math.ceil(math.fabs(problem.actual - problem.allowed))


def is_excess(problem: Problem) -> bool:
    return problem.actual is not None and problem.allowed is not None and problem.actual > problem.allowed


def culprits(problem: Problem) -> list[tuple[int, ...]]:
    addresses = (place.address for place in problem.places)
    return [path_of(address) for address in addresses if len(address) > 1 and address[0] == "units"]


def wanted_labels(reach: FormulaDependencies, problem: Problem) -> set[str]:
    """The ids and tags of which more may clear it."""
    labels = _labels_in(*_levers(reach, problem))
    if problem.code.startswith("too-few") and problem.subject:
        choice = reach.catalog.choices.get(problem.subject)
        labels.update(choice.options if choice else [problem.subject])
    for effect in reversed(reach.catalog.effects.values()):
        if effect.cost or not labels.isdisjoint(effect.grants):
            labels |= _labels_in(effect.when) | (set(effect.each) if labels & set(effect.grants) else set())
    return labels


def may_want_models(reach: FormulaDependencies, problem: Problem) -> bool:
    """Whether a larger unit may clear it."""
    if problem.code == "too-many-options" and problem.subject in reach.catalog.gear:
        return True
    reads = (read for formula in _levers(reach, problem) if formula for read in formula.reads)
    return any(read.what in ("size", "gear", "stat", "cost") for read in reads)


def _levers(reach: FormulaDependencies, problem: Problem) -> list[Formula | None]:
    """The formulas behind it, but for a measure that is too high already."""
    catalog, subject = reach.catalog, problem.subject or ""
    if rule := reach.restriction_behind(problem):
        is_plain_excess = (
            is_excess(problem) and rule.measure and rule.measure.query and not rule.measure.query.condition
        )
        return [rule.when, None if is_plain_excess else rule.measure, rule.min, rule.max, rule.require]
    if problem.code == "invalid-link":
        link = catalog.links.get(subject)
        return [link.when, link.to, link.max, link.required] if link else []
    if problem.code == "over-limit":
        return [catalog.resources[subject].max]
    if entry := catalog.entries.get(subject):
        return (
            [entry.size.min, entry.size.max] if problem.code == "invalid-size" else [entry.when, entry.min, entry.max]
        )
    choice = catalog.choices.get(subject)
    return [choice.min, choice.max] if choice else []


def _labels_in(*formulas: Formula | None) -> set[str]:
    return {read.id for formula in formulas if formula for read in formula.reads if read.what == "label"}
