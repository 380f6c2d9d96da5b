"""Describes a unit's options on its card in the reference deck, with the prices that `editing.offers` gives."""

from collections.abc import Iterable, Iterator

from listbuilder.catalog.model import Choice, Entry, Gear, Profile
from listbuilder.catalog.sizes import describe_sizes
from listbuilder.editing.offers import Amounts, Listing, SizePrice
from listbuilder.messages import Joined, Message, either
from listbuilder.numbers import Number, show_number
from listbuilder.views.card import Block, Paragraph, TableBlock, TableRow, with_count, with_dots
from listbuilder.views.card import describing as describe
from listbuilder.views.card.blocks import labelled, non_empty
from listbuilder.views.card.describing import with_brackets
from listbuilder.views.card.head_counts import without_head_counts
from listbuilder.views.card.localizer import Localizer


def option_blocks(localizer: Localizer, unit: Listing) -> Iterator[Block]:
    """Yields a table of the options that stand alone, and one for each choice. Bare names are listed in a line."""
    described = {unit.entry}
    for choice, path in ((None, ""), *_choice_paths(localizer, unit.entry.offers, "", set())):
        rows = tuple(_row(localizer, option, described) for option in unit.options if option.choice is choice)
        name = localizer.text(describe.OPTIONS)
        if choice:
            name = with_brackets(path, _range(localizer, *unit.allowed_picks(choice)))
            # The choices within it have their own tables, but are named here too, as its bounds cover them.
            offered = {one for option in unit.options for one in option.choices}
            inner = (one for one in choice.offers if isinstance(one, Choice) and one in offered)
            rows += tuple(TableRow((localizer.label(one), "")) for one in inner)
        if any(row.cells[1] or row.notes or row.detail for row in rows):
            yield TableBlock((name, ""), rows, is_ledger=True)
        elif rows:
            yield labelled(name, ", ".join(row.cells[0] for row in rows))


def _choice_paths(
    localizer: Localizer, offers: Iterable[Entry | Choice], outer: str, seen: set[Choice]
) -> Iterator[tuple[Choice, str]]:
    """Yields each choice once, before those within it, with a name such as `Relics › Blades`."""
    for choice in offers:
        if isinstance(choice, Choice) and choice not in seen:
            seen.add(choice)
            yield choice, outer + localizer.label(choice)
            yield from _choice_paths(localizer, choice.offers, f"{outer}{localizer.label(choice)} › ", seen)


def _row(localizer: Localizer, option: Listing, described: set[Entry]) -> TableRow:
    """Returns an option's name and price, what it gives, and under them its own options."""
    prices = [_price_range(localizer, price) for price in option.prices]
    price = " / ".join(each or "0" for each in prices) if len(set(prices)) > 1 else prices[0]
    effects = with_dots(*_effects(localizer, option), localizer.text(option.entry.text))
    conditions = (_faction_condition(localizer, option), _condition(localizer, option))
    detail = with_brackets(effects, "; ".join(filter(None, conditions))).strip()
    notes = non_empty(*_nested_options(localizer, option, localizer.text(describe.OPTIONS), described))
    return TableRow((_title(localizer, option), price), notes, detail)


def _title(localizer: Localizer, option: Listing) -> str:
    """Returns an option's name with its size and how many may be taken, where those are not the usual."""
    title, node = localizer.name(option.entry), option.node
    if node.models > 1 or node.sizes not in ([], [(0, 0)], [(1, 1)]):
        title = with_brackets(title, localizer.text(describe_sizes(node.sizes)) if node.size else str(node.models))
    if option.allowed_copies not in ((0, 1), (0, None)):
        title += f" × {_range(localizer, *option.allowed_copies)}"
    # Translators: this marks the option that a unit has unless the player picks another.
    return localizer.text(Message("{option} (default)", option=title)) if option.is_default else title


def _range(localizer: Localizer, least: Number, most: Number | None) -> str:
    return localizer.text(describe_sizes([(int(least), None if most is None else int(most))]))


def _condition(localizer: Localizer, option: Listing) -> str:
    """Returns the catalog's reason for restricting an option, or else names the options that it depends on."""
    if option.entry.reason or not option.requires_one_of:
        return localizer.text(option.entry.reason)
    # Translators: this stands in brackets after an option that can be taken only together with another.
    return localizer.text(Message("only with {options}", options=either(one.name for one in option.requires_one_of)))


