"""Asks `check` what drafts cost, and compares that with the prices that the text states."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple

from listbuilder.catalog.dependencies import FormulaDependencies
from listbuilder.catalog.model import Catalog, Entry
from listbuilder.formats.text.drafts import ArmyDraft, Figure, SelectionDraft
from listbuilder.formats.text.scanning.lines import UnclearError
from listbuilder.formats.text.scanning.tokens import Token
from listbuilder.messages import Message
from listbuilder.numbers import Number, exact
from listbuilder.roster import Roster, Selection
from listbuilder.validator import Fielded, Report, check

MARK_NUMBERS = Message("write a count as 2x before the name, a size as (10) and a price as [10]")
# Where a price depends on the rest of the list, each trial checks all of it, which takes quadratic time.
_MOST_SELECTIONS_IN_TRIALS = 10_000
_MOST_SHARED_OPTIONS = 20  # The check of a larger unit is not kept, so that the kept ones take little memory.

_Key = tuple[Any, ...]  # This holds what a selection's price can depend on: its id, count, size, stats and options.


class TruePrice(NamedTuple):
    """What a stated price could rightly be."""

    whole: Number
    own: Number  # This leaves out the options that are given prices of their own.
    shared: Number  # This much of both is for other options on its line.
    copies: int  # One stated price is for this many of them.

    def fits(self, token: Token) -> bool:
        return token.value * self.copies in (self.whole, self.own)


class Pricer:
    """Checks the drafts of one list. A unit whose price does not depend on the others is checked alone."""

    def __init__(self, army: ArmyDraft, catalog: Catalog, limit: Number | None) -> None:
        self.army, self.catalog, self.limit = army, catalog, limit
        self._dependencies = _dependencies_of(catalog)
        self._list_trials_left = _MOST_SELECTIONS_IN_TRIALS // (1 + len(army.walk()))
        self._checked: dict[SelectionDraft, _Key] = {}

    def refresh(self) -> None:
        """Drops the drafts of unread lines, and sets each other draft's `node` to what `check` gives for it."""
        army = self.army
        army.drop_unread()
        keys = {draft: _key(draft) for draft in (*army.choices.options, *army.forces.options, *army.units.options)}
        if keys != self._checked:
            if not army.has_only_units or any(map(self._needs_the_list, keys)):
                report = self._check(army.roster())
                army.units.node = army.forces.node = army.choices.node = report.root
                for holder, nodes in self._outermost_nodes(report).items():
                    _give_nodes(holder.options, nodes)
            else:
                changed = [unit for unit, key in keys.items() if key != self._checked.get(unit)]
                _give_nodes(changed, [self._check_alone(unit, keys[unit]) for unit in changed])
        self._checked = keys

    def forget(self, draft: SelectionDraft) -> None:
        """Drops the nodes of a draft's holders, which a change to it has made untrue until the next `refresh`."""
        self._checked = {}
        for holder in draft.lineage()[:-1]:
            holder.node = None

    def trial(self, draft: SelectionDraft, entry: Entry, count: int | None, size: int | None) -> Fielded | None:
        """Returns the draft as it would be with another entry, count and size."""
        node = draft.node
        is_same_size = node and (size == node.selection.size or (size == node.size and node.is_size_known))
        if node and is_same_size and (node.entry, node.count) == (entry, count or 1):
            return node
        with _changed(draft, [entry], count, size):
            lineage = draft.lineage()
            if self._needs_the_list(lineage[0]):
                return self._node_in(self._try_list(draft), draft)
            key = _key(draft)
            for holder in reversed(lineage[:-1]):
                key = _key(holder, (key,))
            return _descend([self._check_alone(lineage[0], key)], [0] * len(lineage))

    def is_available(self, draft: SelectionDraft, entry: Entry) -> bool:
        """Says whether the entry's `when` lets the list take it in the draft's place."""
        if not entry.when:
            return True
        with _changed(draft, [entry], draft.count, draft.size):
            report = self._try_list(draft)
        here = node.address if (node := self._node_in(report, draft)) else ()
        refusals = [one for one in report.problems if one.subject == entry.id and one.code.startswith("unknown-")]
        return not any(place.address[: len(here)] == here for one in refusals for place in one.places)

    def price(self, draft: SelectionDraft, node: Fielded | None, token: Token) -> TruePrice | None:
        """Returns what the draft really costs in the stated price's resource, or None if a mistake hides that."""
        shared = self.total(draft.shares_price_with, token) if draft.shares_price_with else 0
        if not (node and is_priced(node)) or shared is None:
            return None
        id = (token.resource or self.catalog.resource).id
        whole = node.line_totals[id] + shared
        apart = sum(node.count * other.copies // node.copies * other.totals[id] for other in _priced_apart(draft, node))
        return TruePrice(whole, whole - apart, shared, node.count if token.kind == "each" else 1)

    def fits(self, draft: SelectionDraft, node: Fielded | None, prices: Sequence[Figure]) -> bool:
        """Says whether all the prices are true of the draft as `node` has it."""
        return all((price := self.price(draft, node, token)) and price.fits(token) for _, token in prices)

    def total(self, drafts: Sequence[SelectionDraft], token: Token | None = None) -> Number | None:
        """Returns what the drafts cost in the token's resource, or None where a mistake leaves that unknown."""
        nodes = [draft.node for draft in drafts if draft.node and is_priced(draft.node)]
        id = (token.resource if token and token.resource else self.catalog.resource).id
        return sum(node.line_totals[id] for node in nodes) if len(nodes) == len(drafts) else None

    def list_total(self, token: Token | None = None) -> Number | None:
        """Does as `total` for the whole list, whose forces and choices may have costs of their own."""
        return self.total(self.army.units.options if self.army.has_only_units else [self.army.units], token)

    def claim_prices(self, draft: SelectionDraft) -> None:
        """Records the stated price as `claimed_cost`, for `check` to judge. One in another resource is judged here."""
        is_wrong = False
        for figure in draft.prices:
            token, price = figure.token, self.price(draft, draft.node, figure.token)
            if token.resource not in (None, self.catalog.resource):
                if price and not price.fits(token):
                    figure.line.warn_of_figure(token, price.whole)
            elif not is_wrong:
                if price:
                    is_wrong = not price.fits(token)
                    draft.claimed_cost = exact((token.value * price.copies if is_wrong else price.whole) - price.shared)
                elif not draft.shares_price_with and token.kind != "each":
                    draft.claimed_cost = token.value
                draft.spans["cost",] = figure.line.span(token)

    def _needs_the_list(self, outermost: SelectionDraft) -> bool:
        is_unit = outermost.parent is self.army.units
        return not (is_unit and all(map(self._dependencies.is_self_contained, outermost.entries)))

    def _check_alone(self, unit: SelectionDraft, key: _Key) -> Fielded:
        """Checks a unit in a list with no other unit."""
        if not self.army.has_only_units:
            return self._check(self.army.roster([replace(_selection(key), within=unit.force_name)])).units[0]
        is_small = len(key[-1]) <= _MOST_SHARED_OPTIONS and not any(option[-1] for option in key[-1])
        return (_shared_check if is_small else _check_unit)(key, self.catalog, self.limit)

    def _check(self, roster: Roster) -> Report:
        return check(roster, self.catalog, limit=self.limit)

    def _outermost_nodes(self, report: Report) -> dict[SelectionDraft, Sequence[Fielded]]:
        return {self.army.choices: report.options, self.army.forces: report.forces, self.army.units: report.units}

    def _node_in(self, report: Report, draft: SelectionDraft) -> Fielded | None:
        path = [(one.parent, one.parent.options.index(one)) for one in draft.lineage() if one.parent]
        return _descend(self._outermost_nodes(report)[path[0][0]], [index for _, index in path])

    def _try_list(self, draft: SelectionDraft) -> Report:
        """Checks the whole list for the sake of one draft. Raises `UnclearError` once such trials are used up."""
        if not self._list_trials_left:
            wording = Message("the list is too long to tell the size of {unit} from its price", unit=draft.title)
            raise UnclearError(wording, MARK_NUMBERS)
        self._list_trials_left -= 1
        return self._check(self.army.roster())


def is_priced(node: Fielded) -> bool:
    return node.entry is not None and node.is_priced


@contextmanager
def _changed(draft: SelectionDraft, entries: Sequence[Entry], count: int | None, size: int | None) -> Iterator[None]:
    """Gives the draft other entries, count and size until the end of the block."""
    before, (draft.entries, draft.count, draft.size) = (draft.entries, draft.count, draft.size), (entries, count, size)
    try:
        yield
    finally:
        draft.entries, draft.count, draft.size = before


def _check_unit(key: _Key, catalog: Catalog, limit: Number | None) -> Fielded:
    return check(Roster(units=(_selection(key),)), catalog, limit=limit).units[0]


_shared_check = lru_cache(maxsize=2048)(_check_unit)  # The lists of an event have many units in common.
_dependencies_of = lru_cache(maxsize=8)(FormulaDependencies)


def _key(draft: SelectionDraft, options: _Key = ()) -> _Key:
    """Returns the draft's key, with the keys of its own options unless other `options` are given."""
    stats = tuple(draft.stats.items()) if draft.stats else ()
    return draft.id, draft.count or 1, draft.size, stats, options or tuple(map(_key, draft.options))


def _selection(key: _Key) -> Selection:
    id, count, size, stats, options = key
    return Selection(id=id, count=count, size=size, stats=dict(stats), options=tuple(map(_selection, options)))


def _descend(nodes: Sequence[Fielded], path: Sequence[int]) -> Fielded | None:
    """Follows one index for each level of options. It returns None if the check stopped at a size limit."""
    if path[0] >= len(nodes):
        return None
    return _descend(nodes[path[0]].options, path[1:]) if path[1:] else nodes[path[0]]


def _give_nodes(drafts: Sequence[SelectionDraft], nodes: Sequence[Fielded]) -> None:
    for draft, node in zip(drafts, nodes, strict=False):  # The nodes of default options come last, and have no draft.
        draft.node = node
        _give_nodes(draft.options, node.options)


def _priced_apart(draft: SelectionDraft, node: Fielded) -> Iterator[Fielded]:
    """Yields the outermost of a draft's options that are given prices of their own."""
    shared = {other for option in draft.options for other in option.shares_price_with}
    for option, fielded in zip(draft.options, node.options, strict=False):
        if option.prices or option in shared:
            yield fielded
        else:
            yield from _priced_apart(option, fielded)
