"""Lists the roles that each kind of figure can have, and says which of them a figure has unless a price objects.

A role is one of `count`, `size`, `listed` (a size, which may repeat one given elsewhere), `models` (of all its copies
together), `price`, `sum` (a price, which may repeat one) and `each` (the price of one copy).
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations
from typing import NamedTuple

from listbuilder import limits
from listbuilder.catalog.model import Catalog, Entry
from listbuilder.catalog.sizes import Band, in_band
from listbuilder.formats.text.drafts import Figure, SelectionDraft
from listbuilder.formats.text.scanning.tokens import Token
from listbuilder.numbers import Number

ROLES = {
    "number": ("count", "size", "price", "each"),  # Name 10
    "bare": ("count", "size", "models"),  # 10 Name
    "quantity": ("count", "size", "models"),  # 10 pcs, or a column of quantities
    "times": ("count", "size"),  # 10x
    "by": ("count", "size"),  # x10
    "count": ("count",),  # 10 squads
    "round": ("size", "price"),  # (10)
    "square": ("size", "price"),  # [10]
    "size": ("size",),  # size 10
    "models": ("size", "models"),  # 10 models
    "listed": ("listed", "models"),  # A column of sizes, or "10x Name" below the unit of that name
    "price": ("price",),  # 10 points
    "price-or-each": ("price", "each"),  # A price in an export that may give it for one copy
    "sum": ("sum",),  # = 10
    "each": ("each",),  # 10 points each
}
PRICE_ROLES = ("price", "sum", "each")
_COUNT_KINDS, _SIZE_KINDS = {"times", "by", "count", "number"}, {"bare", "by", "round", "square", "size", "models"}
_LEAST_SURE_PRICE = 10  # A smaller number with no marks that is not the true price is as likely a count.


class OfferedSizes(NamedTuple):
    """The sizes that an entry offers where it stands."""

    bands: Sequence[Band]
    counts_models: bool  # A number before its name counts models, and not teams.
    fixed: int | None  # This is its only size, if a list need not state it.

    @classmethod
    def of(cls, draft: SelectionDraft) -> "OfferedSizes":
        if not (draft.entry and draft.node):
            return cls((), False, None)
        bands = draft.node.sizes
        is_fixed = draft.entry.size.default and len(bands) == 1 and bands[0][0] == bands[0][1]
        return cls(bands, draft.entry.counts == "models" and bands != [(0, 0)], bands[0][0] if is_fixed else None)

    def offers(self, size: Number) -> bool:
        return isinstance(size, int) and size <= limits.COUNT and any(in_band(size, band) for band in self.bands)

    def dividing(self, models: Number) -> list[int]:
        """Returns those ends of its ranges that share this many models among whole units, largest first."""
        return sorted({end for band in self.bands for end in band if end and models % end == 0}, reverse=True)


class Reading(NamedTuple):
    """One way to understand a draft's name and figures."""

    entry: Entry | None
    copies: int | None
    size: int | None
    prices: Sequence[Figure]
    roles: Sequence[str]  # These follow the draft's figures.

    @property
    def models(self) -> int:
        return (self.copies or 1) * (self.size or 1)

    @property
    def has_sizes_from_price(self) -> bool:
        """It is of several units, and no figure gives their size."""
        is_stated = "size" in self.roles or "listed" in self.roles or "models" in self.roles
        return self.size is not None and not is_stated and (self.copies or 1) > 1


