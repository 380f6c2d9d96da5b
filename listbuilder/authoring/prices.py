"""What a unit or option costs by itself, found by checking a list that holds nothing else."""

import ast
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from listbuilder.authoring.offers import Lineup, field_alone, has_models, holders, whole_bound
from listbuilder.catalog import Catalog, Entry
from listbuilder.catalog.dependencies import tree_of
from listbuilder.catalog.formulas import MODELS, Formula
from listbuilder.catalog.formulas.values import MATHS
from listbuilder.catalog.model import Effect, Index, Size
from listbuilder.catalog.sizes import Band, in_band
from listbuilder.numbers import Number, exact, plain_number, show_number
from listbuilder.validator import Fielded

# How a formula depends on the number of models. Up to _CURVED, these add up as a polynomial's degree does.
_FIXED, _STRAIGHT, _CURVED, _OPEN = 0, 1, 2, 1000


class Price(NamedTuple):
    """`amount` for `models`, and `per_model` for each above that; or a `formula`, where no such sum says it."""

    amount: Number | None = None
    per_model: Number = 0
    models: int = 0
    formula: str | None = None

    def __str__(self) -> str:
        if self.amount is None:
            return (self.formula or "").replace("*", "×")
        if not self.per_model:
            return show_number(self.amount)
        if not (self.amount or self.models):
            return f"{show_number(self.per_model)} a model"
        step = f"+ {show_number(self.per_model)}" if self.per_model > 0 else f"- {show_number(-self.per_model)}"
        return f"{show_number(self.amount)} {step} a model" + (f" above {self.models}" if self.models else "")

    def to_json(self) -> dict[str, Any]:
        return {
            "amount": None if self.amount is None else plain_number(self.amount),
            "per_model": plain_number(self.per_model),
            "above_models": self.models,
            "formula": self.formula,
        }


class SizePrice(NamedTuple):
    sizes: Band
    prices: dict[str, Price]  # By resource.


