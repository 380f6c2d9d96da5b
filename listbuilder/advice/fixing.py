"""The fewest edits that make a list legal, and among those the ones that keep the most."""

import random
from collections.abc import Callable, Hashable, Iterable
from functools import cache, partial
from itertools import count, islice
from typing import NamedTuple

from listbuilder.advice.clues import may_want_models
from listbuilder.advice.exhaustive import Combinations, Group, Variants, grouped, weight
from listbuilder.advice.judge import Judge
from listbuilder.advice.linking import Linker
from listbuilder.advice.menu import Menu
from listbuilder.advice.plans import Line, Plan, Step, edit_count, kinds_of_edit, tally, units_of, with_line
from listbuilder.advice.results import Advice, Suggestion
from listbuilder.advice.shedding import shed
from listbuilder.advice.steering import Position, Steering
from listbuilder.advice.wording import obstacles, suggestion
from listbuilder.advice.work import EDIT, MOST_LINES, MOST_SUGGESTIONS, ShouldStop, Work
from listbuilder.numbers import Number
from listbuilder.roster import Selection
from listbuilder.validator import Report

_OPENINGS = 12  # First edits that are compared, to find different ways.
_STEERED_PERCENT = 85
_GENTLE_PERCENT = 15


class Way(NamedTuple):
    edits: int
    total: Number
    plan: Plan


def fix(report: Report, *, should_stop: ShouldStop = None) -> Advice:
    """A few ways to make the list legal, the best first. For a legal list, the one way of no edits."""
    if report.verdict == "legal":
        return Advice([Suggestion([], [], report)], proven=True)
    stats = [problem for problem in report.problems if problem.code == "invalid-stat"]
    if needs := obstacles(report):
        return Advice([], proven=True, needs=[*needs, *stats])
    search, proven = _Search(Judge(report, Work(should_stop))), False
    with search.judge.work.share(_STEERED_PERCENT):
        search.steer()
    with search.judge.work.share(_GENTLE_PERCENT):
        search.keep_every_unit()
    with search.judge.work.share():
        proven = search.exhaust()
    ways = search.worth_showing()
    suggestions = [suggestion(search.judge, way.plan) for way in ways]
    best = ways[0].plan if ways else ()
    respelt = [("units", index) for index, line in enumerate(best) if _is_respelt(line)]
    return Advice(suggestions, proven, [p for p in stats if not (p.places and p.places[0].address[:2] in respelt)])


def _rank(way: Way) -> tuple[int, Number]:
    return way.edits, -way.total


def _is_respelt(line: Line) -> bool:
    return any(step.kind == "spell" for step in line.steps)


