"""Finds the entries that a name in a text can mean. Exports print a name as the data's modifiers have changed it."""

import re
from collections.abc import Iterable, Iterator
from typing import Generic, TypeVar

from listbuilder.catalog.battlescribe.definitions import Definition
from listbuilder.catalog.battlescribe.entries import DataChoice, DataEntry, OfferMenu
from listbuilder.catalog.battlescribe.game import Game
from listbuilder.names import fold

Found = TypeVar("Found")

_NUMBERING = re.compile(r"^[0-9]{1,2}[.)]\s+")
_REMARK = re.compile(r"\s*(?:\([^()]*\)|\[[^\[\]]*\])\s*$")
_DECORATION = re.compile(r"[^\w&+/,:()\[\]]|_")
_DEPTH = 6  # A unit's names are looked for down to this level of its options.


class Spellings(Generic[Found]):
    """Finds things by their names. A name as it is written hides those that match only once simplified."""

    def __init__(self) -> None:
        self._exact: dict[str, list[Found]] = {}
        self._loose: dict[str, list[Found]] = {}

    def add(self, meaning: Found, names: Iterable[str]) -> None:
        names = list(names)
        for key in dict.fromkeys(map(fold, names)):
            self._exact.setdefault(key, []).append(meaning)
        for key in dict.fromkeys(_simplified(form) for name in names for form in (name, _REMARK.sub("", name))):
            self._loose.setdefault(key, []).append(meaning)

    def find(self, typed: str) -> list[Found]:
        if exact := self._exact.get(fold(typed)):
            return exact
        return self._loose.get(key, []) if (key := _simplified(typed)) else []


class NameIndex:
    """The names of one game, indexed when a text first needs them."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self._offered: dict[OfferMenu, Spellings[DataEntry | DataChoice]] = {}
        self._within: dict[tuple[DataEntry, ...], Spellings[None]] = {}

    def menu(self, entry: DataEntry) -> OfferMenu:
        return self.game.menus.of(entry.definition)

    def offered(self, menu: OfferMenu) -> Spellings[DataEntry | DataChoice]:
        if menu not in self._offered:
            self._offered[menu] = spellings = Spellings[DataEntry | DataChoice]()
            for offer in menu.flat:
                ids = [offer.plain_id, *offer.former_ids] if isinstance(offer, DataEntry) else []
                spellings.add(offer, [*shown_names(offer.definition), *ids])
        return self._offered[menu]

    def entries(self, menu: OfferMenu, typed: str, is_id: bool = False) -> list[DataEntry]:
        """Returns the entries of a name in one place. With `is_id`, it is taken as a list file would take it."""
        found = [offer for offer in self.offered(menu).find(typed) if isinstance(offer, DataEntry)]
        own = [entry for entry in found if typed in (entry.plain_id, entry.id)]
        if is_id:
            return own or [entry for entry in menu.index.matches(typed) if isinstance(entry, DataEntry)]
        return list(dict.fromkeys([*own, *found]))

    def is_group(self, menu: OfferMenu, typed: str) -> bool:
        return any(isinstance(offer, DataChoice) for offer in self.offered(menu).find(typed))

    def within(self, entries: Iterable[DataEntry]) -> Spellings[None]:
        """Returns the names of these entries, and of all the entries and groups within them."""
        if (key := tuple(entries)) not in self._within:
            self._within[key] = spellings = Spellings[None]()
            level: list[DataEntry | DataChoice] = list(key)
            seen: set[OfferMenu] = set()
            for _ in range(_DEPTH):
                for offer in level:
                    ids = [offer.plain_id] if isinstance(offer, DataEntry) else []
                    spellings.add(None, [*shown_names(offer.definition), *ids])
                menus = {self.menu(offer) for offer in level if isinstance(offer, DataEntry)} - seen
                seen |= menus
                level = [offer for menu in menus for offer in menu.flat]
        return self._within[key]


def shown_names(definition: Definition) -> Iterator[str]:
    """Yields a definition's name, what each modifier would make of it, and what they would make of it together."""
    yield (name := definition.name)
    for modifier in definition.modifiers.get("name", ()):
        join, value = modifier.element.get("join", " "), modifier.value
        forms = {"set": "{value}", "append": "{name}{join}{value}", "prepend": "{value}{join}{name}"}
        if form := forms.get(modifier.type):
            yield form.format(name=definition.name, join=join, value=value)
            yield (name := form.format(name=name, join=join, value=value)[:200])
    yield from (f"{definition.name} ({modifier.value})" for modifier in definition.modifiers.get("annotation", ()))


def _simplified(name: str) -> str:
    """Leaves out what people and other programs spell differently: numbering, signs, and a plural's ending."""
    plain = _NUMBERING.sub("", name.strip()).replace(" w/", " with ").replace(" and ", " & ")
    return _DECORATION.sub("", fold(plain)).removesuffix("s")
