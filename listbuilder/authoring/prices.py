"""Sums up a listing's prices over a range of sizes: as one number, as a price per model, or as a formula.

The amounts come from `editing.offers`. The catalog's formulas are read only to tell which of the three forms is true.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import Any, NamedTuple

from listbuilder.authoring.structure import has_models, holders
from listbuilder.catalog import Catalog, Entry
from listbuilder.catalog.formulas import MODELS, Formula
from listbuilder.catalog.formulas.tree import (
    Aggregate,
    Attribute,
    Conditional,
    CopyNumber,
    Expression,
    Limit,
    Operation,
    Query,
    Scope,
)
from listbuilder.catalog.sizes import Band, in_band
from listbuilder.editing.edits import fielded_at
from listbuilder.editing.forces import holder_of, is_in_effect, options_of
from listbuilder.editing.offers import Listing, Offer
from listbuilder.messages import Argument, Message
from listbuilder.numbers import Number, exact, parse_number, plain_number, show_number
from listbuilder.validator import Fielded

# A formula's degree says how it depends on the number of models. As with polynomials, multiplying adds the degrees.
_CONSTANT, _LINEAR, _NONLINEAR = 0, 1, 2
_DEPENDS_ON_LIST = 1000  # The formula reads something other than a number of models.

_Resized = Callable[[int, Listing], Listing]
"""Gives a listing again, with itself or one of its holders at another size."""


class PriceSummary(NamedTuple):
    """A price of `amount` for `models` models, plus `per_model` for each further one. Any other has a `formula`."""

    amount: Number | None = None
    per_model: Number = 0
    models: int = 0
    formula: str | None = None

    def describe(self) -> Argument:
        """Gives `40`, `2 a model`, `50 + 8 a model above 5` or the formula."""
        if self.amount is None:
            return (self.formula or "").replace("*", "×")
        if not self.per_model:
            return self.amount
        if not (self.amount or self.models):
            # Translators: A price for each model of a unit, in a narrow column.
            return Message("{price} a model", price=self.per_model)
        total = show_number(self.amount) + _signed(self.per_model)
        if self.models:
            # Translators: {price} is a sum such as "50 + 8", whose second part is paid for each model above {size}.
            return Message("{price} a model above {size}", price=total, size=self.models)
        return Message("{price} a model", price=total)

    def to_json(self) -> dict[str, Any]:
        return {
            "amount": None if self.amount is None else plain_number(self.amount),
            "per_model": plain_number(self.per_model),
            "above_models": self.models,
            "formula": self.formula,
        }


class _CostFormula(NamedTuple):
    """A cost formula of a selection that an offer adds or takes away."""

    node: Fielded
    copies: int  # This is negative for a selection that is taken away.
    text: str
    degree: int
    scopes: frozenset[str]


class PriceSummariser:
    """Sums up the prices of one catalog's listings. With no `limit`, a price that reads the limit stays a formula."""

    def __init__(self, catalog: Catalog, limit: Number | None) -> None:
        self._catalog, self._limit = catalog, limit
        changes = (*catalog.entries.values(), *catalog.effects.values())
        gained = {tag for change in changes for tag in (*change.grants, *change.revokes)}
        gained |= {tag for id in holders(catalog) for tag in catalog.entries[id].tags}
        self._fixed_tags = catalog.tags.keys() - gained  # No option or effect can give a unit one of these.

    def summarise(self, listing: Listing, band: Band) -> dict[str, PriceSummary]:
        """Returns the price in each resource that holds while the listing's own size is within `band`."""
        listing = listing.with_size(band[0])
        resized = cache(listing.with_size)  # One check gives the price in every resource.
        return {id: self._price(listing, band, id, resized) for id in self._catalog.resources}

    def _price(self, listing: Listing, band: Band, resource: str, resized: _Resized) -> PriceSummary:
        """Returns the plainest form of the price that is true at every size."""
        amount = listing.offer.price[resource]
        terms = [term for node, copies in _exchanged(listing.offer) for term in self._terms(node, copies, resource)]
        varying = [term for term in terms if term.degree != _CONSTANT]
        degree = max((term.degree for term in varying), default=_CONSTANT)
        trials = _prices_at_other_sizes(listing, band, resource, varying, resized)
        is_unknown = degree >= _DEPENDS_ON_LIST or None in map(_depth_read_by, varying)
        is_unknown |= bool(varying) and any(one.node.size < 0 for one in _with_holders(listing))
        if not is_unknown and not trials:
            return PriceSummary(amount)
        if not is_unknown and degree <= _LINEAR and len(trials) == 1:
            [(sized, prices)] = trials.items()
            size = sized.node.size
            step = exact(prices.get(size + 1, amount) - amount)
            if size + 1 in prices and all(price == amount + step * (other - size) for other, price in prices.items()):
                models = sized.node.models if _reads_models(varying) else size
                flat = exact(amount - step * models)
                # A listing's own size is counted from its smallest, and a holder's from zero if that gives no minus.
                starts_at_smallest = flat and step and (sized is listing or flat < 0)
                if starts_at_smallest and sized is listing and size:
                    models = size  # The sizes that are shown beside the price are its own too.
                return PriceSummary(amount, step, models) if starts_at_smallest else PriceSummary(flat, step)
        return PriceSummary(formula=_formula_text(terms, amount, resource))

    def _terms(self, node: Fielded, copies: int, resource: str) -> Iterator[_CostFormula]:
        """Yields the formulas that make up a selection's own cost, with those of the effects that reach it."""
        if not (entry := node.entry):
            return
        costs = [entry.cost, *(cost for band, cost in entry.size.prices.items() if in_band(node.size, band))]
        own = [cost[resource] for cost in costs if resource in cost]
        default = self._catalog.resources[resource].cost
        for formula in own or ([default] if default else []):
            yield _CostFormula(node, copies, formula.text, self._formula_degree(formula), frozenset(formula.scopes))
        for effect in self._catalog.effects.values():
            cost, when = effect.cost.get(resource), effect.when
            if not cost or node.labels.isdisjoint(effect.each) or not is_in_effect(node, effect.factions):
                continue
            if when is None or when.constant:
                yield _CostFormula(node, copies, cost.text, self._formula_degree(cost), frozenset(cost.scopes))
            elif any(read.what == "size" for read in when.reads):  # Other conditions are the same at every size.
                text = f"{cost.text} if {when.text} else 0"
                yield _CostFormula(node, copies, text, _NONLINEAR, frozenset((*cost.scopes, *when.scopes)))

    def _formula_degree(self, formula: Formula) -> int:
        return self._degree(formula.tree)

    def _degree(self, expression: Expression) -> int:
        """Returns the degree of a part of a formula."""
        match expression:
            case Attribute(name="size") | Aggregate(query=Query(summing="models", labels=None, conditions=[])):
                return _LINEAR
            case Limit():
                return _CONSTANT if self._limit else _DEPENDS_ON_LIST
            case Aggregate(Scope("this"), "has", Query(labels=frozenset() as tags, conditions=[])):
                return _CONSTANT if tags <= self._fixed_tags else _DEPENDS_ON_LIST
            case Aggregate() | Attribute() | CopyNumber():
                return _DEPENDS_ON_LIST
            case Operation("+" | "-", operands):
                return max(map(self._degree, operands))
            case Operation("*", operands):
                return sum(map(self._degree, operands))
            case Operation("/", [dividend, divisor]):
                return self._degree(dividend) + _NONLINEAR * self._degree(divisor)
            case Conditional(test, then, otherwise):
                return max(_NONLINEAR * self._degree(test), self._degree(then), self._degree(otherwise))
        degree = max(map(self._degree, expression.parts()), default=_CONSTANT)
        return degree and max(degree, _NONLINEAR)


