"""What every check works from, and what it gives."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import NamedTuple

from listbuilder.authoring.offers import holders
from listbuilder.authoring.overview import definitions
from listbuilder.catalog import Catalog, Entry
from listbuilder.catalog.formulas import Formula
from listbuilder.catalog.model import Named, Size
from listbuilder.problems import Address


class Finding(NamedTuple):
    address: Address  # In the merged data.
    code: str
    message: str
    help: str | None = None


class FormulaUse(NamedTuple):
    formula: Formula
    owner: Named
    address: Address

    @property
    def key(self) -> str:
        return str(self.address[2])


class Inspection:
    """A catalog, with the views of it that several checks need."""

    def __init__(self, catalog: Catalog) -> None:
        self.catalog = catalog
        self.data = catalog.merged.data

    @cached_property
    def holders(self) -> Mapping[Entry, list[Entry]]:
        return holders(self.catalog)

    @cached_property
    def formulas(self) -> list[FormulaUse]:
        """All but the plain numbers and values."""
        return [
            FormulaUse(formula, named, (section, named.id, *keys))
            for section, named in definitions(self.catalog)
            for key, value in vars(named).items()
            for formula, keys in _formulas_in(value, (key,))
            if not formula.is_constant
        ]

    @cached_property
    def read_tables(self) -> set[str]:
        return {read.id for use in self.formulas for read in use.formula.reads if read.what == "table"}


def _formulas_in(value: object, keys: Address) -> Iterator[tuple[Formula, Address]]:
    if isinstance(value, Formula):
        yield value, keys
    elif isinstance(value, Size):
        yield from _formulas_in({"min": value.min, "max": value.max, "default": value.default}, keys)
        yield from ((formula, ("sizes",)) for price in value.prices.values() for formula in price.values())
    elif type(value) is dict:
        for key, item in value.items():
            yield from _formulas_in(item, (*keys, key))
