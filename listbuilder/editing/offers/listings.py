"""A catalog's price list: each unit in a list with no other, and what each of its options adds.

That list has chosen a faction that the unit belongs to, and has a force to hold it if it needs one.
"""

from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from listbuilder import limits
from listbuilder.catalog.model import Catalog, Choice, Entry
from listbuilder.catalog.sizes import Band
from listbuilder.editing import adding, forces
from listbuilder.editing.edits import change, recheck
from listbuilder.editing.offers.in_list import Amounts, Offer, offer, preview
from listbuilder.editing.offers.places import PlaceFinder, TrialPlace, factions_of
from listbuilder.numbers import Number
from listbuilder.roster import Roster
from listbuilder.validator import Fielded, Report

_MOST_COPIES = 10  # `copy_prices` looks no further.


class SizePrice(NamedTuple):
    """The price at both ends of one range of a unit's sizes. The two differ for a price per model, for example."""

    sizes: Band
    first: Amounts  # This is the price at the smallest size of the range.
    last: Amounts  # This is the price at the largest size or, if the range has no end, at one above the smallest.


@dataclass(frozen=True, eq=False)
class Listing:
    """A unit, a force or an option in the price list. It is checked only when asked, and remembers its answers.

    A unit's price includes its default and required options. An option's price is what taking it adds to that.
    """

    places: PlaceFinder
    entry: Entry  # This is the entry as its holder changes it.
    holder: "Listing | None" = None  # This is the unit, the force or the option that offers it.
    choices: tuple[Choice, ...] = ()  # These are the holder's choices around it, outermost first.
    size: int | None = None  # With None, it has the size that the editor would give it.
    lists_banned: bool = False  # Whether `options` has the banned ones too.
    is_list_option: bool = False  # The list itself chooses it, so it has no `holder`.

    @property
    def empty_list(self) -> Report:
        """The list with no units that pricing starts from, which has the limit and the language."""
        return self.places.start.report

    @property
    def catalog(self) -> Catalog:
        return self.empty_list.catalog

    @property
    def is_option(self) -> bool:
        return self.holder is not None or self.is_list_option

    @property
    def choice(self) -> Choice | None:
        """The innermost choice that it belongs to."""
        return self.choices[-1] if self.choices else None

    @property
    def unit(self) -> "Listing":
        """The unit, force or option of the list that holds it at any depth, or itself if nothing does."""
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
        """Its options in the catalog's order, those of one choice together, without those of a foreign faction.

        Options may share their own options, so a caller that descends should visit each `entry` only once.
        """
        return self.options_except(())

    def options_except(self, unwanted: Container[Entry]) -> list["Listing"]:
        """Returns new listings of its `options`, apart from some that are not wanted."""
        if len(self.node.address) // 2 >= limits.NESTING:
            return []
        offered = [(entry, choices) for entry, choices in offered_options(self.entry) if entry not in unwanted]
        foreign = [entry for entry, _ in offered if not self._offers_as_it_is(entry)]
        barred = self.places.barred(TrialPlace(self.offer.after, self.node.address), foreign) if foreign else ()
        return [
            Listing(self.places, entry, self, choices, lists_banned=self.lists_banned)
            for entry, choices in offered
            if entry not in barred and (self.lists_banned or not is_banned(self.catalog, entry))
        ]

    @cached_property
    def copy_prices(self) -> list[Amounts]:
        """For a unit, the price of its first copy in a list, its second, and so on. The last holds for the rest.

        There is only one unless the catalog prices copies differently.
        """
        first, most = self.offer, self.allowed_copies[1]
        prices, report = [first.price], first.after
        if self.entry.is_unit and not self.is_option and self.catalog.price_dependencies.reads_copy:
            for count in range(2, int(min(_MOST_COPIES, _MOST_COPIES if most is None else most)) + 1):
                more = preview(report, change(report.roster, first.node.address, count=count))
                prices.append(more.price)
                report = more.after
        while len(prices) > 1 and prices[-1] == prices[-2]:
            prices.pop()
        return prices

    @property
    def is_default(self) -> bool:
        """Whether its holder has it unless the player picks another option of one of its choices."""
        return any(choice.default is self.entry for choice in self.choices)

    @property
    def is_included(self) -> bool:
        """Whether its holder's price covers it, as a default or as a required option."""
        return any(option.entry is self.entry for option in self._siblings)

    @property
    def allowed_copies(self) -> tuple[Number, Number | None]:
        """The least and the most of it that its holder may take, or for a unit the list. None means no bound."""
        return (self._parent if self.is_option or self.entry.is_force else self._place.report.root).allowance(
            self.entry
        )

    def allowed_picks(self, choice: Choice) -> tuple[Number, Number | None]:
        """Returns the least and the most options that it may take from one of its own choices."""
        return self.node.allowance(choice)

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

    @cached_property
    def _place(self) -> TrialPlace:
        """Its holder, its force or the list, as that is before this is taken. The list has chosen its faction."""
        if not self.holder:
            return self.places.place_for(self.entry) or self.places.start
        place = TrialPlace(self.holder.offer.after, self.holder.node.address)
        if self.holder._offers_as_it_is(self.entry):
            return place
        return self.places.with_factions(place, self.entry) or place

    @property
    def _parent(self) -> Fielded:
        return self._place.node

    def _offers_as_it_is(self, option: Entry) -> bool:
        """Whether it can take the option without any change to what its list has chosen."""
        return not option.factions or self.node.offers(option)

    @cached_property
    def _direct_offer(self) -> Offer:
        """The result of taking it without taking any other option of its holder first.

        If its formulas ask what the list has chosen, and fail or refuse it, the list makes a choice that suits them.
        """
        required = [option for option in self._siblings if option.entry is self.entry and not option.is_implied]
        if required and (most := self.allowed_copies[1]) is not None and required[0].count >= most:
            return preview(self._place.report, self._place.report.roster, required[0].address)
        taken = self._take_at(self._place)
        if _is_usable(taken):
            return taken
        others = map(self._take_at, self.places.with_choices_read_by(self._place, self.entry))
        return next(filter(_is_usable, others), taken)

    def _take_at(self, place: TrialPlace) -> Offer:
        add = adding.choose if self.is_option else adding.add
        return preview(place.report, *add(place.report, place.node, self.entry))

    @property
    def _siblings(self) -> Sequence[Fielded]:
        """The options that its holder has before this is taken."""
        return forces.options_of(self._place.report, self._parent) if self.is_option else ()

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
    catalog: Catalog,
    limit: Number | None = None,
    language: str | None = None,
    *,
    lists_banned: bool = False,
    faction: Entry | None = None,
) -> list[Listing]:
    """Returns a listing for each unit, in the catalog's order. Banned units and options are left out unless asked for.

    With no `limit`, prices and sizes that depend on the limit are those of the largest that the catalog offers.
    With a `faction`, it has only the units and options that this faction can take, at the prices that it pays.
    """
    return _listings(catalog, ((unit, ()) for unit in catalog.units.values()), limit, language, lists_banned, faction)


