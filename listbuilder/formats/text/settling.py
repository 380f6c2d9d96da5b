"""Letting the true price settle a size that is not stated, and numbers that do not say what they are."""

from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import permutations
from typing import NamedTuple

from listbuilder import limits
from listbuilder.formats.text import amounts
from listbuilder.formats.text.drafts import Draft, Stated
from listbuilder.formats.text.lines import UnclearError
from listbuilder.formats.text.pricing import MARK_NUMBERS, Price, Pricer
from listbuilder.formats.text.tokens import Kind, Token
from listbuilder.numbers import show_number

_MOST_LOOSE_NUMBERS = 4
_MOST_SIZES_TRIED = 24  # In one range. A longer one is searched by halves, as more models never cost less.
_LEAST_SURE_PRICE = 10  # A smaller number that is not the true price is as likely a count.


class _Reading(NamedTuple):
    copies: int | None
    size: int | None
    prices: Sequence[Stated]


class Settler:
    def __init__(self, draft: Draft, pricer: Pricer) -> None:
        self.draft, self.pricer = draft, pricer
        self._trial = cache(lambda count, size: pricer.trial(draft, count, size))
        self._relies_on_price = False

    def settle(self) -> None:
        draft = self.draft
        if draft.entry is None:
            draft.prices += [_as("price", stated) for stated in draft.loose]
        elif draft.loose:
            self._settle_loose()
        elif draft.prices and draft.size is None and not self._fits_as_it_stands():
            if self._counts_heads() and draft.prices[0].token.resource is self.pricer.catalog.resource:
                amounts.read_bare(draft, draft.prices.pop())
            else:
                self._settle_size()
        draft.loose = []

    def confirm(self) -> None:
        """Once all are settled, as each of the others may have changed the price that settled this one."""
        draft = self.draft
        prices = ((self.pricer.price(draft, draft.node, token), token) for _, token in draft.prices)
        if self._relies_on_price and any(price and not price.fits(token) for price, token in prices):
            raise UnclearError(f"the price of {draft.title} depends on the sizes of other units", MARK_NUMBERS)

    def _fits_as_it_stands(self) -> bool:
        draft = self.draft
        prices = [(self.pricer.price(draft, draft.node, stated.token), stated.token) for stated in draft.prices]
        has_size = draft.entry is not None and draft.entry.size.default is not None
        return has_size and all(price and price.fits(token) for price, token in prices)

    def _settle_size(self) -> None:
        draft = self.draft
        stated = draft.prices[-1].token
        shown = f" [{show_number(stated.value)} {self._resource_name(stated)}]"
        single = self._fitting_sizes(_Reading(1, None, draft.prices))
        if (draft.count or 1) == 1 or (len(single) == 1 and stated.kind == "each"):
            if len(single) > 1:
                readings = [amounts.written(draft, None, size) for size in single]
                message = f"{show_number(stated.value)} is the price of several sizes of {draft.title}"
                raise amounts.two_readings(message, readings, "invalid-size")
            draft.size = single[0] if single else None
            self._relies_on_price = bool(single)
        elif draft.entry and not draft.entry.size.default:
            several = self._fitting_sizes(_Reading(draft.count, None, draft.prices))
            readings = [amounts.written(draft, draft.count, size, shown) for size in several]
            if amounts.offers(draft, draft.count or 1):
                readings.append(amounts.written(draft, None, draft.count))
            readings += [amounts.written(draft, draft.count, size) for size in single]
            if readings:
                message = f"{draft.count}x {draft.title} has no size, and a price settles that only for a single unit"
                raise amounts.two_readings(message, readings, "invalid-size")

    def _settle_loose(self) -> None:
        draft = self.draft
        readings = list(self._readings()) if len(draft.loose) <= _MOST_LOOSE_NUMBERS else []
        fitting = {self._army(found): found for reading in readings for found in self._confirmed(reading)}
        if len(fitting) > 1:
            raise self._unclear(list(fitting.values()))
        if self._may_count_teams():
            raise self._unclear(readings)
        for reading in [] if fitting else readings:
            # As a count, the number would explain the price, so it must not pass as a size with a stale one.
            is_open = reading.size is None and (reading.copies or 1) > (draft.count or 1) and reading.prices
            if is_open and (sizes := self._fitting_sizes(reading)):
                raise self._unclear([reading._replace(size=sizes[0]), *filter(self._is_plain, readings)])
        # Failing that, a stale price may pass, as long as no unmarked number multiplies the unit.
        plain = [reading for reading in readings if self._is_plain(reading)]
        if chosen := next(iter(fitting.values()), None) or next(iter(plain), None):
            draft.count, draft.size, draft.prices = chosen.copies, chosen.size, list(chosen.prices)
            self._relies_on_price = bool(fitting)
        elif self._counts_heads():
            amounts.read_bare(draft, draft.loose[0])
        else:
            raise self._unclear([reading for reading in readings if _is_likely(reading)])

    def _readings(self) -> Iterator[_Reading]:
        """Every way to give each loose number a part that the line has not filled."""
        draft = self.draft
        parts = ["count"] * (draft.count is None) + ["size"] * (draft.size is None) + ["each"]
        parts += ["price"] * (not draft.prices)
        for order in permutations(parts, len(draft.loose)):
            given = dict(zip(order, draft.loose, strict=True))
            count, size = (given[part].token.value if part in given else None for part in ("count", "size"))
            prices = [*draft.prices, *(_as(kind, given[kind]) for kind in _PRICE_KINDS if kind in given)]
            is_count = count is None or (isinstance(count, int) and 1 <= count <= limits.COUNT)
            may_be_size = len(draft.loose) > 1 or bool(draft.prices) or _has_sizes_to_choose(draft)
            is_size = size is None or (may_be_size and amounts.offers(draft, size))
            if is_count and is_size and ("each" not in given or len(prices) > 1):
                yield _Reading(int(count) if count else draft.count, draft.size if size is None else int(size), prices)

    def _confirmed(self, reading: _Reading) -> list[_Reading]:
        """With a size, if the price settles one."""
        if not reading.prices:  # Only a size that is on offer speaks for itself.
            return [reading] if reading.size != self.draft.size and reading.copies == self.draft.count else []
        has_size = reading.size is not None or bool(self.draft.entry and self.draft.entry.size.default)
        if has_size and self._fits(reading):
            return [reading]
        if reading.size is None and (reading.copies or 1) == 1:
            return [reading._replace(size=size) for size in self._fitting_sizes(reading)]
        return []

    def _is_plain(self, reading: _Reading) -> bool:
        draft = self.draft
        if (reading.copies or 1) != (draft.count or 1) or any(stated.token.kind == "each" for stated in reading.prices):
            return False
        if len(reading.prices) == len(draft.prices):
            return True
        return reading.prices[-1].token.value >= _LEAST_SURE_PRICE and not self._counts_heads()

    def _counts_heads(self) -> bool:
        """Where the resource only counts models, a lone number says the same as a price and as a bare number."""
        draft = self.draft
        is_alone = len(draft.loose) + len(draft.prices) == 1 and draft.count is None and not draft.shares_price_with
        has_members = any(option.node and option.node.models for option in draft.options)
        is_counted = self.pricer.catalog.resource.cost is not None and amounts.counts_models(draft)
        return is_alone and is_counted and not has_members and bool(amounts.fixed_size(draft))

    def _may_count_teams(self) -> bool:
        """Where the resource only counts models, a team's price is as small as a count, so it confirms nothing."""
        draft = self.draft
        is_team = draft.entry is not None and draft.entry.counts == "teams" and not draft.options
        is_alone = len(draft.loose) == 1 and not draft.prices and draft.count is None
        return is_team and is_alone and draft.loose[0].token.value > 1 and self.pricer.catalog.resource.cost is not None

    def _army(self, reading: _Reading) -> tuple[int, int | None]:
        node = self._trial(reading.copies, reading.size)
        return reading.copies or 1, node.size if node else reading.size

    def _price(self, reading: _Reading, token: Token) -> Price | None:
        return self.pricer.price(self.draft, self._trial(reading.copies, reading.size), token)

    def _fits(self, reading: _Reading) -> bool:
        return all((price := self._price(reading, token)) and price.fits(token) for _, token in reading.prices)

    def _fitting_sizes(self, reading: _Reading) -> list[int]:
        token = reading.prices[-1].token
        sizes: set[int] = set()
        for least, most in self.draft.node.sizes if self.draft.node else ():
            band = range(least, min(limits.COUNT if most is None else most, limits.COUNT) + 1)
            if len(band) <= _MOST_SIZES_TRIED:
                sizes.update(band)
                continue
            for part in ("whole", "own"):

                def is_enough(size: int, part: str = part) -> bool:
                    price = self._price(reading._replace(size=size), token)
                    return price is None or getattr(price, part) >= token.value * price.copies

                index = _first_index(band, is_enough)
                sizes.update(band[index : index + 2])
        return [size for size in sorted(sizes) if self._fits(reading._replace(size=size))]

    def _unclear(self, readings: Sequence[_Reading]) -> UnclearError:
        draft = self.draft
        numbers = " and ".join(stated.token.text for stated in draft.loose[:_MOST_LOOSE_NUMBERS])
        written = [amounts.written(draft, count, size, self._shown(prices)) for count, size, prices in readings]
        message = f"it is not clear what {numbers} says of {draft.title}"
        if not written:
            return UnclearError(message, MARK_NUMBERS)
        return amounts.two_readings(message, written)

    def _shown(self, prices: Sequence[Stated]) -> str:
        totals = [token for _, token in prices if token.kind != "each"]
        return "".join(f" [{show_number(token.value)} {self._resource_name(token)}]" for token in totals[-1:])

    def _resource_name(self, token: Token) -> str:
        return (token.resource or self.pricer.catalog.resource).name


_PRICE_KINDS: tuple[Kind, ...] = ("each", "price")


def _has_sizes_to_choose(draft: Draft) -> bool:
    return amounts.counts_models(draft) and not amounts.fixed_size(draft)


def _is_likely(reading: _Reading) -> bool:
    """Worth showing: a price is seldom less than the count."""
    return all(token.value >= (reading.copies or 1) for _, token in reading.prices)


def _as(kind: Kind, stated: Stated) -> Stated:
    return Stated(stated.line, replace(stated.token, kind=kind))


def _first_index(band: range, is_enough: Callable[[int], bool]) -> int:
    """Doubles its way up first, as most units are small."""
    end = 1
    while end < len(band) and not is_enough(band[end]):
        end *= 2
    return bisect_left(band, True, end // 2, min(end, len(band)), key=is_enough)
