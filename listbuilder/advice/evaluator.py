"""Calls `check` for a search, charges its budget, and remembers the results.

Checking a whole list is slow. So each way to build a unit is also checked alone, once, and the sum of the units'
amounts predicts those of a list.
"""

import math
from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from operator import sub
from typing import NamedTuple

from listbuilder.advice.bounds import CatalogBounds
from listbuilder.advice.budget import WORK_PER_CHECK, WORK_PER_SELECTION, WorkBudget
from listbuilder.advice.holders import Holder, ListItself, entry_of, with_contents
from listbuilder.advice.intervals import Bound
from listbuilder.advice.plans import (
    Plan,
    army_key,
    edit_count,
    path_of,
    plan_key,
    selection_key,
    unedited_plan,
    units_of,
)
from listbuilder.advice.shared_names import has_shared_id
from listbuilder.advice.unknown_names import replaces_unknown_name, unknown_options
from listbuilder.catalog.dependencies import FormulaDependencies
from listbuilder.catalog.model import Entry
from listbuilder.catalog.sizes import Band
from listbuilder.editing.edits import recheck
from listbuilder.numbers import Number
from listbuilder.problems import Problem
from listbuilder.roster import Roster, Selection
from listbuilder.validator import Fielded, Gauge, Report
from listbuilder.validator.stock import ModelKind

CapSums = tuple[Number, ...]
"""An amount for each resource, and then one for each measure of the whole list that can make it illegal.

The first is always the total that the list's limit applies to.
"""


class UnitCheck(NamedTuple):
    """The result of checking one copy of a unit in a list of its own."""

    amounts: CapSums
    errors: Sequence[Problem]  # Errors that other units might clear are left out.
    is_never_legal: bool  # The unit is certain to have an error in every list.
    warning_count: int
    sizes: Mapping[tuple[int, ...], Sequence[Band]]  # These are allowed for the unit and its options, by `Edit.path`.
    fielded: Fielded | None = None  # It is kept only for working out odds, as it holds on to a whole report.
    models: Mapping[ModelKind, int] = {}  # It draws these from the collection, if there is one.


class CapQuery(NamedTuple):
    """What a cap adds up."""

    summing: str | None  # This is a resource's id or `MODELS`. With None, the cap counts selections.
    labels: frozenset[str] | None = None  # It covers what has one of these ids or tags, or with None every unit.
    has_condition: bool = False


class Cap(NamedTuple):
    """A minimum and a maximum on a sum, which are the same for every list."""

    position: int  # This is the index of its sum in `CapSums`.
    least: Bound
    most: Bound
    query: CapQuery
    gauge: Gauge


class _EmptyList(NamedTuple):
    """A list without units, in which units are checked alone."""

    choices: tuple[Selection, ...]  # This is the list itself, if the game has it choose anything.
    amounts: CapSums  # The choices alone come to these.
    unit_checks: dict[Hashable, UnitCheck]


