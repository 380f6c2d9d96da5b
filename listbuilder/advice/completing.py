"""Finds ways to spend what is left: only adding to the list, and coming as near to its limit as the rules allow."""

import math
import random
from collections.abc import Iterable

from listbuilder import limits
from listbuilder.advice.budget import WORK_FOR_FINISHING, ShouldStop, WorkBudget
from listbuilder.advice.completion_search import CompletionSearch
from listbuilder.advice.descriptions import describe_completion
from listbuilder.advice.diagnosis import blocking_errors, errors_of
from listbuilder.advice.evaluator import PlanEvaluator
from listbuilder.advice.labels import labelled_completions
from listbuilder.advice.plans import units_of
from listbuilder.advice.results import Advice
from listbuilder.advice.unit_edits import EditGenerator
from listbuilder.advice.usefulness import Harm
from listbuilder.catalog.model import Index, Named
from listbuilder.messages import Message
from listbuilder.problems import FileError, Place, Problem
from listbuilder.validator import Report

_BUILDING_PERCENT = 80


def complete(
    report: Report,
    *,
    only: Iterable[str] = (),
    without: Iterable[str] = (),
    seed: int = 0,
    should_stop: ShouldStop = None,
) -> Advice:
    """Returns a few different legal lists that hold all of this one, the fullest first.

    They add no model that the report's collection lacks. `only` and `without` are units, options or tags as a
    player types them; an unknown one raises `FileError`.
    """
    wanted, unwanted = _ids_named(report, only), _ids_named(report, without)
    if blocking := blocking_errors(report):
        return Advice([], proven=True, needs=blocking)
    if (limit := report.limit) is None:
        return Advice([], proven=False, needs=[_missing_limit(report)])
    budget = WorkBudget(should_stop)
    if report.catalog.has_opaque_rules:
        from listbuilder.advice.battlescribe.completing import find_completions  # It is slow to load.

        return find_completions(report, wanted, unwanted, random.Random(seed), budget)
    generator = EditGenerator(
        evaluator=PlanEvaluator(report, budget, may_lack=report.stock.missing if report.stock else 0),
        only_adds=True,
        only=wanted,
        without=unwanted,
        size_ceiling=min(math.ceil(limit), limits.COUNT),
    )
    search = CompletionSearch(generator, limit)
    proven = search.most_to_spend < 0
    if not proven and search.best_total != limit:
        with budget.stage(_BUILDING_PERCENT):
            search.build_armies(random.Random(seed))
    if not proven and search.best_total != limit:
        with budget.stage():
            proven = search.search_exhaustively()
    plans, harms = search.worth_showing(), list[Harm]()
    budget.renew(WORK_FOR_FINISHING)
    with budget.stage():
        for number, plan in enumerate(plans):
            plans[number] = search.usefulness.with_followers(plan)
        harms = [search.usefulness.harm(units_of(plan)) for plan in plans]
    suggestions = labelled_completions(report, [describe_completion(report, plan) for plan in plans], plans, harms)
    return Advice(suggestions, proven or search.best_total == limit, [] if suggestions else errors_of(report))


def nameable(report: Report) -> Index[Named]:
    """Returns what `only` and `without` may name. Of BattleScribe data, only the list's own factions are read."""
    catalog = report.catalog
    if catalog.has_opaque_rules:
        units = {unit.id: unit for force in report.forces for unit in force.unit_offers}
        return Index[Named]({**units, **catalog.tags})
    return Index[Named]({**catalog.entries, **catalog.forces, **catalog.tags})


def _ids_named(report: Report, names: Iterable[str]) -> set[str]:
    """Returns the ids of the units, options and tags that the player named."""
    catalog, ids = report.catalog, set[str]()
    for name in names:
        known = nameable(report)
        if not (matches := known.matches(name)):
            wording = Message('"{name}" is not a unit, an option or a tag of {game}', name=name, game=catalog.name)
            problem = Problem("unknown-reference", wording, advice=known.advise(name))
            raise FileError(problem.in_language(report.requested_language))
        ids.update(match.id for match in matches)
    return ids


def _missing_limit(report: Report) -> Problem:
    return Problem(
        "invalid-limit",
        Message("the list needs a limit to be completed to"),
        advice=Message("add a line such as limit = 100, or give --limit"),
        places=(Place(("limit",)),),
        source=report.roster.source,
        language=report.requested_language,
    )
