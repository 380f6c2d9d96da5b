"""Gives the data's entries and groups the shape of a catalog's entries and choices.

An entry's id is its name, so that a saved list is readable. Where namesakes are on offer in one place, the id adds the
group in brackets, or else the data's own ids. A unit's id adds its faction, as a catalog's units share one index.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from types import MappingProxyType
from typing import Any, NamedTuple

from listbuilder import limits
from listbuilder.catalog.battlescribe.definitions import MESSAGES, SELECTABLE, Definition, Faction
from listbuilder.catalog.model import NO_MODELS, ONE_MODEL, Choice, Entry, Index
from listbuilder.catalog.text import NO_TEXT, Text
from listbuilder.messages import Message
from listbuilder.names import fold
from listbuilder.problems import file_error

Path = tuple[str, ...]

_NOTHING: Mapping[str, Any] = MappingProxyType({})


MISSING_MARK = " [?]"  # It follows the name that a roster stores for an entry which the data lacks.
ANY = "any"  # Everything matches this `childId`.


class Filing(NamedTuple):
    """What a selection of an entry counts as, before modifiers."""

    categories: tuple[str, ...]
    labels: frozenset[str]  # A query's `childId` matches a selection if it is among these.


class _Placed:
    """An entry or a group, in one place."""

    def __init__(self, definition: Definition, prefix: Path, around: tuple["DataChoice", ...]) -> None:
        self.definition = definition
        self.prefix = prefix  # These links were followed between its holder and it.
        self.around = around  # These are the groups that it is in, the outermost first.
        self.path = "::".join((*prefix, *definition.path))
        self.name = Text.of(definition.name)
        self._filings: dict[bool, Filing] = {}

    def filing(self, is_new_recruit: bool) -> Filing:
        """Returns its categories and labels before modifiers. In BattleScribe, it has its groups' categories too."""
        if is_new_recruit not in self._filings:
            owners = [self] if is_new_recruit else [self, *self.around]
            categories = tuple(dict.fromkeys(id for one in owners for id in one.definition.categories))
            self._filings[is_new_recruit] = Filing(categories, self.fixed_labels(is_new_recruit).union(categories))
        return self._filings[is_new_recruit]

    def fixed_labels(self, is_new_recruit: bool) -> frozenset[str]:
        """Returns what it matches whatever its categories are. In BattleScribe, a link to a group matches nothing."""
        groups = (group.definition.path if is_new_recruit else (group.definition.id,) for group in self.around)
        return frozenset((ANY, self.definition.type, *self.definition.path)).union(*groups)


class DataChoice(_Placed, Choice):
    """A group of entries, in one place."""

    min = max = default = None
    reason = NO_TEXT

    def __init__(self, definition: Definition, prefix: Path, around: tuple["DataChoice", ...]) -> None:
        super().__init__(definition, prefix, around)
        self.id = self.path
        self.offers = []


class DataEntry(_Placed, Entry):
    """An entry, in one place. It has no formulas: `validator.battlescribe` works out its price and its bounds."""

    cost = sets = adds = gear = replaces = stats = _NOTHING
    links: Index[Any] = Index()

    def __init__(
        self, menus: "OfferMenus", definition: Definition, prefix: Path, around: tuple[DataChoice, ...]
    ) -> None:
        super().__init__(definition, prefix, around)
        self._menus = menus
        self.id = self.plain_id = definition.name  # The second is what a list need write for it in its place.
        self.position = 0
        self.size = ONE_MODEL if definition.type == "model" else NO_MODELS

    @cached_property
    def offers(self) -> list[Entry | Choice]:  # type: ignore[override]
        return list(self._menus.of(self.definition).offers)

    @cached_property
    def options(self) -> Index[Entry]:
        return self._menus.of(self.definition).index

    @cached_property
    def is_setting(self) -> bool:
        """It is a choice about the army, and does not stand on the table. Some data calls every unit an upgrade."""
        if self.definition.type != "upgrade":
            return not self.definition.type
        return all(offer.definition.type in ("upgrade", "") for offer in self._menus.of(self.definition).flat)

    @cached_property
    def tags(self) -> Sequence[str]:  # type: ignore[override]
        primary = self.definition.primary_category
        return [primary] if primary in self.definition.faction.categories and primary else []


DataOffer = DataEntry | DataChoice


