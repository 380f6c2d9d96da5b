"""A game's reference deck: a card for every unit, with its sizes, options and prices as `check` finds them."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest

from listbuilder.catalog.fields import Band
from listbuilder.catalog.model import Catalog, Choice, Entry
from listbuilder.editing.edits import add, change, fielded_at, recheck
from listbuilder.files import limits
from listbuilder.numbers import Number
from listbuilder.printing import describing as say
from listbuilder.printing.blocks import BLANK, Block, Card, Paragraph, Row, Table, joined
from listbuilder.printing.cards import gear_table, profile, rule_texts, tick_boxes
from listbuilder.printing.words import Voice
from listbuilder.roster import Roster
from listbuilder.validator import Fielded, Report, check
from listbuilder.validator.options import allowance

_COSTS_IN_A_HEAD = 2  # A unit with more sizes gets a table of them.


def deck_cards(catalog: Catalog, language: str | None) -> list[Card]:
    voice = Voice(catalog, language)
    empty = check(Roster(limit=max(catalog.resource.limits, default=None)), catalog, language=language)
    cards = [_card(voice, recheck(empty, add(empty, empty.root, entry))) for entry in _allowed(catalog, catalog.units)]
    return sorted(cards, key=lambda card: card.category.number if card.category else len(catalog.tags))


def _allowed(catalog: Catalog, entries: dict[str, Entry]) -> list[Entry]:
    return [entry for entry in entries.values() if catalog.banned.isdisjoint((entry.id, *entry.tags))]


def _card(voice: Voice, report: Report) -> Card:
    [unit], resource = report.units, voice.catalog.resource
    assert unit.entry
    sized = [_resized(report, unit, least) for least, _ in unit.sizes] or [report]  # At the least of each band.
    is_fixed = all(least == most for least, most in unit.sizes)
    has_one_size = is_fixed and len(sized) == 1
    models = say.models_of(unit) if has_one_size else _sizes(unit)
    costs = [say.cost_of(each.units[0], resource.id) for each in sized]
    is_brief = is_fixed and len(costs) <= _COSTS_IN_A_HEAD
    cost = " / ".join(costs) if is_brief else f"{costs[0]}+"
    counts_models = bool(resource.cost) and costs[0] == say.models_of(sized[0].units[0])
    if counts_models:
        cost = "" if models == "0" else models
    others = voice.amounts(_prices(voice, unit, but=resource.id))
    # Gear that every model carries has no number, as that depends on the size.
    gear = {id: 1 if n == unit.models and not has_one_size else n for id, n in say.gear_of(unit).items()}
    blocks: tuple[Block, ...] = (
        *say.stated(Paragraph(voice.text(unit.entry.text), tone="quiet")),
        *profile(voice, unit, "" if counts_models else models),
        *(say.field(voice.label(link), BLANK) for link in unit.entry.links.values()),
        *gear_table(voice, say.gear_names(voice, gear)),
        *(() if has_one_size or (is_brief and not others) else _size_table(voice, unit, sized)),
        *_offers(voice, sized, unit.entry),
        *rule_texts(voice, unit),
        *(tick_boxes(voice, unit, 1) if has_one_size and unit.models else ()),
    )
    return Card(
        title=voice.name(unit.entry),
        subtitle=joined(*others) if has_one_size else "",
        cost=cost,
        cost_name=cost and voice.text(resource.singular if cost == "1" else resource.name),
        category=voice.category(unit.entry),
        blocks=blocks,
    )


def _resized(report: Report, unit: Fielded, size: int) -> Report:
    return report if size == unit.size else recheck(report, change(report.roster, unit.address, size=size))


def _sizes(node: Fielded) -> str:
    return " / ".join(_band(least, most) for least, most in node.sizes)


def _band(least: int, most: int | None) -> str:
    return f"{least}+" if most is None else str(least) if least == most else f"{least}–{most}"


def _prices(voice: Voice, node: Fielded, but: str = "") -> dict[str, Number]:
    """Without the resources that only count models."""
    return {id: cost for id, cost in node.totals.items() if id != but and not voice.catalog.resources[id].cost}


def _size_table(voice: Voice, unit: Fielded, sized: Sequence[Report]) -> Iterator[Table]:
    """A band whose price grows with the size shows its first sizes and its last."""
    rows = []
    for (least, most), report in zip(unit.sizes, sized, strict=False):
        sizes = sorted({least, least + (least != most), most or least})
        units = (_resized(report, report.units[0], size).units[0] for size in sizes)
        prices = [joined(*voice.amounts(_prices(voice, each))) for each in units]
        if len(set(prices)) > 1:
            rows += [Row((str(size), price)) for size, price in zip(sizes, prices, strict=True)]
        elif prices[0]:
            rows.append(Row((_band(least, most), prices[0])))
    if rows:
        yield Table((voice.word("size"), ""), tuple(rows), is_ledger=True)


def _offers(voice: Voice, sized: Sequence[Report], entry: Entry) -> Iterator[Block]:
    """A table for each choice, and one for the options that stand alone."""
    seen = {entry}
    alone = {offer.id: offer for offer in entry.offers if isinstance(offer, Entry)}
    groups: list[tuple[Choice | None, dict[str, Entry]]] = [(None, alone), *((c, c.options) for c in entry.choices)]
    for choice, options in groups:
        rows = tuple(_option_row(voice, sized, option, choice, seen) for option in _allowed(voice.catalog, options))
        name = f"{voice.label(choice)} ({_bounds(sized[0].units[0], choice)})" if choice else voice.word("options")
        if any(row.cells[1] or row.notes or row.detail for row in rows):
            yield Table((name, ""), rows, is_ledger=True)
        elif rows:
            yield say.labelled(name, ", ".join(row.cells[0] for row in rows))


def _bounds(parent: Fielded, offer: Entry | Choice) -> str:
    least, most = allowance(parent, offer)
    return _band(int(least), None if most is None else int(most))


def _taken(report: Report, parent: Fielded, option: Entry) -> tuple[Report, Fielded]:
    """The list with the option in it, and the option there."""
    if not any(node.entry is option and not node.is_implied for node in parent.options):
        report = recheck(report, add(report, parent, option))
    return report, next(node for node in fielded_at(report, parent.address).options if node.entry is option)


def _option_row(voice: Voice, sized: Sequence[Report], option: Entry, choice: Choice | None, seen: set[Entry]) -> Row:
    before = sized[0].units[0]
    report, node = _taken(sized[0], before, option)
    name = voice.name(option)
    if node.models > 1 or node.sizes not in ([], [(0, 0)], [(1, 1)]):
        name += f" ({_sizes(node) if node.size else node.models})"
    if (bounds := _bounds(before, option)) not in ("0–1", "0+"):
        name += f" × {bounds}"
    if choice and choice.default is option:
        name += f" ({voice.word('default')})"
    prices = (_price_over(voice, each, band, option) for each, band in zip_longest(sized, before.sizes))
    price = " / ".join(dict.fromkeys(prices))
    reason = voice.text(option.reason)
    gives = joined(*_gives(voice, node, option), voice.text(option.text)) + (f" ({reason})" if reason else "")
    return Row((name, price), say.stated(*_nested(voice, report, node, seen)), gives.strip())


def _price_over(voice: Voice, report: Report, band: Band | None, option: Entry) -> str:
    """`+10–30` where it grows with the unit's size."""
    least, most = band or (0, 0)
    ends = [report] if least == most else [report, _resized(report, report.units[0], most or least + 1)]
    first, *last = dict.fromkeys(_price(voice, _taken(end, end.units[0], option)[1]) for end in ends)
    return first if not last else f"{first or 0}–{last[0].removeprefix('+') if most else '…'}"


