"""A compiled catalog. Each definition exists once and is shared; nothing changes it after loading."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import ClassVar, Generic, Literal, NamedTuple, TypeVar

from listbuilder.catalog.digest import rules_digest
from listbuilder.catalog.formulas import Formula, Value
from listbuilder.catalog.layers import Layer, Merged
from listbuilder.catalog.similar_ids import SimilarId, find_similar_ids
from listbuilder.catalog.sizes import Band
from listbuilder.catalog.text import NO_TEXT, NumberWithNoun, Text
from listbuilder.messages import Message, Wording, did_you_mean, either
from listbuilder.names import fold, nearest
from listbuilder.numbers import Number, show_number
from listbuilder.problems import Address, Problem, Severity

EVERY_UNIT = "unit"
"""The tag that every unit of a list has, and no option."""

THE_LIST = "list"
"""What `within` names, in place of a force, for standing in no force."""


@dataclass(eq=False, repr=False, kw_only=True)
class Named:
    """What every definition in a catalog has."""

    id: str
    name: Text
    aliases: Sequence[str] = ()
    former_ids: Sequence[str] = ()
    rulings: Sequence[Text] = ()

    @property
    def spellings(self) -> list[str]:
        """Everything that a player may type for it: its id, its names, its aliases and its former ids."""
        return [self.id, *self.name.translations.values(), *self.aliases, *self.former_ids]

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.id}>"


Item = TypeVar("Item", bound=Named)


class Index(Generic[Item], dict[str, Item]):
    """Definitions by id, in the catalog's order, which can also be found by what a player typed."""

    @classmethod
    def of(cls, items: Iterable[Item]) -> "Index[Item]":
        return cls({item.id: item for item in items})

    @cached_property
    def by_spelling(self) -> dict[str, list[Item]]:
        index: dict[str, list[Item]] = {}
        for item in self.values():
            for spelling in dict.fromkeys(map(fold, item.spellings)):
                index.setdefault(spelling, []).append(item)
        return index

    def matches(self, typed: str) -> list[Item]:
        """Returns the definition with exactly this id, or else all that have the text among their spellings."""
        return [self[typed]] if typed in self else self.by_spelling.get(fold(typed), [])

    def find(self, typed: str) -> Item | None:
        """Returns the only definition that matches, or None if none or several do."""
        if typed in self:
            return self[typed]
        matches = self.matches(typed)
        return matches[0] if len(matches) == 1 else None

    def nearest(self, typed: str) -> Item | None:
        """Returns the definition that the text is most likely a misspelling of."""
        spelling = nearest(typed, self.by_spelling)
        return self.by_spelling[spelling][0] if spelling else None

    def advise(self, typed: str) -> Wording:
        """Gives a help line for a name that `find` does not find."""
        if matches := self.matches(typed):
            return Message("write its id: {ids}", ids=either(f'"{item.id}"' for item in matches))
        if close := self.nearest(typed):
            return did_you_mean(close.id)
        return Message("choose from {ids}", ids=either(self)) if self else Message("remove it")


@dataclass(eq=False, repr=False, kw_only=True)
class Resource(Named):
    """Something that lists are built with, such as points."""

    singular: Text
    plurals: Mapping[str, Mapping[str, str]]  # These are further forms of the name, by language and plural category.
    limits: Sequence[Number]  # A list must choose one of these. With none, it may state any limit.
    is_limit_required: bool
    max: Formula | None
    cost: Formula | None  # An entry that states no cost in this resource has this one.
    is_hidden: bool = False  # It adds up and can be limited, but is shown only where it has a limit.
    shown_when: Formula | None = None  # A unit's card gives its amount only where this holds.

    def amount(self, number: Number) -> Wording:
        """Gives a number with the resource's name, such as `1 point` or `305 points`."""
        return NumberWithNoun(number, self.singular if number == 1 else self.name, self.plurals)


