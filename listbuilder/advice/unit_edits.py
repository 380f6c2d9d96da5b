"""Generates every single edit that can be made to a unit, apart from those to its links and to its force."""

import math
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace

from listbuilder import limits
from listbuilder.advice.budget import WORK_PER_EDIT
from listbuilder.advice.evaluator import PlanEvaluator
from listbuilder.advice.holders import Destination, Holder, ListItself, offered_for
from listbuilder.advice.intervals import Bound
from listbuilder.advice.plans import REMOVE_UNIT, Edit, PlanLine, apply_edit, merge_or_insert, new_line
from listbuilder.advice.unknown_names import clearly_meant_in, corrections
from listbuilder.catalog.model import Entry, Index
from listbuilder.catalog.sizes import Band, in_band
from listbuilder.numbers import Number
from listbuilder.roster import Selection

_FEW_SIZES = 24  # A range of no more sizes than this is always tried in full.
_SIZE_STEPS = 4  # A sample of sizes has changes of up to this many models, and each gap divided by up to this.


@dataclass(kw_only=True)
class EditGenerator:
    """Generates the edits that one search is allowed, and records the sizes that it had to leave out."""

    evaluator: PlanEvaluator
    only_adds: bool = False
    keeps_units: bool = False  # Options may be removed, but no unit.
    only: Collection[str] = ()  # If there are any, only these ids and tags, and their options, may be added or resized.
    without: Collection[str] = ()  # These ids and tags may never be added or resized.
    size_ceiling: int = 0  # A size with no upper bound is raised no further than this.
    gaps: Collection[int] | None = None  # See `sampling`.
    chosen: frozenset[str] | None = None  # See `for_factions`.

    # A search that has left out sizes cannot claim a proof, unless it shows that they would not help.
    untried_sizes: set[tuple[Entry, int]] = field(default_factory=set)  # Each is the first size that was left out.
    has_unknown_untried_sizes: bool = False

    def sampling(self, gaps: Collection[int]) -> "EditGenerator":
        """Returns a copy for a heuristic, which tries only a few sizes of a wide range.

        `gaps` are the amounts by which the list is over or under its bounds. The sizes tried are those that may close
        such a gap. What the copy leaves out is not recorded here, as a heuristic proves nothing.
        """
        return replace(self, gaps=gaps, untried_sizes=set())

    def for_factions(self, chosen: Iterable[str]) -> "EditGenerator":
        """Returns a copy for a heuristic, which brings in no option that is only for other factions than these."""
        return replace(self, chosen=frozenset(chosen))

    def edits(self, unit: Selection) -> list[Edit]:
        """Returns every edit to the unit and to its options."""
        edits = []
        for edit in self._edits_within(unit, (), unit, offered_for(self.evaluator.catalog, unit), not self.only):
            self.evaluator.budget.spend(WORK_PER_EDIT)
            edits.append(edit)
        return edits

    def added_options(self, unit: Selection) -> list[Edit]:
        """Returns the edits that add an option to the unit or to one of its options."""
        return [edit for edit in self.edits(unit) if edit.kind == "add"]

    def addable_units(self) -> list[Entry]:
        return [entry for entry in self.evaluator.catalog.units.values() if self.may_add(entry, not self.only)]

    def new_lines(self, entry: Entry, destination: Destination | None = None) -> Iterator[PlanLine]:
        """Yields a line that adds the unit, with no options, for each of its sizes."""
        if self.may_add(entry, not self.only):
            for unit in self.new_selections(entry, self._checked_sizes(Selection(id=entry.id), (), entry)):
                self.evaluator.budget.spend(WORK_PER_EDIT)
                yield new_line(unit, entry, destination)

    def may_add(self, entry: Entry, is_holder_wanted: bool) -> bool:
        """Rules out what is banned, not owned or excluded by `only` or `without`, and what needs a player's stat."""
        labels, banned = {entry.id, *entry.tags}, self.evaluator.catalog.banned
        is_banned = not labels.isdisjoint(banned) and banned & self.evaluator.dependencies.sure_labels(entry)
        is_foreign = entry.factions and self.chosen is not None and self.chosen.isdisjoint(entry.factions)
        if entry.asks or is_banned or is_foreign or self._is_unwanted(entry) or self.evaluator.is_unowned(entry):
            return False
        return is_holder_wanted or not labels.isdisjoint(self.only)

    def _is_unwanted(self, entry: Entry) -> bool:
        return bool(self.without) and not {entry.id, *entry.tags, *entry.grants}.isdisjoint(self.without)

    def _edits_within(
        self, unit: Selection, path: tuple[int, ...], node: Selection, offered: Index[Entry], is_holder_wanted: bool
    ) -> Iterator[Edit]:
        """Yields the edits to `node`, which is at `path` in `unit`. Their results and paths are relative to `node`."""
        entry = offered.find(node.id)
        if not self.only_adds:
            if path:
                yield Edit("remove", None, dropped=node.options)
            elif not isinstance(node, ListItself) and (isinstance(node, Holder) or not self.keeps_units):
                yield REMOVE_UNIT
            yield from self._key_corrections(node, entry) if entry else self._name_corrections(node, offered)
        if entry is None or self._is_unwanted(entry):
            return
        is_wanted = is_holder_wanted or not {entry.id, *entry.tags}.isdisjoint(self.only)
        if is_wanted:
            yield from self._resizings(node, entry, self._checked_sizes(unit, path, entry))
        held = [entry.options.find(option.id) for option in node.options]
        for index, (option, option_entry) in enumerate(zip(node.options, held, strict=True)):
            for edit in (
                *self._edits_within(unit, (*path, index), option, entry.options, is_wanted),
                *self._swaps(option, option_entry, entry),
            ):
                yield edit._replace(
                    result=replace(node, options=apply_edit(node.options, index, edit)),
                    path=(index, *edit.path),
                    options=(*edit.options, option_entry or option.id),
                )
        if len(path) < limits.NESTING:
            end = len(node.options)
            for new in entry.options.values():
                # `only` does not keep a list or a force from choosing what it must, such as a faction.
                is_needed = isinstance(unit, Holder) and (
                    bool(new.min) or any(choice.min for choice in entry.choices if new.id in choice.options)
                )
                if self.may_add(new, is_wanted or is_needed) and self._has_room(node, entry, held, new):
                    for option in self.new_selections(new):
                        result = replace(node, options=merge_or_insert(node.options, option, end))
                        yield Edit("add", result, path=(end,), entry=new, value=option.size)

    def _has_room(self, node: Selection, entry: Entry, held: Sequence[Entry | None], new: Entry) -> bool:
        """Tells whether `node` can take one more of `new`. If not, a search can add it after removing another."""
        most_copies = self.evaluator.bounds.most_copies
        groups: list[tuple[Collection[str], Bound]] = [([new.id], most_copies(new, entry))]
        groups += [(choice.options, most_copies(choice, entry)) for choice in entry.choices if new.id in choice.options]
        counts = [(other.id, option.count) for option, other in zip(node.options, held, strict=True) if other]
        return all(sum(count for id, count in counts if id in ids) + 1 <= most for ids, most in groups)

    def _swaps(self, option: Selection, entry: Entry | None, holder: Entry) -> Iterator[Edit]:
        """Yields the swaps of an option for another of the same choice, which takes over what options it can."""
        if entry is None or self.only_adds:
            return
        choices = [choice for choice in holder.choices if entry.id in choice.options]
        for other in dict.fromkeys(other for choice in choices for other in choice.options.values()):
            if other is not entry and self.may_add(other, is_holder_wanted=True):
                kept = tuple(held for held in option.options if other.options.find(held.id))
                dropped = tuple(held for held in option.options if held not in kept)
                for new in self.new_selections(other):
                    result = replace(new, name=option.name, notes=option.notes, options=kept)
                    yield Edit("swap", result, entry=other, value=new.size, dropped=dropped)

    def _name_corrections(self, node: Selection, offered: Index[Entry]) -> Iterator[Edit]:
        for entry in corrections(self.evaluator.catalog, node.id, offered):
            yield Edit("correct", replace(node, id=entry.id), entry=entry, for_all_copies=True, value=entry.id)

    def _key_corrections(self, node: Selection, entry: Entry) -> Iterator[Edit]:
        """Yields a correction for each misspelt key among the selection's stats and links."""
        stats = self.evaluator.catalog.stats
        for key in node.stats:
            if not stats.matches(key) and (stat := clearly_meant_in(key, stats)) and stat.id not in node.stats:
                result = replace(node, stats={stat.id if old == key else old: v for old, v in node.stats.items()})
                yield Edit("correct", result, for_all_copies=True, key=("stat", key), value=stat.id)
        for key in node.links:
            link = None if entry.links.find(key) else clearly_meant_in(key, entry.links)
            if link and link.id not in node.links:
                result = replace(node, links={link.id if old == key else old: v for old, v in node.links.items()})
                yield Edit("correct", result, for_all_copies=True, key=("link", key), value=link.id)

    def _resizings(self, node: Selection, entry: Entry, allowed: Sequence[Band] | None) -> Iterator[Edit]:
        """Yields the changes of size. A size that is missing or not offered is a mistake, and changes in all copies."""
        size, default, bounds = node.size, entry.size.default, self.evaluator.bounds
        if size is None and default:
            size = math.floor(default.constant) if isinstance(default.constant, Number) else None
            is_mistake = False
            if size is None and self.only_adds:  # The default is a formula, so it is not known which sizes are larger.
                self.has_unknown_untried_sizes = True
                return
        else:
            bands = allowed or [(low, None if high == math.inf else int(high)) for low, high in bounds.sizes(entry)]
            is_mistake = size is None or not any(in_band(size, band) for band in bands)
        for new in self._sizes_to_try(entry, size or 0, allowed):
            if new != size and not (self.only_adds and (size is None or new < size)):
                if bounds.has_models(entry):
                    yield Edit("resize", replace(node, size=new), for_all_copies=is_mistake, value=new)
                else:
                    yield Edit("resize", replace(node, size=None), for_all_copies=True)

    def new_selections(self, entry: Entry, allowed: Sequence[Band] | None = None) -> Iterator[Selection]:
        """Yields the entry in each size to try. Its default size is left unstated, as a player would leave it."""
        default = entry.size.default
        if default and not default.is_constant:
            yield Selection(id=entry.id)
        for size in self._sizes_to_try(entry, 0, allowed):
            yield Selection(id=entry.id, size=None if default and default.constant == size else size)

    def _checked_sizes(self, unit: Selection, path: tuple[int, ...], entry: Entry) -> Sequence[Band] | None:
        """Asks `check` for the sizes allowed at `path`, if the least size is a formula that reads only this unit."""
        if entry.size.min and not entry.size.min.is_constant:
            unit_entry = self.evaluator.catalog.units.find(unit.id)
            if unit_entry and self.evaluator.dependencies.is_self_contained(unit_entry):
                return self.evaluator.check_alone(unit).sizes.get(path)
        return None

    def _sizes_to_try(self, entry: Entry, current: int, allowed: Sequence[Band] | None) -> Iterator[int]:
        """Yields the entry's sizes, cutting off a range that has no end and sampling a wide one if `gaps` is set."""
        default = entry.size.default.constant if entry.size.default else None
        for low, high in self.evaluator.bounds.sizes(entry):
            least = max(low, allowed[0][0]) if allowed else low
            if high == math.inf:
                high = max(least, current, self.size_ceiling, default if isinstance(default, int) else 0)
                if not allowed and entry.size.min and not entry.size.min.is_constant:
                    high = max(high, _FEW_SIZES)
                    self.has_unknown_untried_sizes = True
                self.untried_sizes.add((entry, int(high) + 1))
            sizes = range(low, min(int(high), limits.COUNT) + 1)
            if self.gaps is None or len(sizes) <= _FEW_SIZES:
                yield from sizes
            else:
                divisors = range(1, _SIZE_STEPS + 1)
                changes = {math.ceil(gap / divisor) for gap in (_SIZE_STEPS, *self.gaps) for divisor in divisors}
                near = {current + sign * change for change in changes for sign in (1, -1)}
                yield from sorted(size for size in {low, least, sizes[-1], *near} if size in sizes)
