"""Filling a list as a player might: a mix of well-sized units first, then whatever lands on the limit."""

import math
import random
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from listbuilder.advice.clues import is_excess, wanted_labels
from listbuilder.advice.judge import Figures, Judge
from listbuilder.advice.menu import Menu
from listbuilder.advice.outfitting import Outfitter
from listbuilder.advice.plans import Line, with_line
from listbuilder.advice.steering import Move, Position, Steering
from listbuilder.advice.work import EDIT
from listbuilder.catalog.model import Entry
from listbuilder.numbers import Number

_MISSES = 8  # Additions in a row that do not fit, before a phase ends.
_SAMPLE = 12  # Lines, and kinds of new unit, that are looked at for a finishing touch.
_LARGEST_SHARE = 1 / 3  # Of the limit, for a unit that a finishing touch makes larger.


class Theme(NamedTuple):
    """What sets one suggestion apart from the others."""

    favoured: str | None = None  # A tag or a unit.
    units: int = 6  # How many a whole list would have, if they could be of any size.
    upgrades_first: bool = False


class Drafter:
    def __init__(self, judge: Judge, menu: Menu, limit: Number, chance: random.Random) -> None:
        self.judge = judge
        self.menu = menu
        self.limit = limit
        self.chance = chance
        self.legal = Steering(judge, menu, chance)
        self.tidy = Steering(judge, menu, chance, heeds_warnings=True)
        self.outfitter = Outfitter(menu, chance)
        self.can_tidy = True
        self.entries = [entry for entry in judge.catalog.units.values() if menu.may_add(entry, not menu.only)]

    def draft(self, theme: Theme) -> Iterator[Position]:
        """Ever fuller lists. Only `check` says which of them are legal."""
        position = self.tidy.position(self.judge.start)
        if theme.upgrades_first:
            for position in self._finishing(position, with_new_units=False):  # noqa: B020 (it carries on from the last)
                yield position
        misses = 0
        while misses < _MISSES:
            following = self._recruit(position, theme, is_stuck=misses > _MISSES // 2)
            misses = 0 if following else misses + 1
            if following:
                position = self._tidied(following)
                yield position
            elif position.report.verdict != "legal" and misses == _MISSES:
                if not (mended := self.legal.descend(self.legal.position(position.plan))):
                    return
                position, misses = self.tidy.position(mended.plan), 0
                yield position
        yield from self._finishing(position, with_new_units=True)

    def _tidied(self, position: Position) -> Position:
        """Heeds the catalog's advice, while there is room to."""
        if position.trouble and position.report.verdict == "legal" and self.can_tidy:
            tidied = self.tidy.descend(position)
            self.can_tidy = tidied is not None
            return tidied or position
        return position

    def _recruit(self, position: Position, theme: Theme, is_stuck: bool) -> Position | None:
        plan, report, trouble = position
        room = self.limit - report.total
        errors = self.legal.problems(report) if plan else []
        wanted = {label for error in errors for label in wanted_labels(self.judge.reach, error)}
        entries = self._pick(position, theme, room, 1, wanted)
        target = self.limit / theme.units * self.chance.uniform(0.7, 1.4) / (2 if is_stuck else 1)
        line = self.outfitter.outfit(entries[0], target, room) if entries else None
        if line is None or not self._fits(position, self.judge.weigh(line.units)):
            return None
        following = self.tidy.position((*plan, line))
        new_errors = [] if errors else self.legal.problems(following.report)
        if plan and new_errors and not any(map(is_excess, new_errors)):  # It may only lack a link, or company.
            mended = self.legal.descend(self.legal.position(following.plan))
            following = self.tidy.position(mended.plan) if mended else following
        if not plan:  # The report on an empty list keeps its other problems back.
            return None if any(map(is_excess, self.legal.problems(following.report))) else following
        is_better = following.trouble < trouble if errors else following.report.total > report.total
        return following if is_better and following.trouble <= trouble else None

    def _pick(self, position: Position, theme: Theme, room: Number, number: int, wanted: set[str]) -> list[Entry]:
        """At random, but seldom more of what the list has."""
        judge, entries = self.judge, self.entries
        if len(entries) > 5 * _SAMPLE:
            entries = self.chance.sample(entries, 5 * _SAMPLE)
        judge.work.spend(2 * len(entries))
        entries = [entry for entry in entries if judge.floors.least([entry], judge.catalog.resource.id) <= room]
        entries = [entry for entry in entries if wanted and judge.reach.may_hold(entry, wanted)] or entries
        held = Counter[Entry | None]()
        for unit in position.report.units:
            held[unit.entry] += unit.count
        peers = Counter(map(judge.catalog.category, entries))
        fielded = {judge.catalog.category(entry) for entry in held if entry}

        def weight(entry: Entry) -> float:
            # One that has members is the backbone of its game; one with nothing at all is a blank to write in.
            has_members = any(map(self.outfitter.has_models, entry.options.values()))
            is_blank = not (
                entry.gear or entry.stats or entry.rules or entry.options or entry.cost or entry.size.prices
            )
            is_body = has_members or (
                any(high > 1 for _, high in judge.floors.sizes(entry)) and entry.counts == "models"
            )
            liking = (
                (8 if theme.favoured in (entry.id, *entry.tags) and (is_body or held[entry] < 2) else 1)
                * (5 if has_members else 3 if is_body else 1)
                * (1 if judge.catalog.category(entry) in fielded else 4)
                * (0.05 if is_blank else 1)
            )
            return (
                liking
                / peers[judge.catalog.category(entry)]
                / math.pow(1 + held[entry], 0.5 if has_members else 2 if is_body else 3)
            )

        picked = self.chance.choices(entries, list(map(weight, entries)), k=number) if entries else []
        return list(dict.fromkeys(picked))

    def _finishing(self, position: Position, with_new_units: bool) -> Iterator[Position]:
        while (room := self.limit - position.report.total) > 0:
            for move in self._touches(position, room, with_new_units)[:_MISSES]:
                following = self.tidy.position(with_line(position.plan, *move))
                if following.trouble <= position.trouble and following.report.total > position.report.total:
                    position = following
                    yield position
                    break
            else:
                return

    def _touches(self, position: Position, room: Number, with_new_units: bool) -> list[Move]:
        """Single additions that should fit: first those that reach the limit, then those that leave a way to."""
        judge, plan = self.judge, position.plan
        menu = self.menu.sampling([math.floor(room)])
        parts = [(index, part) for index, line in enumerate(plan) for part in range(len(line.units))]
        moves = [
            Move(index, plan[index].after(part, step))
            for index, part in self.chance.sample(parts, min(len(parts), _SAMPLE))
            for step in menu.steps(plan[index].units[part])
        ]
        for entry in self._pick(position, Theme(), room, _SAMPLE, set()) if with_new_units else ():
            moves += [Move(len(plan), line) for line in menu.new_lines(entry)]
        gains = []
        for move in filter(lambda move: self.outfitter.is_sensible(move.line), moves):
            judge.work.spend(EDIT)
            old = plan[move.at].units if move.at < len(plan) else ()
            change = tuple(a - b for a, b in zip(judge.weigh(move.line.units), judge.weigh(old), strict=True))
            assays = [judge.assay(unit) for unit in move.line.units]
            is_sound = sum(a.warnings + len(a.faults) for a in assays) <= sum(judge.assay(u).warnings for u in old)
            if change[0] > 0 and is_sound and not self._is_bloated(move.line) and self._fits(position, change):
                gains.append((change[0], move))
        amounts = {gain for gain, _ in gains}
        held = Counter(line.first.id for line in plan)

        def promise(pair: tuple[Number, Move]) -> tuple[bool, bool, bool, float]:
            gain, (index, line) = pair
            is_repeat = index == len(plan) and held[line.first.id] > 1
            return is_repeat, gain != room, room - gain not in amounts, -float(gain) * self.chance.random()

        return [move for _, move in sorted(gains, key=promise)]

    def _fits(self, position: Position, change: Figures) -> bool:
        gauges = zip(self.judge.gauges(position.report), change, strict=True)
        fixed = {cap.position for cap in self.judge.caps}
        return not any(
            gauge and gauge.max is not None and index in fixed and gauge.actual + gain > gauge.max
            for index, (gauge, gain) in enumerate(gauges)
        )

    def _is_bloated(self, line: Line) -> bool:
        """A size with no upper bound is no place for all that is left."""
        entry = self.judge.catalog.units.find(line.first.id)
        is_open = entry is not None and any(most == math.inf for _, most in self.judge.floors.sizes(entry))
        return is_open and line.steps[-1].kind == "size" and self.outfitter.cost(line) > self.limit * _LARGEST_SHARE
