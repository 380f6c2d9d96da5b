"""A selection as it stands on the table, and the answers that it gives to formulas."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from listbuilder.catalog.formulas import MODELS, Query, Value
from listbuilder.catalog.model import Entry, RuleUse, Track
from listbuilder.catalog.sizes import Band
from listbuilder.catalog.text import Text
from listbuilder.messages import Layout, Message, Wording, local
from listbuilder.numbers import Number, exact
from listbuilder.problems import Address
from listbuilder.roster import Selection

if TYPE_CHECKING:
    from listbuilder.validator.state import CheckState

# What a mistake can leave unknown. A stat is marked as ("stat", its id).
MEMBERS, SIZE, GEAR, COST, OWN_COST = "members", "size", "gear", "cost", "own cost"

NOTHING = Selection(id="")
_NO_DOUBTS: frozenset[object] = frozenset()


class StatChange(NamedTuple):
    before: Value
    causes: tuple[Text, ...]  # The names of the options and effects.


class Answer(NamedTuple):
    amount: Number
    matches: Sequence[Fielded]
    is_doubtful: bool


class Fielded:
    """A unit or an option after checking. Amounts are for one copy, with its options, unless they say otherwise.

    The list itself, and groups such as "all that link here", are also `Fielded`, with units as their `options`.
    """

    # Most selections have none of these, so they share the empty values until they get their own.
    sizes: Sequence[Band] = [(0, 0)]  # Those that it may have.
    is_implied = False  # The default of a choice, which the list does not spell out.
    is_group = False
    gear: Mapping[str, Number] = {}
    changes: Mapping[str, StatChange] = {}
    given_stats: Mapping[str, Value] = {}
    rules: Sequence[RuleUse] = ()  # Its own, without those of its options and gear.
    tracks: Sequence[tuple[Track, int]] = ()  # Each with its number of boxes.
    links: Mapping[str, Fielded] = {}
    linked: Mapping[str, Sequence[Fielded]] = {}  # The units that link here.

    def __init__(
        self, state: CheckState, parent: Fielded | None, entry: Entry | None, selection: Selection, address: Address
    ) -> None:
        self.state = state
        self.parent = parent
        self.entry = entry  # None if the catalog does not know it, or does not offer it here.
        self.selection = selection
        self.address = address  # An implied option has its parent's.
        self.count = selection.count
        self.copies: int = selection.count * (parent.copies if parent else 1)  # In the whole list.
        self.order = len(state.selections)
        self.labels: set[str] = {entry.id, *entry.tags} if entry else set()  # Its id and all its tags.
        self.options: list[Fielded] = []
        self.size = 0  # Its own models.
        self.models = 0
        self.unknown = _NO_DOUBTS
        self.stats: dict[str, Value] = {}
        self.cost: dict[str, Number] = {}  # Without its options.
        self.totals: dict[str, Number] = {}

    def __repr__(self) -> str:
        return f"<Fielded {self.count}× {self.selection.id}>"

    @property
    def kind(self) -> Wording:
        """The catalog's name for it, or what the player typed if the catalog does not know it."""
        return self.entry.name if self.entry else self.selection.id

    def kind_name(self, language: str | None = None) -> str:
        return local(self.kind, language)

    @property
    def title(self) -> Wording:
        """What a message calls it: its kind, with the name that the player gave it."""
        if self is self.state.root:
            return Message("the list")
        return Layout('{kind} "{name}"', kind=self.kind, name=self.selection.name) if self.selection.name else self.kind

    @property
    def line_totals(self) -> dict[str, Number]:
        """What all `count` copies of it cost together, with their options, by resource."""
        return {resource: exact(self.count * amount) for resource, amount in self.totals.items()}

    @property
    def line_total(self) -> Number:
        """What all `count` copies of it cost together, with their options, in the first resource."""
        return self.line_totals.get(self.state.catalog.resource.id, 0)

    @property
    def unit(self) -> Fielded:
        node = self
        while node.parent and node.parent.parent:
            node = node.parent
        return node

    @property
    def is_priced(self) -> bool:
        """False where a mistake left part of its cost unknown, so that `totals` holds only the rest."""
        return COST not in self.unknown

    def walk(self) -> Iterator[Fielded]:
        """Its options at every depth, parents first."""
        for option in self.options:
            yield option
            yield from option.walk()

    def mark_unknown(self, *aspects: object) -> None:
        """Marks it and all that holds it."""
        node: Fielded | None = self
        while node:
            node.unknown = node.unknown.union(aspects)
            node = node.parent

    def amount(self, summing: str | None) -> Number:
        if summing is None:
            return 1
        self._doubt(MODELS if summing == MODELS else COST)
        return self.models if summing == MODELS else self.totals.get(summing, 0)

    def related(self, scope: str, link: str | None) -> Fielded:
        state = self.state
        if scope == "list":
            return state.root
        if scope == "parent":
            return self.parent or state.root
        if scope == "unit":
            return self.unit
        if scope == "kind":
            id = self.entry.id if self.entry else ""
            return state.group(("kind", id), state.by_label.get(id, ()))
        is_unsound = state.has_broken_link or (self.unit, link) in state.refused_links
        state.is_doubtful |= is_unsound or MEMBERS in state.root.unknown
        if scope == "linked":
            return state.group((self.unit, link), self.unit.linked.get(link or "", ()))
        return self.unit.links.get(link or "") or state.group(None, ())

    def read_limit(self) -> Value:
        self.state.is_doubtful |= self.state.doubts_limit
        return self.state.limit

    def read_size(self) -> Value:
        self._doubt(SIZE)
        return self.size

    def read_stat(self, stat: str) -> Value:
        self._doubt(("stat", stat))
        return self.stats.get(stat)

    def read_gear(self, gear: str) -> Value:
        if self.is_group:
            return sum(member.copies * (member.gear.get(gear, 0)) for member in self._members_knowing(GEAR))
        self._doubt(GEAR)
        return self.gear.get(gear, 0)

    def read_chosen(self, options: Sequence[str]) -> Value:
        self._doubt(MEMBERS)
        taken = [option.entry.id for option in self.options if option.entry]
        return next((option for option in options if option in taken), None)

    def read_has(self, query: Query) -> Value:
        self._doubt(MEMBERS)
        return (self.parent is not None and self._matches(query)) or self.read_query(query) > 0

    def read_query(self, query: Query) -> Number:
        if query.summing and not (query.labels is not None or query.condition or self.is_group):
            return self.amount(query.summing)
        return self.answer(query).amount

    def answer(self, query: Query) -> Answer:
        """Worked out once for each scope, which also keeps queries within queries from multiplying."""
        state = self.state
        answer = state.answers.get((query.key, self))
        if answer is None:
            was_doubtful, state.is_doubtful = state.is_doubtful, MEMBERS in self.unknown
            matches = self._find(query)
            amount = sum([match.copies // self.copies * match.amount(query.summing) for match in matches])
            answer = state.answers[query.key, self] = Answer(exact(amount), matches, state.is_doubtful)
            state.is_doubtful = was_doubtful
        state.is_doubtful |= answer.is_doubtful
        return answer

    def _find(self, query: Query) -> list[Fielded]:
        candidates: Sequence[Fielded]
        if query.labels is None:
            candidates = self.options
        elif self is self.state.root:
            candidates = self.state.labelled(query.labels)
        else:
            candidates = list(dict.fromkeys(self.walk()))
        self.state.budget.spend(4 + query.steps * len(candidates))
        matches = [candidate for candidate in candidates if candidate._matches(query)]
        if query.summing and len(matches) > 1:  # A total already holds those of the options within it.
            held = set(matches)
            return [match for match in matches if not match._is_within(held)]
        return matches

    def _matches(self, query: Query) -> bool:
        if query.labels is not None and query.labels.isdisjoint(self.labels):
            return False
        if query.condition is None or self.entry is None:
            return query.condition is None
        # Only a sure match counts, so that a doubtful amount is never more than the true one.
        state = self.state
        was_doubtful, state.is_doubtful = state.is_doubtful, False
        try:
            return bool(query.condition(self)) and not state.is_doubtful
        finally:
            state.is_doubtful |= was_doubtful

    def _is_within(self, others: set[Fielded]) -> bool:
        return self.parent is not None and (self.parent in others or self.parent._is_within(others))

    def _members_knowing(self, aspect: str) -> list[Fielded]:
        for member in self.options:
            member._doubt(aspect)
        return self.options

    def _doubt(self, aspect: object) -> None:
        if self.unknown and (aspect in self.unknown or MEMBERS in self.unknown):
            self.state.is_doubtful = True
