"""The input of each of lint's checks (`Inspection`) and its output (`Finding`)."""

import re
from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import NamedTuple

from listbuilder.authoring.structure import definitions, first_listings, holders
from listbuilder.catalog import Catalog, Choice, Entry
from listbuilder.catalog.formulas import Formula
from listbuilder.catalog.model import Named, Size
from listbuilder.catalog.schema import ODDS_SECTIONS
from listbuilder.editing.offers import Listing, PlaceFinder
from listbuilder.printing.progress import Progress, ignore_progress
from listbuilder.problems import Address


class Finding(NamedTuple):
    """A warning whose file and line have not been looked up yet."""

    address: Address  # These keys lead to the value in the catalog's files, as merged into one table.
    code: str
    message: str
    help: str | None = None


class FormulaUse(NamedTuple):
    """A formula, with the definition that it belongs to and the keys that lead to it."""

    formula: Formula
    owner: Named
    address: Address

    @property
    def key(self) -> str:
        """The definition's own key that holds the formula, such as `when` or `cost`."""
        return str(self.address[4 if self.address[2] == "changes" else 2])


class Inspection:
    """A catalog, with the facts about it that several checks need, each worked out once."""

    def __init__(self, catalog: Catalog, progress: Progress = ignore_progress, has_errors: bool = False) -> None:
        self.catalog = catalog
        self.data = catalog.merged.data
        self.progress = progress
        self.has_errors = has_errors  # Then its faulty values are left out, and no list may be checked against it.
        self.entries = catalog.all_entries

    @cached_property
    def holders(self) -> Mapping[str, list[Entry]]:
        """What offers each option, by the option's id."""
        return holders(self.catalog)

    @cached_property
    def places(self) -> PlaceFinder | None:
        """Finds where entries are on offer, unless the catalog has errors."""
        return None if self.has_errors else PlaceFinder.of(self.catalog)

    @cached_property
    def listings(self) -> list[Listing]:
        """One listing for each entry that some list can reach."""
        return first_listings(self.catalog, progress=self.progress)

    @cached_property
    def formulas(self) -> list[FormulaUse]:
        """Every formula of the catalog that is not a constant."""
        uses = [use for section, named in definitions(self.catalog) for use in _uses(named, (section, named.id))]
        return uses + list(self._changed_formulas())

    def _changed_formulas(self) -> Iterator[FormulaUse]:
        """Yields the formulas that `changes` puts in the place of an option's or a choice's own."""
        catalog, variants = self.catalog, set(self.catalog.variants)
        for holder in (*catalog.entries.values(), *catalog.forces.values()) if variants else ():
            offers: list[Entry | Choice] = [*holder.options.values(), *holder.choices]
            for variant in filter(variants.__contains__, offers):
                original = catalog.entries.get(variant.id) or catalog.choices[variant.id]
                unchanged = {use.formula for use in _uses(original, ())}
                uses = _uses(variant, (*holder.address, "changes", variant.id))
                yield from (use for use in uses if use.formula not in unchanged)

    @cached_property
    def read_tables(self) -> set[str]:
        """The ids of the tables that some formula looks up."""
        in_attacks = repr([self.data.get(section) for section in ODDS_SECTIONS])  # These may not compile.
        quoted = {id for id in self.catalog.tables if re.search(rf"lookup\(\W*{re.escape(id)}(?![\w-])", in_attacks)}
        return quoted | {read.id for use in self.formulas for read in use.formula.reads if read.what == "table"}


def _uses(named: Named, address: Address) -> Iterator[FormulaUse]:
    """Yields the formulas of the definition at an address that are not constants."""
    for key, value in vars(named).items():
        found = _formulas_in(value, (*address, key))
        yield from (FormulaUse(formula, named, keys) for formula, keys in found if not formula.is_constant)


def _formulas_in(value: object, keys: Address) -> Iterator[tuple[Formula, Address]]:
    """Yields the formulas within an attribute of a definition, each with the keys that lead to it."""
    if isinstance(value, Formula):
        yield value, keys
    elif isinstance(value, Size):
        yield from _formulas_in({"min": value.min, "max": value.max, "default": value.default}, keys)
        yield from ((formula, (*keys[:-1], "sizes")) for price in value.prices.values() for formula in price.values())
    elif type(value) is dict:
        for key, item in value.items():
            yield from _formulas_in(item, (*keys, key))
