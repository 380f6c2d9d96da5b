"""Finds definitions that hold themselves, and values that are certain to be worked out from themselves.

A circle that needs several definitions to meet in one list is not found here. The validator reports it for that list.
"""

from collections.abc import Collection, Iterable, Iterator, Mapping
from graphlib import CycleError, TopologicalSorter
from typing import NamedTuple, TypeVar

from listbuilder.catalog.context import Context
from listbuilder.catalog.formulas import MODELS, Formula
from listbuilder.catalog.formulas.tree import Aggregate, Attribute
from listbuilder.catalog.model import EVERY_UNIT, Choice, Effect, Entry, Resource
from listbuilder.problems import Address

Vertex = TypeVar("Vertex")


class _Quantity(NamedTuple):
    """Something that a formula works out, or reads, for the selection that it is read on."""

    kind: str  # This is "size", "gear", "stat", "parent's stat", "cost" or "tag".
    id: str = ""


class _Source(NamedTuple):
    """A formula that a quantity is worked out from."""

    quantity: _Quantity
    formula: Formula
    key: Address  # This says where the formula stands within its definition.
    so_far: Collection[_Quantity] = ()  # The formula reads these stats as they are before it changes them.


def find_circle(graph: Mapping[Vertex, Iterable[Vertex]]) -> list[Vertex] | None:
    """Returns a path that leads back to its start, given what each vertex depends on."""
    try:
        TopologicalSorter(graph).prepare()
    except CycleError as error:
        return list(reversed(error.args[1]))
    return None


def require_finite_options(context: Context, entries: Iterable[Entry]) -> bool:
    """Reports an option that holds itself, and tells whether there is none."""
    graph: dict[Entry | Choice, Iterable[Entry | Choice]] = {entry: entry.offers for entry in entries if entry.offers}
    graph |= {
        choice: choice.options.values()
        for entry in list(graph)
        for choice in entry.offers
        if isinstance(choice, Choice)
    }
    circle = find_circle({offer: [held for held in graph[offer] if held in graph] for offer in graph})
    if circle:
        first = next(offer for offer in circle if isinstance(offer, Entry))
        message = f"an option holds itself: {' → '.join(offer.id for offer in circle)}"
        context.report((*first.address, "options"), "cycle", message)
    return not circle


def require_no_circular_values(
    context: Context, entries: Iterable[Entry], effects: Collection[Effect], resources: Iterable[Resource]
) -> None:
    for entry in entries:
        labels = {entry.id, *entry.tags, *([EVERY_UNIT] if entry.is_unit else [])}
        _require_no_circle(context, entry.address, list(_sources_of_entry(entry)), labels)
    for effect in effects:
        _require_no_circle(context, ("effects", effect.id), list(_sources_of_effect(effect)), set(effect.each))
    for resource in resources:
        if resource.cost:
            source = _Source(_Quantity("cost", resource.id), resource.cost, ("cost",))
            _require_no_circle(context, ("resources", resource.id), [source], set())
    _require_effects_in_order(context, effects)


def _require_no_circle(context: Context, address: Address, sources: list[_Source], labels: set[str]) -> None:
    """Looks among the formulas of one definition, whose selections have these labels."""
    worked_out = {source.quantity for source in sources}
    needs: dict[_Quantity, dict[_Quantity, Address]] = {}
    for quantity, formula, key, so_far in sources:
        for reading in formula.readings:
            for needed in _reads_of_itself(reading, labels):
                if needed in worked_out and not (needed in so_far and isinstance(reading, Attribute)):
                    needs.setdefault(quantity, {}).setdefault(needed, key)
    if needs and (circle := find_circle(needs)):
        path = " → ".join(quantity.id or quantity.kind for quantity in circle)
        advice = "make one of these formulas read something else, such as a second stat or resource"
        if circle[0].kind == "tag":
            advice = 'an effect cannot ask for a tag that is granted or revoked by itself; name the tag in "each"'
        message = f"a {circle[0].kind} is worked out from itself: {path}"
        context.report((*address, *needs[circle[0]][circle[1]]), "cycle", message, advice)


def _reads_of_itself(reading: Attribute | Aggregate, labels: set[str]) -> Iterator[_Quantity]:
    """Yields the quantities of a selection with these labels that the reading is certain to take in."""
    scope = "this" if reading.scope.name == "unit" and EVERY_UNIT in labels else reading.scope.name
    if reading.scope.link:
        return
    if isinstance(reading, Attribute):
        if scope == "this" or reading.name == "gear":
            yield _Quantity(reading.name, reading.id)
        elif scope == "parent" and reading.name == "stat":
            yield _Quantity("parent's stat", reading.id)
        return
    query = reading.query
    if scope != "this" or reading.name == "has":
        yield from (_Quantity("tag", label) for label in query.labels or ())
    if query.labels is not None:
        is_matched = scope != "this" and not labels.isdisjoint(query.labels)
    else:
        is_matched = not query.sums_stat or (scope != "this" and EVERY_UNIT in labels)
    if query.summing and is_matched and not query.conditions:
        kind = "stat" if query.sums_stat else "cost"
        yield _Quantity("size") if query.summing == MODELS else _Quantity(kind, query.summing)


def _sources_of_entry(entry: Entry) -> Iterator[_Source]:
    if entry.size.default and entry.size.default.reads:
        yield _Source(_Quantity("size"), entry.size.default, ("size", "default"))
    tables: list[tuple[str, str, Mapping[str, Formula | None]]] = [
        ("gear", "gear", entry.gear),
        ("gear", "replaces", entry.replaces),
        ("stat", "stats", entry.stats),
        ("cost", "cost", entry.cost),
        ("parent's stat", "sets", entry.sets),
        ("parent's stat", "adds", entry.adds),
    ]
    for kind, key, formulas in (*tables, *(("cost", "sizes", price) for price in entry.size.prices.values())):
        for id, formula in formulas.items():
            if formula and formula.reads:
                quantity = _Quantity(kind, id)
                yield _Source(quantity, formula, (key, id), [quantity] if key in ("sets", "adds") else ())


def _sources_of_effect(effect: Effect) -> Iterator[_Source]:
    stats = [_Quantity("stat", id) for id in (*effect.sets, *effect.adds)]
    for kind, key, formulas in (
        ("cost", "cost", effect.cost),
        ("stat", "sets", effect.sets),
        ("stat", "adds", effect.adds),
    ):
        for id, formula in formulas.items():
            quantity = _Quantity(kind, id)
            yield _Source(quantity, formula, (key, id), [quantity] if kind == "stat" else ())
    if effect.when:
        tags = [_Quantity("tag", id) for id in effect.changed_tags]
        for quantity in (*tags, *stats, *(_Quantity("cost", id) for id in effect.cost)):
            yield _Source(quantity, effect.when, () if quantity in tags else ("when",), stats)


def _require_effects_in_order(context: Context, effects: Collection[Effect]) -> None:
    """Reports effects that each choose their selections by a tag that another of them changes."""
    changers: dict[str, list[Effect]] = {}
    for effect in effects:
        for tag in effect.changed_tags:
            changers.setdefault(tag, []).append(effect)
    graph = {
        effect: [other for tag in effect.each for other in changers.get(tag, ()) if effect.waits_for(other, tag)]
        for effect in effects
        if effect.changed_tags
    }
    context.budget.spend(sum(map(len, graph.values())))
    if circle := find_circle(graph):
        message = f"these effects wait for each other's tags: {' → '.join(effect.id for effect in circle)}"
        context.report(
            ("effects", circle[0].id, "each"), "cycle", message, "name the units, or a tag that none changes"
        )