def has_fixed_bounds(entry: Entry) -> bool:
    """Whether the entry's smallest and largest size are the same in every list."""
    return all(bound is None or bound.is_constant for bound in (entry.size.min, entry.size.max))


def _prices_at_other_sizes(
    listing: Listing, band: Band, resource: str, varying: Sequence[_CostFormula], resized: _Resized
) -> dict[Listing, dict[int, Number]]:
    """Finds whose size the price follows, the listing's or a holder's, and gives the price at a few of those sizes.

    Sizes are tried even if no term reads them, because an option can also change what its holder costs.
    """
    trials = {}
    for one in _with_holders(listing):
        bands = [band] if one is listing else one.node.sizes
        is_read = _depth(one.node) in map(_depth_read_by, varying)
        may_grow = is_read and _reads_models(varying) and any(map(has_models, one.entry.options.values()))
        if one.node.size >= 0 and (may_grow or _has_several_sizes(one, bands)):
            sizes = {one.node.size + 1, *(end for ends in bands for end in ends if end is not None)}
            if one is listing and one.entry.size.prices:  # One model more may be in a range with its own price.
                sizes = {size for size in sizes if in_band(size, band)}
            prices = {size: resized(size, one).offer.price[resource] for size in sizes}
            if is_read or set(prices.values()) != {listing.offer.price[resource]}:
                trials[one] = prices
    return trials


