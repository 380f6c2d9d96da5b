"""The input of each of lint's checks (`Inspection`) and its output (`Finding`)."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import NamedTuple

from listbuilder.authoring.structure import definitions, holders
from listbuilder.catalog import Catalog, Entry
from listbuilder.catalog.formulas import Formula
from listbuilder.catalog.model import Named, Size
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
        return str(self.address[2])


class Inspection:
    """A catalog, with the facts about it that several checks need, each worked out once."""

    def __init__(self, catalog: Catalog) -> None:
        self.catalog = catalog
        self.data = catalog.merged.data

    @cached_property
    def holders(self) -> Mapping[Entry, list[Entry]]:
        """The units and options that offer each option."""
        return holders(self.catalog)

    @cached_property
    def formulas(self) -> list[FormulaUse]:
        """Every formula of the catalog that is not a constant."""
        return [
            FormulaUse(formula, named, (section, named.id, *keys))
            for section, named in definitions(self.catalog)
            for key, value in vars(named).items()
            for formula, keys in _formulas_in(value, (key,))
            if not formula.is_constant
        ]

    @cached_property
    def read_tables(self) -> set[str]:
        """The ids of the tables that some formula looks up."""
        return {read.id for use in self.formulas for read in use.formula.reads if read.what == "table"}


def _formulas_in(value: object, keys: Address) -> Iterator[tuple[Formula, Address]]:
    """Yields the formulas within an attribute of a definition, each with the keys that lead to it."""
    if isinstance(value, Formula):
        yield value, keys
    elif isinstance(value, Size):
        yield from _formulas_in({"min": value.min, "max": value.max, "default": value.default}, keys)
        yield from ((formula, ("sizes",)) for price in value.prices.values() for formula in price.values())
    elif type(value) is dict:
        for key, item in value.items():
            yield from _formulas_in(item, (*keys, key))
