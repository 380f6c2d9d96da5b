"""The blank list that an organiser sends out, with what there is to choose from."""

import textwrap
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import lru_cache

from listbuilder.catalog.model import Catalog, Choice, Entry
from listbuilder.files.decoding import clean_line
from listbuilder.formats.text.lines import PRICE_LIST_MARK
from listbuilder.formats.text.phrasing import Phrasing
from listbuilder.formats.text.words import known_languages, languages
from listbuilder.names import fold
from listbuilder.numbers import Number, show_number
from listbuilder.roster import Roster, Selection
from listbuilder.validator import Fielded, check

_WIDTH = 66  # Short enough for a mail program to quote twice without breaking a line.
_OPTION_DEPTH = 2


def blank_list(catalog: Catalog, limit: Number | None = None, language: str | None = None) -> str:
    """A player adds a name and units, and may send it back with the prices still in it."""
    phrasing = Phrasing(catalog, language)
    head = [*phrasing.game_lines(None, limit), f"{phrasing.word('player')}: ", f"{phrasing.word('list')}: "]
    return "\n".join([*head, "", "", "", *_PriceList(phrasing, limit).lines()]) + "\n"


@lru_cache(maxsize=8)
def price_list_lines(catalog: Catalog, limit: Number | None) -> frozenset[str]:
    """Folded, in every language. Only these very lines are passed over, so that no unit can hide among them."""
    codes = dict.fromkeys([*catalog.languages, *known_languages(())])
    return frozenset(fold(line) for code in codes for line in _PriceList(Phrasing(catalog, code), limit).lines())


class _PriceList:
    def __init__(self, phrasing: Phrasing, limit: Number | None) -> None:
        self.phrasing, self.limit = phrasing, limit
        self.catalog, self.language = phrasing.catalog, phrasing.language

    def lines(self) -> Iterator[str]:
        sentences = languages()[self.phrasing.words_language]["blank"]
        units = self._allowed(self.catalog.units.values())
        texts = [*sentences["advice"], *(f"{sentences['example']}: {self._example(unit)}" for unit in units[:1])]
        details = [list(self._details(unit)) for unit in units]
        for index, unit in enumerate(units):
            # Neighbours with the same options share one list of them.
            if not index or details[index] != details[index - 1]:
                texts.append("")
            texts += _wrapped(self._unit(unit), "")
            if details[index : index + 1] != details[index + 1 : index + 2]:
                texts += [line for detail in details[index] for line in _wrapped(detail, "  ")]
        return (f"{PRICE_LIST_MARK} {text}".rstrip() for text in texts)

    def _allowed(self, entries: Iterable[Entry]) -> list[Entry]:
        return [entry for entry in entries if self.catalog.banned.isdisjoint([entry.id, *entry.tags])]

    def _example(self, unit: Entry) -> str:
        sizes = self._sizes([unit])
        size = f" ({sizes[0]})" if sizes[0] is not None else ""
        options = "".join(f": {self._name(option)}" for option in self._allowed(unit.options.values())[:1])
        return f"2x {self._name(unit)}{size}{options}"

    def _unit(self, unit: Entry) -> str:
        node = self._fielded([unit], None)
        labels = [
            f"{least}+" if most is None else f"{least}-{most}" if least < most else str(least)
            for least, most in node.sizes
        ]
        if self.catalog.resource.cost:  # It only counts models.
            return self._name(unit) + "".join(f" ({label})" for label in labels if label not in ("0", "1"))
        terms = []
        for size, label in zip(self._sizes([unit]), labels, strict=False):
            price = self._price(self._fielded([unit], size))
            is_least = label != str(size) and size is not None
            terms.append(("" if size is None else f"({label}) ") + (f"[{price}{'+' * is_least}]" if price else ""))
        return f"{self._name(unit)} {', '.join(term.strip() for term in terms)}"

    def _details(self, unit: Entry) -> Iterator[str]:
        if options := self._options([unit]):
            yield f"+ {options}"
        if unit.asks:
            yield ", ".join(f"{self.catalog.stats[stat].name.local(self.language)} = ?" for stat in unit.asks)
        if unit.links:
            yield ", ".join(f'{link.name.local(self.language)} -> "…"' for link in unit.links.values())

    def _options(self, path: list[Entry]) -> str:
        groups = [list(offer.options.values()) if isinstance(offer, Choice) else [offer] for offer in path[-1].offers]
        terms = (" / ".join(self._option([*path, option]) for option in self._allowed(group)) for group in groups)
        return ", ".join(filter(None, terms))

    def _option(self, path: list[Entry]) -> str:
        sizes = [] if self.catalog.resource.cost else self._sizes(path[:1])
        prices = dict.fromkeys(self._price(self._fielded(path, size)) for size in sizes)
        price = "/".join(price if price.startswith("-") else f"+{price}" for price in prices if price)
        inner = self._options(path) if len(path) <= _OPTION_DEPTH else ""
        return (
            self._name(path[-1]) + (f" [{price}]" if price not in ("", "+0") else "") + (f" ({inner})" if inner else "")
        )

    def _sizes(self, path: list[Entry]) -> list[int | None]:
        """The least of each range that it offers, or only None where it has no choice."""
        bands = self._fielded(path, None).sizes
        is_fixed = path[-1].size.default and len(bands) == 1 and bands[0][0] == bands[0][1]
        return [None] if is_fixed or not bands else [least for least, _ in bands]

    def _fielded(self, path: list[Entry], size: int | None) -> Fielded:
        """The last of the path, each of which is the only option of the one before. `size` is the unit's."""
        selections: tuple[Selection, ...] = ()
        for entry in reversed(path):
            selections = (Selection(id=entry.id, options=selections),)
        node = check(Roster(units=(replace(selections[0], size=size),)), self.catalog, limit=self.limit).root
        for _ in path:
            node = node.options[0]
        return node

    def _price(self, node: Fielded) -> str:
        return show_number(node.totals[self.catalog.resource.id]) if node.is_priced else ""

    def _name(self, entry: Entry) -> str:
        return clean_line(entry.name.local(self.language))


def _wrapped(text: str, margin: str) -> list[str]:
    """Broken only after commas and slashes."""
    text = text.replace(" ", "\xa0").replace(",\xa0", ", ").replace("/\xa0", "/ ")
    lines = textwrap.TextWrapper(_WIDTH, margin, margin + "  ", break_long_words=False, break_on_hyphens=False).wrap(
        text
    )
    return [line.replace("\xa0", " ") for line in lines]
