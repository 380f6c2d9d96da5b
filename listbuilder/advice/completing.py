"""Spending what is left: only adding to the list, and coming as near to its limit as the rules allow."""

import math
import random
from collections.abc import Callable, Collection, Iterable, Iterator
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from listbuilder import limits
from listbuilder.advice.clues import is_excess
from listbuilder.advice.drafting import Drafter, Theme
from listbuilder.advice.exhaustive import Combinations, Group, Variants, grouped, weight
from listbuilder.advice.judge import Judge
from listbuilder.advice.menu import Menu
from listbuilder.advice.plans import Line, Plan, Step, joined, link_names, units_of
from listbuilder.advice.results import Advice, Suggestion
from listbuilder.advice.wording import describe, edited, loadout, obstacles, summarized
from listbuilder.advice.work import MOST_LINES, MOST_SUGGESTIONS, ShouldStop, Work
from listbuilder.catalog.model import Catalog, Index, Named
from listbuilder.numbers import Number, exact
from listbuilder.problems import FileError, Place, Problem
from listbuilder.roster import Selection
from listbuilder.validator import Report

_ROUNDS = 4  # Drafts of each theme, unless one reaches the limit.
_DRAFTING_PERCENT = 80
_NEAR_THE_BEST = Fraction(9, 10)  # An emptier list is not worth suggesting beside it.


class Filled(NamedTuple):
    total: Number
    plan: Plan


def complete(
    report: Report,
    *,
    only: Iterable[str] = (),
    without: Iterable[str] = (),
    seed: int = 0,
    should_stop: ShouldStop = None,
) -> Advice:
    """A few different legal lists that hold this one, the fullest first.

    `only` and `without` are units, options or tags as a player types them; an unknown one raises `FileError`.
    """
    judge = Judge(report, Work(should_stop))
    wanted, unwanted = _labels(report.catalog, only), _labels(report.catalog, without)
    if needs := obstacles(report):
        return Advice([], proven=True, needs=needs)
    if (limit := report.limit) is None:
        message, advice = "the list needs a limit to be completed to", "add a line such as limit = 100, or give --limit"
        need = Problem(
            "invalid-limit", message, advice=advice, places=(Place(("limit",)),), source=report.roster.source
        )
        return Advice([], proven=False, needs=[need])
    ceiling = min(math.ceil(limit), limits.COUNT)
    menu = Menu(judge=judge, only_adds=True, only=wanted, without=unwanted, ceiling=ceiling)
    search = _Search(judge, menu, limit)
    proven = search.room < 0
    if not proven and search.best != limit:
        with judge.work.share(_DRAFTING_PERCENT):
            search.draft(random.Random(seed))
    if not proven and search.best != limit:
        with judge.work.share():
            proven = search.exhaust()
    suggestions = [_suggestion(judge, filled.plan) for filled in search.ideas()]
    errors = [problem for problem in report.problems if problem.severity == "error" and not suggestions]
    return Advice(suggestions, proven or search.best == limit, errors)


