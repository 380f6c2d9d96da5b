"""Reads hints from the data's definitions without applying their modifiers. They only decide what is tried first.

A *label* is an id that the data's rules count by: that of an entry, a link, a group or a category.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from listbuilder.catalog.battlescribe.definitions import Definition
from listbuilder.catalog.battlescribe.entries import ANY, DataChoice, DataEntry, OfferMenu
from listbuilder.catalog.battlescribe.game import Game
from listbuilder.catalog.battlescribe.rules import ConditionGroup, DataQuery, Test
from listbuilder.catalog.model import Catalog, Choice, Entry, Index
from listbuilder.numbers import Number
from listbuilder.problems import Problem
from listbuilder.validator import Fielded
from listbuilder.validator.battlescribe.fielded import DataFielded

TROOPS = frozenset(("unit", "model"))  # Entries of these types stand on the table.

_PRICE_DEPTH = 3
_TOO_COMMON = {"", ANY, "upgrade", "unit"}


class Clues(NamedTuple):
    """What the rule behind a problem looks at."""

    counted: set[str]  # Its bounds count these labels.
    read: set[str]  # The conditions that hide it, change its bounds or raise its message count these.
    summed: str | None  # One of its maximums adds up this cost type.


def clues_for(game: Catalog, problem: Problem, holders: Iterable[Fielded]) -> Clues:
    """Finds the problem's subject among what the holders offer, and reads its rules."""
    counted, read, summed = set[str](), set[str](), None
    for named, *groups in dict.fromkeys(one for holder in holders for one in _named(game, holder, problem.subject)):
        constraints = named.constraints if problem.code.startswith("too-") else []
        counted.update(label for one in constraints for label in _labels_counted(named, one.query))
        fields = (one.query.cost_type for one in constraints if one.type != "min")
        summed = summed or next((field for field in fields if field in game.resources), None)
        modifiers = [one for field in ("error", *(c.id for c in constraints)) for one in named.modifiers.get(field, ())]
        modifiers += [one for hider in (named, *groups) for one in hider.modifiers.get("hidden", ())]
        for gate in (gate for modifier in modifiers for gate in modifier.gates):
            read.update(_labels_tested(gate.tests), (repeat.query.child for repeat in gate.repeats))
    return Clues(counted, read - _TOO_COMMON, summed)


def offers_of(game: Catalog, holder: Fielded) -> Index[Entry]:
    """Returns a force's units or a selection's options, hidden or not."""
    return menu.index if (menu := _menu_of(game, holder)) else Index()


def own_ids(entry: Entry) -> Sequence[str]:
    """Returns the labels that stand for the entry alone."""
    return entry.definition.path if isinstance(entry, DataEntry) else ()


def labels_of(entry: Entry, surely: bool = False) -> set[str]:
    """Returns every label that a selection of the entry may have or, with `surely`, has before any modifier."""
    if not isinstance(entry, DataEntry):
        return set()
    granted = (one.value for one in entry.definition.modifiers.get("category", ()) if one.type != "remove")
    return {*entry.filing(True).labels, *entry.filing(False).labels, *(() if surely else granted)}


def is_troops(entry: Entry) -> bool:
    return isinstance(entry, DataEntry) and not entry.is_setting


@lru_cache(maxsize=4096)
def least_price(offer: Entry | Choice, resource: str, depth: int = _PRICE_DEPTH) -> Number:
    """Estimates the price of one of an entry with what it must have, or of the cheapest way to fill a group."""
    if not isinstance(offer, DataEntry | DataChoice):
        return 0
    own = offer.definition.costs.get(resource) or 0
    if not depth:
        return own
    required = [(part, least) for part in offer.offers if (least := _least_number(part)) or isinstance(part, Choice)]
    price = sum(
        (least if isinstance(part, Entry) else 1) * least_price(part, resource, depth - 1) for part, least in required
    )
    if isinstance(offer, DataChoice) and (lack := _least_number(offer) - sum(least for _, least in required)) > 0:
        price += lack * min((least_price(one, resource, depth - 1) for one in offer.options.values()), default=0)
    return own + price


def _least_number(offer: Entry | Choice) -> Number:
    if not isinstance(offer, DataEntry | DataChoice) or offer.definition.is_hidden:
        return 0
    minimums = (one for one in offer.definition.constraints if one.type != "max" and one.query.field == "selections")
    return max((0, *(one.value for one in minimums if one.query.scope == "parent")))


def _menu_of(game: Catalog, holder: Fielded) -> OfferMenu | None:
    instance = holder.instance if isinstance(holder, DataFielded) else None
    owner = instance and (instance.faction if instance.role == "force" else instance.definition)
    return game.menus.of(owner) if owner and isinstance(game, Game) else None


def _named(game: Catalog, holder: Fielded, subject: str | None) -> Iterator[tuple[Definition, ...]]:
    """Yields each definition within the holder that a problem may call by this id, followed by its groups."""
    instance, menu = holder.instance if isinstance(holder, DataFielded) else None, _menu_of(game, holder)
    if instance and instance.definition and instance.faction and menu:
        slots = instance.faction.category_slots(instance.definition) if instance.role == "force" else []
        yield from ((one,) for one in (instance.definition, *slots) if one.id == subject)
        for offer in menu.flat:
            if subject in (offer.id, offer.definition.id):
                yield tuple(one.definition for one in (offer, *offer.around))


def _labels_counted(owner: Definition, query: DataQuery) -> Iterable[str]:
    """A bound that names nothing counts its owner, or else what that force or entry holds."""
    if query.child:
        return [query.child]
    if owner.kind == "force":
        return [] if query.field == "forces" else TROOPS
    return [ANY] if owner.kind == "entry" and query.scope == "self" else [owner.id]


def _labels_tested(tests: Sequence[Test]) -> Iterator[str]:
    for test in tests:
        if not isinstance(test, ConditionGroup):
            yield test.query.child
        yield from _labels_tested(test.members or ())
