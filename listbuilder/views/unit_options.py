"""A unit, a force or the list itself as rows: its size, stats, options, count, force, links, name and notes.

All these are the same kind of thing as an option, so an option that is taken gets the same rows, one step deeper.
"""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from listbuilder import limits
from listbuilder.catalog import Entry
from listbuilder.catalog.stats import describe_valid
from listbuilder.editing import edits, forces
from listbuilder.editing.commands import Add, Remove, SetLink, SetSize, SetStats
from listbuilder.messages import Message, Wording, capitalize, local
from listbuilder.problems import Address
from listbuilder.validator import Fielded, Report
from listbuilder.views.army_list import count_steps, has_forces, label_of, models_text, price_text, removal
from listbuilder.views.catalog import trial_of
from listbuilder.views.descriptions import description, fielded_description
from listbuilder.views.forms import COUNT, NAME, NOTES, SIZE, sizes_hint
from listbuilder.views.menus import NO_FORCE
from listbuilder.views.option_groups import Group, option_groups
from listbuilder.views.problems import ProblemIndex
from listbuilder.views.rows import Ask, Fold, ViewRow, heading

_UNSET = "…"
_LONGEST_VALUE = 14
_MOST_LISTED_SIZES = 4
_LONG_GROUP, _VERY_LONG_GROUP = 8, 13  # A group of the first many options can fold, and of the second starts folded.


def unit_view(report: Report, node: Fielded, folds: Mapping[str, bool] | None = None) -> list[ViewRow]:
    """Returns the rows of a unit, a force or `report.root`. `folds` has the latest `Fold` of each group."""
    view = _UnitView(report, folds or {})
    return list(view.rows(node) if node.address else view.list_rows())


