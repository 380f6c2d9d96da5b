"""The options on a card of the reference deck. Each is priced by checking the unit with it and without it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import zip_longest
from typing import NamedTuple

from listbuilder import limits
from listbuilder.catalog.model import Catalog, Choice, Entry, Gear
from listbuilder.catalog.sizes import Band
from listbuilder.editing.edits import add, change, fielded_at, recheck
from listbuilder.numbers import Number, exact, show_number
from listbuilder.printing import describing as say
from listbuilder.printing.blocks import Block, Paragraph, Row, Table, joined, times
from listbuilder.printing.words import Voice
from listbuilder.validator import Fielded, Report
from listbuilder.validator.options import allowance


class _Taken(NamedTuple):
    report: Report  # Of a list of one unit, with the option in it.
    node: Fielded
    added: Mapping[str, Number]  # To the unit's cost.


def allowed(catalog: Catalog, entries: Iterable[Entry]) -> list[Entry]:
    return [entry for entry in entries if catalog.banned.isdisjoint((entry.id, *entry.tags))]


def resized(report: Report, size: int) -> Report:
    [unit] = report.units
    return report if size == unit.size else recheck(report, change(report.roster, unit.address, size=size))


def show_bands(bands: Iterable[Band]) -> str:
    """`5 / 10`, `2–3`, `2+`."""
    return " / ".join(
        f"{low}+" if high is None else str(low) if low == high else f"{low}–{high}" for low, high in bands
    )


def offer_blocks(voice: Voice, sized: Sequence[Report], entry: Entry) -> Iterator[Block]:
    """A table for the options that stand alone, and one for each choice. `sized` has the unit in each of its sizes."""
    seen = {entry}
    groups: list[tuple[Choice | None, Iterable[Entry]]] = [(None, [o for o in entry.offers if isinstance(o, Entry)])]
    for choice, options in (*groups, *((choice, choice.options.values()) for choice in entry.choices)):
        rows = tuple(_row(voice, sized, option, choice, seen) for option in allowed(voice.catalog, options))
        name = f"{voice.label(choice)} ({_bounds(sized[0].units[0], choice)})" if choice else voice.word("options")
        if any(row.cells[1] or row.notes or row.detail for row in rows):
            yield Table((name, ""), rows, is_ledger=True)
        elif rows:
            yield say.labelled(name, ", ".join(row.cells[0] for row in rows))


def _bounds(parent: Fielded, offer: Entry | Choice) -> str:
    least, most = allowance(parent, offer)
    return show_bands([(int(least), None if most is None else int(most))])


def _take(report: Report, parent: Fielded, option: Entry) -> _Taken:
    """An option that is required is there already, and shows what one more would add."""
    if present := next((node for node in parent.options if node.entry is option and not node.is_implied), None):
        return _Taken(report, present, present.totals)
    after = recheck(report, add(report, parent, option))
    node = next(node for node in fielded_at(after, parent.address).options if node.entry is option)
    added = {id: exact(Fraction(after.totals[id] - cost, parent.copies)) for id, cost in report.totals.items()}
    return _Taken(after, node, added)


def _row(voice: Voice, sized: Sequence[Report], option: Entry, choice: Choice | None, seen: set[Entry]) -> Row:
    [unit] = sized[0].units
    taken = _take(sized[0], unit, option)
    name, node = voice.name(option), taken.node
    if node.models > 1 or node.sizes not in ([], [(0, 0)], [(1, 1)]):
        name += f" ({show_bands(node.sizes) if node.size else node.models})"
    if (bounds := _bounds(unit, option)) not in ("0–1", "0+"):
        name += f" × {bounds}"
    if choice and choice.default is option:
        name += f" ({voice.word('default')})"
    prices = [_price_over(voice, report, band, option) for report, band in zip_longest(sized, unit.sizes)]
    price = " / ".join(each or "0" for each in prices) if len(set(prices)) > 1 else prices[0]
    reason = voice.text(option.reason)
    gives = joined(*_gives(voice, node, option), voice.text(option.text)) + (f" ({reason})" if reason else "")
    return Row((name, price), say.stated(*_nested(voice, taken, seen)), gives.strip())


def _price_over(voice: Voice, report: Report, band: Band | None, option: Entry) -> str:
    """`+10–30` where it grows with the unit's size."""
    least, most = band or (0, 0)
    ends = [report] if least == most else [report, resized(report, most or least + 1)]
    first, *last = dict.fromkeys(_price(voice, _take(end, end.units[0], option)) for end in ends)
    return f"{first or 0}–{last[0].removeprefix('+') if most else '…'}" if last else first


def _price(voice: Voice, taken: _Taken) -> str:
    resources = voice.catalog.resources
    return ", ".join(
        say.signed(cost) + ("" if id == voice.catalog.resource.id else f" {voice.name(resources[id])}")
        for id, cost in voice.prices(taken.added).items()
        if cost
    )


def _gives(voice: Voice, node: Fielded, option: Entry) -> Iterator[str]:
    catalog, parent = voice.catalog, node.parent
    assert parent
    yield from (say.stats_in_a_line(voice, say.shown_stats(voice, node.stats, place)) for place in ("row", "line"))
    yield from (_gear(voice, node, catalog.gear[id], len(option.gear) == 1) for id in option.gear)
    if option.replaces:
        yield f"{voice.word('replaces')} {', '.join(voice.name(catalog.gear[id]) for id in option.replaces)}"
    for id, changed in parent.changes.items():
        stat = catalog.stats[id]
        if option.name in changed.causes and stat.placement != "hidden":
            yield f"{voice.label(stat)} → {stat.show(parent.stats.get(id), voice.language) or '–'}"
    namesakes = [use for use in node.rules if use.title(voice.language) == voice.name(option)]
    yield from (voice.text(use.rule.text) for use in namesakes)
    yield voice.rule_names(use for use in node.rules if use not in namesakes)


def _gear(voice: Voice, node: Fielded, gear: Gear, is_only: bool) -> str:
    unit, shown = node.unit, say.shown_stats(voice, gear.stats, "row")
    # The card's own gear table may label these same stats, in the same order.
    labelled = {stat for id in unit.entry.gear for stat in voice.catalog.gear[id].stats} if unit.entry else set()
    stats = ", ".join(shown.values()) if labelled == set(gear.stats) else say.stats_in_a_line(voice, shown)
    details = joined(stats, say.gear_details(voice, gear))
    amount = node.gear.get(gear.id, 1)
    name = times(1 if amount == unit.models else show_number(amount), voice.name(gear))
    if is_only and name == voice.name(gear) and (details or name == node.kind_name(voice.language)):
        return details
    return f"{name} ({details})" if details else name


def _nested(voice: Voice, holder: _Taken, seen: set[Entry], depth: int = 0) -> Iterator[Paragraph]:
    """The options of an option. Deeper ones are listed once a card, as definitions may be shared without end."""
    report, node, _ = holder
    assert node.entry
    seen.add(node.entry)
    options = [_take(report, node, option) for option in allowed(voice.catalog, node.entry.options.values())]
    names = (f"{each.node.kind_name(voice.language)} {_price(voice, each)}".strip() for each in options)
    yield say.labelled(node.kind_name(voice.language) if depth else voice.word("options"), ", ".join(names))
    for each in options:
        if each.node.entry not in seen and depth < limits.NESTING - 2:
            yield from _nested(voice, each, seen, depth + 1)
