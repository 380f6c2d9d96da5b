"""Picks the restrictions that concern a list, so that a check does not slow down with those that do not.

A restriction of the whole list that only counts certain labels comes out the same for every list without them. Such
restrictions are checked once, on an empty list, and those that hold there are *dormant* until a label wakes them.
"""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from listbuilder import limits
from listbuilder.catalog.budget import Budget
from listbuilder.catalog.formulas.tree import Aggregate
from listbuilder.catalog.model import Catalog, Restriction
from listbuilder.numbers import Number
from listbuilder.roster import Roster
from listbuilder.validator.catalog_index import by_label, filed_under
from listbuilder.validator.factions import is_in_any_force
from listbuilder.validator.gauges import MOST_SHOWN, Gauge, worth_showing
from listbuilder.validator.reader import ListReader
from listbuilder.validator.restrictions import check_each, check_once
from listbuilder.validator.state import CheckState

_ALWAYS = ""  # The restrictions that are never dormant are filed under this, which is no label.


class _RestrictionIndex(NamedTuple):
    by_label: Mapping[str, list[tuple[int, Restriction]]]
    dormant_gauges: Mapping[Restriction, Gauge]


class RestrictionGauges(NamedTuple):
    """The gauges of the restrictions that were checked, and the means to add those of the dormant ones."""

    state: CheckState
    checked: Mapping[Restriction, Gauge | None] = {}
    dormant: Mapping[Restriction, Gauge] = {}

    def all(self) -> list[Gauge]:
        """Returns the gauge of every measure of the whole list that applies, in the catalog's order."""
        forces = (self.state.root, *self.state.forces)
        gauges = {**self.dormant, **self.checked}
        in_force = (one for one in self.state.catalog.restrictions.values() if is_in_any_force(one.factions, forces))
        return [gauge for restriction in in_force if (gauge := gauges.get(restriction))]

    def worth_showing(self) -> Sequence[Gauge]:
        """Returns all the gauges of a game that has few, and else the few that matter to this list."""
        gauges = [gauge for gauge in self.checked.values() if gauge]
        if len(self.dormant) <= MOST_SHOWN and len(every := self.all()) <= MOST_SHOWN:
            return every
        return worth_showing(gauges)


def check_restrictions(state: CheckState) -> RestrictionGauges:
    """Checks the restrictions that concern the list's labels, and those that concern every list."""
    index = _index(state.catalog, state.limit, state.has_invalid_limit)
    checked: dict[Restriction, Gauge | None] = {}
    for restriction in filed_under(index.by_label, [_ALWAYS, *state.by_label]):
        if restriction.each is not None:
            check_each(state, restriction)
        elif is_in_any_force(restriction.factions, (state.root, *state.forces)):
            checked[restriction] = check_once(state, restriction, state.root)
    return RestrictionGauges(state, checked, index.dormant_gauges)


@lru_cache(maxsize=64)
def _index(catalog: Catalog, limit: Number | None, has_invalid_limit: bool) -> _RestrictionIndex:
    """Files each restriction under the labels that wake it, after trying it on an empty list with this limit."""
    empty = CheckState(Roster(), catalog, limit, Budget(limits.CHECKING_STEPS))
    empty.reader, empty.has_invalid_limit = ListReader(empty), has_invalid_limit
    index, dormant = by_label(catalog.restrictions.values()), {}
    for position, restriction in enumerate(catalog.restrictions.values()):
        if restriction.each is not None:
            continue
        labels = _counted_labels(restriction)
        if labels is not None:
            empty.problems.clear()
            empty.failed_formulas.clear()
            gauge = check_once(empty, restriction, empty.root)
            if empty.problems:
                labels = None
            elif gauge:
                dormant[restriction] = gauge
        for label in [_ALWAYS] if labels is None else labels:
            index.setdefault(label, []).append((position, restriction))
    return _RestrictionIndex(index, dormant)


def _counted_labels(restriction: Restriction) -> set[str] | None:
    """Returns the labels that the restriction's formulas count, or None if they read anything else of the list."""
    labels: set[str] = set()
    for formula in (restriction.when, restriction.measure, restriction.min, restriction.max, restriction.require):
        for reading in formula.readings if formula else ():
            if not isinstance(reading, Aggregate) or reading.query.labels is None:
                return None
            labels |= reading.query.labels
    return labels
