"""Holds a list against the models that the player owns. Going past them is a warning, and never makes it illegal."""

from collections.abc import Sequence
from functools import lru_cache

from listbuilder.catalog.finding import is_path
from listbuilder.catalog.formulas import estimate
from listbuilder.catalog.model import Catalog, Index, Named
from listbuilder.messages import Message, Plural, Wording, all_of
from listbuilder.names import fold
from listbuilder.problems import FileError, Place, Problem
from listbuilder.roster.collection import ModelCollection
from listbuilder.validator.effects import has_any_label
from listbuilder.validator.node import Node
from listbuilder.validator.sizes import size_of
from listbuilder.validator.state import CheckState
from listbuilder.validator.stock import ModelKind, Pile, Shortage, Stock

_MOST_PROBLEMS = 50


@lru_cache(maxsize=8)
def ownable(catalog: Catalog) -> Index[Named]:
    """Returns all that a line of a collection may name."""
    return Index[Named]({**catalog.entries, **catalog.tags})


def is_for(collection: ModelCollection, catalog: Catalog) -> bool:
    """Tells whether the collection may be used with the catalog. It may be with any, unless it names its game."""
    named = collection.catalog
    return not named or is_path(named) or fold(named) in catalog.lineage_spellings


def require_fit(collection: ModelCollection, catalog: Catalog) -> None:
    """Raises `FileError` if the collection is for another game, or names what the catalog does not have."""
    named, source, known = collection.catalog, collection.source, ownable(catalog)
    if not is_for(collection, catalog):
        wording = Message('the collection is for "{named}", not for {catalog}', named=named or "", catalog=catalog.name)
        advice = Message('use a collection that has catalog = "{id}"', id=catalog.id)
        raise FileError(Problem("wrong-catalog", wording, advice=advice, places=(Place(("catalog",)),), source=source))
    unknown = [key for key in collection.owned if not known.matches(key)]
    if unknown:
        raise FileError(
            *(
                Problem(
                    "unknown-reference",
                    Message('"{name}" is not a unit, an option or a tag of {game}', name=key, game=catalog.name),
                    advice=known.advise(key),
                    places=(Place(("owned", key)),),
                    source=source,
                )
                for key in unknown[:_MOST_PROBLEMS]
            )
        )


def check_collection(state: CheckState, collection: ModelCollection) -> Stock:
    """Draws the list's models from the collection, and warns of each shortage."""
    known = ownable(state.catalog)
    piles = [Pile(key, known.matches(key), owned) for key, owned in collection.owned.items()]
    users: dict[ModelKind, dict[Node, int]] = {}
    for node in state.nodes:
        if node.entry and (models := node.copies * estimate(size_of(state, node))) > 0:
            users.setdefault(ModelKind(node.entry.id, _labels(state, node)), {})[node] = models
    stock = Stock(piles, {kind: sum(models.values()) for kind, models in users.items()})
    for shortage in stock.shortages():
        nodes = sorted((pair for kind in shortage.kinds for pair in users[kind].items()), key=lambda one: one[0].order)
        # What ran out is the piles or, if the collection has none for it, the unit itself.
        lacked = [pile.named[0] for pile in shortage.piles] or [node.entry for node, _ in nodes[:1] if node.entry]
        state.report(
            "not-owned",
            _wording(lacked, shortage),
            *(Place(node.place, Plural("{count} model", "{count} models", count=models)) for node, models in nodes),
            severity="warning",
            advice=Message("field fewer, or add the models to the collection"),
            actual=shortage.needed,
            allowed=shortage.owned,
            subject=lacked[0].id,
        )
    return stock


def _labels(state: CheckState, node: Node) -> frozenset[str]:
    """Returns its id and tags, and those of its holder if it is an option that has no tags or cannot be named."""
    labels = frozenset(label for label in node.facts.possible_labels if has_any_label(state, node, [label]))
    if node.role == "option" and node.parent and (len(labels) == 1 or state.catalog.has_opaque_rules):
        return labels | _labels(state, node.parent)
    return labels


def _wording(lacked: Sequence[Named], shortage: Shortage) -> Wording:
    kinds = all_of(dict.fromkeys(named.name for named in lacked))
    if not shortage.owned:
        return Plural(
            "the list needs {count} model of {kinds}, but you own none",
            "the list needs {count} models of {kinds}, but you own none",
            count=shortage.needed,
            kinds=kinds,
        )
    return Plural(
        "the list needs {count} model of {kinds}, but you own only {owned}",
        "the list needs {count} models of {kinds}, but you own only {owned}",
        count=shortage.needed,
        kinds=kinds,
        owned=shortage.owned,
    )