class _UnitView:
    def __init__(self, report: Report, folds: Mapping[str, bool]) -> None:
        self._report = report
        self._folds = folds
        self._language = report.language
        self._problems = ProblemIndex(report)

    def list_rows(self) -> Iterator[ViewRow]:
        yield from self._option_groups(self._report.root, 0)
        yield from self._force_button(self._report.root)

    def rows(self, node: Fielded) -> Iterator[ViewRow]:
        at, is_force = node.address, forces.is_place(node)
        if node.entry is None:
            key = "force" if is_force else "unit"
            yield self._row(node.selection.id, (*at, key), 0, is_unwanted=True, remove=removal(node))
            yield self._row(Message("Replace it…"), (*at, "kind"), 0, role="button", choose=Ask("kind", at))
        yield from self._contents(node, 0)
        yield heading(self._text(Message("Details")))
        if not is_force:
            yield _with_count(self._row(COUNT, (*at, "count"), 0, choose=Ask("count", at)), node)
        if has_forces(self._report) or node.selection.within:
            name = label_of(node.force, self._language) if node.force else node.selection.within or self._text(NO_FORCE)
            # Translators: the label of the force, such as a platoon, that a unit belongs to.
            yield self._row(Message("Stands in"), (*at, "within"), 0, value=_shortened(name), choose=Ask("move", at))
        yield from self._link_rows(node, 0)
        yield from self._name_rows(node, 0)
        if is_force:
            yield from self._force_button(node)

    def _force_button(self, place: Fielded) -> Iterator[ViewRow]:
        if self._report.catalog.forces:
            label, key = self._text(Message("Add a force…")), (*place.address, "add-force")
            yield ViewRow(label, key, "button", choose=Ask("add-force", place.address))

    def _contents(self, node: Fielded, depth: int) -> Iterator[ViewRow]:
        """Yields the rows for the size, the stats and the options of a selection."""
        entry = node.entry
        if entry:
            yield from self._size_rows(node, depth)
        # Stats that must be given come first. Those that may be left blank must not push the options out of view.
        needs_stats = bool(entry and entry.asks)
        if needs_stats:
            yield from self._stat_rows(node, depth)
        yield from self._option_groups(node, depth)
        if not needs_stats:
            yield from self._stat_rows(node, depth)

    def _option_groups(self, holder: Fielded, depth: int) -> Iterator[ViewRow]:
        """Yields all that is on offer to the holder, and then the options of it that the catalog does not know."""
        groups = option_groups(self._report, holder)
        for group in groups:
            rows = list(self._group_rows(holder, group, depth))
            # Within an option, the first few further options need no heading, as they are indented.
            is_plain = depth and group is groups[0] and not group.choice and rows[0].is_folded is None
            yield from rows[1:] if is_plain else rows
        for option in forces.options_of(self._report, holder):
            if option.entry is None:
                row = self._unknown_row(option.selection.id, option.address, depth)
                yield replace(row, choose=Ask("kind", option.address)) if groups else row

    def _size_rows(self, node: Fielded, depth: int) -> Iterator[ViewRow]:
        """Yields a row for each size if there are few, or else one row that steps through them."""
        sizes, place = _listed_sizes(node), (*node.address, "size")
        is_valid = node.size in sizes and place not in self._problems
        if is_valid and len(sizes) == 1:
            return
        if is_valid and depth == 0:
            yield heading(self._text(SIZE))
            hint = self._text(Message("The price includes the options that it has."))
            for size in sizes:
                resize = SetSize(node.address, size)
                row = self._row(models_text(size), (*place, size), 0, hint=hint, choose=resize, trial=resize)
                yield replace(row, is_taken=size == node.size, is_exclusive=True)
            return
        larger, smaller = (SetSize(node.address, _next_size(node, step)) for step in (1, -1))
        row = self._row(SIZE, place, depth, hint=self._text(sizes_hint(node)), choose=Ask("size", node.address))
        yield replace(row, amount=node.size, increase=larger, decrease=smaller, trial=larger)

    def _stat_rows(self, node: Fielded, depth: int) -> Iterator[ViewRow]:
        stats, unshown = self._report.catalog.stats, dict(node.selection.stats)
        asks, blanks = (node.entry.asks, node.entry.blanks) if node.entry else ((), ())
        if (asks or blanks) and depth == 0:
            yield heading(self._text(Message("Stats")))
        for id in dict.fromkeys((*asks, *blanks)):
            key = next(iter(edits.stat_keys(self._report, node, id)), id)
            valid = describe_valid(stats[id], stats)
            needed, optional = Message("Needed: {value}", value=valid), Message("Optional: {value}", value=valid)
            yield self._row(
                capitalize(self._text(stats[id].name)),
                (*node.address, "stats", key),
                depth,
                value=_shortened(local(unshown.pop(key, ""), None)),
                hint=self._text(needed if id in asks else optional),
                choose=Ask("stats", node.address, id),
                remove=SetStats(node.address, ((id, ""),)),
            )
        for key, value in unshown.items():
            yield self._unknown_row(f"{key} = {local(value, None)}", (*node.address, "stats", key), depth)

    def _group_rows(
        self, holder: Fielded, group: Group, depth: int, is_exclusive: bool = False, is_hidden: bool = False
    ) -> Iterator[ViewRow]:
        """Yields a group's heading and members. Within a folded group, all but the options that are taken is hidden."""
        if not is_hidden:
            yield (title := self._group_heading(holder, group, depth))
            is_hidden = bool(title.is_folded)
        is_exclusive = is_exclusive or group.most == 1
        taken = {option.entry for option in forces.options_of(self._report, holder)}
        for member in group.members:
            if isinstance(member, Group):
                yield from self._group_rows(holder, member, depth + (not is_hidden), is_exclusive, is_hidden)
            elif member in taken or not is_hidden:
                yield from self._option_rows(holder, group, member, depth, is_exclusive)

    def _group_heading(self, holder: Fielded, group: Group, depth: int) -> ViewRow:
        row, count = heading(group.title(self._language), group.bounds(self._language), depth), len(group.entries())
        taken = forces.options_of(self._report, holder)
        if count < _LONG_GROUP:
            return replace(row, status="error") if group.needs_a_pick(taken) else row
        is_folded = self._folds.get(group.id, count >= _VERY_LONG_GROUP)
        is_short = is_folded and any(inner.is_short(taken) for inner in group.with_inner_groups())
        return replace(
            row,
            label=f"{row.label} ({count})",
            key=(*holder.address, "fold", group.id),
            status="error" if is_short or group.needs_a_pick(taken) else None,
            hint=self._text(Message("Something must still be picked here. Unfold it to see.")) if is_short else "",
            is_folded=is_folded,
            choose=Fold(group.id, not is_folded),
            increase=Fold(group.id, is_folded=False),
            decrease=Fold(group.id, is_folded=True),
        )

    def _option_rows(
        self, parent: Fielded, group: Group, entry: Entry, depth: int, is_exclusive: bool
    ) -> Iterator[ViewRow]:
        """Yields the offer of an option or, once it is taken, each selection of it with that selection's contents."""
        key = (*parent.address, parent.selection.id, entry.id, group.id)
        taken = [option for option in forces.options_of(self._report, parent) if option.entry is entry]
        add = Add(parent.address, entry.id)
        name = self._text(parent.name_of(entry))
        plain = ViewRow(name, (*key, 0), depth=depth, hint=description(self._report, entry))
        plain = replace(plain, is_taken=bool(taken), is_exclusive=is_exclusive)
        if not taken or taken[0].is_implied:
            unit = parent.unit.entry
            subject = f"{unit.id}/{entry.id}" if unit and unit.is_unit else ""
            if taken and entry.offers:
                plain = replace(plain, hint=self._text(Message("It is the default. Take it to see its own options.")))
            yield replace(plain, subject=subject, choose=add, increase=add, trial=trial_of(self._report, parent, add))
            return
        most = parent.allowance(entry)[1]
        may_repeat = (most is None or most > 1) and not is_exclusive
        for number, option in enumerate(taken):
            remove, price = Remove(option.address), price_text(option.line_total)
            row = replace(plain, key=(*key, number), place=option.address, value=price, choose=remove, remove=remove)
            row = replace(row, hint=row.hint or fielded_description(self._report, option))
            yield self._problems.mark(_with_count(row, option) if may_repeat or option.count > 1 else row)
            if len(option.address) // 2 < limits.NESTING:
                yield from self._contents(option, depth + 1)
            yield from self._link_rows(option, depth + 1)
            # In BattleScribe data every model is an option, and a row for each name would crowd out the gear.
            is_member = option.size and option.count == 1 and not self._report.catalog.has_opaque_rules
            if option.selection.name or option.selection.notes or is_member:
                yield from self._name_rows(option, depth + 1)
        if may_repeat and (entry.asks or entry.blanks or _can_vary(taken[0]) or len(_listed_sizes(taken[0])) != 1):
            # Translators: this button adds the same member to a unit again, so that it can be equipped differently.
            label = self._text(Message("Another line"))
            hint = self._text(Message("Adds {name} with other options than those above.", name=name))
            yield ViewRow(label, (*key, "another"), "button", depth + 1, hint=hint, choose=add, trial=add)

    def _link_rows(self, node: Fielded, depth: int) -> Iterator[ViewRow]:
        unshown = dict(node.selection.links)
        for link in node.entry.links.values() if node.entry and node is node.unit else ():
            key = next(iter(edits.link_keys(node, link)), link.id)
            yield self._row(
                link.name,
                (*node.address, "links", key),
                depth,
                value=_shortened(unshown.pop(key, "")),
                hint=self._text(link.reason),
                choose=Ask("link", node.address, link.id),
                remove=SetLink(node.address, link.id, None),
            )
        for key, name in unshown.items():
            yield self._unknown_row(f"{key} → {name}", (*node.address, "links", key), depth)

    def _name_rows(self, node: Fielded, depth: int) -> Iterator[ViewRow]:
        at, name, notes = node.address, node.selection.name or "", node.selection.notes or ""
        hint = self._text(Message("This is printed on the roster and on the card."))
        yield self._row(NAME, (*at, "name"), depth, value=_shortened(name), hint=hint, choose=Ask("name", at))
        if notes or depth == 0:
            row = self._row(NOTES, (*at, "notes"), depth, value=_shortened(notes), hint=notes or hint)
            yield replace(row, choose=Ask("notes", at))

    def _row(self, label: Wording, place: Address, depth: int, **fields: Any) -> ViewRow:
        """Returns the row for one part of the list, marked with that part's worst problem."""
        return self._problems.mark(ViewRow(self._text(label), place, depth=depth, place=place, **fields))

    def _unknown_row(self, label: str, place: Address, depth: int) -> ViewRow:
        return self._row(label, place, depth, is_unwanted=True, remove=Remove(place))

    def _text(self, wording: Wording) -> str:
        return local(wording, self._language)


