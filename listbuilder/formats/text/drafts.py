"""A selection while it is being read."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from listbuilder.catalog.model import Entry
from listbuilder.formats.text.lines import Line, UnclearError
from listbuilder.formats.text.tokens import Token
from listbuilder.numbers import Number
from listbuilder.problems import Address, Span
from listbuilder.roster import Selection
from listbuilder.validator import Fielded

MOST_FIGURES = 8  # Of one selection, or on one line about the list.


class Stated(NamedTuple):
    """A figure, and the line that it stands on."""

    line: Line
    token: Token


class Mention(NamedTuple):
    """Gear, a rule, a tag or a stat that a selection is said to have, which needs no choosing if it has it."""

    line: Line
    token: Token
    value: Number | str | None


@dataclass(eq=False)
class Draft:
    """A unit, an option, or the list itself, whose options are the units."""

    id: str
    entry: Entry | None  # None if its holder offers no such thing.
    parent: "Draft | None"
    line: Line
    token: Token
    count: int | None = None
    size: int | None = None
    name: str | None = None
    notes: list[str] = field(default_factory=list)
    options: list["Draft"] = field(default_factory=list)
    stats: dict[str, Number | str] = field(default_factory=dict)
    links: dict[str, str] = field(default_factory=dict)
    given: set[tuple[str, str]] = field(default_factory=set)  # The folded keys of both.
    claimed_cost: Number | None = None
    figures: list[Stated] = field(default_factory=list)  # As typed. `amounts` sorts them out, leaving the next two.
    prices: list[Stated] = field(default_factory=list)
    loose: list[Stated] = field(default_factory=list)  # Numbers that only the true price can explain.
    shares_price_with: list["Draft"] = field(default_factory=list)  # The options before it on its line.
    lists_its_models: bool = False  # By its own name again, as other builders do.
    is_for_some: bool = False  # Said of only some of its holder, as in "2 with …".
    mentions: list[Mention] = field(default_factory=list)
    spans: dict[Address, Span] = field(default_factory=dict)  # Of its parts, such as ("size",).
    node: Fielded | None = None  # From the latest check of the whole list.

    @property
    def title(self) -> str:
        """As the player typed it."""
        return self.token.text

    def add(self, id: str, entry: Entry | None, line: Line, token: Token) -> "Draft":
        self.options.append(Draft(id, entry, self, line, token))
        return self.options[-1]

    def state(self, line: Line, figure: Token) -> None:
        if len(self.figures) >= MOST_FIGURES:
            raise UnclearError(f"{self.title} is given too many numbers", "keep its count, its size and its price")
        self.figures.append(Stated(line, figure))

    def offered(self, token: Token) -> list[Entry]:
        """Those of its options that the token names."""
        if not self.entry:
            return []
        options = self.entry.options
        if token.kind == "literal" or (token.kind == "name" and token.text in options):
            return list(options.matches(token.text))
        return [entry for entry in token.find(Entry) if entry.id in options]

    def walk(self) -> Iterator["Draft"]:
        """Its options at every depth, parents first."""
        waiting = self.options[::-1]
        while waiting:
            draft = waiting.pop()
            yield draft
            waiting += draft.options[::-1]

    def lineage(self) -> list["Draft"]:
        """From its unit down to itself."""
        return [*self.parent.lineage(), self] if self.parent else []

    def selection(self, options: tuple[Selection, ...] | None = None) -> Selection:
        return Selection(
            id=self.id,
            count=self.count or 1,
            size=self.size,
            name=self.name or None,
            notes="\n".join(self.notes).strip() or None,
            options=tuple(option.selection() for option in self.options) if options is None else options,
            stats=self.stats,
            links=self.links,
            claimed_cost=self.claimed_cost,
        )
