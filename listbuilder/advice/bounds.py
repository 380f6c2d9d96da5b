"""Bounds that hold in every list: the least that an entry can cost, its possible sizes, and how often it can be taken.

A search uses them only to skip what cannot be legal. Real costs always come from `check`.
"""

import math
from collections.abc import Collection, Sequence
from functools import cache, cached_property
from typing import NamedTuple

from listbuilder import limits
from listbuilder.advice.intervals import NOT_NEGATIVE, Bound, Interval, interval_of, multiply
from listbuilder.catalog.dependencies import FormulaDependencies
from listbuilder.catalog.formulas import MODELS, Formula
from listbuilder.catalog.model import Choice, Entry, Index
from listbuilder.catalog.sizes import in_band
from listbuilder.numbers import Number
from listbuilder.roster import Selection

_UNBOUNDED: Interval = (-math.inf, math.inf)


class _OptionCost(NamedTuple):
    """The least that an option, or the options of a choice, add to their holder. It is negative for a refund."""

    ids: Collection[str]
    least: Bound


class CatalogBounds:
    """Works out the bounds for one catalog at one limit. A `resource` argument is a resource's id, or `MODELS`."""

    def __init__(self, dependencies: FormulaDependencies, limit: Number | None) -> None:
        self._dependencies = dependencies
        self._catalog = dependencies.catalog
        self._limit = limit
        self.sizes = cache(self._sizes)
        self.is_never_negative = cache(self._is_never_negative)
        self.least_own_cost = cache(self._least_own_cost)
        self._interval = cache(self._formula_interval)
        self._may_holders_refund = cache(self._may_any_holder_refund)
        self._other_options_cost = cache(self._least_of_other_options)
        self._known_option_costs: dict[tuple[Entry, str], list[_OptionCost]] = {}

    def has_models(self, entry: Entry | None) -> bool:
        """Tells whether the entry has models of its own, as a soldier has and a weapon has not."""
        return entry is not None and self.sizes(entry) != [(0, 0)]

    def most_copies(self, offer: Entry | Choice, holder: Entry) -> Bound:
        """Returns the most copies of an option, or of a choice's options together, that one holder can ever take."""
        is_unit = isinstance(offer, Entry) and offer.is_unit  # A unit's `max` is for the whole list.
        if offer.max is None or offer.max.is_constant or is_unit:
            return self._highest(offer.max)
        return self._interval(offer.max, _UNBOUNDED, self._possible_models(holder))[1]

    def least_cost(self, path: Sequence[Entry], resource: str, depth: int = 0) -> Bound:
        """Returns the least that `path[0]` can cost with its options, if each entry of the path holds the next."""
        entry, *held = path
        option_costs = self._option_costs(entry, resource, depth)
        if option_costs is None or (entry.is_list and self._may_holders_refund(resource)):
            return -math.inf
        own = self.least_own_cost(entry, resource)
        if not held:
            return own + sum(cost.least for cost in option_costs)
        others = self._other_options_cost(entry, resource, held[0].id)
        further_copies = max(self._highest(held[0].max) - 1, 0)
        refunds = further_copies and multiply(further_copies, min(self.least_cost(held[:1], resource), 0))
        return own + others + refunds + self.least_cost(held, resource)

    def least_cost_after_adding(self, selection: Selection, offered: Index[Entry], resource: str) -> Bound:
        """Returns the least that one copy can cost, whatever is added to it. It holds only if `has_no_refunds`."""
        entry = offered.find(selection.id)
        if entry is None:
            return 0
        return self.least_own_cost(entry, resource, selection.size or 0) + sum(
            option.count * self.least_cost_after_adding(option, entry.options, resource) for option in selection.options
        )

    def has_no_refunds(self, resource: str) -> bool:
        """Tells whether no unit, option or force can have a negative cost."""
        return all(self.least_own_cost(entry, resource) >= 0 for entry in self._catalog.all_entries)

    def is_no_cheaper_from(self, entry: Entry, resource: str, size: int) -> bool:
        """Tells whether the least cost at `size` or above is as high as the least cost at one model fewer."""
        one_fewer = (size - 1, size - 1)
        return self.least_own_cost(entry, resource, size) >= self._least_cost_at(entry, resource, one_fewer)

    def _sizes(self, entry: Entry) -> list[tuple[int, Bound]]:
        """Returns the ranges of sizes that the entry can have in some list."""
        least, most = math.ceil(self._lowest(entry.size.min)), self._highest(entry.size.max)
        most = most if most == math.inf else math.floor(most)
        priced: Collection[tuple[int, int | None]] = entry.size.prices or [(0, None)]
        ranges = [(max(low, least), most if high is None else min(high, most)) for low, high in priced]
        return [(low, high) for low, high in ranges if low <= high]

    def _is_never_negative(self, resource: str | None, labels: frozenset[str] | None) -> bool:
        """Tells whether no selection can lower a sum over these labels or, with no labels, a sum over all units."""
        if resource is None or resource == MODELS:
            return True
        catalog = self._catalog
        summed = [entry for entry in self._catalog.all_entries if labels and labels & self._dependencies.labels(entry)]
        if labels is None or any(entry.is_force for entry in summed):  # A force's cost includes all that is in it.
            if self._may_holders_refund(resource):
                return False
            summed += catalog.units.values()
        return all(self.least_cost([entry], resource) >= 0 for entry in summed)

    def _may_any_holder_refund(self, resource: str) -> bool:
        """Tells whether a force, or what the list itself chooses, can have a negative cost."""
        holders = (self._catalog.list_options, *self._catalog.forces.values())
        return any(self.least_cost([holder], resource) < 0 for holder in holders)

    def _least_own_cost(self, entry: Entry, resource: str, from_size: int = 0) -> Bound:
        """Returns the least that the entry can cost without its options, at `from_size` or above."""
        ranges = [(max(low, from_size), high) for low, high in self.sizes(entry) if high >= from_size]
        return min((self._least_cost_at(entry, resource, sizes) for sizes in ranges), default=0)

    def _least_cost_at(self, entry: Entry, resource: str, sizes: tuple[int, Bound]) -> Bound:
        """Returns the least that the entry can cost in one range of sizes, with effects but without options."""
        if resource == MODELS:
            return sizes[0]
        if entry in (self._catalog.root, self._catalog.list_options):
            return 0
        by_size = [price for band, price in entry.size.prices.items() if in_band(sizes[0], band)]
        formulas = [price[resource] for price in (entry.cost, *by_size) if resource in price]
        if not formulas and not entry.is_force and (default := self._catalog.resources[resource].cost):
            formulas = [default]
        least: Bound = sum(self._interval(formula, sizes)[0] for formula in formulas)
        for effect in self._catalog.effects.values():
            if resource in effect.cost and not self._dependencies.labels(entry).isdisjoint(effect.each):
                change = self._interval(effect.cost[resource], sizes)[0]
                is_matched = not self._dependencies.sure_labels(entry).isdisjoint(effect.each)
                always_applies = is_matched and not (effect.when or effect.factions)
                least += change if always_applies else min(change, 0)
        return least

    def _option_costs(self, entry: Entry, resource: str, depth: int) -> list[_OptionCost] | None:
        """Returns what required options must add and what refunds can take off, or None if options nest too deep."""
        key = entry, resource
        if key not in self._known_option_costs and depth < limits.NESTING:
            least = {id: self.least_cost([option], resource, depth + 1) for id, option in entry.options.items()}
            costs = []
            for id, option in entry.options.items():
                copies = max(self._highest(option.max), 0) if least[id] < 0 else self._required_copies(option)
                if amount := multiply(copies, least[id]):
                    costs.append(_OptionCost([id], amount))
            for choice in entry.choices:
                is_counted = any(id in choice.options for cost in costs for id in cost.ids)
                cheapest = min((least[id] for id in choice.options), default=0)
                if not is_counted and (amount := multiply(self._lowest(choice.min), cheapest)) > 0:
                    costs.append(_OptionCost(choice.options, amount))
            self._known_option_costs[key] = costs
        return self._known_option_costs.get(key)

    def _least_of_other_options(self, entry: Entry, resource: str, option_id: str) -> Bound:
        """Returns the least that the entry's options add, apart from one option and the choices that it is in."""
        return sum(cost.least for cost in self._known_option_costs[entry, resource] if option_id not in cost.ids)

    def _required_copies(self, option: Entry) -> Bound:
        """Returns how many copies its holder must take in any faction. A unit may meet its `min` within another."""
        is_required = option.min and not option.factions and option.id not in self._units_held_by_others
        return self._lowest(option.min) if is_required else 0

    @cached_property
    def _units_held_by_others(self) -> set[str]:
        holders = (*self._catalog.all_entries, self._catalog.list_options)
        return {held.id for entry in holders for held in entry.options.values() if held.is_unit}

    def _possible_models(self, entry: Entry) -> Interval:
        """Bounds the number of its models, which has no known end if its options or its units bring models too."""
        holds_units = entry.is_force or entry is self._catalog.list_options
        if holds_units or not self.sizes(entry) or any(map(self.has_models, entry.family()[1:])):
            return NOT_NEGATIVE
        return 0, self.sizes(entry)[-1][1]

    def _lowest(self, minimum: Formula | None) -> Bound:
        return max(self._interval(minimum, _UNBOUNDED)[0], 0) if minimum else 0

    def _highest(self, maximum: Formula | None) -> Bound:
        return self._interval(maximum, _UNBOUNDED)[1] if maximum else math.inf

    def _formula_interval(self, formula: Formula, size: Interval, parent_models: Interval = NOT_NEGATIVE) -> Interval:
        if formula.is_constant:
            return (formula.constant, formula.constant) if isinstance(formula.constant, Number) else _UNBOUNDED
        size = max(size[0], 0), size[1]
        return interval_of(formula.tree, size, self._limit, parent_models) or _UNBOUNDED