class _Search:
    def __init__(self, judge: Judge, menu: Menu, limit: Number) -> None:
        self.judge = judge
        self.menu = menu
        self.limit = limit
        self.found: dict[Theme | None, Filled] = {}  # The fullest of each theme.
        self.best = judge.report.total if judge.report.verdict == "legal" else None
        self.has_floors = judge.floors.is_never_discounted(judge.catalog.resource.id)
        self.room = limit - sum(map(self.floor, judge.start))  # At most.

    def floor(self, line: Line) -> Number:
        """The least that the line can cost, whatever is added to it or to the list."""
        catalog, floors = self.judge.catalog, self.judge.floors
        costs = (unit.count * floors.grown(unit, catalog.units, catalog.resource.id) for unit in line.units)
        return exact(sum(costs)) if self.has_floors else 0

    def ideas(self) -> list[Filled]:
        """Those with different kinds of unit; and, if those are few, those with different numbers of them."""
        if self.best is None:
            return []
        ranked = sorted(self.found.values(), key=lambda filled: -filled.total)
        near = [filled for filled in ranked if filled.total >= min(self.best * _NEAR_THE_BEST, self.best)]
        old = len(self.judge.start)

        def mix(filled: Filled) -> tuple[str, ...]:
            return tuple(sorted(line.first.id for line in filled.plan[old:]))

        mixes = list({mix(filled): filled for filled in reversed(near)}.values())
        mixes.sort(key=near.index)
        kinds = [set(mix(filled)) for filled in mixes]
        picked = sorted(range(len(mixes)), key=lambda index: kinds.index(kinds[index]) != index)[:MOST_SUGGESTIONS]
        return [mixes[index] for index in sorted(picked)] or [Filled(self.best, self.judge.start)]

    def keep(self, theme: Theme | None, total: Number, plan: Plan) -> None:
        report = self.judge.report
        is_gain = report.verdict != "legal" or total > report.total
        if is_gain and (theme not in self.found or total > self.found[theme].total):
            self.found[theme] = Filled(total, plan)
            self.best = total if self.best is None else max(self.best, total)

    def draft(self, chance: random.Random) -> None:
        drafter = Drafter(self.judge, self.menu, self.limit, chance)
        themes = list(self._themes(drafter, chance))
        for _ in range(_ROUNDS):
            for theme in themes:
                if theme not in self.found or self.found[theme].total < self.limit:
                    for plan, report, _ in drafter.draft(theme):
                        if report.verdict == "legal":
                            self.keep(theme, report.total, plan)
            if not self.found and any(map(is_excess, self.judge.report.problems)):
                return

    def _themes(self, drafter: Drafter, chance: random.Random) -> Iterator[Theme]:
        yield Theme()
        if self.judge.start:
            yield Theme(upgrades_first=True)
        categories = list(dict.fromkeys(tag.id for tag in map(self.judge.catalog.category, drafter.entries) if tag))
        favourites = categories if len(categories) > 2 else [entry.id for entry in drafter.entries]
        yield from map(Theme, chance.sample(favourites, min(len(favourites), 3)))
        yield from (Theme(units=3), Theme(units=9))

    def exhaust(self) -> bool:
        """Tries all that could beat the best so far. Returns whether that was truly all."""
        judge, menu, resource = self.judge, self.menu, self.judge.catalog.resource.id
        if len(judge.start) > MOST_LINES or not (judge.is_additive or self.has_floors):
            return False
        # Where a unit's cost depends on the others, only its floor is known before the list is checked.
        caps = judge.caps if judge.is_additive else judge.caps[:1]
        weigh = partial(weight, judge, caps) if judge.is_additive else lambda line: (self.floor(line),)

        def groups(lines: Iterable[Line], steps: Callable[[Selection], list[Step]], spent: Number) -> list[Group]:
            variants = Variants(lines, steps, lambda line: self.floor(line) - spent <= self.room)
            return grouped(judge, variants, weigh, counts_edits=False)

        slots = []
        for line in judge.start:
            slots.append(groups([line], menu.steps, self.floor(line)))
            if not slots[-1]:
                break
        bare = (line for entry in judge.catalog.units.values() for line in menu.new_lines(entry) if all(slots))
        new = groups(bare, lambda unit: [step for step in menu.steps(unit) if step.kind == "add"], 0)
        pool = [group for group in new if group.figures[0] > 0]  # Of the others, there might be no end.
        costs = (group.figures[0] for slot in (*slots, pool) for group in slot)
        most = _highest_multiple(self.limit, costs) if judge.is_additive else self.limit

        def offer(plan: Plan, _: Number) -> None:
            if (total := judge.legal_total(plan)) is not None:
                self.keep(None, total, plan)

        def is_wanted(total: Number) -> bool:
            return self.best is None or (total if judge.is_additive else most) > self.best

        Combinations(judge, caps, slots, lambda _: pool, is_wanted, offer, lambda: not is_wanted(most)).search(0)
        too_dear = (self.has_floors and judge.floors.own(kind, resource, n) > self.limit for kind, n in menu.left_out)
        return len(pool) == len(new) and all(too_dear) and not menu.unbounded and not judge.reach.do_links_matter


def _highest_multiple(limit: Number, costs: Iterable[Number]) -> Number:
    """Where everything costs a multiple of five, so does the list."""
    fractions = list(map(Fraction, costs))
    scale = math.lcm(*(cost.denominator for cost in fractions))
    step = Fraction(math.gcd(*(int(cost * scale) for cost in fractions)), scale)
    return limit // step * step if step else 0


def _suggestion(judge: Judge, plan: Plan) -> Suggestion:
    """A new unit is told as a whole, with its options, and twins share a line."""
    old = len(judge.start)
    units, kept = units_of(plan), sum(len(line.units) for line in plan[:old])
    order = {id: position for position, id in enumerate(judge.catalog.units)}
    new: tuple[Selection, ...] = ()
    for unit in sorted(units[kept:], key=lambda unit: order[unit.id]):
        new = joined(new, unit, len(new))
    report = edited(judge, (*units[:kept], *new))
    names = link_names(plan[old:]).items()
    named = [
        f'name unit {index + 1} "{name}"' for index, name in names if index < old and plan[index].first.name != name
    ]
    added = [f"add {loadout(unit)}" for unit in report.units[kept:]]
    return summarized([*describe(judge, plan[:old]), *named, *added], report)


def _labels(catalog: Catalog, names: Iterable[str]) -> Collection[str]:
    labels: set[str] = set()
    for name in names:
        known = Index[Named]({**catalog.entries, **catalog.tags})
        if not (matches := known.matches(name)):
            message = f'"{name}" is not a unit, an option or a tag of {catalog.name.local(None)}'
            raise FileError(Problem("unknown-reference", message, advice=known.advise(name)))
        labels.update(match.id for match in matches)
    return labels