def _reads_models(terms: Sequence[_CostFormula]) -> bool:
    """Whether any term reads `models`, which unlike `size` includes the models of options."""
    return any(MODELS in term.text for term in terms)


def _has_several_sizes(listing: Listing, bands: Sequence[Band]) -> bool:
    """Whether the listing may have any size but its present one, within `bands` or in another list."""
    return list(bands) != [(listing.node.size, listing.node.size)] or not has_fixed_bounds(listing.entry)


def _with_holders(listing: Listing) -> list[Listing]:
    """Returns the listing, its holder, and so on up to its unit."""
    return [listing, *(_with_holders(listing.holder) if listing.holder else ())]


def _exchanged(offer: Offer) -> Iterator[tuple[Fielded, int]]:
    """Yields each selection that an offer adds with its number of copies, and each that it replaces with minus that."""
    parent, entry = holder_of(offer.after, offer.node), offer.node.entry
    if offer.node.address[0] != "options" and len(offer.node.address) == 2:  # A unit or a force replaces nothing.
        before, kept = list[Fielded](), [entry]
    else:
        before = list(options_of(offer.before, fielded_at(offer.before, parent.address)))
        kept = [one.entry for one in options_of(offer.after, parent)]
    is_new = kept.count(entry) > sum(one.entry is entry for one in before)  # A default was there already.
    added = [(offer.node, 1)] if is_new else []
    for top, sign in (*added, *((one, -1) for one in before if one.entry not in kept)):
        yield from ((node, sign * node.copies // parent.copies) for node in (top, *top.walk()))


def _depth_read_by(term: _CostFormula) -> int | None:
    """Returns the depth of the one selection whose models a term reads, or None if it reads any other scope."""
    node = term.node
    names_for_parent = {"parent", "unit"} if node.parent is node.unit else {"parent"}
    if term.scopes == {"this"}:
        return _depth(node)
    return _depth(node) - 1 if node is not node.unit and term.scopes <= names_for_parent else None


def _depth(node: Fielded) -> int:
    """Returns 1 for a unit, 2 for its options, and so on."""
    return _depth(node.parent) + 1 if node.parent else 0


def _formula_text(terms: Sequence[_CostFormula], amount: Number, resource: str) -> str:
    """Writes a price as the formulas of the selections whose cost varies, plus one number for all the rest."""
    copies = {term.node: term.copies for term in terms if term.degree != _CONSTANT}
    rest = exact(amount - sum(number * node.cost[resource] for node, number in copies.items()))
    shown = [term for term in terms if term.node in copies]
    if not shown:  # Only its effect on its holder's cost varies, and no formula of the catalog gives that by itself.
        return f"{show_number(amount)} + …"
    if len(shown) == 1 and shown[0].copies == 1 and not rest:
        return shown[0].text
    text = ""
    for term in shown:
        factor = "" if abs(term.copies) == 1 else f"{abs(term.copies)} * "
        formula = term.text if parse_number(term.text) is not None else f"({term.text})"
        text += f" {'-' if term.copies < 0 else '+'} {factor}{formula}"
    text += _signed(rest) if rest else ""
    return text.removeprefix(" + ") if shown[0].copies > 0 else "-" + text.removeprefix(" - ")


def _signed(number: Number) -> str:
    """Gives ` + 8` or ` - 8`, to follow another part of a sum."""
    return f" + {show_number(number)}" if number > 0 else f" - {show_number(-number)}"
