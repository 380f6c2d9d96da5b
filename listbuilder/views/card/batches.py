"""Divides a unit with a count into batches of copies that cost the same, as a price may depend on which copy it is."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import groupby, islice
from typing import NamedTuple

from listbuilder import limits
from listbuilder.catalog.formulas import Read
from listbuilder.catalog.model import Catalog
from listbuilder.problems import Address
from listbuilder.validator import Fielded, Report, check


class Batch(NamedTuple):
    """Some copies of a unit, of which `unit` describes one."""

    unit: Fielded
    copies: int
    is_even: bool = True  # If false, the copies may differ in price, and only their total may be shown.


def batches_of(report: Report, unit: Fielded) -> list[Batch]:
    """Returns the copies of one of `report.units` in order, with neighbours of the same price in one batch."""
    if not _may_differ(report.catalog, unit):
        return [Batch(unit, unit.count)]
    singles = _single_copies(report).get(unit.address)
    if not singles:
        return [Batch(unit, unit.count, is_even=False)]
    runs = groupby(singles, key=lambda single: [node.cost for node in (single, *single.walk())])
    return [Batch(copies[0], len(copies)) for copies in (list(run) for _, run in runs)]


def _may_differ(catalog: Catalog, unit: Fielded) -> bool:
    """Tells whether the unit has several copies, and a formula that prices it or one of its options reads `copy`."""
    if unit.count == 1 or not catalog.price_dependencies.reads_copy:
        return False
    formulas = [resource.cost for resource in catalog.resources.values() if resource.cost]
    for node in (unit, *unit.walk()):
        if node.entry:
            costs = (node.entry.cost, *node.entry.size.prices.values(), *(effect.cost for effect in node.effects))
            formulas += (formula for cost in costs for formula in cost.values())
    return any(Read("copy") in formula.reads for formula in formulas)


@lru_cache(maxsize=1)
def _single_copies(report: Report) -> dict[Address, list[Fielded]]:
    """Checks the list with each such copy on a line of its own, and returns those copies by their unit's address.

    It returns none if there are too many of them, or if the list then comes to other totals.
    """
    counts = {unit.address: unit.count for unit in report.units if _may_differ(report.catalog, unit)}
    if sum(counts.values()) > limits.UNITS:
        return {}
    selections = []
    for unit in report.units:
        is_divided = unit.address in counts
        selections += [replace(unit.selection, count=1)] * unit.count if is_divided else [unit.selection]
    divided = check(replace(report.roster, units=tuple(selections)), report.catalog, limit=report.imposed_limit)
    if divided.totals != report.totals:
        return {}
    singles: Iterator[Fielded] = iter(divided.units)
    return {unit.address: list(islice(singles, counts.get(unit.address, 1))) for unit in report.units}
