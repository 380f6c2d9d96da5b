"""Compiles validated catalog files into a `Catalog`, or raises an error that holds every problem in them."""

import re
from collections.abc import Callable, Collection, Sequence
from pathlib import Path
from typing import Any, cast

from listbuilder.catalog import cycles, declarations
from listbuilder.catalog.appearance import compile_look
from listbuilder.catalog.budget import OverBudgetError
from listbuilder.catalog.context import Context, named
from listbuilder.catalog.entries import EntryCompiler
from listbuilder.catalog.formulas import MODELS, Formula
from listbuilder.catalog.formulas.tree import Aggregate
from listbuilder.catalog.layers import Layer
from listbuilder.catalog.model import (
    EVERY_UNIT,
    THE_LIST,
    Catalog,
    Choice,
    Entry,
    Index,
    Item,
    Named,
    PriceDependencies,
)
from listbuilder.catalog.offers import OfferCompiler
from listbuilder.catalog.schema import CatalogData
from listbuilder.catalog.text import NO_TEXT
from listbuilder.limits import LOADING_STEPS
from listbuilder.messages import ENGLISH
from listbuilder.problems import Address, FileError, Place, Problem, file_error

_MOST_RESOURCES = 100
_COLOUR = re.compile("#[0-9a-fA-F]{6}")


def compile_catalog(layers: Sequence[Layer], path: Path) -> Catalog:
    """Returns the catalog that the layers make up, or raises `FileError` with every problem in them."""
    catalog, problems = compile_despite_errors(layers, path)
    if problems:
        raise FileError(*problems)
    return catalog


def compile_despite_errors(layers: Sequence[Layer], path: Path) -> tuple[Catalog, list[Problem]]:
    """Returns the catalog without its faulty values, and the errors. Raises `FileError` if it cannot get that far."""
    context = None
    try:
        context = Context(layers)
        return _compile(context, path), list(context.problems)
    except OverBudgetError:
        if context and context.problems:  # Finding suggestions for these problems used up the budget.
            raise FileError(*context.problems) from None
        message = f"its templates and choices hand on more than the limit of {LOADING_STEPS:,} ids and values"
        raise file_error("too-large", str(path), message, "split the catalog, or shorten what many share") from None


def _compile(context: Context, path: Path) -> Catalog:
    data = cast(CatalogData, context.data)
    _require_header(context, data)
    _require_distinct_ids(context)

    def section(name: str, compile_one: Callable[[Context, str, Any], Item]) -> Index[Item]:
        return Index.of(compile_one(context, id, written) for id, written in context.section(name).items())

    tags = section("tags", declarations.compile_tag)
    stats = context.stats = section("stats", declarations.compile_stat)
    rules = section("rules", declarations.compile_rule)
    links = section("links", declarations.compile_link)
    compiler = EntryCompiler(context, stats, rules, links)
    entries = Index.of(
        compiler.entry(name, id, written)
        for name in ("units", "options")
        for id, written in context.section(name).items()
    )
    forces = section("forces", lambda _, id, written: compiler.entry("forces", id, written))
    list_options = Entry(**named("the-list", {}), position=-1)
    offer_compiler = OfferCompiler(context, compiler, entries)
    chooses = context.known(
        data.get("chooses", ()), {**entries, **offer_compiler.choices}, "option or choice", ("chooses",)
    )
    offer_compiler.connect({**compiler.holders, list_options: {"options": chooses}})
    effects = section("effects", lambda _, id, written: compiler.effect(id, written))
    resources = section("resources", declarations.compile_resource)
    cycles.require_no_circular_values(
        context, [*entries.values(), *forces.values()], effects.values(), resources.values()
    )
    units: list[Entry | Choice] = [entry for entry in entries.values() if entry.is_unit]
    catalog = Catalog(
        **named(data["id"], data),
        version=data.get("version", ""),
        languages=data.get("languages") or [ENGLISH],
        text=data.get("text", NO_TEXT),
        credit=data.get("credit", NO_TEXT),
        accent=data.get("accent"),
        words=data.get("words", {}),
        resources=resources,
        tags=tags,
        stats=stats,
        rules=rules,
        gear=section("gear", lambda _, id, written: compiler.gear(id, written)),
        entries=entries,
        choices=offer_compiler.choices,
        forces=forces,
        variants=offer_compiler.variants,
        list_options=list_options,
        links=links,
        effects=effects,
        restrictions=section("restrictions", declarations.compile_restriction),
        tables=section("tables", declarations.compile_table),
        tracks=section("tracks", declarations.compile_track),
        rolls=section("rolls", declarations.compile_roll),
        look=compile_look(context),
        banned=_banned(context, Index[Named]({**entries, **forces, **tags})),
        root=Entry(**named("the-list", {}), position=-1, is_list=True, offers=units),
        looked_up=frozenset(
            read.id for each in context.formulas.values() for read in each.reads if read.what == "table"
        ),
        price_dependencies=_price_dependencies(context.price_formulas),
        layers=context.layers,
        merged=context.merged,
        path=path,
    )
    _require_choosable_factions(context, catalog)
    return catalog


