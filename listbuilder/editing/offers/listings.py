"""A catalog's price list: each unit in a list of nothing else, and what each of its options adds."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from listbuilder import limits
from listbuilder.catalog.model import Catalog, Choice, Entry
from listbuilder.catalog.sizes import Band
from listbuilder.editing.edits import change, recheck
from listbuilder.editing.offers.in_list import Amounts, Offer, offer, preview
from listbuilder.numbers import Number
from listbuilder.roster import Roster
from listbuilder.validator import Fielded, Report, check
from listbuilder.validator.options import allowance


class SizePrice(NamedTuple):
    """The price at both ends of one range of a unit's sizes. The two differ for a price per model, for example."""

    sizes: Band
    first: Amounts  # This is the price at the smallest size of the range.
    last: Amounts  # This is the price at the largest size or, if the range has no end, at one above the smallest.


@dataclass(frozen=True, eq=False)
class Listing:
    """A unit or an option in the price list. Nothing is checked until it is asked for, and answers are remembered.

    A unit's price includes its default and required options. An option's price is what taking it adds to that.
    """

    empty_list: Report
    entry: Entry
    holder: "Listing | None" = None  # This is the unit or the option that offers it. A unit has none.
    choice: Choice | None = None  # This is the holder's choice that it belongs to.
    size: int | None = None  # With None, it has the size that the editor would give it.
    lists_banned: bool = False  # Whether `options` has the banned ones too.

    @property
    def unit(self) -> "Listing":
        """The unit that holds it at any depth, or itself if it is the unit."""
        return self.holder.unit if self.holder else self

    @cached_property
    def offer(self) -> Offer:
        """The result of taking it, with its price and the rules that it breaks even in a list of nothing else.

        A required option is in its holder already. It is priced as one more if more are allowed, and otherwise as 0.
        An option that needs another is priced on top of the first of `requires_one_of`.
        """
        taken = next(iter(self._offers_after_siblings.values()), self._direct_offer)
        if self.size is None or self.size == taken.node.size:
            return taken
        address = taken.node.address
        return preview(taken.before, change(taken.after.roster, address, size=self.size), address)

    @property
    def node(self) -> Fielded:
        """It as `check` finds it once it is taken, with its stats, gear, rules and allowed `sizes`."""
        return self.offer.node

    @cached_property
    def prices(self) -> list[SizePrice]:
        """Its price for each range of sizes that its *unit* may have. There is always at least one."""
        unit = self.unit
        prices = []
        for least, most in unit.node.sizes or [(unit.node.size, unit.node.size)]:
            first, last = (self.with_size(size, unit) for size in (least, least + 1 if most is None else most))
            prices.append(SizePrice((least, most), first.offer.price, last.offer.price))
        return prices

    @cached_property
    def options(self) -> list["Listing"]:
        """Its options in the catalog's order, with those of one choice next to each other.

        Options may share their own options, so a caller that descends should visit each `entry` only once.
        """
        if len(self.node.address) // 2 >= limits.NESTING:
            return []
        return [
            Listing(self.empty_list, entry, self, item if isinstance(item, Choice) else None, None, self.lists_banned)
            for item in self.entry.offers
            for entry in (item.options.values() if isinstance(item, Choice) else [item])
            if self.lists_banned or not is_banned(self.empty_list.catalog, entry)
        ]

    @property
    def is_default(self) -> bool:
        """Whether its holder has it unless the player picks another option of its choice."""
        return self.choice is not None and self.choice.default is self.entry

    @property
    def is_included(self) -> bool:
        """Whether its holder's price covers it, as a default or as a required option."""
        return any(option.entry is self.entry for option in self._parent.options)

    @property
    def allowed_copies(self) -> tuple[Number, Number | None]:
        """The least and the most of it that its holder may take, or for a unit the list. None means no bound."""
        return allowance(self._parent, self.entry)

    def allowed_picks(self, choice: Choice) -> tuple[Number, Number | None]:
        """Returns the least and the most options that it may take from one of its own choices."""
        return allowance(self.node, choice)

    @property
    def requires_one_of(self) -> list[Entry]:
        """For an option that its holder cannot take as it stands, the other options of which any one would allow it."""
        return list(self._offers_after_siblings)

    def with_size(self, size: int, of: "Listing | None" = None) -> "Listing":
        """Returns the same listing at another size: its own or, with `of`, that of a holder such as `self.unit`."""
        if self.holder and of not in (None, self):
            holder = self.holder.with_size(size, of)
            return self if holder is self.holder else replace(self, holder=holder)
        if size == self.node.size:
            return self
        if size not in self._resized:
            self._resized[size] = replace(self, size=size)
        return self._resized[size]

    @cached_property
    def _resized(self) -> dict[int, "Listing"]:
        """The results of `with_size`, kept so that all options of a unit share one check of each size."""
        return {}

    @property
    def _parent(self) -> Fielded:
        """The holder as it is before this is taken, or for a unit the empty list."""
        return self.holder.node if self.holder else self.empty_list.root

    @cached_property
    def _direct_offer(self) -> Offer:
        """The result of taking it without taking any other option first."""
        report = self.holder.offer.after if self.holder else self.empty_list
        required = [option for option in self._parent.options if option.entry is self.entry and not option.is_implied]
        if required and (most := self.allowed_copies[1]) is not None and required[0].count >= most:
            return preview(report, report.roster, required[0].address)
        return offer(report, self._parent, self.entry)

    @cached_property
    def _offers_after_siblings(self) -> dict[Entry, Offer]:
        """If its own condition refuses it, the result of taking it after each sibling that satisfies the condition."""
        if not (self.holder and self.entry.when and _is_refused(self._direct_offer)):
            return {}
        offers = {}
        for sibling in self.holder.options:
            first = sibling._direct_offer
            if sibling.entry is not self.entry and first.node.parent:
                second = offer(first.after, first.node.parent, self.entry)
                if not _is_refused(second):
                    offers[sibling.entry] = second
        return offers


def price_list(
    catalog: Catalog, limit: Number | None = None, language: str | None = None, *, lists_banned: bool = False
) -> list[Listing]:
    """Returns a listing for each unit, in the catalog's order. Banned units and options are left out unless asked for.

    With no `limit`, prices and sizes that depend on the limit are those of the largest that the catalog offers.
    """
    limit = limit or max(catalog.resource.limits, default=None)
    empty_list = check(Roster(), catalog, limit=limit, language=language)
    units = (unit for unit in catalog.units.values() if lists_banned or not is_banned(catalog, unit))
    return [Listing(empty_list, unit, lists_banned=lists_banned) for unit in units]


def unit_listing(report: Report, unit: Entry) -> Listing:
    """Returns one unit's listing under the limit and the language of a player's list, whose own units play no part."""
    roster = report.roster
    return Listing(
        recheck(report, Roster(limit=roster.limit, friendly=roster.friendly, language=roster.language)), unit
    )


def is_banned(catalog: Catalog, entry: Entry) -> bool:
    """Whether the catalog bans the entry, one of its tags, or a tag that it gives to its holder."""
    return not catalog.banned.isdisjoint((entry.id, *entry.tags, *(() if entry.is_unit else entry.grants)))


def _is_refused(taken: Offer) -> bool:
    """Whether `check` says that the option which was just taken is not on offer there."""
    subject = taken.node.selection.id
    return any(problem.code == "unknown-option" and problem.subject == subject for problem in taken.after.problems)
