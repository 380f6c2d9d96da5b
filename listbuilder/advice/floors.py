"""What a unit or an option costs at the very least, and which sizes it can have at all. These only bound a search."""

import math
from collections.abc import Collection, Sequence
from functools import cache, cached_property

from listbuilder import limits
from listbuilder.advice.spans import NATURAL, Bound, Span, span_of, times
from listbuilder.catalog.dependencies import FormulaDependencies, family, syntax_of
from listbuilder.catalog.formulas import MODELS, Formula
from listbuilder.catalog.model import Choice, Entry, Index
from listbuilder.catalog.sizes import in_band
from listbuilder.numbers import Number
from listbuilder.roster import Selection

_ANY: Span = (-math.inf, math.inf)


class Floors:
    """`amount` is a resource or `MODELS`."""

    def __init__(self, reach: FormulaDependencies, limit: Number | None) -> None:
        self.reach = reach
        self.catalog = reach.catalog
        self.limit = limit
        self.sizes = cache(self._sizes)
        self.is_never_negative = cache(self._is_never_negative)
        self._span = cache(self._formula_span)
        self._terms: dict[tuple[Entry, str], list[tuple[Collection[str], Bound]]] = {}
        self._own: dict[tuple[Entry, str, int], Bound] = {}

    def most(self, bound: Formula | None) -> Bound:
        return self._span(bound, _ANY)[1] if bound else math.inf

    def room(self, offer: Entry | Choice, holder: Entry) -> Bound:
        """The most of an option, or of a choice's options together, that one `holder` can ever take."""
        is_for_the_list = isinstance(offer, Entry) and offer.is_unit
        if offer.max is None or offer.max.is_constant or is_for_the_list:
            return self.most(offer.max)
        return self._span(offer.max, _ANY, self._models(holder))[1]

    def own(self, entry: Entry, amount: str, from_size: int = 0) -> Bound:
        """Without its options."""
        key = entry, amount, from_size
        if key not in self._own:
            bands = [(max(low, from_size), high) for low, high in self.sizes(entry) if high >= from_size]
            self._own[key] = min((self._own_in(entry, amount, band) for band in bands), default=0)
        return self._own[key]

    def grown(self, selection: Selection, offered: Index[Entry], amount: str) -> Bound:
        """Of one copy, whatever is added to it. Without `is_never_discounted`, there is no such floor."""
        entry = offered.find(selection.id)
        if entry is None:
            return 0
        options = sum(option.count * self.grown(option, entry.options, amount) for option in selection.options)
        return self.own(entry, amount, selection.size or 0) + options

    def is_dearer_from(self, entry: Entry, amount: str, size: int) -> bool:
        """Whether no size from this one on has a lower floor than the one before it."""
        return self.own(entry, amount, size) >= self._own_in(entry, amount, (size - 1, size - 1))

    def is_never_discounted(self, amount: str) -> bool:
        return all(self.own(entry, amount) >= 0 for entry in self.catalog.entries.values())

    def least(self, path: Sequence[Entry], amount: str, depth: int = 0) -> Bound:
        """Of the first entry with its options, where each entry of the path holds the next."""
        entry, *held = path
        terms = self._option_terms(entry, amount, depth)
        if terms is None:
            return -math.inf
        least = 0 if entry is self.catalog.root else self.own(entry, amount)
        if not held:
            return least + sum(term for _, term in terms)
        others = sum(term for ids, term in terms if held[0].id not in ids)
        further_copies = times(max(self.most(held[0].max) - 1, 0), min(self.least(held[:1], amount), 0))
        return least + others + further_copies + self.least(held, amount)

    def _is_never_negative(self, amount: str | None, labels: frozenset[str] | None) -> bool:
        """Of what any one selection adds to a sum over these labels, or over all units."""
        if amount is None or amount == MODELS:
            return True
        entries = self.catalog.units if labels is None else self.catalog.entries
        summed = (entry for entry in entries.values() if labels is None or labels & self.reach.labels(entry))
        return all(self.least([entry], amount) >= 0 for entry in summed)

    def _option_terms(self, entry: Entry, amount: str, depth: int) -> list[tuple[Collection[str], Bound]] | None:
        """What its options must add, or can take off. None where they nest too deep to tell."""
        key = entry, amount
        if key not in self._terms and depth < limits.NESTING:
            floors = {id: self.least([option], amount, depth + 1) for id, option in entry.options.items()}
            terms: list[tuple[Collection[str], Bound]] = []
            for id, option in entry.options.items():
                copies = max(self.most(option.max), 0) if floors[id] < 0 else self._required(option)
                terms += [([id], term)] if (term := times(copies, floors[id])) else []
            for choice in entry.choices:
                is_counted = any(id in choice.options for ids, _ in terms for id in ids)
                cheapest = min((floors[id] for id in choice.options), default=0)
                if not is_counted and (term := times(self._fewest(choice.min), cheapest)) > 0:
                    terms.append((choice.options, term))
            self._terms[key] = terms
        return self._terms.get(key)

    def _models(self, entry: Entry) -> Span:
        if not self.sizes(entry) or any(self.sizes(option) != [(0, 0)] for option in family(entry)[1:]):
            return NATURAL
        return 0, self.sizes(entry)[-1][1]

    def _required(self, option: Entry) -> Bound:
        """A unit's `min` may be met anywhere in the list, so it says nothing where units can hold that unit."""
        return 0 if not option.min or (option.is_unit and option in self._held_units) else self._fewest(option.min)

    @cached_property
    def _held_units(self) -> set[Entry]:
        return {held for entry in self.catalog.entries.values() for held in entry.options.values() if held.is_unit}

    def _fewest(self, bound: Formula | None) -> Bound:
        return max(self._span(bound, _ANY)[0], 0) if bound else 0

    def _own_in(self, entry: Entry, amount: str, band: tuple[int, Bound]) -> Bound:
        if amount == MODELS:
            return band[0]
        by_size = [price for sizes, price in entry.size.prices.items() if in_band(band[0], sizes)]
        formulas = [price[amount] for price in (entry.cost, *by_size) if amount in price]
        if not formulas and (default := self.catalog.resources[amount].cost):
            formulas = [default]
        least: Bound = sum(self._span(formula, band)[0] for formula in formulas)
        for effect in self.catalog.effects.values():
            if amount in effect.cost and not self.reach.labels(entry).isdisjoint(effect.each):
                change = self._span(effect.cost[amount], band)[0]
                is_certain = not effect.when and not {entry.id, *entry.tags}.isdisjoint(effect.each)
                least += change if is_certain else min(change, 0)
        return least

    def _sizes(self, entry: Entry) -> list[tuple[int, Bound]]:
        least, most = math.ceil(self._fewest(entry.size.min)), self.most(entry.size.max)
        most = most if most == math.inf else math.floor(most)
        bands = [(max(low, least), most if high is None else min(high, most)) for low, high in _bands(entry)]
        return [(low, high) for low, high in bands if low <= high]

    def _formula_span(self, formula: Formula, size: Span, parent_models: Span = NATURAL) -> Span:
        if formula.is_constant:
            return (formula.constant, formula.constant) if isinstance(formula.constant, Number) else _ANY
        return span_of(syntax_of(formula.text), (max(size[0], 0), size[1]), self.limit, parent_models) or _ANY


def _bands(entry: Entry) -> Collection[tuple[int, int | None]]:
    return entry.size.prices or [(0, None)]
