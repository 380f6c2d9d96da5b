"""Lists the moves that may clear one problem, the likeliest first."""

import math
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import chain, islice

from listbuilder.advice.battlescribe.clues import TROOPS, Clues, clues_for, labels_of, least_price, offers_of, own_ids
from listbuilder.advice.battlescribe.moves import SearchMove, bounds_of, count_of, groups_around, room_for
from listbuilder.advice.diagnosis import distance_to_bound, is_excess
from listbuilder.advice.unknown_names import clearly_meant_in
from listbuilder.catalog.battlescribe.entries import MISSING_MARK
from listbuilder.catalog.model import Entry
from listbuilder.editing import forces
from listbuilder.editing.edits import fielded_at
from listbuilder.numbers import Number
from listbuilder.problems import Problem
from listbuilder.validator import Fielded, Report

_MOST_OF_A_KIND = 4  # No more moves of one kind are listed before those of the next kind.


def blamed_nodes(report: Report, problem: Problem) -> list[Fielded]:
    """Returns the units, options and forces that a problem points at."""
    nodes = []
    for address in (place.address for place in problem.places):
        while address and not (isinstance(address[-1], int) and address[-2] in ("units", "forces", "options")):
            address = address[:-1]
        nodes += [fielded_at(report, address)] if address else []
    return list(dict.fromkeys(nodes))


def meant_entries(report: Report, node: Fielded) -> list[Entry]:
    """Returns the entries that share an unknown selection's name, or else the one that it clearly misspells."""
    holder = forces.holder_of(report, node)
    if forces.is_place(node):
        offered = report.catalog.forces
    elif holder.entry and node.address[0] == "forces":
        offered = holder.entry.options
    else:
        offered = offers_of(report.catalog, holder)
    typed = node.selection.id.removesuffix(MISSING_MARK)
    return offered.matches(typed) or list(filter(None, [clearly_meant_in(typed, offered)]))


