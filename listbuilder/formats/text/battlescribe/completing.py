"""Adds what a text leaves out and the data leaves no choice about: fixed parts, wrappers, and a stated size's models.

A number that the text gives is never raised, and a default is never taken, as either could make an illegal list legal.
"""

from collections.abc import Iterator, Sequence

from listbuilder.catalog.battlescribe.entries import DataChoice, DataEntry, OfferMenu
from listbuilder.formats.text.battlescribe.items import TypedItem
from listbuilder.formats.text.battlescribe.names import NameIndex
from listbuilder.formats.text.battlescribe.placing import Part, is_model, is_setting
from listbuilder.formats.text.scanning.lines import UnclearError
from listbuilder.messages import Message, either
from listbuilder.validator import Fielded

_WRITE_IN_FULL = Message("give each kind of model a line of its own below the unit, with its number and its options")


def fixed_parts(names: NameIndex, menu: OfferMenu, holder: Fielded) -> Iterator[tuple[DataEntry, int]]:
    """Yields what the holder lacks altogether, and must have in just one number. A force gets only its settings."""
    is_force = holder.entry is not None and holder.entry.is_force
    taken = {one.entry for one in (holder.units if is_force else holder.options)}
    for offer in menu.watched:
        members = list(offer.options.values()) if isinstance(offer, DataChoice) else [offer]
        if not taken.isdisjoint(members):
            continue
        least, most = holder.allowance(offer)
        if not isinstance(least, int) or not least:
            continue
        offered = [one for one in members if isinstance(one, DataEntry) and holder.offers(one)]
        is_fixed = len(offered) == 1 and least in (most, holder.allowance(offered[0])[1])
        if is_fixed and (not is_force or is_setting(names, offered[0])):
            taken.add(offered[0])
            yield offered[0], least


