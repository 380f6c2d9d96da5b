"""The options on offer to a unit, a force or the list, in groups that may nest."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from listbuilder.catalog import Choice, Entry
from listbuilder.editing import forces
from listbuilder.messages import Message, Wording, local
from listbuilder.numbers import Number, show_number
from listbuilder.validator import Fielded, Report
from listbuilder.views.card.describing import OPTIONS


@dataclass(frozen=True)
class Group:
    """A choice, or options that stand next to each other in no choice."""

    id: str
    choice: Choice | None
    members: Sequence["Entry | Group"]
    least: Number = 0
    most: Number | None = None
    name: Wording = OPTIONS

    def entries(self) -> list[Entry]:
        """Returns its options at every depth, each once."""
        groups = (member.entries() if isinstance(member, Group) else [member] for member in self.members)
        return list(dict.fromkeys(entry for group in groups for entry in group))

    def with_inner_groups(self) -> Iterator["Group"]:
        yield self
        for member in self.members:
            if isinstance(member, Group):
                yield from member.with_inner_groups()

    def is_short(self, taken: Iterable[Fielded]) -> bool:
        """Tells whether more must be picked from it than these options give."""
        ids = self.choice.options if self.choice and self.least else ()
        return sum(option.count for option in taken if option.entry and option.entry.id in ids) < self.least

    def needs_a_pick(self, taken: Sequence[Fielded]) -> bool:
        """Tells whether it is short, and not only because a group within it is."""
        return [inner for inner in self.with_inner_groups() if inner.is_short(taken)] == [self]

    def title(self, language: str | None) -> str:
        return local(self.name, language)

    def bounds(self, language: str | None) -> str:
        """Says how many options to pick, or nothing if any number will do."""
        least, most = show_number(self.least), None if self.most is None else show_number(self.most)
        number = most if least == most else f"{least}–{most}" if most else f"{least}+" if self.least else ""
        # Translators: how many options of a choice to take. The number may be "1", "0–2" or "1+".
        return Message("pick {number}", number=number).local(language) if number else ""


def option_groups(report: Report, holder: Fielded) -> list[Group]:
    """Returns what the holder may pick from. An option of another faction is left out, unless it has been taken."""
    offering, seen = forces.offering_entry(report, holder), set[Entry | Choice]()
    taken = {option.entry for option in forces.options_of(report, holder)}

    def in_order(offers: Iterable[Entry | Choice]) -> Iterable[Entry | Choice]:
        """BattleScribe data has its links after all else, which would scatter the options that are in no group."""
        return sorted(offers, key=lambda one: isinstance(one, Choice)) if report.catalog.has_opaque_rules else offers

    def members(offers: Iterable[Entry | Choice]) -> Iterator[Entry | Group]:
        for offer in in_order(dict.fromkeys(offers)):
            if isinstance(offer, Entry):
                if offer in taken or holder.offers(offer):
                    yield offer
            elif offer not in seen:  # Choices may share inner choices, which would multiply if each were shown again.
                seen.add(offer)
                if inner := list(members(offer.offers)):
                    yield Group(offer.id, offer, inner, *holder.allowance(offer), holder.name_of(offer))

    groups: list[Group] = []
    for is_loose, run in groupby(members(offering.offers if offering else ()), lambda one: isinstance(one, Entry)):
        items = list(run)
        groups += (
            [Group(f"from {items[0].id}", None, items)] if is_loose else [g for g in items if isinstance(g, Group)]
        )
    return groups
