"""Building one new unit as a player might: a fitting size, a body of members, and an option or two."""

import math
import random
from collections.abc import Sequence

from listbuilder.advice.clues import miss
from listbuilder.advice.menu import Menu
from listbuilder.advice.plans import Line, Step
from listbuilder.catalog.model import Entry
from listbuilder.numbers import Number
from listbuilder.problems import Problem

_OPTIONS = 16  # The most that are given to a new unit at once.
_TRIES = 4  # For each of them, unless the unit has a fault to clear.
_SPARE_CREW = 2
_LEAST_MEMBERS = 5  # Of a unit that is made of nothing else.
_SPECIALISTS = 2  # Members that are not of its main kind.
_FIRST_MEMBER_WEIGHT = 20  # Catalogs tend to list the commonest options first.


class Outfitter:
    def __init__(self, menu: Menu, chance: random.Random) -> None:
        self.judge = menu.judge
        self.menu = menu
        self.chance = chance

    def outfit(self, entry: Entry, target: Number | float, room: Number) -> Line | None:
        """The unit with a size and options that bring it near to the cost `target`."""
        target = min(target, room)
        menu = self.menu.sampling([max(math.floor(target), 1)])
        lines = [line for line in menu.new_lines(entry) if self.is_sensible(line)]
        if not lines:
            return None
        while len(lines) > 1:  # Larger ones mostly cost more.
            half = len(lines) // 2
            lines = lines[half:] if self.cost(lines[half]) <= target else lines[:half]
        line, mainstay = lines[0], self._mainstay(entry)
        for _ in range(_OPTIONS):
            steps = [step for step in menu.steps(line.units[0]) if step.kind == "add"]
            is_thin = self._is_thin(entry, line, steps)
            richer = self._with_option(line, self._ranked(steps, line, mainstay), room if is_thin else target)
            if richer is None:
                if is_thin:
                    return None
                break
            line = richer
            must_go_on = is_thin or self.has_models(line.steps[-1].entry) or self.judge.assay(line.units[0]).faults
            if not must_go_on and self.chance.random() < 0.4:
                break
        return None if self.judge.assay(line.units[0]).is_doomed else line

    def is_sensible(self, line: Line) -> bool:
        """A team whose size the catalog leaves open is still a team: not one man, and not all the spare ones."""
        unit, entry = line.steps[-1].result, self.judge.catalog.units.find(line.first.id)
        if not (unit and unit.size and entry and entry.counts == "teams") or line.steps[-1].path:
            return True
        least, most = self.judge.floors.sizes(entry)[-1]
        return most != math.inf or max(least, 2) <= unit.size <= least + _SPARE_CREW

    def has_models(self, entry: Entry | None) -> bool:
        return entry is not None and self.judge.floors.sizes(entry) != [(0, 0)]

    def cost(self, line: Line) -> Number:
        return self.judge.weigh(line.units)[0]

    def _with_option(self, line: Line, steps: Sequence[Step], most: Number | float) -> Line | None:
        before = self.judge.assay(line.units[0])
        for step in steps if before.faults else steps[:_TRIES]:
            new = line.after(0, step)
            after = self.judge.assay(new.units[0])
            is_gain = before.figures[0] < after.figures[0] <= most and not after.faults
            if after.warnings <= before.warnings and (is_gain or _shortfall(after.faults) < _shortfall(before.faults)):
                return new
        return None

    def _mainstay(self, entry: Entry) -> Entry | None:
        """The kind of member that most of the unit is to be."""
        options = (option for option in entry.options.values() if option.counts == "models" and not option.is_unit)
        members = list(filter(self.has_models, options))
        return self.chance.choices(members, [_FIRST_MEMBER_WEIGHT, *[1] * len(members[1:])])[0] if members else None

    def _ranked(self, steps: Sequence[Step], line: Line, mainstay: Entry | None) -> list[Step]:
        specialists = sum(self.has_models(step.entry) and step.entry is not mainstay for step in line.steps[1:])
        is_due = mainstay is not None and (specialists >= _SPECIALISTS or self.chance.random() < 0.7)
        order = {step.before: self.chance.random() * (2 + number) for number, step in enumerate(steps)}
        return sorted(steps, key=lambda step: (not (is_due and step.entry is mainstay), order[step.before]))

    def _is_thin(self, entry: Entry, line: Line, steps: Sequence[Step]) -> bool:
        """Whether it is only its members, has few, and could take more."""
        is_few = sum(option.count for option in line.units[0].options) < _LEAST_MEMBERS
        return is_few and not self.has_models(entry) and any(self.has_models(step.entry) for step in steps)


def _shortfall(faults: Sequence[Problem]) -> float:
    return sum(miss(fault.actual, fault.allowed) for fault in faults)
