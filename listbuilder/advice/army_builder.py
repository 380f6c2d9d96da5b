"""Fills a list at random for `complete` as a player might: whole units first, then small additions up to the limit."""

import math
import random
from collections import Counter
from collections.abc import Iterator
from itertools import filterfalse, islice
from typing import NamedTuple, TypeVar

from listbuilder.advice.budget import WORK_PER_EDIT
from listbuilder.advice.diagnosis import helpful_labels, is_excess, is_misfit, is_missing_choice
from listbuilder.advice.evaluator import CapSums
from listbuilder.advice.force_edits import ForceEditGenerator
from listbuilder.advice.greedy import CheckedPlan, GreedySearch, LineUpdate
from listbuilder.advice.holders import Destination, Holder, chosen_ids
from listbuilder.advice.plans import Plan, PlanLine, unit_positions, with_line
from listbuilder.advice.regrouping import Regrouper
from listbuilder.advice.unit_builder import UnitBuilder
from listbuilder.advice.unit_edits import EditGenerator
from listbuilder.advice.usefulness import Usefulness
from listbuilder.catalog.model import Entry
from listbuilder.numbers import Number
from listbuilder.validator import Report

_MOST_FAILURES = 8  # A phase ends when this many additions in a row do not fit.
_TOP_UP_SAMPLE = 12  # A top-up looks at this many of the list's units, and as many kinds of new unit.
_MOST_ENTRIES = 60  # Of a larger catalog, only a sample of units is weighed for each pick.
_MOST_FAVOURITES = 3
_MOST_PLACES = 3  # A new unit is tried in no more of the list's forces than this, and then in a new one.
_CHANCE_DESPITE_WEAKNESS = 0.4  # A unit that was picked is taken this often, for each weakness that it has.
_LARGEST_SHARE = 1 / 3  # A top-up enlarges no unit beyond this share of the limit.

Sampled = TypeVar("Sampled")


class ArmyStyle(NamedTuple):
    """What sets one random army apart from the others."""

    favourite: str | None = None  # This tag or unit is picked more often.
    unit_count: int = 6  # New units are sized so that about this many would fill the limit.
    upgrades_first: bool = False  # The player's own units are improved before any is added.


