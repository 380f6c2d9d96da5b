"""Writes the blank list that an organiser sends out, and finds its price list again in what a player sends back."""

import re
import textwrap
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import groupby
from typing import TYPE_CHECKING

from listbuilder.catalog.model import Catalog, Choice, Entry
from listbuilder.files.decoding import clean_line
from listbuilder.formats.text.parsing.header import Header
from listbuilder.formats.text.scanning.lines import PRICE_LIST_MARK, Line
from listbuilder.formats.text.scanning.vocabulary import word_tables
from listbuilder.formats.text.writing.writer import Writer
from listbuilder.messages import Message, languages
from listbuilder.names import fold
from listbuilder.numbers import Number, show_number

if TYPE_CHECKING:
    from listbuilder.editing.offers import Listing

_WIDTH = 66  # This is short enough for a mail program to quote twice without breaking a line.
_OPTION_DEPTH = 2
_ADVICE = Message("Type your units above, one a line. Leave the lines that start with // as they are, or delete them.")
_FORCE_ADVICE = Message("Write each force on a line of its own, above its units.")
_OPTION_PRICE, _ANY_PRICE = re.compile(r"\[[+-][0-9+\-/. ]*\]"), re.compile(r"\[[0-9+\-/. ]*\]")


def blank_list(catalog: Catalog, limit: Number | None = None, language: str | None = None) -> str:
    """Returns a text to which a player adds a name and units. It may come back with the prices still in it."""
    if catalog.has_opaque_rules:
        from listbuilder.formats.text.battlescribe.writer import blank_data_list  # Only such data needs it.

        return blank_data_list(catalog, limit, language)
    writer = Writer(catalog, language)
    head = [*writer.game_lines(None, limit), f"{writer.word('player')}: ", f"{writer.word('list')}: "]
    head += [f"{writer.label(choice)}: " for choice in catalog.list_options.offers if isinstance(choice, Choice)]
    return "\n".join([*head, "", "", "", *_PriceList(catalog, limit, language).lines()]) + "\n"


def without_price_list(lines: Iterable[Line], header: Header, imposed_limit: Number | None) -> Iterator[Line]:
    """Leaves out the lines of a blank list's price list. Only unchanged ones go, so no unit can hide among them."""
    follows_price_list = False
    for is_marked, run in groupby(lines, lambda line: line.raw.startswith(PRICE_LIST_MARK, line.start)):
        if is_marked:
            stated = [figure.token.value for figure in (header.limit, *header.unlabelled[:1]) if figure]
            known = _known_items(header.catalog, imposed_limit or next(iter(stated), None))
            marked = list(run)
            for start, end, text in _items([line.text for line in marked]):
                if known.isdisjoint(fold(price.sub("", text)) for price in (_OPTION_PRICE, _ANY_PRICE)):
                    yield from marked[start:end]
            follows_price_list = True
        else:
            for line in run:
                line.follows_blank, follows_price_list = line.follows_blank or follows_price_list, False
                yield line


@lru_cache(maxsize=8)
def _known_items(catalog: Catalog, limit: Number | None) -> frozenset[str]:
    """Returns the folded items of the price list in every language, also as version 1 wrote them.

    That version priced options without taking off the default that they replace, and units without their required
    options. So those prices are left out of the comparison.
    """
    known: set[str] = set()
    for language in dict.fromkeys([*catalog.languages, *languages(), *word_tables()]):
        prices = _PriceList(catalog, limit, language)
        texts = list(prices.lines())
        for old in (table["blank"] for table in word_tables().values()):
            texts += [*old["advice"], *(f"{old['example']}: {example}" for example in prices.examples())]
        texts += [_ANY_PRICE.sub("", prices.unit_line(unit)) for unit in prices.units if unit.entry.required_options]
        known.update(fold(_OPTION_PRICE.sub("", text)) for _, _, text in _items(texts))
    return frozenset(known)


def _items(lines: Sequence[str]) -> Iterator[tuple[int, int, str]]:
    """Joins each line that ends in a comma or a slash to the next. Yields the range and the text of each such item."""
    texts, start = [line.removeprefix(PRICE_LIST_MARK).strip() for line in lines], 0
    for end, text in enumerate(texts, 1):
        if end == len(texts) or not text.endswith((",", "/")):
            yield start, end, " ".join(texts[start:end])
            start = end