@dataclass(eq=False, repr=False, kw_only=True)
class Tag(Named):
    """A label that restrictions and effects can name. A category is also a heading that units stand under."""

    is_category: bool
    emblem: str = ""  # This is the id of one of the look's emblems, as on an entry and on gear.
    is_leader: bool = False  # Advice adds a unit with this tag only where there are others for it to lead.


@dataclass(eq=False, repr=False, kw_only=True)
class Stat(Named):
    """A number or a word on a card, with what counts as a valid value of it."""

    type: Literal["any", "number", "whole", "dice", "text"]
    min: Number | None
    max: Number | None
    above: Number | None
    dice: Sequence[int]
    values: Sequence[Text]  # These words are valid too. For a text stat, they are the only valid values.
    forms: Sequence[Sequence[str]]  # Each alternates fixed text and the ids of stats that hold its parts.
    suffix: str
    hint: Text
    placement: Literal["row", "line", "hidden"]
    blank_when: Formula | None = None  # If a list leaves it out, a card has a blank for it only where this holds.

    @property
    def steps(self) -> int:
        """The work that reading one written value takes, in steps of a budget."""
        return len(self.values) + len(self.forms)

    def show(self, value: Value, language: str | None = None) -> str:
        """Returns a value of this stat as a card shows it, which is empty for a missing one."""
        if value is None or isinstance(value, str):
            return value.local(language) if isinstance(value, Text) else value or ""
        return show_number(value) + self.suffix


@dataclass(eq=False, repr=False, kw_only=True)
class Rule(Named):
    """Text for a card. It is never checked, and it is shown only where `when` holds."""

    text: Text
    when: Formula | None


class RuleUse(NamedTuple):
    """A rule as one unit, option or piece of gear has it."""

    rule: Rule
    value: Number | Text | None  # This is the 5 of "Transport 5".

    def title(self, language: str | None = None) -> str:
        name = self.rule.name.local(language)
        if self.value is None:
            return name
        return f"{name} {self.value.local(language) if isinstance(self.value, Text) else show_number(self.value)}"


class Profile(NamedTuple):
    """A further row of stats under the name of a unit or a weapon, such as a knight's steed or a second shell."""

    id: str
    name: Text
    stats: Mapping[str, Value]
    rules: Sequence[RuleUse]
    kind: Text = NO_TEXT  # Profiles of one kind, such as "Weapon", share a table.


@dataclass(eq=False, repr=False, kw_only=True)
class Gear(Named):
    """A weapon or a piece of equipment."""

    stats: Mapping[str, Value]
    rules: Sequence[RuleUse]
    profiles: Sequence[Profile]
    emblem: str = ""
    is_backup: bool = False  # It is a last resort, as fists are, so a card gives it last and small.


@dataclass(eq=False, repr=False, kw_only=True)
class Link(Named):
    """A way in which one unit may name another, such as riding in it."""

    reverse: Text  # The link is called this on its target's card.
    when: Formula | None  # This is read on the unit that links.
    to: Formula | None  # This is read on the target, as `max` is.
    max: Formula | None
    required: Formula | None
    reason: Text


@dataclass(eq=False, repr=False, kw_only=True)
class Change(Named):
    """What an option and an effect have in common. An option grants, sets and adds to its parent."""

    position: int  # Changes to one stat apply in this order, whatever the order of the list.
    when: Formula | None = None
    factions: Sequence[str] = ()  # If there are any, the list or the force must have chosen one of these options.
    cost: Mapping[str, Formula] = field(default_factory=dict)
    rules: Sequence[RuleUse] = ()
    grants: Sequence[str] = ()
    revokes: Sequence[str] = ()
    sets: Mapping[str, Formula] = field(default_factory=dict)
    adds: Mapping[str, Formula] = field(default_factory=dict)