class Remedies:
    """With `is_gentle`, the removal of a whole unit comes after every other move, and else before."""

    def __init__(self, report: Report, problem: Problem, is_gentle: bool) -> None:
        self._report = report
        self._problem = problem
        self._is_gentle = is_gentle
        self._blamed = blamed_nodes(report, problem)
        self._gap = max(distance_to_bound(problem), 1)
        self._resource = report.catalog.resource.id

    def direct(self) -> Iterator[SearchMove]:
        """Yields the moves that go straight at the problem."""
        code = self._problem.code
        if code == "over-limit":
            yield from self._savings(self._problem.subject or self._resource, self._report.units)
        elif code.startswith("too-few"):
            yield from self._additions()
        elif code == "empty-list":
            yield from self._adding(set(TROOPS), self._report.forces)
        elif code == "wrong-force" and (strays := [node for node in self._blamed if not forces.is_place(node)]):
            yield from (SearchMove("move", strays[0], place=force) for force in self._report.forces)
        elif code.startswith("unknown-"):
            for node in self._blamed:
                yield from [SearchMove("correct", node, one) for one in meant_entries(self._report, node)] or [
                    _removal(node)
                ]
        elif is_excess(self._problem) and not self._is_count and (resource := self._clues.summed):
            tops = (one for node in self._blamed for one in (node, *forces.contents(node)))
            yield from self._savings(resource, list(dict.fromkeys(tops)))
        else:
            yield from self._reductions()

    def indirect(self) -> Iterator[SearchMove]:
        """Yields the moves that change the circumstances in which the rule applies, and then the last resorts."""
        if self._problem.code.startswith("too-few"):
            yield from islice(self._carriers(), _MOST_OF_A_KIND)
        yield from self._circumstances()
        for node in self._blamed[:_MOST_OF_A_KIND]:
            around = [node, node.unit] if node.address[0] == "units" else [node.unit]
            yield from (_removal(one) for one in around if len(self._report.forces) > 1 or not forces.is_place(one))

    @property
    def _is_count(self) -> bool:
        """Tells whether the problem's figure is the number of what it blames, and no cost or share."""
        return self._problem.actual == sum(node.copies for node in self._blamed)

    @cached_property
    def _holders(self) -> list[Fielded]:
        """Every force and selection, with those nearest to the problem first."""
        report, near = self._report, self._blamed[:1]
        around = [forces.holder_of(report, node) for node in near]
        tops = [*near, *around, *(node.unit for node in near), *report.forces, *report.units]
        return list(dict.fromkeys(one for top in tops for one in _within(top) if one.entry))

    @cached_property
    def _clues(self) -> Clues:
        units = [node.unit for node in self._blamed if not forces.is_place(node.unit)]
        near = [*(one for unit in units for one in _within(unit)), *self._report.forces]
        is_local = units and len(units) == len(self._blamed)
        return clues_for(self._report.catalog, self._problem, near if is_local else self._holders)

    def _additions(self) -> Iterator[SearchMove]:
        """Yields what would count towards a minimum: the default first, and then the cheapest."""
        report, scope = self._report, next(iter(self._blamed), self._report.root)
        if self._problem.code == "too-few-forces" and (kind := report.catalog.forces.get(self._problem.subject or "")):
            yield from (SearchMove("add", place, kind) for place in (scope, *report.forces) if place.offers(kind))
        if forces.is_place(scope) and scope.entry and scope.address and not scope.chosen:
            taken = {option.entry for force in report.forces for option in force.chosen}
            factions = sorted(filter(scope.offers, scope.entry.options.values()), key=lambda one: one not in taken)
            yield from (SearchMove("add", scope, faction) for faction in factions)
            return
        holders = _within(scope) if scope.address else self._holders
        own = list(self._adding(self._clues.counted, [] if forces.is_place(scope) else [scope]))
        yield from own or self._adding(self._clues.counted, holders)

    def _adding(self, labels: set[str], holders: Iterable[Fielded]) -> Iterator[SearchMove]:
        """Yields the additions of entries with one of the labels: a group's default first, and then the cheapest."""
        ranked = []
        for holder in holders if labels else ():
            entries = [one for one in offers_of(self._report.catalog, holder).values() if labels & labels_of(one)]
            defaults = {holder.default_of(group) for entry in entries[:1] for group in groups_around(holder, entry)}
            for entry in entries:
                price = least_price(entry, self._resource)
                is_free_unit = entry.is_unit and price <= 0  # Its real price mostly comes from modifiers.
                rank = (
                    entry not in defaults,
                    labels.isdisjoint(labels_of(entry, surely=True)),
                    is_free_unit,
                    abs(price),
                    -holder.line_total,
                )
                ranked.append((rank, holder, entry))
        for _, holder, entry in sorted(ranked, key=lambda one: one[0]):
            if self._is_on_offer(holder, entry) and (room := room_for(holder, entry)) >= 1:
                yield SearchMove("add", holder, entry, int(min(room, self._gap)))

    def _is_on_offer(self, holder: Fielded, entry: Entry) -> bool:
        return self._report.catalog.banned.isdisjoint(labels_of(entry, surely=True)) and holder.offers(entry)

    def _carriers(self) -> Iterator[SearchMove]:
        """Yields the additions of entries that have an option which would count towards a minimum."""
        scope, wanted = next(iter(self._blamed), None), self._clues.counted
        holders = _within(scope) if scope else self._holders
        ids = {
            id
            for holder in holders
            for entry in offers_of(self._report.catalog, holder).values()
            if any(wanted & labels_of(option) for option in entry.options.values())
            for id in own_ids(entry)
        }
        return self._adding(ids, holders)

    def _circumstances(self) -> Iterator[SearchMove]:
        """Yields the additions and the removals of what the rule's conditions count."""
        read = self._clues.read
        yield from islice(self._adding(read, self._holders), _MOST_OF_A_KIND)
        counted = (one for one in self._holders if one.labels & read and one.address[0] == "units")
        yield from (SearchMove("remove", one) for one in islice(counted, _MOST_OF_A_KIND))

    def _reductions(self) -> Iterator[SearchMove]:
        """Yields ways to have less of what is blamed. Of several, the cheapest goes first, and of those the last."""
        is_counted = is_excess(self._problem)
        blamed = map(_dispensable, self._blamed) if self._problem.code == "banned" else self._blamed
        nodes = sorted(blamed, key=lambda node: (node.totals.get(self._resource, 0), -node.order))
        nodes = [node for node in nodes if len(self._report.forces) > 1 or not forces.is_place(node)]
        removals, others = [], list[SearchMove]()
        for node in nodes:
            number = min(node.count, math.ceil(self._gap * node.count / node.copies)) if is_counted else node.count
            removals.append(SearchMove("remove", node, number=number))
            if node.selection.links:
                others.append(SearchMove("unlink", node))
            if node.unit is not node:
                others += islice(self._swaps(node, number, self._resource), 2)
            elif node.force and node.entry and not forces.is_place(node):
                homes = (one for one in self._report.forces if one is not node.force and one.offers(node.entry))
                others += [SearchMove("move", node, place=home) for home in homes]
        if self._is_gentle and any(move.removes_unit for move in removals):
            enabling = islice(self._circumstances(), 0 if is_counted else _MOST_OF_A_KIND)
            yield from chain(others[:_MOST_OF_A_KIND], (move for move in enabling if move.kind == "add"), removals)
        else:
            yield from chain(removals[:_MOST_OF_A_KIND], others, removals[_MOST_OF_A_KIND:])

    def _swaps(self, option: Fielded, number: int, resource: str) -> Iterator[SearchMove]:
        """Yields the swaps of an option for another of its innermost group, the cheapest first."""
        holder = option.parent
        if holder and option.entry and option.address[0] == "units":
            rivals = [one for group in groups_around(holder, option.entry)[:1] for one in group.options.values()]
            for rival in sorted(rivals, key=lambda one: least_price(one, resource)):
                if rival is not option.entry and self._is_on_offer(holder, rival) and room_for(holder, rival) >= number:
                    yield SearchMove("swap", option, rival, number)

    def _savings(self, resource: str, spenders: Sequence[Fielded]) -> Iterator[SearchMove]:
        """Yields the least savings that are enough, and then the greatest of those that are not."""
        removals, trims, spare = list[tuple[Number, SearchMove]](), list[tuple[Number, SearchMove]](), 0.0
        for unit in spenders:
            if (each := unit.totals.get(resource, 0)) > 0 and not forces.is_place(unit):
                number = min(unit.count, math.ceil(self._gap / each))
                removals.append((number * each, SearchMove("remove", unit, number=number)))
                for option in unit.walk():
                    found = list(self._trims(option, resource))
                    trims += found
                    spare += float(max((saving for saving, _ in found), default=0))

        def ranked(savings: Iterable[tuple[Number, SearchMove]]) -> list[SearchMove]:
            return [move for _, move in sorted(savings, key=lambda one: (one[0] < self._gap, abs(one[0] - self._gap)))]

        if self._is_gentle and spare >= self._gap:
            yield from chain(ranked(trims)[: 2 * _MOST_OF_A_KIND], ranked(removals))
        elif self._is_gentle:  # A unit must go. If that is not quite enough, trimming can do the rest.
            yield from (move for _, move in sorted(removals, key=lambda one: math.fabs(one[0] - self._gap)))
            yield from ranked(trims)
        else:
            yield from chain(ranked(removals), ranked(trims))

    def _trims(self, option: Fielded, resource: str) -> Iterator[tuple[Number, SearchMove]]:
        """Yields the ways to spend less on an option, each with about how much it saves."""
        holder, entry = option.parent, option.entry
        if not (holder and entry and (each := option.totals.get(resource, 0)) > 0):
            return
        spare = min(count_of(holder, one) - holder.allowance(one)[0] for one in bounds_of(holder, entry))
        if (number := int(min(spare, option.count, math.ceil(self._gap / (each * holder.copies))))) > 0:
            yield number * each * holder.copies, SearchMove("remove", option, number=number)
        if count_of(holder, entry) > holder.allowance(entry)[0]:
            for swap in islice(self._swaps(option, 1, resource), 1):
                assert swap.entry
                if (saving := (each - least_price(swap.entry, resource)) * holder.copies) > 0:
                    number = int(min(option.count, room_for(holder, swap.entry), math.ceil(self._gap / saving)))
                    yield number * saving, swap._replace(number=number)


def _removal(node: Fielded) -> SearchMove:
    return SearchMove("remove", node, number=node.count)


def _dispensable(node: Fielded) -> Fielded:
    """Returns the node or, if its holder must have it, the nearest selection around it that may go."""
    while node is not node.unit and node.parent and node.entry and node.parent.allowance(node.entry)[0] > 0:
        node = node.parent
    return node


def _within(top: Fielded) -> list[Fielded]:
    """Returns a force or a selection with all that it holds."""
    tops = [top, *forces.contents(top)]
    return [node for one in tops for node in (one, *(() if forces.is_place(one) else one.walk()))]