class PlanEvaluator:
    """Checks plans and single units under the same rules as `report`, which is the report on the player's list.

    A search takes a list for legal only if it also keeps within the report's collection, or lacks no more than
    `may_lack` of its models.
    """

    def __init__(self, report: Report, budget: WorkBudget, is_limit_known: bool = True, may_lack: int = 0) -> None:
        self.may_lack = may_lack
        self.report = report
        self.budget = budget
        self.catalog = report.catalog
        self.dependencies = FormulaDependencies(self.catalog, is_limit_known)
        self.bounds = CatalogBounds(self.dependencies, report.limit)
        self.start: Plan = unedited_plan(report)
        has_shared_ids = any(has_shared_id(entry, self.catalog.entries) for entry in self.catalog.entries.values())
        self.has_shared_names = has_shared_ids or any(line.as_typed for line in self.start)
        self.does_order_matter = self.catalog.price_dependencies.reads_copy
        restrictions = self.catalog.restrictions.values()
        self._measures = [rule for rule in restrictions if rule.measure and not rule.each and rule.severity == "error"]
        self._zeros: CapSums = (0,) * (len(self.catalog.resources) + len(self._measures))
        self._empty_roster = Roster(limit=report.roster.limit, friendly=report.roster.friendly)
        outermost = (*report.units, *report.forces, *report.options)
        self._has_unknown_names = any(node.entry is None for top in outermost for node in (top, *top.walk()))
        self._empty_lists: dict[Hashable, _EmptyList] = {}
        self._empty_list = _EmptyList((), self._zeros, {})
        self.assume_choices_of(self.start)
        self._legal_totals: dict[Hashable, Number | None] = {}

    def check(self, plan: Plan) -> Report:
        """Returns the report on the list that the plan gives."""
        self.budget.spend(edit_count(plan) // 10)
        report = self._check_units(units_of(plan))
        self._legal_totals[plan_key(plan, self.does_order_matter)] = report.total if self.accepts(report) else None
        return report

    def accepts(self, report: Report) -> bool:
        """Tells whether a list is legal, and keeps within the collection."""
        return report.verdict == "legal" and not self._lacks_models(report)

    def faults(self, report: Report) -> list[Problem]:
        """Returns the problems that keep it from accepting a list."""
        lacks_models = self._lacks_models(report)
        return [one for one in report.problems if one.severity == "error" or (lacks_models and one.code == "not-owned")]

    def may_own(self, report: Report, old: Iterable[Selection], new: Iterable[Selection]) -> bool:
        """Estimates whether the list's collection has the models left to put the new units in place of the old."""
        if report.stock is None:
            return True
        more = Counter[ModelKind]()
        for sign, units in ((-1, old), (1, new)):
            for unit in units:
                more.update({kind: sign * unit.count * n for kind, n in self.check_alone(unit).models.items()})
        return all(models <= report.stock.left_for(kind) for kind, models in more.items())

    def is_unowned(self, entry: Entry) -> bool:
        """Tells whether the entry must have models, and the collection has none that could ever stand for them."""
        stock = self.report.stock
        if not (stock and entry.tags and all(least > 0 for least, _ in self.bounds.sizes(entry))):
            return False  # With no tags of its own, it may go by those of a holder.
        return not stock.covers(ModelKind(entry.id, frozenset(self.dependencies.labels(entry))))

    def legal_total(self, plan: Plan) -> Number | None:
        """Returns the total of the list that the plan gives, or None if that list is illegal."""
        self.budget.spend(2 * len(plan) + edit_count(plan))
        key = plan_key(plan, self.does_order_matter)
        if key not in self._legal_totals:
            self.check(plan)
        return self._legal_totals[key]

    def may_suggest(self, plan: Plan) -> bool:
        """Rules out a plan that puts something else in place of a name that was not understood, legal or not."""
        return not (self._has_unknown_names and replaces_unknown_name(self.catalog, plan))

    def assume_choices_of(self, plan: Plan) -> None:
        """From now on checks units alone under the plan's faction. That changes only what was an estimate anyway."""
        choices = tuple(line.units[0] for line in plan if isinstance(line.original, ListItself))
        if choices:
            if (key := army_key(choices)) not in self._empty_lists:
                self._empty_lists[key] = _EmptyList(choices, self._amounts_of_choices(choices), {})
            self._empty_list = self._empty_lists[key]

    def check_alone(self, unit: Selection) -> UnitCheck:
        """Checks one copy of the unit, without its links and its force, in a list with no other units."""
        if unit.within:
            unit = replace(unit, within=None)
        key, known = selection_key(unit), self._empty_list.unit_checks
        if key not in known:
            known[key] = self._check_holder(unit) if isinstance(unit, Holder) else self._check_unit(unit)
        return known[key]

    def estimate(self, units: Iterable[Selection]) -> CapSums:
        """Adds up the amounts that the units have when each is checked alone."""
        amounts = self._zeros
        for unit in units:
            amounts = tuple(a + unit.count * b for a, b in zip(amounts, self.check_alone(unit).amounts, strict=True))
        return amounts

    def estimate_change(self, old: Iterable[Selection], new: Iterable[Selection]) -> CapSums:
        """Estimates how a list's amounts change when the new units take the place of the old."""
        return tuple(after - before for after, before in zip(self.estimate(new), self.estimate(old), strict=True))

    def gauges_in(self, report: Report) -> list[Gauge | None]:
        """Returns a report's gauges in the order of `CapSums`, with None for one that does not apply."""
        resources = len(self.catalog.resources)
        by_id = {gauge.id: gauge for gauge in report.caps[resources:]}
        spent = {gauge.id: gauge for gauge in report.caps[:resources]}  # A hidden resource may have no gauge.
        return [*map(spent.get, self.catalog.resources), *(by_id.get(rule.id) for rule in self._measures)]

    def amounts_in(self, report: Report) -> CapSums:
        return tuple(gauge.actual if gauge else 0 for gauge in self.gauges_in(report))

    @cached_property
    def is_additive(self) -> bool:
        """Tells whether no unit's cost depends on the other units, so that `estimate` is exact for every cap."""
        if self.catalog.forces or self.has_shared_names or not self.dependencies.are_choices_fixed:
            return False
        return all(map(self.dependencies.is_self_contained, self.catalog.units.values()))

    @cached_property
    def caps(self) -> list[Cap]:
        """Returns the caps that hold for every list. The first is on the total, and is there even with no limit."""
        resources = list(self.catalog.resources.values())
        queries: list[CapQuery | None] = [CapQuery(resource.id) for resource in resources]
        for rule in self._measures:
            summed = rule.measure.query if rule.measure and self.dependencies.is_sum(rule) else None
            queries.append(summed and CapQuery(summed.summing, summed.labels, bool(summed.conditions)))
        gauges = self.gauges_in(recheck(self.report, self._empty_roster))
        caps = []
        for position, (gauge, query) in enumerate(zip(gauges, queries, strict=True)):
            if gauge and query:
                most = gauge.max
                if position < len(resources) and not self.dependencies.is_fixed(resources[position].max):
                    most = self.report.limit if position == 0 else None
                if position == 0 or most is not None or gauge.min is not None:
                    least = -math.inf if gauge.min is None else gauge.min
                    caps.append(Cap(position, least, math.inf if most is None else most, query, gauge))
        return caps

    def only_rises(self, cap: Cap) -> bool:
        """Tells whether adding a unit can never lower the cap's sum."""
        return self.bounds.is_never_negative(cap.query.summing, cap.query.labels)

    def _lacks_models(self, report: Report) -> bool:
        return report.stock is not None and report.stock.missing > self.may_lack

    def _check_unit(self, unit: Selection) -> UnitCheck:
        report = self._check_units((replace(unit, count=1, links={}), *self._empty_list.choices))
        fielded = report.units[0]
        nodes = (fielded, *fielded.walk())
        problems = [problem for problem in report.problems if self.dependencies.is_lasting(problem)]
        errors = [problem for problem in problems if problem.severity == "error"]
        warning_count = len(problems) - len(errors)
        if self._lacks_models(report):
            errors += [problem for problem in report.problems if problem.code == "not-owned"]
        has_unknown_name = any(node.entry is None for node in nodes)
        is_self_contained = fielded.entry is not None and self.dependencies.is_self_contained(fielded.entry)
        return UnitCheck(
            amounts=tuple(map(sub, self.amounts_in(report), self._empty_list.amounts)),
            errors=errors,
            is_never_legal=has_unknown_name or (is_self_contained and (bool(errors) or not fielded.is_known)),
            warning_count=warning_count,
            fielded=fielded if self.catalog.has_attacks else None,
            models=report.stock.needed if report.stock else {},
            sizes={path_of(node.address)[1:]: node.sizes for node in nodes if not node.is_implied},
        )

    def _check_holder(self, holder: Holder) -> UnitCheck:
        """Looks only for unknown names and amounts, as the errors of a force or a list depend on the units in it."""
        entry = entry_of(self.catalog, holder)
        has_unknown_name = entry is None or any(unknown_options(holder.options, entry))
        amounts = self._amounts_of_choices((holder,)) if isinstance(holder, ListItself) else self._zeros
        return UnitCheck(amounts, [], has_unknown_name, 0, {})

    def _amounts_of_choices(self, choices: tuple[Selection, ...]) -> CapSums:
        """Checks the list's own choices alone. This may run outside any stage, so it never raises `OutOfWork`."""
        self.budget.left -= WORK_PER_CHECK
        return self.amounts_in(recheck(self.report, with_contents(self._empty_roster, choices)))

    def _check_units(self, units: tuple[Selection, ...]) -> Report:
        self.budget.spend(WORK_PER_CHECK + WORK_PER_SELECTION * len(units))
        report = recheck(self.report, with_contents(self._empty_roster, units))
        # Options are charged afterwards, as only the report has the implied ones. A finished check is never wasted.
        self.budget.left -= WORK_PER_SELECTION * sum(1 for unit in report.units if unit.options for _ in unit.walk())
        return report
