"""Builds a game's reference deck: a card for every unit, with the sizes and prices that `editing.offers` gives."""

from collections.abc import Iterator

from listbuilder.catalog.model import Catalog
from listbuilder.catalog.sizes import describe_sizes
from listbuilder.editing.offers import Listing, price_list
from listbuilder.messages import Message
from listbuilder.printing.deck_options import option_blocks
from listbuilder.printing.head_counts import head_counts, without_head_counts
from listbuilder.printing.progress import Progress, counted, ignore_progress
from listbuilder.views.card import BLANK, Block, Card, Paragraph, Table, TableRow, with_dots
from listbuilder.views.card import describing as describe
from listbuilder.views.card.blocks import field, non_empty
from listbuilder.views.card.building import rule_paragraphs, stat_blocks, tick_boxes
from listbuilder.views.card.localizer import Localizer
from listbuilder.views.card.stat_tables import gear_table
from listbuilder.views.card.unit_parts import gear_of, rules_of

_MOST_COSTS_AT_TOP = 2  # A unit with more sizes than this gets a table of them.


def deck_cards(catalog: Catalog, language: str | None, progress: Progress = ignore_progress) -> list[Card]:
    """Returns a card for each unit that the catalog does not ban, by category."""
    localizer = Localizer(catalog, language)
    units = counted(price_list(catalog, language=language), Message("Pricing the units"), progress)
    cards = [_card(localizer, unit.with_size(unit.prices[0].sizes[0])) for unit in units]
    return sorted(cards, key=lambda card: card.category.number if card.category else len(catalog.tags))


def _card(localizer: Localizer, unit: Listing) -> Card:
    """Returns the card of a unit, which is given at its smallest size."""
    catalog, node = localizer.catalog, unit.node
    bands = [price.sizes for price in unit.prices]
    has_few_sizes = len(bands) <= _MOST_COSTS_AT_TOP and all(least == most for least, most in bands)
    has_one_size = has_few_sizes and len(bands) == 1
    models = describe.model_count(node) if has_one_size else localizer.text(describe_sizes(bands))

    offers = [unit.with_size(least).offer for least, _ in bands]
    costs = [describe.partly_known(offer.amount, offer.is_priced) for offer in offers]
    cost = " / ".join(costs) if has_few_sizes else f"{costs[0]}+"
    if catalog.resource.id in head_counts(catalog) and costs[0] == describe.model_count(node):
        # The size is the cost, so it stands only at the top. A cost such as "2+" already gives an open range.
        if bands[0][1] is not None:
            cost = "" if models == "0" else models
        models = ""
    other_costs = localizer.other_amounts(without_head_counts(catalog, unit.offer.price))
    all_costs_are_at_top = has_one_size or (has_few_sizes and not other_costs)

    # Gear that every model carries gets no number, as that would depend on the size.
    gear = {id: 1 if count == node.models and not has_one_size else count for id, count in gear_of(node).items()}
    blocks: tuple[Block, ...] = (
        *non_empty(Paragraph(localizer.text(unit.entry.text), tone="quiet")),
        *stat_blocks(localizer, node, models),
        *(field(localizer.label(link), BLANK) for link in unit.entry.links.values()),
        *gear_table(localizer, gear),
        *(() if all_costs_are_at_top else _size_table(localizer, unit)),
        *option_blocks(localizer, unit),
        *rule_paragraphs(localizer, rules_of(catalog, node)),
        *(tick_boxes(localizer, node, 1) if has_one_size and node.models else ()),
    )
    return Card(
        title=localizer.name(unit.entry),
        subtitle=with_dots(*other_costs) if has_one_size else "",
        cost=cost,
        cost_name=cost and localizer.text(localizer.cost_name(cost)),
        category=localizer.category(node),
        blocks=blocks,
    )


def _size_table(localizer: Localizer, unit: Listing) -> Iterator[Table]:
    """Yields a table of prices by size. A range whose price grows shows its first two sizes and its last."""
    rows = []
    for least, most in (price.sizes for price in unit.prices):
        sizes = [least] if least == most else sorted({least, least + 1, most or least})
        amounts = (without_head_counts(localizer.catalog, unit.with_size(size).offer.price) for size in sizes)
        prices = [with_dots(*localizer.amounts(each)) for each in amounts]
        if len(set(prices)) > 1:
            rows += [TableRow((str(size), price)) for size, price in zip(sizes, prices, strict=True)]
        elif prices[0]:
            rows.append(TableRow((localizer.text(describe_sizes([(least, most)])), prices[0])))
    if rows:
        # Translators: a heading for the number of models in a unit.
        yield Table((localizer.text(Message("Size")), ""), tuple(rows), is_ledger=True)
