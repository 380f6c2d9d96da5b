"""One unit as rows: its size, stats, options, count, links, name and notes.

A unit and an option are the same kind of thing, so an option that is taken gets the same rows, one step deeper.
"""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from listbuilder import limits
from listbuilder.catalog import Choice, Entry
from listbuilder.catalog.formulas import Value
from listbuilder.catalog.stats import describe_valid
from listbuilder.editing import edits
from listbuilder.editing.commands import Add, Remove, SetLink, SetSize, SetStats
from listbuilder.messages import Message, Wording, capitalize, local
from listbuilder.numbers import show_number
from listbuilder.problems import Address
from listbuilder.validator import Fielded, Report
from listbuilder.views.army_list import count_steps, models, price_text
from listbuilder.views.forms import COUNT, NAME, NOTES, SIZE, allowed_sizes
from listbuilder.views.problems import ProblemIndex
from listbuilder.views.rows import Ask, ViewRow, heading

_UNSET = "…"
_LONGEST_VALUE = 14
_MOST_LISTED_SIZES = 4


def unit_view(report: Report, unit: Fielded) -> list[ViewRow]:
    return list(_UnitView(report).unit_rows(unit))


class _UnitView:
    def __init__(self, report: Report) -> None:
        self._report = report
        self._language = report.language
        self._problems = ProblemIndex(report)

    def unit_rows(self, unit: Fielded) -> Iterator[ViewRow]:
        at = unit.address
        if unit.entry is None:
            yield self._row(unit.selection.id, (*at, "unit"), 0, is_unwanted=True, remove=Remove(at))
            yield self._row(Message("Replace it…"), (*at, "kind"), 0, role="button", choose=Ask("kind", at))
        yield from self._contents(unit, 0)
        yield heading(self._text(Message("Details")))
        yield _with_count(self._row(COUNT, (*at, "count"), 0, choose=Ask("count", at)), unit)
        yield from self._link_rows(unit, 0)
        yield from self._name_rows(unit, 0)

    def _contents(self, node: Fielded, depth: int) -> Iterator[ViewRow]:
        """Yields the rows for the size, the stats and the options of a unit or an option."""
        entry = node.entry
        if entry:
            yield from self._size_rows(node, depth)
        # Stats that must be given come first. Those that may be left blank must not push the options out of view.
        needs_stats = bool(entry and entry.asks)
        if needs_stats:
            yield from self._stat_rows(node, depth)
        needs_heading = depth == 0
        for offer in dict.fromkeys(entry.offers if entry else ()):
            if isinstance(offer, Choice):
                yield from self._choice_rows(node, offer, depth)
            else:
                if needs_heading:
                    yield heading(self._text(Message("Options")), depth=depth)
                yield from self._option_rows(node, offer, depth, is_exclusive=False)
            needs_heading = isinstance(offer, Choice)
        for option in node.options:
            if option.entry is None:
                row = self._unknown_row(option.selection.id, option.address, depth)
                yield replace(row, choose=Ask("kind", option.address)) if entry and entry.options else row
        if not needs_stats:
            yield from self._stat_rows(node, depth)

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
                row = self._row(models(size), (*place, size), 0, hint=hint, choose=resize, trial=resize)
                yield replace(row, is_taken=size == node.size, is_exclusive=True)
            return
        larger, smaller = (SetSize(node.address, _next_size(node, step)) for step in (1, -1))
        row = self._row(SIZE, place, depth, hint=self._text(allowed_sizes(node)), choose=Ask("size", node.address))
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

    def _choice_rows(self, node: Fielded, choice: Choice, depth: int) -> Iterator[ViewRow]:
        least, most = node.allowance(choice)
        if most is None:
            number = f"{show_number(least)}+" if least else ""
        else:
            number = show_number(most) if least == most else f"{show_number(least)}–{show_number(most)}"
        # Translators: how many options of a choice to take. The number may be "1", "0–2" or "1+".
        bounds = self._text(Message("pick {number}", number=number)) if number else ""
        yield heading(self._text(choice.name), bounds, depth)
        for entry in choice.options.values():
            yield from self._option_rows(node, entry, depth, is_exclusive=most == 1)

    def _option_rows(self, parent: Fielded, entry: Entry, depth: int, is_exclusive: bool) -> Iterator[ViewRow]:
        """Yields the offer of an option or, once it is taken, each selection of it with that selection's contents."""
        key = (*parent.address, parent.selection.id, entry.id)
        taken = [option for option in parent.options if option.entry is entry]
        add = Add(parent.address, entry.id)
        plain = ViewRow(self._text(entry.name), (*key, 0), depth=depth, hint=self._description(entry))
        plain = replace(plain, is_taken=bool(taken), is_exclusive=is_exclusive)
        if not taken or taken[0].is_implied:
            subject = f"{parent.unit.entry.id}/{entry.id}" if parent.unit.entry else ""
            yield replace(plain, subject=subject, choose=add, increase=add, trial=add)
            return
        most = parent.allowance(entry)[1]
        may_repeat = most is None or most > 1
        for number, option in enumerate(taken):
            remove, price = Remove(option.address), price_text(option.line_total)
            row = replace(plain, key=(*key, number), place=option.address, value=price, choose=remove, remove=remove)
            yield self._problems.mark(_with_count(row, option) if may_repeat or option.count > 1 else row)
            if len(option.address) // 2 < limits.NESTING:
                yield from self._contents(option, depth + 1)
            yield from self._link_rows(option, depth + 1)
            if option.selection.name or option.selection.notes or (option.size and option.count == 1):
                yield from self._name_rows(option, depth + 1)
        if may_repeat and (entry.offers or entry.asks or entry.blanks or len(_listed_sizes(taken[0])) != 1):
            # Translators: this button adds the same member to a unit again, so that it can be equipped differently.
            label = self._text(Message("Another line"))
            hint = self._text(Message("Adds {name} with other options than those above.", name=entry.name))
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

    def _description(self, entry: Entry) -> str:
        """Returns an option's text, the stats of its gear, and its rules."""
        gear = (self._report.catalog.gear[id] for id in entry.gear)
        parts = [
            self._text(entry.text),
            *(f"{self._text(item.name)}: {self._stat_line(item.stats)}." for item in gear if item.stats),
            *(f"{use.title(self._language)}: {self._text(use.rule.text)}" for use in entry.rules),
        ]
        return " ".join(filter(None, parts))

    def _stat_line(self, values: Mapping[str, Value]) -> str:
        stats = [stat for id in values if (stat := self._report.catalog.stats[id]).placement != "hidden"]
        return ", ".join(f"{self._text(stat.name)} {stat.show(values[stat.id], self._language)}" for stat in stats)

    def _text(self, wording: Wording) -> str:
        return local(wording, self._language)


def _with_count(row: ViewRow, node: Fielded) -> ViewRow:
    more, fewer = count_steps(node)
    return replace(row, amount=node.count, increase=more, decrease=fewer, trial=more)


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