def _faction_condition(localizer: Localizer, option: Listing) -> str:
    """Names what the list must choose, such as a doctrine, before the option's holder is offered it."""
    own = option.entry.factions
    if not option.holder or option.holder.node.offers(option.entry):
        return ""
    # Translators: this stands in brackets after an option that only some factions may take.
    return localizer.text(Message("only for {factions}", factions=either(localizer.catalog.names_of(own))))


def _price_range(localizer: Localizer, price: SizePrice) -> str:
    """Returns `+10`, or `+10–30` if the price grows with the unit's size, or `+10–…` if that has no end."""
    first, last = _price(localizer, price.first), _price(localizer, price.last)
    if first == last:
        return first
    return f"{first or 0}–{(last.removeprefix('+') or 0) if price.sizes[1] else '…'}"


def _price(localizer: Localizer, amounts: Amounts) -> str:
    """Returns a price such as `+10, +1 slots`, or nothing for a free option. The first resource is not named."""
    catalog = localizer.catalog
    parts = []
    for id, amount in without_head_counts(catalog, amounts).items():
        if amount:
            name = "" if id == catalog.resource.id else localizer.name(catalog.resources[id])
            parts.append(f"{describe.signed(amount)} {name}".rstrip())
    return ", ".join(parts)


def _effects(localizer: Localizer, option: Listing) -> Iterator[str]:
    """Yields the option's stats, the gear that it gives and replaces, the stats that it changes, and its rules."""
    catalog, entry, node = localizer.catalog, option.entry, option.node
    assert node.parent
    for placement in ("row", "line"):
        yield describe.inline_stats(localizer, describe.stat_texts(localizer, node.stats, placement))
    yield from _profiles(localizer, entry.profiles)
    yield from (_gear(localizer, option, catalog.gear[id]) for id in entry.gear)
    if entry.replaces:
        # Translators: this follows the name of an option, as in "Bazooka: replaces Rifle".
        wording = Message("replaces {gear}", gear=Joined(", ", (catalog.gear[id].name for id in entry.replaces)))
        yield localizer.text(wording)
    for id, change in node.parent.changes.items():
        stat = catalog.stats[id]
        if entry.name in change.causes and stat.placement != "hidden":
            yield f"{localizer.label(stat)} → {stat.show(node.parent.stats.get(id), localizer.language) or '–'}"
    # A rule that is named like the option is explained, as its name would say nothing new.
    same_name = [use for use in node.rules if use.title(localizer.language) == localizer.name(entry)]
    yield from (localizer.text(use.rule.text) for use in same_name)
    yield localizer.rule_names(use for use in node.rules if use not in same_name)


def _gear(localizer: Localizer, option: Listing, gear: Gear) -> str:
    """Describes gear that an option gives. If it is all that the option gives, the option's name serves for both."""
    unit, texts = option.unit, describe.stat_texts(localizer, gear.stats, "row")
    # The stats need no labels if the card's table of gear has just these as its columns.
    columns = {stat for id in unit.entry.gear for stat in localizer.catalog.gear[id].stats}
    stats = ", ".join(texts.values()) if columns == set(gear.stats) else describe.inline_stats(localizer, texts)
    details = with_dots(stats, describe.gear_details(localizer, gear), *_profiles(localizer, gear.profiles))
    amount, name = option.node.gear.get(gear.id, 1), localizer.name(gear)
    title = with_count(1 if amount == option.node.unit.models else show_number(amount), name)
    if len(option.entry.gear) == 1 and title == name and (details or name == localizer.name(option.entry)):
        return details
    return with_brackets(title, details)


def _profiles(localizer: Localizer, profiles: Iterable[Profile]) -> Iterator[str]:
    """Describes each profile, as in `Frag (Range 24″)`."""
    return (with_brackets(localizer.text(one.name), describe.profile_summary(localizer, one)) for one in profiles)


def _nested_options(localizer: Localizer, holder: Listing, label: str, described: set[Entry]) -> Iterator[Paragraph]:
    """Yields a line of an option's own options, and a line for each of those that has more.

    Options may share their own options many times over, so `described` keeps a card from repeating the deeper lines.
    """
    described.add(holder.entry)
    names = (f"{localizer.name(one.entry)} {_price(localizer, one.offer.price)}".strip() for one in holder.options)
    yield labelled(label, ", ".join(names))
    for option in holder.options:
        if option.entry not in described:
            yield from _nested_options(localizer, option, localizer.name(option.entry), described)
