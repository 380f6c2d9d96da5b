"""A search's access to `check`: whole plans, and single units, whose figures predict those of a list."""

import math
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from listbuilder.advice.floors import Floors
from listbuilder.advice.plans import Line, Plan, edit_count, key_of, path_of, tally, units_of
from listbuilder.advice.spans import Bound
from listbuilder.advice.work import CHECK, SELECTION, Work
from listbuilder.catalog.dependencies import FormulaDependencies
from listbuilder.catalog.sizes import Band
from listbuilder.editing.edits import recheck
from listbuilder.numbers import Number
from listbuilder.problems import Problem
from listbuilder.roster import Roster, Selection
from listbuilder.validator import Gauge, Report

Figures = tuple[Number, ...]
"""An amount for each resource, and then for each measure of the whole list that can make it illegal."""


class Assay(NamedTuple):
    """One copy of a unit, checked alone."""

    figures: Figures
    faults: Sequence[Problem]  # The errors that are its own, as far as can be told.
    is_doomed: bool  # Whether they are certain to stay with it in every list.
    warnings: int
    sizes: Mapping[tuple[int, ...], Sequence[Band]]  # Those that it and its options may have, by `Step.path`.


class Sum(NamedTuple):
    """What a cap adds up, as in a formula's query."""

    summing: str | None
    labels: frozenset[str] | None = None
    has_condition: bool = False


class Cap(NamedTuple):
    """Bounds that hold one of the figures in every list."""

    position: int
    least: Bound
    most: Bound
    query: Sum
    gauge: Gauge


class Judge:
    def __init__(self, report: Report, work: Work, is_limit_known: bool = True) -> None:
        self.report = report
        self.work = work
        self.catalog = catalog = report.catalog
        self.reach = FormulaDependencies(catalog, is_limit_known)
        self.floors = Floors(self.reach, report.limit)
        self.start: Plan = tuple(Line(unit, (unit,)) for unit in report.roster.units)
        self.measures = [
            rule
            for rule in catalog.restrictions.values()
            if rule.measure and not rule.each and rule.severity == "error"
        ]
        self.nothing: Figures = (0,) * (len(catalog.resources) + len(self.measures))
        self._blank = Roster(limit=report.roster.limit, friendly=report.roster.friendly)
        self._assays: dict[Hashable, Assay] = {}
        self._totals: dict[Hashable, Number | None] = {}

    def check(self, plan: Plan) -> Report:
        self.work.spend(edit_count(plan) // 10)
        units = units_of(plan)
        report = self._check(units)
        self._totals[tally(units)] = report.total if report.verdict == "legal" else None
        return report

    def legal_total(self, plan: Plan) -> Number | None:
        """None for an illegal list."""
        self.work.spend(2 * len(plan) + edit_count(plan))
        key = tally(units_of(plan))
        if key not in self._totals:
            self.check(plan)
        return self._totals[key]

    def assay(self, unit: Selection) -> Assay:
        key = key_of(unit)
        if key not in self._assays:
            report = self._check((replace(unit, count=1, links={}),))
            node = report.units[0]
            own = [problem for problem in report.problems if self.reach.is_lasting(problem)]
            faults = [problem for problem in own if problem.severity == "error"]
            members = (node, *node.walk())
            is_unknown = any(member.entry is None for member in members)
            is_contained = node.entry is not None and self.reach.is_self_contained(node.entry)
            self._assays[key] = Assay(
                self.figures(report),
                faults,
                is_unknown or (is_contained and bool(faults or node.unknown)),
                len(own) - len(faults),
                {path_of(member.address)[1:]: member.sizes for member in members if not member.is_implied},
            )
        return self._assays[key]

    def weigh(self, units: Iterable[Selection]) -> Figures:
        figures = self.nothing
        for unit in units:
            figures = tuple(a + unit.count * b for a, b in zip(figures, self.assay(unit).figures, strict=True))
        return figures

    def gauges(self, report: Report) -> list[Gauge | None]:
        """In the order of the figures. A restriction that does not apply to this list has none."""
        resources = len(self.catalog.resources)
        by_id = {gauge.id: gauge for gauge in report.gauges[resources:]}
        return [*report.gauges[:resources], *(by_id.get(rule.id) for rule in self.measures)]

    def figures(self, report: Report) -> Figures:
        return tuple(gauge.actual if gauge else 0 for gauge in self.gauges(report))

    @cached_property
    def is_additive(self) -> bool:
        """Whether what a list has of each cap is exactly the sum of its units' assays."""
        return all(map(self.reach.is_self_contained, self.catalog.units.values()))

    @cached_property
    def caps(self) -> list[Cap]:
        """The first resource's comes first, even with no bounds."""
        queries: list[Sum | None] = [Sum(id) for id in self.catalog.resources]
        for rule in self.measures:
            asked = rule.measure.query if rule.measure and self.reach.is_sum(rule) else None
            queries.append(asked and Sum(asked.summing, asked.labels, asked.condition is not None))
        resources, caps = list(self.catalog.resources.values()), []
        empty = recheck(self.report, self._blank)
        for position, (gauge, query) in enumerate(zip(self.gauges(empty), queries, strict=True)):
            if gauge and query:
                most = gauge.max
                if position < len(resources) and not self.reach.is_fixed(resources[position].max):
                    most = None if position else self.report.limit
                if not position or most is not None or gauge.min is not None:
                    least = -math.inf if gauge.min is None else gauge.min
                    caps.append(Cap(position, least, math.inf if most is None else most, query, gauge))
        return caps

    def only_rises(self, cap: Cap) -> bool:
        """Whether no unit can take anything off it."""
        return self.floors.is_never_negative(cap.query.summing, cap.query.labels)

    def _check(self, units: tuple[Selection, ...]) -> Report:
        self.work.spend(CHECK + SELECTION * len(units))
        report = recheck(self.report, replace(self._blank, units=units))
        self.work.left -= SELECTION * max(len(report.root.state.selections) - len(units), 0)
        return report
