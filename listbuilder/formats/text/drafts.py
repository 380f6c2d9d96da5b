"""A list, and each of its units, options and forces, while it is being read."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from listbuilder.catalog.model import Catalog, Entry
from listbuilder.files.decoding import clean_line
from listbuilder.formats.text.scanning.lines import Line
from listbuilder.formats.text.scanning.tokens import NO_TOKEN, Token
from listbuilder.numbers import Number
from listbuilder.problems import Address, Span
from listbuilder.roster import Roster, Selection
from listbuilder.validator import Fielded


class Figure(NamedTuple):
    """A number with its marks, and the line that it stands on."""

    line: Line
    token: Token


class Mention(NamedTuple):
    """Gear, a rule, a tag or a stat that a selection is said to have. If it does have it, nothing is added."""

    line: Line
    token: Token
    value: Number | str | None


@dataclass(eq=False, slots=True)
class SelectionDraft:
    """A unit, an option or a force, or one of the three holders of an `ArmyDraft`."""

    line: Line
    token: Token  # This is its name.
    parent: "SelectionDraft | None" = None
    entries: Sequence[Entry] = ()  # Its name can mean each of these here. There are none if nothing here offers it.
    count: int | None = None
    size: int | None = None
    name: str | None = None
    # This is the force whose heading it stands under, or the one that it names.
    within: "SelectionDraft | str | None" = None
    notes: list[str] = field(default_factory=list)
    options: list["SelectionDraft"] = field(default_factory=list)
    stats: dict[str, Number | str] = field(default_factory=dict)
    links: dict[str, str] = field(default_factory=dict)
    given: set[tuple[str, str]] = field(default_factory=set)  # This holds the folded keys of its stats and links.
    mentions: list[Mention] = field(default_factory=list)
    figures: list[Figure] = field(default_factory=list)  # `amounts` makes the count, the size and the prices of these.
    prices: Sequence[Figure] = ()
    shares_price_with: Sequence["SelectionDraft"] = ()  # Its price also covers these options before it on its line.
    gear_count: int | None = None  # The 10 of "10x Bayonet" may count the gear that the option gives.
    is_named_again: bool = False  # Its own name stands among its options, for its models or its weapon.
    is_for_some: bool = False  # It is said of only some of its holder, as in "2 with …".
    is_left_to_check: bool = False  # Its entry depends on that of its holder, so `check` gets only its name.
    claimed_cost: Number | None = None
    spans: dict[Address, Span] = field(default_factory=dict)  # These place its parts, such as ("size",).
    node: Fielded | None = None  # This is what the latest check made of it.

    @property
    def entry(self) -> Entry | None:
        return self.entries[0] if self.entries else None

    @property
    def id(self) -> str:
        """A name that is unknown stays as typed, so that `check` refuses it and `fix` can correct it."""
        if self.token.kind == "name":
            if self.entries:
                return str(self.entries[0].name) if self.is_left_to_check else self.entries[0].id
            if len({entry.id for entry in self.token.means.entries}) == 1:
                return self.token.means.entries[0].id
        return clean_line(self.token.text)

    @property
    def title(self) -> str:
        """This is its name as the player typed it."""
        return self.token.text

    @property
    def force_name(self) -> str | None:
        """This is how a list file would name the force that it stands in."""
        return (self.within.name or self.within.id) if isinstance(self.within, SelectionDraft) else self.within or None

    def offered(self, token: Token) -> list[Entry]:
        """Returns those of its options that the token names."""
        found: list[Entry] = []
        for entry in self.entries:
            if token.kind == "literal":
                found += [only] if (only := entry.options.find(token.text)) else []
            elif token.kind == "name" and token.text in entry.options:
                found.append(entry.options[token.text])
            else:
                found += [option for option in token.means.entries if entry.options.get(option.id) is option]
        return list(dict.fromkeys(found)) if len(found) > 1 else found

    def has_gear(self, token: Token) -> bool:
        """Says whether the token names gear that it has without any option."""
        return any(gear.id in entry.gear for gear in token.means.gear for entry in self.entries)

    def add(self, line: Line, token: Token, entries: Sequence[Entry] = ()) -> "SelectionDraft":
        self.options.append(SelectionDraft(line, token, self, entries))
        return self.options[-1]

    def walk(self) -> Iterator["SelectionDraft"]:
        """Yields its options at every depth, parents first."""
        waiting = self.options[::-1]
        while waiting:
            draft = waiting.pop()
            yield draft
            waiting += draft.options[::-1]

    def lineage(self) -> list["SelectionDraft"]:
        """Returns the drafts from its unit down to itself."""
        return [*self.parent.lineage(), self] if self.parent else []

    def drop_unread(self) -> None:
        """Takes out the options that stand on a refused line, with all that they hold."""
        self.options = [option for option in self.options if not option.line.fault]
        for option in self.options:
            option.drop_unread()

    def selection(self) -> Selection:
        return Selection(
            id=self.id,
            count=self.count or 1,
            size=self.size,
            name=self.name or None,
            notes="\n".join(self.notes).strip() or None,
            options=tuple(option.selection() for option in self.options),
            stats=self.stats,
            links=self.links,
            within=self.force_name,
            claimed_cost=self.claimed_cost,
        )


class ArmyDraft:
    """A list's units, its forces and its own choices. Each kind are the options of a draft that offers that kind."""

    def __init__(self, catalog: Catalog) -> None:
        kinds_of_force = replace(catalog.root, offers=list(catalog.forces.values()))
        self.units, self.forces, self.choices = (
            SelectionDraft(Line(0), NO_TOKEN, entries=[entry])
            for entry in (catalog.root, kinds_of_force, catalog.list_options)
        )

    @property
    def has_only_units(self) -> bool:
        return not (self.forces.options or self.choices.options)

    def walk(self) -> list[SelectionDraft]:
        """Returns all its drafts, holders first."""
        return [*self.choices.walk(), *self.forces.walk(), *self.units.walk()]

    def drop_unread(self) -> None:
        """Takes out what stands on a refused line. A force stays, or each of its units would be a mistake too."""
        for holder in (self.units, self.choices, *self.forces.options):
            holder.drop_unread()

    def roster(self, units: Sequence[Selection] | None = None) -> Roster:
        """Returns the army, perhaps with other units in place of its own."""
        units = self.units.selection().options if units is None else tuple(units)
        return Roster(options=self.choices.selection().options, forces=self.forces.selection().options, units=units)