class ArmyBuilder:
    """Builds fuller lists from the player's own, with the additions that `generator` allows."""

    def __init__(self, generator: EditGenerator, usefulness: Usefulness, limit: Number, rng: random.Random) -> None:
        self._usefulness = usefulness
        self._generator = generator
        self._evaluator = generator.evaluator
        self._limit = limit
        self._rng = rng
        self._entries = generator.addable_units()
        self._unit_builder = UnitBuilder(generator, usefulness, rng)
        self._error_search = GreedySearch(generator, rng)
        self._warning_search = GreedySearch(generator, rng, heeds_warnings=True)  # Its penalties score every plan here.
        self._may_clear_warnings = True

    def styles(self) -> list[ArmyStyle]:
        """Returns the styles to try: mixed, upgraded, some with a favourite, few large units, and many small ones."""
        categories = list(dict.fromkeys(tag.id for tag in map(self._evaluator.catalog.category, self._entries) if tag))
        favourites = categories if len(categories) > 2 else [entry.id for entry in self._entries]
        return [
            ArmyStyle(),
            *([ArmyStyle(upgrades_first=True)] if self._evaluator.report.units else []),
            *map(ArmyStyle, self._rng.sample(favourites, min(len(favourites), _MOST_FAVOURITES))),
            ArmyStyle(unit_count=3),
            ArmyStyle(unit_count=9),
        ]

    def build(self, style: ArmyStyle) -> Iterator[CheckedPlan]:
        """Yields the list after each addition. Not all of these lists are legal."""
        current = self._with_choices(self._warning_search.check(self._evaluator.start))
        if current.plan != self._evaluator.start:
            yield current
        if style.upgrades_first:
            for upgraded in self._top_up(current, with_new_units=False):
                current = upgraded
                yield current
        failures = 0
        while failures < _MOST_FAILURES:
            if larger := self._with_new_unit(current, style, is_small=failures > _MOST_FAILURES // 2):
                current, failures = self._without_warnings(larger), 0
                yield current
                continue
            failures += 1
            if failures == _MOST_FAILURES and not self._evaluator.accepts(current.report):
                if not (legal := self._without_errors(current)):
                    return
                current, failures = legal, 0
                yield current
        yield from self._top_up(current, with_new_units=True)

    def _with_choices(self, current: CheckedPlan) -> CheckedPlan:
        """Adds the faction, forces and other choices that the list lacks, at random among those that suit its units."""
        for _ in range(_MOST_FAILURES):
            errors = self._error_search.problems(current.report)
            missing = next((error for error in errors if is_missing_choice(error) or is_misfit(error)), None)
            plans = Regrouper(self._generator, current.plan, current.report, missing).keeping_units() if missing else ()
            if not (checked := list(map(self._warning_search.check, plans))):
                break
            self._rng.shuffle(checked)
            current = min(checked, key=lambda one: sum(is_misfit(p) or is_excess(p) for p in one.report.problems))
        self._evaluator.assume_choices_of(current.plan)
        return current

    def _without_errors(self, current: CheckedPlan) -> CheckedPlan | None:
        """Adds whatever makes the list legal, or returns None if that is not found."""
        solved = self._error_search.solve(self._error_search.check(current.plan))
        return self._warning_search.check(solved.plan) if solved else None

    def _without_warnings(self, current: CheckedPlan) -> CheckedPlan:
        """Adds whatever clears a legal list's warnings. After one failure it stops trying, to save the budget."""
        if current.penalty and self._evaluator.accepts(current.report) and self._may_clear_warnings:
            solved = self._warning_search.solve(current)
            self._may_clear_warnings = solved is not None
            return solved or current
        return current

    def _with_new_unit(self, current: CheckedPlan, style: ArmyStyle, is_small: bool) -> CheckedPlan | None:
        """Adds one random unit. Returns None if it does not fit or does not improve the list."""
        report = current.report
        errors = self._error_search.problems(report) if report.units else []
        helpful = {label for error in errors for label in helpful_labels(self._evaluator.dependencies, error)}
        forces = ForceEditGenerator(self._generator, report)
        entries = self._pick_entries(current, forces, style, 1, helpful)
        target = self._limit / style.unit_count * self._rng.uniform(0.7, 1.4) / (2 if is_small else 1)
        for place in self._places(forces, entries[0]) if entries else ():
            line = self._unit_builder.build(entries[0], place, target, self._limit - report.total, report)
            if line is None or not self._fits_caps(report, self._evaluator.estimate(line.units)):
                return None
            is_wanted = helpful or style.favourite == entries[0].id or self._usefulness.is_leader(entries[0])
            weaknesses = 0 if is_wanted else self._usefulness.weaknesses(line.units[0])
            if weaknesses and self._rng.random() > _CHANCE_DESPITE_WEAKNESS**weaknesses:
                return None
            if larger := self._with_line(current, line, bool(errors)):
                return larger
        return None

    def _places(self, forces: ForceEditGenerator, entry: Entry) -> list[Destination]:
        """Returns where to try a new unit: in a few of the places that the list has, and then in one new force."""
        homes = forces.homes(entry)
        if len(homes) > 1:
            self._rng.shuffle(homes)
        existing = [place for place in homes if not place.new_forces]
        if any(place.within is None for place in existing):  # No force need be started for it.
            return sorted(existing, key=lambda place: place.within is not None)[:_MOST_PLACES]
        new = sorted((place for place in homes if place.new_forces), key=lambda place: len(place.new_forces))
        return [*existing[:_MOST_PLACES], *new[:1]]

    def _with_line(self, current: CheckedPlan, line: PlanLine, has_errors: bool) -> CheckedPlan | None:
        """Adds the line, with whatever it needs. Returns None if that does not improve the list."""
        plan, report, penalty = current
        larger = self._warning_search.check(with_line(plan, len(plan), line))
        if not report.units:
            larger = self._with_choices(larger)
        new_errors = [] if has_errors else self._error_search.problems(larger.report)
        has_excess = any(is_excess(error) or error.code == "wrong-faction" for error in new_errors)
        if not report.units:  # An empty list's report holds back its other problems, so its penalty says nothing.
            return None if has_excess else larger
        if new_errors and not has_excess:  # The new unit may only lack a link, or another unit.
            larger = self._without_errors(larger) or larger
        is_better = larger.penalty < penalty if has_errors else larger.report.total > report.total
        return larger if is_better and larger.penalty <= penalty else None

    def _pick_entries(
        self, current: CheckedPlan, forces: ForceEditGenerator, style: ArmyStyle, most: int | None, helpful: set[str]
    ) -> list[Entry]:
        """Picks `most` affordable kinds of unit at random, or all. If any has a helpful label, it keeps to those."""
        evaluator, catalog, entries, report = self._evaluator, self._evaluator.catalog, self._entries, current.report
        if catalog.forces or catalog.list_options.offers:
            evaluator.budget.spend(len(entries) // 10)
            entries = list(filter(forces.homes, entries))
        if len(entries) > _MOST_ENTRIES:
            entries = self._rng.sample(entries, _MOST_ENTRIES)
        evaluator.budget.spend(2 * len(entries))
        left = self._limit - report.total
        entries = [entry for entry in entries if evaluator.bounds.least_cost([entry], catalog.resource.id) <= left]
        needed = [entry for entry in entries if helpful and evaluator.dependencies.may_hold(entry, helpful)]
        may_lead = self._usefulness.has_room_for_leader(current.plan)
        entries = needed or [entry for entry in entries if may_lead or not self._usefulness.is_leader(entry)]
        if not entries:
            return []
        copies = Counter[Entry | None]()
        for unit in report.units:
            copies[unit.entry] += unit.count
        fielded_categories = {catalog.category(entry) for entry in copies if entry}
        category_sizes = Counter(map(catalog.category, entries))
        weights = []
        for entry in entries:  # Each category has the same chance, but one that the list lacks is four times as likely.
            category = catalog.category(entry)
            novelty = 1 if category in fielded_categories else 4
            weights.append(self._appeal(entry, style, copies[entry]) * novelty / category_sizes[category])
        return entries if most is None else list(dict.fromkeys(self._rng.choices(entries, weights, k=most)))

    def _appeal(self, entry: Entry, style: ArmyStyle, copies: int) -> float:
        """Weighs a kind of unit, of which the list has `copies`. Squads appeal most, and bear repeating best."""
        bounds = self._evaluator.bounds
        has_members = any(map(bounds.has_models, entry.options.values()))
        is_squad = has_members or (entry.counts == "models" and any(most > 1 for _, most in bounds.sizes(entry)))
        appeal, decline = (5.0, 0.5) if has_members else (3.0, 2.0) if is_squad else (1.0, 3.0)
        if style.favourite in (entry.id, *entry.tags) and (is_squad or copies < 2):
            appeal *= 8
        if not (entry.gear or entry.stats or entry.rules or entry.options or entry.cost or entry.size.prices):
            appeal *= 0.05  # A unit that has nothing at all is a blank for the player to fill in.
        return appeal / math.pow(1 + copies, decline)

    def _top_up(self, current: CheckedPlan, with_new_units: bool) -> Iterator[CheckedPlan]:
        """Makes single additions for as long as they raise the total and bring no problem, yielding each list."""
        while current.report.total < self._limit:
            for move in self._top_up_moves(current, with_new_units):
                fuller = self._warning_search.check(with_line(current.plan, *move))
                if fuller.penalty <= current.penalty and fuller.report.total > current.report.total:
                    current = fuller
                    yield current
                    break
            else:
                return

    def _top_up_moves(self, current: CheckedPlan, with_new_units: bool) -> Iterator[LineUpdate]:
        """Yields a few single additions that should fit. An unarmed unit comes last, after every other kind."""
        first_new = len(self._evaluator.start)

        def adds_filler(move: LineUpdate) -> bool:
            return move.at >= first_new and any(map(self._usefulness.is_filler, move.line.units))

        sampled = self._ranked_moves(current, _TOP_UP_SAMPLE if with_new_units else 0)
        yield from islice(filterfalse(adds_filler, sampled), _MOST_FAILURES)
        if with_new_units and self._evaluator.catalog.has_attacks:
            every = self._ranked_moves(current, None)
            yield from islice(filterfalse(adds_filler, every), _MOST_FAILURES)
            yield from islice(filter(adds_filler, every), _MOST_FAILURES)

    def _ranked_moves(self, current: CheckedPlan, new_kinds: int | None) -> list[LineUpdate]:
        """Returns additions to some units, and of so many kinds of new unit or of all, the most promising first."""
        plan, left = current.plan, self._limit - current.report.total
        generator, positions = self._generator.sampling([math.floor(left)]), unit_positions(plan)
        units = list(zip(current.report.units, positions, strict=True))
        moves = [
            LineUpdate(index, plan[index].with_edit(part, edit))
            for unit, (index, part) in self._sample(units)
            for edit in generator.for_factions(chosen_ids(unit)).edits(plan[index].units[part])
        ]
        if new_kinds != 0:
            forces = ForceEditGenerator(generator, current.report)
            for entry in self._pick_entries(current, forces, ArmyStyle(), new_kinds, set()):
                moves += [
                    LineUpdate(len(plan), line) for line in generator.new_lines(entry, self._places(forces, entry)[0])
                ]
            moves += self._replacements(plan, left, generator)
        priced = [(price, move) for move in moves if (price := self._price_if_sound(current, move))]
        prices = {price for price, _ in priced}
        line_counts = Counter(line.original.id for line in plan)

        def rank(price: Number, move: LineUpdate) -> tuple[bool, bool, bool, float]:
            """Puts a third unit of a kind last. Of the rest, it prefers what reaches the limit in one move, or two."""
            is_third = move.at == len(plan) and line_counts[move.line.original.id] > 1
            return is_third, price != left, left - price not in prices, -float(price) * self._rng.random()

        return [move for _, move in sorted(priced, key=lambda pair: rank(*pair))]

    def _replacements(self, plan: Plan, left: Number, generator: EditGenerator) -> Iterator[LineUpdate]:
        """Puts a dearer unit of the same category in place of one that was added to a force, as that may be full."""
        evaluator, catalog, first_new = self._evaluator, self._evaluator.catalog, len(self._evaluator.start)
        added = {
            (old, place.within): (old, place, index)
            for index, line in enumerate(plan[first_new:], first_new)
            if line.edits and not isinstance(line.original, Holder)
            if (old := line.edits[0].entry) and (place := line.edits[0].destination) and place.within
        }
        for old, place, index in self._sample(list(added.values())):
            evaluator.budget.spend(len(self._entries) // 10)
            most = self._unit_builder.cost(plan[index]) + left
            others = [
                entry
                for entry in self._entries
                if entry is not old and place.offers(entry) and catalog.category(entry) is catalog.category(old)
                if evaluator.bounds.least_cost([entry], catalog.resource.id) <= most
            ]
            for entry in self._sample(others):
                yield from (LineUpdate(index, line) for line in generator.new_lines(entry, place))

    def _sample(self, items: list[Sampled]) -> list[Sampled]:
        """Picks as many of the items as a top-up looks at."""
        return self._rng.sample(items, min(len(items), _TOP_UP_SAMPLE))

    def _price_if_sound(self, current: CheckedPlan, move: LineUpdate) -> Number | None:
        """Estimates what a move adds to the total. Returns None if it adds nothing, looks odd or brings a problem."""
        if not self._unit_builder.has_plausible_crew(move.line):
            return None
        evaluator, old = self._evaluator, move.replaced_units(current.plan)
        evaluator.budget.spend(WORK_PER_EDIT)
        change = evaluator.estimate_change(old, move.line.units)
        problems = sum(new.warning_count + len(new.errors) for new in map(evaluator.check_alone, move.line.units))
        if change[0] <= 0 or problems > sum(evaluator.check_alone(unit).warning_count for unit in old):
            return None
        fits = self._fits_caps(current.report, change) and evaluator.may_own(current.report, old, move.line.units)
        return change[0] if fits and not self._is_oversized(move.line) else None

    def _fits_caps(self, report: Report, change: CapSums) -> bool:
        """Tells whether the list stays under the maximum of every cap when its amounts change by so much."""
        gauges = self._evaluator.gauges_in(report)
        capped = ((gauges[cap.position], change[cap.position]) for cap in self._evaluator.caps)
        return not any(gauge and gauge.max is not None and gauge.actual + gain > gauge.max for gauge, gain in capped)

    def _is_oversized(self, line: PlanLine) -> bool:
        """Tells whether the last edit pours too much of the limit into a unit that has no largest size."""
        entry = self._evaluator.catalog.units.find(line.original.id)
        if entry is None or line.edits[-1].kind != "resize":
            return False
        has_no_largest = any(most == math.inf for _, most in self._evaluator.bounds.sizes(entry))
        return has_no_largest and self._unit_builder.cost(line) > self._limit * _LARGEST_SHARE