def _price(voice: Voice, node: Fielded) -> str:
    resources = voice.catalog.resources
    prices = ((resources[id], cost) for id, cost in _prices(voice, node).items() if cost)
    return ", ".join(
        say.signed(cost) + ("" if resource is voice.catalog.resource else f" {voice.name(resource)}")
        for resource, cost in prices
    )


def _gives(voice: Voice, node: Fielded, option: Entry) -> Iterator[str]:
    catalog, parent = voice.catalog, node.parent
    yield say.stats_in_a_line(voice, say.shown_stats(voice, node.stats, "row"))
    labelled = {stat for id in node.unit.entry.gear for stat in catalog.gear[id].stats} if node.unit.entry else set()
    for gear in (catalog.gear[id] for id in option.gear):
        shown = say.shown_stats(voice, gear.stats, "row")
        # The card's own gear table labels these stats, in the same order.
        stats = ", ".join(shown.values()) if labelled == set(gear.stats) else say.stats_in_a_line(voice, shown)
        is_obvious = len(option.gear) == 1 and stats
        yield stats if is_obvious else " ".join(filter(None, (voice.name(gear), stats and f"({stats})")))
    if option.replaces:
        yield f"{voice.word('replaces')} {', '.join(voice.name(catalog.gear[id]) for id in option.replaces)}"
    for id, changed in parent.changes.items() if parent else ():
        stat = catalog.stats[id]
        if parent and option.name in changed.causes and stat.placement != "hidden":
            yield f"{voice.label(stat)} → {stat.show(parent.stats.get(id), voice.language) or '–'}"
    namesakes = [use for use in node.rules if use.title(voice.language) == voice.name(option)]
    yield from (voice.text(use.rule.text) for use in namesakes)
    yield voice.rule_names(use for use in node.rules if use not in namesakes)


def _nested(voice: Voice, report: Report, node: Fielded, seen: set[Entry], depth: int = 0) -> Iterator[Paragraph]:
    """The options of an option. Deeper ones are listed once a card, as definitions may be shared without end."""
    assert node.entry
    seen.add(node.entry)
    taken = [_taken(report, node, option) for option in _allowed(voice.catalog, node.entry.options)]
    names = (f"{each.kind_name(voice.language)} {_price(voice, each)}".strip() for _, each in taken)
    yield say.labelled(node.kind_name(voice.language) if depth else voice.word("options"), ", ".join(names))
    for deeper, each in taken:
        if each.entry not in seen and depth < limits.NESTING - 2:
            yield from _nested(voice, deeper, each, seen, depth + 1)
