"""Builds one random new unit for `complete` as a player might, with a fitting size and an option or two.

A "member" is an option that has models of its own, such as a rifleman in a group.
"""

import math
import random
from collections.abc import Sequence
from itertools import islice

from listbuilder.advice.diagnosis import penalty_for
from listbuilder.advice.evaluator import UnitCheck
from listbuilder.advice.holders import Destination
from listbuilder.advice.plans import Edit, PlanLine
from listbuilder.advice.unit_edits import EditGenerator
from listbuilder.advice.usefulness import Usefulness
from listbuilder.catalog.model import Entry
from listbuilder.numbers import Number
from listbuilder.validator import Report

_MOST_OPTIONS = 16
_TRIES_PER_OPTION = 4  # A unit with an error to clear tries all its options.
_CHANCE_TO_STOP = 0.4  # This applies after each option, once the unit needs no more.
_CHANCE_TO_ARM = 0.5  # A unit first gets its most telling option this often.
_MOST_WEAPONS = 8  # The odds of no more options than this are compared.
_MOST_SPARE_CREW = 2
_LEAST_MEMBERS = 5  # This applies to a unit that has no models but its members.
_MOST_SPECIALISTS = 2  # A specialist is a member that is not of the unit's main kind.
_CHANCE_OF_MAIN_MEMBER = 0.7
_FIRST_MEMBER_WEIGHT = 20  # Catalogs tend to list the commonest member first.


class UnitBuilder:
    """Builds new units from the edits that `generator` allows."""

    def __init__(self, generator: EditGenerator, usefulness: Usefulness, rng: random.Random) -> None:
        self._usefulness = usefulness
        self._generator = generator
        self._evaluator = generator.evaluator
        self._has_models = generator.evaluator.bounds.has_models
        self._rng = rng

    def build(
        self, entry: Entry, place: Destination, target: Number | float, points_left: Number, report: Report
    ) -> PlanLine | None:
        """Returns a unit for the list in `report` that costs about `target`, or None if it finds no sound one."""
        target = min(target, points_left)
        generator = self._generator.sampling([max(math.floor(target), 1)])
        lines = list(filter(self.has_plausible_crew, generator.new_lines(entry, place)))
        if not lines:
            return None
        while len(lines) > 1:  # Bisect for the largest size within the target, as larger sizes mostly cost more.
            half = len(lines) // 2
            fits = self.cost(lines[half]) <= target and self._evaluator.may_own(report, (), lines[half].units)
            lines = lines[half:] if fits else lines[:half]
        line, main_member = lines[0], self._pick_main_member(entry)
        generator = generator.for_factions(place.chosen)
        if self._evaluator.catalog.has_attacks and self._rng.random() < _CHANCE_TO_ARM:
            line = self._better_armed(line, generator, points_left)
        for _ in range(_MOST_OPTIONS):
            edits = generator.added_options(line.units[0])
            lacks_members = self._lacks_members(entry, line, edits)
            most_cost = points_left if lacks_members else target
            extended = self._with_first_useful(line, self._shuffled(edits, line, main_member), most_cost, report)
            if extended is None:
                if lacks_members:
                    return None
                break
            line = extended
            must_go_on = lacks_members or self._has_models(line.edits[-1].entry) or self._check(line).errors
            if not must_go_on and self._rng.random() < _CHANCE_TO_STOP:
                break
        if self._usefulness.is_filler(line.units[0]):
            line = self._better_armed(line, generator, points_left)
        return None if self._check(line).is_never_legal or self._usefulness.is_filler(line.units[0]) else line

    def has_plausible_crew(self, line: PlanLine) -> bool:
        """Refuses a last edit that gives a team with no largest size either one model or a crowd of spare ones."""
        unit, entry = line.edits[-1].result, self._evaluator.catalog.units.find(line.original.id)
        if not (unit and unit.size and entry and entry.counts == "teams") or line.edits[-1].path:
            return True
        least, most = self._evaluator.bounds.sizes(entry)[-1]
        return most != math.inf or max(least, 2) <= unit.size <= least + _MOST_SPARE_CREW

    def cost(self, line: PlanLine) -> Number:
        return self._evaluator.estimate(line.units)[0]

    def _check(self, line: PlanLine) -> UnitCheck:
        return self._evaluator.check_alone(line.units[0])

    def _better_armed(self, line: PlanLine, generator: EditGenerator, points_left: Number) -> PlanLine:
        """Adds the option that does most against a random one of the typical targets, if any option helps."""
        if not (harm := self._usefulness.harm(line.units)):
            return line
        target = self._rng.randrange(len(harm))
        edits = (edit for edit in generator.added_options(line.units[0]) if not self._has_models(edit.entry))
        armed = (line.with_edit(0, edit) for edit in islice(edits, _MOST_WEAPONS))
        sound = (one for one in armed if self.cost(one) <= points_left and not self._check(one).errors)
        harms = [(self._usefulness.harm(one.units), one) for one in (line, *sound)]
        return max(harms, key=lambda pair: (pair[0][target], sum(pair[0])))[1]

    def _with_first_useful(
        self, line: PlanLine, edits: Sequence[Edit], most_cost: Number | float, report: Report
    ) -> PlanLine | None:
        """Applies the first edit that brings no warning, and either eases an error or spends more within the cost."""
        before = self._check(line)
        for edit in edits if before.errors else edits[:_TRIES_PER_OPTION]:
            extended = line.with_edit(0, edit)
            after = self._check(extended)
            spends_more = before.amounts[0] < after.amounts[0] <= most_cost and not after.errors
            if not self._evaluator.may_own(report, (), extended.units):
                continue
            if after.warning_count <= before.warning_count and (spends_more or _penalty(after) < _penalty(before)):
                return extended
        return None

    def _pick_main_member(self, entry: Entry) -> Entry | None:
        """Picks the kind of member that most of the unit is to be."""
        options = (option for option in entry.options.values() if option.counts == "models" and not option.is_unit)
        members = list(filter(self._has_models, options))
        return self._rng.choices(members, [_FIRST_MEMBER_WEIGHT] + [1] * (len(members) - 1))[0] if members else None

    def _shuffled(self, edits: Sequence[Edit], line: PlanLine, main_member: Entry | None) -> list[Edit]:
        """Orders the edits at random, favouring the catalog's first options. The main member usually comes first."""
        specialists = sum(self._has_models(edit.entry) and edit.entry is not main_member for edit in line.edits[1:])
        is_main_due = main_member is not None and (
            specialists >= _MOST_SPECIALISTS or self._rng.random() < _CHANCE_OF_MAIN_MEMBER
        )
        order = {edit.signature: self._rng.random() * (2 + number) for number, edit in enumerate(edits)}
        return sorted(edits, key=lambda edit: (not (is_main_due and edit.entry is main_member), order[edit.signature]))

    def _lacks_members(self, entry: Entry, line: PlanLine, edits: Sequence[Edit]) -> bool:
        """Tells whether the unit has no models but its members, has few of those, and could take more."""
        has_few = sum(option.count for option in line.units[0].options) < _LEAST_MEMBERS
        return has_few and not self._has_models(entry) and any(self._has_models(edit.entry) for edit in edits)


def _penalty(unit: UnitCheck) -> float:
    return sum(penalty_for(error.actual, error.allowed) for error in unit.errors)
