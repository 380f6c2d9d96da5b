"""Asking `check` what a draft costs, as it stands or at another count and size."""

from collections.abc import Iterator
from typing import NamedTuple

from listbuilder.catalog.dependencies import FormulaDependencies
from listbuilder.catalog.model import Catalog
from listbuilder.formats.text.drafts import Draft
from listbuilder.formats.text.lines import UnclearError
from listbuilder.formats.text.tokens import Token
from listbuilder.numbers import Number
from listbuilder.roster import Roster
from listbuilder.validator import Fielded, check

# Where a price depends on the rest of the list, each trial checks all of it, which takes quadratic time.
_MOST_SELECTIONS_IN_TRIALS = 10_000

MARK_NUMBERS = "write a count as 2x before the name, a size as (10) and a price as [10]"


class Price(NamedTuple):
    """What a stated price could rightly be."""

    whole: Number
    own: Number  # Without the options that are given prices of their own.
    shared: Number  # The part of both that is for other options on its line.
    copies: int  # How many of them one stated price is for.

    def fits(self, token: Token) -> bool:
        return token.value * self.copies in (self.whole, self.own)


class Pricer:
    def __init__(self, root: Draft, catalog: Catalog, limit: Number | None) -> None:
        self.root, self.catalog, self.limit = root, catalog, limit
        self._whole_trials_left = _MOST_SELECTIONS_IN_TRIALS // (1 + sum(1 for _ in root.walk()))
        self._checked: Roster | None = None
        self._reach = FormulaDependencies(catalog)

    def check_all(self) -> None:
        """Gives every draft its `node`."""
        roster = Roster(units=self.root.selection().options)
        if roster != self._checked:
            self._checked = roster
            for draft, node in _pairs(self.root, check(roster, self.catalog, limit=self.limit).root):
                draft.node = node

    def trial(self, draft: Draft, count: int | None, size: int | None) -> Fielded | None:
        """Raises `UnclearError` once the trials that need the whole list are used up."""
        lineage = draft.lineage()
        unit = lineage[0].entry
        needs_the_list = unit is not None and not self._reach.is_self_contained(unit)
        if needs_the_list and not self._whole_trials_left:
            raise UnclearError(f"the list is too long to tell the size of {draft.title} from its price", MARK_NUMBERS)
        stated = draft.count, draft.size
        draft.count, draft.size = count, size
        if needs_the_list:
            self._whole_trials_left -= 1
            units = self.root.selection().options
            path = [member.parent.options.index(member) for member in lineage if member.parent]
        else:
            units, path = (draft.selection(),), [0] * len(lineage)
            for holder in reversed(lineage[:-1]):
                units = (holder.selection(units),)
        draft.count, draft.size = stated
        node = check(Roster(units=units), self.catalog, limit=self.limit).root
        for index in path:
            if index >= len(node.options):  # The check stopped at a size limit.
                return None
            node = node.options[index]
        return node

    def price(self, draft: Draft, node: Fielded | None, token: Token) -> Price | None:
        """In the token's resource. None where a mistake leaves it unknown."""
        sharers = [other.node for other in draft.shares_price_with]
        if node is None or not all(other and other.entry and other.is_priced for other in (node, *sharers)):
            return None
        resource = (token.resource or self.catalog.resource).id
        shared = sum(other.count * other.totals[resource] for other in sharers if other)
        whole = node.count * node.totals[resource] + shared
        apart = sum(node.count * other.copies // node.copies * other.totals[resource] for other in _priced(draft, node))
        return Price(whole, whole - apart, shared, node.count if token.kind == "each" else 1)


def _pairs(draft: Draft, node: Fielded) -> Iterator[tuple[Draft, Fielded]]:
    yield draft, node
    for option, fielded in zip(draft.options, node.options, strict=False):  # Default options come last.
        yield from _pairs(option, fielded)


def _priced(draft: Draft, node: Fielded) -> Iterator[Fielded]:
    """The outermost of a unit's options that are given prices of their own."""
    shared = {other for option in draft.options for other in option.shares_price_with}
    for option, fielded in zip(draft.options if draft.parent else (), node.options, strict=False):
        if option.prices or option in shared:
            yield fielded
        else:
            yield from _priced(option, fielded)
