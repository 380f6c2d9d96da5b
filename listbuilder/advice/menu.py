"""Every single edit that a unit is open to."""

import math
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field, replace

from listbuilder import limits
from listbuilder.advice.judge import Judge
from listbuilder.advice.plans import REMOVAL, Line, Step, applied, joined
from listbuilder.advice.spans import Bound
from listbuilder.advice.work import EDIT
from listbuilder.catalog.model import Entry, Index
from listbuilder.catalog.sizes import Band, in_band
from listbuilder.numbers import Number
from listbuilder.roster import Selection

_FEW_SIZES = 24
_NEAR = 4


@dataclass(kw_only=True)
class Menu:
    judge: Judge
    only_adds: bool = False
    keeps_units: bool = False  # Only options may be removed.
    only: Collection[str] = ()
    without: Collection[str] = ()
    ceiling: int = 0  # A size with no upper bound is raised no further than this.
    gaps: Collection[int] | None = None  # If given, a wide range of sizes is sampled, with steps of these lengths.
    left_out: set[tuple[Entry, int]] = field(default_factory=set)  # Where sizes were cut off: the first not offered.
    unbounded: set[Entry] = field(default_factory=set)  # Where it is not even known which sizes were missed.

    def sampling(self, gaps: Collection[int]) -> "Menu":
        """For a search that proves nothing, and so keeps no account of what it leaves out."""
        return replace(self, gaps=gaps, left_out=set(), unbounded=set())

    def steps(self, unit: Selection) -> list[Step]:
        steps = []
        for step in self._steps(unit, (), unit, self.judge.catalog.units, not self.only):
            self.judge.work.spend(EDIT)
            steps.append(step)
        return steps

    def new_lines(self, entry: Entry) -> Iterator[Line]:
        """The unit with no options, in each size."""
        if not self.may_add(entry, not self.only):
            return
        for unit in self._fresh(entry, self._allowed(Selection(id=entry.id), (), entry)):
            self.judge.work.spend(EDIT)
            yield Line(unit, (unit,), (Step("add", unit, "add ", _size_note(unit), entry=entry),))

    def may_add(self, entry: Entry, is_wanted: bool) -> bool:
        """Never what would need a stat to be made up."""
        labels = {entry.id, *entry.tags}
        is_barred = not labels.isdisjoint(self.judge.catalog.banned) or self._is_unwanted(entry)
        return not (is_barred or entry.asks) and (is_wanted or not labels.isdisjoint(self.only))

    def name(self, entry: Entry) -> str:
        return entry.name.local(self.judge.report.language)

    def _is_unwanted(self, entry: Entry) -> bool:
        return bool(self.without) and not {entry.id, *entry.tags, *entry.grants}.isdisjoint(self.without)

    def _steps(
        self, unit: Selection, path: tuple[int, ...], node: Selection, offered: Index[Entry], is_wanted: bool
    ) -> Iterator[Step]:
        entry = offered.find(node.id)
        if not self.only_adds:
            yield from [REMOVAL] if path or not self.keeps_units else ()
            yield from self._spellings(node, entry, offered)
        if entry is None or self._is_unwanted(entry):
            return
        is_wanted = is_wanted or not {entry.id, *entry.tags}.isdisjoint(self.only)
        if is_wanted:
            yield from self._resizings(node, entry, self._allowed(unit, path, entry))
        held = [entry.options.find(option.id) for option in node.options]
        for index, (option, kind) in enumerate(zip(node.options, held, strict=True)):
            title = self.name(kind) if kind else f'"{option.id}"'
            for step in (
                *self._steps(unit, (*path, index), option, entry.options, is_wanted),
                *self._swaps(option, kind, entry),
            ):
                is_own = not step.path and step.entry is None
                joint = " from " if is_own and step.kind == "remove" else " in "
                yield step._replace(
                    result=replace(node, options=applied(node.options, index, step)),
                    before=f"{step.before}{title}{joint}",
                    path=(index, *step.path),
                )
        for kind in entry.options.values() if len(path) < limits.NESTING else ():
            if self.may_add(kind, is_wanted) and self._has_room(node, entry, kind, held):
                for option in self._fresh(kind):
                    result = replace(node, options=joined(node.options, option, len(node.options)))
                    words = f"add {self.name(kind)}{_size_note(option)} to "
                    yield Step("add", result, words, path=(len(node.options),), entry=kind)

    def _has_room(self, node: Selection, entry: Entry, kind: Entry, held: Sequence[Entry | None]) -> bool:
        """An option that has no room can as well be added after another is removed."""
        room = self.judge.floors.room
        groups: list[tuple[Collection[str], Bound]] = [([kind.id], room(kind, entry))]
        groups += [(choice.options, room(choice, entry)) for choice in entry.choices if kind.id in choice.options]
        counts = [(other.id, option.count) for option, other in zip(node.options, held, strict=True) if other]
        return all(sum(n for id, n in counts if id in ids) + 1 <= most for ids, most in groups)

    def _swaps(self, option: Selection, kind: Entry | None, holder: Entry) -> Iterator[Step]:
        choices = [choice for choice in holder.choices if kind and kind.id in choice.options and not self.only_adds]
        for other in dict.fromkeys(other for choice in choices for other in choice.options.values()):
            for new in self._fresh(other) if other is not kind and self.may_add(other, True) else ():
                shared = tuple(held for held in option.options if other.options.find(held.id))
                result = replace(new, name=option.name, notes=option.notes, options=shared)
                yield Step("swap", result, "swap ", f" for {self.name(other)}{_size_note(new)}", entry=other)

    def _spellings(self, node: Selection, entry: Entry | None, offered: Index[Entry]) -> Iterator[Step]:
        catalog = self.judge.catalog
        if entry is None:
            meant = offered.matches(node.id)
            if not meant and not catalog.entries.find(node.id) and (near := offered.nearest(node.id)):
                meant = [near]
            for kind in meant:
                result = replace(node, id=kind.id)
                yield Step("spell", result, "correct ", f' to "{kind.id}"', entry=kind, is_for_all=True)
            return
        for key in node.stats:
            if not catalog.stats.matches(key) and (stat := catalog.stats.nearest(key)) and stat.id not in node.stats:
                result = replace(node, stats={stat.id if old == key else old: v for old, v in node.stats.items()})
                yield Step("spell", result, f'correct the stat "{key}" of ', f' to "{stat.id}"', is_for_all=True)
        for key in node.links:
            if not entry.links.find(key) and (link := entry.links.nearest(key)) and link.id not in node.links:
                result = replace(node, links={link.id if old == key else old: v for old, v in node.links.items()})
                yield Step("spell", result, f'correct the link "{key}" of ', f' to "{link.id}"', is_for_all=True)

    def _resizings(self, node: Selection, entry: Entry, allowed: Sequence[Band] | None) -> Iterator[Step]:
        size, bands, default = node.size, self.judge.floors.sizes(entry), entry.size.default
        if size is None and default:
            size, is_slip = math.floor(default.constant) if isinstance(default.constant, Number) else None, False
            if size is None and self.only_adds:  # It is not known here which sizes would be larger.
                self.unbounded.add(entry)
                return
        else:
            is_slip = size is None or not any(in_band(size, band) for band in allowed or _closed(bands))
        for new in self._sizes(entry, size or 0, allowed):
            if new != size and not (self.only_adds and (size is None or new < size)):
                if bands == [(0, 0)]:
                    yield Step("size", replace(node, size=None), "remove the size of ", is_for_all=True)
                else:
                    yield Step("size", replace(node, size=new), "change the size of ", f" to {new}", is_for_all=is_slip)

    def _fresh(self, entry: Entry, allowed: Sequence[Band] | None = None) -> Iterator[Selection]:
        default = entry.size.default
        if default and not default.is_constant:
            yield Selection(id=entry.id)
        for size in self._sizes(entry, 0, allowed):
            yield Selection(id=entry.id, size=None if default and default.constant == size else size)

    def _allowed(self, unit: Selection, path: tuple[int, ...], entry: Entry) -> Sequence[Band] | None:
        """What `check` allows there, where the least size is a formula that only the unit itself decides."""
        kind = self.judge.catalog.units.find(unit.id)
        if entry.size.min and not entry.size.min.is_constant and kind and self.judge.reach.is_self_contained(kind):
            return self.judge.assay(unit).sizes.get(path)
        return None

    def _sizes(self, entry: Entry, current: int, allowed: Sequence[Band] | None) -> Iterator[int]:
        default = entry.size.default.constant if entry.size.default else None
        for low, high in self.judge.floors.sizes(entry):
            least = max(low, allowed[0][0]) if allowed else low
            if high == math.inf:
                high = max(least, current, self.ceiling, default if isinstance(default, int) else 0)
                if not allowed and entry.size.min and not entry.size.min.is_constant:
                    high = max(high, _FEW_SIZES)
                    self.unbounded.add(entry)
                self.left_out.add((entry, int(high) + 1))
            sizes = range(low, min(int(high), limits.COUNT) + 1)
            if self.gaps is None or len(sizes) <= _FEW_SIZES:
                yield from sizes
            else:
                lengths = {math.ceil(gap / part) for gap in (_NEAR, *self.gaps) for part in range(1, _NEAR + 1)}
                near = {current + sign * length for length in lengths for sign in (1, -1)}
                yield from sorted(size for size in {low, least, sizes[-1], *near} if size in sizes)


def _closed(bands: Sequence[tuple[int, Bound]]) -> list[Band]:
    return [(low, None if high == math.inf else int(high)) for low, high in bands]


def _size_note(selection: Selection) -> str:
    return "" if selection.size is None else f" (size {selection.size})"
