"""What a text says that the list has anyway, against what `check` finds: prices, totals, gear and rules."""

from collections.abc import Iterator, Sequence

from listbuilder.catalog.model import Gear, Rule, Stat, Tag
from listbuilder.catalog.stats import read_stat
from listbuilder.files.decoding import clean_line
from listbuilder.formats.text.drafts import Draft, Mention, Stated
from listbuilder.formats.text.lines import Line, UnclearError
from listbuilder.formats.text.pricing import Pricer
from listbuilder.numbers import Number, exact, show_number
from listbuilder.validator import Fielded


def claim_prices(draft: Draft, pricer: Pricer) -> Iterator[tuple[Stated, Number]]:
    """Leaves its price in `claimed_cost`, for `check` to judge. Yields wrong figures of other kinds, with the truth."""
    is_wrong = False
    for stated in draft.prices:
        token, node = stated.token, draft.node
        if token.kind == "times":
            _check_number_of_units(draft, stated)
            continue
        if token.kind == "size":  # Of the whole list.
            if node and node.is_priced and node.models != token.value:
                yield stated, node.models
            continue
        price = pricer.price(draft, node, token)
        if token.resource not in (None, pricer.catalog.resource):
            if price and not price.fits(token):
                yield stated, price.whole
        elif not is_wrong:
            is_wrong = price is not None and not price.fits(token)
            if price is None:
                draft.claimed_cost = None if draft.shares_price_with or token.kind == "each" else token.value
            else:
                draft.claimed_cost = exact((token.value * price.copies if is_wrong else price.whole) - price.shared)
            draft.spans["cost" if draft.parent else "total",] = stated.line.span(token)


def counts_its_gear(node: Fielded) -> bool:
    """Whether an option's count is just the gear that one of it gives, as other builders write it."""
    entry = node.entry
    return bool(
        entry and entry.max and entry.max.constant == 1 and node.count > 1 and [*node.gear.values()] == [node.count]
    )


def check_mentions(draft: Draft) -> None:
    """What a selection does not have becomes a part of it, which `check` then refuses."""
    holders = [holder.node for holder in draft.lineage() if holder.node] if draft.mentions else []
    parts = (*holders, *holders[-1].walk()) if holders else ()
    rules = {use for part in parts for use in part.rules}
    for mention in draft.mentions:
        line, token, value = mention
        has_rule = any(use.rule in token.find(Rule) and value in (None, use.value) for use in rules)
        if has_rule or any(_has(node, mention) for node in holders):
            continue
        if (stats := token.find(Stat)) and isinstance(value, str) and stats[0].id not in draft.stats:
            draft.stats[stats[0].id] = value
            draft.spans["stats", stats[0].id] = line.span(token)
        else:
            draft.add(clean_line(token.text), None, line, token)


def check_headings(lines: Sequence[Line], units: Sequence[Draft], resource: str) -> None:
    """A heading with a price, or one that could be a unit's name, must not hide a unit: others must account for it."""
    by_line = {unit.line: unit for unit in units}
    below: list[Draft] = []
    is_broken = False
    for line in reversed(lines):
        if line.kind == "heading":
            if not is_broken:
                _check_heading(line, below, resource)
            below, is_broken = [], False
        elif line.fault or line.kind is None:
            is_broken |= bool(below) or line.fault is not None
        elif line in by_line:
            below.append(by_line[line])


def _check_number_of_units(root: Draft, stated: Stated) -> None:
    units = sum(unit.count or 1 for unit in root.options)
    if stated.token.value not in (units, len(root.options)) and root.node and root.node.is_priced:
        message = f'"{stated.token.text}" is stated, but the list has {units}'
        stated.line.refuse(UnclearError(message, "correct it, or look for a missing unit"))


def _check_heading(line: Line, units: Sequence[Draft], resource: str) -> None:
    nodes = [unit.node for unit in units if unit.node]
    if not units and any(token.is_entry for token in line.tokens):
        line.refuse(UnclearError(f'"{line.text}" could be a heading or a unit', "write 1x before a unit's name"))
    for token in line.tokens:
        if token.is_figure and all(node.is_priced for node in nodes):
            id = token.resource.id if token.resource else resource
            actual = sum(node.count * node.totals[id] for node in nodes)
            if token.value not in (actual, sum(unit.claimed_cost or 0 for unit in units)):
                message = f'the heading "{line.text}" has a price, but the units below it come to {show_number(actual)}'
                line.refuse(UnclearError(message, "correct the price, or look for a missing unit"))


def _has(node: Fielded, mention: Mention) -> bool:
    _, token, value = mention
    catalog = node.state.catalog
    for stat in token.find(Stat):
        read = read_stat(stat, value, catalog.stats) if value is not None else None
        if read and stat.id in node.stats and read[stat.id] == node.stats[stat.id]:
            return True
    for gear in token.find(Gear):
        amount = node.gear.get(gear.id, 0)
        if amount and value in (None, amount, amount * node.count):
            return True
    return value is None and any(tag.id in node.labels for tag in token.find(Tag))
