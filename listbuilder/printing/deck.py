"""Builds a game's reference deck: a card for every unit, with the sizes and prices that `editing.offers` gives."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from listbuilder.catalog.model import THE_LIST, Catalog, Entry
from listbuilder.catalog.sizes import describe_sizes
from listbuilder.editing.offers import Listing, factions_of, force_listings, list_option_listings, price_list
from listbuilder.messages import Message, Wording, capitalize, either
from listbuilder.printing.deck_options import option_blocks
from listbuilder.printing.progress import Progress, counted, ignore_progress
from listbuilder.views.card import BLANK, Block, Card, Paragraph, TableBlock, TableRow, TickBoxes, with_dots
from listbuilder.views.card import describing as describe
from listbuilder.views.card.blocks import field, non_empty
from listbuilder.views.card.building import roll_lines, rule_paragraphs, stat_lines, stat_row, tick_boxes
from listbuilder.views.card.head_counts import head_counts, without_head_counts
from listbuilder.views.card.localizer import Localizer
from listbuilder.views.card.pictures import emblem_of
from listbuilder.views.card.stat_tables import gear_table, member_table, profile_table
from listbuilder.views.card.unit_parts import gear_of, loadouts_of, rules_of

_MOST_COSTS_AT_TOP = 2  # A unit with more sizes than this gets a table of them.


def deck_cards(catalog: Catalog, language: str | None, progress: Progress = ignore_progress) -> list[Card]:
    """Returns a card for each unit, force and option of the list that the catalog does not ban.

    They come by faction and then by category. What differs between factions gets a card for each.
    """
    localizer, factions = Localizer(catalog, language), factions_of(catalog)
    listed = [(faction, one) for faction in factions for one in _listings(catalog, language, faction)]
    of_factions = {one.entry.id for _, one in listed}
    others = [(None, one) for one in _listings(catalog, language, None) if one.entry.id not in of_factions]
    owners: dict[tuple[Entry, Card], list[Entry]] = {}
    for faction, listing in counted([*others, *listed], Message("Pricing the units"), progress):
        is_unit = listing.entry.is_unit
        card = _unit_card(localizer, listing) if is_unit else _army_card(localizer, listing)
        if is_unit or card.cost or card.blocks:
            owners.setdefault((listing.entry, card), []).extend([faction] if faction else [])

    def order(key: tuple[Entry, Card]) -> tuple[int, bool, int]:
        (entry, card), own = key, owners[key]
        faction = factions.index(own[0]) if 0 < len(own) < len(factions) else -1
        return faction, entry.is_unit, card.category.number if card.category else len(catalog.tags)

    return [
        replace(card, subtitle=with_dots(_whose(localizer, entry, owners[entry, card], factions), card.subtitle))
        for entry, card in sorted(owners, key=order)
    ]


def _listings(catalog: Catalog, language: str | None, faction: Entry | None) -> list[Listing]:
    """Returns all that one faction can take, at the prices that it pays."""
    parts = (list_option_listings, force_listings, price_list)
    return [listing for part in parts for listing in part(catalog, language=language, faction=faction)]


def _whose(localizer: Localizer, entry: Entry, owners: Sequence[Entry], factions: Sequence[Entry]) -> str:
    """Names the factions that a card is for, and then whatever else its list must have chosen, such as a doctrine."""
    catalog = localizer.catalog
    names: list[Wording] = [owner.name for owner in owners if owner.id != entry.id]
    if len(owners) == len(factions) > 1:
        names = [Message("Any faction")]
    needs = set(entry.factions) - {faction.id for faction in factions} if owners else entry.factions
    return with_dots(", ".join(map(localizer.text, names)), localizer.text(either(catalog.names_of(needs)) or ""))


def _army_card(localizer: Localizer, listing: Listing) -> Card:
    """Returns the card of a kind of force, or of an option that the list itself chooses."""
    offer, entry = listing.offer, listing.entry
    cost = describe.partly_known(offer.amount, offer.is_priced) if offer.amount else ""
    kind = describe.FORCE if entry.is_force else listing.choice.name if listing.choice else ""
    return Card(
        title=localizer.name(entry),
        subtitle=with_dots(capitalize(localizer.text(kind)), *localizer.other_amounts(offer.other_amounts)),
        cost=cost,
        cost_name=cost and localizer.text(localizer.cost_name(cost)),
        blocks=(
            *non_empty(Paragraph(localizer.text(entry.text), tone="quiet")),
            *_force_field(localizer, entry),
            *option_blocks(localizer, listing),
            *rule_paragraphs(localizer, rules_of(localizer.catalog, listing.node)),
        ),
    )


def _unit_card(localizer: Localizer, listing: Listing) -> Card:
    """Returns the card of a unit, which shows it at its smallest size."""
    unit = listing.with_size(listing.prices[0].sizes[0])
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
    loadouts = loadouts_of(node)
    gear = {id: 1 if count == node.models and not has_one_size else count for id, count in loadouts.shared.items()}
    own_title = ""
    if not has_one_size and (own := loadouts.by_carrier.get(node)):
        own_title = describe.with_brackets(localizer.name(unit.entry), models)
        loadouts.by_carrier[node] = {id: 1 if count == node.size else count for id, count in own.items()}
    size = "" if models in ("", "0", "1") else f"{localizer.text(describe.MODELS)} {models}"
    blocks: tuple[Block, ...] = (
        *stat_row(localizer, node),
        *profile_table(localizer, node),
        *(member_table(localizer, node, loadouts, own_title) if loadouts.by_carrier else ()),
        *gear_table(localizer, gear, gear_of(node)),
        *roll_lines(localizer, node),
        *stat_lines(localizer, node),
        *(field(localizer.label(link), BLANK) for link in unit.entry.links.values()),
        *_force_field(localizer, unit.entry),
        *non_empty(Paragraph(localizer.text(unit.entry.text), tone="quiet")),
        *(() if all_costs_are_at_top else _size_table(localizer, unit)),
        *_copy_prices(localizer, unit),
        *option_blocks(localizer, unit),
        *rule_paragraphs(localizer, rules_of(catalog, node)),
        *(_tick_boxes(localizer, unit) if node.models else ()),
    )
    return Card(
        title=localizer.name(unit.entry),
        subtitle=with_dots(size, *(other_costs if has_one_size else ())),
        cost=cost,
        cost_name=cost and localizer.text(localizer.cost_name(cost)),
        category=localizer.category(node),
        emblem=emblem_of(catalog, node),
        blocks=blocks,
    )


def _tick_boxes(localizer: Localizer, unit: Listing) -> Iterator[TickBoxes]:
    """Yields tick boxes that serve for any size: those of the largest or, if there is none, those that never grow."""
    least, most = unit.prices[-1].sizes
    of_smallest = list(tick_boxes(localizer, unit.node, 1))
    for boxes in tick_boxes(localizer, unit.with_size(least + 1 if most is None else most).node, 1):
        if boxes in of_smallest:
            yield boxes
        elif most:
            yield replace(boxes, mark=0, mark_name="")  # Its place would hold for one size only.


def _force_field(localizer: Localizer, entry: Entry) -> Iterator[Paragraph]:
    """Names the kinds of force that a unit or a force must stand in, unless that goes without saying."""
    if entry.within and not (entry.is_force and set(entry.within) == {THE_LIST}):
        # Translators: this is among the forces that a unit may stand in, as in "Force: Platoon or none".
        none = [Message("none")] if THE_LIST in entry.within else []
        forces = either([*localizer.catalog.names_of(entry.within), *none])
        yield field(localizer.text(describe.FORCE), localizer.text(forces))


def _copy_prices(localizer: Localizer, unit: Listing) -> Iterator[Paragraph]:
    """Gives the price of each of the unit's first copies in a list, as far as the price keeps changing."""
    if len(unit.copy_prices) > 1:
        prices = (with_dots(*localizer.amounts(price)) or "0" for price in unit.copy_prices)
        # Translators: a label for the prices of the first, second and later copies of a unit in one list.
        yield field(localizer.text(Message("Price by copy")), ", ".join([*prices, "…"]))


def _size_table(localizer: Localizer, unit: Listing) -> Iterator[TableBlock]:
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
        yield TableBlock((localizer.text(Message("Size")), ""), tuple(rows), is_ledger=True)
