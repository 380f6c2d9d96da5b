"""Generates the edits that swap a unit which is at fault for another of its category."""

import math
from collections.abc import Iterator
from dataclasses import replace

from listbuilder.advice.budget import WORK_PER_EDIT
from listbuilder.advice.diagnosis import blamed_paths, is_fault_of_kind
from listbuilder.advice.holders import chosen_ids
from listbuilder.advice.plans import Edit
from listbuilder.advice.unit_edits import EditGenerator
from listbuilder.catalog.model import Entry
from listbuilder.roster import Selection

_NEAREST = 12  # A heuristic tries only so many other units: those that are nearest in cost.


class UnitSwapGenerator:
    """Generates swaps for the lines that a problem of the player's list blames. No copy is swapped twice."""

    def __init__(self, generator: EditGenerator) -> None:
        self._generator = generator
        self._evaluator = evaluator = generator.evaluator
        faults = [] if generator.only_adds else evaluator.faults(evaluator.report)
        paths = (path for one in faults if is_fault_of_kind(evaluator.dependencies, one) for path in blamed_paths(one))
        self._lines_at_fault = {path[0] for path in paths if len(path) == 1}
        self._likeliest: dict[int, list[Entry]] = {}

    def edits(self, index: int, unit: Selection) -> Iterator[Edit]:
        """Yields every swap of a unit on line `index`."""
        if entry := self._swappable(index, unit):
            for other in self._others(entry, self._generator):
                yield from self._swaps(unit, entry, other, self._generator)

    def likely_edits(self, index: int, unit: Selection) -> Iterator[Edit]:
        """Yields the swaps for a few units of the same faction, which is enough for a heuristic."""
        if entry := self._swappable(index, unit):
            generator = self._generator.sampling([]).for_factions(chosen_ids(self._evaluator.report.units[index]))
            if index not in self._likeliest:
                others = self._others(entry, generator)
                self._evaluator.budget.spend(len(others))
                self._likeliest[index] = sorted(others, key=lambda other: self._distance(entry, other))[:_NEAREST]
            for other in self._likeliest[index]:
                yield from self._swaps(unit, entry, other, generator)

    def _swappable(self, index: int, unit: Selection) -> Entry | None:
        """Returns the unit's entry if its line is at fault and it is still what the player wrote."""
        is_as_written = index in self._lines_at_fault and unit.id == self._evaluator.start[index].original.id
        return self._evaluator.catalog.units.find(unit.id) if is_as_written else None

    def _others(self, entry: Entry, generator: EditGenerator) -> list[Entry]:
        catalog = self._evaluator.catalog
        category = catalog.category(entry)
        alike = (other for other in catalog.units.values() if category and catalog.category(other) is category)
        return [other for other in alike if other is not entry and generator.may_add(other, is_holder_wanted=True)]

    def _distance(self, entry: Entry, other: Entry) -> tuple[bool, float]:
        """Sorts the units that cost no more than `entry` first, and then by how near they come to its cost."""
        bounds, resource = self._evaluator.bounds, self._evaluator.catalog.resource.id
        difference = bounds.least_own_cost(other, resource) - bounds.least_own_cost(entry, resource)
        return difference > 0, math.inf if math.isnan(difference) else math.fabs(difference)

    def _swaps(self, unit: Selection, entry: Entry, other: Entry, generator: EditGenerator) -> Iterator[Edit]:
        """The new unit takes over the size, options, links and stats that it can. Unknown names are never dropped."""
        dropped = tuple(one for one in unit.options if entry.options.find(one.id) and not other.options.find(one.id))
        stats = self._evaluator.catalog.stats
        kept = replace(
            unit,
            id=other.id,
            options=tuple(option for option in unit.options if option not in dropped),
            links={key: name for key, name in unit.links.items() if other.links.find(key)},
            stats={key: value for key, value in unit.stats.items() if (s := stats.find(key)) and s.id in other.blanks},
        )
        size, default = unit.size or _default_size(entry), _default_size(other)
        if size is not None and any(low <= size <= high for low, high in self._evaluator.bounds.sizes(other)):
            sizes = [None if size == default else size]
        else:
            sizes = [new.size for new in generator.new_selections(other)]
        for new_size in sizes:
            self._evaluator.budget.spend(WORK_PER_EDIT)
            told = None if new_size == size else new_size
            yield Edit("swap", replace(kept, size=new_size), entry=other, value=told, dropped=dropped)


def _default_size(entry: Entry) -> int | None:
    default = entry.size.default.constant if entry.size.default else None
    return default if isinstance(default, int) else None