class _Search:
    def __init__(self, judge: Judge) -> None:
        self.judge = judge
        self.menu = Menu(judge=judge)
        self.ways: list[Way] = []  # The best so far, each a different idea.
        self.gentlest: Way | None = None  # One that removes no unit, however many edits that takes.

    def offer(self, plan: Plan) -> None:
        if (total := self.judge.legal_total(plan)) is None:
            return
        ranked = sorted([*self.ways, Way(edit_count(plan), total, plan)], key=_rank)
        self.ways = []
        for way in ranked:
            if not any(kinds_of_edit(better.plan) <= kinds_of_edit(way.plan) for better in self.ways):
                self.ways.append(way)
        del self.ways[MOST_SUGGESTIONS:]

    def steer(self) -> None:
        """Follows each of a few first edits to a legal list."""
        steering = Steering(self.judge, self.menu, random.Random(0))
        start = steering.position(self.judge.start)
        head_start = shed(self.judge, start.report)
        if edit_count(head_start) > 1 and (end := steering.descend(steering.position(head_start))):
            self.offer(end.plan)
        seen: set[Hashable] = {tally(units_of(start.plan))}
        ideas: dict[Hashable, Position] = {}
        for opening in islice(steering.successors(start, seen), _OPENINGS):
            self.offer(opening.plan)
            ideas.setdefault(kinds_of_edit(opening.plan), opening)
        for opening in sorted(ideas.values(), key=lambda opening: opening.trouble)[: MOST_SUGGESTIONS + 1]:
            # A name, once understood, may bring more problems to light than it clears.
            is_promising = opening.trouble < start.trouble or any(map(_is_respelt, opening.plan))
            is_worthwhile = (is_promising and bool(opening.report.units)) or not self.ways
            if opening.trouble and is_worthwhile and (end := steering.descend(opening)):
                self.offer(end.plan)
                self.offer(self._trimmed(end.plan))

    def keep_every_unit(self) -> None:
        """Removing a whole unit is often the fewest edits, and seldom what the player wants."""
        if self.ways and all(line.units for line in self.ways[0].plan):
            return
        steering = Steering(self.judge, Menu(judge=self.judge, keeps_units=True), random.Random(0))
        if end := steering.descend(steering.position(self.judge.start)):
            self.gentlest = Way(edit_count(end.plan), end.report.total, end.plan)
            self.offer(end.plan)

    def worth_showing(self) -> list[Way]:
        """The best, the rest that keep half as much or else the next best, and the gentlest if it keeps the most."""
        others = [way for way in self.ways[1:] if 2 * way.total >= self.ways[0].total]
        ways = self.ways[:1] + (others or self.ways[1:2])
        if self.gentlest and all(way.total < self.gentlest.total for way in ways):
            return sorted([*ways[: MOST_SUGGESTIONS - 1], self.gentlest], key=_rank)
        return ways

    def _trimmed(self, plan: Plan) -> Plan:
        """Without the changes that later ones made needless."""
        changed = [index for index, line in enumerate(plan[: len(self.judge.start)]) if line.steps]
        for index in changed[:_OPENINGS]:
            if self.judge.legal_total(restored := with_line(plan, index, self.judge.start[index])) is not None:
                plan = restored
        return plan

    def exhaust(self) -> bool:
        """Tries all plans of one edit, then of two, and so on. Returns whether that proved the best way the best."""
        judge, menu, linker = self.judge, self.menu, Linker(self.menu, self.judge.start)
        if len(judge.start) > MOST_LINES:
            return False
        caps = judge.caps if judge.is_additive else []
        do_links_matter = judge.reach.do_links_matter or linker.is_ambiguous

        def steps(index: int, unit: Selection) -> Iterable[Step]:
            return (*linker.steps(index, unit, do_links_matter), *menu.steps(unit))

        def groups(lines: Iterable[Line]) -> list[Group]:
            sound = (line for line in lines if not any(map(linker.dangles, line.units)))
            return grouped(judge, sound, partial(weight, judge, caps), counts_edits=True)

        @cache
        def new_units() -> Variants:
            lines = (line for entry in judge.catalog.units.values() for line in menu.new_lines(entry))
            return Variants(lines, lambda unit: [step for step in steps(-1, unit) if _shapes_new_unit(step)])

        @cache
        def pool(edits: int) -> list[Group]:
            return [*pool(edits - 1), *groups(new_units().level(edits - 1))] if edits else []

        def offer(plan: Plan, total: Number) -> None:
            idea = kinds_of_edit(plan)
            rivals = (way for way in self.ways if caps and (way.edits, -way.total) <= (edits, -total))
            judge.work.spend(EDIT)
            if not any(kinds_of_edit(way.plan) <= idea for way in rivals):
                self.offer(plan)

        variants = [Variants([line], partial(steps, index)) for index, line in enumerate(judge.start)]
        slots = [groups(variant.level(0)) for variant in variants]
        is_faulty = [not slot for slot in slots]
        faulty, depths = sum(is_faulty), [0] * len(slots)
        for edits in count(max(faulty, 1)):
            for index, variant in enumerate(variants):
                # Each other faulty line takes at least one of the edits.
                while depths[index] < edits - faulty + is_faulty[index]:
                    depths[index] += 1
                    slots[index] += groups(variant.level(depths[index]))
            Combinations(judge, caps, slots, pool, self._wants(edits, bool(caps)), offer).search(edits)
            if self.ways and self.ways[0].edits <= edits:
                break
            judge.work.spend(edits)
        # Links to new units were not tried. They need an edit that no faulty line has claimed.
        has_spare_edit = edits > max(faulty, 1)
        return not (do_links_matter and has_spare_edit) and not self._may_larger_sizes_help(has_spare_edit)

    def _may_larger_sizes_help(self, has_spare_edit: bool) -> bool:
        """Of sizes with no upper bound, only those up to what the list has were tried."""
        judge, left_out = self.judge, self.menu.left_out
        if self.menu.unbounded or not left_out:
            return bool(self.menu.unbounded)
        errors = (problem for problem in judge.report.problems if problem.severity == "error")
        amounts = {cap.query.summing for cap in judge.caps if cap.query.summing}
        return (
            has_spare_edit
            or not judge.is_additive
            or any(may_want_models(judge.reach, error) for error in errors)
            or not all(judge.floors.is_dearer_from(kind, amount, n) for kind, n in left_out for amount in amounts)
        )

    def _wants(self, edits: int, is_total_known: bool) -> Callable[[Number], bool]:
        def is_wanted(total: Number) -> bool:
            last = self.ways[-1] if len(self.ways) == MOST_SUGGESTIONS else None
            return not (is_total_known and last) or (edits, -total) < (last.edits, -last.total)

        return is_wanted


def _shapes_new_unit(step: Step) -> bool:
    """Any other edit to a new unit gives what fewer edits would."""
    return step.kind in ("add", "link")