def overlay(catalog: Catalog, layer: Layer) -> Catalog:
    """Returns the catalog with an event's changes, whose data must be valid against `schema.OverlayData`."""
    if catalog.has_opaque_rules:
        from listbuilder.catalog.battlescribe.game import Game

        assert isinstance(catalog, Game)
        return catalog.with_overlay(layer)
    return compile_catalog([*catalog.layers, layer._replace(is_overlay=True)], catalog.path)


def _price_dependencies(formulas: Collection[Formula]) -> PriceDependencies:
    anywhere: set[str] = set()
    list_wide: set[str] = set()
    for formula in formulas:
        ids = {read.id for read in formula.reads}
        queries = (reading.query for reading in formula.readings if isinstance(reading, Aggregate))
        if any(query.labels is None and not query.summing for query in queries):
            ids.add(EVERY_UNIT)
        anywhere |= ids
        if not {"this", "parent", "unit"}.issuperset(formula.scopes):
            list_wide |= ids
    reads_copy = any(formula.reads_copy for formula in formulas)
    return PriceDependencies(frozenset(anywhere), frozenset(list_wide), reads_copy)


def _require_choosable_factions(context: Context, catalog: Catalog) -> None:
    """Reports a faction that neither the list nor a force can choose, as what depends on it would never apply."""
    users: list[tuple[Address, Sequence[str]]] = [
        (entry.address, entry.factions)
        for entry in (*catalog.entries.values(), *catalog.forces.values())
        if entry.factions
    ]
    users += [(("effects", id), effect.factions) for id, effect in catalog.effects.items()]
    users += [(("restrictions", id), restriction.factions) for id, restriction in catalog.restrictions.items()]
    choosable = {option.id for holder in (catalog.list_options, *catalog.forces.values()) for option in holder.family()}
    for address, factions in users:
        for id in factions:
            if id in catalog.entries and id not in choosable:
                advice = 'put it in a choice, and name that choice at the top of the file, as in chooses = ["faction"]'
                context.report((*address, "factions", id), "bad-value", f'no list or force can choose "{id}"', advice)


def _require_header(context: Context, data: CatalogData) -> None:
    if not data.get("resources"):
        advice = "add a heading such as [resources.points]"
        context.report(("resources",), "missing-key", "the catalog has no resource to build lists with", advice)
        raise FileError(*context.problems)
    if len(data["resources"]) > _MOST_RESOURCES:
        context.report(("resources",), "too-large", f"there are more resources than the limit of {_MOST_RESOURCES}")
    if THE_LIST in context.section("forces"):
        context.report(("forces", THE_LIST), "name-clash", f'"{THE_LIST}" is built in', 'call it "army"')
    if MODELS in data["resources"]:
        context.report(("resources", MODELS), "name-clash", f'"{MODELS}" is built in', 'call it "figures" or "men"')
    if "accent" in data and not _COLOUR.fullmatch(data["accent"]):
        context.report(("accent",), "bad-value", '"accent" must be a colour such as "#4b6b2f"')


def _require_distinct_ids(context: Context) -> None:
    """Reports an id that two definitions share, since formulas and lists of options name them by id alone."""
    owners = {EVERY_UNIT: "the built-in tag of every unit"}
    for section in ("units", "options", "forces", "choices", "tags"):
        owner = f"also in [{section}]"
        for id in context.section(section):
            if owners.setdefault(id, owner) is not owner:
                advice = "units, options, forces, choices and tags need different ids; a unit can be an option as it is"
                context.report((section, id), "name-clash", f'the id "{id}" is {owners[id]}', advice)


def _banned(context: Context, known: Index[Named]) -> frozenset[str]:
    banned = set()
    for layer in context.layers:
        for name in layer.data.get("ban", ()):
            if found := known.find(name):
                banned.add(found.id)
            else:
                message = f'"{name}" cannot be banned: it does not name one unit, option or tag'
                places = (Place(("ban", name)),)
                problem = Problem(
                    "unknown-reference", message, advice=known.advise(name), places=places, source=layer.source
                )
                context.add(problem)
    return frozenset(banned)