def _with_count(row: ViewRow, node: Fielded) -> ViewRow:
    more, fewer = count_steps(node)
    return replace(row, amount=node.count, increase=more, decrease=fewer, trial=more)


def _can_vary(node: Fielded) -> bool:
    """Tells whether the player has a say in any of its options, at any depth."""
    offered = filter(node.offers, node.entry.options.values() if node.entry else ())
    return any(least != most for least, most in map(node.allowance, offered)) or any(map(_can_vary, node.options))


def _listed_sizes(node: Fielded) -> list[int]:
    """Returns the sizes that a unit or an option may have, or nothing if they are too many to list."""
    if any(most is None or most - least >= _MOST_LISTED_SIZES for least, most in node.sizes):
        return []
    sizes = [size for least, most in node.sizes for size in range(least, (most or 0) + 1)]
    return sizes if len(sizes) <= _MOST_LISTED_SIZES else []


def _next_size(node: Fielded, step: int) -> int:
    """Returns the nearest allowed size in the step's direction, or the nearest of all if there is none that way."""
    wanted = node.size + step
    nearest = (max(least, min(wanted, limits.COUNT if most is None else most)) for least, most in node.sizes)
    allowed = sorted(nearest, key=lambda size: ((size - node.size) * step <= 0, abs(size - node.size)))
    return min(allowed[0], limits.COUNT) if allowed else node.size


def _shortened(value: str) -> str:
    return (value or _UNSET) if len(value) <= _LONGEST_VALUE else f"{value[: _LONGEST_VALUE - 1]}…"
