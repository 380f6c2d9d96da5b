"""Saying things in the printout's language."""

from collections.abc import Iterable, Mapping
from functools import cache, cached_property
from pathlib import Path

import tomli

from listbuilder.catalog.model import Catalog, Entry, Named, RuleUse
from listbuilder.catalog.text import Text
from listbuilder.numbers import Number
from listbuilder.printing.blocks import Category, capital


@cache
def _words() -> dict[str, Text]:
    data = tomli.loads(Path(__file__).with_name("words.toml").read_text(encoding="utf-8"))
    return {key: Text.of(translations) for key, translations in data.items()}


class Voice:
    """A catalog, read in one language."""

    def __init__(self, catalog: Catalog, language: str | None) -> None:
        self.catalog = catalog
        self.language = language
        self.words = {key: text.local(language) for key, text in _words().items()}
        self.game = f"{self.name(catalog)} {catalog.version}".strip()
        categories = (tag for tag in catalog.tags.values() if tag.is_category)
        self._categories = {tag: Category(self.label(tag), number) for number, tag in enumerate(categories)}

    def word(self, key: str) -> str:
        return self.words[key]

    def text(self, text: Text) -> str:
        return text.local(self.language).strip()

    def name(self, named: Named) -> str:
        return self.text(named.name)

    def label(self, named: Named) -> str:
        return capital(self.name(named))

    def category(self, entry: Entry | None) -> Category | None:
        tag = self.catalog.category(entry) if entry else None
        return self._categories[tag] if tag else None

    def rule_names(self, uses: Iterable[RuleUse]) -> str:
        return ", ".join(dict.fromkeys(use.title(self.language) for use in uses))

    def prices(self, totals: Mapping[str, Number]) -> dict[str, Number]:
        """Without the resources that only count heads."""
        return {id: amount for id, amount in totals.items() if id not in self._head_counts}

    @cached_property
    def _head_counts(self) -> set[str]:
        """Nothing states a cost in such a resource. The first is one only if it is simply the size."""
        catalog = self.catalog
        entries = catalog.entries.values()
        stated = {id for entry in entries for price in (entry.cost, *entry.size.prices.values()) for id in price}
        return {
            id
            for id, resource in catalog.resources.items()
            if resource.cost and id not in stated and (resource is not catalog.resource or resource.cost.text == "size")
        }

    def amounts(self, totals: Mapping[str, Number]) -> list[str]:
        """`95 points` for each resource of which there is any."""
        return [self.catalog.resources[id].show(amount, self.language) for id, amount in totals.items() if amount]
