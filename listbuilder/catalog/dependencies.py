"""How far a catalog's formulas look. What looks no further than its own unit can be judged with that unit alone."""

import ast
import warnings
from collections.abc import Collection, Iterator
from functools import cached_property, lru_cache

from listbuilder.catalog.formulas import Formula
from listbuilder.catalog.model import EVERY_UNIT, Catalog, Change, Entry, Restriction
from listbuilder.problems import Problem

_OWN_MISTAKES = ("banned", "invalid-size", "invalid-stat")


@lru_cache(maxsize=16384)
def syntax_of(text: str) -> ast.expr:
    with warnings.catch_warnings(action="ignore"):
        return ast.parse(text, mode="eval").body


def tree_of(formula: Formula) -> ast.expr:
    """Its form, for tools that describe it and never evaluate it."""
    return ast.Constant(None) if formula.is_constant else syntax_of(formula.text)


@lru_cache(maxsize=16384)
def _scopes_within(tree: ast.expr) -> frozenset[str]:
    """Unlike `Formula.scopes`, also those in the conditions of its queries."""
    names = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}
    return frozenset("list" if name in ("count", "total", "kind", "linked", "target") else name for name in names)


def family(entry: Entry) -> list[Entry]:
    """The entry, and each option that it can hold at any depth."""
    found, seen = [entry], {entry}
    for member in found:
        for option in member.options.values():
            if option not in seen:
                seen.add(option)
                found.append(option)
    return found


class FormulaDependencies:
    def __init__(self, catalog: Catalog, is_limit_known: bool = True) -> None:
        self.catalog = catalog
        self._outside = {"list"} if is_limit_known else {"list", "limit"}
        self._labels: dict[Entry, set[str]] = {}
        self._contained: dict[Entry, bool] = {}

    def is_local(self, *formulas: Formula | None, on_option: bool = False) -> bool:
        """Whether they read only the unit that they are read on. A unit's parent is the list."""
        trees = (tree_of(formula) for formula in formulas if formula and not formula.is_constant)
        return all(self._stays_within(tree, on_option) for tree in trees)

    def is_fixed(self, *formulas: Formula | None) -> bool:
        """Whether they have one value in every list at this limit."""
        return not any(formula and formula.scopes for formula in formulas) and self.is_local(*formulas)

    def is_sum(self, restriction: Restriction) -> bool:
        """Whether its measure is a sum over the units, held to fixed bounds."""
        measure = restriction.measure
        if restriction.each is not None or not (measure and measure.query):
            return False
        tree = syntax_of(measure.text)
        conditions = tree.args if isinstance(tree, ast.Call) else []
        is_separable = all(self._stays_within(condition, on_option=False) for condition in conditions)
        return is_separable and self.is_fixed(restriction.when, restriction.min, restriction.max)

    def is_own(self, rule: Restriction) -> bool:
        """Whether it judges each unit by that unit alone."""
        return rule.each is not None and self.is_local(rule.when, rule.measure, rule.min, rule.max, rule.require)

    def labels(self, entry: Entry) -> set[str]:
        """The id and tags that it may come to have."""
        if entry not in self._labels:
            labels = {entry.id, *entry.tags, *(tag for option in entry.options.values() for tag in option.grants)}
            labels.update([EVERY_UNIT] if entry.is_unit else [])
            for effect in self.catalog.effects.values():
                labels.update(() if labels.isdisjoint(effect.each) else effect.grants)
            self._labels[entry] = labels
        return self._labels[entry]

    def may_hold(self, entry: Entry, labels: Collection[str]) -> bool:
        return any(not self.labels(member).isdisjoint(labels) for member in family(entry))

    def is_self_contained(self, unit: Entry) -> bool:
        """Whether its tags, sizes, gear, stats and costs are the same whatever else is in the list."""
        if unit not in self._contained:
            options = {option for member in family(unit) for option in member.options.values()}
            self._contained[unit] = (
                self._has_local_default_costs
                and not (self._far_reaching and self.may_hold(unit, self._far_reaching))
                and self.is_local(*_shaping(unit))
                and all(self.is_local(*_shaping(option), on_option=True) for option in options)
            )
        return self._contained[unit]

    def restriction_behind(self, problem: Problem) -> Restriction | None:
        restriction = self.catalog.restrictions.get(problem.subject or "")
        return restriction if restriction and restriction.code == problem.code else None

    def is_lasting(self, problem: Problem) -> bool:
        """Whether a problem of a self-contained unit, checked alone, stays with it in every list."""
        if rule := self.restriction_behind(problem):
            return self.is_own(rule)
        entry = self.catalog.entries.get(problem.subject or "")
        offer = entry or self.catalog.choices.get(problem.subject or "")
        match problem.code:
            case "unknown-unit" | "unknown-option":
                return not entry or self.is_local(entry.when, on_option=problem.code == "unknown-option")
            case "too-many-options" | "too-few-options":
                return not offer or self.is_local(offer.min, offer.max, on_option=True)
            case "too-many-units":
                return bool(entry and self.is_fixed(entry.max))
        return problem.code in _OWN_MISTAKES

    @cached_property
    def do_links_matter(self) -> bool:
        """False where taking a link away can never make a legal list illegal, nor change its cost."""
        catalog = self.catalog
        if not catalog.links or any(link.required for link in catalog.links.values()):
            return bool(catalog.links)
        formulas: list[Formula | None] = []
        for entry in catalog.entries.values():
            formulas += [entry.when, entry.min, entry.max, *_shaping(entry)]
        for effect in catalog.effects.values():
            formulas += [effect.when, *_changing(effect)]
        formulas += [bound for choice in catalog.choices.values() for bound in (choice.min, choice.max)]
        formulas += [formula for link in catalog.links.values() for formula in (link.when, link.to, link.max)]
        formulas += [formula for resource in catalog.resources.values() for formula in (resource.cost, resource.max)]
        for rule in catalog.restrictions.values():
            if rule.severity == "error":
                formulas += [rule.when, rule.measure, rule.min, rule.max, rule.require]
        return any(read.what == "link" for formula in formulas if formula for read in formula.reads)

    @cached_property
    def _far_reaching(self) -> set[str]:
        """The labels of what effects change on account of the rest of the list."""
        effects = self.catalog.effects.values()
        return {label for e in effects if not self.is_local(e.when, *_changing(e)) for label in e.each}

    @cached_property
    def _has_local_default_costs(self) -> bool:
        return self.is_local(*(resource.cost for resource in self.catalog.resources.values()))

    def _stays_within(self, tree: ast.expr, on_option: bool) -> bool:
        scopes = _scopes_within(tree)
        if on_option and "parent" in scopes:
            # The conditions of `parent.has(…)` and `unit.has(…)` are read on the unit too, whose parent is the list.
            calls = (node for node in ast.walk(tree) if isinstance(node, ast.Call) and _is_has(node))
            on_option = not any("parent" in _scopes_within(argument) for call in calls for argument in call.args)
        return scopes.isdisjoint(self._outside) and (on_option or "parent" not in scopes)


def _is_has(call: ast.Call) -> bool:
    return isinstance(call.func, ast.Attribute) and call.func.attr == "has"


def _changing(change: Change) -> Iterator[Formula]:
    for formulas in (change.cost, change.sets, change.adds):
        yield from formulas.values()


def _shaping(entry: Entry) -> Iterator[Formula | None]:
    yield from (entry.size.min, entry.size.max, entry.size.default, *_changing(entry))
    for formulas in (entry.gear, entry.replaces, entry.stats, *entry.size.prices.values()):
        yield from formulas.values()