class Pricer:
    def __init__(self, catalog: Catalog, limit: Number | None) -> None:
        left_out = {effect.id: replace(effect, cost={}) for effect in conditional_prices(catalog)}
        self.catalog = replace(catalog, effects=Index(catalog.effects | left_out))
        self.limit = limit
        changes = (*catalog.entries.values(), *catalog.effects.values())
        gained = {tag for change in changes for tag in change.grants}
        gained |= {tag for option in holders(catalog) for tag in option.tags}
        self.fixed_tags = catalog.tags.keys() - gained  # Whatever else a list holds, a unit has these or not.

    def prices(self, lineup: Lineup) -> list[SizePrice]:
        """Of the last of the lineup, without its options, for each run of sizes that it may have."""
        node = field_alone(self.catalog, lineup, limit=self.limit)
        size = lineup[-1].size
        # A bound that is a formula holds only for this one list.
        least, most = (whole_bound(bound) for bound in (size.min, size.max))
        sizes = node.sizes if has_fixed_bounds(lineup[-1]) else list(size.prices) or [(least or 1, most)]
        if runs := list(self.sizes_by_option(lineup).values()):
            sizes = runs[0] if runs.count(runs[0]) == len(runs) else _spanning(runs, size) or sizes
        return [self._size_price(lineup, band, node) for band in sizes or [(node.size, node.size)]]

    def sizes_by_option(self, lineup: Lineup) -> dict[Entry, Sequence[Band]]:
        """Where the bounds of its size hang on nothing but one of its own choices."""
        entry = lineup[-1]
        bounds = [bound for bound in (entry.size.min, entry.size.max) if bound]
        reads = {(read.what, read.id) for bound in bounds for read in bound.reads if read.what != "table"}
        is_own = all(set(bound.scopes) <= {"this"} for bound in bounds)
        for choice in entry.choices:
            if is_own and reads == {("choice", choice.id)} and (choice.default or whole_bound(choice.min)):
                options = choice.options.values()
                return {one: field_alone(self.catalog, lineup, None, self.limit, one).sizes for one in options}
        return {}

    def _size_price(self, lineup: Lineup, band: Band, node: Fielded) -> SizePrice:
        if node.size != band[0]:
            node = field_alone(self.catalog, lineup, {len(lineup) - 1: band[0]}, self.limit)
        return SizePrice(band, {id: self._price(lineup, band, node, id) for id in self.catalog.resources})

    def _price(self, lineup: Lineup, band: Band, node: Fielded, resource: str) -> Price:
        formulas = self._formulas(lineup[-1], node, resource)
        varying = [formula for formula in formulas if not formula.is_constant]
        degree = max((self._degree(tree_of(formula)) for formula in varying), default=_FIXED)
        amount = node.cost[resource]
        if degree == _FIXED:
            return Price(amount)
        if degree < _OPEN and (sized := _whose_models(node, varying)) and min(node.size, sized.size) >= 0:
            depth = len(sized.address) // 2 - 1
            reads_models = any(MODELS in formula.text for formula in varying)
            may_grow = reads_models and any(map(has_models, lineup[depth].options.values()))
            has_one_size = list([band] if sized is node else sized.sizes) == [(sized.size, sized.size)]
            if has_one_size and has_fixed_bounds(lineup[depth]) and not may_grow:
                return Price(amount)
            if degree == _STRAIGHT and not (sized is node and has_one_size and lineup[-1].size.prices):
                one_more = {len(lineup) - 1: node.size, depth: sized.size + 1}
                step = exact(field_alone(self.catalog, lineup, one_more, self.limit).cost[resource] - amount)
                models = sized.models if reads_models else sized.size
                flat = exact(amount - step * models)
                # A unit's price is told from its least size, and an option's from no models at all.
                is_from_least = flat and step and (sized is node or flat < 0)
                return Price(amount, step, models) if is_from_least else Price(flat, step)
        return Price(formula=" + ".join(_bracketed(formula, len(formulas)) for formula in formulas))

    def _formulas(self, entry: Entry, node: Fielded, resource: str) -> list[Formula]:
        """Those that the check added up."""
        costs = [entry.cost, *(cost for band, cost in entry.size.prices.items() if in_band(node.size, band))]
        own = [cost[resource] for cost in costs if resource in cost]
        default = self.catalog.resources[resource].cost
        effects = (effect for effect in self.catalog.effects.values() if node.state.effects.get((effect, node)))
        changes = [effect.cost[resource] for effect in effects if resource in effect.cost]
        return (own or ([default] if default else [])) + changes

    def _degree(self, node: ast.AST) -> int:
        match node:
            case ast.Constant() | ast.Name("true" | "false"):
                return _FIXED
            case ast.Name("size" | "models") | ast.Attribute(attr="size" | "models"):
                return _STRAIGHT
            case ast.Name("limit"):
                return _FIXED if self.limit else _OPEN
            case ast.Call(ast.Name("has"), tags):
                return _FIXED if all(getattr(tag, "value", None) in self.fixed_tags for tag in tags) else _OPEN
            case ast.BinOp(left, ast.Add() | ast.Sub(), right):
                return max(self._degree(left), self._degree(right))
            case ast.BinOp(left, ast.Mult(), right):
                return self._degree(left) + self._degree(right)
            case ast.BinOp(left, ast.Div(), right):
                return self._degree(left) + _CURVED * self._degree(right)
            case ast.UnaryOp(ast.USub(), operand):
                return self._degree(operand)
            case ast.IfExp(test, body, orelse):
                return max(_CURVED * self._degree(test), self._degree(body), self._degree(orelse))
            case ast.Call(ast.Name(name), parts) if name in (*MATHS, "lookup"):
                pass
            case ast.Call():
                return _OPEN
            case _:
                parts = [part for part in ast.iter_child_nodes(node) if isinstance(part, ast.expr)]
        degree = max(map(self._degree, parts), default=_FIXED)
        return degree and max(degree, _CURVED)


def _spanning(runs: list[Sequence[Band]], size: Size) -> list[Band]:
    """From the least size in any of the runs to the greatest."""
    bands = [band for run in runs for band in run]
    if size.prices or not bands:
        return []
    ends = [end for _, end in bands if end is not None]
    return [(min(start for start, _ in bands), max(ends) if len(ends) == len(bands) else None)]


def _bracketed(formula: Formula, parts: int) -> str:
    return f"({formula.text})" if parts > 1 and not formula.is_constant else formula.text


def has_fixed_bounds(entry: Entry) -> bool:
    return all(bound is None or bound.is_constant for bound in (entry.size.min, entry.size.max))


def _whose_models(node: Fielded, formulas: list[Formula]) -> Fielded | None:
    """The node or its parent, if the formulas all read that one."""
    scopes = {scope for formula in formulas for scope in formula.scopes}
    if scopes == {"this"}:
        return node
    names_for_parent = {"parent", "unit"} if node.parent is node.unit else {"parent"}
    return node.parent if node is not node.unit and scopes <= names_for_parent else None


def conditional_prices(catalog: Catalog) -> list[Effect]:
    """The effects on prices that hold only in some lists. `Pricer` leaves them out."""
    return [
        effect for effect in catalog.effects.values() if effect.cost and effect.when and not effect.when.is_constant
    ]
