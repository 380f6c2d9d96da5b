"""Chooses among the entries that share a name in one place, by trying each in a check of the whole list."""

from collections.abc import Callable, Generator
from dataclasses import dataclass, field
from typing import NamedTuple

from listbuilder.catalog.battlescribe.entries import DataEntry
from listbuilder.formats.text.battlescribe.placing import Part, Spot
from listbuilder.numbers import Number
from listbuilder.problems import Address, Problem
from listbuilder.validator import Fielded, Report

_MOST_TRIALS = 120  # A name that is still open after this many checks is asked about.
_PASSES = 2  # One choice may show its worth only once a later one is made.


@dataclass(eq=False)
class UnitDraft:
    """A unit's parts, and the way to make them anew with other namesakes."""

    part: Part
    make: Callable[[dict[Spot, DataEntry | None]], Part]
    picks: dict[Spot, DataEntry | None] = field(default_factory=dict)

    def pick(self, spot: Spot, entry: DataEntry | None) -> None:
        self.picks[spot] = entry
        self.part = self.make(self.picks)


class _Outcome(NamedTuple):
    errors: list[tuple[Address, Problem]]  # These are in the unit, each with its address from the unit on.
    fielded: Fielded


def settle_namesakes(units: list[UnitDraft], check_all: Callable[[], Report]) -> None:
    """Every unit tries its next choice in the same check, so the number of checks does not grow with the list."""
    searches = {at: _search(unit) for at, unit in enumerate(units) if any(part.rivals for part in unit.part.walk())}
    for search in searches.values():
        next(search)
    for _ in range(_MOST_TRIALS):
        if not searches:
            return
        report = check_all()
        errors: dict[object, list[tuple[Address, Problem]]] = {}
        for problem in (one for one in report.problems if one.severity == "error"):
            places = {place.address[1]: place.address for place in problem.places if _in_unit(place.address)}
            for at, address in places.items():
                errors.setdefault(at, []).append((address[2:], problem))
        for at, search in list(searches.items()):
            try:
                search.send(_Outcome(errors.get(at, []), report.units[at]))
            except StopIteration:
                del searches[at]
    for unit in (units[at] for at in searches):
        for part in [part for part in unit.part.walk() if part.rivals and not _is_one_thing(part)]:
            unit.pick(part.spot, None)


def _search(unit: UnitDraft) -> Generator[None, _Outcome]:
    """Yields whenever the unit is to be checked, and leaves it with the best choice for each name."""
    outcome = yield
    doubtful: set[Spot] = set()
    for _ in range(_PASSES):
        done, has_changed = set[Spot](), False
        while part := next((one for one in unit.part.walk() if one.rivals and one.spot not in done), None):
            done.add(part.spot)
            if not outcome.errors and _is_one_thing(part) and not _is_mispriced(unit, outcome):
                continue
            outcomes = {part.entry: outcome}
            for entry in (entry for entry in part.rivals if entry is not part.entry):
                unit.pick(part.spot, entry)
                outcomes[entry] = yield
            scores = {entry: (_faults(part, one), _is_mispriced(unit, one)) for entry, one in outcomes.items()}
            best = [entry for entry in outcomes if scores[entry] == min(scores.values())]
            best.sort(key=lambda entry: len(outcomes[entry].errors))
            unit.pick(part.spot, best[0])
            outcome, has_changed = outcomes[best[0]], has_changed or best[0] is not part.entry
            meanings = {(entry and entry.definition.id, *outcomes[entry].fielded.totals.values()) for entry in best}
            doubtful = doubtful | {part.spot} if len(meanings) > 1 else doubtful - {part.spot}
        if not has_changed:
            break
    for spot in doubtful:
        unit.pick(spot, None)


def _in_unit(address: Address) -> bool:
    return len(address) > 1 and address[0] == "units"


def _is_one_thing(part: Part) -> bool:
    """Says whether the namesakes are one entry at one price, which is only offered in several groups."""
    prices = {(one.definition.id, *sorted(one.definition.costs.items())) for one in part.rivals}
    may_differ = any(one.definition.link and one.definition.link.children("modifiers") for one in part.rivals)
    return len(prices) == 1 and not may_differ


def _faults(part: Part, outcome: _Outcome) -> Number:
    """Weighs the unit's errors. What the part itself lacks is left out, as it may yet be filled in."""
    own: Address = tuple(step for at in part.spot for step in ("options", at))
    faults = [one for at, one in outcome.errors if not (one.code == "too-few-options" and at[: len(own)] == own)]
    gaps: list[Number] = [(one.actual or 0) - (one.allowed or 0) for one in faults]
    return len(faults) + sum(max(gap, -gap) for gap in gaps)


def _is_mispriced(unit: UnitDraft, outcome: _Outcome) -> bool:
    stated = unit.part.item.price if unit.part.item else None
    return stated is not None and stated != outcome.fielded.line_total
