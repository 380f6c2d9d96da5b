"""Trying every combination of edits that the caps leave open. This is what proves a suggestion the best."""

import math
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from itertools import product
from operator import add, le
from typing import NamedTuple

from listbuilder.advice.judge import Cap, Figures, Judge
from listbuilder.advice.plans import Line, Plan, Step, tally
from listbuilder.advice.spans import Bound
from listbuilder.advice.work import MOST_LINES, OutOfWork
from listbuilder.numbers import Number
from listbuilder.roster import Selection


class Variants:
    """All that can become of some lines, by the number of edits, worked out only as far as it is asked for."""

    def __init__(
        self,
        lines: Iterable[Line],
        steps: Callable[[Selection], Iterable[Step]],
        fits: Callable[[Line], bool] = lambda _: True,
    ) -> None:
        self.steps = steps
        self.fits = fits  # What does not is followed no further.
        self.levels = [list(filter(fits, lines))]
        self.seen = {tally(line.units) for line in self.levels[0]}

    def level(self, edits: int) -> list[Line]:
        while len(self.levels) <= edits:
            level = []
            for line in self.levels[-1]:
                for part, unit in enumerate(line.units):
                    for step in self.steps(unit):
                        new = line.after(part, step)
                        if (key := tally(new.units)) not in self.seen and self.fits(new):
                            self.seen.add(key)
                            level.append(new)
            self.levels.append(level)
        return self.levels[edits]

    def __iter__(self) -> Iterator[Line]:
        edits = 0
        while level := self.level(edits):
            yield from level
            edits += 1


class Group(NamedTuple):
    """Variants that the caps cannot tell apart."""

    edits: int
    figures: Figures  # One for each cap.
    lines: list[Line]


def grouped(judge: Judge, lines: Iterable[Line], weigh: Callable[[Line], Figures], counts_edits: bool) -> list[Group]:
    """Those that a legal list may hold, the dearest first."""
    groups: dict[tuple[int, Figures], list[Line]] = {}
    for line in lines:
        if not any(judge.assay(unit).is_doomed for unit in line.units):
            groups.setdefault((len(line.steps) * counts_edits, weigh(line)), []).append(line)
    return sorted((Group(*key, lines) for key, lines in groups.items()), key=lambda group: group.figures, reverse=True)


def weight(judge: Judge, caps: Sequence[Cap], line: Line) -> Figures:
    figures = judge.weigh(line.units)
    return tuple(figures[cap.position] for cap in caps)


class Combinations:
    """One variant of each line, and any number of new units from a pool.

    `offer` is given each plan, with its total, that keeps to the caps and `is_wanted`, which may only grow stricter.
    """

    def __init__(
        self,
        judge: Judge,
        caps: Sequence[Cap],
        slots: Sequence[Sequence[Group]],
        pool: Callable[[int], Sequence[Group]],
        is_wanted: Callable[[Number], bool],
        offer: Callable[[Plan, Number], None],
        is_done: Callable[[], bool] = lambda: False,
    ) -> None:
        self.spend = judge.work.spend
        self.slots = slots
        self.pool = pool  # Given the edits that are left.
        self.is_wanted = is_wanted
        self.offer = offer
        self.is_done = is_done
        self.least = [cap.least for cap in caps]
        self.most = [cap.most for cap in caps]
        self.barriers = [cap.most if judge.only_rises(cap) else math.inf for cap in caps]
        self.dead_ends: set[Hashable] = set()
        self.chosen: list[Group] = []
        self.lightest: list[list[tuple[Bound, ...] | None]] = []

    def search(self, edits: int) -> None:
        """Those of exactly so many edits; or all, where the groups count none."""
        # For the lines from each on, and each number of edits: the least that they can add to each figure.
        self.lightest = [[(0,) * len(self.most)] * (edits + 1)]
        for groups in reversed(self.slots):
            self.spend(len(groups) * (edits + 1))
            row: list[tuple[Bound, ...] | None] = []
            for left in range(edits + 1):
                rests = ((group, self.lightest[0][left - group.edits]) for group in groups if group.edits <= left)
                sums = [tuple(map(add, group.figures, rest)) for group, rest in rests if rest is not None]
                row.append(tuple(map(min, zip(*sums, strict=True))) if sums else None)
            self.lightest.insert(0, row)
        self._visit(0, edits, (0,) * len(self.most))

    def _visit(self, position: int, left: int, figures: Figures) -> bool:
        """Whether anything was offered. Past the lines, `position` goes on to count through the pool."""
        self.spend(1)
        lines = len(self.slots)
        rest = self.lightest[min(position, lines)][left]
        if rest is None or not all(map(le, map(add, figures, rest), self.barriers)):
            return False
        if (state := (position, left, figures)) in self.dead_ends or self.is_done():
            return False
        if len(self.chosen) > MOST_LINES:
            raise OutOfWork
        is_open = position >= lines and not left and self._offer_all(figures)
        if position < lines:
            choices = [(position + 1, group) for group in self.slots[position]]
        else:
            choices = list(enumerate(self.pool(left), lines))[position - lines :]
        for following, group in choices:
            if group.edits <= left:
                self.chosen.append(group)
                is_open |= self._visit(following, left - group.edits, tuple(map(add, figures, group.figures)))
                self.chosen.pop()
        if not is_open:
            self.dead_ends.add(state)
        return is_open

    def _offer_all(self, figures: Figures) -> bool:
        total = figures[0] if figures else 0
        if not (all(map(le, self.least, figures)) and all(map(le, figures, self.most)) and self.is_wanted(total)):
            return False
        for plan in product(*(group.lines for group in self.chosen)):
            self.offer(plan, total)
            if not self.is_wanted(total):
                break
        return True