def compose(draft: SelectionDraft, entry: Entry | None, sizes: OfferedSizes, roles: list[str]) -> Iterator[Reading]:
    """Yields the readings in which the draft's figures have these roles. No figure may merely repeat another."""
    given: dict[str, int] = {}
    prices: list[Figure] = []
    kinds: dict[str, str] = {}
    for (line, token), role in zip(draft.figures, roles, strict=True):
        least = 1 if role in ("count", "models") else 0
        if role in PRICE_ROLES:
            prices.append(Figure(line, token if token.kind == role else replace(token, kind=role)))
        elif role not in given and isinstance(token.value, int) and least <= token.value <= limits.COUNT:
            given[role] = token.value
        else:
            return
        kinds[role] = token.kind
    copies, size, models = given.get("count"), given.get("size", given.get("listed")), given.get("models")
    repeats_a_price = any(
        (one.kind, one.value) == (two.kind, two.value) and len({one.resource, two.resource} - {None}) < 2
        for (_, one), (_, two) in combinations(prices, 2)
    )
    has_two_counts = copies and (kinds.get("size") == "times" or kinds.get("models") in ("bare", "quantity"))
    # An unmarked price of one is believed only beside a count and the whole price.
    has_stray_price = kinds.get("each") == "number" and (not copies or len(prices) < 2)
    if repeats_a_price or has_two_counts or has_stray_price or given.get("listed", size) != size:
        return
    if models is None:
        yield Reading(entry, copies, size, prices, roles)
    elif known := sizes.fixed if size is None else size:
        if models % known == 0 and copies in (None, models // known):
            yield Reading(entry, models // known, size, prices, roles)
    elif size is None and not copies and not sizes.offers(models):  # A size on offer is never split among units.
        yield from (Reading(entry, models // each, each, prices, roles) for each in sizes.dividing(models))


def usual_roles(draft: SelectionDraft, sizes: OfferedSizes, catalog: Catalog) -> list[str]:
    """Returns the role that people mean by each of the draft's figures, or none where only a price can tell."""
    tokens = [figure.token for figure in draft.figures]
    stated = next((token for token in tokens if token.kind in ("round", "size", "models", "listed")), None)
    kinds, roles = {token.kind for token in tokens}, dict[Token, str]()
    for token in sorted(tokens, key=lambda token: token.kind == "number"):
        value, taken = token.value, roles.values()
        is_sized = "size" in taken or "models" in taken or "listed" in taken
        may_be_size = sizes.counts_models and not is_sized and sizes.offers(value)
        fills_units = bool(sizes.fixed and value and value % sizes.fixed == 0)
        if (
            fills_units
            and sizes.counts_models
            and catalog.resource.cost
            and _is_headcount(token, draft, sizes, catalog)
        ):
            role = "models"
        elif token.kind == "bare" and value == sizes.fixed and not stated and not _COUNT_KINDS.isdisjoint(kinds):
            role = "size"  # This is `2x 1 Sniper`.
        elif token.kind in ("bare", "quantity"):
            role = _role_before_name(token, stated, sizes) if sizes.counts_models else "count"
        elif token.kind in ("models", "listed") and fills_units and value != sizes.fixed:
            role = "models"
        elif token.kind in ("by", "square"):
            role = "size" if may_be_size else "count" if token.kind == "by" else "price"
        elif token.kind != "number":
            role = ROLES[token.kind][0]
        elif may_be_size and not sizes.fixed:
            role = "size"
        elif value == 1 and "count" not in taken:
            role = "count"
        else:
            role = "price" if "price" not in taken and (value >= _LEAST_SURE_PRICE or not draft.entry) else ""
        roles[token] = role
    return [roles[token] for token in tokens]


def _role_before_name(token: Token, stated: Token | None, sizes: OfferedSizes) -> str:
    """Returns the role of the 10 in `10 Riflemen`, which counts models unless another figure has `stated` the size."""
    value = token.value
    if stated is None:
        if sizes.fixed and value % sizes.fixed == 0:
            return "models"
        if sizes.offers(value):
            return "size"
        return "" if sizes.dividing(value) else "count" if token.kind == "quantity" else "size"
    if token.kind == "quantity" or value == 1:
        return "count"
    if sizes.offers(value):
        return "size" if stated.kind == "listed" and stated.value == value else ""
    return "models" if value > stated.value or (stated.kind == "listed" and value == stated.value) else "count"


def _is_headcount(token: Token, draft: SelectionDraft, sizes: OfferedSizes, catalog: Catalog) -> bool:
    """Says whether `Riflemen - 8` or `Riflemen (8 men)` counts them, in a game whose resource is only models."""
    others = [other for _, other in draft.figures if other is not token]
    is_alone = all(other.value == sizes.fixed and other.kind in _SIZE_KINDS for other in others)
    has_members = any(option.node and option.node.models for option in draft.options)
    is_plain = token.kind == "number" or (token.kind == "price" and token.resource is catalog.resource)
    return is_plain and is_alone and not has_members and not draft.shares_price_with
