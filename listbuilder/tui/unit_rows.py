"""The rows of the unit pane. A unit and an option are one kind of thing, so the same rows serve at every depth."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import TYPE_CHECKING, Any

from listbuilder import limits
from listbuilder.catalog import Choice, Entry
from listbuilder.catalog.sizes import describe_sizes
from listbuilder.editing import edits
from listbuilder.editing.previews import Preview, listed_sizes, preview, preview_adding
from listbuilder.numbers import show_number
from listbuilder.problems import Address
from listbuilder.roster import Roster
from listbuilder.tui import unit_dialogs as ask
from listbuilder.tui.pane import flagged, price_text
from listbuilder.tui.row import NEVER, UNSET, Row, heading
from listbuilder.validator import Fielded
from listbuilder.validator.options import allowance

if TYPE_CHECKING:
    from listbuilder.tui.editor import Editor


class UnitRows:
    def __init__(self, editor: "Editor") -> None:
        self.editor = editor
        self.report = editor.report
        self.language = editor.report.language
        self.keys: dict[Address, object] = {}  # The row for each place that a problem may name.

    def of_unit(self, unit: Fielded) -> Iterator[Row]:
        if unit.entry is None:
            row = Row(
                unit.selection.id, (unit.address, "unknown"), is_stray=True, remove=self.editor.action_remove_unit
            )
            yield self._placed(row, (*unit.address, "unit"))
            yield Row("Replace it…", (unit.address, "replace"), "button", choose=partial(ask.kind, self.editor, unit))
        yield from self._of(unit, 0)
        yield heading("Details")
        row = Row("Count", (unit.address, "count"), hint="How many of this unit the list has. Enter lets you type it.")
        yield self._counting(row, unit, partial(ask.number, self.editor, unit, "count"))
        yield from self._link_rows(unit)
        yield from self._text_rows(unit, 0)

    def _of(self, node: Fielded, indent: int) -> Iterator[Row]:
        entry = node.entry
        if entry:
            yield from self._size_rows(node, indent)
        # Stats that must be given come first. Those that may be left blank must not push the options out of view.
        asks = bool(entry and entry.asks)
        if asks:
            yield from self._stat_rows(node, indent)
        is_titled = indent > 0
        for offer in dict.fromkeys(entry.offers if entry else ()):
            if isinstance(offer, Choice):
                yield from self._choice_rows(node, offer, indent)
                is_titled = False
            else:
                if not is_titled:
                    yield heading("Options", indent=indent)
                yield from self._option_rows(node, offer, indent, is_exclusive=False)
                is_titled = True
        for option in node.options:
            if option.entry is None:
                row = self._stray(option.selection.id, option.address, indent, partial(self._without, option))
                row.choose = partial(ask.kind, self.editor, option) if entry and entry.options else None
                yield row
        if not asks:
            yield from self._stat_rows(node, indent)

    def _size_rows(self, node: Fielded, indent: int) -> Iterator[Row]:
        sizes, place = listed_sizes(node), (*node.address, "size")
        if sizes == [node.size] and place not in self.editor.problems_at:
            return
        if len(sizes) > 1 and not indent and node.size in sizes and place not in self.editor.problems_at:
            yield heading("Size")
            for size in sizes:
                resize = partial(self._changed, node, size=size)
                row = Row(f"{size} model{'s' * (size != 1)}", (place, size), mark=_mark(size == node.size, True))
                row.choose, row.trial = self._applying(resize), self._trying(resize, node)
                row.hint = "Its price with the options that it has."
                yield row
            return
        row = Row(
            "Size", place, amount=str(node.size), indent=indent, choose=partial(ask.number, self.editor, node, "size")
        )
        row.hint = f"Models in one: {describe_sizes(node.sizes) or 'none is allowed'}. Enter lets you type it."
        row.step = lambda step: self.editor.apply(self._changed(node, size=_next_size(node, step)))
        row.trial = self._trying(lambda: self._changed(node, size=_next_size(node, 1)), node)
        yield self._placed(row, place)

    def _stat_rows(self, node: Fielded, indent: int) -> Iterator[Row]:
        catalog, given = self.report.catalog, dict(node.selection.stats)
        open_stats = dict.fromkeys((*node.entry.asks, *node.entry.blanks) if node.entry else ())
        if open_stats and not indent:
            yield heading("Stats")
        for id in open_stats:
            key = next(iter(edits.stat_keys(node, id)), id)
            row = Row(ask.stat_label(catalog.stats[id], self.language), (node.address, "stats", id), indent=indent)
            row.value = _short(ask.written(given.pop(key, ""))) or UNSET
            optional = "" if node.entry and id in node.entry.asks else ", if you like"
            row.hint = f"Enter fills it in{optional}: {ask.stat_help(self.report, id)}."
            row.choose = partial(ask.stats, self.editor, node, id)
            row.remove = self._applying(partial(edits.set_stats, self.report, node, {id: ""}))
            yield self._placed(row, (*node.address, "stats", key))
        for key, value in given.items():
            rest = {other: kept for other, kept in node.selection.stats.items() if other != key}
            label, place = f"{key} = {ask.written(value)}", (*node.address, "stats", key)
            yield self._stray(label, place, indent, partial(self._changed, node, stats=rest))

    def _choice_rows(self, node: Fielded, choice: Choice, indent: int) -> Iterator[Row]:
        least, most = allowance(node, choice)
        if most is None:
            bounds = f"{show_number(least)}+" if least else ""
        else:
            bounds = show_number(most) if least == most else f"{show_number(least)}–{show_number(most)}"
        yield heading(choice.name.local(self.language), bounds and f"pick {bounds}", indent)
        for entry in choice.options.values():
            yield from self._option_rows(node, entry, indent, is_exclusive=most == 1)

    def _option_rows(self, parent: Fielded, entry: Entry, indent: int, is_exclusive: bool) -> Iterator[Row]:
        name, key = entry.name.local(self.language), (parent.address, parent.entry, entry)
        taken = [option for option in parent.options if option.entry is entry]
        add = self._applying(partial(edits.add, self.report, parent, entry))
        offer = Row(name, (*key, 0), mark=_mark(bool(taken), is_exclusive), indent=indent, hint=self._about(entry))
        offer.choose, offer.trial = add, partial(preview_adding, self.report, parent, entry)
        if not taken or taken[0].is_implied:
            offer.step = lambda step: add() if step > 0 else None
            if never := self.editor.never_legal.get(f"{parent.unit.entry and parent.unit.entry.id}/{entry.id}"):
                offer.flag, offer.hint = NEVER, never
            yield offer
            return
        most = allowance(parent, entry)[1]
        repeats = most is None or most > 1
        for number, option in enumerate(taken):
            remove = self._applying(partial(self._without, option))
            row = Row(name, (*key, number), "strong", offer.mark, "good", indent=indent, hint=offer.hint)
            row.choose = row.remove = remove
            row.value = price_text(option.count * option.totals[self.report.catalog.resource.id])
            if repeats or option.count > 1:
                self._counting(row, option, remove)
            yield self._placed(row, option.address)
            if len(option.address) // 2 < limits.NESTING:
                yield from self._of(option, indent + 1)
            yield from self._stray_links(option, dict(option.selection.links), indent + 1)
            if option.selection.name or option.selection.notes or (option.size and option.count == 1):
                yield from self._text_rows(option, indent + 1)
        can_differ = entry.offers or entry.asks or entry.blanks or len(listed_sizes(taken[0])) != 1
        if repeats and can_differ:
            offer.label, offer.key, offer.mark, offer.tone = "Another line", (*key, "another"), "+", "quiet"
            offer.indent, offer.hint = indent + 1, f"Adds {name} with other options than those above."
            yield offer

    def _link_rows(self, unit: Fielded) -> Iterator[Row]:
        given = dict(unit.selection.links)
        for link in unit.entry.links.values() if unit.entry else ():
            key = next(iter(edits.link_keys(unit, link)), link.id)
            row = Row(link.name.local(self.language), (unit.address, link), value=_short(given.pop(key, "")) or UNSET)
            row.hint = f"Enter picks the unit that it links to. {link.reason.local(self.language)}"
            row.choose = partial(ask.link, self.editor, unit, link)
            row.remove = self._applying(partial(edits.set_link, self.report, unit, link, None))
            self.keys.setdefault((*unit.address, "links"), row.key)
            yield self._placed(row, (*unit.address, "links", key))
        yield from self._stray_links(unit, given, 0)

    def _stray_links(self, node: Fielded, strays: dict[str, str], indent: int) -> Iterator[Row]:
        for key, name in strays.items():
            rest = {other: kept for other, kept in node.selection.links.items() if other != key}
            place = (*node.address, "links", key)
            yield self._stray(f"{key} → {name}", place, indent, partial(self._changed, node, links=rest))

    def _text_rows(self, node: Fielded, indent: int) -> Iterator[Row]:
        selection = node.selection
        row = Row("Name", (node.address, "name"), value=_short(selection.name or UNSET), indent=indent)
        row.hint, row.choose = "A name of its own, for the roster and its card.", partial(ask.name, self.editor, node)
        yield row
        if selection.notes or not indent:
            row = Row("Notes", (node.address, "notes"), value=_short(selection.notes or UNSET), indent=indent)
            row.hint, row.choose = selection.notes or "Printed on its card.", partial(ask.notes, self.editor, node)
            yield row

    def _counting(self, row: Row, node: Fielded, choose: Callable[[], object]) -> Row:
        row.amount, row.choose, row.step = str(node.count), choose, partial(self.editor.step_count, node)
        row.trial = self._trying(partial(self._changed, node, count=node.count + 1), node)
        return row

    def _stray(self, label: str, place: Address, indent: int, without: Callable[[], Roster]) -> Row:
        row = Row(label, place, "error", indent=indent, is_stray=True, remove=self._applying(without))
        return self._placed(row, place)

    def _placed(self, row: Row, place: Address) -> Row:
        self.keys[place] = row.key
        return flagged(row, self.editor.problems_at.get(place, []))

    def _about(self, entry: Entry) -> str:
        gear = (self.report.catalog.gear[id] for id in entry.gear)
        parts = [
            entry.text.local(self.language),
            *(f"{item.name.local(self.language)}: {self._figures(item.stats)}." for item in gear if item.stats),
            *(f"{use.title(self.language)}: {use.rule.text.local(self.language)}" for use in entry.rules),
        ]
        return " ".join(filter(None, parts)) or "Enter or a click takes it, or gives it up."

    def _figures(self, values: Any) -> str:
        stats = [stat for id in values if (stat := self.report.catalog.stats[id]).placement != "hidden"]
        return ", ".join(f"{s.name.local(self.language)} {s.show(values[s.id], self.language)}" for s in stats)

    def _changed(self, node: Fielded, **fields: Any) -> Roster:
        return edits.change(self.report.roster, node.address, **fields)

    def _without(self, node: Fielded) -> Roster:
        return edits.remove(self.report.roster, node.address)

    def _applying(self, edit: Callable[[], Roster]) -> Callable[[], None]:
        return lambda: self.editor.apply(edit())

    def _trying(self, edit: Callable[[], Roster], node: Fielded) -> Callable[[], Preview]:
        return lambda: preview(self.report, edit(), node.address)


def _next_size(node: Fielded, step: int) -> int:
    """The nearest allowed size in that direction. At the end it stays; any size can still be typed."""
    wanted = node.size + step
    nearest = (max(least, min(wanted, limits.COUNT if most is None else most)) for least, most in node.sizes)
    allowed = sorted(nearest, key=lambda size: ((size - node.size) * step <= 0, abs(size - node.size)))
    return min(allowed[0], limits.COUNT) if allowed else node.size


def _mark(is_taken: bool, is_exclusive: bool) -> str:
    return ("(•)" if is_taken else "( )") if is_exclusive else "[x]" if is_taken else "[ ]"


def _short(text: str) -> str:
    return text if len(text) <= 14 else f"{text[:13]}…"