@dataclass(eq=False, repr=False, kw_only=True)
class Effect(Change):
    """A change to every selection that has one of the labels in `each`, wherever it stands in the list."""

    each: Sequence[str]

    @cached_property
    def changed_tags(self) -> list[str]:
        return [*self.grants, *self.revokes]

    def waits_for(self, other: "Effect", tag: str) -> bool:
        """Tells whether this effect's `each` sees a tag as another effect, which changes that tag, leaves it.

        Effects that each both select by a tag and change it do not wait for one another, or none could go first.
        """
        return not (tag in self.changed_tags and tag in other.each)


class Size(NamedTuple):
    """How many models of its own an entry may have."""

    min: Formula | None = None
    max: Formula | None = None
    default: Formula | None = None
    prices: Mapping[Band, Mapping[str, Formula]] = {}  # If there are any, only these sizes are offered.

    def within(self, least: Number | None, most: Number | None) -> list[Band]:
        """Returns the sizes on offer, given what `min` and `max` come to."""
        bands: list[Band] = []
        for start, end in self.prices or [(0, None)]:
            low = max(start, math.ceil(least or 0))
            high = end if most is None or (end is not None and end < most) else math.floor(most)
            if high is None or low <= high:
                bands.append((low, high))
        return bands


ONE_MODEL = Size(Formula.of(1), Formula.of(1), Formula.of(1))
NO_MODELS = Size(Formula.of(0), Formula.of(0), Formula.of(0))


@dataclass(eq=False, repr=False, kw_only=True)
class Entry(Change):
    """A unit, an option or a kind of force."""

    is_unit: bool = False
    is_force: bool = False
    is_list: bool = False  # This is True of `Catalog.root` alone.
    text: Text = NO_TEXT
    emblem: str = ""
    tags: Sequence[str] = ()
    size: Size = NO_MODELS
    counts: Literal["models", "teams"] = "models"  # In a text list, a bare number before its name counts these.
    gear: Mapping[str, Formula | None] = field(default_factory=dict)  # None means one a model, and at least one.
    replaces: Mapping[str, Formula | None] = field(default_factory=dict)
    stats: Mapping[str, Formula] = field(default_factory=dict)
    asks: Sequence[str] = ()  # The list must give these stats.
    blanks: Sequence[str] = ()  # The list may give these stats.
    links: Index[Link] = field(default_factory=Index)
    min: Formula | None = None  # These bound the copies of an option in one parent, or of a unit in the whole list.
    max: Formula | None = None
    reason: Text = NO_TEXT
    profiles: Sequence[Profile] = ()
    within: Sequence[str] = ()  # If there are any, it must stand directly in one of these forces, or in THE_LIST.
    offers: list["Entry | Choice"] = field(default_factory=list)  # They are in the order that the catalog gives.

    @property
    def address(self) -> Address:
        """Where the catalog defines it."""
        return "units" if self.is_unit else "forces" if self.is_force else "options", self.id

    @cached_property
    def plain_id(self) -> str:
        """What a list should write for it, in a place that offers it."""
        return self.id

    @cached_property
    def choices(self) -> list["Choice"]:
        """The choices that it offers, at any depth. An inner one comes before the one around it."""
        return _choices_among(self.offers)

    @cached_property
    def options(self) -> Index["Entry"]:
        """Every option that it may take, in a choice or not."""
        return _options_among(self.offers)

    @cached_property
    def gear_ids(self) -> frozenset[str]:
        """The ids of the gear that it has or replaces."""
        return frozenset((*self.gear, *self.replaces))

    def family(self) -> list["Entry"]:
        """Returns the entry, and each option that it can hold at any depth."""
        found, seen = [self], {self}
        for member in found:
            for option in member.options.values():
                if option not in seen:
                    seen.add(option)
                    found.append(option)
        return found

    @cached_property
    def steps(self) -> int:
        """The work that checking one selection of it takes, apart from its formulas, in steps of a budget."""
        parts = (self.tags, self.grants, self.gear, self.replaces, self.stats, self.sets, self.adds, self.rules)
        return sum(map(len, (*parts, self.asks, self.blanks, self.links, self.size.prices, self.offers)))

    @cached_property
    def required_options(self) -> list["Entry"]:
        """Its options that have a minimum. A unit's minimum is for the list, so only the list's root has those."""
        return [option for option in self.options.values() if option.min and option.is_unit == self.is_list]


