"""Finds the cell of a catalog's table that `lookup` asks for."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from listbuilder.catalog.formulas.values import FormulaError, Value
from listbuilder.catalog.sizes import in_band, parse_band
from listbuilder.messages import Message
from listbuilder.names import fold
from listbuilder.numbers import Number, number_or_text, parse_number


class LookupTable(NamedTuple):
    id: str
    columns: Sequence[str]
    rows: Sequence[Sequence[Value]]

    @property
    def row_keys(self) -> list[Value]:
        """The first cell of each row."""
        return [cells[0] if cells else None for cells in self.rows]

    def cell(self, row: Value, column: Value) -> Value:
        """Returns the cell whose row starts with `row` and whose column is headed `column`."""
        if row is None or column is None:
            return None
        cell = self.rows[self.row_index(row)][self.column_index(column)]
        return number_or_text(cell) if isinstance(cell, str) else cell

    def row_index(self, key: Number | str) -> int:
        if (index := _find(self.row_keys, key)) is None:
            raise FormulaError(Message('the table "{table}" has no row for "{key}"', table=self.id, key=key))
        return index

    def column_index(self, key: Number | str) -> int:
        if (index := _find(self.columns, key)) is None:
            raise FormulaError(Message('the table "{table}" has no column for "{key}"', table=self.id, key=key))
        return index


def _find(cells: Iterable[Value], key: Number | str) -> int | None:
    return next((index for index, cell in enumerate(cells) if _matches(cell, key)), None)


def _matches(cell: Value, key: Number | str) -> bool:
    """Tells whether a cell stands for the key. A number also matches a band that holds it, such as "5-6"."""
    if not isinstance(cell, str):
        return cell == key
    if isinstance(key, str):
        return fold(cell) == fold(key)
    band = parse_band(cell)
    return in_band(key, band) if band else parse_number(cell) == key