def force_listings(
    catalog: Catalog,
    limit: Number | None = None,
    language: str | None = None,
    *,
    lists_banned: bool = False,
    faction: Entry | None = None,
) -> list[Listing]:
    """Returns a listing for each kind of force, as `price_list` does for units. Its `options` are what it chooses."""
    return _listings(catalog, ((kind, ()) for kind in catalog.forces.values()), limit, language, lists_banned, faction)


def list_option_listings(
    catalog: Catalog,
    limit: Number | None = None,
    language: str | None = None,
    *,
    lists_banned: bool = False,
    faction: Entry | None = None,
) -> list[Listing]:
    """Returns a listing for each option that the list itself chooses, as `price_list` does for units."""
    listings = _listings(catalog, offered_options(catalog.list_options), limit, language, lists_banned, faction)
    rivals = set(factions_of(catalog)) - {faction} if faction else set()
    return [replace(listing, is_list_option=True) for listing in listings if listing.entry not in rivals]


def unit_listing(report: Report, unit: Entry, place: Fielded | None = None) -> Listing:
    """Returns one unit's listing under the limit, language, choices and forces of a player's list, but not its units.

    The unit stands in `place`, or else in the list or the first of its forces that offers it. If none does, it is
    listed as in `price_list`.
    """
    roster = report.roster
    bare = Roster(limit=roster.limit, friendly=roster.friendly, language=roster.language)
    for one in (*([place] if place else ()), report.root, *report.forces):
        if one.offers(unit):
            frame = recheck(report, replace(bare, options=roster.options, forces=roster.forces))
            return Listing(PlaceFinder(TrialPlace(frame, one.address), is_fixed=True), unit)
    return Listing(PlaceFinder(TrialPlace(recheck(report, bare))), unit)


def offered_options(holder: Entry) -> Iterator[tuple[Entry, tuple[Choice, ...]]]:
    """Yields each option of a holder with the choices around it, outermost first.

    The options of one choice come together, before the choices within it. A choice that is offered twice comes once.
    """
    seen: set[Choice] = set()

    def within(choice: Choice, outer: tuple[Choice, ...]) -> Iterator[tuple[Entry, tuple[Choice, ...]]]:
        if choice not in seen:
            seen.add(choice)
            yield from ((item, (*outer, choice)) for item in choice.offers if isinstance(item, Entry))
            for inner in choice.offers:
                yield from within(inner, (*outer, choice)) if isinstance(inner, Choice) else ()

    for item in holder.offers:
        yield from within(item, ()) if isinstance(item, Choice) else [(item, ())]


def _listings(
    catalog: Catalog,
    entries: Iterable[tuple[Entry, tuple[Choice, ...]]],
    limit: Number | None,
    language: str | None,
    lists_banned: bool,
    faction: Entry | None,
) -> list[Listing]:
    places = PlaceFinder.of(catalog, limit, language, faction)
    return [
        Listing(places, entry, choices=choices, lists_banned=lists_banned)
        for entry, choices in entries
        if (lists_banned or not is_banned(catalog, entry)) and (not faction or places.place_for(entry))
    ]


def is_banned(catalog: Catalog, entry: Entry) -> bool:
    """Whether the catalog bans the entry, one of its tags, or a tag that it gives to its holder."""
    return not catalog.banned.isdisjoint((entry.id, *entry.tags, *(() if entry.is_unit else entry.grants)))


def _is_refused(taken: Offer) -> bool:
    """Whether `check` says that the condition of the unit or option which was just taken does not hold there."""
    subject, codes = taken.node.selection.id, ("unknown-option", "unknown-unit")
    return any(problem.code in codes and problem.subject == subject for problem in taken.after.problems)


def _is_usable(taken: Offer) -> bool:
    return not (taken.after.failed_formulas or _is_refused(taken))
