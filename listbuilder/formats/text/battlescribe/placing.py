"""Finds the entry that each item names in its place, and turns a text's totals into numbers for each copy."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby

from listbuilder.catalog.battlescribe.entries import DataEntry, OfferMenu
from listbuilder.files.decoding import clean_line
from listbuilder.formats.text.battlescribe.items import TypedItem
from listbuilder.formats.text.battlescribe.names import NameIndex
from listbuilder.formats.text.scanning.lines import UnclearError
from listbuilder.messages import Message
from listbuilder.names import fold
from listbuilder.roster import Selection

Spot = tuple[int, ...]
"""The positions that lead from a unit to one of its options. They stay the same whichever namesakes are chosen."""

_Share = tuple[int, list[tuple[TypedItem, int]]]  # So many copies each have these items, in these numbers.


@dataclass(eq=False)
class Part:
    """A unit or an option on its way to becoming a selection."""

    entry: DataEntry | None
    count: int = 1  # This is for each copy of its holder.
    item: TypedItem | None = None  # It is None for a part that the text leaves out.
    spot: Spot = ()
    rivals: Sequence[DataEntry] = ()  # Its name could mean any of these.
    parts: list["Part"] = field(default_factory=list)
    loose: list[tuple[TypedItem, int]] = field(default_factory=list)  # These belong somewhere deeper, in these numbers.
    declined: list[DataEntry] = field(default_factory=list)  # The text gives 0x of these.

    @property
    def lists_models(self) -> bool:
        return any(part.item and is_model(part.entry) for part in self.parts)

    def walk(self) -> Iterator["Part"]:
        yield self
        for part in self.parts:
            yield from part.walk()

    def selection(self) -> Selection:
        item = self.item
        return Selection(
            id=self.entry.plain_id if self.entry else item.name if item else "",
            count=self.count,
            name=clean_line(item.own_name or "") or None if item else None,
            notes="\n".join(item.notes) or None if item else None,
            options=tuple(part.selection() for part in self.parts),
        )


def is_model(entry: DataEntry | None) -> bool:
    return entry is not None and entry.definition.type == "model"


class Placer:
    """Makes the parts of one unit. `picks` says which of several namesakes is meant, or None to leave that open."""

    def __init__(self, names: NameIndex, picks: Mapping[Spot, DataEntry | None], counts_each: bool) -> None:
        self._names, self._picks, self._counts_each = names, picks, counts_each

    def unit(self, item: TypedItem, menu: OfferMenu | None, count: int, has_totals: bool) -> Part:
        """With `has_totals`, the numbers of its options are for all its copies together."""
        entries = self._find(menu, item)
        entries = [entry for entry in entries if _category_of(entry) == fold(item.heading)] or entries
        [(_, held), *others] = self._shares(item, count if has_totals else 1, entries)
        if others:
            raise _uneven(item)
        return self._part(item, entries, count, held, ())

    def _part(
        self, item: TypedItem, entries: list[DataEntry], count: int, held: list[tuple[TypedItem, int]], spot: Spot
    ) -> Part:
        if len(entries) > 1:
            fits = {entry: self._fit(entry, held) for entry in entries}
            entries = [entry for entry in entries if fits[entry] == max(fits.values())]
        entry = self._picks.get(spot, entries[0]) if entries else None
        entry = entry if entry is None or entry in entries else entries[0]
        part = Part(entry, count, item, spot, entries if len(entries) > 1 else ())
        self._add(part, self._names.menu(entry) if entry else None, held)
        return part

    def _add(self, holder: Part, menu: OfferMenu | None, held: Sequence[tuple[TypedItem, int]]) -> None:
        for item, number in held:
            entries = self._find(menu, item)
            if not number:
                holder.declined += entries
            elif not item.name:
                holder.loose += [(inner, number * (inner.count or 1)) for inner in item.items]
            elif not entries and holder.entry and menu and self._is_label(holder.entry, menu, item, number):
                self._add(holder, menu, self._shares(item, 1, [holder.entry])[0][1])
            elif not entries and holder.entry and not item.is_id and self._is_deeper(holder.entry, item):
                holder.loose.append((item, number))
            else:
                self._add_copies(holder, menu, item, entries, number)

    def _add_copies(
        self, holder: Part, menu: OfferMenu | None, item: TypedItem, entries: list[DataEntry], number: int
    ) -> None:
        if item.size is not None:
            wording = Message('"{name}" cannot have a size here', name=item.name)
            raise UnclearError(wording, Message("write its number before it, as in 2x Name"))
        for inner in item.items:
            is_offered_within = any(self._find(self._names.menu(one), inner) for one in entries)
            if inner.may_be_outer and is_offered_within and holder.item and self._find(menu, inner):
                names = {"option": inner.name, "inner": item.name, "outer": holder.item.name}
                advice = Message('write "{inner} ({option})", or put {option} before {inner}', **names)
                raise UnclearError(Message('"{option}" could belong to {inner} or to {outer}', **names), advice)
        for count, held in self._shares(item, number, entries):
            meant = entries
            if menu and not item.is_id and held and not any(self._fit(one, held)[0] == len(held) for one in entries):
                # An app calls all the models of a unit alike, where the data has `Guard w/ Bow` and `Guard w/ Pike`.
                stem = fold(item.name).removesuffix("s")
                variants = (one for one in menu.flat if isinstance(one, DataEntry) and is_model(one))
                named = [one for one in variants if fold(one.definition.name).startswith(stem)]
                meant = [one for one in named if self._fit(one, held)[0] == len(held)] or entries
            holder.parts.append(self._part(item, meant, count, held, (*holder.spot, len(holder.parts))))

    def _find(self, menu: OfferMenu | None, item: TypedItem) -> list[DataEntry]:
        return self._names.entries(menu, item.name, item.is_id) if menu and item.name else []

    def _fit(self, entry: DataEntry, held: Sequence[tuple[TypedItem, int]]) -> tuple[int, int]:
        """Counts the items that an entry can hold at any depth, and those that it can hold itself."""
        names, menu = self._names.within([entry]), self._names.menu(entry)
        direct = [bool(self._find(menu, item)) for item, _ in held]
        deeper = [bool(names.find(item.name) or names.find(item.counted_name)) for item, _ in held]
        return sum(map(max, direct, deeper)), sum(direct)

    def _is_label(self, entry: DataEntry, menu: OfferMenu, item: TypedItem, number: int) -> bool:
        """Says whether an item only heads others: it names a group, or the holder itself as its one model."""
        if item.is_id or number != 1 or item.own_name:
            return False
        is_holder = is_model(entry) and fold(item.name) == fold(entry.definition.name)
        return is_holder or bool(item.items and self._names.is_group(menu, item.name))

    def _is_deeper(self, entry: DataEntry, item: TypedItem) -> bool:
        is_itself = fold(item.name).removesuffix("s") == fold(entry.definition.name).removesuffix("s")
        return not is_itself and not item.items and bool(self._names.within([entry]).find(item.name))

    def _shares(self, holder: TypedItem, copies: int, entries: Sequence[DataEntry]) -> list[_Share]:
        """Shares out an item's options among its copies. Those that not every copy has make several kinds of copy."""
        common: list[tuple[TypedItem, int]] = []
        rest: list[tuple[TypedItem, int]] = []
        groups = [item for item in holder.items if not item.name and copies > 1]
        for item in (item for item in holder.items if item not in groups):
            if item.count and any(self._names.entries(self._names.menu(one), item.counted_name) for one in entries):
                common.append((replace(item, name=item.counted_name), 1))
            elif item.count is None or item.is_each or self._counts_each:
                common.append((item, 1 if item.count is None else item.count))
            else:
                each, more = divmod(item.count, copies)
                common += [(_share_of(item, each, item.count), each)] if each or not more else []
                rest += [(_share_of(item, 1, item.count), more)] if more else []
        kinds = [(one.count or 0, [(item, item.count or 1) for item in one.items]) for one in groups]
        if sum(number for _, number in rest) <= copies:
            kinds += [(number, [(item, 1)]) for item, number in rest]
        else:  # Options that as many copies have go together, as a weapon and the one that comes with it do.
            rest.sort(key=lambda pair: -pair[1])
            kinds += [(number, [(item, 1) for item, _ in run]) for number, run in groupby(rest, lambda pair: pair[1])]
        if (plain := copies - sum(number for number, _ in kinds)) < 0:
            raise _uneven(holder)
        return [(number, [*common, *own]) for number, own in (*kinds, (plain, [])) if number]


def _share_of(item: TypedItem, some: int, of: int) -> TypedItem:
    """Returns an item with the totals, at every depth, that only some of its copies have."""
    if some == of:
        return item
    inner = []
    for one in item.items:
        if one.count is None or one.is_each:
            inner.append(one)
        elif one.count * some % of:
            raise _uneven(item)
        else:
            inner.append(replace(_share_of(one, some, of), count=one.count * some // of))
    return replace(item, items=inner)


def _category_of(entry: DataEntry) -> str | None:
    category = entry.definition.faction.categories.get(entry.definition.primary_category or "")
    return fold(category.name) if category else None


def _uneven(item: TypedItem) -> UnclearError:
    wording = Message('it is not clear which "{name}" has which options', name=item.name)
    return UnclearError(wording, Message("give those that are equipped alike a line of their own"))
