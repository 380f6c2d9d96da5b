"""From validated catalog files to a `Catalog`, or to every problem in them at once."""

import re
from collections.abc import Callable, Collection, Sequence
from pathlib import Path
from typing import Any, cast

from listbuilder.catalog import cycles, declarations
from listbuilder.catalog.context import Context, named
from listbuilder.catalog.entries import EntryCompiler
from listbuilder.catalog.formulas import MODELS, Formula
from listbuilder.catalog.formulas.formula import OverBudgetError
from listbuilder.catalog.layers import Layer
from listbuilder.catalog.model import EVERY_UNIT, Catalog, Entry, Index, Item, Named, PriceDependencies
from listbuilder.catalog.schema import CatalogData
from listbuilder.catalog.text import NO_TEXT
from listbuilder.limits import LOADING_STEPS
from listbuilder.messages import ENGLISH
from listbuilder.problems import FileError, Place, Problem, file_error

_MOST_RESOURCES = 100
_COLOUR = re.compile("#[0-9a-fA-F]{6}")


def compile_catalog(layers: Sequence[Layer], path: Path) -> Catalog:
    context = Context(layers)
    try:
        return _compile(context, path)
    except OverBudgetError:
        if context.problems:  # Telling of them is what took the steps.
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
    choices = section("choices", lambda _, id, written: compiler.choice(id, written, entries))
    effects = section("effects", lambda _, id, written: compiler.effect(id, written))
    compiler.connect(entries, choices)
    cycles.require_finite_options(context, entries.values(), choices.values())
    cycles.require_tags_in_order(context, effects.values())
    units = [entry for entry in entries.values() if entry.is_unit]
    catalog = Catalog(
        **named(data["id"], data),
        version=data.get("version", ""),
        languages=data.get("languages") or [ENGLISH],
        text=data.get("text", NO_TEXT),
        credit=data.get("credit", NO_TEXT),
        accent=data.get("accent"),
        words=data.get("words", {}),
        resources=section("resources", declarations.compile_resource),
        tags=tags,
        stats=stats,
        rules=rules,
        gear=section("gear", lambda _, id, written: compiler.gear(id, written)),
        entries=entries,
        choices=choices,
        links=links,
        effects=effects,
        restrictions=section("restrictions", declarations.compile_restriction),
        tables=section("tables", declarations.compile_table),
        tracks=section("tracks", declarations.compile_track),
        banned=_banned(context, Index[Named]({**entries, **tags})),
        root=Entry(**named("the-list", {}), position=-1, is_list=True, offers=units),
        stat_order=cycles.order_stats(context, entries.values(), effects.values()),
        looked_up=frozenset(
            read.id for each in context.formulas.values() for read in each.reads if read.what == "table"
        ),
        price_dependencies=_price_dependencies(context.early_formulas),
        layers=context.layers,
        merged=context.merged,
        path=path,
    )
    if context.problems:
        raise FileError(*context.problems)
    return catalog


def overlay(catalog: Catalog, layer: Layer) -> Catalog:
    """The catalog with an event's changes, given as data that is valid against `schema.OverlayData`."""
    return compile_catalog([*catalog.layers, layer._replace(is_overlay=True)], catalog.path)


def _price_dependencies(formulas: Collection[Formula]) -> PriceDependencies:
    anywhere: set[str] = set()
    list_wide: set[str] = set()
    for formula in formulas:
        ids = {read.id for read in formula.reads}
        if any(query.labels is None and not query.summing for query, _, _ in formula.queries):
            ids.add(EVERY_UNIT)
        anywhere |= ids
        if not {"this", "parent", "unit"}.issuperset(formula.scopes):
            list_wide |= ids
    return PriceDependencies(frozenset(anywhere), frozenset(list_wide))


def _require_header(context: Context, data: CatalogData) -> None:
    if not data.get("resources"):
        advice = "add a heading such as [resources.points]"
        context.report(("resources",), "missing-key", "the catalog has no resource to build lists with", advice)
        raise FileError(*context.problems)
    if len(data["resources"]) > _MOST_RESOURCES:
        context.report(("resources",), "too-large", f"there are more resources than the limit of {_MOST_RESOURCES}")
    if MODELS in data["resources"]:
        context.report(("resources", MODELS), "name-clash", f'"{MODELS}" is built in', 'call it "figures" or "men"')
    if "accent" in data and not _COLOUR.fullmatch(data["accent"]):
        context.report(("accent",), "bad-value", '"accent" must be a colour such as "#4b6b2f"')


def _require_distinct_ids(context: Context) -> None:
    """Formulas and lists of options name these by id alone."""
    owners = {EVERY_UNIT: "the built-in tag of every unit"}
    for section in ("units", "options", "choices", "tags"):
        owner = f"also in [{section}]"
        for id in context.section(section):
            if owners.setdefault(id, owner) is not owner:
                advice = (
                    "units, options, choices and tags need different ids; a unit can be listed as an option as it is"
                )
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