class OfferMenu:
    """All that an entry, or a force of one faction, offers."""

    def __init__(self, offers: Sequence[DataOffer], faction: Faction | None = None) -> None:
        """The entries are units of the `faction`, if one is given."""
        self.offers = offers
        self.flat = list(_flattened(offers))
        entries = [offer for offer in self.flat if isinstance(offer, DataEntry)]
        self.by_path = {entry.path: entry for entry in reversed(entries)}
        _give_ids(entries, faction)
        self.index: Index[Entry] = Index.of(entries)

    @cached_property
    def watched(self) -> list[DataOffer]:
        """The offers that can break a rule without being taken."""
        return [offer for offer in self.flat if _is_watched(offer)]

    @cached_property
    def by_target(self) -> dict[str, list[DataOffer]]:
        """The offers with bounds, by their target's id. Their bounds may count what is taken through another link."""
        found: dict[str, list[DataOffer]] = {}
        for offer in self.flat:
            if offer.definition.constraints:
                found.setdefault(offer.definition.id, []).append(offer)
        return found

    @cached_property
    def by_constraint(self) -> dict[str, list[DataOffer]]:
        """The offers with minimums, by the id of the constraint. A modifier elsewhere may raise one."""
        found: dict[str, list[DataOffer]] = {}
        for offer in self.flat:
            for constraint in offer.definition.constraints:
                if constraint.type != "max":
                    found.setdefault(constraint.id, []).append(offer)
        return found


class OfferMenus:
    """Makes the menu of each definition once. All its selections share it, so a circle of links ends."""

    def __init__(self) -> None:
        self._menus: dict[Definition | Faction, OfferMenu] = {}
        self._room = 0

    def of(self, holder: Definition | Faction) -> OfferMenu:
        if holder not in self._menus:
            self._room = limits.DATA_OFFERS
            if isinstance(holder, Faction):
                self._menus[holder] = OfferMenu(self._offers(((root, ()) for root in holder.roots), (), ()), holder)
            else:
                self._menus[holder] = OfferMenu(self._offers(holder.parts(SELECTABLE), (), ()))
        return self._menus[holder]

    def _offers(
        self, parts: Iterable[tuple[Definition, Path]], prefix: Path, around: tuple[DataChoice, ...]
    ) -> list[DataOffer]:
        offers: list[DataOffer] = []
        for definition, added in parts:
            self._room -= 1
            if self._room < 0 or len(around) > limits.NESTING:
                message = Message(
                    "the groups around {name} pass the limits of {offers:,} options and {depth} levels in one place",
                    name=definition.name,
                    offers=limits.DATA_OFFERS,
                    depth=limits.NESTING,
                )
                raise file_error("too-large", definition.faction.file.name, message)
            if definition.kind != "group":
                offers.append(DataEntry(self, definition, (*prefix, *added), around))
            elif not any(outer.definition.target is definition.target for outer in around):
                offers.append(choice := DataChoice(definition, (*prefix, *added), around))
                choice.offers += self._offers(definition.parts(SELECTABLE), choice.prefix, (*around, choice))
        return offers


def _flattened(offers: Iterable[Entry | Choice]) -> Iterator[DataOffer]:
    """Yields the offers at any depth. What a group holds comes before the group."""
    for offer in offers:
        if isinstance(offer, DataChoice):
            yield from _flattened(offer.offers)
        if isinstance(offer, DataChoice | DataEntry):
            yield offer


def _is_watched(offer: DataOffer) -> bool:
    definition = offer.definition
    if isinstance(offer, DataChoice) and definition.modifiers.keys() & MESSAGES:
        return True
    return any(
        one.query.child or (one.type != "max" and (one.value > 0 or one.fault or one.id in definition.modifiers))
        for one in definition.constraints
    )


def _give_ids(entries: Sequence[DataEntry], faction: Faction | None) -> None:
    """Gives each entry the plainest id that no other has. The longer forms still find it, as the data may change."""

    def forms(entry: DataEntry) -> list[str]:
        name = entry.definition.name
        return [name, *(f"{name} [{group.name}]" for group in entry.around[-1:]), f"{name} [{entry.path}]"]

    spellings = [forms(entry) for entry in entries]
    uses = Counter(fold(form) for own in spellings for form in own[:-1])
    for position, (entry, own) in enumerate(zip(entries, spellings, strict=True)):
        entry.id = entry.plain_id = next((form for form in own[:-1] if uses[fold(form)] == 1), own[-1])
        entry.position, entry.former_ids = position, own[1:]
        if faction:
            entry.id, entry.is_unit, entry.factions = f"{entry.plain_id} [{faction.name}]", True, [faction.name]
