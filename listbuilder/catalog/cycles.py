"""Finding definitions that depend on themselves."""

from collections.abc import Iterable, Iterator
from graphlib import CycleError, TopologicalSorter

from listbuilder.catalog.context import Context
from listbuilder.catalog.entries import address_of
from listbuilder.catalog.formulas import Formula
from listbuilder.catalog.model import Choice, Effect, Entry
from listbuilder.problems import Address


def require_finite_options(context: Context, entries: Iterable[Entry], choices: Iterable[Choice]) -> None:
    graph: dict[Entry | Choice, Iterable[Entry | Choice]] = {entry: entry.offers for entry in entries if entry.offers}
    graph |= {choice: choice.options.values() for choice in choices}
    inner = {offer: [held for held in graph[offer] if held in graph] for offer in graph}
    try:
        TopologicalSorter(inner).prepare()
    except CycleError as error:
        circle = error.args[1][::-1]
        first = next(offer for offer in circle if isinstance(offer, Entry))
        message = f"an option holds itself: {' → '.join(offer.id for offer in circle)}"
        context.report((*address_of(first), "options"), "cycle", message)


def require_tags_in_order(context: Context, effects: Iterable[Effect]) -> None:
    """Effects grant their tags from the first to the last, so none may wait for its own or a later one's."""
    granted_later: set[str] = set()
    for effect in reversed([effect for effect in effects if effect.grants]):
        read = {read.id for read in effect.when.reads if read.what == "label"} if effect.when else set()
        if early := (read | set(effect.each)) & granted_later or read & set(effect.grants):
            message = f'this effect depends on the tag "{min(early)}" before it is granted'
            context.report(("effects", effect.id), "cycle", message, "put it below the effect that grants that tag")
        granted_later.update(effect.grants)


def order_stats(context: Context, entries: Iterable[Entry], effects: Iterable[Effect]) -> dict[str, int]:
    """Each stat's rank, after all the stats that any formula for it reads."""
    needs: dict[str, dict[str, Address]] = {stat: {} for stat in context.section("stats")}
    for stat, formula, address, own_scope in _stat_formulas(entries, effects):
        for read in formula.reads:
            if read.what == "stat" and (read.id, read.where) != (stat, own_scope):
                needs[stat].setdefault(read.id, address)
    try:
        return {stat: rank for rank, stat in enumerate(TopologicalSorter(needs).static_order())}
    except CycleError as error:
        circle = error.args[1][::-1]
        message = f"a stat is worked out from itself: {' → '.join(circle)}"
        advice = "it may not read its own id on any other unit or option either; write the value, or use a second stat"
        context.report(needs[circle[0]][circle[1]], "cycle", message, advice)
        return {}


def _stat_formulas(entries: Iterable[Entry], effects: Iterable[Effect]) -> Iterator[tuple[str, Formula, Address, str]]:
    """With each, the scope in which it may read the very stat that it changes."""
    for entry in entries:
        if entry.stats or entry.sets or entry.adds:
            for key, formulas in (("stats", entry.stats), ("sets", entry.sets), ("adds", entry.adds)):
                for stat, formula in formulas.items():
                    if formula.reads:
                        yield stat, formula, (*address_of(entry), key, stat), "" if key == "stats" else "parent"
    for effect in effects:
        for key, formulas in (("sets", effect.sets), ("adds", effect.adds)):
            for stat, formula in formulas.items():
                yield stat, formula, ("effects", effect.id, key, stat), "this"
                if effect.when:
                    yield stat, effect.when, ("effects", effect.id, "when"), "this"
