"""Generates the edits that add forces and move units between them. These depend on the forces that the list has."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import combinations, count, islice, product

from listbuilder.advice.budget import WORK_PER_EDIT
from listbuilder.advice.holders import Destination, Force, ListItself, NewForce, chosen_ids, force_name, meanings_of
from listbuilder.advice.plans import Edit, PlanLine, new_line
from listbuilder.advice.unit_edits import EditGenerator
from listbuilder.advice.unknown_names import clearly_meant
from listbuilder.catalog.model import Choice, Entry
from listbuilder.names import fold
from listbuilder.numbers import Number
from listbuilder.roster import Selection
from listbuilder.validator import Fielded, Report

_MOST_SETUPS = 40  # A new force is tried with no more sets of options than this.


class ForceEditGenerator:
    """Generates edits within the list in `report`. A new force comes with the options that it must choose."""

    def __init__(self, generator: EditGenerator, report: Report) -> None:
        self._generator = generator
        self._report = report
        self._catalog = report.catalog
        self._spellings = {force: _spellings(force.selection, force.entry) for force in report.forces}
        self._names = Counter(name for names in self._spellings.values() for name in set(map(fold, names)))
        self._addable = [kind for kind in self._catalog.forces.values() if generator.may_add(kind, True)]
        self.has_untried_forces = False  # Some way to start a force was left out, so a search proves nothing.

    @cached_property
    def existing(self) -> dict[Fielded, Destination]:
        """The list itself, and each of its forces that `within` can tell from the others."""
        found = {self._report.root: Destination(chosen=chosen_ids(self._report.root))}
        for force, spellings in self._spellings.items():
            if name := next((name for name in spellings if self._names[fold(name)] == 1), None):
                found[force] = Destination(name, force.entry.id if force.entry else None, chosen_ids(force))
        return found

    @cached_property
    def destinations(self) -> list[Destination]:
        """The `existing` places, and then the forces that could be started in them, or in one another."""
        found = list(self.existing.values())
        for around in found:
            started = {force.id for force in around.new_forces}
            for kind in self._addable:
                if kind.id not in started and around.may_hold(kind):
                    found += self._started(kind, around, self._fresh_name(kind))
        return found

    def homes(self, entry: Entry) -> list[Destination]:
        """Returns the places where a player would add a unit: those that the list has, and then the new forces.

        Allies are not started for it, unless the list has yet to choose its own faction.
        """
        if self._is_faction_open:
            return [place for place in self.destinations if place.may_hold(entry)]
        is_own = any(
            not entry.factions or not place.chosen.isdisjoint(entry.factions) for place in self.existing.values()
        )
        return [place for place in self.destinations if (is_own or self._generator.only) and place.offers(entry)]

    @cached_property
    def _is_faction_open(self) -> bool:
        """It is True of a list without units that has chosen nothing, or not all that it must."""
        report, chosen = self._report, self.existing[self._report.root].chosen
        choices = self._catalog.list_options.choices
        return not report.units and (not chosen or any(one.min and chosen.isdisjoint(one.options) for one in choices))

    def find(self, within: str | None) -> Fielded | None:
        """Returns the force that a `within` leads to, or the list itself for none."""
        if not within:
            return self._report.root
        forces = (force for force, spellings in self._spellings.items() if fold(within) in map(fold, spellings))
        return next(forces) if self._names[fold(within)] == 1 else None

    def moves(self, unit: Selection) -> Iterator[Edit]:
        """Yields the edits that move a unit or a force, or correct the name of the force that it stands in."""
        entries = meanings_of(self._catalog, unit)
        if not entries or isinstance(unit, ListItself) or self._generator.only_adds:
            return
        meant = self._meant_by(unit.within) if unit.within else None
        if unit.within and meant:
            result = replace(unit, within=meant)
            yield Edit("correct", result, for_all_copies=True, key=("force", unit.within), value=meant)
        own = self.find(force_name(unit)) if isinstance(unit, Force) else None
        skipped = [self.existing.get(force) for force in (self.find(meant or unit.within), own) if force]
        for destination in self.destinations:
            if any(map(destination.may_hold, entries)) and destination not in skipped:
                self._generator.evaluator.budget.spend(WORK_PER_EDIT)
                yield Edit("move", replace(unit, within=destination.within), destination=destination)

    def new_units(self, entry: Entry) -> Iterator[PlanLine]:
        """Yields a line that adds the unit for each of its sizes, in each place that may hold it."""
        for destination in self.destinations:
            if destination.may_hold(entry):
                yield from self._generator.new_lines(entry, destination)

    def new_forces(self) -> Iterator[PlanLine]:
        """Yields the lines that add an empty force, also under each name that units stand in and no force has."""
        typed = (one.within for one in (*self._report.roster.units, *self._report.roster.forces) if one.within)
        lost = [name for name in dict.fromkeys(typed) if not self._names[fold(name)] and not self._meant_by(name)]
        for kind, around in product(self._addable, self.destinations):
            if around.may_hold(kind) and all(force.id != kind.id for force in around.new_forces):
                names = [None if self._catalog.forces.find(name) is kind else name for name in lost]
                for name in dict.fromkeys([*names, self._fresh_name(kind)]):
                    for started in self._started(kind, around, name):
                        yield new_line(started.new_forces[0], kind, around)

    def _started(self, kind: Entry, around: Destination, name: str | None) -> Iterator[Destination]:
        """Yields a new force in a place, once for each way to take the options that it must."""
        setups = list(islice(self._setups(kind), _MOST_SETUPS))
        self.has_untried_forces |= len(setups) == _MOST_SETUPS
        defaults = [choice.default.id for member in kind.family() for choice in member.choices if choice.default]
        for options in setups:
            self._generator.evaluator.budget.spend(WORK_PER_EDIT)
            force = NewForce(id=kind.id, name=name, within=around.within, options=options)
            chosen = around.chosen.difference(kind.options).union(defaults, (option.id for option in options))
            yield Destination(force_name(force), kind.id, chosen, (force, *around.new_forces))

    def _setups(self, kind: Entry) -> Iterator[tuple[Selection, ...]]:
        """Yields each way to take different options up to the fixed minimums of the kind's offers."""
        ways = []
        for offer in kind.offers:
            least = offer.min and offer.min.constant
            if isinstance(least, Number) and not (offer.default if isinstance(offer, Choice) else offer.factions):
                entries = offer.options.values() if isinstance(offer, Choice) else [offer]
                ids = [entry.id for entry in entries if self._generator.may_add(entry, True)]
                ways.append(list(islice(combinations(ids, max(min(math.ceil(least), len(ids)), 0)), _MOST_SETUPS)))
        for picks in product(*ways):
            yield tuple(Selection(id=id) for ids in picks for id in ids)

    def _fresh_name(self, kind: Entry) -> str | None:
        """Returns None if a new force can go by the name of its kind, and else that name with a number."""
        roster = self._report.roster
        taken = {*self._names, *(fold(one.within) for one in (*roster.units, *roster.forces) if one.within)}
        if taken.isdisjoint(map(fold, kind.spellings)) and all(one.entry is not kind for one in self._report.forces):
            return None
        first = 1 + sum(force.entry is kind for force in self._report.forces)
        names = (f"{kind.name.local(self._report.language)} {number}" for number in count(first))
        return next(name for name in names if fold(name) not in taken)

    def _meant_by(self, within: str) -> str | None:
        """Returns the name of the force that `within` is clearly a misspelling of."""
        if self._names[fold(within)]:
            return None
        known = ((place.within, self._spellings[force]) for force, place in self.existing.items() if place.within)
        return clearly_meant(within, dict(known))


def _spellings(force: Selection, kind: Entry | None) -> Sequence[str]:
    """Returns the names that a force answers to."""
    return [force.name] if force.name else kind.spellings if kind else [force.id]
