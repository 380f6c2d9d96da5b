"""A game's reference deck: a card for every unit, with its sizes, options and prices as `check` finds them."""

from collections.abc import Iterator, Sequence

from listbuilder.catalog.model import Catalog
from listbuilder.editing.edits import add, recheck
from listbuilder.printing import describing as say
from listbuilder.printing.blocks import BLANK, Block, Card, Paragraph, Row, Table, joined
from listbuilder.printing.cards import gear_table, profile, rule_texts, tick_boxes
from listbuilder.printing.offers import allowed, offer_blocks, resized, show_bands
from listbuilder.printing.progress import Progress, counted, unseen
from listbuilder.printing.words import Voice
from listbuilder.roster import Roster
from listbuilder.validator import Fielded, Report, check

_COSTS_IN_A_HEAD = 2  # A unit with more sizes gets a table of them.


def deck_cards(catalog: Catalog, language: str | None, progress: Progress = unseen) -> list[Card]:
    voice = Voice(catalog, language)
    empty = check(Roster(limit=max(catalog.resource.limits, default=None)), catalog, language=language)
    cards = [
        _card(voice, recheck(empty, add(empty, empty.root, entry)))
        for entry in counted(allowed(catalog, catalog.units.values()), "Pricing the units", progress)
    ]
    return sorted(cards, key=lambda card: card.category.number if card.category else len(catalog.tags))


def _card(voice: Voice, report: Report) -> Card:
    [unit], resource = report.units, voice.catalog.resource
    assert unit.entry
    sized = [resized(report, least) for least, _ in unit.sizes] or [report]  # At the least of each band.
    is_fixed = all(least == most for least, most in unit.sizes)
    has_one_size = is_fixed and len(sized) == 1
    models = say.models_of(unit) if has_one_size else show_bands(unit.sizes)
    costs = [say.cost_of(each.units[0], resource.id) for each in sized]
    is_brief = is_fixed and len(costs) <= _COSTS_IN_A_HEAD
    cost = " / ".join(costs) if is_brief else f"{costs[0]}+"
    counts_models = resource.id not in voice.prices(unit.totals) and costs[0] == say.models_of(sized[0].units[0])
    if counts_models:
        cost = "" if models == "0" else models
    others = voice.amounts({id: cost for id, cost in voice.prices(unit.totals).items() if id != resource.id})
    # Gear that every model carries has no number, as that depends on the size.
    gear = {id: 1 if n == unit.models and not has_one_size else n for id, n in say.gear_of(unit).items()}
    blocks: tuple[Block, ...] = (
        *say.stated(Paragraph(voice.text(unit.entry.text), tone="quiet")),
        *profile(voice, unit, "" if counts_models else models),
        *(say.field(voice.label(link), BLANK) for link in unit.entry.links.values()),
        *gear_table(voice, say.gear_names(voice, gear)),
        *(() if has_one_size or (is_brief and not others) else _size_table(voice, unit, sized)),
        *offer_blocks(voice, sized, unit.entry),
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


def _size_table(voice: Voice, unit: Fielded, sized: Sequence[Report]) -> Iterator[Table]:
    """A band whose price grows with the size shows its first sizes and its last."""
    rows = []
    for (least, most), report in zip(unit.sizes, sized, strict=False):
        sizes = sorted({least, least + (least != most), most or least})
        units = (resized(report, size).units[0] for size in sizes)
        prices = [joined(*voice.amounts(voice.prices(each.totals))) for each in units]
        if len(set(prices)) > 1:
            rows += [Row((str(size), price)) for size, price in zip(sizes, prices, strict=True)]
        elif prices[0]:
            rows.append(Row((show_bands([(least, most)]), prices[0])))
    if rows:
        yield Table((voice.word("size"), ""), tuple(rows), is_ledger=True)
