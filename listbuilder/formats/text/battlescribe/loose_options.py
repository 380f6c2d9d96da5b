"""Places an option that a text gives for a whole unit, though the data offers it only deeper within that unit.

A *taker* is a part of the unit that offers the option, such as its sergeant. A *wrapper* is an entry that the unit has
not taken and that holds the option, such as "Guard with bow". Where both would do, the player is asked.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from listbuilder.catalog.battlescribe.entries import DataEntry, DataOffer
from listbuilder.formats.text.battlescribe.completing import WRITE_IN_FULL
from listbuilder.formats.text.battlescribe.items import TypedItem
from listbuilder.formats.text.battlescribe.names import NameIndex
from listbuilder.formats.text.battlescribe.placing import Part, is_model
from listbuilder.formats.text.scanning.lines import UnclearError
from listbuilder.messages import Message, either
from listbuilder.validator import Fielded


class _Taker(NamedTuple):
    part: Part
    copies: int  # The holder of the loose option has this many of the part in all.
    entries: list[DataEntry]  # The option's name means these there.


class LoosePlacer:
    """Places the loose options of one unit. `fielded` is what the latest check made of that unit."""

    def __init__(self, names: NameIndex, unit: Part, fielded: Fielded, size: int | None) -> None:
        self._names = names
        self._nodes = dict(zip(unit.walk(), (fielded, *fielded.walk()), strict=False))
        # No model is added to those that the text lists, unless its size shows that there are more.
        self._may_add_models = not unit.lists_models if size is None else size > fielded.models

    def place_one(self) -> bool:
        """Says whether it added something, after which the list must be checked again."""
        for holder in self._nodes:
            while holder.loose:
                # An option that only one wrapper has settles more than one that they all have.
                holder.loose.sort(key=lambda pair: len(self._wrappers(holder, pair[0])))
                item = holder.loose[0][0]
                stated = sum(count for other, count in holder.loose if other.name == item.name)
                holder.loose = [pair for pair in holder.loose if pair[0].name != item.name]
                if (number := stated - self._filled_in(holder, item)) > 0:
                    if waiting := stated - self._place(holder, item, number):
                        holder.loose.append((item, waiting))
                    return True
        return False

    def _place(self, holder: Part, item: TypedItem, number: int) -> int:
        """Gives up to `number` of an option to takers, or else adds its wrapper. Returns how many takers got."""
        takers, wrappers = self._takers(holder, item), self._wrappers(holder, item)
        addable = [one for one in wrappers if self._may_add_models or not is_model(one)]
        if addable:
            takers = list(filter(self._has_room, takers))
            needy = [taker for taker in takers if self._needs(taker, holder)]
            if 0 < (needed := sum(taker.copies for taker in needy)) <= number:
                _give(needy, item, 1)
                return needed
            if len(addable) == 1 and not takers:
                holder.parts.append(Part(addable[0], number if is_model(addable[0]) else 1))
                return 0
        elif (room := sum(taker.copies for taker in takers)) == number or (len(takers) == 1 and not number % room):
            _give(takers, item, number // room)
            return number
        elif len(takers) == 1 and room > number and takers[0].part in holder.parts:
            takers[0].part.count -= number
            holder.parts.append(some := _copied(takers[0].part, number))
            _give([takers[0]._replace(part=some)], item, 1)
            return number
        places = dict.fromkeys(one.name for one in (*wrappers, *(taker.part.entry for taker in takers)) if one)
        wording = Message('"{name}" could belong to {places}', name=item.name, places=either(places))
        if not places:
            wording = Message('it is not clear what "{name}" belongs to', name=item.name)
        raise UnclearError(wording, WRITE_IN_FULL)

    def _meant_in(self, holder: Part, item: TypedItem) -> list[DataEntry]:
        return self._names.entries(self._names.menu(holder.entry), item.name) if holder.entry else []

    def _filled_in(self, holder: Part, item: TypedItem) -> int:
        """Counts the fixed parts below the holder that the option's name stands for."""
        meant = [entry for part in holder.walk() for entry in self._meant_in(part, item)]
        return sum(copies for part, copies in _with_copies(holder.parts) if not part.item and part.entry in meant)

    def _takers(self, holder: Part, item: TypedItem) -> list[_Taker]:
        """A part is no taker if it has the option already, or if the text lists its options."""
        checked = ((part, copies) for part, copies in _with_copies(holder.parts) if part in self._nodes)
        takers = (_Taker(part, copies, self._meant_in(part, item)) for part, copies in checked)
        return [
            _Taker(part, copies, entries)
            for part, copies, entries in takers
            if entries and not (part.item and part.item.items) and all(one.entry not in entries for one in part.parts)
        ]

    def _wrappers(self, holder: Part, item: TypedItem) -> list[DataEntry]:
        """Of several wrappers, it keeps those that hold the most of the holder's loose options."""
        taken, node = {part.entry for part in holder.parts}, self._nodes[holder]
        offers = self._names.menu(holder.entry).flat if holder.entry else []
        entries = [one for one in offers if isinstance(one, DataEntry) and one not in taken]
        found = [one for one in entries if self._names.within([one]).find(item.name) and node.offers(one)]
        stated = [item, *(other for other, _ in holder.loose if other.name != item.name)]
        held = {one: sum(bool(self._names.within([one]).find(other.name)) for other in stated) for one in found}
        return [one for one in found if held[one] == max(held.values())]

    def _has_room(self, taker: _Taker) -> bool:
        node = self._nodes[taker.part]

        def is_full(offer: DataOffer) -> bool:
            most = node.allowance(offer)[1]
            return most is not None and _count_in(taker.part, offer) >= most

        offered = filter(node.offers, taker.entries)
        return any(not (is_full(entry) or any(map(is_full, entry.around))) for entry in offered)

    def _needs(self, taker: _Taker, holder: Part) -> bool:
        """Says whether the taker must choose from a group of which the text gives nothing but this option."""
        node, groups = self._nodes[taker.part], {group for entry in taker.entries for group in entry.around}
        for other, _ in holder.loose:
            groups.difference_update(*(entry.around for entry in self._meant_in(taker.part, other)))
        return any(_count_in(taker.part, group) < node.allowance(group)[0] for group in groups)


def _count_in(holder: Part, offer: DataOffer) -> int:
    return sum(part.count for part in holder.parts if part.entry and offer in (part.entry, *part.entry.around))


def _give(takers: Sequence[_Taker], item: TypedItem, each: int) -> None:
    for part, _, entries in takers:
        if len(entries) > 1:
            wording = Message('"{name}" could be {ids}', name=item.name, ids=either(one.plain_id for one in entries))
            raise UnclearError(wording, WRITE_IN_FULL)
        part.parts.append(Part(entries[0], each, item))


def _with_copies(parts: Sequence[Part], holders: int = 1) -> Iterator[tuple[Part, int]]:
    for part in parts:
        yield part, holders * part.count
        yield from _with_copies(part.parts, holders * part.count)


def _copied(part: Part, count: int) -> Part:
    return Part(part.entry, count, part.item, parts=[_copied(inner, inner.count) for inner in part.parts])