class Completer:
    """Takes one step towards completing a unit, or the settings of a force. The list is checked between steps."""

    def __init__(self, names: NameIndex) -> None:
        self._names = names

    def add_fixed(self, part: Part, fielded: Fielded, has_size: bool) -> bool:
        """Models are added only where the text gives none, or a size that shows how many there are in all."""
        has_added = False
        for inner, option in zip(part.parts, fielded.options, strict=False):
            has_added |= self.add_fixed(inner, option, False)
        if part.entry and fielded.entry and all(inner.entry for inner in part.parts):
            has_models = any(inner.item and is_model(inner.entry) for inner in part.parts)
            for entry, count in fixed_parts(self._names, self._names.menu(part.entry), fielded):
                if entry not in part.declined and (has_size or not (has_models and is_model(entry))):
                    part.parts.append(Part(entry, count))
                    has_added = True
        return has_added

    def place_loose(self, unit: Part, fielded: Fielded) -> bool:
        """Places one option that the text gives without the model or the wrapper that holds it."""
        pairs = list(zip(unit.walk(), (fielded, *fielded.walk()), strict=False))
        for holder, node in pairs:
            while holder.loose:
                # An option that only one wrapper has settles more than one that they all have.
                holder.loose.sort(key=lambda pair: len(self._wrappers(holder, node, pair[0])))
                item = holder.loose[0][0]
                number = sum(count for other, count in holder.loose if other.name == item.name)
                holder.loose = [pair for pair in holder.loose if pair[0].name != item.name]
                if self._place(holder, node, item, number):
                    return True
        return False

    def add_models(self, unit: Part, fielded: Fielded, size: int) -> bool:
        """Brings a unit to its stated size with the one kind of model that can make up the number."""
        if (lack := size - fielded.models) <= 0 or not unit.entry:
            return False
        if any(part.item and is_model(part.entry) for part in unit.parts):
            return False
        models = [one for one in self._names.menu(unit.entry).flat if isinstance(one, DataEntry) and is_model(one)]
        bounds = {one: fielded.allowance(one) for one in models if fielded.offers(one)}
        free = [one for one, (least, most) in bounds.items() if least != most]
        had = {one: sum(part.count for part in unit.parts if part.entry is one) for one in free}
        roomy = [one for one in free if (most := bounds[one][1]) is None or most >= lack + had[one]]
        kinds = [one for one in free if bounds[one][0]] or roomy or free
        if len(kinds) > 1:
            wording = Message(
                "the models that make up its size could be {names}", names=either(one.name for one in kinds)
            )
            raise UnclearError(wording, _WRITE_IN_FULL)
        unit.parts += [Part(kind, lack) for kind in kinds]
        return bool(kinds)

    def _place(self, holder: Part, node: Fielded, item: TypedItem, number: int) -> bool:
        """Puts `number` of an option below the holder, and says whether any had to be added."""
        below = list(_with_copies(holder.parts, 1))
        for part, copies in below:
            if not part.item and part.entry in self._meanings(holder, below, item) and number > 0:
                number -= copies
        if number <= 0:
            return False
        # These could take it, and have none yet.
        takers = [(part, copies, found) for part, copies in below if (found := self._untaken(part, item))]
        takers = [taker for taker in takers if not (taker[0].item and taker[0].item.items)]
        wrappers = self._wrappers(holder, node, item)
        room = sum(copies for _, copies, _ in takers)
        if takers and (room == number or (len(takers) == 1 and not number % room and not wrappers)):
            for part, _, found in takers:
                part.parts.append(Part(_one(found, item), number // room, item))
        elif len(takers) == 1 and room > number and not wrappers and takers[0][0] in holder.parts:
            part, _, found = takers[0]
            part.count -= number
            holder.parts.append(copy := _copied(part, number))
            copy.parts.append(Part(_one(found, item), 1, item))
        elif len(wrappers) == 1:
            holder.parts.append(Part(wrappers[0], number if is_model(wrappers[0]) else 1))
            holder.loose.append((item, number))
        else:
            places = either(dict.fromkeys(one.name for one in (*wrappers, *(t[0].entry for t in takers)) if one))
            wording = Message('"{name}" could belong to {places}', name=item.name, places=places)
            if not (takers or wrappers):
                wording = Message('it is not clear what "{name}" belongs to', name=item.name)
            raise UnclearError(wording, _WRITE_IN_FULL)
        return True

    def _meanings(self, holder: Part, below: Sequence[tuple[Part, int]], item: TypedItem) -> list[DataEntry]:
        holders = (part.entry for part in (holder, *(part for part, _ in below)) if part.entry)
        return [entry for one in holders for entry in self._names.entries(self._names.menu(one), item.name)]

    def _untaken(self, part: Part, item: TypedItem) -> list[DataEntry]:
        found = self._names.entries(self._names.menu(part.entry), item.name) if part.entry else []
        return [] if any(inner.entry in found for inner in part.parts) else found

    def _wrappers(self, holder: Part, node: Fielded, item: TypedItem) -> list[DataEntry]:
        """Returns the untaken entries that hold an option. Of several, it keeps those that hold the most loose ones."""
        taken = {part.entry for part in holder.parts}
        offers = self._names.menu(holder.entry).flat if holder.entry else []
        entries = [one for one in offers if isinstance(one, DataEntry) and one not in taken]
        found = [one for one in entries if self._names.within([one]).find(item.name) and node.offers(one)]
        stated = [item, *(other for other, _ in holder.loose if other.name != item.name)]
        held = {one: sum(bool(self._names.within([one]).find(other.name)) for other in stated) for one in found}
        return [one for one in found if held[one] == max(held.values())]


def _with_copies(parts: Sequence[Part], holders: int) -> Iterator[tuple[Part, int]]:
    for part in parts:
        yield part, holders * part.count
        yield from _with_copies(part.parts, holders * part.count)


def _copied(part: Part, count: int) -> Part:
    return Part(part.entry, count, part.item, parts=[_copied(inner, inner.count) for inner in part.parts])


def _one(entries: Sequence[DataEntry], item: TypedItem) -> DataEntry:
    if len(entries) > 1:
        wording = Message('"{name}" could be {ids}', name=item.name, ids=either(one.plain_id for one in entries))
        raise UnclearError(wording, _WRITE_IN_FULL)
    return entries[0]