@dataclass(eq=False, repr=False, kw_only=True)
class Choice(Named):
    """A group of options, and perhaps of further choices, with bounds on how many options are taken from it."""

    offers: list["Entry | Choice"]
    min: Formula | None
    max: Formula | None
    default: Entry | None
    reason: Text

    @cached_property
    def options(self) -> Index[Entry]:
        """Its options, with those of the choices within it."""
        return _options_among(self.offers)

    @cached_property
    def choices(self) -> list["Choice"]:
        """The choices within it, at any depth. An inner one comes before the one around it."""
        return _choices_among(self.offers)


def _options_among(offers: Iterable[Entry | Choice]) -> Index[Entry]:
    groups = (offer.options.values() if isinstance(offer, Choice) else [offer] for offer in offers)
    return Index.of(option for group in groups for option in group)


def _choices_among(offers: Iterable[Entry | Choice]) -> list[Choice]:
    groups = ((*offer.choices, offer) for offer in offers if isinstance(offer, Choice))
    return list(dict.fromkeys(choice for group in groups for choice in group))


@dataclass(eq=False, repr=False, kw_only=True)
class Restriction(Named):
    """A rule of list building, which is checked: a `measure` with bounds, or a condition to `require`."""

    each: Sequence[str] | None  # With None, it is checked once, for the list.
    per: Literal["selection", "kind", "name"]  # A failure is reported once for each of these.
    factions: Sequence[str]
    when: Formula | None
    measure: Formula | None
    min: Formula | None
    max: Formula | None
    require: Formula | None
    severity: Severity
    code: str
    message: Text
    reason: Text
    help: Text


@dataclass(eq=False, repr=False, kw_only=True)
class Table(Named):
    """A part of the reference sheet, or data for `lookup`. With no rows it is a paragraph."""

    text: Text
    columns: Sequence[Text]
    rows: Sequence[Sequence[Number | Text]]
    is_printed: bool
    explains: Sequence[str] = ()  # The sheet does not explain the rules with these ids again.


@dataclass(eq=False, repr=False, kw_only=True)
class Track(Named):
    """Tick boxes on a card: a number of plain ones, or one for each label."""

    each: Sequence[str]
    when: Formula | None
    boxes: Formula | None
    labels: Sequence[Text]
    is_per_model: bool = False  # Each model has `boxes` of its own.
    mark: tuple[Number, Text] | None = None  # The box that leaves this share of them, or less, is marked and named.


@dataclass(eq=False, repr=False, kw_only=True)
class Roll(Named):
    """What a unit needs on the dice. It is shown like a stat, but no formula reads it and no list states it."""

    each: Sequence[str]
    when: Formula | None
    needs: Text
    instead: Mapping[str, Text]  # A unit with one of these ids or tags needs something else.
    placement: Literal["row", "line"]


class Look(NamedTuple):
    """What makes one game's printouts differ from another's. Each picture is checked SVG path data, or empty."""

    corners: str = "round"
    emblem: str = ""  # This stands for the game itself.
    badge: str = ""  # This is the outline around an emblem.
    trim: str = ""  # This is repeated along an edge.
    emblems: Mapping[str, str] = {}  # These are all the emblems, by id.


PLAIN_LOOK = Look()


class PriceDependencies(NamedTuple):
    """The ids that prices may depend on, because some formula for a tag, size, gear, stat or cost reads them."""

    anywhere: frozenset[str]
    list_wide: frozenset[str]  # These are read beyond the formula's own unit.
    reads_copy: bool  # Some price depends on which copy of its kind a selection is.


