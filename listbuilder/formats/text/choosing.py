"""Chooses one draft's entry, count, size and prices from its name and figures.

Every way to give the figures their `roles` is a reading. The catalog rules out the readings with a size that it does
not offer, and a stated price rules out those that cost something else. If the readings that are left give different
armies, the line becomes a question.
"""

from bisect import bisect_left
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import product
from math import prod
from typing import NamedTuple

from listbuilder import limits
from listbuilder.catalog.model import Entry
from listbuilder.formats.text.drafts import Draft, Figure
from listbuilder.formats.text.lines import UnclearError
from listbuilder.formats.text.pricing import MARK_NUMBERS, Pricer
from listbuilder.formats.text.roles import PRICE_ROLES, ROLES, Sizes, usual_roles
from listbuilder.messages import Joined, Layout, Message, Wording, all_of, either
from listbuilder.validator import Fielded

_MOST_READINGS = 256  # A line with more has so many unmarked numbers that only its usual reading is tried.
_MOST_READINGS_SHOWN = 4
_MOST_SIZES_TRIED = 24  # A longer range is searched by halves, as more models never cost less.


class _Reading(NamedTuple):
    entry: Entry | None
    copies: int | None
    size: int | None
    prices: Sequence[Figure]
    roles: Sequence[str]  # These follow the draft's figures.


