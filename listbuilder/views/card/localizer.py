"""Puts messages and a catalog's names into the language of one card or printout."""

from collections.abc import Iterable, Mapping
from functools import lru_cache

from listbuilder.catalog.model import Catalog, Named, RuleUse, Tag
from listbuilder.messages import Wording, capitalize, local
from listbuilder.numbers import Number
from listbuilder.validator import Fielded
from listbuilder.views.card.blocks import Category


class Localizer:
    """Holds a catalog and a language, so that they need not be passed around apart. None stands for English."""

    def __init__(self, catalog: Catalog, language: str | None) -> None:
        self.catalog = catalog
        self.language = language

    def text(self, wording: Wording) -> str:
        """Puts a message, or a text of the catalog, into the language."""
        return local(wording, self.language).strip()

    def name(self, definition: Named) -> str:
        """Returns the name of a unit, a stat or any other definition."""
        return self.text(definition.name)

    def label(self, definition: Named) -> str:
        """Returns a definition's name with a capital first letter."""
        return capitalize(self.name(definition))

    def game_and_version(self) -> str:
        """Returns the catalog's name, followed by its version if it has one."""
        return f"{self.name(self.catalog)} {self.catalog.version}".strip()

    def category(self, unit: Fielded) -> Category | None:
        """Returns the category that a unit has in its list, or None if it has none or the catalog does not know it."""
        tag = unit.category if unit.entry else None
        return Category(self.label(tag), _category_numbers(self.catalog)[tag]) if tag else None

    def rule_names(self, uses: Iterable[RuleUse]) -> str:
        """Names each rule once, with its value, as in `Elite, Transport 5`."""
        return ", ".join(dict.fromkeys(use.title(self.language) for use in uses))

    def amounts(self, totals: Mapping[str, Number]) -> list[str]:
        """Returns a text such as `95 points` for each resource that is shown, and whose amount is not zero."""
        amounts = ((self.catalog.resources[id], amount) for id, amount in totals.items())
        return [self.text(resource.amount(amount)) for resource, amount in amounts if amount and not resource.is_hidden]

    def other_amounts(self, totals: Mapping[str, Number]) -> list[str]:
        """Does as `amounts`, but leaves out the first resource, which has a place of its own."""
        return self.amounts({id: amount for id, amount in totals.items() if id != self.catalog.resource.id})

    def cost_name(self, figures: str) -> Wording:
        """Returns the name of the first resource, in the singular if it is to follow the figure 1."""
        resource = self.catalog.resource
        return resource.singular if figures == "1" else resource.name


@lru_cache(maxsize=8)
def _category_numbers(catalog: Catalog) -> dict[Tag, int]:
    return {tag: number for number, tag in enumerate(tag for tag in catalog.tags.values() if tag.is_category)}