@dataclass(eq=False, repr=False, kw_only=True)
class Catalog(Named):
    """A game's units, options and rules, with any house rules laid over them."""

    # It is True where the rules are not formulas, so that only `check` can tell what depends on what.
    has_opaque_rules: ClassVar[bool] = False

    version: str
    languages: Sequence[str]
    text: Text
    credit: Text
    accent: str | None  # This is the colour of its printouts, as "#rrggbb".
    words: Mapping[str, Sequence[str]]  # Text lists may use these, by the English word that each stands for.
    resources: Index[Resource]
    tags: Index[Tag]
    stats: Index[Stat]
    rules: Index[Rule]
    gear: Index[Gear]
    entries: Index[Entry]  # These are the units and the options.
    choices: Index[Choice]
    forces: Index[Entry]
    variants: Sequence[Entry | Choice]  # These are the changed copies that `changes` makes, with their originals' ids.
    list_options: Entry  # Its offers are what the list itself chooses, such as a faction.
    links: Index[Link]
    effects: Index[Effect]
    restrictions: Index[Restriction]
    tables: Index[Table]
    tracks: Index[Track]
    rolls: Index[Roll]
    banned: frozenset[str]  # These are ids of entries, forces and tags.
    looked_up: frozenset[str]  # These are the ids of the tables that formulas read.
    price_dependencies: PriceDependencies
    root: Entry  # This stands for the list itself, and its options are the units.
    layers: Sequence[Layer]  # These are the files that it was compiled from, its base's first.
    merged: Merged  # This is their data, laid over one another.
    look: Look = PLAIN_LOOK
    path: Path

    @property
    def units(self) -> Index[Entry]:
        return self.root.options

    @cached_property
    def all_entries(self) -> list[Entry]:
        """The units, options and forces, and then the copies of options that `changes` makes."""
        variants = (variant for variant in self.variants if isinstance(variant, Entry))
        return [*self.entries.values(), *self.forces.values(), *variants]

    @property
    def has_attacks(self) -> bool:
        return bool(self.merged.data.get("attacks"))

    @cached_property
    def resource(self) -> Resource:
        """The first resource: the one that a list's limit is of."""
        return next(iter(self.resources.values()))

    def category(self, entry: Entry) -> Tag | None:
        """Returns the category that the catalog gives an entry. In a list, options and effects may change it."""
        return self.last_category(entry.tags)

    def names_of(self, ids: Iterable[str]) -> list[Text]:
        """Returns the names of the units, options, forces and tags among these ids, sorted by id, each name once."""
        found = (self.entries.get(id) or self.forces.get(id) or self.tags.get(id) for id in sorted(ids))
        return list(dict.fromkeys(named.name for named in found if named))

    def last_category(self, tags: Sequence[str]) -> Tag | None:
        return next((self.tags[tag] for tag in reversed(tags) if self.tags[tag].is_category), None)

    @cached_property
    def lineage_spellings(self) -> frozenset[str]:
        """The folded names of this catalog and of those that it extends."""
        return frozenset(fold(name) for layer in self.layers for name in header_spellings(layer.data))

    @cached_property
    def similar_ids(self) -> list[SimilarId]:
        return list(find_similar_ids(self.layers))

    @property
    def warnings(self) -> list[Problem]:
        """What is doubtful in its house rules, or in the event that changed it."""
        return [similar.warning for similar in self.similar_ids]

    @cached_property
    def digest(self) -> str:
        """A hash of the rules for building a list, which goes into every fingerprint."""
        return rules_digest(self.merged.data, self.banned, self.looked_up)


def header_spellings(data: Mapping[str, object]) -> list[str]:
    """Returns what a list may call the catalog whose main file has this data."""
    if "id" not in data:
        return []
    name = data.get("name")
    names = name.translations.values() if isinstance(name, Text) else []
    others = (data.get(key) for key in ("aliases", "formerly"))
    return [str(data["id"]), *names, *(other for group in others if isinstance(group, list) for other in group)]