class _PriceList:
    """The lines of a blank list that say what there is to choose from."""

    def __init__(self, catalog: Catalog, limit: Number | None, language: str | None) -> None:
        from listbuilder.editing import offers  # Most lists that are read have no price list in them.

        self.catalog, self.language, self._writer = catalog, language, Writer(catalog, language)
        self._forces = offers.force_listings(catalog, limit)
        factions: Sequence[Entry | None] = offers.factions_of(catalog)
        # Each faction has a section, with what the list may choose and then its units.
        self._sections = [
            (offers.list_option_listings(catalog, limit, faction=one), offers.price_list(catalog, limit, faction=one))
            for one in factions or [None]
        ]
        self.units = [unit for _, units in self._sections for unit in units]

    def lines(self) -> Iterator[str]:
        texts = textwrap.wrap(_ADVICE.local(self.language), _WIDTH - 10)
        texts += [Message("Example: {line}", line=example).local(self.language) for example in self.examples()]
        if forces := ", ".join(self._option(force, 1) for force in self._forces):
            texts += textwrap.wrap(_FORCE_ADVICE.local(self.language), _WIDTH - 10)
            texts += _wrapped(f"{self._writer.word('force')}: {forces}", "")
        for choices, listed in self._sections:
            texts += [""] * bool(choices)
            for choice, options in groupby(choices, lambda option: option.choice):
                names = " / ".join(self._option(option, 1) for option in options)
                texts += _wrapped(f"{self._writer.label(choice)}: {names}", "")
            # Neighbours with the same options share one list of them.
            for details, units in groupby(listed, self._details):
                texts += ["", *(line for unit in units for line in _wrapped(self.unit_line(unit), ""))]
                texts += [line for detail in details for line in _wrapped(detail, "  ")]
        return (f"{PRICE_LIST_MARK} {text}".rstrip() for text in texts)

    def examples(self) -> Iterator[str]:
        """Yields a line that takes two of the first unit, if there is one."""
        for unit in self.units[:1]:
            size = "" if _has_one_size(unit) else f" ({unit.prices[0].sizes[0]})"
            options = "".join(f": {self._name(option)}" for option in unit.options[:1])
            yield f"2x {self._name(unit)}{size}{options}"

    def unit_line(self, unit: "Listing") -> str:
        """Returns a unit with its sizes in the form that a list gives them, each with its price."""
        terms = []
        for (least, most), first, _ in unit.prices:
            sizes = f"{least}+" if most is None else f"{least}-{most}" if least < most else str(least)
            if self.catalog.resource.cost:  # The price only counts models.
                terms += [] if sizes in ("0", "1") else [f"({sizes})"]
            else:
                amount = first.get(self.catalog.resource.id) if first else None
                price = "" if amount is None else f"[{show_number(amount)}{'' if least == most else '+'}]"
                terms.append(price if _has_one_size(unit) else f"({sizes}) {price}".strip())
        return f"{self._name(unit)} {(' ' if self.catalog.resource.cost else ', ').join(terms)}".strip()

    def _details(self, unit: "Listing") -> list[str]:
        """Returns a line each for a unit's options, the stats that a list must give it, and its links."""
        options = self._options(unit, 1)
        stats = ", ".join(f"{self.catalog.stats[stat].name.local(self.language)} = ?" for stat in unit.entry.asks)
        links = ", ".join(f'{link.name.local(self.language)} -> "…"' for link in unit.entry.links.values())
        return [line for line in (options and f"+ {options}", stats, links) if line]

    def _options(self, holder: "Listing", depth: int) -> str:
        groups = groupby(holder.options, lambda option: option.choice or option.entry)
        return ", ".join(" / ".join(self._option(option, depth) for option in group) for _, group in groups)

    def _option(self, option: "Listing", depth: int) -> str:
        """Returns an option with what it adds at each size of its unit, and with its own options."""
        resource = self.catalog.resource
        amounts = [] if resource.cost else [price.first.get(resource.id, 0) for price in option.prices if price.first]
        price = "/".join(("" if amount < 0 else "+") + show_number(amount) for amount in dict.fromkeys(amounts))
        inner = self._options(option, depth + 1) if depth < _OPTION_DEPTH else ""
        return self._name(option) + (f" [{price}]" if any(amounts) else "") + (f" ({inner})" if inner else "")

    def _name(self, listing: "Listing") -> str:
        return clean_line(listing.entry.name.local(self.language))


def _has_one_size(unit: "Listing") -> bool:
    """Says whether a list need not and cannot choose the unit's size."""
    (least, most), *others = (price.sizes for price in unit.prices)
    return bool(unit.entry.size.default) and least == most and not others


def _wrapped(text: str, margin: str) -> list[str]:
    """Breaks a line only after commas and slashes."""
    text = text.replace(" ", "\xa0").replace(",\xa0", ", ").replace("/\xa0", "/ ")
    wrapper = textwrap.TextWrapper(_WIDTH, margin, margin + "  ", break_long_words=False, break_on_hyphens=False)
    return [line.replace("\xa0", " ") for line in wrapper.wrap(text)]
