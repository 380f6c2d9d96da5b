"""Works out from a problem's code, subject and figures which edits may clear it."""

import math

from listbuilder.advice.plans import path_of
from listbuilder.catalog.dependencies import FormulaDependencies
from listbuilder.catalog.formulas import Formula
from listbuilder.catalog.model import Entry
from listbuilder.numbers import Number
from listbuilder.problems import Problem
from listbuilder.validator import Report

_ABOUT_THE_FILE = ("invalid-limit", "wrong-catalog", "unread-line")


def errors_of(report: Report) -> list[Problem]:
    return [problem for problem in report.problems if problem.severity == "error"]


def blocking_errors(report: Report) -> list[Problem]:
    """Returns the errors that no edit to the units can clear, such as a line that could not be read."""
    return [
        error
        for error in errors_of(report)
        if error in report.roster.remarks or (error.code in _ABOUT_THE_FILE and error.subject is None)
    ]


def penalty_for(actual: Number | None, allowed: Number | None) -> float:
    """Scores one problem. It counts 1, plus the share of its bound by which it misses that bound."""
    return 1 if actual is None or allowed is None else 1 + math.fabs(actual - allowed) / max(math.fabs(allowed), 1)


def distance_to_bound(problem: Problem) -> int:
    """Returns how much is too much or too little, rounded up. A problem without figures gives 0."""
    if problem.actual is None or problem.allowed is None:
        return 0
    return math.ceil(math.fabs(problem.actual - problem.allowed))


def is_excess(problem: Problem) -> bool:
    """Tells whether the problem is that the list has too much of something."""
    return problem.actual is not None and problem.allowed is not None and problem.actual > problem.allowed


def is_fault_of_kind(dependencies: FormulaDependencies, problem: Problem) -> bool:
    """Tells whether the problem is with what its units are, as opposed to how they are built or the list's total."""
    if dependencies.restriction_behind(problem):
        return problem.actual is None or is_excess(problem)
    return problem.code in ("banned", "too-many-units", "wrong-faction", "unknown-unit", "not-owned")


def is_missing_choice(problem: Problem) -> bool:
    """Tells whether the list lacks a force, or the list or a force lacks an option such as a faction."""
    return problem.code in ("too-few-forces", "too-few-options") and not blamed_paths(problem)


def is_misfit(problem: Problem) -> bool:
    """Tells whether another faction may clear the problem. A name that factions share is unknown without one."""
    return problem.code == "wrong-faction" or (problem.code == "unknown-unit" and problem.subject is None)


def blamed_paths(problem: Problem) -> list[tuple[int, ...]]:
    """Returns the paths of the units and options that the problem points at."""
    addresses = (place.address for place in problem.places)
    return [path_of(address) for address in addresses if len(address) > 1 and address[0] == "units"]


def helpful_labels(dependencies: FormulaDependencies, problem: Problem) -> set[str]:
    """Returns the ids and tags of the units, options and forces that it may help to add."""
    catalog = dependencies.catalog
    labels = _labels_read_by(*_formulas_behind(dependencies, problem))
    if problem.code.startswith("too-few") and problem.subject:
        choice = catalog.choices.get(problem.subject)
        labels.update(choice.options if choice else [problem.subject])
    if problem.code == "wrong-faction":
        labels.update((catalog.entries.get(problem.subject or "") or catalog.forces[problem.subject or ""]).factions)
    # Whatever sets off an effect may help too, if the effect changes a cost or grants a helpful tag.
    for effect in reversed(catalog.effects.values()):
        if not labels.isdisjoint(effect.grants):
            labels |= _labels_read_by(effect.when) | {*effect.each, *effect.factions}
        elif effect.cost:
            labels |= _labels_read_by(effect.when)
    return labels


def may_need_more_models(dependencies: FormulaDependencies, problem: Problem) -> bool:
    """Tells whether making a unit larger may clear the problem."""
    if problem.code == "too-many-options" and problem.subject in dependencies.catalog.gear:
        return True
    reads = (read for formula in _formulas_behind(dependencies, problem) if formula for read in formula.reads)
    return any(read.what in ("size", "gear", "stat", "cost") for read in reads)


def _formulas_behind(dependencies: FormulaDependencies, problem: Problem) -> list[Formula | None]:
    """Returns the formulas that gave the problem, except a plain sum that is too high, which adding cannot help."""
    catalog, subject = dependencies.catalog, problem.subject or ""
    if rule := dependencies.restriction_behind(problem):
        is_plain_sum = rule.measure and rule.measure.query and not rule.measure.query.conditions
        measure = None if is_plain_sum and is_excess(problem) else rule.measure
        return [rule.when, measure, rule.min, rule.max, rule.require]
    if problem.code == "invalid-link":
        link = catalog.links.get(subject)
        return [link.when, link.to, link.max, link.required] if link else []
    if problem.code == "over-limit":
        return [catalog.resources[subject].max]
    original = catalog.entries.get(subject) or catalog.forces.get(subject) or catalog.choices.get(subject)
    if isinstance(original, Entry) and problem.code == "invalid-size":
        return [original.size.min, original.size.max]
    offers = [original, *(variant for variant in catalog.variants if variant.id == subject)] if original else []
    conditions = [offer.when for offer in offers if isinstance(offer, Entry)]
    return [*conditions, *(bound for offer in offers for bound in (offer.min, offer.max))]


def _labels_read_by(*formulas: Formula | None) -> set[str]:
    return {read.id for formula in formulas if formula for read in formula.reads if read.what == "label"}
