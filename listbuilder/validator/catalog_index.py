"""Look-up tables over one catalog, made once, so that a check looks only at the rules that concern its list."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import TypeVar

from listbuilder.catalog.dependencies import FormulaDependencies
from listbuilder.catalog.model import Catalog, Effect, Entry, Restriction, Size, Track
from listbuilder.catalog.sizes import Band
from listbuilder.numbers import Number

Labelled = TypeVar("Labelled", Effect, Track, Restriction)


@dataclass(frozen=True, slots=True)
class EntryFacts:
    """What is true of every selection of an entry, in any list."""

    possible_labels: frozenset[str] = frozenset()  # These are its id, and every tag that it may come to have.
    effects: Sequence[Effect] = ()  # These may apply to it.
    tracks: Sequence[Track] = ()
    # These are its own costs in the resources where they never vary.
    fixed_costs: Mapping[str, Number] = field(default_factory=dict)
    fixed_sizes: Sequence[Band] | None = None  # These are the sizes that it may have, unless a formula decides them.
    varying_stats: frozenset[str] = frozenset()  # A formula gives these, or an effect may change them.
    has_conditional_rules: bool = False  # A formula decides whether one of its rules is shown.
    may_be_refused: bool = False  # It has a condition, a faction or a force to meet, or it may be banned.
    steps: int = 0  # One selection takes this much of a check's budget, apart from its formulas.


NO_FACTS = EntryFacts(fixed_sizes=[(0, 0)])


def by_label(rules: Iterable[Labelled]) -> dict[str, list[tuple[int, Labelled]]]:
    """Files each rule, with its position in the catalog, under every label that its `each` names."""
    index: dict[str, list[tuple[int, Labelled]]] = {}
    for position, rule in enumerate(rules):
        for label in rule.each or ():
            index.setdefault(label, []).append((position, rule))
    return index


def filed_under(index: Mapping[str, list[tuple[int, Labelled]]], labels: Iterable[str]) -> list[Labelled]:
    """Returns the rules under any of the labels, each once, in the catalog's order."""
    found = dict(pair for label in labels for pair in index.get(label, ()))
    return [found[position] for position in sorted(found)]


class CatalogIndex:
    """Works out the facts about each entry when a list first takes it, and keeps them for later checks."""

    def __init__(self, catalog: Catalog) -> None:
        self.catalog = catalog
        self.changing_tags = frozenset(tag for effect in catalog.effects.values() for tag in effect.changed_tags)
        self._dependencies = FormulaDependencies(catalog)
        self._effects = by_label(catalog.effects.values())
        self._tracks = by_label(catalog.tracks.values())
        self._facts: dict[Entry, EntryFacts] = {}

    def facts(self, entry: Entry) -> EntryFacts:
        if entry not in self._facts:
            labels = frozenset(self._dependencies.labels(entry))
            effects, tracks = filed_under(self._effects, labels), filed_under(self._tracks, labels)
            stats = {id for id, formula in entry.stats.items() if not formula.is_constant}
            stats.update(id for effect in effects for id in (*effect.sets, *effect.adds))
            changes = (part for one in effects for part in (one.changed_tags, one.rules, one.cost, one.sets, one.adds))
            self._facts[entry] = EntryFacts(
                possible_labels=labels,
                effects=effects,
                tracks=tracks,
                fixed_costs=self._fixed_costs(entry, effects),
                fixed_sizes=_fixed_sizes(entry.size),
                varying_stats=frozenset(stats),
                has_conditional_rules=any(use.rule.when for change in (entry, *effects) for use in change.rules),
                may_be_refused=bool(entry.when or entry.factions or entry.within or labels & self.catalog.banned),
                steps=entry.steps + len(tracks) + sum(map(len, changes)),
            )
        return self._facts[entry]

    def _fixed_costs(self, entry: Entry, effects: Sequence[Effect]) -> dict[str, Number]:
        costs: dict[str, Number] = {}
        for id, resource in () if entry.size.prices else self.catalog.resources.items():
            formula = entry.cost.get(id) or (None if entry.is_force else resource.cost)
            amount = formula.constant if formula else 0
            if type(amount) is int and not any(id in effect.cost for effect in effects):
                costs[id] = amount
        return costs


def _fixed_sizes(size: Size) -> list[Band] | None:
    least, most = size.min and size.min.constant, size.max and size.max.constant
    if (size.min and not isinstance(least, Number)) or (size.max and not isinstance(most, Number)):
        return None
    return size.within(least if isinstance(least, Number) else None, most if isinstance(most, Number) else None)


@lru_cache(maxsize=16)
def index_of(catalog: Catalog) -> CatalogIndex:
    return CatalogIndex(catalog)
