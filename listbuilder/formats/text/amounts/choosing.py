"""Chooses one draft's entry, count, size and prices from its name and figures.

Every way to give the figures their `roles` is a reading. The catalog rules out the readings with a size that it does
not offer, and a stated price rules out those that cost something else. If the readings that are left give different
armies, the line becomes a question.
"""

from bisect import bisect_left
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from itertools import product
from math import prod

from listbuilder import limits
from listbuilder.catalog.model import Entry
from listbuilder.formats.text.amounts.pricing import MARK_NUMBERS, Pricer
from listbuilder.formats.text.amounts.roles import PRICE_ROLES, ROLES, OfferedSizes, Reading, compose, usual_roles
from listbuilder.formats.text.drafts import SelectionDraft
from listbuilder.formats.text.scanning.lines import UnclearError
from listbuilder.messages import Joined, Layout, Message, Wording, all_of, either
from listbuilder.validator import Fielded

_MOST_READINGS = 256  # A line with more has so many unmarked numbers that only its usual reading is tried.
_MOST_READINGS_SHOWN = 4
_MOST_SIZES_TRIED = 24  # A longer range is searched by halves, as more models never cost less.


class ReadingChooser:
    """Chooses the reading of one draft, in three steps. The whole list is checked again after each."""

    def __init__(self, draft: SelectionDraft, pricer: Pricer) -> None:
        self.draft, self.pricer, self.sizes = draft, pricer, OfferedSizes.of(draft)
        self.tokens = [figure.token for figure in draft.figures]
        self.usual: Reading | None = None
        self.relies_on_price = False

    def take_usual_reading(self) -> None:
        """Gives the figures the roles that people mean by them, so that most drafts need no trial."""
        roles = usual_roles(self.draft, self.sizes, self.pricer.catalog)
        if all(roles) and (usual := next(compose(self.draft, self.draft.entry, self.sizes, roles), None)):
            self.usual = usual
            self._take(usual)

    def choose(self) -> None:
        """Keeps the usual reading if nothing speaks against it. Otherwise takes the one that the prices bear out."""
        draft, usual = self.draft, self.usual
        sound = []
        if usual and (usual.size is None or self.sizes.offers(usual.size)):
            sound = self._borne_out(usual) if usual.prices else [usual]
        # Beside a sound usual reading, only figures whose marks say little are tried in other roles.
        open_kinds = {token.kind for token in self.tokens if token.kind in ("number", "times") or not sound}
        if sound == [usual] and not open_kinds and len(draft.entries) == 1 and not self._rivals(sound[0]):
            return
        readings = list(self._readings(open_kinds))
        sound += [found for one in readings if one.prices and one != usual for found in self._borne_out(one)]
        sound = [one for one in sound if not self._is_far_fetched(one)] or sound
        if usual and not (sound and usual.prices):  # With no true price, nothing tells entries of one name apart.
            sound = (sound or [usual]) + [usual._replace(entry=entry) for entry in draft.entries[1:]]
        rivals = self._rivals(sound[0]) if sound else []
        if not sound or (rivals and not usual):
            # A reading is not worth showing if its price is no more than its number of models.
            raise self._question([one for one in readings if all(t.value > one.models for _, t in one.prices)])
        if len(sound + rivals) > 1 and len(set(map(self._army, sound + rivals))) > 1:
            raise self._question(sound + rivals)
        if sound[0] != usual:
            self.relies_on_price = True
            self._take(sound[0])
            self.pricer.forget(draft)
        draft.entries = [sound[0].entry] if sound[0].entry else []

    def confirm(self) -> None:
        """Makes sure that the choices for the other drafts have not undone this one."""
        draft, holder = self.draft, self.draft.parent
        is_checkable = self.relies_on_price and self.pricer.total([draft, *draft.shares_price_with]) is not None
        if is_checkable and not self.pricer.fits(draft, draft.node, draft.prices):
            wording = Message("the price of {unit} depends on the sizes of other units", unit=draft.title)
            raise UnclearError(wording, MARK_NUMBERS)
        if draft.is_for_some and holder and (holder.count or 1) > 1:
            names = {"option": draft.title, "holder": f"{holder.count}x {holder.title}"}
            advice = Message('write "{holder} with {option}", or list those that have it apart', **names)
            raise UnclearError(Message("{option} could be for each of the {holder} or only for some", **names), advice)

    def _take(self, reading: Reading) -> None:
        draft, entry = self.draft, reading.entry
        draft.count, draft.size, draft.prices = reading.copies, reading.size, reading.prices
        if entry and draft.token.means.gear and is_taken_once(entry):
            draft.count, draft.gear_count = None, reading.copies if reading.copies != 1 else None
        for (line, token), role in zip(draft.figures, reading.roles, strict=True):
            if role not in PRICE_ROLES:
                draft.spans["count" if role in ("count", "models") else "size",] = line.span(token)

    def _readings(self, open_kinds: Collection[str]) -> Iterator[Reading]:
        """Yields the readings that the catalog allows. Only figures of the `open_kinds` leave their usual role."""
        usual = self.usual.roles if self.usual else []
        options = [ROLES[one.kind] if one.kind in open_kinds else [usual[at]] for at, one in enumerate(self.tokens)]
        for entry in self.draft.entries if prod(map(len, options)) <= _MOST_READINGS else ():
            sizes = self._sizes_of(entry)
            for roles in product(*options):
                readings = compose(self.draft, entry, sizes, list(roles))
                yield from (one for one in readings if one.size is None or sizes.offers(one.size))

    def _borne_out(self, reading: Reading) -> list[Reading]:
        """Returns the reading if its prices are true. If it has no size, returns it at each size that makes them so."""
        if not reading.entry:
            return []
        if (reading.size is not None or reading.entry.size.default) and self._fits(reading):
            return [reading]
        sizes = self._likely_sizes(reading, reading.entry) if reading.size is None else []
        return [sized for size in sizes if self._fits(sized := reading._replace(size=size))]

    def _likely_sizes(self, reading: Reading, entry: Entry) -> list[int]:
        """Returns the sizes on offer. Of a long range, it returns only those near the reading's price."""
        token, sizes = reading.prices[-1].token, set[int]()
        for (least, most), is_whole in product(self._sizes_of(entry).bands, (True, False)):
            band = range(least, min(limits.COUNT if most is None else most, limits.COUNT) + 1)

            def costs_enough(size: int, is_whole: bool = is_whole) -> bool:
                price = self.pricer.price(self.draft, self._trial(reading._replace(size=size)), token)
                return price is None or (price.whole if is_whole else price.own) >= token.value * price.copies

            if len(band) > _MOST_SIZES_TRIED:
                end = 1  # The search doubles its way up first, as most units are small.
                while end < len(band) and not costs_enough(band[end]):
                    end *= 2
                band = band[bisect_left(band, True, end // 2, min(end, len(band)), key=costs_enough) :][:2]
            sizes.update(band)
        return sorted(sizes)

    def _rivals(self, chosen: Reading) -> list[Reading]:
        """Returns readings that no price bears out, but that a player could as well have meant."""
        draft, kinds = self.draft, [token.kind for token in self.tokens]
        if chosen.prices and kinds in (["number"], ["round"], ["square"]) and not draft.options:
            # `Snipers: 10` may be ten. So may `Catapult - 2` be two, where a team's price is only its models.
            is_plural = draft.token.means.is_inflected and self.sizes.fixed == 1
            is_team = chosen.entry and chosen.entry.counts == "teams" and self.pricer.catalog.resource.cost
            if is_plural or (is_team and kinds == ["number"]):
                return [chosen._replace(copies=int(self.tokens[0].value) or 1, size=None, prices=())]
        if not chosen.has_sizes_from_price or chosen.prices[-1].token.kind == "each":
            return []
        # The price that settled the size of several units may be that of one.
        singles = self._borne_out(chosen._replace(copies=None, size=None))
        rivals = [one._replace(copies=chosen.copies, prices=()) for one in singles]
        return rivals + ([self.usual or chosen._replace(copies=None)] if self._is_far_fetched(chosen) else [])

    def _is_far_fetched(self, reading: Reading) -> bool:
        """Says whether only the price speaks for both the reading's size and the roles of its figures."""
        return reading.has_sizes_from_price and not (self.usual and self.usual.roles == reading.roles)

    def _sizes_of(self, entry: Entry) -> OfferedSizes:
        if entry is self.draft.entry:
            return self.sizes
        return OfferedSizes.of(
            replace(self.draft, entries=[entry], node=self.pricer.trial(self.draft, entry, None, None))
        )

    def _army(self, reading: Reading) -> tuple[Entry | None, int, int | None]:
        """Returns what two readings must share to be the same army."""
        node = self._trial(reading) if reading.size is None else None
        return reading.entry, reading.copies or 1, node.size if node else reading.size

    def _fits(self, reading: Reading) -> bool:
        return self.pricer.fits(self.draft, self._trial(reading), reading.prices)

    def _trial(self, reading: Reading) -> Fielded | None:
        copies = None if self.draft.gear_count else reading.copies
        return self.pricer.trial(self.draft, reading.entry, copies, reading.size) if reading.entry else None

    def _question(self, readings: Sequence[Reading]) -> UnclearError:
        """Returns the fault of an unclear line, which shows how to write each reading."""
        title, resource = self.draft.title, self.pricer.catalog.resource
        is_name_unclear = len({reading.entry for reading in readings}) > 1
        is_only_size_unclear = len({(one.copies, bool(one.prices)) for one in readings}) == 1 < len(readings)
        written: dict[object, Wording] = {}
        for reading in readings:
            parts: list[Wording] = [f"{reading.copies}x"] if (reading.copies or 1) > 1 else []
            parts.append(reading.entry.id if reading.entry and is_name_unclear else title)
            parts += [] if reading.size is None else [f"({reading.size})"]
            prices = [token for _, token in reading.prices if token.kind != "each" and not is_only_size_unclear]
            parts += [Layout("[{price}]", price=(one.resource or resource).amount(one.value)) for one in prices[-1:]]
            written.setdefault(self._army(reading), Layout('"{line}"', line=Joined(" ", parts)))
        shown = either([*written.values()][:_MOST_READINGS_SHOWN])
        advice = Message("write {readings}", readings=shown) if readings else MARK_NUMBERS
        if is_name_unclear:
            return UnclearError(Message('several units or options are called "{name}"', name=title), advice)
        figures = all_of((f'"{token.text}"' for token in self.tokens), _MOST_READINGS_SHOWN)
        wording = Message("it is not clear what {figures} says of {selection}", figures=figures, selection=title)
        has_sizes = self.sizes.counts_models and not self.sizes.fixed
        is_about_size = has_sizes and all(token.kind != "number" for token in self.tokens)
        return UnclearError(wording, advice, "invalid-size" if is_about_size else "unread-line")


def is_taken_once(entry: Entry) -> bool:
    """Says whether an option can be taken only once, so that a count before its name may be that of its gear."""
    return not entry.is_unit and entry.max is not None and entry.max.constant == 1