class ReadingChooser:
    """Chooses the reading of one draft, in three steps. The whole list is checked again after each."""

    def __init__(self, draft: Draft, pricer: Pricer) -> None:
        self.draft, self.pricer, self.sizes = draft, pricer, Sizes.of(draft)
        self.tokens = [figure.token for figure in draft.figures]
        self.usual: _Reading | None = None
        self.relies_on_price = False

    def take_usual_reading(self) -> None:
        self._require_sound_figures()
        roles = usual_roles(self.draft, self.sizes, self.pricer.catalog)
        if all(roles) and (reading := next(self._compose(self.draft.entry, self.sizes, roles), None)):
            self.usual = reading
            self._take(reading)

    def choose(self) -> None:
        """Keeps the usual reading if nothing speaks against it. Otherwise takes the one that the prices bear out."""
        draft, usual = self.draft, self.usual
        is_offered = usual is not None and (usual.size is None or self.sizes.offers(usual.size))
        sound = ([*self._borne_out(usual)] if usual.prices else [usual]) if usual and is_offered else []
        # Beside a sound usual reading, only figures whose marks say little are tried in other roles.
        readings = [*self._readings(("number", "times") if sound else ROLES)] if draft.entries else []
        others = [reading for reading in readings if reading != usual]
        sound += [found for one in others for found in (self._borne_out(one) if one.prices else [])]
        sound = [one for one in sound if not self._is_far_fetched(one)] or sound
        if usual and not usual.prices:  # With no price, only the catalog can tell entries of one name apart.
            sound += [one for one in others if one.roles == usual.roles and one.entry is not usual.entry]
        chosen = sound[0] if sound else usual
        rivals = self._rivals(chosen) if chosen else []
        if chosen is None or (rivals and not usual):
            raise self._question([one for one in readings if self._is_worth_showing(one)])
        if not sound:
            sound = [chosen._replace(entry=entry) for entry in draft.entries]
        if len(sound + rivals) > 1 and len({self._army(reading) for reading in sound + rivals}) > 1:
            raise self._question(sound + rivals)
        self.relies_on_price = chosen != usual
        draft.entries = [chosen.entry] if chosen.entry else []
        self._take(chosen)

    def confirm(self) -> None:
        """Makes sure that the choices for the other drafts have not undone this one."""
        draft, holder = self.draft, self.draft.parent
        if self.relies_on_price:
            prices = ((self.pricer.price(draft, draft.node, token), token) for _, token in draft.prices)
            if any(price and not price.fits(token) for price, token in prices):
                wording = Message("the price of {unit} depends on the sizes of other units", unit=draft.title)
                raise UnclearError(wording, MARK_NUMBERS)
        if draft.is_for_some and holder and holder.count and holder.count > 1:
            names = {"option": draft.title, "holder": holder.title}
            advice = Message(
                'write "{number}x {holder} with {option}", or list those that have it apart',
                number=holder.count,
                **names,
            )
            raise UnclearError(Message("{option} could be for every {holder} or only for some", **names), advice)

    def _require_sound_figures(self) -> None:
        for token in self.tokens:
            least = 0 if token.kind in ("size", "models", "listed", "round") else 1
            if token.says("points") and token.resource is None:
                raise UnclearError(
                    Message('"{text}" is not a price in this game', text=token.text), Message("remove it")
                )
            if token.is_signed and len(self.draft.lineage()) == 1:
                wording = Message(
                    'it is not clear what "{text}" adds to {unit}', text=token.text, unit=self.draft.title
                )
                raise UnclearError(wording, Message("name what it is for"))
            if not set(ROLES[token.kind]) & set(PRICE_ROLES) and not (
                isinstance(token.value, int) and token.value >= least
            ):
                wording = Message('"{text}" is not a whole number above 0', text=token.text)
                raise UnclearError(wording, Message("correct it, or delete the line"))

    def _take(self, reading: _Reading) -> None:
        draft, entry = self.draft, reading.entry
        draft.count, draft.size, draft.prices = reading.copies, reading.size, reading.prices
        if entry and draft.token.means.gear and not entry.is_unit and entry.max and entry.max.constant == 1:
            draft.count, draft.gear_count = None, reading.copies if reading.copies != 1 else None
        for figure, role in zip(draft.figures, reading.roles, strict=True):
            if role not in PRICE_ROLES:
                draft.spans["count" if role in ("count", "models") else "size",] = figure.line.span(figure.token)

    def _readings(self, open_kinds: Collection[str]) -> Iterator[_Reading]:
        """Yields the readings that the catalog allows. Only figures of the `open_kinds` leave their usual role."""
        fixed = self.usual.roles if self.usual else [""] * len(self.tokens)
        options = [
            ROLES[t.kind] if t.kind in open_kinds else [role] for t, role in zip(self.tokens, fixed, strict=True)
        ]
        for entry in self.draft.entries if prod(map(len, options)) <= _MOST_READINGS else ():
            sizes = self._sizes_of(entry)
            for roles in product(*options):
                for reading in self._compose(entry, sizes, list(roles)):
                    if reading.size is None or sizes.offers(reading.size):
                        yield reading

    def _compose(self, entry: Entry | None, sizes: Sizes, roles: list[str]) -> Iterator[_Reading]:
        """Yields the readings in which the figures have these roles. No figure may merely repeat another."""
        given: dict[str, int] = {}
        prices: list[Figure] = []
        for figure, role in zip(self.draft.figures, roles, strict=True):
            token = figure.token
            if role in PRICE_ROLES:
                prices.append(figure if token.kind == role else Figure(figure.line, replace(token, kind=role)))
            elif (
                role in given
                or not isinstance(token.value, int)
                or token.value > limits.COUNT
                or (token.value == 0 and role in ("count", "models"))
            ):
                return
            else:
                given[role] = token.value
        copies, size, models = given.get("count"), given.get("size", given.get("listed")), given.get("models")
        main = self.pricer.catalog.resource
        if len({(token.kind, token.value, token.resource or main) for _, token in prices}) < len(prices):
            return
        # An unmarked price of one is believed only beside a count and the whole price.
        if "each" in roles and self.tokens[roles.index("each")].kind == "number" and (not copies or len(prices) < 2):
            return
        is_size_marked_as_count = "size" in roles and self.tokens[roles.index("size")].kind == "times"
        if given.get("listed", size) != size or (copies and is_size_marked_as_count):
            return
        if models is None:
            yield _Reading(entry, copies, size, prices, roles)
            return
        if copies and self.tokens[roles.index("models")].kind in ("bare", "quantity"):
            return  # `2 Snipers x2` has two counts.
        known = size if size is not None else sizes.fixed
        # A number that is itself a size on offer is never spread over smaller units.
        for each in [known] if known is not None else [] if copies or sizes.offers(models) else sizes.dividing(models):
            if each and models % each == 0 and copies in (None, models // each):
                yield _Reading(entry, models // each, size if known else each, prices, roles)

    def _borne_out(self, reading: _Reading) -> Iterator[_Reading]:
        """Yields the reading if its prices are true. If it has no size, yields it at each size that makes them true."""
        if not reading.entry:
            return
        if (reading.size is not None or reading.entry.size.default) and self._fits(reading):
            yield reading
        elif reading.size is None:
            yield from (one for size in self._likely_sizes(reading) if self._fits(one := reading._replace(size=size)))

    def _rivals(self, chosen: _Reading) -> list[_Reading]:
        """Returns readings that no price bears out, but that a player could as well have meant."""
        draft, usual, token = self.draft, self.usual, self.tokens[0] if self.tokens else None
        if token and len(self.tokens) == 1 and chosen.prices and token.kind in ("number", "round", "square"):
            # `Snipers: 10` may be ten. So may `Catapult - 2` be two, where a team's price is only its models.
            is_plural = draft.token.means.is_inflected and self.sizes.fixed == 1 and not draft.options
            is_team = chosen.entry and chosen.entry.counts == "teams" and not draft.options and token.kind == "number"
            if (is_plural or (is_team and self.pricer.catalog.resource.cost)) and isinstance(token.value, int):
                return [chosen._replace(copies=token.value, size=None, prices=())]
        if not _has_inferred_size(chosen) or chosen.prices[-1].token.kind == "each":
            return []
        # The price that settled the size of several units may be that of one.
        single = self._borne_out(chosen._replace(copies=None, size=None))
        rivals = [one._replace(copies=chosen.copies, prices=()) for one in single]
        return rivals + ([usual or chosen._replace(copies=None)] if self._is_far_fetched(chosen) else [])

    def _is_far_fetched(self, reading: _Reading) -> bool:
        """Says whether only the price speaks for both the reading's size and the roles of its figures."""
        return _has_inferred_size(reading) and not (self.usual and self.usual.roles == reading.roles)

    def _sizes_of(self, entry: Entry) -> Sizes:
        if entry is self.draft.entry:
            return self.sizes
        return Sizes.of(replace(self.draft, entries=[entry], node=self.pricer.trial(self.draft, entry, None, None)))

    def _army(self, reading: _Reading) -> tuple[Entry | None, int, int | None]:
        node = self._trial(reading) if reading.size is None else None
        return reading.entry, reading.copies or 1, node.size if node else reading.size

    def _fits(self, reading: _Reading) -> bool:
        return self.pricer.fits(self.draft, self._trial(reading), reading.prices)

    def _trial(self, reading: _Reading) -> Fielded | None:
        copies = None if self.draft.gear_count else reading.copies
        return self.pricer.trial(self.draft, reading.entry, copies, reading.size) if reading.entry else None

    def _likely_sizes(self, reading: _Reading) -> list[int]:
        """Returns the sizes on offer. Of a long range, it returns only those near the reading's price."""
        token = reading.prices[-1].token

        def costs_enough(size: int, part: str) -> bool:
            price = self.pricer.price(self.draft, self._trial(reading._replace(size=size)), token)
            return price is None or bool(getattr(price, part) >= token.value * price.copies)

        sizes: set[int] = set()
        for least, most in self._sizes_of(reading.entry).bands if reading.entry else ():
            band = range(least, min(limits.COUNT if most is None else most, limits.COUNT) + 1)
            if len(band) <= _MOST_SIZES_TRIED:
                sizes.update(band)
                continue
            for part in ("whole", "own"):
                index = _first_index(band, partial(costs_enough, part=part))
                sizes.update(band[index : index + 2])
        return sorted(sizes)

    def _is_worth_showing(self, reading: _Reading) -> bool:
        """A price is nearly always more than the number of models."""
        return all(token.value > (reading.copies or 1) * (reading.size or 1) for _, token in reading.prices)

    def _question(self, readings: Sequence[_Reading]) -> UnclearError:
        """Returns the fault of an unclear line, which shows how to write each reading."""
        draft = self.draft
        is_name_unclear = len({reading.entry for reading in readings}) > 1
        written: dict[object, Wording] = {}
        is_price_unclear = len({(one.copies, bool(one.prices)) for one in readings}) != 1 or len(readings) == 1
        for reading in readings:
            parts: list[Wording] = [f"{reading.copies}x"] if (reading.copies or 1) > 1 else []
            parts.append(reading.entry.id if reading.entry and is_name_unclear else draft.title)
            parts += [] if reading.size is None else [f"({reading.size})"]
            for _, token in [price for price in reading.prices if price.token.kind != "each" and is_price_unclear][-1:]:
                parts.append(
                    Layout("[{price}]", price=(token.resource or self.pricer.catalog.resource).amount(token.value))
                )
            written.setdefault(self._army(reading), Layout('"{line}"', line=Joined(" ", parts)))
        advice = Message("write {readings}", readings=either([*written.values()][:_MOST_READINGS_SHOWN]))
        if is_name_unclear:
            return UnclearError(Message('several units or options are called "{name}"', name=draft.title), advice)
        figures = all_of((f'"{token.text}"' for token in self.tokens), _MOST_READINGS_SHOWN)
        wording = Message("it is not clear what {figures} says of {selection}", figures=figures, selection=draft.title)
        is_about_size = (
            not self.sizes.fixed and self.sizes.counts_models and all(t.kind != "number" for t in self.tokens)
        )
        return UnclearError(
            wording, advice if written else MARK_NUMBERS, "invalid-size" if is_about_size else "unread-line"
        )


def _has_inferred_size(reading: _Reading) -> bool:
    """Says whether the reading is of several units, whose size only the price gives."""
    is_sized_by_price = reading.size is not None and {"size", "listed", "models"}.isdisjoint(reading.roles)
    return is_sized_by_price and (reading.copies or 1) > 1


def _first_index(band: range, is_enough: Callable[[int], bool]) -> int:
    """Returns the index of the first size that is enough. It doubles its way up first, as most units are small."""
    end = 1
    while end < len(band) and not is_enough(band[end]):
        end *= 2
    return bisect_left(band, True, end // 2, min(end, len(band)), key=is_enough)
